//! The ways to fill one row of a table.

mod maxima;
mod offsets;
mod running;
mod sets;
mod splits;
mod stretches;
mod wide;

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use grundy_base::Exhausted;
use grundy_core::{Cell, Fold, Store, Width};
use grundy_ir::Program;
use maxima::Maxima;
use offsets::Offsets;
use sets::Sets;
use stretches::Stretches;
use wide::Wide;

use super::cursor::{Cursor, Row};
use super::worker::{Halt, Pass};
use crate::jit::Target;

/// The bounds at which [`Stretches`] has sets of each size or needs wider cells.
const STRETCH_BOUNDS: [usize; 5] = [63, 191, 254, 319, 575];

/// A way to fill a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelKind {
    /// The compiled rules fill it by themselves, option by option.
    Rows,
    /// The rules run at each cell. Each line has a running set, and lines of sums are read by vectors.
    Sets,
    /// The rules run at each cell, and each line has a running maximum. It is for scores.
    Maxima,
    /// The rules run at the ends of each stretch, and each line has a running set for each cell of it.
    Stretches,
    /// The same for Grundy values of any size.
    Wide,
    /// The rules run at the ends of each stretch, and each move is marked for a block of cells at once.
    Offsets,
}

impl KernelKind {
    /// How many kinds there are.
    pub const COUNT: usize = 6;

    /// Whether its sets have room for every value below `bound`.
    pub(super) fn serves(self, bound: usize) -> bool {
        match self {
            Self::Stretches => bound <= STRETCH_BOUNDS[4],
            Self::Offsets => bound <= offsets::LARGEST_BOUND,
            Self::Rows | Self::Sets | Self::Maxima | Self::Wide => true,
        }
    }

    /// The bound for a pass that needs at least this one. Small ones make a pass faster, but each costs a start.
    pub(super) fn bound(self, fold: Fold, needed: usize, program: &Program) -> usize {
        let of_cells = Width::below(needed).bound();
        let for_sets = running::bound(needed).min(of_cells);
        match (fold, self) {
            (Fold::Outcome(_), _) => 2,
            (Fold::Score, _) => of_cells,
            (Fold::Mex, Self::Rows) if needed <= Target::bound_for_bits(program) => {
                Target::bound_for_bits(program)
            }
            (Fold::Mex, Self::Stretches) => {
                STRETCH_BOUNDS.into_iter().find(|&bound| bound >= needed).unwrap_or(for_sets)
            }
            (Fold::Mex, Self::Offsets) => of_cells.min(offsets::LARGEST_BOUND),
            (Fold::Mex, Self::Rows | Self::Sets | Self::Wide | Self::Maxima) => for_sets,
        }
    }

    /// The bytes of a running set, without the counts of a window.
    pub(super) fn set_bytes(self, bound: usize) -> usize {
        match self {
            Self::Rows | Self::Offsets => 0,
            Self::Sets | Self::Wide => running::set_bytes(bound),
            Self::Maxima => maxima::BYTES,
            Self::Stretches => 16 * stretches::vectors(bound),
        }
    }

    /// Runs a pass with this kernel.
    ///
    /// # Safety
    /// The layout, the levels and the bound of `pass` must be those that its marker was compiled for, and the
    /// marker's task must be the one of this kernel.
    pub(super) unsafe fn run(self, pass: &Pass, store: &mut Store) -> Result<(), Halt> {
        use Width::{Eight, Four, One, Two};
        let run = match (self, store.width(), stretches::vectors(pass.bound)) {
            (Self::Rows, One, _) => run_with::<AtomicU8, Rows>,
            (Self::Rows, Two, _) => run_with::<AtomicU16, Rows>,
            (Self::Rows, Four, _) => run_with::<AtomicU32, Rows>,
            (Self::Rows, Eight, _) => run_with::<AtomicU64, Rows>,
            (Self::Maxima, One, _) => run_with::<AtomicU8, Maxima>,
            (Self::Maxima, Two, _) => run_with::<AtomicU16, Maxima>,
            (Self::Maxima, Four, _) => run_with::<AtomicU32, Maxima>,
            (Self::Maxima, Eight, _) => run_with::<AtomicU64, Maxima>,
            (Self::Sets, One, _) => run_with::<AtomicU8, Sets<AtomicU8>>,
            (Self::Sets, Two, _) => run_with::<AtomicU16, Sets<AtomicU16>>,
            (Self::Sets, Four, _) => run_with::<AtomicU32, Sets<AtomicU32>>,
            // No game has a Grundy value of 2^32, since its table would hold every smaller one.
            (Self::Sets | Self::Wide, Eight, _) => return Ok(()),
            (Self::Wide, One, _) => run_with::<AtomicU8, Wide>,
            (Self::Wide, Two, _) => run_with::<AtomicU16, Wide>,
            (Self::Wide, Four, _) => run_with::<AtomicU32, Wide>,
            (Self::Stretches, One, 1) => run_with::<AtomicU8, Stretches<1>>,
            (Self::Stretches, One, 2) => run_with::<AtomicU8, Stretches<2>>,
            (Self::Stretches, One, _) => run_with::<AtomicU8, Stretches<3>>,
            (Self::Stretches, _, 3) => run_with::<AtomicU16, Stretches<3>>,
            (Self::Stretches, ..) => run_with::<AtomicU16, Stretches<5>>,
            (Self::Offsets, One, _) => run_with::<AtomicU8, Offsets>,
            (Self::Offsets, ..) => run_with::<AtomicU16, Offsets>,
        };
        // SAFETY: the caller vouches for the pass.
        unsafe { run(pass, store) }
    }
}

/// # Safety
/// As for [`KernelKind::run`].
unsafe fn run_with<C: Cell, K: Kernel<C>>(pass: &Pass, store: &mut Store) -> Result<(), Halt> {
    assert_eq!((store.open(), store.bound()), (0, pass.bound), "a fill reads only values below its bound");
    // SAFETY: the cells are below the bound, as just checked, and a `Kernel` keeps them so. The caller vouches
    // for the rest.
    unsafe { pass.run::<C, K>(store.cells()) }
}

/// A way to fill a row, with whatever is kept from row to row.
///
/// # Safety
/// `fill` must write no value from the bound of the pass up, since the marker uses cells as indexes.
pub(super) unsafe trait Kernel<C>: Sized {
    fn new(pass: &Pass) -> Result<Self, Exhausted>;

    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt>;
}

struct Rows;

// SAFETY: the compiled code tests each value against the bound.
unsafe impl<C: Cell> Kernel<C> for Rows {
    fn new(_: &Pass) -> Result<Self, Exhausted> {
        Ok(Self)
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        cursor.whole_row(row)
    }
}
