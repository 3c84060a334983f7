//! A small formula that is right but for a few classes of positions, such as `m == 9 and d == 30`. Each class
//! has one value.

use std::rc::Rc;

use super::bank::{Bank, LANES};
use super::matching::{Entry, explains, lanes, sample, tests};
use super::term::Term;
use crate::code::{Expr, Op, give, joined, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::Point;

const TERMS: usize = 3_000;
const MOST_TRIED: usize = 2;
/// The formula must be right at all but one in so many positions.
const RARITY: usize = 8;
const MOST_CLASSES: usize = 4;
/// A class must put so many positions right.
const LEAST_MEMBERS: usize = 10;
const LARGEST_MODULUS: i64 = 10;
const STEPS_PER_ENTRY: u64 = 20;

/// A coordinate, or its remainder, has this value.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark {
    axis: usize,
    modulus: Option<i64>,
    value: i64,
}

struct Class {
    marks: Vec<Mark>,
    value: i64,
}

pub(in crate::kinds) fn fit(subject: &Subject) -> Option<Fit> {
    let mut entries: Vec<_> = subject.table.entries().collect();
    if entries.len() < RARITY * LEAST_MEMBERS {
        return None;
    }
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    nearly_right(subject, &entries).into_iter().find_map(|term| {
        let classes = classes(subject, &term, &entries)?;
        Some(written(subject, &term, &classes))
    })
}

/// The smallest terms that are right at most of a sample.
fn nearly_right(subject: &Subject, entries: &[Entry]) -> Vec<Rc<Term>> {
    let sample = sample(entries);
    let mut bank = Bank::new(subject, sample.map(|(point, _)| point), TERMS);
    while bank.grow(subject).is_some() {}
    let is_rare = |wrong: u64| wrong.count_ones() as usize <= LANES / RARITY;
    let won = lanes(|lane| sample[lane].1 != 0);
    let near = bank.terms.iter().zip(&bank.rows).filter_map(|(term, row)| {
        if subject.is_test() {
            let (op, _) = tests(row).into_iter().find(|&(_, holds)| is_rare(holds ^ won))?;
            Some(Term::compared(term, op))
        } else if is_rare(lanes(|lane| i64::from(row[lane]) != sample[lane].1)) {
            Some(term.clone())
        } else {
            None
        }
    });
    near.take(MOST_TRIED).collect()
}

/// A few classes that hold every entry at which the term is wrong, if there is any such entry.
fn classes(subject: &Subject, term: &Term, entries: &[Entry]) -> Option<Vec<Class>> {
    subject.work.spend(STEPS_PER_ENTRY * entries.len() as u64);
    let mut wrong: Vec<_> = entries.iter().filter(|entry| !explains(term, [*entry])).copied().collect();
    if wrong.is_empty() || RARITY * wrong.len() > entries.len() {
        return None;
    }
    let mut classes = Vec::new();
    while let Some(&first) = wrong.first() {
        if classes.len() == MOST_CLASSES || subject.must_stop() {
            return None;
        }
        let class = largest_class(subject, first, &wrong, entries)?;
        wrong.retain(|(point, _)| !class.holds(point));
        classes.push(class);
    }
    classes.sort_by_key(|class| class.marks.iter().map(|mark| mark.value).collect::<Vec<_>>());
    Some(classes)
}

/// Of the classes with one or two marks that hold this entry, the one that puts the most entries right.
fn largest_class(subject: &Subject, (point, value): Entry, wrong: &[Entry], all: &[Entry]) -> Option<Class> {
    let mut marks = Vec::new();
    for (axis, &at) in point[..subject.table.axes()].iter().enumerate() {
        marks.push(Mark { axis, modulus: None, value: at });
        // A modulus must come round a few times to be seen.
        let moduli = 2..=LARGEST_MODULUS.min(subject.table.sides[axis] as i64 / 3);
        marks.extend(moduli.map(|modulus| Mark { axis, modulus: Some(modulus), value: at % modulus }));
    }
    let mut choices: Vec<_> = marks.iter().map(|&mark| vec![mark]).collect();
    for a in &marks {
        choices.extend(marks.iter().filter(|b| a.axis < b.axis).map(|b| vec![*a, *b]));
    }

    let mut best = None;
    let mut to_beat = LEAST_MEMBERS - 1;
    for marks in choices {
        let class = Class { marks, value };
        let stranger = all.iter().position(|(point, other)| *other != value && class.holds(point));
        subject.work.spend(STEPS_PER_ENTRY * stranger.unwrap_or(all.len()) as u64);
        if stranger.is_some() {
            continue;
        }
        let members = wrong.iter().filter(|(point, _)| class.holds(point)).count();
        if members > to_beat {
            to_beat = members;
            best = Some(class);
        }
    }
    best
}

fn written(subject: &Subject, term: &Term, classes: &[Class]) -> Fit {
    let usual = term.expression(&subject.names);
    let mut words = vec![subject.sentence(&usual)];
    let mut body = Vec::new();
    let mut cost = 2 + term.cost();
    for class in classes {
        let test = joined(Op::And, class.marks.iter().map(|mark| mark.test(subject)));
        words.push(format!("except that {} if {test}", subject.constant_sentence(class.value)));
        body.push(when(test, [give(class.value)]));
        cost += 1 + 2 * class.marks.len() as u32;
    }
    body.push(give(usual));
    Fit { is_thin: true, ..Fit::new(words, Form::Procedure(body), cost) }
}

impl Class {
    fn holds(&self, point: &Point) -> bool {
        self.marks.iter().all(|mark| match mark.modulus {
            Some(modulus) => point[mark.axis] % modulus == mark.value,
            None => point[mark.axis] == mark.value,
        })
    }
}

impl Mark {
    fn test(self, subject: &Subject) -> Expr {
        let coordinate = subject.coordinate(self.axis);
        match self.modulus {
            Some(modulus) => (coordinate % modulus).equals(self.value),
            None => coordinate.equals(self.value),
        }
    }
}
