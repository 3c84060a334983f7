//! Finding, in a bank, one term that gives every value of a set of points.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;

use super::bank::{Bank, LANES, Row};
use super::plain::Wording;
use super::term::{Binary, Term};
use crate::subject::Subject;
use crate::table::Point;

pub(super) type Entry = (Point, i64);

pub(super) fn explains<'a>(term: &Term, entries: impl IntoIterator<Item = &'a Entry>) -> bool {
    entries.into_iter().all(|(point, value)| term.at(point) == Some(*value))
}

/// The lanes at which a test holds.
#[inline(always)]
pub(super) fn lanes(test: impl Fn(usize) -> bool) -> u64 {
    (0..LANES).fold(0, |set, lane| set | u64::from(test(lane)) << lane)
}

/// Each comparison of a row with 0, and the lanes at which it holds.
pub(super) fn tests(row: &Row) -> [(Binary, u64); 4] {
    let zero = lanes(|lane| row[lane] == 0);
    let positive = lanes(|lane| row[lane] > 0);
    [(Binary::Eq, zero), (Binary::Ne, !zero), (Binary::Gt, positive), (Binary::Le, !positive)]
}

/// Points of each value in turn, so that rare values count, among points that are taken as they come.
/// The entries are in random order.
pub(super) fn sample(entries: &[Entry]) -> [Entry; LANES] {
    let mut counts: HashMap<i64, usize> = HashMap::new();
    let mut ranked: Vec<_> = (entries.iter().enumerate())
        .map(|(index, (_, value))| {
            (*counts.entry(*value).and_modify(|count| *count += 1).or_insert(0), index)
        })
        .collect();
    ranked.sort_unstable();
    let varied = if counts.len() == 2 { LANES } else { LANES * 2 / 3 };
    ranked.get_mut(varied..).unwrap_or_default().sort_unstable_by_key(|&(_, index)| index);
    let mut sample: [Entry; LANES] = std::array::from_fn(|lane| entries[ranked[lane % ranked.len()].1]);
    // The first lane is looked at first, and a large value rules out the most.
    let largest = (0..LANES).max_by_key(|&lane| sample[lane].1).unwrap_or(0);
    sample.swap(0, largest);
    sample
}

/// The points that a term must explain.
pub(super) struct Goal<'a> {
    pub subject: &'a Subject<'a>,
    pub entries: &'a [Entry],
    /// The values of the bank's sample.
    pub wanted: Row,
    pub wording: Wording,
}

impl Goal<'_> {
    /// The lanes that are won, for truths.
    pub fn won(&self) -> u64 {
        lanes(|lane| self.wanted[lane] != 0)
    }

    pub fn checked(&self, term: Rc<Term>) -> Option<Rc<Term>> {
        if self.wording.allows(&term) && explains(&term, self.entries) { Some(term) } else { None }
    }

    /// One of these terms of the bank, compared with 0 or plus a constant.
    pub fn among(&self, bank: &Bank, mut terms: Range<usize>) -> Option<Rc<Term>> {
        if self.subject.is_test() {
            let won = self.won();
            return terms.find_map(|index| {
                let mut fitting = tests(&bank.rows[index]).into_iter().filter(|&(_, lanes)| lanes == won);
                fitting.find_map(|(op, _)| self.checked(Term::compared(&bank.terms[index], op)))
            });
        }
        if let Some(exact) = bank.find(&self.wanted)
            && explains(exact, self.entries)
        {
            return Some(exact.clone());
        }
        terms.find_map(|index| {
            let gap = |lane: usize| i64::from(self.wanted[lane]) - i64::from(bank.rows[index][lane]);
            if (1..LANES).any(|lane| gap(lane) != gap(0)) {
                return None;
            }
            let op = if gap(0) < 0 { Binary::Sub } else { Binary::Add };
            self.checked(Term::binary(op, &bank.terms[index], &Term::constant(gap(0).abs())))
        })
    }
}
