//! Who wins a sum of positions, and how.

use std::path::PathBuf;

use grundy_core::{Budget, Meter, Nimber, Solution, Winner};
use serde::Serialize;

use crate::{Error, Game, Position};

/// The question for [`Game::solve`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SolveRequest {
    parts: Vec<Position>,
    limit: Option<usize>,
    checkpoint: Option<PathBuf>,
    budget: Budget,
}

impl SolveRequest {
    /// Asks for the winner of the sum of these positions, and for one winning move.
    pub fn new(parts: impl IntoIterator<Item = impl Into<Position>>) -> Self {
        Self {
            parts: parts.into_iter().map(Into::into).collect(),
            limit: None,
            checkpoint: None,
            budget: Budget::default(),
        }
    }

    /// For a take-and-break game: keeps the values in this file, and starts from those that it has.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Asks for every winning move, up to this many.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: Some(limit), ..self }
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
    /// Distinct winning moves, by part. In misère play the first
    /// player may win by having no move at all.
    pub moves: Vec<GameMove>,
    /// Whether the request had a limit, and there are more winning moves than that.
    pub truncated: bool,
}

impl Answer {
    pub(crate) fn new(solution: Solution<Position>) -> Self {
        let Solution { winner, value, values, moves, truncated, .. } = solution;
        let moves = moves.into_iter().map(|found| GameMove::new(found.to).in_part(found.part)).collect();
        Self { winner, value, values, moves, truncated }
    }
}

/// A move in one part of a sum.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameMove {
    part: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Vec<Position>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<Vec<Vec<[u64; 2]>>>,
}

impl GameMove {
    pub(crate) fn new(to: Vec<Position>) -> Self {
        Self { part: 0, to: Some(to), turn: None }
    }

    pub(crate) fn turning(turn: Vec<Vec<[u64; 2]>>, to: Option<Vec<Position>>) -> Self {
        Self { part: 0, to, turn: Some(turn) }
    }

    pub(crate) fn in_part(self, part: usize) -> Self {
        Self { part, ..self }
    }

    /// In a coin game: for each axis, the coins that are turned as runs `[first, last]`, with the head.
    pub fn turn(&self) -> Option<&[Vec<[u64; 2]>]> {
        self.turn.as_deref()
    }

    /// The index of the part that is played in.
    pub fn part(&self) -> usize {
        self.part
    }

    /// The positions that take its place, unless they are more than 10,000 coins.
    pub fn to(&self) -> Option<&[Position]> {
        self.to.as_deref()
    }
}

impl Game {
    /// Finds who wins a sum of positions, its Grundy value, and winning moves.
    pub fn solve(&self, request: &SolveRequest) -> Result<Answer, Error> {
        request.parts.iter().try_for_each(|part| self.check(part))?;
        self.method(request.checkpoint.as_deref(), &Meter::start(&request.budget))?
            .solve(&request.parts, request.limit)
    }
}
