//! Statements.

use grundy_core::number::counted;

use super::value::{Frame, Value};
use super::{Each, Eval, Evaluator, fail, with_stack};
use crate::arith::Binary;
use crate::source::Span;
use crate::tree::{Expr, Kind, Loop, Stmt, Target};

/// Where control goes after a statement.
pub(super) enum Next<'m> {
    Onward,
    Break,
    Continue,
    Return(Value<'m>),
    /// The reader of this generator wants no more.
    Abandon,
}

impl<'m> Evaluator<'m> {
    pub(super) fn block(
        &mut self,
        block: &'m [Stmt],
        frame: &Frame<'m>,
        each: Each<'_, 'm>,
    ) -> Eval<Next<'m>> {
        with_stack(|| {
            for statement in block {
                self.tick()?;
                match self.statement(statement, frame, each)? {
                    Next::Onward => {}
                    other => return Ok(other),
                }
            }
            Ok(Next::Onward)
        })
    }

    fn statement(&mut self, statement: &'m Stmt, frame: &Frame<'m>, each: Each<'_, 'm>) -> Eval<Next<'m>> {
        let unless_abandoned = |wanted| if wanted { Next::Onward } else { Next::Abandon };
        match statement {
            Stmt::Assign(targets, value) => {
                let value = self.expression(value, frame)?;
                targets.iter().try_for_each(|target| self.assign(target, value.clone(), frame))?;
            }
            Stmt::Update(target, operator, value, span) => {
                self.update(target, *operator, value, frame, *span)?
            }
            Stmt::If(arms, otherwise) => {
                for (condition, block) in arms {
                    if self.expression(condition, frame)?.is_true() {
                        return self.block(block, frame, each);
                    }
                }
                return self.block(otherwise, frame, each);
            }
            Stmt::For(target, items, repeat) => {
                let (iterable, mut exit) = (self.expression(items, frame)?, None);
                self.iterate(iterable, items.span, &mut |evaluator, item, _| {
                    evaluator.assign(target, item, frame)?;
                    exit = evaluator.turn(repeat, frame, each)?;
                    Ok(exit.is_none())
                })?;
                return exit.map_or_else(|| self.block(&repeat.otherwise, frame, each), Ok);
            }
            Stmt::While(condition, repeat) => {
                while self.expression(condition, frame)?.is_true() {
                    self.tick()?;
                    if let Some(exit) = self.turn(repeat, frame, each)? {
                        return Ok(exit);
                    }
                }
                return self.block(&repeat.otherwise, frame, each);
            }
            Stmt::Break => return Ok(Next::Break),
            Stmt::Continue => return Ok(Next::Continue),
            Stmt::Return(value) => return Ok(Next::Return(self.expression(value, frame)?)),
            Stmt::Yield(item) => {
                let value = self.expression(item, frame)?;
                return each(self, value, item.span).map(unless_abandoned);
            }
            Stmt::YieldFrom(items) => {
                let iterable = self.expression(items, frame)?;
                return self.iterate(iterable, items.span, each).map(unless_abandoned);
            }
            Stmt::Assert(condition) => {
                if !self.expression(condition, frame)?.is_true() {
                    return fail(
                        condition.span,
                        "this assertion is false",
                        "the rules do not allow this; check the position, or the move that led to it",
                    );
                }
            }
            Stmt::Discard(expr) => {
                if let Value::Generator(_) = self.expression(expr, frame)? {
                    return fail(expr.span, "this generator is never run", "put `yield from` before it");
                }
            }
        }
        Ok(Next::Onward)
    }

    /// Runs a loop's body once. If that ends the loop, returns what follows the loop.
    fn turn(&mut self, repeat: &'m Loop, frame: &Frame<'m>, each: Each<'_, 'm>) -> Eval<Option<Next<'m>>> {
        Ok(match self.block(&repeat.body, frame, each)? {
            Next::Onward | Next::Continue => None,
            Next::Break => Some(Next::Onward),
            other => Some(other),
        })
    }

    pub(super) fn assign(&mut self, target: &'m Target, value: Value<'m>, frame: &Frame<'m>) -> Eval<()> {
        match target {
            Target::Name(variable) => drop(self.replace(*variable, frame, value)),
            Target::Item(pair, span) => {
                let (items, index) = (self.expression(&pair[0], frame)?, self.expression(&pair[1], frame)?);
                self.set_item(&items, index, value, *span)?;
            }
            Target::Unpack(targets, star, span) => {
                let mut items = match star {
                    Some(_) => self.collected(Kind::List, &value, *span)?.items.take(),
                    None => self.first_items(&value, targets.len() + 1, *span)?,
                };
                if let Some((star, rest)) = star.zip((items.len() + 1).checked_sub(targets.len())) {
                    let rest = items.drain(star..star + rest).collect();
                    items.insert(star, self.sequence(Kind::List, rest, *span)?);
                }
                if items.len() != targets.len() {
                    let message = format!("cannot unpack {value} into {}", counted(targets.len(), "name"));
                    return fail(*span, message, "give one name for each item");
                }
                targets.iter().zip(items).try_for_each(|(target, item)| self.assign(target, item, frame))?;
            }
        }
        Ok(())
    }

    /// At most `count` items from the start, for a small `count`.
    pub fn first_items(&mut self, iterable: &Value<'m>, count: usize, span: Span) -> Eval<Vec<Value<'m>>> {
        let mut items = Vec::with_capacity(count);
        self.iterate(iterable.clone(), span, &mut |_, item, _| {
            items.push(item);
            Ok(items.len() < count)
        })?;
        Ok(items)
    }

    fn update(
        &mut self,
        target: &'m Target,
        operator: Binary,
        value: &'m Expr,
        frame: &Frame<'m>,
        span: Span,
    ) -> Eval<()> {
        match target {
            Target::Name(variable) => {
                let (old, operand) = (self.read(*variable, frame, span)?, self.expression(value, frame)?);
                let new = self.updated(operator, old, &operand, span)?;
                self.assign(target, new, frame)
            }
            Target::Item(pair, _) => {
                let (items, index) = (self.expression(&pair[0], frame)?, self.expression(&pair[1], frame)?);
                let (old, operand) = (self.item(&items, &index, span)?, self.expression(value, frame)?);
                let new = self.updated(operator, old, &operand, span)?;
                self.set_item(&items, index, new, span)
            }
            Target::Unpack(..) => {
                fail(span, "several names cannot be updated at once", "update each in turn")
            }
        }
    }
}
