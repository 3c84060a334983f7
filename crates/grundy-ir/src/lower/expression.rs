//! Expressions.

use grundy_lang::arith::Binary;
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Expr, ExprKind, Variable};

use super::compare::VIEW_AS_SET;
use super::shape::Val;
use super::{Consumer, Lowered, Lowerer, Scope, prelude};
use crate::Operand::{self, Const};

impl<'m> Lowerer<'m> {
    pub(super) fn expression(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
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
            ExprKind::None => self.dynamic("this is None"),
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Read(variable) => self.read(*variable, scope),
            ExprKind::Capture(local) => self.local(scope.frame, *local),
            ExprKind::Then(pair) => {
                self.expression(&pair[0], scope)?;
                self.expression(&pair[1], scope)
            }
            ExprKind::Binary(Binary::Add, _) => self.sum_of_terms(expr, scope),
            ExprKind::Bind(variable, value) => {
                let value = self.expression(value, scope)?;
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
                let left = self.expression(&pair[0], scope)?;
                let holds = self.truth(&left)?;
                let right = |lowerer: &mut Self| lowerer.expression(&pair[1], scope);
                match expr.kind {
                    ExprKind::And(_) => self.branch(scope.frame, holds, right, |_| Ok(left)),
                    _ => self.branch(scope.frame, holds, |_| Ok(left), right),
                }
            }
            ExprKind::Compare(first, rest) => {
                let first = self.expression(first, scope)?;
                self.chain(&first, rest, scope)
            }
            ExprKind::Choose(parts) => {
                let holds = self.condition(&parts[0], scope)?;
                self.branch(
                    scope.frame,
                    holds,
                    |l| l.expression(&parts[1], scope),
                    |l| l.expression(&parts[2], scope),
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
                let arguments = self.expressions(arguments, scope)?;
                self.call(self.callee(*function, scope), arguments, scope.frame)
            }
            ExprKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, scope),
        }
    }

    /// `items[index]`.
    pub(super) fn subscript(&mut self, items: &Val, index: &Val, scope: Scope<'_, 'm>) -> Lowered<Val> {
        match items.kind() {
            Some(Kind::Dict) if index.shape().is_hashable() => {
                self.routine(prelude::DICT_VALUE, [items.clone(), index.clone()], scope)
            }
            Some(Kind::Dict | Kind::View | Kind::Set | Kind::FrozenSet) => self.give_up(),
            _ => self.integer(index).and_then(|index| self.index(items, index)),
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
            _ => self.give_up(),
        }
    }

    pub(super) fn truth(&mut self, value: &Val) -> Lowered<Operand> {
        let number = if let Val::Int(number) = value { *number } else { self.length(value)? };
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
            _ => self.expression(expr, scope)?,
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
            (Binary::Pow, Val::Int(a), Val::Int(Const(2))) => {
                Ok(Val::Int(self.code.binary(Binary::Mul, *a, *a)))
            }
            (Binary::Pow, Val::Int(Const(2)), Val::Int(b)) => {
                Ok(Val::Int(self.code.binary(Binary::Shl, Const(1), *b)))
            }
            (_, Val::Int(a), Val::Int(b)) => Ok(Val::Int(self.code.binary(operator, *a, *b))),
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
