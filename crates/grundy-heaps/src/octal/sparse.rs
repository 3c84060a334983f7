//! The sparse space (Berlekamp, Conway and Guy; with heap parity, Flammenkamp).
//!
//! Call a heap *common* if an odd number of the bits of its value lie under a mask, and *rare*
//! otherwise. The xor of two common values is rare, so every common option has a rare heap in it. Where
//! the rare heaps are few, the common options can all be listed from them, and the others, which are
//! nearly sure to be there, need only be found once each.

use super::code::Code;
use super::value::{Value, mark_all};

/// A sparse space is used only if at most one heap in so many is rare.
const LEAST_SPARSITY: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Space {
    mask: usize,
    /// If the heap's parity counts too: that of the takes that split, which must all agree.
    parity: Option<usize>,
    /// The rare heaps in order, each with its value.
    pub rare: Vec<(u32, u32)>,
}

impl Space {
    /// The space with the fewest rare heaps, if that is few enough. `size` is a power of two above
    /// every value.
    pub fn find<T: Value>(code: &Code, values: &[T], size: usize) -> Option<Self> {
        let take = *code.takes[2].first().filter(|_| code.takes[3].is_empty())? as usize % 2;
        let agree = code.takes[2].iter().all(|&other| other as usize % 2 == take);
        let mut counts = vec![[0i64; 2]; size];
        (1..values.len()).for_each(|heap| counts[values[heap].get()][(heap + take) % 2] += 1);
        let best = [None, Some(take)].into_iter().take(1 + usize::from(agree)).flat_map(|parity| {
            let signed =
                counts.iter().map(|[even, odd]| if parity.is_some() { even - odd } else { even + odd });
            (0..)
                .zip(walsh_hadamard(signed.collect()))
                .skip(1)
                .map(move |(mask, excess)| (excess, parity, mask))
        });
        let (excess, parity, mask) = best.min()?;
        let heaps = values.len() - 1;
        if (heaps as i64 + excess) as usize / 2 * LEAST_SPARSITY > heaps {
            return None;
        }
        let mut space = Self { mask, parity, rare: Vec::new() };
        (1..values.len()).for_each(|heap| space.note(heap, values[heap].get()));
        Some(space)
    }

    /// Whether `heap` would be common with this value. Only the heap's parity matters.
    #[inline(always)]
    pub fn is_common(&self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() as usize + self.parity.map_or(0, |take| heap + take)) % 2 == 1
    }

    /// The place of a value among those of its class.
    #[inline]
    pub fn rank(&self, value: usize) -> usize {
        let below = (1 << self.mask.trailing_zeros()) - 1;
        value & below | value >> 1 & !below
    }

    /// Whether a value that is common for a heap is so for one this much larger.
    pub fn keeps_class(&self, distance: usize) -> bool {
        self.parity.is_none() || distance.is_multiple_of(2)
    }

    /// Takes in the value of the next heap.
    #[inline]
    pub fn note(&mut self, heap: usize, value: usize) {
        if !self.is_common(heap, value) {
            self.rare.push((heap as u32, value as u32));
        }
    }

    pub fn last_rare(&self) -> usize {
        self.rare.last().map_or(0, |rare| rare.0 as usize)
    }

    /// Marks the value of every split of `values.len()` stones that has one of `rare` in it.
    #[inline(always)]
    pub fn mark<T: Value>(rare: &[(u32, u32)], values: &[T], marks: &mut [u8]) {
        assert!(
            rare.first().is_none_or(|first| first.0 > 0)
                && rare.last().is_none_or(|last| last.0 as usize <= values.len())
        );
        let end = values.as_ptr_range().end;
        // SAFETY: the heaps are in order, so by the assertion each is from 1 to `values.len()`.
        let split = |&(heap, value): &(u32, u32)| unsafe { *end.sub(heap as usize) }.get() ^ value as usize;
        let (eights, rest) = rare.as_chunks::<8>();
        eights.iter().for_each(|eight| mark_all(eight.each_ref().map(split), marks));
        rest.iter().for_each(|one| mark_all([split(one)], marks));
    }
}

/// For each mask, the sum of the counts, negated where an odd number of bits lie under it.
fn walsh_hadamard(mut counts: Vec<i64>) -> Vec<i64> {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
    counts
}
