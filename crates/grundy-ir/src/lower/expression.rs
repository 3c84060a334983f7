//! Expressions.

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Expr, ExprKind, Relation, Variable};

use super::shape::Val;
use super::{Consumer, Lowered, Lowerer, Scope, prelude};
use crate::Operand::{self, Const};
use crate::Stmt;

const VIEW_AS_SET: &str = "this uses a view of a dict as a set";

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
                        self.set_local(scope.frame, *local, value.clone()).map(|()| value)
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
                            l.each_item(&items.as_kind(Kind::Tuple), false, Consumer::Body(body))
                        })
                    }),
                    _ => self.give_up(),
                }
            }
            _ => self.give_up(),
        }
    }

    /// `left < b <= c ...`.
    fn chain(&mut self, left: &Val, rest: &'m [(Relation, Expr)], scope: Scope<'_, 'm>) -> Lowered<Val> {
        let Some(((relation, right), rest)) = rest.split_first() else { return Ok(Val::Int(Const(1))) };
        let (holds, right) = match (*relation, &right.kind) {
            // Nothing in compiled code is None.
            (Relation::IsNone(wanted), _) if rest.is_empty() => return Ok(Val::Int(Const((!wanted).into()))),
            (Relation::IsNone(_), _) => return self.dynamic("this is None"),
            (Relation::In(wanted), _) if rest.is_empty() && self.is_lazy(right, scope) => {
                let found = self
                    .search(|l, body| l.iterate(right, scope, Consumer::Body(body)), &|l, item| {
                        l.equal(left, &item)
                    })?;
                (if wanted { found } else { self.code.not(found) }, Val::unit())
            }
            (Relation::In(wanted), _) => {
                let right = self.expression(right, scope)?;
                let found = self.contains(&right, left, scope)?;
                (if wanted { found } else { self.code.not(found) }, right)
            }
            (Relation::Order(comparison), _) => {
                let right = self.expression(right, scope)?;
                (self.compare(comparison, left, &right)?, right)
            }
        };
        self.branch(
            scope.frame,
            holds,
            |lowerer| lowerer.chain(&right, rest, scope),
            |_| Ok(Val::Int(Const(0))),
        )
    }

    fn contains(&mut self, items: &Val, wanted: &Val, scope: Scope<'_, 'm>) -> Lowered<Operand> {
        let by_prelude = match (items.kind(), items, wanted) {
            (Some(Kind::Set | Kind::FrozenSet | Kind::Dict | Kind::View), ..)
                if !wanted.shape().is_hashable() =>
            {
                return self.give_up();
            }
            (Some(Kind::Text), _, Val::Fixed(Kind::Text, one)) if one.len() == 1 => {
                return self.contains(&items.as_kind(Kind::Tuple), &one[0], scope);
            }
            (Some(Kind::Text), ..) => Some(prelude::IN_TEXT),
            (Some(Kind::Dict), ..) => Some(prelude::IN_DICT),
            (_, Val::Stored { .. }, _) if items.is_set() => Some(prelude::IN_SET),
            _ => None,
        };
        if let Some(routine) = by_prelude {
            let found = self.routine(routine, [items.clone(), wanted.clone()], scope)?;
            return self.truth(&found);
        }
        match (items, wanted) {
            (&Val::Range { start, step, count }, &Val::Int(value)) => {
                let distance = self.code.binary(Binary::Sub, value, start);
                let [index, rest] =
                    [Binary::Div, Binary::Mod].map(|operator| self.code.binary(operator, distance, step));
                let tests = [
                    (Comparison::Eq, rest, Const(0)),
                    (Comparison::Ge, index, Const(0)),
                    (Comparison::Lt, index, count),
                ];
                Ok(tests.into_iter().fold(Const(1), |all, (comparison, a, b)| {
                    let holds = self.code.compare(comparison, a, b);
                    self.code.select(all, holds, Const(0))
                }))
            }
            (Val::Fixed(_, items), _) => items.iter().try_fold(Const(0), |any, item| {
                let equal = self.equal(wanted, item)?;
                Ok(self.code.select(any, Const(1), equal))
            }),
            _ => self.search(|l, body| l.each_item(items, false, Consumer::Body(body)), &|l, item| {
                l.equal(wanted, &item)
            }),
        }
    }

    /// Whether any item that `produce` gives passes `test`. It stops at the first.
    pub(super) fn search(
        &mut self,
        produce: impl FnOnce(&mut Self, super::Body<'_, 'm>) -> Lowered<()>,
        test: &dyn Fn(&mut Self, Val) -> Lowered<Operand>,
    ) -> Lowered<Operand> {
        let found = self.code.slot();
        self.code.push(Stmt::Set(found, Const(1)));
        self.labelled(|lowerer, label| {
            produce(lowerer, &|lowerer, item| {
                let passes = test(lowerer, item)?;
                lowerer.exit_if(passes, label)
            })?;
            lowerer.code.push(Stmt::Set(found, Const(0)));
            Ok(())
        })?;
        Ok(self.code.get(found))
    }

    fn equal(&mut self, left: &Val, right: &Val) -> Lowered<Operand> {
        self.compare(Comparison::Eq, left, right)
    }

    pub(super) fn compare(&mut self, comparison: Comparison, left: &Val, right: &Val) -> Lowered<Operand> {
        self.spend(1)?;
        match (left, right) {
            (Val::Int(a), Val::Int(b)) => Ok(self.code.compare(comparison, *a, *b)),
            (Val::Range { .. }, Val::Range { .. }) => self.dynamic("this compares two ranges"),
            _ if left.kind() == Some(Kind::Dict) && right.kind() == Some(Kind::Dict) => {
                self.dynamic("this compares two dicts")
            }
            _ if left.is_view() || right.is_view() => self.dynamic(VIEW_AS_SET),
            _ if left.is_set() && right.is_set() => match comparison.is_equality() {
                true => self.compare(comparison, &left.as_kind(Kind::Tuple), &right.as_kind(Kind::Tuple)),
                false => self.dynamic("this orders two sets"),
            },
            _ if left.kind().is_none() || left.kind() != right.kind() => match comparison.is_equality() {
                true => Ok(Const((comparison == Comparison::Ne).into())),
                false => self.give_up(),
            },
            // The first items that differ decide, and the lengths if there are none.
            (Val::Fixed(_, a), Val::Fixed(_, b)) => {
                let by_length = Const(comparison.holds(a.len().cmp(&b.len())).into());
                a.iter().zip(b.iter()).rev().try_fold(by_length, |later, (a, b)| {
                    let same = self.equal(a, b)?;
                    let here = self.compare(comparison, a, b)?;
                    Ok(self.code.select(same, later, here))
                })
            }
            (Val::Fixed(_, known), other) | (other, Val::Fixed(_, known)) if comparison.is_equality() => {
                let same = self.matches(known, other)?;
                Ok(if comparison == Comparison::Eq { same } else { self.code.not(same) })
            }
            _ => self.compare_by_loop(comparison, left, right),
        }
    }

    /// Whether a stored sequence has just these items.
    fn matches(&mut self, known: &[Val], stored: &Val) -> Lowered<Operand> {
        let same = self.code.slot();
        let len = self.length(stored)?;
        self.code.push(Stmt::Set(same, Const(0)));
        self.labelled(|lowerer, label| {
            let differs = lowerer.code.compare(Comparison::Ne, len, Const(known.len() as i64));
            lowerer.exit_if(differs, label)?;
            let all = known.iter().zip(0..).try_fold(Const(1), |all, (item, at)| {
                let equal = lowerer.item(stored, Const(at)).and_then(|other| lowerer.equal(item, &other))?;
                Ok(lowerer.code.select(all, equal, Const(0)))
            })?;
            lowerer.code.push(Stmt::Set(same, all));
            Ok(())
        })?;
        Ok(self.code.get(same))
    }

    fn compare_by_loop(&mut self, comparison: Comparison, left: &Val, right: &Val) -> Lowered<Operand> {
        let result = self.code.slot();
        let left_len = self.length(left)?;
        let right_len = self.length(right)?;
        let shorter = self.code.binary(Binary::Min, left_len, right_len);
        self.labelled(|lowerer, label| {
            lowerer.counted([Const(0), Const(1), shorter], |lowerer, offset| {
                let a = lowerer.item(left, offset)?;
                let b = lowerer.item(right, offset)?;
                let differ = lowerer.compare(Comparison::Ne, &a, &b)?;
                let here = lowerer.compare(comparison, &a, &b)?;
                lowerer.code.push(Stmt::Set(result, here));
                lowerer.exit_if(differ, label)
            })?;
            let by_length = lowerer.code.compare(comparison, left_len, right_len);
            lowerer.code.push(Stmt::Set(result, by_length));
            Ok(())
        })?;
        Ok(self.code.get(result))
    }
}
