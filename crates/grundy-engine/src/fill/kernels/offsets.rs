//! The kernel for many moves at fixed offsets, as in taking a square number of stones.
//!
//! The options of neighbouring cells are neighbours too. So one load gives the codes of a move for a whole block of
//! cells, and one shift by a vector turns them into bits.
//!
//! ```text
//! for each block of a stretch, on every thread: mark the moves that lead out of the stretch
//! for each block, in order:
//!     mark the other moves that lead out of the block
//!     for each of its cells: add the codes of the moves left; cell = their mex, unless an option is unknown
//!
//! to mark a move, for each word of a set and all the cells of the block at once:
//!     seen[word][cell] |= 1 << (code[cell - offset] - 32 * word)
//! ```

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use grundy_base::{Exhausted, Instructions};
use grundy_core::{Cell, Fold};
use multiversion::multiversion;

use super::Kernel;
use crate::fill::cursor::{self, Cursor, Row, Stretch};
use crate::fill::worker::{Halt, Pass};
use crate::jit::{LOST_BIT, Lane, UNKNOWN_BIT};

const BLOCK: usize = 32;
/// The words that one pass over the moves fills, which is as many as stay in registers.
const WORDS_AT_ONCE: usize = 2;
const MOST_WORDS: usize = 16;
/// With more words than that, marking each option by itself is faster.
pub(super) const LARGEST_BOUND: usize = 32 * MOST_WORDS - 1;
/// The moves whose codes stay in the nearest cache from one pass to the next.
const BATCH: usize = 128;
const LONGEST_STRETCH: usize = 4_096;
/// A thread is worth starting for so many passes of one move over one block.
const MARKS_FOR_A_THREAD: usize = 1 << 15;

/// One word of the set of codes of each cell of a block.
type Words = [u32; BLOCK];
/// The sets of a block.
type Seen = [Words; MOST_WORDS];

/// Moves to mark, and the table as far as they can reach.
#[derive(Clone, Copy)]
struct Marking<'a, P> {
    earlier: &'a [P],
    offsets: &'a [usize],
    /// How many the codes in `earlier` need.
    passes: usize,
    fold: Fold,
}

