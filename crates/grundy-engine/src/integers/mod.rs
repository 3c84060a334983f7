//! The solvers for positions of a fixed number of integers.

mod game;
mod loopy;
mod numbering;
mod planner;
mod solver;

use grundy_base::{Error, Meter};
use grundy_core::{Convention, Flow, Fold, Recipient};
use grundy_lang::Position;
use grundy_lang::limits::COORDINATES;
use loopy::LoopySolver;
use solver::ArraySolver;

use crate::{BestPlay, Counters, Positions, Rules, Strategy};

/// What an integer solver finds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Fold(Fold),
    /// How play ends, if it does.
    Ending(Convention),
}

/// Why the integer solver has no answer.
pub(crate) enum Halt {
    /// The numbered solver may have one. What has been given so far stands.
    HandOver,
    /// It has taken the steps that it was allowed, and can go on later.
    Paused,
    Failed(Error),
}

/// A solver for arrays of any size. The methods are those of [`Engine`](crate::Engine).
pub(crate) trait IntegerSolver {
    fn worths(&mut self, positions: Positions, recipient: &mut dyn Recipient) -> Result<(), Halt>;

    fn solve(&mut self, parts: &[&[u64]], limit: Option<usize>) -> Result<BestPlay, Halt>;

    fn options(
        &mut self,
        _position: &[u64],
        _visit: &mut dyn FnMut(Vec<Position>) -> Flow,
    ) -> Result<(), Halt> {
        Err(Halt::HandOver)
    }

    /// Makes the solver pause once it has taken about so many steps in all.
    fn pause_at(&mut self, _steps: u64) {}

    fn counters(&self) -> Counters;
}

/// A new integer solver, or `None` if these rules need the numbered one for this aim.
pub(crate) fn solver<'r>(
    rules: &'r Rules,
    aim: Aim,
    strategy: Strategy,
    meter: &Meter,
) -> Option<Box<dyn IntegerSolver + 'r>> {
    let file = rules.file();
    if file.is_variadic() || file.is_foreign() || strategy == Strategy::Numbered {
        return None;
    }
    if aim == Aim::Fold(Fold::Score) && rules.machine(Fold::Score).is_none() {
        return None;
    }
    let of_size = match file.coordinates().len() {
        1 => of_size::<1>,
        2 => of_size::<2>,
        3..=4 => of_size::<4>,
        5..=8 => of_size::<8>,
        _ => of_size::<COORDINATES>,
    };
    Some(of_size(rules, aim, strategy, meter))
}

fn of_size<'r, const N: usize>(
    rules: &'r Rules,
    aim: Aim,
    strategy: Strategy,
    meter: &Meter,
) -> Box<dyn IntegerSolver + 'r> {
    match aim {
        Aim::Fold(fold) => Box::new(ArraySolver::<N>::new(rules, fold, strategy, meter)),
        Aim::Ending(convention) => Box::new(LoopySolver::<N>::new(rules, convention, meter)),
    }
}
