//! Expressions.

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Expr, ExprKind, Variable};

use super::compare::VIEW_AS_SET;
use super::shape::Val;
use super::{Consumer, Lowered, Lowerer, Scope, prelude};
use crate::Operand::{self, Const};

impl<'m> Lowerer<'m> {
    /// The value of an expression, which is not None.
    pub(super) fn expression(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let value = self.expression_or_none(expr, scope)?;
        if let ExprKind::None = expr.kind {
            return self.dynamic("this is None");
        }
        self.present(value)
    }

    pub(super) fn expression_or_none(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        self.span = expr.span;
        let value = self.deeper(|lowerer| lowerer.expression_kind(expr, scope));
        self.span = expr.span;
        value
    }

    pub(super) fn expressions(&mut self, exprs: &'m [Expr], scope: Scope<'_, 'm>) -> Lowered<Vec<Val>> {
        let span = self.span;
        let values = exprs.iter().map(|expr| self.expression(expr, scope)).collect();
        self.span = span;
        values
    }

    fn expression_kind(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        match &expr.kind {
            ExprKind::Int(value) => Ok(Val::Int(Const(*value))),
            ExprKind::None => Ok(Val::None),
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Read(variable) => self.read(*variable, scope),
            ExprKind::Capture(local) => self.local(scope.frame, *local),
            ExprKind::Then(pair) => {
                self.expression_or_none(&pair[0], scope)?;
                self.expression_or_none(&pair[1], scope)
            }
            ExprKind::Binary(Binary::Add, _) => self.sum_of_terms(expr, scope),
            ExprKind::Bind(variable, value) => {
                let value = self.expression_or_none(value, scope)?;
                match variable {
                    Variable::Local(local) => {
                        self.set_local(scope.frame, *local, value.clone())?;
                        Ok(value)
                    }
                    Variable::Global(_) => self.give_up(),
                }
            }
            ExprKind::Binary(operator, pair) => {
                let pair = self.expressions(&pair[..], scope)?;
                self.binary(*operator, &pair[0], &pair[1], scope)
            }
            ExprKind::Not(operand) => {
                self.condition(operand, scope).map(|holds| Val::Int(self.code.not(holds)))
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let left = self.expression_or_none(&pair[0], scope)?;
                let holds = self.truth(&left)?;
                let right = |lowerer: &mut Self| lowerer.expression_or_none(&pair[1], scope);
                match expr.kind {
                    ExprKind::And(_) => self.branch(scope.frame, holds, right, |_| Ok(left)),
                    _ => self.branch(scope.frame, holds, |_| Ok(left), right),
                }
            }
            ExprKind::Compare(first, rest) => {
                let first = self.expression_or_none(first, scope)?;
                self.chain(&first, rest, scope)
            }
            ExprKind::Choose(parts) => {
                let holds = self.condition(&parts[0], scope)?;
                self.branch(
                    scope.frame,
                    holds,
                    |l| l.expression_or_none(&parts[1], scope),
                    |l| l.expression_or_none(&parts[2], scope),
                )
            }
            ExprKind::Sequence(kind, items) => {
                let items = self.expressions(items, scope)?;
                self.sequence(*kind, items)
            }
            ExprKind::Rest(items) => {
                self.expressions(items, scope).and_then(|items| self.sequence(Kind::Tuple, items))
            }
            ExprKind::Spread(kind, runs) => {
                let runs = runs.iter().map(|run| self.drained(run, scope)).collect::<Lowered<Vec<_>>>()?;
                self.span = expr.span;
                self.concatenation(*kind, &runs, scope.frame)
            }
            ExprKind::Index(pair) => {
                self.expressions(&pair[..], scope).and_then(|pair| self.subscript(&pair[0], &pair[1], scope))
            }
            ExprKind::Slice(parts) => self.slice(parts, scope),
            ExprKind::Fold(fold) => self.fold(fold, scope),
            ExprKind::Native(native, arguments) => self.native(*native, arguments, scope),
            ExprKind::Primitive(primitive, arguments) => self.primitive(*primitive, arguments, scope),
            ExprKind::Generator(_) => self.dynamic("this generator is kept for later, not read at once"),
            ExprKind::Call(function, arguments) => {
                self.call_helper(self.callee(*function, scope), arguments, scope)
            }
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, scope),
        }
    }

    /// `items[index]`.
    pub(super) fn subscript(&mut self, items: &Val, index: &Val, scope: Scope<'_, 'm>) -> Lowered<Val> {
        match items.kind() {
            Some(Kind::Dict) => {
                let key = self.key(index)?;
                self.routine(prelude::DICT_VALUE, [items.clone(), key], scope)
            }
            Some(Kind::View | Kind::Set | Kind::FrozenSet) => self.give_up(),
            _ => self.integer(index).and_then(|index| self.index(items, index)),
        }
    }

    /// A value that is looked for in a set or a dict.
    pub(super) fn key(&mut self, value: &Val) -> Lowered<Val> {
        let key = self.with_integers(value)?;
        match key {
            Val::Float(_) => self.dynamic("this uses a float as a key"),
            _ if key.shape().is_hashable() => Ok(key),
            _ => self.give_up(),
        }
    }

    pub(super) fn read(&mut self, variable: Variable, scope: Scope<'_, 'm>) -> Lowered<Val> {
        match variable {
            Variable::Local(local) => self.local(scope.frame, local),
            Variable::Global(global) => self.global(global),
        }
    }

    pub(super) fn integer(&mut self, value: &Val) -> Lowered<Operand> {
        match value {
            Val::Int(operand) => Ok(*operand),
            Val::Number { is_float, word } => {
                let is_integer = self.code.not(*is_float);
                self.code.require(is_integer);
                Ok(*word)
            }
            Val::Optional { .. } => self.present(value.clone()).and_then(|value| self.integer(&value)),
            _ => self.give_up(),
        }
    }

    pub(super) fn truth(&mut self, value: &Val) -> Lowered<Operand> {
        let number = match value {
            Val::Int(number) => *number,
            Val::None => Const(0),
            Val::Float(_) | Val::Number { .. } => {
                self.compare_numbers(Comparison::Ne, value, &Val::Int(Const(0)))?
            }
            Val::Optional { is_some, value } => {
                let truth = self.truth(value)?;
                self.code.select(*is_some, truth, Const(0))
            }
            _ => self.length(value)?,
        };
        Ok(self.code.truth(number))
    }

    /// An expression whose truth is all that matters, as 1 or 0.
    pub(super) fn condition(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Operand> {
        let value = match &expr.kind {
            ExprKind::And(pair) | ExprKind::Or(pair) => {
                let left = self.deeper(|lowerer| lowerer.condition(&pair[0], scope))?;
                let right = |lowerer: &mut Self| lowerer.condition(&pair[1], scope).map(Val::Int);
                match expr.kind {
                    ExprKind::And(_) => self.branch(scope.frame, left, right, |_| Ok(Val::Int(Const(0))))?,
                    _ => self.branch(scope.frame, left, |_| Ok(Val::Int(Const(1))), right)?,
                }
            }
            _ => self.expression_or_none(expr, scope)?,
        };
        self.truth(&value)
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: &Val,
        right: &Val,
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        match (operator, left, right) {
            _ if left.is_number() && right.is_number() => self.arithmetic(operator, left, right),
            (Binary::Mod, ..) if left.kind() == Some(Kind::Text) => {
                self.dynamic("this formats with `%`, and not with an f-string")
            }
            _ if left.is_view() || right.is_view() => self.dynamic(VIEW_AS_SET),
            (Binary::Add, ..) => self.joined(&[left.clone(), right.clone()], scope.frame),
            (Binary::Or | Binary::And | Binary::Sub | Binary::Xor, ..) if left.is_set() && right.is_set() => {
                let routine = match operator {
                    Binary::Or => prelude::UNION,
                    Binary::And => prelude::INTERSECTION,
                    Binary::Sub => prelude::DIFFERENCE,
                    _ => prelude::SYMMETRIC_DIFFERENCE,
                };
                self.routine(routine, [left.clone(), right.clone()], scope)
            }
            (Binary::Mul, items, Val::Int(times)) | (Binary::Mul, Val::Int(times), items) => {
                match (items, items.kind(), *times) {
                    (_, Some(Kind::Set | Kind::FrozenSet | Kind::Dict | Kind::View), _) => self.give_up(),
                    (Val::Fixed(kind, items), _, Const(times @ 0..=32)) => self.sequence(
                        *kind,
                        std::iter::repeat_n(&items[..], times as usize).flatten().cloned().collect(),
                    ),
                    (_, Some(kind), times) => self.collect(kind, scope.frame, |lowerer, body| {
                        lowerer.counted([Const(0), Const(1), times], |l, _| {
                            l.each_item(&items.as_kind(Kind::Tuple), Consumer::Body(body))
                        })
                    }),
                    _ => self.give_up(),
                }
            }
            _ => self.give_up(),
        }
    }
}
