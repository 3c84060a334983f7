//! Polynomials modulo a prime below 2^63, a word for each coefficient.
//!
//! A product is found over the integers, by number-theoretic transforms modulo as many small primes as
//! its coefficients need, and put together by Garner's form of the Chinese remainder theorem.

use hashbrown::HashMap;
use tfhe_ntt::prime32::Plan;

use super::{Poly, Ring, trimmed};

/// Each is 1 modulo 2^25, so it has transforms of 2^24 points. Their product exceeds 2^153.
const PRIMES: [u32; 5] = [2_113_929_217, 2_013_265_921, 1_811_939_329, 1_711_276_033, 1_107_296_257];

pub(crate) struct Odd {
    prime: u64,
    plans: HashMap<(usize, u32), Plan>,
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

fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = multiply(power, power, modulus);
        if exponent >> bit & 1 == 1 { multiply(square, base, modulus) } else { square }
    })
}

fn inverse(number: u64, prime: u64) -> u64 {
    power(number, prime - 2, prime)
}

pub(crate) fn is_prime(number: u64) -> bool {
    tfhe_ntt::prime::is_prime64(number)
}

impl Odd {
    pub fn new(prime: u64) -> Self {
        Self { prime, plans: HashMap::new() }
    }

    /// The product over the integers, modulo one of [`PRIMES`].
    fn convolution(&mut self, a: &[u64], b: &[u64], small: u32) -> Vec<u32> {
        let points = (a.len() + b.len() - 1).next_power_of_two();
        let new =
            || Plan::try_new(points, small).expect("the limit on sides keeps products within 2^24 points");
        let plan = self.plans.entry((points, small)).or_insert_with(new);
        let one = Multiplier::new(1, small.into());
        let [mut a, b] = [a, b].map(|poly| {
            let mut values = vec![0; points];
            values
                .iter_mut()
                .zip(poly)
                .for_each(|(value, &coefficient)| *value = one.add(0, coefficient) as u32);
            plan.fwd(&mut values);
            values
        });
        plan.mul_assign_normalize(&mut a, &b);
        plan.inv(&mut a);
        a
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
        let (mut digits, mut place) = (Vec::<Vec<u32>>::new(), 1);
        for small in PRIMES.into_iter().take(bits.div_ceil(30) as usize) {
            let mut digit = self.convolution(a, b, small);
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
