//! The kernel for many moves at fixed offsets, as in taking a square number of stones.
//!
//! The options of neighbouring cells are neighbours too. So one load gives the codes of a move for a whole block of
//! cells, and one shift by a vector turns them into bits.
//!
//! ```text
//! for each block of a stretch:
//!     for each move that leads out of the block, and each word of a set:
//!         seen[word][cell] |= 1 << (code[cell - offset] - 32 * word), for all its cells at once
//!     for each of its cells, in order:
//!         add the codes of the other moves; cell = mex(seen[..][cell]), unless an option is unknown
//! ```

use std::ops::Range;

use grundy_base::Exhausted;
use grundy_core::{Cell, Fold};

use super::Kernel;
use crate::fill::cursor::{self, Cursor, Row, Stretch};
use crate::fill::worker::{Halt, Pass};
use crate::jit::{LOST_BIT, Lane, Segment, UNKNOWN_BIT};

const BLOCK: usize = 32;
/// The words that one pass over the moves fills, which is as many as stay in registers.
const WORDS_AT_ONCE: usize = 2;
const MOST_WORDS: usize = 16;
/// With more words than that, marking each option by itself is faster.
pub(super) const LARGEST_BOUND: usize = 32 * MOST_WORDS - 1;
/// The moves whose codes stay in the nearest cache from one pass to the next.
const BATCH: usize = 128;
const LONGEST_STRETCH: usize = 4_096;

/// One word of the set of codes of each cell of a block.
type Words = [u32; BLOCK];

pub(super) struct Offsets {
    /// How far back the moves lead that leave any block.
    far: Vec<usize>,
    /// The other moves: the index of the option of the stretch's first cell, and what each further cell adds.
    near: Vec<(usize, isize)>,
    /// A number that the code of every cell before `surveyed` is below.
    codes: usize,
    surveyed: usize,
    fold: Fold,
    room: Vec<Segment>,
}

impl Offsets {
    /// Sorts the moves of a stretch. Returns false if they are not the same ones all along it.
    #[inline(always)]
    fn take_moves(&mut self, Stretch { cells, ends }: &Stretch, lanes: &[Lane]) -> bool {
        self.far.clear();
        self.near.clear();
        let moves = (cells.len() as isize - 1).max(1);
        for (&from, &to) in ends[0].iter().zip(ends[1]) {
            if from.count != to.count {
                return false;
            }
            let change = to.first as isize - from.first as isize;
            let rate = if change == moves { 1 } else { change / moves };
            for place in 0..from.count {
                let option = from.index(place, lanes[from.lane as usize].step);
                match cells.start.checked_sub(option) {
                    Some(offset @ BLOCK..) if rate == 1 && cells.len() >= BLOCK / 4 => self.far.push(offset),
                    _ => self.near.push((option, rate)),
                }
            }
        }
        true
    }

    /// The codes that the far moves reach from each cell of a block.
    #[inline(always)]
    fn far_codes<C: Cell>(&mut self, table: &[C], first: usize, seen: &mut [Words; MOST_WORDS]) {
        // SAFETY: this kernel has the only thread, which writes nothing until this function returns.
        let earlier = unsafe { cursor::codes(&table[..first]) };
        let newest = earlier[self.surveyed..].iter().map(|&code| code.into()).max();
        self.codes = self.codes.max(newest.unwrap_or(0) as usize + 1);
        self.surveyed = first;

        let passes = self.codes.div_ceil(32 * WORDS_AT_ONCE);
        for batch in self.far.chunks(BATCH) {
            for (pass, words) in seen.as_chunks_mut().0.iter_mut().enumerate().take(passes) {
                mark::<C>(earlier, batch, (32 * WORDS_AT_ONCE * pass) as u32, words);
            }
            if self.fold != Fold::Mex && seen[0].iter().all(|&word| u64::from(word) & LOST_BIT != 0) {
                return;
            }
        }
    }

    #[inline(always)]
    fn fill_block<C: Cell>(
        &mut self,
        table: &[C],
        block: Range<usize>,
        origin: usize,
        bound: usize,
    ) -> Result<(), Halt> {
        let mut seen = [[0; BLOCK]; MOST_WORDS];
        self.far_codes(table, block.start, &mut seen);
        for (place, index) in block.enumerate() {
            let along = (index - origin) as isize;
            // The first two words stay in a register, since most games need no others.
            let mut low = u64::from(seen[0][place]) | u64::from(seen[1][place]) << 32;
            for &(option, rate) in &self.near {
                match table[option.wrapping_add_signed(rate * along)].code() {
                    code @ ..64 => low |= 1 << code,
                    code => seen[code / 32][place] |= 1 << (code % 32),
                }
            }
            let value = match self.fold {
                Fold::Outcome(_) if low & LOST_BIT != 0 => 1,
                _ if low & UNKNOWN_BIT != 0 => continue,
                Fold::Outcome(_) => 0,
                _ if low != !UNKNOWN_BIT => (low >> 1).trailing_ones() as usize,
                _ => {
                    let full = 2 + seen[2..].iter().take_while(|words| words[place] == u32::MAX).count();
                    32 * full + seen.get(full).map_or(0, |words| words[place].trailing_ones() as usize) - 1
                }
            };
            cursor::write(&table[index], value, bound)?;
        }
        Ok(())
    }
}

/// The inner loop. Adds the codes from `base` up that lie so far back from the end of `earlier`.
#[inline(always)]
fn mark<C: Cell>(earlier: &[C::Plain], offsets: &[usize], base: u32, seen: &mut [Words; WORDS_AT_ONCE]) {
    let [mut low, mut high] = *seen;
    for &offset in offsets {
        let codes = &earlier[earlier.len() - offset..][..BLOCK];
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
            far: Vec::new(),
            near: Vec::new(),
            codes: 1,
            surveyed: 0,
            fold: pass.fold,
            room: Vec::new(),
        })
    }

    #[inline(always)]
    fn fill(&mut self, cursor: &mut Cursor<C>, row: &Row) -> Result<(), Halt> {
        let Cursor { pass, table, .. } = *cursor;
        let Pass { lanes, bound, .. } = *pass;
        let mut room = std::mem::take(&mut self.room);
        let filled = cursor.each_stretch(
            row,
            LONGEST_STRETCH,
            &mut room,
            #[inline(always)]
            |stretch| {
                let Range { start, end } = stretch.cells;
                if self.take_moves(&stretch, &lanes.all) {
                    for first in (start..end).step_by(BLOCK) {
                        self.fill_block(table, first..end.min(first + BLOCK), start, bound)?;
                    }
                    return Ok(((end - start) * (4 + self.far.len() / 4 + self.near.len())) as u64);
                }
                super::stretches::fill_plainly(&stretch, pass, table)
            },
        );
        self.room = room;
        filled
    }
}
