//! Testing a law at scattered positions beyond the table, on ladders of ever larger scales.
//!
//! A position is shown to be won by one lucky move, however large it is, but shown to be lost only by
//! all its moves. So a law of who wins is asked for positions that it calls lost, and only those count.

use std::ops::Range;

use grundy_base::Error;

use crate::Question;
use crate::code::{Machine, Program};
use crate::table::{MISSING, Point};
use crate::trial::{INSTANT, Trial};

const POINTS_PER_SCALE: usize = 16;
/// How far along a line a lost position is looked for.
const LONGEST_SCAN: usize = 2_000;
/// A ladder stops looking for lost positions after so many scales in a row without one.
const MOST_BARREN_SCALES: u32 = 2;

/// The far positions at which a law holds, of those that count.
#[derive(Default)]
pub(crate) struct Far {
    pub count: u64,
    /// The largest coordinate of any.
    pub farthest: Option<u64>,
    /// The largest that the least coordinate of any is, where several go on past the table.
    pub deepest: Option<u64>,
}

/// Which coordinates of a ladder's points are large.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ladder {
    All,
    Only(usize),
}

/// How the oracle is asked. Values come from a faster engine, but a search for the winner may go further.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Asking {
    Values,
    Winners,
}

pub(crate) struct Scout<'s, 'a> {
    question: &'s Question,
    trial: &'s mut Trial<'a>,
    machine: Machine<'s>,
    /// The largest coordinate that the law takes.
    reach: i64,
    /// Values of a coordinate at which the law or the game changes.
    landmarks: &'s [i64],
    rng: fastrand::Rng,
    asking: Asking,
    pub far: Far,
}

impl<'s, 'a> Scout<'s, 'a> {
    pub fn new(
        question: &'s Question,
        trial: &'s mut Trial<'a>,
        program: &'s Program,
        reach: i64,
        landmarks: &'s [i64],
    ) -> Self {
        Self {
            question,
            trial,
            machine: Machine::new(program),
            reach,
            landmarks,
            rng: fastrand::Rng::with_seed(1),
            asking: Asking::Values,
            far: Far::default(),
        }
    }

    /// Climbs each ladder, for about so many steps in all. Gives a position at which the law is wrong.
    pub fn refute(&mut self, steps: u64) -> Result<Option<Point>, Error> {
        let work = self.trial.work;
        let end = work.spent() + steps;
        let mut ladders: Vec<_> = self.unfinished_axes().into_iter().map(Ladder::Only).collect();
        if ladders.len() == 1 && self.question.axes.len() == 1 {
            ladders.clear();
        }
        ladders.push(Ladder::All);
        for (index, &ladder) in ladders.iter().enumerate() {
            let share = work.until(end) / (ladders.len() - index) as u64;
            if let wrong @ Some(_) = self.climb(ladder, work.spent() + share)? {
                return Ok(wrong);
            }
        }
        Ok(None)
    }

    fn unfinished_axes(&self) -> Vec<usize> {
        self.trial.unfinished_axes(&self.trial.table.sides).collect()
    }

    fn climb(&mut self, ladder: Ladder, end: u64) -> Result<Option<Point>, Error> {
        let work = self.trial.work;
        let mut scale = self.trial.table.sides.iter().copied().max().unwrap_or(1) as i64;
        let mut factor = 2;
        let mut barren_scales = 0;
        while scale < self.reach && work.spent() < end {
            let scales = scale..scale.saturating_mul(factor).min(self.reach);
            scale = scales.end;
            let mut points = self.scatter(ladder, &scales);
            if self.question.outcome && barren_scales < MOST_BARREN_SCALES {
                let lost = self.lost_near(&points, ladder, end);
                barren_scales = if lost.is_empty() { barren_scales + 1 } else { 0 };
                points.extend(lost);
            }
            points.extend(self.beside_landmarks(ladder, &scales));
            points.retain(|point| self.is_far(point));
            points.sort_unstable();
            points.dedup();
            if points.is_empty() {
                break;
            }

            let start = work.spent();
            let Some(values) = self.solve(&points, work.until(end))? else { break };
            if let wrong @ Some(_) = self.compare(&points, &values) {
                return Ok(wrong);
            }
            factor = if work.spent() - start < INSTANT / 4 { (2 * factor).min(64) } else { 3 };
        }
        Ok(None)
    }

