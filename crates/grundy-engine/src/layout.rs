//! A box of positions as a dense table, with its cells in the order in which they are filled.
//!
//! The loops of a fill usually run over the coordinates. Where only the total of the coordinates moves one way, a
//! loop runs over that total, and one coordinate has no loop but is what the others leave. Either way the index of
//! a cell is linear in its position.

use grundy_base::number::LARGEST;
use grundy_core::Indexing;
use grundy_ir::bounds::Interval;

/// The way that a loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
}

/// The values of a coordinate or of a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub low: u64,
    pub high: u64,
    /// What one step up adds to the index. For a loop it is negative if that runs from `high` down.
    pub stride: i64,
}

impl Axis {
    pub fn extent(self) -> u64 {
        self.high - self.low + 1
    }

    /// The value that a loop has after this many steps.
    pub fn at(self, steps: u64) -> u64 {
        if self.stride < 0 { self.high - steps } else { self.low + steps }
    }

    /// The inverse of [`at`](Self::at).
    pub fn steps_to(self, value: u64) -> u64 {
        if self.stride < 0 { self.high - value } else { value - self.low }
    }
}

/// One of the nested loops of a fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Loop {
    /// The number of a coordinate, or the arity for their total.
    pub variable: usize,
    pub axis: Axis,
}

/// How to nest the loops of a fill.
#[derive(Clone, Debug)]
pub(crate) struct Order {
    /// The variables, from the outermost loop in.
    pub loops: Vec<(usize, Direction)>,
    /// The coordinate whose place the total takes, if it has a loop.
    pub dependent: Option<usize>,
}

impl Order {
    /// The order of a table, whose last coordinate runs fastest.
    pub fn rising(arity: usize) -> Self {
        Self { loops: (0..arity).map(|axis| (axis, Direction::Up)).collect(), dependent: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// By coordinate.
    pub axes: Vec<Axis>,
    /// The index that the position of all zeros would have, modulo 2^64.
    pub origin: i64,
    /// The loops that have more than one turn, from the outermost in. There is at least one.
    pub loops: Vec<Loop>,
    pub dependent: Option<usize>,
    pub cells: usize,
}

impl Layout {
    /// Returns `None` if the box could not be addressed.
    pub fn new(ranges: &[(u64, u64)], order: &Order) -> Option<Self> {
        let mut variables: Vec<_> = ranges.iter().map(|&(low, high)| Axis { low, high, stride: 0 }).collect();
        let mut total = Axis { low: 0, high: 0, stride: 0 };
        if order.dependent.is_some() {
            total.low = ranges.iter().try_fold(0, |sum: u64, range| sum.checked_add(range.0))?;
            total.high = ranges.iter().try_fold(0, |sum: u64, range| sum.checked_add(range.1))?;
        }
        variables.push(total);
        // Code that is compiled for the box takes its coordinates for signed numbers, and omits checks by them.
        if variables.iter().any(|axis| axis.high > LARGEST) {
            return None;
        }
        let mut cells = 1i64;
        let mut origin = 0i64;
        for &(variable, direction) in order.loops.iter().rev() {
            let axis = &mut variables[variable];
            axis.stride = match direction {
                Direction::Up => cells,
                Direction::Down => -cells,
            };
            origin = origin.wrapping_sub(axis.stride.wrapping_mul(axis.at(0) as i64));
            cells = cells.checked_mul(axis.extent().try_into().ok()?)?;
        }
        let all = order.loops.iter().map(|&(variable, _)| Loop { variable, axis: variables[variable] });
        let mut loops: Vec<_> = all.clone().filter(|each| each.axis.extent() > 1).collect();
        if loops.is_empty() {
            loops.extend(all.take(1));
        }
        let total = variables.pop()?;
        for axis in &mut variables {
            axis.stride = axis.stride.checked_add(total.stride)?;
        }
        Some(Self {
            axes: variables,
            origin,
            loops,
            dependent: order.dependent,
            cells: cells.try_into().ok()?,
        })
    }

    /// The values of each coordinate.
    pub fn intervals(&self) -> Vec<Interval> {
        self.axes.iter().map(|axis| Interval::new(axis.low as i64, axis.high as i64)).collect()
    }

    /// What one turn of a loop adds to each coordinate.
    pub fn direction_of(&self, Loop { variable, axis }: Loop) -> Vec<i64> {
        let step = axis.stride.signum();
        let mut direction = vec![0; self.axes.len() + 1];
        direction[variable] = step;
        if let Some(dependent) = self.dependent {
            direction[dependent] = if variable == self.axes.len() { step } else { -step };
        }
        direction.pop();
        direction
    }

    /// What the step from a cell to the next in its row adds to each coordinate.
    pub fn along_a_row(&self) -> Vec<i64> {
        self.direction_of(self.loops[self.loops.len() - 1])
    }

    /// What a step in this direction adds to the index, if it can stay inside.
    pub fn distance(&self, direction: &[i64]) -> Option<i64> {
        let mut distance = 0i64;
        for (axis, &step) in self.axes.iter().zip(direction) {
            if step.unsigned_abs() >= axis.extent() {
                return None;
            }
            distance = distance.wrapping_add(axis.stride.wrapping_mul(step));
        }
        Some(distance)
    }

    /// The index of a position. Coordinates past the last axis are ignored.
    #[inline(always)]
    pub fn locate(&self, position: &[u64]) -> Option<usize> {
        let mut index = self.origin;
        for (&coordinate, axis) in position.iter().zip(&self.axes) {
            if !(axis.low..=axis.high).contains(&coordinate) {
                return None;
            }
            index = index.wrapping_add(axis.stride.wrapping_mul(coordinate as i64));
        }
        Some(index as usize)
    }
}

impl<const N: usize> Indexing<[u64; N]> for Layout {
    fn size(&self) -> usize {
        self.cells
    }

    #[inline(always)]
    fn index(&self, position: &[u64; N]) -> Option<usize> {
        if N <= 2 {
            // The length is known, so the loop is unrolled.
            assert!(self.axes.len() == N);
        }
        self.locate(position)
    }
}
