//! Branches, blocks and counted loops.

use grundy_lang::arith::Binary;

use super::shape::Val;
use super::{Halt, Lowered, Lowerer};
use crate::Operand::{self, Const};
use crate::{Counter, Label, Op, Stmt};

/// The most statements that are run on both paths to save a branch.
const MOST_SPECULATED: usize = 16;

/// A block, and its value if control can reach its end.
type Captured<T> = (Vec<Stmt>, Option<T>);

impl Lowerer<'_> {
    pub(super) fn capture<T>(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<T>) -> Lowered<Captured<T>> {
        self.append(Vec::new(), lower)
    }

    fn append<T>(
        &mut self,
        block: Vec<Stmt>,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<Captured<T>> {
        let outer = self.code.switch(block);
        let lowered = self.deeper(lower);
        let block = self.code.switch(outer);
        match lowered {
            Ok(value) => Ok((block, Some(value))),
            Err(Halt::Diverges) => Ok((block, None)),
            Err(dynamic) => Err(dynamic),
        }
    }

    /// Lowers a block that the code in it can [`exit`](Self::exit).
    pub(super) fn labelled(&mut self, lower: impl FnOnce(&mut Self, Label) -> Lowered<()>) -> Lowered<()> {
        let label = Label(self.labels);
        self.labels += 1;
        let (block, end) = self.capture(|lowerer| lower(lowerer, label))?;
        if self.exited.contains(&label) {
            self.code.push(Stmt::Block(label, block));
            return Ok(());
        }
        self.code.extend(block);
        end.ok_or(Halt::Diverges)
    }

    pub(super) fn exit<T>(&mut self, label: Label) -> Lowered<T> {
        self.exited.insert(label);
        self.code.push(Stmt::Exit(label));
        Err(Halt::Diverges)
    }

    pub(super) fn exit_if(&mut self, condition: Operand, label: Label) -> Lowered<()> {
        match condition {
            Const(0) => {}
            Const(_) => return self.exit(label),
            _ => {
                let (exit, _) = self.capture(|lowerer| lowerer.exit::<()>(label))?;
                self.code.push(Stmt::If(condition, exit, Vec::new()));
            }
        }
        Ok(())
    }

    pub(super) fn counted(
        &mut self,
        [start, step, count]: [Operand; 3],
        body: impl FnOnce(&mut Self, Operand) -> Lowered<()>,
    ) -> Lowered<()> {
        if !matches!(count, Const(..=0)) {
            let value = self.code.temp();
            let (block, _) = self.capture(|lowerer| body(lowerer, Operand::Temp(value)))?;
            self.code.push(Stmt::For(Counter { value, start, step, count }, block));
        }
        Ok(())
    }

    /// Lowers a choice between two pieces of code that have no value.
    pub(super) fn when(
        &mut self,
        frame: usize,
        condition: Operand,
        then: impl FnOnce(&mut Self) -> Lowered<()>,
        otherwise: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let unit = |()| Val::unit();
        self.branch(frame, condition, |l| then(l).map(unit), |l| otherwise(l).map(unit)).map(drop)
    }

    /// Lowers a choice between two values, where neither arm assigns a variable.
    pub(super) fn choose(
        &mut self,
        condition: Operand,
        then: impl FnOnce(&mut Self) -> Lowered<Val>,
        otherwise: impl FnOnce(&mut Self) -> Lowered<Val>,
    ) -> Lowered<Val> {
        if let Const(condition) = condition {
            return if condition != 0 { then(self) } else { otherwise(self) };
        }
        let then = self.capture(then)?;
        let otherwise = self.capture(otherwise)?;
        self.join_arms(condition, then, otherwise)
    }

    /// Lowers a choice, and merges the values and the variables of its arms.
    pub(super) fn branch(
        &mut self,
        frame: usize,
        condition: Operand,
        then: impl FnOnce(&mut Self) -> Lowered<Val>,
        otherwise: impl FnOnce(&mut Self) -> Lowered<Val>,
    ) -> Lowered<Val> {
        if let Const(condition) = condition {
            return self.deeper(|lowerer| if condition != 0 { then(lowerer) } else { otherwise(lowerer) });
        }
        let before = self.frames[frame].states.clone();
        self.spend(before.len())?;
        let (then, a) = self.capture(then)?;
        let after_then = std::mem::replace(&mut self.frames[frame].states, before);
        let (otherwise, b) = self.capture(otherwise)?;
        let states = &mut self.frames[frame].states;
        match (&a, &b) {
            (Some(_), Some(_)) => {
                states.iter_mut().zip(&after_then).for_each(|(state, other)| *state = state.join(other));
            }
            (Some(_), None) => *states = after_then,
            (None, _) => {}
        }
        self.join_arms(condition, (then, a), (otherwise, b))
    }

    fn join_arms(
        &mut self,
        condition: Operand,
        (then, a): Captured<Val>,
        (otherwise, b): Captured<Val>,
    ) -> Lowered<Val> {
        match (a, b) {
            (Some(a), Some(b)) => self.merge(condition, (then, a), (otherwise, b)),
            // The arm that goes on is written after the `if`, so that its temps stay in scope.
            (Some(value), None) => {
                self.code.push(Stmt::If(condition, Vec::new(), otherwise));
                self.code.extend(then);
                Ok(value)
            }
            (None, value) => {
                self.code.push(Stmt::If(condition, then, Vec::new()));
                self.code.extend(otherwise);
                value.ok_or(Halt::Diverges)
            }
        }
    }

    fn merge(
        &mut self,
        condition: Operand,
        then: (Vec<Stmt>, Val),
        otherwise: (Vec<Stmt>, Val),
    ) -> Lowered<Val> {
        let Some(shape) = then.1.shape().join(&otherwise.1.shape()) else {
            return self.dynamic("the two sides of this choice are different kinds of value");
        };
        let (mut then, a) = self.append(then.0, |lowerer| lowerer.flatten(&then.1, &shape))?;
        let (mut otherwise, b) = self.append(otherwise.0, |lowerer| lowerer.flatten(&otherwise.1, &shape))?;
        let pairs = a.unwrap_or_default().into_iter().zip(b.unwrap_or_default());
        if then.len() + otherwise.len() <= MOST_SPECULATED && then.iter().chain(&otherwise).all(is_harmless) {
            self.code.extend(then);
            self.code.extend(otherwise);
            return Ok(shape.assemble_from(pairs.map(|(a, b)| self.code.select(condition, a, b))));
        }
        let mut slots = Vec::new();
        for (a, b) in pairs {
            let slot = self.code.slot();
            then.push(Stmt::Set(slot, a));
            otherwise.push(Stmt::Set(slot, b));
            slots.push(slot);
        }
        self.code.push(Stmt::If(condition, then, otherwise));
        Ok(shape.assemble_from(slots.into_iter().map(|slot| self.code.get(slot))))
    }
}

/// Whether a statement is cheap, has no effect, and can give up only near the ends of 64 bits.
fn is_harmless(statement: &Stmt) -> bool {
    use Binary::{Add, And, Max, Min, Mul, Or, Sub, Xor};
    matches!(
        statement,
        Stmt::Let(
            _,
            Op::Get(_)
                | Op::Compare(..)
                | Op::Select(..)
                | Op::Binary(Add | Sub | And | Or | Xor | Min | Max, ..)
                | Op::Binary(Mul, _, Const(-8..=8))
                | Op::Binary(Mul, Const(-8..=8), _)
        )
    )
}
