//! Running sets: the values seen along each line, so that a line of options costs a few word
//! operations instead of a step for each.
//!
//! A set is a cache, tagged with the [`Segment`] whose values it has. When the next segment on its
//! line is one longer, one cell is read. When it is anything else, the set is rebuilt. So the answer
//! never depends on which set was chosen.
//!
//! ```text
//! for each segment of the position:
//!     take the set that the segment names
//!     if that holds no start of this segment: empty it, or slide it if it is a window
//!     add the cells that it lacks
//! skip the words that some set has full, and return the first value in no set, not marked and of no sum
//! ```

use grundy_base::{Exhausted, Pages, prefetch};
use grundy_core::{Cell, Fold};
use wide::u64x2;

use super::Kernel;
use super::splits::{Parts, Splits};
use crate::fill::cursor::{Cursor, Earlier, Row};
use crate::fill::lanes::Lanes;
use crate::fill::worker::{Halt, Pass};
use crate::jit::{LOST_BIT, Marks, Segment, UNKNOWN_BIT};

/// 256 values.
type Chunk = [u64x2; 2];

const EMPTY: Chunk = [u64x2::ZERO; 2];

/// How many sets ahead a lane fetches. The next cells of a row mostly use the next sets.
const LOOKAHEAD: usize = 4;

/// The chunk of each value. Setting a bit in memory would stall the load of the whole chunk that follows.
static SINGLETONS: [Chunk; 256] = {
    let mut all = [[0u64; 4]; 256];
    let mut value = 0;
    while value < 256 {
        all[value][value / 64] = 1 << (value % 64);
        value += 1;
    }
    bytemuck::must_cast(all)
};

#[inline(always)]
fn union(a: Chunk, b: &Chunk) -> Chunk {
    [a[0] | b[0], a[1] | b[1]]
}

#[inline(always)]
fn is_full(chunk: &Chunk) -> bool {
    !(chunk[0] & chunk[1]) == u64x2::ZERO
}

#[inline(always)]
fn words(chunk: &Chunk) -> &[u64; 4] {
    bytemuck::must_cast_ref(chunk)
}

/// A bound of at least this one that fills whole chunks.
pub(super) fn bound(needed: usize) -> usize {
    let mut values = 256;
    while values <= needed {
        values *= 4;
    }
    values - 1
}

/// The chunks of a set, with at least one bit that is never set.
fn chunks(bound: usize) -> usize {
    bound / 256 + 1
}

/// The bytes of a set for values below `bound`, without a window's counts.
pub(super) fn set_bytes(bound: usize) -> usize {
    size_of::<Chunk>().saturating_mul(chunks(bound)) + size_of::<Tag>()
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Tag {
    /// The segment whose values the set has.
    first: u32,
    count: u32,
    /// The chunks before `full` are all ones, and those from `top` on are zero.
    full: u32,
    top: u32,
}

/// One set. Only a window has counts.
struct Set<'a, C> {
    tag: &'a mut Tag,
    chunks: &'a mut [Chunk],
    counts: &'a mut [u32],
    table: &'a [C],
}

