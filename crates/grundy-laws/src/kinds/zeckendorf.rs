//! Games in which one coordinate limits the next move, as in Fibonacci Nim. By Schwenk's theorem, if a
//! move may take r times the last, the mover wins exactly if the least term of the heap can be taken. The
//! terms are from a sequence that depends on r: for r = 2, the Fibonacci numbers.

use super::breakpoints::Lookup;
use crate::code::{Helper, Op, give, linear, repeat_while};
use crate::fit::Fit;
use crate::form::Form;
use crate::integer_law::FAR;
use crate::subject::Subject;
use crate::table::Table;
use crate::words::abridged;

/// Twice the ratio whose terms are the Fibonacci numbers.
const FIBONACCI_HALVES: i64 = 4;

/// The next move may take `times` the other coordinate, and `plus` more, from the heap on this axis.
struct Game<'t> {
    heap: usize,
    terms: &'t [i64],
    times: i64,
    plus: i64,
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    let systems: Vec<_> = (2..=20).map(terms).collect();
    let heaps = [0, 1].into_iter().flat_map(|heap| systems.iter().map(move |terms| (heap, terms)));
    let mut games = heaps.flat_map(|(heap, terms)| {
        (1..=10).flat_map(move |times| [0, 1, -1].map(|plus| Game { heap, terms, times, plus }))
    });
    let game = games.find(|game| game.explains(subject.table))?;

    let n = &subject.coordinate(game.heap);
    let limit = linear(&[(game.times, &subject.coordinate(1 - game.heap))], game.plus);
    let words = vec![
        subject.sentence(format!("{limit} is at least the last term of {n},")),
        format!("when {n} is written greedily as a sum of {}", abridged(game.terms, 10)),
    ];
    if game.terms == terms(FIBONACCI_HALVES) {
        let test = n.above(0).and(limit.at_least(Helper::LeastFibonacciTerm.of([n.clone()])));
        return Some(Fit::new(words, Form::Procedure(vec![give(test)]), 10).early(2));
    }
    let Lookup { statements: mut body, index, place: term } = Lookup::new(n, game.terms);
    let next_term = repeat_while(term.above(n), [index.update(Op::Sub, 1)]);
    body.push(repeat_while(n.above(&term), [n.update(Op::Sub, &term), next_term]));
    body.push(give(n.above(0).and(limit.at_least(n))));
    Some(Fit::new(words, Form::Procedure(body), 10).early(2))
}

impl Game<'_> {
    fn explains(&self, table: &Table) -> bool {
        table.entries().rev().all(|(point, value)| {
            let heap = point[self.heap];
            let limit = point[1 - self.heap].saturating_mul(self.times).saturating_add(self.plus);
            let wins = heap > 0 && limit >= least_term(self.terms, heap);
            wins == (value != 0) || table.is_early(&point, 2)
        })
    }
}

/// Each term is the last one plus the first that is at least 1/r of the last. The ratio r is `halves` / 2.
fn terms(halves: i64) -> Vec<i64> {
    let mut terms: Vec<i64> = vec![1];
    let mut last = 1;
    while last <= FAR {
        last += terms.iter().copied().find(|term| term.saturating_mul(halves) >= 2 * last).unwrap_or(last);
        terms.push(last);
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
