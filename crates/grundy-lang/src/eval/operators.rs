//! The operators of arithmetic, on values of every kind.

use std::rc::Rc;

use super::natives::{self, Call};
use super::{Eval, Evaluator, Value, defined, fail};
use crate::arith::{Binary, Undefined};
use crate::float::FloatBinary;
use crate::kind::{Flavour, Kind};
use crate::limits;
use crate::source::Span;

impl<'m> Evaluator<'m> {
    /// Like [`binary`](Self::binary), with no call for two integers.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        operator: Binary,
        left: Value<'m>,
        right: Value<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        if let (&Value::Int(a), &Value::Int(b)) = (&left, &right)
            && let Ok(result) = operator.apply(a, b)
        {
            std::mem::forget((left, right));
            return Ok(Value::Int(result));
        }
        self.apply_to_any(operator, left, right, span)
    }

    #[inline(never)]
    fn apply_to_any(
        &mut self,
        operator: Binary,
        left: Value<'m>,
        right: Value<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        self.binary(operator, &left, &right, span)
    }

    pub fn binary(
        &mut self,
        operator: Binary,
        left: &Value<'m>,
        right: &Value<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        let shown = || format!("{left} {} {right}", operator.symbol());
        let is_logical = matches!(operator, Binary::And | Binary::Or | Binary::Xor);
        if let Some(a) = left.integer()
            && let Some(b) = right.integer()
        {
            let result = match operator.apply(a, b) {
                Err(Undefined::NegativeExponent) => {
                    return defined(FloatBinary::Pow.apply(a as f64, b as f64), span, shown);
                }
                Err(Undefined::Overflow) if operator == Binary::Shl || operator == Binary::Pow && a == 2 => {
                    return fail(span, format!("overflow in {}", shown()), limits::WIDE_MASK);
                }
                result => defined(result, span, shown)?,
            };
            let are_truths = matches!((left, right), (Value::Bool(_), Value::Bool(_)));
            return Ok(if are_truths && is_logical { Value::from(result.is_true()) } else { result });
        }
        if let Some(operation) = FloatBinary::of(operator)
            && let Some(a) = left.float()
            && let Some(b) = right.float()
        {
            return defined(operation.apply(a, b), span, shown);
        }
        let is_of_sets = is_logical || operator == Binary::Sub;
        match (operator, left, right) {
            (Binary::Add, Value::Sequence(a), Value::Sequence(b)) if a.kind.is_like(b.kind) => {
                self.joined(a, b)
            }
            (Binary::Mod, Value::Sequence(template), _) if template.kind == Kind::Text => {
                let arguments = &[left.clone(), right.clone()];
                natives::interpolate(&mut Call { evaluator: self, name: "%", arguments, span })
            }
            (Binary::Mul, Value::Sequence(items), times) | (Binary::Mul, times, Value::Sequence(items))
                if let Some(times) = times.integer() =>
            {
                self.repeated(items, times)
            }
            _ if is_of_sets
                && let Some(a) = left.set()
                && let Some(b) = right.set() =>
            {
                self.combined(operator, a, b).map(Value::SetOrDict)
            }
            _ if is_of_sets && (left.is_set_view() || right.is_set_view()) => {
                self.combined_with_view(operator, left, right, span)
            }
            _ => {
                let is_text = [left, right].iter().any(|value| value.sequence(Kind::Text).is_some());
                let is_float = [left, right].iter().any(|value| matches!(value, Value::Float(_)));
                let help = if is_float {
                    "this needs an integer; divide with `//`, or round with `int(...)`"
                } else if is_text {
                    "turn a digit into a number with `int(...)`, or a number into a string with `str(...)`"
                } else {
                    "use numbers here; `+` also joins two tuples or two lists"
                };
                fail(span, format!("cannot compute {}", shown()), help)
            }
        }
    }

    /// `left += right` and the like. A list or a set is changed in place.
    pub(super) fn updated(
        &mut self,
        operator: Binary,
        left: Value<'m>,
        right: &Value<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        match &left {
            Value::Sequence(list) if list.kind.is_mutable() => {
                let list = super::list_to_change(&left, span)?;
                if operator == Binary::Add {
                    self.extend(list, right, span)?;
                } else if let Value::Sequence(new) = self.binary(operator, &left, right, span)? {
                    self.splice(list, 0..list.len(), new.items.take())?;
                }
            }
            // With a view on the right, Python makes a new set.
            Value::SetOrDict(set) if set.flavour == Flavour::Set && !right.is_set_view() => {
                let set: &Rc<_> = super::changeable(set, &set.charge, span)?;
                if let Some(other) = right.set()
                    && matches!(operator, Binary::Or | Binary::Sub | Binary::Xor)
                    && !Rc::ptr_eq(set, other)
                {
                    self.combine_in_place(operator, set, other)?;
                } else if let Value::SetOrDict(new) = self.binary(operator, &left, right, span)? {
                    self.replace_entries(set, &new);
                }
            }
            _ => return self.binary(operator, &left, right, span),
        }
        Ok(left)
    }
}
