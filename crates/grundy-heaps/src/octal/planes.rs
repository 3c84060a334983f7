//! The splits of a block of heaps at once, for the rare heaps that reach back past the block.
//!
//! A vector holds one rank for each heap. A *plane* holds, for each heap, eight bits of its set of ranks,
//! and a byte shuffle turns ranks into such bits. So nothing is stored until every rare heap is done.
//!
//! ```text
//! for each rare heap r:
//!     sums = ranks[stones - r ..][..32] ^ rank(r)
//!     for each group of sixteen ranks:
//!         its two planes |= 1 << (sums % 16), in the lanes where sums / 16 is that group
//! transpose the planes into one set for each heap
//! ```

/// The heaps of a block.
pub(super) const LANES: usize = 32;

/// A set of ranks.
pub(super) type Ranks = [u64; 4];

/// Whether the processor has the instructions for [`fill`].
pub(super) fn is_available() -> bool {
    #[cfg(target_arch = "x86_64")]
    return std::arch::is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Sets `block[i]` to the ranks below `16 * groups` of the splits of `ranks.len() + i` stones that have
/// one of `rare` in them. Each of those heaps is from [`LANES`] to `ranks.len()`, and `rare` must be
/// empty unless [`is_available`] holds.
pub(super) fn fill(block: &mut [Ranks; LANES], rare: &[(u32, u8)], ranks: &[u8], groups: usize) {
    if rare.is_empty() {
        return;
    }
    assert!(is_available());
    #[cfg(target_arch = "x86_64")]
    for first in (0..groups).step_by(4) {
        // SAFETY: the processor has AVX2, as just checked.
        unsafe {
            match groups - first {
                1 => avx2::fill::<1>(block, rare, ranks, first),
                2 => avx2::fill::<2>(block, rare, ranks, first),
                _ => avx2::fill::<4>(block, rare, ranks, first),
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{LANES, Ranks};

    /// Fills `GROUPS` groups of sixteen ranks from group `first` on. Four take all the registers.
    #[target_feature(enable = "avx2")]
    pub fn fill<const GROUPS: usize>(
        block: &mut [Ranks; LANES],
        rare: &[(u32, u8)],
        ranks: &[u8],
        first: usize,
    ) {
        const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;
        let bits = [_mm256_set_epi64x(0, BITS, 0, BITS), _mm256_set_epi64x(BITS, 0, BITS, 0)];
        let nibble = _mm256_set1_epi8(0x0f);
        let mut planes = [[_mm256_setzero_si256(); 2]; GROUPS];
        for &(heap, rank) in rare {
            let others: __m256i =
                bytemuck::pod_read_unaligned(&ranks[ranks.len() - heap as usize..][..LANES]);
            let sums = _mm256_xor_si256(others, _mm256_set1_epi8((rank ^ (16 * first) as u8) as i8));
            let low = _mm256_and_si256(sums, nibble);
            let high = _mm256_andnot_si256(nibble, sums);
            let singletons = [_mm256_shuffle_epi8(bits[0], low), _mm256_shuffle_epi8(bits[1], low)];
            for (group, planes) in planes.iter_mut().enumerate() {
                let inside = _mm256_cmpeq_epi8(high, _mm256_set1_epi8(16 * group as i8));
                planes[0] = _mm256_or_si256(planes[0], _mm256_and_si256(inside, singletons[0]));
                planes[1] = _mm256_or_si256(planes[1], _mm256_and_si256(inside, singletons[1]));
            }
        }
        let planes: &[[u8; LANES]] = bytemuck::cast_slice(planes.as_flattened());
        for (lane, set) in block.iter_mut().enumerate() {
            set[first / 4] =
                (0..2 * GROUPS).fold(0, |word, plane| word | u64::from(planes[plane][lane]) << (8 * plane));
        }
    }
}
