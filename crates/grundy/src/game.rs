//! A loaded game, and the questions about its moves.

use grundy_core::number::{LARGEST, counted};
use grundy_core::{Budget, Convention, Meter, WinningMoves};
use grundy_rules::Rules;

use crate::method::Theory;
use crate::{Error, Loader, Message, Position};

/// A game that can be asked questions, from any number of threads.
#[derive(Debug)]
pub struct Game {
    pub(crate) name: String,
    pub(crate) rules: Rules,
    pub(crate) theory: Option<Theory>,
    pub(crate) convention: Convention,
}

impl Game {
    /// Loads a built-in game by its name, or a rules file by its path.
    pub fn open(game: &str) -> Result<Self, Error> {
        Self::loader().open(game)
    }

    /// For loading with other constants, in misère play, or from a text.
    pub fn loader() -> Loader {
        Loader::default()
    }

    /// The built-in name or the path.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of a position's coordinates.
    pub fn coordinates(&self) -> &[String] {
        self.rules.coordinates()
    }

    /// Whether the last mover loses.
    pub fn is_misere(&self) -> bool {
        self.convention == Convention::Misere
    }

    /// Whether it is a coin-turning game, in which each part of a sum is a head and two equal ones cancel.
    pub fn turns_coins(&self) -> bool {
        matches!(self.theory, Some(Theory::Coins(_) | Theory::Tartan(_)))
    }

    /// If the rules run in the evaluator and not as machine code, the reason.
    pub fn slowness(&self) -> Option<Message> {
        self.rules.why_not_compiled().filter(|_| self.theory.is_none()).cloned()
    }

    /// Reads a position of this game, such as `3,5`.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        let position = text.parse()?;
        self.check(&position).map(|()| position)
    }

    pub(crate) fn check(&self, position: &Position) -> Result<(), Error> {
        let names = self.coordinates();
        if position.0.len() != names.len() {
            let (name, has) = (&self.name, counted(names.len(), "coordinate"));
            let message = format!(
                "a position of {name} has {has} ({}), but `{position}` has {}",
                names.join(", "),
                position.0.len()
            );
            let example = Position((0..names.len() as u64).map(|axis| 3 + 2 * axis).collect());
            return Err(Error::invalid(
                message,
                format!("write it like {example}; spaces separate the positions of a sum"),
            ));
        }
        match position.0.iter().find(|&&coordinate| coordinate > LARGEST) {
            Some(large) => {
                Err(Error::invalid(format!("the coordinate {large} is too large"), "the limit is 2^63 - 1"))
            }
            None => Ok(()),
        }
    }

    /// The first `limit` distinct options of a position, each as the parts of a sum.
    pub fn options(
        &self,
        position: &Position,
        limit: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<Position>>, Error> {
        self.check(position)?;
        let meter = Meter::start(budget);
        let mut found = WinningMoves::new(limit, &meter);
        self.each_option(position, &meter, &mut |to| found.add(0, &to))?;
        Ok(found.into_solution(false).moves.into_iter().map(|found| found.to).collect())
    }

    /// Whether one move leads from `from` to the sum `to`. The order of its parts does not matter, and
    /// parts that have no move may be left out.
    pub fn is_move(&self, from: &Position, to: &[Position], budget: &Budget) -> Result<bool, Error> {
        to.iter().chain([from]).try_for_each(|position| self.check(position))?;
        self.method(None, &Meter::start(budget))?.is_move(from, to)
    }
}