impl<C: Cell> Set<'_, C> {
    /// Adds the value of a cell. Like the methods that call it, this returns `None` if the cell is unknown.
    #[inline(always)]
    fn insert(&mut self, index: usize) -> Option<()> {
        let value = self.table[index].code().checked_sub(1)?;
        let chunk = &mut self.chunks[value / 256];
        *chunk = union(*chunk, &SINGLETONS[value % 256]);
        if is_full(chunk) {
            let more = self.chunks[self.tag.full as usize..].iter().take_while(|chunk| is_full(chunk));
            self.tag.full += more.count() as u32;
        }
        if let Some(count) = self.counts.get_mut(value) {
            *count += 1;
        }
        self.tag.top = self.tag.top.max(value as u32 / 256 + 1);
        self.tag.count += 1;
        Some(())
    }

    #[inline(always)]
    fn remove(&mut self, index: u32) {
        let value = self.table[index as usize].code() - 1;
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            let chunk = &mut self.chunks[value / 256];
            *chunk = std::array::from_fn(|half| chunk[half] ^ SINGLETONS[value % 256][half]);
            self.tag.full = self.tag.full.min(value as u32 / 256);
        }
        self.tag.count -= 1;
    }

    /// Moves a window's ends. A window serves one residue of the index modulo the step, which is positive. So
    /// the old and the new segment are on one progression.
    #[inline(always)]
    fn slide(&mut self, Segment { first, count, .. }: Segment, step: u32, steps: &mut u64) -> Option<()> {
        let last = first + (count - 1) * step;
        while self.tag.count > 0 && self.tag.first < first {
            self.remove(self.tag.first);
            self.tag.first = self.tag.first.wrapping_add(step);
            *steps += 2;
        }
        while self.tag.count > 0 && self.tag.first + (self.tag.count - 1) * step > last {
            self.remove(self.tag.first + (self.tag.count - 1) * step);
            *steps += 2;
        }
        if self.tag.count == 0 {
            self.tag.first = first;
        }
        while self.tag.first > first {
            self.insert((self.tag.first - step) as usize)?;
            self.tag.first -= step;
            *steps += 2;
        }
        Some(())
    }

    /// Makes this the set of `segment`.
    #[inline(always)]
    fn update(&mut self, segment: Segment, step: i64, steps: &mut u64) -> Option<()> {
        if !self.counts.is_empty() {
            self.slide(segment, step as u32, steps)?;
        } else if self.tag.first != segment.first || self.tag.count > segment.count {
            self.chunks[..self.tag.top as usize].fill(EMPTY);
            *self.tag = Tag { first: segment.first, ..Tag::default() };
        }
        *steps += u64::from(segment.count - self.tag.count);
        while self.tag.count < segment.count {
            self.insert(segment.index(self.tag.count, step))?;
        }
        Some(())
    }
}

/// The running sets of one thread, for values of any size.
pub(super) struct Sets<C: Cell> {
    bound: usize,
    tags: Pages<Tag>,
    /// The sets, and then one for the union of a position's repeated ones.
    chunks: Pages<Chunk>,
    counts: Pages<u32>,
    /// Where the sets of the present position start in `chunks`.
    chosen: Vec<usize>,
    /// The leading chunks that are full in one of those, so that the mex is not among them.
    full: usize,
    splits: Splits<C>,
}

impl<C: Cell> Sets<C> {
    /// Brings the sets of a position's segments up to date. Returns whether all their cells are known.
    #[inline(always)]
    fn choose(
        &mut self,
        lanes: &Lanes,
        mut segments: &[Segment],
        earlier: &Earlier<C>,
        steps: &mut u64,
    ) -> Result<bool, Exhausted> {
        let Self { bound, chosen, splits, .. } = self;
        let size = chunks(*bound);
        let total = lanes.sets();
        let tags = &mut *self.tags;
        let counts = &mut *self.counts;
        let (all, merged) = self.chunks.split_at_mut(total * size);
        chosen.clear();
        splits.clear();
        if lanes.repeated > 0 {
            merged[..std::mem::take(&mut tags[total].top) as usize].fill(EMPTY);
            chosen.push(total * size);
        }
        self.full = 0;
        while let Some(&segment) = segments.split_off_first() {
            let lane = &lanes.all[segment.lane as usize];
            if lane.has_parts
                && let Some(&other) = segments.split_off_first()
            {
                let sides = [segment, other]
                    .map(|segment| Parts { segment, step: lanes.all[segment.lane as usize].step });
                if !splits.add(sides, earlier, steps)? {
                    return Ok(false);
                }
                continue;
            }
            let number = (lane.first_set + segment.set) as usize;
            let counts =
                if number < lanes.windows { &mut counts[number * *bound..][..*bound] } else { &mut [] };
            let chunks = &mut all[number * size..][..size];
            let mut set = Set { tag: &mut tags[number], chunks, counts, table: earlier.table };
            if set.update(segment, lane.step, steps).is_none() {
                return Ok(false);
            }
            let tag = *set.tag;
            self.full = self.full.max(tag.full as usize);
            // A repeated set may serve a later segment of this position too, so its values are copied out.
            if number < total - lanes.repeated {
                chosen.push(number * size);
            } else {
                for (all, chunk) in merged.iter_mut().zip(&set.chunks[..tag.top as usize]) {
                    *all = union(*all, chunk);
                }
                tags[total].top = tags[total].top.max(tag.top);
            }
        }
        Ok(true)
    }

