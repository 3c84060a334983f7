//! Compiled code that looks options up in a table.

use std::marker::PhantomData;

use grundy_base::{Exhausted, Meter, Pages};
use grundy_core::{Cell, Convention, Width};
use grundy_ir::Program;

use super::runtime::Context;
use super::{Code, Mode, compile};
use crate::layout::Layout;

/// The lines that one position may report. Past that, the code gives up.
const MOST_SEGMENTS: usize = 1 << 16;

/// The table that a [`Marker`] is compiled for.
pub(crate) struct Target<'a> {
    pub layout: &'a Layout,
    pub width: Width,
    /// Every value in the table is below this.
    pub bound: usize,
    pub convention: Convention,
    /// One for each site, and a last one for moves that are on no line.
    pub lanes: &'a [Lane],
    /// Report every move as a segment, and look none of them up.
    pub segments_only: bool,
}

/// How the lines of one site lie in the table, and which running sets are theirs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lane {
    /// The difference between the indexes of neighbours on a line.
    pub step: u32,
    pub first_set: u32,
    /// With none, the options are read one by one.
    pub sets: u32,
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
}

/// One run of a [`Marker`].
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub steps: u64,
    /// False if the code gave up, met an option outside the table, or ran out of fuel.
    pub is_complete: bool,
}

pub(crate) struct Marker {
    code: Code,
    program: Program,
    layout: Layout,
    width: Width,
    bound: usize,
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
        let code = compile(&program, Mode::Mark(target))?;
        Ok(Self { code, program, layout: target.layout.clone(), width: target.width, bound: target.bound })
    }

    /// Room to run this marker on `table`.
    ///
    /// # Safety
    /// As long as the result lives, every cell of `table` must be unknown or hold a value below the
    /// target's bound.
    pub unsafe fn marks<'a, C: Cell>(
        &'a self,
        table: &'a [C],
        meter: &Meter,
    ) -> Result<Marks<'a, C>, Exhausted> {
        assert!(C::WIDTH == self.width && table.len() == self.layout.cells);
        // The xor of values below a power of two is below it too.
        let mut stamps = Pages::zeroed(self.bound.next_power_of_two() + 2, meter)?;
        let mut segments = bytemuck::zeroed_slice_box::<Segment>(MOST_SEGMENTS);
        let mut context = Context::new(&self.program, meter);
        context.table = table.as_ptr().cast();
        context.marks = stamps.as_mut_ptr();
        context.out = segments.as_mut_ptr().cast();
        Ok(Marks { marker: self, context, stamps, segments, table: PhantomData })
    }
}

impl<C> Marks<'_, C> {
    /// Marks the options of a position, in at most `fuel` steps.
    ///
    /// # Safety
    /// The position must be in the layout, at `index`.
    #[inline(always)]
    pub unsafe fn run(&mut self, position: &[u64], index: usize, fuel: i64) -> Run {
        debug_assert_eq!(self.marker.layout.locate(position), Some(index));
        if self.context.stamp == u32::MAX.into() {
            self.stamps.fill(0);
            self.context.stamp = 0;
        }
        self.context.reset();
        self.context.stamp += 1;
        self.context.moved = 0;
        self.context.here = index;
        let room = self.segments.as_mut_ptr_range();
        self.context.out = room.start.cast();
        self.context.out_end = room.end.cast();
        // SAFETY: the code checks each option against the layout and each segment against `out_end`,
        // and the bound on values keeps it inside `stamps`.
        let left = unsafe { (self.marker.code.entry)(&raw mut self.context, position.as_ptr(), fuel) };
        let is_complete = left >= 0;
        let left = if is_complete { left } else { self.context.fuel.max(0) };
        Run { steps: (fuel - left) as u64, is_complete }
    }

    /// Whether an option outside the segments has this value, which must be at most the bound.
    #[inline]
    pub fn has(&self, value: usize) -> bool {
        self.stamps[value + 1] == self.context.stamp as u32
    }

    /// The least value that no option outside the segments has.
    #[inline]
    pub fn mex(&self) -> usize {
        self.stamps[1..].iter().take_while(|&&stamp| stamp == self.context.stamp as u32).count()
    }

    /// Whether an option outside the segments has no value yet.
    #[inline]
    pub fn has_unknown(&self) -> bool {
        self.stamps[0] == self.context.stamp as u32
    }

    /// Whether there was any move. Only misère code keeps track.
    #[inline]
    pub fn moved(&self) -> bool {
        self.context.moved != 0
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
