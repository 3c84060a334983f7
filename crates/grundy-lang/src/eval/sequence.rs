//! Making, reading and changing tuples, lists and strings, within the memory budget.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use super::expression::integer;
use super::recycler::MOST_ROOM;
use super::value::{Charge, Items, Sequence, Value};
use super::{Eval, Evaluator, fail};
use crate::arith::Progression;
use crate::kind::Kind;
use crate::source::Span;

impl<'m> Evaluator<'m> {
    /// Counts `bytes` as live, for as long as the charge lasts.
    #[inline]
    pub(super) fn charge(&mut self, bytes: u64) -> Eval<Charge> {
        self.add_live(bytes)?;
        Ok(Charge {
            live: self.live.clone(),
            bytes: Cell::new(bytes),
            is_constant: self.thawed.is_some().into(),
        })
    }

    /// Counts `bytes` as live, in place of what the charge had.
    #[inline]
    pub(super) fn recharge(&mut self, charge: &Charge, bytes: u64) -> Eval<()> {
        match bytes.checked_sub(charge.bytes.get()) {
            Some(more) => self.add_live(more)?,
            None => self.live.update(|live| live - charge.bytes.get() + bytes),
        }
        charge.bytes.set(bytes);
        Ok(())
    }

    #[inline]
    fn add_live(&mut self, bytes: u64) -> Eval<()> {
        if self.live.get().saturating_add(bytes) > self.leased {
            self.lease_more(bytes)?;
        }
        self.live.update(|live| live + bytes);
        Ok(())
    }

    #[cold]
    fn lease_more(&mut self, bytes: u64) -> Eval<()> {
        /// Room for the containers that wait to be used again.
        const SPARE_BYTES: u64 = 64 << 10;
        self.sequences.clear();
        self.tables.clear();
        let wanted = self.live.get().saturating_add(bytes).saturating_add(SPARE_BYTES);
        if wanted > self.leased {
            self.lease.resize(wanted)?;
            self.leased = self.lease.bytes();
        }
        Ok(())
    }

