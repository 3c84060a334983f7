//! Fills a dense table from the bottom up, with code compiled for that very table.
//!
//! ```text
//! for each row of the region, in an order in which moves lead backwards:
//!     for each unknown cell of the row:
//!         run the rules, which look single options up and report lines of options as segments
//!         if all of them are known: cell = the fold of their numbers
//! ```
//!
//! A fill runs `moves` at positions that play may never reach. A cell whose rules fail, run too long or lead
//! to an unknown cell just stays unknown. Every number that a fill does write is the fold of known numbers, and
//! so is right.
//!
//! A [`survey`] proposes the [`region`]. An [`estimate`] prices it from a [`sample`] of its cells, which also shows
//! what [`lanes`] its lines need and which of the [`kernels`] suits. Each [`worker`] runs the outer loops over its
//! stripe, and a kernel fills each row.

mod cursor;
mod estimate;
mod kernels;
mod lanes;
mod probe;
mod region;
mod sample;
mod survey;
mod worker;

pub(crate) use estimate::Estimate;
use grundy_base::{Exhausted, Instructions, Meter};
use grundy_core::{Fold, Store, Width};
use grundy_ir::Program;
use grundy_ir::lines::Site;
pub use kernels::KernelKind;
use lanes::Lanes;
pub(crate) use region::Region;
pub(crate) use survey::{Survey, SurveyedBox};
use worker::{Halt, Pass};

use crate::Counters;
use crate::jit::{Marker, Target, Task};

/// Later stripes must read the lines that cross earlier ones, so more threads would gain little.
const MOST_THREADS: usize = 8;
/// A thread is worth starting for this many steps.
const STEPS_FOR_A_THREAD: f64 = 2e6;

/// The plan of one fill.
pub(crate) struct Fill<'a> {
    pub program: &'a Program,
    /// If there are any, the table has fewer than 2^32 cells.
    pub sites: &'a [Site],
    pub region: Region,
    /// The variable of the loop along which threads can share the work, if there is one.
    pub striped: Option<usize>,
    pub fold: Fold,
    /// The most steps for one cell. Compiled code cannot be interrupted within them.
    pub fuel: i64,
    pub instructions: Instructions,
    /// Use every thread that the budget allows, however small the work.
    pub eager: bool,
    /// Whether the code may take the rules' variables to be small, if they are so in a sample.
    pub may_assume: bool,
}

/// The rules, compiled for one table at one bound on its values.
struct TableCode {
    marker: Marker,
    lanes: Lanes,
    kernel: KernelKind,
    bound: usize,
}

impl Fill<'_> {
    /// Code for values below a bound of at least `needed`, with the marker of the pass before if that will do.
    fn compile(
        &self,
        needed: usize,
        before: Option<TableCode>,
        estimate: &Estimate,
        meter: &Meter,
    ) -> Option<TableCode> {
        let preferred = estimate.kernels.iter().copied().find(|kernel| kernel.serves(needed))?;
        let bound = preferred.bound(self.fold, needed, self.program);
        let lanes = Lanes::allot(&estimate.wishes, preferred, bound, meter.room() / 4 * 3);
        let kernel = if lanes.need_a_kernel() || preferred == KernelKind::Offsets {
            preferred
        } else {
            KernelKind::Rows
        };
        let plain = estimate.with_small_variables.as_ref().unwrap_or(self.program);
        let (program, task) = match kernel {
            KernelKind::Rows => (plain, Task::Row),
            KernelKind::Sets | KernelKind::Maxima => (plain, Task::Cell),
            KernelKind::Stretches | KernelKind::Wide | KernelKind::Offsets => {
                (estimate.with_stretches.as_ref()?, Task::Segments)
            }
        };
        let marker = match before {
            // Such a marker reads no cell, so the bound does not concern it.
            Some(code)
                if [task, code.marker.task()] == [Task::Segments; 2] && code.lanes.all == lanes.all =>
            {
                code.marker
            }
            _ => self.marker(program, task, &lanes, bound)?,
        };
        Some(TableCode { marker, lanes, kernel, bound })
    }

    fn marker(&self, program: &Program, task: Task, lanes: &Lanes, bound: usize) -> Option<Marker> {
        let target = Target { layout: &self.region.layout, bound, fold: self.fold, lanes: &lanes.all, task };
        Marker::compile(program.clone(), &target).ok()
    }

    /// As many threads as the budget allows, the work is worth, and memory has running sets for.
    fn threads(&self, code: &TableCode, estimate: &Estimate, meter: &Meter) -> usize {
        if self.striped.is_none() || code.kernel == KernelKind::Offsets {
            return 1;
        }
        let worthwhile =
            if self.eager { usize::MAX } else { (estimate.total_steps() / STEPS_FOR_A_THREAD) as usize };
        let stamps = if self.fold == Fold::Mex { 8 * code.bound as u64 } else { 1 };
        let bytes_for_each = code.lanes.bytes(code.kernel, code.bound) + stamps;
        let affordable = (meter.room() / 4 * 3 / bytes_for_each) as usize;
        meter.threads().min(worthwhile).min(affordable).clamp(1, MOST_THREADS)
    }

    /// Fills as much of `store` as the rules allow.
    ///
    /// # Panics
    /// If the store has another size than the layout, or an open position.
    pub fn run(
        &self,
        store: &mut Store,
        estimate: &Estimate,
        counters: &mut Counters,
        meter: &Meter,
    ) -> Result<(), Exhausted> {
        let levels = self.region.levels();
        counters.fills += 1;
        // Each pass ends when a value outgrows the bound. The next one skips the cells that are known.
        let mut needed = store.bound();
        let mut before = None;
        while needed <= Width::Eight.bound() {
            let Some(code) = self.compile(needed, before, estimate, meter) else { break };
            store.raise_bound(code.bound)?;
            let pass = Pass {
                marker: &code.marker,
                layout: &self.region.layout,
                levels: &levels,
                lanes: &code.lanes,
                bound: code.bound,
                fold: self.fold,
                fuel: self.fuel,
                striped: self.striped,
                stripes: estimate.stripes(self.threads(&code, estimate, meter)),
                spare_threads: meter.threads().min(MOST_THREADS) - 1,
                instructions: self.instructions,
                meter,
            };
            meter.restart_count(Some(estimate.cells as u64));
            counters.passes[code.kernel as usize] += 1;
            // SAFETY: the marker and the levels are of the region's layout, and the marker has just been compiled
            // for this kernel and for the bound of the pass.
            match unsafe { code.kernel.run(&pass, store) } {
                Ok(()) | Err(Halt::Relayed) => break,
                Err(Halt::Outgrown) => needed = code.bound + 1,
                Err(Halt::Exhausted(error)) => return Err(error),
            }
            before = Some(code);
        }
        Ok(())
    }
}
