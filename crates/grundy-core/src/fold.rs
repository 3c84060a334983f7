//! What a search or a fill makes of the options of a position.

use crate::{Convention, Measure};

/// How the number of a position follows from those of its options. The numbers are those of [`Worth::encode`](crate::Worth::encode).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// The Grundy value: the least that no option has.
    Mex,
    /// 1 if some option has 0, and else 0. Outcomes do not add, so every move must lead to one position.
    Outcome(Convention),
    /// The greatest gain of a move less the score of its option. Every move must lead to one position.
    Score,
}

impl Fold {
    /// The number of a position without moves.
    #[inline]
    pub fn terminal(self) -> u64 {
        match self {
            Self::Mex | Self::Score | Self::Outcome(Convention::Normal) => 0,
            Self::Outcome(Convention::Misere) => 1,
        }
    }

    /// What its numbers stand for.
    pub fn measure(self) -> Measure {
        match self {
            Self::Mex => Measure::Values,
            Self::Outcome(_) => Measure::Outcomes,
            Self::Score => Measure::Scores,
        }
    }
}

/// The number of a score: 0, -1, 1, -2, 2, ... are 0, 1, 2, 3, 4, ...
#[inline(always)]
pub fn zigzag(score: i64) -> u64 {
    (score << 1 ^ score >> 63) as u64
}

/// The inverse of [`zigzag`].
#[inline(always)]
pub fn unzigzag(number: u64) -> i64 {
    (number >> 1) as i64 ^ -(number as i64 & 1)
}
