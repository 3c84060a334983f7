//! The points of a table, in order.

use grundy_base::OptionName::Length;
use grundy_base::phrase;
use grundy_engine::Positions;

use crate::shape::{self, Layout, Shape};
use crate::{Axis, Error, Position};

/// An array, a string or a tree is shorter than this.
const LONGEST: u64 = 10_000;
/// Each side of a grid is shorter than this.
const WIDEST: u64 = 100;

/// The points of a box, each perhaps followed by every array, string, tree or grid of some lengths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Space {
    /// For arrays and grids, the last is that of every entry.
    pub axes: Vec<Axis>,
    pub lengths: Option<Axis>,
    pub shape: Shape,
}

/// The size of a grid. Anything else is one row, with its length for the columns.
#[derive(Clone, Copy)]
struct Size {
    rows: u64,
    columns: u64,
}

impl Space {
    /// Fails if the lengths are more than a table can list.
    pub fn new(layout: Layout) -> Result<Self, Error> {
        let Layout { shape, leading: mut axes, entries, lengths } = layout;
        let (noun, limit) = match shape {
            Shape::Integers => ("arrays", LONGEST),
            Shape::Letters(_) => ("strings", LONGEST),
            Shape::Trees => ("trees", LONGEST),
            Shape::Grids => ("grids", WIDEST),
        };
        if lengths.as_ref().is_some_and(|lengths| lengths.last >= limit) {
            let help = phrase!(Length, format!(" must stay below {limit}"));
            return Err(Error::invalid(format!("those {noun} are too long"), help));
        }
        axes.extend(entries);
        Ok(Self { axes, lengths, shape })
    }

    /// The axes that are each one coordinate of a point.
    pub fn leading(&self) -> &[Axis] {
        match self.shape {
            Shape::Integers | Shape::Grids => self.axes.split_last().map_or(&[], |(_, leading)| leading),
            Shape::Letters(_) | Shape::Trees => &self.axes,
        }
    }

    /// Shorter ones come first. Grids go by their longer side, then their rows, then their columns.
    fn sizes(&self) -> impl Iterator<Item = Size> + '_ {
        let (shortest, longest) = self.lengths.as_ref().map_or((1, 1), |axis| (axis.first, axis.last));
        (shortest..=longest).flat_map(move |length| {
            if self.shape != Shape::Grids {
                return vec![Size { rows: 1, columns: length }];
            }
            let wide = (shortest..length).map(|rows| Size { rows, columns: length });
            let tall = (shortest..=length).map(|columns| Size { rows: length, columns });
            wide.chain(tall).collect()
        })
    }

    /// The points of one size as a box: the leading coordinates, and then each entry, the index of each
    /// letter, or the parent of each vertex but the root.
    fn ends(&self, size: Size) -> Vec<(u64, u64)> {
        let mut ends: Vec<_> = self.leading().iter().map(|axis| (axis.first, axis.last)).collect();
        let cells = (size.rows * size.columns) as usize;
        match &self.shape {
            Shape::Integers | Shape::Grids => {
                let entries = self.axes.last().expect("a table has a range");
                ends.extend(std::iter::repeat_n((entries.first, entries.last), cells));
            }
            Shape::Letters(letters) => ends.extend(std::iter::repeat_n((0, letters.len() as u64 - 1), cells)),
            Shape::Trees => ends.extend((1..size.columns).map(|child| (0, child - 1))),
        }
        ends
    }

    /// The position for some numbers within [`ends`](Self::ends).
    fn point(&self, numbers: Vec<u64>, size: Size) -> Position {
        let (leading, rest) = numbers.split_at(self.leading().len());
        let last = match &self.shape {
            Shape::Integers => return numbers.into(),
            Shape::Letters(letters) => shape::string(rest.iter().map(|&index| letters[index as usize])),
            Shape::Trees => shape::tree(rest.iter().copied()),
            Shape::Grids => shape::grid(rest.chunks(size.columns as usize).map(|row| row.iter().copied())),
        };
        shape::position(leading, last)
    }

    /// How many points it has, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        let add = |count: u64, size| count.checked_add(Positions::Box(&self.ends(size)).count());
        self.sizes().try_fold(0, add).unwrap_or(u64::MAX)
    }

    /// Shorter ones come first, and the last coordinate, entry, letter or parent runs fastest.
    pub fn points(&self) -> impl Iterator<Item = Position> + '_ {
        self.sizes().flat_map(move |size| {
            Positions::points_between(self.ends(size)).map(move |numbers| self.point(numbers, size))
        })
    }
}
