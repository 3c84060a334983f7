//! Proofs of claims that induction cannot use as they stand, such as who wins a game that has sums.

use grundy_base::number::LARGEST;
use grundy_base::{Exhausted, Ticker};

use super::{Goal, Prover, Verdict, verdict, words};
use crate::allowance::Allowance;
use crate::claim::Claim;
use crate::induction::{Failure, Obligation};
use crate::logic::Formula;
use crate::obstacle::Obstacle;
use crate::theorem::Theorem;

impl Prover {
    /// Proves a claim by comparing it with a theorem that covers the same positions, in the same coordinates.
    pub fn compare(
        &self,
        theorem: &Theorem,
        claim: Claim,
        goal: Goal,
        allowance: &Allowance,
    ) -> Result<Verdict, Exhausted> {
        verdict(|| {
            let mut coordinates = theorem.game.coordinates.clone();
            let meaning = self.meaning(claim, allowance)?.rewritten(&mut coordinates.lifting());
            let agrees = match goal {
                Goal::Values => theorem.gives(&meaning.value)?,
                Goal::Winner(_) => {
                    let is_lost = theorem.gives(&0.into())?;
                    Formula::choose(&meaning.value.equals(0), is_lost.clone(), !is_lost)
                }
            };
            let position = coordinates.position();
            let inside = self.wanted.contains(&position) & coordinates.invariant();
            let differs = &inside & (&meaning.fails | !agrees);
            let is_uncovered = inside & !theorem.region.contains(&position);
            allowance.share(8, |meter| {
                let mut decider = theorem.decider(meter);
                for violation in meaning.lemmas.iter().map(|lemma| &lemma.violation).chain([&is_uncovered]) {
                    if decider.is_possible(violation)? {
                        return Err(Obstacle::Procedure.into());
                    }
                }
                if let Some(first) = decider.first(&differs, &coordinates.axes())? {
                    let within: Vec<_> = first
                        .iter()
                        .map(|&at| u64::try_from(at).ok().filter(|&at| at <= LARGEST))
                        .collect::<Option<_>>()
                        .ok_or(Obstacle::TooLarge)?;
                    let value = theorem.value(&within, &mut Ticker::new(meter))?.ok_or(Obstacle::TooLarge)?;
                    let truth = if goal == Goal::Values { value } else { value.min(1) };
                    return self.refuted(Failure { position: first, claimed: None, truth: truth.into() });
                }
                let mut theorem = theorem.clone();
                theorem.obligations.extend(meaning.lemmas.iter().cloned());
                theorem.obligations.push(Obligation::new("the claim agrees with the law", differs.clone()));
                theorem.argument = words::comparison(&theorem);
                theorem.automaton = None;
                Ok(Verdict::Proved(Box::new(theorem)))
            })
        })
    }
}
