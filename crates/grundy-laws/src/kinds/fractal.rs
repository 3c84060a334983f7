//! Levine's recurrence for Maximum Nim. Where a move takes at most m(n) stones, and m rises by at most 1
//! at a time, g(n) = m(n) wherever m rises, and g(n) = g(n - m(n) - 1) elsewhere. So m can be read off
//! the table, as the largest value so far.

use super::Kind;
use crate::code::{Expr, Int, Op, give, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::{Point, Table};
use crate::words::listed;

/// Up to this divisor, single steps are quick.
const SMALL_DIVISOR: Int = 100;
/// How far a law goes whose number of steps may grow like a power of n.
const SLOW_REACH: i64 = 1_000_000_000;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    if subject.is_test() {
        return Vec::new();
    }
    (0..subject.table.axes()).filter_map(|axis| along(subject, axis)).collect()
}

fn along(subject: &Subject, axis: usize) -> Option<Fit> {
    let largest = running_maximum(subject.table, axis);
    if largest.cells.iter().all(|&most| most <= 3) || !obeys_the_recurrence(subject, &largest, axis) {
        return None;
    }
    let part = subject.about(&largest, "most_taken", "m", &subject.names).part(Kind::PLAIN)?;

    let n = &subject.coordinate(axis);
    let mut arguments = subject.coordinates();
    let most = part.applied(&arguments);
    arguments[axis] = n - 1;
    let before = part.applied(&arguments);

    let divisor = divisor_in(&most.code, n);
    let (rises, rises_in_words) = match divisor {
        Some(divisor) => {
            let divides = (n % divisor).equals(0);
            (divides.clone(), divides.to_string())
        }
        None => (most.code.above(before.code), format!("{} > {}", most.words, before.words)),
    };
    let stride = &(&most.code + 1);
    let step = match divisor {
        None | Some(Expr::Int(..=SMALL_DIVISOR)) => stride.clone(),
        // All the steps of one length at once.
        Some(divisor) => (n % divisor + &most.code) / stride * stride,
    };
    let is_quick = match divisor {
        Some(divisor) => matches!(divisor, Expr::Int(_)),
        None => part.kind == Kind::Periodic,
    };

    let mut earlier = subject.names.clone();
    earlier[axis] = if most.words.contains(&has_a_sign) {
        format!("{n} - ({}) - 1", most.words)
    } else {
        format!("{n} - {} - 1", most.words)
    };
    let words = vec![
        format!("{} = {} if {rises_in_words}", subject.head(), most.words),
        format!("{} = {}({}) otherwise", subject.head(), subject.symbol, listed(earlier)),
    ];
    let descent =
        |step: &Expr| Form::Descent(vec![when(rises.clone(), [give(&most.code)]), n.update(Op::Sub, step)]);
    let mut fit = Fit { as_said: Some(descent(stride)), ..Fit::new(words, descent(&step), 6) };
    if !is_quick {
        fit.reach = SLOW_REACH;
    }
    Some(fit.early(subject.few()).with(&part))
}

/// The largest value so far along an axis.
fn running_maximum(table: &Table, axis: usize) -> Table {
    let stride: usize = table.sides[axis + 1..].iter().product();
    let mut largest = table.clone();
    for index in (0..table.len()).filter(|index| !(index / stride).is_multiple_of(table.sides[axis])) {
        largest.cells[index] = largest.cells[index].max(largest.cells[index - stride]);
    }
    largest
}

fn obeys_the_recurrence(subject: &Subject, largest: &Table, axis: usize) -> bool {
    let table = subject.table;
    let moved_back = |mut point: Point, by: i64| {
        point[axis] -= by;
        point
    };
    table.entries().all(|(point, value)| {
        let most = largest.get(&point).unwrap_or(0);
        let is_level = largest.get(&moved_back(point, 1)) == Some(most) && (0..1 << 32).contains(&most);
        let is_early = point[axis] < table.lows[axis] + subject.few();
        !is_level
            || is_early
            || table.get(&moved_back(point, most + 1)).is_none_or(|earlier| earlier == value)
    })
}

/// The d of `n // d`, unless d is made with a division too.
fn divisor_in<'e>(most: &'e Expr, n: &Expr) -> Option<&'e Expr> {
    let Expr::Binary(Op::Div, pair) = most else { return None };
    let [dividend, divisor] = &**pair;
    if dividend != n || divisor.contains(&|part| part.operator() == Some(Op::Div)) {
        return None;
    }
    Some(divisor)
}

/// Whether it is written with `+` or `-`.
fn has_a_sign(expression: &Expr) -> bool {
    matches!(expression, Expr::Binary(Op::Add | Op::Sub, _) | Expr::Negative(_) | Expr::Int(..0))
}
