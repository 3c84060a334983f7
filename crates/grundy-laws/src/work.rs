//! The work of a search, counted in steps of about a nanosecond.
//!
//! Every choice that a search makes rests on this count, so the same question gets the same answer under
//! any load. The clock and the free memory can only cut a search short, and that is recorded.

use std::cell::Cell;
use std::time::{Duration, Instant};

use grundy_base::{Error, Lease, Limit, Meter};

/// The timeout of a search whose budget has none.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
const LONGEST_TIME: Duration = Duration::from_secs(1 << 30);
/// Each microsecond of the timeout allows so many steps. The rest is slack for slow or busy machines.
const STEPS_PER_MICROSECOND: u64 = 200;
/// A law that is found at the last moment may still be compared with the table for this long.
const OVERTIME: Duration = Duration::from_secs(1);
/// The bytes that a solver gets, however many more are free.
const SOLVER_MEMORY: u64 = 1 << 30;
/// What it costs to start a solver.
const STEPS_PER_CALL: u64 = 100_000;

/// What ended some part of a search before its count did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortage {
    Time,
    Memory,
}

pub(crate) struct Work {
    /// This meter has no timeout, and so stops only when the request is cancelled.
    meter: Meter,
    deadline: Instant,
    allowed: u64,
    spent: Cell<u64>,
    shortage: Cell<Option<Shortage>>,
}

impl Work {
    pub fn new(meter: &Meter) -> Self {
        let timeout = meter.timeout().unwrap_or(DEFAULT_TIME).min(LONGEST_TIME);
        Self {
            meter: meter.part(None),
            deadline: Instant::now() + meter.time_left(DEFAULT_TIME).min(LONGEST_TIME),
            allowed: timeout.as_micros() as u64 * STEPS_PER_MICROSECOND,
            spent: Cell::new(0),
            shortage: Cell::new(None),
        }
    }

    /// Runs a search of its own, which may count so many steps. They are then counted here.
    pub fn with_share<T>(&self, steps: u64, search: impl FnOnce(&Self) -> T) -> T {
        let share = Self {
            meter: self.meter.clone(),
            deadline: self.deadline,
            allowed: steps,
            spent: Cell::new(0),
            shortage: self.shortage.clone(),
        };
        let result = search(&share);
        self.spend(share.spent());
        self.shortage.set(share.shortage());
        result
    }

    pub fn empty_lease(&self) -> Lease {
        self.meter.empty_lease()
    }

    /// Whether the budget has so many bytes. If not, whoever asks must leave work undone.
    pub fn resize(&self, lease: &mut Lease, bytes: u64) -> bool {
        let fits = lease.resize(bytes).is_ok();
        if !fits {
            self.shortage.set(self.shortage().or(Some(Shortage::Memory)));
        }
        fits
    }

    /// The steps that the timeout allows.
    pub fn allowed(&self) -> u64 {
        self.allowed
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub fn spend(&self, steps: u64) {
        self.spent.set(self.spent().saturating_add(steps));
    }

    /// The steps until the count is at `end`.
    pub fn until(&self, end: u64) -> u64 {
        end.saturating_sub(self.spent())
    }

    pub fn shortage(&self) -> Option<Shortage> {
        self.shortage.get()
    }

    /// Fails if the request has been cancelled.
    pub fn check(&self) -> Result<(), Error> {
        Ok(self.meter.check()?)
    }

    /// Whether the time is up or the request is cancelled. Whoever asks must then leave work undone.
    pub fn is_late(&self) -> bool {
        self.is_past(self.deadline)
    }

    /// The same, for the comparison of a law that has been found.
    pub fn is_past_overtime(&self) -> bool {
        self.is_past(self.deadline + OVERTIME)
    }

    fn is_past(&self, moment: Instant) -> bool {
        let is_past = Instant::now() >= moment || self.check().is_err();
        if is_past {
            self.shortage.set(Some(Shortage::Time));
        }
        is_past
    }

    /// Runs a solver that the search cannot do without.
    pub fn solve<T>(&self, solver: impl FnOnce(&Meter) -> Result<T, Error>) -> Result<T, Error> {
        self.run(u64::MAX, self.deadline + OVERTIME, solver)
    }

    /// Runs a prover, and tells it its steps. Those are not taken from the search. Gives nothing if time runs out.
    pub fn prove<T>(&self, prover: impl FnOnce(u64, &Meter) -> Result<T, Error>) -> Result<Option<T>, Error> {
        let time = (self.deadline + OVERTIME).saturating_duration_since(Instant::now());
        match prover(self.allowed / 2, &self.meter.part(Some(time))) {
            Err(Error::Exhausted(stopped)) if stopped.limit != Limit::Cancelled => {
                self.shortage.set(Some(Shortage::Time));
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Runs a solver for at most about so many steps. Gives nothing if the solver runs out of anything.
    pub fn attempt<T>(
        &self,
        steps: u64,
        solver: impl FnOnce(&Meter) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        // Rules may be far slower than their count, as in Python, so some time is kept to use what is known.
        let now = Instant::now();
        let deadline = now + self.deadline.saturating_duration_since(now) / 4 * 3;
        let stopped = match self.run(steps, deadline, solver) {
            Err(Error::Exhausted(stopped)) => stopped,
            other => return other.map(Some),
        };
        match stopped.limit {
            Limit::Cancelled => return Err(stopped.into()),
            Limit::Time(_) => self.shortage.set(Some(Shortage::Time)),
            // A solver that needs more than its usual share would have stopped on any machine.
            Limit::Memory { needed, .. } if needed <= SOLVER_MEMORY => {
                self.shortage.set(self.shortage().or(Some(Shortage::Memory)));
            }
            _ => {}
        }
        Ok(None)
    }

    fn run<T>(
        &self,
        steps: u64,
        deadline: Instant,
        solver: impl FnOnce(&Meter) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let time = deadline.saturating_duration_since(Instant::now());
        let meter = self.meter.rationed(steps, SOLVER_MEMORY, time);
        let result = solver(&meter);
        // A solver may charge for a large job in advance, and be stopped before it has done any of it.
        self.spend(meter.steps().min(steps).saturating_add(STEPS_PER_CALL));
        result
    }
}
