//! The lines that the rules report at some random cells of a region, and at their neighbours.

use std::sync::atomic::AtomicU8;

use grundy_base::{Exhausted, Ticker};

use super::Fill;
use crate::jit::{Marks, Segment};

/// The cells whose neighbours are looked at too.
const COMPARED_CELLS: usize = 48;
const MOST_CELLS: usize = 1_024;
/// The positions of the box that are tried, in search of those cells.
const MOST_TRIES: usize = 4_096;

/// A cell that the fill reaches after a given one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Neighbour {
    /// The next in the direction of the line in question.
    AlongTheLine,
    /// The next in the loop at this depth.
    NextTurn(usize),
}

/// What the rules did at one cell.
pub(super) struct Observed {
    pub position: Vec<u64>,
    pub steps: u64,
    /// If the rules gave up, there are no segments.
    pub is_complete: bool,
    pub segments: Vec<Segment>,
}

/// The middle segment of a site at a cell, and the one at a neighbour that is most like it.
struct Comparison {
    neighbour: Neighbour,
    here: Segment,
    there: Segment,
}

#[derive(Default)]
pub(super) struct Sample {
    pub cells: Vec<Observed>,
    /// The share of the box's positions that are in the region.
    pub density: f64,
    comparisons: Vec<Comparison>,
}

impl Sample {
    /// Runs a marker on an empty table, for about `allowance` steps.
    pub fn take(
        fill: &Fill,
        marks: &mut Marks<AtomicU8>,
        ticker: &mut Ticker,
        allowance: u64,
    ) -> Result<Self, Exhausted> {
        let mut sample = Self::default();
        let mut random = fastrand::Rng::with_seed(0);
        let end = ticker.steps().saturating_add(allowance);
        let mut tried = 0;
        while tried < MOST_TRIES
            && sample.cells.len() < MOST_CELLS
            && (ticker.steps() < end || sample.cells.len() < 4)
        {
            tried += 1;
            let Some(cell) = observe(fill, marks, ticker, fill.region.sample_box(&mut random))? else {
                continue;
            };
            if sample.cells.len() < COMPARED_CELLS {
                sample.compare(fill, marks, ticker, &cell)?;
            }
            sample.cells.push(cell);
        }
        let share_of_cells: f64 = fill.region.layout.axes.iter().map(|axis| axis.extent() as f64).product();
        sample.density = sample.cells.len().max(1) as f64 / tried as f64 * share_of_cells
            / fill.region.layout.cells as f64;
        Ok(sample)
    }

    fn compare(
        &mut self,
        fill: &Fill,
        marks: &mut Marks<AtomicU8>,
        ticker: &mut Ticker,
        cell: &Observed,
    ) -> Result<(), Exhausted> {
        let layout = &fill.region.layout;
        let mut look = |neighbour, direction: &[i64], only: Option<usize>| {
            let position =
                cell.position.iter().zip(direction).map(|(at, &step)| at.wrapping_add_signed(step));
            let Some(next) = observe(fill, marks, ticker, position.collect())? else { return Ok(()) };
            for site in only.map_or(0..fill.sites.len(), |site| site..site + 1) {
                let lines: Vec<_> = cell.lines(site).collect();
                let Some(&here) = lines.get(lines.len() / 2) else { continue };
                let step = layout.distance(&fill.sites[site].line.direction).unwrap_or(0);
                let shares_an_end =
                    |there: &Segment| there.first == here.first || there.last(step) == here.last(step);
                if let Some(there) = next.lines(site).find(shares_an_end).or(next.lines(site).next()) {
                    self.comparisons.push(Comparison { neighbour, here, there });
                }
            }
            Ok(())
        };
        if cell.segments.is_empty() {
            return Ok(());
        }
        for (depth, &each) in layout.loops.iter().enumerate() {
            look(Neighbour::NextTurn(depth), &layout.direction_of(each), None)?;
        }
        for line in
            fill.sites.iter().map(|site| &site.line).filter(|line| cell.lines(line.site).next().is_some())
        {
            let sign = layout.distance(&line.direction).unwrap_or(0).signum();
            let forwards: Vec<i64> = line.direction.iter().map(|step| step.wrapping_mul(sign)).collect();
            look(Neighbour::AlongTheLine, &forwards, Some(line.site))?;
        }
        Ok(())
    }

    /// Whether at least three in four of a site's segments pass a test beside those of a neighbour.
    pub fn mostly(&self, site: usize, neighbour: Neighbour, test: impl Fn(Segment, Segment) -> bool) -> bool {
        let mut all = 0;
        let mut passed = 0;
        for each in &self.comparisons {
            if each.here.lane as usize == site && each.neighbour == neighbour {
                all += 1;
                passed += usize::from(test(each.here, each.there));
            }
        }
        all > 0 && 4 * passed >= 3 * all
    }

    pub fn mean_length(&self, site: usize) -> u64 {
        let lines = || self.cells.iter().flat_map(|cell| cell.lines(site));
        lines().map(|line| u64::from(line.count)).sum::<u64>() / lines().count().max(1) as u64
    }

    /// The most lines that a site has at one cell.
    pub fn most_lines(&self, site: usize) -> u64 {
        self.cells.iter().map(|cell| cell.lines(site).count() as u64).max().unwrap_or(0)
    }
}

impl Observed {
    fn lines(&self, site: usize) -> impl Iterator<Item = Segment> {
        self.segments.iter().copied().filter(move |segment| segment.lane as usize == site)
    }
}

/// `None` for a position outside the region.
pub(super) fn observe(
    fill: &Fill,
    marks: &mut Marks<AtomicU8>,
    ticker: &mut Ticker,
    position: Vec<u64>,
) -> Result<Option<Observed>, Exhausted> {
    let Some(index) = fill.region.layout.locate(&position).filter(|_| fill.region.contains(&position)) else {
        return Ok(None);
    };
    // SAFETY: the markers of a fill are for its layout, which gave the index, and those of samples are not for rows.
    let run = unsafe { marks.run(&position, index, fill.fuel) };
    let segments = if run.is_complete { marks.segments().to_vec() } else { Vec::new() };
    ticker.spend(run.steps + 20 * (1 + segments.len() as u64))?;
    Ok(Some(Observed { position, steps: run.steps, is_complete: run.is_complete, segments }))
}
