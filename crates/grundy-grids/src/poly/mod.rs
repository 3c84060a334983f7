//! Polynomials over a prime field, with division and the gcd in little more than the time of a product.
//!
//! The half-gcd (Knuth and Schönhage): the quotients of Euclid's algorithm whose degrees add up to at
//! most k depend only on the top 2k + 1 coefficients.

mod binary;
mod carryless;
mod modular;
mod odd;
mod transform;

pub(crate) use binary::Binary;
use grundy_base::{Exhausted, Ticker};
pub(crate) use modular::is_prime;
pub(crate) use odd::Odd;

/// The polynomials over one field, as vectors of words. Zero is the empty vector.
pub(crate) trait Ring {
    /// Up to this many degrees, quadratic methods are the faster.
    const SMALL: usize;

    fn prime(&self) -> u64;

    /// The degree plus one.
    fn length(a: &[u64]) -> usize;

    /// The leading coefficient of `a` divided by that of `b`.
    fn ratio(&self, a: &[u64], b: &[u64]) -> u64;

    /// Adds `factor * x^shift * b` to `a`.
    fn add(&self, a: &mut Poly, b: &[u64], factor: u64, shift: usize);

    /// The quotient by `x^shift`.
    fn above(a: &[u64], shift: usize) -> Poly;

    fn product(&mut self, a: &[u64], b: &[u64]) -> Poly;
}

pub(crate) type Poly = Vec<u64>;
type Pair = [Poly; 2];
type Done<T> = Result<T, Exhausted>;

fn trimmed(mut a: Poly) -> Poly {
    a.truncate(a.iter().rposition(|&word| word != 0).map_or(0, |top| top + 1));
    a
}

/// A ring, and the count of the work done in it.
pub(crate) struct Arithmetic<'t, R> {
    pub ring: R,
    pub ticker: &'t mut Ticker,
}

impl<R: Ring> Arithmetic<'_, R> {
    /// The sum of the terms `factor * x^shift * a`, each given in that order.
    pub fn sum<const N: usize>(&self, terms: [(i64, usize, &[u64]); N]) -> Poly {
        let mut sum = Poly::new();
        for (factor, shift, a) in terms {
            self.ring.add(&mut sum, a, factor.rem_euclid(self.ring.prime() as i64) as u64, shift);
        }
        sum
    }

    pub fn product(&mut self, a: &[u64], b: &[u64]) -> Done<Poly> {
        self.ticker.spend(100 * (a.len() + b.len()) as u64)?;
        Ok(self.ring.product(a, b))
    }

    /// Takes `b * c * x^shift` from `a`.
    fn subtract_product(&mut self, a: &mut Poly, b: &[u64], c: &[u64], shift: usize) -> Done<()> {
        let product = self.product(b, c)?;
        self.ring.add(a, &product, self.ring.prime() - 1, shift);
        Ok(())
    }

    /// Clears the leading term of `a` with `b`, and returns the factor and shift that were added.
    fn clear_lead(&self, a: &mut Poly, b: &[u64]) -> (u64, usize) {
        let factor = self.ring.prime() - self.ring.ratio(a, b);
        let shift = R::length(a) - R::length(b);
        self.ring.add(a, b, factor, shift);
        (factor, shift)
    }

    /// Finds the upper half of the quotient, and then the lower.
    pub fn quotient(&mut self, a: &[u64], b: &[u64]) -> Done<Poly> {
        let Some(degree) = R::length(a).checked_sub(R::length(b)) else { return Ok(Poly::new()) };
        let idle = (R::length(b) - 1).saturating_sub(degree);
        let mut a = R::above(a, idle);
        let b = R::above(b, idle);
        if degree <= R::SMALL {
            let mut quotient = Poly::new();
            while R::length(&a) >= R::length(&b) {
                let (factor, shift) = self.clear_lead(&mut a, &b);
                self.ring.add(&mut quotient, &[1], self.ring.prime() - factor, shift);
            }
            return Ok(quotient);
        }
        let half = degree.div_ceil(2);
        let upper = self.quotient(&R::above(&a, half), &b)?;
        self.subtract_product(&mut a, &upper, &b, half)?;
        let mut quotient = self.quotient(&a, &b)?;
        self.ring.add(&mut quotient, &upper, 1, half);
        Ok(quotient)
    }

    pub fn remainder(&mut self, mut a: Poly, b: &[u64]) -> Done<Poly> {
        let quotient = self.quotient(&a, b)?;
        self.subtract_product(&mut a, &quotient, b, 0)?;
        Ok(a)
    }

    /// A greatest common divisor.
    pub fn gcd(&mut self, mut a: Poly, mut b: Poly) -> Done<Poly> {
        while !b.is_empty() {
            let rest = self.remainder(a, &b)?;
            let steps = self.half(&b, &rest, R::length(&b) / 2)?;
            [a, b] = self.apply(&steps, &[b, rest])?;
        }
        Ok(a)
    }

    /// The matrix, as two columns, of the steps of Euclid's algorithm that divide by something within
    /// `drop` degrees of `a`. The degree of `b` is below that of `a`.
    fn half(&mut self, a: &[u64], b: &[u64], drop: usize) -> Done<[Pair; 2]> {
        let idle = (R::length(a) - 1).saturating_sub(2 * drop);
        let pair = [R::above(a, idle), R::above(b, idle)];
        let least = R::length(&pair[0]).saturating_sub(drop).max(1);
        if drop <= R::SMALL || R::length(&pair[1]) < least {
            return Ok(self.plain_steps(pair, least));
        }
        let mut steps = self.half(&pair[0], &pair[1], drop / 2)?;
        let mut pair = self.apply(&steps, &pair)?;
        if R::length(&pair[1]) < least {
            return Ok(steps);
        }
        let quotient = self.quotient(&pair[0], &pair[1])?;
        self.ticker.advance(R::length(&quotient) as u64 - 1);
        for [upper, lower] in steps.iter_mut().chain([&mut pair]) {
            self.subtract_product(upper, &quotient, lower, 0)?;
            std::mem::swap(upper, lower);
        }
        let later = self.half(&pair[0], &pair[1], R::length(&pair[0]) - least)?;
        Ok([self.apply(&later, &steps[0])?, self.apply(&later, &steps[1])?])
    }

    /// Euclid's algorithm while the divisor is at least `least` long.
    fn plain_steps(&mut self, [mut a, mut b]: Pair, least: usize) -> [Pair; 2] {
        let mut steps = [[vec![1], vec![]], [vec![], vec![1]]];
        let start = R::length(&a);
        while R::length(&b) >= least {
            while R::length(&a) >= R::length(&b) {
                let (factor, shift) = self.clear_lead(&mut a, &b);
                steps.iter_mut().for_each(|[upper, lower]| self.ring.add(upper, lower, factor, shift));
            }
            std::mem::swap(&mut a, &mut b);
            steps.iter_mut().for_each(|column| column.swap(0, 1));
        }
        self.ticker.advance((start - R::length(&a)) as u64);
        steps
    }

    fn apply(&mut self, [left, right]: &[Pair; 2], [a, b]: &Pair) -> Done<Pair> {
        let mut row = |row: usize| {
            let mut sum = self.product(&left[row], a)?;
            let other = self.product(&right[row], b)?;
            self.ring.add(&mut sum, &other, 1, 0);
            Ok(sum)
        };
        Ok([row(0)?, row(1)?])
    }
}

