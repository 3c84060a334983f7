//! Integers, as sums of multiples of atoms.

use std::ops;

use grundy_lang::arith::Binary;
use num_integer::Integer;

use super::shared::{Facts, Shared};
use super::{Formula, Int, Relation, Var};
use crate::automata::Count;
use crate::obstacle::{Nonlinear, Obstacle};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    /// Distinct atoms with their coefficients, none zero, in the order of their fingerprints.
    summands: Vec<(Atom, Int)>,
    constant: Int,
}

/// A term that is no sum.
pub(crate) type Atom = Shared<Bounded>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounded {
    pub operation: Operation,
    pub bounds: Bounds,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Variable(Var),
    /// An integer of which nothing is known but this name.
    Unknown(Var),
    Select(Formula, Term, Term),
    Min(Term, Term),
    /// By a positive constant, rounded down.
    Quotient(Term, Int),
    Remainder(Term, Int),
    /// The last argument of a relation that is the graph of a function, at these first ones.
    Value(Relation, Vec<Term>),
    Count(Count, Term),
    /// The least value of the variable at which the formula holds, or 0 if there is none.
    Least(Var, Formula),
    Beyond(Nonlinear, Vec<Term>),
}

/// What is known of the least and the greatest value of a term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub low: Option<Int>,
    pub high: Option<Int>,
}

impl Bounds {
    const NATURAL: Self = Self { low: Some(0), high: None };

    /// Every value that it allows, if those are at most so many.
    pub fn few(self, most: Int) -> Option<ops::RangeInclusive<Int>> {
        let (low, high) = self.low.zip(self.high)?;
        if high.checked_sub(low)? < most { Some(low..=high) } else { None }
    }
}

impl Operation {
    fn bounds(&self) -> Bounds {
        let both = |a: Option<Int>, b: Option<Int>, pick: fn(Int, Int) -> Int| Some(pick(a?, b?));
        match self {
            Self::Variable(_) | Self::Count(..) | Self::Least(..) => Bounds::NATURAL,
            Self::Unknown(_) => Bounds::default(),
            Self::Select(_, a, b) => {
                let [a, b] = [a, b].map(Term::bounds);
                Bounds { low: both(a.low, b.low, Int::min), high: both(a.high, b.high, Int::max) }
            }
            Self::Min(a, b) => {
                let [a, b] = [a, b].map(Term::bounds);
                Bounds { low: both(a.low, b.low, Int::min), high: a.high.into_iter().chain(b.high).min() }
            }
            Self::Quotient(dividend, divisor) => {
                let Bounds { low, high } = dividend.bounds();
                let divided = |bound: Int| bound.div_euclid(*divisor);
                Bounds { low: low.map(divided), high: high.map(divided) }
            }
            Self::Remainder(_, divisor) => Bounds { low: Some(0), high: Some(divisor - 1) },
            Self::Value(relation, arguments) => {
                Bounds { low: Some(0), high: relation.largest_value(arguments) }
            }
            Self::Beyond(Nonlinear::Binary(Binary::Div | Binary::Mod), operands)
                if operands.iter().all(Term::is_natural) =>
            {
                Bounds::NATURAL
            }
            Self::Beyond(..) => Bounds::default(),
        }
    }

    fn facts(&self) -> Facts {
        match self {
            Self::Variable(variable) => Facts::of_variable(*variable),
            Self::Unknown(name) => Facts::of_variable(*name).blocked_by(Obstacle::Accumulator),
            Self::Select(condition, a, b) => Facts::of_terms([a, b]).with(condition.facts()),
            Self::Min(a, b) => Facts::of_terms([a, b]),
            Self::Quotient(dividend, _) | Self::Remainder(dividend, _) => dividend.facts(),
            Self::Value(relation, arguments) => Facts::of_terms(arguments).using(relation),
            Self::Count(count, number) => {
                number.facts().needing(Some(super::relation::numeration_of(*count)))
            }
            Self::Least(variable, formula) => formula.facts().clone().binding(*variable),
            Self::Beyond(operation, operands) => {
                Facts::of_terms(operands).blocked_by(Obstacle::Nonlinear(*operation))
            }
        }
    }
}

impl Term {
    /// An integer of which nothing is known. Automata can decide nothing that depends on it.
    pub fn unknown(name: Var) -> Self {
        Operation::Unknown(name).into()
    }

    pub fn summands(&self) -> &[(Atom, Int)] {
        &self.summands
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.summands.iter().map(|(atom, _)| atom)
    }

    /// The summand that is a number.
    pub fn offset(&self) -> Int {
        self.constant
    }

    pub fn as_constant(&self) -> Option<Int> {
        if self.summands.is_empty() { Some(self.constant) } else { None }
    }

    /// Its one operation with that one's coefficient, if the rest is just the offset.
    pub fn as_multiple(&self) -> Option<(&Operation, Int)> {
        match &self.summands[..] {
            [(atom, coefficient)] => Some((&atom.operation, *coefficient)),
            _ => None,
        }
    }

