//! What a search for a law is about.

use std::collections::BTreeSet;

use grundy_base::{Error, Meter};

use crate::code::Type;
use crate::{DigitAutomaton, Finding, Period, Span, Statement};

/// The most coordinates of a law.
pub const MOST_AXES: usize = 6;

/// The table to find a law of.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// What the table is of, for a comment.
    pub title: String,
    /// At least one, and at most [`MOST_AXES`].
    pub axes: Vec<Span>,
    /// What else limits the positions, such as `a <= b`.
    pub conditions: Vec<String>,
    /// Whether the law is of who wins.
    pub outcome: bool,
    /// The numbers of the rules that a formula may use, the likeliest first.
    pub constants: Vec<i64>,
    /// Every number at which the rules may change.
    pub numbers: BTreeSet<u64>,
    /// A warning about the question itself, which comes before the notes of the search.
    pub caveat: Option<String>,
    /// What to call the function of the values in code, if not `value`.
    pub function: Option<&'static str>,
    /// If the values are all at hand, and so must all be checked: the sides of their box.
    pub given: Option<Vec<usize>>,
}

impl Question {
    /// What its law gives.
    pub(crate) fn result(&self) -> Type {
        if self.outcome { Type::Truth } else { Type::Number }
    }

    /// What its law must give at a position of this value.
    pub(crate) fn expected(&self, value: i64) -> i128 {
        if self.outcome { (value > 0).into() } else { value.into() }
    }
}

/// The source of a table. A value is positive exactly if the first player wins.
///
/// An oracle counts its work on tickers of the meter that it is given, and decides nothing by the clock.
pub trait Oracle {
    /// The period of a table of one axis, if it can prove one.
    fn period(&mut self, _: &Meter) -> Result<Option<Period>, Error> {
        Ok(None)
    }

    /// Tries to prove a law of the values, or with `outcome` of who wins, in about so many steps.
    fn prove(&mut self, _: &Statement, _outcome: bool, _steps: u64, _: &Meter) -> Result<Finding, Error> {
        Ok(Finding::NoRules)
    }

    /// An automaton of the same, and its proof, if it can learn and prove one in about so many steps.
    fn learn(
        &mut self,
        _outcome: bool,
        _steps: u64,
        _: &Meter,
    ) -> Result<Option<(DigitAutomaton, String)>, Error> {
        Ok(None)
    }

    /// The values of the box from the start of each axis to `last`, with the last axis running fastest, and
    /// [`MISSING`](crate::MISSING) for the points that are left out.
    fn table(&mut self, last: &[u64], meter: &Meter) -> Result<Vec<i64>, Error>;

    /// The same for any points. With `outcomes`, it may search for just the winners.
    fn scattered(&mut self, points: &[Vec<u64>], outcomes: bool, meter: &Meter) -> Result<Vec<i64>, Error>;
}
