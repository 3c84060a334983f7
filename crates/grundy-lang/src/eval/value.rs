//! The evaluator's values. As in Python, lists, sets and dicts are shared and can be changed in place.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;

use super::iterate::Generator;
use super::with_stack;
use crate::arith::Progression;
use crate::kind::{Flavour, Kind, Part};
use crate::position::quoted_text;

#[derive(Clone, Debug, Default)]
pub(crate) enum Value<'m> {
    /// The content of a variable that has not been assigned. No expression has this value.
    #[default]
    Unbound,
    None,
    Bool(bool),
    Int(i64),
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

    pub fn entry(&self, index: usize) -> Option<(Value<'m>, Value<'m>)> {
        self.entries.borrow().get_index(index).map(|(_, entry)| entry.clone())
    }
}

impl<'m> Value<'m> {
    /// What is in it, if it is a cell.
    #[inline]
    pub fn content(&self) -> Self {
        if let Self::Cell(cell) = self { cell.borrow().clone() } else { self.clone() }
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Unbound | Self::None => false,
            Self::Bool(truth) => *truth,
            Self::Int(value) => *value != 0,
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

    pub fn sequence(&self, kind: Kind) -> Option<&Rc<Sequence<'m>>> {
        match self {
            Self::Sequence(sequence) if sequence.kind == kind => Some(sequence),
            _ => None,
        }
    }

    pub fn set(&self) -> Option<&Rc<SetOrDict<'m>>> {
        if let Self::SetOrDict(container) = self {
            Some(container).filter(|container| container.flavour.is_set())
        } else {
            None
        }
    }

    pub fn dict(&self) -> Option<&Rc<SetOrDict<'m>>> {
        if let Self::SetOrDict(container) = self {
            Some(container).filter(|container| !container.flavour.is_set())
        } else {
            None
        }
    }

    /// Whether it is the `keys` or the `items` of a dict.
    pub fn is_set_view(&self) -> bool {
        matches!(self, Self::View(view) if view.part != Part::Values)
    }

    /// Whether it compares as a set.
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

    fn write(&self, f: &mut fmt::Formatter<'_>, levels: u8) -> fmt::Result {
        const SHOWN: usize = 8;
        let mut list = |[open, close]: [&str; 2], item: &dyn Fn(usize) -> Option<(Self, Option<Self>)>| {
            f.write_str(open)?;
            for (index, (first, second)) in (0..).map_while(item).enumerate() {
                f.write_str(if index == 0 { "" } else { ", " })?;
                if index == SHOWN || levels == 0 {
                    f.write_str("...")?;
                    break;
                }
                first.write(f, levels - 1)?;
                second
                    .iter()
                    .try_for_each(|second| f.write_str(": ").and_then(|()| second.write(f, levels - 1)))?;
            }
            f.write_str(close)
        };
        match self {
            Self::Unbound | Self::None => f.write_str("None"),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Int(value) => write!(f, "{value}"),
            Self::Range(_) => f.write_str("a range"),
            Self::Generator(_) => f.write_str("a generator"),
            Self::Cell(cell) => cell.borrow().write(f, levels),
            Self::View(view) => f.write_str(match view.part {
                Part::Keys => "the `.keys()` of a dict",
                Part::Values => "the `.values()` of a dict",
                Part::Items => "the `.items()` of a dict",
            }),
            Self::Sequence(sequence) => {
                let brackets = match (sequence.kind, sequence.len()) {
                    (Kind::Text, len) => {
                        let more = if len > 5 * SHOWN { "..." } else { "" };
                        return f.write_str(&quoted_text(
                            sequence.text().chars().take(5 * SHOWN).chain(more.chars()),
                        ));
                    }
                    (Kind::List, _) => ["[", "]"],
                    (Kind::Deque, _) => ["deque([", "])"],
                    (_, 1) => ["(", ",)"],
                    _ => ["(", ")"],
                };
                list(brackets, &|index| Some((sequence.get(index)?, None)))
            }
            Self::SetOrDict(container) if container.flavour.is_set() && container.len() == 0 => {
                f.write_str("set()")
            }
            Self::SetOrDict(container) => list(["{", "}"], &|index| {
                container
                    .entry(index)
                    .map(|(key, value)| (key, (!container.flavour.is_set()).then_some(value)))
            }),
        }
    }
}

/// As Python shows it, cut short where it is long.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 3)
    }
}
