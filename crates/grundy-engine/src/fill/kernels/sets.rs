//! The kernel that runs the rules at each cell, and keeps a [running set](super::running) for each line.
//!
//! ```text
//! for each segment of the position: make the set that it names its own, or take it with the next as sums
//! return the first value in no set, not marked and of no sum
//! ```

use grundy_base::Exhausted;
use grundy_core::{Cell, Fold};

use super::Kernel;
use super::running::RunningSets;
use super::splits::{Parts, Splits};
use crate::fill::cursor::{Cursor, Earlier, Row};
use crate::fill::lanes::Lanes;
use crate::fill::worker::{Halt, Pass};
use crate::jit::{LOST_BIT, Marks, Segment, UNKNOWN_BIT};

pub(super) struct Sets<C: Cell> {
    sets: RunningSets,
    /// The sets of the present position.
    chosen: Vec<usize>,
    splits: Splits<C>,
}

impl<C: Cell> Sets<C> {
    /// Brings the sets of a position's segments up to date. Returns whether all their cells are known.
    #[inline(always)]
    fn choose(
        &mut self,
        lanes: &Lanes,
        mut segments: &[Segment],
        earlier: &Earlier<C>,
        steps: &mut u64,
    ) -> Result<bool, Exhausted> {
        let Self { sets, chosen, splits } = self;
        chosen.clear();
        splits.clear();
        // A repeated set may serve a later segment of this position too, so its values are copied to a spare one.
        let spare = lanes.sets();
        if lanes.repeated > 0 {
            sets.clear(spare);
            chosen.push(spare);
        }
        while let Some(&segment) = segments.split_off_first() {
            let lane = &lanes.all[segment.lane as usize];
            if lane.has_parts
                && let Some(&other) = segments.split_off_first()
            {
                let sides = [segment, other]
                    .map(|segment| Parts { segment, step: lanes.all[segment.lane as usize].step });
                if !splits.add(sides, earlier, steps)? {
                    return Ok(false);
                }
                continue;
            }
            let number = (lane.first_set + segment.set) as usize;
            if sets.update(number, segment, lane.step, earlier.table, steps).is_none() {
                return Ok(false);
            }
            if number < spare - lanes.repeated {
                chosen.push(number);
            } else {
                sets.merge(number, spare);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn value(
        &mut self,
        pass: &Pass,
        marks: &Marks<C>,
        earlier: &Earlier<C>,
        steps: &mut u64,
    ) -> Result<Option<usize>, Halt> {
        if marks.has_unknown() || !self.choose(pass.lanes, marks.segments(), earlier, steps)? {
            return Ok(None);
        }
        Ok(Some(self.sets.mex(
            &self.chosen,
            #[inline(always)]
            |value| marks.has(value) || self.splits.has(value),
            steps,
        )))
    }

    #[inline(always)]
    fn outcome(
        &mut self,
        pass: &Pass,
        marks: &Marks<C>,
        earlier: &Earlier<C>,
        steps: &mut u64,
    ) -> Result<Option<usize>, Halt> {
        if marks.codes() & LOST_BIT != 0 {
            return Ok(Some(1));
        }
        if marks.codes() == 0 && marks.segments().is_empty() {
            return Ok(Some(pass.fold.terminal() as usize));
        }
        if marks.codes() & UNKNOWN_BIT != 0 || !self.choose(pass.lanes, marks.segments(), earlier, steps)? {
            return Ok(None);
        }
        Ok(Some(self.chosen.iter().any(|&number| self.sets.has_zero(number)).into()))
    }
}

// SAFETY: `each_cell` tests each value against the bound.
unsafe impl<C: Cell> Kernel<C> for Sets<C> {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        Ok(Self {
            sets: RunningSets::new(pass)?,
            chosen: Vec::new(),
            splits: Splits::new(pass.bound, pass.meter)?,
        })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let pass = cursor.pass;
        cursor.each_cell(
            row,
            #[inline(always)]
            |marks, earlier, steps| match pass.fold {
                Fold::Mex => self.value(pass, marks, &earlier, steps),
                Fold::Outcome(_) | Fold::Score => self.outcome(pass, marks, &earlier, steps),
            },
        )
    }
}
