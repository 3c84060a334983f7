//! `heapq`. Rules can see the order of the list, so items move just as they do in Python.

use std::rc::Rc;

use super::{Call, lists};
use crate::eval::{Eval, Sequence, Value, list_to_change, storable};
use crate::kind::Kind;

pub(super) fn push<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let heap = heap(call)?;
    call.evaluator.push(heap, call.argument(1).clone(), call.span)?;
    raise(call, heap.len() - 1, 0)?;
    Ok(Value::None)
}

pub(super) fn pop<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let heap = heap(call)?;
    let last = lists::take(call, &Value::Int(-1))?;
    if heap.len() == 0 { Ok(last) } else { replace_least(call, last) }
}

pub(super) fn replace<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if heap(call)?.len() == 0 {
        return call.refuse(call.argument(0), "an item");
    }
    replace_least(call, storable(call.argument(1).clone(), call.span)?)
}

pub(super) fn push_and_pop<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let item = call.argument(1);
    match heap(call)?.get(0) {
        Some(least) if call.evaluator.order(&least, item, call.span)?.is_lt() => replace(call),
        _ => Ok(item.clone()),
    }
}

pub(super) fn heapify<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    for place in (0..heap(call)?.len() / 2).rev() {
        sink(call, place)?;
    }
    Ok(Value::None)
}

fn heap<'a, 'm>(call: &Call<'a, 'm>) -> Eval<&'a Rc<Sequence<'m>>> {
    match call.argument(0).sequence(Kind::List) {
        Some(_) => list_to_change(call.argument(0), call.span),
        None => call.refuse(call.argument(0), "a list"),
    }
}

fn replace_least<'m>(call: &mut Call<'_, 'm>, item: Value<'m>) -> Eval<Value<'m>> {
    let least = std::mem::replace(&mut heap(call)?.items.borrow_mut()[0], item);
    sink(call, 0)?;
    Ok(least)
}

fn is_less(call: &mut Call, first: usize, second: usize) -> Eval<bool> {
    call.evaluator.tick()?;
    let items = heap(call)?.items.borrow();
    Ok(call.evaluator.order(&items[first], &items[second], call.span)?.is_lt())
}

/// Moves an item towards the place `top` while it is less than its parent.
fn raise(call: &mut Call, mut place: usize, top: usize) -> Eval<()> {
    while place > top {
        let parent = (place - 1) / 2;
        if !is_less(call, place, parent)? {
            break;
        }
        heap(call)?.items.borrow_mut().swap(place, parent);
        place = parent;
    }
    Ok(())
}

/// Moves an item down to a leaf along the lesser children, and then up to where it belongs.
fn sink(call: &mut Call, top: usize) -> Eval<()> {
    let heap = heap(call)?;
    let mut place = top;
    while 2 * place + 1 < heap.len() {
        let mut child = 2 * place + 1;
        if child + 1 < heap.len() && !is_less(call, child, child + 1)? {
            child += 1;
        }
        heap.items.borrow_mut().swap(place, child);
        place = child;
    }
    raise(call, place, top)
}
