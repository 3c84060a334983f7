//! A box of positions as a dense table, with its cells in the order in which they are filled.

use grundy_base::number::LARGEST;
use grundy_core::Indexing;
use grundy_ir::bounds::Interval;

/// The way that the loop over a coordinate runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
}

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
    /// `order` lists every coordinate from the outermost loop in, each with the direction of its loop.
    /// Returns `None` if the box could not be addressed.
    pub fn new(ranges: &[(u64, u64)], order: &[(usize, Direction)]) -> Option<Self> {
        // Code that is compiled for the box takes its coordinates for signed numbers, and omits checks by them.
        if ranges.iter().any(|&(_, high)| high > LARGEST) {
            return None;
        }
        let mut axes: Vec<_> = ranges.iter().map(|&(low, high)| Axis { low, high, stride: 0 }).collect();
        let mut cells = 1i64;
        for &(axis, direction) in order.iter().rev() {
            axes[axis].stride = match direction {
                Direction::Up => cells,
                Direction::Down => -cells,
            };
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
        let mut distance = 0;
        for (axis, &step) in self.axes.iter().zip(direction) {
            if step.unsigned_abs() >= axis.extent() {
                return None;
            }
            distance += axis.stride * step;
        }
        Some(distance)
    }

    /// The index of a position. Coordinates past the last axis are ignored.
    #[inline(always)]
    pub fn locate(&self, position: &[u64]) -> Option<usize> {
        position.iter().zip(&self.axes).try_fold(0, |index, (&coordinate, axis)| {
            let steps = axis.steps_to(coordinate);
            if steps >= axis.extent() {
                return None;
            }
            Some(index + (steps * axis.stride.unsigned_abs()) as usize)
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
            (&[only], [axis]) => {
                let steps = axis.steps_to(only);
                if steps < self.cells as u64 { Some(steps as usize) } else { None }
            }
            _ => self.locate(position),
        }
    }
}
