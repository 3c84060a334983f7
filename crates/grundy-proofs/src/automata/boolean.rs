//! And, or and not, by running two automata side by side; and new names for tracks.

use grundy_base::{DigitOrder, Numeration};

use super::{Automaton, Kernel, State, Var, first_variables};
use crate::obstacle::Attempt;

impl Kernel {
    pub fn and(&mut self, a: &Automaton, b: &Automaton) -> Attempt<Automaton> {
        let dead = (a.dead_state(), b.dead_state());
        let is_hopeless = |p, q| Some(p) == dead.0 || Some(q) == dead.1;
        self.product(a, b, is_hopeless, |p, q| p && q)
    }

    pub fn or(&mut self, a: &Automaton, b: &Automaton) -> Attempt<Automaton> {
        let either = self.product(a, b, |_, _| false, |p, q| p || q)?;
        // Each operand says nothing of the spellings on the tracks that it lacks.
        if a.tracks == b.tracks { Ok(either) } else { self.only_valid(either) }
    }

    pub fn not(&mut self, automaton: &Automaton) -> Attempt<Automaton> {
        let accepting = automaton.accepting.iter().map(|accepts| !accepts).collect();
        self.only_valid(Automaton { accepting, ..automaton.clone() })
    }

    fn product(
        &mut self,
        a: &Automaton,
        b: &Automaton,
        is_hopeless: impl Fn(State, State) -> bool,
        join: impl Fn(bool, bool) -> bool,
    ) -> Attempt<Automaton> {
        let tracks = sorted([&a.tracks[..], &b.tracks].concat());
        let in_a = self.restriction(&tracks, &a.tracks)?;
        let in_b = self.restriction(&tracks, &b.tracks)?;
        let step = |pair: &Option<(State, State)>, letter: usize| {
            let (p, q) = (*pair)?;
            let p = a.row(p)[in_a[letter] as usize];
            let q = b.row(q)[in_b[letter] as usize];
            if is_hopeless(p, q) { None } else { Some((p, q)) }
        };
        let accepts = |pair: &Option<_>| pair.is_some_and(|(p, q)| join(a.accepts_in(p), b.accepts_in(q)));
        self.explore(tracks, Some((0, 0)), step, accepts)
    }

    /// A relation on the first variables, applied to these. They need not be distinct.
    pub fn applied(&mut self, relation: &Automaton, arguments: &[Var]) -> Attempt<Automaton> {
        let renamed: Vec<_> = relation.tracks.iter().map(|track| arguments[track.0 as usize]).collect();
        let tracks = sorted(renamed.clone());
        let old_letters = self.restriction(&tracks, &renamed)?;
        let step = |&state: &State, letter: usize| relation.row(state)[old_letters[letter] as usize];
        if tracks.len() < renamed.len() {
            return self.explore(tracks, 0, step, |&state| relation.accepts_in(state));
        }
        self.spend(2 * relation.next.len() as u64)?;
        let states = 0..relation.states() as State;
        let next =
            states.flat_map(|state| (0..relation.letters).map(move |letter| step(&state, letter))).collect();
        Ok(Automaton { tracks, letters: relation.letters, next, accepting: relation.accepting.clone() })
    }

    /// Drops the words in which some track is not the spelling of a number.
    pub(super) fn only_valid(&mut self, automaton: Automaton) -> Attempt<Automaton> {
        if matches!(self.system.numeration, Numeration::Base(_)) {
            return Ok(automaton);
        }
        let arity = automaton.tracks.len();
        if !self.valid.contains_key(&arity) {
            let valid = self.valid_spellings(arity)?;
            self.valid.insert(arity, valid);
        }
        let valid = Automaton { tracks: automaton.tracks.clone(), ..self.valid[&arity].clone() };
        self.and(&automaton, &valid)
    }

    /// The state has a bit for each track that has just had its largest digit.
    fn valid_spellings(&mut self, arity: usize) -> Attempt<Automaton> {
        let numeration = self.system.numeration;
        let tracks_where = |letter: usize, test: &dyn Fn(u8) -> bool| {
            let digits = self.digits_of(letter, arity).into_iter().zip(0..);
            digits.map(|(digit, track)| u32::from(test(digit)) << track).sum::<u32>()
        };
        let letters = 0..self.letters(arity)?;
        let nonzero: Vec<_> =
            letters.clone().map(|letter| tracks_where(letter, &|digit| digit != 0)).collect();
        let full: Vec<_> =
            letters.map(|letter| tracks_where(letter, &|digit| numeration.is_full(digit))).collect();
        let step = |state: &Option<u32>, letter: usize| {
            if (*state)? & nonzero[letter] == 0 { Some(full[letter]) } else { None }
        };
        let may_end_full = numeration.allows_units(self.radix() as u8 - 1);
        let accepts = |state: &Option<u32>| state.is_some_and(|full| full == 0 || may_end_full);
        let valid = self.explore(first_variables(arity), Some(0), step, accepts)?;
        self.in_own_order(valid, DigitOrder::FirstDigitFirst)
    }
}

fn sorted(mut tracks: Vec<Var>) -> Vec<Var> {
    tracks.sort_unstable();
    tracks.dedup();
    tracks
}
