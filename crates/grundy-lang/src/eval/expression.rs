//! Expressions.

use std::rc::Rc;

use super::frame::Frame;
use super::natives::{self, Body, Call};
use super::value::Value;
use super::{Eval, Evaluator, Iter, fail, with_stack};
use crate::arith::{Binary, Undefined};
use crate::float::FloatBinary;
use crate::kind::{Flavour, Kind};
use crate::limits;
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Fold};

impl<'m> Evaluator<'m> {
    pub(super) fn expression(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<Value<'m>> {
        match &expr.kind {
            ExprKind::Int(value) => Ok(Value::Int(*value)),
            ExprKind::Read(variable) => self.read(*variable, frame, expr.span),
            _ => with_stack(|| self.compound(expr, frame)),
        }
    }

    fn expressions(&mut self, exprs: &'m [Expr], frame: &Frame<'m>) -> Eval<Vec<Value<'m>>> {
        exprs.iter().map(|expr| self.expression(expr, frame)).collect()
    }

    fn compound(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<Value<'m>> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::Read(_) => self.expression(expr, frame),
            ExprKind::None => Ok(Value::None),
            ExprKind::Constant(constant) => self.thaw(constant, span),
            ExprKind::Capture(local) => Ok(frame.share(*local)),
            ExprKind::Then(pair) => {
                self.expression(&pair[0], frame)?;
                self.expression(&pair[1], frame)
            }
            ExprKind::Bind(variable, value) => {
                let value = self.expression(value, frame)?;
                self.write(*variable, frame, value.clone());
                Ok(value)
            }
            ExprKind::Binary(operator, pair) => {
                let left = self.expression(&pair[0], frame)?;
                let right = self.expression(&pair[1], frame)?;
                self.binary(*operator, &left, &right, span)
            }
            ExprKind::Not(operand) => Ok(Value::Bool(!self.expression(operand, frame)?.is_true())),
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let left = self.expression(&pair[0], frame)?;
                let decides = left.is_true() == matches!(expr.kind, ExprKind::Or(_));
                if decides { Ok(left) } else { self.expression(&pair[1], frame) }
            }
            ExprKind::Compare(first, rest) => {
                let mut left = self.expression(first, frame)?;
                for (relation, right) in rest {
                    let right = self.expression(right, frame)?;
                    if !self.related(&left, *relation, &right, span)? {
                        return Ok(Value::Bool(false));
                    }
                    left = right;
                }
                Ok(Value::Bool(true))
            }
            ExprKind::Choose(parts) => {
                let [condition, then, otherwise] = &**parts;
                let chosen = if self.expression(condition, frame)?.is_true() { then } else { otherwise };
                self.expression(chosen, frame)
            }
            ExprKind::Sequence(kind, items) => {
                let items = self.expressions(items, frame)?;
                self.sequence(*kind, items, span)
            }
            ExprKind::Rest(items) => {
                let items = self.expressions(items, frame)?;
                self.built(Kind::Tuple, items.len(), items)
            }
            ExprKind::Primitive(..) => unreachable!("only the prelude has these, and it is never evaluated"),
            ExprKind::Spread(kind, runs) => {
                let sequence = self.empty(*kind, 8)?;
                for run in runs {
                    let items = self.expression(run, frame)?;
                    self.extend(&sequence, &items, run.span)?;
                }
                Ok(Value::Sequence(sequence))
            }
            ExprKind::Index(pair) => {
                let items = self.expression(&pair[0], frame)?;
                let index = self.expression(&pair[1], frame)?;
                self.item(&items, &index, span)
            }
            ExprKind::Slice(parts) => {
                let mut values = [const { Value::None }; 4];
                for (value, part) in values.iter_mut().zip(&**parts) {
                    *value = self.expression(part, frame)?;
                }
                self.slice(&values[0], &values[1..], span)
            }
            ExprKind::Fold(fold) => self.fold(fold, frame),
            ExprKind::Generator(comprehension) => self.comprehension(comprehension, frame),
            ExprKind::Call(function, arguments) => {
                let arguments = self.expressions(arguments, frame)?;
                self.call(&self.module.functions[*function], arguments, span)
            }
            ExprKind::Builtin(builtin, arguments) => {
                let arguments = self.expressions(arguments, frame)?;
                self.builtin(*builtin, &arguments, span)
            }
            ExprKind::Native(native, arguments) => {
                let arguments = self.expressions(arguments, frame)?;
                let call = &mut Call { evaluator: self, name: native.name(), arguments: &arguments, span };
                match natives::body(*native) {
                    Body::Eager(run) => run(call),
                    Body::Lazy(start) => start(call).and_then(|producer| self.produced_by(producer)),
                }
            }
        }
    }

    fn fold(&mut self, fold: &'m Fold, frame: &Frame<'m>) -> Eval<Value<'m>> {
        let items = self.expression(&fold.items, frame)?;
        let start = fold.start.as_ref().map(|start| self.expression(start, frame)).transpose()?;
        let mut items = Iter::new(items, fold.items.span)?;
        let start = if start.is_some() { start } else { self.advance(&mut items)? };
        let Some(mut total) = start else {
            return fail(fold.items.span, "there are no items to reduce", "give `reduce` a start");
        };
        while let Some(item) = self.advance(&mut items)? {
            frame.set(fold.total, total);
            frame.set(fold.item, item);
            total = self.expression(&fold.step, frame)?;
        }
        Ok(total)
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
            return Ok(if are_truths && is_logical { Value::Bool(result.is_true()) } else { result });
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
                self.combined(operator, a, b, span).map(Value::SetOrDict)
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
                if let Value::SetOrDict(new) = self.binary(operator, &left, right, span)? {
                    self.replace_entries(set, &new);
                }
            }
            _ => return self.binary(operator, &left, right, span),
        }
        Ok(left)
    }
}

/// The result of arithmetic, or an error that shows the calculation.
pub(crate) fn defined<'m>(
    result: Result<impl Into<Value<'m>>, Undefined>,
    span: Span,
    shown: impl FnOnce() -> String,
) -> Eval<Value<'m>> {
    result.map(Into::into).or_else(|undefined| {
        let (what, help) = undefined.explain();
        fail(span, format!("{what} in {}", shown()), help)
    })
}

pub(crate) fn integer(value: &Value, span: Span) -> Eval<i64> {
    match (value.integer(), value) {
        (Some(integer), _) => Ok(integer),
        (_, Value::Float(_)) => {
            let message = format!("an integer is needed here, not the float {value}");
            fail(span, message, "divide with `//`, or round with `int(...)`")
        }
        (_, Value::None) => {
            fail(span, "a number is needed here, not None", "does a helper end without `return`?")
        }
        _ if value.sequence(Kind::Text).is_some() => {
            fail(span, format!("a number is needed here, not {value}"), "use `int(...)`")
        }
        _ => fail(span, format!("a number is needed here, not {value}"), "pick one item with `[index]`"),
    }
}
