//! Who wins a sum of positions, and how.

use grundy_core::{Budget, Meter, Nimber, Solution, Winner};
use serde::Serialize;

use crate::{Error, Game, Position};

/// The question for [`Game::solve`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SolveRequest {
    parts: Vec<Position>,
    limit: usize,
    budget: Budget,
}

impl SolveRequest {
    /// Asks for the winner of the sum of these positions, and for one winning move.
    pub fn new(parts: impl IntoIterator<Item = impl Into<Position>>) -> Self {
        Self { parts: parts.into_iter().map(Into::into).collect(), limit: 1, budget: Budget::default() }
    }

    /// Asks for up to this many winning moves.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Limits the work.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// The result of [`Game::solve`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Answer {
    /// Who wins.
    pub winner: Winner,
    /// The Grundy value of the sum. Misère play has none.
    pub value: Option<Nimber>,
    /// The Grundy value of each part, or nothing in misère play.
    pub values: Vec<Nimber>,
    /// Distinct winning moves, by part and then in the order of the rules. In misère play the first
    /// player may win by having no move at all.
    pub moves: Vec<GameMove>,
    /// Whether there are more winning moves than the limit let in.
    pub truncated: bool,
}

impl Answer {
    pub(crate) fn new(solution: Solution<Position>) -> Self {
        let Solution { winner, value, values, moves, truncated, .. } = solution;
        let moves =
            moves.into_iter().map(|found| GameMove { part: found.part, to: Some(found.to) }).collect();
        Self { winner, value, values, moves, truncated }
    }
}

/// A move in one part of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameMove {
    part: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Vec<Position>>,
}

impl GameMove {
    /// The index of the part that is played in.
    pub fn part(&self) -> usize {
        self.part
    }

    /// The positions that take its place, unless they are too many to list.
    pub fn to(&self) -> Option<&[Position]> {
        self.to.as_deref()
    }
}

impl Game {
    /// Finds who wins a sum of positions, its Grundy value, and winning moves.
    pub fn solve(&self, request: &SolveRequest) -> Result<Answer, Error> {
        request.parts.iter().try_for_each(|part| self.check(part))?;
        self.method(&Meter::start(&request.budget)).solve(&request.parts, request.limit)
    }
}
