//! The values that laws are tested on: a table that grows as far as time allows, and far positions.

use std::time::{Duration, Instant};

use grundy_core::{Error, Limit, Meter};

use crate::code::{Machine, Program};
use crate::fit::Fit;
use crate::table::{MISSING, Point, Table};
use crate::{Oracle, Question, Span};

const FIRST_CELLS: usize = 16;
const MOST_CELLS: usize = 1 << 22;
/// A table that takes less than this says little about the cost of the next.
const INSTANT: Duration = Duration::from_millis(20);
/// A failure of the rules in a table smaller than this is an error, and not just the end of the evidence.
const LEAST_CELLS: usize = 256;
const POINTS_PER_SCALE: usize = 16;

pub(crate) struct Trial<'q, 'a> {
    question: &'q Question,
    oracle: &'a mut dyn Oracle,
    meter: &'a Meter,
    pub table: Table,
    /// What the next table is expected to take.
    next: Duration,
    last: Duration,
    /// Why the rules allow no larger table.
    pub obstacle: Option<String>,
}

pub(crate) enum Verdict {
    Holds,
    FailsAt(Point),
    TooSlow,
}

/// The far positions at which a law holds.
#[derive(Default)]
pub(crate) struct Far {
    pub count: u64,
    pub farthest: Option<u64>,
}

impl<'q, 'a> Trial<'q, 'a> {
    pub fn new(
        question: &'q Question,
        oracle: &'a mut dyn Oracle,
        meter: &'a Meter,
        time: Duration,
    ) -> Result<Self, Error> {
        let (table, next, last) = Default::default();
        let mut trial = Self { question, oracle, meter, table, next, last, obstacle: None };
        let sides = trial.sides(if question.given.is_some() { usize::MAX } else { FIRST_CELLS });
        trial.compute(sides, question.given.is_none().then_some(time))?;
        Ok(trial)
    }

