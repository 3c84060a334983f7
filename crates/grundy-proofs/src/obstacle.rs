//! Why a proof gets no further.

use std::fmt;

use grundy_base::Exhausted;
use grundy_lang::arith::Binary;

/// What stands in the way of a proof. It displays as a clause that can follow "because".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// Arithmetic that no automaton can do.
    Nonlinear(Nonlinear),
    /// A variable changes in a loop in a way that has no formula.
    Accumulator,
    /// The code builds a list whose length is not fixed.
    Lists,
    /// The code computes with floats.
    Floats,
    /// A helper calls itself.
    Recursion,
    /// Parts of the question need different numerations.
    MixedDigits,
    /// A number of digits is used as a number of stones.
    CountOfDigits,
    /// A formula or an automaton is past its cap, or the work has run out.
    TooLarge,
    /// No rank was found that falls with every move.
    NoRank,
    /// The rules may raise an error at this position.
    RulesFail(Vec<u128>),
    /// Moves lead to sums, and the law is not of plain values.
    Sums,
    /// The law has a loop or a recursion for which no automaton was found.
    Procedure,
    /// The law could not be carried to the positions that play reaches outside the ranges.
    Fringe,
    /// A condition failed on an approximation of the positions, which says nothing of the law.
    Inconclusive,
}

/// An operation that is beyond automata.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nonlinear {
    /// One of two numbers that both vary, or are too large.
    Binary(Binary),
    /// `isqrt`, but for that of a Beatty line.
    Root,
    /// `pow` with a modulus.
    PowMod,
    /// Anything about prime factors.
    Primes,
    /// The nim product of values that have no bound.
    NimProduct,
}

/// The end of an attempt.
#[derive(Debug)]
pub(crate) enum Halt {
    Obstacle(Obstacle),
    Exhausted(Exhausted),
}

pub(crate) type Attempt<T> = Result<T, Halt>;

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl From<Exhausted> for Halt {
    fn from(exhausted: Exhausted) -> Self {
        Self::Exhausted(exhausted)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nonlinear(operation) => write!(f, "automata cannot compute {operation}"),
            Self::Accumulator => {
                f.write_str("a loop changes a variable by neither a fixed step nor a fixed factor")
            }
            Self::Lists => f.write_str("a list is built whose length is not fixed"),
            Self::Floats => f.write_str("automata cannot compute with floats; `//` and `isqrt` are exact"),
            Self::Recursion => f.write_str("a helper calls itself"),
            Self::MixedDigits => f.write_str("it would take automata in two different bases at once"),
            Self::CountOfDigits => {
                f.write_str("automata cannot compare a number of digits with a coordinate")
            }
            Self::TooLarge => f.write_str("the automata grew too large"),
            Self::NoRank => f.write_str("play could not be shown to end"),
            Self::RulesFail(position) => {
                let coordinates: Vec<_> = position.iter().map(u128::to_string).collect();
                write!(f, "the rules could not be shown to run without an error at {}", coordinates.join(","))
            }
            Self::Sums => f.write_str("some moves lead to sums, whose parts need a law of their values"),
            Self::Procedure => f.write_str("no automaton was found for the loop or recursion of the law"),
            Self::Fringe => {
                f.write_str("play leaves the ranges, and the law does not carry over to where it goes")
            }
            Self::Inconclusive => f.write_str("automata cannot follow its division by a coordinate exactly"),
        }
    }
}

impl fmt::Display for Nonlinear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Binary(Binary::Mul) => "a product of two numbers that vary",
            Self::Binary(Binary::Div | Binary::Mod | Binary::Shr) => "a division by a number that varies",
            Self::Binary(Binary::Pow | Binary::Shl) => "a power in which a number varies",
            Self::Binary(Binary::Gcd) => "a greatest common divisor",
            Self::Binary(_) => "numbers of more than 128 bits",
            Self::Root => "this square root",
            Self::PowMod => "a modular power",
            Self::Primes => "prime factors",
            Self::NimProduct => "nim products without a bound",
        })
    }
}
