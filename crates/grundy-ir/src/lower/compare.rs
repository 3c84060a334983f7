//! Equality, order and membership.

use std::cmp::Ordering;

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Expr, Relation};

use super::shape::Val;
use super::{Consumer, Lowered, Lowerer, Scope, prelude};
use crate::Operand::{self, Const};
use crate::Stmt;

pub(super) const VIEW_AS_SET: &str = "this uses a view of a dict as a set";

impl<'m> Lowerer<'m> {
    /// `left < b <= c ...`.
    pub(super) fn chain(
        &mut self,
        left: &Val,
        rest: &'m [(Relation, Expr)],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let Some(((relation, right), rest)) = rest.split_first() else { return Ok(Val::Int(Const(1))) };
        let (holds, right) = match *relation {
            Relation::IsNone(wanted) if rest.is_empty() => {
                return Ok(Val::Int(if wanted { self.code.not(left.is_some()) } else { left.is_some() }));
            }
            Relation::IsNone(_) => return self.dynamic("this is None"),
            Relation::In(wanted) if rest.is_empty() && self.is_lazy(right, scope) => {
                let found = self
                    .search(|l, body| l.iterate(right, scope, Consumer::Body(body)), &|l, item| {
                        l.equal(left, &item)
                    })?;
                (if wanted { found } else { self.code.not(found) }, Val::unit())
            }
            Relation::In(wanted) => {
                let right = self.expression(right, scope)?;
                let item = self.present(left.clone())?;
                let found = self.contains(&right, &item, scope)?;
                (if wanted { found } else { self.code.not(found) }, right)
            }
            Relation::Order(comparison) => {
                let right = self.expression_or_none(right, scope)?;
                if left.is_set() && right.is_set() && !comparison.is_equality() {
                    (self.order_sets(comparison, left, &right, scope)?, right)
                } else {
                    (self.compare(comparison, left, &right)?, right)
                }
            }
        };
        self.branch(
            scope.frame,
            holds,
            |lowerer| lowerer.chain(&right, rest, scope),
            |_| Ok(Val::Int(Const(0))),
        )
    }

    fn order_sets(
        &mut self,
        comparison: Comparison,
        left: &Val,
        right: &Val,
        scope: Scope<'_, 'm>,
    ) -> Lowered<Operand> {
        let pair = if comparison.holds(Ordering::Less) { [left, right] } else { [right, left] };
        let is_within = self.routine(prelude::IS_SUBSET, pair.map(Val::clone), scope)?;
        let is_within = self.truth(&is_within)?;
        let left_len = self.length(left)?;
        let right_len = self.length(right)?;
        let by_length = self.code.compare(comparison, left_len, right_len);
        Ok(self.code.select(is_within, by_length, Const(0)))
    }

    fn contains(&mut self, items: &Val, wanted: &Val, scope: Scope<'_, 'm>) -> Lowered<Operand> {
        let is_keyed = matches!(items.kind(), Some(Kind::Set | Kind::FrozenSet | Kind::Dict | Kind::View));
        let wanted = &if is_keyed { self.key(wanted)? } else { wanted.clone() };
        let by_prelude = match (items.kind(), items, wanted) {
            (Some(Kind::Bytes | Kind::ByteArray), ..) => return self.dynamic("this searches bytes"),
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
            _ => self.search(|l, body| l.each_item(items, Consumer::Body(body)), &|l, item| {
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
            (Val::None | Val::Optional { .. }, _) | (_, Val::None | Val::Optional { .. }) => {
                self.compare_optional(comparison, left, right)
            }
            _ if left.is_number() && right.is_number() => self.compare_numbers(comparison, left, right),
            _ if [left, right].iter().any(|side| side.kind().is_some_and(Kind::holds_bytes)) => {
                self.dynamic("this compares bytes")
            }
            (Val::Range { .. }, Val::Range { .. }) => self.dynamic("this compares two ranges"),
            _ if left.kind() == Some(Kind::Dict) && right.kind() == Some(Kind::Dict) => {
                self.dynamic("this compares two dicts")
            }
            _ if left.is_view() || right.is_view() => self.dynamic(VIEW_AS_SET),
            _ if left.is_set() && right.is_set() => {
                if !comparison.is_equality() {
                    return self.dynamic("this orders two sets");
                }
                self.compare(comparison, &left.as_kind(Kind::Tuple), &right.as_kind(Kind::Tuple))
            }
            _ if left.kind().is_none() || left.kind() != right.kind() => {
                if !comparison.is_equality() {
                    return self.give_up();
                }
                Ok(Const((comparison == Comparison::Ne).into()))
            }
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
