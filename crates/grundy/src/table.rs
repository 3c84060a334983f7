//! The values of many positions.

use std::path::PathBuf;

use grundy_core::{Budget, Exhausted, Lease, Meter, Nimber};
use grundy_rules::{Formula, Positions};
use serde::{Serialize, Serializer};

use crate::{Axis, Error, Game, Position, Range, range};

/// The question for [`Game::table`] and [`Game::summary`].
#[derive(Clone, Debug)]
#[must_use]
pub struct TableRequest {
    ranges: Vec<Range>,
    at: Option<String>,
    checkpoint: Option<PathBuf>,
    budget: Budget,
}

impl TableRequest {
    /// Asks for every position in a box, with one range for each coordinate.
    pub fn new(ranges: impl IntoIterator<Item = Range>) -> Self {
        Self { ranges: ranges.into_iter().collect(), at: None, checkpoint: None, budget: Budget::default() }
    }

    /// Takes a slice: the position is this expression, such as `s,s,s,s`, and the ranges are for its
    /// variables. It may use the constants and helpers of the game's rules.
    pub fn at(self, expression: impl Into<String>) -> Self {
        Self { at: Some(expression.into()), ..self }
    }

    /// For a take-and-break game: keeps the values in this file, and starts from those that it has.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Limits the work.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// A value for each point of some axes, with the last axis running fastest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    game: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<String>,
    axes: Vec<Axis>,
    outcomes: bool,
    values: Packed,
}

impl Table {
    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The expression of the slice, if it is one.
    pub fn at(&self) -> Option<&str> {
        self.at.as_deref()
    }

    /// The axes, slowest first.
    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    /// Whether it holds 1 for a win and 0 for a loss in place of Grundy values, as in misère play.
    pub fn has_outcomes(&self) -> bool {
        self.outcomes
    }

    /// The values in order. Skipping with [`Iterator::nth`] takes constant time.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Nimber> + Clone + '_ {
        self.values.iter()
    }
}

/// Numbers in as few bytes each as the largest needs, least byte first.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Packed {
    width: usize,
    bytes: Vec<u8>,
}

impl Packed {
    fn with_room(count: u64, width: usize, lease: &mut Lease) -> Result<Self, Exhausted> {
        let mut bytes = Vec::new();
        lease.reserve(&mut bytes, (count as usize).saturating_mul(width))?;
        Ok(Self { width, bytes })
    }

    fn iter(&self) -> Unpacked<'_> {
        Unpacked(self.bytes.chunks_exact(self.width))
    }

    #[inline]
    fn push(&mut self, value: Nimber, count: u64, lease: &mut Lease) -> Result<(), Exhausted> {
        while self.width < 8 && value.0 >> (8 * self.width) != 0 {
            let mut wider = Self::with_room(count, 2 * self.width, lease)?;
            self.iter().try_for_each(|value| wider.push(value, count, lease))?;
            lease.resize(lease.bytes() - std::mem::replace(self, wider).bytes.capacity() as u64)?;
        }
        self.bytes.extend(value.0.to_le_bytes().into_iter().take(self.width));
        Ok(())
    }
}

#[derive(Clone)]
struct Unpacked<'a>(std::slice::ChunksExact<'a, u8>);

