//! Loops that try each number as a divisor.
//!
//! The divisors of n come in pairs d and n / d, of which one is at most the root of n. So a loop whose turn does
//! nothing unless its counter divides n needs that many turns, if their order does not matter.

use grundy_lang::arith::{Binary, Comparison, Unary};
use hashbrown::{HashMap, HashSet};

use crate::Operand::{self, Const};
use crate::{Builder, Counter, Op, Stmt, contains, visit};

/// Writes the shorter loop in place of this one, if it is of that kind.
pub(crate) fn rewrite(code: &mut Builder, counter: &Counter, body: &[Stmt]) -> Option<()> {
    let Const(step @ (1 | -1)) = counter.step else { return None };
    if !has_independent_turns(body) {
        return None;
    }
    let dividend = dividend(counter, body)?;
    let last_turn = code.binary(Binary::Sub, counter.count, Const(1));
    let last = code.advance(counter.start, counter.step, last_turn);
    let (low, high) = if step > 0 { (counter.start, last) } else { (last, counter.start) };

    // Where pairs would not do or would not pay, the same code tries each number from `low`.
    let natural = code.binary(Binary::Max, dividend, Const(0));
    let root = code.unary(Unary::Isqrt, natural);
    let least = code.binary(Binary::Min, root, low);
    let are_positive = code.compare(Comparison::Gt, least, Const(0));
    let is_shorter = code.compare(Comparison::Lt, root, counter.count);
    let by_pairs = code.binary(Binary::And, are_positive, is_shorter);
    let start = code.select(by_pairs, Const(1), low);
    let count = code.select(by_pairs, root, counter.count);
    let sides = code.binary(Binary::Add, by_pairs, Const(1));

    let trial = code.temp();
    let each_trial = code.nested(|code| {
        let remainder = code.binary(Binary::Mod, dividend, Operand::Temp(trial));
        let divides = code.not(remainder);
        let if_it_divides = code.nested(|code| {
            let quotient = code.binary(Binary::Div, dividend, Operand::Temp(trial));
            let side = code.temp();
            let each_side = code.nested(|code| {
                let divisor = Operand::Temp(counter.value);
                code.push(Stmt::Let(
                    counter.value,
                    Op::Select(Operand::Temp(side), quotient, Operand::Temp(trial)),
                ));
                let from_low = code.compare(Comparison::Ge, divisor, low);
                let to_high = code.compare(Comparison::Le, divisor, high);
                let is_a_turn = code.binary(Binary::And, from_low, to_high);
                code.push(Stmt::If(is_a_turn, body.to_vec(), Vec::new()));
            });
            code.push(Stmt::For(
                Counter { value: side, start: Const(0), step: Const(1), count: sides },
                each_side,
            ));
        });
        code.push(Stmt::If(divides, if_it_divides, Vec::new()));
    });
    code.push(Stmt::For(Counter { value: trial, start, step: Const(1), count }, each_trial));
    Some(())
}

/// Whether the turns may run in any order, and more than once: each only reports whole moves.
fn has_independent_turns(body: &[Stmt]) -> bool {
    let mut labels = HashSet::new();
    let leaves_traces = contains(body, |statement| match statement {
        Stmt::Block(label, _) => !labels.insert(*label),
        Stmt::Exit(label) => !labels.contains(label),
        Stmt::Let(_, op) => op.writes_heap(),
        other => matches!(other, Stmt::Set(..)),
    });
    let has_parts = contains(body, |statement| matches!(statement, Stmt::Part(_)));
    let ends_sums = contains(body, |statement| matches!(statement, Stmt::EndSum));
    !leaves_traces && (ends_sums || !has_parts)
}

/// The number from before the loop whose divisors are the only turns that do anything.
fn dividend(counter: &Counter, body: &[Stmt]) -> Option<Operand> {
    let mut defined = HashSet::<Operand>::from([Operand::Temp(counter.value)]);
    let mut found = None;
    visit(body, &mut |statement| match *statement {
        Stmt::Let(temp, op) => {
            if let Op::Binary(Binary::Mod, dividend, Operand::Temp(divisor)) = op
                && divisor == counter.value
                && !defined.contains(&dividend)
            {
                found = found.or(Some(dividend));
            }
            defined.insert(Operand::Temp(temp));
        }
        Stmt::For(inner, _) => _ = defined.insert(Operand::Temp(inner.value)),
        _ => {}
    });
    let mut turn = IdleTurn { remainder: (found?, Operand::Temp(counter.value)), truths: HashMap::new() };
    turn.follow(body).and(found)
}

/// Follows a turn whose counter does not divide.
struct IdleTurn {
    /// The dividend and the counter.
    remainder: (Operand, Operand),
    /// The temps that are known to be zero, or not to be.
    truths: HashMap<Operand, bool>,
}

/// How a block that did nothing ended.
enum Ended {
    Normally,
    By(crate::Label),
}

impl IdleTurn {
    /// `None` unless the statements are sure to do nothing, and to raise no error.
    fn follow(&mut self, block: &[Stmt]) -> Option<Ended> {
        for statement in block {
            let ended = match statement {
                Stmt::Let(temp, op) => {
                    if let Some(truth) = self.truth(*op)? {
                        self.truths.insert(Operand::Temp(*temp), truth);
                    }
                    Ended::Normally
                }
                Stmt::If(condition, then, otherwise) => {
                    self.follow(if *self.truths.get(condition)? { then } else { otherwise })?
                }
                Stmt::Block(label, body) => match self.follow(body)? {
                    Ended::By(left) if left == *label => Ended::Normally,
                    other => other,
                },
                Stmt::Exit(label) => Ended::By(*label),
                _ => return None,
            };
            if let Ended::By(_) = ended {
                return Some(ended);
            }
        }
        Some(Ended::Normally)
    }

    /// Whether the result is other than zero, where that is known. The outer `None` is for an operation that may fail.
    fn truth(&self, op: Op) -> Option<Option<bool>> {
        let known = |operand| self.truths.get(&operand).copied();
        Some(match op {
            Op::Binary(Binary::Mod, dividend, divisor) if (dividend, divisor) == self.remainder => Some(true),
            Op::Compare(Comparison::Eq, a, Const(0)) => known(a).map(|truth| !truth),
            Op::Compare(Comparison::Ne, a, Const(0)) => known(a),
            Op::Binary(Binary::And, a, b) if [known(a), known(b)].contains(&Some(false)) => Some(false),
            Op::Binary(Binary::Or, a, b) if [known(a), known(b)].contains(&Some(true)) => Some(true),
            Op::Select(condition, a, b) => match known(condition) {
                Some(true) => known(a),
                Some(false) if b == Const(0) => Some(false),
                Some(false) => known(b),
                None => None,
            },
            Op::Get(_) | Op::Compare(..) | Op::Binary(Binary::And | Binary::Or, ..) => None,
            _ => return None,
        })
    }
}
