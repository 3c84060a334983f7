//! Lone positions along one coordinate, each of which is a formula in the one before and in the other
//! coordinates. Those are the parameters of the game.

use std::collections::BTreeMap;

use super::Kind;
use crate::code::{Type, call, give, repeat_while, variable};
use crate::fit::{Fit, Part};
use crate::form::Form;
use crate::subject::{Effort, Subject};
use crate::table::{Point, Table};

/// The steps from one lone position to the next that a formula must explain.
const LEAST_STEPS: usize = 16;

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    (0..subject.table.axes()).find_map(|axis| [0, 1].into_iter().find_map(|rare| along(subject, axis, rare)))
}

/// The law that the outcome is `rare` only at the places that a formula leads to.
fn along(subject: &Subject, axis: usize, rare: i64) -> Option<Fit> {
    let table = subject.table;
    let mut firsts = Vec::new();
    let mut steps = Vec::new();
    // The latest lone position of each line, by the line's point with 0 on the axis.
    let mut latest: BTreeMap<Point, Point> = BTreeMap::new();
    for (point, _) in table.entries().filter(|&(_, value)| value == rare) {
        let mut line = point;
        line[axis] = 0;
        match latest.insert(line, point) {
            None => {
                line[axis..].rotate_left(1);
                firsts.push((line, point[axis]));
            }
            // The code walks through the places, so they must grow quickly.
            Some(before) if point[axis] - before[axis] < before[axis] / 2 => return None,
            Some(before) => steps.push((before, point[axis])),
        }
    }
    if steps.len() < LEAST_STEPS {
        return None;
    }
    let mut parameters = subject.names.clone();
    parameters.remove(axis);
    let first = formula(subject, &firsts, "first_place", &parameters)?;
    let next = formula(subject, &steps, "next_place", &subject.names)?;

    let n = &subject.coordinate(axis);
    let start = first.applied(&parameters.iter().map(variable).collect::<Vec<_>>());
    let place = &variable(subject.unused_name("place"));
    let mut arguments = subject.coordinates();
    arguments[axis] = place.clone();
    let body = vec![
        place.assign(start.code),
        repeat_while(place.below(n), [place.assign(next.applied(&arguments).code)]),
        give(if rare == 0 { place.differs_from(n) } else { place.equals(n) }),
    ];

    let b = subject.unused_name("b");
    arguments[axis] = call(&b, Type::Number, [variable(subject.unused_name("i")) - 1]);
    let verb = if rare == 0 { "is not" } else { "is" };
    let words = vec![
        subject.sentence(format!("{n} {verb} one of {b}(0), {b}(1), ...")),
        format!(
            "where {b}(0) = {} and {b}({}) = {}",
            start.words,
            subject.unused_name("i"),
            next.applied(&arguments).words
        ),
    ];
    Some(Fit { is_thin: true, ..Fit::new(words, Form::Procedure(body), 8) }.with(&first).with(&next))
}

/// One expression in these variables that gives all these numbers.
fn formula(subject: &Subject, entries: &[(Point, i64)], name: &str, variables: &[String]) -> Option<Part> {
    let table = Table::holding(variables.len(), entries, subject.table.len())?;
    let mut inner = subject.about(&table, name, name, variables);
    inner.result = Type::Number;
    inner.effort = subject.effort.min(Effort::Low);
    inner.part(&[Kind::Formula]).filter(Part::is_inline)
}
