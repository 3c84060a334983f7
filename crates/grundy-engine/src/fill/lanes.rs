//! Decides which lines get running sets, and of what kind.
//!
//! All the cells of a line have the same index modulo the line's step in the table. So that remainder
//! picks the set, and a set is used again as soon as the fill has left its line behind.

use grundy_ir::Program;
use grundy_ir::bounds::Bounds;
use grundy_ir::lines::Site;

use super::{sets, stretches};
use crate::jit::Lane;
use crate::layout::Layout;

/// Lines that are never longer than these are cheaper to walk.
const LONGEST_WALKED: i128 = 6;
const LONGEST_WALKED_WINDOW: i128 = 24;
/// Sets for a line in a nested loop are shared out by a remainder too, so their number is prime.
const REPEATED_SETS: [u32; 4] = [1_021, 16_381, 131_071, 1_048_573];
/// The windows of one line may take this much memory even where the table is small.
const WINDOW_BYTES: u64 = 64 << 20;

/// Sets are numbered in this order of their kinds.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// For a line that slides. It counts each value, so that one can be taken out again.
    Window,
    /// For a line that grows from a fixed end.
    Anchored,
    /// For a line in a nested loop, which may use a set more than once for one position.
    Repeated,
}

#[derive(Clone, Debug)]
pub(super) struct Lanes {
    /// One for each site, and a last one for moves that are on no line.
    pub all: Vec<Lane>,
    /// The number of sets of each kind.
    pub windows: usize,
    pub anchored: usize,
    pub repeated: usize,
}

impl Lanes {
    /// Sets for values below `bound`, within `room` bytes.
    pub fn choose(program: &Program, sites: &[Site], layout: &Layout, bound: usize, room: u64) -> Self {
        let bounds = Bounds::of(&program.moves, &layout.intervals());
        let mut lanes =
            Self { all: vec![Lane::default(); sites.len() + 1], windows: 0, anchored: 0, repeated: 0 };
        for kind in [Kind::Window, Kind::Anchored, Kind::Repeated] {
            for site in sites.iter().filter(|_| u32::try_from(layout.cells).is_ok()) {
                let distance = layout.distance(&site.line.direction).unwrap_or(0);
                lanes.all[site.line.site].step = distance.unsigned_abs() as u32;
                let Some((_, sets)) =
                    wish(site, distance, layout, &bounds, bound).filter(|wish| wish.0 == kind)
                else {
                    continue;
                };
                let first_set = lanes.sets() as u32;
                let mut more = lanes.clone();
                *match kind {
                    Kind::Window => &mut more.windows,
                    Kind::Anchored => &mut more.anchored,
                    Kind::Repeated => &mut more.repeated,
                } += sets as usize;
                if more.bytes(bound, false) <= room && u32::try_from(more.sets()).is_ok() {
                    more.all[site.line.site] = Lane { first_set, sets, ..more.all[site.line.site] };
                    lanes = more;
                }
            }
        }
        lanes
    }

    pub fn sets(&self) -> usize {
        self.windows + self.anchored + self.repeated
    }

    /// Whether the kernel for stretches can serve, if the rules allow it.
    pub fn suit_stretches(&self, bound: usize) -> bool {
        bound < 255 && self.windows == 0 && self.sets() > 0
    }

    /// The bytes that one thread needs.
    pub fn bytes(&self, bound: usize, stretched: bool) -> u64 {
        let set = if stretched { 16 * stretches::vectors(bound) } else { sets::set_bytes(bound) };
        (self.sets() as u64)
            .saturating_mul(set as u64)
            .saturating_add((self.windows as u64).saturating_mul(4 * bound as u64))
    }
}

/// The kind and the number of sets that would serve a site whose step in the table is `distance`.
fn wish(site: &Site, distance: i64, layout: &Layout, bounds: &Bounds, bound: usize) -> Option<(Kind, u32)> {
    let fits = layout
        .axes
        .iter()
        .zip(&site.line.direction)
        .filter_map(|(axis, step)| axis.extent().checked_div(step.unsigned_abs()));
    let longest = bounds.get(site.line.count).high.min(fits.min()?.into());
    let step = distance.unsigned_abs() as u32;
    match (site.repeats, site.anchored[usize::from(distance < 0)]) {
        _ if step == 0 || longest <= LONGEST_WALKED => None,
        (true, _) => {
            let enough =
                REPEATED_SETS.into_iter().find(|&sets| i128::from(sets) > layout.cells as i128 / longest);
            Some((Kind::Repeated, enough.unwrap_or(REPEATED_SETS[3])))
        }
        (false, true) => Some((Kind::Anchored, step)),
        (false, false) => {
            let affordable =
                u64::from(step).saturating_mul(4 * bound as u64) <= WINDOW_BYTES.max(8 * layout.cells as u64);
            (affordable && longest > LONGEST_WALKED_WINDOW).then_some((Kind::Window, step))
        }
    }
}
