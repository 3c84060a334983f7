//! Terms from the cheapest up, keeping one for each behaviour on a sample.
//!
//! ```text
//! for cost in 1, 2, ...:
//!     sequences[cost] = each step applied to each sequence that is cheaper by the step's cost
//!     numbers[cost]   = each reduction of such a sequence, and each operator on such numbers
//!     tests[cost]     = each comparison of such numbers
//! ```
//!
//! Terms are kept as small nodes that point to cheaper ones. A [`Number`] or a [`Test`] is built only for a
//! candidate law.

use std::ops::Range;

use grundy_base::Lease;
use hashbrown::{HashMap, HashSet};

use super::evaluate::Context;
use super::family::Instance;
use super::sample::{Mask, POINTS, mask};
use super::term::{Amount, Number, Operator, Predicate, Reduction, Relation, Sequence, Step, Test};
use super::vocabulary::{Cost, Vocabulary};
use crate::work::Work;

/// The most entries of all sequences together, numbers whose values are kept, numbers, and tests.
const MOST_ENTRIES: usize = 10_000_000;
const MOST_OPERANDS: usize = 60_000;
const MOST_NUMBERS: usize = 1_500_000;
const MOST_TESTS: usize = 1_500_000;
/// The dearest word that tests a number whose values are not kept.
const DEAREST_WAITING: Cost = 2;
/// About what a number or a test takes, with its place in a hash table and in an index.
const BYTES_PER_TERM: usize = 100;
/// What it costs to compute a number from others, and a test from numbers.
const NUMBER_STEPS: u64 = 220;
const TEST_STEPS: u64 = 70;

pub(super) type Values = [i64; POINTS];

/// The values of a sequence at every point, one after another.
struct Column {
    sequence: Sequence,
    entries: Vec<i64>,
    ends: [u32; POINTS],
}

impl Column {
    fn at(&self, point: usize) -> &[i64] {
        let start = if point == 0 { 0 } else { self.ends[point - 1] };
        &self.entries[start as usize..self.ends[point] as usize]
    }
}

/// The small numbers are places in the vocabulary, and the large ones places in the bank.
#[derive(Clone, Copy)]
enum NumberNode {
    Atom(u16),
    Reduce(u16, u32),
    Adjust(u16, u32),
    Binary(Operator, u32, u32),
}

#[derive(Clone, Copy)]
enum TestNode {
    Of(u16, u32),
    Equal(u32, u32),
    Greater(u32, u32),
    /// Twice the first is greater than the second.
    OverHalf(u32, u32),
    /// Twice the first is less than the second.
    UnderHalf(u32, u32),
}

pub(super) struct BankNumber {
    node: NumberNode,
    pub cost: Cost,
    /// The [`fingerprint`] of its values.
    pub fingerprint: u64,
    /// The points at which it is what the law must give.
    pub agreement: Mask,
}

pub(super) struct BankTest {
    node: TestNode,
    pub cost: Cost,
    pub truth: Mask,
}

pub(super) struct Bank<'a> {
    words: &'a Vocabulary,
    work: &'a Work,
    instances: Vec<Instance>,
    pub expected: Values,
    /// The count of steps at which it stops growing.
    end: u64,
    columns: Vec<Column>,
    column_fingerprints: HashSet<u64>,
    entries: usize,
    pub numbers: Vec<BankNumber>,
    /// The values of the first numbers. Only those are parts of dearer terms.
    pub operands: Vec<Values>,
    pub by_fingerprint: HashMap<u64, u32>,
    pub tests: Vec<BankTest>,
    /// By the truth of the test or of its negation, whichever is false at the first point.
    by_truth: HashMap<Mask, u32>,
    /// Tests that are dearer than the level so far.
    waiting: Vec<BankTest>,
    /// Where the columns and the numbers of each cost end.
    levels: Vec<[usize; 2]>,
    /// Tests above this cost are not made.
    dearest_test: Cost,
    lease: Lease,
}

