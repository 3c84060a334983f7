//! Fills a dense table from the bottom up, with code compiled for that very table.
//!
//! A fill is speculation. It runs `moves` at positions that play may never reach, and a cell whose
//! rules fail, run too long or lead to an unknown cell just stays unknown. Every value that it does
//! write is the mex of known values, and so is right.

mod kernel;
mod lanes;
mod region;
mod sets;
mod stretches;
mod survey;
mod worker;

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use grundy_base::{Exhausted, Meter, Ticker};
use grundy_core::{Cell, Convention, Store, Width};
use grundy_ir::lines::Site;
use grundy_ir::{Program, stretch};
use kernel::{CELL_STEPS, Kernel, Plain, SEGMENT_STEPS, Stretched};
use lanes::Lanes;
pub(crate) use region::Region;
use sets::Sets;
pub(crate) use survey::Survey;
use worker::{Halt, Pass};

use crate::jit::{Listing, Marker, Target};

const MOST_SAMPLES: usize = 4_096;
/// Later stripes must read the lines that cross earlier ones, so more threads would gain little.
const MOST_THREADS: usize = 8;
/// A thread is worth starting for this many steps.
const STEPS_FOR_A_THREAD: f64 = 2e6;
/// What a search spends on a position, and on each option, beyond the steps of the rules.
const SEARCH_STEPS: (u64, u64) = (50, 10);

pub(crate) struct Fill<'a> {
    pub program: &'a Program,
    pub sites: &'a [Site],
    pub region: Region,
    pub split: Option<usize>,
    pub convention: Convention,
    /// The most steps for one cell. Compiled code cannot be interrupted within them.
    pub fuel: i64,
    /// Use none of the processor's optional instructions.
    pub portable: bool,
    /// Use every thread that the budget allows, however small the work.
    pub eager: bool,
}

/// What a fill would cost, by a sample of its cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct Estimate {
    pub cells: f64,
    /// The steps for an average cell, by fill and by search.
    pub fill_steps: f64,
    pub search_steps: f64,
    /// For each sample, in order along the striped coordinate: its place on that, and its steps.
    loads: Vec<(u64, u64)>,
}

impl Estimate {
    pub fn total_steps(&self) -> f64 {
        self.cells * self.fill_steps
    }

    /// Stripes of about equal cost.
    fn stripes(&self, count: usize) -> Vec<Range<u64>> {
        let total: u64 = self.loads.iter().map(|load| load.1).sum();
        let mut edges = vec![0];
        let mut so_far = 0;
        for &(place, steps) in &self.loads {
            if so_far * count as u64 >= total * edges.len() as u64 && edges.last() < Some(&place) {
                edges.push(place);
            }
            so_far += steps;
        }
        edges.push(u64::MAX);
        edges.windows(2).map(|edge| edge[0]..edge[1]).collect()
    }
}

