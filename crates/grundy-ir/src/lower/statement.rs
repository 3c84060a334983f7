//! Statements.

use grundy_lang::arith::Binary;
use grundy_lang::kind::Kind;
use grundy_lang::source::Span;
use grundy_lang::tree::{Expr, ExprKind, Loop, Stmt, Target, Variable};

use super::aliasing::Depth;
use super::shape::Val;
use super::{Consumer, Halt, Lowered, Lowerer, Scope, prelude};
use crate::Label;

impl<'m> Lowerer<'m> {
    pub(super) fn block(&mut self, block: &'m [Stmt], scope: Scope<'_, 'm>) -> Lowered<()> {
        block.iter().try_for_each(|statement| self.deeper(|lowerer| lowerer.statement(statement, scope)))
    }

    fn statement(&mut self, statement: &'m Stmt, scope: Scope<'_, 'm>) -> Lowered<()> {
        self.require_plain_calls(statement, scope)?;
        if let Some(lowered) = self.gathering(statement, scope) {
            return lowered;
        }
        match statement {
            Stmt::Assign(targets, value) => {
                let value = self.change_or_value(value, scope)?;
                if let [Target::Name(Variable::Local(local))] = targets[..]
                    && self.is_outermost(statement, scope)
                {
                    self.start_afresh(scope.frame, local);
                }
                targets.iter().try_for_each(|target| self.assign(target, value.clone(), scope))
            }
            Stmt::Update(target, operator, value, span) => {
                self.update(target, *operator, value, *span, scope)
            }
            Stmt::If(arms, otherwise) => self.arms(arms, otherwise, scope),
            Stmt::For(target, items, repeat) => self.repeat(repeat, scope, |lowerer, _, turn| {
                lowerer.require_fresh(items, &repeat.changed, scope)?;
                let body =
                    |lowerer: &mut Self, item: Val| turn(lowerer, &|l| l.assign(target, item.clone(), scope));
                lowerer.iterate(items, scope, Consumer::Body(&body))
            }),
            Stmt::While(condition, repeat) => self.repeat(repeat, scope, |lowerer, after, turn| {
                let run = |lowerer: &mut Self, done| {
                    let test = |lowerer: &mut Self| {
                        let holds = lowerer.condition(condition, scope)?;
                        let fails = lowerer.code.not(holds);
                        lowerer.exit_if(fails, done)
                    };
                    let (body, _) = lowerer.capture(|lowerer| turn(lowerer, &test))?;
                    lowerer.code.push(crate::Stmt::Loop(body));
                    Err(Halt::Diverges)
                };
                if repeat.otherwise.is_empty() { run(lowerer, after) } else { lowerer.labelled(run) }
            }),
            Stmt::Break | Stmt::Continue => match scope.exits {
                Some((after, next)) => self.exit(if let Stmt::Break = statement { after } else { next }),
                None => self.give_up(),
            },
            Stmt::Return(value) => {
                let value = self.expression_or_none(value, scope)?;
                let value = self.with_nonlocals(scope.frame, value)?;
                self.return_value(scope.returns, &value)
            }
            Stmt::Yield(item) => self.produce(item, scope, scope.consumer),
            Stmt::YieldFrom(items) => self.iterate(items, scope, scope.consumer),
            Stmt::Assert(condition) => self.condition(condition, scope).map(|holds| self.code.require(holds)),
            Stmt::Discard(expr) => self.change_or_value(expr, scope).map(drop),
        }
    }

    /// Whether a statement is outside every loop and branch of its function.
    fn is_outermost(&self, statement: &Stmt, scope: Scope<'_, 'm>) -> bool {
        let body = &self.function(self.frames[scope.frame].function).body;
        body.as_ptr_range().contains(&std::ptr::from_ref(statement))
    }

    fn update(
        &mut self,
        target: &'m Target,
        operator: Binary,
        value: &'m Expr,
        span: Span,
        scope: Scope<'_, 'm>,
    ) -> Lowered<()> {
        self.span = span;
        let (old, index) = match target {
            Target::Name(variable) => {
                let old = self.read(*variable, scope)?;
                (self.present(old)?, None)
            }
            Target::Item(pair, _) => {
                let reads_items = pair[0].locals().iter().any(|local| value.locals().contains(local));
                let mut pair = self.expressions(&pair[..], scope)?;
                let old = if pair[0].kind() == Some(Kind::Dict) && !reads_items {
                    let key = self.key(&pair[1])?;
                    self.routine(prelude::VALUE_TO_UPDATE, [pair[0].clone(), key], scope)?
                } else {
                    self.subscript(&pair[0], &pair[1], scope)?
                };
                (old, pair.pop())
            }
            Target::Unpack(..) => return self.give_up(),
        };
        match target {
            _ if !old.kind().is_some_and(|kind| kind.is_mutable() || kind == Kind::Set) => {}
            Target::Name(variable) => {
                let local = self.unaliased_variable(*variable, Depth::Whole, scope)?;
                self.require_apart(value, local, scope)?;
            }
            _ => return self.dynamic("this changes something that has no name of its own"),
        }
        let extends = old.kind() == Some(Kind::List) && operator == Binary::Add;
        let operand = if extends { self.drained(value, scope)? } else { self.expression(value, scope)? };
        self.span = span;
        let new = if extends {
            self.concatenation(Kind::List, &[old, operand], scope.frame)?
        } else {
            self.binary(operator, &old, &operand, scope)?
        };
        match (target, index) {
            (Target::Item(pair, _), Some(index)) => self.set_item(&pair[0], index, new, scope),
            _ => self.assign(target, new, scope),
        }
    }

