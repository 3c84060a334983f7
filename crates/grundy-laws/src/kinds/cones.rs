//! Outcomes that change at a line of quadratic irrational slope, as in the game of Euclid. The sign of
//! a quadratic form tells the side of the line.

use super::halves::{self, Half};
use crate::fit::{Fit, Subject, linear};

const LARGEST_COEFFICIENT: i64 = 12;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    halves::fit(subject, cone)
}

fn cone(half: &Half) -> Option<(String, u32)> {
    let (Half { smaller, larger, points }, range) = (half, -LARGEST_COEFFICIENT..=LARGEST_COEFFICIENT);
    let inner: Vec<_> = points.iter().filter(|&&(a, b, _)| 0 < a && a < b).collect();
    let lost = inner.iter().filter(|point| !point.2).count();
    (8 * lost.min(inner.len() - lost) >= inner.len().max(64)).then_some(())?;

    let forms = range
        .clone()
        .flat_map(|p| range.clone().map(move |q| (p, q)))
        .flat_map(|(p, q)| range.clone().map(move |r| [p, q, r]));
    let is_irrational = |&[p, q, r]: &[i64; 3]| {
        (q * q - 4 * p * r).checked_isqrt().is_some_and(|root| root * root != q * q - 4 * p * r)
    };
    let is_right = |[p, q, r]: [i64; 3], shift: i64, &(a, b, wins): &(i64, i64, bool)| {
        let (a, b) = (a + shift, b + shift);
        (p * b * b + q * a * b + r * a * a > 0) == wins
    };
    let (form, shift) = (forms.filter(is_irrational).flat_map(|form| [(form, 0), (form, 1)]))
        .filter(|&(form, shift)| inner.iter().rev().all(|point| is_right(form, shift, point)))
        .min_by_key(|(form, shift)| form.iter().map(|it| it.abs()).sum::<i64>() + 2 * shift)?;

    let [a, b] = [smaller, larger].map(|name| format!("({})", linear(&[(1, name)], shift)));
    let squares = [format!("{b} * {b}"), format!("{a} * {b}"), format!("{a} * {a}")];
    let side = |sign: i64| linear(&[0, 1, 2].map(|term| ((sign * form[term]).max(0), &*squares[term])), 0);
    let (mut test, mut cost) = (format!("{} > {}", side(1), side(-1)), 7);
    // The edges of the half may have outcomes of their own.
    for (other, edge) in [(*larger, (|a, b| a == b) as fn(i64, i64) -> bool), ("0", |a, _| a == 0)] {
        if let Some((.., wins)) =
            points.iter().find(|point| edge(point.0, point.1) && !is_right(form, shift, point))
        {
            test = if *wins {
                format!("{smaller} == {other} or ({test})")
            } else {
                format!("{smaller} != {other} and ({test})")
            };
            cost += 2;
        }
    }
    Some((test, cost))
}
