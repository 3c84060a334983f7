//! Making, reading and changing lists and tuples, within the memory budget.
//!
//! A list can be changed only while a single variable holds it. Python's sharing then cannot be
//! observed, no value can come to contain itself, and constants stay constant.

use std::rc::Rc;

use super::expression::integer;
use super::value::{Charge, Frame, Sequence, Value};
use super::{Eval, Evaluator, deeper, fail};
use crate::arith::Binary;
use crate::source::Span;
use crate::tree::{Kind, Variable};

impl<'m> Evaluator<'m> {
    fn empty(&self, kind: Kind) -> Sequence<'m> {
        Sequence {
            kind,
            items: Vec::new(),
            depth: 1,
            charge: Some(Charge { live: self.live.clone(), bytes: 0 }),
        }
    }

    /// Makes room for `extra` more items.
    fn reserve(&mut self, sequence: &mut Sequence<'m>, extra: usize) -> Eval<()> {
        let Sequence { items, charge, .. } = sequence;
        if items.capacity() - items.len() >= extra {
            return Ok(());
        }
        let capacity = items.len().saturating_add(extra).max(2 * items.len());
        if let Some(charge) = charge {
            let bytes =
                capacity.saturating_mul(size_of::<Value>()).saturating_add(2 * size_of::<Sequence>()) as u64;
            let live = (self.live.get() - charge.bytes).saturating_add(bytes);
            if live > self.lease.bytes() {
                self.lease.resize(live)?;
            }
            self.live.set(live);
            charge.bytes = bytes;
        }
        items.reserve_exact(capacity - items.len());
        Ok(())
    }

    fn push(&mut self, sequence: &mut Sequence<'m>, item: Value<'m>, span: Span) -> Eval<()> {
        self.reserve(sequence, 1)?;
        sequence.depth = sequence.depth.max(holding(&item, span)?);
        sequence.items.push(item);
        Ok(self.ticker.spend(4)?)
    }

    fn built(
        &mut self,
        kind: Kind,
        len: usize,
        items: impl Iterator<Item = Value<'m>>,
        span: Span,
    ) -> Eval<Value<'m>> {
        let mut sequence = self.empty(kind);
        self.reserve(&mut sequence, len)?;
        for item in items.take(len) {
            self.push(&mut sequence, item, span)?;
        }
        Ok(Value::Sequence(Rc::new(sequence)))
    }

    pub(super) fn sequence(&mut self, kind: Kind, items: Vec<Value<'m>>, span: Span) -> Eval<Value<'m>> {
        self.built(kind, items.len(), items.into_iter(), span)
    }

    pub(super) fn joined(&mut self, a: &Sequence<'m>, b: &Sequence<'m>, span: Span) -> Eval<Value<'m>> {
        self.built(a.kind, a.items.len() + b.items.len(), a.items.iter().chain(&b.items).cloned(), span)
    }

    pub(super) fn repeated(&mut self, sequence: &Sequence<'m>, times: i64, span: Span) -> Eval<Value<'m>> {
        let len = sequence.items.len().saturating_mul(times.max(0) as usize);
        self.built(sequence.kind, len, sequence.items.iter().cycle().cloned(), span)
    }

    pub(super) fn collected(&mut self, kind: Kind, iterable: Value<'m>, span: Span) -> Eval<Value<'m>> {
        let mut sequence = self.empty(kind);
        self.extend(&mut sequence, iterable, span)?;
        Ok(Value::Sequence(Rc::new(sequence)))
    }

    fn extend(&mut self, sequence: &mut Sequence<'m>, iterable: Value<'m>, span: Span) -> Eval<()> {
        self.reserve(sequence, iterable.len().unwrap_or(0) as usize)?;
        self.iterate(iterable, span, &mut |evaluator, item, _| {
            evaluator.push(sequence, item, span).map(|()| true)
        })?;
        Ok(())
    }

    pub(super) fn set_item(
        &mut self,
        list: Variable,
        index: &Value<'m>,
        item: Value<'m>,
        frame: &Frame<'m>,
        span: Span,
    ) -> Eval<()> {
        self.change(list, frame, span, |_, list| {
            let index = offset(index, list.items.len() as u64, span)?;
            list.depth = list.depth.max(holding(&item, span)?);
            list.items[index as usize] = item;
            Ok(())
        })
    }

    /// `list += operand` and the like.
    pub(super) fn update_list(
        &mut self,
        list: Variable,
        operator: Binary,
        operand: Value<'m>,
        frame: &Frame<'m>,
        span: Span,
    ) -> Eval<()> {
        if operator != Binary::Add {
            return fail(span, "only `+=` can update a list", "assign a new list, as in `a = a * 2`");
        }
        self.change(list, frame, span, |evaluator, list| evaluator.extend(list, operand, span))
    }

    fn change(
        &mut self,
        variable: Variable,
        frame: &Frame<'m>,
        span: Span,
        change: impl FnOnce(&mut Self, &mut Sequence<'m>) -> Eval<()>,
    ) -> Eval<()> {
        self.read(variable, frame, span)?;
        let mut value = self.replace(variable, frame, Value::Unbound);
        let changed = match &mut value {
            Value::Sequence(list) if list.kind == Kind::List => match Rc::get_mut(list) {
                Some(list) => change(self, list),
                None => fail(
                    span,
                    "a list that is also in use elsewhere cannot be changed",
                    "change a copy, made with `list(...)`",
                ),
            },
            other => fail(span, format!("{other} cannot be changed"), "only the items of a list can"),
        };
        self.replace(variable, frame, value);
        changed
    }
}

/// The depth of a sequence that holds `item`.
fn holding(item: &Value, span: Span) -> Eval<u8> {
    match item {
        Value::Generator(_) => {
            fail(span, "a generator cannot be an item", "make it a tuple with `tuple(...)`")
        }
        _ => deeper(item.depth(), span),
    }
}

/// `items[index]`.
pub(super) fn item<'m>(items: &Value<'m>, index: &Value<'m>, span: Span) -> Eval<Value<'m>> {
    match items.len() {
        Some(len) => Ok(items.at(offset(index, len, span)?)),
        None => fail(span, format!("{items} cannot be indexed"), "use a tuple, a list or a range"),
    }
}

fn offset(index: &Value, len: u64, span: Span) -> Eval<u64> {
    let index = integer(index, span)?;
    match if index < 0 { len.checked_add_signed(index) } else { Some(index as u64) } {
        Some(offset) if offset < len => Ok(offset),
        _ => fail(
            span,
            format!("index {index} is out of range for a length of {len}"),
            "check it with an `if` first",
        ),
    }
}
