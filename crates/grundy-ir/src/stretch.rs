//! Makes a program also report how far its decisions hold along one direction.
//!
//! While no comparison changes its result, sums, differences, minima and maxima of the coordinates are
//! affine along it. So over such a *stretch* the program reports the same lines in the same order,
//! each sliding at a constant rate, and running it at both ends is as good as running it everywhere.
//! This pass carries a slope beside each value, as forward-mode differentiation does.

use grundy_lang::arith::{Binary, Comparison, Unary};

use crate::Operand::{self, Const};
use crate::{Builder, Counter, Line, LineOf, Op, Program, Slot, Stmt, with_stack};

/// The program with a [`Stmt::Stretch`] at its end, for steps that add `direction` to the position. `None` if
/// it has sums of positions, or does anything with a coordinate that moves that is not piecewise affine.
pub fn along(program: &Program, direction: &[i64]) -> Option<Program> {
    with_stack(|| {
        let mut code = Builder::rewriting(&program.moves);
        let further = code.slot();
        code.push(Stmt::Set(further, Const(i64::MAX)));
        let mut pass = Pass { code, slopes: vec![Const(0); program.moves.temps], further };
        for (slope, &step) in pass.slopes.iter_mut().zip(direction) {
            *slope = Const(step);
        }
        pass.statements(&program.moves.body)?;
        let further = pass.code.get(further);
        pass.code.push(Stmt::Stretch(further));
        Some(Program { moves: pass.code.finish(), ..program.clone() })
    })
}

struct Pass {
    code: Builder,
    /// By temp. Those that this pass makes are steady.
    slopes: Vec<Operand>,
    /// The steps for which every decision so far stays as it is.
    further: Slot,
}

impl Pass {
    fn slope(&self, operand: Operand) -> Operand {
        match operand {
            Const(_) => Const(0),
            Operand::Temp(temp) => self.slopes.get(temp.0).copied().unwrap_or(Const(0)),
        }
    }

    /// Whether none of the operands changes along the direction.
    fn are_steady(&self, operands: &[Operand]) -> bool {
        operands.iter().all(|&operand| self.slope(operand) == Const(0))
    }

    fn block(&mut self, block: &[Stmt]) -> Option<Vec<Stmt>> {
        let outer = self.code.switch(Vec::new());
        self.statements(block)?;
        Some(self.code.switch(outer))
    }

    fn statements(&mut self, block: &[Stmt]) -> Option<()> {
        for statement in block {
            let rewritten = match statement {
                Stmt::Let(temp, op) => {
                    self.slopes[temp.0] = self.result(*op)?;
                    statement.clone()
                }
                Stmt::Set(_, value) | Stmt::Require(value) | Stmt::If(value, ..)
                    if !self.are_steady(&[*value]) =>
                {
                    return None;
                }
                Stmt::Call { arguments, .. } if !self.are_steady(arguments) => return None,
                Stmt::For(counter, _) if !self.are_steady(&[counter.start, counter.step]) => return None,
                Stmt::For(counter, body) if !self.are_steady(&[counter.count]) => {
                    self.loop_of_sliding_length(counter, body)?;
                    continue;
                }
                Stmt::Line(Line { of: LineOf::Parts, .. }) => return None,
                Stmt::If(condition, then, otherwise) => {
                    Stmt::If(*condition, self.block(then)?, self.block(otherwise)?)
                }
                Stmt::Block(label, body) => Stmt::Block(*label, self.block(body)?),
                Stmt::Loop(body) => Stmt::Loop(self.block(body)?),
                Stmt::For(counter, body) => Stmt::For(*counter, self.block(body)?),
                Stmt::Set(..)
                | Stmt::Require(_)
                | Stmt::Call { .. }
                | Stmt::GiveUp
                | Stmt::Exit(_)
                | Stmt::Move(_)
                | Stmt::Line(_) => statement.clone(),
                Stmt::Part(_) | Stmt::EndSum | Stmt::Return(_) | Stmt::Stretch(_) => return None,
            };
            self.code.push(rewritten);
        }
        Some(())
    }

