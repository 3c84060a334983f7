//! What a position is worth, in any kind of play.

use serde::{Deserialize, Serialize};

use crate::{Nimber, Winner, unzigzag, zigzag};

/// What a position is worth. In JSON it is a number: an outcome is 1 for a win, 0 for a loss and 2 for a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "i128")]
#[non_exhaustive]
pub enum Worth {
    /// Its Grundy value.
    Value(Nimber),
    /// Who wins, where there are no Grundy values.
    Outcome(Winner),
    /// The mover's points less the opponent's.
    Score(i64),
}

/// Which case of [`Worth`] the positions of a table have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Grundy values.
    Values,
    /// Only winners.
    Outcomes,
    /// Scores.
    Scores,
}

/// The winners in the order of their numbers.
const OUTCOMES: [Winner; 3] = [Winner::Second, Winner::First, Winner::Draw];

fn outcome_number(winner: Winner) -> u64 {
    match winner {
        Winner::Second => 0,
        Winner::First => 1,
        Winner::Draw => 2,
    }
}

impl Worth {
    /// Who wins.
    #[inline]
    pub fn winner(self) -> Winner {
        match self {
            Self::Outcome(winner) => winner,
            Self::Value(value) => Winner::of(!value.is_zero()),
            Self::Score(0) => Winner::Draw,
            Self::Score(score) => Winner::of(score > 0),
        }
    }

    /// The Grundy value or, where there is none, the number of the outcome.
    #[doc(hidden)]
    #[inline]
    pub fn value_or_outcome(self) -> u64 {
        match self {
            Self::Value(value) => value.0,
            Self::Outcome(_) | Self::Score(_) => outcome_number(self.winner()),
        }
    }

    /// A number to store, which is small for a small worth. [`Measure::decode`] undoes it.
    #[doc(hidden)]
    #[inline]
    pub fn encode(self) -> u64 {
        match self {
            Self::Value(_) | Self::Outcome(_) => self.value_or_outcome(),
            Self::Score(score) => zigzag(score),
        }
    }
}

impl Measure {
    /// The worth that [`Worth::encode`] gave this number for.
    #[inline]
    pub fn decode(self, code: u64) -> Worth {
        match self {
            Self::Values => Worth::Value(Nimber(code)),
            Self::Outcomes => Worth::Outcome(OUTCOMES[code as usize]),
            Self::Scores => Worth::Score(unzigzag(code)),
        }
    }

    /// The measure's name in JSON and in Python.
    pub fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Outcomes => "outcomes",
            Self::Scores => "scores",
        }
    }
}

impl From<Worth> for i128 {
    fn from(worth: Worth) -> Self {
        match worth {
            Worth::Value(_) | Worth::Outcome(_) => worth.value_or_outcome().into(),
            Worth::Score(score) => score.into(),
        }
    }
}

/// Takes the worths of positions, in order. Any closure over one worth is such a thing.
pub trait Recipient {
    /// Takes one.
    fn take(&mut self, worth: Worth);

    /// Takes many, by their [numbers](Worth::encode). That spares a dynamic call for each.
    fn take_all(&mut self, measure: Measure, numbers: &[u64]) {
        match measure {
            Measure::Values => numbers.iter().for_each(|&number| self.take(Measure::Values.decode(number))),
            other => numbers.iter().for_each(|&number| self.take(other.decode(number))),
        }
    }
}

impl<F: FnMut(Worth)> Recipient for F {
    #[inline(always)]
    fn take(&mut self, worth: Worth) {
        self(worth);
    }
}

/// Passes worths on, and counts them.
pub struct Counted<'a> {
    /// Who gets them.
    pub recipient: &'a mut dyn Recipient,
    /// How many it has had.
    pub count: u64,
}

impl Recipient for Counted<'_> {
    fn take(&mut self, worth: Worth) {
        self.count += 1;
        self.recipient.take(worth);
    }

    fn take_all(&mut self, measure: Measure, numbers: &[u64]) {
        self.count += numbers.len() as u64;
        self.recipient.take_all(measure, numbers);
    }
}
