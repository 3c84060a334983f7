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
//! skip the words that some set has full, and return the first value in no set and not marked
//! ```

use grundy_base::{Exhausted, Meter, Pages};
use grundy_core::Cell;

use super::lanes::Lanes;
use crate::jit::{Marks, Segment};

/// 256 values: one vector register where there is AVX2.
type Chunk = [u64; 4];

#[inline(always)]
fn union(a: Chunk, b: &Chunk) -> Chunk {
    std::array::from_fn(|word| a[word] | b[word])
}

/// The first value from `base` up that is neither in the chunk nor marked.
#[inline(always)]
fn first_free<C>(seen: Chunk, base: usize, bound: usize, marks: &Marks<C>) -> Option<usize> {
    for (word, seen) in seen.into_iter().enumerate() {
        let mut free = !seen;
        while free != 0 {
            let value = base + 64 * word + free.trailing_zeros() as usize;
            if value >= bound || !marks.has(value) {
                return Some(value);
            }
            free &= free - 1;
        }
    }
    None
}

/// The words of a set: whole chunks, with at least one bit that is never set.
fn words(bound: usize) -> usize {
    (bound / 256 + 1) * 4
}

/// The bytes of a set for values below `bound`, without a window's counts.
pub(super) fn set_bytes(bound: usize) -> usize {
    8 * words(bound) + size_of::<Tag>()
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Tag {
    /// The segment whose values the set has.
    first: u32,
    count: u32,
    /// The words before `full` are all ones, and those from `top` on are zero.
    full: u32,
    top: u32,
}

/// The running sets of one thread, for values of any size.
pub(super) struct Sets {
    bound: usize,
    tags: Pages<Tag>,
    /// The sets, and then one for the union of a position's repeated ones.
    bits: Pages<u64>,
    counts: Pages<u32>,
    /// Where the sets of the present position start in `bits`.
    chosen: Vec<usize>,
}

/// One set. Only a window has counts.
struct Set<'a, C> {
    tag: &'a mut Tag,
    bits: &'a mut [u64],
    counts: &'a mut [u32],
    table: &'a [C],
}

impl<C: Cell> Set<'_, C> {
    /// Adds the value of a cell. Like the methods that call it, this returns `None` if the cell is unknown.
    #[inline(always)]
    fn insert(&mut self, index: u32) -> Option<()> {
        let value = self.table[index as usize].code().checked_sub(1)?;
        self.bits[value / 64] |= 1 << (value % 64);
        if let Some(count) = self.counts.get_mut(value) {
            *count += 1;
        }
        self.tag.top = self.tag.top.max(value as u32 / 64 + 1);
        self.tag.count += 1;
        Some(())
    }

    #[inline(always)]
    fn remove(&mut self, index: u32) {
        let value = self.table[index as usize].code() - 1;
        self.counts[value] -= 1;
        if self.counts[value] == 0 {
            self.bits[value / 64] &= !(1 << (value % 64));
            self.tag.full = self.tag.full.min(value as u32 / 64);
        }
        self.tag.count -= 1;
    }

    /// Moves a window's ends. A window serves one residue of the index modulo the step, so the old
    /// and the new segment are on one progression.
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
            self.insert(self.tag.first - step)?;
            self.tag.first -= step;
        }
        Some(())
    }

    /// Makes this the set of `segment`.
    #[inline(always)]
    fn update(&mut self, segment: Segment, step: u32, steps: &mut u64) -> Option<()> {
        if !self.counts.is_empty() {
            self.slide(segment, step, steps)?;
        } else if self.tag.first != segment.first || self.tag.count > segment.count {
            self.bits[..self.tag.top as usize].fill(0);
            *self.tag = Tag { first: segment.first, ..Tag::default() };
        }
        *steps += u64::from(segment.count - self.tag.count);
        while self.tag.count < segment.count {
            self.insert(segment.first + self.tag.count * step)?;
        }
        let more = self.bits[self.tag.full as usize..].iter().take_while(|&&word| word == u64::MAX).count();
        self.tag.full += more as u32;
        *steps += more as u64;
        Some(())
    }
}

impl Sets {
    pub fn new(lanes: &Lanes, bound: usize, meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            bound,
            tags: Pages::zeroed(lanes.sets() + 1, meter)?,
            bits: Pages::zeroed((lanes.sets() + 1) * words(bound), meter)?,
            counts: Pages::zeroed(lanes.windows * bound, meter)?,
            chosen: Vec::new(),
        })
    }

    /// The mex of the marks and the segments, or `None` if a cell of a segment is unknown. Any number
    /// from the bound up means that it is too large. The work is added to `steps`.
    #[inline(always)]
    pub fn mex<C: Cell>(
        &mut self,
        lanes: &Lanes,
        marks: &Marks<C>,
        table: &[C],
        steps: &mut u64,
    ) -> Option<usize> {
        let Self { bound, chosen, .. } = self;
        let words = words(*bound);
        let total = lanes.sets();
        let tags = &mut *self.tags;
        let all_bits = &mut *self.bits;
        let counts = &mut *self.counts;
        let (bits, merged) = all_bits.split_at_mut(total * words);
        chosen.clear();
        if lanes.repeated > 0 {
            merged[..std::mem::take(&mut tags[total].top) as usize].fill(0);
            chosen.push(total * words);
        }
        // The leading words that are full in some set, so that the mex is not among them.
        let mut full = 0;
        for &segment in marks.segments() {
            let lane = lanes.all[segment.lane as usize];
            let number = (lane.first_set + segment.set) as usize;
            let counts = counts.get_mut(number * *bound..(number + 1) * *bound).unwrap_or_default();
            let mut set =
                Set { tag: &mut tags[number], bits: &mut bits[number * words..][..words], counts, table };
            set.update(segment, lane.step, steps)?;
            let tag = *set.tag;
            full = full.max(tag.full as usize);
            // A repeated set may serve a later segment of this position too, so its values are copied out.
            if number < total - lanes.repeated {
                chosen.push(number * words);
            } else {
                merged.iter_mut().zip(&set.bits[..tag.top as usize]).for_each(|(all, word)| *all |= word);
                tags[total].top = tags[total].top.max(tag.top);
            }
        }
        let chunks = all_bits.as_chunks::<4>().0;
        for chunk in full / 4..words / 4 {
            let mut seen = [0; 4];
            for start in chosen.iter() {
                seen = union(seen, &chunks[start / 4 + chunk]);
            }
            *steps += 2;
            if seen != [u64::MAX; 4]
                && let Some(value) = first_free(seen, 256 * chunk, *bound, marks)
            {
                return Some(value);
            }
        }
        None
    }
}
