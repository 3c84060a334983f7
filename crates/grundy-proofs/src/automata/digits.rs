//! Relations that are about the digits themselves.

use grundy_base::DigitOrder::{self, FirstDigitFirst, LastDigitFirst};

use super::{Automaton, Kernel, State, Var};
use crate::obstacle::Attempt;

/// An operation on each pair of binary digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bitwise {
    And,
    Or,
    Xor,
}

impl Bitwise {
    pub fn apply(self, a: u128, b: u128) -> u128 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }
}

/// A number of digits. No automaton can write it down, but one can keep it modulo a number or up to a cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Count {
    /// The ones in binary.
    Ones,
    /// The exponent of a power of this base.
    Exponent(u8),
}

/// How a count is kept small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wrap {
    Modulo(u32),
    AtMost(u32),
}

impl Wrap {
    pub fn apply(self, count: u32) -> u32 {
        match self {
            Self::Modulo(modulus) => count % modulus,
            Self::AtMost(cap) => count.min(cap),
        }
    }

    fn largest(self) -> u32 {
        match self {
            Self::Modulo(modulus) => modulus - 1,
            Self::AtMost(cap) => cap,
        }
    }
}

impl Kernel {
    /// x op y = z, in binary.
    pub fn bitwise(&mut self, operation: Bitwise) -> Attempt<Automaton> {
        let step = |(): &(), digits: &[u8]| {
            let is_right = operation.apply(digits[0].into(), digits[1].into()) == digits[2].into();
            if is_right { Some(()) } else { None }
        };
        self.machine(3, self.system.order, (), step, |()| true)
    }

    /// y is the place of the last digit of x that is not zero, and 0 if x is 0.
    pub fn lowest_place(&mut self) -> Attempt<Automaton> {
        let step = |&is_past: &bool, digits: &[u8]| {
            let is_here = !is_past && digits[0] != 0;
            if digits[1] == u8::from(is_here) { Some(is_past || is_here) } else { None }
        };
        self.machine(2, LastDigitFirst, false, step, |_| true)
    }

    /// y is the least place that is above x.
    pub fn place_above(&mut self) -> Attempt<Automaton> {
        #[derive(Clone, PartialEq, Eq, Hash)]
        enum At {
            Padding,
            Place,
            Digits,
        }
        let step = |at: &At, digits: &[u8]| match (at, digits) {
            (At::Padding, [0, 0]) => Some(At::Padding),
            (At::Padding, [0, 1]) => Some(At::Place),
            (At::Place, [(1..), 0]) | (At::Digits, [_, 0]) => Some(At::Digits),
            _ => None,
        };
        self.machine(2, FirstDigitFirst, At::Padding, step, |at| *at != At::Padding)
    }

    /// y has the digits of x, and then a zero.
    pub fn shifted(&mut self) -> Attempt<Automaton> {
        let step = |&due: &u8, digits: &[u8]| if digits[0] == due { Some(digits[1]) } else { None };
        self.machine(2, FirstDigitFirst, 0, step, |&due| due == 0)
    }

    /// y is this count of x. An exponent is of a power of the system's base, and x must be a power of that.
    pub fn count(&mut self, count: Count, wrap: Wrap) -> Attempt<Automaton> {
        let radix = self.radix() as u8;
        let with_count = |kernel: &mut Self, wanted: u32| match count {
            Count::Ones => {
                let step = |&ones: &u32, digits: &[u8]| Some(wrap.apply(ones + u32::from(digits[0])));
                kernel.machine(1, kernel.system.order, 0, step, |&ones| ones == wanted)
            }
            Count::Exponent(base) => {
                let zeros_per_factor = base.ilog(radix);
                // Once the 1 has been read, the state is the exponent so far and the zeros left over.
                let step = |state: &Option<(u32, u32)>, digits: &[u8]| match (*state, digits[0]) {
                    (None, 0) => Some(None),
                    (None, 1) => Some(Some((0, 0))),
                    (Some((exponent, zeros)), 0) if zeros + 1 < zeros_per_factor => {
                        Some(Some((exponent, zeros + 1)))
                    }
                    (Some((exponent, _)), 0) => Some(Some((wrap.apply(exponent + 1), 0))),
                    _ => None,
                };
                kernel.machine(1, FirstDigitFirst, None, step, |state| *state == Some((wanted, 0)))
            }
        };
        let mut graph = Automaton::truth(false);
        for wanted in 0..=wrap.largest() {
            let arguments = with_count(self, wanted)?;
            graph = self.with_case(&graph, &arguments, Var(1), wanted.into())?;
        }
        Ok(graph)
    }

    /// Adds to the graph of a function that it has this value at these arguments.
    pub(super) fn with_case(
        &mut self,
        graph: &Automaton,
        arguments: &Automaton,
        result: Var,
        value: u128,
    ) -> Attempt<Automaton> {
        let value = self.constant(result, value)?;
        let case = self.and(arguments, &value)?;
        self.or(graph, &case)
    }

    /// The words that lead to a wanted state, in a table of transitions that is read in `order`.
    pub(super) fn table(
        &mut self,
        arity: usize,
        order: DigitOrder,
        next: &[State],
        is_wanted: impl Fn(State) -> bool,
    ) -> Attempt<Automaton> {
        let radix = self.radix();
        let letters = self.letters(arity)?;
        let step = |&state: &State, digits: &[u8]| {
            let letter = digits.iter().rev().fold(0, |letter, &digit| letter * radix + usize::from(digit));
            Some(next[state as usize * letters + letter])
        };
        self.machine(arity, order, 0, step, |&state| is_wanted(state))
    }
}
