//! The evaluator's values.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use crate::arith::Progression;
use crate::constant::Constant;
use crate::tree::{Comprehension, Function, Kind};

#[derive(Clone, Debug, Default)]
pub(crate) enum Value<'m> {
    /// The content of a variable that has not been assigned. No expression has this value.
    #[default]
    Unbound,
    None,
    Int(i64),
    Range(Progression),
    Sequence(Rc<Sequence<'m>>),
    Generator(Rc<Generator<'m>>),
}

#[derive(Debug)]
pub(crate) struct Sequence<'m> {
    pub kind: Kind,
    pub items: Vec<Value<'m>>,
    /// One more than that of its deepest item. The limit on it bounds every recursion over values.
    pub depth: u8,
    /// Absent from constants, which outlive the evaluator.
    pub charge: Option<Charge>,
}

/// Bytes that count as live until this is dropped.
#[derive(Debug)]
pub(crate) struct Charge {
    pub live: Rc<Cell<u64>>,
    pub bytes: u64,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.live.set(self.live.get() - self.bytes);
    }
}

/// A generator runs to its end, or to a `break`, inside the loop that reads it. So it needs no saved
/// state, but one that was left halfway cannot go on.
#[derive(Debug)]
pub(crate) struct Generator<'m> {
    pub state: RefCell<GeneratorState<'m>>,
    pub depth: u8,
}

#[derive(Debug)]
pub(crate) enum GeneratorState<'m> {
    Call(&'m Function, Vec<Value<'m>>),
    /// With the value of its first iterable, and the variables that it can see.
    Expression(&'m Comprehension, Value<'m>, Frame<'m>),
    Reversed(Value<'m>),
    Interrupted,
    Finished,
}

/// The locals of one call.
#[derive(Clone, Debug)]
pub(crate) struct Frame<'m> {
    pub function: &'m Function,
    pub locals: Rc<[RefCell<Value<'m>>]>,
}

impl Value<'_> {
    pub fn is_true(&self) -> bool {
        match self {
            Self::Unbound | Self::None => false,
            Self::Int(value) => *value != 0,
            Self::Range(range) => range.len > 0,
            Self::Sequence(sequence) => !sequence.items.is_empty(),
            Self::Generator(_) => true,
        }
    }

    pub fn depth(&self) -> u8 {
        match self {
            Self::Sequence(sequence) => sequence.depth,
            Self::Generator(generator) => generator.depth,
            _ => 0,
        }
    }

    /// The length of a sequence or a range.
    pub fn len(&self) -> Option<u64> {
        match self {
            Self::Range(range) => Some(range.len),
            Self::Sequence(sequence) => Some(sequence.items.len() as u64),
            _ => None,
        }
    }

    /// An item of a sequence or a range, at an index below its length.
    pub fn at(&self, index: u64) -> Self {
        match self {
            Self::Range(range) => Self::Int(range.at(index)),
            Self::Sequence(sequence) => sequence.items[index as usize].clone(),
            _ => Self::None,
        }
    }

    pub fn thaw(constant: &Constant) -> Self {
        match constant {
            Constant::Missing => Self::Unbound,
            Constant::None => Self::None,
            Constant::Int(value) => Self::Int(*value),
            Constant::Range(range) => Self::Range(*range),
            Constant::Sequence(kind, items) => {
                let items: Vec<_> = items.iter().map(Self::thaw).collect();
                let depth = 1 + items.iter().map(Self::depth).max().unwrap_or(0);
                Self::Sequence(Rc::new(Sequence { kind: *kind, items, depth, charge: None }))
            }
        }
    }

    /// The value as a constant, if it has no more than `room` items. They are taken from `room`.
    pub fn freeze(&self, room: &mut usize) -> Option<Constant> {
        Some(match self {
            Self::Unbound | Self::Generator(_) => Constant::Missing,
            Self::None => Constant::None,
            Self::Int(value) => Constant::Int(*value),
            Self::Range(range) => Constant::Range(*range),
            Self::Sequence(sequence) => {
                *room = room.checked_sub(sequence.items.len())?;
                let items = sequence.items.iter().map(|item| item.freeze(room));
                Constant::Sequence(sequence.kind, items.collect::<Option<_>>()?)
            }
        })
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, levels: u8) -> fmt::Result {
        const SHOWN: usize = 8;
        match self {
            Self::Unbound | Self::None => f.write_str("None"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Range(_) => f.write_str("a range"),
            Self::Generator(_) => f.write_str("a generator"),
            Self::Sequence(sequence) => {
                let (open, close) = match (sequence.kind, sequence.items.len()) {
                    (Kind::List, _) => ("[", "]"),
                    (Kind::Tuple, 1) => ("(", ",)"),
                    (Kind::Tuple, _) => ("(", ")"),
                };
                f.write_str(open)?;
                for (index, item) in sequence.items.iter().enumerate() {
                    f.write_str(if index == 0 { "" } else { ", " })?;
                    if index == SHOWN || levels == 0 {
                        f.write_str("...")?;
                        break;
                    }
                    item.write(f, levels - 1)?;
                }
                f.write_str(close)
            }
        }
    }
}

/// As Python shows it, cut short where it is long.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 2)
    }
}
