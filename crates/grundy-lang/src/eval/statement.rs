//! Statements. A call keeps its place in an [`Activation`], so that a generator can stop and go on.

use grundy_base::number::counted;

use super::frame::Frame;
use super::value::Value;
use super::{Eval, Evaluator, Iter, fail};
use crate::arith::Binary;
use crate::kind::Kind;
use crate::source::Span;
use crate::tree::{Expr, Function, Loop, Stmt, Target};

/// A call that is under way.
pub(super) struct Activation<'m> {
    pub frame: Frame<'m>,
    /// What is left of the innermost block.
    rest: &'m [Stmt],
    /// The statements that the call is inside, innermost last, each with those that follow it.
    open: Vec<(Open<'m>, &'m [Stmt])>,
    /// Whether the call has returned a generator, which may still need its variables.
    is_outlived: bool,
}

enum Open<'m> {
    Branch,
    For(&'m Target, Iter<'m>, &'m Loop),
    While(&'m Expr, &'m Loop),
    YieldFrom(Iter<'m>),
}

/// Why a call has stopped running.
pub(super) enum Pause<'m> {
    Yield(Value<'m>, Span),
    Return(Value<'m>),
}

impl<'m> Activation<'m> {
    pub fn new(function: &'m Function, arguments: Vec<Value<'m>>) -> Self {
        Self {
            frame: Frame::new(function, arguments),
            rest: &function.body,
            open: Vec::new(),
            is_outlived: false,
        }
    }

    fn enter(&mut self, statement: Open<'m>) {
        self.open.push((statement, std::mem::take(&mut self.rest)));
    }

    fn leave(&mut self) {
        if let Some((_, after)) = self.open.pop() {
            self.rest = after;
        }
    }

    /// Runs `block` before what is left.
    fn branch(&mut self, block: &'m [Stmt]) {
        if block.is_empty() {
            return;
        }
        if !self.rest.is_empty() {
            self.enter(Open::Branch);
        }
        self.rest = block;
    }

    /// Skips the rest of the innermost loop's body.
    fn end_turn(&mut self) {
        while let Some((Open::Branch, _)) = self.open.last() {
            self.open.pop();
        }
        self.rest = &[];
    }

    fn end_loop(&mut self, repeat: &'m Loop) {
        self.leave();
        self.branch(&repeat.otherwise);
    }
}

impl Drop for Activation<'_> {
    fn drop(&mut self) {
        if !self.is_outlived {
            self.frame.release_generators();
        }
    }
}

impl<'m> Evaluator<'m> {
    pub(super) fn statements(&mut self, call: &mut Activation<'m>) -> Eval<Pause<'m>> {
        loop {
            while let Some(statement) = call.rest.split_off_first() {
                self.tick()?;
                if let Some(pause) = self.statement(statement, call)? {
                    return Ok(pause);
                }
            }
            let Some((open, _)) = call.open.last_mut() else { return Ok(Pause::Return(Value::None)) };
            match *open {
                Open::Branch => call.leave(),
                Open::For(target, ref mut items, repeat) => match self.advance(items)? {
                    Some(item) => {
                        self.assign(target, item, &call.frame)?;
                        call.rest = &repeat.body;
                    }
                    None => call.end_loop(repeat),
                },
                Open::While(condition, repeat) => {
                    if self.expression(condition, &call.frame)?.is_true() {
                        self.tick()?;
                        call.rest = &repeat.body;
                    } else {
                        call.end_loop(repeat);
                    }
                }
                Open::YieldFrom(ref mut items) => match self.advance(items)? {
                    Some(item) => return Ok(Pause::Yield(item, items.span)),
                    None => call.leave(),
                },
            }
        }
    }

    /// Runs a simple statement, or enters a compound one.
    fn statement(&mut self, statement: &'m Stmt, call: &mut Activation<'m>) -> Eval<Option<Pause<'m>>> {
        let frame = &call.frame;
        match statement {
            Stmt::Assign(targets, value) => {
                let value = self.expression(value, frame)?;
                targets.iter().try_for_each(|target| self.assign(target, value.clone(), frame))?;
            }
            Stmt::Update(target, operator, value, span) => {
                self.update(target, *operator, value, frame, *span)?
            }
            Stmt::If(arms, otherwise) => {
                let mut chosen = otherwise;
                for (condition, block) in arms {
                    if self.expression(condition, frame)?.is_true() {
                        chosen = block;
                        break;
                    }
                }
                call.branch(chosen);
            }
            Stmt::For(target, items, repeat) => {
                let items = Iter::new(self.expression(items, frame)?, items.span)?;
                call.enter(Open::For(target, items, repeat));
            }
            Stmt::While(condition, repeat) => call.enter(Open::While(condition, repeat)),
            Stmt::Break => {
                call.end_turn();
                call.leave();
            }
            Stmt::Continue => call.end_turn(),
            Stmt::Return(value) => {
                let value = self.expression(value, frame)?;
                call.is_outlived = matches!(value, Value::Generator(_));
                return Ok(Some(Pause::Return(value)));
            }
            Stmt::Yield(item) => return Ok(Some(Pause::Yield(self.expression(item, frame)?, item.span))),
            Stmt::YieldFrom(items) => {
                let items = Iter::new(self.expression(items, frame)?, items.span)?;
                call.enter(Open::YieldFrom(items));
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
        Ok(None)
    }

    pub(super) fn assign(&mut self, target: &'m Target, value: Value<'m>, frame: &Frame<'m>) -> Eval<()> {
        match target {
            Target::Name(variable) => self.write(*variable, frame, value),
            Target::Item(pair, span) => {
                let items = self.expression(&pair[0], frame)?;
                let index = self.expression(&pair[1], frame)?;
                self.set_item(&items, index, value, *span)?;
            }
            Target::Unpack(targets, star, span) => {
                let mut items = match star {
                    Some(_) => self.collected(Kind::List, &value, *span)?.items.take(),
                    None => self.first_items(&value, targets.len() + 1, *span)?,
                };
                if let Some(star) = *star
                    && let Some(rest) = (items.len() + 1).checked_sub(targets.len())
                {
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
        self.any(iterable, span, |_, item| {
            items.push(item);
            Ok(items.len() == count)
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
                let old = self.read(*variable, frame, span)?;
                let operand = self.expression(value, frame)?;
                let new = self.updated(operator, old, &operand, span)?;
                self.assign(target, new, frame)
            }
            Target::Item(pair, _) => {
                let items = self.expression(&pair[0], frame)?;
                let index = self.expression(&pair[1], frame)?;
                let old = self.item(&items, &index, span)?;
                let operand = self.expression(value, frame)?;
                let new = self.updated(operator, old, &operand, span)?;
                self.set_item(&items, index, new, span)
            }
            Target::Unpack(..) => {
                fail(span, "several names cannot be updated at once", "update each in turn")
            }
        }
    }
}
