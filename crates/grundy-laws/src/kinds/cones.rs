//! Outcomes that change at a line of quadratic irrational slope, as in the game of Euclid. The sign of
//! a quadratic form tells the side of the line.

use super::halves::{self, Condition, Half, Outcome};
use crate::code::{Expr, linear, shifted};
use crate::fit::Fit;
use crate::subject::Subject;

const LARGEST_COEFFICIENT: i64 = 12;

/// The first player wins if p·b² + q·ab + r·a² > 0, where a and b are the coordinates in order, plus `shift`.
struct Cone {
    coefficients: [i64; 3],
    shift: i64,
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    halves::fit(subject, condition)
}

fn condition(half: &Half) -> Option<Condition> {
    let is_inner = |outcome: &&Outcome| 0 < outcome.smaller && outcome.smaller < outcome.larger;
    let inner: Vec<_> = half.outcomes.iter().filter(is_inner).collect();
    let lost = inner.iter().filter(|outcome| !outcome.wins).count();
    let rarer = lost.min(inner.len() - lost);
    if 8 * rarer < inner.len().max(64) {
        return None;
    }
    let fitting = cones().filter(|cone| inner.iter().rev().all(|outcome| cone.explains(outcome)));
    let cone = fitting.min_by_key(Cone::size)?;

    let mut test = cone.test(half);
    let mut cost = 7;
    // The edges of the half, where the smaller coordinate is the larger or 0, may have outcomes of their own.
    let wrong = half.outcomes.iter().filter(|outcome| !cone.explains(outcome));
    let on_diagonal = wrong.clone().find(|outcome| outcome.smaller == outcome.larger);
    let on_axis = wrong.clone().find(|outcome| outcome.smaller == 0);
    for (edge, outcome) in [(&half.larger, on_diagonal), (&Expr::from(0), on_axis)] {
        let Some(outcome) = outcome else { continue };
        test = if outcome.wins {
            half.smaller.equals(edge).or(test)
        } else {
            half.smaller.differs_from(edge).and(test)
        };
        cost += 2;
    }
    Some(Condition { test, cost })
}

/// Every small cone whose slope is irrational.
fn cones() -> impl Iterator<Item = Cone> {
    let small = || -LARGEST_COEFFICIENT..=LARGEST_COEFFICIENT;
    let all = small().flat_map(move |p| small().flat_map(move |q| small().map(move |r| [p, q, r])));
    let is_irrational = |&[p, q, r]: &[i64; 3]| {
        let discriminant = q * q - 4 * p * r;
        discriminant >= 0 && discriminant.isqrt().pow(2) != discriminant
    };
    all.filter(is_irrational).flat_map(|coefficients| [0, 1].map(|shift| Cone { coefficients, shift }))
}

impl Cone {
    fn explains(&self, outcome: &Outcome) -> bool {
        let [p, q, r] = self.coefficients;
        let a = outcome.smaller + self.shift;
        let b = outcome.larger + self.shift;
        (p * b * b + q * a * b + r * a * a > 0) == outcome.wins
    }

    fn size(&self) -> i64 {
        self.coefficients.iter().map(|coefficient| coefficient.abs()).sum::<i64>() + 2 * self.shift
    }

    /// The negative terms go to the right side, so that no number is negative.
    fn test(&self, half: &Half) -> Expr {
        let a = &shifted(&half.smaller, self.shift);
        let b = &shifted(&half.larger, self.shift);
        let side = |sign: i64| {
            let [p, q, r] = self.coefficients.map(|coefficient| (sign * coefficient).max(0));
            linear(&[(p, &(b * b)), (q, &(a * b)), (r, &(a * a))], 0)
        };
        side(1).above(side(-1))
    }
}