    fn set_item(&mut self, list: &'m Expr, index: Val, item: Val, scope: Scope<'_, 'm>) -> Lowered<()> {
        if let ExprKind::Index(pair) = &list.kind
            && let ExprKind::Read(variable) = pair[0].kind
        {
            let local = self.unaliased_variable(variable, Depth::Row, scope)?;
            let pair = self.expressions(&pair[..], scope)?;
            let row = self.subscript(&pair[0], &pair[1], scope)?;
            let row = self.with_item(row, index, item, scope)?;
            let rows = self.with_item(pair[0].clone(), pair[1].clone(), row, scope)?;
            return self.set_local(scope.frame, local, rows);
        }
        let local = self.unaliased_local(list, scope)?;
        let old = self.local(scope.frame, local)?;
        let new = self.with_item(old, index, item, scope)?;
        self.set_local(scope.frame, local, new)
    }

    /// A copy of a container, with one item set.
    fn with_item(&mut self, items: Val, index: Val, item: Val, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let arguments = [self.present(items)?, self.with_integers(&index)?, self.present(item)?];
        self.routine(prelude::SET_ITEM, arguments, scope)
    }

    fn arms(
        &mut self,
        arms: &'m [(Expr, Vec<Stmt>)],
        otherwise: &'m [Stmt],
        scope: Scope<'_, 'm>,
    ) -> Lowered<()> {
        let Some(((condition, block), rest)) = arms.split_first() else {
            return self.block(otherwise, scope);
        };
        let condition = self.condition(condition, scope)?;
        self.when(scope.frame, condition, |l| l.block(block, scope), |l| l.arms(rest, otherwise, scope))
    }

    /// Lowers a loop and its `else`. `drive` gets the label that `break` exits, and a function that
    /// writes one copy of the body after some code of the driver's own.
    fn repeat(
        &mut self,
        repeat: &'m Loop,
        scope: Scope<'_, 'm>,
        drive: impl FnOnce(
            &mut Self,
            Label,
            &dyn Fn(&mut Self, &dyn Fn(&mut Self) -> Lowered<()>) -> Lowered<()>,
        ) -> Lowered<()>,
    ) -> Lowered<()> {
        let states = self.forget(scope.frame, &repeat.assigned);
        let lowered = self.labelled(|lowerer, after| {
            drive(lowerer, after, &|lowerer, opening| {
                let lowered = opening(lowerer).and_then(|()| {
                    lowerer.labelled(|l, next| {
                        l.block(&repeat.body, Scope { exits: Some((after, next)), ..scope })
                    })
                });
                lowerer.restore(scope.frame, &states);
                lowered
            })?;
            lowerer.block(&repeat.otherwise, scope)
        });
        self.restore(scope.frame, &states);
        lowered
    }

    pub(super) fn assign(&mut self, target: &'m Target, value: Val, scope: Scope<'_, 'm>) -> Lowered<()> {
        match target {
            Target::Name(Variable::Local(local)) => self.set_local(scope.frame, *local, value),
            Target::Name(Variable::Global(_)) => self.give_up(),
            _ if value == Val::None => self.dynamic("this is None"),
            Target::Item(pair, span) => {
                let index = self.expression(&pair[1], scope)?;
                self.span = *span;
                self.set_item(&pair[0], index, value, scope)
            }
            Target::Unpack(targets, Some(star), span) => {
                self.span = *span;
                let count = |count: usize| Val::Int(crate::Operand::Const(count as i64));
                let arguments = [self.present(value)?, count(*star), count(targets.len() - 1 - star)];
                let pieces = self.routine(prelude::UNPACK_STARRED, arguments, scope)?;
                let [before, rest, after] =
                    <[_; 3]>::try_from(self.unpack(&pieces, 3)?).or_else(|_| self.give_up())?;
                let items = [
                    self.unpack(&before, *star)?,
                    vec![rest],
                    self.unpack(&after, targets.len() - 1 - star)?,
                ]
                .concat();
                targets.iter().zip(items).try_for_each(|(target, item)| self.assign(target, item, scope))
            }
            Target::Unpack(targets, None, _) => {
                let value = self.present(value)?;
                let items = self.unpack(&value, targets.len())?;
                targets.iter().zip(items).try_for_each(|(target, item)| self.assign(target, item, scope))
            }
        }
    }
}
