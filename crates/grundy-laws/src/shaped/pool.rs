//! The positions that have been solved, and the way that more are chosen.
//!
//! Nobody knows beforehand which positions are cheap: for one game the length matters, and for another the
//! entries. So positions are taken along *rays*, each growing in one way until its steps are spent: longer
//! arrays of small entries, short arrays of larger entries, and both at once.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use grundy_base::{Error, Message};
use grundy_core::Detail;

use super::family::{Instance, ShapedOracle, ShapedQuestion, Structure};
use super::generate::Size;
use crate::work::Work;

/// The positions at each size of a ray, and how many are drawn to find them.
const PER_SIZE: usize = 12;
const DRAWS: usize = 48;
/// The small positions that every pool starts with are drawn so many times.
const SMALL_DRAWS: usize = 1_500;
const LENGTHS: [usize; 18] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19, 24, 33, 48];
const LARGEST_SPREAD: i64 = 1_000_000_000;
/// A number of the rules above this gets no ray of its own, and one above the other no ray of lengths.
const LARGEST_AIM: u64 = 1_000_000;
const LONGEST_AIM: u64 = 200;
const MOST_AIMS: usize = 4;
/// How many values of one entry are tried to make a position that a law calls lost.
const STEERING_TRIES: i64 = 40;
/// What it costs to draw a position, and to run a law on it, for each entry.
const STEPS_PER_ENTRY: u64 = 30;

/// What a law says of a position.
pub(super) type Prediction<'a> = &'a dyn Fn(&Instance) -> Option<i64>;

pub(super) struct Pool<'a> {
    pub question: &'a ShapedQuestion,
    pub oracle: &'a mut dyn ShapedOracle,
    pub work: &'a Work,
    /// Each position with what a law must give there: its value, or 1 for a win and 0 for a loss.
    pub solved: Vec<(Instance, i64)>,
    /// A failure of the rules that ended a ray.
    pub obstacle: Option<Message>,
    seen: HashSet<Instance>,
    rng: Rng,
}

impl<'a> Pool<'a> {
    /// Solves the small positions, and then goes a short way along each ray.
    pub fn new(
        question: &'a ShapedQuestion,
        oracle: &'a mut dyn ShapedOracle,
        work: &'a Work,
    ) -> Result<Self, Error> {
        let rng = Rng::with_seed(1);
        let mut pool =
            Self { question, oracle, work, solved: Vec::new(), obstacle: None, seen: HashSet::new(), rng };
        let small = pool.small_positions()?;
        pool.solve(small, work.allowed() / 40)?;
        // A failure among the smallest positions is a mistake in the rules or in the ranges.
        if let Some(message) = pool.obstacle.take() {
            return Err(message.into());
        }
        for ray in pool.rays() {
            let positions = pool.along(&ray, None)?;
            pool.solve(positions, work.allowed() / 600)?;
        }
        Ok(pool)
    }

    /// Whether any position that was drawn met the conditions.
    pub fn has_met_conditions(&self) -> bool {
        !self.seen.is_empty()
    }

    /// The places in [`solved`](Self::solved), from `start` on, at which a law is wrong.
    pub fn refutations(&self, law: Prediction, start: usize) -> impl Iterator<Item = usize> {
        (start..self.solved.len()).filter(move |&place| {
            let (instance, expected) = &self.solved[place];
            self.work.spend(STEPS_PER_ENTRY * (8 + instance.entries.len() as u64));
            law(instance) != Some(*expected)
        })
    }

