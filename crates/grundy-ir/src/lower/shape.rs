//! Values as lowering sees them: a shape that is known now, filled with integers that are known later.

use grundy_lang::kind::Kind;

use crate::Operand;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Val {
    Int(Operand),
    /// The bits of a float.
    Float(Operand),
    /// An integer or the bits of a float, as in a variable that starts at infinity.
    Number {
        is_float: Operand,
        word: Operand,
    },
    /// Only variables, arguments and results can be None. No item is.
    None,
    /// None, or else `value`.
    Optional {
        is_some: Operand,
        value: std::rc::Rc<Val>,
    },
    /// A sequence whose length is known. It exists only as its items.
    Fixed(Kind, std::rc::Rc<[Val]>),
    /// A sequence in the heap: `len` flattened items of one shape, from the address `at`.
    Stored {
        kind: Kind,
        item: Shape,
        at: Operand,
        len: Operand,
    },
    /// A range. It is empty when `count` is not positive.
    Range {
        start: Operand,
        step: Operand,
        count: Operand,
    },
}

/// What is known of a value before the code runs: how it is made of integers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// One integer.
    Int,
    /// One float.
    Float,
    /// An integer or a float. Its words are whether it is a float, and then the number.
    Number,
    /// Python's `None`.
    None,
    /// None, or a value of this shape. Its first word tells whether there is a value.
    Optional(Box<Shape>),
    /// A sequence of a known length, with the shape of each item.
    Fixed(Kind, Vec<Shape>),
    /// A sequence in the heap, whose items have one shape. Its words are an address and a length.
    Stored(Kind, Box<Shape>),
    /// A range. Its words are a start, a step and a count.
    Range,
    /// The item of a sequence that is always empty.
    Never,
}

impl Val {
    /// The value of a statement.
    pub fn unit() -> Self {
        Self::Fixed(Kind::Tuple, [].into())
    }

    pub fn text(text: &str) -> Self {
        Self::Fixed(
            Kind::Text,
            text.chars().map(|c| Self::Int(Operand::Const(u32::from(c).into()))).collect(),
        )
    }

    /// The same items, as a sequence of another kind.
    pub fn as_kind(&self, new: Kind) -> Self {
        let mut value = self.clone();
        if let Self::Fixed(kind, _) | Self::Stored { kind, .. } = &mut value {
            *kind = new;
        }
        value
    }

    pub fn is_set(&self) -> bool {
        matches!(self.kind(), Some(Kind::Set | Kind::FrozenSet))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Number { .. })
    }

    pub fn is_view(&self) -> bool {
        self.kind() == Some(Kind::View)
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Int(_) => Shape::Int,
            Self::Float(_) => Shape::Float,
            Self::Number { .. } => Shape::Number,
            Self::None => Shape::None,
            Self::Optional { value, .. } => Shape::Optional(Box::new(value.shape())),
            Self::Fixed(kind, items) => Shape::Fixed(*kind, items.iter().map(Self::shape).collect()),
            Self::Stored { kind, item, .. } => Shape::Stored(*kind, Box::new(item.clone())),
            Self::Range { .. } => Shape::Range,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Fixed(kind, _) | Self::Stored { kind, .. } => Some(*kind),
            _ => None,
        }
    }
}

impl Shape {
    /// The number of integers in a flattened value.
    #[inline]
    pub fn words(&self) -> usize {
        #[inline(never)]
        fn of_all(items: &[Shape]) -> usize {
            items.iter().map(Shape::words).sum()
        }
        match self {
            Self::Never | Self::None => 0,
            Self::Int | Self::Float => 1,
            Self::Stored(..) | Self::Number => 2,
            Self::Optional(value) => 1 + of_all(std::slice::from_ref(value)),
            Self::Range => 3,
            Self::Fixed(_, items) => of_all(items),
        }
    }

    /// The kind of sequence, if this is the shape of one.
    pub fn kind(&self) -> Option<Kind> {
        if let Self::Fixed(kind, _) | Self::Stored(kind, _) = self { Some(*kind) } else { None }
    }

