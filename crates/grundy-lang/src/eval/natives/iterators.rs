//! `enumerate`, `zip`, `next`, and the iterators of `itertools` that read their input item by item.

use std::cell::RefCell;
use std::rc::Rc;

use smallvec::smallvec;

use super::Call;
use crate::arith::Binary;
use crate::eval::{Eval, Evaluator, Items, Iter, Producer, Value, fail, storable};
use crate::kind::Kind;

pub(super) fn enumerate<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let start = Value::Int(call.integer(1)?);
    let mut items = call.iter(0)?;
    let span = call.span;
    let mut passed = 0;
    Ok(Box::new(move |evaluator| {
        let Some(item) = evaluator.advance(&mut items)? else { return Ok(None) };
        let index = evaluator.binary(Binary::Add, &start, &Value::Int(passed), span)?;
        passed += 1;
        evaluator.sequence(Kind::Tuple, smallvec![index, item], span).map(Some)
    }))
}

pub(super) fn zip<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let span = call.span;
    let is_strict = call.argument(1).is_true();
    let mut sources =
        call.rest(0).into_iter().map(|items| Iter::new(items, span)).collect::<Eval<Vec<_>>>()?;
    Ok(Box::new(move |evaluator| {
        let mut items = Items::with_capacity(sources.len());
        for source in &mut sources {
            let Some(item) = evaluator.advance(source)? else { break };
            items.push(item);
        }
        if !sources.is_empty() && items.len() == sources.len() {
            return evaluator.sequence(Kind::Tuple, items, span).map(Some);
        }
        if is_strict {
            for source in sources.iter_mut().skip(1) {
                if !items.is_empty() || evaluator.advance(source)?.is_some() {
                    return fail(span, "these differ in length", "leave out `strict`");
                }
            }
        }
        Ok(None)
    }))
}

pub(super) fn next<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let Value::Generator(_) = call.argument(0) else { return call.refuse(call.argument(0), "a generator") };
    let mut items = call.iter(0)?;
    let first = call.evaluator.advance(&mut items)?.or(call.rest(1).pop());
    first.map_or_else(|| fail(call.span, "there is no next item", "give `next` a default"), Ok)
}

/// The arguments of a call with a star.
pub(super) fn spread<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match (call.argument(0).len().unwrap_or(0), call.count(1)? as u64) {
        (given, wanted) if given == wanted => Ok(call.argument(0).clone()),
        (given, wanted) => fail(
            call.span,
            format!("this passes {given} arguments, but {wanted} are needed"),
            "check the length",
        ),
    }
}

pub(super) fn accumulate<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let mut items = call.iter(0)?;
    let span = call.span;
    let mut total = None;
    Ok(Box::new(move |evaluator| {
        let Some(item) = evaluator.advance(&mut items)? else { return Ok(None) };
        total = Some(match &total {
            Some(total) => evaluator.binary(Binary::Add, total, &item, span)?,
            None => item,
        });
        Ok(total.clone())
    }))
}

pub(super) fn chain<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let mut sources = call.rest(0).into_iter();
    let span = call.span;
    let mut current = None;
    Ok(Box::new(move |evaluator| {
        loop {
            if let Some(items) = &mut current
                && let Some(item) = evaluator.advance(items)?
            {
                return Ok(Some(item));
            }
            current = None;
            let Some(source) = sources.next() else { return Ok(None) };
            current = Some(Iter::new(source, span)?);
        }
    }))
}

/// `chain.from_iterable`.
pub(super) fn flatten<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let mut sources = call.iter(0)?;
    let span = call.span;
    let mut current = None;
    Ok(Box::new(move |evaluator| {
        loop {
            if let Some(items) = &mut current
                && let Some(item) = evaluator.advance(items)?
            {
                return Ok(Some(item));
            }
            current = None;
            let Some(source) = evaluator.advance(&mut sources)? else { return Ok(None) };
            current = Some(Iter::new(source, span)?);
        }
    }))
}

pub(super) fn iter<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let mut items = call.iter(0)?;
    Ok(Box::new(move |evaluator| evaluator.advance(&mut items)))
}

pub(super) fn repeat<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let item = storable(call.argument(0).clone(), call.span)?;
    let times = if call.optional(1).is_some() { call.integer(1)?.max(0) as usize } else { usize::MAX };
    let mut items = std::iter::repeat_n(item, times);
    Ok(Box::new(move |evaluator| evaluator.tick().map(|()| items.next())))
}

