//! Residues modulo a prime below 2^31, a row at a time.

use std::array;

use crate::poly::modular::power;

pub(super) const LANES: usize = 8;
pub(super) type Row = [u32; LANES];

/// Arithmetic on each lane of rows of residues.
pub(super) trait Lanes: Copy {
    fn add(self, a: Row, b: Row) -> Row;

    fn subtract(self, a: Row, b: Row) -> Row;

    fn times(self, row: Row, factor: Factor) -> Row;

    /// The sum of `weights[i] * rows[i]`, divided by 2^32 (Montgomery). Four such products fit in 64 bits.
    fn weighted_sum(self, weights: &[u32; 4], rows: [Row; 4]) -> Row;
}

/// The residues modulo an odd prime below 2^31.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub prime: u32,
    /// The inverse of the prime modulo 2^32.
    pub reciprocal: u32,
}

/// A residue, and its ratio to the prime in 32 binary places, which saves a division in each product (Shoup).
#[derive(Clone, Copy)]
pub(super) struct Factor {
    pub value: u32,
    pub ratio: u32,
}

impl Field {
    pub fn new(prime: u32) -> Self {
        // The odd numbers modulo 2^32 are a group of order 2^31.
        Self { prime, reciprocal: prime.wrapping_pow((1 << 31) - 1) }
    }

    /// A root of unity whose order is exactly `order`, a power of two. Each is the square of the next.
    pub fn root_of_unity(self, order: u64) -> u64 {
        let prime = u64::from(self.prime);
        assert!((prime - 1).is_multiple_of(order), "{prime} has no root of unity of order {order}");
        let mut non_square = 2;
        while power(non_square, (prime - 1) / 2, prime) == 1 {
            non_square += 1;
        }
        power(non_square, (prime - 1) / order, prime)
    }

    pub fn factor(self, residue: u64) -> Factor {
        Factor { value: residue as u32, ratio: ((residue << 32) / u64::from(self.prime)) as u32 }
    }

    /// `factor` is not zero.
    pub fn negative(self, factor: Factor) -> Factor {
        Factor { value: self.prime - factor.value, ratio: !factor.ratio }
    }

    pub fn product(self, residue: u32, factor: Factor) -> u32 {
        let quotient = high_half(residue, factor.ratio);
        self.reduced(residue.wrapping_mul(factor.value).wrapping_sub(quotient.wrapping_mul(self.prime)))
    }

    /// The residue of a number below twice the prime.
    fn reduced(self, number: u32) -> u32 {
        number.min(number.wrapping_sub(self.prime))
    }
}

impl Lanes for Field {
    #[inline(always)]
    fn add(self, a: Row, b: Row) -> Row {
        array::from_fn(|lane| self.reduced(a[lane] + b[lane]))
    }

    #[inline(always)]
    fn subtract(self, a: Row, b: Row) -> Row {
        array::from_fn(|lane| self.reduced(a[lane] + self.prime - b[lane]))
    }

    #[inline(always)]
    fn times(self, row: Row, factor: Factor) -> Row {
        array::from_fn(|lane| self.product(row[lane], factor))
    }

    #[inline(always)]
    fn weighted_sum(self, weights: &[u32; 4], rows: [Row; 4]) -> Row {
        let mut sums = [0; LANES];
        for (&weight, row) in weights.iter().zip(rows) {
            for lane in 0..LANES {
                sums[lane] += u64::from(weight) * u64::from(row[lane]);
            }
        }
        // Taking away the multiple of the prime that has a sum's low half leaves a multiple of 2^32.
        let high_halves = sums.map(|sum| self.reduced((sum >> 32) as u32));
        let multiples = sums.map(|sum| high_half((sum as u32).wrapping_mul(self.reciprocal), self.prime));
        self.subtract(high_halves, multiples)
    }
}

fn high_half(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}