    /// The first value that the chosen sets and the sums lack, and that is not marked. Any number from the bound up
    /// means that it is too large.
    #[inline(always)]
    fn mex(&mut self, is_marked: impl Fn(usize) -> bool, steps: &mut u64) -> usize {
        let size = chunks(self.bound);
        let all = &*self.chunks;
        for chunk in self.full..size {
            let mut seen = EMPTY;
            for start in &self.chosen {
                prefetch(all.as_ptr().wrapping_add(start + chunk + LOOKAHEAD * size));
                seen = union(seen, &all[start + chunk]);
            }
            *steps += 2;
            if is_full(&seen) {
                continue;
            }
            let seen = words(&seen);
            // The word of the mex is as good as random, so it is found without a branch for each.
            let mut open_words =
                (0..4).fold(0u32, |open, word| open | u32::from(seen[word] != u64::MAX) << word);
            while open_words != 0 {
                let word = open_words.trailing_zeros() as usize % 4;
                let mut free = !seen[word];
                while free != 0 {
                    let value = 256 * chunk + 64 * word + free.trailing_zeros() as usize;
                    if value >= self.bound || !(is_marked(value) || self.splits.has(value)) {
                        return value;
                    }
                    *steps += 2;
                    free &= free - 1;
                }
                open_words &= open_words - 1;
            }
        }
        self.bound
    }
}

// SAFETY: `each_cell` tests each value against the bound.
unsafe impl<C: Cell> Kernel<C> for Sets<C> {
    fn new(Pass { lanes, bound, meter, .. }: &Pass) -> Result<Self, Exhausted> {
        Ok(Self {
            bound: *bound,
            tags: Pages::zeroed(lanes.sets() + 1, meter)?,
            chunks: Pages::zeroed((lanes.sets() + 1) * chunks(*bound), meter)?,
            counts: Pages::zeroed(lanes.windows * bound, meter)?,
            chosen: Vec::new(),
            full: 0,
            splits: Splits::new(*bound, meter)?,
        })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let Pass { lanes, fold, .. } = *cursor.pass;
        if fold == Fold::Mex {
            return cursor.each_cell(
                row,
                #[inline(always)]
                |marks: &Marks<C>, earlier, steps| {
                    if marks.has_unknown() || !self.choose(lanes, marks.segments(), &earlier, steps)? {
                        return Ok(None);
                    }
                    Ok(Some(self.mex(|value| marks.has(value), steps)))
                },
            );
        }
        cursor.each_cell(
            row,
            #[inline(always)]
            |marks: &Marks<C>, earlier, steps| {
                if marks.codes() & LOST_BIT != 0 {
                    return Ok(Some(1));
                }
                if marks.codes() == 0 && marks.segments().is_empty() {
                    return Ok(Some(fold.terminal() as usize));
                }
                if marks.codes() & UNKNOWN_BIT != 0
                    || !self.choose(lanes, marks.segments(), &earlier, steps)?
                {
                    return Ok(None);
                }
                let has_lost_option = self.chosen.iter().any(|&start| words(&self.chunks[start])[0] & 1 == 1);
                Ok(Some(has_lost_option.into()))
            },
        )
    }
}
