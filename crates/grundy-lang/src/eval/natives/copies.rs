//! Shallow and deep copies.

use hashbrown::HashMap;

use super::Call;
use crate::eval::{Eval, Evaluator, Value, deeper, fail};
use crate::kind::Kind;
use crate::source::Span;

pub(super) fn deepcopy<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    deep_copy(call.evaluator, call.argument(0), &mut HashMap::new(), 0, call.span)
}

pub(super) fn copy<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        value @ Value::Sequence(list) if list.kind.is_mutable() => {
            call.evaluator.collected(list.kind, value, call.span).map(Value::Sequence)
        }
        Value::SetOrDict(container) => {
            call.evaluator.copied(container.flavour, container).map(Value::SetOrDict)
        }
        other => call.refuse(other, "a list, a set or a dict"),
    }
}

/// `copy.copy`, which also takes what cannot change.
pub(super) fn shallow_copy<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        value @ Value::Sequence(sequence) if !sequence.kind.is_mutable() => Ok(value.clone()),
        value @ (Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_)) => Ok(value.clone()),
        _ => copy(call),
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
