//! The kernel for small values and piecewise affine rules, which fills a stretch of a row at a time.
//!
//! The rules run at the two ends of the stretch only (see [`stretch`](grundy_ir::stretch)). Each line
//! that lies wholly before it is then merged into all its cells in one loop, whose turns are independent
//! and read memory in order. Only the lines along the row itself are taken cell by cell.
//!
//! ```text
//! pair each segment of the first cell with that of the last, as a slider
//! for each slider that stays before the stretch:
//!     for each cell: seen[cell] |= the running set of the slider's segment there
//! for each cell, in order:
//!     seen[cell] |= the sets of the other sliders
//!     cell = mex(seen[cell]), unless an option is unknown
//! ```

use grundy_base::{Exhausted, Pages, prefetch};
use grundy_core::{Cell, Fold, Mex};

use super::Kernel;
use crate::fill::cursor::{Cursor, Row, Stretch, write};
use crate::fill::worker::{Halt, Pass};
use crate::jit::{Lane, Segment};

/// The most cells that are filled at once.
const LONGEST: usize = 256;
/// More words and more codes than the largest set has.
const WORDS: usize = 16;
const CODES: usize = 1_024;

/// A tag and a set of cell codes, in `V` vectors of two words.
///
/// The tag is the first word. It names the segment that this is the set of: its first index, with its
/// count in the upper half. In the other words, bit 0 stands for an unknown cell and bit `v + 1` for the
/// value `v`. With two vectors that makes 32 bytes, for values below 191.
type Set<const V: usize> = [[u64; 2]; V];

/// Adds a cell to a tag's count.
const ONE_MORE: u64 = 1 << 32;

/// The vectors of a set for values below `bound`.
pub(super) fn vectors(bound: usize) -> usize {
    match bound {
        ..64 => 1,
        64..192 => 2,
        192..320 => 3,
        _ => 5,
    }
}

#[inline(always)]
fn words<const V: usize>(set: &Set<V>) -> &[u64] {
    set.as_flattened()
}

/// The tag of the result means nothing, unless that of `b` is zero.
#[inline(always)]
fn union<const V: usize>(a: Set<V>, b: &Set<V>) -> Set<V> {
    std::array::from_fn(|vector| [a[vector][0] | b[vector][0], a[vector][1] | b[vector][1]])
}

/// The least code above 0 that `word(1)`, `word(2)`, ... lack, or one past them all. For outcomes it is at most 2.
///
/// The word that it is in is as good as random, so that is chosen without a branch.
#[inline(always)]
fn first_free<const V: usize>(fold: Fold, word: impl Fn(usize) -> u64) -> usize {
    if V == 1 && matches!(fold, Fold::Outcome(_)) {
        return 1 + (word(1) >> 1 & 1) as usize;
    }
    let mut code = 64 * (2 * V - 1);
    for index in (1..2 * V).rev() {
        let seen = word(index) | u64::from(index == 1);
        let own = 64 * (index - 1) + seen.trailing_ones() as usize;
        code = std::hint::select_unpredictable(seen == u64::MAX, code, own);
    }
    code
}

/// What the loops below read.
struct Cells<'a, C, const V: usize> {
    table: &'a [C],
    /// The set of each code. Setting a bit in memory would stall the load of the whole set that follows.
    singletons: &'a [Set<V>; CODES],
    /// A tag of [`ONE_MORE`] and no codes. If the compiler saw those zeros, it would not add by vectors.
    one_more: &'a Set<V>,
    /// The distance to the same place in the next row, in the table and so among the sets too.
    next_row: usize,
}

