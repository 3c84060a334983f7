//! Formulas as a person would write them. The shortest term often gets a test out of arithmetic by a trick.

use super::term::{Binary, Term};
use crate::code::{Expr, Op, joined};

/// What an obscure formula costs besides its symbols.
pub(super) const OBSCURITY: u32 = 6;

/// Each comparison, by its bits: 1 if it holds when the left side is less, 2 when equal, and 4 when greater.
const COMPARISONS: [(u8, Op); 6] =
    [(0b001, Op::Lt), (0b010, Op::Eq), (0b011, Op::Le), (0b100, Op::Gt), (0b101, Op::Ne), (0b110, Op::Ge)];

/// The terms that a search may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wording {
    Any,
    Plain,
}

impl Wording {
    pub fn allows(self, term: &Term) -> bool {
        self == Self::Any || !is_obscure(term)
    }
}

/// Whether it divides by a mix of bits or by a greatest or least, or divides a small number by a large one.
pub(super) fn is_obscure(term: &Term) -> bool {
    use Binary::{And, Div, Max, Min, Mod, Or, Xor};
    match term {
        Term::Coordinate(_) | Term::Constant(_) => false,
        Term::Unary(_, operand) => is_obscure(operand),
        Term::Binary(Div | Mod, _, divisor) if matches!(**divisor, Term::Binary(And | Or | Xor, ..)) => true,
        Term::Binary(Div | Mod, dividend, divisor)
            if let Term::Binary(Min | Max, a, b) = &**divisor
                && (a == dividend || b == dividend) =>
        {
            true
        }
        Term::Binary(Div | Mod, dividend, divisor) if dividend.is_small() && !divisor.is_small() => true,
        Term::Binary(_, a, b) => is_obscure(a) || is_obscure(b),
        Term::Cases(parts) => parts.iter().any(|part| is_obscure(part)),
    }
}

/// `first and rest` or `first or rest`, where two comparisons of the same sides become one.
pub(super) fn connected(connective: Op, first: Expr, rest: Expr) -> Expr {
    let mut tests = vec![first];
    for test in chain(connective, rest) {
        match merged(connective, &tests[0], &test) {
            Some(both) => tests[0] = both,
            None => tests.push(test),
        }
    }
    joined(connective, tests)
}

/// The tests that this connective joins.
fn chain(connective: Op, test: Expr) -> Vec<Expr> {
    match test {
        Expr::Binary(op, pair) if op == connective => {
            (*pair).into_iter().flat_map(|side| chain(connective, side)).collect()
        }
        _ => vec![test],
    }
}

fn merged(connective: Op, first: &Expr, second: &Expr) -> Option<Expr> {
    let bits = |test: &Expr| Some(COMPARISONS.iter().find(|(_, op)| test.operator() == Some(*op))?.0);
    let ours = bits(first)?;
    let theirs = bits(second)?;
    let [left, right] = second.operands() else { return None };
    let theirs = match first.operands() {
        [a, b] if a == left && b == right => theirs,
        [a, b] if a == right && b == left => theirs.reverse_bits() >> 5,
        _ => return None,
    };
    let both = if connective == Op::And { ours & theirs } else { ours | theirs };
    let &(_, op) = COMPARISONS.iter().find(|(bits, _)| *bits == both)?;
    Some(Expr::binary(op, &first.operands()[0], &first.operands()[1]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::variable;

    #[test]
    fn comparisons_of_the_same_sides_become_one() {
        let [k, n] = &["k", "n"].map(variable);
        assert_eq!(connected(Op::Or, k.equals(n), k.above(n)).to_string(), "k >= n");
        assert_eq!(
            connected(Op::Or, k.equals(n), k.equals(1).or(n.above(k))).to_string(),
            "k <= n or k == 1"
        );
        assert_eq!(connected(Op::And, k.differs_from(n), n.at_most(k)).to_string(), "k > n");
    }
}
