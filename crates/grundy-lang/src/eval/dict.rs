//! Sets and dicts, and the codes that their keys and all positions are told apart by.

use std::rc::Rc;

use super::sequence::storable;
use super::value::{SetOrDict, Value};
use super::{Eval, Evaluator, deeper, fail};
use crate::arith::Binary;
use crate::kind::{Flavour, Kind};
use crate::position::code;
use crate::source::Span;

/// What an entry takes besides its code, with the room that a hash table leaves.
const ENTRY_BYTES: u64 = 160;

/// What a value is encoded as. That decides what becomes of a float.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// No float is allowed.
    Coordinate,
    /// 2.0 is the same as 2.
    Key,
    /// Of a function with a cache, whose result for 2.0 may not be that for 2.
    Argument,
}

impl<'m> Evaluator<'m> {
    /// Appends the code of a hashable value.
    pub(super) fn encode(
        &mut self,
        value: &Value<'m>,
        role: Role,
        out: &mut Vec<u8>,
        depth: u8,
        span: Span,
    ) -> Eval<()> {
        self.ticker.spend(4)?;
        self.require_room(out.len())?;
        match value {
            Value::None => out.push(code::NONE),
            Value::Bool(_) | Value::Int(_) => code::integer(value.integer().unwrap_or(0), out),
            Value::Float(float) => match (role, value.equal_integer()) {
                (Role::Coordinate, _) => {
                    let message = format!("the float {value} cannot be part of a position");
                    return fail(span, message, "divide with `//`, or round with `int(...)`");
                }
                (Role::Key, Some(integer)) => code::integer(integer, out),
                _ => code::float(*float, out),
            },
            Value::Sequence(sequence) if matches!(sequence.kind, Kind::Tuple | Kind::Text) => {
                out.push(if sequence.kind == Kind::Text { code::TEXT } else { code::TUPLE });
                let depth = if sequence.kind == Kind::Text { depth } else { deeper(depth, span)? };
                sequence
                    .items
                    .borrow()
                    .iter()
                    .try_for_each(|item| self.encode(item, role, out, depth, span))?;
                out.push(code::CLOSE);
            }
            Value::SetOrDict(set) if set.flavour == Flavour::FrozenSet => {
                set.put_in_order();
                out.push(code::SET);
                for (key, _) in set.entries.borrow().values() {
                    self.encode(key, role, out, deeper(depth, span)?, span)?;
                }
                out.push(code::CLOSE);
            }
            _ => {
                let help = if value.set().is_some() { "use `frozenset(...)`" } else { "use `tuple(...)`" };
                return fail(
                    span,
                    format!("{value} cannot be part of a position, a key or an item of a set"),
                    help,
                );
            }
        }
        Ok(())
    }

    /// Checks that a text or a code of so many bytes can go on growing. A tuple may hold one value many times
    /// over, so either can be far larger than it is.
    #[inline]
    pub fn require_room(&mut self, bytes: usize) -> Eval<()> {
        if bytes > 1 << 16 {
            drop(self.ticker.meter().lease(3 * bytes as u64)?);
        }
        Ok(())
    }

    pub fn with_code<T>(&mut self, key: &Value<'m>, span: Span, job: impl FnOnce(&[u8]) -> T) -> Eval<T> {
        let mut code = std::mem::take(&mut self.code);
        code.clear();
        self.encode(key, Role::Key, &mut code, 0, span)?;
        let result = job(&code);
        self.code = code;
        Ok(result)
    }

