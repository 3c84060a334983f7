//! Lost positions on a Beatty line, as in Wythoff's game. Their coordinates differ by each d of an
//! arithmetic progression, and the smaller is the floor of d times a quadratic irrational. Since
//! floor(d·√D) is isqrt(D·d²), no rounding is involved.

use super::halves::{self, Half};
use crate::fit::{Fit, Subject, linear};

/// With this, D·d² fits in 128 bits for every d up to 10^18.
const LARGEST_RADICAND: i64 = 160;
const LARGEST_DIVISOR: i64 = 32;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    halves::fit(subject, line)
}

fn line(half: &Half) -> Option<(String, u32)> {
    let lost: Vec<_> = half.points.iter().filter(|point| !point.2).map(|&(a, b, _)| (a, b - a)).collect();
    let [(_, first), (_, second), _, _, .., (last_a, last)] = lost[..] else { return None };
    let step = second - first;
    (step > 0 && lost.windows(2).all(|pair| pair[1].1 - pair[0].1 == step)).then_some(())?;

    // The smaller coordinate is (p·m + isqrt(radicand·m²) + c) // q, where m is d + shift.
    let fitted = |q: i64, p: i64, radicand: i64, shift: i64| {
        let mut needed =
            lost.iter().map(|&(a, d)| q * a - p * (d + shift) - (radicand * (d + shift).pow(2)).isqrt());
        let (least, most) = needed.try_fold((-2 * q, 2 * q), |(least, most), c| {
            Some((least.max(c), most.min(c + q - 1))).filter(|(least, most)| least <= most)
        })?;
        let c = 0.clamp(least, most);
        let size = radicand.ilog2()
            + (q + p.abs()).ilog2()
            + 3 * shift.unsigned_abs() as u32
            + 2 * u32::from(c != 0);
        Some((size, radicand, [q, p, shift, c]))
    };
    let candidates =
        (1..=LARGEST_DIVISOR).flat_map(|q| (-16..=16).map(move |p| (q, p))).flat_map(|(q, p)| {
            let [least, most] = [-4, 4].map(|slack| {
                (q as f64 * (last_a + slack) as f64 / last as f64 - p as f64).max(0.0).powi(2) as i64
            });
            let radicands = (least.max(2)..=(most + 1).min(LARGEST_RADICAND))
                .filter(|radicand| radicand.isqrt().pow(2) != *radicand);
            radicands.flat_map(move |radicand| (-2..=2).map(move |shift| (q, p, radicand, shift)))
        });
    let (size, radicand, [q, p, shift, c]) =
        candidates.filter_map(|(q, p, radicand, shift)| fitted(q, p, radicand, shift)).min()?;

    let difference = format!("{} - {}", half.larger, half.smaller);
    let m = format!("({})", linear(&[(1, &difference)], shift));
    let sum = linear(&[(1, &format!("isqrt({radicand} * {m} * {m})")), (p, &m)], c);
    let off_line = format!("{} != {}", half.smaller, if q == 1 { sum } else { format!("({sum}) // {q}") });
    let off_step =
        if step == 1 { String::new() } else { format!("({difference}) % {step} != {} or ", first % step) };
    Some((off_step + &off_line, 5 + size))
}
