//! Sorting, searching, and the methods of lists. Those that sets, dicts or strings share start here too.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use grundy_base::number::counted;
use smallvec::smallvec;

use super::strings::End;
use super::{Call, dicts, strings};
use crate::arith::Comparison;
use crate::eval::{Eval, Items, Sequence, Value, admitted, fail, list_to_change, missing, offset, sliced};
use crate::kind::Kind;

/// What a sort compares.
#[derive(Clone, Copy)]
pub(super) enum SortKey {
    /// The items themselves.
    Item,
    /// The first half of each pair of a key and an item.
    Paired,
}

/// What `max(*arguments)` chooses from. A lone argument is itself the items.
pub(super) fn candidates<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let arguments = call.argument(0);
    if let Some(tuple) = arguments.sequence(Kind::Tuple)
        && let [lone] = &tuple.items.borrow()[..]
        && lone.len().is_some()
    {
        return Ok(lone.clone());
    }
    Ok(arguments.clone())
}

pub(super) fn deque<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let deque = match call.optional(0) {
        Some(items) => call.evaluator.collected(Kind::Deque, items, call.span)?,
        None => call.evaluator.empty(Kind::Deque, 0)?,
    };
    Ok(Value::Sequence(deque))
}

pub(super) fn extend<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    call.evaluator.extend(list(call)?, call.argument(1), call.span).map(|()| Value::None)
}

pub(super) fn reverse<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let list = list(call)?;
    let reversed = call.items(0)?;
    reversed.items.borrow_mut().reverse();
    replace(call, 0..list.len(), &reversed)
}

pub(super) fn sort<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let list = list(call)?;
    let sorted = sorted(call, SortKey::Item)?;
    replace(call, 0..list.len(), &sorted)
}

/// `sort` with a key. As in Python, the list is empty while the keys are computed.
pub(super) fn sort_by<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let list = list(call)?;
    call.evaluator.splice(list, 0..list.len(), Items::new())?;
    let sorted = sorted(
        &mut Call { evaluator: call.evaluator, arguments: &call.arguments[1..], ..*call },
        SortKey::Paired,
    )?;
    replace(call, 0..list.len(), &sorted)
}

pub(super) fn clear<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        Value::SetOrDict(_) => dicts::clear(call),
        _ => call.evaluator.splice(list(call)?, 0..list(call)?.len(), Items::new()).map(|_| Value::None),
    }
}

/// `del items[index]`.
pub(super) fn delete_item<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        Value::SetOrDict(_) => dicts::delete_key(call),
        _ => take(call, call.argument(1)),
    }
}

/// `items[start:stop] = others`.
pub(super) fn set_slice<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let others = call.evaluator.collected(list(call)?.kind, call.argument(3), call.span)?;
    let part = sliced(list(call)?.len() as u64, &call.arguments[1..3], call.span)?;
    replace(call, part.start as usize..part.start as usize + part.len as usize, &others)
}

/// `items[start:stop:step] = others`.
pub(super) fn set_strided<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let list = list(call)?;
    let others = call.evaluator.collected(list.kind, call.argument(4), call.span)?;
    let part = sliced(list.len() as u64, &call.arguments[1..4], call.span)?;
    if part.step == 1 {
        return replace(call, part.start as usize..part.start as usize + part.len as usize, &others);
    }
    if others.len() as u64 != part.len {
        let message =
            format!("this slice has {}, but is given {}", counted(part.len as usize, "item"), others.len());
        return fail(call.span, message, "a slice with a step keeps its length");
    }
    for (turn, item) in (0..).zip(others.items.take()) {
        list.items.borrow_mut()[part.at(turn) as usize] = item;
    }
    Ok(Value::None)
}

/// `del items[start:stop:step]`.
pub(super) fn delete_strided<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let list = list(call)?;
    let part = sliced(list.len() as u64, &call.arguments[1..4], call.span)?;
    let kept = call.items(0)?;
    let mut places = 0..;
    kept.items.borrow_mut().retain(|_| !places.next().is_some_and(|place| part.contains(place)));
    replace(call, 0..list.len(), &kept)
}

/// `bytes` and `bytearray`, of a length or of items.
pub(super) fn bytes<'m>(call: &mut Call<'_, 'm>, kind: Kind) -> Eval<Value<'m>> {
    match call.argument(0) {
        Value::Int(_) | Value::Bool(_) => {
            call.evaluator.built(kind, call.count(0)?, std::iter::repeat(Value::Int(0)))
        }
        text if text.sequence(Kind::Text).is_some() => call.refuse(text, "a length, or numbers"),
        items => call.evaluator.collected(kind, items, call.span).map(Value::Sequence),
    }
}

