//! Answers from the rules alone.

use grundy_core::{Flow, Meter, Nimber, Stop};
use grundy_rules::{Engine, Positions, Strategy};

use super::Method;
use crate::{Answer, Error, Game, Position};

pub(super) struct ByRules<'a> {
    game: &'a Game,
    engine: Box<dyn Engine + 'a>,
    meter: Meter,
}

impl<'a> ByRules<'a> {
    pub fn new(game: &'a Game, meter: &Meter) -> Self {
        Self { game, engine: game.rules.engine(game.convention, Strategy::Auto, meter), meter: meter.clone() }
    }

    pub fn each_option(
        &mut self,
        position: &Position,
        visit: &mut dyn FnMut(Vec<Position>) -> Flow,
    ) -> Result<(), Error> {
        self.engine.options(&position.0, &mut |parts| visit(parts.into_iter().map(Position).collect()))
    }

    fn have_no_move(&mut self, parts: &[Position]) -> Result<bool, Error> {
        let mut stuck = true;
        for part in parts {
            self.each_option(part, &mut |_| {
                stuck = false;
                Err(Stop::Enough)
            })?;
        }
        Ok(stuck)
    }
}

impl Method for ByRules<'_> {
    fn values(&mut self, positions: Positions, take: &mut dyn FnMut(Nimber)) -> Result<(), Error> {
        self.engine.values(positions, take)
    }

    fn solve(&mut self, parts: &[Position], limit: Option<usize>) -> Result<Answer, Error> {
        let parts: Vec<_> = parts.iter().map(|part| part.0.clone()).collect();
        let answer = Answer::new(self.engine.solve(&parts, limit.unwrap_or(1))?.map(Position));
        Ok(Answer { truncated: answer.truncated && limit.is_some(), ..answer })
    }

    fn is_move(&mut self, from: &Position, to: &[Position]) -> Result<bool, Error> {
        let (mut inner, mut found) = (Self::new(self.game, &self.meter), Ok(false));
        self.each_option(from, &mut |mut rest| {
            let mut take_out =
                |part| rest.iter().position(|other| other == part).map(|at| rest.swap_remove(at));
            if to.iter().all(|part| take_out(part).is_some()) {
                found = inner.have_no_move(&rest);
            }
            if let Ok(false) = found { Ok(()) } else { Err(Stop::Enough) }
        })?;
        found
    }
}
