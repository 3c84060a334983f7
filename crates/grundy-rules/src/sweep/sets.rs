//! Running sets: the values seen along each line, so that a line of options costs a few word
//! operations instead of a step for each.
//!
//! A set is a cache, tagged with the [`Segment`] whose values it has. When the next segment on its
//! line is one longer, one cell is read. When it is anything else, the set is rebuilt. So the answer
//! never depends on the guesses that chose the set.

use grundy_core::{Cell, Exhausted, Meter, Pages};

use crate::jit::{Marks, Segment};

/// How many sets there are of each kind. They are numbered in this order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    /// For lines that slide. They count each value, so that one can be taken out again.
    pub windows: usize,
    /// For lines that grow from a fixed end.
    pub anchored: usize,
    /// For lines in nested loops, which may use a set more than once for one position.
    pub repeated: usize,
}

impl Census {
    pub fn total(self) -> usize {
        self.windows + self.anchored + self.repeated
    }

    pub fn is_narrow(self, bound: usize) -> bool {
        bound < 256 && self.windows == 0
    }

    /// The bytes that one thread needs for values below `bound`.
    pub fn bytes(self, bound: usize) -> u64 {
        let set =
            if self.is_narrow(bound) { size_of::<Chunk>() + 8 } else { 8 * words(bound) + size_of::<Tag>() };
        (self.total() as u64)
            .saturating_mul(set as u64)
            .saturating_add((self.windows as u64).saturating_mul(4 * bound as u64))
    }
}

/// A way to finish a position whose options have been marked.
pub(super) trait Kernel: Sized {
    fn new(census: Census, bound: usize, meter: &Meter) -> Result<Self, Exhausted>;

    /// The mex of the marks and the segments, or `None` if a cell of a segment is unknown. Any number
    /// from the bound up means that it is too large. Work beyond the usual is added to `steps`.
    fn mex<C: Cell>(&mut self, marks: &Marks<C>, table: &[C], steps: &mut u64) -> Option<usize>;
}

/// For rules without lines.
pub(super) struct NoSets;

impl Kernel for NoSets {
    fn new(_: Census, _: usize, _: &Meter) -> Result<Self, Exhausted> {
        Ok(Self)
    }

    #[inline(always)]
    fn mex<C: Cell>(&mut self, marks: &Marks<C>, _: &[C], _: &mut u64) -> Option<usize> {
        Some(marks.mex())
    }
}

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

/// For one-byte values: each set is one chunk.
pub(super) struct NarrowSets {
    /// The first index and the count.
    tags: Pages<[u32; 2]>,
    sets: Pages<Chunk>,
    bound: usize,
}

/// The set of one value, by the value plus one. Setting a bit in memory would stall the load of the
/// whole chunk that follows.
#[repr(align(32))]
struct Singletons([Chunk; 256]);

static SINGLETONS: Singletons = {
    let (mut sets, mut value) = ([[0; 4]; 256], 0);
    while value < 255 {
        sets[value + 1][value / 64] = 1 << (value % 64);
        value += 1;
    }
    Singletons(sets)
};

impl Kernel for NarrowSets {
    fn new(census: Census, bound: usize, meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            tags: Pages::zeroed(census.total(), meter)?,
            sets: Pages::zeroed(census.total(), meter)?,
            bound,
        })
    }

    #[inline(always)]
    fn mex<C: Cell>(&mut self, marks: &Marks<C>, table: &[C], steps: &mut u64) -> Option<usize> {
        let (tags, sets, mut seen) = (&mut *self.tags, &mut *self.sets, [0; 4]);
        for &Segment { first, count, step, set } in marks.segments() {
            let (tag, kept) = (&mut tags[set as usize], &mut sets[set as usize]);
            let (mut values, mut known) = (*kept, tag[1]);
            if tag[0] != first || known > count {
                (values, known) = ([0; 4], 0);
                *steps += u64::from(count);
            }
            while known < count {
                let code = table[(first + known * step) as usize].code();
                if code == 0 {
                    (*tag, *kept) = ([first, known], values);
                    return None;
                }
                values = union(values, &SINGLETONS.0[code & 255]);
                known += 1;
            }
            (*tag, *kept) = ([first, count], values);
            seen = union(seen, &values);
        }
        first_free(seen, 0, self.bound, marks)
    }
}