pub(super) fn append<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    call.evaluator.push(list(call)?, call.argument(1).clone(), call.span).map(|()| Value::None)
}

pub(super) fn rotate<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if call.argument(0).sequence(Kind::Deque).is_none() {
        return call.refuse(call.argument(0), "a deque");
    }
    let turned = call.items(0)?;
    let len = turned.len();
    let steps = call.integer(1)?.checked_rem_euclid(len as i64).unwrap_or(0);
    turned.items.borrow_mut().rotate_right(steps as usize);
    replace(call, 0..len, &turned)
}

/// The first items of a list, for `nsmallest` and `nlargest`.
pub(super) fn leading<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let count = call.integer(0)?.max(0);
    let items = call.items(1)?;
    items.items.borrow_mut().truncate(count as usize);
    Ok(Value::Sequence(items))
}

pub(super) fn insort<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let place = bisect(call, Comparison::Le)?;
    insert(call, place.integer().unwrap_or(0), 1)
}

fn list<'a, 'm>(call: &Call<'a, 'm>) -> Eval<&'a Rc<Sequence<'m>>> {
    list_to_change(call.argument(0), call.span)
}

fn replace<'m>(call: &mut Call<'_, 'm>, part: Range<usize>, others: &Sequence<'m>) -> Eval<Value<'m>> {
    call.evaluator.splice(list(call)?, part, others.items.take()).map(|_| Value::None)
}

pub(super) fn insert<'m>(call: &mut Call<'_, 'm>, index: i64, item: usize) -> Eval<Value<'m>> {
    let list = list(call)?;
    let item = admitted(list.kind, call.argument(item).clone(), call.span)?;
    let at = sliced(list.len() as u64, &[Value::Int(index)], call.span)?.start as usize;
    call.evaluator.splice(list, at..at, smallvec![item]).map(|_| Value::None)
}

pub(super) fn take<'m>(call: &mut Call<'_, 'm>, index: &Value<'m>) -> Eval<Value<'m>> {
    let at = offset(index, list(call)?.len() as u64, call.span)? as usize;
    let mut items = list(call)?.items.borrow_mut();
    call.evaluator.ticker.spend((items.len() - at) as u64)?;
    if at + 1 == items.len() { Ok(items.pop().unwrap_or_default()) } else { Ok(items.remove(at)) }
}

pub(super) fn pop<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let Value::Sequence(rest) = call.argument(1) else { unreachable!("a `*` parameter takes a tuple") };
    match (call.argument(0), &rest.items.borrow()[..]) {
        (Value::SetOrDict(set), []) if set.flavour.is_set() => dicts::pop_any(call),
        (Value::SetOrDict(dict), [key, default @ ..]) if !dict.flavour.is_set() && default.len() < 2 => {
            dicts::pop(call, key, default.first())
        }
        (_, []) => take(call, &Value::Int(-1)),
        (_, [index]) => take(call, index),
        (other, _) => call.refuse(other, "fewer arguments"),
    }
}

/// Shows `found` the offset of each item that equals the second argument, while it wants more.
fn each_match<'m>(
    call: &mut Call<'_, 'm>,
    bounds: &[Value<'m>],
    mut found: impl FnMut(u64) -> bool,
) -> Eval<()> {
    let items = call.argument(0);
    let (Value::Sequence(_) | Value::Range(_)) = items else {
        return call.refuse(items, "a tuple, a list or a string");
    };
    if let Value::Sequence(bytes) = items
        && bytes.kind.holds_bytes()
    {
        admitted(bytes.kind, call.argument(1).clone(), call.span)?;
    }
    let len = items.len().unwrap_or(0);
    let part = sliced(len.min(i64::MAX as u64), bounds, call.span)?;
    for offset in part.start as u64..part.start as u64 + part.len {
        call.evaluator.tick()?;
        let item = call.evaluator.at(items, offset)?.unwrap_or_default();
        if call.evaluator.equal(&item, call.argument(1), call.span)? && !found(offset) {
            break;
        }
    }
    Ok(())
}

pub(super) fn count<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if let Some(text) = call.argument(0).sequence(Kind::Text) {
        if let Some(part) = call.argument(1).sequence(Kind::Text)
            && let [character] = &part.items.borrow()[..]
        {
            call.evaluator.ticker.spend(text.len() as u64)?;
            let count =
                text.items.borrow().iter().filter(|item| item.integer() == character.integer()).count();
            return Ok(Value::Int(count as i64));
        }
        return Ok(Value::Int(call.text(0)?.matches(&call.text(1)?).count() as i64));
    }
    let mut count = 0;
    each_match(call, &[], |_| {
        count += 1;
        true
    })?;
    Ok(Value::Int(count))
}

