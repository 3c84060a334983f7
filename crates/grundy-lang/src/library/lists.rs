//! Sorting, searching, and the methods of lists. Those that sets, dicts or strings share start here too.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;

use super::Home::{Builtin, Change, Hidden, Method, Module};
use super::{Call, Native, dicts, eager, strings};
use crate::eval::{
    Eval, Evaluator, Sequence, Value, deeper, fail, list_to_change, missing, offset, sliced, storable,
};
use crate::kind::Kind;
use crate::source::Span;

pub(super) const ALL: &[Native] = &[
    eager(Builtin, "sorted", "iterable * reverse=0", |call| sorted(call, false).map(Value::Sequence)),
    // These take pairs of a key and an item.
    eager(Hidden, "sorted_by", "pairs reverse", |call| sorted(call, true).map(Value::Sequence)),
    eager(Hidden, "min_by", "pairs *default", extreme),
    eager(Hidden, "max_by", "pairs *default", extreme),
    // What `max(*items)` chooses from. A lone argument is itself the items.
    eager(Hidden, "candidates", "arguments", |call| {
        let arguments = call.argument(0).sequence(Kind::Tuple).filter(|arguments| arguments.len() == 1);
        let lone = arguments.and_then(|arguments| arguments.get(0)).filter(|lone| lone.len().is_some());
        Ok(lone.unwrap_or_else(|| call.argument(0).clone()))
    }),
    eager(Module("bisect"), "bisect_left", "a x", bisect),
    eager(Module("bisect"), "bisect_right", "a x", bisect),
    eager(Module("bisect"), "bisect", "a x", bisect),
    eager(Module("collections"), "deque", "*iterable", |call| {
        let list = call.evaluator.empty(Kind::Deque, 0)?;
        call.rest(0).iter().try_for_each(|items| call.evaluator.extend(&list, items, call.span))?;
        Ok(Value::Sequence(list))
    }),
    eager(Module("copy"), "deepcopy", "x", |call| {
        deep_copy(call.evaluator, call.argument(0), &mut HashMap::new(), 0, call.span)
    }),
    eager(Method, "copy", "self", copy),
    eager(Method, "count", "self item", count),
    eager(Method, "index", "self item start=None stop=None", index),
    eager(Change, "append", "self item", |call| insert(call, i64::MAX, 1)),
    eager(Change, "appendleft", "self item", |call| insert(call, 0, 1)),
    eager(Change, "insert", "self index item", |call| insert(call, call.integer(1)?, 2)),
    eager(Change, "extend", "self iterable", |call| {
        call.evaluator.extend(list(call)?, call.argument(1), call.span).map(|()| Value::None)
    }),
    eager(Change, "pop", "self *index", pop),
    eager(Change, "popleft", "self", |call| take(call, &Value::Int(0))),
    eager(Change, "remove", "self item", remove),
    eager(Change, "reverse", "self", |call| {
        let list = list(call)?;
        let reversed = call.items(0)?;
        reversed.items.borrow_mut().reverse();
        replace(call, 0..list.len(), &reversed)
    }),
    eager(Change, "sort", "self * reverse=0", |call| {
        let list = list(call)?;
        let sorted = sorted(call, false)?;
        replace(call, 0..list.len(), &sorted)
    }),
    // `sort` with a key. As in Python, the list is empty while the keys are computed.
    eager(Change, "_sort_by", "self pairs reverse", |call| {
        let list = list(call)?;
        call.evaluator.splice(list, 0..list.len(), Vec::new())?;
        let sorted =
            sorted(&mut Call { evaluator: call.evaluator, arguments: &call.arguments[1..], ..*call }, true)?;
        replace(call, 0..list.len(), &sorted)
    }),
    eager(Change, "clear", "self", |call| match call.argument(0) {
        Value::SetOrDict(_) => dicts::clear(call),
        _ => call.evaluator.splice(list(call)?, 0..list(call)?.len(), Vec::new()).map(|_| Value::None),
    }),
    // `del items[index]`, and `items[start:stop] = others`.
    eager(Change, "__delitem__", "self index", |call| match call.argument(0) {
        Value::SetOrDict(_) => dicts::pop(call, call.argument(1), None),
        _ => take(call, call.argument(1)),
    }),
    eager(Change, "__setslice__", "self start stop others", |call| {
        let others = call.items(3)?;
        let part = sliced(list(call)?.len() as u64, &call.arguments[1..3], call.span)?;
        replace(call, part.start as usize..part.start as usize + part.len as usize, &others)
    }),
];