/// The words of a wide set: whole chunks, with at least one bit that is never set.
fn words(bound: usize) -> usize {
    (bound / 256 + 1) * 4
}

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Tag {
    first: u32,
    count: u32,
    /// The words before `full` are all ones, and those from `top` on are zero.
    full: u32,
    top: u32,
}

/// For values of any size, and for windows.
pub(super) struct WideSets {
    census: Census,
    bound: usize,
    tags: Pages<Tag>,
    /// The sets, and then one for the union of a position's repeated ones.
    bits: Pages<u64>,
    counts: Pages<u32>,
    /// Where the sets of the present position start in `bits`.
    chosen: Vec<usize>,
}

/// One wide set. Only a window has counts.
struct Set<'a, C> {
    tag: &'a mut Tag,
    bits: &'a mut [u64],
    counts: &'a mut [u32],
    table: &'a [C],
}

impl<C: Cell> Set<'_, C> {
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
    fn slide(&mut self, Segment { first, count, step, .. }: Segment, steps: &mut u64) -> Option<()> {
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

    #[inline(always)]
    fn update(&mut self, segment: Segment, steps: &mut u64) -> Option<()> {
        if !self.counts.is_empty() {
            self.slide(segment, steps)?;
        } else if self.tag.first != segment.first || self.tag.count > segment.count {
            self.bits[..self.tag.top as usize].fill(0);
            *self.tag = Tag { first: segment.first, ..Tag::default() };
        }
        *steps += u64::from(segment.count - self.tag.count);
        while self.tag.count < segment.count {
            self.insert(segment.first + self.tag.count * segment.step)?;
        }
        let more = self.bits[self.tag.full as usize..].iter().take_while(|&&word| word == u64::MAX).count();
        self.tag.full += more as u32;
        *steps += more as u64;
        Some(())
    }
}

impl Kernel for WideSets {
    fn new(census: Census, bound: usize, meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            census,
            bound,
            tags: Pages::zeroed(census.total() + 1, meter)?,
            bits: Pages::zeroed((census.total() + 1) * words(bound), meter)?,
            counts: Pages::zeroed(census.windows * bound, meter)?,
            chosen: Vec::new(),
        })
    }

    #[inline(always)]
    fn mex<C: Cell>(&mut self, marks: &Marks<C>, table: &[C], steps: &mut u64) -> Option<usize> {
        let Self { census, bound, chosen, .. } = self;
        let (words, total) = (words(*bound), census.total());
        let (tags, all_bits, counts) = (&mut *self.tags, &mut *self.bits, &mut *self.counts);
        let (bits, merged) = all_bits.split_at_mut(total * words);
        chosen.clear();
        if census.repeated > 0 {
            merged[..std::mem::take(&mut tags[total].top) as usize].fill(0);
            chosen.push(total * words);
        }
        let mut full = 0;
        for &segment in marks.segments() {
            let number = segment.set as usize;
            let counts = counts.get_mut(number * *bound..(number + 1) * *bound).unwrap_or_default();
            let mut set =
                Set { tag: &mut tags[number], bits: &mut bits[number * words..][..words], counts, table };
            set.update(segment, steps)?;
            let tag = *set.tag;
            full = full.max(tag.full as usize);
            if number < total - census.repeated {
                chosen.push(number * words);
            } else {
                merged.iter_mut().zip(&set.bits[..tag.top as usize]).for_each(|(all, word)| *all |= word);
                tags[total].top = tags[total].top.max(tag.top);
            }
        }
        let chunks = all_bits.as_chunks::<4>().0;
        (full / 4..words / 4).find_map(|chunk| {
            *steps += 2;
            let seen = chosen.iter().fold([0; 4], |seen, start| union(seen, &chunks[start / 4 + chunk]));
            first_free(seen, 256 * chunk, *bound, marks)
        })
    }
}
