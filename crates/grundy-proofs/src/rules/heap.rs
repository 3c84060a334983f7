//! The sequences of integer code: the constant ones, and those of a fixed length that it builds.

use crate::logic::{Formula, Int, Term};
use crate::obstacle::Obstacle;

/// The address of the first word that the code builds, far above any constant one.
const BUILT: Int = 1 << 40;
const LONGEST_BUILT: Int = 64;
const LONGEST_TABLE: usize = 1 << 12;

/// Nothing in it ever changes, so all paths can share one.
pub(super) struct Heap<'p> {
    constants: &'p [i64],
    built: Vec<Term>,
}

impl<'p> Heap<'p> {
    pub fn new(constants: &'p [i64]) -> Self {
        Self { constants, built: Vec::new() }
    }

    /// Gives the address of these words.
    pub fn store(&mut self, words: Vec<Term>) -> Term {
        let address = BUILT + self.built.len() as Int;
        self.built.extend(words);
        address.into()
    }

    pub fn words(&self, at: &Term, len: &Term) -> Result<Vec<Term>, Obstacle> {
        let len = len.as_constant().filter(|&len| len <= LONGEST_BUILT).ok_or(Obstacle::Lists)?;
        (0..len).map(|offset| self.word_at_a_known_place(&(at + offset))).collect()
    }

    /// The word at an address, and where there is none.
    pub fn load(&self, address: &Term) -> Result<(Term, Formula), Obstacle> {
        let bounds = address.bounds();
        let may_be_built = address.offset() >= BUILT || bounds.high.is_some_and(|high| high >= BUILT);
        if may_be_built || address.as_constant().is_some() {
            return Ok((self.word_at_a_known_place(address)?, false.into()));
        }
        if self.constants.len() > LONGEST_TABLE {
            return Err(Obstacle::TooLarge);
        }
        let is_missing = address.below(0) | address.at_least(self.constants.len() as Int);
        Ok((Term::item(self.constants, address), is_missing))
    }

    /// The code reads only words that exist, so it does not matter what the other addresses give.
    fn word_at_a_known_place(&self, address: &Term) -> Result<Term, Obstacle> {
        let word = |address: Int| match usize::try_from(address - BUILT) {
            Ok(offset) => self.built.get(offset).cloned(),
            Err(_) => self.constants.get(usize::try_from(address).ok()?).map(|&word| Int::from(word).into()),
        };
        address.by_cases(&|address| word(address).unwrap_or_default()).ok_or(Obstacle::Lists)
    }
}
