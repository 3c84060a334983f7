//! Taking one operation out of a test, by a choice of cases or by a new variable that stands for it.

use super::term::Bounds;
use super::{Atom, Connective, Formula, Int, Operation, Relation, Term, Test, Var};
use crate::automata::{Count, Wrap};
use crate::obstacle::Obstacle;

/// With more choices than this in one test, the cases would multiply, so each choice gets a variable.
const MOST_CHOICES: usize = 3;
/// A count of digits is followed up to this.
const LARGEST_COUNT: Int = 200;

/// An equivalent that is nearer to having only linear forms, and relations of bare variables. There is none if
/// the formula is such a form or relation already, or is a connective.
pub(crate) fn expand(formula: &Formula) -> Result<Option<Formula>, Obstacle> {
    let fresh = formula.facts().fresh();
    match &**formula {
        Connective::Test(test, term) => Expansion { test: *test, term, fresh }.run(),
        Connective::Holds(relation, arguments) => Ok(name_an_argument(relation, arguments, fresh)),
        _ => Ok(None),
    }
}

/// The argument with the most variables goes outermost, so that the inner automata have the fewest tracks.
fn name_an_argument(relation: &Relation, arguments: &[Term], fresh: Var) -> Option<Formula> {
    let compound = (0..arguments.len()).filter(|&place| arguments[place].as_variable().is_none());
    let place = compound.max_by_key(|&place| arguments[place].facts().free.len())?;
    let mut named = arguments.to_vec();
    named[place] = fresh.into();
    Some(Formula::exists(fresh, arguments[place].equals(fresh) & Formula::holds(relation, named)))
}

struct Expansion<'e> {
    test: Test,
    term: &'e Term,
    fresh: Var,
}

impl Expansion<'_> {
    fn run(&self) -> Result<Option<Formula>, Obstacle> {
        let is_compound = |(atom, _): &&(Atom, Int)| !matches!(atom.operation, Operation::Variable(_));
        let compound: Vec<_> = self.term.summands().iter().filter(is_compound).collect();
        let is_count = |atom: &Atom| matches!(atom.operation, Operation::Count(..));
        let is_choice = |atom: &Atom| matches!(atom.operation, Operation::Select(..) | Operation::Min(..));
        let choices = compound.iter().filter(|(atom, _)| is_choice(atom)).count();

        if let Some(simpler) =
            compound.iter().find_map(|(atom, coefficient)| self.without_count(atom, *coefficient))
        {
            return Ok(Some(simpler));
        }
        let Some((atom, coefficient)) =
            compound.iter().min_by_key(|(atom, _)| (is_count(atom), !is_choice(atom)))
        else {
            return Ok(None);
        };
        let rest = self.term.replacing(atom, &0.into());
        let is_alone = compound.len() == 1 && coefficient.abs() == 1;
        Ok(Some(match &atom.operation {
            Operation::Select(..) | Operation::Min(..)
                if choices > MOST_CHOICES && atom.bounds.low.is_some() =>
            {
                self.named(atom, |value| value.equals(atom))
            }
            Operation::Select(condition, ..) => self.by_cases(condition),
            Operation::Min(a, b) => Formula::choose(&a.at_most(b), self.with(atom, a), self.with(atom, b)),
            Operation::Quotient(dividend, divisor) => {
                let is_quotient = |q: &Term| {
                    q.scaled(*divisor).at_most(dividend) & (q + 1).scaled(*divisor).above(dividend)
                };
                match (self.test, coefficient) {
                    (Test::Zero, _) if is_alone => is_quotient(&rest.scaled(-coefficient)),
                    (Test::AtMostZero, 1) if is_alone => (-&rest + 1).scaled(*divisor).above(dividend),
                    (Test::AtMostZero, -1) if is_alone => rest.scaled(*divisor).at_most(dividend),
                    _ => self.named(atom, is_quotient),
                }
            }
            Operation::Remainder(dividend, divisor) => {
                let is_remainder =
                    |r: &Term| Test::MultipleOf(*divisor).of(&(dividend - r)) & r.below(*divisor);
                match rest.as_constant() {
                    Some(_) if is_alone && self.test == Test::Zero => {
                        is_remainder(&rest.scaled(-coefficient))
                    }
                    _ => self.named(atom, is_remainder),
                }
            }
            Operation::Value(function, arguments) => {
                let is_value = |value: &Term| {
                    Formula::holds(function, [&arguments[..], std::slice::from_ref(value)].concat())
                };
                match self.test {
                    Test::Zero if is_alone => is_value(&rest.scaled(-coefficient)),
                    _ => self.named(atom, is_value),
                }
            }
            Operation::Least(variable, formula) => self.named(atom, |least| {
                let has_none_below =
                    !Formula::exists(*variable, formula & Term::from(*variable).below(least));
                let has_none = !Formula::exists(*variable, formula.clone());
                formula.with(*variable, least) & has_none_below | has_none & least.equals(0)
            }),
            Operation::Count(..) => return Err(Obstacle::CountOfDigits),
            Operation::Beyond(operation, _) => return Err(Obstacle::Nonlinear(*operation)),
            Operation::Unknown(_) | Operation::Variable(_) => return Err(Obstacle::Accumulator),
        }))
    }

    /// The test with a term in place of an atom.
    fn with(&self, atom: &Atom, value: &Term) -> Formula {
        self.test.of(&self.term.replacing(atom, value))
    }

    /// Some integer passes the definition, and the test holds with that in place of the atom.
    fn named(&self, atom: &Atom, definition: impl Fn(&Term) -> Formula) -> Formula {
        let natural = Term::from(self.fresh);
        let values = match atom.bounds.low {
            Some(0..) => vec![natural],
            Some(low @ -16..0) => vec![natural + low],
            _ => vec![-&natural - 1, natural],
        };
        Formula::any(
            values
                .iter()
                .map(|value| Formula::exists(self.fresh, definition(value) & self.with(atom, value))),
        )
    }

    /// Decides every choice that has this condition.
    fn by_cases(&self, condition: &Formula) -> Formula {
        let mut then = self.term.clone();
        let mut otherwise = self.term.clone();
        for atom in self.term.atoms() {
            if let Operation::Select(own, a, b) = &atom.operation
                && own == condition
            {
                then = then.replacing(atom, a);
                otherwise = otherwise.replacing(atom, b);
            }
        }
        Formula::choose(condition, self.test.of(&then), self.test.of(&otherwise))
    }

    /// The test, if it needs a count of digits only modulo a number or up to a cap, or compares two logarithms.
    fn without_count(&self, atom: &Atom, coefficient: Int) -> Option<Formula> {
        let Operation::Count(count, number) = &atom.operation else { return None };
        let rest = self.term.replacing(atom, &0.into());
        let wrap = match (self.test, rest.bounds()) {
            (Test::MultipleOf(modulus @ ..LARGEST_COUNT), _) => Wrap::Modulo(modulus as u32),
            (Test::MultipleOf(_), _) => return None,
            (_, Bounds { low: Some(low), high: Some(high) }) => {
                let cap = low.abs().max(high.abs()) / coefficient.abs() + 1;
                Wrap::AtMost(u32::try_from(cap).ok().filter(|_| cap < LARGEST_COUNT)?)
            }
            _ => {
                let (Count::Exponent(base), 1) = (count, coefficient) else { return None };
                return Some(self.test.of(&(number - (-&rest).as_exponent_of(*base)?)));
            }
        };
        Some(self.with(atom, &Term::value_of(&Relation::Count(*count, wrap), vec![number.clone()])))
    }
}
