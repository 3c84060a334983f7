//! The state of a program that is run on terms in place of numbers.

use crate::logic::{Formula, Term};
use crate::obstacle::Obstacle;

/// All the runs that have come to one point of the code.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    /// The inputs at which control gets here.
    pub reach: Formula,
    /// What each variable then holds.
    pub values: Vec<Term>,
}

impl Path {
    pub fn is_dead(&self) -> bool {
        self.reach.is_false()
    }

    /// Takes the runs away from here, as a jump does.
    pub fn leave(&mut self) -> Self {
        let leaving = self.clone();
        self.reach = false.into();
        leaving
    }

    /// Runs one side of a choice on the runs where the condition holds, and the other side on the rest.
    pub fn branch<E>(
        &mut self,
        condition: &Formula,
        mut run: impl FnMut(Side, &mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let entries = [&self.reach & condition, &self.reach & !condition];
        let [mut then, mut otherwise] =
            entries.clone().map(|reach| Self { reach, values: self.values.clone() });
        for (side, path) in [(Side::Then, &mut then), (Side::Otherwise, &mut otherwise)] {
            if !path.is_dead() {
                run(side, path)?;
            }
        }
        let has_lost_none = then.reach == entries[0] && otherwise.reach == entries[1];
        let before = self.reach.clone();
        *self = then.merged(condition, otherwise);
        if has_lost_none {
            self.reach = before;
        }
        Ok(())
    }

    /// The runs of two paths that have none in common.
    pub fn joined(self, other: Self) -> Self {
        let own = self.reach.clone();
        self.merged(&own, other)
    }

    /// The condition holds on all runs of this path, and on none of the other.
    fn merged(self, condition: &Formula, other: Self) -> Self {
        if self.is_dead() {
            return other;
        }
        if other.is_dead() {
            return self;
        }
        let pairs = self.values.into_iter().zip(other.values);
        Self {
            reach: self.reach | other.reach,
            values: pairs.map(|(a, b)| Term::select(condition, a, b)).collect(),
        }
    }

    /// Fails once the terms have grown too large to go on with.
    pub fn require_small(&self) -> Result<(), Obstacle> {
        let is_too_large = |term: &Term| term.atoms().any(|atom| atom.facts().is_too_large());
        if self.reach.facts().is_too_large() || self.values.iter().any(is_too_large) {
            return Err(Obstacle::TooLarge);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Then,
    Otherwise,
}
