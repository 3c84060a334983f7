//! Loops that divide their counter by a small constant, as in "take an odd number".
//!
//! On every m-th turn, a quotient by m is affine and the remainder is constant. So such a loop is m loops.

use grundy_lang::arith::Binary;

use crate::Operand::Const;
use crate::{Builder, Counter, Op, Stmt, contains, visit};

const LARGEST_MODULUS: i64 = 12;

/// A number of classes into which the turns of a loop may be split, if its body has such divisions and its
/// turns do not depend on one another. It must have no `break`.
pub(crate) fn modulus(body: &[Stmt]) -> Option<i64> {
    if contains(body, |statement| matches!(statement, Stmt::Set(..))) {
        return None;
    }
    let mut divisors = Vec::new();
    visit(body, &mut |statement| match *statement {
        Stmt::Let(_, Op::Binary(Binary::Div | Binary::Mod, _, Const(divisor @ 2..=LARGEST_MODULUS))) => {
            divisors.push(divisor);
        }
        Stmt::Let(_, Op::Binary(Binary::And, _, Const(1))) => divisors.push(2),
        _ => {}
    });
    if divisors.is_empty() {
        return None;
    }
    (2..=LARGEST_MODULUS).find(|modulus| divisors.iter().all(|divisor| modulus % divisor == 0))
}

/// The counter of the turns `residue`, `residue + modulus`, and so on.
pub(crate) fn class_of(counter: &Counter, residue: i64, modulus: i64, code: &mut Builder) -> Counter {
    let start = code.advance(counter.start, counter.step, Const(residue));
    let step = code.binary(Binary::Mul, counter.step, Const(modulus));
    let rounded_up = code.binary(Binary::Add, counter.count, Const(modulus - 1 - residue));
    let count = code.binary(Binary::Div, rounded_up, Const(modulus));
    Counter { value: counter.value, start, step, count }
}
