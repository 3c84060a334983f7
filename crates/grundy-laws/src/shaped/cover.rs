//! The cheapest law that is right on a whole sample, made from the terms of a bank.
//!
//! A *leaf* is a term that may give the answer. It is right on some points, and a test splits the points
//! between two leaves. With a constant for one leaf, that is `and` or `or`. Two terms may also be joined by
//! an operator that can be undone, so that one of them is looked up from the other.

use super::bank::{Bank, Values, fingerprint};
use super::sample::{Mask, POINTS, mask};
use super::term::{Number, Operator, Term, Test};
use super::vocabulary::Cost;
use crate::work::Work;

/// How many of the cheapest tests may stand between two leaves of any cost, at the top and below it.
const TOP_CONDITIONS: usize = 500;
const INNER_CONDITIONS: usize = 40;
/// How many tests that leave a side to one of the first leaves are followed up, at the top and below it.
const TOP_SPLITS: usize = 200;
const INNER_SPLITS: usize = 12;
/// How many tests are looked at for that below the top, and how many splits at the top are split again.
const INNER_TESTS: usize = 5_000;
const SPLIT_AGAIN: usize = 24;
/// A number that is right at fewer points is no leaf.
const LEAST_AGREEMENT: u32 = 6;

#[derive(Clone, Copy)]
enum Leaf {
    Constant(i64),
    Number(usize),
    /// A test of the bank, or its negation.
    Test(usize, Sign),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    Plain,
    Negated,
}

#[derive(Clone)]
enum Plan {
    Leaf(Leaf),
    /// A test with its sign, the plan where that holds, and the plan elsewhere.
    Split(usize, Sign, Box<[Plan; 2]>),
    /// Two tests of which exactly one holds. The second has this sign.
    Differ(usize, usize, Sign),
    Join(Operator, usize, usize),
}

type Priced = (Cost, Plan);

/// What the law gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Value,
    Wins,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Top,
    Inner,
}

/// The leaves of a bank, in order of cost, with an index for finding one that is right on given points.
pub(super) struct Cover {
    goal: Goal,
    /// The cost of each, and its place among the bank's numbers or tests.
    leaves: Vec<(Cost, u32)>,
    /// For each 64 leaves and each point: which of them are right there.
    blocks: Vec<[u64; POINTS]>,
    /// How many terms of the bank have been looked at.
    seen: usize,
}

struct Search<'a> {
    cover: &'a Cover,
    bank: &'a Bank<'a>,
    work: &'a Work,
    /// Each value that the law must give, and where.
    constants: Vec<(i64, Mask)>,
    end: u64,
}

impl Cover {
    pub fn new(goal: Goal) -> Self {
        Self { goal, leaves: Vec::new(), blocks: Vec::new(), seen: 0 }
    }

    /// The cheapest law that it finds, of at most this cost, before the count of steps is at `end`.
    pub fn law(&mut self, bank: &Bank, bound: Cost, work: &Work, end: u64) -> Option<(Cost, Term)> {
        self.index(bank, work);
        let mut values = bank.expected.to_vec();
        values.sort_unstable();
        values.dedup();
        let constants = values.into_iter().map(|value| (value, mask(|point| bank.expected[point] == value)));
        let search = Search { cover: self, bank, work, constants: constants.collect(), end };
        let mut best = search.leaf(Mask::MAX, bound);
        let joined = match self.goal {
            Goal::Value => search.join(below(&best, bound)),
            Goal::Wins => search.differ(below(&best, bound)),
        };
        best = joined.or(best);
        best = search.split(Mask::MAX, below(&best, bound), Depth::Top).or(best);
        let (cost, plan) = best?;
        let term = match self.goal {
            Goal::Value => Term::Value(search.number(&plan)),
            Goal::Wins => Term::Wins(search.test(&plan)),
        };
        Some((cost, term))
    }

    fn index(&mut self, bank: &Bank, work: &Work) {
        let wins = mask(|point| bank.expected[point] > 0);
        let count = match self.goal {
            Goal::Value => bank.numbers.len(),
            Goal::Wins => bank.tests.len(),
        };
        for place in self.seen..count {
            let (cost, agreement) = match self.goal {
                Goal::Value => (bank.numbers[place].cost, bank.numbers[place].agreement),
                Goal::Wins => (bank.tests[place].cost, !(bank.tests[place].truth ^ wins)),
            };
            if self.goal == Goal::Value && agreement.count_ones() < LEAST_AGREEMENT {
                continue;
            }
            let bit = self.leaves.len() % 64;
            if bit == 0 {
                self.blocks.push([0; POINTS]);
            }
            self.leaves.push((cost, place as u32));
            if let Some(block) = self.blocks.last_mut() {
                points(agreement).for_each(|point| block[point] |= 1 << bit);
            }
            work.spend(100);
        }
        self.seen = count;
    }
}

