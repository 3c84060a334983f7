//! What a fill would cost, which kernel suits it and how threads should share it, from a sample of its cells.

use std::ops::Range;
use std::sync::atomic::AtomicU8;

use grundy_base::{Exhausted, Ticker};
use grundy_core::{Fold, Store, Width};
use grundy_ir::{Program, bounds, stretch};

use super::Fill;
use super::cursor::{CELL_STEPS, SEGMENT_STEPS};
use super::kernels::KernelKind;
use super::lanes::{Kind, Lanes, Wish};
use super::probe::probe;
use super::sample::{Observed, Sample, observe};
use crate::jit::{Listing, Marks, Task};

/// What a search spends on a position, and on each option, beyond the steps of the rules.
const SEARCH_POSITION_STEPS: u64 = 50;
const SEARCH_OPTION_STEPS: u64 = 10;
/// A fill of so many steps is worth compiling the rules once more.
const STEPS_FOR_A_FURTHER_TRIAL: f64 = 2e7;
/// The product of two variables of this size and a small factor needs no test for overflow.
const LARGEST_SMALL: i64 = 1 << 28;
/// The cells at which the stretches are measured.
const STRETCH_SAMPLES: usize = 32;
/// From the middle of a stretch, so many further cells on average make it worth running the rules at both ends.
const SHORTEST_STRETCH: u64 = 2;
const SHORTEST_STRETCH_OF_OFFSETS: u64 = 24;
/// With fewer options, a row is filled faster one by one than by blocks.
const FEWEST_OFFSETS: f64 = 16.0;
/// The kernel for wide sets looks through the options that have no set once for each candidate, so they must be few.
const MOST_STEPS_FOR_WIDE: f64 = 64.0;

/// The plan and the cost of a fill, and the cost of searching the same cells.
#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    pub cells: f64,
    /// The steps for an average cell, by fill and by search.
    pub fill_steps: f64,
    pub search_steps: f64,
    /// For each sample, in order along the striped loop: its place on that loop, and its steps.
    loads: Vec<(u64, u64)>,
    pub(super) wishes: Vec<Wish>,
    /// The fastest first. Each takes over where the values outgrow the one before.
    pub(super) kernels: Vec<KernelKind>,
    /// The program that the kernels of stretches run.
    pub(super) with_stretches: Option<Program>,
    /// The program that the others run, if it is not the fill's own.
    pub(super) with_small_variables: Option<Program>,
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

/// What a search would spend on an average cell, and how many options it has.
struct Searched {
    steps: f64,
    options: f64,
}

