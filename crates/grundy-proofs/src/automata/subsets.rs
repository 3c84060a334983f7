//! The subset construction, for "there is" and for reading from the other end.

use grundy_base::DigitOrder;
use indexmap::IndexSet;

use super::{Automaton, Kernel, STEPS_PER_LOOKUP, State, Var};
use crate::obstacle::Attempt;

impl Kernel {
    /// The tuples that some value of `hidden` completes to a tuple of the automaton.
    pub fn exists(&mut self, automaton: &Automaton, hidden: Var) -> Attempt<Automaton> {
        let Some(place) = automaton.tracks.iter().position(|&track| track == hidden) else {
            return Ok(automaton.clone());
        };
        let mut tracks = automaton.tracks.clone();
        tracks.remove(place);
        let radix = self.radix();
        let weight = radix.pow(place as u32);
        let dead = automaton.dead_state();
        let widened = |letter: usize| letter % weight + letter / weight * weight * radix;
        let with_zero: Vec<_> = (0..automaton.letters / radix).map(widened).collect();
        let successors = |state: State, letter: usize| {
            let row = automaton.row(state);
            let with_zero = with_zero[letter];
            (0..radix).map(move |digit| row[with_zero + digit * weight]).filter(move |&to| Some(to) != dead)
        };

        // The hidden number may be longer than the others, which are then padded further than the word shows.
        let mut start = vec![0];
        let mut accepting = automaton.accepting.clone();
        match self.system.order {
            DigitOrder::FirstDigitFirst => {
                start = closure(automaton.states(), start, |state| successors(state, 0))
            }
            DigitOrder::LastDigitFirst => {
                let mut sources = vec![Vec::new(); automaton.states()];
                for state in 0..automaton.states() as State {
                    successors(state, 0).for_each(|to| sources[to as usize].push(state));
                }
                let finals = (0..automaton.states() as State).filter(|&state| automaton.accepts_in(state));
                let sources_of = |state: State| sources[state as usize].iter().copied();
                for state in closure(automaton.states(), finals.collect(), sources_of) {
                    accepting[state as usize] = true;
                }
            }
        }
        self.determinised(tracks, start, &accepting, successors)
    }

    /// The automaton that accepts each word of this one backwards.
    pub(super) fn reversed(&mut self, automaton: &Automaton) -> Attempt<Automaton> {
        self.require_room(2 * automaton.next.len())?;
        self.spend(STEPS_PER_LOOKUP * automaton.next.len() as u64)?;
        let letters = automaton.letters;
        let states = 0..automaton.states() as State;
        let mut sources = vec![Vec::new(); automaton.next.len()];
        for state in states.clone() {
            for (letter, &to) in automaton.row(state).iter().enumerate() {
                sources[to as usize * letters + letter].push(state);
            }
        }
        let start = states.clone().filter(|&state| automaton.accepts_in(state)).collect();
        let accepting: Vec<_> = states.map(|state| state == 0).collect();
        let successors =
            |state: State, letter: usize| sources[state as usize * letters + letter].iter().copied();
        self.determinised(automaton.tracks.clone(), start, &accepting, successors)
    }

    /// Each state of the result is a sorted set of the states that the choices so far may have led to.
    fn determinised<I: Iterator<Item = State>>(
        &mut self,
        tracks: Vec<Var>,
        start: Vec<State>,
        is_final: &[bool],
        successors: impl Fn(State, usize) -> I,
    ) -> Attempt<Automaton> {
        let letters = self.letters(tracks.len())?;
        let mut sets: IndexSet<Box<[State]>, hashbrown::DefaultHashBuilder> = IndexSet::default();
        sets.insert(start.into());
        let mut members = 0;
        let mut next = Vec::new();
        let mut accepting = Vec::new();
        let mut gathered = Gathered::new(is_final.len());
        while let Some(set) = sets.get_index(accepting.len()).cloned() {
            let steps_per_letter = STEPS_PER_LOOKUP + 5 * (self.radix() * set.len()) as u64;
            self.spend(steps_per_letter * letters as u64)?;
            if accepting.len() % 256 == 0 {
                self.require_room(sets.len() * letters + members / 4)?;
            }
            accepting.push(set.iter().any(|&state| is_final[state as usize]));
            for letter in 0..letters {
                for &state in &set {
                    successors(state, letter).for_each(|to| gathered.add(to));
                }
                let reached = gathered.take();
                let index = sets.get_index_of(reached).unwrap_or_else(|| {
                    members += reached.len();
                    sets.insert_full(reached.into()).0
                });
                next.push(index as State);
            }
        }
        self.minimised(Automaton { tracks, letters, next, accepting })
    }
}

/// A set of states that is put in order without sorting: a bit for each state, and one for each word of those.
struct Gathered {
    bits: Vec<u64>,
    used_words: Vec<u64>,
    members: Vec<State>,
}

impl Gathered {
    fn new(states: usize) -> Self {
        Self {
            bits: vec![0; states.div_ceil(64)],
            used_words: vec![0; states.div_ceil(64 * 64)],
            members: Vec::new(),
        }
    }

    #[inline]
    fn add(&mut self, state: State) {
        let word = state as usize / 64;
        self.bits[word] |= 1 << (state % 64);
        self.used_words[word / 64] |= 1 << (word % 64);
    }

    /// Empties the set, and gives what was in it.
    fn take(&mut self) -> &[State] {
        self.members.clear();
        for (group, used) in self.used_words.iter_mut().enumerate() {
            while *used != 0 {
                let word = 64 * group + used.trailing_zeros() as usize;
                *used &= *used - 1;
                let bits = &mut self.bits[word];
                while *bits != 0 {
                    self.members.push(64 * word as State + bits.trailing_zeros());
                    *bits &= *bits - 1;
                }
            }
        }
        &self.members
    }
}

/// These states and all that can be reached from them, in order.
fn closure<I: Iterator<Item = State>>(
    states: usize,
    mut waiting: Vec<State>,
    successors: impl Fn(State) -> I,
) -> Vec<State> {
    let mut is_reached = vec![false; states];
    while let Some(state) = waiting.pop() {
        if !is_reached[state as usize] {
            is_reached[state as usize] = true;
            waiting.extend(successors(state));
        }
    }
    (0..states as State).filter(|&state| is_reached[state as usize]).collect()
}
