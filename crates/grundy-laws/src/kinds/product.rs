//! One law for each coordinate, joined by one operation. Sums of games give xor, and Tartan games give
//! the nim product.

use grundy_core::Nimber;

use super::Kind;
use crate::code::{Builtin, Callee, Expr, Helper, Op, give};
use crate::fit::{Fit, Part};
use crate::form::Form;
use crate::subject::Subject;
use crate::table::{MISSING, Point, Table};

struct Join {
    operation: Operation,
    apply: fn(i64, i64) -> i64,
    /// The values that each coordinate contributes, if the table is such a product.
    factors: fn(&Table) -> Option<Vec<Table>>,
}

enum Operation {
    Infix(Op),
    Call(Callee),
}

static JOINS: [Join; 6] = [
    Join {
        operation: Operation::Infix(Op::Xor),
        apply: |a, b| a ^ b,
        factors: |table| from_corner(table, |a, b| a ^ b),
    },
    Join {
        operation: Operation::Infix(Op::Add),
        apply: i64::wrapping_add,
        factors: |table| from_corner(table, i64::wrapping_sub),
    },
    Join {
        operation: Operation::Call(Callee::Builtin(Builtin::Min)),
        apply: i64::min,
        factors: |table| Some(extremes(table, i64::max)),
    },
    Join {
        operation: Operation::Call(Callee::Builtin(Builtin::Max)),
        apply: i64::max,
        factors: |table| Some(extremes(table, i64::min)),
    },
    Join { operation: Operation::Infix(Op::Mul), apply: i64::wrapping_mul, factors: through_one },
    Join {
        operation: Operation::Call(Callee::Helper(Helper::NimProduct)),
        apply: |a, b| (Nimber(a as u64) * Nimber(b as u64)).0 as i64,
        factors: through_one,
    },
];

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    if subject.is_test() {
        return None;
    }
    JOINS.iter().find_map(|join| joined(subject, join))
}

fn joined(subject: &Subject, join: &Join) -> Option<Fit> {
    let table = subject.table;
    let factors = (join.factors)(table)?;
    let is_explained = |(point, value): (Point, i64)| {
        table.is_early(&point, 2) || join.at(&factors, &point).is_none_or(|joined| joined == value)
    };
    if !table.entries().all(is_explained) {
        return None;
    }

    // Coordinates with the same factor share one part.
    let mut distinct: Vec<&Table> = Vec::new();
    let mut parts: Vec<Part> = Vec::new();
    let mut code = Vec::new();
    let mut words = Vec::new();
    for (axis, (factor, name)) in factors.iter().zip(&subject.names).enumerate() {
        if !distinct.contains(&factor) {
            let inner = subject.about(factor, &format!("of_{name}"), &format!("g{}", axis + 1), &[name]);
            parts.push(inner.part(Kind::ALL)?);
            distinct.push(factor);
        }
        let part = &parts[distinct.iter().position(|&other| other == factor)?];
        let operand = part.applied(&[subject.coordinate(axis)]);
        code.push(operand.code);
        words.push(operand.words);
    }

    let code = join.operation.of(code)?;
    let cost = table.axes() as u32;
    let fit = if parts.iter().all(Part::is_inline) {
        subject.formula(code, cost)
    } else {
        Fit::new(
            vec![subject.sentence(join.operation.in_words(words)?)],
            Form::Procedure(vec![give(code)]),
            cost,
        )
    };
    Some(parts.iter().fold(fit.early(2), Fit::with))
}

impl Join {
    /// The factors at a point, joined, unless one is missing there.
    fn at(&self, factors: &[Table], point: &Point) -> Option<i64> {
        let mut joined = factors[0].at(point[0])?;
        for (factor, &coordinate) in factors.iter().zip(point).skip(1) {
            joined = (self.apply)(joined, factor.at(coordinate)?);
        }
        Some(joined)
    }
}

impl Operation {
    fn of(&self, operands: Vec<Expr>) -> Option<Expr> {
        operands.into_iter().reduce(|a, b| match self {
            Self::Infix(op) => Expr::binary(*op, a, b),
            Self::Call(callee) => Expr::Call(callee.clone(), vec![a, b]),
        })
    }

    /// Each operand of more than one word gets brackets, so that the law of each coordinate stands apart.
    fn in_words(&self, operands: Vec<Expr>) -> Option<String> {
        let Self::Infix(op) = self else { return Some(self.of(operands)?.to_string()) };
        let shown = |operand: &Expr| {
            let is_long = operand.contains(&|part| part.operands().len() > 1);
            if is_long { format!("({operand})") } else { operand.to_string() }
        };
        let sign = op.symbol();
        let [first, second, others @ ..] = &operands[..] else { return None };
        let pair = format!("{} {sign} {}", shown(first), shown(second));
        Some(others.iter().fold(pair, |left, operand| format!("({left}) {sign} {}", shown(operand))))
    }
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
    for cell in cells.filter(|cell| **cell != MISSING) {
        *cell = undo(*cell, value);
    }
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
