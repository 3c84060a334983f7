//! One law for each coordinate, joined by one operation. Sums of games give xor, and Tartan games give
//! the nim product.

use grundy_core::Nimber;

use super::ALL;
use crate::fit::{Effort, Fit, Subject};
use crate::table::{MISSING, Point, Table};

struct Join {
    /// With `#` for each operand.
    form: &'static str,
    apply: fn(i64, i64) -> i64,
    /// The values that each coordinate contributes, if the table is such a product.
    factors: fn(&Table) -> Option<Vec<Table>>,
}

const JOINS: [Join; 6] = [
    Join { form: "(#) ^ (#)", apply: |a, b| a ^ b, factors: |table| from_corner(table, |a, b| a ^ b) },
    Join {
        form: "(#) + (#)",
        apply: i64::wrapping_add,
        factors: |table| from_corner(table, i64::wrapping_sub),
    },
    Join { form: "min(#, #)", apply: i64::min, factors: |table| Some(extremes(table, i64::max)) },
    Join { form: "max(#, #)", apply: i64::max, factors: |table| Some(extremes(table, i64::min)) },
    Join { form: "(#) * (#)", apply: i64::wrapping_mul, factors: through_one },
    Join {
        form: "nim_product(#, #)",
        apply: |a, b| (Nimber(a as u64) * Nimber(b as u64)).0 as i64,
        factors: through_one,
    },
];

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    JOINS.iter().filter(|_| !subject.is_test).filter_map(|join| joined(subject, join)).take(1).collect()
}

fn joined(subject: &Subject, join: &Join) -> Option<Fit> {
    let factors = (join.factors)(subject.table)?;
    let fits = |(point, value): (Point, i64)| {
        let each = factors.iter().zip(point).map(|(factor, at)| factor.at(at));
        subject.table.is_early(&point, 2)
            || each.reduce(|a, b| Some((join.apply)(a?, b?))).flatten().is_none_or(|it| it == value)
    };
    subject.table.entries().all(fits).then_some(())?;
    let (mut parts, mut operands) = (Vec::new(), Vec::new());
    for (axis, (factor, name)) in factors.iter().zip(&subject.names).enumerate() {
        let first = factors.iter().position(|other| other == factor).unwrap_or(axis);
        if first == axis {
            let inner = subject.about(factor, &format!("of_{name}"), &format!("g{}", axis + 1), &[name]);
            parts.push((axis, Subject { effort: Effort::Glance, ..inner }.part(&ALL)?));
        }
        let (_, part) = parts.iter().find(|(axis, _)| *axis == first)?;
        operands.push(part.applied(std::slice::from_ref(name)));
    }
    let [code, words] = [0, 1].map(|which| {
        let each = operands.iter().map(|operand| operand[which].clone());
        each.reduce(|a, b| join.form.replacen('#', &a, 1).replacen('#', &b, 1)).unwrap_or_default()
    });
    let cost = subject.table.axes() as u32;
    let fit = match parts.iter().all(|(_, part)| part.is_inline()) {
        true => subject.formula(&code, cost),
        false => Fit::new(
            vec![subject.sentence(&without_brackets(&words, &operands))],
            format!("return {code}"),
            cost,
        ),
    };
    Some(parts.iter().fold(fit.early(2), |fit, (_, part)| fit.with(part)))
}

/// Takes the brackets from around each operand that is a name or a call.
fn without_brackets(text: &str, operands: &[[String; 2]]) -> String {
    let plain = operands.iter().map(|[_, words]| words).filter(|words| !words.contains(' '));
    plain.fold(format!(" {text}"), |text, words| {
        text.replace(&format!(" ({words})"), &format!(" {words}"))
            .replace(&format!("(({words})"), &format!("({words}"))
    })[1..]
        .to_owned()
}

/// The values along each axis through a point.
fn slices(table: &Table, through: Point) -> Vec<Table> {
    let slice = |axis: usize| {
        Table::from_fn(&table.lows[axis..=axis], &table.sides[axis..=axis], |at| {
            let mut point = through;
            point[axis] = at[0];
            table.get(&point)
        })
    };
    (0..table.axes()).map(slice).collect()
}

/// For an operation that `undo` undoes. The value at the corner is left in the first factor alone.
fn from_corner(table: &Table, undo: fn(i64, i64) -> i64) -> Option<Vec<Table>> {
    let (corner, value) = table.entries().next()?;
    let mut factors = slices(table, corner);
    let cells = factors[1..].iter_mut().flat_map(|factor| &mut factor.cells);
    cells.filter(|cell| **cell != MISSING).for_each(|cell| *cell = undo(*cell, value));
    Some(factors)
}

fn through_one(table: &Table) -> Option<Vec<Table>> {
    table.entries().find(|&(_, value)| value == 1).map(|(point, _)| slices(table, point))
}

fn extremes(table: &Table, best: fn(i64, i64) -> i64) -> Vec<Table> {
    let along = |axis: usize| {
        let mut cells = vec![MISSING; table.sides[axis]];
        for (point, value) in table.entries() {
            let cell = &mut cells[(point[axis] - table.lows[axis]) as usize];
            *cell = if *cell == MISSING { value } else { best(*cell, value) };
        }
        Table::sequence(table.lows[axis], cells)
    };
    (0..table.axes()).map(along).collect()
}