pub(super) fn islice<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let bounds = call.rest(1);
    let bound = |place: usize, usual: u64| match bounds.get(place) {
        None | Some(Value::None) => Ok(usual),
        Some(given) => match given.integer() {
            Some(count @ 0..) => Ok(count as u64),
            _ => call.refuse(given, "a number from 0"),
        },
    };
    let (mut wanted, stop, step) = match bounds.len() {
        1 => (0, bound(0, u64::MAX)?, 1),
        2 | 3 if bound(2, 1)? > 0 => (bound(0, 0)?, bound(1, u64::MAX)?, bound(2, 1)?),
        _ => return call.refuse(call.argument(1), "a stop, or a start, a stop and a step from 1"),
    };
    let mut items = call.iter(0)?;
    let mut passed = 0;
    Ok(Box::new(move |evaluator| {
        while passed < wanted && evaluator.advance(&mut items)?.is_some() {
            passed += 1;
        }
        if passed < wanted || passed >= stop {
            return Ok(None);
        }
        passed += 1;
        wanted = wanted.saturating_add(step).min(stop);
        evaluator.advance(&mut items)
    }))
}

pub(super) fn count<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let start = Value::Int(call.integer(0)?);
    let step = Value::Int(call.integer(1)?);
    let span = call.span;
    let mut last = None;
    Ok(Box::new(move |evaluator| {
        evaluator.tick()?;
        last = Some(match &last {
            Some(last) => evaluator.binary(Binary::Add, last, &step, span)?,
            None => start.clone(),
        });
        Ok(last.clone())
    }))
}

pub(super) fn pairwise<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let mut source = Some(call.iter(0)?);
    let span = call.span;
    let mut last = None;
    Ok(Box::new(move |evaluator| {
        while let Some(items) = &mut source {
            let Some(item) = evaluator.advance(items)? else { break };
            if let Some(before) = last.replace(item.clone()) {
                return evaluator.sequence(Kind::Tuple, smallvec![before, item], span).map(Some);
            }
        }
        source = None;
        Ok(None)
    }))
}

/// The input of a `groupby`, which it shares with its groups.
struct Runs<'m> {
    items: Iter<'m>,
    /// An item that has been read, but not given to anyone.
    ahead: Option<Value<'m>>,
    /// The number of the group that may be read.
    current: u64,
}

impl<'m> Runs<'m> {
    /// Takes the next item if it equals `key`.
    fn take(&mut self, key: &Value<'m>, evaluator: &mut Evaluator<'m>) -> Eval<Option<Value<'m>>> {
        match self.peek(evaluator)? {
            Some(item) if evaluator.equal(key, &item, self.items.span)? => Ok(self.ahead.take()),
            _ => Ok(None),
        }
    }

    fn peek(&mut self, evaluator: &mut Evaluator<'m>) -> Eval<Option<Value<'m>>> {
        if self.ahead.is_none() {
            self.ahead = evaluator.advance(&mut self.items)?;
        }
        Ok(self.ahead.clone())
    }
}

pub(super) fn groupby<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let shared = Rc::new(RefCell::new(Runs { items: call.iter(0)?, ahead: None, current: 0 }));
    let span = call.span;
    let mut last_key = None;
    Ok(Box::new(move |evaluator| {
        let Ok(mut runs) = shared.try_borrow_mut() else {
            return fail(span, "this generator reads itself", "give `groupby` a list");
        };
        runs.current += 1;
        if let Some(key) = &last_key {
            while runs.take(key, evaluator)?.is_some() {}
        }
        let Some(key) = runs.peek(evaluator)? else { return Ok(None) };
        last_key = Some(key.clone());
        let group = evaluator.produced_by(group(shared.clone(), runs.current, key.clone()))?;
        evaluator.built(Kind::Tuple, 2, [key, group]).map(Some)
    }))
}

/// A group has no more items once the next has begun.
fn group<'m>(runs: Rc<RefCell<Runs<'m>>>, number: u64, key: Value<'m>) -> Producer<'m> {
    Box::new(move |evaluator| match runs.try_borrow_mut() {
        Ok(mut runs) if runs.current == number => runs.take(&key, evaluator),
        _ => Ok(None),
    })
}
