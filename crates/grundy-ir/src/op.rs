//! The operations of integer code.

use grundy_lang::arith::{Binary, Comparison, Unary};
use grundy_lang::float::{self, FloatBinary, FloatUnary, Rounding};

use crate::{Operand, Slot};

/// An operation that gives one integer.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// The present value of a slot.
    Get(Slot),
    /// Arithmetic on two integers.
    Binary(Binary, Operand, Operand),
    /// Arithmetic on one integer.
    Unary(Unary, Operand),
    /// 1 if the comparison holds, else 0.
    Compare(Comparison, Operand, Operand),
    /// The second operand if the first is not zero, else the third.
    Select(Operand, Operand, Operand),
    /// `pow(base, exponent, modulus)`.
    PowMod(Operand, Operand, Operand),
    /// An operation with floats. One that has a single input ignores the second operand.
    Float(FloatOp, Operand, Operand),
    /// The word at an address in the heap, which the code has made sure exists.
    Load(Operand),
    /// Appends a word to the `len` words at `at`, which earlier pushes made. Gives their new address.
    Push {
        /// The address of the words so far.
        at: Operand,
        /// How many words there are so far.
        len: Operand,
        /// The word to append.
        word: Operand,
    },
    /// Like [`Op::Push`], but appends the `count` words at `from`.
    Extend {
        /// The address of the words so far.
        at: Operand,
        /// How many words there are so far.
        len: Operand,
        /// The address of the words to append.
        from: Operand,
        /// How many words to append.
        count: Operand,
    },
    /// Sorts the `len` words at `at`, which were just pushed and have not been read. Gives their address.
    Sort {
        /// The address of the words.
        at: Operand,
        /// How many words there are.
        len: Operand,
    },
}

impl Op {
    pub(crate) fn writes_heap(self) -> bool {
        matches!(self, Self::Push { .. } | Self::Extend { .. } | Self::Sort { .. })
    }

    /// The inputs, in the order of their fields.
    pub fn operands(self) -> Vec<Operand> {
        match self {
            Self::Get(_) => vec![],
            Self::Unary(_, a) | Self::Load(a) => vec![a],
            Self::Binary(_, a, b)
            | Self::Compare(_, a, b)
            | Self::Float(_, a, b)
            | Self::Sort { at: a, len: b } => vec![a, b],
            Self::Extend { at, len, from, count } => vec![at, len, from, count],
            Self::Select(a, b, c) | Self::PowMod(a, b, c) | Self::Push { at: a, len: b, word: c } => {
                vec![a, b, c]
            }
        }
    }

    pub(crate) fn map(self, mut new: impl FnMut(Operand) -> Operand) -> Self {
        match self {
            Self::Get(_) => self,
            Self::Binary(operator, a, b) => Self::Binary(operator, new(a), new(b)),
            Self::Unary(operator, a) => Self::Unary(operator, new(a)),
            Self::Compare(comparison, a, b) => Self::Compare(comparison, new(a), new(b)),
            Self::Select(a, b, c) => Self::Select(new(a), new(b), new(c)),
            Self::PowMod(a, b, c) => Self::PowMod(new(a), new(b), new(c)),
            Self::Float(operation, a, b) => Self::Float(operation, new(a), new(b)),
            Self::Load(a) => Self::Load(new(a)),
            Self::Push { at, len, word } => Self::Push { at: new(at), len: new(len), word: new(word) },
            Self::Extend { at, len, from, count } => {
                Self::Extend { at: new(at), len: new(len), from: new(from), count: new(count) }
            }
            Self::Sort { at, len } => Self::Sort { at: new(at), len: new(len) },
        }
    }
}

/// An operation that takes or gives a float, which is the integer that has the same bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    /// The float that is nearest to an integer.
    FromInteger,
    /// The float that is nearest to the quotient of two integers.
    Ratio,
    /// Arithmetic on one float.
    Unary(FloatUnary),
    /// Arithmetic on two floats.
    Binary(FloatBinary),
    /// An integer near a float.
    Round(Rounding),
    /// 1 if the comparison of two floats holds, else 0.
    Compare(Comparison),
    /// The same for an integer and then a float.
    CompareInteger(Comparison),
}

impl FloatOp {
    /// The word of the result, if Python has one.
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        let [x, y] = [a, b].map(|word| f64::from_bits(word as u64));
        let result = match self {
            Self::Round(rounding) => return rounding.apply(x).ok(),
            Self::Compare(comparison) => return Some(comparison.holds(x.partial_cmp(&y)?).into()),
            Self::CompareInteger(comparison) => return Some(comparison.holds(float::order(a, y)).into()),
            Self::FromInteger => Ok(a as f64),
            Self::Ratio => float::ratio(a, b),
            Self::Unary(operation) => operation.apply(x),
            Self::Binary(operation) => operation.apply(x, y),
        };
        result.ok().map(|float| float.to_bits() as i64)
    }
}