impl<P: Copy + Into<u64>> Marking<'_, P> {
    /// Marks the moves of some blocks, the first of which starts at this index.
    #[inline(always)]
    fn mark(self, first: usize, blocks: &mut [Seen]) {
        for (seen, start) in blocks.iter_mut().zip((first..).step_by(BLOCK)) {
            for batch in self.offsets.chunks(BATCH) {
                let all_win = || seen[0].iter().all(|&word| u64::from(word) & LOST_BIT != 0);
                if self.fold != Fold::Mex && all_win() {
                    break;
                }
                for (pass, words) in seen.as_chunks_mut().0.iter_mut().enumerate().take(self.passes) {
                    mark(self.earlier, start, batch, (32 * WORDS_AT_ONCE * pass) as u32, words);
                }
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx2", "x86_64+avx2"))]
fn mark_fastest<P: Copy + Into<u64>>(marking: Marking<'_, P>, first: usize, blocks: &mut [Seen]) {
    marking.mark(first, blocks);
}

/// Marks the blocks of a stretch, on as many threads as that is worth.
fn mark_together<P: Copy + Into<u64> + Sync>(marking: Marking<P>, blocks: &mut [Seen], pass: &Pass) {
    let work = |first, blocks: &mut [Seen]| match pass.instructions {
        Instructions::Fastest => mark_fastest(marking, first, blocks),
        Instructions::Portable => marking.mark(first, blocks),
    };
    let worthwhile = blocks.len() * marking.offsets.len() * marking.passes / MARKS_FOR_A_THREAD;
    let share = blocks.len().div_ceil(worthwhile.clamp(1, 1 + pass.spare_threads));
    // Whichever thread is free takes the next share, so none is lost if the system gives no thread.
    let shares = Mutex::new(blocks.chunks_mut(share).zip((marking.earlier.len()..).step_by(share * BLOCK)));
    let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_shares = || std::iter::from_fn(next).for_each(|(blocks, first)| work(first, blocks));
    std::thread::scope(|scope| {
        for _ in 0..worthwhile.saturating_sub(1).min(pass.spare_threads) {
            _ = std::thread::Builder::new().spawn_scoped(scope, take_shares);
        }
        take_shares();
    });
}

pub(super) struct Offsets {
    /// How far back the moves lead that leave the stretch, and the others that leave any block.
    distant: Vec<usize>,
    far: Vec<usize>,
    /// The other moves: the index of the option of the stretch's first cell, and what each further cell adds.
    near: Vec<(usize, isize)>,
    blocks: Vec<Seen>,
    /// A number that the code of every cell before `surveyed` is below.
    codes: usize,
    surveyed: usize,
}

impl Offsets {
    /// Sorts the moves of a stretch. Returns false if they are not the same ones all along it.
    #[inline(always)]
    fn take_moves(&mut self, Stretch { cells, ends }: &Stretch, lanes: &[Lane]) -> bool {
        self.distant.clear();
        self.far.clear();
        self.near.clear();
        let moves = (cells.len() as isize - 1).max(1);
        let span = cells.len().next_multiple_of(BLOCK);
        for (&from, &to) in ends[0].iter().zip(ends[1]) {
            if from.count != to.count {
                return false;
            }
            let change = to.first as isize - from.first as isize;
            let rate = if change == moves { 1 } else { change / moves };
            for place in 0..from.count {
                let option = from.index(place, lanes[from.lane as usize].step);
                match cells.start.checked_sub(option).filter(|_| rate == 1) {
                    Some(offset) if offset >= span => self.distant.push(offset),
                    Some(offset @ BLOCK..) => self.far.push(offset),
                    _ => self.near.push((option, rate)),
                }
            }
        }
        true
    }

    /// The codes before an index, and how many passes they need.
    ///
    /// # Safety
    /// Nothing may write those cells while the result lives.
    #[inline(always)]
    unsafe fn earlier<'t, C: Cell>(&mut self, table: &'t [C], index: usize) -> (&'t [C::Plain], usize) {
        // SAFETY: the caller vouches for it.
        let earlier = unsafe { cursor::codes(&table[..index]) };
        let newest = earlier[self.surveyed..].iter().map(|&code| code.into()).max();
        self.codes = self.codes.max(newest.unwrap_or(0) as usize + 1);
        self.surveyed = index;
        (earlier, self.codes.div_ceil(32 * WORDS_AT_ONCE))
    }

    #[inline(always)]
    fn fill_stretch<C: Cell>(&mut self, cells: Range<usize>, table: &[C], pass: &Pass) -> Result<(), Halt> {
        let fold = pass.fold;
        self.blocks.clear();
        self.blocks.resize(cells.len().div_ceil(BLOCK), [[0; BLOCK]; MOST_WORDS]);
        if !self.distant.is_empty() {
            // SAFETY: this kernel has the only stripe, and writes nothing until the marking is done.
            let (earlier, passes) = unsafe { self.earlier(table, cells.start) };
            mark_together(Marking { earlier, offsets: &self.distant, passes, fold }, &mut self.blocks, pass);
        }
        for (block, first) in cells.clone().step_by(BLOCK).enumerate() {
            // SAFETY: as above.
            let (earlier, passes) = unsafe { self.earlier(table, first) };
            Marking { earlier, offsets: &self.far, passes, fold }
                .mark(first, &mut self.blocks[block..=block]);
            let seen = &mut self.blocks[block];
            for (place, index) in (first..cells.end).take(BLOCK).enumerate() {
                let along = (index - cells.start) as isize;
                let near = self
                    .near
                    .iter()
                    .map(|&(option, rate)| table[option.wrapping_add_signed(rate * along)].code());
                if let Some(value) = finish(seen, place, near, fold) {
                    cursor::write(&table[index], value, pass.bound)?;
                }
            }
        }
        Ok(())
    }
}

/// The number of one cell of a block, which also has options with these codes, unless one that matters is unknown.
#[inline(always)]
fn finish(seen: &mut Seen, place: usize, codes: impl Iterator<Item = usize>, fold: Fold) -> Option<usize> {
    // The first two words stay in a register, since most games need no others.
    let mut low = u64::from(seen[0][place]) | u64::from(seen[1][place]) << 32;
    for code in codes {
        match code {
            ..64 => low |= 1 << code,
            _ => seen[code / 32][place] |= 1 << (code % 32),
        }
    }
    Some(match fold {
        Fold::Outcome(_) if low & LOST_BIT != 0 => 1,
        _ if low & UNKNOWN_BIT != 0 => return None,
        Fold::Outcome(_) => 0,
        _ if low != !UNKNOWN_BIT => (low >> 1).trailing_ones() as usize,
        _ => {
            let full = 2 + seen[2..].iter().take_while(|words| words[place] == u32::MAX).count();
            32 * full + seen.get(full).map_or(0, |words| words[place].trailing_ones() as usize) - 1
        }
    })
}

/// The inner loop. Adds the codes from `base` up that lie so far back from the block at `start`.
#[inline(always)]
fn mark<P: Copy + Into<u64>>(
    earlier: &[P],
    start: usize,
    offsets: &[usize],
    base: u32,
    seen: &mut [Words; WORDS_AT_ONCE],
) {
    let [mut low, mut high] = *seen;
    for &offset in offsets {
        let codes = &earlier[start - offset..][..BLOCK];
        for cell in 0..BLOCK {
            let bit = (codes[cell].into() as u32).wrapping_sub(base);
            low[cell] |= 1u32.unbounded_shl(bit);
            high[cell] |= 1u32.unbounded_shl(bit.wrapping_sub(32));
        }
    }
    *seen = [low, high];
}

// SAFETY: every value is written by `cursor::write`, which tests it against the bound.
unsafe impl<C: Cell> Kernel<C> for Offsets {
    fn new(pass: &Pass) -> Result<Self, Exhausted> {
        assert_eq!(pass.stripes.len(), 1, "blocks of cells are read as plain memory");
        Ok(Self {
            distant: Vec::new(),
            far: Vec::new(),
            near: Vec::new(),
            blocks: Vec::new(),
            codes: 1,
            surveyed: 0,
        })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let Cursor { pass, table, .. } = *cursor;
        cursor.each_stretch(
            row,
            LONGEST_STRETCH,
            #[inline(always)]
            |stretch| {
                if !self.take_moves(&stretch, &pass.lanes.all) {
                    return super::stretches::fill_plainly(&stretch, pass, table);
                }
                let steps_a_cell = 4 + (self.distant.len() + self.far.len()) / 4 + self.near.len();
                self.fill_stretch(stretch.cells.clone(), table, pass)?;
                Ok((stretch.cells.len() * steps_a_cell) as u64)
            },
        )
    }
}
