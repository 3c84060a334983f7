//! What a fill would cost, and how threads should share it, from a random sample of its cells.

use std::ops::Range;
use std::sync::atomic::AtomicU8;

use grundy_base::{Exhausted, Ticker};
use grundy_core::Store;

use super::kernel::{CELL_STEPS, SEGMENT_STEPS};
use super::probe::probe;
use super::{Fill, TableCode};
use crate::jit::Listing;

const MOST_SAMPLES: usize = 4_096;
/// What a search spends on a position, and on each option, beyond the steps of the rules.
const SEARCH_POSITION_STEPS: u64 = 50;
const SEARCH_OPTION_STEPS: u64 = 10;

/// The cost of a fill, and that of searching the same cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Estimate {
    pub cells: f64,
    /// The steps for an average cell, by fill and by search.
    pub fill_steps: f64,
    pub search_steps: f64,
    /// For each sample, in order along the striped coordinate: its place on that coordinate, and its steps.
    loads: Vec<(u64, u64)>,
}

impl Estimate {
    pub fn total_steps(&self) -> f64 {
        self.cells * self.fill_steps
    }

    /// Stripes of about equal cost.
    pub(super) fn stripes(&self, count: usize) -> Vec<Range<u64>> {
        let total: u64 = self.loads.iter().map(|load| load.1).sum();
        let mut edges = vec![0];
        let mut so_far = 0;
        for &(place, steps) in &self.loads {
            let stripe_is_full = so_far * count as u64 >= total * edges.len() as u64;
            if stripe_is_full && edges.last() < Some(&place) {
                edges.push(place);
            }
            so_far += steps;
        }
        edges.push(u64::MAX);
        edges.windows(2).map(|edge| edge[0]..edge[1]).collect()
    }
}

impl Fill<'_> {
    /// Tries the code on cells of an empty table, for about `allowance` steps.
    pub fn estimate(
        &self,
        listing: &mut Listing,
        ticker: &mut Ticker,
        allowance: u64,
    ) -> Result<Option<Estimate>, Exhausted> {
        let layout = &self.region.layout;
        let meter = ticker.meter().clone();
        let Ok(mut store) = Store::new(layout.cells, &meter) else { return Ok(None) };
        let Some(TableCode { marker, .. }) = self.compile(&store, &meter) else { return Ok(None) };
        // SAFETY: the table is empty, and nothing here writes to it.
        let Ok(mut marks) = (unsafe { marker.marks(store.cells::<AtomicU8>(), &meter) }) else {
            return Ok(None);
        };
        let mut random = fastrand::Rng::with_seed(0);
        let mut loads = Vec::new();
        let mut tried = 0;
        let mut fill_steps = 0;
        let mut search_steps = 0;
        let mut searches = 0;
        while tried < MOST_SAMPLES && (fill_steps < allowance || loads.len() < 4) {
            tried += 1;
            let position = self.region.sample_box(&mut random);
            if !self.region.contains(&position) {
                continue;
            }
            let Some(index) = layout.locate(&position) else { continue };
            // SAFETY: the marker's layout gave the index.
            let run = unsafe { marks.run(&position, index, self.fuel) };
            let steps = run.steps + CELL_STEPS + SEGMENT_STEPS * marks.segments().len() as u64;
            let place = self.striped.map_or(0, |axis| layout.axes[axis].steps_to(position[axis]));
            loads.push((place, steps));
            fill_steps += steps;
            ticker.spend(steps)?;
            if search_steps <= allowance {
                let before = ticker.steps();
                probe(listing, ticker, &position, allowance, SEARCH_OPTION_STEPS, |_| {})?;
                search_steps += ticker.steps() - before + SEARCH_POSITION_STEPS;
                searches += 1;
            }
        }
        loads.sort_unstable();
        let samples = loads.len().max(1) as f64;
        Ok(Some(Estimate {
            cells: layout.cells as f64 * samples / tried as f64,
            fill_steps: fill_steps.max(CELL_STEPS) as f64 / samples,
            search_steps: search_steps as f64 / f64::from(searches.max(1)),
            loads,
        }))
    }
}
