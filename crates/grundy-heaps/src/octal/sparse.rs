//! The sparse space (Berlekamp, Conway and Guy; with heap parity, Flammenkamp).
//!
//! Call a heap *common* if an odd number of the bits of its value lie under a mask, and *rare*
//! otherwise. The xor of two common values is rare, so every common option has a rare heap in it. Where
//! the rare heaps are few, the common options can all be listed from them, and the others, which are
//! nearly sure to be there, need only be found once each.

use super::code::Code;
use super::rare::RareHeaps;
use super::value::Value;

/// A sparse space is used only if at most one heap in so many is rare.
const LEAST_SPARSITY: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Space {
    mask: usize,
    /// If the heap's parity counts too: that of the takes that split, which must all agree.
    parity: Option<usize>,
    pub rare: RareHeaps,
}

impl Space {
    /// The space with the fewest rare heaps, if that is few enough. `size` is a power of two above
    /// every value.
    pub fn find<T: Value>(code: &Code, values: &[T], size: usize) -> Option<Self> {
        // A split in three may be common without a rare heap in it.
        if !code.takes[3].is_empty() {
            return None;
        }
        let take = *code.takes[2].first()? as usize % 2;
        let takes_agree = code.takes[2].iter().all(|&other| other as usize % 2 == take);
        let parities: &[_] = if takes_agree { &[None, Some(take)] } else { &[None] };

        let mut counts = vec![[0i64; 2]; size];
        for heap in 1..values.len() {
            counts[values[heap].get()][(heap + take) % 2] += 1;
        }
        // The excess of a space is the number of its rare heaps less that of its common ones.
        let spaces = parities.iter().flat_map(|&parity| {
            let signed =
                counts.iter().map(|[even, odd]| if parity.is_some() { even - odd } else { even + odd });
            let excesses = walsh_hadamard(signed.collect());
            (0..).zip(excesses).skip(1).map(move |(mask, excess)| (excess, parity, mask))
        });
        let (excess, parity, mask) = spaces.min()?;
        let heaps = values.len() - 1;
        let rare_heaps = (heaps as i64 + excess) as usize / 2;
        if rare_heaps * LEAST_SPARSITY > heaps {
            return None;
        }

        let mut space = Self { mask, parity, rare: RareHeaps::default() };
        for (heap, value) in values.iter().enumerate().skip(1) {
            space.note(heap, value.get());
        }
        Some(space)
    }

    /// Whether `heap` would be common with this value. Only the heap's parity matters.
    #[inline(always)]
    pub fn is_common(&self, heap: usize, value: usize) -> bool {
        let bits = (value & self.mask).count_ones() as usize;
        let heap_parity = self.parity.map_or(0, |take| heap + take);
        (bits + heap_parity) % 2 == 1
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
            self.rare.push(heap, value);
        }
    }
}

/// For each mask, the sum of the counts, negated where an odd number of bits lie under it.
fn walsh_hadamard(mut counts: Vec<i64>) -> Vec<i64> {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (a, b) in low.iter_mut().zip(high) {
                let sum = *a + *b;
                *b = *a - *b;
                *a = sum;
            }
        }
    }
    counts
}
