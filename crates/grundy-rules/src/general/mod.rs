//! The engine for positions of any kind, and for every kind of play. It numbers positions as it meets them.

pub(crate) mod compiled;
mod game;
mod interner;

use game::{Interned, NOTHING};
use grundy_core::numbered::{Backward, Id, Outcomes, Scores, Values};
use grundy_core::{
    Convention, Flow, Meter, Nimber, Solution, SolveError, Stop, Valued, Winner, WinningMoves,
};
use grundy_core::{each_move, solve_sum};
use serde::Serialize;

use crate::{Error, Position, Rules};

type Solved<T> = Result<T, SolveError<Id>>;

/// How a game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Play {
    /// Every play ends, and the last move decides.
    #[default]
    Finite,
    /// The same, but endless play is a draw.
    Loopy,
    /// Every play ends, and the points decide.
    Scoring,
}

impl Play {
    /// Why it has no sums, and what to do.
    pub fn refusal_of_sums(self) -> (String, &'static str) {
        let (flag, reason) = match self {
            Self::Scoring => ("--score", "the scores of the parts do not decide that of the whole"),
            _ => ("--loopy", "with draws, values no longer add by xor"),
        };
        (format!("{flag} cannot solve a sum: {reason}"), "make the parts the coordinates of one position")
    }
}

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

impl Worth {
    /// Who wins.
    pub fn winner(self) -> Winner {
        match self {
            Self::Outcome(winner) => winner,
            Self::Value(Nimber::ZERO) | Self::Score(..0) => Winner::Second,
            Self::Score(0) => Winner::Draw,
            _ => Winner::First,
        }
    }
}

impl From<Worth> for i128 {
    fn from(worth: Worth) -> Self {
        match worth {
            Worth::Value(value) => value.0.into(),
            Worth::Score(score) => score.into(),
            Worth::Outcome(Winner::Second) => 0,
            Worth::Outcome(Winner::First) => 1,
            Worth::Outcome(_) => 2,
        }
    }
}

/// A solution, with what only some kinds of play have.
#[derive(Debug)]
pub struct Best<P = Position> {
    /// In scoring play its moves are the best ones, whoever wins.
    pub solution: Solution<P>,
    /// In scoring play.
    pub score: Option<i64>,
    /// In loopy play, unless it is a draw: the moves until the end.
    pub length: Option<u64>,
    /// In loopy play, if no move wins: one that draws, or loses last.
    pub defence: Option<Vec<P>>,
}

impl<P> From<Solution<P>> for Best<P> {
    fn from(solution: Solution<P>) -> Self {
        Self { solution, score: None, length: None, defence: None }
    }
}

/// The methods for one rules file, within one budget. Each position has a number of coordinates that the
/// rules take. After a failure it must not be used again.
pub struct General<'r> {
    game: Interned<'r>,
    convention: Convention,
    play: Play,
    meter: Meter,
    values: Values,
    outcomes: Outcomes,
    scores: Scores,
}

impl<'r> General<'r> {
    /// An engine that knows nothing yet.
    pub fn new(rules: &'r Rules, convention: Convention, play: Play, meter: &Meter) -> Result<Self, Error> {
        let (values, outcomes, scores) =
            (Values::new(meter), Outcomes::new(convention, meter), Scores::new(meter));
        Ok(Self {
            game: Interned::new(rules, play, meter)?,
            convention,
            play,
            meter: meter.clone(),
            values,
            outcomes,
            scores,
        })
    }

    /// The times that the evaluator has run `moves`, and the positions that have been met.
    pub fn tally(&self) -> (u64, usize) {
        (self.game.slow.runs.get(), self.game.len() - 1)
    }

    fn explained<T>(&self, solved: Solved<T>) -> Result<T, Error> {
        solved.map_err(|error| self.game.slow.explain(error, |&id| self.game.position(id)))
    }