    /// A sequence with no items yet, and room for so many.
    #[inline]
    pub fn empty(&mut self, kind: Kind, room: usize) -> Eval<Rc<Sequence<'m>>> {
        let is_constant = self.thawed.is_some();
        let reused = self.sequences.reuse(|old| {
            old.clear();
            old.kind = kind;
            old.charge.is_constant.set(is_constant);
            old.items.get_mut().capacity() <= MOST_ROOM
        });
        let sequence = match reused {
            Some(sequence) => sequence,
            None => self.new_sequence(kind)?,
        };
        if room > sequence.items.borrow().capacity() {
            self.resize(&sequence, room)?;
        }
        Ok(sequence)
    }

    #[inline(never)]
    fn new_sequence(&mut self, kind: Kind) -> Eval<Rc<Sequence<'m>>> {
        let charge = self.charge(bytes_of(0))?;
        Ok(self.sequences.adopt(Sequence { charge, kind, items: RefCell::default() }))
    }

    fn resize(&mut self, sequence: &Sequence<'m>, capacity: usize) -> Eval<()> {
        self.recharge(&sequence.charge, bytes_of(capacity))?;
        Ok(sequence
            .items
            .borrow_mut()
            .try_grow(capacity)
            .map_err(|_| self.ticker.meter().out_of_memory(0))?)
    }

    /// Makes room for `extra` more items, and counts the work of writing them.
    #[inline]
    pub fn reserve(&mut self, sequence: &Sequence<'m>, extra: usize) -> Eval<()> {
        let len = sequence.len();
        let capacity = sequence.items.borrow().capacity();
        if capacity - len < extra {
            self.resize(sequence, len.saturating_add(extra).max(2 * len).max(16))?;
        }
        Ok(self.ticker.spend(4 * extra as u64)?)
    }

    #[inline]
    pub fn push(&mut self, sequence: &Sequence<'m>, item: Value<'m>, span: Span) -> Eval<()> {
        self.reserve(sequence, 1)?;
        sequence.items.borrow_mut().push(admitted(sequence.kind, item, span)?);
        Ok(())
    }

    /// A sequence of `len` items that have been items before.
    pub fn built(
        &mut self,
        kind: Kind,
        len: usize,
        items: impl IntoIterator<Item = Value<'m>>,
    ) -> Eval<Value<'m>> {
        let sequence = self.empty(kind, len)?;
        let mut items = items.into_iter().take(len);
        for _ in 0..len.div_ceil(1 << 16) {
            sequence.items.borrow_mut().extend(items.by_ref().take(1 << 16));
            self.ticker.spend(4 * len.min(1 << 16) as u64)?;
        }
        Ok(Value::Sequence(sequence))
    }

    pub fn sequence(&mut self, kind: Kind, items: Items<'m>, span: Span) -> Eval<Value<'m>> {
        if let Some(generator) = items.iter().find(|item| matches!(item, Value::Generator(_))) {
            return storable(generator.clone(), span);
        }
        self.concatenated(kind, [&items])
    }

    pub fn text(&mut self, text: &str) -> Eval<Value<'m>> {
        match text.as_bytes() {
            &[code] => self.character(code.into()),
            codes if codes.is_ascii() => {
                self.built(Kind::Text, codes.len(), codes.iter().map(|&code| Value::Int(code.into())))
            }
            _ => self.built(
                Kind::Text,
                text.chars().count(),
                text.chars().map(|c| Value::Int(u32::from(c).into())),
            ),
        }
    }

    /// A sequence of the items of these runs.
    #[inline]
    fn concatenated<const N: usize>(&mut self, kind: Kind, runs: [&[Value<'m>]; N]) -> Eval<Value<'m>> {
        let len = runs.iter().map(|run| run.len()).sum();
        let sequence = self.empty(kind, len)?;
        self.ticker.spend(4 * len as u64)?;
        for run in runs {
            append_clones(&mut sequence.items.borrow_mut(), run);
        }
        Ok(Value::Sequence(sequence))
    }

    /// The string of one character.
    pub fn character(&mut self, code: i64) -> Eval<Value<'m>> {
        if let Some(known @ Value::Sequence(_)) = self.characters.get(code as usize) {
            return Ok(known.clone());
        }
        let text = self.built(Kind::Text, 1, [Value::Int(code)])?;
        if let Some(known) = self.characters.get_mut(code as usize) {
            *known = text.clone();
        }
        Ok(text)
    }

    pub(super) fn joined(&mut self, a: &Sequence<'m>, b: &Sequence<'m>) -> Eval<Value<'m>> {
        self.concatenated(a.kind, [&a.items.borrow(), &b.items.borrow()])
    }

    pub(super) fn repeated(&mut self, sequence: &Sequence<'m>, times: i64) -> Eval<Value<'m>> {
        let len = sequence.len().saturating_mul(times.max(0) as usize);
        self.built(sequence.kind, len, sequence.items.borrow().iter().cycle().cloned())
    }

    /// A new tuple or list of the items of `iterable`.
    pub fn collected(&mut self, kind: Kind, iterable: &Value<'m>, span: Span) -> Eval<Rc<Sequence<'m>>> {
        let sequence = self.empty(kind, iterable.len().unwrap_or(4) as usize)?;
        self.extend(&sequence, iterable, span)?;
        Ok(sequence)
    }

    pub fn extend(&mut self, sequence: &Rc<Sequence<'m>>, iterable: &Value<'m>, span: Span) -> Eval<()> {
        match iterable {
            Value::Sequence(other) if Rc::ptr_eq(sequence, other) => {
                let copy = self.collected(Kind::List, iterable, span)?;
                self.extend(sequence, &Value::Sequence(copy), span)
            }
            Value::Sequence(other) if other.kind != Kind::Text && !sequence.kind.holds_bytes() => {
                self.reserve(sequence, other.len())?;
                append_clones(&mut sequence.items.borrow_mut(), &other.items.borrow());
                Ok(())
            }
            _ => self.for_each(iterable, span, |evaluator, item| evaluator.push(sequence, item, span)),
        }
    }

    /// The item of a sequence or a range at an offset, if it has one.
    pub fn at(&mut self, items: &Value<'m>, offset: u64) -> Eval<Option<Value<'m>>> {
        match items {
            Value::Range(range) if offset < range.len => Ok(Some(Value::Int(range.at(offset)))),
            Value::Sequence(sequence) => match sequence.get(offset as usize) {
                Some(Value::Int(code)) if sequence.kind == Kind::Text => self.character(code).map(Some),
                item => Ok(item),
            },
            _ => Ok(None),
        }
    }

    /// `items[index]`.
    pub fn item(&mut self, items: &Value<'m>, index: &Value<'m>, span: Span) -> Eval<Value<'m>> {
        match (items, items.len()) {
            (Value::SetOrDict(dict), _) if !dict.flavour.is_set() => self.value_of(dict, index, span),
            (Value::Range(_) | Value::Sequence(_), Some(len)) => {
                Ok(self.at(items, offset(index, len, span)?)?.unwrap_or_default())
            }
            _ => fail(
                span,
                format!("{items} cannot be indexed"),
                "use a tuple, a list, a string, a range or a dict",
            ),
        }
    }

    /// `items[start:stop:step]`.
    pub(super) fn slice(&mut self, items: &Value<'m>, bounds: &[Value<'m>], span: Span) -> Eval<Value<'m>> {
        match items {
            Value::Sequence(sequence) if sequence.kind != Kind::Deque => {
                let offsets = sliced(sequence.len() as u64, bounds, span)?;
                let items = sequence.items.borrow();
                if offsets.step == 1 {
                    return self.concatenated(
                        sequence.kind,
                        [&items[offsets.start as usize..][..offsets.len as usize]],
                    );
                }
                self.built(
                    sequence.kind,
                    offsets.len as usize,
                    (0..).map(|at| items[offsets.at(at) as usize].clone()),
                )
            }
            Value::Range(range) if range.len <= i64::MAX as u64 => {
                let Progression { start, step, len } = sliced(range.len, bounds, span)?;
                let step = if len > 1 { range.step.wrapping_mul(step) } else { 1 };
                Ok(Value::Range(Rc::new(Progression { start: range.at(start as u64), step, len })))
            }
            _ => fail(span, format!("{items} cannot be sliced"), "use a tuple, a list or a string"),
        }
    }

    /// `items[index] = item`.
    pub(super) fn set_item(
        &mut self,
        items: &Value<'m>,
        index: Value<'m>,
        item: Value<'m>,
        span: Span,
    ) -> Eval<()> {
        if let Some(dict) = items.dict() {
            return self.insert(changeable(dict, &dict.charge, span)?, index, item, span);
        }
        let list = list_to_change(items, span)?;
        let offset = offset(&index, list.len() as u64, span)? as usize;
        let item = admitted(list.kind, item, span)?;
        // The old item is dropped only after the borrow has ended.
        let old = std::mem::replace(&mut list.items.borrow_mut()[offset], item);
        old.discard();
        Ok(())
    }

    /// Puts `items` in place of a part of a list.
    pub fn splice(&mut self, list: &Sequence<'m>, part: Range<usize>, others: Items<'m>) -> Eval<()> {
        self.reserve(list, others.len())?;
        self.ticker.spend((list.len() - part.start) as u64)?;
        let mut items = list.items.borrow_mut();
        let start = part.start;
        items.drain(part);
        items.insert_many(start, others);
        Ok(())
    }
}

