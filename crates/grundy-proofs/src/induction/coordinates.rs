//! Quotients and remainders as further coordinates.
//!
//! No automaton can divide by a coordinate, as in `n % (k + 1)`. But a move that changes n by at most k + 1
//! changes the remainder in a linear way. So the quotient and the remainder become coordinates of their own,
//! of which only some linear facts are kept. That makes more positions than there really are, so what holds at
//! them all holds at the real ones, while a counterexample counts only if it is real.

use grundy_lang::arith::Binary;

use crate::automata::first_variables;
use crate::logic::{Atom, Facts, Formula, Int, Operation, Rewrite, Term, Var};
use crate::obstacle::Nonlinear;

const MOST_DIVISIONS: usize = 4;
/// A constant divisor above this is treated likewise, since an automaton would need as many states.
const LARGE_DIVISOR: Int = 1_000;
/// Dividends that differ by at most this share their coordinates.
const LARGEST_OFFSET: Int = 4;

#[derive(Clone, Debug)]
pub(crate) struct Coordinates {
    /// The number of the game's own.
    axes: usize,
    /// Each has the next two variables, which are 0 unless the operands are natural and the divisor positive.
    divisions: Vec<Division>,
}

#[derive(Clone, Debug)]
struct Division {
    dividend: Term,
    divisor: Term,
    quotient: Var,
    remainder: Var,
    uses_quotient: bool,
}

/// The quotient and the remainder of one division.
struct Divided {
    quotient: Term,
    remainder: Term,
}

/// All the coordinates after a step.
pub(crate) struct Moved {
    pub position: Vec<Term>,
    /// Where the step is too long for them to be right.
    pub is_unsure: Formula,
}

impl Coordinates {
    pub fn new(axes: usize) -> Self {
        Self { axes, divisions: Vec::new() }
    }

    /// The variables of the game's own coordinates.
    pub fn axes(&self) -> Vec<Var> {
        first_variables(self.axes)
    }

    pub fn position(&self) -> Vec<Term> {
        self.axes().into_iter().map(Term::from).collect()
    }

    /// The game's own and the further ones.
    pub fn count(&self) -> usize {
        self.axes + 2 * self.divisions.len()
    }

    pub fn all(&self) -> Vec<Term> {
        first_variables(self.count()).into_iter().map(Term::from).collect()
    }

    pub fn are_all_real(&self) -> bool {
        self.divisions.is_empty()
    }

    /// Puts coordinates in place of divisions, and adds those that are new.
    pub fn lifting(&mut self) -> Rewrite<'_> {
        Rewrite::of_atoms(|atom| self.lifted(atom))
    }

    fn lifted(&mut self, atom: &Atom) -> Option<Term> {
        let (operator, dividend, divisor) = match &atom.operation {
            Operation::Beyond(Nonlinear::Binary(operator @ (Binary::Div | Binary::Mod)), operands) => {
                (*operator, &operands[0], operands[1].clone())
            }
            Operation::Quotient(dividend, divisor @ LARGE_DIVISOR..) if dividend.is_natural() => {
                (Binary::Div, dividend, Term::from(*divisor))
            }
            Operation::Remainder(dividend, divisor @ LARGE_DIVISOR..) if dividend.is_natural() => {
                (Binary::Mod, dividend, Term::from(*divisor))
            }
            _ => return None,
        };
        let facts = Facts::of_terms([dividend, &divisor]);
        if facts.obstacle.is_some() || facts.free.iter().any(|variable| variable.0 as usize >= self.count()) {
            return None;
        }
        let Divided { quotient, remainder } = self.divided(dividend, &divisor, operator)?;
        Some(if operator == Binary::Div { quotient } else { remainder })
    }

    /// So that `n`, `n + 1` and `n + k - 1` are not taken to be unrelated, all are derived from `n`.
    fn divided(&mut self, dividend: &Term, divisor: &Term, operator: Binary) -> Option<Divided> {
        let less_one_divisor = dividend - divisor;
        let has_divisor = less_one_divisor.summands().len() < dividend.summands().len();
        let rest = if has_divisor { &less_one_divisor } else { dividend };
        let base = rest - rest.offset();
        if !base.is_natural() || rest.offset().abs() > LARGEST_OFFSET {
            return self.division(dividend, divisor, operator);
        }
        let Divided { mut quotient, mut remainder } = self.division(&base, divisor, operator)?;
        let unit = rest.offset().signum();
        for _ in 0..rest.offset().abs() {
            let moved = &remainder + unit;
            let wraps = moved.below(0) | moved.at_least(divisor);
            quotient = quotient + Term::flag(&wraps).scaled(unit);
            remainder = Term::select(&wraps, &moved - divisor.scaled(unit), moved);
        }
        Some(Divided { quotient: quotient + Int::from(has_divisor), remainder })
    }

    fn division(&mut self, dividend: &Term, divisor: &Term, operator: Binary) -> Option<Divided> {
        let is_same = |division: &Division| division.dividend == *dividend && division.divisor == *divisor;
        if !self.divisions.iter().any(is_same) && self.divisions.len() < MOST_DIVISIONS {
            let next = self.count() as u32;
            self.divisions.push(Division {
                dividend: dividend.clone(),
                divisor: divisor.clone(),
                quotient: Var(next),
                remainder: Var(next + 1),
                uses_quotient: false,
            });
        }
        let division = self.divisions.iter_mut().find(|division| is_same(division))?;
        division.uses_quotient |= operator == Binary::Div;
        Some(Divided { quotient: division.quotient.into(), remainder: division.remainder.into() })
    }

    /// What holds of the further coordinates at every real position.
    pub fn invariant(&self) -> Formula {
        Formula::all(self.divisions.iter().map(Division::invariant))
    }

    /// All the coordinates of a real position.
    pub fn of(&self, position: &[u128]) -> Option<Vec<u128>> {
        let mut all = position[..self.axes].to_vec();
        for division in &self.divisions {
            let mut known = Rewrite::at(&constants(&all));
            let dividend = known.term(&division.dividend).as_constant()?;
            let divisor = known.term(&division.divisor).as_constant()?;
            if dividend < 0 || divisor < 1 {
                all.extend([0, 0]);
            } else {
                all.extend([dividend / divisor, dividend % divisor].map(|number| number as u128));
            }
        }
        Some(all)
    }

    /// The coordinates after a step to `to`. The further ones that are not `needed` are given as 0.
    pub fn moved(&self, to: &[Term], needed: &[Var]) -> Moved {
        let mut needed = needed.to_vec();
        for division in self.divisions.iter().rev() {
            if needed.contains(&division.quotient) || needed.contains(&division.remainder) {
                needed.extend(Facts::of_terms([&division.dividend, &division.divisor]).free);
            }
        }
        let mut moved = Moved { position: to.to_vec(), is_unsure: false.into() };
        for division in &self.divisions {
            let (Divided { quotient, remainder }, is_unsure) =
                division.after(&mut Rewrite::at(&moved.position));
            for (variable, term) in [(division.quotient, quotient), (division.remainder, remainder)] {
                if needed.contains(&variable) {
                    moved.position.push(term);
                    moved.is_unsure = &moved.is_unsure | &is_unsure;
                } else {
                    moved.position.push(0.into());
                }
            }
        }
        moved
    }
}