impl Fill<'_> {
    /// Code for the store as it is now, its lanes, and whether it reports stretches.
    fn compile(&self, store: &Store, meter: &Meter) -> Option<(Marker, Lanes, bool)> {
        let layout = &self.region.layout;
        let bound = store.bound();
        let lanes = Lanes::choose(self.program, self.sites, layout, bound, meter.room() / 4 * 3);
        let inner = layout.order.last().filter(|_| lanes.suit_stretches(bound));
        let stretched =
            inner.and_then(|&inner| stretch::along(self.program, inner, layout.axes[inner].stride));
        let width = store.width();
        let segments_only = stretched.is_some();
        let target =
            Target { layout, width, bound, convention: self.convention, lanes: &lanes.all, segments_only };
        let marker = Marker::compile(stretched.unwrap_or_else(|| self.program.clone()), &target).ok()?;
        Some((marker, lanes, segments_only))
    }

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
        let Some((marker, ..)) = self.compile(&store, &meter) else { return Ok(None) };
        // SAFETY: the table is empty, and nothing here writes to it.
        let Ok(mut marks) = (unsafe { marker.marks(store.cells::<AtomicU8>(), &meter) }) else {
            return Ok(None);
        };
        let mut random = fastrand::Rng::with_seed(0);
        let mut loads = Vec::new();
        let mut tried = 0;
        let mut filled = 0;
        let mut searched = 0;
        let mut searches = 0;
        while tried < MOST_SAMPLES && (filled < allowance || loads.len() < 4) {
            tried += 1;
            let position = self.region.sample_box(&mut random);
            let Some(index) = layout.locate(&position).filter(|_| self.region.contains(&position)) else {
                continue;
            };
            // SAFETY: `locate` gave the index.
            let (spent, _) = unsafe { marks.run(&position, index, self.fuel) };
            let steps = spent + CELL_STEPS + SEGMENT_STEPS * marks.segments().len() as u64;
            loads.push((self.split.map_or(0, |axis| layout.axes[axis].steps_to(position[axis])), steps));
            filled += steps;
            ticker.spend(steps)?;
            if searched <= allowance {
                let before = ticker.steps();
                survey::probe(listing, ticker, &position, allowance, SEARCH_STEPS.1, |_| {})?;
                searched += ticker.steps() - before + SEARCH_STEPS.0;
                searches += 1;
            }
        }
        loads.sort_unstable();
        let samples = loads.len().max(1) as f64;
        Ok(Some(Estimate {
            cells: layout.cells as f64 * samples / tried as f64,
            fill_steps: filled.max(CELL_STEPS) as f64 / samples,
            search_steps: searched as f64 / f64::from(searches.max(1)),
            loads,
        }))
    }

    /// Fills what it can of `store`, which must have this layout and no open position.
    pub fn run(&self, store: &mut Store, estimate: &Estimate, meter: &Meter) -> Result<(), Exhausted> {
        let levels = self.region.levels();
        // Each pass ends when a value outgrows the bound. The next one skips the cells that are known.
        loop {
            let Some((marker, lanes, stretched)) = self.compile(store, meter) else { return Ok(()) };
            let worthwhile =
                if self.eager { usize::MAX } else { (estimate.total_steps() / STEPS_FOR_A_THREAD) as usize };
            let affordable = (meter.room() / 4 * 3
                / (lanes.bytes(store.bound(), stretched) + 8 * store.bound() as u64))
                as usize;
            let threads =
                if self.split.is_some() { meter.threads().min(worthwhile).min(affordable) } else { 1 };
            let pass = Pass {
                marker: &marker,
                levels: &levels,
                corner: self.region.layout.axes.iter().map(|axis| axis.low).collect(),
                lanes: &lanes,
                bound: store.bound(),
                convention: self.convention,
                fuel: self.fuel,
                split: self.split,
                stripes: estimate.stripes(threads.clamp(1, MOST_THREADS)),
                portable: self.portable,
                meter,
            };
            meter.restart_count(Some(estimate.cells as u64));
            let ended = match store.width() {
                Width::One if stretched && stretches::vectors(pass.bound) == 2 => {
                    run_with::<_, Stretched<2>>(&pass, store)
                }
                Width::One if stretched => run_with::<_, Stretched<3>>(&pass, store),
                Width::One => run_by_cells::<AtomicU8>(&pass, store),
                Width::Two => run_by_cells::<AtomicU16>(&pass, store),
                Width::Four => run_by_cells::<AtomicU32>(&pass, store),
            };
            match ended {
                Ok(()) | Err(Halt::Relayed) => return Ok(()),
                Err(Halt::Outgrown) => store.raise_bound()?,
                Err(Halt::Exhausted(error)) => return Err(error),
            }
        }
    }
}

fn run_by_cells<C: Cell>(pass: &Pass, store: &mut Store) -> Result<(), Halt> {
    if pass.lanes.sets() == 0 { run_with::<C, Plain>(pass, store) } else { run_with::<C, Sets>(pass, store) }
}

fn run_with<C: Cell, K: Kernel<C>>(pass: &Pass, store: &mut Store) -> Result<(), Halt> {
    assert_eq!((store.open(), store.bound()), (0, pass.bound), "a fill reads only values below its bound");
    // SAFETY: as just checked, and `Fill::run` made the marker and the levels from one layout.
    unsafe { pass.run::<C, K>(store.cells()) }
}
