//! The arithmetic of [`Field`], with a row in one AVX2 register.
//!
//! The processor multiplies to 64 bits only the even lanes, so the odd lanes are shifted down and go second.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_add_epi64, _mm256_blend_epi32, _mm256_min_epu32, _mm256_mul_epu32,
    _mm256_mullo_epi32, _mm256_srli_epi64, _mm256_sub_epi32,
};

use bytemuck::cast;

use super::Transform;
use super::field::{Factor, Field, LANES, Lanes, Row};

/// A field, and the proof that this processor has AVX2.
#[derive(Clone, Copy)]
pub(super) struct Avx2(Field);

impl Avx2 {
    pub fn detect(field: Field) -> Option<Self> {
        if is_x86_feature_detected!("avx2") { Some(Self(field)) } else { None }
    }

    /// [`Transform::multiply`], compiled for AVX2.
    pub fn multiply(self, transform: &Transform, left: &mut [Row], right: &mut [Row]) {
        #[target_feature(enable = "avx2")]
        fn multiply(lanes: Avx2, transform: &Transform, left: &mut [Row], right: &mut [Row]) {
            transform.multiply(lanes, left, right);
        }
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { multiply(self, transform, left, right) }
    }

    /// The residues of numbers below twice the prime.
    #[inline(always)]
    fn reduced(self, numbers: __m256i) -> __m256i {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { _mm256_min_epu32(numbers, _mm256_sub_epi32(numbers, splat(self.0.prime))) }
    }

    #[inline(always)]
    fn odd_lanes(self, row: __m256i) -> __m256i {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { _mm256_srli_epi64::<32>(row) }
    }

    /// The row of the high halves of 64-bit results.
    #[inline(always)]
    fn high_halves(self, even: __m256i, odd: __m256i) -> __m256i {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe { _mm256_blend_epi32::<0b1010_1010>(self.odd_lanes(even), odd) }
    }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn add(self, a: Row, b: Row) -> Row {
        // SAFETY: `self` exists, so the processor has AVX2.
        cast(self.reduced(unsafe { _mm256_add_epi32(cast(a), cast(b)) }))
    }

    #[inline(always)]
    fn subtract(self, a: Row, b: Row) -> Row {
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let difference = _mm256_sub_epi32(cast(a), cast(b));
            cast(_mm256_min_epu32(difference, _mm256_add_epi32(difference, splat(self.0.prime))))
        }
    }

    #[inline(always)]
    fn times(self, row: Row, factor: Factor) -> Row {
        let row = cast(row);
        let ratio = splat(factor.ratio);
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            let even = _mm256_mul_epu32(row, ratio);
            let odd = _mm256_mul_epu32(self.odd_lanes(row), ratio);
            let multiples = _mm256_mullo_epi32(self.high_halves(even, odd), splat(self.0.prime));
            let products = _mm256_mullo_epi32(row, splat(factor.value));
            cast(self.reduced(_mm256_sub_epi32(products, multiples)))
        }
    }

    #[inline(always)]
    fn weighted_sum(self, weights: &[u32; 4], rows: [Row; 4]) -> Row {
        let prime = splat(self.0.prime);
        let reciprocal = splat(self.0.reciprocal);
        let mut even = splat(0);
        let mut odd = splat(0);
        // SAFETY: `self` exists, so the processor has AVX2.
        unsafe {
            for (&weight, &row) in weights.iter().zip(&rows) {
                even = _mm256_add_epi64(even, _mm256_mul_epu32(cast(row), splat(weight)));
                odd = _mm256_add_epi64(odd, _mm256_mul_epu32(self.odd_lanes(cast(row)), splat(weight)));
            }
            let even_multiples = _mm256_mul_epu32(_mm256_mul_epu32(even, reciprocal), prime);
            let odd_multiples = _mm256_mul_epu32(_mm256_mul_epu32(odd, reciprocal), prime);
            let sums = self.reduced(self.high_halves(even, odd));
            self.subtract(cast(sums), cast(self.high_halves(even_multiples, odd_multiples)))
        }
    }
}

#[inline(always)]
fn splat(number: u32) -> __m256i {
    cast([number; LANES])
}
