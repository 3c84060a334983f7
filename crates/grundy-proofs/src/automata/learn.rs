//! Learning an automaton with an output in each state, from its outputs on all short words.
//!
//! Two prefixes are taken for one state if every ending that the sample has for both gives the same output
//! (Trakhtenbrot and Barzdin). The result is only a guess, until something is proved of it.

use grundy_base::{DigitOrder, Numeration};
use hashbrown::HashSet;
use indexmap::IndexSet;

use super::{Automaton, Kernel, STEPS_PER_LOOKUP, State, System, Var};
use crate::obstacle::Attempt;

const MOST_STATES: usize = 200;

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Spelled {
    /// A tuple at which the function has this value.
    Value(u64),
    /// A tuple at which it has none.
    Outside,
    /// No tuple.
    Invalid,
}

/// A function of natural numbers with few values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Learned {
    pub system: System,
    pub arity: usize,
    /// A row of successors for each state.
    pub next: Vec<State>,
    pub outputs: Vec<Spelled>,
}

/// The number of a tree of outputs. Equal trees have one number.
type Tree = u32;

/// The outputs on all words of each length, as trees that share their equal branches.
struct Sample<'s> {
    system: System,
    function: &'s mut dyn FnMut(&[u64]) -> Option<u64>,
    /// The digits of each letter.
    letters: Vec<Vec<u8>>,
    places: Vec<u64>,
    leaves: IndexSet<Spelled, hashbrown::DefaultHashBuilder>,
    branches: IndexSet<Vec<Tree>, hashbrown::DefaultHashBuilder>,
    /// The tuple of the letters so far.
    point: Vec<u64>,
}

impl Sample<'_> {
    /// The tree of the endings of `left` letters, after a prefix that ends in the letter `last`.
    fn tree(&mut self, length: usize, left: usize, last: Option<usize>) -> Tree {
        if left == 0 {
            let output = (self.function)(&self.point).map_or(Spelled::Outside, Spelled::Value);
            return self.leaves.insert_full(output).0 as Tree;
        }
        let place = match self.system.order {
            DigitOrder::FirstDigitFirst => left - 1,
            DigitOrder::LastDigitFirst => length - left,
        };
        let mut branch = Vec::with_capacity(self.letters.len());
        for letter in 0..self.letters.len() {
            if !self.may_follow(last, letter, place) {
                branch.push(self.invalid_tree(left - 1));
                continue;
            }
            for (number, &digit) in self.point.iter_mut().zip(&self.letters[letter]) {
                *number += u64::from(digit) * self.places[place];
            }
            branch.push(self.tree(length, left - 1, Some(letter)));
            for (number, &digit) in self.point.iter_mut().zip(&self.letters[letter]) {
                *number -= u64::from(digit) * self.places[place];
            }
        }
        self.branches.insert_full(branch).0 as Tree
    }

    /// Whether an automaton gives the outputs of a tree from a state on. Merging compares only the first prefix
    /// of each state, so that may fail.
    fn agrees(
        &self,
        learned: &Learned,
        state: State,
        tree: Tree,
        height: usize,
        checked: &mut HashSet<(State, Tree, usize)>,
    ) -> bool {
        if height == 0 {
            return learned.outputs[state as usize] == self.leaves[tree as usize];
        }
        let row = &learned.next[state as usize * self.letters.len()..];
        let mut branches = row.iter().zip(&self.branches[tree as usize]);
        !checked.insert((state, tree, height))
            || branches.all(|(&to, &branch)| self.agrees(learned, to, branch, height - 1, checked))
    }

    fn invalid_tree(&mut self, height: usize) -> Tree {
        let leaf = self.leaves.insert_full(Spelled::Invalid).0 as Tree;
        (0..height).fold(leaf, |tree, _| self.branches.insert_full(vec![tree; self.letters.len()]).0 as Tree)
    }

    /// A recurrence is read from its first digit, so `last` is the letter of the place above.
    fn may_follow(&self, last: Option<usize>, letter: usize, place: usize) -> bool {
        let numeration = self.system.numeration;
        let is_allowed = |(track, &digit): (usize, &u8)| {
            let must_be_zero = last.is_some_and(|last| numeration.is_full(self.letters[last][track]));
            (digit == 0 || !must_be_zero) && (place > 0 || numeration.allows_units(digit))
        };
        matches!(numeration, Numeration::Base(_)) || self.letters[letter].iter().enumerate().all(is_allowed)
    }
}

