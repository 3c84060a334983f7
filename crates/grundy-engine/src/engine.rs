//! The one way into the solvers, and the step from the first of them to the second.
//!
//! Positions of a fixed number of integers start in the [integer solver](crate::integers), which can fill
//! dense tables. Every other question, and whatever that solver hands over, goes to the
//! [numbered solver](crate::numbered), which takes positions of any kind in every kind of play.
//!
//! **Cycles** have one policy, whichever solver starts. A Grundy value or a score depends on every option,
//! so any cycle that play can reach is an error. A winner does not: there a cycle is an error only if the
//! search meets it before it has found a winning move.

use grundy_base::{Error, Instructions, Meter};
use grundy_core::{Detail, Flow, Play, Solution, Worth};
use grundy_lang::Position;

use crate::integers::{self, Halt, IntegerSolver};
use crate::numbered::NumberedSolver;
use crate::{Positions, Rules};

/// About what the numbered solver needs for each position that it is asked about.
const BYTES_A_NUMBERED_POSITION: u64 = 24;

/// How values are found. Only tests and benchmarks have a reason to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Search, and switch to a dense table or a fill when the evidence says that it will pay.
    Auto,
    /// Hashed search alone.
    Search,
    /// Fill first, on every thread, and search for whatever that leaves unknown.
    Fill {
        /// Whether to use running sets.
        lines: bool,
        /// What the kernels may use.
        instructions: Instructions,
    },
    /// The numbered solver alone.
    Numbered,
}

/// What an engine has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The fills that have run.
    pub fills: u32,
    /// The positions that the integer solver's search worked on.
    pub searched: u64,
    /// The times that the evaluator ran `moves`.
    pub evaluated: u64,
}

impl std::ops::Add for Counters {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            fills: self.fills + other.fills,
            searched: self.searched + other.searched,
            evaluated: self.evaluated + other.evaluated,
        }
    }
}

/// A solution, with what only some kinds of play have.
#[derive(Debug)]
pub struct BestPlay<P = Position> {
    /// In scoring play its moves are the best ones, whoever wins.
    pub solution: Solution<P>,
    /// In scoring play.
    pub score: Option<i64>,
    /// In loopy play, unless it is a draw: the moves until the end.
    pub length: Option<u64>,
    /// In loopy play, if no move wins: one that draws, or loses last.
    pub defence: Option<Vec<P>>,
}

impl<P> From<Solution<P>> for BestPlay<P> {
    fn from(solution: Solution<P>) -> Self {
        Self { solution, score: None, length: None, defence: None }
    }
}

enum Integers<'r> {
    NotStarted,
    Started(Box<dyn IntegerSolver + 'r>),
    /// The solver has handed over, and its memory is free again.
    Left,
}

/// Answers questions about one game within one budget, and remembers what it has found.
///
/// Each position must have a number of coordinates that the rules take, and no integer above 2^63 - 1.
pub struct Engine<'r> {
    rules: &'r Rules,
    play: Play,
    strategy: Strategy,
    meter: Meter,
    integers: Integers<'r>,
    numbered: Option<NumberedSolver<'r>>,
    /// The counters of the solvers that have been dropped.
    past: Counters,
}

impl<'r> Engine<'r> {
    /// An engine with nothing solved. Making one costs nothing.
    pub fn new(rules: &'r Rules, play: Play, meter: &Meter) -> Self {
        Self {
            rules,
            play,
            strategy: Strategy::Auto,
            meter: meter.clone(),
            integers: Integers::NotStarted,
            numbered: None,
            past: Counters::default(),
        }
    }

    /// The same engine, held to one strategy.
    #[must_use]
    pub fn with_strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Gives `take` the worth of each of these positions of integers, in order.
    pub fn worths(&mut self, positions: Positions, take: &mut dyn FnMut(Worth)) -> Result<(), Error> {
        let mut given = 0;
        let mut count = |worth| {
            given += 1;
            take(worth);
        };
        if self.by_integers(|solver| solver.worths(positions, &mut count))?.is_some() {
            return Ok(());
        }
        drop(self.meter.lease(positions.count().saturating_mul(BYTES_A_NUMBERED_POSITION))?);
        self.worths_of_any(positions.points().skip(given).map(Position::from), Detail::Value, take)
    }

