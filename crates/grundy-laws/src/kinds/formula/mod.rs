//! Formulas in any number of coordinates, found by enumerating expressions from the smallest up.

mod bank;
mod cases;
mod matching;
mod pairs;
mod term;

use std::rc::Rc;

use bank::Bank;
use matching::{Entry, explains};
pub(super) use term::Term;

use crate::code::tidy;
use crate::fit::{Effort, Fit, Subject};

/// A formula is fitted on at most this many points with each value.
const MOST_ALIKE: usize = 4_000;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    formula(subject).into_iter().collect()
}

/// The smallest terms that differ on these points, which are in random order.
pub(super) fn small_terms(subject: &Subject, entries: &[Entry]) -> Vec<Rc<Term>> {
    let capacity = if subject.effort >= Effort::Medium { 30_000 } else { 300 };
    let Some(sample) = entries.first().map(|_| matching::sample(entries)) else { return Vec::new() };
    let mut bank = Bank::new(subject, sample.map(|(point, _)| point), capacity);
    while bank.grow(subject).is_some() {}
    bank.terms
}

fn formula(subject: &Subject) -> Option<Fit> {
    let (table, axes) = (subject.table, subject.table.axes());
    let pairs = (0..axes).flat_map(|a| (a + 1..axes).map(move |b| (a, b)));
    let mut swaps: Vec<_> = pairs.filter(|&(a, b)| table.is_symmetric(a, b)).collect();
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
    let term = cases::Search::new(subject).solve(&entries)?;
    let right: Vec<_> = entries.iter().filter(|entry| explains(&term, [*entry])).copied().collect();
    let term = cases::pruned(&term, &right);
    // Short of the evidence for it, a formula is only a way to write the table down.
    (2 * term.cost() as usize <= entries.len() + 2).then_some(())?;
    if explains(&term, all.iter().filter(|(point, _)| !table.is_early(point, subject.few()))) {
        swaps.clear();
    }
    Some(written(subject, &term, &swaps).early(subject.few()))
}

/// The law that puts each of these pairs of coordinates in order, and then is the term.
fn written(subject: &Subject, term: &Term, swaps: &[(usize, usize)]) -> Fit {
    let names = &subject.names;
    let mut fit = match term {
        Term::Cases(_) if !subject.is_test || !term.is_chain() => {
            let mut fit = Fit::new(Vec::new(), String::new(), term.cost());
            write_cases(subject, term, 0, &mut fit);
            fit
        }
        Term::Constant(value) => subject.constant(*value),
        _ => subject.formula(&term.text(names), term.cost()),
    };
    if !swaps.is_empty() {
        let pairs = swaps.iter().map(|&(a, b)| (&names[a], &names[b]));
        let sort: String = pairs.map(|(a, b)| format!("if {a} > {b}:\n    {a}, {b} = {b}, {a}\n")).collect();
        let is_adjacent =
            |&&(a, b): &&(usize, usize)| !(a + 1..b).any(|between| swaps.contains(&(a, between)));
        let order = swaps.iter().filter(is_adjacent).map(|&(a, b)| format!("{} <= {}", names[a], names[b]));
        fit.words.insert(
            0,
            format!("with {}, since their order does not matter,", order.collect::<Vec<_>>().join(" and ")),
        );
        fit = Fit { body: sort + &fit.body, expression: None, cost: fit.cost + 1, ..fit };
    }
    fit
}

fn write_cases(subject: &Subject, mut term: &Term, depth: usize, fit: &mut Fit) {
    let (indent, text) = ("    ".repeat(depth), |term: &Term| tidy(&term.text(&subject.names)));
    let mut word = "if";
    while let Term::Cases([test, then, otherwise]) = term
        && !(subject.is_test && term.is_chain())
    {
        fit.body += &format!("{indent}if {}:\n", text(test));
        fit.words.push(format!("{indent}{word} {}:", text(test)));
        write_cases(subject, then, depth + 1, fit);
        (term, word) = (otherwise, "else if");
    }
    fit.body += &format!("{indent}return {}\n", text(term));
    if word != "if" {
        fit.words.push(format!("{indent}else:"));
    }
    let sentence = match *term {
        Term::Constant(value) => subject.constant(value).words.concat(),
        _ => subject.sentence(&text(term)),
    };
    fit.words.push(format!("{indent}{}{sentence}", if word == "if" { "" } else { "    " }));
}
