//! Fills a dense table from the bottom up, with code compiled for that very table.
//!
//! ```text
//! for each row of the region, in an order in which moves lead backwards:
//!     for each unknown cell of the row:
//!         run the rules, which mark single options and report lines of options as segments
//!         if all of them are known: cell = mex(the marks and the segments' values)
//! ```
//!
//! A fill runs `moves` at positions that play may never reach. A cell whose rules fail, run too long or lead
//! to an unknown cell just stays unknown. Every value that a fill does write is the mex of known values, and
//! so is right.
//!
//! A [`survey`] proposes the [`region`], an [`estimate`] prices it, and each [`worker`] runs the outer loops
//! over its stripe. A [`kernel`] fills one row, with the running [`sets`] that [`lanes`] allots, or by
//! [`stretches`].

mod estimate;
mod kernel;
mod lanes;
mod probe;
mod region;
mod sets;
mod stretches;
mod survey;
mod worker;

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

pub(crate) use estimate::Estimate;
use grundy_base::{Exhausted, Instructions, Meter};
use grundy_core::{Cell, Convention, Store, Width};
use grundy_ir::lines::Site;
use grundy_ir::{Program, stretch};
use kernel::{Kernel, Pace, Plain, Stretched};
use lanes::Lanes;
pub(crate) use region::Region;
use sets::Sets;
pub(crate) use survey::{Survey, SurveyedBox};
use worker::{Halt, Pass};

use crate::jit::{Marker, Target};

/// Later stripes must read the lines that cross earlier ones, so more threads would gain little.
const MOST_THREADS: usize = 8;
/// A thread is worth starting for this many steps.
const STEPS_FOR_A_THREAD: f64 = 2e6;

/// The plan of one fill.
pub(crate) struct Fill<'a> {
    pub program: &'a Program,
    pub sites: &'a [Site],
    pub region: Region,
    /// The coordinate along which threads can share the work, if there is one.
    pub striped: Option<usize>,
    pub convention: Convention,
    /// The most steps for one cell. Compiled code cannot be interrupted within them.
    pub fuel: i64,
    pub instructions: Instructions,
    /// Use every thread that the budget allows, however small the work.
    pub eager: bool,
}

/// The rules, compiled for one table at one bound on its values.
struct TableCode {
    marker: Marker,
    lanes: Lanes,
    pace: Pace,
}

impl Fill<'_> {
    /// Code for the store as it is now.
    fn compile(&self, store: &Store, meter: &Meter) -> Option<TableCode> {
        let layout = &self.region.layout;
        let bound = store.bound();
        let lanes = Lanes::choose(self.program, self.sites, layout, bound, meter.room() / 4 * 3);
        let with_stretches = match layout.order.last() {
            Some(&inner) if lanes.suit_stretches(bound) => {
                stretch::along(self.program, inner, layout.axes[inner].stride)
            }
            _ => None,
        };
        let (program, pace) = match with_stretches {
            Some(program) => (program, Pace::Stretches),
            None => (self.program.clone(), Pace::Cells),
        };
        let target = Target {
            layout,
            width: store.width(),
            bound,
            convention: self.convention,
            lanes: &lanes.all,
            segments_only: pace == Pace::Stretches,
        };
        let marker = Marker::compile(program, &target).ok()?;
        Some(TableCode { marker, lanes, pace })
    }

    /// As many threads as the budget allows, the work is worth, and memory has running sets for.
    fn threads(&self, code: &TableCode, bound: usize, estimate: &Estimate, meter: &Meter) -> usize {
        if self.striped.is_none() {
            return 1;
        }
        let worthwhile =
            if self.eager { usize::MAX } else { (estimate.total_steps() / STEPS_FOR_A_THREAD) as usize };
        let bytes_for_each = code.lanes.bytes(bound, code.pace) + 8 * bound as u64;
        let affordable = (meter.room() / 4 * 3 / bytes_for_each) as usize;
        meter.threads().min(worthwhile).min(affordable).clamp(1, MOST_THREADS)
    }

    /// Fills as much of `store` as the rules allow.
    ///
    /// # Panics
    /// If the store has another size than the layout, or an open position.
    pub fn run(&self, store: &mut Store, estimate: &Estimate, meter: &Meter) -> Result<(), Exhausted> {
        let levels = self.region.levels();
        // Each pass ends when a value outgrows the bound. The next one skips the cells that are known.
        loop {
            let Some(code) = self.compile(store, meter) else { return Ok(()) };
            let threads = self.threads(&code, store.bound(), estimate, meter);
            let pass = Pass {
                marker: &code.marker,
                levels: &levels,
                corner: self.region.layout.axes.iter().map(|axis| axis.low).collect(),
                lanes: &code.lanes,
                bound: store.bound(),
                convention: self.convention,
                fuel: self.fuel,
                striped: self.striped,
                stripes: estimate.stripes(threads),
                instructions: self.instructions,
                meter,
            };
            meter.restart_count(Some(estimate.cells as u64));
            // SAFETY: the marker, the levels and the corner are all of the region's layout, and the marker has
            // just been compiled for the bound of the pass.
            let ended = unsafe {
                match (store.width(), code.pace) {
                    (Width::One, Pace::Stretches) if stretches::vectors(pass.bound) == 2 => {
                        run_with::<_, Stretched<2>>(&pass, store)
                    }
                    (Width::One, Pace::Stretches) => run_with::<_, Stretched<3>>(&pass, store),
                    (Width::One, Pace::Cells) => run_by_cells::<AtomicU8>(&pass, store),
                    (Width::Two, _) => run_by_cells::<AtomicU16>(&pass, store),
                    (Width::Four, _) => run_by_cells::<AtomicU32>(&pass, store),
                }
            };
            match ended {
                Ok(()) | Err(Halt::Relayed) => return Ok(()),
                Err(Halt::Outgrown) => store.raise_bound()?,
                Err(Halt::Exhausted(error)) => return Err(error),
            }
        }
    }
}

/// # Safety
/// As for [`run_with`].
unsafe fn run_by_cells<C: Cell>(pass: &Pass, store: &mut Store) -> Result<(), Halt> {
    // SAFETY: the caller vouches for the pass.
    unsafe {
        if pass.lanes.sets() == 0 {
            run_with::<C, Plain>(pass, store)
        } else {
            run_with::<C, Sets>(pass, store)
        }
    }
}

/// # Safety
/// The levels, the corner and the bound of `pass` must be those that its marker was compiled for.
unsafe fn run_with<C: Cell, K: Kernel<C>>(pass: &Pass, store: &mut Store) -> Result<(), Halt> {
    assert_eq!((store.open(), store.bound()), (0, pass.bound), "a fill reads only values below its bound");
    // SAFETY: the cells are below the bound, as just checked, and a `Kernel` keeps them so. The caller vouches
    // for the rest.
    unsafe { pass.run::<C, K>(store.cells()) }
}
