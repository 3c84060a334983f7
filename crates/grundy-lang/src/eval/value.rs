//! The evaluator's values. As in Python, lists, sets and dicts are shared and can be changed in place.

use std::cell::{Cell, RefCell};

use std::rc::Rc;

use indexmap::IndexMap;

use super::iterate::Generator;
use super::with_stack;
use crate::arith::Progression;
use crate::float;
use crate::kind::{Flavour, Kind, Part, Type};

#[derive(Clone, Debug, Default)]
pub(crate) enum Value<'m> {
    /// The content of a variable that has not been assigned. No expression has this value.
    #[default]
    Unbound,
    None,
    Bool(bool),
    Int(i64),
    /// Never a NaN.
    Float(f64),
    Range(Rc<Progression>),
    /// A tuple, a list or a string.
    Sequence(Rc<Sequence<'m>>),
    SetOrDict(Rc<SetOrDict<'m>>),
    View(Rc<View<'m>>),
    Generator(Rc<Generator<'m>>),
    /// The content of a variable that [frames](super::frame) share. No expression in rules has this value.
    Cell(Rc<RefCell<Value<'m>>>),
}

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
    pub items: RefCell<Vec<Value<'m>>>,
    pub charge: Charge,
}

/// Each key and its value, by the key's [code](crate::position::code).
pub(crate) type Entries<'m> = IndexMap<Box<[u8]>, (Value<'m>, Value<'m>), hashbrown::DefaultHashBuilder>;

/// A set or a dict.
#[derive(Debug)]
pub(crate) struct SetOrDict<'m> {
    pub flavour: Flavour,
    pub entries: RefCell<Entries<'m>>,
    /// How often an entry has been taken out, which moves others.
    pub removals: Cell<u64>,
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

/// Values may be nested to any depth, and dropping them recurses.
impl Drop for Sequence<'_> {
    fn drop(&mut self) {
        if self.items.get_mut().iter().any(|item| {
            matches!(item, Value::Sequence(_) | Value::SetOrDict(_) | Value::View(_) | Value::Generator(_))
        }) {
            with_stack(|| self.items.get_mut().clear());
        }
    }
}

impl Drop for SetOrDict<'_> {
    fn drop(&mut self) {
        with_stack(|| self.entries.get_mut().clear());
    }
}

impl<'m> Sequence<'m> {
    pub fn len(&self) -> usize {
        self.items.borrow().len()
    }

    /// An item, or the number of a character.
    pub fn get(&self, index: usize) -> Option<Value<'m>> {
        self.items.borrow().get(index).cloned()
    }

    /// The characters of a string.
    pub fn text(&self) -> String {
        self.items.borrow().iter().filter_map(|code| char::from_u32(code.integer()? as u32)).collect()
    }
}

impl<'m> SetOrDict<'m> {
    pub fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    /// Python leaves the order of a set open. Here it is always sorted, however the set was made.
    pub fn put_in_order(&self) {
        if self.flavour.is_set() && !self.entries.borrow().keys().is_sorted() {
            self.entries.borrow_mut().sort_unstable_keys();
        }
    }

    /// The value of the key that has this code.
    pub fn value_at(&self, code: &[u8]) -> Option<Value<'m>> {
        self.entries.borrow().get(code).map(|(_, value)| value.clone())
    }

    pub fn entry(&self, index: usize) -> Option<(Value<'m>, Value<'m>)> {
        self.entries.borrow().get_index(index).map(|(_, entry)| entry.clone())
    }
}

impl<'m> Value<'m> {
    /// The value in a cell, or else this value itself.
    #[inline]
    pub fn content(&self) -> Self {
        if let Self::Cell(cell) = self { cell.borrow().clone() } else { self.clone() }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Unbound | Self::None => false,
            Self::Bool(truth) => *truth,
            Self::Int(value) => *value != 0,
            Self::Float(value) => *value != 0.0,
            _ => self.len() != Some(0),
        }
    }

    #[inline]
    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Int(value) => Some(value),
            Self::Bool(truth) => Some(truth.into()),
            _ => None,
        }
    }

    /// Any number, as the nearest float.
    pub fn float(&self) -> Option<f64> {
        match *self {
            Self::Float(value) => Some(value),
            _ => self.integer().map(|value| value as f64),
        }
    }

    /// The integer that equals the value, as 2 equals 2.0.
    pub fn equal_integer(&self) -> Option<i64> {
        match *self {
            Self::Float(value) => float::as_integer(value),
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
