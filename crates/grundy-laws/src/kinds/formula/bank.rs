//! Every small term, cheapest first, by its values on a sample of points. Of the terms that agree on the
//! sample only the first is kept, which is what makes the enumeration feasible.

use std::hash::BuildHasher;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::plain::Wording;
use super::term::{Binary, Term, Unary};
use crate::subject::Subject;
use crate::table::Point;

/// The size of a sample. A set of its points is one word.
pub(super) const LANES: usize = 64;

/// What it costs to work out a term on the sample and look it up.
const STEPS_PER_CANDIDATE: u64 = 200;

pub(super) type Row = [i32; LANES];

pub(super) struct Bank {
    pub terms: Vec<Rc<Term>>,
    pub rows: Vec<Row>,
    /// The terms of each cost.
    pub levels: Vec<Range<usize>>,
    pub wording: Wording,
    capacity: usize,
    sample: [Point; LANES],
    /// Terms that cost less than their parts.
    seeds: Vec<(usize, Rc<Term>)>,
    /// An operation with a constant on the right, and its cost.
    steps: Vec<(Binary, i64, usize)>,
    /// Whether the values are large enough for a power of two to be part of their formula.
    has_powers: bool,
    known: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// The terms that have been tried for the latest cost.
    candidates: u64,
}

#[inline(always)]
pub(super) fn row(value: impl Fn(usize) -> Option<i64>) -> Option<Row> {
    let mut row = [0; LANES];
    for (lane, cell) in row.iter_mut().enumerate() {
        *cell = value(lane)?.try_into().ok()?;
    }
    Some(row)
}

/// Each coordinate modulo a small sum of the others, which are often the parameters of a period.
fn remainders(coordinates: &[Rc<Term>]) -> impl Iterator<Item = Rc<Term>> {
    let sum = |a: &Rc<Term>, b: &Rc<Term>| Term::binary(Binary::Add, a, b);
    let with = move |x: &Rc<Term>, others: [&Rc<Term>; 2]| {
        let [a, b] = others;
        let doubled = Term::binary(Binary::Mul, &Term::constant(2), a);
        let moduli = [sum(a, b), sum(&doubled, b)].map(|plain| [sum(&plain, &Term::constant(1)), plain]);
        moduli.concat().iter().map(|modulus| Term::binary(Binary::Mod, x, modulus)).collect::<Vec<_>>()
    };
    let all = || coordinates.iter().filter(|_| coordinates.len() <= 4);
    let triples = all().flat_map(move |x| all().flat_map(move |a| all().map(move |b| (x, a, b))));
    triples.filter(|(x, a, b)| x != a && x != b && a != b).flat_map(move |(x, a, b)| with(x, [a, b]))
}

impl Bank {
    pub fn new(subject: &Subject, sample: [Point; LANES], capacity: usize) -> Self {
        use Binary::{Add, Div, Min, Mod, Mul, Sub, Xor};
        let coordinates: Vec<Rc<_>> =
            (0..subject.table.axes()).map(|axis| Term::Coordinate(axis).into()).collect();
        let joined = |op| coordinates.iter().cloned().reduce(|a, b| Term::binary(op, &a, &b));
        let totals = [Add, Xor].into_iter().filter(|_| coordinates.len() > 2).filter_map(joined);
        let mut seeds: Vec<_> = coordinates.iter().map(|term| (1, term.clone())).collect();
        seeds.extend(totals.map(|term| (coordinates.len(), term)));
        seeds.extend(remainders(&coordinates).map(|term| (4, term)));

        let usual = [(Add, 1), (Sub, 1), (Mod, 2), (Mod, 3), (Div, 2), (Mul, 2)]
            .map(|(op, constant)| (op, constant, 1));
        let rare = [
            (Add, 2),
            (Sub, 2),
            (Mod, 4),
            (Mod, 5),
            (Div, 3),
            (Div, 4),
            (Mul, 3),
            (Min, 1),
            (Min, 2),
            (Xor, 1),
        ];
        let own = subject.constants.iter().filter(|constant| (3..=1_000).contains(*constant)).take(3);
        let own =
            own.flat_map(|&k| [(Mod, k), (Mod, k + 1), (Div, k), (Div, k + 1), (Mul, k), (Sub, k), (Min, k)]);
        let steps = usual
            .into_iter()
            .chain(rare.into_iter().chain(own).map(|(op, constant)| (op, constant, 2)))
            .collect();
        let widest = (0..subject.table.axes()).map(|axis| subject.table.end(axis)).max().unwrap_or(0);
        let has_powers = widest < 32 && subject.table.cells.iter().any(|&value| value >= 2 * widest);
        Self {
            terms: Vec::new(),
            rows: Vec::new(),
            levels: vec![Range::default()],
            wording: Wording::Any,
            capacity,
            sample,
            seeds,
            steps,
            has_powers,
            known: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            candidates: 0,
        }
    }