    /// The values of these points, unless they take too many steps or the rules fail there.
    fn solve(&mut self, points: &[Point], steps: u64) -> Result<Option<Vec<i64>>, Error> {
        let axes = self.question.axes.len();
        let listed: Vec<Vec<_>> =
            points.iter().map(|point| point[..axes].iter().map(|&at| at as u64).collect()).collect();
        let Trial { oracle, work, .. } = &mut *self.trial;
        let mut ask = |asking: Asking, steps: u64| match work
            .attempt(steps, |meter| oracle.scattered(&listed, asking == Asking::Winners, meter))
        {
            Err(Error::Invalid(_)) => Ok(None),
            other => other,
        };
        if !self.question.outcome || self.asking == Asking::Winners {
            return ask(self.asking, steps);
        }
        if let values @ Some(_) = ask(Asking::Values, steps / 2)? {
            return Ok(values);
        }
        self.asking = Asking::Winners;
        ask(Asking::Winners, steps / 2)
    }

    /// Gives the first of these points at which the law is wrong, and counts the evidence before it.
    fn compare(&mut self, points: &[Point], values: &[i64]) -> Option<Point> {
        let unfinished = self.unfinished_axes();
        for (point, &value) in points.iter().zip(values).filter(|&(_, &value)| value != MISSING) {
            if self.law_at(point) != Some(self.question.expected(value)) {
                self.trial.counterexamples.push((*point, value));
                return Some(*point);
            }
            if self.question.outcome && value > 0 {
                continue;
            }
            let coordinates = unfinished.iter().map(|&axis| point[axis] as u64);
            self.far.count += 1;
            self.far.farthest = self.far.farthest.max(coordinates.clone().max());
            if unfinished.len() > 1 {
                self.far.deepest = self.far.deepest.max(coordinates.min());
            }
        }
        None
    }

    fn law_at(&mut self, point: &Point) -> Option<i128> {
        let value = self.machine.run(&point[..self.question.axes.len()]);
        self.trial.work.spend(self.machine.take_steps());
        value.ok()
    }

    /// The nearest value to this that a coordinate can have.
    fn clamped(&self, axis: usize, coordinate: i64) -> i64 {
        let last = self.question.axes[axis].last.map_or(self.reach, |last| self.reach.min(last as i64));
        coordinate.min(last).max(self.trial.table.lows[axis])
    }

    fn is_far(&self, point: &Point) -> bool {
        let table = &self.trial.table;
        (0..table.axes()).any(|axis| point[axis] >= table.end(axis))
    }

    /// Random points whose large coordinates are about so far from the start of their axes.
    fn scatter(&mut self, ladder: Ladder, scales: &Range<i64>) -> Vec<Point> {
        let table = &self.trial.table;
        let mut points = vec![Point::default(); POINTS_PER_SCALE];
        for (count, point) in points.iter_mut().enumerate() {
            for (axis, &low) in table.lows.iter().enumerate() {
                let offset = match ladder {
                    Ladder::Only(large) if large != axis => self.rng.i64(0..table.sides[axis].min(8) as i64),
                    Ladder::All if table.axes() > 1 => self.rng.i64(scales.start / 2..scales.end),
                    // Laws of digits are most often wrong next to a power of two.
                    _ if count < 2 => (1 << scales.end.ilog2()) - count as i64 - low,
                    _ => self.rng.i64(scales.clone()),
                };
                point[axis] = self.clamped(axis, low.saturating_add(offset));
            }
        }
        points
    }

    /// Far points that the law calls lost, which may be too rare to be met by chance. Each is on a line
    /// down from one of these points.
    fn lost_near(&mut self, points: &[Point], ladder: Ladder, end: u64) -> Vec<Point> {
        let mut lost = Vec::new();
        for (count, &(mut point)) in points.iter().step_by(2).enumerate() {
            let axis = match ladder {
                Ladder::Only(axis) => axis,
                Ladder::All => count % self.question.axes.len(),
            };
            for coordinate in (self.trial.table.lows[axis]..point[axis]).rev().take(LONGEST_SCAN) {
                point[axis] = coordinate;
                if !self.is_far(&point) || self.trial.work.spent() >= end {
                    break;
                }
                if self.law_at(&point) == Some(0) {
                    lost.push(point);
                    break;
                }
            }
        }
        lost
    }

    /// Points whose large coordinates are at a landmark of this scale, or next to it.
    fn beside_landmarks(&self, ladder: Ladder, scales: &Range<i64>) -> Vec<Point> {
        let table = &self.trial.table;
        let point_at = |large: i64| {
            let mut point = Point::default();
            for (axis, &low) in table.lows.iter().enumerate() {
                let is_large = ladder == Ladder::All || ladder == Ladder::Only(axis);
                point[axis] = self.clamped(axis, if is_large { large } else { low + 1 });
            }
            point
        };
        let landmarks = self.landmarks.iter().filter(|&at| scales.contains(at)).take(4 * POINTS_PER_SCALE);
        landmarks.flat_map(|&at| [at - 1, at, at + 1]).map(point_at).collect()
    }
}
