//! Two coordinates, whose plane is cut by straight lines into a few regions. In each region the value depends
//! only on a residue, such as (a + 2b) % 5.

use crate::code::{Expr, Op, Stmt, give, item, joined, linear, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::Point;

type Entry = (Point, i64);

/// The name in code of each region's values.
const LISTS: [&str; 4] = ["FIRST_REGION", "SECOND_REGION", "THIRD_REGION", "FOURTH_REGION"];
const LARGEST_MODULUS: usize = 8;
const LARGEST_SLOPE: i64 = 3;
const LARGEST_OFFSET: i64 = 8;
/// A region must hold so many positions for each of its residues.
const LEAST_REPEATS: usize = 8;
/// The larger tables are left to the tests.
const MOST_CELLS: usize = 5_000;
const STEPS_PER_ENTRY: u64 = 10;

/// The sum of these multiples of the coordinates.
type Weights = [i64; 2];

#[derive(Clone, Copy)]
struct Residue {
    weights: Weights,
    modulus: usize,
}

/// The positions whose sum with these weights is above the bound.
struct Region {
    weights: Weights,
    bound: i64,
    residue: Residue,
    size: usize,
}

fn sum([p, q]: Weights, point: &Point) -> i64 {
    p * point[0] + q * point[1]
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    let table = subject.table;
    if table.axes() != 2 || table.len() > MOST_CELLS || (table.end(0) | table.end(1)) >> 32 != 0 {
        return None;
    }
    let mut left: Vec<_> = table.entries().filter(|(point, _)| !table.is_early(point, 2)).collect();
    let mut words = Vec::new();
    let mut body = Vec::new();
    let mut cost = 6;
    for (index, list) in LISTS.into_iter().enumerate() {
        let whole = Residue::all().find(|residue| residue.reach(&left) == left.len());
        if let Some(residue) = whole {
            // A single region is a tiling.
            if index == 0 || left.len() < LEAST_REPEATS * residue.modulus {
                return None;
            }
            let (sentence, statements) = residue.written(subject, &left, list);
            words.extend(["else:".to_owned(), format!("    {sentence}")]);
            body.extend(statements);
            return Some(Fit::new(words, Form::Procedure(body), cost + residue.cost()).early(2));
        }
        let region = largest_region(subject, &left)?;
        let (inside, outside): (Vec<_>, _) =
            left.iter().partition(|(point, _)| sum(region.weights, point) > region.bound);
        let (sentence, statements) = region.residue.written(subject, &inside, list);
        let test = region.test(subject);
        words.push(format!("{} {test}:", if index == 0 { "if" } else { "else if" }));
        words.push(format!("    {sentence}"));
        body.push(when(test, statements));
        cost += 4 + region.residue.cost();
        left = outside;
    }
    None
}

/// The half plane with the most of these entries in which a residue gives the value.
fn largest_region(subject: &Subject, entries: &[Entry]) -> Option<Region> {
    let slopes = || -LARGEST_SLOPE..=LARGEST_SLOPE;
    let directions = slopes().flat_map(|p| slopes().map(move |q| [p, q]));
    let mut best: Option<Region> = None;
    let mut entries = entries.to_vec();
    for weights in directions.filter(|&[p, q]| num_integer::gcd(p, q) == 1) {
        // Most directions fail at once, at the far end.
        subject.work.spend(10 * STEPS_PER_ENTRY * entries.len() as u64);
        entries.sort_by_cached_key(|(point, _)| -sum(weights, point));
        for residue in Residue::all() {
            let reach = residue.reach(&entries);
            subject.work.spend(STEPS_PER_ENTRY * reach as u64);
            let bound = sum(weights, &entries.get(reach)?.0);
            if bound.abs() > LARGEST_OFFSET {
                continue;
            }
            let size = entries.partition_point(|(point, _)| sum(weights, point) > bound);
            if size >= LEAST_REPEATS * residue.modulus && best.as_ref().is_none_or(|best| best.size < size) {
                best = Some(Region { weights, bound, residue, size });
            }
        }
    }
    best
}

impl Region {
    /// The negative terms change sides, so that no number is negative.
    fn test(&self, subject: &Subject) -> Expr {
        let [a, b] = &[0, 1].map(|axis| subject.coordinate(axis));
        let side = |sign: i64, constant: i64| {
            let [p, q] = self.weights.map(|weight| (sign * weight).max(0));
            linear(&[(p, a), (q, b)], constant)
        };
        if self.bound < 0 {
            side(1, -self.bound - 1).at_least(side(-1, 0))
        } else {
            side(1, 0).above(side(-1, self.bound))
        }
    }
}

impl Residue {
    /// From the smallest modulus up.
    fn all() -> impl Iterator<Item = Self> {
        (1..=LARGEST_MODULUS).flat_map(|modulus| {
            let others = 0..modulus as i64;
            others.flat_map(|other| [[1, other], [other, 1]]).map(move |weights| Self { weights, modulus })
        })
    }

    fn at(self, point: &Point) -> usize {
        sum(self.weights, point) as usize % self.modulus
    }

    /// How many of the first entries have values that depend only on the residue.
    fn reach(self, entries: &[Entry]) -> usize {
        let mut values = [None; LARGEST_MODULUS];
        entries
            .iter()
            .take_while(|(point, value)| values[self.at(point)].get_or_insert(*value) == value)
            .count()
    }

    fn cost(self) -> u32 {
        1 + self.modulus as u32
    }

    /// The sentence and the statements that give the values of these entries.
    fn written(self, subject: &Subject, entries: &[Entry], list: &'static str) -> (String, Vec<Stmt>) {
        let mut values = vec![entries[0].1; self.modulus];
        for (point, value) in entries {
            values[self.at(point)] = *value;
        }
        if values.iter().all(|&value| value == values[0]) {
            return (subject.constant_sentence(values[0]), vec![give(values[0])]);
        }
        let [a, b] = &[0, 1].map(|axis| subject.coordinate(axis));
        let residue = linear(&[(self.weights[0], a), (self.weights[1], b)], 0) % self.modulus as i64;
        if subject.is_test() {
            let lost = (0..).zip(&values).filter(|&(_, &value)| value == 0);
            let test = joined(Op::And, lost.map(|(class, _): (i64, _)| residue.differs_from(class)));
            return (subject.sentence(&test), vec![give(test)]);
        }
        let sentence = subject.sentence(item(format!("{values:?}"), &residue));
        (sentence, vec![Stmt::List(list, values), give(item(list, residue))])
    }
}
