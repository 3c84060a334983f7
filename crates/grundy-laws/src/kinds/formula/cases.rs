//! Formulas with cases. A case is a test under which a simple term is right; the points that are left
//! get a search of their own.

use std::rc::Rc;

use hashbrown::HashSet;

use super::bank::Bank;
use super::matching::{Entry, Goal, explains, lanes, sample, tests};
use super::pairs;
use super::plain::Wording;
use super::term::{Binary, Term};
use crate::subject::{Effort, Subject};

/// The lanes that a case must cover, and how many each symbol of it must earn.
const LEAST_COVER: u32 = 6;
const LANES_PER_SYMBOL: i32 = 2;
/// What it costs to try a term as the test of a case.
const STEPS_PER_TERM: u64 = 300;

pub(super) struct Search<'a> {
    subject: &'a Subject<'a>,
    /// The size of a bank, and the pairs to try from one.
    terms: usize,
    pairs: usize,
    /// How many more banks the search may fill.
    banks: usize,
    wording: Wording,
}

impl<'a> Search<'a> {
    pub fn new(subject: &'a Subject<'a>, wording: Wording) -> Self {
        let (terms, pairs, banks) = match (subject.effort, subject.table.axes()) {
            (Effort::Glance, 1) => (if subject.table.len() < 7 { 200 } else { 2_500 }, 0, 2),
            (Effort::Glance, _) => (1_000, 0, 8),
            (Effort::Low, _) => (3_000, 100_000, 8),
            (Effort::Medium, _) | (Effort::High, 1) => (30_000, 5_000_000, 10),
            (Effort::High, _) => (250_000, 50_000_000, 6),
        };
        Self { subject, terms, pairs, banks, wording }
    }

    /// A term for all these points, which are in random order. It may be wrong at the early ones.
    pub fn solve(&mut self, entries: &[Entry]) -> Option<Rc<Term>> {
        let depth = match (self.subject.table.axes(), self.subject.effort) {
            (1, Effort::Glance) => 0,
            (1, _) => 1,
            _ => 2 + usize::from(self.subject.is_test()),
        };
        let is_early = |(point, _): &Entry| self.subject.table.is_early(point, self.subject.few());
        let edges: Vec<_> =
            self.edges().filter(|edge| entries.iter().any(|(point, _)| edge.at(point) == Some(0))).collect();
        let is_inner =
            |entry: &&Entry| !is_early(entry) && edges.iter().all(|edge| edge.at(&entry.0) == Some(0));
        let inner: Vec<_> = entries.iter().filter(is_inner).copied().collect();
        if inner.len() == entries.len() || 4 * inner.len() < entries.len() {
            return self.with_cases(entries, depth);
        }
        // Many a formula is right but for the edges of the table, where it may not even be defined.
        if let whole @ Some(_) = self.with_cases(entries, 0) {
            return whole;
        }
        let mut term = self.with_cases(&inner, depth)?;
        let entries_on = |edge: &Term| -> Vec<Entry> {
            entries.iter().filter(|(point, _)| edge.at(point) == Some(1)).copied().collect()
        };
        let mut on_edges: Vec<_> = edges.into_iter().map(|edge| (entries_on(&edge), edge)).collect();
        loop {
            let wrong = |entries: &[Entry]| {
                entries.iter().filter(|entry| !is_early(entry) && !explains(&term, [*entry])).count()
            };
            let worst =
                on_edges.iter().enumerate().map(|(index, (entries, _))| (wrong(entries), index)).max();
            let Some((1.., index)) = worst else { return Some(term) };
            let (entries, edge) = on_edges.swap_remove(index);
            let mut search =
                Self { terms: self.terms.min(30_000), pairs: self.pairs.min(1_000_000), banks: 3, ..*self };
            term = Term::Cases([edge, search.solve(&entries)?, term]).into();
        }
    }

    /// The tests for a coordinate at its least, and for two that are equal.
    fn edges(&self) -> impl Iterator<Item = Rc<Term>> {
        let lows = &self.subject.table.lows;
        let coordinate = |axis| Rc::new(Term::Coordinate(axis));
        (0..lows.len()).filter(|_| lows.len() > 1).flat_map(move |axis| {
            let others =
                [Term::constant(lows[axis])].into_iter().chain((axis + 1..lows.len()).map(coordinate));
            others.map(move |other| Term::binary(Binary::Eq, &coordinate(axis), &other))
        })
    }

