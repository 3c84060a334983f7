//! What a search for a law is about.

use grundy_core::{Error, Meter};

use crate::Span;

/// The most coordinates of a law.
pub const MOST_AXES: usize = 6;

/// The table to find a law of.
#[derive(Clone, Debug, Default)]
pub struct Question {
    /// What it is a table of, for a comment.
    pub title: String,
    /// At least one, and at most [`MOST_AXES`].
    pub axes: Vec<Span>,
    /// What else limits the positions, such as `a <= b`.
    pub conditions: Vec<String>,
    /// Whether the law is of who wins.
    pub outcome: bool,
    /// The numbers that stand in the rules.
    pub constants: Vec<i64>,
    /// If the values are all at hand, and so must all be checked: the sides of their box.
    pub given: Option<Vec<usize>>,
}

/// The source of a table. A value is positive exactly if the first player wins.
pub trait Oracle {
    /// The values of the box from the start of each axis to `last`, with the last axis running fastest, and
    /// [`MISSING`](crate::MISSING) for the points that are left out.
    fn table(&mut self, last: &[u64], meter: &Meter) -> Result<Vec<i64>, Error>;

    /// The same for any points. With `outcomes`, only whether a value is positive matters.
    fn scattered(&mut self, points: &[Vec<u64>], outcomes: bool, meter: &Meter) -> Result<Vec<i64>, Error>;
}
