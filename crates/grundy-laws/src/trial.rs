//! The table that laws are fitted and tested on. It grows as far as the work allows.

use grundy_base::{Error, Message, OptionName, phrase};

use crate::note::Note;
use crate::table::{MISSING, Point, Table};
use crate::words::listed;
use crate::work::Work;
use crate::{Oracle, Question, Span};

const FIRST_CELLS: usize = 16;
/// A table grows to at most this, unless it can hold a whole finite range.
const MOST_CELLS: usize = 1 << 22;
const MOST_CELLS_OF_A_RANGE: usize = 1 << 25;
/// A table that takes fewer steps than this says little about the cost of the next.
pub(crate) const INSTANT: u64 = 10_000_000;
/// A failure of the rules in a table smaller than this is an error, and not just the end of the evidence.
const LEAST_CELLS: usize = 256;

pub(crate) struct Trial<'a> {
    pub oracle: &'a mut dyn Oracle,
    pub work: &'a Work,
    pub table: Table,
    /// Positions that have refuted a law, with their values. The next law often fails at the same ones.
    pub counterexamples: Vec<(Point, i64)>,
    axes: &'a [Span],
    /// The number of values that each coordinate can take.
    rooms: Vec<usize>,
    /// The steps that the last table took, and that the next is expected to take.
    last_cost: u64,
    next_cost: u64,
    /// Whether the whole range has been tried, and took too many steps.
    has_failed_whole: bool,
    /// Why the rules allow no larger table.
    obstacle: Option<Message>,
}

impl<'a> Trial<'a> {
    /// Computes a first table, which has at least one position.
    pub fn new(question: &'a Question, oracle: &'a mut dyn Oracle, work: &'a Work) -> Result<Self, Error> {
        let room = |axis: &Span| axis.last.unwrap_or(i64::MAX as u64).saturating_sub(axis.first) as usize + 1;
        let mut trial = Self {
            oracle,
            work,
            table: Table::default(),
            counterexamples: Vec::new(),
            axes: &question.axes,
            rooms: question.given.clone().unwrap_or_else(|| question.axes.iter().map(room).collect()),
            last_cost: 0,
            next_cost: 0,
            has_failed_whole: false,
            obstacle: None,
        };
        let sides = trial.sides(if question.given.is_some() { usize::MAX } else { FIRST_CELLS });
        if question.given.is_some() {
            trial.insist(sides)?;
        } else if !trial.compute(sides.clone(), u64::MAX)? {
            trial.creep(&sides)?;
        }
        trial.find_a_position()?;
        Ok(trial)
    }

    /// Computes a table that the search cannot do without.
    fn insist(&mut self, sides: Vec<usize>) -> Result<(), Error> {
        let last = self.far_corner(&sides);
        let start = self.work.spent();
        let cells = self.work.solve(|meter| self.oracle.table(&last, meter))?;
        self.adopt(sides, cells, self.work.spent() - start);
        Ok(())
    }

    /// Computes as much as it can of a first table that was too hard, one step along an axis at a time.
    fn creep(&mut self, too_hard: &[usize]) -> Result<(), Error> {
        self.insist(vec![1; too_hard.len()])?;
        loop {
            let mut sides = self.table.sides.clone();
            let short = (0..sides.len()).filter(|&axis| sides[axis] < too_hard[axis]);
            let Some(axis) = short.min_by_key(|&axis| sides[axis]) else { break };
            sides[axis] += 1;
            if sides == too_hard || !self.compute(sides, self.work.allowed() / 16)? {
                break;
            }
        }
        self.next_cost = u64::MAX;
        Ok(())
    }

    /// Grows the table until the filter keeps some point of it.
    fn find_a_position(&mut self) -> Result<(), Error> {
        while self.table.cells.iter().all(|&value| value == MISSING) {
            if self.grow(self.work.until(self.work.allowed()) / 2)? {
                continue;
            }
            // A search that is cut short knows nothing of the filter, and will say that it found no law.
            if self.work.shortage().is_some() {
                break;
            }
            let ranges = listed(self.spans(&self.table.sides));
            return Err(Error::invalid(
                phrase!(OptionName::Filter, " keeps no position of ", ranges),
                "change the condition, or give ranges that start where it holds",
            ));
        }
        Ok(())
    }

    /// The sides of the largest cube with at most so many cells, cut to the axes.
    pub fn sides(&self, cells: usize) -> Vec<usize> {
        let mut side = 0;
        for bit in (0..32).rev() {
            let larger = side | 1 << bit;
            if volume(&self.cube(larger)) <= cells {
                side = larger;
            }
        }
        self.cube(side.max(2))
    }

