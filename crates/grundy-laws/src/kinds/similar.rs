//! Steps that repeat on a larger scale: g(n) = g((pn + c) // q) + s.

use crate::code::{call, give, linear, shifted};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::Table;

const LARGEST_NUMERATOR: i64 = 16;
const LARGEST_RATIO: i64 = 200;

/// The map from n to (pn + c) // q.
#[derive(Clone, Copy)]
struct Scaling {
    p: i64,
    c: i64,
    q: i64,
}

/// Where each run of equal values but the first starts, unless they are too many to be geometric.
pub(super) fn breaks(table: &Table) -> Option<Vec<i64>> {
    let breaks: Vec<_> =
        (table.lows[0] + 1..table.end(0)).filter(|&n| table.at(n) != table.at(n - 1)).collect();
    if breaks.len() > 400 || 2 * breaks.len() >= table.len() || table.has_gaps() {
        return None;
    }
    Some(breaks)
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let Some(breaks) = breaks(subject.table) else { return Vec::new() };
    let Some((&last, earlier)) = breaks.split_last() else { return Vec::new() };
    if last >> 32 != 0 {
        return Vec::new();
    }
    let mut fits = Vec::new();
    // The last break must come from an earlier one, which all but fixes the rest.
    for &source in earlier.iter().skip(1) {
        for p in 1..=LARGEST_NUMERATOR {
            let least_q = (p * last / (source + 2)).max(p + 1);
            let most_q = (p * last / (source - 1).max(1) + 1).min(LARGEST_RATIO * p);
            for q in (least_q..=most_q).take_while(|_| !subject.must_stop()) {
                let offsets = (q * source - p * last..).take(p as usize).filter(|c| c.abs() <= q + p);
                fits.extend(offsets.filter_map(|c| scaled(subject, &breaks, Scaling { p, c, q })));
            }
        }
    }
    fits.sort_by_key(|fit| fit.cost);
    fits.truncate(3);
    fits
}

fn scaled(subject: &Subject, breaks: &[i64], Scaling { p, c, q }: Scaling) -> Option<Fit> {
    let table = subject.table;
    let rise = |at: i64| {
        if (p * at + c) / q >= at {
            return None;
        }
        table.at(at)?.checked_sub(table.at((p * at + c).div_euclid(q))?)
    };
    let s = rise(table.end(0) - 1)?;
    let holds_at = |at: i64| rise(at) == Some(s);
    let holds_late = breaks.iter().rev().take(3).all(|&at| holds_at(at) && holds_at(at - 1));
    if !holds_late || subject.is_test() && s != 0 {
        return None;
    }
    // Either side changes only at a break, or at the image of one.
    let images = breaks.iter().map(|at| (q * at - c + p - 1).div_euclid(p));
    let changes = breaks.iter().copied().chain(images).filter(|&at| at < table.end(0));
    let start = changes.flat_map(|at| [at - 1, at]).filter(|&at| !holds_at(at)).max().unwrap_or(0) + 1;
    let early = (start - table.lows[0]).max(q / p + 2);
    let explained = breaks.iter().filter(|&&at| at > table.lows[0] + early).count();
    if explained < 3.max(breaks.len() / 3) || early > 4 * q + 16 || table.end(0) * p / q <= 4 {
        return None;
    }

    let n = &subject.coordinate(0);
    let argument = linear(&[(p, n)], c) / q;
    let right_side = |function: &str| shifted(&call(function, subject.result, [argument.clone()]), s);
    let form = match s {
        0 => Form::Descent(vec![n.assign(&argument)]),
        _ if 8 * q >= 9 * p => Form::Procedure(vec![give(right_side(&subject.function))]),
        // Slow steps would be too deep a recursion.
        _ => return None,
    };
    let words = vec![format!("{} = {}", subject.head(), right_side(&subject.symbol))];
    let cost = 3 + u32::from(c != 0) + u32::from(s != 0) + (p - 1) as u32;

    let next_break = |at: &i64| {
        i64::try_from((i128::from(q) * i128::from(*at) - i128::from(c - p + 1)) / i128::from(p)).ok()
    };
    let latest = breaks.iter().rev().take(explained.min(8));
    let landmarks = latest.flat_map(|&at| std::iter::successors(Some(at), next_break).take(400)).collect();
    Some(Fit { is_thin: true, landmarks, ..Fit::new(words, form, cost) }.early(early))
}
