//! Sets, dicts, and the dicts of `collections`.

use std::rc::Rc;

use super::Call;
use super::lists::{self, SortKey};
use crate::arith::Binary;
use crate::eval::{Eval, SetOrDict, Value, View, changeable, fail, missing};
use crate::kind::{Flavour, Kind, Part};

pub(super) fn add<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let set = to_change(call, set(call)?)?;
    call.evaluator.insert(set, call.argument(1).clone(), Value::None, call.span)?;
    Ok(Value::None)
}

pub(super) fn discard<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    set(call)?;
    pop(call, call.argument(1), Some(&Value::None))
}

pub(super) fn update<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        Value::SetOrDict(container) => {
            fill(call, to_change(call, container)?, call.argument(1)).map(|()| Value::None)
        }
        other => call.refuse(other, "a set or a dict"),
    }
}

pub(super) fn set_default<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let dict = dict(call)?;
    let key = call.argument(1);
    if let Some(value) = call.evaluator.lookup(dict, key, call.span)? {
        return Ok(value);
    }
    let default = call.argument(2);
    call.evaluator.insert(to_change(call, dict)?, key.clone(), default.clone(), call.span)?;
    Ok(default.clone())
}

pub(super) fn get<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let found = call.evaluator.lookup(dict(call)?, call.argument(1), call.span)?;
    Ok(found.unwrap_or_else(|| call.argument(2).clone()))
}

pub(super) fn is_subset<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let other = call.evaluator.set_of(Flavour::Set, call.argument(1), call.span)?;
    call.evaluator.is_subset(set(call)?, &other).map(Value::from)
}

pub(super) fn is_superset<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    set(call)?;
    has_no(call, Side::Outside)
}

pub(super) fn is_disjoint<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    has_no(call, Side::Inside)
}

/// `del dict[key]`. A Counter need not have the key.
pub(super) fn delete_key<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let forgiven = match dict(call)?.flavour {
        Flavour::Counter => Some(&Value::None),
        _ => None,
    };
    pop(call, call.argument(1), forgiven)
}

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

pub(super) fn filled<'m>(call: &mut Call<'_, 'm>, flavour: Flavour) -> Eval<Value<'m>> {
    if let Value::SetOrDict(source) = call.argument(0)
        && source.flavour.is_set() == flavour.is_set()
    {
        return call.evaluator.copied(flavour, source).map(Value::SetOrDict);
    }
    let container = call.evaluator.empty_set_or_dict(flavour)?;
    if let Some(source) = call.optional(0) {
        fill(call, &container, source)?;
    }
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
            None => match &evaluator.first_items(&item, 3, span)?[..] {
                [key, value] => (key.clone(), value.clone()),
                _ => return fail(span, format!("{item} is not a key and a value"), "give pairs"),
            },
        };
        if container.flavour == Flavour::Counter
            && let Some(old) = evaluator.lookup(container, &key, span)?
        {
            let total = evaluator.binary(Binary::Add, &old, &value, span)?;
            return evaluator.insert(container, key, total, span);
        }
        evaluator.insert(container, key, value, span)
    })
}

pub(super) fn pop<'m>(
    call: &mut Call<'_, 'm>,
    key: &Value<'m>,
    default: Option<&Value<'m>>,
) -> Eval<Value<'m>> {
    let Value::SetOrDict(container) = call.argument(0) else { return call.refuse(call.argument(0), "a set") };
    let removed = call.evaluator.remove(to_change(call, container)?, key, call.span)?;
    match removed.or(default.cloned()) {
        Some(value) => Ok(value),
        None => missing(key, call.span),
    }
}

/// Python takes any item. This takes the greatest, however the set was made.
pub(super) fn pop_any<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let set = set(call)?;
    let Some(item) = greatest(set) else {
        return call.refuse(call.argument(0), "an item");
    };
    pop(call, &item, None).map(|_| item)
}

fn greatest<'m>(set: &SetOrDict<'m>) -> Option<Value<'m>> {
    /// A larger set is sorted, which serves the pops that follow too.
    const MOST_SEARCHED: usize = 64;
    if set.len() > MOST_SEARCHED {
        set.put_in_order();
    }
    let entries = set.entries.borrow();
    let last =
        if set.is_sorted.get() { entries.last() } else { entries.iter().max_by_key(|&(code, _)| code) };
    last.map(|(_, (item, _))| item.clone())
}

pub(super) fn clear<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    if let Value::SetOrDict(container) = call.argument(0) {
        let empty = call.evaluator.empty_set_or_dict(container.flavour)?;
        call.evaluator.replace_entries(to_change(call, container)?, &empty);
    }
    Ok(Value::None)
}

pub(super) fn combine<'m>(call: &mut Call<'_, 'm>, operator: Binary) -> Eval<Value<'m>> {
    let own = call.evaluator.set_of(set(call)?.flavour, call.argument(0), call.span)?;
    let combined = call.rest(1).iter().try_fold(own, |own, other| {
        if operator == Binary::And && matches!(other, Value::Generator(_)) {
            return found_in(call, &own, other);
        }
        let other = call.evaluator.set_of(Flavour::Set, other, call.span)?;
        call.evaluator.combined(operator, &own, &other)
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
    Ok(Value::from(!found))
}

pub(super) fn view<'m>(call: &mut Call<'_, 'm>, part: Part) -> Eval<Value<'m>> {
    Ok(Value::View(Rc::new(View { container: dict(call)?.clone(), part })))
}

pub(super) fn most_common<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let counter = dict(call)?;
    if counter.flavour != Flavour::Counter {
        return call.refuse(call.argument(0), "a Counter");
    }
    let wanted = if call.optional(1).is_some() { call.integer(1)?.max(0) as usize } else { usize::MAX };
    let pairs = call.evaluator.empty(Kind::List, counter.len())?;
    for (key, count) in (0..).map_while(|place| counter.entry(place)) {
        let entry = call.evaluator.built(Kind::Tuple, 2, [key, count.clone()])?;
        let pair = call.evaluator.built(Kind::Tuple, 2, [count, entry])?;
        call.evaluator.push(&pairs, pair, call.span)?;
    }
    let arguments = &[Value::Sequence(pairs), Value::from(true)];
    let sorted = lists::sorted(&mut Call { evaluator: call.evaluator, arguments, ..*call }, SortKey::Paired)?;
    sorted.items.borrow_mut().truncate(wanted);
    Ok(Value::Sequence(sorted))
}
