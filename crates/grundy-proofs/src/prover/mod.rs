//! The choice of scale, region and numeration for a proof.

mod comparison;
mod learning;
mod maximum_nim;
mod moves;
mod words;

use std::sync::Arc;

use grundy_base::number::LARGEST;
use grundy_base::{Exhausted, Meter};
use grundy_core::Convention;
use grundy_ir::Program;

use crate::allowance::{Allowance, concluded};
use crate::automata::Learned;
use crate::claim::{Claim, Meaning};
use crate::induction::{Checked, Coordinates, Failure, Game, Induction, Range, Region, Scale};
use crate::logic::{Int, Term};
use crate::obstacle::{Attempt, Halt, Obstacle};
use crate::rules::{Rules, translate_formula};
use crate::theorem::{Theorem, Values};

/// What a law says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Its Grundy value.
    Values,
    /// Whether the first player wins.
    Winner(Convention),
}

/// The positions of a game that a proof is about.
pub struct Problem<'p> {
    /// The rules, as they were lowered.
    pub program: &'p Program,
    /// The name of each coordinate.
    pub names: &'p [String],
    /// The values of each coordinate. One that has a single value is no argument of a law.
    pub ranges: &'p [Range],
    /// A lowered formula that is true of the positions.
    pub filter: Option<&'p Program>,
}

/// How an attempt at a proof ends.
#[derive(Debug)]
pub enum Verdict {
    /// The claim holds at every position.
    Proved(Box<Theorem>),
    /// The claim is wrong here, or could not be followed, and it holds at every position of lower rank.
    Refuted {
        /// All the coordinates.
        position: Vec<u64>,
        /// What the claim gives there, if that is known and natural.
        claimed: Option<u64>,
        /// The true value, or 1 if the first player wins and 0 if not.
        truth: u64,
    },
    /// Nothing is known.
    Unknown(Obstacle),
}

/// The rules of a game, ready for proofs.
#[derive(Debug)]
pub struct Prover {
    names: Vec<String>,
    /// The ranges as they were given.
    ranges: Vec<Range>,
    /// The coordinates that have one value, which no move changes. The formulas have that value in their place.
    fixed: Vec<Option<u64>>,
    game: Game,
    wanted: Region,
    /// The automata that have been learned and did not hold.
    rejected: Vec<Arc<Learned>>,
}

impl Prover {
    /// Translates the rules, unless something is in the way.
    pub fn new(problem: &Problem, allowance: &Allowance) -> Result<Result<Self, Obstacle>, Exhausted> {
        grundy_ir::with_stack(|| concluded(allowance.share(4, |meter| Self::translate(problem, meter))))
    }

    fn translate(problem: &Problem, meter: &Meter) -> Attempt<Self> {
        let mut coordinates = Coordinates::new(problem.names.len());
        let variables = coordinates.position();
        let mut fixed: Vec<_> = problem.ranges.iter().map(|range| range.only()).collect();
        let (mut rules, position) = loop {
            let position = with_fixed(&variables, &fixed);
            let rules = Rules::translate(problem.program, &position, meter)?;
            let steps = rules.steps();
            let is_changed = |&axis: &usize| {
                fixed[axis].is_some() && steps.iter().any(|step| step.to[axis] != position[axis])
            };
            match (0..fixed.len()).find(is_changed) {
                Some(axis) => fixed[axis] = None,
                None => break (rules, position),
            }
        };
        let mut ranges = problem.ranges.to_vec();
        for axis in (0..fixed.len()).filter(|&axis| fixed[axis].is_some()) {
            ranges[axis] = Range::ALL;
            for part in rules.moves.iter_mut().flat_map(|option| &mut option.parts) {
                part.position[axis] = variables[axis].clone();
            }
        }
        let rules = rules.rewritten(&mut coordinates.lifting());
        if let Some(obstacle) = rules.facts().obstacle {
            return Err(obstacle.into());
        }

        // A filter that automata cannot follow is left out, which only asks for more.
        let filter = match problem.filter.map(|filter| translate_formula(filter, &position, meter)) {
            Some(Ok((value, fails))) => Some(fails | value.is_nonzero()),
            Some(Err(Halt::Exhausted(exhausted))) => return Err(exhausted.into()),
            Some(Err(Halt::Obstacle(_))) | None => None,
        };
        let filter = filter.filter(|filter| filter.facts().obstacle.is_none()).unwrap_or(true.into());
        Ok(Self {
            names: problem.names.to_vec(),
            ranges: problem.ranges.to_vec(),
            fixed,
            game: Game { rules, coordinates },
            wanted: Region { ranges, filter },
            rejected: Vec::new(),
        })
    }

