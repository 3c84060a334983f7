//! Arithmetic in which a float takes part.

use std::cmp::Ordering;

use super::expression::{defined, integer};
use super::{Eval, Value, fail};
use crate::float::{self, FloatBinary, FloatUnary, Rounding};
use crate::kind::Kind;
use crate::source::Span;

/// Any number, as a float.
pub(super) fn number(value: &Value, span: Span) -> Eval<f64> {
    match value.float() {
        Some(float) => Ok(float),
        None => integer(value, span).map(|integer| integer as f64),
    }
}

/// How two values compare, if both are numbers.
#[inline]
pub(super) fn order(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Float(a), Value::Float(b)) => a.get().partial_cmp(&b.get()),
        (Value::Float(a), _) => Some(float::order(right.integer()?, a.get()).reverse()),
        (_, Value::Float(b)) => Some(float::order(left.integer()?, b.get())),
        _ => Some(left.integer()?.cmp(&right.integer()?)),
    }
}

/// `left / right`.
pub(super) fn divide<'m>(left: &Value, right: &Value, span: Span) -> Eval<Value<'m>> {
    let quotient = match (left.integer(), right.integer()) {
        (Some(a), Some(b)) => float::ratio(a, b),
        _ => FloatBinary::Div.apply(number(left, span)?, number(right, span)?),
    };
    defined(quotient, span, || format!("{left} / {right}"))
}

pub(super) fn unary<'m>(operation: FloatUnary, value: &Value, span: Span) -> Eval<Value<'m>> {
    let result = operation.apply(number(value, span)?);
    defined(result, span, || format!("{operation:?}({value})").to_lowercase())
}

pub(super) fn binary<'m>(operation: FloatBinary, left: &Value, right: &Value, span: Span) -> Eval<Value<'m>> {
    let result = operation.apply(number(left, span)?, number(right, span)?);
    defined(result, span, || format!("{operation:?}({left}, {right})").to_lowercase())
}

/// An integer stays as it is, however large.
pub(super) fn rounded<'m>(rounding: Rounding, value: &Value, span: Span) -> Eval<Value<'m>> {
    match *value {
        Value::Float(float) if float.get().is_infinite() => {
            fail(span, format!("{value} cannot become an integer"), "check for it with an `if` first")
        }
        Value::Float(float) => defined(rounding.apply(float.get()), span, || format!("rounding {value}")),
        _ => integer(value, span).map(Value::Int),
    }
}

/// `float(value)`.
pub(super) fn converted<'m>(value: &Value, span: Span) -> Eval<Value<'m>> {
    let Some(text) = value.sequence(Kind::Text) else { return number(value, span).map(Value::from) };
    match float::parse(&text.text()) {
        Some(float) => Ok(float.into()),
        None => fail(span, format!("{value} is not a number"), "write digits, or `inf`"),
    }
}
