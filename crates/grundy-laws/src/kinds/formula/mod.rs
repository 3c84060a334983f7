//! Formulas in any number of coordinates, found by enumerating expressions from the smallest up.

mod bank;
mod cases;
pub(super) mod classes;
mod matching;
mod pairs;
mod plain;
mod term;

use std::rc::Rc;

use bank::Bank;
use matching::{Entry, explains};
use plain::Wording;
pub(super) use term::Term;

use crate::code::{Stmt, give, put_in_order, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::{Effort, Subject};

/// A formula is fitted on at most this many points with each value.
const MOST_ALIKE: usize = 4_000;

/// The smallest terms that differ on these points, which are in random order.
pub(super) fn small_terms(subject: &Subject, entries: &[Entry]) -> Vec<Rc<Term>> {
    let capacity = if subject.effort >= Effort::Medium { 30_000 } else { 300 };
    if entries.is_empty() {
        return Vec::new();
    }
    let sample = matching::sample(entries);
    let mut bank = Bank::new(subject, sample.map(|(point, _)| point), capacity);
    while bank.grow(subject).is_some() {}
    bank.terms
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    let axes = table.axes();
    let pairs = (0..axes).flat_map(|a| (a + 1..axes).map(move |b| (a, b)));
    let swaps: Vec<_> = pairs.filter(|&(a, b)| table.is_symmetric(a, b)).collect();
    let mut all: Vec<_> = table.entries().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut all);
    let mut counts = [0; 2];
    let is_wanted = |(point, value): &&Entry| {
        let count = &mut counts[usize::from(*value != 0)];
        let is_sorted = swaps.iter().all(|&(a, b)| point[a] <= point[b]);
        *count += usize::from(is_sorted);
        is_sorted && *count <= MOST_ALIKE
    };
    let entries: Vec<_> = all.iter().filter(is_wanted).copied().collect();
    let solve = |wording| {
        let term = cases::Search::new(subject, wording).solve(&entries)?;
        let right: Vec<_> = entries.iter().filter(|entry| explains(&term, [*entry])).copied().collect();
        Some(cases::pruned(&term, &right))
    };
    let Some(shortest) = solve(Wording::Any) else { return Vec::new() };
    let plain = if plain::is_obscure(&shortest) { solve(Wording::Plain) } else { None };
    let mut fits = Vec::new();
    for term in plain.into_iter().chain([shortest]) {
        // Short of the evidence for it, a formula is only a way to write the table down.
        if 2 * term.cost() as usize > entries.len() + 2 {
            continue;
        }
        let needs_no_order =
            explains(&term, all.iter().filter(|(point, _)| !table.is_early(point, subject.few())));
        let mut fit = written(subject, &term, if needs_no_order { &[] } else { &swaps });
        if plain::is_obscure(&term) {
            fit.cost += plain::OBSCURITY;
        }
        fits.push(fit.early(subject.few()));
    }
    fits
}

/// The law that puts each of these pairs of coordinates in order, and then is the term.
fn written(subject: &Subject, term: &Term, swaps: &[(usize, usize)]) -> Fit {
    let fit = match *term {
        Term::Constant(value) => {
            // A constant truth is no condition on the position, and so is not written into other laws.
            let form = if subject.is_test() {
                Form::Procedure(vec![give(value)])
            } else {
                Form::Formula(value.into())
            };
            Fit::new(vec![subject.constant_sentence(value)], form, 1)
        }
        _ if branches(subject, term).is_some() => {
            Fit::new(lines(subject, term), Form::Procedure(statements(subject, term)), term.cost())
        }
        _ => subject.formula(term.expression(&subject.names), term.cost()),
    };
    if swaps.is_empty() {
        return fit;
    }

    let coordinates = subject.coordinates();
    let is_adjacent = |&&(a, b): &&(usize, usize)| !(a + 1..b).any(|between| swaps.contains(&(a, between)));
    let order: Vec<_> = swaps
        .iter()
        .filter(is_adjacent)
        .map(|&(a, b)| coordinates[a].at_most(&coordinates[b]).to_string())
        .collect();
    let mut words = vec![format!("with {}, since their order does not matter,", order.join(" and "))];
    words.extend(fit.words);
    let mut body = sorting(subject, swaps);
    body.extend(fit.form.statements(&subject.function));
    Fit::new(words, Form::Procedure(body), fit.cost + 1)
}

/// The statements that sort each group of coordinates whose order does not matter.
fn sorting(subject: &Subject, swaps: &[(usize, usize)]) -> Vec<Stmt> {
    let mut statements = Vec::new();
    let leaders = (0..subject.table.axes()).filter(|&axis| swaps.iter().all(|&(_, b)| b != axis));
    for leader in leaders {
        let others: Vec<_> = swaps.iter().filter(|&&(a, _)| a == leader).map(|&(_, b)| b).collect();
        match others[..] {
            [] => {}
            [other] => statements.push(put_in_order(&subject.coordinate(leader), &subject.coordinate(other))),
            _ => {
                let group = [leader].into_iter().chain(others);
                statements.push(Stmt::Sort(group.map(|axis| subject.names[axis].clone()).collect()));
            }
        }
    }
    statements
}

/// The test and the two branches of a term that has to be written with `if`.
fn branches<'t>(subject: &Subject, term: &'t Term) -> Option<&'t [Rc<Term>; 3]> {
    match term {
        Term::Cases(parts) if !subject.is_test() || !term.is_chain() => Some(parts),
        _ => None,
    }
}

fn statements(subject: &Subject, mut term: &Term) -> Vec<Stmt> {
    let mut body = Vec::new();
    while let Some([test, then, otherwise]) = branches(subject, term) {
        body.push(when(test.expression(&subject.names), statements(subject, then)));
        term = otherwise;
    }
    body.push(give(term.expression(&subject.names)));
    body
}

/// A term in words, with a line for each test and each value.
fn lines(subject: &Subject, mut term: &Term) -> Vec<String> {
    let indented = |line: String| format!("    {line}");
    let mut words = Vec::new();
    while let Some([test, then, otherwise]) = branches(subject, term) {
        let keyword = if words.is_empty() { "if" } else { "else if" };
        words.push(format!("{keyword} {}:", test.expression(&subject.names)));
        words.extend(lines(subject, then).into_iter().map(indented));
        term = otherwise;
    }
    let sentence = match *term {
        Term::Constant(value) => subject.constant_sentence(value),
        _ => subject.sentence(term.expression(&subject.names)),
    };
    if words.is_empty() {
        return vec![sentence];
    }
    words.extend(["else:".to_owned(), indented(sentence)]);
    words
}
