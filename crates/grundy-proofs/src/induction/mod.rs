//! The conditions under which a law holds on a set of positions:
//!
//! 1. the law gives one value at each position of the set, and the rules raise no error there;
//! 2. every move from the set stays in it;
//! 3. play ends, since some rank falls with each move;
//! 4. no move keeps the value;
//! 5. every smaller value is reached by a move.
//!
//! For who wins, the last two say that no move leads from lost to lost, and that each won position has a move to
//! a lost one. By induction on the rank, the law then gives the Grundy value or the winner. And if the first
//! three hold, a position of least rank at which another fails is one at which the law is wrong.

mod coordinates;
mod levine;
mod rank;
mod region;
mod scale;
mod values;

pub(crate) use coordinates::{Coordinates, constants};
use grundy_base::Meter;
pub(crate) use levine::MaximumNim;
pub use region::Range;
pub(crate) use region::Region;
pub(crate) use scale::Scale;
pub(crate) use values::{Checked, Failure, Law};

use crate::automata::System;
use crate::logic::{Decider, Formula};
use crate::obstacle::{Attempt, Obstacle};
use crate::rules::{Rules, Step};

/// One statement of a proof.
#[derive(Clone, Debug)]
pub(crate) struct Obligation {
    /// The statement, in words.
    pub text: String,
    /// It holds if no values of the free variables satisfy this.
    pub violation: Formula,
}

impl Obligation {
    pub fn new(text: impl Into<String>, violation: Formula) -> Self {
        Self { text: text.into(), violation }
    }
}

/// Rules in coordinates in which they are linear.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    pub rules: Rules,
    pub coordinates: Coordinates,
}

/// A proof in progress.
pub(crate) struct Induction<'g> {
    pub game: &'g Game,
    steps: Vec<Step>,
    /// The positions that it is about. No move leaves them.
    pub region: Region,
    /// The same, with what is known of the further coordinates.
    domain: Formula,
    pub decider: Decider,
    /// What has been shown so far.
    pub shown: Vec<Obligation>,
    meter: Meter,
}

impl<'g> Induction<'g> {
    /// Widens the region until no move leaves it, and shows that the rules run there.
    pub fn start(game: &'g Game, wanted: &Region, system: System, meter: &Meter) -> Attempt<Self> {
        let mut decider = Decider::new(system, meter);
        let steps = game.rules.steps();
        let region = wanted.closed(game, &steps, &mut decider)?;
        let domain = region.contains(&game.coordinates.position()) & game.coordinates.invariant();
        let mut induction =
            Self { game, steps, region, domain, decider, shown: Vec::new(), meter: meter.clone() };

        let failures = &induction.domain & &game.rules.fails;
        if let Some(position) = induction.decider.first(&failures, &game.coordinates.axes())? {
            return Err(Obstacle::RulesFail(position).into());
        }
        induction.shown.push(Obligation::new("the rules raise no error", failures));
        let escapes = induction.some_step(|step| !induction.region.contains(&step.to));
        induction.require("every move stays among the positions", escapes, Obstacle::Fringe)?;
        Ok(induction)
    }

    /// The positions that have a step of which this holds.
    fn some_step(&self, formula: impl Fn(&Step) -> Formula) -> Formula {
        &self.domain & Formula::any(self.steps.iter().map(|step| step.somewhere(formula(step))))
    }

    /// Shows that nothing satisfies a formula, or else fails with the obstacle.
    pub fn require(&mut self, text: &str, violation: Formula, obstacle: Obstacle) -> Attempt<()> {
        if self.decider.is_possible(&violation)? {
            return Err(obstacle.into());
        }
        self.shown.push(Obligation::new(text, violation));
        Ok(())
    }
}
