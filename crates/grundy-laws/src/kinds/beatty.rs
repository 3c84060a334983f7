//! Lost positions on a Beatty line, as in Wythoff's game. Their coordinates differ by each d of an
//! arithmetic progression, and the smaller is the floor of d times a quadratic irrational. Since
//! floor(d·√D) is isqrt(D·d²), no rounding is involved.

use super::halves::{self, Condition, Half};
use crate::code::{Builtin, Expr, linear, shifted};
use crate::fit::Fit;
use crate::subject::Subject;

/// With this, D·d² fits in 128 bits for every d up to 10^18.
const LARGEST_RADICAND: i64 = 160;
const LARGEST_DIVISOR: i64 = 32;

#[derive(Clone, Copy)]
struct Lost {
    smaller: i64,
    difference: i64,
}

/// The smaller coordinate is (p·m + isqrt(radicand·m²) + c) // q, where m is d + shift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    radicand: i64,
    q: i64,
    p: i64,
    shift: i64,
    c: i64,
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    halves::fit(subject, condition)
}

fn condition(half: &Half) -> Option<Condition> {
    let lost: Vec<_> = (half.outcomes.iter())
        .filter(|outcome| !outcome.wins)
        .map(|outcome| Lost { smaller: outcome.smaller, difference: outcome.larger - outcome.smaller })
        .collect();
    let [first, second, _, _, .., last] = lost[..] else { return None };
    let step = second.difference - first.difference;
    let is_evenly_spaced = lost.windows(2).all(|pair| pair[1].difference - pair[0].difference == step);
    if step <= 0 || !is_evenly_spaced {
        return None;
    }
    let fitting = lines_near(last).filter_map(|line| line.through(&lost));
    let line = fitting.min_by_key(|line| (line.cost(), *line))?;

    let difference = &half.larger - &half.smaller;
    let mut test = half.smaller.differs_from(line.smaller_at(&difference));
    if step > 1 {
        test = (difference % step).differs_from(first.difference % step).or(test);
    }
    Some(Condition { test, cost: 5 + line.cost() })
}

/// The lines with no constant that pass close to a far position.
fn lines_near(far: Lost) -> impl Iterator<Item = Line> {
    let fractions = (1..=LARGEST_DIVISOR).flat_map(|q| (-16..=16).map(move |p| (q, p)));
    fractions.flat_map(move |(q, p)| {
        let [least, most] = [-4, 4].map(|slack| {
            let root = q as f64 * (far.smaller + slack) as f64 / far.difference as f64 - p as f64;
            root.max(0.0).powi(2) as i64
        });
        let radicands = least.max(2)..=(most + 1).min(LARGEST_RADICAND);
        let irrational = radicands.filter(|radicand| radicand.isqrt().pow(2) != *radicand);
        irrational.flat_map(move |radicand| (-2..=2).map(move |shift| Line { radicand, q, p, shift, c: 0 }))
    })
}

impl Line {
    /// The line with the smallest constant that takes it through all these positions.
    fn through(self, lost: &[Lost]) -> Option<Self> {
        let Self { radicand, q, p, shift, .. } = self;
        let mut least = -2 * q;
        let mut most = 2 * q;
        for position in lost {
            let m = position.difference + shift;
            let needed = q * position.smaller - p * m - (radicand * m * m).isqrt();
            least = least.max(needed);
            most = most.min(needed + q - 1);
            if least > most {
                return None;
            }
        }
        Some(Self { c: 0.clamp(least, most), ..self })
    }

    fn cost(&self) -> u32 {
        let Self { radicand, q, p, shift, c } = *self;
        radicand.ilog2() + (q + p.abs()).ilog2() + 3 * shift.unsigned_abs() as u32 + 2 * u32::from(c != 0)
    }

    fn smaller_at(&self, difference: &Expr) -> Expr {
        let m = &shifted(difference, self.shift);
        let root = Builtin::Isqrt.of([Expr::from(self.radicand) * m * m]);
        let sum = linear(&[(1, &root), (self.p, m)], self.c);
        if self.q == 1 { sum } else { sum / self.q }
    }
}