    /// Solves larger positions, half of them lost by this law or next to such, until one refutes it.
    /// Returns whether the law survived.
    pub fn challenge(&mut self, law: Prediction) -> Result<bool, Error> {
        let rays = self.rays();
        let steps = self.work.allowed() / 12 / rays.len() as u64;
        for ray in rays {
            let start = self.solved.len();
            let positions = self.along(&ray, Some(law))?;
            self.solve(positions, steps)?;
            if self.refutations(law, start).next().is_some() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The bits that it takes to write down all the answers, given only how often each occurs.
    pub fn information(&self) -> f64 {
        let mut counts = HashMap::new();
        self.solved.iter().for_each(|(_, value)| *counts.entry(value).or_insert(0u32) += 1);
        let mut counts: Vec<u32> = counts.into_values().collect();
        counts.sort_unstable();
        let total = self.solved.len() as f64;
        counts.into_iter().map(|count| f64::from(count) * (total / f64::from(count)).log2()).sum()
    }

    /// The values of positions that need not be in the family, unless any fails or they take too long.
    pub fn ask(
        &mut self,
        instances: &[Instance],
        detail: Detail,
        steps: u64,
    ) -> Result<Option<Vec<i64>>, Error> {
        let mut values = Vec::new();
        match self.work.attempt(steps, |meter| self.oracle.solve(instances, detail, meter, &mut values)) {
            Ok(finished) => Ok(finished.map(|()| values)),
            Err(Error::Invalid(_)) => Ok(None),
            Err(cancelled) => Err(cancelled),
        }
    }

    pub fn detail(&self) -> Detail {
        if self.question.outcome { Detail::Winner } else { Detail::Value }
    }

    /// What a law must give at a position of this value.
    pub fn expected(&self, value: i64) -> i64 {
        if self.question.outcome { (value > 0).into() } else { value }
    }

    /// Adds as many of these positions, in order, as so many steps can solve.
    fn solve(&mut self, instances: Vec<Instance>, steps: u64) -> Result<(), Error> {
        let detail = self.detail();
        let mut values = Vec::new();
        match self.work.attempt(steps, |meter| self.oracle.solve(&instances, detail, meter, &mut values)) {
            Ok(_) => {}
            Err(Error::Invalid(message)) => self.obstacle = Some(message),
            Err(cancelled) => return Err(cancelled),
        }
        // The others may be drawn again, for a ray that has more steps.
        for unsolved in &instances[values.len().max(1).min(instances.len())..] {
            self.seen.remove(unsolved);
        }
        for (instance, value) in instances.into_iter().zip(values) {
            self.solved.push((instance, self.expected(value)));
        }
        Ok(())
    }

    fn small_positions(&mut self) -> Result<Vec<Instance>, Error> {
        let family = &self.question.family;
        let extra_length = match family.structure {
            Structure::Array => 4,
            Structure::Text(_) | Structure::Tree => 7,
            Structure::Grid => 2,
        };
        let shortest = family.nearest_length(0);
        let draw = |_| {
            let length = shortest + self.rng.usize(..=extra_length);
            let spread = match family.structure {
                Structure::Text(_) => i64::MAX,
                _ => self.rng.i64(1..=(12 / length.max(1) as i64).max(length as i64).max(2)),
            };
            family.random(Size { length, spread, near: None }, &mut self.rng)
        };
        let drawn = (0..SMALL_DRAWS).map(draw).collect();
        let mut kept = self.kept(drawn)?;
        kept.retain(|instance| self.seen.insert(instance.clone()));
        kept.sort_by_key(|instance| self.bulk(instance));
        Ok(kept)
    }

    /// A rough order of difficulty.
    pub fn bulk(&self, instance: &Instance) -> i64 {
        let family = &self.question.family;
        let above_least = instance.entries.iter().map(|entry| entry - family.entry_ends().0);
        let total = if family.has_numbers() { above_least.fold(0, i64::saturating_add) } else { 0 };
        total.saturating_add(instance.entries.len() as i64)
    }

    fn kept(&mut self, mut drawn: Vec<Instance>) -> Result<Vec<Instance>, Error> {
        self.work
            .spend(drawn.iter().map(|instance| STEPS_PER_ENTRY * (4 + instance.entries.len() as u64)).sum());
        if !self.question.conditions.is_empty() {
            let kept =
                self.work.attempt(self.work.allowed() / 50, |meter| self.oracle.keeps(&drawn, meter))?;
            let mut kept = kept.unwrap_or_default().into_iter();
            drawn.retain(|_| kept.next().unwrap_or(false));
        }
        Ok(drawn)
    }

    fn rays(&self) -> Vec<Vec<Size>> {
        let family = &self.question.family;
        let shortest = family.nearest_length(1);
        let longest = family.nearest_length(usize::MAX >> 1);
        let lengths =
            || LENGTHS.into_iter().map(|length| length - 1 + shortest).filter(|&length| length <= longest);
        let longer = |spread: &dyn Fn(i64) -> i64| -> Vec<Size> {
            lengths().map(|length| Size { length, spread: spread(length as i64), near: None }).collect()
        };
        let (least, greatest) = family.entry_ends();
        let mut rays = vec![longer(&|_| 1), longer(&|_| 2), longer(&|_| 4)];
        if family.has_numbers() && greatest - least > 4 {
            rays.extend([longer(&|length| length), longer(&|length| 2 * length + 4), longer(&|_| 1_000)]);
            for length in lengths().take(if family.structure == Structure::Grid { 2 } else { 5 }) {
                let spreads = std::iter::successors(Some(5), |&spread: &i64| Some(spread + spread / 2));
                let spreads =
                    spreads.take_while(|&spread| spread / 2 <= (greatest - least).min(LARGEST_SPREAD));
                rays.push(spreads.map(|spread| Size { length, spread, near: None }).collect());
            }
        } else {
            rays.push(longer(&|_| greatest - least));
        }
        // The rules may change at any number in them, as an entry or as a length.
        for &aim in self.question.numbers.range(5..=LARGEST_AIM).take(MOST_AIMS) {
            if family.has_numbers() {
                let near = |length| Size { length, spread: 3, near: Some(aim as i64) };
                rays.push(lengths().take(4).flat_map(|length| [near(length); 2]).collect());
            }
            if aim <= LONGEST_AIM {
                let around =
                    |spread| (0..3).map(move |more| Size { length: aim as usize + more, spread, near: None });
                rays.push((0..3).flat_map(around).collect());
            }
        }
        rays
    }

    /// New positions of each size of a ray.
    fn along(&mut self, ray: &[Size], law: Option<Prediction>) -> Result<Vec<Instance>, Error> {
        let family = &self.question.family;
        let mut chosen = Vec::new();
        for &size in ray {
            let draws = if self.question.conditions.is_empty() { PER_SIZE } else { DRAWS };
            let mut drawn: Vec<_> = (0..draws).map(|_| family.random(size, &mut self.rng)).collect();
            if let Some(law) = law {
                for [lost, neighbour, _] in drawn.as_chunks_mut().0 {
                    self.steer(lost, size, law);
                    *neighbour = family.neighbour(lost, &mut self.rng);
                }
            }
            let kept = self.kept(drawn)?.into_iter();
            chosen.extend(kept.filter(|instance| self.seen.insert(instance.clone())).take(PER_SIZE));
        }
        Ok(chosen)
    }

    /// Changes a position into one of its size that a law calls lost, if one is soon found.
    fn steer(&mut self, instance: &mut Instance, size: Size, law: Prediction) {
        let family = &self.question.family;
        let (least, greatest) = family.entry_ends();
        let start = instance.clone();
        let place = self.rng.usize(..start.entries.len().max(1));
        for attempt in 0..STEERING_TRIES {
            self.work.spend(2 * STEPS_PER_ENTRY * (4 + instance.entries.len() as u64));
            if law(instance).is_some_and(|value| value <= 0) {
                return;
            }
            *instance = start.clone();
            if attempt % 2 == 0 || !family.has_numbers() || start.entries.is_empty() {
                *instance = family.random(size, &mut self.rng);
                continue;
            }
            // Lost positions often have an entry that balances the others.
            let others = || start.entries.iter().enumerate().filter(|&(at, _)| at != place).map(|(_, &x)| x);
            let balance = match attempt / 2 {
                0 => others().fold(0, |total, x| total ^ x),
                1 => others().min().unwrap_or(least),
                2 => others().max().unwrap_or(least),
                _ => least.saturating_add(self.rng.i64(0..=size.spread)),
            };
            instance.entries[place] = balance.clamp(least, greatest);
        }
    }
}
