//! Expressions.
//!
//! Each form has a small function of its own, and integers take no detour through a general one. That keeps the
//! frames small, and the evaluator ahead of CPython.

use super::comprehension::Source;
use super::frame::Frame;
use super::natives::{self, Body, Call};
use super::value::{Items, Value};
use super::{Eval, Evaluator, Iter, fail, with_stack};
use crate::arith::{Binary, Undefined};
use crate::kind::{Flavour, Kind};
use crate::library::{MOST_ARGUMENTS, Native};
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Fold, Relation, Variable};

/// The value of an integer literal, or of a local that holds an integer.
#[inline(always)]
fn plain_integer(expr: &Expr, frame: &Frame) -> Option<i64> {
    match expr.kind {
        ExprKind::Int(value) => Some(value),
        ExprKind::Read(Variable::Local(local)) => frame.integer(local),
        _ => None,
    }
}

impl<'m> Evaluator<'m> {
    /// Like [`expression`](Self::expression), with no call for an integer literal or a local.
    #[inline(always)]
    pub(super) fn operand(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<Value<'m>> {
        match &expr.kind {
            ExprKind::Int(value) => Ok(Value::Int(*value)),
            ExprKind::None => Ok(Value::None),
            &ExprKind::Read(variable @ Variable::Local(local)) => match frame.get(local) {
                Value::Unbound => self.unbound(variable, frame, expr.span),
                value => Ok(value),
            },
            _ => self.expression(expr, frame),
        }
    }

    #[inline(never)]
    pub(super) fn expression(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<Value<'m>> {
        match &expr.kind {
            ExprKind::Int(value) => Ok(Value::Int(*value)),
            ExprKind::None => Ok(Value::None),
            ExprKind::Read(variable) => self.read(*variable, frame, expr.span),
            ExprKind::Binary(operator, pair) => self.arithmetic(*operator, pair, frame, &expr.span),
            ExprKind::Not(_) | ExprKind::Compare(..) => self.condition(expr, frame).map(Value::from),
            ExprKind::Index(pair) => self.subscript(pair, frame, &expr.span),
            ExprKind::Sequence(kind, items) => self.display(*kind, items, frame, &expr.span),
            ExprKind::Slice(parts) => self.slice_of(parts, frame, &expr.span),
            _ => self.with_calls(expr, frame),
        }
    }

    /// Whether an expression is true.
    pub(super) fn condition(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<bool> {
        match &expr.kind {
            ExprKind::Not(operand) => Ok(!self.condition(operand, frame)?),
            ExprKind::And(pair) => Ok(self.condition(&pair[0], frame)? && self.condition(&pair[1], frame)?),
            ExprKind::Or(pair) => Ok(self.condition(&pair[0], frame)? || self.condition(&pair[1], frame)?),
            ExprKind::Compare(first, rest) => {
                let mut left = self.operand(first, frame)?;
                for (relation, right) in rest {
                    let right = self.operand(right, frame)?;
                    let holds = match (relation, &left, &right) {
                        (Relation::Order(comparison), Value::Int(a), Value::Int(b)) => {
                            comparison.holds(a.cmp(b))
                        }
                        _ => self.related(&left, *relation, &right, expr.span)?,
                    };
                    std::mem::replace(&mut left, right).discard();
                    if !holds {
                        left.discard();
                        return Ok(false);
                    }
                }
                left.discard();
                Ok(true)
            }
            _ => {
                let value = self.operand(expr, frame)?;
                let holds = value.is_true();
                value.discard();
                Ok(holds)
            }
        }
    }

    #[inline(never)]
    fn arithmetic(
        &mut self,
        operator: Binary,
        pair: &'m [Expr; 2],
        frame: &Frame<'m>,
        span: &Span,
    ) -> Eval<Value<'m>> {
        let left = match plain_integer(&pair[0], frame) {
            Some(integer) => Value::Int(integer),
            None => self.expression(&pair[0], frame)?,
        };
        let right = match plain_integer(&pair[1], frame) {
            Some(integer) => Value::Int(integer),
            None => self.expression(&pair[1], frame)?,
        };
        self.apply(operator, left, right, *span)
    }

