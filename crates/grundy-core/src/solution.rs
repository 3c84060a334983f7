//! The answer for a sum of positions.

use serde::Serialize;

use crate::Nimber;

/// Who wins under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Winner {
    /// The player to move.
    First,
    /// The other one.
    Second,
    /// Neither: play never ends, or the scores are level.
    Draw,
}

impl Winner {
    /// The winner of a game without draws, from the answer to "does the player to move win?".
    #[doc(hidden)]
    pub fn of(first_wins: bool) -> Self {
        if first_wins { Self::First } else { Self::Second }
    }
}

/// A move in one part of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Move<P> {
    /// The index of the part that is played in.
    pub part: usize,
    /// The positions that take its place: usually one, but a move may split a part or remove it.
    pub to: Vec<P>,
}

impl<P> Move<P> {
    /// The move that replaces part number `part` with the positions `to`.
    pub fn new(part: usize, to: Vec<P>) -> Self {
        Self { part, to }
    }
}

/// Who wins a sum of positions, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<P> {
    /// Who wins.
    pub winner: Winner,
    /// The Grundy value of the sum. Misère play has none.
    pub value: Option<Nimber>,
    /// The Grundy value of each part, or nothing in misère play.
    pub values: Vec<Nimber>,
    /// Distinct winning moves, as many as were asked for.
    pub moves: Vec<Move<P>>,
    /// Whether there are further winning moves.
    pub truncated: bool,
}

impl<P> Solution<P> {
    /// The same answer, as one for the winner alone gives it.
    #[doc(hidden)]
    #[must_use]
    pub fn without_values(self) -> Self {
        Self { value: None, values: Vec::new(), ..self }
    }

    /// The same answer with its positions in another form.
    pub fn map<Q>(self, mut convert: impl FnMut(P) -> Q) -> Solution<Q> {
        let Self { winner, value, values, moves, truncated } = self;
        let moves =
            moves.into_iter().map(|m| Move::new(m.part, m.to.into_iter().map(&mut convert).collect()));
        Solution { winner, value, values, moves: moves.collect(), truncated }
    }
}
