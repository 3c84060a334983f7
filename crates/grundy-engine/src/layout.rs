//! A box of positions, laid out in the order in which a fill fills it.

use grundy_core::Indexing;
use grundy_ir::bounds::Interval;

/// One coordinate of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub low: u64,
    pub high: u64,
    /// What one step up adds to the index. It is negative if the fill runs from `high` down.
    pub stride: i64,
}

impl Axis {
    pub fn extent(self) -> u64 {
        self.high - self.low + 1
    }

    /// The coordinate that the fill reaches after this many steps.
    pub fn at(self, steps: u64) -> u64 {
        if self.stride < 0 { self.high - steps } else { self.low + steps }
    }

    /// The inverse of [`at`](Self::at). It is at least `extent()` for a coordinate outside.
    #[inline]
    pub fn steps_to(self, coordinate: u64) -> u64 {
        if self.stride < 0 { self.high.wrapping_sub(coordinate) } else { coordinate.wrapping_sub(self.low) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// By coordinate.
    pub axes: Vec<Axis>,
    /// The coordinates that vary, from the outermost loop to the innermost. There is at least one.
    pub order: Vec<usize>,
    pub cells: usize,
}

impl Layout {
    /// `order` lists every coordinate from the outermost loop in, and whether it runs downwards.
    /// Returns `None` if the box could not be addressed.
    pub fn new(ranges: &[(u64, u64)], order: &[(usize, bool)]) -> Option<Self> {
        let mut axes: Vec<_> = ranges.iter().map(|&(low, high)| Axis { low, high, stride: 0 }).collect();
        let mut cells = 1i64;
        for &(axis, downwards) in order.iter().rev() {
            axes[axis].stride = if downwards { -cells } else { cells };
            cells = cells.checked_mul(axes[axis].extent().try_into().ok()?)?;
        }
        let varies = |&axis: &usize| axes[axis].extent() > 1 || (cells == 1 && axis == 0);
        let order = order.iter().map(|&(axis, _)| axis).filter(varies).collect();
        Some(Self { axes, order, cells: cells.try_into().ok()? })
    }

    /// The values of each coordinate.
    pub fn intervals(&self) -> Vec<Interval> {
        self.axes.iter().map(|axis| Interval::new(axis.low as i64, axis.high as i64)).collect()
    }

    /// What a step in this direction adds to the index, if it can stay inside.
    pub fn distance(&self, direction: &[i64]) -> Option<i64> {
        self.axes.iter().zip(direction).try_fold(0, |sum, (axis, &step)| {
            (step.unsigned_abs() < axis.extent()).then(|| sum + axis.stride * step)
        })
    }

    /// The index of a position. Coordinates past the last axis are ignored.
    #[inline(always)]
    pub fn locate(&self, position: &[u64]) -> Option<usize> {
        position.iter().zip(&self.axes).try_fold(0, |index, (&coordinate, axis)| {
            let steps = axis.steps_to(coordinate);
            (steps < axis.extent()).then(|| index + (steps * axis.stride.unsigned_abs()) as usize)
        })
    }
}

impl<const N: usize> Indexing<[u64; N]> for Layout {
    fn size(&self) -> usize {
        self.cells
    }

    #[inline(always)]
    fn index(&self, position: &[u64; N]) -> Option<usize> {
        match (&position[..], &self.axes[..]) {
            (&[only], [axis]) => Some(axis.steps_to(only))
                .filter(|&steps| steps < self.cells as u64)
                .map(|steps| steps as usize),
            _ => self.locate(position),
        }
    }
}
