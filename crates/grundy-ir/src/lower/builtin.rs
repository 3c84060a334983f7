//! Built-in functions.

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::kind::{Kind, Type};
use grundy_lang::tree::{Builtin, Expr, ExprKind, Fold};

use super::shape::Val;
use super::storage::key;
use super::{Consumer, Lowered, Lowerer, Scope, prelude};
use crate::Operand::{self, Const};
use crate::{Op, Stmt};

impl<'m> Lowerer<'m> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let each = |lowerer: &mut Self, body: super::Body<'_, 'm>| {
            lowerer.iterate(&arguments[0], scope, Consumer::Body(body))
        };
        match builtin {
            Builtin::Reversed => self.dynamic("this generator is kept for later, not read at once"),
            Builtin::Collect(kind) if self.is_lazy(&arguments[0], scope) => {
                self.collect(kind, scope.frame, each)
            }
            // Nothing in the heap ever changes, so a copy can share it.
            Builtin::Collect(kind) => match &self.expressions(arguments, scope)?[..] {
                [
                    items @ Val::Stored {
                        kind: Kind::Tuple | Kind::List | Kind::Set | Kind::FrozenSet | Kind::View,
                        ..
                    },
                ] => Ok(items.as_kind(kind)),
                [items @ Val::Fixed(Kind::Tuple | Kind::List, _)]
                    if matches!(kind, Kind::Tuple | Kind::List) =>
                {
                    Ok(items.as_kind(kind))
                }
                items => {
                    self.collect(kind, scope.frame, |l, body| l.each_item(&items[0], Consumer::Body(body)))
                }
            },
            Builtin::Extreme(better) => self.extreme(better, arguments, scope),
            Builtin::Sum => self.sum(&arguments[0], &arguments[1], scope),
            Builtin::Find(true) => self.search(each, &|lowerer, item| lowerer.truth(&item)).map(Val::Int),
            Builtin::Find(false) => {
                let fails = self.search(each, &|lowerer, item| {
                    lowerer.truth(&item).map(|holds| lowerer.code.not(holds))
                })?;
                Ok(Val::Int(self.code.not(fails)))
            }
            Builtin::Len => {
                let items = self.expression(&arguments[0], scope)?;
                self.length(&items).map(Val::Int)
            }
            Builtin::Range => {
                let numbers = self.integers(arguments, scope)?;
                Ok(self.range(numbers[0], numbers[1], numbers[2]))
            }
            Builtin::Int => self.int(&arguments[0], scope),
            Builtin::Round(rounding) => self.rounded(rounding, &arguments[0], scope),
            Builtin::Unary(operation) => {
                self.expression(&arguments[0], scope).and_then(|a| self.unary(operation, &a))
            }
            Builtin::Negate => self.expression(&arguments[0], scope).and_then(|a| self.negate(&a)),
            Builtin::Float => self.expression(&arguments[0], scope).and_then(|a| self.as_float(&a)),
            Builtin::FloatUnary(operation) => {
                self.expression(&arguments[0], scope).and_then(|a| self.float_unary(operation, &a))
            }
            Builtin::FloatBinary(operation) => self
                .expressions(arguments, scope)
                .and_then(|pair| self.float_binary(operation, &pair[0], &pair[1])),
            Builtin::Divide => {
                self.expressions(arguments, scope).and_then(|pair| self.divide(&pair[0], &pair[1]))
            }
            Builtin::IsInstance(wanted) => {
                self.expression(&arguments[0], scope).and_then(|value| self.is_instance(&value, wanted))
            }
            Builtin::PowMod => {
                self.integers(arguments, scope).map(|n| Val::Int(self.code.op(Op::PowMod(n[0], n[1], n[2]))))
            }
            Builtin::Divmod => {
                let pair = self.expressions(arguments, scope)?;
                if !pair.iter().all(Val::is_number) {
                    return self.give_up();
                }
                let quotient = self.arithmetic(Binary::Div, &pair[0], &pair[1])?;
                let remainder = self.arithmetic(Binary::Mod, &pair[0], &pair[1])?;
                Ok(Val::Fixed(Kind::Tuple, [quotient, remainder].into()))
            }
            Builtin::Gcd => {
                let mut numbers = self.integers(arguments, scope)?;
                numbers.resize(numbers.len().max(2), Const(0));
                Ok(Val::Int(
                    numbers[1..]
                        .iter()
                        .fold(numbers[0], |gcd, &next| self.code.binary(Binary::Gcd, gcd, next)),
                ))
            }
        }
    }

    fn is_instance(&mut self, value: &Val, wanted: Type) -> Lowered<Val> {
        self.by_type(value, &|lowerer, value| {
            let own = match value {
                Val::Int(_) if wanted == Type::Bool => return lowerer.dynamic("this tells True from 1"),
                Val::Int(_) => Some(Type::Int),
                Val::Float(_) => Some(Type::Float),
                Val::Range { .. } => Some(Type::Range),
                _ => value.kind().map(Type::Container),
            };
            Ok(Val::Int(Const((own == Some(wanted)).into())))
        })
    }

    fn integers(&mut self, exprs: &'m [Expr], scope: Scope<'_, 'm>) -> Lowered<Vec<Operand>> {
        self.expressions(exprs, scope)?.iter().map(|value| self.integer(value)).collect()
    }

    pub(super) fn range(&mut self, start: Operand, stop: Operand, step: Operand) -> Val {
        let count = match step {
            Const(1) => self.code.binary(Binary::Sub, stop, start),
            Const(-1) => self.code.binary(Binary::Sub, start, stop),
            // Rounding up is rounding the negation down. A step of zero gives up, as it should.
            _ => {
                let back = self.code.binary(Binary::Sub, start, stop);
                let steps_back = self.code.binary(Binary::Div, back, step);
                self.code.binary(Binary::Sub, Const(0), steps_back)
            }
        };
        Val::Range { start, step, count }
    }

    fn extreme(&mut self, better: Comparison, arguments: &'m [Expr], scope: Scope<'_, 'm>) -> Lowered<Val> {
        let operator = if better == Comparison::Lt { Binary::Min } else { Binary::Max };
        let best = self.storage(key((self.frames[scope.frame].key, self.span, "best")));
        let items = match arguments[0].kind {
            ExprKind::Sequence(..) | ExprKind::Read(_) => Some(self.expression(&arguments[0], scope)?),
            _ => None,
        };
        let default = self.expressions(&arguments[1..], scope)?;
        // The usual `min(a, b)` stays an operation that the analyses can read.
        if let Some(Val::Fixed(kind, items)) = &items
            && *kind != Kind::Text
            && let [Val::Int(first), rest @ ..] = &items[..]
            && rest.iter().all(|item| matches!(item, Val::Int(_)))
        {
            let best = rest
                .iter()
                .try_fold(*first, |a, b| self.integer(b).map(|b| self.code.binary(operator, a, b)));
            return best.map(Val::Int);
        }
        let found = self.code.slot();
        self.code.push(Stmt::Set(found, Const(0)));
        if let Some(default) = default.first() {
            self.store(best, default)?;
        }
        let keep_better = |lowerer: &mut Self, item: Val| {
            let store = |lowerer: &mut Self| lowerer.store(best, &item);
            let challenge = |lowerer: &mut Self| {
                let held = lowerer.load(best)?;
                let wins = lowerer.compare(better, &item, &held)?;
                lowerer.when(scope.frame, wins, store, |_| Ok(()))
            };
            let has_best = lowerer.code.get(found);
            let first = Stmt::Set(found, Const(1));
            let is_first = lowerer.code.not(has_best);
            lowerer.code.push(first);
            lowerer.when(scope.frame, is_first, store, challenge)
        };
        match items {
            Some(items) => self.each_item(&items, Consumer::Body(&keep_better))?,
            None => self.iterate(&arguments[0], scope, Consumer::Body(&keep_better))?,
        }
        if default.is_empty() {
            let found = self.code.get(found);
            self.code.require(found);
        }
        self.load(best)
    }

    pub(super) fn fold(&mut self, fold: &'m Fold, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let total = self.storage(key((self.frames[scope.frame].key, self.span, "total")));
        let step = |lowerer: &mut Self, item: Val| {
            let old = lowerer.load(total)?;
            lowerer.set_local(scope.frame, fold.total, old)?;
            lowerer.set_local(scope.frame, fold.item, item)?;
            lowerer.expression(&fold.step, scope).and_then(|new| lowerer.store(total, &new))
        };
        if let Some(start) = &fold.start {
            let start = self.expression(start, scope)?;
            self.store(total, &start)?;
            self.iterate(&fold.items, scope, Consumer::Body(&step))?;
        } else {
            let items = self.drained(&fold.items, scope)?;
            let pair = self.routine(prelude::HEAD_AND_TAIL, [items], scope)?;
            let pair = self.unpack(&pair, 2)?;
            self.store(total, &pair[0])?;
            self.each_item(&pair[1], Consumer::Body(&step))?;
        }
        self.load(total)
    }

    fn sum(&mut self, items: &'m Expr, start: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let total = self.storage(key((self.frames[scope.frame].key, self.span, "total")));
        let start = self.expression(start, scope)?;
        if start.kind() == Some(Kind::Text) {
            return self.give_up();
        }
        self.store(total, &start)?;
        let add = |lowerer: &mut Self, item: Val| {
            let old = lowerer.load(total)?;
            let new = lowerer.binary(Binary::Add, &old, &item, scope)?;
            lowerer.store(total, &new)
        };
        self.iterate(items, scope, Consumer::Body(&add))?;
        self.load(total)
    }
}
