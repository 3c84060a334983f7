//! `enumerate`, `zip`, `next`, and `itertools`.

use std::rc::Rc;

use super::Home::{Builtin, Hidden, Module};
use super::{Call, Home, Native, eager, lazy};
use crate::arith::Binary;
use crate::eval::{Each, Eval, Evaluator, Sequence, Value, fail};
use crate::tree::Kind;

const ITERTOOLS: Home = Module("itertools");

pub(super) const ALL: &[Native] = &[
    lazy(Builtin, "enumerate", "iterable start=0", enumerate),
    lazy(Builtin, "zip", "*iterables strict=0", zip),
    eager(Builtin, "next", "generator *default", next),
    eager(Hidden, "spread", "items count", spread),
    lazy(ITERTOOLS, "product", "*iterables repeat=1", product),
    lazy(ITERTOOLS, "combinations", "iterable r", |call, each| {
        choices(call, each, |before| before.last().map_or(0, |last| last + 1))
    }),
    lazy(ITERTOOLS, "combinations_with_replacement", "iterable r", |call, each| {
        choices(call, each, |before| before.last().copied().unwrap_or(0))
    }),
    lazy(ITERTOOLS, "permutations", "iterable r=None", |call, each| choices(call, each, |_| 0)),
    lazy(ITERTOOLS, "accumulate", "iterable", accumulate),
    lazy(ITERTOOLS, "chain", "*iterables", chain),
    lazy(ITERTOOLS, "count", "start=0 step=1", count),
    lazy(ITERTOOLS, "groupby", "iterable", groupby),
    lazy(ITERTOOLS, "pairwise", "iterable", pairwise),
];

fn enumerate<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let (start, span, mut passed) = (Value::Int(call.integer(1)?), call.span, 0);
    call.evaluator.iterate(call.argument(0).clone(), span, &mut |evaluator, item, _| {
        let index = evaluator.binary(Binary::Add, &start, &Value::Int(passed), span)?;
        let pair = evaluator.sequence(Kind::Tuple, vec![index, item], span)?;
        passed += 1;
        each(evaluator, pair, span)
    })
}

/// A generator cannot be paused, so each is read first, as far as can be needed.
fn zip<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let (mut sources, is_strict, span) = (call.rest(0), call.argument(1).is_true(), call.span);
    let shortest = sources.iter().filter_map(Value::len).min().filter(|_| !is_strict).unwrap_or(u64::MAX);
    for source in sources.iter_mut().filter(|source| !matches!(source, Value::Range(_) | Value::Sequence(_)))
    {
        let items = call.evaluator.empty(Kind::List, 0)?;
        call.evaluator.iterate(source.clone(), span, &mut |evaluator, item, _| {
            evaluator.push(&items, item, span).map(|()| (items.len() as u64) < shortest)
        })?;
        *source = Value::Sequence(items);
    }
    for offset in (0..).take_while(|_| !sources.is_empty()) {
        let items =
            sources.iter().map(|source| call.evaluator.at(source, offset)).collect::<Eval<Vec<_>>>()?;
        let any = items.iter().any(Option::is_some);
        match items.into_iter().collect() {
            Some(items) => {
                if !call.give(items, each)? {
                    return Ok(false);
                }
            }
            None if is_strict && any => return fail(span, "these differ in length", "leave out `strict`"),
            None => break,
        }
    }
    Ok(true)
}

fn next<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let Value::Generator(_) = call.argument(0) else { return call.refuse(call.argument(0), "a generator") };
    let first = call.evaluator.first_items(call.argument(0), 1, call.span)?.pop().or(call.rest(1).pop());
    first.map_or_else(|| fail(call.span, "there is no next item", "give `next` a default"), Ok)
}

/// The arguments of a call with a star.
fn spread<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match (call.argument(0).len().unwrap_or(0), call.count(1)? as u64) {
        (given, wanted) if given == wanted => Ok(call.argument(0).clone()),
        (given, wanted) => fail(
            call.span,
            format!("this passes {given} arguments, but {wanted} are needed"),
            "check the length",
        ),
    }
}

