//! What has been proved of a game, and the values and moves that follow from it.

use std::ops::ControlFlow;

use grundy_base::{Exhausted, Meter, Ticker};
use grundy_laws::DigitAutomaton;

use crate::allowance::concluded;
use crate::automata::{Automaton, System};
use crate::induction::{Game, Law, MaximumNim, Obligation, Region, Scale, constants};
use crate::logic::{Decider, Formula, Int, Relations, Rewrite, Term, Var};
use crate::obstacle::{Attempt, Obstacle};
use crate::rules::Move;

/// A proved law, by which any position that it covers is solved in time that grows with its digits.
#[derive(Clone, Debug)]
pub struct Theorem {
    pub(crate) game: Game,
    /// The coordinates that were held at one value.
    pub(crate) fixed: Vec<Option<u64>>,
    pub(crate) names: Vec<String>,
    pub(crate) region: Region,
    pub(crate) system: System,
    pub(crate) relations: Relations,
    pub(crate) values: Values,
    pub(crate) obligations: Vec<Obligation>,
    pub(crate) argument: String,
    pub(crate) automaton: Option<DigitAutomaton>,
}

#[derive(Clone, Debug)]
pub(crate) enum Values {
    Law(Law),
    MaximumNim(MaximumNim),
}

/// A part of the sum that a move leads to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// One position.
    One(Vec<u128>),
    /// So many positions from this one on, along an axis.
    Run {
        /// The first position.
        first: Vec<u128>,
        /// The coordinate that rises by 1 from each to the next.
        axis: usize,
        /// How many there are.
        count: u128,
    },
}

/// Takes the pieces of a move, and says whether to look for another.
type Visit<'v> = &'v mut dyn FnMut(Vec<Piece>) -> ControlFlow<()>;

impl Theorem {
    /// How it was proved, as a clause.
    pub fn argument(&self) -> &str {
        &self.argument
    }

    /// The law, if it is an automaton that was learned from a table.
    pub fn automaton(&self) -> Option<&DigitAutomaton> {
        self.automaton.as_ref()
    }

    /// Whether it gives Grundy values, and not only 1 where the first player wins and 0 elsewhere.
    pub fn has_values(&self) -> bool {
        !matches!(self.values, Values::Law(Law { scale: Scale::Winner(_), .. }))
    }

    /// Whether it is about every position from `low` to `high` on each axis.
    pub fn covers(&self, low: &[u64], high: &[u64]) -> bool {
        let has = |position: &[u64]| {
            let mut axes = self.region.ranges.iter().zip(&self.fixed).zip(position);
            axes.all(|((range, fixed), &at)| {
                range.contains(at.into()) && fixed.is_none_or(|fixed| fixed == at)
            })
        };
        self.region.filter.as_truth() == Some(true) && has(low) && has(high)
    }

    /// The value of a position that it covers, unless that needs more than 64 bits.
    pub fn value(&self, position: &[u64], ticker: &mut Ticker) -> Result<Option<u64>, Exhausted> {
        const STEPS_PER_VALUE: u64 = 2_000;
        let position = widened(position);
        let value = match &self.values {
            Values::MaximumNim(game) => Some(game.line(&position, ticker).value(position[game.axis])?),
            Values::Law(law) => {
                ticker.spend(STEPS_PER_VALUE)?;
                let all = self.game.coordinates.of(&position);
                all.and_then(|all| law.scale.value(law.automaton.value_at(self.system, &all)?, &all))
            }
        };
        Ok(value.and_then(|value| value.try_into().ok()))
    }

    /// Gives `visit` each move from a position that it covers to the value `target`, in the order of the rules.
    pub fn moves_to(
        &self,
        position: &[u64],
        target: u64,
        meter: &Meter,
        visit: Visit,
    ) -> Result<Result<(), Obstacle>, Exhausted> {
        let mut position = widened(position);
        match &self.values {
            Values::Law(law) => concluded(self.list_moves(law, &position, target.into(), meter, visit)),
            Values::MaximumNim(game) => {
                let mut ticker = Ticker::new(meter);
                if let Some(heap) =
                    game.line(&position, &mut ticker).option_of_value(position[game.axis], target.into())?
                {
                    position[game.axis] = heap;
                    _ = visit(vec![Piece::One(position)]);
                }
                Ok(Ok(()))
            }
        }
    }

