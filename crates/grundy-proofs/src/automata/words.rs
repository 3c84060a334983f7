//! From numbers to words, and from the words of an automaton back to numbers.

use grundy_base::DigitOrder;

use super::{Automaton, Kernel, State, System, Var};
use crate::obstacle::{Attempt, Obstacle};

/// The value of a function is looked for with so many more digits than its arguments have.
const SPARE_DIGITS: [usize; 2] = [4, 64];

impl System {
    /// The letters of a tuple from the units up, without padding.
    pub(super) fn letters_of(self, tuple: &[u128]) -> Vec<usize> {
        let mut letters = Vec::new();
        let mut weight = 1;
        for &number in tuple {
            let digits = self.numeration.digits(number);
            letters.resize(letters.len().max(digits.len()), 0);
            for (letter, digit) in letters.iter_mut().zip(digits) {
                *letter += weight * usize::from(digit);
            }
            weight *= self.numeration.radix();
        }
        letters
    }

    /// Turns a list from the units up into the order of reading, or back.
    fn reorder<T>(self, digits: &mut [T]) {
        if self.order == DigitOrder::FirstDigitFirst {
            digits.reverse();
        }
    }
}

impl Automaton {
    /// The arguments on its tracks, which are among the first variables.
    fn picked(&self, arguments: &[u128]) -> Vec<u128> {
        self.tracks.iter().map(|track| arguments.get(track.0 as usize).copied().unwrap_or(0)).collect()
    }

    /// Whether a relation holds.
    #[cfg(test)]
    pub fn holds_at(&self, system: System, arguments: &[u128]) -> bool {
        let mut word = system.letters_of(&self.picked(arguments));
        system.reorder(&mut word);
        self.accepts_in(word.into_iter().fold(0, |state, letter| self.row(state)[letter]))
    }

    /// The value of the function of which this is the graph. Its last track is the value.
    pub fn value_at(&self, system: System, arguments: &[u128]) -> Option<u128> {
        let letters = system.letters_of(&self.picked(arguments));
        SPARE_DIGITS.into_iter().find_map(|spare| {
            let mut word = letters.clone();
            word.resize(letters.len() + spare, 0);
            system.reorder(&mut word);
            let mut digits = self.completion(&word, system.numeration.radix())?;
            system.reorder(&mut digits);
            system.numeration.number(&digits)
        })
    }

    /// Digits for the last track, with which this word is accepted.
    fn completion(&self, word: &[usize], radix: usize) -> Option<Vec<u8>> {
        struct Visit {
            state: State,
            digit: u8,
            from: usize,
        }
        let weight = self.letters / radix;
        let mut visits = vec![Visit { state: 0, digit: 0, from: 0 }];
        let mut layer = 0..1;
        for letter in word {
            for from in layer.clone() {
                for digit in 0..radix {
                    let state = self.row(visits[from].state)[letter + digit * weight];
                    if visits[layer.end..].iter().all(|visit| visit.state != state) {
                        visits.push(Visit { state, digit: digit as u8, from });
                    }
                }
            }
            layer = layer.end..visits.len();
        }
        let mut at = layer.find(|&at| self.accepts_in(visits[at].state))?;
        let mut digits = vec![0; word.len()];
        for digit in digits.iter_mut().rev() {
            *digit = visits[at].digit;
            at = visits[at].from;
        }
        Some(digits)
    }
}

impl Kernel {
    /// The least value of one variable in any tuple.
    pub fn least(&mut self, automaton: &Automaton, variable: Var) -> Attempt<Option<u128>> {
        if automaton.is_empty() {
            return Ok(None);
        }
        if !automaton.tracks.contains(&variable) {
            return Ok(Some(0));
        }
        let mut values = automaton.clone();
        for &other in automaton.tracks.iter().filter(|&&track| track != variable) {
            values = self.exists(&values, other)?;
        }
        if self.system.order == DigitOrder::LastDigitFirst {
            values = self.reversed(&values)?;
        }
        self.spend(4 * values.next.len() as u64)?;
        let mut digits = values.first_word();
        digits.reverse();
        Ok(Some(self.system.numeration.number(&digits).ok_or(Obstacle::TooLarge)?))
    }

    /// The tuples in which a variable has this value, without its track.
    pub fn fixed(&mut self, automaton: &Automaton, variable: Var, value: u128) -> Attempt<Automaton> {
        let value = self.constant(variable, value)?;
        let both = self.and(automaton, &value)?;
        self.exists(&both, variable)
    }

    /// The first tuple in the lexicographic order of these variables.
    pub fn first_tuple(&mut self, automaton: &Automaton, variables: &[Var]) -> Attempt<Option<Vec<u128>>> {
        let mut rest = automaton.clone();
        let mut tuple = Vec::new();
        for &variable in variables {
            let Some(value) = self.least(&rest, variable)? else { break };
            rest = self.fixed(&rest, variable, value)?;
            tuple.push(value);
        }
        Ok(if rest.is_empty() { None } else { Some(tuple) })
    }
}

impl Automaton {
    /// The first of the shortest accepted words, which a breadth-first search meets first.
    fn first_word(&self) -> Vec<u8> {
        let mut arrival: Vec<Option<(State, u8)>> = vec![None; self.states()];
        let mut queue = std::collections::VecDeque::from([0]);
        while let Some(mut state) = queue.pop_front() {
            if self.accepts_in(state) {
                let mut word = Vec::new();
                while let Some((from, digit)) = arrival[state as usize] {
                    word.push(digit);
                    state = from;
                }
                word.reverse();
                return word;
            }
            for (digit, &to) in (0..).zip(self.row(state)) {
                if to != 0 && arrival[to as usize].is_none() {
                    arrival[to as usize] = Some((state, digit));
                    queue.push_back(to);
                }
            }
        }
        Vec::new()
    }
}
