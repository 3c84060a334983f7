//! Deciding a user's own claim for every position.

use std::sync::Arc;
use std::time::Duration;

use grundy_base::number::{counted, grouped};
use grundy_base::{Budget, Limit, Meter};
use grundy_core::{Detail, Nimber};
use grundy_ir::{Wanted, lower_formula};
use grundy_laws::Span;
use grundy_proofs::{Allowance, Goal, Theorem, Verdict};
use serde::Serialize;

use super::range_of;
use crate::{Axis, Claim, Counterexample, Error, Game, Position, Range, TableRequest, Winner, Worth};

/// The timeout of a request that has none. Each microsecond of it allows so many steps.
const DEFAULT_TIME: Duration = Duration::from_secs(10);
const STEPS_PER_MICROSECOND: u64 = 200;
/// The claim is tried on so many positions first, and without a proof on eight times as many, again and again.
const FIRST_CELLS: u64 = 1 << 10;
const MOST_CELLS: u64 = 1 << 22;
/// What it costs to run the claim at one position.
const STEPS_PER_CELL: u64 = 300;
const TABLE_BYTES: u64 = 1 << 30;

/// The question for [`Game::prove`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ProveRequest {
    claim: Claim,
    table: TableRequest,
}

impl ProveRequest {
    /// Asks about every position in these ranges, which may lack their upper ends. A coordinate with no range
    /// starts at 0.
    pub fn new(claim: Claim, ranges: impl IntoIterator<Item = Range>) -> Self {
        Self { claim, table: TableRequest::new(ranges) }
    }

    /// See [`TableRequest::filter`].
    pub fn filter(self, expression: impl Into<String>) -> Self {
        Self { table: self.table.filter(expression), ..self }
    }

    /// Limits the work. The timeout, by default 10 s, sets how many steps the proof may count.
    pub fn budget(self, budget: Budget) -> Self {
        Self { table: self.table.budget(budget), ..self }
    }
}

/// How a claim stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ProofStatus {
    /// It holds at every position.
    Proved,
    /// It has a counterexample.
    Refuted,
    /// Neither was found.
    Unknown,
}

/// The result of [`Game::prove`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proof {
    /// How the claim stands.
    pub status: ProofStatus,
    /// The ranges that it is about.
    pub ranges: Vec<Span>,
    /// If it is proved: the argument, as a clause.
    pub proof: Option<String>,
    /// If it is refuted: a least position at which it is wrong.
    pub counterexample: Option<Counterexample>,
    /// If it is unknown: what was in the way of a proof, as a clause.
    pub obstacle: Option<String>,
    /// The box in which it was compared with the rules one position at a time, and held.
    pub checked: Vec<Span>,
    #[serde(skip)]
    theorem: Option<Arc<Theorem>>,
}

impl Proof {
    /// If automata proved the claim: a script with which Walnut can check the proof, unless that would be too long.
    pub fn walnut(&self) -> Option<String> {
        self.theorem.as_ref().and_then(|theorem| theorem.walnut())
    }
}

impl Game {
    /// Proves a claim for every position, or finds a least position at which it is wrong.
    ///
    /// ```
    /// use grundy::{Claim, Game, ProofStatus, ProveRequest};
    ///
    /// let nim = Game::open("nim")?;
    /// let prove = |value: &str| nim.prove(&ProveRequest::new(Claim::Value(value.to_owned()), []));
    /// assert_eq!(prove("n")?.status, ProofStatus::Proved);
    /// let wrong = prove("min(n, 10**15)")?.counterexample.unwrap();
    /// assert_eq!(wrong.position, 1_000_000_000_000_001.into());
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`check`](Self::check) on the smallest positions. A claim that is wrong or cannot be decided is no
    /// error.
    pub fn prove(&self, request: &ProveRequest) -> Result<Proof, Error> {
        let ProveRequest { claim, table } = request;
        let meter = Meter::start(&table.budget);
        let time = meter.timeout().unwrap_or(DEFAULT_TIME).min(Duration::from_secs(1 << 30));
        let steps = time.as_micros() as u64 * STEPS_PER_MICROSECOND;
        let axes = self.open_axes(&table.ranges, None)?;
        let mut trial = Trial { game: self, request, axes: &axes, meter: &meter, steps, checked: Vec::new() };

        let first = trial.table(FIRST_CELLS)?;
        let mut finding = match first {
            Some(Finding::Refuted(counterexample)) => Finding::Refuted(counterexample),
            _ => trial.by_automata(claim)?,
        };
        let mut cells = FIRST_CELLS;
        while matches!(finding, Finding::Unknown(_)) && cells <= MOST_CELLS {
            match trial.table(cells)? {
                Some(Finding::Unknown(_)) => cells *= 8,
                Some(decided) => finding = decided,
                None => break,
            }
        }

        let unknown = Proof {
            status: ProofStatus::Unknown,
            ranges: axes.iter().map(crate::guess::span).collect(),
            proof: None,
            counterexample: None,
            obstacle: None,
            checked: trial.checked,
            theorem: None,
        };
        Ok(match finding {
            Finding::Proved(proof, theorem) => {
                Proof { status: ProofStatus::Proved, proof: Some(proof), theorem, ..unknown }
            }
            Finding::Refuted(found) => {
                Proof { status: ProofStatus::Refuted, counterexample: Some(found), ..unknown }
            }
            Finding::Unknown(obstacle) => Proof { obstacle, ..unknown },
        })
    }
}

