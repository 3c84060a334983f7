//! Linear equations, inequalities and congruences, and finite sets.
//!
//! From the first digit on, a machine keeps the value of the linear form at the digits so far. In a
//! recurrence it also keeps the value with each place moved one down, since the next value needs both.

use grundy_base::{DigitOrder, Numeration};

use super::{Automaton, Kernel, State, Var, first_variables};
use crate::logic::Int;
use crate::obstacle::{Attempt, Obstacle};

/// A larger constant gets a track of its own, since a machine would need a state for each smaller value.
const SMALL_CONSTANT: Int = 16;
/// A machine has about as many states as its coefficients or its modulus are large.
const LARGEST_COEFFICIENT: u128 = 1 << 16;

/// What a linear form must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    Zero,
    AtMostZero,
}

/// The value of a linear form at a prefix of the digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Prefix {
    value: i64,
    moved_down: i64,
}

impl Prefix {
    /// After one more letter, at which the form has the value `units`.
    fn then(self, units: i64, numeration: Numeration) -> Self {
        match numeration {
            Numeration::Base(base) => Self { value: i64::from(base) * self.value + units, moved_down: 0 },
            Numeration::Recurrence(times) => Self {
                value: i64::from(times) * self.value + self.moved_down + units,
                moved_down: self.value + units * i64::from(numeration.place_before_units()),
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Reading {
    Open(Prefix),
    /// No further digits can bring the value up to the constant.
    Negative,
}

impl Kernel {
    /// The tuples at which `coefficients · x + constant` has this sign.
    pub fn linear(&mut self, coefficients: &[Int], constant: Int, sign: Sign) -> Attempt<Automaton> {
        if constant.unsigned_abs() > SMALL_CONSTANT as u128 {
            let form = self.linear(&[coefficients, &[constant.signum()]].concat(), 0, sign)?;
            let track = Var(coefficients.len() as u32);
            let fixed = self.constant(track, constant.unsigned_abs())?;
            let both = self.and(&form, &fixed)?;
            return self.exists(&both, track);
        }
        let coefficients = small(coefficients)?;
        let constant = constant as i64;
        let numeration = self.system.numeration;
        // One letter changes the value by at most `swing`. Past these bounds, it can only move further out.
        let swing = (self.radix() as i64 - 1) * coefficients.iter().map(|factor| factor.abs()).sum::<i64>();
        let (far, far_moved_down) = match numeration {
            Numeration::Base(base) => (swing / (i64::from(base) - 1) + constant.abs() + 1, 0),
            Numeration::Recurrence(_) => (2 * swing + constant.abs() + 1, swing),
        };
        let step = |reading: &Reading, digits: &[u8]| {
            let Reading::Open(prefix) = *reading else { return Some(Reading::Negative) };
            let prefix = prefix.then(dot(&coefficients, digits), numeration);
            let is_far_above = prefix.value >= far && prefix.moved_down >= far_moved_down;
            let is_far_below = prefix.value <= -far && prefix.moved_down <= -far_moved_down;
            if is_far_above || is_far_below && sign == Sign::Zero {
                return None;
            }
            Some(if is_far_below { Reading::Negative } else { Reading::Open(prefix) })
        };
        let accepts = |reading: &Reading| match (*reading, sign) {
            (Reading::Open(prefix), Sign::Zero) => prefix.value + constant == 0,
            (Reading::Open(prefix), Sign::AtMostZero) => prefix.value + constant <= 0,
            (Reading::Negative, _) => true,
        };
        let start = Reading::Open(Prefix::default());
        self.machine(coefficients.len(), DigitOrder::FirstDigitFirst, start, step, accepts)
    }

    /// The tuples at which `coefficients · x + constant` is a multiple of `modulus`.
    pub fn divisible(&mut self, coefficients: &[Int], constant: Int, modulus: Int) -> Attempt<Automaton> {
        let residues: Vec<_> = coefficients.iter().map(|factor| factor.rem_euclid(modulus)).collect();
        let coefficients = small(&residues)?;
        let constant = constant.rem_euclid(modulus) as i64;
        let modulus = small(&[modulus])?[0];
        let numeration = self.system.numeration;
        let step = |prefix: &Prefix, digits: &[u8]| {
            let Prefix { value, moved_down } = prefix.then(dot(&coefficients, digits), numeration);
            Some(Prefix { value: value % modulus, moved_down: moved_down % modulus })
        };
        let accepts = |prefix: &Prefix| (prefix.value + constant) % modulus == 0;
        self.machine(coefficients.len(), DigitOrder::FirstDigitFirst, Prefix::default(), step, accepts)
    }

    /// The one number on this track.
    pub fn constant(&mut self, track: Var, number: u128) -> Attempt<Automaton> {
        let automaton = self.finite_set(1, [vec![number]])?;
        Ok(Automaton { tracks: vec![track], ..automaton })
    }

    /// A tree of the words of these tuples, whose root skips the padding.
    pub fn finite_set(
        &mut self,
        arity: usize,
        tuples: impl IntoIterator<Item = Vec<u128>>,
    ) -> Attempt<Automaton> {
        const DEAD: State = 1;
        let letters = self.letters(arity)?;
        let mut next = vec![DEAD; 2 * letters];
        next[0] = 0;
        let mut accepting = vec![false; 2];
        for tuple in tuples {
            let mut state = 0;
            for letter in self.system.letters_of(&tuple).into_iter().rev() {
                if next[state * letters + letter] == DEAD {
                    next[state * letters + letter] = accepting.len() as State;
                    next.resize(next.len() + letters, DEAD);
                    accepting.push(false);
                }
                state = next[state * letters + letter] as usize;
            }
            accepting[state] = true;
            self.require_room(next.len())?;
        }
        let tree = self.minimised(Automaton { tracks: first_variables(arity), letters, next, accepting })?;
        self.in_own_order(tree, DigitOrder::FirstDigitFirst)
    }
}

fn small(numbers: &[Int]) -> Attempt<Vec<i64>> {
    if numbers.iter().any(|number| number.unsigned_abs() > LARGEST_COEFFICIENT) {
        return Err(Obstacle::TooLarge.into());
    }
    Ok(numbers.iter().map(|&number| number as i64).collect())
}

fn dot(coefficients: &[i64], digits: &[u8]) -> i64 {
    coefficients.iter().zip(digits).map(|(factor, &digit)| factor * i64::from(digit)).sum()
}
