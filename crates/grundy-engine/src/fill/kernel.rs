//! The ways to fill one row of a table.
//!
//! | Kernel | Runs the rules | Finds the values of a line |
//! |---|---|---|
//! | [`Plain`] | at each cell | one by one, in the compiled code |
//! | [`Sets`] | at each cell | in a running set |
//! | [`Stretched`] | at the two ends of each stretch | in a running set for each cell of the stretch |

use std::ops::Range;
use std::sync::atomic::AtomicU8;

use grundy_base::{Exhausted, Ticker};
use grundy_core::{Cell, Convention};

use super::region::Level;
use super::sets::Sets;
use super::stretches::{self, Stretches};
use super::worker::{Halt, Pass};
use crate::jit::{Marks, Run, Segment};

/// What a cell costs beyond the steps of its rules, and what each of its segments costs.
pub(super) const CELL_STEPS: u64 = 8;
pub(super) const SEGMENT_STEPS: u64 = 4;

/// What stands for the run at a cell that an earlier pass or the search has solved.
const SKIPPED: Run = Run { steps: 1, is_complete: false };

/// How much of a row a kernel fills at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Cells,
    Stretches,
}

/// One thread's place in a pass.
pub(super) struct Cursor<'a, C> {
    pub pass: &'a Pass<'a>,
    pub table: &'a [C],
    pub marks: Marks<'a, C>,
    pub ticker: Ticker,
    /// Every coordinate is within its axis.
    pub position: Vec<u64>,
}

/// Cells of the innermost loop.
pub(super) struct Row<'a> {
    level: &'a Level,
    steps: Range<u64>,
    /// The index of step 0.
    base: usize,
}

impl<'a> Row<'a> {
    /// # Safety
    /// The row may be used only with a cursor whose position is in its marker's layout. `level` must be the
    /// innermost of that layout, and `base` the index that the position has at step 0 of that level.
    #[inline(always)]
    pub unsafe fn new(level: &'a Level, steps: Range<u64>, base: usize) -> Self {
        Self { level, steps, base }
    }
}

impl<C: Cell> Cursor<'_, C> {
    /// Runs the rules at a step of the row. The steps of the result include the kernel's own.
    #[inline(always)]
    fn run(&mut self, row: &Row, step: u64) -> Run {
        assert!(step < row.level.axis.extent());
        self.position[row.level.coordinate] = row.level.axis.at(step);
        // SAFETY: by the contract of `Row::new` and the assertion, the position is in the box, and a row's
        // stride is 1.
        let run = unsafe { self.marks.run(&self.position, row.base + step as usize, self.pass.fuel) };
        Run { steps: run.steps + CELL_STEPS + SEGMENT_STEPS * self.marks.segments().len() as u64, ..run }
    }

    /// Fills a row cell by cell. `mex` finishes a cell whose options have been marked.
    #[inline(always)]
    fn each_cell(
        &mut self,
        row: Row,
        mut mex: impl FnMut(&Marks<C>, &[C], &mut u64) -> Option<usize>,
    ) -> Result<(), Halt> {
        let Pass { bound, convention, .. } = *self.pass;
        for step in row.steps.clone() {
            let cell = &self.table[row.base + step as usize];
            let run = if cell.code() == 0 { self.run(&row, step) } else { SKIPPED };
            let mut cost = run.steps;
            if run.is_complete
                && !self.marks.has_unknown()
                && let Some(value) = mex(&self.marks, self.table, &mut cost)
            {
                if value >= bound {
                    return Err(Halt::Outgrown);
                }
                // The mex of no options is 0, but in misère play such a position is won.
                let is_misere_end = convention == Convention::Misere && !self.marks.moved();
                cell.set_value(value + usize::from(is_misere_end));
            }
            self.ticker.advance(1);
            self.ticker.spend(cost)?;
        }
        Ok(())
    }
}

/// A way to fill a row, with whatever is kept from row to row.
///
/// # Safety
/// `fill` must write no value from the bound of the pass up, since the marker uses cells as indexes.
pub(super) unsafe trait Kernel<C>: Sized {
    fn new(pass: &Pass) -> Result<Self, Exhausted>;

    fn fill(&mut self, cursor: &mut Cursor<C>, row: Row) -> Result<(), Halt>;
}

/// For rules without lines.
pub(super) struct Plain;

// SAFETY: `each_cell` tests each value against the bound.
unsafe impl<C: Cell> Kernel<C> for Plain {
    fn new(_: &Pass) -> Result<Self, Exhausted> {
        Ok(Self)
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: Row) -> Result<(), Halt> {
        cursor.each_cell(row, |marks, _, _| Some(marks.mex()))
    }
}

// SAFETY: `each_cell` tests each value against the bound.
unsafe impl<C: Cell> Kernel<C> for Sets {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        Self::new(pass.lanes, pass.bound, pass.meter)
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: Row) -> Result<(), Halt> {
        let lanes = cursor.pass.lanes;
        cursor.each_cell(
            row,
            #[inline(always)]
            |marks, table, steps| self.mex(lanes, marks, table, steps),
        )
    }
}

/// For a marker that reports stretches.
pub(super) struct Stretched<const V: usize> {
    stretches: Stretches<V>,
    /// The segments of the first cell of the stretch.
    from: Vec<Segment>,
}

// SAFETY: `Stretches::fill` tests each value against the bound, and a terminal value is below any bound.
unsafe impl<const V: usize> Kernel<AtomicU8> for Stretched<V> {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        let next_row = pass.levels.last().map_or(0, |level| level.axis.extent() as usize);
        Ok(Self { stretches: Stretches::new(pass.lanes.sets(), next_row, pass.meter)?, from: Vec::new() })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<AtomicU8>, row: Row) -> Result<(), Halt> {
        let Pass { bound, convention, lanes, .. } = cursor.pass;
        let table = cursor.table;
        let mut step = row.steps.start;
        while step < row.steps.end {
            let index = row.base + step as usize;
            let run = if table[index].code() == 0 { cursor.run(&row, step) } else { SKIPPED };
            let mut cost = run.steps;
            // The cells of the stretch after its first.
            let mut further = 0;
            if run.is_complete {
                self.from.clear();
                self.from.extend_from_slice(cursor.marks.segments());
                let rest_of_row = row.steps.end - step - 1;
                further = cursor.marks.stretch().min(rest_of_row).min(stretches::LONGEST as u64 - 1);
                // What overflows or leaves the box at neither end does so nowhere between.
                while further > 0 && !cursor.run(&row, step + further).is_complete {
                    further /= 2;
                }
                let cells = index..index + further as usize + 1;
                if self.from.is_empty() {
                    table[cells].iter().for_each(|cell| cell.set_value(convention.terminal_value() as usize));
                } else {
                    let to = if further > 0 { cursor.marks.segments() } else { &self.from };
                    let filled = self.stretches.fill(cells, [&self.from, to], &lanes.all, *bound, table);
                    cost += filled.ok_or(Halt::Outgrown)?;
                }
            }
            step += further + 1;
            cursor.ticker.advance(further + 1);
            cursor.ticker.spend(cost)?;
        }
        Ok(())
    }
}
