//! Moore's algorithm: states are split by what they accept, and then by the classes of their successors,
//! until no class splits.

use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;

use super::{Automaton, Kernel, STEPS_PER_LOOKUP, State};
use crate::obstacle::Attempt;

impl Kernel {
    /// The smallest equivalent of an automaton whose states can all be reached.
    pub(super) fn minimised(&mut self, automaton: Automaton) -> Attempt<Automaton> {
        let Automaton { tracks, letters, next, accepting } = automaton;
        let mut classes: Vec<State> =
            accepting.iter().map(|&accepts| (accepts != accepting[0]).into()).collect();
        let mut count = 0;
        loop {
            self.spend(2 * next.len() as u64 + STEPS_PER_LOOKUP * classes.len() as u64)?;
            let split = Split::of(&classes, &next, letters);
            if split.members.len() == count {
                // No class has split, so each has kept its number, and the rows are those of the classes.
                let rows = split.signatures.chunks(letters + 1).flat_map(|signature| &signature[1..]);
                let accepting = split.members.iter().map(|&state| accepting[state]).collect();
                return Ok(Automaton { tracks, letters, next: rows.copied().collect(), accepting });
            }
            count = split.members.len();
            classes = split.classes;
        }
    }
}

/// One round. The new classes are numbered in the order of their first states.
struct Split {
    classes: Vec<State>,
    /// The first state of each new class.
    members: Vec<usize>,
    /// For each new class, its old class and then those of its successors.
    signatures: Vec<State>,
}

impl Split {
    fn of(old: &[State], next: &[State], letters: usize) -> Self {
        let hasher = DefaultHashBuilder::default();
        let width = letters + 1;
        let mut split =
            Self { classes: Vec::with_capacity(old.len()), members: Vec::new(), signatures: Vec::new() };
        let mut known: HashTable<(u64, State)> = HashTable::new();
        for (state, row) in next.chunks(letters).enumerate() {
            let start = split.signatures.len();
            split.signatures.push(old[state]);
            split.signatures.extend(row.iter().map(|&to| old[to as usize]));
            let (earlier, signature) = split.signatures.split_at(start);
            let hash = hasher.hash_one(signature);
            let is_same =
                |&(_, class): &(u64, State)| earlier[class as usize * width..][..width] == *signature;
            if let Some(&(_, class)) = known.find(hash, is_same) {
                split.signatures.truncate(start);
                split.classes.push(class);
            } else {
                let class = split.members.len() as State;
                known.insert_unique(hash, (hash, class), |&(hash, _)| hash);
                split.members.push(state);
                split.classes.push(class);
            }
        }
        split
    }
}
