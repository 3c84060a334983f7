//! The operations on terms that belong to one numeration: bits, logarithms and Beatty sequences.

use grundy_base::Numeration;
use grundy_lang::arith::{Binary, Unary};
use num_integer::Integer;

use super::{Formula, Int, Operation, Relation, Term};
use crate::automata::{Bitwise, Count, Wrap};
use crate::obstacle::Nonlinear;

/// The recurrences that are tried for a square root have at most this factor.
const LARGEST_RECURRENCE: u8 = 6;
/// Smaller operands of a bitwise operation get a table, which every numeration can read.
const SMALL_OPERAND: Int = 64;

impl Term {
    /// The root of a negative number is an error, which the caller must keep from [`Self::has_no_root`].
    pub fn unary(operator: Unary, a: &Self) -> Self {
        let by_table = || {
            let apply = |number: i64| operator.apply(number).map_or(0, Int::from);
            Self::tabulated(std::slice::from_ref(a), |point| point[0].try_into().ok().map(apply))
        };
        match operator {
            Unary::Abs => a.abs(),
            Unary::Isqrt => by_table()
                .or_else(|| a.root_of_square())
                .unwrap_or_else(|| Self::beyond(Nonlinear::Root, vec![a.clone()])),
            Unary::BitLength => by_table().unwrap_or_else(|| {
                Self::value_of(&Relation::PowerAbove, vec![a.abs()]).count(Count::Exponent(2))
            }),
            Unary::BitCount => by_table().unwrap_or_else(|| a.abs().count(Count::Ones)),
        }
    }

    /// Of a natural number, which for an exponent must be a power of the base.
    pub fn count(&self, count: Count) -> Self {
        match (count, self.as_constant()) {
            (Count::Ones, Some(number)) => Int::from(number.count_ones()).into(),
            (Count::Exponent(base), Some(power @ 1..)) => Int::from(power.ilog(base.into())).into(),
            _ => Operation::Count(count, self.clone()).into(),
        }
    }

    pub fn is_power_of(&self, base: u8) -> Formula {
        Formula::holds(&Relation::Count(Count::Exponent(base), Wrap::Modulo(1)), vec![self.clone(), 0.into()])
    }

    /// The base to the power of this term, if the term is a logarithm. A negative exponent gives 0.
    pub fn as_exponent_of(&self, base: u8) -> Option<Self> {
        let power = |exponent: Int| match u32::try_from(exponent) {
            Ok(exponent) => Int::from(base).checked_pow(exponent).filter(|power| power >> 120 == 0),
            Err(_) => Some(0).filter(|_| exponent < 0),
        };
        let side =
            |side: &Self, coefficient: Int| (side.scaled(coefficient) + self.offset()).as_exponent_of(base);
        match self.as_multiple() {
            _ if base < 2 => None,
            Some((Operation::Count(count, number), 1)) if *count == Count::Exponent(base) => {
                let factor = power(self.offset().abs())?;
                Some(if self.offset() < 0 { number.quotient(factor) } else { number.scaled(factor) })
            }
            Some((Operation::Select(condition, a, b), coefficient)) => {
                Some(Self::select(condition, side(a, coefficient)?, side(b, coefficient)?))
            }
            Some((Operation::Min(a, b), 1)) => Some(side(a, 1)?.min(&side(b, 1)?)),
            Some((Operation::Min(a, b), -1)) => Some(side(a, -1)?.max(&side(b, -1)?)),
            _ => Self::tabulated(std::slice::from_ref(self), |point| power(point[0])),
        }
    }