    fn ids(&self, positions: impl IntoIterator<Item = Position>) -> Result<Vec<Id>, Error> {
        let (mut ids, mut lease) = (Vec::new(), self.meter.empty_lease());
        for position in positions {
            lease.reserve(&mut ids, 1)?;
            ids.push(self.game.id(&position)?);
        }
        Ok(ids)
    }

    fn backward(&self) -> Solved<Backward> {
        Backward::new(&self.game, self.game.len(), self.convention, &self.meter)
    }

    /// Gives `take` the worth of each position. With `outcomes`, Grundy values are not computed.
    pub fn worths(
        &mut self,
        positions: impl IntoIterator<Item = Position>,
        outcomes: bool,
        take: &mut dyn FnMut(Worth),
    ) -> Result<(), Error> {
        let ids = self.ids(positions)?;
        let solved = match self.play {
            Play::Loopy => self
                .backward()
                .map(|all| ids.iter().for_each(|&id| take(Worth::Outcome(all.ending(id).winner)))),
            Play::Scoring => ids
                .iter()
                .try_for_each(|&id| self.scores.of(&self.game, id).map(|score| take(Worth::Score(score)))),
            Play::Finite if outcomes || self.convention == Convention::Misere => {
                ids.iter().try_for_each(|&id| {
                    self.outcomes.wins(&self.game, &[id]).map(|wins| take(Worth::Outcome(Winner::of(wins))))
                })
            }
            Play::Finite => {
                ids.iter().try_for_each(|id| self.value(id).map(|value| take(Worth::Value(value))))
            }
        };
        self.explained(solved)
    }

    /// Solves a sum, with at most `limit` moves, or any one. With `outcome`, no more Grundy values are
    /// computed than the sum needs.
    pub fn solve(&mut self, parts: &[Position], limit: Option<usize>, outcome: bool) -> Result<Best, Error> {
        let (ids, meter) = (self.ids(parts.iter().cloned())?, self.meter.clone());
        let solved = match (self.play, &ids[..]) {
            (Play::Loopy, &[id]) => self.solve_loopy(id, limit.unwrap_or(1)),
            (Play::Scoring, &[id]) => self.solve_scoring(id, limit.unwrap_or(1)),
            (Play::Finite, _) if self.convention == Convention::Misere || outcome && ids.len() == 1 => {
                self.solve_outcome(&ids, limit).map(Best::from)
            }
            (Play::Finite, _) => solve_sum(self, &ids, limit.unwrap_or(1), &meter).map(Best::from),
            (play, _) => {
                let (text, help) = play.refusal_of_sums();
                return Err(Error::invalid(text, help));
            }
        };
        let Best { solution, score, length, defence } = self.explained(solved)?;
        let position = |id| self.game.position(id);
        Ok(Best {
            solution: solution.map(position),
            score,
            length,
            defence: defence.map(|to| to.into_iter().map(position).collect()),
        })
    }

    fn solve_outcome(&mut self, parts: &[Id], limit: Option<usize>) -> Solved<Solution<Id>> {
        let mut found = WinningMoves::new(limit.unwrap_or(1), &self.meter);
        if let (&[id], None) = (parts, limit) {
            SolveError::from_flow(
                self.outcomes.winning_move(&self.game, id)?.map_or(Ok(()), |to| found.add(0, &to)),
            )?;
            return Ok(found.into_solution(self.outcomes.wins(&self.game, parts)?));
        }
        let wins = self.outcomes.wins(&self.game, parts)?;
        for (part, id) in parts.iter().enumerate().filter(|_| wins) {
            let mut options = WinningMoves::new(usize::MAX, &self.meter);
            each_move(&self.game, id, &self.meter, |to| options.add(part, to))?;
            for option in options.into_solution(wins).moves {
                if !found.is_full()
                    && !self
                        .outcomes
                        .wins(&self.game, &[&parts[..part], &option.to, &parts[part + 1..]].concat())?
                {
                    SolveError::from_flow(found.add(part, &option.to))?;
                }
            }
        }
        Ok(found.into_solution(wins))
    }

