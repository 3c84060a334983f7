//! Python's arithmetic on terms, for integers of any size.
//!
//! Each operation gives a term that is exact wherever Python has a result. Where Python raises an error, the
//! caller must keep that condition itself, from [`Term::undefined`].

use std::sync::Arc;

use grundy_lang::arith::Binary;
use num_integer::Integer;

use super::relation::{Table, point_of};
use super::{Formula, Int, Operation, Relation, Term, Var};
use crate::automata::Bitwise;
use crate::obstacle::Nonlinear;

/// An operand with at most so many values is taken one value at a time.
const MOST_CASES: Int = 16;
/// Any function of operands with at most so many values together becomes a table.
const MOST_CELLS: Int = 1 << 12;

impl Term {
    pub fn select(condition: &Formula, then: Self, otherwise: Self) -> Self {
        match condition.as_truth() {
            Some(true) => then,
            Some(false) => otherwise,
            None if then == otherwise => then,
            None => Operation::Select(condition.clone(), then, otherwise).into(),
        }
    }

    /// 1 if the formula holds, and 0 if not.
    pub fn flag(formula: &Formula) -> Self {
        Self::select(formula, 1.into(), 0.into())
    }

    pub fn least(variable: Var, formula: Formula) -> Self {
        if formula.as_truth().is_some() { 0.into() } else { Operation::Least(variable, formula).into() }
    }

    /// The value of a function, which it has only at natural arguments.
    pub fn value_of(function: &Relation, arguments: Vec<Self>) -> Self {
        let natural = |argument: &Self| u128::try_from(argument.as_constant()?).ok();
        let constants: Option<Vec<_>> = arguments.iter().map(natural).collect();
        match constants.and_then(|constants| function.value_at(&constants)) {
            Some(value) if value >> 126 == 0 => (value as Int).into(),
            _ => Operation::Value(function.clone(), arguments).into(),
        }
    }

    pub fn min(&self, other: &Self) -> Self {
        match self.at_most(other).as_truth() {
            Some(true) => self.clone(),
            Some(false) => other.clone(),
            None if other.at_most(self).as_truth() == Some(true) => other.clone(),
            None => Operation::Min(self.clone(), other.clone()).into(),
        }
    }

    pub fn max(&self, other: &Self) -> Self {
        -&(-self).min(&-other)
    }

    pub fn abs(&self) -> Self {
        if self.is_natural() { self.clone() } else { self.max(&-self).max(&0.into()) }
    }

    /// In rising order, by an insertion sort.
    pub fn sorted(mut terms: Vec<Self>) -> Vec<Self> {
        for end in 1..terms.len() {
            for place in (0..end).rev() {
                let (a, b) = (&terms[place], &terms[place + 1]);
                (terms[place], terms[place + 1]) = (a.min(b), a.max(b));
            }
        }
        terms
    }

    /// By a positive constant.
    pub fn quotient(&self, divisor: Int) -> Self {
        if self.content() % divisor == 0 {
            return self.reduced(divisor, self.offset().div_euclid(divisor));
        }
        Operation::Quotient(self.clone(), divisor).into()
    }

    /// By a positive constant.
    pub fn remainder(&self, divisor: Int) -> Self {
        if self.content() % divisor == 0 {
            return self.offset().rem_euclid(divisor).into();
        }
        Operation::Remainder(self.clone(), divisor).into()
    }

    /// Where Python raises an error on this operation, or where a division is one that proofs do not follow:
    /// by a number that varies, with an operand below zero.
    pub fn undefined(operator: Binary, a: &Self, b: &Self) -> Formula {
        match operator {
            Binary::Div | Binary::Mod if b.as_constant().is_some() => b.equals(0),
            Binary::Div | Binary::Mod => a.below(0) | b.at_most(0),
            Binary::Shl | Binary::Shr | Binary::Pow => b.below(0),
            _ => false.into(),
        }
    }

    pub fn binary(operator: Binary, a: &Self, b: &Self) -> Self {
        let exact = match (operator, b.as_constant()) {
            (Binary::Add, _) => Some(a + b),
            (Binary::Sub, _) => Some(a - b),
            (Binary::Min, _) => Some(a.min(b)),
            (Binary::Max, _) => Some(a.max(b)),
            (Binary::Mul, _) => Some(a.times(b)),
            (Binary::And, _) => Some(Self::bitwise(Bitwise::And, a, b)),
            (Binary::Or, _) => Some(Self::bitwise(Bitwise::Or, a, b)),
            (Binary::Xor, _) => Some(Self::bitwise(Bitwise::Xor, a, b)),
            (Binary::Div | Binary::Mod, Some(0)) | (Binary::Shl | Binary::Shr | Binary::Pow, Some(..0)) => {
                Some(0.into())
            }
            (Binary::Div, Some(divisor)) => Some(a.scaled(divisor.signum()).quotient(divisor.abs())),
            (Binary::Mod, Some(divisor)) => {
                Some(a.scaled(divisor.signum()).remainder(divisor.abs()).scaled(divisor.signum()))
            }
            (Binary::Shl, _) => b.as_exponent_of(2).map(|power| a.times(&power)),
            (Binary::Shr, Some(places @ 0..126)) => Some(a.quotient(1 << places)),
            (Binary::Pow, Some(exponent @ 0..126)) => {
                Some((0..exponent).fold(1.into(), |power: Self, _| power.times(a)))
            }
            (Binary::Pow, None) => {
                a.as_constant().and_then(|base| b.as_exponent_of(u8::try_from(base).ok()?))
            }
            (Binary::Gcd, _) => Self::tabulated(&[a.clone(), b.clone()], |pair| Some(pair[0].gcd(&pair[1]))),
            (Binary::Div | Binary::Mod | Binary::Shr | Binary::Pow, _) => None,
        };
        let by_cases = || match b.as_constant() {
            None => b.by_cases(&|case| Self::binary(operator, a, &case.into())),
            Some(_) => None,
        };
        exact
            .or_else(by_cases)
            .unwrap_or_else(|| Self::beyond(Nonlinear::Binary(operator), vec![a.clone(), b.clone()]))
    }

