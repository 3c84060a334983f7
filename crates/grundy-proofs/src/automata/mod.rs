//! Finite automata that read several natural numbers at once, one on each track.
//!
//! The numbers are padded with zeros to one length, and a *letter* is one digit of each. Every automaton here
//! is deterministic, complete and minimal, treats any amount of padding alike, and accepts only valid
//! spellings. So it is exactly a set of tuples of numbers.

mod arithmetic;
mod boolean;
mod digits;
mod learn;
mod minimise;
mod subsets;
#[cfg(test)]
mod tests;
mod words;

use std::hash::Hash;

pub(crate) use arithmetic::Sign;
pub(crate) use digits::{Bitwise, Count, Wrap};
use grundy_base::{DigitOrder, Meter, Numeration, Ticker};
use hashbrown::HashMap;
use indexmap::IndexSet;
pub(crate) use learn::{Learned, Spelled};

use crate::obstacle::{Attempt, Obstacle};

/// The most transitions of one automaton.
const MOST_TRANSITIONS: usize = 1 << 24;
/// What it costs to find a state in a hash table.
const STEPS_PER_LOOKUP: u64 = 25;

/// A variable of a formula, and the track that holds its digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Var(pub u32);

/// The first variables, which are the parameters of a relation.
pub(crate) fn first_variables(count: usize) -> Vec<Var> {
    (0..count as u32).map(Var).collect()
}

pub(crate) type State = u32;

/// How numbers are written and read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct System {
    pub numeration: Numeration,
    pub order: DigitOrder,
}

/// It starts in state 0. A letter is a number in the base `radix`, whose units are the first track's digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    /// In rising order.
    tracks: Vec<Var>,
    letters: usize,
    /// A row of `letters` successors for each state.
    next: Vec<State>,
    accepting: Vec<bool>,
}

impl Automaton {
    /// The automaton of a closed formula.
    pub fn truth(holds: bool) -> Self {
        Self { tracks: Vec::new(), letters: 1, next: vec![0], accepting: vec![holds] }
    }

    pub fn tracks(&self) -> &[Var] {
        &self.tracks
    }

    pub fn states(&self) -> usize {
        self.accepting.len()
    }

    pub fn is_empty(&self) -> bool {
        !self.accepting.contains(&true)
    }

    pub fn accepts_in(&self, state: State) -> bool {
        self.accepting[state as usize]
    }

    /// The successor of a state under each letter.
    pub fn row(&self, state: State) -> &[State] {
        &self.next[state as usize * self.letters..][..self.letters]
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&self.next[..]) + self.states()) as u64
    }

    /// The state from which nothing is accepted, if there is one.
    pub fn dead_state(&self) -> Option<State> {
        let is_dead =
            |&state: &State| !self.accepts_in(state) && self.row(state).iter().all(|&to| to == state);
        (0..self.states() as State).find(is_dead)
    }
}

/// Makes and combines the automata of one system, and counts the work.
pub(crate) struct Kernel {
    system: System,
    ticker: Ticker,
    /// The automata of all valid spellings, by their number of tracks.
    valid: HashMap<usize, Automaton>,
}

impl Kernel {
    pub fn new(system: System, meter: &Meter) -> Self {
        Self { system, ticker: Ticker::new(meter), valid: HashMap::new() }
    }

    pub fn system(&self) -> System {
        self.system
    }

    pub fn spend(&mut self, steps: u64) -> Attempt<()> {
        Ok(self.ticker.spend(steps)?)
    }

    fn radix(&self) -> usize {
        self.system.numeration.radix()
    }

    /// The number of letters on so many tracks.
    fn letters(&self, tracks: usize) -> Attempt<usize> {
        match self.radix().checked_pow(tracks as u32) {
            Some(letters) if letters <= MOST_TRANSITIONS / 64 => Ok(letters),
            _ => Err(Obstacle::TooLarge.into()),
        }
    }

    /// The digit of each track in a letter.
    pub fn digits_of(&self, mut letter: usize, tracks: usize) -> Vec<u8> {
        let mut digits = Vec::with_capacity(tracks);
        for _ in 0..tracks {
            digits.push((letter % self.radix()) as u8);
            letter /= self.radix();
        }
        digits
    }

    /// For each letter on the tracks `all`, the letter that it gives on the tracks `some`.
    fn restriction(&self, all: &[Var], some: &[Var]) -> Attempt<Vec<u32>> {
        let radix = self.radix() as u32;
        let mut restricted = Vec::with_capacity(self.letters(all.len())?);
        restricted.push(0);
        for track in all {
            let places = some.iter().zip(0..).filter(|(other, _)| *other == track);
            let weight: u32 = places.map(|(_, place)| radix.pow(place)).sum();
            let lower = restricted.len();
            for digit in 1..radix {
                for letter in 0..lower {
                    restricted.push(restricted[letter] + digit * weight);
                }
            }
        }
        Ok(restricted)
    }

    /// Fails if an automaton that is being built has grown past the cap or the memory.
    fn require_room(&self, transitions: usize) -> Attempt<()> {
        if transitions > MOST_TRANSITIONS {
            return Err(Obstacle::TooLarge.into());
        }
        // Its table, the index of its states and its minimal form are held at once.
        drop(self.ticker.meter().lease(32 * transitions as u64)?);
        Ok(())
    }

    /// The minimal automaton of the states that can be reached from `start`.
    fn explore<S: Clone + Eq + Hash>(
        &mut self,
        tracks: Vec<Var>,
        start: S,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Attempt<Automaton> {
        let letters = self.letters(tracks.len())?;
        let mut states: IndexSet<S, hashbrown::DefaultHashBuilder> = IndexSet::default();
        states.insert(start);
        let mut next = Vec::new();
        let mut accepting = Vec::new();
        while let Some(state) = states.get_index(accepting.len()).cloned() {
            self.spend(STEPS_PER_LOOKUP * letters as u64)?;
            if accepting.len() % 256 == 0 {
                self.require_room(states.len() * letters)?;
            }
            accepting.push(accepts(&state));
            for letter in 0..letters {
                let (index, _) = states.insert_full(step(&state, letter));
                next.push(index as State);
            }
        }
        self.minimised(Automaton { tracks, letters, next, accepting })
    }

    /// The relation on the first `arity` variables that a machine accepts. The machine reads digits in
    /// `order`, treats all padding alike, and may do anything on invalid spellings.
    fn machine<S: Clone + Eq + Hash>(
        &mut self,
        arity: usize,
        order: DigitOrder,
        start: S,
        step: impl Fn(&S, &[u8]) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Attempt<Automaton> {
        let digits: Vec<_> = (0..self.letters(arity)?).map(|letter| self.digits_of(letter, arity)).collect();
        let automaton = self.explore(
            first_variables(arity),
            Some(start),
            |state, letter| step(state.as_ref()?, &digits[letter]),
            |state| state.as_ref().is_some_and(&accepts),
        )?;
        let automaton = self.in_own_order(automaton, order)?;
        self.only_valid(automaton)
    }

    /// The same set, from an automaton that reads in `order`.
    fn in_own_order(&mut self, automaton: Automaton, order: DigitOrder) -> Attempt<Automaton> {
        if order == self.system.order { Ok(automaton) } else { self.reversed(&automaton) }
    }
}