impl<C: Cell, const V: usize> Cells<'_, C, V> {
    #[inline(always)]
    fn set_at(&self, index: usize) -> &Set<V> {
        &self.singletons[self.table[index].code() % CODES]
    }

    /// The inner loop. Adds the cells from `last` on to one set each, and each set to one of `seen`, for
    /// as long as that gives the sets the tags that are wanted. Returns the number of cells done.
    #[inline(always)]
    fn grow_each(&self, seen: &mut [Set<V>], sets: &mut [Set<V>], last: usize, tag: Sliding<u64>) -> usize {
        let count = seen.len().min(sets.len());
        let seen = &mut seen[..count];
        let sets = &mut sets[..count];
        let cells = &self.table[last..][..count];
        let one_more = *self.one_more;
        let mut expected = tag.now - ONE_MORE;
        prefetch(cells.as_ptr().wrapping_add(self.next_row));
        prefetch(cells.as_ptr().wrapping_add(self.next_row + count));
        let ahead = sets.as_ptr().wrapping_add(self.next_row);
        for index in 0..count {
            if words(&sets[index])[0] != expected {
                return index;
            }
            // Rows are too short for the processor to see the pattern by itself.
            prefetch(ahead.wrapping_add(index));
            let mut grown = union(sets[index], &self.singletons[cells[index].code() % CODES]);
            for (word, more) in grown.as_flattened_mut().iter_mut().zip(words(&one_more)).take(4) {
                *word = word.wrapping_add(*more);
            }
            // The load comes before either store.
            let merged = union(grown, &seen[index]);
            sets[index] = grown;
            seen[index] = merged;
            expected = expected.wrapping_add(tag.rate);
        }
        count
    }

    /// Adds one cell to each of `seen`.
    #[inline(always)]
    fn add_each(&self, seen: &mut [Set<V>], mut index: Sliding<usize>) {
        for seen in seen {
            *seen = union(*seen, self.set_at(index.now));
            index.now = index.now.wrapping_add(index.rate);
        }
    }

    /// The set for a tag, by way of `kept` if that is the set of a start of the same segment.
    #[inline(never)]
    fn gather(&self, kept: Option<&mut Set<V>>, tag: u64, step: i64, steps: &mut u64) -> Set<V> {
        let first = tag as u32 as usize;
        let count = tag >> 32;
        let is_a_start = |kept_tag: u64| kept_tag as u32 == tag as u32 && kept_tag <= tag;
        let (start, known) = match kept.as_deref() {
            Some(set) if is_a_start(words(set)[0]) => (*set, words(set)[0] >> 32),
            _ => ([[0; 2]; V], 0),
        };
        *steps += count - known;
        let mut set = (known..count)
            .fold(start, |set, place| union(set, self.set_at(first + place as usize * step as usize)));
        set[0][0] = tag;
        if let Some(kept) = kept {
            *kept = set;
        }
        set
    }
}

/// A number at the present cell, and what each further cell adds to it. A negative rate wraps round.
#[derive(Clone, Copy)]
struct Sliding<T> {
    now: T,
    rate: T,
}

/// A segment as it slides from cell to cell.
#[derive(Clone, Copy)]
struct Slider {
    lane: Lane,
    tag: Sliding<u64>,
    /// The index of the segment's last cell.
    last: Sliding<usize>,
    /// The segment's set, among those of the lane.
    set: Sliding<usize>,
}

impl Slider {
    /// The slider that gets from one segment to another in so many moves.
    #[inline(always)]
    fn new(from: Segment, to: Segment, moves: usize, lane: Lane) -> Self {
        // A division is slow, and nearly every rate is 0, 1 or -1.
        let rate = |from: i64, to: i64| match to - from {
            change if change == 0 || change.unsigned_abs() as usize == moves => change.signum(),
            change => change / moves as i64,
        };
        let last = |segment: Segment| segment.last(lane.step) as i64;
        let count_rate = rate(from.count.into(), to.count.into());
        let last_rate = rate(last(from), last(to));
        let first_rate = last_rate - count_rate * lane.step;
        let set_rate = match lane.sets {
            0 | 1 => 0,
            sets if i64::from(sets) == lane.step && matches!(last_rate, 0 | 1) => last_rate,
            sets => first_rate.rem_euclid(sets.into()),
        };
        Self {
            lane,
            tag: Sliding {
                now: u64::from(from.first) | u64::from(from.count) << 32,
                rate: (first_rate + (count_rate << 32)) as u64,
            },
            last: Sliding { now: last(from) as usize, rate: last_rate as usize },
            set: Sliding { now: from.set as usize, rate: set_rate as usize },
        }
    }