    /// In two's complement, so that a negative x has the bits that -1 - x lacks.
    pub(super) fn bitwise(operation: Bitwise, a: &Self, b: &Self) -> Self {
        if let Some(simple) =
            Self::without_bits(operation, a, b).or_else(|| Self::without_bits(operation, b, a))
        {
            return simple;
        }
        let natural = |operation, a: &Self, b: &Self| {
            Self::value_of(&Relation::Bitwise(operation), vec![a.clone(), b.clone()])
        };
        let flipped = |term: &Self| -term - 1;
        let one_negative = |negative: &Self, other: &Self| match operation {
            Bitwise::And => other - natural(Bitwise::And, &flipped(negative), other),
            Bitwise::Or => negative + natural(Bitwise::And, &flipped(negative), other),
            Bitwise::Xor => flipped(&natural(Bitwise::Xor, &flipped(negative), other)),
        };
        let both_negative = match operation {
            Bitwise::And => flipped(&natural(Bitwise::Or, &flipped(a), &flipped(b))),
            Bitwise::Or => flipped(&natural(Bitwise::And, &flipped(a), &flipped(b))),
            Bitwise::Xor => natural(Bitwise::Xor, &flipped(a), &flipped(b)),
        };
        Self::select(
            &a.below(0),
            Self::select(&b.below(0), both_negative, one_negative(a, b)),
            Self::select(&b.below(0), one_negative(b, a), natural(operation, a, b)),
        )
    }

    /// The cases of a bitwise operation that are something plainer.
    fn without_bits(operation: Bitwise, a: &Self, b: &Self) -> Option<Self> {
        let is_below =
            |term: &Self, end: Int| term.is_natural() && term.bounds().high.is_some_and(|high| high < end);
        if is_below(a, 2) && is_below(b, 2) {
            let [a, b] = [a, b].map(Self::is_nonzero);
            return Some(Self::flag(&match operation {
                Bitwise::And => a & b,
                Bitwise::Or => a | b,
                Bitwise::Xor => Formula::choose(&a, !&b, b.clone()),
            }));
        }
        match (operation, b.as_constant()) {
            (Bitwise::Or | Bitwise::Xor, Some(0)) => Some(a.clone()),
            (Bitwise::And, Some(mask @ 0..)) if (mask + 1).count_ones() == 1 => Some(a.remainder(mask + 1)),
            (Bitwise::Xor, Some(1)) => Some(a + 1 - a.remainder(2).scaled(2)),
            (Bitwise::And, None) if *a == -b => {
                Some(Self::value_of(&Relation::LowestPlace(Numeration::BINARY), vec![a.abs()]))
            }
            _ => None,
        }
    }

    /// The xor of two natural numbers, by a table if that is the only way in this numeration.
    pub fn nim_sum(&self, other: &Self, numeration: Numeration) -> Self {
        let pair = [self.clone(), other.clone()];
        let is_small = pair.iter().all(|term| term.bounds().few(SMALL_OPERAND).is_some());
        let by_table = if is_small && numeration != Numeration::BINARY {
            Self::tabulated(&pair, |pair| Some(pair[0] ^ pair[1]))
        } else {
            None
        };
        by_table.unwrap_or_else(|| Self::bitwise(Bitwise::Xor, self, other))
    }

    /// Where it is negative. A square never is, which no automaton could tell.
    pub fn has_no_root(&self) -> Formula {
        if self.root_of_square().is_some() { false.into() } else { self.below(0) }
    }

    /// isqrt(D·m²), which is the floor of |m|·√D.
    ///
    /// The places of the recurrence with the factor t grow by α = (t + √(t² + 4)) / 2. Appending a zero to the
    /// digits of x - 1 gives the floor of x·α, less t. So any rational multiple of √(t² + 4) can be had.
    fn root_of_square(&self) -> Option<Self> {
        let (Operation::Beyond(Nonlinear::Binary(Binary::Mul), factors), radicand @ 1..1_000_000) =
            self.as_multiple()?
        else {
            return None;
        };
        if self.offset() != 0 || factors[0] != factors[1] {
            return None;
        }
        let m = factors[0].abs();
        let exact_root = |number: Int| Some(number.isqrt()).filter(|root| root * root == number);
        if let Some(root) = exact_root(radicand) {
            return Some(m.scaled(root));
        }
        (1..=LARGEST_RECURRENCE).find_map(|times| {
            let t = Int::from(times);
            let discriminant = t * t + 4;
            // √D = root·(2α - t) / discriminant.
            let root = exact_root(radicand * discriminant)?;
            let common = (2 * root).gcd(&(root * t)).gcd(&discriminant);
            let x = m.scaled(2 * root / common);
            let shifted = Self::value_of(&Relation::Shifted(Numeration::Recurrence(times)), vec![&x - 1]);
            let beatty = Self::select(&x.above(0), shifted + t, 0.into());
            Some((beatty - m.scaled(root * t / common)).quotient(discriminant / common))
        })
    }
}
