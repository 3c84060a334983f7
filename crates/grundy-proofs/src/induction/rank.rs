//! Showing that play ends, by a lexicographic rank.
//!
//! Each term of the rank is one that no remaining step raises and some lower. The steps that lower it are then
//! done with. A term counts only from 0 up, so none can fall for ever.

use super::{Induction, Obligation};
use crate::logic::{Connective, Formula, Int, Rewrite, Term, Test};
use crate::obstacle::{Attempt, Obstacle};
use crate::rules::Step;

const MOST_CANDIDATES: usize = 48;

/// Linear terms of the game's own coordinates, the most significant first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rank(Vec<Term>);

impl Induction<'_> {
    pub fn rank(&mut self) -> Attempt<Rank> {
        let candidates = self.candidates();
        let mut remaining = self.steps.clone();
        let mut rank = Rank::default();
        'terms: loop {
            let mut possible = Vec::new();
            for step in remaining {
                if self.is_taken(&step, true.into())? {
                    possible.push(step);
                }
            }
            remaining = possible;
            if remaining.is_empty() {
                break;
            }
            for term in &candidates {
                if self.is_next_term(term, &remaining)? {
                    for step in &mut remaining {
                        step.guard = &step.guard & !falls(term, step);
                    }
                    rank.0.push(term.clone());
                    continue 'terms;
                }
            }
            return Err(Obstacle::NoRank.into());
        }
        let stalls = self.some_step(|step| !rank.falls(step));
        self.shown.push(Obligation::new("the rank falls with every move", stalls));
        Ok(rank)
    }

    fn is_taken(&mut self, step: &Step, formula: Formula) -> Attempt<bool> {
        self.decider.is_possible(&(&self.domain & step.somewhere(formula)))
    }

    fn is_next_term(&mut self, term: &Term, steps: &[Step]) -> Attempt<bool> {
        let mut does_fall = false;
        for step in steps {
            if self.is_taken(step, rises(term, step))? {
                return Ok(false);
            }
            does_fall = does_fall || self.is_taken(step, falls(term, step))?;
        }
        Ok(does_fall)
    }

    /// The sum, each coordinate, and then whatever a guard keeps from going negative.
    fn candidates(&self) -> Vec<Term> {
        let position = self.game.coordinates.position();
        let is_moving = |(axis, at): &(usize, &Term)| self.steps.iter().any(|step| step.to[*axis] != **at);
        let moving: Vec<_> =
            position.iter().enumerate().filter(is_moving).map(|(_, at)| at.clone()).collect();
        let mut candidates = vec![moving.iter().fold(Term::default(), |sum, at| sum + at)];
        candidates.extend(moving);
        for step in &self.steps {
            let guard = Rewrite::substitution(step.locals.iter().map(|&local| (local, 0.into())))
                .formula(&step.guard);
            let tests = match &*guard {
                Connective::And(tests) => &tests[..],
                _ => std::slice::from_ref(&guard),
            };
            for test in tests {
                if let Connective::Test(Test::AtMostZero, term) = &**test
                    && term.atoms().all(|atom| position.contains(&atom.into()))
                    && !candidates.contains(&-term)
                {
                    candidates.push(-term);
                }
            }
        }
        candidates.truncate(MOST_CANDIDATES);
        candidates
    }

    /// The first position of least rank, and then of least sum, at which a formula holds.
    pub fn least_position(&mut self, rank: &Rank, formula: Formula) -> Attempt<Option<Vec<u128>>> {
        let coordinates = &self.game.coordinates;
        let sum = coordinates.position().iter().fold(Term::default(), |sum, at| sum + at);
        let mut narrowed = formula;
        for height in rank.0.iter().map(|term| (term + 1).max(&0.into())).chain([sum]) {
            let Some(least) = self.decider.least(&height, &narrowed)? else { return Ok(None) };
            narrowed = narrowed & height.equals(least as Int);
        }
        self.decider.first(&narrowed, &coordinates.axes())
    }
}

fn falls(term: &Term, step: &Step) -> Formula {
    Rewrite::at(&step.to).term(term).below(term) & term.at_least(0)
}

fn rises(term: &Term, step: &Step) -> Formula {
    let after = Rewrite::at(&step.to).term(term);
    after.above(term) & after.at_least(0)
}

impl Rank {
    fn falls(&self, step: &Step) -> Formula {
        self.0.iter().rev().fold(false.into(), |later, term| falls(term, step) | !rises(term, step) & later)
    }

    /// Such as `a + b`, or `(n, 100 - k)`. A game without moves has none.
    pub fn in_words(&self, names: &[String]) -> Option<String> {
        let terms: Vec<_> = self.0.iter().map(|term| linear_in_words(term, names)).collect();
        match &terms[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(format!("({})", terms.join(", "))),
        }
    }
}

fn linear_in_words(term: &Term, names: &[String]) -> String {
    let mut summands: Vec<_> =
        term.summands().iter().map(|(atom, factor)| (atom.facts().free[0], *factor)).collect();
    summands.sort_by_key(|&(variable, factor)| (factor < 0, variable));
    let mut words = if term.offset() > 0 { term.offset().to_string() } else { String::new() };
    for (variable, factor) in summands {
        let sign = match (words.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        let size = if factor.abs() == 1 { String::new() } else { format!("{} * ", factor.abs()) };
        words += &format!("{sign}{size}{}", names[variable.0 as usize]);
    }
    if term.offset() < 0 { format!("{words} - {}", -term.offset()) } else { words }
}