impl Iterator for Unpacked<'_> {
    type Item = Nimber;

    fn next(&mut self) -> Option<Nimber> {
        self.0.next().map(unpack)
    }

    fn nth(&mut self, skipped: usize) -> Option<Nimber> {
        self.0.nth(skipped).map(unpack)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Unpacked<'_> {}

fn unpack(bytes: &[u8]) -> Nimber {
    Nimber(bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

impl Serialize for Packed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

/// A table in a few numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of positions.
    pub count: u64,
    /// The largest value.
    pub max: Nimber,
    /// The number of lost positions.
    pub zeros: u64,
    /// The ordinary sum of the values, which makes a handy checksum.
    pub sum: u128,
    /// How many positions have each value from 0 to the largest, unless that is 65,536 or more.
    pub histogram: Option<Vec<u64>>,
    /// For a take-and-break game with a sparse space: its last rare heap, up to the end of the table.
    pub last_rare: Option<u64>,
}

const LONGEST_HISTOGRAM: u64 = 1 << 16;

/// The axes of a request, and its positions.
struct Domain {
    axes: Vec<Axis>,
    ends: Vec<(u64, u64)>,
    /// For a slice: the arity and the coordinates.
    listed: Option<(usize, Vec<u64>)>,
    _lease: Lease,
}

impl Domain {
    fn new(game: &Game, request: &TableRequest, meter: &Meter) -> Result<Self, Error> {
        let named: Vec<String> = request.ranges.iter().filter_map(|range| range.name.clone()).collect();
        let formula =
            request.at.as_ref().map(|at| Formula::new(&game.rules, "--at", at, &named)).transpose()?;
        let axes = match &formula {
            Some(formula) => range::axes(&request.ranges, formula.variables(), "the slice", "variable")?,
            None => game.axes(&request.ranges)?,
        };
        let ends: Vec<_> = axes.iter().map(|axis| (axis.first, axis.last)).collect();
        let (mut lease, mut listed) = (meter.empty_lease(), None);
        if let Some(formula) = formula {
            let (arity, points, mut coordinates) =
                (game.coordinates().len(), Positions::Box(&ends), Vec::new());
            lease.reserve(&mut coordinates, (points.count() as usize).saturating_mul(arity))?;
            let (mut evaluate, mut position) = (formula.evaluator(meter), vec![0; arity]);
            points.try_for_each(|point| {
                evaluate(point, &mut position).map(|()| coordinates.extend(&position))
            })?;
            listed = Some((arity, coordinates));
        }
        Ok(Self { axes, ends, listed, _lease: lease })
    }

    fn positions(&self) -> Positions<'_> {
        self.listed
            .as_ref()
            .map_or(Positions::Box(&self.ends), |(arity, coordinates)| Positions::List(*arity, coordinates))
    }
}

impl Game {
    /// The axis of each coordinate in order, from one range for each.
    pub fn axes(&self, ranges: &[Range]) -> Result<Vec<Axis>, Error> {
        range::axes(ranges, self.coordinates(), &self.name, "coordinate")
    }

    /// The Grundy value of each of these positions. In misère play it is 1 for a win and 0 for a loss.
    pub fn values(&self, positions: &[Position], budget: &Budget) -> Result<Vec<Nimber>, Error> {
        positions.iter().try_for_each(|position| self.check(position))?;
        let coordinates: Vec<u64> = positions.iter().flat_map(|position| &position.0).copied().collect();
        let (listed, mut values) = (Positions::List(self.coordinates().len(), &coordinates), Vec::new());
        if !positions.is_empty() {
            self.method(None, &Meter::start(budget))?.values(listed, &mut |value| values.push(value))?;
        }
        Ok(values)
    }

    /// Computes the values of a box of positions, or of a slice. A table that cannot fit in the memory
    /// budget is refused before any work is done.
    pub fn table(&self, request: &TableRequest) -> Result<Table, Error> {
        let meter = Meter::start(&request.budget);
        let domain = Domain::new(self, request, &meter)?;
        let (count, mut lease, mut stored) = (domain.positions().count(), meter.empty_lease(), Ok(()));
        let mut values = Packed::with_room(count, 1, &mut lease)?;
        self.method(request.checkpoint.as_deref(), &meter)?.values(domain.positions(), &mut |value| {
            stored = stored.and_then(|()| values.push(value, count, &mut lease))
        })?;
        stored?;
        Ok(Table {
            game: self.name.clone(),
            at: request.at.clone(),
            axes: domain.axes,
            outcomes: self.is_misere(),
            values,
        })
    }

    /// Sums up a table without keeping a copy of it.
    pub fn summary(&self, request: &TableRequest) -> Result<Summary, Error> {
        let meter = Meter::start(&request.budget);
        let (domain, mut summary) = (Domain::new(self, request, &meter)?, Summary::default());
        let (mut method, mut histogram) = (self.method(request.checkpoint.as_deref(), &meter)?, Vec::new());
        method.values(domain.positions(), &mut |value| {
            summary.count += 1;
            summary.max = summary.max.max(value);
            summary.zeros += u64::from(value.is_zero());
            summary.sum += u128::from(value.0);
            if value.0 < LONGEST_HISTOGRAM {
                histogram.resize(histogram.len().max(value.0 as usize + 1), 0);
                histogram[value.0 as usize] += 1;
            }
        })?;
        let histogram = (summary.max.0 < LONGEST_HISTOGRAM).then_some(histogram);
        Ok(Summary { histogram, last_rare: method.last_rare(domain.positions().far_corner()[0]), ..summary })
    }
}