    fn cube(&self, side: usize) -> Vec<usize> {
        self.rooms.iter().map(|&room| room.min(side)).collect()
    }

    /// The ranges of the corner with these sides.
    pub fn spans(&self, sides: &[usize]) -> Vec<Span> {
        let span = |(axis, last): (&Span, u64)| Span::new(&axis.name, axis.first, Some(last));
        self.axes.iter().zip(self.far_corner(sides)).map(span).collect()
    }

    fn far_corner(&self, sides: &[usize]) -> Vec<u64> {
        self.axes.iter().zip(sides).map(|(axis, &side)| axis.first + side as u64 - 1).collect()
    }

    /// The axes that go on past the corner with these sides.
    pub fn unfinished_axes<'s>(&'s self, sides: &'s [usize]) -> impl Iterator<Item = usize> + 's {
        (0..sides.len()).filter(|&axis| sides[axis] < self.rooms[axis])
    }

    /// The fewest steps in which the table could come to have so many cells.
    fn least_cost(&self, cells: usize) -> u64 {
        // What a small table costs may be the same for all, as when play leads away from it.
        let growing_cost = self.last_cost.saturating_sub(INSTANT);
        (growing_cost as f64 * cells as f64 / self.table.len() as f64) as u64
    }

    /// Whether the table might grow past this value of each coordinate within so many steps.
    pub fn might_pass(&self, coordinate: u64, steps: u64) -> bool {
        let lowest = self.unfinished_axes(&self.table.sides).map(|axis| self.axes[axis].first).min();
        let side = coordinate.saturating_sub(lowest.unwrap_or(0)).saturating_add(2);
        let cells = volume(&self.cube(side as usize));
        cells <= MOST_CELLS && self.least_cost(cells) <= steps
    }

    /// Makes the table about twice as large, if that should take no more than `steps`.
    pub fn grow(&mut self, steps: u64) -> Result<bool, Error> {
        if self.next_cost > steps {
            return Ok(false);
        }
        let first = self.table.len() * if self.last_cost < INSTANT { 4 } else { 2 };
        let larger = [1, 2, 4, 8, 16, 32].map(|factor| self.sides((first * factor).min(MOST_CELLS)));
        let Some(sides) = larger.into_iter().find(|sides| volume(sides) > self.table.len()) else {
            return Ok(false);
        };
        let has_grown = self.compute(sides, steps + steps / 2)?;
        if !has_grown {
            self.next_cost = steps.saturating_mul(4);
        }
        Ok(has_grown)
    }

    /// Makes the table the whole of a finite range, if that takes no more than `steps`.
    pub fn grow_whole(&mut self, steps: u64) -> Result<bool, Error> {
        let cells = volume(&self.rooms);
        let is_new = cells > self.table.len() && !self.has_failed_whole;
        if !is_new || cells > MOST_CELLS_OF_A_RANGE || self.least_cost(cells) > steps {
            return Ok(false);
        }
        let has_grown = self.compute(self.rooms.clone(), steps)?;
        self.has_failed_whole = !has_grown;
        Ok(has_grown)
    }

    fn compute(&mut self, sides: Vec<usize>, steps: u64) -> Result<bool, Error> {
        if self.obstacle.is_some() {
            return Ok(false);
        }
        let last = self.far_corner(&sides);
        let start = self.work.spent();
        match self.work.attempt(steps, |meter| self.oracle.table(&last, meter)) {
            Ok(Some(cells)) => {
                self.adopt(sides, cells, self.work.spent() - start);
                Ok(true)
            }
            Ok(None) => Ok(false),
            Err(Error::Invalid(message)) if self.table.len() >= LEAST_CELLS => {
                self.obstacle = Some(message);
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    fn adopt(&mut self, sides: Vec<usize>, cells: Vec<i64>, cost: u64) {
        self.table = Table { lows: self.axes.iter().map(|axis| axis.first as i64).collect(), sides, cells };
        let growth = cost as f64 / self.last_cost.max(INSTANT) as f64;
        self.next_cost = (cost as f64 * growth.clamp(2.0, 16.0)) as u64;
        self.last_cost = cost;
    }

    /// A note on the error that stopped the table, if one did.
    pub fn obstacle(&self) -> Option<Note> {
        self.obstacle.clone().map(Note::Obstacle)
    }
}

/// The cells of a box, or `usize::MAX` if there are more.
fn volume(sides: &[usize]) -> usize {
    sides.iter().copied().fold(1, usize::saturating_mul)
}
