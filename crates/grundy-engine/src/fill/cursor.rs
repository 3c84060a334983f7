//! One thread's place in a pass, and its way along a row.

use std::ops::Range;

use grundy_base::Ticker;
use grundy_core::Cell;

use super::region::Level;
use super::worker::{Halt, Pass};
use crate::jit::{Marks, Run, Segment, Stopped};

/// What a cell costs beyond the steps of its rules, and what each of its segments costs.
pub(super) const CELL_STEPS: u64 = 8;
pub(super) const SEGMENT_STEPS: u64 = 4;

pub(super) struct Cursor<'a, C> {
    pub pass: &'a Pass<'a>,
    pub table: &'a [C],
    pub marks: Marks<'a, C>,
    pub ticker: Ticker,
    /// The coordinates, and then their total if that has a loop.
    pub variables: Vec<u64>,
    /// The segments of the first cell of the present stretch.
    pub first_segments: Vec<Segment>,
}

/// Cells of the innermost loop.
pub(super) struct Row<'a> {
    level: &'a Level,
    cells: Range<usize>,
    /// The index of step 0.
    base: usize,
}

impl<'a> Row<'a> {
    /// # Safety
    /// The row may be used only with a cursor whose outer variables are those of its cells. `level` must be the
    /// innermost of the marker's layout, `steps` some that it allows there, and `base` the index of its step 0.
    #[inline(always)]
    pub unsafe fn new(level: &'a Level, steps: Range<u64>, base: usize) -> Self {
        Self { level, cells: base + steps.start as usize..base + steps.end as usize, base }
    }
}

/// Cells of a row at which the rules report the same lines, each sliding at a constant rate.
pub(super) struct Stretch<'s> {
    pub cells: Range<usize>,
    /// The segments of its first cell and of its last. There is at least one.
    pub ends: [&'s [Segment]; 2],
}

impl<'a, C: Cell> Cursor<'a, C> {
    #[inline(always)]
    fn go_to(&mut self, row: &Row, index: usize) {
        assert!(row.cells.contains(&index));
        self.variables[row.level.variable] = row.level.axis.at((index - row.base) as u64);
        if let Some(dependent) = self.pass.layout.dependent
            && let Some((total, coordinates)) = self.variables.split_last_mut()
        {
            coordinates[dependent] = 0;
            coordinates[dependent] = *total - coordinates.iter().sum::<u64>();
        }
    }

    /// Runs the rules at a cell of the row. The steps of the result include the kernel's own.
    #[inline(always)]
    fn run(&mut self, row: &Row, index: usize) -> Run {
        self.go_to(row, index);
        // SAFETY: by the contract of `Row::new`, a cell of the row is in the box, and a row's stride is 1.
        let run = unsafe { self.marks.run(&self.variables, index, self.pass.fuel) };
        Run { steps: run.steps + CELL_STEPS + SEGMENT_STEPS * self.marks.segments().len() as u64, ..run }
    }

    /// The first unknown cell of the row from `index` on. An earlier pass or the search has solved the others.
    #[inline(always)]
    fn next_unknown(&mut self, row: &Row, index: usize) -> Result<Option<usize>, Halt> {
        let known = self.table[index..row.cells.end].iter().take_while(|cell| cell.code() != 0).count();
        if known > 0 {
            self.ticker.advance(known as u64);
            self.ticker.spend(known as u64)?;
        }
        Ok(Some(index + known).filter(|&next| next < row.cells.end))
    }

    /// Leaves a row to a marker whose task that is.
    #[inline(always)]
    pub fn whole_row(&mut self, row: &Row) -> Result<(), Halt> {
        let mut index = row.cells.start;
        while index < row.cells.end {
            self.go_to(row, index);
            // SAFETY: by the contract of `Row::new`, all these cells are in the box.
            let (stopped, steps) =
                unsafe { self.marks.fill(&self.variables, index..row.cells.end, self.pass.fuel) };
            let Stopped::Before(next) = stopped else { return Err(Halt::Outgrown) };
            self.ticker.advance((next - index) as u64);
            self.ticker.spend(steps + CELL_STEPS)?;
            index = next;
        }
        Ok(())
    }

