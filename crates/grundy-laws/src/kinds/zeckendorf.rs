//! Games in which one coordinate limits the next move, as in Fibonacci Nim. By Schwenk's theorem, if a
//! move may take r times the last, the mover wins exactly if the least term of the heap can be taken. The
//! terms are from a sequence that depends on r: for r = 2, the Fibonacci numbers.

use super::breakpoints::lookup;
use crate::fit::{Fit, Subject, abridged, linear};
use crate::law::FAR;

/// Each term is the last one plus the first that is at least 1/r of it. The ratio r is `halves` / 2.
fn terms(halves: i64) -> Vec<i64> {
    let mut terms = vec![1];
    while let Some(&last) = terms.last().filter(|&&last| last <= FAR) {
        let step = terms.iter().find(|&&term| term.saturating_mul(halves) >= 2 * last).unwrap_or(&last);
        terms.push(last + step);
    }
    terms
}

fn least_term(terms: &[i64], mut n: i64) -> i64 {
    loop {
        match terms[..terms.partition_point(|&term| term <= n)].last() {
            Some(&term) if term < n => n -= term,
            _ => return n,
        }
    }
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    let systems: Vec<_> = (2..=20).map(terms).collect();
    let scales = (1..=10).flat_map(|times| [0, 1, -1].map(|plus| (times, plus)));
    let choices = [0, 1].into_iter().flat_map(|heap| systems.iter().map(move |terms| (heap, terms)));
    let is_right = |&((heap, terms), (times, plus)): &((usize, &Vec<i64>), (i64, i64))| {
        table.entries().rev().all(|(point, wins)| {
            let can_take =
                point[1 - heap].saturating_mul(times).saturating_add(plus) >= least_term(terms, point[heap]);
            (point[heap] > 0 && can_take) == (wins != 0) || table.is_early(&point, 2)
        })
    };
    let found = choices.flat_map(|choice| scales.clone().map(move |scale| (choice, scale))).find(is_right);
    let written = found.map(|((heap, terms), (times, plus))| {
        let (n, limit) = (&subject.names[heap], linear(&[(times, &subject.names[1 - heap])], plus));
        let words = vec![
            subject.sentence(&format!("{limit} is at least the last term of {n},")),
            format!("when {n} is written greedily as a sum of {}", abridged(terms.clone(), 10)),
        ];
        let body = format!(
            "{}while {n} > PLACES[index]:\n    {n} -= PLACES[index]\n    while PLACES[index] > {n}:\n        \
             index -= 1\nreturn {n} > 0 and {limit} >= {n}",
            lookup(n, terms)
        );
        Fit::new(words, body, 10).early(2)
    });
    written.into_iter().collect()
}
