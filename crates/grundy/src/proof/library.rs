//! The theorems that a game has, and the search for another.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use grundy_base::{Limit, Meter, can_map};
use grundy_core::Convention;
use grundy_ir::{Program, STACK_BYTES, lower_in_any_order};
use grundy_lang::RulesFile;
use grundy_proofs::{Allowance, Goal, Range, Theorem};

use super::Tables;
use crate::{Error, Game, GuessRequest};

/// The search for a law gets the work of a guess with this timeout.
const SEARCH_TIME: Duration = Duration::from_secs(4);
const PROOF_STEPS: u64 = 400_000_000;
/// A parameter up to this is first held at its value. A larger one first gets a law of all its values.
const SMALL_PARAMETER: u64 = 32;

/// The results of a game's searches, so that each move of a game in play does not search again.
#[derive(Debug, Default)]
pub(crate) struct Library {
    shelves: Mutex<Shelves>,
    program: OnceLock<Option<Program>>,
}

#[derive(Debug, Default)]
struct Shelves {
    theorems: Vec<Arc<Theorem>>,
    failures: Vec<(Vec<Range>, Goal)>,
}

impl Library {
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The integer code that proofs read.
    pub(super) fn program(&self, rules: &RulesFile) -> Option<&Program> {
        let lower = || if can_map(2 * STACK_BYTES) { lower_in_any_order(rules).ok() } else { None };
        self.program.get_or_init(lower).as_ref()
    }
}

impl Game {
    /// A theorem about every position from `low` to `high`, if one can be found. No move changes the `parameters`.
    pub(crate) fn theorem(
        &self,
        low: &[u64],
        high: &[u64],
        parameters: &[usize],
        goal: Goal,
        meter: &Meter,
    ) -> Result<Option<Arc<Theorem>>, Error> {
        let suits = |theorem: &Arc<Theorem>| {
            theorem.covers(low, high) && (theorem.has_values() || goal != Goal::Values)
        };
        if let Some(known) = self.library.shelves().theorems.iter().find(|theorem| suits(theorem)) {
            return Ok(Some(known.clone()));
        }
        if let Some(code) = self.code() {
            let theorem = self.theorem_of_a_rise(code, meter)?.map(Arc::new);
            self.library.shelves().theorems.extend(theorem.clone());
            return Ok(theorem);
        }
        // The smallest values of a coordinate often have a law of their own, and are left out where play allows.
        let first = |axis: usize| low[axis].min(if parameters.contains(&axis) { 2 } else { 1 });
        let free: Vec<_> = (0..low.len()).map(|axis| Range { low: first(axis), high: None }).collect();
        let mut held = free.clone();
        for &axis in parameters.iter().filter(|&&axis| low[axis] == high[axis]) {
            held[axis] = Range { low: low[axis], high: Some(low[axis]) };
        }
        let are_small = parameters.iter().all(|&axis| high[axis] <= SMALL_PARAMETER);
        for ranges in if are_small { [held, free] } else { [free, held] } {
            let question = (ranges, goal);
            if self.library.shelves().failures.contains(&question) {
                continue;
            }
            match self.search(&question.0, goal, meter)?.filter(suits) {
                Some(theorem) => return Ok(Some(self.library.shelves().theorems.push_mut(theorem).clone())),
                None => self.library.shelves().failures.push(question),
            }
        }
        Ok(None)
    }

    /// Any theorem about these ranges and wherever play goes from them, by the quickest way that gives one.
    pub(super) fn search(
        &self,
        ranges: &[Range],
        goal: Goal,
        meter: &Meter,
    ) -> Result<Option<Arc<Theorem>>, Error> {
        let allowance = Allowance::new(meter, PROOF_STEPS);
        let Ok(proofs) = self.proofs(ranges, None, &allowance)? else { return Ok(None) };
        let Ok(ranges) = proofs.prover.closed_ranges(&allowance)? else { return Ok(None) };
        let Ok(mut proofs) = self.proofs(&ranges, None, &allowance)? else { return Ok(None) };
        let goal = match goal {
            Goal::Winner(Convention::Misere) if proofs.prover.has_sums() => return Ok(None),
            Goal::Winner(Convention::Normal) if proofs.prover.has_sums() => Goal::Values,
            Goal::Winner(_) | Goal::Values => goal,
        };
        if goal == Goal::Values
            && let Some(theorem) = proofs.prover.maximum_nim(&allowance)?
        {
            return Ok(Some(theorem.into()));
        }
        if let Some(theorem) = proofs.learned(goal, Tables::Small, PROOF_STEPS, meter)? {
            return Ok(Some(theorem));
        }

        let range = |range: &Range| range.only().map_or((range.low..).into(), |at| (at..=at).into());
        let request = GuessRequest::new(ranges.iter().map(range)).outcome(goal != Goal::Values).by_automata();
        let searched =
            self.guess_integers(&request, &meter.part(Some(SEARCH_TIME.min(meter.time_left(SEARCH_TIME)))));
        meter.check()?;
        match searched {
            Ok((_, theorem)) => Ok(theorem),
            Err(Error::Exhausted(stopped)) if stopped.limit == Limit::Cancelled => Err(stopped.into()),
            Err(_) => Ok(None),
        }
    }
}