    fn with_moves(&self, winner: Winner, options: &[Id], limit: usize) -> Solved<Solution<Id>> {
        let mut found = WinningMoves::new(limit, &self.meter);
        SolveError::from_flow(options.iter().try_for_each(|&to| found.add(0, &parts(to))))?;
        let mut solution = found.into_solution(true);
        solution.winner = winner;
        Ok(solution)
    }

    fn solve_loopy(&mut self, id: Id, limit: usize) -> Solved<Best<Id>> {
        let mut all = self.backward()?;
        let (ending, best) = (all.ending(id), all.best(&self.game, id)?);
        let (winning, defence) = if ending.winner == Winner::First {
            (&best[..], None)
        } else {
            (&[][..], best.first().copied().map(parts))
        };
        let length = (ending.winner != Winner::Draw).then_some(ending.length.into());
        Ok(Best { length, defence, ..self.with_moves(ending.winner, winning, limit)?.into() })
    }

    fn solve_scoring(&mut self, id: Id, limit: usize) -> Solved<Best<Id>> {
        let (score, best) = (self.scores.of(&self.game, id)?, self.scores.best(&self.game, id)?);
        Ok(Best { score: Some(score), ..self.with_moves(Worth::Score(score).winner(), &best, limit)?.into() })
    }

    /// Gives `visit` the parts of each option of a position and its gain, until it has had enough.
    pub fn options(
        &self,
        position: &Position,
        visit: &mut dyn FnMut(Vec<Position>, i64) -> Flow,
    ) -> Result<(), Error> {
        let mut moves = Described {
            game: &self.game,
            parts: Vec::new(),
            gain: 0,
            ticker: grundy_core::Ticker::new(&self.meter),
            visit,
        };
        self.explained(SolveError::from_flow(grundy_core::ImpartialGame::moves(
            &self.game,
            &self.game.id(position)?,
            &mut moves,
        )))
    }
}

/// The parts that a move leaves, where there are no sums.
fn parts(to: Id) -> Vec<Id> {
    Some(to).filter(|&to| to != NOTHING).into_iter().collect()
}

impl Valued<Id> for General<'_> {
    type Error = SolveError<Id>;

    fn value(&mut self, &id: &Id) -> Solved<Nimber> {
        self.values.of(&self.game, &[id])
    }

    fn options_of_value(
        &mut self,
        id: &Id,
        target: Nimber,
        visit: &mut dyn FnMut(&[Id]) -> Flow,
    ) -> Solved<()> {
        // Every option is solved by now, so nothing is listed while this listing runs.
        each_move(&self.game, id, &self.meter, |to| match self.values.of(&self.game, to) {
            Ok(value) if value == target => visit(to),
            Ok(_) => Ok(()),
            Err(error) => Err(Stop::failed(error)),
        })
    }
}

struct Described<'a, 'r> {
    game: &'a Interned<'r>,
    parts: Vec<Position>,
    gain: i64,
    ticker: grundy_core::Ticker,
    visit: &'a mut dyn FnMut(Vec<Position>, i64) -> Flow,
}

impl grundy_core::Moves<Id> for Described<'_, '_> {
    fn part(&mut self, id: Id) -> Flow {
        self.parts.extend(parts(id).into_iter().map(|id| self.game.position(id)));
        drop(self.ticker.meter().lease(100 * self.parts.len() as u64)?);
        self.work(100)
    }

    fn end_sum(&mut self) -> Flow {
        (self.visit)(std::mem::take(&mut self.parts), self.gain).and_then(|()| self.work(100))
    }

    fn work(&mut self, steps: u64) -> Flow {
        Ok(self.ticker.spend(steps)?)
    }

    fn gain(&mut self, points: i64) -> Flow {
        self.gain = points;
        Ok(())
    }
}
