//! The work that proofs may do. It is counted, so the same question ends the same way under any load.

use std::cell::Cell;
use std::time::Duration;

use grundy_base::{DigitOrder, Exhausted, Limit, Meter, Numeration};

use crate::automata::System;
use crate::obstacle::{Attempt, Halt, Obstacle};

const MOST_BYTES: u64 = 1 << 30;
const NO_TIMEOUT: Duration = Duration::from_secs(1 << 30);

/// Each order of digits is tried with these eighths of the steps that are left. The first digit first is
/// usually the better, but either may be far worse than the other.
const TRIES: [(DigitOrder, u64); 3] =
    [(DigitOrder::FirstDigitFirst, 2), (DigitOrder::LastDigitFirst, 3), (DigitOrder::FirstDigitFirst, 8)];

/// A number of steps, of about a nanosecond each, within the budget of a request.
#[derive(Debug)]
pub struct Allowance {
    meter: Meter,
    left: Cell<u64>,
}

impl Allowance {
    /// So many steps, for as long as the meter has time.
    pub fn new(meter: &Meter, steps: u64) -> Self {
        Self { meter: meter.clone(), left: Cell::new(steps) }
    }

    /// Runs a job that has an allowance of its own, of so many eighths of the steps that are left.
    pub(crate) fn part<T>(&self, eighths: u64, job: impl FnOnce(&Self) -> T) -> T {
        let steps = self.left.get() / 8 * eighths;
        let part = Self::new(&self.meter, steps);
        let result = job(&part);
        self.left.set(self.left.get() - (steps - part.left.get()));
        result
    }

    /// Runs a job on so many eighths of the steps that are left. Using them up is an [`Obstacle::TooLarge`].
    pub(crate) fn share<T>(&self, eighths: u64, job: impl FnOnce(&Meter) -> Attempt<T>) -> Attempt<T> {
        let steps = self.left.get() / 8 * eighths;
        let meter = self.meter.rationed(steps, MOST_BYTES, self.meter.time_left(NO_TIMEOUT));
        let result = job(&meter);
        self.left.set(self.left.get().saturating_sub(meter.steps()));
        match result {
            Err(Halt::Exhausted(stopped)) if matches!(stopped.limit, Limit::Steps | Limit::Memory { .. }) => {
                Err(Obstacle::TooLarge.into())
            }
            Err(Halt::Exhausted(stopped)) => Err(self.meter.check().err().unwrap_or(stopped).into()),
            other => other,
        }
    }

    /// Runs a job in one order of digits after another, until its automata are not too large.
    pub(crate) fn in_any_order<T>(
        &self,
        numeration: Option<Numeration>,
        mut job: impl FnMut(System, &Meter) -> Attempt<T>,
    ) -> Attempt<T> {
        let numeration = numeration.unwrap_or(Numeration::BINARY);
        for (order, eighths) in TRIES {
            match self.share(eighths, |meter| job(System { numeration, order }, meter)) {
                Err(Halt::Obstacle(Obstacle::TooLarge)) => {}
                other => return other,
            }
        }
        Err(Obstacle::TooLarge.into())
    }
}

/// Tells an obstacle, which is an answer of a kind, from the end of the request's budget.
pub(crate) fn concluded<T>(attempt: Attempt<T>) -> Result<Result<T, Obstacle>, Exhausted> {
    match attempt {
        Ok(result) => Ok(Ok(result)),
        Err(Halt::Obstacle(obstacle)) => Ok(Err(obstacle)),
        Err(Halt::Exhausted(exhausted)) => Err(exhausted),
    }
}