    /// Adds the segment's values to each of `seen` in turn, sliding after each. `sets` are those of its lane.
    #[inline(always)]
    fn merge<C: Cell, const V: usize>(
        &mut self,
        seen: &mut [Set<V>],
        sets: &mut [Set<V>],
        cells: &Cells<C, V>,
        steps: &mut u64,
    ) {
        let keeps_its_length = self.tag.rate == self.last.rate as u64;
        if sets.is_empty() && keeps_its_length {
            let count = (self.tag.now >> 32) as usize;
            for place in 0..count {
                cells.add_each(
                    seen,
                    Sliding { now: self.last.now - place * self.lane.step as usize, ..self.last },
                );
            }
            *steps += (count * seen.len()) as u64;
            return self.slide(seen.len());
        }
        let mut rest = seen;
        while !rest.is_empty() {
            let set = self.set.now;
            let last = self.last.now;
            // Where the sets and the last cells both lie side by side, one loop does many cells.
            let done = match (self.set.rate, self.last.rate) {
                (1, 1) => cells.grow_each(rest, &mut sets[set..], last, self.tag),
                _ => cells.grow_each(&mut rest[..1], &mut sets[set..], last, self.tag),
            };
            if done == 0 {
                let gathered = cells.gather(sets.get_mut(set), self.tag.now, self.lane.step, steps);
                rest[0] = union(gathered, &rest[0]);
            }
            let done = done.max(1);
            self.slide(done);
            self.set.now += self.set.rate * done;
            if self.set.now >= sets.len() {
                self.set.now -= sets.len();
            }
            rest = &mut rest[done..];
        }
    }

    #[inline(always)]
    fn slide(&mut self, cells: usize) {
        self.tag.now = self.tag.now.wrapping_add(self.tag.rate.wrapping_mul(cells as u64));
        self.last.now = self.last.now.wrapping_add(self.last.rate.wrapping_mul(cells));
    }

    /// Whether the segment is all the cells from a fixed one up to the one before the present cell.
    fn trails(&self, index: usize) -> bool {
        self.lane.step == 1 && self.tag.rate == ONE_MORE && self.last.now + 1 == index
    }
}

/// Starts at a line of the cache.
#[repr(align(64))]
struct Aligned<T>(T);

/// The running sets of one thread.
pub(super) struct Stretches<const V: usize> {
    sets: Pages<Set<V>>,
    singletons: Box<Aligned<[Set<V>; CODES]>>,
    one_more: Set<V>,
    /// The codes among the options of each cell of the stretch.
    seen: Box<Aligned<[Set<V>; LONGEST]>>,
    within_row: Vec<Slider>,
    next_row: usize,
}

impl<const V: usize> Stretches<V> {
    /// Returns the steps of the work.
    #[inline(always)]
    fn fill_stretch<C: Cell>(&mut self, stretch: Stretch, pass: &Pass, table: &[C]) -> Result<u64, Halt> {
        let Stretch { cells: stretch, ends: [from, to] } = stretch;
        let sets = &mut *self.sets;
        let seen = &mut self.seen.0[..stretch.len()];
        let moves = stretch.len() - 1;
        let cells = Cells {
            table,
            singletons: &self.singletons.0,
            one_more: &self.one_more,
            next_row: self.next_row,
        };
        let mut steps = (stretch.len() * (2 + from.len())) as u64;
        seen.fill([[0; 2]; V]);
        self.within_row.clear();
        for (&from, &to) in from.iter().zip(to) {
            let mut slider = Slider::new(from, to, moves, pass.lanes.all[from.lane as usize]);
            let last_at_the_end = slider.last.now.wrapping_add(slider.last.rate.wrapping_mul(moves));
            if slider.last.now.max(last_at_the_end) < stretch.start {
                slider.merge(seen, &mut sets[slider.lane.range()], &cells, &mut steps);
            } else {
                self.within_row.push(slider);
            }
        }
        if let [slider] = self.within_row[..]
            && slider.trails(stretch.start)
            && let Some(kept) = sets[slider.lane.range()].first_mut()
        {
            cells.gather(Some(kept), slider.tag.now, 1, &mut steps);
            trail(&table[stretch], seen, kept, pass)?;
            return Ok(steps);
        }
        for (cell, seen) in table[stretch].iter().zip(seen) {
            for slider in &mut self.within_row {
                slider.merge(std::slice::from_mut(seen), &mut sets[slider.lane.range()], &cells, &mut steps);
            }
            let has_unknown = words(seen)[1] & 1 == 1;
            if !has_unknown {
                let code = first_free::<V>(pass.fold, |index| words(seen)[index]);
                write(cell, code - 1, pass.bound)?;
            }
        }
        Ok(steps)
    }
}

