//! Lost positions on a Beatty line, as in Wythoff's game. Their coordinates differ by each d of an
//! arithmetic progression, and the smaller is the floor of d times a quadratic irrational. Since
//! floor(d·√D) is isqrt(D·d²), no rounding is involved. A sequence may be such a floor too.

use super::halves::{self, Condition, Half};
use crate::code::{Builtin, Expr, linear, shifted};
use crate::fit::Fit;
use crate::subject::Subject;

/// With this, D·d² fits in 128 bits for every d up to 10^18.
const LARGEST_RADICAND: i64 = 160;
const LARGEST_DIVISOR: i64 = 32;
/// A shorter sequence lies on too many lines.
const FEWEST_TERMS: usize = 24;

#[derive(Clone, Copy)]
struct Lost {
    smaller: i64,
    difference: i64,
}

/// The smaller coordinate is (p·m ± isqrt(radicand·m²) + c) // q, where m is d + shift.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    radicand: i64,
    q: i64,
    p: i64,
    shift: i64,
    c: i64,
    /// -1 if the root is taken away, and else 1.
    sign: i64,
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    halves::fit(subject, condition)
}

/// The law that a sequence is the floor of n times a quadratic irrational.
pub(super) fn fit_sequence(subject: &Subject) -> Option<Fit> {
    let table = subject.table;
    let late = table.entries().filter(|(point, _)| !table.is_early(point, subject.few()));
    let terms: Vec<_> = late.map(|(point, value)| Lost { smaller: value, difference: point[0] }).collect();
    let last = *terms.last().filter(|_| terms.len() >= FEWEST_TERMS && !subject.is_test())?;
    let rises = terms.windows(2).all(|pair| pair[0].smaller <= pair[1].smaller);
    if !rises
        || terms[0].smaller < 0
        || last.smaller < FEWEST_TERMS as i64 / 2
        || (last.smaller | last.difference) >> 24 != 0
    {
        return None;
    }
    let line =
        lines_near(last).filter_map(|line| line.through(&terms)).min_by_key(|line| (line.cost(), *line))?;
    let fit = subject.formula(line.smaller_at(&subject.coordinate(0)), 5 + line.cost());
    Some(Fit { is_thin: true, ..fit }.early(subject.few()))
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
    let fractions = (1..=LARGEST_DIVISOR).flat_map(|q| (-16..=16).flat_map(move |p| [(q, p, 1), (q, p, -1)]));
    fractions.flat_map(move |(q, p, sign)| {
        let [least, most] = [-4 * sign, 4 * sign].map(|slack| {
            let root = q as f64 * (far.smaller + slack) as f64 / far.difference as f64 - p as f64;
            (sign as f64 * root).max(0.0).powi(2) as i64
        });
        let radicands = least.max(2)..=(most + 1).min(LARGEST_RADICAND);
        let irrational = radicands.filter(|radicand| radicand.isqrt().pow(2) != *radicand);
        irrational
            .flat_map(move |radicand| (-2..=2).map(move |shift| Line { radicand, q, p, shift, c: 0, sign }))
    })
}

impl Line {
    /// The line with the smallest constant that takes it through all these positions.
    fn through(self, lost: &[Lost]) -> Option<Self> {
        let Self { radicand, q, p, shift, sign, .. } = self;
        let mut least = -2 * q;
        let mut most = 2 * q;
        for position in lost {
            let m = position.difference + shift;
            let needed = q * position.smaller - p * m - sign * (radicand * m * m).isqrt();
            least = least.max(needed);
            most = most.min(needed + q - 1);
            if least > most {
                return None;
            }
        }
        Some(Self { c: 0.clamp(least, most), ..self })
    }

    fn cost(&self) -> u32 {
        let Self { radicand, q, p, shift, c, sign } = *self;
        let extras = 3 * shift.unsigned_abs() as u32 + 2 * u32::from(c != 0) + u32::from(sign < 0);
        radicand.ilog2() + (q + p.abs()).ilog2() + extras
    }

    fn smaller_at(&self, difference: &Expr) -> Expr {
        let m = &shifted(difference, self.shift);
        let root = Builtin::Isqrt.of([Expr::from(self.radicand) * m * m]);
        let sum = linear(&[(self.sign, &root), (self.p, m)], self.c);
        if self.q == 1 { sum } else { sum / self.q }
    }
}
