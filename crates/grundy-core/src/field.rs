//! Conway's nim product, which makes the 64-bit nimbers a field.
//!
//! By definition, a Fermat power F = 2^(2^k) multiplies smaller numbers in the ordinary way, and
//! F·F = F + F/2. That recursion is slow. But there is only one field of 2^64 elements, so a change of
//! basis turns nimbers into polynomials over GF(2), which the processor multiplies in one instruction.

use std::ops::{Div, Mul, MulAssign};
use std::sync::LazyLock;

use crate::Nimber;

/// A map that is linear over GF(2), by the image of each value of each byte.
struct Linear([[u64; 256]; 8]);

impl Linear {
    fn new(images: &[u64; 64]) -> Self {
        let mut tables = [[0; 256]; 8];
        for (table, images) in tables.iter_mut().zip(images.chunks(8)) {
            for byte in 1..256usize {
                table[byte] = table[byte & (byte - 1)] ^ images[byte.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    fn apply(&self, word: u64) -> u64 {
        self.0.iter().zip(word.to_le_bytes()).fold(0, |image, (table, byte)| image ^ table[usize::from(byte)])
    }
}

struct Field {
    to_polynomial: Linear,
    to_nimber: Linear,
    /// The modulus, and x^128 divided by it, both without their term x^64.
    modulus: u64,
    reciprocal: u64,
}

static FIELD: LazyLock<Field> = LazyLock::new(|| {
    // Any nimber outside the subfield of 32 bits has 64 independent powers, and can play the part of x.
    let mut power = 1;
    let powers: [u64; 64] = std::array::from_fn(|_| {
        let next = by_definition(power, 1 << 32, 64);
        std::mem::replace(&mut power, next)
    });
    let to_polynomial = Linear::new(&inverted(&powers));
    // `power` is now x^64, which equals the lower terms of the modulus.
    let modulus = to_polynomial.apply(power);
    Field { to_polynomial, to_nimber: Linear::new(&powers), modulus, reciprocal: reciprocal(modulus) }
});

/// The polynomial of each bit of a nimber, from the nimber of each power of x, by Gauss-Jordan elimination.
fn inverted(powers: &[u64; 64]) -> [u64; 64] {
    // Each row is a nimber and its polynomial.
    let mut rows: [(u64, u64); 64] = std::array::from_fn(|degree| (powers[degree], 1 << degree));
    for bit in 0..64 {
        let has_bit = |nimber: u64| nimber >> bit & 1 == 1;
        let pivot = (bit..64).find(|&row| has_bit(rows[row].0)).expect("the powers are a basis");
        rows.swap(bit, pivot);
        let (nimber, polynomial) = rows[bit];
        for (index, row) in rows.iter_mut().enumerate() {
            if index != bit && has_bit(row.0) {
                row.0 ^= nimber;
                row.1 ^= polynomial;
            }
        }
    }
    rows.map(|(_, polynomial)| polynomial)
}

/// x^128 over the modulus, by long division. The modulus and the result both lack their term x^64.
fn reciprocal(modulus: u64) -> u64 {
    let mut quotient = 0;
    let mut rest = modulus;
    for _ in 0..64 {
        let digit = rest >> 63;
        quotient = quotient << 1 | digit;
        rest = (rest << 1) ^ (modulus * digit);
    }
    quotient
}

/// The product of two nimbers of so many bits, a power of two.
fn by_definition(a: u64, b: u64, bits: u32) -> u64 {
    if a <= 1 || b <= 1 {
        return a * b;
    }
    let half = bits / 2;
    let [(a1, a0), (b1, b0)] = [a, b].map(|x| (x >> half, x & ((1 << half) - 1)));
    let low = by_definition(a0, b0, half);
    let mixed = by_definition(a0 ^ a1, b0 ^ b1, half);
    let high = by_definition(a1, b1, half);
    let carried = by_definition(high, 1 << (half - 1), half);
    (mixed ^ low) << half ^ low ^ carried
}

impl Field {
    /// The product of two polynomials, by Barrett's reduction.
    #[inline]
    fn multiply(&self, a: u64, b: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if std::arch::is_x86_feature_detected!("pclmulqdq") {
            // SAFETY: the processor has the instruction.
            return unsafe { self.multiply_x86(a, b) };
        }
        self.multiply_portable(a, b)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "pclmulqdq")]
    fn multiply_x86(&self, a: u64, b: u64) -> u64 {
        use std::arch::x86_64::{
            _mm_clmulepi64_si128 as clmul, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_xor_si128 as xor,
        };
        let vector = |word: u64| _mm_cvtsi64_si128(word as i64);
        let product = clmul::<0x00>(vector(a), vector(b));
        let quotient = xor(product, clmul::<0x01>(product, vector(self.reciprocal)));
        _mm_cvtsi128_si64(xor(product, clmul::<0x01>(quotient, vector(self.modulus)))) as u64
    }

    fn multiply_portable(&self, a: u64, b: u64) -> u64 {
        let product = carryless(a, b);
        let quotient = (product ^ carryless((product >> 64) as u64, self.reciprocal)) >> 64;
        (product ^ carryless(quotient as u64, self.modulus)) as u64
    }
}

/// The product of two polynomials over GF(2), four bits at a time.
fn carryless(a: u64, b: u64) -> u128 {
    let mut multiples = [0; 16];
    for n in 1..16usize {
        multiples[n] = multiples[n & (n - 1)] ^ u128::from(a) << n.trailing_zeros();
    }
    (0..16).rev().fold(0, |product, digit| product << 4 ^ multiples[(b >> (4 * digit) & 15) as usize])
}

impl Nimber {
    /// The nim product of so many copies. Any nimber to the power 0 is 1.
    #[must_use]
    pub fn pow(self, exponent: u64) -> Self {
        let field = &*FIELD;
        let base = field.to_polynomial.apply(self.0);
        let power = (0..64 - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = field.multiply(power, power);
            if exponent >> bit & 1 == 1 { field.multiply(square, base) } else { square }
        });
        Self(field.to_nimber.apply(power))
    }

    /// The nimber whose product with this one is 1. Zero has none.
    pub fn inverse(self) -> Option<Self> {
        if self.is_zero() {
            return None;
        }
        // The other nimbers are a group of order 2^64 - 1.
        Some(self.pow(u64::MAX - 1))
    }

    /// The one nimber whose square this is.
    #[must_use]
    pub fn sqrt(self) -> Self {
        self.pow(1 << 63)
    }
}

impl Mul for Nimber {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let field = &*FIELD;
        let a = field.to_polynomial.apply(self.0);
        let b = field.to_polynomial.apply(other.0);
        Self(field.to_nimber.apply(field.multiply(a, b)))
    }
}

impl MulAssign for Nimber {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

impl Div for Nimber {
    type Output = Self;

    /// # Panics
    /// If `other` is zero, as for integers. [`Nimber::inverse`] does not.
    fn div(self, other: Self) -> Self {
        self.mul(other.inverse().expect("attempt to divide a nimber by zero"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_products_are_the_mex_that_defines_them() {
        let product = |a, b| Nimber(a) * Nimber(b);
        for (a, b) in (0..24).flat_map(|a| (0..24).map(move |b| (a, b))) {
            let options =
                (0..a).flat_map(|x| (0..b).map(move |y| product(x, b) + product(a, y) + product(x, y)));
            assert_eq!(product(a, b), crate::mex(options));
        }
    }

    #[test]
    fn both_paths_agree_with_the_recursion() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let [a, b] = [(); 2].map(|()| Nimber(random.u64(..) >> random.u32(..8) | 1));
            assert_eq!((a * b).0, by_definition(a.0, b.0, 64));
            assert_eq!(FIELD.multiply_portable(a.0, b.0), FIELD.multiply(a.0, b.0));
            assert_eq!([a * b / b, a.sqrt() * a.sqrt(), a.pow(3)], [a, a, a * a * a]);
        }
        assert_eq!((Nimber::ZERO.inverse(), Nimber::ZERO.pow(0)), (None, Nimber(1)));
    }
}