/// The bound for a plan that would be better than the best so far.
fn below(best: &Option<Priced>, bound: Cost) -> Cost {
    best.as_ref().map_or(bound, |(cost, _)| cost.saturating_sub(1))
}

fn points(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let point = mask.trailing_zeros() as usize;
        mask &= mask.wrapping_sub(1);
        (point < POINTS).then_some(point)
    })
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.work.spent() >= self.end
    }

    fn constant(&self, side: Mask) -> Option<Priced> {
        let &(value, _) = self.constants.iter().find(|&&(_, right)| side & !right == 0)?;
        let cost = match self.cover.goal {
            Goal::Value => 1 + (value.unsigned_abs() / 2).checked_ilog2().map_or(0, |bits| 1 + bits as Cost),
            Goal::Wins => 0,
        };
        Some((cost, Plan::Leaf(Leaf::Constant(value))))
    }

    /// The cheapest leaf that is right on all these points.
    fn leaf(&self, side: Mask, bound: Cost) -> Option<Priced> {
        if let Some(constant) = self.constant(side) {
            return Some(constant).filter(|(cost, _)| *cost <= bound);
        }
        let Cover { goal, leaves, blocks, .. } = self.cover;
        let affordable = leaves.partition_point(|&(cost, _)| cost <= bound);
        let side: Vec<usize> = points(side).collect();
        self.work.spend(200);
        for (number, block) in blocks[..affordable.div_ceil(64)].iter().enumerate() {
            self.work.spend(60);
            let mut right = u64::MAX;
            // A test that is wrong on every point has a negation that is right.
            let mut wrong = if *goal == Goal::Wins { u64::MAX } else { 0 };
            for &point in &side {
                right &= block[point];
                wrong &= !block[point];
                if right | wrong == 0 {
                    break;
                }
            }
            if right | wrong != 0 {
                let bit = (right | wrong).trailing_zeros() as usize;
                let &(cost, place) = leaves[..affordable].get(64 * number + bit)?;
                let leaf = match goal {
                    Goal::Value => Leaf::Number(place as usize),
                    Goal::Wins if right >> bit & 1 == 1 => Leaf::Test(place as usize, Sign::Plain),
                    Goal::Wins => Leaf::Test(place as usize, Sign::Negated),
                };
                return Some((cost, Plan::Leaf(leaf)));
            }
        }
        None
    }

    /// The cheapest two tests of which exactly one holds where the first player wins.
    fn differ(&self, mut bound: Cost) -> Option<Priced> {
        let wins = mask(|point| self.bank.expected[point] > 0);
        let mut best = None;
        for (first, test) in self.bank.tests.iter().enumerate() {
            if 2 * test.cost + 2 > bound || self.is_over() {
                break;
            }
            self.work.spend(40);
            let wanted = wins ^ test.truth;
            let Some(second) = self.bank.test_like(wanted) else { continue };
            let other = &self.bank.tests[second];
            let cost = test.cost + other.cost + 2;
            if cost <= bound {
                let sign = if other.truth == wanted { Sign::Plain } else { Sign::Negated };
                best = Some((cost, Plan::Differ(first, second, sign)));
                bound = cost - 1;
            }
        }
        best
    }

    /// The cheapest sum, difference or xor of two numbers.
    fn join(&self, bound: Cost) -> Option<Priced> {
        let bank = self.bank;
        let expected = fingerprint(&bank.expected);
        let mut best = None;
        for (place, number) in bank.numbers.iter().enumerate() {
            if 2 * number.cost + 1 > below(&best, bound) || self.is_over() {
                break;
            }
            self.work.spend(300);
            let mut consider = |operator, wanted: u64, is_left: fn(usize, usize) -> (usize, usize)| {
                let Some(&other) = bank.by_fingerprint.get(&wanted) else { return };
                let cost = number.cost + bank.numbers[other as usize].cost + 1;
                if cost <= below(&best, bound) {
                    let (left, right) = is_left(place, other as usize);
                    best = Some((cost, Plan::Join(operator, left, right)));
                }
            };
            let this_first = |this, other| (this, other);
            let other_first = |this, other| (other, this);
            consider(Operator::Add, expected.wrapping_sub(number.fingerprint), other_first);
            consider(Operator::Subtract, expected.wrapping_add(number.fingerprint), other_first);
            consider(Operator::Subtract, number.fingerprint.wrapping_sub(expected), this_first);
            if let Some(values) = bank.operands.get(place) {
                let rest: Values = std::array::from_fn(|point| values[point] ^ bank.expected[point]);
                consider(Operator::Xor, fingerprint(&rest), other_first);
            }
        }
        best
    }

    /// The splits of these points whose first side has a leaf: its test, sign, cost so far, and leaf.
    fn first_sides(&self, all: Mask, bound: Cost, depth: Depth) -> Vec<(usize, Sign, Cost, Plan, Mask)> {
        let (conditions, splits, tests) = match depth {
            Depth::Top => (TOP_CONDITIONS, TOP_SPLITS, usize::MAX),
            Depth::Inner => (INNER_CONDITIONS, INNER_SPLITS, INNER_TESTS),
        };
        let mut general = Vec::new();
        let mut constant = Vec::new();
        for (place, test) in self.bank.tests.iter().enumerate().take(tests) {
            if test.cost + 2 > bound || self.is_over() {
                break;
            }
            self.work.spend(5 + self.constants.len() as u64);
            for (sign, truth) in [(Sign::Plain, test.truth), (Sign::Negated, !test.truth)] {
                let side = all & truth;
                if side == 0 || side == all {
                    continue;
                }
                let (list, leaf) = match self.constant(side) {
                    Some(leaf) => (&mut constant, Some(leaf)),
                    None if place < conditions => (&mut general, self.leaf(side, bound - test.cost - 2)),
                    None => continue,
                };
                // A case that is not a plain `and` or `or` costs one more.
                let extra = if self.constant(side).is_some() { 1 } else { 2 };
                list.extend(
                    leaf.map(|(cost, plan)| (place, sign, test.cost + cost + extra, plan, all & !truth)),
                );
            }
        }
        // A split is promising if it settles many points for its cost.
        for list in [&mut constant, &mut general] {
            list.sort_by_key(|&(_, _, cost, _, rest)| rest.count_ones() as usize + 5 * cost);
            list.truncate(splits);
        }
        constant.extend(general);
        constant.sort_by_key(|&(_, _, cost, _, rest)| rest.count_ones() as usize + 5 * cost);
        constant
    }

    /// The cheapest plan for these points that starts with a test.
    fn split(&self, all: Mask, bound: Cost, depth: Depth) -> Option<Priced> {
        let sides = self.first_sides(all, bound, depth);
        let mut best = None;
        let mut follow = |(test, sign, spent, plan, rest): &(usize, Sign, Cost, Plan, Mask),
                          again: Option<Depth>| {
            let Some(left) = below(&best, bound).checked_sub(*spent).filter(|_| !self.is_over()) else {
                return;
            };
            let other = match again {
                None => self.leaf(*rest, left),
                Some(depth) => self.split(*rest, left, depth),
            };
            if let Some((cost, other)) = other {
                best = Some((spent + cost, Plan::Split(*test, *sign, Box::new([plan.clone(), other]))));
            }
        };
        sides.iter().for_each(|side| follow(side, None));
        if depth == Depth::Top {
            sides.iter().take(SPLIT_AGAIN).for_each(|side| follow(side, Some(Depth::Inner)));
        }
        best
    }

    fn signed(&self, place: usize, sign: Sign) -> Test {
        match sign {
            Sign::Plain => self.bank.test(place),
            Sign::Negated => self.bank.test(place).negated(),
        }
    }

    fn test(&self, plan: &Plan) -> Test {
        match plan {
            Plan::Leaf(Leaf::Test(place, sign)) => self.signed(*place, *sign),
            Plan::Split(place, sign, sides) => {
                self.signed(*place, *sign).choose(self.test(&sides[0]), self.test(&sides[1]))
            }
            Plan::Differ(first, second, sign) => self.bank.test(*first).differ(self.signed(*second, *sign)),
            Plan::Leaf(Leaf::Constant(value)) => Test::Constant(*value > 0),
            Plan::Leaf(Leaf::Number(_)) | Plan::Join(..) => {
                unreachable!("a law of who wins has no such part")
            }
        }
    }

    fn number(&self, plan: &Plan) -> Number {
        match plan {
            Plan::Leaf(Leaf::Constant(value)) => Number::constant(*value),
            Plan::Leaf(Leaf::Number(place)) => self.bank.number(*place),
            Plan::Split(place, sign, sides) => Number::Choose(
                Box::new(self.signed(*place, *sign)),
                Box::new(sides.each_ref().map(|side| self.number(side))),
            ),
            Plan::Join(operator, left, right) => {
                self.bank.number(*left).with(*operator, self.bank.number(*right))
            }
            Plan::Leaf(Leaf::Test(..)) | Plan::Differ(..) => unreachable!("a law of values has no such part"),
        }
    }
}