    pub(crate) fn decider(&self, meter: &Meter) -> Decider {
        let mut decider = Decider::new(self.system, meter);
        decider.relations.clone_from(&self.relations);
        decider
    }

    fn list_moves(
        &self,
        law: &Law,
        position: &[u128],
        target: u128,
        meter: &Meter,
        visit: Visit,
    ) -> Attempt<()> {
        let Some(least) = law.scale.reading(target) else { return Ok(()) };
        let width = match &law.scale {
            Scale::Dividend(divisor) => divisor.clone(),
            Scale::Winner(_) | Scale::Plain | Scale::Power(_) => 1.into(),
        };
        let all = self.game.coordinates.of(position).ok_or(Obstacle::Inconclusive)?;
        let mut there = Rewrite::at(&constants(&all));
        let mut decider = self.decider(meter);
        for (option, reading) in self.game.rules.moves.iter().zip(&law.options) {
            let is_wanted = match width.as_constant() {
                Some(1) => reading.equals(&least),
                _ => reading.at_least(&least) & reading.below(&least + &width),
            };
            let choices = decider.automaton(&there.formula(&(&option.guard & is_wanted)))?;
            let mut listing = Listing { option: option.rewritten(&mut there), decider: &mut decider, visit };
            if listing.choices(&choices, Vec::new())?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// The moves of one `yield`, from a known position.
struct Listing<'l> {
    option: Move,
    decider: &'l mut Decider,
    visit: Visit<'l>,
}

impl Listing<'_> {
    /// Goes through the values of the locals after those `chosen`, in order.
    fn choices(&mut self, automaton: &Automaton, chosen: Vec<(Var, Term)>) -> Attempt<ControlFlow<()>> {
        let mut rest = automaton.clone();
        while !rest.is_empty() {
            let Some(&local) = self.option.locals.get(chosen.len()) else {
                let pieces = self.pieces(&self.option.rewritten(&mut Rewrite::substitution(chosen)))?;
                return Ok((self.visit)(pieces));
            };
            let Some(value) = self.decider.kernel.least(&rest, local)? else { break };
            let inner = self.decider.kernel.fixed(&rest, local, value)?;
            if self.choices(&inner, [&chosen[..], &[(local, Term::from(value as Int))]].concat())?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            let later = self.decider.automaton(&Term::from(local).above(value as Int))?;
            rest = self.decider.kernel.and(&rest, &later)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn pieces(&mut self, option: &Move) -> Attempt<Vec<Piece>> {
        let mut pieces = Vec::new();
        for part in &option.parts {
            if !self.decider.is_possible(&part.when)? {
                continue;
            }
            let mut number = |term: &Term| -> Attempt<u128> {
                Ok(self.decider.number(term)?.ok_or(Obstacle::Inconclusive)?)
            };
            let first = part.position.iter().map(&mut number).collect::<Result<_, _>>()?;
            pieces.push(match &part.run {
                Some(run) => Piece::Run { first, axis: run.axis, count: number(&run.count)? },
                None => Piece::One(first),
            });
        }
        Ok(pieces)
    }
}

impl Theorem {
    /// Where the value is this term, or for a theorem of who wins, where the term says who does.
    pub(crate) fn gives(&self, value: &Term) -> Result<Formula, Obstacle> {
        let Values::Law(Law { scale: Scale::Plain | Scale::Winner(_), graph, .. }) = &self.values else {
            return Err(Obstacle::Procedure);
        };
        Ok(Formula::holds(graph, [&self.game.coordinates.all()[..], std::slice::from_ref(value)].concat()))
    }
}

pub(crate) fn widened(position: &[u64]) -> Vec<u128> {
    position.iter().map(|&at| at.into()).collect()
}
