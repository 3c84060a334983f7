//! The kernel for stretches whose Grundy values are too large for [`Stretches`](super::stretches).
//!
//! Its [running sets](super::running) are far from the cache. Bringing those of one line up to date for a whole
//! stretch is a loop whose turns are independent, so their misses overlap.
//!
//! ```text
//! for each line that stays before the stretch, and has another set for each cell: update all those sets
//! for each cell, in order:
//!     update the sets of the other lines, and read the options that have none
//!     cell = the first value in no set and of no such option
//! ```

use grundy_base::Exhausted;
use grundy_core::Cell;

use super::Kernel;
use super::running::RunningSets;
use crate::fill::cursor::{Cursor, Row, Stretch, write};
use crate::fill::worker::{Halt, Pass};
use crate::jit::{Lane, Segment};

/// The most cells at once. The parts of their sets that are read should stay in the cache meanwhile.
const LONGEST: usize = 128;

/// A segment, and what each further cell adds to it.
#[derive(Clone, Copy)]
struct Slider {
    lane: Lane,
    segment: Segment,
    first_rate: u32,
    count_rate: u32,
    set_rate: u32,
}

impl Slider {
    /// The slider that gets from one segment to another in so many moves.
    #[inline(always)]
    fn new(from: Segment, to: Segment, moves: usize, lane: Lane) -> Self {
        let rate = |from: u32, to: u32| (i64::from(to) - i64::from(from)) / moves.max(1) as i64;
        let first_rate = rate(from.first, to.first);
        Self {
            lane,
            segment: from,
            first_rate: first_rate as u32,
            count_rate: rate(from.count, to.count) as u32,
            set_rate: first_rate.rem_euclid(lane.sets.max(1).into()) as u32,
        }
    }

    #[inline(always)]
    fn set(&self) -> usize {
        (self.lane.first_set + self.segment.set) as usize
    }

    /// Whether the segment is all the cells from a fixed one up to the one before the present cell.
    fn trails(&self, index: usize) -> bool {
        (self.lane.step, self.first_rate, self.count_rate) == (1, 0, 1) && self.segment.last(1) + 1 == index
    }

    #[inline(always)]
    fn slide(&mut self) {
        let Segment { first, count, set, .. } = &mut self.segment;
        *first = first.wrapping_add(self.first_rate);
        *count = count.wrapping_add(self.count_rate);
        let next = u64::from(*set) + u64::from(self.set_rate);
        *set = next.checked_sub(self.lane.sets.into()).unwrap_or(next) as u32;
    }

    /// Updates one set for each cell, in a lane where those follow one another.
    #[inline(always)]
    fn update_each(
        mut self,
        sets: &mut RunningSets,
        table: &[impl Cell],
        mut has_unknown: &mut [bool],
        steps: &mut u64,
    ) {
        let Lane { step, sets: count, .. } = self.lane;
        let last_rate = self.first_rate.wrapping_add(self.count_rate.wrapping_mul(step as u32));
        while !has_unknown.is_empty() {
            let mut done = 0;
            if last_rate == 1 {
                let most = has_unknown.len().min((count - self.segment.set) as usize);
                let cells = &table[self.segment.last(step)..][..most];
                done = sets.grow_each(self.set(), self.segment, [self.first_rate, self.count_rate], cells)
                    as u32;
            }
            if done == 0 {
                has_unknown[0] |= sets.update(self.set(), self.segment, step, table, steps).is_none();
                done = 1;
            }
            self.segment.first = self.segment.first.wrapping_add(self.first_rate.wrapping_mul(done));
            self.segment.count = self.segment.count.wrapping_add(self.count_rate.wrapping_mul(done));
            self.segment.set += done;
            if self.segment.set == count {
                self.segment.set = 0;
            }
            has_unknown = &mut has_unknown[done as usize..];
        }
    }
}

/// No lane may have repeated sets.
pub(super) struct Wide {
    sets: RunningSets,
    /// The sets of each cell of the stretch, in a row for each.
    chosen: Vec<usize>,
    has_unknown: [bool; LONGEST],
    /// The lines that are updated cell by cell, each with its place in those rows, and the lines without sets.
    by_cells: Vec<(usize, Slider)>,
    walked: Vec<Slider>,
    /// The codes of the present cell's options on those.
    codes: Vec<usize>,
}

