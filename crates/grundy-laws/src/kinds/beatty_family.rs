//! Beatty lines whose constants depend on a parameter k. The m-th lost position has coordinates that differ
//! by m steps, and the smaller is the floor of m times a root of x² + ux + v. The step, u and v are each
//! linear in k.
//!
//! A table has few lost positions for any one k, so the constants are fitted to all of them at once.

use std::collections::BTreeMap;

use crate::code::{Builtin, Expr, give, linear, put_in_order, variable};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;

const LARGEST_COEFFICIENT: i64 = 6;
/// The lost positions that a family must explain, and the values of k that must have two or more.
const LEAST_LOST: usize = 16;
const LEAST_LINES: usize = 4;
const STEPS_PER_SLOPE: u64 = 30;

/// slope·k + constant.
#[derive(Clone, Copy)]
struct Linear {
    slope: i64,
    constant: i64,
}

#[derive(Clone, Copy)]
struct Lost {
    k: i64,
    smaller: i64,
    difference: i64,
}

/// The larger root of x² + ux + v.
#[derive(Clone, Copy)]
struct Root {
    u: Linear,
    v: Linear,
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    let table = subject.table;
    if table.axes() != 3 || (0..3).any(|axis| table.end(axis) >> 12 != 0) {
        return None;
    }
    [[0, 1, 2], [1, 0, 2], [2, 0, 1]].into_iter().find_map(|axes| with_parameter(subject, axes))
}

/// The first of these axes is the parameter, and the others are the piles.
fn with_parameter(subject: &Subject, [parameter, a, b]: [usize; 3]) -> Option<Fit> {
    let table = subject.table;
    let is_ordered = table.entries().all(|(point, _)| point[a] <= point[b]);
    if !is_ordered && !table.is_symmetric(a, b) {
        return None;
    }
    let lost: Vec<_> = (table.entries())
        .filter(|&(point, value)| value == 0 && point[a] < point[b])
        .map(|(point, _)| Lost { k: point[parameter], smaller: point[a], difference: point[b] - point[a] })
        .collect();
    if lost.len() < LEAST_LOST {
        return None;
    }
    let step = step(&lost)?;
    subject.work.spend(STEPS_PER_SLOPE * Linear::all().count().pow(2) as u64);
    let roots = Linear::all().flat_map(|u| Linear::all().map(move |v| Root { u, v }));
    let passes_through = |root: &Root, lost: &Lost| {
        root.times(lost.k, lost.difference / step.at(lost.k)) == Some(lost.smaller)
    };
    let fitting = roots.filter(|root| lost.iter().all(|lost| passes_through(root, lost)));
    let root = fitting.min_by_key(|root| root.u.size() + root.v.size())?;

    let [k, a, b] = &[parameter, a, b].map(|axis| subject.coordinate(axis));
    let m = &variable(subject.unused_name("m"));
    let steps = (b - a) / step.of(k);
    let test = ((b - a) % step.of(k)).differs_from(0).or(a.differs_from(root.times_in_code(k, m)));
    let mut words = vec![subject.sentence(&test), format!("where {m} = {steps}")];
    let mut body = vec![m.assign(steps), give(test)];
    if !is_ordered {
        words.insert(0, format!("with {a} <= {b}, since their order does not matter,"));
        body.insert(0, put_in_order(a, b));
    }
    let cost = 12 + root.u.size() + root.v.size();
    Some(Fit { is_thin: true, ..Fit::new(words, Form::Procedure(body), cost) })
}

/// The step whose multiples are the differences. It must be their greatest common divisor for each k that
/// has several.
fn step(lost: &[Lost]) -> Option<Linear> {
    let mut lines: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    for position in lost {
        lines.entry(position.k).or_default().push(position.difference);
    }
    let divisors: Vec<_> = (lines.into_iter())
        .filter(|(_, differences)| differences.len() >= 2)
        .map(|(k, differences)| (k, differences.into_iter().fold(0, num_integer::gcd)))
        .collect();
    if divisors.len() < LEAST_LINES {
        return None;
    }
    Linear::all()
        .filter(|step| lost.iter().all(|position| step.at(position.k) > 0))
        .find(|step| divisors.iter().all(|&(k, divisor)| step.at(k) == divisor))
}

impl Linear {
    fn all() -> impl Iterator<Item = Self> {
        let small = || -LARGEST_COEFFICIENT..=LARGEST_COEFFICIENT;
        small().flat_map(move |slope| small().map(move |constant| Self { slope, constant }))
    }

    fn at(self, k: i64) -> i64 {
        self.slope * k + self.constant
    }

    fn size(self) -> u32 {
        (self.slope.abs() + self.constant.abs()) as u32
    }

    fn of(self, k: &Expr) -> Expr {
        linear(&[(self.slope, k)], self.constant)
    }
}

impl Root {
    /// The floor of m times the root, if the root is real.
    fn times(self, k: i64, m: i64) -> Option<i64> {
        let u = self.u.at(k);
        let discriminant = u * u - 4 * self.v.at(k);
        Some(((discriminant * m * m).checked_isqrt()? - u * m).div_euclid(2))
    }

    fn times_in_code(self, k: &Expr, m: &Expr) -> Expr {
        let Self { u, v } = self;
        let discriminant = linear(
            &[(u.slope * u.slope, &(k * k)), (2 * u.slope * u.constant - 4 * v.slope, k)],
            u.constant * u.constant - 4 * v.constant,
        );
        let root = Builtin::Isqrt.of([discriminant * m * m]);
        linear(&[(1, &root), (-u.constant, m), (-u.slope, &(k * m))], 0) / 2
    }
}
