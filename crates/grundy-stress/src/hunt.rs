//! The hunt for a small input that a program gets wrong.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use grundy_base::{Budget, Error, Meter};
use grundy_contest::Tests;
use serde::Serialize;

use crate::{Fault, Program, inputs};

/// Shrinking ends after this long, or after ten time limits if that is longer.
const SHRINKING: Duration = Duration::from_secs(20);

/// What to try.
pub struct Hunt<'a> {
    /// The inputs and their checker.
    pub tests: &'a dyn Tests,
    /// The solution.
    pub program: &'a Program,
    /// How many inputs.
    pub runs: usize,
    /// The same seed gives the same inputs.
    pub seed: u64,
    /// The time for each, in place of the problem's own.
    pub time_limit: Option<Duration>,
}

/// How a hunt ended.
#[derive(Debug, Serialize)]
pub struct Report {
    /// Whether every input was answered rightly.
    pub passed: bool,
    /// The inputs tried, up to the first that failed.
    pub runs: usize,
    /// The seed.
    pub seed: u64,
    /// The seconds of the slowest run that passed.
    pub slowest: f64,
    /// The smallest failure found.
    #[serde(flatten)]
    pub failure: Option<Counterexample>,
}

/// An input that the program fails on.
#[derive(Debug, Serialize)]
pub struct Counterexample {
    /// How it fails.
    #[serde(flatten)]
    pub fault: Fault,
    /// The input.
    pub input: String,
    /// A right answer.
    pub expected: String,
    /// The start of what it printed.
    pub output: String,
    /// The end of what it wrote to standard error.
    pub stderr: String,
    /// The bytes of the input before it was shrunk.
    pub shrunk_from: usize,
}

impl Hunt<'_> {
    /// Runs the inputs until one fails, and shrinks that one.
    pub fn run(&self, budget: &Budget) -> Result<Report, Error> {
        let meter = Meter::counting("run", budget);
        let mut report = Report { passed: true, runs: 0, seed: self.seed, slowest: 0.0, failure: None };
        meter.expect(Some(self.runs as u64));
        let quiet = budget.clone().on_progress(drop);
        for input in inputs(self.tests, self.runs, self.seed, &quiet) {
            report.runs += 1;
            match self.attempt(input?, &quiet, &meter)? {
                Ok(time) => report.slowest = report.slowest.max(time.as_secs_f64()),
                Err(failure) => {
                    return Ok(Report {
                        passed: false,
                        failure: Some(self.shrink(*failure, &quiet, &meter)),
                        ..report
                    });
                }
            }
        }
        Ok(report)
    }

    fn time_limit(&self) -> Duration {
        self.time_limit.unwrap_or_else(|| self.tests.time_limit())
    }

    fn attempt(
        &self,
        input: String,
        budget: &Budget,
        meter: &Meter,
    ) -> Result<Result<Duration, Box<Counterexample>>, Error> {
        let expected = self.tests.answer(&input, budget)?;
        let mut running = self.program.start(self.time_limit(), meter)?;
        running.send(input.clone());
        let ended = running.finish()?;
        let mut output = running.output();
        meter.advance(1);
        let checked = ended.and_then(|()| self.tests.check(&input, &expected, &output).map_err(Fault::wrong));
        Ok(checked.map(|()| running.time()).map_err(|fault| {
            output.truncate(output.floor_char_boundary(2 * expected.len() + 1_000));
            Box::new(Counterexample {
                fault,
                shrunk_from: input.len(),
                input,
                expected,
                output,
                stderr: running.errors(),
            })
        }))
    }

    /// Takes simpler inputs for as long as they fail in the same way. A failure in hand is not lost to
    /// Ctrl-C or to the budget.
    fn shrink(&self, mut failure: Counterexample, budget: &Budget, meter: &Meter) -> Counterexample {
        let start = Instant::now();
        let limit = SHRINKING.max(self.time_limit().saturating_mul(10));
        let mut tried = HashSet::from([failure.input.clone()]);
        let mut resume = 0;
        meter.expect(None);
        loop {
            // The steps that have just failed will mostly fail again, so they come last.
            let steps = || self.tests.simpler(&failure.input).enumerate();
            let attempts =
                steps().skip(resume).chain(steps().take(resume)).take_while(|_| start.elapsed() < limit);
            let mut outcomes = attempts
                .filter(|(_, input)| input.len() > 10_000 || tried.insert(input.clone()))
                .map_while(|(step, input)| Some((step, self.attempt(input, budget, meter).ok()?)));
            let found = outcomes.find_map(|(step, outcome)| {
                Some((step, outcome.err().filter(|other| other.fault.verdict == failure.fault.verdict)?))
            });
            drop(outcomes);
            let Some((step, simpler)) = found else { return failure };
            resume = if simpler.input.len() * 4 < failure.input.len() * 3 { 0 } else { step };
            failure = Counterexample { shrunk_from: failure.shrunk_from, ..*simpler };
        }
    }
}
