//! The evaluator's values. As in Python, lists, sets and dicts are shared and can be changed in place.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;

use super::with_stack;
use crate::arith::Progression;
use crate::constant::Flavour;
use crate::library::Lazy;
use crate::literal::quoted_text;
use crate::tree::{Comprehension, Function, Kind};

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
    Table(Rc<Table<'m>>),
    Generator(Rc<Generator<'m>>),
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
pub(crate) struct Table<'m> {
    pub flavour: Flavour,
    pub entries: RefCell<Entries<'m>>,
    pub charge: Charge,
}

/// Bytes that count as live until this is dropped.
#[derive(Debug)]
pub(crate) struct Charge {
    pub live: Rc<Cell<u64>>,
    pub bytes: Cell<u64>,
    /// Whether its owner is part of a file's constant, and so must not change.
    pub is_constant: bool,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.live.update(|live| live - self.bytes.get());
    }
}

/// Values may be nested to any depth, and dropping them recurses.
impl Drop for Sequence<'_> {
    fn drop(&mut self) {
        if self
            .items
            .get_mut()
            .iter()
            .any(|item| matches!(item, Value::Sequence(_) | Value::Table(_) | Value::Generator(_)))
        {
            with_stack(|| self.items.get_mut().clear());
        }
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        with_stack(|| self.entries.get_mut().clear());
    }
}

/// A generator runs to its end, or to a `break`, inside the loop that reads it. So it needs no saved
/// state, but one that was left halfway cannot go on.
#[derive(Debug)]
pub(crate) struct Generator<'m> {
    pub state: RefCell<GeneratorState<'m>>,
    /// The length of the chain of generators that it holds.
    pub depth: u8,
}

#[derive(Debug)]
pub(crate) enum GeneratorState<'m> {
    Call(&'m Function, Vec<Value<'m>>),
    /// With the value of its first iterable, and the variables that it can see.
    Expression(&'m Comprehension, Value<'m>, Frame<'m>),
    Reversed(Value<'m>),
    Native(&'static str, Lazy, Vec<Value<'m>>),
    Interrupted,
    Finished,
}

/// The locals of one call.
#[derive(Clone, Debug)]
pub(crate) struct Frame<'m> {
    pub function: &'m Function,
    pub locals: Rc<[RefCell<Value<'m>>]>,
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

impl<'m> Table<'m> {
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

    pub fn set(&self) -> Option<&Rc<Table<'m>>> {
        if let Self::Table(table) = self { Some(table).filter(|table| table.flavour.is_set()) } else { None }
    }

    pub fn dict(&self) -> Option<&Rc<Table<'m>>> {
        if let Self::Table(table) = self { Some(table).filter(|table| !table.flavour.is_set()) } else { None }
    }

    pub fn depth(&self) -> u8 {
        if let Self::Generator(generator) = self { generator.depth } else { 0 }
    }

    pub fn len(&self) -> Option<u64> {
        match self {
            Self::Range(range) => Some(range.len),
            Self::Sequence(sequence) => Some(sequence.len() as u64),
            Self::Table(table) => Some(table.len() as u64),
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
            Self::Sequence(sequence) => {
                let brackets = match (sequence.kind, sequence.len()) {
                    (Kind::Text, len) => {
                        let more = if len > 5 * SHOWN { "..." } else { "" };
                        return f.write_str(&quoted_text(
                            sequence.text().chars().take(5 * SHOWN).chain(more.chars()),
                        ));
                    }
                    (Kind::List, _) => ["[", "]"],
                    (_, 1) => ["(", ",)"],
                    _ => ["(", ")"],
                };
                list(brackets, &|index| Some((sequence.get(index)?, None)))
            }
            Self::Table(table) if table.flavour.is_set() && table.len() == 0 => f.write_str("set()"),
            Self::Table(table) => list(["{", "}"], &|index| {
                table.entry(index).map(|(key, value)| (key, (!table.flavour.is_set()).then_some(value)))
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
