//! Compiled code that looks options up in a table.

use std::marker::PhantomData;

use grundy_base::{Exhausted, Meter, Pages};
use grundy_core::{Cell, Fold, Width};
use grundy_ir::{Program, Stmt, contains};

use super::runtime::Context;
use super::{Code, Mode, compile};
use crate::layout::Layout;

/// The lines that one position may report. Past that, the code gives up.
const MOST_SEGMENTS: usize = 1 << 16;
/// The steps after which a run over a row returns, so that the budget is polled. Each cell costs at least one.
const ROW_STEPS: i64 = 1 << 18;

/// How much one run of a [`Marker`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// It fills cells of a row by itself. No lane may have sets or parts.
    Row,
    /// It gathers the single options of one cell, and reports the lines that have sets or parts.
    Cell,
    /// It reports every move of one cell as a segment, and looks none of them up.
    Segments,
}

/// The table that a [`Marker`] is compiled for.
pub(crate) struct Target<'a> {
    pub layout: &'a Layout,
    /// Every value in the table is below this, and the cells are as narrow as that allows.
    pub bound: usize,
    pub fold: Fold,
    /// One for each site, and a last one for moves that are on no line.
    pub lanes: &'a [Lane],
    pub task: Task,
}

/// Where code keeps what it has seen of the options that it looks up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gathering {
    /// An entry of [`Marks::stamps`] for each code.
    Stamps,
    /// A bit of one word for each code.
    Bits,
    /// The best score in one word, which is the least integer before any option.
    Best,
}

impl Target<'_> {
    pub fn width(&self) -> Width {
        Width::below(self.bound)
    }

    /// The largest bound on the Grundy values of a program at which a row gathers them in one word.
    pub fn bound_for_bits(program: &Program) -> usize {
        let splits = contains(&program.moves.body, |statement| matches!(statement, Stmt::EndSum));
        // The xor of values below a power of two is below it too.
        if splits { 32 } else { 63 }
    }

    fn gathering(&self, program: &Program) -> Gathering {
        match self.fold {
            Fold::Mex if self.task == Task::Row && self.bound <= Self::bound_for_bits(program) => {
                Gathering::Bits
            }
            Fold::Mex => Gathering::Stamps,
            Fold::Outcome(_) => Gathering::Bits,
            Fold::Score => Gathering::Best,
        }
    }
}

/// How the lines of one site lie in the table, and which running sets are theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lane {
    /// What the step from a cell of a segment to the next adds to the index. Its sign says at which end of the
    /// line the segments start.
    pub step: i64,
    /// In scoring play, what that step adds to the gain.
    pub gain_step: i64,
    pub first_set: u32,
    /// With none, the options are read one by one.
    pub sets: u32,
    /// Whether its segments are the parts of sums. Each is then followed by, or follows, that of the other parts.
    pub has_parts: bool,
}

impl Lane {
    #[inline]
    pub fn range(self) -> std::ops::Range<usize> {
        self.first_set as usize..self.first_set as usize + self.sets as usize
    }
}

/// Options at the indexes `first + lane.step * i` for `i` below `count`, which is at least 1.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Segment {
    pub first: u32,
    pub count: u32,
    pub lane: u32,
    /// The running set of the lane that most likely has them.
    pub set: u32,
    /// In scoring play, the gain of the move to the first.
    pub gain: i64,
}

impl Segment {
    /// The index of the option in a place, for a lane with this step.
    #[inline(always)]
    pub fn index(self, place: u32, step: i64) -> usize {
        (i64::from(self.first) + i64::from(place) * step) as usize
    }

    #[inline(always)]
    pub fn last(self, step: i64) -> usize {
        self.index(self.count - 1, step)
    }
}

/// One run of a [`Marker`].
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub steps: u64,
    /// False if the code gave up, met an option outside the table, or ran out of fuel.
    pub is_complete: bool,
}

/// Where a run over a row stopped.
pub(crate) enum Stopped {
    /// It has been through the cells before this index.
    Before(usize),
    /// A value reached the bound.
    Outgrown,
}

pub(crate) struct Marker {
    code: Code,
    program: Program,
    layout: Layout,
    bound: usize,
    task: Task,
    gathering: Gathering,
}

/// One thread's room to run a [`Marker`] in, and what it found for the last position.
pub(crate) struct Marks<'a, C> {
    marker: &'a Marker,
    context: Context,
    /// Entry `value + 1` holds the stamp if some option has that value, and entry 0 if one is unknown.
    stamps: Pages<u32>,
    segments: Box<[Segment]>,
    table: PhantomData<&'a [C]>,
}

impl Marker {
    pub fn compile(program: Program, target: &Target) -> Result<Self, String> {
        let gathering = target.gathering(&program);
        let code = compile(&program, Mode::Mark(target, gathering))?;
        let Target { layout, bound, task, .. } = *target;
        Ok(Self { code, program, layout: layout.clone(), bound, task, gathering })
    }

    pub fn task(&self) -> Task {
        self.task
    }