impl Wide {
    /// Returns the steps of the work.
    #[inline(always)]
    fn fill_stretch<C: Cell>(&mut self, stretch: Stretch, pass: &Pass, table: &[C]) -> Result<u64, Halt> {
        let Stretch { cells, ends: [from, to] } = stretch;
        let Self { sets, chosen, by_cells, walked, codes, .. } = self;
        let lane = |segment: &Segment| pass.lanes.all[segment.lane as usize];
        let lines = from.iter().filter(|segment| lane(segment).sets > 0).count();
        let has_unknown = &mut self.has_unknown[..cells.len()];
        let mut steps = (cells.len() * (8 + 4 * from.len())) as u64;
        has_unknown.fill(false);
        chosen.resize(cells.len() * lines, 0);
        by_cells.clear();
        walked.clear();

        let mut place = 0;
        for (from, to) in from.iter().zip(to) {
            let slider = Slider::new(*from, *to, cells.len() - 1, lane(from));
            let Lane { step, sets: count, .. } = slider.lane;
            if count == 0 {
                walked.push(slider);
                continue;
            }
            let is_before = [from, to].iter().all(|end| end.last(step).max(end.first as usize) < cells.start);
            if is_before && slider.set_rate == 1 && cells.len() <= count as usize {
                let numbers = (slider.segment.set..count)
                    .chain(0..count)
                    .map(|set| (slider.lane.first_set + set) as usize);
                chosen.chunks_exact_mut(lines).zip(numbers).for_each(|(row, number)| row[place] = number);
                slider.update_each(sets, table, has_unknown, &mut steps);
            } else {
                by_cells.push((place, slider));
            }
            place += 1;
        }

        if let [(place, slider)] = by_cells[..]
            && slider.trails(cells.start)
            && walked.is_empty()
            && !sets.is_a_window(slider.set())
            && !has_unknown.contains(&true)
            && sets.update(slider.set(), slider.segment, 1, table, &mut steps).is_some()
        {
            // Each value goes straight into the set of the row, for which the next cell waits.
            for (row, cell) in chosen.chunks_exact_mut(lines).zip(&table[cells]) {
                row[place] = slider.set();
                let value = sets.mex(row, |_| false, &mut steps);
                write(cell, value, pass.bound)?;
                sets.add_next(slider.set(), value, table);
            }
            return Ok(steps);
        }
        for (offset, cell) in table[cells].iter().enumerate() {
            let row = &mut chosen[offset * lines..][..lines];
            let mut are_known = !has_unknown[offset];
            for (place, slider) in by_cells.iter_mut() {
                row[*place] = slider.set();
                are_known &=
                    sets.update(slider.set(), slider.segment, slider.lane.step, table, &mut steps).is_some();
                slider.slide();
            }
            codes.clear();
            for slider in walked.iter_mut() {
                let Slider { segment, lane, .. } = *slider;
                codes.extend((0..segment.count).map(|place| table[segment.index(place, lane.step)].code()));
                steps += u64::from(segment.count);
                slider.slide();
            }
            let has_code = |wanted| !codes.is_empty() && codes.contains(&wanted);
            if are_known && !has_code(0) {
                let value = sets.mex(row, |value| has_code(value + 1), &mut steps);
                write(cell, value, pass.bound)?;
            }
        }
        Ok(steps)
    }
}

// SAFETY: every value is written by `write`, which tests it against the bound.
unsafe impl<C: Cell> Kernel<C> for Wide {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        assert_eq!(pass.lanes.repeated, 0, "each line of a cell needs a set of its own");
        Ok(Self {
            sets: RunningSets::new(pass)?,
            chosen: Vec::new(),
            has_unknown: [false; LONGEST],
            by_cells: Vec::new(),
            walked: Vec::new(),
            codes: Vec::new(),
        })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let Cursor { pass, table, .. } = *cursor;
        cursor.each_stretch(
            row,
            LONGEST,
            #[inline(always)]
            |stretch| self.fill_stretch(stretch, pass, table),
        )
    }
}