    #[inline(never)]
    fn subscript(&mut self, pair: &'m [Expr; 2], frame: &Frame<'m>, span: &Span) -> Eval<Value<'m>> {
        let items = self.operand(&pair[0], frame)?;
        let index = self.operand(&pair[1], frame)?;
        let item = match (&items, &index) {
            (Value::Sequence(sequence), &Value::Int(offset @ 0..))
                if sequence.kind != Kind::Text
                    && let Some(item) = sequence.get(offset as usize) =>
            {
                item
            }
            _ => self.item(&items, &index, *span)?,
        };
        items.discard();
        index.discard();
        Ok(item)
    }

    #[inline(never)]
    fn slice_of(&mut self, parts: &'m [Expr; 4], frame: &Frame<'m>, span: &Span) -> Eval<Value<'m>> {
        let items = self.operand(&parts[0], frame)?;
        let start = self.operand(&parts[1], frame)?;
        let stop = self.operand(&parts[2], frame)?;
        let step = self.operand(&parts[3], frame)?;
        let bounds = [start, stop, step];
        let slice = self.slice(&items, &bounds, *span)?;
        items.discard();
        // Bounds that were accepted hold nothing.
        std::mem::forget(bounds);
        Ok(slice)
    }

    /// A tuple or a list that is written out.
    #[inline(never)]
    fn display(&mut self, kind: Kind, items: &'m [Expr], frame: &Frame<'m>, span: &Span) -> Eval<Value<'m>> {
        let sequence = self.empty(kind, items.len())?;
        self.push_values(items, frame, &mut sequence.items.borrow_mut())?;
        for item in sequence.items.borrow().iter() {
            if let Value::Generator(_) = item {
                return super::storable(item.clone(), *span);
            }
        }
        Ok(Value::Sequence(sequence))
    }

    #[inline(always)]
    pub(super) fn push_values(
        &mut self,
        exprs: &'m [Expr],
        frame: &Frame<'m>,
        values: &mut Items<'m>,
    ) -> Eval<()> {
        for expr in exprs {
            values.push(self.operand(expr, frame)?);
        }
        Ok(())
    }

    /// The forms whose frames may be large, and so need a look at the stack.
    #[inline(never)]
    fn with_calls(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<Value<'m>> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Constant(constant) => self.literal(constant, span),
            ExprKind::Rest(items) if items.is_empty() => self.empty(Kind::Tuple, 0).map(Value::Sequence),
            ExprKind::Capture(local) => Ok(frame.share(*local)),
            ExprKind::Builtin(builtin, arguments) => {
                with_stack(|| self.call_builtin(*builtin, arguments, frame, span))
            }
            ExprKind::Native(native, arguments) => {
                with_stack(|| self.call_native(*native, arguments, frame, span))
            }
            ExprKind::Call(function, arguments) => {
                with_stack(|| self.call_helper(&self.module.functions[*function], arguments, frame, span))
            }
            _ => with_stack(|| self.compound(expr, frame)),
        }
    }

    #[inline(never)]
    fn call_native(
        &mut self,
        native: Native,
        arguments: &'m [Expr],
        frame: &Frame<'m>,
        span: Span,
    ) -> Eval<Value<'m>> {
        let mut values = [const { Value::Unbound }; MOST_ARGUMENTS];
        match (native, arguments) {
            (Native::Set | Native::FrozenSet, [items]) if let Some(loops) = Source::loops(items, frame) => {
                let flavour = if native == Native::Set { Flavour::Set } else { Flavour::FrozenSet };
                return self.set_from(flavour, loops, span);
            }
            (Native::Sorted | Native::SortedBy, [items, Expr { kind: ExprKind::Int(reverse), .. }])
                if let Some(loops) = Source::loops(items, frame) =>
            {
                values[0] = self.sequence_from(Kind::List, loops, span)?;
                values[1] = Value::Int(*reverse);
            }
            (Native::Join, [between, pieces]) if let Some(loops) = Source::loops(pieces, frame) => {
                values[0] = self.expression(between, frame)?;
                values[1] = self.sequence_from(Kind::List, loops, span)?;
            }
            _ => {
                for (value, argument) in values.iter_mut().zip(arguments) {
                    std::mem::forget(std::mem::replace(value, self.operand(argument, frame)?));
                }
            }
        }
        let call =
            &mut Call { evaluator: self, name: native.name(), arguments: &values[..arguments.len()], span };
        let result = match natives::body(native) {
            Body::Eager(run) => run(call)?,
            Body::Lazy(start) => start(call).and_then(|producer| self.produced_by(producer))?,
        };
        for value in &mut values[..arguments.len()] {
            std::mem::take(value).discard();
        }
        // What is left holds nothing.
        std::mem::forget(values);
        Ok(result)
    }

    /// The rarer forms.
    #[inline(never)]
    fn compound(&mut self, expr: &'m Expr, frame: &Frame<'m>) -> Eval<Value<'m>> {
        match &expr.kind {
            ExprKind::Then(pair) => {
                self.expression(&pair[0], frame)?;
                self.expression(&pair[1], frame)
            }
            ExprKind::Bind(variable, value) => {
                let value = self.expression(value, frame)?;
                self.write(*variable, frame, value.clone());
                Ok(value)
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let left = self.expression(&pair[0], frame)?;
                let decides = left.is_true() == matches!(expr.kind, ExprKind::Or(_));
                if decides { Ok(left) } else { self.expression(&pair[1], frame) }
            }
            ExprKind::Choose(parts) => {
                let [condition, then, otherwise] = &**parts;
                let chosen = if self.condition(condition, frame)? { then } else { otherwise };
                self.expression(chosen, frame)
            }
            ExprKind::Rest(items) => {
                let tuple = self.empty(Kind::Tuple, items.len())?;
                self.push_values(items, frame, &mut tuple.items.borrow_mut())?;
                Ok(Value::Sequence(tuple))
            }
            ExprKind::Spread(kind, runs) => {
                let sequence = self.empty(*kind, 0)?;
                for run in runs {
                    let items = self.expression(run, frame)?;
                    self.extend(&sequence, &items, run.span)?;
                }
                Ok(Value::Sequence(sequence))
            }
            ExprKind::Fold(fold) => self.fold(fold, frame),
            ExprKind::Generator(comprehension) => self.comprehension(comprehension, frame),
            ExprKind::Primitive(..) => unreachable!("only the prelude has these, and it is never evaluated"),
            _ => self.expression(expr, frame),
        }
    }

    #[inline(never)]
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

#[inline]
pub(crate) fn integer(value: &Value, span: Span) -> Eval<i64> {
    match value.integer() {
        Some(integer) => Ok(integer),
        None => not_an_integer(value, span),
    }
}

#[cold]
fn not_an_integer(value: &Value, span: Span) -> Eval<i64> {
    match value {
        Value::Float(_) => {
            let message = format!("an integer is needed here, not the float {value}");
            fail(span, message, "divide with `//`, or round with `int(...)`")
        }
        Value::None => fail(span, "a number is needed here, not None", "does a helper end without `return`?"),
        _ if value.sequence(Kind::Text).is_some() => {
            fail(span, format!("a number is needed here, not {value}"), "use `int(...)`")
        }
        _ => fail(span, format!("a number is needed here, not {value}"), "pick one item with `[index]`"),
    }
}
