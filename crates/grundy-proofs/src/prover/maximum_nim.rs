//! Proofs by Levine's theorem.

use grundy_base::{Exhausted, Ticker};
use grundy_laws::Statement;

use super::{Prover, with_fixed, words};
use crate::allowance::{Allowance, concluded};
use crate::claim::{Claim, Meaning};
use crate::induction::{Induction, Range, Region};
use crate::law::{Behaviour, Ending, Reader};
use crate::logic::Int;
use crate::obstacle::{Attempt, Obstacle};
use crate::theorem::{Theorem, Values};

impl Prover {
    /// The theorem of the values, if the game is Maximum Nim. That needs no law to be found first.
    pub fn maximum_nim(&self, allowance: &Allowance) -> Result<Option<Theorem>, Exhausted> {
        Ok(grundy_ir::with_stack(|| concluded(self.levine(allowance)))?.ok())
    }

    fn levine(&self, allowance: &Allowance) -> Attempt<Theorem> {
        let axis = self.game.heap_axis().ok_or(Obstacle::Procedure)?;
        let mut wanted = Region { filter: true.into(), ..self.wanted.open() };
        wanted.ranges[axis] = Range::ALL;
        allowance.in_any_order(self.game.rules.facts().numeration, |system, meter| {
            let mut induction = Induction::start(&self.game, &wanted, system, meter)?;
            let game = induction.maximum_nim(axis)?;
            Ok(self.theorem(induction, Values::MaximumNim(game), words::levine(&self.names[axis])))
        })
    }

    /// Levine's theorem, with a lemma that the claim obeys its recurrence. A claim that automata can compute
    /// is better left to induction, which also finds counterexamples.
    pub(super) fn as_maximum_nim(&self, claim: Claim, allowance: &Allowance) -> Attempt<Theorem> {
        let variables = self.game.coordinates.position();
        let position = with_fixed(&variables, &self.fixed);
        let (mut behaviour, statement): (_, Option<&Statement>) = match claim {
            Claim::Law(statement) => {
                let reader = Reader { statement, certificates: vec![None; statement.functions().len()] };
                (
                    reader.behaviour(statement.functions().len() - 1, &self.arguments(&position))?,
                    Some(statement),
                )
            }
            Claim::Formula(_) => {
                let Meaning { value, fails, .. } = self.meaning(claim, allowance)?;
                let endings = vec![(true.into(), Ending::Returns(value))];
                (Behaviour { endings, failures: vec![fails], recursions: Vec::new() }, None)
            }
        };
        let mut is_beyond_automata = false;
        for (_, ending) in &mut behaviour.endings {
            match ending {
                Ending::Returns(value) => is_beyond_automata |= value.facts().obstacle.is_some(),
                Ending::Restarts(arguments) => {
                    is_beyond_automata = true;
                    *arguments = self.with_arguments(&variables, arguments);
                }
            }
        }
        if !is_beyond_automata {
            return Err(Obstacle::Procedure.into());
        }

        let mut theorem = self.levine(allowance)?;
        let Values::MaximumNim(game) = &theorem.values else { unreachable!("that is what `levine` proves") };
        let lemma = allowance.share(4, |meter| {
            let mut ticker = Ticker::new(meter);
            let mut is_right = |position: &[u128]| {
                let arguments: Option<Vec<_>> =
                    self.arguments(position).into_iter().map(|at| at.try_into().ok()).collect();
                let given = statement.zip(arguments).and_then(|(law, arguments)| law.at(&arguments));
                Ok(given == Some(game.line(position, &mut ticker).value(position[game.axis])? as Int))
            };
            game.obeyed_by(
                &behaviour,
                &theorem.region.contains(&variables),
                &mut is_right,
                &mut theorem.decider(meter),
            )
        })?;
        theorem.obligations.push(lemma);
        Ok(theorem)
    }
}