#[cfg(test)]
mod tests {
    use grundy_base::{Budget, Meter};

    use super::*;

    /// Products against sums of shifts, and the gcd against clearing one term at a time.
    fn agrees_with_school<R: Ring>(ring: R, longest: usize) {
        let mut ticker = Ticker::new(&Meter::start(&Budget::default()));
        let mut arithmetic = Arithmetic { ring, ticker: &mut ticker };
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..20 {
            let ring = &arithmetic.ring;
            // Sparse factors give long quotients.
            let density = [1, 200][round % 2];
            let mut terms = [(); 3].map(|()| vec![(1, 0)]);
            for terms in &mut terms {
                let shifts =
                    (1..rng.usize(1..longest)).filter(|_| rng.u32(..density) == 0).collect::<Vec<_>>();
                terms.extend(shifts.into_iter().map(|shift| (rng.u64(..ring.prime()), shift)));
            }
            let times = |terms: &[(u64, usize)], a: &[u64]| {
                let mut sum = Poly::new();
                terms.iter().for_each(|&(factor, shift)| ring.add(&mut sum, a, factor, shift));
                sum
            };
            let first = times(&terms[0], &[1]);
            let common = times(&terms[2], &[1]);
            let mut a = times(&terms[0], &common);
            let mut b = times(&terms[1], &common);
            assert_eq!(arithmetic.product(&first, &common).unwrap(), a);
            assert_eq!(arithmetic.quotient(&a, &common).unwrap(), first);
            let gcd = arithmetic.gcd(a.clone(), b.clone()).unwrap();
            while !b.is_empty() {
                while R::length(&a) >= R::length(&b) {
                    arithmetic.clear_lead(&mut a, &b);
                }
                std::mem::swap(&mut a, &mut b);
            }
            assert_eq!(gcd, a);
        }
    }

    #[test]
    fn fast_arithmetic_is_school_arithmetic() {
        agrees_with_school(Binary, 8_000);
        for prime in [3, 65_537, 1_000_000_007, (1 << 63) - 25] {
            agrees_with_school(Odd::new(prime), 400);
        }
    }
}
