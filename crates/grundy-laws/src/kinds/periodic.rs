//! Periodic and arithmetic-periodic laws: g(n + p) = g(n) + s, where s may depend on n mod p.

use crate::fit::{Fit, Subject, abridged, linear, list};
use crate::guess::listed;
use crate::table::Table;

/// A repeat that starts later than this is more likely to be a lull.
const LATEST_START: i64 = 2_000;
/// Most exceptions before a constant end, which may be only a gap that is longer than the table.
const MOST_BEFORE_CONSTANT: usize = 12;
const ITEMS_SHOWN: usize = 120;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    let (low, end) = (table.lows[0], table.end(0));
    let mut fits = Vec::new();
    for order in if subject.is_test { 1..=1 } else { 1..=2 } {
        // Each longer period must start earlier than the last.
        let mut latest = low + ((end - low) / 2).min(LATEST_START);
        let mut last_break = end - 1;
        for period in 1..=(end - low - 2) / (order + 1) {
            let span = order * period;
            let breaks =
                |n: i64| n - span >= low && difference(table, n, period, order).is_some_and(|it| it != 0);
            if last_break - span >= latest && breaks(last_break) {
                continue;
            }
            let found = (low + span..end).rfind(|&n| breaks(n));
            last_break = found.unwrap_or(last_break);
            let start = found.map_or(low, |n| n - span + 1);
            if start <= latest && end - start >= span + period + 2 {
                fits.extend(repeating(subject, start, period, order == 2).filter(|_| {
                    let exceptions = table.cells.iter().filter(|&value| Some(value) != table.cells.last());
                    span > 1 || exceptions.count() <= MOST_BEFORE_CONSTANT
                }));
                latest = low + (start - low) / 2 - 1;
            }
            if latest < low {
                return fits;
            }
        }
    }
    fits
}

/// The first or second difference of the values a period apart.
fn difference(table: &Table, n: i64, period: i64, order: i64) -> Option<i64> {
    let step = |n: i64| Some(table.at(n)?.wrapping_sub(table.at(n - period)?));
    if order == 1 { step(n) } else { Some(step(n)?.wrapping_sub(step(n - period)?)) }
}

/// The law of a table that repeats from `start`.
pub(crate) fn repeating(subject: &Subject, start: i64, period: i64, rises: bool) -> Option<Fit> {
    let (table, n) = (subject.table, subject.names[0].as_str());
    // g(n) = slope * (n // period) + base, for each residue.
    let line = |residue: i64| {
        let mut members =
            (start + (residue - start).rem_euclid(period)..table.end(0)).step_by(period as usize);
        let Some((at, value)) = members.find_map(|at| Some((at, table.at(at)?))) else { return Some((0, 0)) };
        let slope = if rises { table.at(at + period)?.checked_sub(value)? } else { 0 };
        Some((slope, value.checked_sub(slope.checked_mul(at / period)?)?))
            .filter(|(slope, base)| !rises || slope.unsigned_abs().max(base.unsigned_abs()) >> 32 == 0)
    };
    let (slopes, bases): (Vec<i64>, Vec<i64>) = (0..period).map(line).collect::<Option<_>>()?;
    let (slope, size) = (slopes[0], 3 + period.ilog2() + u32::from(rises) * 2);
    let tabled = |items: &[i64], rest: &[(i64, &str)]| {
        let words = format!("[{}][{n} % {period}]", abridged(items.iter().copied(), ITEMS_SHOWN));
        let [code, words] =
            [format!("CYCLE[{n} % {period}]"), words].map(|item| linear(&[rest, &[(1, &*item)]].concat(), 0));
        Fit::new(
            vec![subject.sentence(&words)],
            format!("{}return {code}", list("CYCLE", items.to_vec())),
            size,
        )
    };
    let turns = format!("{n} // {period}");
    let fit = if slopes.iter().any(|&other| other != slope) {
        let words =
            format!("[{}][{n} % {period}] * ({turns})", abridged(slopes.iter().copied(), ITEMS_SHOWN));
        let code = format!("SLOPES[{n} % {period}] * ({turns})");
        let [words, code] = [words, code].map(|term| tabled(&bases, &[(1, &term)]));
        Fit::new(words.words, list("SLOPES", slopes) + &code.body, size + period.ilog2() + 4)
    } else if period == 1 && slope == 0 {
        subject.constant(bases[0])
    } else if let Some(expression) = closed_form(subject, slope, &bases) {
        subject.formula(&expression, 3)
    } else if subject.is_test {
        let wins = 2 * bases.iter().sum::<i64>() < period;
        let residues = (0..period).filter(|&residue| bases[residue as usize] == i64::from(wins));
        let test = format!(
            "{n} % {period} is {}in ({})",
            if wins { "" } else { "not " },
            abridged(residues, ITEMS_SHOWN)
        );
        Fit { words: vec![subject.sentence(&test)], ..tabled(&bases, &[]) }
    } else if slope % period == 0 {
        let rest: Vec<_> = (0..).zip(&bases).map(|(residue, base)| base - slope / period * residue).collect();
        tabled(&rest, &[(slope / period, n)])
    } else {
        tabled(&bases, &[(slope, &turns)])
    };
    Some(fit.early(start - table.lows[0]))
}

/// A way to write the law without a list.
fn closed_form(subject: &Subject, slope: i64, bases: &[i64]) -> Option<String> {
    let (n, period) = (subject.names[0].as_str(), bases.len() as i64);
    let is = |value: &dyn Fn(i64) -> i64| (0..).zip(bases).all(|(residue, &base)| value(residue) == base);
    if period == 1 {
        return Some(linear(&[(slope, n)], bases[0]));
    }
    if subject.is_test {
        let residues = |value| (0..period).filter(move |&residue| bases[residue as usize] == value);
        return [(0, "!="), (1, "==")]
            .into_iter()
            .find(|&(value, _)| residues(value).count() == 1)
            .map(|(value, sign)| format!("{n} % {period} {sign} {}", listed(residues(value))));
    }
    if slope > 0 {
        let offset = (0..).zip(bases).map(|(residue, base)| period * base - slope * residue).max()?;
        return is(&|residue| (slope * residue + offset).div_euclid(period))
            .then(|| format!("({}) // {period}", linear(&[(slope, n)], offset)));
    }
    // A ramp from 0, with steps of one width.
    let width = bases.iter().filter(|&&base| base == 0).count() as i64;
    let foot = (0..period)
        .find(|&at| bases[at as usize] == 0 && bases[((at + period - 1) % period) as usize] != 0)?;
    let shift = (period - foot) % period;
    let ramp = format!("({}) % {period}", linear(&[(1, n)], shift));
    (slope == 0 && is(&|residue| (residue + shift) % period / width))
        .then(|| if width == 1 { ramp } else { format!("{ramp} // {width}") })
}