    /// Fills a row cell by cell. `finish` gives the number of a cell whose rules have run, if its options are
    /// known, and adds its work to the steps.
    #[inline(always)]
    pub fn each_cell(
        &mut self,
        row: &Row,
        mut finish: impl FnMut(&Marks<C>, Earlier<C>, &mut u64) -> Result<Option<usize>, Halt>,
    ) -> Result<(), Halt> {
        let mut from = row.cells.start;
        while let Some(index) = self.next_unknown(row, from)? {
            let Run { mut steps, is_complete } = self.run(row, index);
            if is_complete && let Some(value) = finish(&self.marks, self.earlier(row, index), &mut steps)? {
                write(&self.table[index], value, self.pass.bound)?;
            }
            self.ticker.advance(1);
            self.ticker.spend(steps)?;
            from = index + 1;
        }
        Ok(())
    }

    /// Fills a row by stretches of at most `longest` cells, for a marker that reports them. `fill` gives its steps.
    #[inline(always)]
    pub fn each_stretch(
        &mut self,
        row: &Row,
        longest: usize,
        mut fill: impl FnMut(Stretch) -> Result<u64, Halt>,
    ) -> Result<(), Halt> {
        let mut from = row.cells.start;
        while let Some(index) = self.next_unknown(row, from)? {
            let Run { mut steps, is_complete } = self.run(row, index);
            // The cells of the stretch after its first.
            let mut further = 0;
            if is_complete {
                self.first_segments.clear();
                self.first_segments.extend_from_slice(self.marks.segments());
                further = (self.marks.stretch() as usize).min(row.cells.end - index - 1).min(longest - 1);
                // What overflows or leaves the box at neither end does so nowhere between.
                while further > 0 && !self.run(row, index + further).is_complete {
                    further /= 2;
                }
                let cells = index..index + further + 1;
                let first = &self.first_segments[..];
                if first.is_empty() {
                    let terminal = self.pass.fold.terminal() as usize;
                    self.table[cells].iter().try_for_each(|cell| write(cell, terminal, self.pass.bound))?;
                } else {
                    let last = if further > 0 { self.marks.segments() } else { first };
                    steps += fill(Stretch { cells, ends: [first, last] })?;
                }
            }
            self.ticker.advance(further as u64 + 1);
            self.ticker.spend(steps)?;
            from = index + further + 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn earlier(&self, row: &Row, index: usize) -> Earlier<'a, C> {
        // The cells of this row before this one are those of this thread, or of stripes that have finished them.
        let first = if self.pass.stripes.len() == 1 { 0 } else { row.base };
        Earlier { table: self.table, settled: first..index }
    }
}

/// The table while one cell is worked on.
pub(super) struct Earlier<'a, C> {
    pub table: &'a [C],
    /// The cells that no thread writes until this one is done.
    settled: Range<usize>,
}

impl<C: Cell> Earlier<'_, C> {
    /// The codes of some cells, to be read by vectors, unless another thread might be writing them.
    #[inline(always)]
    pub fn codes(&self, cells: Range<usize>) -> Option<&[C::Plain]> {
        if cells.start < self.settled.start || cells.end > self.settled.end {
            return None;
        }
        // SAFETY: nothing writes these cells before the cursor goes on, which ends this borrow.
        Some(unsafe { codes(&self.table[cells]) })
    }
}

/// # Safety
/// Nothing may write the cells while the result lives.
#[inline(always)]
pub(super) unsafe fn codes<C: Cell>(cells: &[C]) -> &[C::Plain] {
    // SAFETY: a cell is the atomic form of its plain type, and the caller vouches that there is no race.
    unsafe { std::slice::from_raw_parts(cells.as_ptr().cast(), cells.len()) }
}

/// Stores a value, unless it has reached the bound.
#[inline(always)]
pub(super) fn write(cell: &impl Cell, value: usize, bound: usize) -> Result<(), Halt> {
    if value >= bound {
        return Err(Halt::Outgrown);
    }
    cell.set_value(value);
    Ok(())
}