    fn inner(&self) -> &[Self] {
        match self {
            Self::Fixed(_, items) => items,
            Self::Stored(_, item) | Self::Optional(item) => std::slice::from_ref(item),
            _ => &[],
        }
    }

    fn is_made_of(&self, kinds: &[Kind]) -> bool {
        let is_allowed = match self.kind() {
            Some(kind) => kinds.contains(&kind),
            None => matches!(self, Self::Int | Self::Never),
        };
        is_allowed && self.inner().iter().all(|item| item.is_made_of(kinds))
    }

    pub(super) fn is_hashable(&self) -> bool {
        self.is_made_of(&[Kind::Tuple, Kind::Text, Kind::FrozenSet])
    }

    /// Whether the items are hashable, and ordered by `<` as the items of a set are.
    pub fn has_ordered_keys(&self) -> bool {
        self.inner().iter().all(|item| item.is_made_of(&[Kind::Tuple, Kind::Text]))
    }

    /// The number of its nodes, and its depth.
    pub(super) fn extent(&self) -> (usize, usize) {
        self.inner()
            .iter()
            .map(Self::extent)
            .fold((1, 1), |(nodes, depth), inner| (nodes + inner.0, depth.max(inner.1 + 1)))
    }

    /// The least shape that can hold values of both. Sequences of different lengths go to the heap.
    pub(super) fn join(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Never, shape) | (shape, Self::Never) => Some(shape.clone()),
            _ if self == other => Some(self.clone()),
            (Self::Int | Self::Float | Self::Number, Self::Int | Self::Float | Self::Number) => {
                Some(Self::Number)
            }
            (Self::None | Self::Optional(_), _) | (_, Self::None | Self::Optional(_)) => {
                Some(Self::Optional(Box::new(self.without_none().join(other.without_none())?)))
            }
            (Self::Fixed(kind, a), Self::Fixed(other_kind, b))
                if kind == other_kind && a.len() == b.len() =>
            {
                Some(Self::Fixed(*kind, a.iter().zip(b).map(|(a, b)| a.join(b)).collect::<Option<_>>()?))
            }
            _ => {
                let (kind, a) = self.as_sequence()?;
                let (other_kind, b) = other.as_sequence()?;
                if kind != other_kind {
                    return None;
                }
                Some(Self::Stored(kind, Box::new(a.join(&b)?)))
            }
        }
    }

    /// The least shape that can hold values of all these, if there is one.
    pub fn join_all(shapes: impl IntoIterator<Item = Self>) -> Option<Self> {
        shapes.into_iter().try_fold(Self::Never, |all, shape| all.join(&shape))
    }

    fn without_none(&self) -> &Self {
        match self {
            Self::None => &Self::Never,
            Self::Optional(value) => value,
            _ => self,
        }
    }

    fn as_sequence(&self) -> Option<(Kind, Self)> {
        match self {
            Self::Fixed(kind, items) => Some((*kind, Self::join_all(items.iter().cloned())?)),
            Self::Stored(kind, item) => Some((*kind, (**item).clone())),
            _ => None,
        }
    }

    /// The value of this shape that `next` gives the integers of.
    pub(super) fn assemble(&self, next: &mut impl FnMut() -> Operand) -> Val {
        match self {
            Self::Never => Val::unit(),
            Self::Int => Val::Int(next()),
            Self::Float => Val::Float(next()),
            Self::Number => Val::Number { is_float: next(), word: next() },
            Self::None => Val::None,
            Self::Optional(value) => Val::Optional { is_some: next(), value: value.assemble(next).into() },
            Self::Fixed(kind, items) => {
                Val::Fixed(*kind, items.iter().map(|item| item.assemble(next)).collect())
            }
            Self::Stored(kind, item) => {
                Val::Stored { kind: *kind, item: (**item).clone(), at: next(), len: next() }
            }
            Self::Range => Val::Range { start: next(), step: next(), count: next() },
        }
    }

    pub(super) fn assemble_from(&self, words: impl IntoIterator<Item = Operand>) -> Val {
        let mut words = words.into_iter();
        self.assemble(&mut || words.next().unwrap_or(Operand::Const(0)))
    }
}