    pub fn as_operation(&self) -> Option<&Operation> {
        match self.as_multiple() {
            Some((operation, 1)) if self.constant == 0 => Some(operation),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<Var> {
        match self.as_operation() {
            Some(Operation::Variable(variable)) => Some(*variable),
            _ => None,
        }
    }

    pub fn facts(&self) -> Facts {
        Facts::of_terms([self])
    }

    pub fn mentions(&self, variable: Var) -> bool {
        self.atoms().any(|atom| atom.facts().free.contains(&variable))
    }

    pub fn bounds(&self) -> Bounds {
        let mut sum = Bounds { low: Some(self.constant), high: Some(self.constant) };
        for (atom, coefficient) in &self.summands {
            let Bounds { low, high } = atom.bounds;
            let (least, most) = if *coefficient > 0 { (low, high) } else { (high, low) };
            let add = |total: Option<Int>, bound: Option<Int>| {
                total?.checked_add(bound?.checked_mul(*coefficient)?)
            };
            sum = Bounds { low: add(sum.low, least), high: add(sum.high, most) };
        }
        sum
    }

    /// Whether its form shows that it is never negative.
    pub fn is_natural(&self) -> bool {
        self.bounds().low.is_some_and(|low| low >= 0)
    }

    /// The greatest common divisor of its coefficients, which is 0 for a constant.
    pub fn content(&self) -> Int {
        self.summands.iter().fold(0, |divisor, (_, coefficient)| divisor.gcd(coefficient))
    }

    /// Its coefficients divided by a number that divides them all, with this offset.
    pub fn reduced(&self, divisor: Int, constant: Int) -> Self {
        let summands = self.summands.iter().map(|(atom, coefficient)| (atom.clone(), coefficient / divisor));
        Self { summands: summands.collect(), constant }
    }

    /// The same sum, with a term in place of one of its atoms.
    pub fn replacing(&self, atom: &Atom, by: &Self) -> Self {
        let mut rest = self.clone();
        let Some(place) = rest.atoms().position(|other| other == atom) else { return rest };
        let (_, coefficient) = rest.summands.remove(place);
        rest + by.scaled(coefficient)
    }

    pub fn scaled(&self, factor: Int) -> Self {
        Self::default()
            .plus_multiple(self, factor)
            .unwrap_or_else(|| overflow(Binary::Mul, self, &factor.into()))
    }

    fn plus_multiple(mut self, other: &Self, factor: Int) -> Option<Self> {
        // A bit is kept spare, so that any coefficient can be negated.
        let add = |a: Int, b: Int| {
            a.checked_add(b.checked_mul(factor)?).filter(|sum| sum.unsigned_abs() >> 126 == 0)
        };
        self.constant = add(self.constant, other.constant)?;
        for (atom, coefficient) in &other.summands {
            match self.summands.iter_mut().find(|(own, _)| own == atom) {
                Some((_, own)) => *own = add(*own, *coefficient)?,
                None => self.summands.push((atom.clone(), add(0, *coefficient)?)),
            }
        }
        self.summands.retain(|&(_, coefficient)| coefficient != 0);
        self.summands.sort_by_key(|(atom, _)| atom.fingerprint());
        Some(self)
    }
}

fn overflow(operator: Binary, a: &Term, b: &Term) -> Term {
    Operation::Beyond(Nonlinear::Binary(operator), vec![a.clone(), b.clone()]).into()
}

impl From<Operation> for Term {
    fn from(operation: Operation) -> Self {
        let facts = operation.facts();
        let bounds = operation.bounds();
        Self::from(&Atom::new(Bounded { operation, bounds }, facts))
    }
}

impl From<&Atom> for Term {
    fn from(atom: &Atom) -> Self {
        Self { summands: vec![(atom.clone(), 1)], constant: 0 }
    }
}

impl From<Int> for Term {
    fn from(constant: Int) -> Self {
        Self { summands: Vec::new(), constant }
    }
}

impl From<Var> for Term {
    fn from(variable: Var) -> Self {
        Operation::Variable(variable).into()
    }
}

impl From<&Self> for Term {
    fn from(term: &Self) -> Self {
        term.clone()
    }
}

/// Each operator takes a term or a reference to one on the left, and on the right a number or a variable too.
macro_rules! sums {
    ($($trait:ident $method:ident $sign:literal,)*) => {$(
        impl<Right: Into<Term>> ops::$trait<Right> for &Term {
            type Output = Term;

            fn $method(self, right: Right) -> Term {
                let right = right.into();
                self.clone().plus_multiple(&right, $sign).unwrap_or_else(|| overflow(Binary::$trait, self, &right))
            }
        }

        impl<Right: Into<Term>> ops::$trait<Right> for Term {
            type Output = Term;

            fn $method(self, right: Right) -> Term {
                ops::$trait::$method(&self, right)
            }
        }
    )*};
}

sums! {
    Add add 1,
    Sub sub -1,
}

impl ops::Neg for &Term {
    type Output = Term;

    fn neg(self) -> Term {
        self.scaled(-1)
    }
}
