//! The values of a box of points, some of which may be missing.

use crate::MOST_AXES;

/// Stands for a point that is not part of the question.
pub const MISSING: i64 = i64::MIN;

/// Zero past the last axis.
pub(crate) type Point = [i64; MOST_AXES];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table {
    pub lows: Vec<i64>,
    pub sides: Vec<usize>,
    /// The last axis runs fastest.
    pub cells: Vec<i64>,
}

impl Table {
    pub fn sequence(low: i64, cells: Vec<i64>) -> Self {
        Self { lows: vec![low], sides: vec![cells.len()], cells }
    }

    pub fn from_fn(lows: &[i64], sides: &[usize], mut value: impl FnMut(&Point) -> Option<i64>) -> Self {
        let mut table = Self { lows: lows.to_vec(), sides: sides.to_vec(), cells: Vec::new() };
        let cells = 0..sides.iter().product();
        table.cells = cells.map(|index| value(&table.point(index)).unwrap_or(MISSING)).collect();
        table
    }

    /// The smallest box with these entries, unless that has more than `most` cells.
    pub fn holding(axes: usize, entries: &[(Point, i64)], most: usize) -> Option<Self> {
        let along = |axis: usize| entries.iter().map(move |(point, _)| point[axis]);
        let lows: Vec<_> = (0..axes).map(|axis| along(axis).min()).collect::<Option<_>>()?;
        let mut sides = Vec::new();
        let mut count: usize = 1;
        for (axis, &low) in lows.iter().enumerate() {
            let width = along(axis).max()?.checked_sub(low)?;
            let side = usize::try_from(width).ok()?.checked_add(1)?;
            sides.push(side);
            count = count.checked_mul(side)?;
        }
        if count > most {
            return None;
        }
        let mut table = Self { lows, sides, cells: vec![MISSING; count] };
        for (point, value) in entries {
            let index = table.index(point)?;
            table.cells[index] = *value;
        }
        Some(table)
    }

    pub fn axes(&self) -> usize {
        self.lows.len()
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether any point is missing.
    pub fn has_gaps(&self) -> bool {
        self.cells.contains(&MISSING)
    }

    /// The first coordinate of an axis that it does not have.
    pub fn end(&self, axis: usize) -> i64 {
        self.lows[axis].saturating_add(self.sides[axis] as i64)
    }

    fn point(&self, mut index: usize) -> Point {
        let mut point = Point::default();
        for axis in (1..self.axes()).rev() {
            point[axis] = self.lows[axis] + (index % self.sides[axis]) as i64;
            index /= self.sides[axis];
        }
        point[0] = self.lows[0] + index as i64;
        point
    }

    fn index(&self, point: &[i64]) -> Option<usize> {
        let mut index = 0;
        for ((coordinate, &low), &side) in point[..self.axes()].iter().zip(&self.lows).zip(&self.sides) {
            let offset = usize::try_from(coordinate.checked_sub(low)?).ok()?;
            if offset >= side {
                return None;
            }
            index = index * side + offset;
        }
        Some(index)
    }

    pub fn get(&self, point: &[i64]) -> Option<i64> {
        self.index(point).map(|index| self.cells[index]).filter(|&value| value != MISSING)
    }

    /// For a table of one axis.
    #[inline]
    pub fn at(&self, n: i64) -> Option<i64> {
        self.cells.get(n.wrapping_sub(self.lows[0]) as usize).copied().filter(|&value| value != MISSING)
    }

    /// The points that it has, in order, with their values.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (Point, i64)> + Clone + '_ {
        let known = self.cells.iter().enumerate().filter(|&(_, &value)| value != MISSING);
        known.map(|(index, &value)| (self.point(index), value))
    }

    /// Whether each coordinate of a point is among the first `count` of its axis.
    pub fn is_early(&self, point: &[i64], count: i64) -> bool {
        self.lows.iter().zip(point).all(|(low, coordinate)| coordinate - low < count)
    }

    pub fn corner(&self, sides: &[usize]) -> Self {
        Self::from_fn(&self.lows, sides, |point| self.get(point))
    }

    /// 1 where the first player wins, and 0 elsewhere.
    pub fn outcomes(&self) -> Self {
        Self::from_fn(&self.lows, &self.sides, |point| self.get(point).map(|value| (value > 0).into()))
    }

    /// Whether swapping two coordinates never changes a value, or leads to a missing point.
    pub fn is_symmetric(&self, a: usize, b: usize) -> bool {
        let mirrored = |(mut point, value): (Point, i64)| {
            point.swap(a, b);
            self.index(&point).is_none_or(|index| self.cells[index] == value)
        };
        self.lows[a] == self.lows[b] && self.sides[a] == self.sides[b] && self.entries().all(mirrored)
    }
}