/// A hash that is linear, so that the fingerprint of a sum is the sum of the fingerprints.
pub(super) fn fingerprint(values: &Values) -> u64 {
    const WEIGHTS: [u64; POINTS] = {
        let mut weights = [0; POINTS];
        let mut state = 1u64;
        let mut point = 0;
        while point < POINTS {
            state = (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
            weights[point] = state | 1;
            point += 1;
        }
        weights
    };
    values
        .iter()
        .zip(WEIGHTS)
        .fold(0, |sum, (&value, weight)| sum.wrapping_add((value as u64).wrapping_mul(weight)))
}

fn canonical(truth: Mask) -> Mask {
    if truth & 1 == 1 { !truth } else { truth }
}

/// Whether the number is a plain one in a dress that nobody would write, as `len(a[::2])` is.
fn is_roundabout(reduction: Reduction, sequence: &Sequence) -> bool {
    let takes_by_place = matches!(sequence.steps.last(), Some(Step::Every(_) | Step::EveryOtherBack));
    reduction == Reduction::Length && takes_by_place
}

/// The values of a number, unless it is undefined at some point.
#[inline]
fn tabulate(mut value: impl FnMut(usize) -> Option<i64>) -> Option<Values> {
    let mut values = [0; POINTS];
    for (point, slot) in values.iter_mut().enumerate() {
        *slot = value(point)?;
    }
    Some(values)
}

/// The points at which a number passes a test with constants.
fn passing(values: &Values, predicate: Predicate) -> Mask {
    let Amount::Constant(constant) = predicate.amount else { return 0 };
    match (predicate.modulus, predicate.relation) {
        (None, Relation::Equal) => mask(|point| values[point] == constant),
        (None, relation) => mask(|point| relation.holds(values[point], constant)),
        // A known modulus spares a division.
        (Some(Amount::Constant(2)), _) => mask(|point| values[point] & 1 == constant),
        (Some(Amount::Constant(3)), _) => mask(|point| values[point].rem_euclid(3) == constant),
        (Some(Amount::Constant(4)), _) => mask(|point| values[point] & 3 == constant),
        (Some(Amount::Constant(modulus)), _) => mask(|point| values[point].rem_euclid(modulus) == constant),
        (Some(_), _) => 0,
    }
}

impl<'a> Bank<'a> {
    pub fn new(
        words: &'a Vocabulary,
        work: &'a Work,
        instances: Vec<Instance>,
        expected: Values,
        dearest_test: Cost,
    ) -> Self {
        Self {
            words,
            work,
            instances,
            expected,
            end: 0,
            columns: Vec::new(),
            column_fingerprints: HashSet::new(),
            entries: 0,
            numbers: Vec::new(),
            operands: Vec::new(),
            by_fingerprint: HashMap::new(),
            tests: Vec::new(),
            by_truth: HashMap::new(),
            waiting: Vec::new(),
            levels: vec![[0, 0]],
            dearest_test,
            lease: work.empty_lease(),
        }
    }

    /// The cost of its dearest numbers and tests.
    pub fn level(&self) -> Cost {
        self.levels.len() - 1
    }

    /// Adds the terms of the next cost, or as many as it can before the count of steps is at `end`.
    pub fn grow(&mut self, end: u64) {
        self.end = end;
        let cost = self.levels.len();
        // A reduction costs at least 1, so the sequences are a level behind.
        self.add_columns(cost - 1);
        self.levels[cost - 1][0] = self.columns.len();
        self.add_tests(cost);
        self.add_reductions(cost);
        self.add_arithmetic(cost);
        self.levels.push([self.columns.len(), self.numbers.len()]);
    }

    /// The test that holds at exactly these points, or at exactly the others.
    pub fn test_like(&self, truth: Mask) -> Option<usize> {
        self.by_truth.get(&canonical(truth)).map(|&place| place as usize)
    }

    pub fn number(&self, place: usize) -> Number {
        let part = |place: u32| self.number(place as usize);
        match self.numbers[place].node {
            NumberNode::Atom(word) => self.words.atoms[usize::from(word)].1.clone(),
            NumberNode::Reduce(word, column) => self.columns[column as usize]
                .sequence
                .clone()
                .reduced(self.words.reductions[usize::from(word)].1),
            NumberNode::Adjust(word, number) => {
                let (_, operator, constant) = self.words.adjustments[usize::from(word)];
                part(number).with(operator, Number::constant(constant))
            }
            NumberNode::Binary(operator, left, right) => part(left).with(operator, part(right)),
        }
    }

    pub fn test(&self, place: usize) -> Test {
        let part = |place: u32| self.number(place as usize);
        let twice = |place| Number::constant(2).with(Operator::Multiply, part(place));
        match self.tests[place].node {
            TestNode::Of(word, number) => {
                let Predicate { modulus, relation, amount } = self.words.tests[usize::from(word)].1;
                // An odd gcd, or an odd bitwise or, is an obscure way to say that some entry is odd.
                if let Number::Reduce(Reduction::Gcd | Reduction::Or, sequence) = part(number)
                    && modulus == Some(Amount::Constant(2))
                {
                    let odd = sequence.reduced(Reduction::Count(Predicate::residue(2, 1)));
                    return odd.compared(Relation::Greater, 0);
                }
                let left = match modulus {
                    Some(modulus) => part(number).with(Operator::Modulo, Number::Amount(modulus)),
                    None => part(number),
                };
                Test::Compare(relation, left, Number::Amount(amount))
            }
            TestNode::Equal(left, right) => Test::Compare(Relation::Equal, part(left), part(right)),
            TestNode::Greater(left, right) => Test::Compare(Relation::Greater, part(left), part(right)),
            TestNode::OverHalf(left, right) => Test::Compare(Relation::Greater, twice(left), part(right)),
            TestNode::UnderHalf(left, right) => Test::Compare(Relation::Less, twice(left), part(right)),
        }
    }

    /// The places of the columns (0) or the numbers (1) that cost `spare` less than `cost`.
    fn cheaper(&self, kind: usize, cost: Cost, spare: Cost) -> Range<usize> {
        let Some(level) = cost.checked_sub(spare).filter(|&level| level < self.levels.len()) else {
            return 0..0;
        };
        let start = if level == 0 { 0 } else { self.levels[level - 1][kind] };
        start..self.levels[level][kind]
    }

    fn cheaper_columns(&self, cost: Cost, spare: Cost) -> Range<usize> {
        self.cheaper(0, cost, spare)
    }

    fn cheaper_operands(&self, cost: Cost, spare: Cost) -> Range<usize> {
        let numbers = self.cheaper(1, cost, spare);
        numbers.start..numbers.end.min(self.operands.len())
    }

    /// Counts steps, and says whether there is time and room to go on.
    fn can_spend(&mut self, steps: u64) -> bool {
        let before = self.work.spent();
        self.work.spend(steps);
        if before >> 20 != self.work.spent() >> 20 {
            let terms = self.numbers.len() + self.tests.len() + self.waiting.len();
            let bytes = 8 * (self.entries + POINTS * self.operands.len()) + BYTES_PER_TERM * terms;
            if self.work.is_late() || !self.work.resize(&mut self.lease, bytes as u64) {
                self.end = 0;
            }
        }
        self.work.spent() < self.end
    }

    fn add_columns(&mut self, cost: Cost) {
        let words = self.words;
        for (_, source) in words.sources.iter().filter(|(own, _)| *own == cost) {
            let sequence = Sequence::of(source.clone());
            self.work.spend(2_000 * POINTS as u64);
            self.add_column(sequence.clone(), |bank, point, out| {
                *out = Context::of(&bank.instances[point]).sequence(&sequence)?;
                Some(())
            });
        }
        for &(own, step) in &words.steps {
            for from in self.cheaper_columns(cost, own) {
                let steps = 12 * self.columns[from].entries.len() + 15 * POINTS;
                if self.entries > MOST_ENTRIES || !self.can_spend(steps as u64) {
                    return;
                }
                self.add_column(self.columns[from].sequence.clone().then(step), |bank, point, out| {
                    Context::of(&bank.instances[point]).step(step, bank.columns[from].at(point), out)
                });
            }
        }
    }

    fn add_column(&mut self, sequence: Sequence, fill: impl Fn(&Self, usize, &mut Vec<i64>) -> Option<()>) {
        let mut column = Column { sequence, entries: Vec::new(), ends: [0; POINTS] };
        let mut items = Vec::new();
        let mut hashes = [0; POINTS];
        for (point, hash) in hashes.iter_mut().enumerate() {
            items.clear();
            if fill(self, point, &mut items).is_none() {
                return;
            }
            *hash = items.iter().fold(1, |hash: i64, &x| hash.wrapping_mul(1_000_003).wrapping_add(x));
            column.entries.extend(&items);
            column.ends[point] = column.entries.len() as u32;
        }
        if self.column_fingerprints.insert(fingerprint(&hashes)) {
            column.entries.shrink_to_fit();
            self.entries += column.entries.len();
            self.columns.push(column);
        }
    }

    fn add_reductions(&mut self, cost: Cost) {
        let words = self.words;
        for (word, (_, atom)) in words.atoms.iter().enumerate().filter(|(_, (own, _))| *own == cost) {
            let values = tabulate(|point| Context::of(&self.instances[point]).number(atom));
            self.add_number(NumberNode::Atom(word as u16), cost, values);
        }
        for (word, &(own, reduction)) in words.reductions.iter().enumerate() {
            for from in self.cheaper_columns(cost, own) {
                if !self.can_spend(2 * NUMBER_STEPS + 2 * self.columns[from].entries.len() as u64) {
                    return;
                }
                let column = &self.columns[from];
                if is_roundabout(reduction, &column.sequence) {
                    continue;
                }
                let values =
                    tabulate(|point| Context::of(&self.instances[point]).reduce(reduction, column.at(point)));
                self.add_number(NumberNode::Reduce(word as u16, from as u32), cost, values);
            }
        }
    }

    fn add_arithmetic(&mut self, cost: Cost) {
        let words = self.words;
        for (word, &(own, operator, constant)) in words.adjustments.iter().enumerate() {
            for from in self.cheaper_operands(cost, own) {
                if !self.can_spend(NUMBER_STEPS) {
                    return;
                }
                let values = tabulate(|point| operator.apply(self.operands[from][point], constant));
                self.add_number(NumberNode::Adjust(word as u16, from as u32), cost, values);
            }
        }
        for &(own, operator) in &words.operators {
            let is_symmetric = !matches!(operator, Operator::Subtract | Operator::Divide | Operator::Modulo);
            for (left, right) in self.pairs(cost, own).filter(|(left, right)| !is_symmetric || left < right) {
                if !self.can_spend(NUMBER_STEPS) {
                    return;
                }
                let [first, second] = [left, right].map(|place| &self.operands[place as usize]);
                let values = tabulate(|point| operator.apply(first[point], second[point]));
                self.add_number(NumberNode::Binary(operator, left, right), cost, values);
            }
        }
    }

    /// The pairs of different operands that together cost `spare` less than `cost`.
    fn pairs(&self, cost: Cost, spare: Cost) -> impl Iterator<Item = (u32, u32)> + use<> {
        let total = cost.saturating_sub(spare);
        let ranges: Vec<_> = (1..total)
            .map(|left| (self.cheaper_operands(left, 0), self.cheaper_operands(total, left)))
            .collect();
        let all = ranges.into_iter().flat_map(|(lefts, rights)| {
            lefts.flat_map(move |left| rights.clone().map(move |right| (left as u32, right as u32)))
        });
        all.filter(|(left, right)| left != right)
    }

    fn add_number(&mut self, node: NumberNode, cost: Cost, values: Option<Values>) {
        let Some(values) = values else { return };
        let fingerprint = fingerprint(&values);
        let is_constant = values.iter().all(|&value| value == values[0]);
        if is_constant || self.numbers.len() >= MOST_NUMBERS || self.by_fingerprint.contains_key(&fingerprint)
        {
            return;
        }
        self.by_fingerprint.insert(fingerprint, self.numbers.len() as u32);
        let agreement = mask(|point| values[point] == self.expected[point]);
        self.numbers.push(BankNumber { node, cost, fingerprint, agreement });
        if self.operands.len() < MOST_OPERANDS {
            self.operands.push(values);
            return;
        }
        // These values are not kept, so the plain tests of them are made now, and wait for their level.
        for (word, &(own, predicate)) in self.words.tests.iter().enumerate() {
            if own <= DEAREST_WAITING && cost + own <= self.dearest_test && self.waiting.len() < MOST_TESTS {
                self.work.spend(TEST_STEPS);
                let truth = passing(&values, predicate);
                if canonical(truth) != 0 {
                    let node = TestNode::Of(word as u16, self.numbers.len() as u32 - 1);
                    self.waiting.push(BankTest { node, cost: cost + own, truth });
                }
            }
        }
    }

    fn add_tests(&mut self, cost: Cost) {
        if cost > self.dearest_test {
            return;
        }
        let words = self.words;
        for (word, &(own, predicate)) in words.tests.iter().enumerate() {
            for from in self.cheaper_operands(cost, own) {
                if !self.can_spend(TEST_STEPS) {
                    return;
                }
                self.add_test(
                    TestNode::Of(word as u16, from as u32),
                    cost,
                    passing(&self.operands[from], predicate),
                );
            }
        }
        let due: Vec<BankTest> = self.waiting.extract_if(.., |test| test.cost == cost).collect();
        self.work.spend(TEST_STEPS * due.len() as u64);
        due.into_iter().for_each(|test| self.add_test(test.node, cost, test.truth));
        for (left, right) in self.pairs(cost, 1) {
            if !self.can_spend(2 * TEST_STEPS) {
                return;
            }
            let [first, second] = [left, right].map(|place| &self.operands[place as usize]);
            let equal = mask(|point| first[point] == second[point]);
            let greater = mask(|point| first[point] > second[point]);
            self.add_test(TestNode::Equal(left, right), cost, equal);
            self.add_test(TestNode::Greater(left, right), cost, greater);
        }
        for (left, right) in self.pairs(cost, 2) {
            if !self.can_spend(2 * TEST_STEPS) {
                return;
            }
            let [first, second] = [left, right].map(|place| &self.operands[place as usize]);
            let over = mask(|point| first[point].wrapping_mul(2) > second[point]);
            let under = mask(|point| first[point].wrapping_mul(2) < second[point]);
            self.add_test(TestNode::OverHalf(left, right), cost, over);
            self.add_test(TestNode::UnderHalf(left, right), cost, under);
        }
    }

    fn add_test(&mut self, node: TestNode, cost: Cost, truth: Mask) {
        let key = canonical(truth);
        if key != 0 && self.tests.len() < MOST_TESTS && !self.by_truth.contains_key(&key) {
            self.by_truth.insert(key, self.tests.len() as u32);
            self.tests.push(BankTest { node, cost, truth });
        }
    }
}