    pub fn find(&self, row: &Row) -> Option<&Rc<Term>> {
        let found = self.known.find(self.hasher.hash_one(row), |&index| self.rows[index as usize] == *row);
        found.map(|&index| &self.terms[index as usize])
    }

    /// The terms that cost at most this much.
    pub fn up_to(&self, cost: usize) -> Range<usize> {
        0..self.levels.get(cost).map_or(self.terms.len(), |level| level.end)
    }

    /// Adds the terms of the next cost, as many as there is room for. Returns them, unless it was full.
    pub fn grow(&mut self, subject: &Subject) -> Option<Range<usize>> {
        let start = self.terms.len();
        let cost = self.levels.len();
        if start >= self.capacity || cost >= 12 || subject.must_stop() {
            return None;
        }
        // A level that is cut short by a full bank is used as far as it goes.
        let _ = self.fill(cost);
        subject.work.spend(STEPS_PER_CANDIDATE * std::mem::take(&mut self.candidates));
        Some(self.levels.push_mut(start..self.terms.len()).clone())
    }

    /// Whether a term may be the right operand. A shift by a coordinate would have no value far away.
    pub fn allows(&self, op: Binary, right: usize) -> bool {
        op != Binary::Shl || self.has_powers || self.terms[right].is_small()
    }

    fn level(&self, total: usize, less: usize) -> Range<usize> {
        total.checked_sub(less).map_or(0..0, |cost| self.levels[cost].clone())
    }

    fn fill(&mut self, cost: usize) -> ControlFlow<()> {
        for (_, seed) in self.seeds.clone().into_iter().filter(|seed| seed.0 == cost) {
            self.add(row(|lane| seed.at(&self.sample[lane])), |_| seed.clone())?;
        }
        for (op, constant, price) in self.steps.clone() {
            for x in self.level(cost, price) {
                let values = &self.rows[x];
                self.add(row(|lane| op.apply(values[lane].into(), constant)), |terms| match op {
                    Binary::Mul => Term::binary(op, &Term::constant(constant), &terms[x]),
                    _ => Term::binary(op, &terms[x], &Term::constant(constant)),
                })?;
            }
        }
        for op in Unary::ALL {
            for x in self.level(cost, op.cost() as usize) {
                self.add(row(|lane| op.apply(self.rows[x][lane].into())), |terms| {
                    Term::Unary(op, terms[x].clone()).into()
                })?;
            }
        }
        for x in self.level(cost, 1) {
            if !self.allows(Binary::Shl, x) {
                continue;
            }
            let power = row(|lane| Binary::Shl.apply(1, self.rows[x][lane].into()));
            self.add(power, |terms| Term::binary(Binary::Shl, &Term::constant(1), &terms[x]))?;
        }
        for op in Binary::ALL {
            for left in 1..cost {
                let rights = self.level(cost, left + op.cost() as usize);
                for a in self.level(left, 0) {
                    for b in rights.clone().filter(|&b| a < b || a > b && !op.commutes()) {
                        if !self.allows(op, b) {
                            continue;
                        }
                        let xs = &self.rows[a];
                        let ys = &self.rows[b];
                        let values = row(|lane| op.apply(xs[lane].into(), ys[lane].into()));
                        self.add(values, |terms| Term::binary(op, &terms[a], &terms[b]))?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Breaks once the bank is full.
    #[inline]
    fn add(&mut self, row: Option<Row>, term: impl FnOnce(&[Rc<Term>]) -> Rc<Term>) -> ControlFlow<()> {
        self.candidates += 1;
        // A constant is of use only as a step.
        let Some(row) = row.filter(|row| row.iter().any(|&value| value != row[0])) else {
            return ControlFlow::Continue(());
        };
        let Self { rows, terms, known, hasher, wording, .. } = self;
        let is_same = |&other: &u32| rows[other as usize] == row;
        let entry =
            known.entry(hasher.hash_one(row), is_same, |&other| hasher.hash_one(rows[other as usize]));
        if let hashbrown::hash_table::Entry::Vacant(place) = entry {
            let term = term(terms);
            if wording.allows(&term) {
                place.insert(rows.len() as u32);
                terms.push(term);
                rows.push(row);
            }
        }
        if self.terms.len() < self.capacity { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
