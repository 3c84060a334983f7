//! The nullity of a rectangle or torus with the usual stencil, modulo a prime.
//!
//! Pressing is `1 + A + B`, where `A` and `B` are the adjacency matrices of the two sides. By the
//! Cecioni-Frobenius theorem its nullity is the sum of `deg gcd(a(x), b(-1 - x))` over the invariant
//! factors `a` of `A` and `b` of `B`. Those of paths and cycles are Chebyshev polynomials:
//! `F(0) = 0`, `F(1) = 1`, `F(n + 1) = x F(n) - F(n - 1)`.

use grundy_base::{Exhausted, Ticker};

use crate::poly::{Arithmetic, Binary, Odd, Poly, Ring};

/// The limit on the shorter side.
pub(super) const WIDEST: u64 = 8_000_000;

pub(super) fn nullity(
    width: u64,
    length: u64,
    torus: bool,
    prime: u64,
    ticker: &mut Ticker,
) -> Result<u64, Exhausted> {
    // Measured at the peak, with room to spare: the transforms, their tables and the matrices.
    let _lease = ticker.meter().lease(width * if prime == 2 { 8 } else { 400 })?;
    ticker.meter().restart_count(Some(if torus { 2 * width } else { width }));
    match prime {
        2 => by_gcd(&mut Arithmetic { ring: Binary, ticker }, width, length, torus),
        _ => by_gcd(&mut Arithmetic { ring: Odd::new(prime), ticker }, width, length, torus),
    }
}

fn by_gcd<R: Ring>(
    arithmetic: &mut Arithmetic<R>,
    width: u64,
    length: u64,
    torus: bool,
) -> Result<u64, Exhausted> {
    let across = Side { arithmetic, x: &[(1, 1)], modulo: None }.invariant_factors(width, torus)?;
    // Each factor divides the last, so the long side is needed only modulo that one.
    let largest = &across[across.len() - 1];
    let power = arithmetic.sum([(1, 2 * R::length(largest), &[1])]);
    let modulo =
        if length > width { Some((&largest[..], arithmetic.quotient(&power, largest)?)) } else { None };
    let along = Side { arithmetic, x: &[(-1, 0), (-1, 1)], modulo }.invariant_factors(length, torus)?;
    let mut degrees = 0;
    for (a, copies) in across.chunk_by(PartialEq::eq).map(|same| (&same[0], same.len())) {
        for same in along.chunk_by(PartialEq::eq) {
            degrees += copies * same.len() * (R::length(&arithmetic.gcd(a.clone(), same[0].clone())?) - 1);
        }
    }
    Ok(degrees as u64)
}

/// The polynomials of one side.
struct Side<'a, 't, R> {
    arithmetic: &'a mut Arithmetic<'t, R>,
    /// What stands for x, as coefficients and their degrees.
    x: &'a [(i64, usize)],
    /// A polynomial to reduce by, and `x^(2 * its length)` divided by it (Barrett).
    modulo: Option<(&'a [u64], Poly)>,
}

impl<R: Ring> Side<'_, '_, R> {
    fn invariant_factors(&mut self, cells: u64, torus: bool) -> Result<Vec<Poly>, Exhausted> {
        // A press reaches no cell twice, so a cycle of one or two cells is a path.
        if !torus || cells <= 2 {
            return Ok(vec![self.chebyshev(cells)?.1]);
        }
        let (low, high) = self.chebyshev(cells / 2)?;
        Ok(if cells % 2 == 1 {
            let least = self.arithmetic.sum([(1, 0, &low), (1, 0, &high)]);
            vec![least.clone(), self.times_x_plus(-2, &least)]
        } else if self.arithmetic.ring.prime() == 2 {
            vec![self.times_x_plus(0, &low); 2]
        } else {
            vec![low.clone(), self.times_x_plus(2, &self.times_x_plus(-2, &low))]
        })
    }

    fn times_x_plus(&self, constant: i64, a: &[u64]) -> Poly {
        let start = self.arithmetic.sum([(constant, 0, a)]);
        self.x
            .iter()
            .fold(start, |sum, &(factor, shift)| self.arithmetic.sum([(1, 0, &sum), (factor, shift, a)]))
    }

    /// `F(n)` and `F(n + 1)`, by doubling.
    fn chebyshev(&mut self, n: u64) -> Result<(Poly, Poly), Exhausted> {
        let mut low = Poly::new();
        let mut high = vec![1];
        for bit in (0..=n.ilog2()).rev() {
            let lucas = self.arithmetic.sum([(2, 0, &high), (-1, 0, &self.times_x_plus(0, &low))]);
            let [sum, difference] = [1, -1].map(|sign| self.arithmetic.sum([(1, 0, &high), (sign, 0, &low)]));
            low = self.product(&low, &lucas)?;
            high = self.product(&sum, &difference)?;
            if n >> bit & 1 == 1 {
                let next = self.arithmetic.sum([(1, 0, &self.times_x_plus(0, &high)), (-1, 0, &low)]);
                low = high;
                high = next;
            }
        }
        Ok((low, high))
    }

    /// Its factors may be a degree or two above reduced.
    fn product(&mut self, a: &[u64], b: &[u64]) -> Result<Poly, Exhausted> {
        let product = self.arithmetic.product(a, b)?;
        let Some((modulus, reciprocal)) = &self.modulo else { return Ok(product) };
        let degree = R::length(modulus) - 1;
        let quotient =
            R::above(&self.arithmetic.product(&R::above(&product, degree), reciprocal)?, degree + 2);
        let multiple = self.arithmetic.product(&quotient, modulus)?;
        Ok(self.arithmetic.sum([(1, 0, &product), (-1, 0, &multiple)]))
    }
}
