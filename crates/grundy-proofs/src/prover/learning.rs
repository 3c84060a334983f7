//! Laws that are learned from a table as automata, and then proved.

use std::sync::Arc;

use grundy_base::number::LARGEST;
use grundy_base::{Exhausted, Numeration};
use grundy_laws::DigitAutomaton;

use super::{Goal, Prover, Verdict, verdict};
use crate::allowance::{Allowance, concluded};
use crate::automata::{Kernel, Learned, Spelled, System};
use crate::claim::{LARGEST_BASE, Meaning, bases_of};
use crate::induction::{Induction, Range};
use crate::obstacle::{Attempt, Obstacle};

/// So many of the smallest automata that fit a table are tried.
const MOST_TRIED: usize = 2;
const MOST_LETTERS: usize = 1 << 10;

impl Prover {
    /// The least box around the ranges that no move leaves, without upper ends but for fixed coordinates.
    pub fn closed_ranges(&self, allowance: &Allowance) -> Result<Result<Vec<Range>, Obstacle>, Exhausted> {
        let wanted = crate::induction::Region { filter: true.into(), ..self.wanted.open() };
        let closed = || {
            let region = allowance.in_any_order(self.game.rules.facts().numeration, |system, meter| {
                Ok(Induction::start(&self.game, &wanted, system, meter)?.region)
            })?;
            let range = |(range, fixed): (Range, &Option<u64>)| {
                fixed.map_or(range, |at| Range { low: at, high: Some(at) })
            };
            Ok(region.ranges.into_iter().zip(&self.fixed).map(range).collect())
        };
        grundy_ir::with_stack(|| concluded(closed()))
    }

    /// Learns an automaton from the positions whose arguments are below `side`, and proves it. The table gives
    /// nothing outside the [closed ranges](Self::closed_ranges). The `numbers` of the rules suggest bases.
    pub fn learn(
        &mut self,
        goal: Goal,
        side: u64,
        table: &mut dyn FnMut(&[u64]) -> Option<u64>,
        numbers: &[i64],
        allowance: &Allowance,
    ) -> Result<Verdict, Exhausted> {
        verdict(|| {
            let arguments = self.arguments(&self.game.coordinates.position());
            let mut guesses = self.guesses(arguments.len(), side, table, numbers, allowance)?;
            guesses.sort_by_key(|learned| learned.outputs.len());
            for learned in guesses.into_iter().take(MOST_TRIED) {
                let meaning = Meaning::of_learned(&learned, arguments.clone());
                if let Ok(Verdict::Proved(mut theorem)) =
                    concluded(allowance.part(3, |part| self.by_induction(&meaning, goal, LARGEST, part)))?
                {
                    theorem.automaton = Some(as_law(&learned));
                    return Ok(Verdict::Proved(theorem));
                }
                self.rejected.push(learned);
            }
            Err(Obstacle::Procedure.into())
        })
    }

    fn guesses(
        &self,
        arity: usize,
        side: u64,
        table: &mut dyn FnMut(&[u64]) -> Option<u64>,
        numbers: &[i64],
        allowance: &Allowance,
    ) -> Attempt<Vec<Arc<Learned>>> {
        let numerations = match self.game.rules.facts().numeration {
            Some(needed) => vec![needed],
            None => {
                let others: Vec<i128> = match arity {
                    1 => (2..=LARGEST_BASE.into()).collect(),
                    _ => numbers.iter().map(|&number| number.into()).collect(),
                };
                let recurrences = [Numeration::ZECKENDORF, Numeration::PELL, Numeration::Recurrence(3)];
                [&bases_of([2].into_iter().chain(others))[..], &recurrences].concat()
            }
        };
        let is_small = |numeration: &Numeration| numeration.radix().pow(arity as u32) <= MOST_LETTERS;
        allowance.share(6, |meter| {
            let mut guesses = Vec::new();
            for system in numerations.into_iter().filter(is_small).flat_map(System::for_learning) {
                let learned = Kernel::new(system, meter).learn(arity, side, table)?.map(Arc::new);
                guesses.extend(learned.filter(|learned| !self.rejected.contains(learned)));
            }
            Ok(guesses)
        })
    }
}

fn as_law(learned: &Learned) -> DigitAutomaton {
    let output = |spelled: &Spelled| match *spelled {
        Spelled::Value(value) => Some(value as i64),
        Spelled::Outside | Spelled::Invalid => None,
    };
    DigitAutomaton {
        numeration: learned.system.numeration,
        order: learned.system.order,
        next: learned.next.clone(),
        outputs: learned.outputs.iter().map(output).collect(),
    }
}