    /// Gives `take` the worth of each of these positions of any kind, in order.
    pub fn worths_of_any(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        detail: Detail,
        take: &mut dyn FnMut(Worth),
    ) -> Result<(), Error> {
        self.by_numbers(|solver| solver.worths(positions, detail, take))
    }

    /// Solves a sum, with at most `limit` moves. Without a limit, any one move will do.
    pub fn solve(
        &mut self,
        parts: &[Position],
        limit: Option<usize>,
        detail: Detail,
    ) -> Result<BestPlay, Error> {
        // Only the numbered solver stops at the first winning move, and a sum needs values anyway.
        let can_stop_early = detail == Detail::Winner && parts.len() == 1;
        let integers: Option<Vec<&[u64]>> = parts.iter().map(Position::integers).collect();
        if !can_stop_early
            && let Some(integers) = integers
            && let Some(solution) = self.by_integers(|solver| solver.solve(&integers, limit.unwrap_or(1)))?
        {
            return Ok(solution.into());
        }
        self.by_numbers(|solver| solver.solve(parts, limit, detail))
    }

    /// Gives `visit` the parts and the gain of each option of a position, until `visit` stops the listing.
    pub fn options(
        &mut self,
        position: &Position,
        visit: &mut dyn FnMut(Vec<Position>, i64) -> Flow,
    ) -> Result<(), Error> {
        let mut given = 0;
        let mut count = |parts| {
            given += 1;
            visit(parts, 0)
        };
        if let Some(integers) = position.integers()
            && self.by_integers(|solver| solver.options(integers, &mut count))?.is_some()
        {
            return Ok(());
        }
        // The options that the integer solver gave before it handed over are not given again.
        let mut seen = 0;
        let mut resume = |parts, gain| {
            seen += 1;
            if seen > given { visit(parts, gain) } else { Ok(()) }
        };
        self.by_numbers(|solver| solver.options(position, &mut resume))
    }

    /// What the engine has done so far.
    pub fn counters(&self) -> Counters {
        let integers = match &self.integers {
            Integers::Started(solver) => solver.counters(),
            Integers::NotStarted | Integers::Left => Counters::default(),
        };
        let numbered = self.numbered.as_ref().map(NumberedSolver::counters).unwrap_or_default();
        self.past + integers + numbered
    }

    /// The result of the integer solver, or `None` if the job is for the numbered one.
    fn by_integers<T>(
        &mut self,
        job: impl FnOnce(&mut dyn IntegerSolver) -> Result<T, Halt>,
    ) -> Result<Option<T>, Error> {
        if let Integers::NotStarted = self.integers {
            let solver = integers::solver(self.rules, self.play, self.strategy, &self.meter);
            self.integers = solver.map_or(Integers::Left, Integers::Started);
        }
        let Integers::Started(solver) = &mut self.integers else { return Ok(None) };
        match job(&mut **solver) {
            Ok(result) => Ok(Some(result)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::HandOver) => {
                self.past = self.past + solver.counters();
                self.integers = Integers::Left;
                Ok(None)
            }
        }
    }

    fn by_numbers<T>(
        &mut self,
        job: impl FnOnce(&mut NumberedSolver<'r>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut solver = match self.numbered.take() {
            Some(solver) => solver,
            None => NumberedSolver::new(self.rules, self.play, &self.meter)?,
        };
        let result = job(&mut solver);
        // A failure leaves the solver's stacks half used, so the next job gets a new one.
        match result {
            Ok(_) => self.numbered = Some(solver),
            Err(_) => self.past = self.past + solver.counters(),
        }
        result
    }
}
