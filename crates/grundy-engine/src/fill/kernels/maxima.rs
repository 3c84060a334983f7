//! Running maxima: the best move along each line of scoring play.
//!
//! The gains along a segment change by a constant step. So the best of its moves is the gain of the first plus the
//! greatest `step * place - score`, which does not depend on the position that the moves are made from.

use grundy_base::{Exhausted, Pages};
use grundy_core::{Cell, unzigzag, zigzag};

use super::Kernel;
use crate::fill::cursor::{Cursor, Row};
use crate::fill::worker::{Halt, Pass};
use crate::jit::{Lane, Marks, Segment};

pub(super) const BYTES: usize = size_of::<Maximum>();

/// A cache, tagged with the segment whose maximum it has.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Maximum {
    first: u32,
    count: u32,
    best: i64,
}

impl Maximum {
    /// The best score by a move to `segment`. `None` if a cell is unknown, or a number is too large.
    #[inline(always)]
    fn of(&mut self, segment: Segment, lane: Lane, table: &[impl Cell], steps: &mut u64) -> Option<i64> {
        if self.first != segment.first || self.count > segment.count || self.count == 0 {
            *self = Self { first: segment.first, count: 0, best: i64::MIN };
        }
        *steps += 2 * u64::from(segment.count - self.count);
        while self.count < segment.count {
            let number = table[segment.index(self.count, lane.step)].code().checked_sub(1)?;
            let extra_gain = lane.gain_step.checked_mul(self.count.into())?;
            self.best = self.best.max(extra_gain.checked_sub(unzigzag(number as u64))?);
            self.count += 1;
        }
        segment.gain.checked_add(self.best)
    }
}

/// The running maxima of one thread.
pub(super) struct Maxima(Pages<Maximum>);

impl Maxima {
    #[inline(always)]
    fn score<C: Cell>(
        &mut self,
        lanes: &[Lane],
        marks: &Marks<C>,
        table: &[C],
        steps: &mut u64,
    ) -> Option<i64> {
        let mut best = marks.best();
        for &segment in marks.segments() {
            let lane = lanes[segment.lane as usize];
            let maximum = &mut self.0[(lane.first_set + segment.set) as usize];
            best = best.max(Some(maximum.of(segment, lane, table, steps)?));
        }
        Some(best.unwrap_or(0))
    }
}

// SAFETY: `each_cell` tests each value against the bound.
unsafe impl<C: Cell> Kernel<C> for Maxima {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        Ok(Self(Pages::zeroed(pass.lanes.sets(), pass.meter)?))
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let lanes = &cursor.pass.lanes.all;
        cursor.each_cell(row, |marks, earlier, steps| {
            Ok(self.score(lanes, marks, earlier.table, steps).map(|score| zigzag(score) as usize))
        })
    }
}
