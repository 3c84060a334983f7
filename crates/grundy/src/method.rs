//! What each kind of game must be able to do.

use grundy_core::{Convention, Flow, Meter, Nimber};
use grundy_rules::{Engine, Positions, Rules, Strategy};

use crate::error::Lift;
use crate::{Answer, Error, Position};

/// A kind of game, with whatever defines it.
#[derive(Debug)]
pub(crate) enum Family {
    Rules(Rules),
}

impl Family {
    pub fn coordinates(&self) -> &[String] {
        match self {
            Self::Rules(rules) => rules.coordinates(),
        }
    }

    /// The best method for one request.
    pub fn method(&self, convention: Convention, meter: &Meter) -> Box<dyn Method + '_> {
        match self {
            Self::Rules(rules) => Box::new(rules.engine(convention, Strategy::Auto, meter)),
        }
    }
}

/// A way to answer one request. Its positions have been checked against the game's coordinates.
pub(crate) trait Method {
    /// Gives `take` the Grundy value of each position. In misère play it is 1 for a win and 0 for a loss.
    fn values(&mut self, positions: Positions, take: &mut dyn FnMut(Nimber)) -> Result<(), Error>;

    /// Solves a sum, with at most `limit` winning moves.
    fn solve(&mut self, parts: &[Position], limit: usize) -> Result<Answer, Error>;

    /// Gives `visit` the parts of each option of a position, until it has had enough.
    fn options(
        &mut self,
        position: &Position,
        visit: &mut dyn FnMut(Vec<Position>) -> Flow,
    ) -> Result<(), Error>;
}

impl Method for Box<dyn Engine + '_> {
    fn values(&mut self, positions: Positions, take: &mut dyn FnMut(Nimber)) -> Result<(), Error> {
        Engine::values(&mut **self, positions, take).lift()
    }

    fn solve(&mut self, parts: &[Position], limit: usize) -> Result<Answer, Error> {
        let parts: Vec<_> = parts.iter().map(|part| part.0.clone()).collect();
        Ok(Answer::new(Engine::solve(&mut **self, &parts, limit).lift()?.map(Position)))
    }

    fn options(
        &mut self,
        position: &Position,
        visit: &mut dyn FnMut(Vec<Position>) -> Flow,
    ) -> Result<(), Error> {
        Engine::options(&mut **self, &position.0, &mut |parts| {
            visit(parts.into_iter().map(Position).collect())
        })
        .lift()
    }
}
