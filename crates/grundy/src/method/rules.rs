//! Answers from the rules alone. Positions of a fixed number of integers have an engine of their own,
//! which is far faster on tables. The general engine takes over wherever that does not apply.

use grundy_core::{Flow, Meter, Stop};
use grundy_rules::{Engine, General, Play, Positions, Strategy};

use super::Method;
use crate::{Answer, Error, Game, Position, Winner, Worth};

pub(super) struct ByRules<'a> {
    game: &'a Game,
    meter: Meter,
}

impl Game {
    pub(crate) fn general(&self, meter: &Meter) -> Result<General<'_>, Error> {
        General::new(&self.rules, self.convention, self.play, meter)
    }
}

impl<'a> ByRules<'a> {
    pub fn new(game: &'a Game, meter: &Meter) -> Self {
        Self { game, meter: meter.clone() }
    }

    /// The result of the engine for integers, unless it cannot serve.
    fn by_integers<T>(
        &self,
        job: impl FnOnce(&mut dyn Engine) -> Result<T, Error>,
    ) -> Option<Result<T, Error>> {
        let Game { rules, convention, play, .. } = self.game;
        let mut engine = (*play == Play::Finite && !rules.is_variadic() && !rules.is_foreign())
            .then(|| rules.engine(*convention, Strategy::Auto, &self.meter))?;
        Some(job(&mut *engine)).filter(|_| !engine.has_left_integers())
    }

    /// Gives `visit` the parts and the gain of each option.
    pub fn each_option(
        &self,
        position: &Position,
        visit: &mut dyn FnMut(Vec<Position>, i64) -> Flow,
    ) -> Result<(), Error> {
        let mut given = 0;
        let listed = position.integers().and_then(|integers| {
            self.by_integers(|engine| {
                engine.options(integers, &mut |parts| {
                    given += 1;
                    visit(parts.into_iter().map(Position::from).collect(), 0)
                })
            })
        });
        let mut seen = 0;
        listed.unwrap_or_else(|| {
            self.game.general(&self.meter)?.options(position, &mut |parts, gain| {
                seen += 1;
                if seen > given { visit(parts, gain) } else { Ok(()) }
            })
        })
    }

    fn have_no_move(&self, parts: &[Position]) -> Result<bool, Error> {
        let mut stuck = true;
        for part in parts {
            self.each_option(part, &mut |_, _| {
                stuck = false;
                Err(Stop::Enough)
            })?;
        }
        Ok(stuck)
    }

    /// The most points of a move between these positions, if there is one.
    pub fn gain(&self, from: &Position, to: &[Position]) -> Result<Option<i64>, Error> {
        let (mut best, mut fits) = (None, Ok(false));
        self.each_option(from, &mut |mut rest, gain| {
            let mut take_out =
                |part| rest.iter().position(|other| other == part).map(|at| rest.swap_remove(at));
            fits = if to.iter().all(|part| take_out(part).is_some()) {
                self.have_no_move(&rest)
            } else {
                Ok(false)
            };
            best = best.max(matches!(fits, Ok(true)).then_some(gain));
            if fits.is_err() || best.is_some() && self.game.play != Play::Scoring {
                Err(Stop::Enough)
            } else {
                Ok(())
            }
        })?;
        fits.map(|_| best)
    }
}

impl Method for ByRules<'_> {
    fn worths(&mut self, positions: Positions, take: &mut dyn FnMut(Worth)) -> Result<(), Error> {
        let (mut given, is_misere) = (0, self.game.is_misere());
        let solved = self.by_integers(|engine| {
            engine.values(positions, &mut |value| {
                given += 1;
                take(if is_misere {
                    Worth::Outcome(Winner::of(!value.is_zero()))
                } else {
                    Worth::Value(value)
                });
            })
        });
        solved.unwrap_or_else(|| {
            drop(self.meter.lease(positions.count().saturating_mul(24))?);
            self.game.general(&self.meter)?.worths(
                positions.points().skip(given).map(Position::from),
                false,
                take,
            )
        })
    }

    fn solve(&mut self, parts: &[Position], limit: Option<usize>, outcome: bool) -> Result<Answer, Error> {
        let integers: Option<Vec<_>> = parts.iter().map(|part| part.integers().map(<[_]>::to_vec)).collect();
        let solved = integers.filter(|_| !outcome || parts.len() != 1).and_then(|parts| {
            self.by_integers(|engine| {
                Ok(engine.solve(&parts, limit.unwrap_or(1))?.map(Position::from).into())
            })
        });
        let answer = Answer::new(
            solved.unwrap_or_else(|| self.game.general(&self.meter)?.solve(parts, limit, outcome))?,
        );
        Ok(Answer { truncated: answer.truncated && limit.is_some(), ..answer })
    }

    fn is_move(&mut self, from: &Position, to: &[Position]) -> Result<bool, Error> {
        self.gain(from, to).map(|gain| gain.is_some())
    }
}