    /// Whether each turn takes place is a decision, and so is the end of the loop, unless a `break` comes first.
    fn loop_of_sliding_length(&mut self, counter: &Counter, body: &[Stmt]) -> Option<()> {
        let turns = self.code.slot();
        self.code.push(Stmt::Set(turns, Const(0)));
        let outer = self.code.switch(Vec::new());
        let earlier = self.code.get(turns);
        let so_far = self.code.binary(Binary::Add, earlier, Const(1));
        self.code.push(Stmt::Set(turns, so_far));
        self.keep_order(counter.count, so_far);
        self.statements(body)?;
        let body = self.code.switch(outer);
        self.code.push(Stmt::For(*counter, body));
        let all = self.code.get(turns);
        self.keep_order(all, counter.count);
        Some(())
    }

    /// The slope of an operation's result.
    fn result(&mut self, op: Op) -> Option<Operand> {
        if self.are_steady(&op.operands()) {
            return Some(Const(0));
        }
        let slopes = op.map(|operand| self.slope(operand));
        Some(match (op, slopes) {
            (Op::Binary(Binary::Add | Binary::Sub, ..), _) => self.code.op(slopes),
            (Op::Binary(Binary::Mul, _, factor), Op::Binary(_, slope, Const(0)))
            | (Op::Binary(Binary::Mul, factor, _), Op::Binary(_, Const(0), slope)) => {
                self.code.binary(Binary::Mul, slope, factor)
            }
            (Op::Binary(operator @ (Binary::Min | Binary::Max), a, b), Op::Binary(_, of_a, of_b)) => {
                let a_is_larger = self.keep_order(a, b);
                let (larger, smaller) = if operator == Binary::Max { (of_a, of_b) } else { (of_b, of_a) };
                self.code.select(a_is_larger, larger, smaller)
            }
            (Op::Unary(Unary::Abs, a), Op::Unary(_, slope)) => {
                let natural = self.keep_order(a, Const(0));
                let negated = self.code.binary(Binary::Sub, Const(0), slope);
                self.code.select(natural, slope, negated)
            }
            // A root stays as it is from one square to the next.
            (Op::Unary(Unary::Isqrt, a), _) => {
                let root = self.code.op(op);
                for side in [Const(0), Const(1)] {
                    let root = self.code.binary(Binary::Add, root, side);
                    let square = self.code.binary(Binary::Mul, root, root);
                    self.keep_order(a, square);
                }
                Const(0)
            }
            (Op::Select(condition, ..), Op::Select(Const(0), a, b)) => self.code.select(condition, a, b),
            (Op::Compare(comparison, a, b), _) => {
                if !matches!(comparison, Comparison::Le | Comparison::Gt) {
                    self.keep_order(a, b);
                }
                if !matches!(comparison, Comparison::Lt | Comparison::Ge) {
                    self.keep_order(b, a);
                }
                Const(0)
            }
            _ => return None,
        })
    }

    /// Ends the stretch before `a >= b` can change. Returns whether it holds now.
    fn keep_order(&mut self, a: Operand, b: Operand) -> Operand {
        let of_a = self.slope(a);
        let of_b = self.slope(b);
        let code = &mut self.code;
        let holds = code.compare(Comparison::Ge, a, b);
        if of_a == of_b {
            return holds;
        }
        let gap = code.binary(Binary::Sub, a, b);
        let rate = code.binary(Binary::Sub, of_a, of_b);
        let [falls, rises] = [Comparison::Lt, Comparison::Gt].map(|sign| code.compare(sign, rate, Const(0)));
        let closes = code.select(holds, falls, rises);
        // A negative gap may rise to -1.
        let inverted = code.binary(Binary::Xor, gap, Const(-1));
        let speed = code.unary(Unary::Abs, rate);
        let room = code.binary(Binary::Max, gap, inverted);
        let speed = code.binary(Binary::Max, speed, Const(1));
        let steps = code.binary(Binary::Div, room, speed);
        let limit = code.select(closes, steps, Const(i64::MAX));
        let before = code.get(self.further);
        let further = code.binary(Binary::Min, before, limit);
        code.push(Stmt::Set(self.further, further));
        holds
    }
}