    pub fn empty_set_or_dict(&mut self, flavour: Flavour) -> Eval<Rc<SetOrDict<'m>>> {
        let container = Rc::new(SetOrDict {
            flavour,
            entries: Default::default(),
            removals: Default::default(),
            charge: self.charge(),
        });
        self.recharge(&container.charge, ENTRY_BYTES)?;
        Ok(container)
    }

    /// A set of the items of `iterable`.
    pub fn set_of(&mut self, flavour: Flavour, iterable: &Value<'m>, span: Span) -> Eval<Rc<SetOrDict<'m>>> {
        let set = self.empty_set_or_dict(flavour)?;
        self.for_each(iterable, span, |evaluator, item| evaluator.insert(&set, item, Value::None, span))?;
        Ok(set)
    }

    pub fn insert(
        &mut self,
        container: &SetOrDict<'m>,
        key: Value<'m>,
        value: Value<'m>,
        span: Span,
    ) -> Eval<()> {
        let value = storable(value, span)?;
        let mut code = std::mem::take(&mut self.code);
        code.clear();
        self.encode(&key, Role::Key, &mut code, 0, span)?;
        let inserted = self.insert_coded(container, &code, key, value);
        self.code = code;
        inserted
    }

    /// Like [`insert`](Self::insert), for a key whose code is known and a value that can be stored.
    pub(super) fn insert_coded(
        &mut self,
        container: &SetOrDict<'m>,
        code: &[u8],
        key: Value<'m>,
        value: Value<'m>,
    ) -> Eval<()> {
        let mut entries = container.entries.borrow_mut();
        if let Some(entry) = entries.get_mut(code) {
            entry.1 = value;
            return Ok(());
        }
        entries.insert(code.into(), (key, value));
        self.recharge(&container.charge, container.charge.bytes.get() + ENTRY_BYTES + code.len() as u64)
    }

    pub fn lookup(
        &mut self,
        container: &SetOrDict<'m>,
        key: &Value<'m>,
        span: Span,
    ) -> Eval<Option<Value<'m>>> {
        self.with_code(key, span, |code| container.value_at(code))
    }

    pub fn remove(
        &mut self,
        container: &SetOrDict<'m>,
        key: &Value<'m>,
        span: Span,
    ) -> Eval<Option<Value<'m>>> {
        let removed = self.with_code(key, span, |code| {
            let mut entries = container.entries.borrow_mut();
            if container.flavour.is_set() {
                entries.swap_remove_entry(code)
            } else {
                entries.shift_remove_entry(code)
            }
        })?;
        let Some((code, (_, value))) = removed else { return Ok(None) };
        container.removals.update(|count| count + 1);
        self.ticker.spend(if container.flavour.is_set() { 0 } else { container.len() as u64 })?;
        self.recharge(&container.charge, container.charge.bytes.get() - ENTRY_BYTES - code.len() as u64)
            .map(|()| Some(value))
    }

    /// `dict[key]`.
    pub(super) fn value_of(&mut self, dict: &SetOrDict<'m>, key: &Value<'m>, span: Span) -> Eval<Value<'m>> {
        if let Some(value) = self.lookup(dict, key, span)? {
            return Ok(value);
        }
        let fresh = match dict.flavour {
            Flavour::Counter | Flavour::Integers => Value::Int(0),
            Flavour::Lists => Value::Sequence(self.empty(Kind::List, 0)?),
            Flavour::Sets => Value::SetOrDict(self.empty_set_or_dict(Flavour::Set)?),
            _ => return missing(key, span),
        };
        // A constant must be the same for every position, so it does not remember the key.
        if dict.charge.is_constant.get() {
            fresh.make_constant();
        } else if dict.flavour != Flavour::Counter {
            self.insert(dict, key.clone(), fresh.clone(), span)?;
        }
        Ok(fresh)
    }

    /// `|`, `&`, `-` or `^` of two sets. The result is of the first one's kind.
    pub fn combined(
        &mut self,
        operator: Binary,
        a: &SetOrDict<'m>,
        b: &SetOrDict<'m>,
        span: Span,
    ) -> Eval<Rc<SetOrDict<'m>>> {
        let result = self.empty_set_or_dict(a.flavour)?;
        let keeps_first_only = operator != Binary::And;
        let keeps_shared = matches!(operator, Binary::Or | Binary::And);
        for (code, (key, _)) in a.entries.borrow().iter() {
            self.tick()?;
            let is_shared = b.entries.borrow().contains_key(code);
            let is_kept = if is_shared { keeps_shared } else { keeps_first_only };
            if is_kept {
                self.insert(&result, key.clone(), Value::None, span)?;
            }
        }
        if matches!(operator, Binary::Or | Binary::Xor) {
            for (code, (key, _)) in b.entries.borrow().iter() {
                self.tick()?;
                if !a.entries.borrow().contains_key(code) {
                    self.insert(&result, key.clone(), Value::None, span)?;
                }
            }
        }
        Ok(result)
    }

    /// Gives `container` the content of `other`.
    pub fn replace_entries(&mut self, container: &SetOrDict<'m>, other: &SetOrDict<'m>) {
        container.removals.update(|count| count + 1);
        container.entries.swap(&other.entries);
        container.charge.bytes.swap(&other.charge.bytes);
    }

    pub fn is_subset(&mut self, a: &SetOrDict<'m>, b: &SetOrDict<'m>) -> Eval<bool> {
        self.ticker.spend(20 * a.len() as u64)?;
        Ok(a.entries.borrow().keys().all(|code| b.entries.borrow().contains_key(code)))
    }
}

pub(crate) fn missing<T>(key: &Value, span: Span) -> Eval<T> {
    fail(span, format!("{key} is not there"), "check with `in` first")
}
