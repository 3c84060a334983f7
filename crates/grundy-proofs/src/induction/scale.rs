//! What an automaton reads in place of a value that it cannot read itself.

use grundy_core::Convention;
use grundy_lang::arith::Binary;

use crate::automata::Count;
use crate::logic::{Int, Operation, Rewrite, Term};
use crate::obstacle::Nonlinear;
use crate::prover::Goal;

#[derive(Clone, Debug)]
pub(crate) enum Scale {
    /// 1 if the first player wins, and 0 if not.
    Winner(Convention),
    /// The value itself.
    Plain,
    /// This base to the power of the value, for values that are logarithms.
    Power(u8),
    /// Any number of which the value is the quotient by this term, which no move changes.
    Dividend(Term),
}

impl Scale {
    /// The scales to try for a claim, each with the claim's reading.
    pub fn readings(goal: Goal, value: &Term) -> Vec<(Self, Term)> {
        if let Goal::Winner(convention) = goal {
            return vec![(Self::Winner(convention), Term::flag(&value.is_nonzero()))];
        }
        let mut readings = Vec::new();
        for outermost in cases(value) {
            let reading = match outermost {
                Operation::Count(Count::Exponent(base), _) => {
                    value.as_exponent_of(*base).map(|power| (Self::Power(*base), power))
                }
                Operation::Beyond(Nonlinear::Binary(Binary::Div), operands) => dividend(value, &operands[1])
                    .map(|dividend| (Self::Dividend(operands[1].clone()), dividend)),
                _ => None,
            };
            readings.extend(reading.filter(|_| readings.is_empty()));
        }
        readings.push((Self::Plain, value.clone()));
        readings
    }

    /// The least reading of a value.
    pub fn reading(&self, value: u128) -> Option<Term> {
        let value = Int::try_from(value).ok()?;
        match self {
            Self::Winner(_) | Self::Plain => Some(value.into()),
            Self::Power(base) => Term::from(value).as_exponent_of(*base),
            Self::Dividend(divisor) => Some(divisor.scaled(value)),
        }
    }

    /// The value of a reading, at a position with these coordinates.
    pub fn value(&self, reading: u128, position: &[u128]) -> Option<u128> {
        match self {
            Self::Winner(_) | Self::Plain => Some(reading),
            Self::Power(base) => reading.checked_ilog((*base).into()).map(u128::from),
            Self::Dividend(divisor) => {
                let divisor =
                    Rewrite::at(&super::coordinates::constants(position)).term(divisor).as_constant()?;
                reading.checked_div(divisor.try_into().ok()?)
            }
        }
    }

    /// What a reading is.
    pub fn in_words(&self) -> String {
        match self {
            Self::Winner(_) => "1 if the first player wins, and 0 if not".to_owned(),
            Self::Plain => "the Grundy value".to_owned(),
            Self::Power(base) => format!("{base} to the power of the Grundy value"),
            Self::Dividend(_) => "the dividend of the quotient that is the Grundy value".to_owned(),
        }
    }

    pub fn rewritten(&self, rewrite: &mut Rewrite) -> Self {
        match self {
            Self::Dividend(divisor) => Self::Dividend(rewrite.term(divisor)),
            Self::Winner(_) | Self::Plain | Self::Power(_) => self.clone(),
        }
    }
}

/// The outermost operation of each case of a term.
fn cases(term: &Term) -> Vec<&Operation> {
    match term.as_multiple() {
        Some((Operation::Select(_, a, b) | Operation::Min(a, b), _)) => [cases(a), cases(b)].concat(),
        Some((operation, _)) => vec![operation],
        None => Vec::new(),
    }
}

/// A term of which this one is the quotient by the divisor.
fn dividend(quotient: &Term, divisor: &Term) -> Option<Term> {
    let whole = divisor.scaled(quotient.offset());
    match quotient.as_multiple() {
        None if quotient.as_constant().is_some() => Some(whole),
        Some((Operation::Select(condition, a, b), 1)) => {
            Some(Term::select(condition, dividend(a, divisor)?, dividend(b, divisor)?) + whole)
        }
        Some((Operation::Beyond(Nonlinear::Binary(Binary::Div), operands), 1)) if operands[1] == *divisor => {
            Some(whole + &operands[0])
        }
        _ => None,
    }
}
