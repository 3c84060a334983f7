//! Decides which lines get running sets.

use super::sets::Census;
use crate::ir::Program;
use crate::ir::bounds::{Bounds, Interval};
use crate::ir::lines::Site;
use crate::jit::Gather;
use crate::layout::Layout;

/// Lines that are never longer than these are cheaper to walk.
const LONGEST_WALKED: i128 = 6;
const LONGEST_WALKED_WINDOW: i128 = 24;
/// Sets for a line in a nested loop are found by a remainder, so their number is prime.
const REPEATED_SETS: [u32; 4] = [1_021, 16_381, 131_071, 1_048_573];
/// The windows of one line may take this much memory even where the table is small.
const WINDOW_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Window,
    Anchored,
    Repeated,
}

/// The sets of each site, within `room` bytes, and their numbers in all.
///
/// All the cells of a line have the same index modulo the line's step in the table. So that remainder
/// picks the set, and a set is used again as soon as the sweep has left its line behind.
pub(super) fn choose(
    program: &Program,
    sites: &[Site],
    layout: &Layout,
    bound: usize,
    room: u64,
) -> (Vec<Option<Gather>>, Census) {
    let intervals: Vec<_> =
        layout.axes.iter().map(|axis| Interval::new(axis.low as i64, axis.high as i64)).collect();
    let bounds = Bounds::of(&program.moves, &intervals);
    let wish = |site: &Site| {
        u32::try_from(layout.cells).ok()?;
        let distance = layout.distance(&site.line.direction).filter(|&distance| distance != 0)?;
        let fits = layout
            .axes
            .iter()
            .zip(&site.line.direction)
            .filter_map(|(axis, step)| axis.extent().checked_div(step.unsigned_abs()));
        let longest = bounds.get(site.line.count).high.min(fits.min()?.into());
        let step = distance.unsigned_abs() as u32;
        match (site.repeats, site.anchored[usize::from(distance < 0)]) {
            _ if longest <= LONGEST_WALKED => None,
            (true, _) => {
                let lines = layout.cells as i128 / longest;
                Some((
                    Kind::Repeated,
                    REPEATED_SETS
                        .into_iter()
                        .find(|&sets| i128::from(sets) > lines)
                        .unwrap_or(REPEATED_SETS[3]),
                ))
            }
            (false, true) => Some((Kind::Anchored, step)),
            (false, false) => {
                let affordable =
                    u64::from(step) * 4 * bound as u64 <= WINDOW_BYTES.max(8 * layout.cells as u64);
                (affordable && longest > LONGEST_WALKED_WINDOW).then_some((Kind::Window, step))
            }
        }
    };
    let (mut gathers, mut census) = (vec![None; sites.len()], Census::default());
    for kind in [Kind::Window, Kind::Anchored, Kind::Repeated] {
        for site in sites {
            let Some((_, sets)) = wish(site).filter(|wish| wish.0 == kind) else { continue };
            let mut more = census;
            *match kind {
                Kind::Window => &mut more.windows,
                Kind::Anchored => &mut more.anchored,
                Kind::Repeated => &mut more.repeated,
            } += sets as usize;
            if more.bytes(bound) <= room && u32::try_from(more.total()).is_ok() {
                gathers[site.line.site] = Some(Gather { first_set: census.total() as u32, sets });
                census = more;
            }
        }
    }
    (gathers, census)
}