impl Fill<'_> {
    /// Tries the code on cells of an empty table, for about `allowance` steps. `None` if no fill can be set up.
    pub fn estimate(
        &self,
        listing: &mut Listing,
        ticker: &mut Ticker,
        allowance: u64,
    ) -> Result<Option<Estimate>, Exhausted> {
        let layout = &self.region.layout;
        let take =
            |marks: &mut Marks<AtomicU8>, ticker: &mut Ticker| Sample::take(self, marks, ticker, allowance);
        let Some(sample) = self.try_out(self.program, Task::Cell, ticker, take)? else { return Ok(None) };
        let wishes: Vec<_> = self.sites.iter().map(|site| Wish::of(site, &sample, layout)).collect();
        let searched = search(&sample, listing, ticker, allowance)?;

        let striped = layout.loops.iter().find(|each| Some(each.variable) == self.striped);
        let place = |position: &[u64]| {
            let value = |variable| position.get(variable).copied().unwrap_or_else(|| position.iter().sum());
            striped.map_or(0, |each| each.axis.steps_to(value(each.variable)))
        };
        let mut loads: Vec<_> =
            sample.cells.iter().map(|cell| (place(&cell.position), self.steps(cell, &wishes))).collect();
        loads.sort_unstable();
        let fill_steps = loads.iter().map(|load| load.1).sum::<u64>().max(CELL_STEPS);

        let kernel = match self.fold {
            _ if !wishes.iter().any(|wish| wish.lane.sets > 0 || wish.lane.has_parts) => KernelKind::Rows,
            Fold::Score => KernelKind::Maxima,
            Fold::Mex | Fold::Outcome(_) => KernelKind::Sets,
        };
        let mut estimate = Estimate {
            cells: layout.cells as f64 * sample.density,
            fill_steps: fill_steps as f64 / loads.len().max(1) as f64,
            search_steps: searched.steps,
            loads,
            kernels: vec![kernel],
            wishes,
            with_stretches: None,
            with_small_variables: None,
        };
        self.consider_stretches(&mut estimate, searched.options, ticker)?;
        let is_long = self.eager || estimate.total_steps() >= STEPS_FOR_A_FURTHER_TRIAL;
        if self.may_assume
            && is_long
            && estimate.with_stretches.is_none()
            && self.has_small_variables(&sample, ticker)?
        {
            estimate.with_small_variables = Some(bounds::with_small_variables(self.program, LARGEST_SMALL));
        }
        Ok(Some(estimate))
    }

    /// Whether the variables of the rules stay small at the cells of a sample, with room to spare for the others.
    fn has_small_variables(&self, sample: &Sample, ticker: &mut Ticker) -> Result<bool, Exhausted> {
        let program = bounds::with_small_variables(self.program, LARGEST_SMALL / 4);
        let all_complete = |marks: &mut Marks<AtomicU8>, ticker: &mut Ticker| {
            for cell in sample.cells.iter().filter(|cell| cell.is_complete) {
                if !observe(self, marks, ticker, cell.position.clone())?
                    .is_some_and(|again| again.is_complete)
                {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        Ok(self.try_out(&program, Task::Cell, ticker, all_complete)? == Some(true))
    }

    /// Gives `job` a marker that reports every line, on an empty table.
    fn try_out<T>(
        &self,
        program: &Program,
        task: Task,
        ticker: &mut Ticker,
        job: impl FnOnce(&mut Marks<AtomicU8>, &mut Ticker) -> Result<T, Exhausted>,
    ) -> Result<Option<T>, Exhausted> {
        let layout = &self.region.layout;
        let meter = ticker.meter().clone();
        let bound = Width::One.bound();
        let wishes: Vec<_> = self.sites.iter().map(|site| Wish::for_a_sample(site, layout)).collect();
        let lanes = Lanes::allot(&wishes, KernelKind::Sets, bound, u64::MAX);
        // A marker for scores gives up at an unknown option. As one for values it sees them all, and reads no gain.
        let for_values = Fill { fold: Fold::Mex, region: self.region.clone(), ..*self };
        let Some(marker) = for_values.marker(program, task, &lanes, bound) else { return Ok(None) };
        let Ok(mut store) = Store::new(layout.cells, &meter) else { return Ok(None) };
        // SAFETY: the table is empty, and nothing here writes to it.
        let Ok(mut marks) = (unsafe { marker.marks(store.cells::<AtomicU8>(), &meter) }) else {
            return Ok(None);
        };
        job(&mut marks, ticker).map(Some)
    }

    /// What a fill would spend on a cell.
    fn steps(&self, cell: &Observed, wishes: &[Wish]) -> u64 {
        let of_segments = cell.segments.iter().map(|segment| {
            let Wish { lane, kind, .. } = wishes[segment.lane as usize];
            let has_set = lane.sets > 0 && !(kind == Kind::Window && self.fold == Fold::Score);
            match u64::from(segment.count) {
                count if lane.has_parts => SEGMENT_STEPS + count / 8,
                _ if has_set => SEGMENT_STEPS,
                count => count,
            }
        });
        cell.steps + CELL_STEPS + of_segments.sum::<u64>()
    }

    /// The kernels that could fill by stretches in place of the one that the estimate has.
    fn kernels_of_stretches(&self, estimate: &Estimate, options: f64) -> Vec<KernelKind> {
        let has_sets_of = |kind| estimate.wishes.iter().any(|wish| wish.lane.sets > 0 && wish.kind == kind);
        let mut kernels = Vec::new();
        match estimate.kernels[0] {
            KernelKind::Rows if self.fold != Fold::Score && options >= FEWEST_OFFSETS => {
                kernels.push(KernelKind::Offsets)
            }
            KernelKind::Sets => {
                if !has_sets_of(Kind::Window) && estimate.wishes.iter().all(|wish| wish.lane.step >= 0) {
                    kernels.push(KernelKind::Stretches);
                }
                if self.fold == Fold::Mex
                    && !has_sets_of(Kind::Repeated)
                    && estimate.fill_steps <= MOST_STEPS_FOR_WIDE
                {
                    kernels.push(KernelKind::Wide);
                }
            }
            _ => {}
        }
        kernels
    }

    /// Puts first the kernels that fill by stretches, if any suit and the stretches are long enough.
    fn consider_stretches(
        &self,
        estimate: &mut Estimate,
        options: f64,
        ticker: &mut Ticker,
    ) -> Result<(), Exhausted> {
        let kernels = self.kernels_of_stretches(estimate, options);
        let Some(&kernel) = kernels.first() else { return Ok(()) };
        let shortest =
            if kernel == KernelKind::Offsets { SHORTEST_STRETCH_OF_OFFSETS } else { SHORTEST_STRETCH };
        let layout = &self.region.layout;
        let along = layout.along_a_row();
        let Some(program) =
            stretch::along(self.program, &along).filter(|_| u32::try_from(layout.cells).is_ok())
        else {
            return Ok(());
        };
        let suits = |marks: &mut Marks<AtomicU8>, ticker: &mut Ticker| {
            let mut random = fastrand::Rng::with_seed(1);
            let mut lengths = Vec::new();
            for _ in 0..64 * STRETCH_SAMPLES {
                let Some(here) = observe(self, marks, ticker, self.region.sample_box(&mut random))? else {
                    continue;
                };
                let further = marks.stretch().min(2 * shortest);
                let next = here.position.iter().zip(&along).map(|(at, &step)| at.wrapping_add_signed(step));
                let there = observe(self, marks, ticker, next.collect())?;
                let slides =
                    kernel != KernelKind::Offsets || there.is_none_or(|there| has_offsets(&here, &there));
                lengths.push(if here.is_complete && slides { further } else { 0 });
                if lengths.len() == STRETCH_SAMPLES {
                    break;
                }
            }
            Ok(lengths.iter().sum::<u64>() >= shortest * lengths.len() as u64)
        };
        if self.try_out(&program, Task::Segments, ticker, suits)? == Some(true) {
            estimate.kernels.splice(..0, kernels);
            estimate.with_stretches = Some(program);
        }
        Ok(())
    }
}

/// Whether most options of a cell are one before those of the next.
fn has_offsets(here: &Observed, next: &Observed) -> bool {
    let pairs = here.segments.iter().zip(&next.segments);
    let offsets = pairs.filter(|(here, next)| next.first == here.first + 1 && next.count == here.count);
    let options: u64 = here.segments.iter().map(|segment| u64::from(segment.count)).sum();
    4 * offsets.map(|(here, _)| u64::from(here.count)).sum::<u64>() >= 3 * options
}

fn search(
    sample: &Sample,
    listing: &mut Listing,
    ticker: &mut Ticker,
    allowance: u64,
) -> Result<Searched, Exhausted> {
    let start = ticker.steps();
    let mut positions = 0u64;
    let mut options = 0u64;
    for cell in &sample.cells {
        if ticker.steps() - start > allowance {
            break;
        }
        probe(listing, ticker, &cell.position, allowance, SEARCH_OPTION_STEPS, |_| options += 1)?;
        positions += 1;
    }
    let steps = ticker.steps() - start + SEARCH_POSITION_STEPS * positions;
    let mean = |total: u64| total as f64 / positions.max(1) as f64;
    Ok(Searched { steps: mean(steps), options: mean(options) })
}
