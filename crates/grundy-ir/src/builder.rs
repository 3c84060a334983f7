//! Writes integer code, folding constants as it goes.

use grundy_lang::arith::{Binary, Comparison, Unary};
use hashbrown::HashSet;

use crate::Operand::{self, Const};
use crate::{FloatOp, Function, Op, Slot, Stmt, Temp};

#[derive(Debug, Default)]
pub(crate) struct Builder {
    /// The `body` of this function is the block being written.
    function: Function,
    /// The temps that are known to be 0 or 1.
    flags: HashSet<Temp>,
    written: usize,
}

impl Builder {
    pub fn new(parameters: usize) -> Self {
        Self::rewriting(&Function { parameters, temps: parameters, ..Function::default() })
    }

    /// A builder for a new body of `function`, in which its temps and slots keep their numbers.
    pub fn rewriting(function: &Function) -> Self {
        Self { function: Function { body: Vec::new(), ..*function }, ..Self::default() }
    }

    pub fn finish(self) -> Function {
        self.function
    }

    /// How many statements have been written.
    pub fn written(&self) -> usize {
        self.written
    }

    pub fn temp(&mut self) -> Temp {
        self.function.temps += 1;
        Temp(self.function.temps - 1)
    }

    pub fn slot(&mut self) -> Slot {
        self.function.slots += 1;
        Slot(self.function.slots - 1)
    }

    pub fn push(&mut self, statement: Stmt) {
        self.written += 1;
        self.function.body.push(statement);
    }

    /// Adds statements that were written elsewhere.
    pub fn extend(&mut self, block: Vec<Stmt>) {
        self.function.body.extend(block);
    }

    /// Goes on writing at the end of `block`, and returns the block that was being written.
    pub fn switch(&mut self, block: Vec<Stmt>) -> Vec<Stmt> {
        std::mem::replace(&mut self.function.body, block)
    }

    /// What `write` writes, as a block of its own.
    pub fn nested(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let outer = self.switch(Vec::new());
        write(self);
        self.switch(outer)
    }

    pub fn require(&mut self, condition: Operand) {
        if !matches!(condition, Const(1)) {
            self.push(Stmt::Require(condition));
        }
    }

    pub fn op(&mut self, op: Op) -> Operand {
        if let Some(folded) = fold(op) {
            return folded;
        }
        let temp = self.temp();
        let is_flag = match op {
            Op::Compare(..) | Op::Float(FloatOp::Compare(_) | FloatOp::CompareInteger(_), ..) => true,
            Op::Binary(Binary::And | Binary::Or, a, b) | Op::Select(_, a, b) => {
                self.is_flag(a) && self.is_flag(b)
            }
            _ => false,
        };
        if is_flag {
            self.flags.insert(temp);
        }
        self.push(Stmt::Let(temp, op));
        Operand::Temp(temp)
    }

    pub fn get(&mut self, slot: Slot) -> Operand {
        self.op(Op::Get(slot))
    }

    pub fn binary(&mut self, operator: Binary, a: Operand, b: Operand) -> Operand {
        self.op(Op::Binary(operator, a, b))
    }

    pub fn unary(&mut self, operator: Unary, a: Operand) -> Operand {
        self.op(Op::Unary(operator, a))
    }

    pub fn compare(&mut self, comparison: Comparison, a: Operand, b: Operand) -> Operand {
        self.op(Op::Compare(comparison, a, b))
    }

    /// `base + step * times`.
    pub fn advance(&mut self, base: Operand, step: Operand, times: Operand) -> Operand {
        if step == Const(-1) {
            return self.binary(Binary::Sub, base, times);
        }
        let distance = self.binary(Binary::Mul, times, step);
        self.binary(Binary::Add, base, distance)
    }

    /// 1 if the operand is not zero, else 0.
    pub fn truth(&mut self, a: Operand) -> Operand {
        if self.is_flag(a) { a } else { self.compare(Comparison::Ne, a, Const(0)) }
    }

    pub fn not(&mut self, a: Operand) -> Operand {
        self.compare(Comparison::Eq, a, Const(0))
    }

    /// Selections among flags become `&` and `|`, which analyses understand.
    pub fn select(&mut self, condition: Operand, then: Operand, otherwise: Operand) -> Operand {
        if [condition, then, otherwise].iter().all(|&operand| self.is_flag(operand)) {
            if then == Const(1) && otherwise == Const(0) {
                return condition;
            }
            if otherwise == Const(0) || otherwise == condition {
                return self.binary(Binary::And, condition, then);
            }
            if then == Const(1) || then == condition {
                return self.binary(Binary::Or, condition, otherwise);
            }
        }
        self.op(Op::Select(condition, then, otherwise))
    }

    fn is_flag(&self, operand: Operand) -> bool {
        match operand {
            Const(value) => matches!(value, 0 | 1),
            Operand::Temp(temp) => self.flags.contains(&temp),
        }
    }
}

/// An operation that would give up is left alone, to give up if it is ever reached.
fn fold(op: Op) -> Option<Operand> {
    use Binary::{Add, Div, Mul, Or, Shl, Shr, Sub, Xor};
    Some(match op {
        Op::Binary(operator, Const(a), Const(b)) => Const(operator.apply(a, b).ok()?),
        Op::Unary(operator, Const(a)) => Const(operator.apply(a).ok()?),
        Op::Compare(comparison, Const(a), Const(b)) => Const(comparison.holds(a.cmp(&b)).into()),
        Op::Float(operation, Const(a), Const(b)) => Const(operation.apply(a, b)?),
        Op::Select(Const(condition), then, otherwise) => {
            if condition != 0 {
                then
            } else {
                otherwise
            }
        }
        Op::Select(_, a, b) if a == b => a,
        Op::Binary(Add | Sub | Or | Xor | Shl | Shr, a, Const(0))
        | Op::Binary(Add | Or | Xor, Const(0), a)
        | Op::Binary(Mul | Div, a, Const(1))
        | Op::Binary(Mul, Const(1), a)
        | Op::Binary(Binary::Min, Const(i64::MAX), a) => a,
        Op::Binary(Mul, _, Const(0)) | Op::Binary(Mul, Const(0), _) => Const(0),
        _ => return None,
    })
}
