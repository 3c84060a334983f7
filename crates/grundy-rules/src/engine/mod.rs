//! Answers questions about a rules file, by whichever method suits them.

mod arrays;
mod planner;

use arrays::Arrays;
use grundy_core::{Convention, Flow, Meter, Nimber, Solution};

use crate::{Error, Positions, Rules};

/// How values are found. Only tests and benchmarks have a reason to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// Search, and switch to a dense table or a sweep when the evidence says that it will pay.
    #[default]
    Auto,
    /// Hashed search alone.
    Search,
    /// Sweep first, on every thread, and search for whatever that leaves unknown.
    Sweep {
        /// Whether to use running sets.
        lines: bool,
        /// Whether to avoid the processor's optional instructions.
        portable: bool,
    },
}

/// What an engine has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The sweeps that it ran.
    pub sweeps: u32,
    /// The positions that the search worked on.
    pub searched: u64,
    /// The times that the evaluator ran `moves`.
    pub evaluated: u64,
}

/// The methods for one rules file, within one budget. Every position has one number for each
/// coordinate, none above 2^63 - 1.
pub trait Engine {
    /// Gives `take` the Grundy value of each position. In misère play it is 1 for a win and 0 for a loss.
    fn values(&mut self, positions: Positions, take: &mut dyn FnMut(Nimber)) -> Result<(), Error>;

    /// Solves a sum, with at most `limit` winning moves.
    fn solve(&mut self, parts: &[Vec<u64>], limit: usize) -> Result<Solution<Vec<u64>>, Error>;

    /// Gives `visit` the parts of each option of a position, until it has had enough.
    fn options(
        &mut self,
        position: &[u64],
        visit: &mut dyn FnMut(Vec<Vec<u64>>) -> Flow,
    ) -> Result<(), Error>;

    /// What it has done so far.
    fn tally(&self) -> Tally;

    /// Whether it has failed because play reached a position that only [`General`](crate::General) can hold.
    fn has_left_integers(&self) -> bool;
}

impl Rules {
    /// An engine that knows no values yet. The rules must not be variadic.
    pub fn engine<'r>(
        &'r self,
        convention: Convention,
        strategy: Strategy,
        meter: &Meter,
    ) -> Box<dyn Engine + 'r> {
        match self.coordinates().len() {
            1 => Box::new(Arrays::<1>::new(self, convention, strategy, meter)),
            2 => Box::new(Arrays::<2>::new(self, convention, strategy, meter)),
            3..=4 => Box::new(Arrays::<4>::new(self, convention, strategy, meter)),
            5..=8 => Box::new(Arrays::<8>::new(self, convention, strategy, meter)),
            _ => Box::new(Arrays::<{ crate::limits::COORDINATES }>::new(self, convention, strategy, meter)),
        }
    }
}
