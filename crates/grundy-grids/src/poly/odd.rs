//! Polynomials modulo a prime below 2^63, a word for each coefficient.
//!
//! A product is found over the integers, by number-theoretic transforms modulo as many small primes as
//! its coefficients need, and put together by Garner's form of the Chinese remainder theorem.

use super::modular::{inverse, multiply};
use super::transform::Transform;
use super::{Poly, Ring, trimmed};

/// Each is 1 modulo 2^25, so it has transforms of 2^24 points. Their product exceeds 2^153.
pub(super) const PRIMES: [u32; 5] =
    [2_113_929_217, 2_013_265_921, 1_811_939_329, 1_711_276_033, 1_107_296_257];

pub(crate) struct Odd {
    prime: u64,
    /// One for each of [`PRIMES`].
    transforms: [Transform; PRIMES.len()],
}

/// Multiplication by one factor modulo one number, without division (Shoup).
#[derive(Clone, Copy)]
struct Multiplier {
    factor: u64,
    scaled: u64,
    modulus: u64,
}

impl Multiplier {
    fn new(factor: u64, modulus: u64) -> Self {
        Self { factor, scaled: ((u128::from(factor) << 64) / u128::from(modulus)) as u64, modulus }
    }

    /// `sum + factor * other`, where `sum` is reduced already.
    #[inline]
    fn add(self, sum: u64, other: u64) -> u64 {
        let reduced = |number: u64| number.min(number.wrapping_sub(self.modulus));
        let quotient = ((u128::from(other) * u128::from(self.scaled)) >> 64) as u64;
        reduced(
            sum + reduced(other.wrapping_mul(self.factor).wrapping_sub(quotient.wrapping_mul(self.modulus))),
        )
    }
}

impl Odd {
    pub fn new(prime: u64) -> Self {
        Self { prime, transforms: PRIMES.map(Transform::new) }
    }

    /// The product over the integers, modulo `PRIMES[index]`.
    fn convolution(&mut self, a: &[u64], b: &[u64], index: usize) -> Vec<u32> {
        let points = (a.len() + b.len() - 1).next_power_of_two();
        let one = Multiplier::new(1, PRIMES[index].into());
        let residues = |poly: &[u64]| {
            let mut residues = Vec::with_capacity(points);
            residues.extend(poly.iter().map(|&coefficient| one.add(0, coefficient) as u32));
            residues.resize(points, 0);
            residues
        };
        self.transforms[index].convolution(residues(a), residues(b))
    }
}

impl Ring for Odd {
    const SMALL: usize = 24;

    fn prime(&self) -> u64 {
        self.prime
    }

    fn length(a: &[u64]) -> usize {
        a.len()
    }

    fn ratio(&self, a: &[u64], b: &[u64]) -> u64 {
        multiply(a[a.len() - 1], inverse(b[b.len() - 1], self.prime), self.prime)
    }

    fn add(&self, a: &mut Poly, b: &[u64], factor: u64, shift: usize) {
        if factor == 0 || b.is_empty() {
            return;
        }
        a.resize(a.len().max(b.len() + shift), 0);
        let factor = Multiplier::new(factor, self.prime);
        a[shift..].iter_mut().zip(b).for_each(|(to, &from)| *to = factor.add(*to, from));
        while a.pop_if(|top| *top == 0).is_some() {}
    }

    fn above(a: &[u64], shift: usize) -> Poly {
        a.get(shift..).unwrap_or_default().to_vec()
    }

    fn product(&mut self, a: &[u64], b: &[u64]) -> Poly {
        let (a, b) = if a.len() < b.len() { (b, a) } else { (a, b) };
        if b.len() <= 16 {
            let mut product = Poly::new();
            b.iter().enumerate().rev().for_each(|(shift, &factor)| self.add(&mut product, a, factor, shift));
            return product;
        }
        let bits = b.len().ilog2() + 1 + 2 * ((self.prime - 1).ilog2() + 1);
        let mut product = vec![0; a.len() + b.len() - 1];
        // The integer is digit 0 + digit 1 * prime 0 + digit 2 * prime 0 * prime 1 + ...
        let mut digits = Vec::<Vec<u32>>::new();
        let mut place = 1;
        for (index, small) in PRIMES.into_iter().enumerate().take(bits.div_ceil(30) as usize) {
            let mut digit = self.convolution(a, b, index);
            digit.truncate(product.len());
            let small = u64::from(small);
            for (earlier, radix) in digits.iter().zip(PRIMES) {
                let divide = Multiplier::new(inverse(radix.into(), small), small);
                for (digit, &earlier) in digit.iter_mut().zip(earlier) {
                    *digit = divide.add(0, u64::from(*digit) + 2 * small - u64::from(earlier)) as u32;
                }
            }
            let worth = Multiplier::new(place, self.prime);
            product.iter_mut().zip(&digit).for_each(|(to, &digit)| *to = worth.add(*to, digit.into()));
            place = multiply(place, small, self.prime);
            digits.push(digit);
        }
        trimmed(product)
    }
}
