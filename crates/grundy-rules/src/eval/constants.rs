//! Between values and constants.

use std::rc::Rc;

use super::value::Value;
use super::{Eval, Evaluator};
use crate::constant::Constant;
use crate::limits;
use crate::source::Span;
use crate::tree::Kind;

impl<'m> Evaluator<'m> {
    /// A new value like the constant.
    pub(super) fn thaw(&mut self, constant: &Constant, span: Span) -> Eval<Value<'m>> {
        Ok(match constant {
            Constant::Missing => Value::Unbound,
            Constant::None => Value::None,
            Constant::Bool(truth) => Value::Bool(*truth),
            Constant::Int(value) => Value::Int(*value),
            Constant::Range(range) => Value::Range(Rc::new(*range)),
            Constant::Text(text) => match text.as_bytes() {
                &[code] => self.character(code.into())?,
                _ => self.text(text)?,
            },
            Constant::Sequence(kind, items) => {
                let sequence = self.empty(*kind, items.len())?;
                for item in items.iter() {
                    let item = self.thaw(item, span)?;
                    self.push(&sequence, item, span)?;
                }
                Value::Sequence(sequence)
            }
            Constant::Table(flavour, entries) => {
                let table = self.table(*flavour)?;
                for (key, value) in entries.iter() {
                    let (key, value) = (self.thaw(key, span)?, self.thaw(value, span)?);
                    self.insert(&table, key, value, span)?;
                }
                Value::Table(table)
            }
        })
    }
}

impl Value<'_> {
    /// The value as a constant, if it has no more than `room` items and is not nested too deeply. The items
    /// are taken from `room`.
    pub fn freeze(&self, room: &mut usize, depth: u8) -> Option<Constant> {
        let deeper = || Some(depth + 1).filter(|&depth| depth <= limits::VALUE_NESTING);
        if let Self::Sequence(_) | Self::Table(_) = self {
            *room = room.checked_sub(self.len()? as usize)?;
        }
        Some(match self {
            Self::Unbound | Self::Generator(_) => Constant::Missing,
            Self::None => Constant::None,
            Self::Bool(truth) => Constant::Bool(*truth),
            Self::Int(value) => Constant::Int(*value),
            Self::Range(range) => Constant::Range(**range),
            Self::Sequence(text) if text.kind == Kind::Text => Constant::Text(text.text().into()),
            Self::Sequence(sequence) => {
                let items = sequence.items.borrow();
                Constant::Sequence(
                    sequence.kind,
                    items.iter().map(|item| item.freeze(room, deeper()?)).collect::<Option<_>>()?,
                )
            }
            Self::Table(table) => {
                table.put_in_order();
                let entries = table.entries.borrow();
                let frozen = entries
                    .values()
                    .map(|(key, value)| Some((key.freeze(room, deeper()?)?, value.freeze(room, deeper()?)?)));
                Constant::Table(table.flavour, frozen.collect::<Option<_>>()?)
            }
        })
    }
}