impl Division {
    fn invariant(&self) -> Formula {
        let Self { dividend, divisor, .. } = self;
        let remainder = Term::from(self.remainder);
        let quotient_is = |test: fn(Term) -> Formula| {
            if self.uses_quotient { test(self.quotient.into()) } else { true.into() }
        };
        let whole = dividend - &remainder;
        let cases = Formula::any([
            whole.equals(0) & quotient_is(|quotient| quotient.equals(0)),
            whole.equals(divisor) & quotient_is(|quotient| quotient.equals(1)),
            whole.at_least(divisor.scaled(2)) & quotient_is(|quotient| quotient.at_least(2)),
        ]);
        let are_zero = remainder.equals(0) & quotient_is(|quotient| quotient.equals(0));
        Formula::choose(&is_proper(dividend, divisor), remainder.below(divisor) & cases, are_zero)
    }

    /// The results after a step, and where they may be wrong.
    fn after(&self, step: &mut Rewrite) -> (Divided, Formula) {
        let dividend = step.term(&self.dividend);
        let divisor = step.term(&self.divisor);
        let quotient = Term::from(self.quotient);
        if dividend == self.dividend && divisor == self.divisor {
            return (Divided { quotient, remainder: self.remainder.into() }, false.into());
        }
        let is_large = is_proper(&dividend, &divisor) & dividend.at_least(&divisor);
        let small = Term::select(&is_proper(&dividend, &divisor), dividend.clone(), 0.into());
        let shifted = &dividend - &self.dividend + self.remainder;
        let carried = |value: &Term, unit: &Term| {
            let unless_below = Term::select(&shifted.below(&divisor), value.clone(), value + unit);
            Term::select(&shifted.below(0), value - unit, unless_below)
        };
        let divided = Divided {
            quotient: Term::select(&is_large, carried(&quotient, &1.into()), 0.into()),
            remainder: Term::select(&is_large, carried(&shifted, &-&divisor), small),
        };
        let is_near = shifted.at_least(-&divisor) & shifted.below(divisor.scaled(2));
        let is_sure = is_proper(&self.dividend, &self.divisor) & divisor.equals(&self.divisor) & is_near;
        (divided, is_large & !is_sure)
    }
}

fn is_proper(dividend: &Term, divisor: &Term) -> Formula {
    dividend.at_least(0) & divisor.above(0)
}

pub(crate) fn constants(numbers: &[u128]) -> Vec<Term> {
    numbers.iter().map(|&number| Term::from(number as Int)).collect()
}
