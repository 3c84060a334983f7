//! Marks for heaps that are still to come, where rare heaps are many and keep appearing.
//!
//! A rare heap that is large enough pairs only with values that are known already. So its splits can be
//! marked for a whole batch in advance, eight heaps to a load, and on another thread.

use std::ops::Range;
use std::sync::Mutex;

use super::rare::RareHeaps;
use super::value::Value;

const LANES: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Ahead {
    /// The numbers of stones that have a row of marks.
    stones: Range<usize>,
    /// The part of the list of rare heaps that the rows account for.
    covered: Range<usize>,
    size: usize,
    rows: Vec<u8>,
}

impl Ahead {
    /// Blank rows, for when `known` values are there. `size` is a power of two above every value.
    pub fn new(rare: &RareHeaps, known: usize, stones: Range<usize>, size: usize) -> Self {
        let stones = stones.start..stones.start + stones.len().next_multiple_of(LANES);
        // A smaller heap would pair with one whose value is not known yet.
        let first = rare.count_below(stones.end - known);
        let end = rare.count_below(stones.start);
        Self { covered: first.min(end)..end, size, rows: vec![0; stones.len() * size], stones }
    }

    /// The job of filling the rows. Any number of threads may run it, and share the work.
    pub fn job<T: Value>(&mut self, rare: &[(u32, u32)], values: &[T]) -> impl Fn() + Sync {
        let rare = &rare[self.covered.clone()];
        let size = self.size.max(1);
        let blocks =
            Mutex::new(self.stones.clone().step_by(LANES).zip(self.rows.chunks_exact_mut(LANES * size)));
        move || {
            while let Some((first, rows)) = blocks.lock().ok().and_then(|mut blocks| blocks.next()) {
                for &(heap, value) in rare {
                    let others = &values[first - heap as usize..][..LANES];
                    let sums: [usize; LANES] =
                        std::array::from_fn(|lane| (others[lane].get() ^ value as usize) & (size - 1));
                    for (lane, sum) in sums.into_iter().enumerate() {
                        // SAFETY: `rows` has `size` bytes for each lane, and the sum was masked to below that.
                        unsafe { *rows.get_unchecked_mut(lane * size + sum) = 0xff };
                    }
                }
            }
        }
    }

    /// Adds the marks that were made for so many stones. Returns the parts of the first `rare` heaps of the
    /// list that are left to mark.
    #[inline]
    pub fn mark(&self, stones: usize, rare: usize, marks: &mut [u8]) -> [Range<usize>; 2] {
        if !self.stones.contains(&stones) {
            return [0..rare, 0..0];
        }
        let row = &self.rows[(stones - self.stones.start) * self.size..][..self.size];
        marks.iter_mut().zip(row).for_each(|(mark, ahead)| *mark |= ahead);
        [0..self.covered.start, self.covered.end..rare]
    }
}
