//! The solver for positions of a fixed number of integers, in normal and misère play.

mod game;
mod planner;
mod solver;

use grundy_base::{Error, Meter};
use grundy_core::{Flow, Play, Solution, Worth};
use grundy_lang::Position;
use grundy_lang::limits::COORDINATES;
use solver::ArraySolver;

use crate::{Counters, Positions, Rules, Strategy};

/// Why the integer solver has no answer.
pub(crate) enum Halt {
    /// The numbered solver may have one. What has been given so far stands.
    HandOver,
    Failed(Error),
}

/// An [`ArraySolver`] of any size. The methods are those of [`Engine`](crate::Engine).
pub(crate) trait IntegerSolver {
    fn worths(&mut self, positions: Positions, take: &mut dyn FnMut(Worth)) -> Result<(), Halt>;

    fn solve(&mut self, parts: &[&[u64]], limit: usize) -> Result<Solution<Position>, Halt>;

    fn options(&mut self, position: &[u64], visit: &mut dyn FnMut(Vec<Position>) -> Flow)
    -> Result<(), Halt>;

    fn counters(&self) -> Counters;
}

/// A new integer solver, or `None` if these rules or this kind of play need the numbered one.
pub(crate) fn solver<'r>(
    rules: &'r Rules,
    play: Play,
    strategy: Strategy,
    meter: &Meter,
) -> Option<Box<dyn IntegerSolver + 'r>> {
    let convention = match play {
        Play::Finite(convention) => convention,
        Play::Loopy(_) | Play::Scoring => return None,
    };
    let file = rules.file();
    if file.is_variadic() || file.is_foreign() || strategy == Strategy::Numbered {
        return None;
    }
    Some(match file.coordinates().len() {
        1 => Box::new(ArraySolver::<1>::new(rules, convention, strategy, meter)),
        2 => Box::new(ArraySolver::<2>::new(rules, convention, strategy, meter)),
        3..=4 => Box::new(ArraySolver::<4>::new(rules, convention, strategy, meter)),
        5..=8 => Box::new(ArraySolver::<8>::new(rules, convention, strategy, meter)),
        _ => Box::new(ArraySolver::<COORDINATES>::new(rules, convention, strategy, meter)),
    })
}