    pub fn beyond(operation: Nonlinear, operands: Vec<Self>) -> Self {
        Operation::Beyond(operation, operands).into()
    }

    /// A product that stays one keeps its constant factor outside, so that a square can be told.
    fn times(&self, other: &Self) -> Self {
        let by_cases = |a: &Self, b: &Self| a.by_cases(&|factor| b.scaled(factor));
        let simple = match other.as_constant() {
            Some(factor) => Some(self.scaled(factor)),
            None => by_cases(self, other).or_else(|| by_cases(other, self)),
        };
        let by_table =
            || Self::tabulated(&[self.clone(), other.clone()], |pair| pair[0].checked_mul(pair[1]));
        simple.or_else(by_table).unwrap_or_else(|| {
            let [(first_factor, first), (second_factor, second)] = [self, other].map(|term| {
                let factor = term.content().gcd(&term.offset()) * term.summands()[0].1.signum();
                (factor, term.reduced(factor, term.offset() / factor))
            });
            Self::beyond(Nonlinear::Binary(Binary::Mul), vec![first, second])
                .scaled(first_factor)
                .scaled(second_factor)
        })
    }

    /// A function of a term that has few values, as a choice among them.
    pub fn by_cases(&self, function: &dyn Fn(Int) -> Self) -> Option<Self> {
        if let Some(constant) = self.as_constant() {
            return Some(function(constant));
        }
        if let Some((Operation::Select(condition, a, b), coefficient)) = self.as_multiple() {
            let side = |side: &Self| (side.scaled(coefficient) + self.offset()).by_cases(function);
            return Some(Self::select(condition, side(a)?, side(b)?));
        }
        let cases = self.bounds().few(MOST_CASES)?;
        let last = function(*cases.end());
        Some(
            cases
                .rev()
                .skip(1)
                .fold(last, |rest, case| Self::select(&self.equals(case), function(case), rest)),
        )
    }

    /// Any function of terms that have few values. Fails if the function does at any of them.
    pub fn tabulated(arguments: &[Self], function: impl Fn(&[Int]) -> Option<Int>) -> Option<Self> {
        let ranges: Vec<_> =
            arguments.iter().map(|term| term.bounds().few(MOST_CELLS)).collect::<Option<_>>()?;
        let sides: Vec<_> = ranges.iter().map(|range| (range.end() - range.start() + 1) as u128).collect();
        let cells = sides
            .iter()
            .copied()
            .try_fold(1, u128::checked_mul)
            .filter(|&cells| cells <= MOST_CELLS as u128)?;
        let item = |index: u128| {
            let point = point_of(&sides, index).into_iter().zip(&ranges);
            function(&point.map(|(at, range)| at as Int + range.start()).collect::<Vec<_>>())
        };
        let items: Vec<_> = (0..cells).map(item).collect::<Option<_>>()?;
        let offsets = arguments.iter().zip(&ranges).map(|(term, range)| term - *range.start());
        Self::looked_up(sides, &items, offsets.collect())
    }

    /// The item of a list at an index within it.
    pub fn item(list: &[i64], index: &Self) -> Self {
        let at =
            |index: Int| usize::try_from(index).ok().and_then(|index| list.get(index).copied()).unwrap_or(0);
        let items: Vec<_> = list.iter().map(|&item| Int::from(item)).collect();
        let is_choice = matches!(index.as_multiple(), None | Some((Operation::Select(..), _)));
        let chosen = if is_choice { index.by_cases(&|index| Int::from(at(index)).into()) } else { None };
        chosen
            .or_else(|| Self::tabulated(std::slice::from_ref(index), |point| Some(at(point[0]).into())))
            .or_else(|| Self::looked_up(vec![list.len() as u128], &items, vec![index.clone()]))
            .unwrap_or_default()
    }

    fn looked_up(sides: Vec<u128>, items: &[Int], point: Vec<Self>) -> Option<Self> {
        let least = *items.iter().min()?;
        let above_least = |item: &Int| Some(item.checked_sub(least)? as u128);
        let table = Table { sides, items: items.iter().map(above_least).collect::<Option<_>>()? };
        Some(Self::value_of(&Relation::Table(Arc::new(table)), point) + least)
    }
}