    /// A term with at most `depth` cases that is right at each of these points.
    fn with_cases(&mut self, entries: &[Entry], depth: usize) -> Option<Rc<Term>> {
        let (_, first) = *entries.first()?;
        if entries.iter().all(|&(_, value)| value == first) {
            return Some(Term::constant(first));
        }
        self.banks = self.banks.checked_sub(1)?;
        let subject = self.subject;
        let sample = sample(entries);
        let wanted = super::bank::row(|lane| Some(sample[lane].1))?;
        let goal = Goal { subject, entries, wanted, wording: self.wording };
        let mut bank = Bank::new(subject, sample.map(|(point, _)| point), self.terms);
        bank.wording = self.wording;
        while let Some(level) = bank.grow(subject) {
            if let found @ Some(_) = goal.among(&bank, level) {
                return found;
            }
        }
        if let found @ Some(_) = pairs::find(&goal, &bank, self.pairs) {
            return found;
        }
        // Between two values, the one case that tells them apart is the whole formula.
        let other = entries.iter().find(|(_, value)| *value != first).map(|&(_, value)| value);
        let is_binary =
            !subject.is_test() && entries.iter().all(|&(_, value)| value == first || Some(value) == other);
        let cases = if depth > 0 || is_binary && subject.effort > Effort::Glance {
            subject.work.spend(STEPS_PER_TERM * bank.terms.len() as u64);
            cases(&goal, &bank)
        } else {
            Vec::new()
        };
        drop(bank);
        cases.into_iter().find_map(|[test, then]| {
            let rest: Vec<_> =
                entries.iter().filter(|(point, _)| test.at(point) == Some(0)).copied().collect();
            if depth == 0 && rest.iter().any(|entry| entry.1 != rest[0].1) {
                return None;
            }
            Some(Term::Cases([test, then, self.with_cases(&rest, depth.saturating_sub(1))?]).into())
        })
    }
}

/// The term without its needless cases.
pub(super) fn pruned(term: &Rc<Term>, entries: &[Entry]) -> Rc<Term> {
    let Term::Cases([test, then, otherwise]) = &**term else { return term.clone() };
    let (inside, outside): (Vec<Entry>, Vec<Entry>) =
        entries.iter().partition(|(point, _)| test.at(point) == Some(1));
    let then = pruned(then, &inside);
    let lean = pruned(otherwise, &outside);
    let alone = [&lean, otherwise, &then].into_iter().find(|branch| explains(branch, entries)).cloned();
    match alone {
        Some(branch) => pruned(&branch, entries),
        None => Term::Cases([test.clone(), then, lean]).into(),
    }
}

/// The most promising cases: any test with a constant, or a small test with a small term.
fn cases(goal: &Goal, bank: &Bank) -> Vec<[Rc<Term>; 2]> {
    let each_test = |cost| {
        bank.up_to(cost).flat_map(|index| tests(&bank.rows[index]).map(|(op, lanes)| (index, op, lanes)))
    };
    // Each term, with the lanes at which it is right.
    let mut seen = HashSet::new();
    let mut is_new = |lanes: u64| lanes.count_ones() >= LEAST_COVER && seen.insert(lanes);
    let constants = goal
        .wanted
        .iter()
        .map(|&value| (Term::constant(value.into()), lanes(|lane| goal.wanted[lane] == value)));
    let mut terms: Vec<_> = constants.filter(|(_, lanes)| is_new(*lanes)).collect();
    let constants = terms.len();
    let won = goal.won();
    if goal.subject.is_test() {
        let useful = each_test(4).filter(|&(.., lanes)| is_new(!(lanes ^ won)));
        terms.extend(
            useful.map(|(index, op, lanes)| (Term::compared(&bank.terms[index], op), !(lanes ^ won))),
        );
    } else {
        let right =
            bank.up_to(6).map(|index| (index, lanes(|lane| bank.rows[index][lane] == goal.wanted[lane])));
        terms.extend(
            right
                .filter(|&(_, lanes)| is_new(lanes))
                .map(|(index, lanes)| (bank.terms[index].clone(), lanes)),
        );
    }

    let small = bank.up_to(4).end.min(bank.up_to(3).end.max(1_500));
    let mut found: Vec<_> = each_test(usize::MAX)
        .filter(|&(.., lanes)| lanes.count_ones() >= LEAST_COVER && lanes != u64::MAX)
        .filter_map(|(index, op, lanes)| {
            let choices = if index < small { &terms } else { &terms[..constants] };
            let (then, _) = choices.iter().find(|(_, right)| lanes & !right == 0)?;
            let cost = (bank.terms[index].cost() + then.cost()) as i32;
            Some((lanes.count_ones() as i32 - LANES_PER_SYMBOL * cost, index, op, then, lanes))
        })
        .collect();
    found.sort_by_key(|&(score, ..)| -score);
    let mut covered: Vec<u64> = Vec::new();
    let sound = found.into_iter().take(20_000).filter_map(|(_, index, op, then, lanes)| {
        if covered.iter().any(|&other| lanes & !other == 0) {
            return None;
        }
        let test = Term::compared(&bank.terms[index], op);
        let is_right =
            |entry: &Entry| test.at(&entry.0).is_some_and(|holds| holds == 0 || explains(then, [entry]));
        if !goal.entries.iter().all(is_right) {
            return None;
        }
        covered.push(lanes);
        Some([test, then.clone()])
    });
    sound.take(2).collect()
}