/// Gives `each` one item of each pool, the last running fastest. `first` says where a pool starts, given
/// the places chosen in those before it.
fn pick<'m>(
    call: &mut Call<'_, 'm>,
    each: Each<'_, 'm>,
    pools: (&[Rc<Sequence<'m>>], usize),
    first: fn(&[usize]) -> usize,
) -> Eval<bool> {
    let ((pools, count), are_distinct) = (pools, call.name == "permutations");
    // Reserves the memory of one choice, which may be enormous.
    let _room = call.evaluator.empty(Kind::Tuple, count)?;
    let (mut places, mut next) = (Vec::new(), 0);
    loop {
        call.evaluator.tick()?;
        if places.len() == count {
            let items = places.iter().zip(pools.iter().cycle()).filter_map(|(&place, pool)| pool.get(place));
            if !call.give(items.collect(), each)? {
                return Ok(false);
            }
        } else if next + usize::from(call.name == "combinations") * (count - places.len() - 1)
            < pools[places.len() % pools.len()].len()
        {
            if are_distinct && places.contains(&next) {
                next += 1;
            } else {
                places.push(next);
                next = first(&places);
            }
            continue;
        }
        let Some(last) = places.pop() else { return Ok(true) };
        next = last + 1;
    }
}

fn product<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let pools = call.rest(0).into_iter().map(|pool| call.evaluator.collected(Kind::Tuple, &pool, call.span));
    let pools = pools.collect::<Eval<Vec<_>>>()?;
    let count = pools.len().saturating_mul(call.count(1)?);
    if count > 0 && pools.iter().any(|pool| pool.len() == 0) {
        Ok(true)
    } else {
        pick(call, each, (&pools, count), |_| 0)
    }
}

fn choices<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>, first: fn(&[usize]) -> usize) -> Eval<bool> {
    let pool = call.items(0)?;
    let count =
        if call.name == "permutations" && call.optional(1).is_none() { pool.len() } else { call.count(1)? };
    if count > pool.len() && !call.name.ends_with("replacement") {
        Ok(true)
    } else {
        pick(call, each, (&[pool], count), first)
    }
}

fn accumulate<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let (mut total, span) = (None, call.span);
    call.evaluator.iterate(call.argument(0).clone(), span, &mut |evaluator, item, _| {
        let next = total
            .take()
            .map_or(Ok(item.clone()), |total| evaluator.binary(Binary::Add, &total, &item, span))?;
        each(evaluator, total.insert(next).clone(), span)
    })
}

fn chain<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    call.rest(0)
        .into_iter()
        .try_fold(true, |wanted, items| Ok(wanted && call.evaluator.iterate(items, call.span, each)?))
}

fn count<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let (mut value, step) = (Value::Int(call.integer(0)?), Value::Int(call.integer(1)?));
    while each(call.evaluator, value.clone(), call.span)? {
        call.evaluator.tick()?;
        value = call.evaluator.binary(Binary::Add, &value, &step, call.span)?;
    }
    Ok(false)
}

/// Each group is a list.
fn groupby<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let (items, mut start) = (call.items(0)?.items.take(), 0);
    for end in 1..=items.len() {
        if end == items.len() || !call.evaluator.equal(&items[start], &items[end], call.span)? {
            let group = call.evaluator.sequence(Kind::List, items[start..end].to_vec(), call.span)?;
            if !call.give(vec![items[start].clone(), group], each)? {
                return Ok(false);
            }
            start = end;
        }
    }
    Ok(true)
}

fn pairwise<'m>(call: &mut Call<'_, 'm>, each: Each<'_, 'm>) -> Eval<bool> {
    let (mut last, span) = (None, call.span);
    call.evaluator.iterate(call.argument(0).clone(), span, &mut |evaluator: &mut Evaluator<'m>, item, _| {
        let Some(before) = last.replace(item.clone()) else { return Ok(true) };
        let pair = evaluator.sequence(Kind::Tuple, vec![before, item], span)?;
        each(evaluator, pair, span)
    })
}
