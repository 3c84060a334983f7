//! Sets and dicts.

use std::rc::Rc;

use indexmap::map::Entry;

use super::key::{Code, Role};
use super::recycler::MOST_ROOM;
use super::sequence::storable;
use super::value::{SetOrDict, Value};
use super::{Eval, Evaluator, STEPS, fail};
use crate::arith::Binary;
use crate::kind::{Flavour, Kind};
use crate::source::Span;

/// What an entry takes besides the tail of its code, with the room that a hash table leaves.
const ENTRY_BYTES: u64 = 160;
const EMPTY_BYTES: u64 = 4 * ENTRY_BYTES;
/// The room that a table starts with. Growing it is dearer than leaving some unused.
const LEAST_ENTRIES: usize = 7;

impl<'m> Evaluator<'m> {
    pub fn empty_set_or_dict(&mut self, flavour: Flavour) -> Eval<Rc<SetOrDict<'m>>> {
        let is_constant = self.thawed.is_some();
        let reused = self.tables.reuse(|old| {
            old.clear();
            old.flavour = flavour;
            old.charge.is_constant.set(is_constant);
            old.entries.get_mut().capacity() <= MOST_ROOM
        });
        if let Some(container) = reused {
            self.recharge(&container.charge, EMPTY_BYTES)?;
            return Ok(container);
        }
        let charge = self.charge(EMPTY_BYTES)?;
        Ok(self.tables.adopt(SetOrDict {
            flavour,
            entries: Default::default(),
            removals: Default::default(),
            is_sorted: Default::default(),
            charge,
        }))
    }

    /// The entries of a set or a dict, in a new one of this flavour.
    pub fn copied(&mut self, flavour: Flavour, source: &SetOrDict<'m>) -> Eval<Rc<SetOrDict<'m>>> {
        self.ticker.spend(STEPS * source.len() as u64)?;
        let copy = self.empty_set_or_dict(flavour)?;
        self.recharge(&copy.charge, source.charge.bytes.get())?;
        copy.entries.borrow_mut().clone_from(&source.entries.borrow());
        copy.is_sorted.set(source.is_sorted.get());
        Ok(copy)
    }

    /// A set of the items of `iterable`.
    pub fn set_of(&mut self, flavour: Flavour, iterable: &Value<'m>, span: Span) -> Eval<Rc<SetOrDict<'m>>> {
        if let Some(other) = iterable.set() {
            return self.copied(flavour, other);
        }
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
        let code = self.code_of(&key, Role::Key, span)?;
        self.insert_coded(container, code, key, value)
    }

    /// Like [`insert`](Self::insert), for a key whose code is known and a value that can be stored.
    #[inline(always)]
    pub(super) fn insert_coded(
        &mut self,
        container: &SetOrDict<'m>,
        code: Code,
        key: Value<'m>,
        value: Value<'m>,
    ) -> Eval<()> {
        let bytes = ENTRY_BYTES + code.extra_bytes();
        let mut entries = container.entries.borrow_mut();
        if entries.is_empty() {
            entries.reserve(LEAST_ENTRIES);
        }
        match entries.entry(code) {
            Entry::Occupied(mut entry) => {
                key.discard();
                std::mem::replace(&mut entry.get_mut().1, value).discard();
                Ok(())
            }
            Entry::Vacant(entry) => {
                entry.insert((key, value));
                container.is_sorted.set(false);
                self.recharge(&container.charge, container.charge.bytes.get() + bytes)
            }
        }
    }

    pub fn lookup(
        &mut self,
        container: &SetOrDict<'m>,
        key: &Value<'m>,
        span: Span,
    ) -> Eval<Option<Value<'m>>> {
        Ok(container.value_at(&self.code_of(key, Role::Key, span)?))
    }

    pub fn has_key(&mut self, container: &SetOrDict<'m>, key: &Value<'m>, span: Span) -> Eval<bool> {
        let code = self.code_of(key, Role::Key, span)?;
        Ok(container.entries.borrow().contains_key(&code))
    }

    pub fn remove(
        &mut self,
        container: &SetOrDict<'m>,
        key: &Value<'m>,
        span: Span,
    ) -> Eval<Option<Value<'m>>> {
        let code = self.code_of(key, Role::Key, span)?;
        self.remove_coded(container, &code)
    }

    #[inline(always)]
    fn remove_coded(&mut self, container: &SetOrDict<'m>, code: &Code) -> Eval<Option<Value<'m>>> {
        let mut entries = container.entries.borrow_mut();
        let is_set = container.flavour.is_set();
        let removed = if is_set { entries.swap_remove_full(code) } else { entries.shift_remove_full(code) };
        let Some((place, _, (key, value))) = removed else { return Ok(None) };
        key.discard();
        container.removals.update(|count| count + 1);
        if place < entries.len() {
            container.is_sorted.set(false);
        }
        self.ticker.spend(if is_set { 0 } else { (entries.len() - place) as u64 })?;
        self.recharge(&container.charge, container.charge.bytes.get() - ENTRY_BYTES - code.extra_bytes())?;
        Ok(Some(value))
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
    ) -> Eval<Rc<SetOrDict<'m>>> {
        if operator != Binary::And && (operator != Binary::Sub || b.len() <= a.len()) {
            let result = self.copied(a.flavour, a)?;
            self.combine_in_place(operator, &result, b)?;
            return Ok(result);
        }
        let result = self.empty_set_or_dict(a.flavour)?;
        for (code, (key, _)) in a.entries.borrow().iter() {
            self.tick()?;
            if b.entries.borrow().contains_key(code) == (operator == Binary::And) {
                self.insert_coded(&result, code.clone(), key.clone(), Value::None)?;
            }
        }
        Ok(result)
    }

    /// `set |= other`, `set -= other` or `set ^= other`, for two sets that are not the same one.
    pub fn combine_in_place(
        &mut self,
        operator: Binary,
        set: &SetOrDict<'m>,
        other: &SetOrDict<'m>,
    ) -> Eval<()> {
        for (code, (key, _)) in other.entries.borrow().iter() {
            self.tick()?;
            let was_removed = operator != Binary::Or && self.remove_coded(set, code)?.is_some();
            if operator != Binary::Sub && !was_removed {
                self.insert_coded(set, code.clone(), key.clone(), Value::None)?;
            }
        }
        Ok(())
    }

    /// Gives `container` the content of `other`.
    pub fn replace_entries(&mut self, container: &SetOrDict<'m>, other: &SetOrDict<'m>) {
        container.removals.update(|count| count + 1);
        container.entries.swap(&other.entries);
        container.is_sorted.swap(&other.is_sorted);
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
