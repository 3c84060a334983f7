//! Steps that repeat on a larger scale: g(n) = g((pn + c) // q) + s.

use crate::fit::{Fit, Subject, linear};
use crate::table::Table;

const LARGEST_NUMERATOR: i64 = 16;
const LARGEST_RATIO: i64 = 200;

/// Where each run of equal values but the first starts, unless they are too many to be geometric.
pub(super) fn breaks(table: &Table) -> Option<Vec<i64>> {
    let breaks: Vec<_> =
        (table.lows[0] + 1..table.end(0)).filter(|&n| table.at(n) != table.at(n - 1)).collect();
    (breaks.len() <= 400 && 2 * breaks.len() < table.len() && table.entries().count() == table.len())
        .then_some(breaks)
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let (table, mut fits) = (subject.table, Vec::new());
    let Some(breaks) = breaks(table) else { return fits };
    let Some((&last, earlier)) = breaks.split_last().filter(|(last, _)| **last >> 32 == 0) else {
        return fits;
    };
    // The last break must come from an earlier one, which all but fixes the rest.
    for (&source, p) in
        earlier.iter().skip(1).flat_map(|source| (1..=LARGEST_NUMERATOR).map(move |p| (source, p)))
    {
        for q in ((p * last / (source + 2)).max(p + 1)
            ..=(p * last / (source - 1).max(1) + 1).min(LARGEST_RATIO * p))
            .take_while(|_| !subject.must_stop())
        {
            let offsets = (q * source - p * last..).take(p as usize).filter(|c| c.abs() <= q + p);
            fits.extend(offsets.filter_map(|c| scaled(subject, &breaks, [p, c, q])));
        }
    }
    fits.sort_by_key(|fit| fit.cost);
    fits.truncate(3);
    fits
}

fn scaled(subject: &Subject, breaks: &[i64], [p, c, q]: [i64; 3]) -> Option<Fit> {
    let (table, n) = (subject.table, subject.names[0].as_str());
    let rise = |at: i64| {
        table.at(at)?.checked_sub(table.at((p * at + c).div_euclid(q)).filter(|_| (p * at + c) / q < at)?)
    };
    let s = rise(table.end(0) - 1).filter(|&s| s == 0 || !subject.is_test)?;
    breaks.iter().rev().take(3).all(|&at| rise(at) == Some(s) && rise(at - 1) == Some(s)).then_some(())?;
    // Either side changes only at a break, or at the image of one.
    let images = breaks.iter().map(|at| (q * at - c + p - 1).div_euclid(p));
    let changes = breaks.iter().copied().chain(images).filter(|&at| at < table.end(0));
    let start = changes.flat_map(|at| [at - 1, at]).filter(|&at| rise(at) != Some(s)).max().unwrap_or(0) + 1;
    let early = (start - table.lows[0]).max(q / p + 2);
    let explained = breaks.iter().filter(|&&at| at > table.lows[0] + early).count();
    (explained >= 3.max(breaks.len() / 3) && early <= 4 * q + 16 && table.end(0) * p / q > 4).then_some(())?;

    let argument = crate::code::tidy(&format!("({}) // {q}", linear(&[(p, n)], c)));
    let right = |name: &str| linear(&[(1, &format!("{name}({argument})"))], s);
    let words = vec![format!("{} = {}", subject.head(), right(&subject.symbol))];
    let cost = 3 + u32::from(c != 0) + u32::from(s != 0) + (p - 1) as u32;
    let next = |at: &i64| {
        i64::try_from((i128::from(q) * i128::from(*at) - i128::from(c - p + 1)) / i128::from(p)).ok()
    };
    let landmarks = breaks
        .iter()
        .rev()
        .take(explained.min(8))
        .flat_map(|&at| std::iter::successors(Some(at), next).take(400));
    // Slow steps would be too deep a recursion.
    let fit = match s {
        0 => Fit { repeats: true, ..Fit::new(words, format!("{n} = {argument}"), cost) },
        _ if 8 * q >= 9 * p => Fit::new(words, format!("return {}", right(&subject.function)), cost),
        _ => return None,
    };
    Some(Fit { is_thin: true, landmarks: landmarks.collect(), ..fit }.early(early))
}