    /// Whether some move leads to a sum, so that who wins can be proved only from a law of the values.
    pub fn has_sums(&self) -> bool {
        !self.game.rules.is_without_sums()
    }

    /// The coordinates that no move changes.
    pub fn parameters(&self) -> Vec<usize> {
        let position = self.game.coordinates.position();
        let steps = self.game.rules.steps();
        (0..position.len()).filter(|&axis| steps.iter().all(|step| step.to[axis] == position[axis])).collect()
    }

    /// The coordinates that a law takes.
    fn arguments<T: Clone>(&self, position: &[T]) -> Vec<T> {
        let varying = position.iter().zip(&self.ranges).filter(|(_, range)| range.only().is_none());
        varying.map(|(at, _)| at.clone()).collect()
    }

    fn meaning(&self, claim: Claim, allowance: &Allowance) -> Attempt<Meaning> {
        let position = with_fixed(&self.game.coordinates.position(), &self.fixed);
        allowance.share(4, |meter| match claim {
            Claim::Law(statement) => Meaning::of_law(
                statement,
                &self.arguments(&position),
                self.game.rules.facts().numeration,
                meter,
            ),
            Claim::Formula(program) => Meaning::of_formula(program, &position, meter),
        })
    }

    /// Proves a claim by induction on the claim itself, or by Levine's theorem.
    pub fn prove(&self, claim: Claim, goal: Goal, allowance: &Allowance) -> Result<Verdict, Exhausted> {
        verdict(|| {
            if goal == Goal::Values
                && let Some(theorem) = unless_hindered(self.as_maximum_nim(claim, allowance))?
            {
                return Ok(Verdict::Proved(Box::new(theorem)));
            }
            let reach = match claim {
                Claim::Law(statement) => statement.reach(),
                Claim::Formula(_) => LARGEST,
            };
            self.by_induction(&self.meaning(claim, allowance)?, goal, reach, allowance)
        })
    }

    /// Tries all positions first. If that fails only past the ranges or the reach, it keeps within them.
    fn by_induction(
        &self,
        meaning: &Meaning,
        goal: Goal,
        reach: u64,
        allowance: &Allowance,
    ) -> Attempt<Verdict> {
        let capped = self.wanted.capped(reach);
        let is_beyond = |position: &[u128]| {
            capped
                .ranges
                .iter()
                .zip(position)
                .any(|(range, &at)| range.high < u64::try_from(at).ok().or(Some(u64::MAX)))
        };
        let has_ends = self.wanted.ranges.iter().any(|range| range.high.is_some());
        let mut result = Err(Obstacle::Inconclusive.into());
        for (scale, reading) in Scale::readings(goal, &meaning.value) {
            let meaning = Meaning { value: reading, ..meaning.clone() };
            result = self.on_region(&scale, &meaning, &self.wanted.open(), allowance);
            let may_hold_within = match &result {
                Ok(Ended::Fails(Failure { position, .. }))
                | Err(Halt::Obstacle(Obstacle::RulesFail(position))) => is_beyond(position),
                Err(Halt::Obstacle(Obstacle::NoRank | Obstacle::Fringe)) => has_ends,
                Ok(Ended::Proved(_)) | Err(_) => false,
            };
            if may_hold_within {
                result = self.on_region(&scale, &meaning, &capped, allowance);
            }
            if !matches!(result, Err(Halt::Obstacle(_))) {
                break;
            }
        }
        match result? {
            Ended::Proved(theorem) => Ok(Verdict::Proved(theorem)),
            Ended::Fails(failure) => self.refuted(failure),
        }
    }

