//! Sets, dicts, and the dicts of `collections`.

use std::rc::Rc;

use super::Home::{Builtin, Change, Hidden, Method, Module};
use super::{Call, Native, eager};
use crate::arith::Binary;
use crate::eval::{Eval, SetOrDict, Value, View, changeable, fail, missing};
use crate::kind::{Flavour, Part};

pub(super) const ALL: &[Native] = &[
    eager(Builtin, "set", "iterable=None", |call| filled(call, Flavour::Set)),
    eager(Builtin, "frozenset", "iterable=None", |call| filled(call, Flavour::FrozenSet)),
    eager(Builtin, "dict", "pairs=None", |call| filled(call, Flavour::Dict)),
    eager(Module("collections"), "Counter", "iterable=None", |call| filled(call, Flavour::Counter)),
    eager(Hidden, "defaultdict_int", "pairs=None", |call| filled(call, Flavour::Integers)),
    eager(Hidden, "defaultdict_list", "pairs=None", |call| filled(call, Flavour::Lists)),
    eager(Hidden, "defaultdict_set", "pairs=None", |call| filled(call, Flavour::Sets)),
    eager(Change, "add", "self item", |call| {
        let set = to_change(call, set(call)?)?;
        call.evaluator.insert(set, call.argument(1).clone(), Value::None, call.span).map(|()| Value::None)
    }),
    eager(Change, "discard", "self item", |call| {
        set(call).and_then(|_| pop(call, call.argument(1), Some(&Value::None)))
    }),
    eager(Change, "update", "self other", |call| match call.argument(0) {
        Value::SetOrDict(container) => {
            fill(call, to_change(call, container)?, call.argument(1)).map(|()| Value::None)
        }
        other => call.refuse(other, "a set or a dict"),
    }),
    eager(Change, "setdefault", "self key default=None", |call| {
        let dict = dict(call)?;
        let key = call.argument(1);
        let default = call.argument(2);
        match call.evaluator.lookup(dict, key, call.span)? {
            Some(value) => Ok(value),
            None => call
                .evaluator
                .insert(to_change(call, dict)?, key.clone(), default.clone(), call.span)
                .map(|()| default.clone()),
        }
    }),
    eager(Method, "union", "self *others", |call| combine(call, Binary::Or)),
    eager(Method, "intersection", "self *others", |call| combine(call, Binary::And)),
    eager(Method, "difference", "self *others", |call| combine(call, Binary::Sub)),
    eager(Method, "symmetric_difference", "self *other", |call| combine(call, Binary::Xor)),
    eager(Method, "issubset", "self other", |call| {
        let other = call.evaluator.set_of(Flavour::Set, call.argument(1), call.span)?;
        call.evaluator.is_subset(set(call)?, &other).map(Value::Bool)
    }),
    eager(Method, "issuperset", "self other", |call| set(call).and_then(|_| has_no(call, Side::Outside))),
    eager(Method, "isdisjoint", "self other", |call| has_no(call, Side::Inside)),
    eager(Method, "get", "self key default=None", |call| {
        Ok(call
            .evaluator
            .lookup(dict(call)?, call.argument(1), call.span)?
            .unwrap_or_else(|| call.argument(2).clone()))
    }),
    eager(Method, "keys", "self", |call| view(call, Part::Keys)),
    eager(Method, "values", "self", |call| view(call, Part::Values)),
    eager(Method, "items", "self", |call| view(call, Part::Items)),
];

fn set<'a, 'm>(call: &Call<'a, 'm>) -> Eval<&'a Rc<SetOrDict<'m>>> {
    call.argument(0).set().map_or_else(|| call.refuse(call.argument(0), "a set"), Ok)
}

fn dict<'a, 'm>(call: &Call<'a, 'm>) -> Eval<&'a Rc<SetOrDict<'m>>> {
    call.argument(0).dict().map_or_else(|| call.refuse(call.argument(0), "a dict"), Ok)
}

fn to_change<'a, 'm>(call: &Call, container: &'a SetOrDict<'m>) -> Eval<&'a SetOrDict<'m>> {
    if container.flavour == Flavour::FrozenSet {
        return fail(call.span, "a frozenset cannot be changed", "make a new one with `|` or `-`");
    }
    changeable(container, &container.charge, call.span)
}

fn filled<'m>(call: &mut Call<'_, 'm>, flavour: Flavour) -> Eval<Value<'m>> {
    let container = call.evaluator.empty_set_or_dict(flavour)?;
    call.optional(0).into_iter().try_for_each(|source| fill(call, &container, source))?;
    Ok(Value::SetOrDict(container))
}

