//! Decides which lines get running sets, and of what kind, from how they behave in a sample of cells.
//!
//! A set is of use if a later cell asks for the same segment, or for one that is a little longer. All the cells of
//! a line have the same index modulo its step in the table. So where a line grows as the position moves along it,
//! that remainder picks the set. Where it keeps an end as the position moves some other way, that end picks it.

use grundy_ir::LineOf;
use grundy_ir::lines::Site;

use super::kernels::KernelKind;
use super::sample::{Neighbour, Sample};
use crate::jit::{Lane, Segment};
use crate::layout::Layout;

/// Lines that are no longer than these on average are cheaper to walk.
const LONGEST_WALKED: u64 = 3;
const LONGEST_WALKED_WINDOW: u64 = 12;
/// The most sets that are shared out by the remainder of an end modulo a prime.
const MOST_HASHED_SETS: u64 = 1 << 20;
/// The windows of one line may take this much memory even where the table is small.
const WINDOW_BYTES: u64 = 64 << 20;

/// The kinds of set, in the order in which sets are numbered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// For a line that slides. It counts each value, so that one can be taken out again.
    Window,
    /// For a line that grows from a fixed end.
    Anchored,
    /// For a line in a loop, which may use a set more than once for one position.
    Repeated,
}

/// The lane that would serve a site, with as many sets as it wants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wish {
    pub lane: Lane,
    pub kind: Kind,
    /// The most bytes that the counts of its windows are worth.
    room_for_counts: u64,
}

impl Wish {
    /// One set, and segments that start where the line does. That is how a sample reports the lines.
    pub fn for_a_sample(site: &Site, layout: &Layout) -> Self {
        let direction = &site.line.direction;
        let has_parts = site.line.of == LineOf::Parts;
        let lane = Lane {
            step: layout.distance(direction).unwrap_or(0),
            gain_step: direction.get(layout.axes.len()).copied().unwrap_or(0),
            first_set: 0,
            sets: u32::from(!has_parts),
            has_parts,
        };
        Self { lane, kind: Kind::Anchored, room_for_counts: WINDOW_BYTES.max(8 * layout.cells as u64) }
    }

    pub fn of(site: &Site, sample: &Sample, layout: &Layout) -> Self {
        let along = Self::for_a_sample(site, layout);
        let Lane { step, has_parts, .. } = along.lane;
        if has_parts {
            return along;
        }
        let back = along.reversed();
        let (rising, falling) = if step > 0 { (along, back) } else { (back, along) };
        let number = site.line.site;
        let length = sample.mean_length(number);
        if step == 0 || length <= LONGEST_WALKED {
            return rising.with(Kind::Anchored, 0);
        }
        let distance = step.unsigned_abs();
        let keeps_its_start = |wish: Self, neighbour| {
            let start = |segment: Segment| {
                if wish.lane.step == step { segment.first as usize } else { segment.last(step) }
            };
            sample.mostly(number, neighbour, |here, there| {
                start(here) == start(there) && here.count <= there.count
            })
        };
        if !site.repeats && keeps_its_start(rising, Neighbour::AlongTheLine) {
            return rising.with(Kind::Anchored, distance);
        }
        let kind = if site.repeats { Kind::Repeated } else { Kind::Anchored };
        let lines_in_a_cell = sample.most_lines(number);
        for (depth, each) in layout.loops.iter().enumerate().rev() {
            if let Some(wish) =
                [rising, falling].into_iter().find(|&wish| keeps_its_start(wish, Neighbour::NextTurn(depth)))
            {
                // Until the next turn of that loop, each cell may need sets of its own.
                let in_use = each.axis.stride.unsigned_abs().saturating_mul(lines_in_a_cell);
                return wish.with(kind, if in_use == 1 { 1 } else { prime_from(in_use.saturating_mul(2)) });
            }
        }
        if site.repeats {
            let lines = (layout.cells as u64 / length).max(1_000);
            let is_anchored = keeps_its_start(rising, Neighbour::AlongTheLine);
            return rising.with(Kind::Repeated, if is_anchored { prime_from(lines) } else { 0 });
        }
        let slides = |here: Segment, there: Segment| {
            let moved = |a: usize, b: usize| a.abs_diff(b) as u64;
            let first_moved = moved(here.first as usize, there.first as usize);
            let both_moved = first_moved + moved(here.last(step), there.last(step));
            first_moved.is_multiple_of(distance) && both_moved / distance <= 4.max(u64::from(here.count) / 4)
        };
        let neighbours = [Neighbour::AlongTheLine, Neighbour::NextTurn(layout.loops.len() - 1)];
        let is_a_window = neighbours.into_iter().any(|neighbour| sample.mostly(number, neighbour, slides));
        rising.with(Kind::Window, if is_a_window && length > LONGEST_WALKED_WINDOW { distance } else { 0 })
    }

    /// The same with segments that start at the other end.
    fn reversed(self) -> Self {
        let Lane { step, gain_step, .. } = self.lane;
        Self { lane: Lane { step: -step, gain_step: gain_step.wrapping_neg(), ..self.lane }, ..self }
    }

    fn with(self, kind: Kind, sets: u64) -> Self {
        Self { lane: Lane { sets: sets as u32, ..self.lane }, kind, ..self }
    }
}

/// The first prime from a number on, within the limit on sets.
fn prime_from(least: u64) -> u64 {
    let is_prime = |number: &u64| (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor));
    (least.clamp(2, MOST_HASHED_SETS)..).find(is_prime).unwrap_or(least)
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
    /// The sets that are wished for, as far as they fit in `room` bytes.
    pub fn allot(wishes: &[Wish], kernel: KernelKind, bound: usize, room: u64) -> Self {
        let without_sets = wishes.iter().map(|wish| Lane { sets: 0, ..wish.lane });
        let all = without_sets.chain([Lane::default()]).collect();
        let mut lanes = Self { all, windows: 0, anchored: 0, repeated: 0 };
        for kind in [Kind::Window, Kind::Anchored, Kind::Repeated] {
            for (number, wish) in wishes.iter().enumerate().filter(|(_, wish)| wish.kind == kind) {
                let count_bytes = u64::from(wish.lane.sets).saturating_mul(bound as u64).saturating_mul(4);
                let suits = kind != Kind::Window
                    || matches!(kernel, KernelKind::Sets | KernelKind::Wide)
                        && count_bytes <= wish.room_for_counts;
                let more = lanes.with_sets(number, kind, wish.lane.sets);
                if suits && more.bytes(kernel, bound) <= room && u32::try_from(more.sets()).is_ok() {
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

    /// Whether any line is left to a kernel, so that compiled code cannot fill rows by itself.
    pub fn need_a_kernel(&self) -> bool {
        self.all.iter().any(|lane| lane.sets > 0 || lane.has_parts)
    }

    /// The bytes that one thread needs.
    pub fn bytes(&self, kernel: KernelKind, bound: usize) -> u64 {
        let all_sets = (self.sets() as u64).saturating_mul(kernel.set_bytes(bound) as u64);
        let counts = (self.windows as u64).saturating_mul(bound as u64).saturating_mul(4);
        all_sets.saturating_add(counts)
    }
}