fn list<'a, 'm>(call: &Call<'a, 'm>) -> Eval<&'a Rc<Sequence<'m>>> {
    list_to_change(call.argument(0), call.span)
}

fn replace<'m>(call: &mut Call<'_, 'm>, part: Range<usize>, others: &Sequence<'m>) -> Eval<Value<'m>> {
    call.evaluator.splice(list(call)?, part, others.items.take()).map(|_| Value::None)
}

fn insert<'m>(call: &mut Call<'_, 'm>, index: i64, item: usize) -> Eval<Value<'m>> {
    let list = list(call)?;
    let item = storable(call.argument(item).clone(), call.span)?;
    let at = sliced(list.len() as u64, &[Value::Int(index)], call.span)?.start as usize;
    call.evaluator.splice(list, at..at, vec![item]).map(|_| Value::None)
}

fn take<'m>(call: &mut Call<'_, 'm>, index: &Value<'m>) -> Eval<Value<'m>> {
    let at = offset(index, list(call)?.len() as u64, call.span)? as usize;
    Ok(call.evaluator.splice(list(call)?, at..at + 1, Vec::new())?.remove(0))
}

fn pop<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match (call.argument(0), &call.rest(1)[..]) {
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
    let (items @ (Value::Sequence(_) | Value::Range(_)), Some(len)) =
        (call.argument(0), call.argument(0).len())
    else {
        return call.refuse(call.argument(0), "a tuple, a list or a string");
    };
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

fn count<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if call.argument(0).sequence(Kind::Text).is_some() {
        return Ok(Value::Int(call.text(0)?.matches(&call.text(1)?).count() as i64));
    }
    let mut count = 0;
    each_match(call, &[], |_| {
        count += 1;
        true
    })?;
    Ok(Value::Int(count))
}

fn index<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let mut first = None;
    match call.argument(0).sequence(Kind::Text) {
        Some(_) => first = strings::find(call)?.integer().filter(|&at| at >= 0),
        None => each_match(call, &call.arguments[2..], |offset| first.replace(offset as i64).is_some())?,
    }
    first.map_or_else(|| missing(call.argument(1), call.span), |at| Ok(Value::Int(at)))
}

fn remove<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0).set() {
        Some(_) => dicts::pop(call, call.argument(1), None),
        None => list(call).and_then(|_| index(call)).and_then(|at| take(call, &at)),
    }
    .map(|_| Value::None)
}

/// The key and the item of one of the pairs that the resolver makes.
fn halves<'m>(pair: &Value<'m>) -> [Value<'m>; 2] {
    [0, 1].map(|half| pair.sequence(Kind::Tuple).and_then(|pair| pair.get(half)).unwrap_or_default())
}