impl Kernel {
    /// The smallest automaton that the values of a function suggest, from the tuples with all numbers below
    /// `side`. In a recurrence, the system must read the first digit first.
    pub fn learn(
        &mut self,
        arity: usize,
        side: u64,
        function: &mut dyn FnMut(&[u64]) -> Option<u64>,
    ) -> Attempt<Option<Learned>> {
        let system = self.system;
        let places = system.numeration.places().take_while(|&place| place <= side.into());
        let places: Vec<_> = places.map(|place| place as u64).collect();
        let Some(&covered) = places.last() else { return Ok(None) };
        let longest = places.len() - 1;
        let letters = self.letters(arity)?;
        self.spend(STEPS_PER_LOOKUP.saturating_mul(covered.saturating_pow(arity as u32)))?;
        let mut sample = Sample {
            system,
            function,
            letters: (0..letters).map(|letter| self.digits_of(letter, arity)).collect(),
            places,
            leaves: IndexSet::default(),
            branches: IndexSet::default(),
            point: vec![0; arity],
        };

        // A state is known by the tree of its endings of each length, from 0 up.
        let root: Vec<_> = (0..=longest).map(|length| sample.tree(length, length, None)).collect();
        let mut states = vec![root];
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len() / letters).cloned() {
            // The last digit is held back, so that each transition is tested by at least one more.
            if state.len() <= 2 || states.len() > MOST_STATES {
                return Ok(None);
            }
            self.spend((4 * letters * states.len()) as u64)?;
            for letter in 0..letters {
                let endings: Vec<_> =
                    state[1..].iter().map(|&tree| sample.branches[tree as usize][letter]).collect();
                let index =
                    states.iter().position(|known| known.starts_with(&endings)).unwrap_or_else(|| {
                        states.push(endings);
                        states.len() - 1
                    });
                next.push(index as State);
            }
        }
        let outputs = states.iter().map(|state| sample.leaves[state[0] as usize]).collect();
        let learned = Learned { system, arity, next, outputs };
        let mut checked = HashSet::new();
        let fits = states[0]
            .iter()
            .zip(0..)
            .all(|(&tree, length)| sample.agrees(&learned, 0, tree, length, &mut checked));
        Ok(Some(learned).filter(|learned| fits && learned.ignores_padding()))
    }

    /// The graph of a learned function, with its value on the last track.
    pub fn graph(&mut self, learned: &Learned) -> Attempt<Automaton> {
        let mut graph = Automaton::truth(false);
        for value in learned.values() {
            let arguments = self.preimage(learned, value)?;
            graph = self.with_case(&graph, &arguments, Var(learned.arity as u32), value.into())?;
        }
        Ok(graph)
    }

    /// The tuples at which a learned function has this value.
    pub fn preimage(&mut self, learned: &Learned, value: u64) -> Attempt<Automaton> {
        let is_wanted = |state: State| learned.outputs[state as usize] == Spelled::Value(value);
        self.table(learned.arity, learned.system.order, &learned.next, is_wanted)
    }
}

impl Learned {
    /// The distinct values, in order.
    pub fn values(&self) -> std::collections::BTreeSet<u64> {
        let value = |output: &Spelled| match *output {
            Spelled::Value(value) => Some(value),
            Spelled::Outside | Spelled::Invalid => None,
        };
        self.outputs.iter().filter_map(value).collect()
    }

    fn ignores_padding(&self) -> bool {
        let letters = self.next.len() / self.outputs.len();
        let after_zeros = self.next.iter().step_by(letters).map(|&state| self.outputs[state as usize]);
        match self.system.order {
            DigitOrder::FirstDigitFirst => self.next[0] == 0,
            DigitOrder::LastDigitFirst => after_zeros.eq(self.outputs.iter().copied()),
        }
    }
}
