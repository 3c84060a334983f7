//! Between values and constants. A list, set or dict that is held in several places stays one, as
//! `deepcopy` can tell.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::value::{Value, View};
use super::{Eval, Evaluator, with_stack};
use crate::constant::Constant;
use crate::kind::Kind;
use crate::limits;
use crate::source::Span;

impl<'m> Evaluator<'m> {
    /// A value like the constant. Once the file's constants are made, it is always a new one.
    pub(super) fn thaw(&mut self, constant: &Constant, span: Span) -> Eval<Value<'m>> {
        let address = match constant {
            _ if self.thawed.is_none() => None,
            Constant::Sequence(_, items) if Arc::strong_count(items) > 1 => Some(items.as_ptr().addr()),
            Constant::SetOrDict(_, entries) if Arc::strong_count(entries) > 1 => {
                Some(entries.as_ptr().addr())
            }
            _ => None,
        };
        let Some(address) = address else { return self.thaw_anew(constant, span) };
        if let Some(known) = self.thawed.as_ref().and_then(|thawed| thawed.get(&address)) {
            return Ok(known.clone());
        }
        let value = self.thaw_anew(constant, span)?;
        self.thawed.get_or_insert_default().insert(address, value.clone());
        Ok(value)
    }

    /// The value of a literal. One that cannot change is made only once.
    pub(super) fn literal(&mut self, constant: &'m Constant, span: Span) -> Eval<Value<'m>> {
        match constant {
            Constant::Text(text) if let &[code] = text.as_bytes() => return self.character(code.into()),
            Constant::Text(_) | Constant::Sequence(Kind::Tuple, _) => {}
            _ => return self.thaw_anew(constant, span),
        }
        let address = std::ptr::from_ref(constant).addr();
        if let Some(known) = self.literals.get(&address) {
            return Ok(known.clone());
        }
        let value = self.thaw_anew(constant, span)?;
        if constant.key().is_some() {
            self.literals.insert(address, value.clone());
        }
        Ok(value)
    }

    fn thaw_anew(&mut self, constant: &Constant, span: Span) -> Eval<Value<'m>> {
        Ok(match constant {
            Constant::Missing => Value::Unbound,
            Constant::None => Value::None,
            Constant::Bool(truth) => Value::from(*truth),
            Constant::Int(value) => Value::Int(*value),
            Constant::Float(value) => Value::from(*value),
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
            Constant::View(part, dict) => match self.thaw(dict, span)? {
                Value::SetOrDict(container) => Value::View(Rc::new(View { container, part: *part })),
                other => unreachable!("a view is of a dict, not of {other}"),
            },
            Constant::SetOrDict(flavour, entries) => {
                let container = self.empty_set_or_dict(*flavour)?;
                for (key, value) in entries.iter() {
                    let key = self.thaw(key, span)?;
                    let value = self.thaw(value, span)?;
                    self.insert(&container, key, value, span)?;
                }
                Value::SetOrDict(container)
            }
        })
    }
}

impl Value<'_> {
    /// The address of a sequence, a set or a dict that something else holds too.
    pub fn shared_address(&self) -> Option<usize> {
        match self {
            Self::Sequence(sequence) if Rc::strong_count(sequence) > 1 => Some(Rc::as_ptr(sequence).addr()),
            Self::SetOrDict(container) if Rc::strong_count(container) > 1 => {
                Some(Rc::as_ptr(container).addr())
            }
            _ => None,
        }
    }

    /// Forbids changes to the value, and to all that it holds.
    pub(super) fn make_constant(&self) {
        match self {
            Self::Sequence(sequence) if !sequence.charge.is_constant.replace(true) => {
                with_stack(|| sequence.items.borrow().iter().for_each(Self::make_constant));
            }
            Self::SetOrDict(container) if !container.charge.is_constant.replace(true) => {
                with_stack(|| {
                    container.entries.borrow().values().for_each(|(_, value)| value.make_constant())
                });
            }
            _ => {}
        }
    }
}

/// Turns the values of a file's globals into constants.
pub(super) struct Freezer {
    /// How many more items there may be.
    room: usize,
    /// The values that several others hold, by address.
    shared: HashMap<usize, Constant>,
}

impl Freezer {
    pub fn new() -> Self {
        Self { room: limits::CONSTANT_ITEMS, shared: HashMap::new() }
    }

    /// The value as a constant, if there is room for it and it is not nested too deeply. A shared value counts
    /// wherever it is held, since compiled code has a copy for each place.
    pub fn freeze(&mut self, value: &Value, depth: u8) -> Option<Constant> {
        let deeper = || if depth < limits::VALUE_NESTING { Some(depth + 1) } else { None };
        if let Value::Sequence(_) | Value::SetOrDict(_) = value {
            self.room = self.room.checked_sub(value.len()? as usize)?;
        }
        let constant = match value {
            Value::Unbound | Value::Generator(_) | Value::Cell(_) => Constant::Missing,
            Value::None => Constant::None,
            Value::Bool(truth) => Constant::Bool(*truth != 0),
            Value::Int(value) => Constant::Int(*value),
            Value::Float(value) => Constant::Float(value.get()),
            Value::Range(range) => Constant::Range(**range),
            Value::Sequence(text) if text.kind == Kind::Text => {
                return Some(Constant::Text(text.text().into()));
            }
            Value::Sequence(sequence) => {
                let items = sequence.items.borrow();
                let frozen = items.iter().map(|item| self.freeze(item, deeper()?));
                Constant::Sequence(sequence.kind, frozen.collect::<Option<_>>()?)
            }
            Value::SetOrDict(container) => {
                container.put_in_order();
                let entries = container.entries.borrow();
                let frozen = entries
                    .values()
                    .map(|(key, value)| Some((self.freeze(key, deeper()?)?, self.freeze(value, deeper()?)?)));
                Constant::SetOrDict(container.flavour, frozen.collect::<Option<_>>()?)
            }
            Value::View(view) => Constant::View(
                view.part,
                self.freeze(&Value::SetOrDict(view.container.clone()), deeper()?)?.into(),
            ),
        };
        match value.shared_address() {
            Some(address) => Some(self.shared.entry(address).or_insert(constant).clone()),
            None => Some(constant),
        }
    }
}