// SAFETY: every value is written by `write`, which tests it against the bound.
unsafe impl<C: Cell, const V: usize> Kernel<C> for Stretches<V> {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        let word = |index: usize, code: usize| u64::from(index == 1 + code / 64) << (code % 64);
        let singleton =
            |code| std::array::from_fn(|vector| [word(2 * vector, code), word(2 * vector + 1, code)]);
        Ok(Self {
            sets: Pages::zeroed(pass.lanes.sets(), pass.meter)?,
            singletons: Box::new(Aligned(std::array::from_fn(singleton))),
            one_more: std::array::from_fn(|vector| [if vector == 0 { ONE_MORE } else { 0 }, 0]),
            seen: Box::new(Aligned([[[0; 2]; V]; LONGEST])),
            within_row: Vec::new(),
            next_row: pass.levels.last().map_or(0, |level| level.axis.extent() as usize),
        })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let Cursor { pass, table, .. } = *cursor;
        cursor.each_stretch(
            row,
            LONGEST,
            #[inline(always)]
            |stretch| self.fill_stretch(stretch, pass, table),
        )
    }
}

/// Fills cells whose only options within the row are all those before them, which `kept` has.
#[inline(always)]
fn trail<const V: usize>(
    cells: &[impl Cell],
    seen: &[Set<V>],
    kept: &mut Set<V>,
    pass: &Pass,
) -> Result<(), Halt> {
    let Pass { fold, bound, .. } = *pass;
    // Each value waits for the one before, so the set stays in registers.
    let mut row = [0; WORDS];
    row[..2 * V].copy_from_slice(words(kept));
    for (cell, seen) in cells.iter().zip(seen) {
        let all: [u64; WORDS] = std::array::from_fn(|index| match index {
            1.. if index < 2 * V => scalar(row[index] | words(seen)[index]),
            _ => 0,
        });
        if all[1] & 1 == 1 {
            row[1] |= 1;
            continue;
        }
        let code = first_free::<V>(fold, |index| all[index]);
        write(cell, code - 1, bound)?;
        if V == 1 {
            row[1] |= 1 << code;
            continue;
        }
        // Adding 1 to all the words carries up to their lowest clear bit, sooner than `code` is known.
        let mut carry = true;
        for index in 1..2 * V {
            let word = all[index] | u64::from(index == 1);
            let (sum, overflowed) = word.overflowing_add(carry.into());
            row[index] = scalar(row[index] | sum & !word);
            carry = overflowed;
        }
    }
    row[0] += ONE_MORE * cells.len() as u64;
    kept.as_flattened_mut().copy_from_slice(&row[..2 * V]);
    Ok(())
}

/// The same word, which the compiler can no longer put in a vector with others. Moving them in and out is slow.
#[inline(always)]
fn scalar(word: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    {
        let mut word = word;
        // SAFETY: the instruction is a comment.
        unsafe {
            std::arch::asm!("/* {0} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags))
        };
        word
    }
    #[cfg(not(target_arch = "x86_64"))]
    word
}

/// Fills a stretch option by option. Returns the steps of that.
#[cold]
pub(super) fn fill_plainly(stretch: &Stretch, pass: &Pass, table: &[impl Cell]) -> Result<u64, Halt> {
    let Stretch { cells, ends: [from, to] } = stretch;
    let slider = |(&from, &to): (&Segment, &Segment)| {
        Slider::new(from, to, cells.len() - 1, pass.lanes.all[from.lane as usize])
    };
    let mut sliders: Vec<_> = from.iter().zip(*to).map(slider).collect();
    let mut seen = Mex::default();
    let mut steps = 0;
    for cell in &table[cells.clone()] {
        seen.clear();
        let mut are_known = true;
        for slider in &mut sliders {
            for place in 0..(slider.tag.now >> 32) as usize {
                match table[slider.last.now - place * slider.lane.step as usize].code() {
                    0 => are_known = false,
                    code => seen.insert(code - 1),
                }
                steps += 1;
            }
            slider.slide(1);
        }
        if are_known {
            let value = if pass.fold == Fold::Mex { seen.value() } else { seen.value().min(1) };
            write(cell, value, pass.bound)?;
        }
    }
    Ok(steps)
}
