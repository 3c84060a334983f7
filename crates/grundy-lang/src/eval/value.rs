//! The evaluator's values. As in Python, lists, sets and dicts are shared and can be changed in place.

use std::cell::{Cell, RefCell};

use std::rc::Rc;

use indexmap::IndexMap;
use smallvec::SmallVec;

use super::iterate::Generator;
use super::key::Code;
use super::with_stack;
use crate::arith::Progression;
use crate::float;
use crate::kind::{Flavour, Kind, Part, Type};

/// Each case holds one whole word of the same class, so that a value moves in two registers.
#[derive(Debug, Default)]
pub(crate) enum Value<'m> {
    /// The content of a variable that has not been assigned. No expression has this value.
    #[default]
    Unbound,
    None,
    /// 0 or 1.
    Bool(i64),
    Int(i64),
    Float(Float),
    Range(Rc<Progression>),
    /// A tuple, a list or a string.
    Sequence(Rc<Sequence<'m>>),
    SetOrDict(Rc<SetOrDict<'m>>),
    View(Rc<View<'m>>),
    Generator(Rc<Generator<'m>>),
    /// The content of a variable that [frames](super::frame) share. No expression in rules has this value.
    Cell(Rc<RefCell<Value<'m>>>),
}

/// The bits of a float that is no NaN.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Float(u64);

impl Float {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// The items of a sequence. A few need no allocation of their own.
pub(crate) type Items<'m> = SmallVec<[Value<'m>; 4]>;

/// The `keys`, `values` or `items` of a dict.
#[derive(Clone, Debug)]
pub(crate) struct View<'m> {
    pub container: Rc<SetOrDict<'m>>,
    pub part: Part,
}

#[derive(Debug)]
pub(crate) struct Sequence<'m> {
    pub kind: Kind,
    /// No borrow lasts while rules run.
    pub items: RefCell<Items<'m>>,
    pub charge: Charge,
}

/// Each key and its value, by the key's code.
pub(crate) type Entries<'m> = IndexMap<Code, (Value<'m>, Value<'m>), hashbrown::DefaultHashBuilder>;

/// A set or a dict.
#[derive(Debug)]
pub(crate) struct SetOrDict<'m> {
    pub flavour: Flavour,
    pub entries: RefCell<Entries<'m>>,
    /// How often an entry has been taken out, which moves others.
    pub removals: Cell<u64>,
    /// Whether the entries are known to be sorted.
    pub is_sorted: Cell<bool>,
    pub charge: Charge,
}

/// Bytes that count as live until this is dropped.
#[derive(Debug)]
pub(crate) struct Charge {
    pub live: Rc<Cell<u64>>,
    pub bytes: Cell<u64>,
    /// Whether its owner outlives the position, as part of a constant or a cached result, and so must not change.
    pub is_constant: Cell<bool>,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.live.update(|live| live - self.bytes.get());
    }
}

impl Drop for Sequence<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Drop for SetOrDict<'_> {
    fn drop(&mut self) {
        self.clear();
    }
}

impl Clone for Value<'_> {
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Self::Int(value) => Self::Int(*value),
            Self::Sequence(sequence) => Self::Sequence(sequence.clone()),
            _ => self.rare_clone(),
        }
    }
}

impl From<bool> for Value<'_> {
    fn from(truth: bool) -> Self {
        Self::Bool(truth.into())
    }
}

impl From<i64> for Value<'_> {
    fn from(integer: i64) -> Self {
        Self::Int(integer)
    }
}

impl From<f64> for Value<'_> {
    fn from(float: f64) -> Self {
        Self::Float(Float(float.to_bits()))
    }
}

impl<'m> Sequence<'m> {
    #[inline]
    pub fn clear(&mut self) {
        let items = self.items.get_mut().drain(..);
        if self.kind == Kind::Text {
            items.for_each(std::mem::forget)
        } else {
            items.for_each(Value::release)
        }
    }

    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    /// An item, or the number of a character.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value<'m>> {
        self.items.borrow().get(index).cloned()
    }

    /// The characters of a string.
    pub fn text(&self) -> String {
        let items = self.items.borrow();
        let mut text = String::with_capacity(items.len());
        for item in items.iter() {
            if let Value::Int(code) = *item
                && let Some(character) = char::from_u32(code as u32)
            {
                text.push(character);
            }
        }
        text
    }
}

impl<'m> SetOrDict<'m> {
    pub fn clear(&mut self) {
        for (_, (key, value)) in self.entries.get_mut().drain(..) {
            key.release();
            value.release();
        }
    }

    pub fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    /// Python leaves the order of a set open. Here it is always sorted, however the set was made.
    pub fn put_in_order(&self) {
        if self.flavour.is_set() && !self.is_sorted.replace(true) && !self.entries.borrow().keys().is_sorted()
        {
            self.entries.borrow_mut().sort_unstable_keys();
        }
    }

