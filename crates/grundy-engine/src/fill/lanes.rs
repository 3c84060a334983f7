//! Decides which lines get running sets, and of what kind.
//!
//! All the cells of a line have the same index modulo the line's step in the table. So that remainder
//! picks the set, and a set is used again as soon as the fill has left its line behind.

use grundy_ir::Program;
use grundy_ir::bounds::Bounds;
use grundy_ir::lines::Site;

use super::kernel::Pace;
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

/// The kinds of set, in the order in which sets are numbered.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// For a line that slides. It counts each value, so that one can be taken out again.
    Window,
    /// For a line that grows from a fixed end.
    Anchored,
    /// For a line in a nested loop, which may use a set more than once for one position.
    Repeated,
}

/// The running sets that each site gets.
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
        // A segment holds its index in 32 bits.
        if u32::try_from(layout.cells).is_err() {
            return lanes;
        }
        for kind in [Kind::Window, Kind::Anchored, Kind::Repeated] {
            for site in sites {
                let lane = site.line.site;
                let distance = layout.distance(&site.line.direction).unwrap_or(0);
                lanes.all[lane].step = distance.unsigned_abs() as u32;
                let Some((wished, sets)) = wish(site, distance, layout, &bounds, bound) else { continue };
                if wished != kind {
                    continue;
                }
                let more = lanes.with_sets(lane, kind, sets);
                if more.bytes(bound, Pace::Cells) <= room && u32::try_from(more.sets()).is_ok() {
                    lanes = more;
                }
            }
        }
        lanes
    }

    /// These lanes, with new sets for one of them.
    fn with_sets(&self, lane: usize, kind: Kind, sets: u32) -> Self {
        let mut more = self.clone();
        more.all[lane].first_set = self.sets() as u32;
        more.all[lane].sets = sets;
        match kind {
            Kind::Window => more.windows += sets as usize,
            Kind::Anchored => more.anchored += sets as usize,
            Kind::Repeated => more.repeated += sets as usize,
        }
        more
    }

    pub fn sets(&self) -> usize {
        self.windows + self.anchored + self.repeated
    }

    /// Whether the kernel for stretches can serve, if the rules allow it.
    pub fn suit_stretches(&self, bound: usize) -> bool {
        bound < 255 && self.windows == 0 && self.sets() > 0
    }

    /// The bytes that one thread needs.
    pub fn bytes(&self, bound: usize, pace: Pace) -> u64 {
        let set = match pace {
            Pace::Cells => sets::set_bytes(bound),
            Pace::Stretches => 16 * stretches::vectors(bound),
        };
        let all_sets = (self.sets() as u64).saturating_mul(set as u64);
        let counts = (self.windows as u64).saturating_mul(4 * bound as u64);
        all_sets.saturating_add(counts)
    }
}

/// The kind and the number of sets that would serve a site whose step in the table is `distance`.
fn wish(site: &Site, distance: i64, layout: &Layout, bounds: &Bounds, bound: usize) -> Option<(Kind, u32)> {
    // How many steps of the line fit along each axis that it moves on.
    let fits = layout
        .axes
        .iter()
        .zip(&site.line.direction)
        .filter_map(|(axis, step)| axis.extent().checked_div(step.unsigned_abs()));
    let longest = bounds.get(site.line.count).high.min(fits.min()?.into());
    let step = distance.unsigned_abs() as u32;
    if step == 0 || longest <= LONGEST_WALKED {
        return None;
    }
    if site.repeats {
        let lines = layout.cells as i128 / longest;
        let enough = REPEATED_SETS.into_iter().find(|&sets| i128::from(sets) > lines);
        return Some((Kind::Repeated, enough.unwrap_or(REPEATED_SETS[3])));
    }
    let earlier_end = usize::from(distance < 0);
    if site.anchored[earlier_end] {
        return Some((Kind::Anchored, step));
    }
    let count_bytes = u64::from(step).saturating_mul(4 * bound as u64);
    let affordable = count_bytes <= WINDOW_BYTES.max(8 * layout.cells as u64);
    if affordable && longest > LONGEST_WALKED_WINDOW { Some((Kind::Window, step)) } else { None }
}
