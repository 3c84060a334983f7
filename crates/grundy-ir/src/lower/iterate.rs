//! Iteration, and what becomes of its items.

use grundy_lang::arith::{Binary, Comparison};
use grundy_lang::kind::Kind;
use grundy_lang::library::Native;
use grundy_lang::tree::{Builtin, Clause, Expr, ExprKind};

use super::shape::{Shape, Val};
use super::{Consumer, Lowered, Lowerer, Scope, groups};
use crate::Operand::Const;

/// The most copies of a loop's body that unrolling makes, over all the loops around it.
const MOST_COPIES: usize = 64;
/// A constant range this short is unrolled, so that what depends on its values becomes constant.
const LONGEST_UNROLLED_RANGE: i64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}

impl<'m> Lowerer<'m> {
    /// Gives the items of `items` to `consumer`. Generators are inlined, and never exist as values.
    pub(super) fn iterate(
        &mut self,
        items: &'m Expr,
        scope: Scope<'_, 'm>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        self.span = items.span;
        self.deeper(|lowerer| match &items.kind {
            ExprKind::Generator(comprehension) if comprehension.binds => {
                lowerer.dynamic("this comprehension has a `:=`")
            }
            ExprKind::Generator(comprehension) => {
                if let Some((local, receiver)) = &comprehension.receiver {
                    let receiver = lowerer.expression(receiver, scope)?;
                    lowerer.set_local(scope.frame, *local, receiver)?;
                }
                lowerer.clauses(&comprehension.clauses, &comprehension.element, scope, consumer)
            }
            ExprKind::Native(Native::Groupby, _) if !lowerer.can_list_groups(items, scope) => {
                lowerer.dynamic("a group of this is kept, or read more than once")
            }
            ExprKind::Native(native, arguments) if lowerer.is_lazy(items, scope) => {
                lowerer.iterate_native(*native, arguments, scope, consumer)
            }
            ExprKind::Call(function, arguments) if lowerer.is_lazy(items, scope) => {
                let function = lowerer.callee(*function, scope);
                let arguments = lowerer.call_arguments(function, arguments, scope)?;
                lowerer.call_generator(function, arguments, scope.frame, consumer)
            }
            ExprKind::Builtin(Builtin::Reversed, arguments) => {
                let items = lowerer.expression(&arguments[0], scope)?;
                if items.is_set() || items.kind() == Some(Kind::Dict) {
                    lowerer.give_up()
                } else {
                    lowerer.each_item_towards(&items, Direction::Backward, consumer)
                }
            }
            // The solver takes every item and changes nothing, so the list need not be built first.
            ExprKind::Builtin(Builtin::Collect(_), arguments) if matches!(consumer, Consumer::Moves) => {
                lowerer.iterate(&arguments[0], scope, consumer)
            }
            _ => {
                let items = lowerer.expression(items, scope)?;
                lowerer.each_item(&items, consumer)
            }
        })
    }

    fn can_list_groups(&self, groupby: &Expr, scope: Scope<'_, 'm>) -> bool {
        groups::are_read_once(self.function(self.frames[scope.frame].function), groupby)
    }

    fn clauses(
        &mut self,
        clauses: &'m [Clause],
        element: &'m Expr,
        scope: Scope<'_, 'm>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        let Some((clause, inner)) = clauses.split_first() else {
            return self.produce(element, scope, consumer);
        };
        let assigned: Vec<_> = clauses.iter().flat_map(|clause| clause.target.locals()).collect();
        self.require_fresh(&clause.items, &assigned, scope)?;
        let body = |lowerer: &mut Self, item| {
            lowerer.assign(&clause.target, item, scope)?;
            lowerer.filtered(&clause.conditions, scope, &|lowerer| {
                lowerer.clauses(inner, element, scope, consumer)
            })
        };
        self.iterate(&clause.items, scope, Consumer::Body(&body))
    }

    fn filtered(
        &mut self,
        conditions: &'m [Expr],
        scope: Scope<'_, 'm>,
        then: &dyn Fn(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let Some((condition, rest)) = conditions.split_first() else { return then(self) };
        let condition = self.condition(condition, scope)?;
        self.when(scope.frame, condition, |lowerer| lowerer.filtered(rest, scope, then), |_| Ok(()))
    }

    /// Gives the items of a sequence or a range to `consumer`.
    pub(super) fn each_item(&mut self, items: &Val, consumer: Consumer<'_, 'm>) -> Lowered<()> {
        self.each_item_towards(items, Direction::Forward, consumer)
    }

    fn each_item_towards(
        &mut self,
        items: &Val,
        direction: Direction,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        if let Val::Fixed(Kind::Dict, columns) = items {
            return self.each_item_towards(&columns[0], direction, consumer);
        }
        let len = self.length(items)?;
        let unrolled = match (items, len) {
            (Val::Fixed(_, items), _) if Shape::join_all(items.iter().map(Val::shape)).is_none() => {
                items.len()
            }
            (Val::Fixed(..), Const(len)) | (Val::Range { .. }, Const(len @ ..=LONGEST_UNROLLED_RANGE)) => {
                let len = len as usize;
                if len * self.copies <= MOST_COPIES { len } else { 0 }
            }
            _ => 0,
        };
        if unrolled > 0 {
            let copies = self.copies;
            self.copies = copies.saturating_mul(unrolled).min(MOST_COPIES);
            let lowered = (0..unrolled).try_for_each(|turn| {
                let offset = match direction {
                    Direction::Forward => turn,
                    Direction::Backward => unrolled - 1 - turn,
                };
                let item = self.element(items, Const(offset as i64))?;
                self.consume(item, consumer)
            });
            self.copies = copies;
            return lowered;
        }
        // A range is counted through directly, and anything else by its offsets.
        let [mut start, mut step, count] = match *items {
            Val::Range { start, step, count } => [start, step, count],
            _ => [Const(0), Const(1), len],
        };
        if direction == Direction::Backward {
            let last = self.code.binary(Binary::Sub, count, Const(1));
            start = self.code.advance(start, step, last);
            step = self.code.binary(Binary::Sub, Const(0), step);
        }
        self.counted([start, step, count], |lowerer, value| {
            let item = if let Val::Range { .. } = items {
                Val::Int(value)
            } else {
                lowerer.element(items, value)?
            };
            lowerer.consume(item, consumer)
        })
    }

    /// Gives the value of `item` to `consumer`: a `yield`.
    pub(super) fn produce(
        &mut self,
        item: &'m Expr,
        scope: Scope<'_, 'm>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        match consumer {
            Consumer::Moves => self.report(item, scope),
            Consumer::Body(_) => self.expression(item, scope).and_then(|value| self.consume(value, consumer)),
        }
    }

    pub(super) fn consume(&mut self, item: Val, consumer: Consumer<'_, 'm>) -> Lowered<()> {
        match consumer {
            Consumer::Moves => self.report_value(item),
            Consumer::Body(body) => self.deeper(|lowerer| body(lowerer, item)),
        }
    }

    /// The items of a value that must have exactly `count` of them.
    pub(super) fn unpack(&mut self, items: &Val, count: usize) -> Lowered<Vec<Val>> {
        let len = self.length(items)?;
        let fits = self.code.compare(Comparison::Eq, len, Const(count as i64));
        self.code.require(fits);
        (0..count as i64).map(|offset| self.element(items, Const(offset))).collect()
    }
}
