//! The loops of a fill, on one thread or several.
//!
//! Threads share a fill by stripes of an inner loop whose variable no move raises. A stripe then needs
//! only the stripes before it, so the threads follow one another through the outermost loop like a
//! pipeline. They share the table and nothing else.
//!
//! ```text
//! each thread, for each step of the outermost loop:
//!     wait until the thread of the stripe before has finished this step
//!     run the inner loops, within its own stripe
//!     announce that it has finished this step
//! ```

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use grundy_base::{Exhausted, Instructions, Meter, Ticker};
use grundy_core::{Cell, Fold};
use multiversion::multiversion;

use super::cursor::{CELL_STEPS, Cursor, Row};
use super::kernels::Kernel;
use super::lanes::Lanes;
use super::region::Level;
use crate::jit::Marker;
use crate::layout::Layout;

/// One pass over a region, with one bound on the values.
pub(super) struct Pass<'a> {
    pub marker: &'a Marker,
    pub layout: &'a Layout,
    pub levels: &'a [Level],
    pub lanes: &'a Lanes,
    pub bound: usize,
    pub fold: Fold,
    /// The most steps for one cell.
    pub fuel: i64,
    /// The variable that is striped, and each thread's steps along it.
    pub striped: Option<usize>,
    pub stripes: Vec<Range<u64>>,
    /// The further threads that a kernel may start, if it has the only stripe.
    pub spare_threads: usize,
    pub instructions: Instructions,
    pub meter: &'a Meter,
}

/// Why a pass ended early.
pub(super) enum Halt {
    /// A value reached the bound.
    Outgrown,
    Exhausted(Exhausted),
    /// Another thread halted.
    Relayed,
}

impl From<Exhausted> for Halt {
    fn from(error: Exhausted) -> Self {
        Self::Exhausted(error)
    }
}

/// How many steps of the outermost loop a thread has finished, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Finished(AtomicU64);

impl Pass<'_> {
    /// Fills every unknown cell whose options are known by the time that it is reached.
    ///
    /// # Safety
    /// Every cell of `table` must be unknown or hold a value below `self.bound`, which must be the
    /// marker's, and the layout and the levels must be the marker's too.
    pub unsafe fn run<C: Cell, K: Kernel<C>>(&self, table: &[C]) -> Result<(), Halt> {
        let finished: Vec<Finished> = self.stripes.iter().map(|_| Finished::default()).collect();
        let halted = AtomicBool::new(false);
        let fill_stripe = |stripe: usize| -> Result<(), Halt> {
            // SAFETY: the caller vouches for the cells as they are, and a `Kernel` checks the new ones.
            let marks = unsafe { self.marker.marks(table, self.meter) }?;
            let ticker = Ticker::new(self.meter);
            let mut variables: Vec<u64> = self.layout.axes.iter().map(|axis| axis.low).collect();
            if self.layout.dependent.is_some() {
                variables.push(variables.iter().sum());
            }
            let cursor = Cursor { pass: self, table, marks, ticker, variables, first_segments: Vec::new() };
            let mut worker =
                Worker { cursor, kernel: K::new(self)?, stripe, finished: &finished, halted: &halted };
            // SAFETY: the caller vouches for the levels, and there is no outer loop yet.
            unsafe { worker.fill(0, 0) }?;
            Ok(worker.cursor.ticker.check()?)
        };
        let work = |stripe: usize| {
            let result = fill_stripe(stripe);
            halted.fetch_or(result.is_err(), Relaxed);
            // However this stripe ended, the next must not wait for it.
            finished[stripe].0.store(u64::MAX, Release);
            result
        };
        std::thread::scope(|scope| {
            let start = |stripe| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(stripe)).map_err(|_| stripe)
            };
            let others: Vec<_> = (1..self.stripes.len()).map(start).collect();
            let mut results = vec![work(0)];
            results.extend(others.into_iter().map(|other| match other {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                // The system gave no thread for this stripe.
                Err(stripe) => work(stripe),
            }));
            results.into_iter().filter(|result| !matches!(result, Err(Halt::Relayed))).collect()
        })
    }
}

struct Worker<'a, C, K> {
    cursor: Cursor<'a, C>,
    kernel: K,
    stripe: usize,
    finished: &'a [Finished],
    halted: &'a AtomicBool,
}

impl<C: Cell, K: Kernel<C>> Worker<'_, C, K> {
    /// Runs the loop at `depth`.
    ///
    /// # Safety
    /// The levels must be those of the marker's layout, the cursor's outer variables must have steps that their
    /// levels allow, and `base` must be what those contribute to the index.
    unsafe fn fill(&mut self, depth: usize, base: usize) -> Result<(), Halt> {
        let pass = self.cursor.pass;
        let level = &pass.levels[depth];
        let mut steps = level.steps(&self.cursor.variables);
        if pass.striped == Some(level.variable) {
            let stripe = &pass.stripes[self.stripe];
            steps = steps.start.max(stripe.start)..steps.end.min(stripe.end);
        }
        if steps.is_empty() {
            return Ok(self.cursor.ticker.spend(CELL_STEPS)?);
        }
        if self.halted.load(Relaxed) {
            return Err(Halt::Relayed);
        }
        self.cursor.ticker.spend(CELL_STEPS)?;
        if depth + 1 == pass.levels.len() {
            let kernel = &mut self.kernel;
            let cursor = &mut self.cursor;
            // SAFETY: this is the innermost level, and the caller vouches for `base`.
            let row = unsafe { Row::new(level, steps, base) };
            return match pass.instructions {
                Instructions::Fastest => fill_fastest(kernel, cursor, &row),
                Instructions::Portable => kernel.fill(cursor, &row),
            };
        }
        for step in steps {
            if depth == 0 {
                self.wait_for(step);
            }
            self.cursor.variables[level.variable] = level.axis.at(step);
            let offset = (step * level.axis.stride.unsigned_abs()) as usize;
            // SAFETY: `Level::steps` stays within the axis, and `offset` is this loop's share of the index.
            unsafe { self.fill(depth + 1, base + offset) }?;
            if depth == 0 {
                self.finished[self.stripe].0.store(step + 1, Release);
            }
        }
        Ok(())
    }

    /// Waits until the thread before this one has finished a step of the outermost loop.
    fn wait_for(&self, step: u64) {
        let Some(before) = self.stripe.checked_sub(1) else { return };
        while self.finished[before].0.load(Acquire) <= step {
            // Falling a little behind is cheaper than spinning on the other thread's heels.
            std::thread::sleep(Duration::from_micros(50));
        }
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512vl+avx2+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn fill_fastest<C: Cell, K: Kernel<C>>(
    kernel: &mut K,
    cursor: &mut Cursor<'_, C>,
    row: &Row<'_>,
) -> Result<(), Halt> {
    kernel.fill(cursor, row)
}