    /// The same trial, for another question with the same axes.
    pub fn about<'r>(self, question: &'r Question) -> Trial<'r, 'a> {
        let Self { oracle, meter, table, next, last, obstacle, .. } = self;
        Trial { question, oracle, meter, table, next, last, obstacle }
    }

    /// The sides of the largest cube with at most so many cells, cut to the axes.
    pub fn sides(&self, cells: usize) -> Vec<usize> {
        let cut = |side: usize| {
            let room =
                |axis: &Span| axis.last.unwrap_or(i64::MAX as u64).saturating_sub(axis.first) as usize + 1;
            let rooms =
                self.question.given.clone().unwrap_or_else(|| self.question.axes.iter().map(room).collect());
            rooms.into_iter().map(move |room| room.min(side))
        };
        let fits = |side| cut(side).try_fold(1, usize::checked_mul).is_some_and(|count| count <= cells);
        let side =
            (0..32).rev().fold(0, |side, bit| if fits(side | 1 << bit) { side | 1 << bit } else { side });
        cut(side.max(2)).collect()
    }

    fn compute(&mut self, sides: Vec<usize>, time: Option<Duration>) -> Result<(), Error> {
        let (axes, start) = (&self.question.axes, Instant::now());
        let last: Vec<_> =
            axes.iter().zip(&sides).map(|(axis, &side)| axis.first + side as u64 - 1).collect();
        let cells = self.oracle.table(&last, &self.meter.part(time))?;
        self.table = Table { lows: axes.iter().map(|axis| axis.first as i64).collect(), sides, cells };
        let took = start.elapsed();
        self.next =
            took.mul_f64((took.as_secs_f64() / self.last.max(INSTANT).as_secs_f64()).clamp(2.0, 16.0));
        self.last = took;
        Ok(())
    }

    /// Makes the table about twice as large, if that should take no more than `time`.
    pub fn grow(&mut self, time: Duration) -> Result<bool, Error> {
        let first = self.table.len() * if self.last < INSTANT { 4 } else { 2 };
        let larger = [1, 2, 4, 8, 16, 32].map(|factor| self.sides((first * factor).min(MOST_CELLS)));
        let larger = larger.into_iter().find(|sides| sides.iter().product::<usize>() > self.table.len());
        let Some(sides) = larger.filter(|_| self.next <= time && self.obstacle.is_none()) else {
            return Ok(false);
        };
        match self.compute(sides, Some(time + time / 2)) {
            Ok(()) => return Ok(true),
            Err(Error::Exhausted(stopped)) if stopped.limit != Limit::Cancelled => self.next = 4 * time,
            Err(Error::Invalid(message)) if self.table.len() >= LEAST_CELLS => {
                self.obstacle = Some(message.to_string())
            }
            Err(error) => return Err(error),
        }
        Ok(false)
    }

    /// The value that a law of this question must give.
    fn expected(&self, value: i64) -> i128 {
        if self.question.outcome { (value > 0).into() } else { value.into() }
    }

    /// Tests a law on the table, outside the corner with these sides, and gives up at `end`.
    pub fn refute(&self, program: &Program, known: &[usize], end: Instant) -> Result<Verdict, Error> {
        let (table, mut machine) = (&self.table, Machine::new(program));
        let is_new = |point: &Point| {
            (0..table.axes()).any(|axis| point[axis] - table.lows[axis] >= known[axis] as i64)
        };
        for (count, (point, value)) in table.entries().filter(|(point, _)| is_new(point)).enumerate() {
            if machine.run(&point[..table.axes()]) != Ok(self.expected(value)) {
                return Ok(Verdict::FailsAt(point));
            }
            if count % 256 == 255 {
                self.meter.check()?;
                if Instant::now() > end {
                    return Ok(Verdict::TooSlow);
                }
            }
        }
        Ok(Verdict::Holds)
    }

    /// Tests a law on ever larger scales, for about this long: with every coordinate large, and with one
    /// at a time. Gives a position at which it is wrong, if it finds one.
    pub fn go_far(
        &mut self,
        fit: &Fit,
        program: &Program,
        time: Duration,
    ) -> Result<Result<Far, Point>, Error> {
        let (axes, mut far, mut rng) = (self.table.axes(), Far::default(), fastrand::Rng::with_seed(1));
        let (mut machine, end) = (Machine::new(program), Instant::now() + time);
        let ladders: Vec<_> = (0..axes).filter(|_| axes > 1).map(Some).chain([None]).collect();
        for (index, &only) in ladders.iter().enumerate().filter(|_| self.question.given.is_none()) {
            let end = Instant::now()
                + end.saturating_duration_since(Instant::now()) / (ladders.len() - index) as u32;
            let (mut scale, mut factor) = (self.table.sides.iter().copied().max().unwrap_or(1) as i64, 2);
            while scale < fit.reach {
                let (start, reached) = (Instant::now(), scale);
                scale = scale.saturating_mul(factor).min(fit.reach);
                let points = self.scatter(fit, reached..scale, only, &mut machine, &mut rng);
                let Some(time) = end.checked_duration_since(Instant::now()).filter(|_| !points.is_empty())
                else {
                    break;
                };
                let listed: Vec<Vec<_>> =
                    points.iter().map(|point| point[..axes].iter().map(|&at| at as u64).collect()).collect();
                let values =
                    match self.oracle.scattered(&listed, self.question.outcome, &self.meter.part(Some(time)))
                    {
                        Err(error @ Error::Exhausted(stopped)) if stopped.limit == Limit::Cancelled => {
                            return Err(error);
                        }
                        Err(_) => break,
                        Ok(values) => values,
                    };
                for (point, value) in points.into_iter().zip(values).filter(|&(_, value)| value != MISSING) {
                    if machine.run(&point[..axes]) != Ok(self.expected(value)) {
                        return Ok(Err(point));
                    }
                    far.count += 1;
                    far.farthest = far.farthest.max(point.iter().map(|&at| at as u64).max());
                }
                factor = if start.elapsed() < INSTANT / 4 { (2 * factor).min(64) } else { 3 };
            }
        }
        Ok(Ok(far))
    }

    /// Points outside the table, whose coordinates, or the `only` one, are of about this scale.
    fn scatter(
        &self,
        fit: &Fit,
        scale: std::ops::Range<i64>,
        only: Option<usize>,
        machine: &mut Machine,
        rng: &mut fastrand::Rng,
    ) -> Vec<Point> {
        let axes = &self.question.axes;
        let last =
            |axis: usize| axes[axis].last.map_or(fit.reach, |last| last as i64).max(self.table.lows[axis]);
        let mut points = Vec::new();
        for count in 0..POINTS_PER_SCALE {
            let mut point = Point::default();
            for (axis, coordinate) in point.iter_mut().enumerate().take(axes.len()) {
                let offset = match only {
                    Some(only) if only != axis => rng.i64(0..self.table.sides[axis].min(8) as i64),
                    _ if axes.len() > 1 && only.is_none() => rng.i64(scale.start / 2..scale.end),
                    // Laws of digits are most often wrong next to a power of two.
                    _ if count < 2 => (1 << scale.end.ilog2()) - count as i64 - self.table.lows[axis],
                    _ => rng.i64(scale.clone()),
                };
                *coordinate = self.table.lows[axis].saturating_add(offset.max(0)).min(last(axis));
            }
            points.push(point);
            // Lost positions may be too rare to be met by chance.
            if count % 2 == 0 {
                let axis = only.unwrap_or(axes.len() - 1);
                let mut below = (self.table.lows[axis]..point[axis]).rev().take(2_000).map(|at| {
                    point[axis] = at;
                    point
                });
                points.extend(
                    below.find(|point| self.question.outcome && machine.run(&point[..axes.len()]) == Ok(0)),
                );
            }
        }
        let landmarks = fit.landmarks.iter().filter(|&at| scale.contains(at)).take(4 * POINTS_PER_SCALE);
        let beside =
            landmarks.flat_map(|at| [at - 1, *at]).filter(|&at| at <= last(0) && at >= self.table.lows[0]);
        points.extend(beside.map(|at| std::array::from_fn(|axis| if axis == 0 { at } else { 0 })));
        points.retain(|point| (0..axes.len()).any(|axis| point[axis] >= self.table.end(axis)));
        points.sort_unstable();
        points.dedup();
        points
    }
}