/// A stable merge sort. The library's own cannot stop at a failed comparison.
fn sorted<'m>(call: &mut Call<'_, 'm>, is_keyed: bool) -> Eval<Rc<Sequence<'m>>> {
    let list = call.items(0)?;
    let is_reversed = call.integer(1)? != 0;
    let items = list.items.take();
    let keys: Vec<_> =
        items.iter().map(|item| if is_keyed { halves(item)[0].clone() } else { item.clone() }).collect();
    let (mut order, mut merged): (Vec<_>, _) = ((0..items.len()).collect(), Vec::with_capacity(items.len()));
    for width in (0..).map(|level| 1usize << level).take_while(|&width| width < items.len()) {
        for run in order.chunks(2 * width) {
            let (mut left, mut right) = run.split_at(width.min(run.len()));
            while let ([a, ..], [b, ..]) = (left, right) {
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
    list.items.replace(
        order
            .into_iter()
            .map(|at| if is_keyed { halves(&items[at])[1].clone() } else { items[at].clone() })
            .collect(),
    );
    Ok(list)
}

fn extreme<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let mut best = None::<[Value; 2]>;
    let is_least = call.name == "min_by";
    let span = call.span;
    call.evaluator.for_each(call.argument(0), span, |evaluator, pair| {
        let pair = halves(&pair);
        let order = best.as_ref().map(|best| evaluator.order(&pair[0], &best[0], span)).transpose()?;
        if order.is_none_or(|order| order.is_ne() && order.is_lt() == is_least) {
            best = Some(pair);
        }
        Ok(())
    })?;
    let best = best.map(|[_, item]| item).or(call.rest(1).pop());
    best.map_or_else(|| fail(span, "there are no items to choose from", "add `default=0`"), Ok)
}

fn bisect<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let Some(mut high) = call.argument(0).len() else {
        return call.refuse(call.argument(0), "a sorted list");
    };
    let mut low = 0;
    while low < high {
        let middle = low.midpoint(high);
        let item = call.evaluator.item(call.argument(0), &Value::Int(middle as i64), call.span)?;
        let order = call.evaluator.order(&item, call.argument(1), call.span)?;
        if order.is_lt() || order.is_eq() && call.name != "bisect_left" {
            low = middle + 1
        } else {
            high = middle
        }
    }
    Ok(Value::Int(low as i64))
}

fn copy<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        value @ Value::Sequence(list) if list.kind.is_mutable() => {
            call.evaluator.collected(list.kind, value, call.span).map(Value::Sequence)
        }
        Value::SetOrDict(container) => {
            let copy = call.evaluator.empty_set_or_dict(container.flavour)?;
            for (key, value) in (0..).map_while(|at| container.entry(at)) {
                call.evaluator.insert(&copy, key, value, call.span)?;
            }
            Ok(Value::SetOrDict(copy))
        }
        other => call.refuse(other, "a list, a set or a dict"),
    }
}

/// What is held in several places is copied once, and `copies` has those copies by address.
fn deep_copy<'m>(
    evaluator: &mut Evaluator<'m>,
    value: &Value<'m>,
    copies: &mut HashMap<usize, Value<'m>>,
    depth: u8,
    span: Span,
) -> Eval<Value<'m>> {
    evaluator.tick()?;
    let address = value.shared_address();
    if let Some(known) = address.and_then(|address| copies.get(&address)) {
        return Ok(known.clone());
    }
    match value {
        Value::Sequence(sequence) if sequence.kind != Kind::Text => {
            let copy = evaluator.empty(sequence.kind, sequence.len())?;
            copies.extend(address.map(|address| (address, Value::Sequence(copy.clone()))));
            for old in sequence.items.borrow().iter() {
                let new = deep_copy(evaluator, old, copies, deeper(depth, span)?, span)?;
                evaluator.push(&copy, new, span)?;
            }
            Ok(Value::Sequence(copy))
        }
        Value::SetOrDict(container) => {
            let copy = evaluator.empty_set_or_dict(container.flavour)?;
            copies.extend(address.map(|address| (address, Value::SetOrDict(copy.clone()))));
            for (key, old) in container.entries.borrow().values() {
                let new = deep_copy(evaluator, old, copies, deeper(depth, span)?, span)?;
                evaluator.insert(&copy, key.clone(), new, span)?;
            }
            Ok(Value::SetOrDict(copy))
        }
        Value::View(_) | Value::Generator(_) => {
            fail(span, format!("{value} cannot be copied"), "make it a list with `list(...)`")
        }
        other => Ok(other.clone()),
    }
}