    /// The value of the key that has this code.
    pub fn value_at(&self, code: &Code) -> Option<Value<'m>> {
        self.entries.borrow().get(code).map(|(_, value)| value.clone())
    }

    pub fn entry(&self, index: usize) -> Option<(Value<'m>, Value<'m>)> {
        self.entries.borrow().get_index(index).map(|(_, entry)| entry.clone())
    }
}

impl<'m> Value<'m> {
    fn rare_clone(&self) -> Self {
        match self {
            Self::Unbound => Self::Unbound,
            Self::None => Self::None,
            Self::Bool(truth) => Self::Bool(*truth),
            Self::Int(value) => Self::Int(*value),
            Self::Float(value) => Self::Float(*value),
            Self::Range(range) => Self::Range(range.clone()),
            Self::Sequence(sequence) => Self::Sequence(sequence.clone()),
            Self::SetOrDict(container) => Self::SetOrDict(container.clone()),
            Self::View(view) => Self::View(view.clone()),
            Self::Generator(generator) => Self::Generator(generator.clone()),
            Self::Cell(cell) => Self::Cell(cell.clone()),
        }
    }

    /// Drops the value, without a call in the common cases.
    #[inline(always)]
    pub fn discard(self) {
        match self {
            Self::Unbound | Self::None | Self::Bool(_) | Self::Int(_) => std::mem::forget(self),
            Self::Sequence(sequence) => drop(sequence),
            other => drop(other),
        }
    }

    /// Drops an item. Values may be nested to any depth, and dropping them recurses.
    #[inline(always)]
    fn release(self) {
        match &self {
            Self::Unbound | Self::None | Self::Bool(_) | Self::Int(_) => self.discard(),
            Self::Sequence(sequence) if Rc::strong_count(sequence) > 1 => self.discard(),
            _ => with_stack(|| drop(self)),
        }
    }

    /// The value in a cell, or else this value itself.
    #[inline]
    pub fn content(&self) -> Self {
        if let Self::Cell(cell) = self { cell.borrow().clone() } else { self.clone() }
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Self::Unbound | Self::None => false,
            Self::Bool(value) | Self::Int(value) => *value != 0,
            Self::Float(value) => value.get() != 0.0,
            _ => self.len() != Some(0),
        }
    }

    #[inline]
    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Bool(value) | Self::Int(value) => Some(value),
            _ => None,
        }
    }

    /// Any number, as the nearest float.
    pub fn float(&self) -> Option<f64> {
        match *self {
            Self::Float(value) => Some(value.get()),
            _ => self.integer().map(|value| value as f64),
        }
    }

    /// The integer that equals the value, as 2 equals 2.0.
    pub fn equal_integer(&self) -> Option<i64> {
        match *self {
            Self::Float(value) => float::as_integer(value.get()),
            _ => self.integer(),
        }
    }

    pub fn is_instance(&self, wanted: Type) -> bool {
        let own = match self {
            Self::Bool(_) if wanted == Type::Bool => return true,
            Self::Bool(_) | Self::Int(_) => Type::Int,
            Self::Float(_) => Type::Float,
            Self::Range(_) => Type::Range,
            Self::Sequence(sequence) => Type::Container(sequence.kind),
            Self::SetOrDict(container) => Type::Container(match container.flavour {
                Flavour::Set => Kind::Set,
                Flavour::FrozenSet => Kind::FrozenSet,
                _ => Kind::Dict,
            }),
            _ => return false,
        };
        own == wanted
    }

    pub fn sequence(&self, kind: Kind) -> Option<&Rc<Sequence<'m>>> {
        match self {
            Self::Sequence(sequence) if sequence.kind == kind => Some(sequence),
            _ => None,
        }
    }

    pub fn set(&self) -> Option<&Rc<SetOrDict<'m>>> {
        match self {
            Self::SetOrDict(set) if set.flavour.is_set() => Some(set),
            _ => None,
        }
    }

    pub fn dict(&self) -> Option<&Rc<SetOrDict<'m>>> {
        match self {
            Self::SetOrDict(dict) if !dict.flavour.is_set() => Some(dict),
            _ => None,
        }
    }

    /// Whether the value is the `keys` or the `items` of a dict.
    pub fn is_set_view(&self) -> bool {
        matches!(self, Self::View(view) if view.part != Part::Values)
    }

    /// Whether the value compares as a set.
    pub fn is_set_like(&self) -> bool {
        self.set().is_some() || self.is_set_view()
    }

    pub fn len(&self) -> Option<u64> {
        match self {
            Self::Range(range) => Some(range.len),
            Self::Sequence(sequence) => Some(sequence.len() as u64),
            Self::SetOrDict(container) => Some(container.len() as u64),
            Self::View(view) => Some(view.container.len() as u64),
            _ => None,
        }
    }
}