pub(super) fn index<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let mut first = None;
    if call.argument(0).sequence(Kind::Text).is_some() {
        first = strings::find(call, End::Left)?.integer().filter(|&at| at >= 0);
    } else {
        each_match(call, &call.arguments[2..], |offset| {
            first = Some(offset as i64);
            false
        })?;
    }
    first.map_or_else(|| missing(call.argument(1), call.span), |at| Ok(Value::Int(at)))
}

pub(super) fn remove<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if call.argument(0).set().is_some() {
        dicts::pop(call, call.argument(1), None)?;
    } else {
        list(call)?;
        let at = index(call)?;
        take(call, &at)?;
    }
    Ok(Value::None)
}

/// The key and the item of one of the pairs that the resolver makes.
fn halves<'m>(pair: &Value<'m>) -> [Value<'m>; 2] {
    [0, 1].map(|half| pair.sequence(Kind::Tuple).and_then(|pair| pair.get(half)).unwrap_or_default())
}

/// A stable merge sort. Rust's own sort cannot stop at a failed comparison.
pub(super) fn sorted<'m>(call: &mut Call<'_, 'm>, key: SortKey) -> Eval<Rc<Sequence<'m>>> {
    let list = call.items(0)?;
    let is_reversed = call.integer(1)? != 0;
    if matches!(key, SortKey::Item) && list.items.borrow().iter().all(|item| matches!(item, Value::Int(_))) {
        call.evaluator.ticker.spend(20 * list.len() as u64)?;
        let mut items = list.items.borrow_mut();
        items.sort_unstable_by_key(Value::integer);
        if is_reversed {
            items.reverse();
        }
        drop(items);
        return Ok(list);
    }
    let items = list.items.take();
    let key_of = |item: &Value<'m>| match key {
        SortKey::Item => item.clone(),
        SortKey::Paired => halves(item)[0].clone(),
    };
    let keys: Vec<_> = items.iter().map(key_of).collect();
    let mut order: Vec<_> = (0..items.len()).collect();
    let mut merged = Vec::with_capacity(items.len());
    for width in (0..).map(|level| 1usize << level).take_while(|&width| width < items.len()) {
        for run in order.chunks(2 * width) {
            let (mut left, mut right) = run.split_at(width.min(run.len()));
            while let [a, ..] = left
                && let [b, ..] = right
            {
                call.evaluator.tick()?;
                let order = call.evaluator.order(&keys[*b], &keys[*a], call.span)?;
                let side = if order.is_ne() && order.is_lt() != is_reversed { &mut right } else { &mut left };
                merged.extend(side.split_off_first().copied());
            }
            merged.extend(left.iter().chain(right));
        }
        order.clear();
        std::mem::swap(&mut order, &mut merged);
    }
    let item_at = |at: usize| match key {
        SortKey::Item => items[at].clone(),
        SortKey::Paired => halves(&items[at])[1].clone(),
    };
    list.items.replace(order.into_iter().map(item_at).collect());
    Ok(list)
}

/// The first item whose key no other key is `better` than.
pub(super) fn extreme<'m>(call: &mut Call<'_, 'm>, better: Ordering) -> Eval<Value<'m>> {
    let mut best = None::<[Value; 2]>;

    let span = call.span;
    call.evaluator.for_each(call.argument(0), span, |evaluator, pair| {
        let pair = halves(&pair);
        let is_better = match &best {
            Some([key, _]) => evaluator.order(&pair[0], key, span)? == better,
            None => true,
        };
        if is_better {
            best = Some(pair);
        }
        Ok(())
    })?;
    let best = best.map(|[_, item]| item).or(call.rest(1).pop());
    best.map_or_else(|| fail(span, "there are no items to choose from", "add `default=0`"), Ok)
}

/// The place after the items that compare with the second argument as `before` says.
pub(super) fn bisect<'m>(call: &mut Call<'_, 'm>, before: Comparison) -> Eval<Value<'m>> {
    let Some(len) = call.argument(0).len() else {
        return call.refuse(call.argument(0), "a sorted list");
    };
    let bound = |index, usual| match call.optional(index) {
        Some(_) => call.count(index).map(|bound| bound as u64),
        None => Ok(usual),
    };
    let mut low = bound(2, 0)?;
    let mut high = bound(3, len)?;
    while low < high {
        let middle = low.midpoint(high);
        let item = call.evaluator.item(call.argument(0), &Value::Int(middle as i64), call.span)?;
        let order = call.evaluator.order(&item, call.argument(1), call.span)?;
        if before.holds(order) { low = middle + 1 } else { high = middle }
    }
    Ok(Value::Int(low as i64))
}
