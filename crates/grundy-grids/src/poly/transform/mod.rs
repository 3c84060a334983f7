//! Cyclic convolution modulo a prime below 2^31, by a number-theoretic transform.
//!
//! A polynomial modulo `x^2n - r^2` is known from its remainders modulo `x^n - r` and `x^n + r`. So:
//!
//! ```text
//! split both factors of a product modulo x^points - 1, until each block is one row of 8 coefficients
//! multiply each pair of rows as at school, modulo its own x^8 - r
//! merge the products, level by level
//! ```
//!
//! Stopping at rows makes every step the same sum on 8 lanes, which is one vector register.
//! Block `k` of any level splits by `roots[k]` into blocks `2k` and `2k + 1`, so one table serves every size.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod field;

use field::{Factor, Field, LANES, Lanes, Row};

use super::modular::{inverse, multiply};

/// The roots of unity modulo one prime, as many as the longest convolution so far has needed.
pub(super) struct Transform {
    field: Field,
    roots: Vec<Factor>,
    inverse_roots: Vec<Factor>,
}

impl Transform {
    pub fn new(prime: u32) -> Self {
        let field = Field::new(prime);
        Self { field, roots: vec![field.factor(1)], inverse_roots: vec![field.factor(1)] }
    }

    /// The product of `a` and `b` modulo `x^points - 1`. Both are reduced and have `points` coefficients,
    /// which is a power of two, at least 8, that divides the prime less one.
    pub fn convolution(&mut self, mut a: Vec<u32>, mut b: Vec<u32>) -> Vec<u32> {
        let (left, _) = a.as_chunks_mut();
        let (right, _) = b.as_chunks_mut();
        self.extend_roots(left.len() / 2);
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = avx2::Avx2::detect(self.field) {
            lanes.multiply(self, left, right);
            return a;
        }
        self.multiply(self.field, left, right);
        a
    }

    /// Leaves the product in `left`, and spoils `right`.
    #[inline(always)]
    fn multiply(&self, lanes: impl Lanes, left: &mut [Row], right: &mut [Row]) {
        // Merging doubles the values at each level, and the product of rows divides them by 2^32.
        let prime = u64::from(self.field.prime);
        let inverse_of_rows = prime - (prime - 1) / left.len() as u64;
        let scale = self.field.factor(multiply(1 << 32, inverse_of_rows, prime));
        split(lanes, left, &self.roots);
        split(lanes, right, &self.roots);
        for (index, (left, right)) in left.iter_mut().zip(right).enumerate() {
            let root = self.roots[index / 2];
            let root = if index % 2 == 0 { root } else { self.field.negative(root) };
            *left = lanes.times(row_product(lanes, left, *right, root), scale);
        }
        merge(lanes, left, &self.inverse_roots);
    }

    /// Doubles the tables until they have `count` roots. A new half is the old one times a root of unity
    /// of twice the order, which keeps `roots[2k]^2 = roots[k] = -roots[2k + 1]^2`.
    fn extend_roots(&mut self, count: usize) {
        let field = self.field;
        let prime = u64::from(field.prime);
        while self.roots.len() < count {
            let known = self.roots.len();
            let root = field.root_of_unity(4 * known as u64);
            for (table, step) in [(&mut self.roots, root), (&mut self.inverse_roots, inverse(root, prime))] {
                let step = field.factor(step);
                table.extend_from_within(..);
                for root in &mut table[known..] {
                    *root = field.factor(field.product(root.value, step).into());
                }
            }
        }
    }
}

#[inline(always)]
fn split(lanes: impl Lanes, rows: &mut [Row], roots: &[Factor]) {
    for level in (0..rows.len().ilog2()).rev() {
        for (block, &root) in rows.chunks_exact_mut(2 << level).zip(roots) {
            let (low, high) = block.split_at_mut(1 << level);
            for (low, high) in low.iter_mut().zip(high) {
                let turned = lanes.times(*high, root);
                *high = lanes.subtract(*low, turned);
                *low = lanes.add(*low, turned);
            }
        }
    }
}

/// Undoes [`split`], but for a factor of two at each level.
#[inline(always)]
fn merge(lanes: impl Lanes, rows: &mut [Row], inverse_roots: &[Factor]) {
    for level in 0..rows.len().ilog2() {
        for (block, &root) in rows.chunks_exact_mut(2 << level).zip(inverse_roots) {
            let (low, high) = block.split_at_mut(1 << level);
            for (low, high) in low.iter_mut().zip(high) {
                let difference = lanes.subtract(*low, *high);
                *low = lanes.add(*low, *high);
                *high = lanes.times(difference, root);
            }
        }
    }
}

/// The product of two rows modulo `x^8 - root`, divided by 2^32.
#[inline(always)]
fn row_product(lanes: impl Lanes, left: &Row, right: Row, root: Factor) -> Row {
    // As x^8 is the root, `right * x^shift` is a window on these two rows.
    let wrapped = [lanes.times(right, root), right];
    let shifted = |shift: usize| {
        let mut window = [0; LANES];
        window.copy_from_slice(&wrapped.as_flattened()[LANES - shift..][..LANES]);
        window
    };
    let (weights, _) = left.as_chunks();
    let lower = lanes.weighted_sum(&weights[0], [shifted(0), shifted(1), shifted(2), shifted(3)]);
    let upper = lanes.weighted_sum(&weights[1], [shifted(4), shifted(5), shifted(6), shifted(7)]);
    lanes.add(lower, upper)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poly::modular::power;
    use crate::poly::odd::PRIMES;

    fn school_convolution(a: &[u32], b: &[u32], prime: u32) -> Vec<u32> {
        let mut sums = vec![0; a.len()];
        for (i, &left) in a.iter().enumerate() {
            for (j, &right) in b.iter().enumerate() {
                sums[(i + j) % a.len()] += u128::from(left) * u128::from(right);
            }
        }
        sums.iter().map(|sum| (sum % u128::from(prime)) as u32).collect()
    }

    #[test]
    fn every_cpu_gives_the_school_convolution() {
        let mut rng = fastrand::Rng::with_seed(1);
        for prime in PRIMES {
            let mut transform = Transform::new(prime);
            for points in [8, 64, 16, 512, 32] {
                // Residues just below the prime come nearest to overflow.
                for least in [0, prime - 2] {
                    let mut a: Vec<_> = (0..points).map(|_| rng.u32(least..prime)).collect();
                    let mut b: Vec<_> = (0..points).map(|_| rng.u32(least..prime)).collect();
                    let expected = school_convolution(&a, &b, prime);
                    assert_eq!(transform.convolution(a.clone(), b.clone()), expected);
                    transform.multiply(transform.field, a.as_chunks_mut().0, b.as_chunks_mut().0);
                    assert_eq!(a, expected);
                }
            }
        }
    }

    #[test]
    fn every_prime_has_the_roots_of_the_longest_product() {
        for prime in PRIMES {
            let root = Field::new(prime).root_of_unity(1 << 24);
            assert_eq!(power(root, 1 << 23, prime.into()), u64::from(prime) - 1);
        }
    }
}