    /// Room to run this marker on `table`.
    ///
    /// # Safety
    /// As long as the result lives, every cell of `table` must be unknown or hold a value below the
    /// target's bound, unless the marker only reports segments.
    pub unsafe fn marks<'a, C: Cell>(
        &'a self,
        table: &'a [C],
        meter: &Meter,
    ) -> Result<Marks<'a, C>, Exhausted> {
        let reads_cells = self.task != Task::Segments;
        assert!(table.len() == self.layout.cells && (C::WIDTH == Width::below(self.bound) || !reads_cells));
        // The xor of values below a power of two is below it too.
        let values = if self.gathering == Gathering::Stamps { self.bound.next_power_of_two() } else { 0 };
        let mut stamps = Pages::zeroed(values + 2, meter)?;
        let segments = bytemuck::zeroed_slice_box(if self.task == Task::Row { 0 } else { MOST_SEGMENTS });
        let mut context = Context::new(&self.program, meter);
        context.table = table.as_ptr().cast();
        context.marks = stamps.as_mut_ptr();
        Ok(Marks { marker: self, context, stamps, segments, table: PhantomData })
    }
}

impl<C> Marks<'_, C> {
    /// Marks the options of a position, in at most `fuel` steps.
    ///
    /// # Safety
    /// The position must be in the layout, at `index`, and the marker's task must not be a row.
    #[inline(always)]
    pub unsafe fn run(&mut self, position: &[u64], index: usize, fuel: i64) -> Run {
        self.make_room_for_stamps(1);
        self.context.stamp += 1;
        let room = self.segments.as_mut_ptr_range();
        self.context.out = room.start.cast();
        self.context.out_end = room.end.cast();
        // SAFETY: the caller vouches for the position.
        unsafe { self.call(position, index, fuel) }
    }

    /// Fills some of the unknown cells of a row, from the first on, with at least `fuel` steps for each.
    ///
    /// # Safety
    /// The position must be in the layout, at the first index of `cells`. Those must be some of its row, and the
    /// positions of all of them in the layout. The marker's task must be a row.
    #[inline]
    pub unsafe fn fill(
        &mut self,
        position: &[u64],
        cells: std::ops::Range<usize>,
        fuel: i64,
    ) -> (Stopped, u64) {
        self.make_room_for_stamps(ROW_STEPS as u64 + 1);
        self.context.row_end = cells.end;
        self.context.reserve = fuel;
        self.context.outgrown = 0;
        // SAFETY: the caller vouches for the position, and for the cells up to `row_end`.
        let run = unsafe { self.call(position, cells.start, fuel + ROW_STEPS) };
        if self.context.outgrown != 0 {
            return (Stopped::Outgrown, run.steps);
        }
        // A cell at which the code gave up stays unknown.
        (Stopped::Before(self.context.here + usize::from(!run.is_complete)), run.steps)
    }

    #[inline(always)]
    fn make_room_for_stamps(&mut self, count: u64) {
        if self.context.stamp + count > u32::MAX.into() {
            self.stamps.fill(0);
            self.context.stamp = 0;
        }
    }

    /// # Safety
    /// The position must be in the layout, at `index`, and the context must be ready for the marker's task.
    #[inline(always)]
    unsafe fn call(&mut self, position: &[u64], index: usize, fuel: i64) -> Run {
        debug_assert_eq!(self.marker.layout.locate(position), Some(index));
        self.context.reset();
        self.context.here = index;
        // SAFETY: the code checks each option against the layout and each segment against `out_end`,
        // and the bound on values keeps it inside `stamps`.
        let left = unsafe { (self.marker.code.entry)(&raw mut self.context, position.as_ptr(), fuel) };
        let is_complete = left >= 0;
        let left = if is_complete { left } else { self.context.fuel.max(0) };
        Run { steps: (fuel - left) as u64, is_complete }
    }

    /// For Grundy values: whether an option outside the segments has this one, which must be at most the bound.
    #[inline]
    pub fn has(&self, value: usize) -> bool {
        self.stamps[value + 1] == self.context.stamp as u32
    }

    /// For Grundy values: whether an option outside the segments has none yet.
    #[inline]
    pub fn has_unknown(&self) -> bool {
        self.stamps[0] == self.context.stamp as u32
    }

    /// For outcomes: a bit for the code of each option outside the segments. After a lost one, others may be missing.
    #[inline]
    pub fn codes(&self) -> u64 {
        self.context.gathered
    }

    /// For scores: the best that a move outside the segments gives, if there is such a move.
    #[inline]
    pub fn best(&self) -> Option<i64> {
        Some(self.context.gathered as i64).filter(|&best| best != i64::MIN)
    }

    /// The further cells of the row for which the run's decisions hold, if the program reports stretches.
    #[inline]
    pub fn stretch(&self) -> u64 {
        self.context.stretch
    }

    #[inline]
    pub fn segments(&self) -> &[Segment] {
        let bytes = self.context.out.addr() - self.segments.as_ptr().addr();
        &self.segments[..bytes / size_of::<Segment>()]
    }
}