    fn refuted(&self, Failure { position, claimed, truth }: Failure) -> Attempt<Verdict> {
        let narrowed = |number: u128| u64::try_from(number).map_err(|_| Obstacle::TooLarge);
        let position = position.iter().zip(&self.fixed).map(|(&at, fixed)| fixed.map_or(narrowed(at), Ok));
        let claimed = claimed.and_then(|claimed| narrowed(claimed).ok());
        Ok(Verdict::Refuted {
            position: position.collect::<Result<_, _>>()?,
            claimed,
            truth: narrowed(truth)?,
        })
    }

    fn on_region(
        &self,
        scale: &Scale,
        meaning: &Meaning,
        wanted: &Region,
        allowance: &Allowance,
    ) -> Attempt<Ended> {
        let mut game = self.game.clone();
        let mut lifting = game.coordinates.lifting();
        let meaning = meaning.rewritten(&mut lifting);
        let scale = scale.rewritten(&mut lifting);
        drop(lifting);
        let facts = meaning.facts().with(&game.rules.facts()).with(wanted.filter.facts());
        if let Some(obstacle) = facts.obstacle {
            return Err(obstacle.into());
        }
        allowance.in_any_order(facts.numeration, |system, meter| {
            let mut induction = Induction::start(&game, wanted, system, meter)?;
            let rank = induction.rank()?;
            Ok(match induction.check(&scale, &meaning, wanted, &rank)? {
                Checked::Fails(failure) => Ended::Fails(failure),
                Checked::Holds(law) => {
                    let limit = words::limit(&induction.region, &self.wanted);
                    let argument = words::induction(&scale, rank.in_words(&self.names), system, limit);
                    Ended::Proved(Box::new(self.theorem(induction, Values::Law(law), argument)))
                }
            })
        })
    }

    fn theorem(&self, induction: Induction, values: Values, argument: String) -> Theorem {
        Theorem {
            game: induction.game.clone(),
            fixed: self.fixed.clone(),
            names: self.names.clone(),
            system: induction.decider.kernel.system(),
            region: induction.region,
            relations: induction.decider.relations,
            values,
            obligations: induction.shown,
            argument,
            automaton: None,
        }
    }

    /// A position with the arguments of a law in their places.
    fn with_arguments<T: Clone>(&self, position: &[T], arguments: &[T]) -> Vec<T> {
        let mut arguments = arguments.iter();
        let coordinate = |(at, range): (&T, &Range)| match range.only() {
            Some(_) => at.clone(),
            None => arguments.next().unwrap_or(at).clone(),
        };
        position.iter().zip(&self.ranges).map(coordinate).collect()
    }
}

enum Ended {
    Proved(Box<Theorem>),
    Fails(Failure),
}

fn with_fixed(variables: &[Term], fixed: &[Option<u64>]) -> Vec<Term> {
    let coordinate =
        |(variable, fixed): (&Term, &Option<u64>)| fixed.map_or(variable.clone(), |at| Int::from(at).into());
    variables.iter().zip(fixed).map(coordinate).collect()
}

fn verdict(attempt: impl FnOnce() -> Attempt<Verdict>) -> Result<Verdict, Exhausted> {
    Ok(grundy_ir::with_stack(|| concluded(attempt()))?.unwrap_or_else(Verdict::Unknown))
}

fn unless_hindered<T>(attempt: Attempt<T>) -> Attempt<Option<T>> {
    Ok(concluded(attempt)?.ok())
}
