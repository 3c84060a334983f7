//! The ways to fill one row of a table.

use std::ops::Range;
use std::sync::atomic::AtomicU8;

use grundy_base::{Exhausted, Ticker};
use grundy_core::{Cell, Convention};

use super::region::Level;
use super::sets::Sets;
use super::stretches::{self, Stretches};
use super::worker::{Halt, Pass};
use crate::jit::{Marks, Segment};

/// What a cell costs beyond the steps of its rules, and what each of its segments costs.
pub(super) const CELL_STEPS: u64 = 8;
pub(super) const SEGMENT_STEPS: u64 = 4;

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
    pub level: &'a Level,
    pub steps: Range<u64>,
    /// The index of step 0, for the outer coordinates of the cursor's position.
    pub base: usize,
}

impl<C: Cell> Cursor<'_, C> {
    /// Runs the rules at a step of the row. Returns their cost, and whether they ran to their end.
    #[inline(always)]
    fn run(&mut self, row: &Row, step: u64) -> (u64, bool) {
        assert!(step < row.level.axis.extent());
        self.position[row.level.coordinate] = row.level.axis.at(step);
        // SAFETY: the position is in the box, and a row's stride is 1.
        let (spent, listed) =
            unsafe { self.marks.run(&self.position, row.base + step as usize, self.pass.fuel) };
        (spent + CELL_STEPS + SEGMENT_STEPS * self.marks.segments().len() as u64, listed)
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
            let (mut cost, listed) = if cell.code() == 0 { self.run(&row, step) } else { (1, false) };
            if listed
                && !self.marks.has_unknown()
                && let Some(value) = mex(&self.marks, self.table, &mut cost)
            {
                if value >= bound {
                    return Err(Halt::Outgrown);
                }
                cell.set_value(value + usize::from(convention == Convention::Misere && !self.marks.moved()));
            }
            self.ticker.advance(1);
            self.ticker.spend(cost)?;
        }
        Ok(())
    }
}

/// A way to fill a row, with whatever it keeps from row to row. It writes no value from the bound up.
pub(super) trait Kernel<C>: Sized {
    fn new(pass: &Pass) -> Result<Self, Exhausted>;

    fn fill(&mut self, cursor: &mut Cursor<C>, row: Row) -> Result<(), Halt>;
}

/// For rules without lines.
pub(super) struct Plain;

impl<C: Cell> Kernel<C> for Plain {
    fn new(_: &Pass) -> Result<Self, Exhausted> {
        Ok(Self)
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: Row) -> Result<(), Halt> {
        cursor.each_cell(row, |marks, _, _| Some(marks.mex()))
    }
}

impl<C: Cell> Kernel<C> for Sets {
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

impl<const V: usize> Kernel<AtomicU8> for Stretched<V> {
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
            let (mut cost, listed) =
                if table[index].code() == 0 { cursor.run(&row, step) } else { (1, false) };
            let mut further = 0;
            if listed {
                self.from.clear();
                self.from.extend_from_slice(cursor.marks.segments());
                further =
                    cursor.marks.stretch().min(row.steps.end - step - 1).min(stretches::LONGEST as u64 - 1);
                // What overflows or leaves the box at neither end does so nowhere between.
                while further > 0 && !cursor.run(&row, step + further).1 {
                    further /= 2;
                }
                let cells = index..index + further as usize + 1;
                if self.from.is_empty() {
                    table[cells]
                        .iter()
                        .for_each(|cell| cell.set_value(Convention::terminal_value(*convention) as usize));
                } else {
                    let to = if further > 0 { cursor.marks.segments() } else { &self.from };
                    cost += self
                        .stretches
                        .fill(cells, [&self.from, to], &lanes.all, *bound, table)
                        .ok_or(Halt::Outgrown)?;
                }
            }
            step += further + 1;
            cursor.ticker.advance(further + 1);
            cursor.ticker.spend(cost)?;
        }
        Ok(())
    }
}
