//! Expressions.

use std::cmp::Ordering;

use super::value::{Frame, GeneratorState, Value};
use super::{Eval, Evaluator, fail, generator, sequence, with_stack};
use crate::arith::{Binary, Undefined};
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Relation};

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
            ExprKind::Bind(variable, value) => {
                let value = self.expression(value, frame)?;
                self.replace(*variable, frame, value.clone());
                Ok(value)
            }
            ExprKind::Binary(operator, pair) => {
                let (left, right) = (self.expression(&pair[0], frame)?, self.expression(&pair[1], frame)?);
                self.binary(*operator, &left, &right, span)
            }
            ExprKind::Not(operand) => Ok(Value::Int((!self.expression(operand, frame)?.is_true()).into())),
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
                        return Ok(Value::Int(0));
                    }
                    left = right;
                }
                Ok(Value::Int(1))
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
            ExprKind::Index(pair) => {
                sequence::item(&self.expression(&pair[0], frame)?, &self.expression(&pair[1], frame)?, span)
            }
            ExprKind::Generator(comprehension) => {
                let first = self.expression(&comprehension.clauses[0].items, frame)?;
                let depth = first.depth();
                generator(GeneratorState::Expression(comprehension, first, frame.clone()), depth, span)
            }
            ExprKind::Call(function, arguments) => {
                let arguments = self.expressions(arguments, frame)?;
                self.call(&self.module.functions[*function], arguments, span)
            }
            ExprKind::Builtin(builtin, arguments) => {
                let arguments = self.expressions(arguments, frame)?;
                self.builtin(*builtin, &arguments, span)
            }
        }
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: &Value<'m>,
        right: &Value<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        let shown = || format!("{left} {} {right}", operator.symbol());
        match (operator, left, right) {
            (_, &Value::Int(a), &Value::Int(b)) => defined(operator.apply(a, b), span, shown),
            (Binary::Add, Value::Sequence(a), Value::Sequence(b)) if a.kind == b.kind => {
                self.joined(a, b, span)
            }
            (Binary::Mul, Value::Sequence(items), &Value::Int(times))
            | (Binary::Mul, &Value::Int(times), Value::Sequence(items)) => self.repeated(items, times, span),
            _ => fail(
                span,
                format!("cannot compute {}", shown()),
                "use numbers here; `+` also joins two tuples or two lists",
            ),
        }
    }

    fn related(&mut self, left: &Value<'m>, relation: Relation, right: &Value<'m>, span: Span) -> Eval<bool> {
        Ok(match (relation, left, right) {
            (Relation::IsNone(wanted), ..) => matches!(left, Value::None) == wanted,
            (Relation::In(wanted), &Value::Int(value), Value::Range(range)) => {
                range.contains(value) == wanted
            }
            (Relation::In(wanted), ..) => {
                let differs = &mut |evaluator: &mut Self, item, _| Ok(!evaluator.equal(left, &item)?);
                self.iterate(right.clone(), span, differs)? != wanted
            }
            (Relation::Order(comparison), ..) if comparison.is_equality() => {
                comparison.holds(if self.equal(left, right)? { Ordering::Equal } else { Ordering::Less })
            }
            (Relation::Order(comparison), ..) => comparison.holds(self.order(left, right, span)?),
        })
    }

    fn equal(&mut self, left: &Value<'m>, right: &Value<'m>) -> Eval<bool> {
        Ok(match (left, right) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::None, Value::None) => true,
            (Value::Range(a), Value::Range(b)) => {
                a.len == b.len && (0..a.len.min(2)).all(|i| a.at(i) == b.at(i))
            }
            (Value::Generator(a), Value::Generator(b)) => std::rc::Rc::ptr_eq(a, b),
            (Value::Sequence(a), Value::Sequence(b))
                if a.kind == b.kind && a.items.len() == b.items.len() =>
            {
                self.first_difference(&a.items, &b.items)?.is_none()
            }
            _ => false,
        })
    }

    fn first_difference(&mut self, left: &[Value<'m>], right: &[Value<'m>]) -> Eval<Option<usize>> {
        for (index, (a, b)) in left.iter().zip(right).enumerate() {
            self.tick()?;
            if !self.equal(a, b)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn order(&mut self, left: &Value<'m>, right: &Value<'m>, span: Span) -> Eval<Ordering> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
            (Value::Sequence(a), Value::Sequence(b)) if a.kind == b.kind => {
                match self.first_difference(&a.items, &b.items)? {
                    Some(index) => self.order(&a.items[index], &b.items[index], span),
                    None => Ok(a.items.len().cmp(&b.items.len())),
                }
            }
            _ => fail(
                span,
                format!("cannot order {left} and {right}"),
                "compare two numbers, two tuples or two lists",
            ),
        }
    }
}

/// The result of arithmetic, or an error that shows the calculation.
pub(super) fn defined<'m>(
    result: Result<i64, Undefined>,
    span: Span,
    shown: impl FnOnce() -> String,
) -> Eval<Value<'m>> {
    result.map(Value::Int).or_else(|undefined| {
        let (what, help) = undefined.explain();
        fail(span, format!("{what} in {}", shown()), help)
    })
}

pub(super) fn integer(value: &Value, span: Span) -> Eval<i64> {
    match value {
        Value::Int(value) => Ok(*value),
        Value::None => fail(span, "a number is needed here, not None", "does a helper end without `return`?"),
        _ => fail(span, format!("a number is needed here, not {value}"), "pick one item with `[index]`"),
    }
}
