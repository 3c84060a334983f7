//! Values as messages show them.

use std::fmt;

use super::Value;
use crate::float;
use crate::kind::{Kind, Part};
use crate::position::quoted_text;

impl Value<'_> {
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
                if let Some(second) = second {
                    f.write_str(": ")?;
                    second.write(f, levels - 1)?;
                }
            }
            f.write_str(close)
        };
        match self {
            Self::Unbound | Self::None => f.write_str("None"),
            Self::Bool(truth) => f.write_str(if *truth != 0 { "True" } else { "False" }),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => f.write_str(&float::shortest(value.get())),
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
                    (Kind::Bytes, _) => ["bytes([", "])"],
                    (Kind::ByteArray, _) => ["bytearray([", "])"],
                    (_, 1) => ["(", ",)"],
                    _ => ["(", ")"],
                };
                list(brackets, &|index| Some((sequence.get(index)?, None)))
            }
            Self::SetOrDict(container) if container.flavour.is_set() && container.len() == 0 => {
                f.write_str("set()")
            }
            Self::SetOrDict(set) if set.flavour.is_set() => {
                list(["{", "}"], &|index| set.entry(index).map(|(item, _)| (item, None)))
            }
            Self::SetOrDict(dict) => {
                list(["{", "}"], &|index| dict.entry(index).map(|(key, value)| (key, Some(value))))
            }
        }
    }
}

/// As Python shows it, cut short where it is long.
impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 3)
    }
}