/// Adds items to a set, counts them in a Counter, or puts pairs in a dict.
fn fill<'m>(call: &mut Call<'_, 'm>, container: &SetOrDict<'m>, source: &Value<'m>) -> Eval<()> {
    let span = call.span;
    call.evaluator.for_each(source, span, |evaluator, item| {
        let (key, value) = match source.dict() {
            _ if container.flavour.is_set() => (item, Value::None),
            Some(_) => (item.clone(), evaluator.item(source, &item, span)?),
            None if container.flavour == Flavour::Counter => (item, Value::Int(1)),
            None => match <[_; 2]>::try_from(evaluator.first_items(&item, 3, span)?) {
                Ok([key, value]) => (key, value),
                Err(_) => return fail(span, format!("{item} is not a key and a value"), "give pairs"),
            },
        };
        let counted = if container.flavour == Flavour::Counter {
            evaluator.lookup(container, &key, span)?
        } else {
            None
        };
        let value =
            counted.map_or(Ok(value.clone()), |old| evaluator.binary(Binary::Add, &old, &value, span))?;
        evaluator.insert(container, key, value, span)
    })
}

pub(super) fn pop<'m>(
    call: &mut Call<'_, 'm>,
    key: &Value<'m>,
    default: Option<&Value<'m>>,
) -> Eval<Value<'m>> {
    let (Value::SetOrDict(container), is_deleting) = (call.argument(0), call.name == "__delitem__") else {
        return set(call).map(|_| Value::None);
    };
    if is_deleting {
        dict(call)?;
    }
    let removed = call.evaluator.remove(to_change(call, container)?, key, call.span)?.or(default.cloned());
    let forgiven = (is_deleting && container.flavour == Flavour::Counter).then_some(Value::None);
    removed.or(forgiven).map_or_else(|| missing(key, call.span), Ok)
}

/// Python takes any item. This takes the greatest, however the set was made.
pub(super) fn pop_any<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let set = set(call)?;
    set.put_in_order();
    let Some((item, _)) = set.entry(set.len().wrapping_sub(1)) else {
        return call.refuse(call.argument(0), "an item");
    };
    pop(call, &item, None).map(|_| item)
}

pub(super) fn clear<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if let Value::SetOrDict(container) = call.argument(0) {
        let empty = call.evaluator.empty_set_or_dict(container.flavour)?;
        call.evaluator.replace_entries(to_change(call, container)?, &empty);
    }
    Ok(Value::None)
}

fn combine<'m>(call: &mut Call<'_, 'm>, operator: Binary) -> Eval<Value<'m>> {
    let own = call.evaluator.set_of(set(call)?.flavour, call.argument(0), call.span)?;
    let combined = call.rest(1).iter().try_fold(own, |own, other| {
        if operator == Binary::And && matches!(other, Value::Generator(_)) {
            return found_in(call, &own, other);
        }
        let other = call.evaluator.set_of(Flavour::Set, other, call.span)?;
        call.evaluator.combined(operator, &own, &other, call.span)
    });
    combined.map(Value::SetOrDict)
}

/// The items of a set that a generator gives. Python stops reading once it has found them all.
fn found_in<'m>(
    call: &mut Call<'_, 'm>,
    own: &SetOrDict<'m>,
    generator: &Value<'m>,
) -> Eval<Rc<SetOrDict<'m>>> {
    let span = call.span;
    let found = call.evaluator.empty_set_or_dict(own.flavour)?;
    call.evaluator.any(generator, span, |evaluator, item| {
        if evaluator.lookup(own, &item, span)?.is_none() {
            return Ok(false);
        }
        evaluator.insert(&found, item, Value::None, span)?;
        Ok(found.len() == own.len())
    })?;
    Ok(found)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Inside,
    Outside,
}

/// Whether the argument has no item on this side of the set. It is read up to the first that is.
fn has_no<'m>(call: &mut Call<'_, 'm>, side: Side) -> Eval<Value<'m>> {
    let own = call.argument(0);
    if !own.is_set_like() {
        return call.refuse(own, "a set");
    }
    let span = call.span;
    let found = call.evaluator.any(call.argument(1), span, |evaluator, item| {
        Ok(evaluator.contains(own, &item, span)? == (side == Side::Inside))
    })?;
    Ok(Value::Bool(!found))
}

fn view<'m>(call: &mut Call<'_, 'm>, part: Part) -> Eval<Value<'m>> {
    Ok(Value::View(Rc::new(View { container: dict(call)?.clone(), part })))
}
