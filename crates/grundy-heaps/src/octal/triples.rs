//! The options of three heaps, for hexadecimal games. Each is one heap beside a split of the rest, so
//! the sets of the values of all splits in two are kept.
//!
//! ```text
//! pairs[n] = { g(a) ^ g(n - a) }
//! options(rest) = the union, over each heap a up to rest / 3, of g(a) ^ pairs[rest - a]
//! ```

use grundy_base::{Exhausted, Lease};

use super::value::Value;

#[derive(Debug, Default)]
pub(super) struct Triples {
    /// By number of stones, the values of their splits in two, as bits.
    pairs: Vec<Vec<u64>>,
}

impl Triples {
    /// Marks the value of every split of `rest` stones in three. Returns the steps of that work.
    pub fn mark<T: Value>(
        &mut self,
        values: &[T],
        rest: usize,
        marks: &mut [u8],
        lease: &mut Lease,
    ) -> Result<usize, Exhausted> {
        let words = marks.len().div_ceil(64);
        for stones in self.pairs.len()..rest {
            lease.resize(lease.bytes() + 8 * words as u64 + 64)?;
            let mut set = vec![0; words];
            for value in (1..=stones / 2).map(|a| (values[a] ^ values[stones - a]).get()) {
                set[value / 64] |= 1 << (value % 64);
            }
            self.pairs.push(set);
        }
        // An xor moves whole words by its high bits. Moving bits within words is left until the sets
        // of all the heaps with the same low bits have been merged.
        let mut merged = vec![0; 64 * words];
        for (a, value) in (1..=rest / 3).zip(&values[1..]) {
            let high = value.get() / 64;
            let low = value.get() % 64;
            for (word, bits) in self.pairs[rest - a].iter().enumerate() {
                merged[64 * (word ^ high) + low] |= bits;
            }
        }
        for (word, merged) in merged.chunks_exact(64).enumerate() {
            let all = merged.iter().enumerate().fold(0, |all, (low, &bits)| all | xor_places(bits, low));
            (0..64).filter(|bit| all >> bit & 1 == 1).for_each(|bit| marks[64 * word + bit] = 0xff);
        }
        Ok((rest / 3 + 512) * words)
    }
}

/// Moves bit `i` to `i ^ by`.
fn xor_places(bits: u64, by: usize) -> u64 {
    (0..6).map(|level| 1 << level).filter(|shift| by & shift != 0).fold(bits, |bits, shift| {
        let lower = u64::MAX / ((1 << shift) + 1);
        (bits & lower) << shift | (bits >> shift) & lower
    })
}
