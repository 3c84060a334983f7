//! Values as lowering sees them: a shape that is known now, filled with integers that are known later.

use grundy_lang::kind::Kind;

use crate::Operand;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Val {
    Int(Operand),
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

    pub fn is_view(&self) -> bool {
        self.kind() == Some(Kind::View)
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Int(_) => Shape::Int,
            Self::Fixed(kind, items) => Shape::Fixed(*kind, items.iter().map(Self::shape).collect()),
            Self::Stored { kind, item, .. } => Shape::Stored(*kind, Box::new(item.clone())),
            Self::Range { .. } => Shape::Range,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Fixed(kind, _) | Self::Stored { kind, .. } => Some(*kind),
            Self::Int(_) | Self::Range { .. } => None,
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
            Self::Never => 0,
            Self::Int => 1,
            Self::Stored(..) => 2,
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
            Self::Stored(_, item) => std::slice::from_ref(item),
            _ => &[],
        }
    }

    fn is_made_of(&self, kinds: &[Kind]) -> bool {
        *self != Self::Range
            && self.kind().is_none_or(|kind| kinds.contains(&kind))
            && self.inner().iter().all(|item| item.is_made_of(kinds))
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
            (Self::Int, Self::Int) | (Self::Range, Self::Range) => Some(self.clone()),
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