enum Finding {
    Proved(String, Option<Arc<Theorem>>),
    Refuted(Counterexample),
    Unknown(Option<String>),
}

struct Trial<'t> {
    game: &'t Game,
    request: &'t ProveRequest,
    axes: &'t [Axis],
    meter: &'t Meter,
    steps: u64,
    checked: Vec<Span>,
}

impl Trial<'_> {
    /// Compares the claim with a corner of about so many cells. Gives nothing if that takes too long.
    fn table(&mut self, cells: u64) -> Result<Option<Finding>, Error> {
        let box_of = |side: u64| {
            self.axes
                .iter()
                .map(move |axis| Axis { last: axis.last.min(axis.first + (side - 1)), ..axis.clone() })
        };
        let fits = |&side: &u64| {
            box_of(side).fold(1, |count: u64, axis| count.saturating_mul(axis.count())) <= cells
        };
        let side = (0..cells.ilog2() + 1)
            .rev()
            .fold(0, |side, bit| Some(side | 1 << bit).filter(fits).unwrap_or(side));
        let corner: Vec<_> = box_of(side.max(1)).collect();
        let Some(steps) = (self.steps / 2).checked_sub(STEPS_PER_CELL * cells) else { return Ok(None) };

        let mut table = self.request.table.clone();
        table.ranges = corner.iter().map(|axis| Range::from(axis.first..=axis.last)).collect();
        let meter = self.meter.rationed(steps, TABLE_BYTES, self.meter.time_left(Duration::MAX));
        let checked = match self.game.check_all(&table, &self.request.claim, &meter) {
            Err(Error::Exhausted(stopped))
                if matches!(stopped.limit, Limit::Steps | Limit::Memory { .. }) =>
            {
                return Ok(None);
            }
            Err(Error::Exhausted(stopped)) => return Err(self.meter.check().err().unwrap_or(stopped).into()),
            other => other.map_err(|error| self.game.with_start_advice(&self.request.table, error))?,
        };
        if let Some(counterexample) = checked.counterexample {
            return Ok(Some(Finding::Refuted(counterexample)));
        }
        self.checked = corner.iter().map(crate::guess::span).collect();
        if corner != self.axes {
            return Ok(Some(Finding::Unknown(None)));
        }
        if checked.checked == 0 {
            return Err(crate::check::nothing_checked());
        }
        Ok(Some(Finding::Proved(
            format!("the ranges have {}, and each was solved", counted(checked.checked as usize, "position")),
            None,
        )))
    }

    fn by_automata(&self, claim: &Claim) -> Result<Finding, Error> {
        let Self { game, meter, steps, .. } = *self;
        let unknown = |obstacle: String| Ok(Finding::Unknown(Some(obstacle)));
        let formula = game.claim_formula(claim, &[])?;
        let filter = game.filter(&self.request.table, &[])?;
        let ranges: Vec<_> = self.axes.iter().map(range_of).collect();
        let mut proofs = match game.proofs(&ranges, filter.as_ref(), &Allowance::new(meter, steps))? {
            Ok(proofs) => proofs,
            Err(obstacle) => return unknown(obstacle),
        };
        let (wanted, detail) = match claim {
            Claim::Value(_) => (Wanted::Number, Detail::Value),
            Claim::Wins(_) => (Wanted::Truth, Detail::Winner),
        };
        let (Ok(program), Some(goal)) = (lower_formula(&formula, wanted), game.goal(detail)) else {
            return unknown("the claim does not compile to code of integers".to_owned());
        };
        let (position, claimed, truth) =
            match proofs.decide(grundy_proofs::Claim::Formula(&program), goal, steps, meter)? {
                Verdict::Proved(theorem) => {
                    return Ok(Finding::Proved(theorem.argument().to_owned(), Some(theorem.into())));
                }
                Verdict::Unknown(obstacle) => return unknown(obstacle.to_string()),
                Verdict::Refuted { position, claimed, truth } => (Position::from(position), claimed, truth),
            };

        // The prover may have left the filter out, and gives no number where it could not follow the claim.
        let is_kept =
            filter.as_ref().map_or(Ok(true), |filter| filter.runner(meter)?.holds(&[], &position))?;
        let claimed = match (claimed.and_then(|claimed| i64::try_from(claimed).ok()), claim) {
            (Some(claimed), _) => claimed,
            (None, Claim::Value(_)) => formula.runner(meter)?.number(&[], &position)?,
            (None, Claim::Wins(_)) => formula.runner(meter)?.holds(&[], &position)?.into(),
        };
        if !is_kept || u64::try_from(claimed) == Ok(truth) {
            let place: Vec<_> =
                position.integers().unwrap_or_default().iter().map(|&at| grouped(at)).collect();
            return unknown(format!(
                "automata cannot follow the claim or the filter at {}",
                place.join("; ")
            ));
        }
        let winner = Winner::of(truth > 0);
        let actual = if goal == Goal::Values { Worth::Value(Nimber(truth)) } else { Worth::Outcome(winner) };
        Ok(Finding::Refuted(Counterexample { position, at: Vec::new(), claimed, actual, winner }))
    }
}
