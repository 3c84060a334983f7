//! The iterators of `itertools` that choose items. They read their input whole when they are made.

use std::rc::Rc;

use super::Call;
use crate::eval::{Eval, Producer, Sequence};
use crate::kind::Kind;

/// How the places of the items in one choice are related.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Places {
    Any,
    Increasing,
    NeverDecreasing,
    Distinct,
}

fn nothing<'m>() -> Producer<'m> {
    Box::new(|_| Ok(None))
}

pub(super) fn product<'m>(call: &mut Call<'_, 'm>) -> Eval<Producer<'m>> {
    let repeat = call.count(1)?;
    if repeat == 0 {
        return pick(call, Vec::new(), 0, Places::Any);
    }
    let pools = call.rest(0).into_iter().map(|pool| call.evaluator.collected(Kind::Tuple, &pool, call.span));
    let pools = pools.collect::<Eval<Vec<_>>>()?;
    if pools.iter().any(|pool| pool.len() == 0) {
        return Ok(nothing());
    }
    let count = pools.len().saturating_mul(repeat);
    pick(call, pools, count, Places::Any)
}

pub(super) fn choices<'m>(call: &mut Call<'_, 'm>, rule: Places) -> Eval<Producer<'m>> {
    let pool = call.items(0)?;
    let count =
        if rule == Places::Distinct && call.optional(1).is_none() { pool.len() } else { call.count(1)? };
    if count > pool.len() && rule != Places::NeverDecreasing {
        return Ok(nothing());
    }
    pick(call, vec![pool], count, rule)
}

/// Each choice of `count` items from the pools in turn, the last running fastest.
fn pick<'m>(
    call: &mut Call<'_, 'm>,
    pools: Vec<Rc<Sequence<'m>>>,
    count: usize,
    rule: Places,
) -> Eval<Producer<'m>> {
    // One choice may be enormous, and must fit in the budget.
    call.evaluator.empty(Kind::Tuple, count)?;
    let mut places: Vec<usize> = Vec::new();
    // The place to try next, or None to go back a step.
    let mut next = Some(0);
    Ok(Box::new(move |evaluator| {
        loop {
            evaluator.tick()?;
            let Some(place) = next.take().or_else(|| places.pop().map(|last| last + 1)) else {
                return Ok(None);
            };
            if places.len() < count {
                let needed_after = if rule == Places::Increasing { count - places.len() - 1 } else { 0 };
                if place + needed_after >= pools[places.len() % pools.len()].len() {
                    continue;
                }
                if rule == Places::Distinct && places.contains(&place) {
                    next = Some(place + 1);
                    continue;
                }
                places.push(place);
            }
            if places.len() == count {
                let items =
                    places.iter().zip(pools.iter().cycle()).filter_map(|(&place, pool)| pool.get(place));
                return evaluator.built(Kind::Tuple, count, items).map(Some);
            }
            next = Some(match rule {
                Places::Any | Places::Distinct => 0,
                Places::NeverDecreasing => place,
                Places::Increasing => place + 1,
            });
        }
    }))
}