/// What a sequence with room for so many items takes.
fn bytes_of(capacity: usize) -> u64 {
    capacity.saturating_mul(size_of::<Value>()).saturating_add(2 * size_of::<Sequence>()) as u64
}

#[inline]
pub(crate) fn append_clones<'m>(items: &mut Items<'m>, run: &[Value<'m>]) {
    items.extend(run.iter().cloned());
}

/// A generator in a container could come to hold itself.
#[inline]
pub(crate) fn storable(item: Value<'_>, span: Span) -> Eval<Value<'_>> {
    match item {
        Value::Generator(_) => {
            fail(span, "a generator cannot be an item", "make it a tuple with `tuple(...)`")
        }
        _ => Ok(item),
    }
}

/// An item as a sequence of this kind holds it, if it can.
#[inline]
pub(crate) fn admitted(kind: Kind, item: Value<'_>, span: Span) -> Eval<Value<'_>> {
    if !kind.holds_bytes() {
        return storable(item, span);
    }
    match item.integer() {
        Some(byte @ 0..=255) => Ok(Value::Int(byte)),
        _ => fail(
            span,
            format!("{item} is not a byte"),
            "a byte is from 0 to 255; for other items, use a list",
        ),
    }
}

/// `owner`, unless it is part of a constant or a cached result.
pub(crate) fn changeable<'a, T>(owner: &'a T, charge: &Charge, span: Span) -> Eval<&'a T> {
    if charge.is_constant.get() {
        return fail(
            span,
            "a function cannot change a constant or a cached result",
            "moves must depend on the position alone; change a copy",
        );
    }
    Ok(owner)
}

#[inline]
pub(crate) fn list_to_change<'a, 'm>(value: &'a Value<'m>, span: Span) -> Eval<&'a Rc<Sequence<'m>>> {
    match value {
        Value::Sequence(list) if list.kind.is_mutable() => changeable(list, &list.charge, span),
        _ => fail(span, format!("{value} cannot be changed"), "only a list can; make one with `list(...)`"),
    }
}

/// Where an index, which may count from the end, points.
#[inline]
pub(crate) fn offset(index: &Value, len: u64, span: Span) -> Eval<u64> {
    let index = integer(index, span)?;
    let from_start = if index < 0 { len.checked_add_signed(index) } else { Some(index as u64) };
    match from_start {
        Some(offset) if offset < len => Ok(offset),
        _ => fail(
            span,
            format!("index {index} is out of range for a length of {len}"),
            "check it with an `if` first",
        ),
    }
}

/// The offsets that a start, a stop and perhaps a step pick from `len` items.
#[inline]
pub(crate) fn sliced(len: u64, bounds: &[Value], span: Span) -> Eval<Progression> {
    let given = |at: usize| match bounds.get(at) {
        None | Some(Value::None) => Ok(None),
        Some(bound) => integer(bound, span).map(Some),
    };
    let len = len as i64;
    let step = given(2)?.unwrap_or(1);
    let (first, last) = match step {
        0 => return fail(span, "the step of this slice is zero", "check the step with an `if` first"),
        1.. => (0, len),
        _ => (len - 1, -1),
    };
    let inside =
        |bound: i64| (if bound < 0 { bound + len } else { bound }).clamp(first.min(last), first.max(last));
    Ok(Progression::new(given(0)?.map_or(first, inside), given(1)?.map_or(last, inside), step))
}
