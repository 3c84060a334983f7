//! Truths about terms. Each constructor folds what the forms of its operands already decide.

use std::ops;

use grundy_lang::arith::Comparison;

use super::shared::{Facts, Shared};
use super::term::Bounds;
use super::{Int, Operation, Relation, Term, Var};

pub(crate) type Formula = Shared<Connective>;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Connective {
    Truth(bool),
    Test(Test, Term),
    Holds(Relation, Vec<Term>),
    Not(Formula),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Exists(Var, Formula),
}

/// What is asked of one term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Test {
    Zero,
    AtMostZero,
    MultipleOf(Int),
}

impl Test {
    fn passes(self, number: Int) -> bool {
        match self {
            Self::Zero => number == 0,
            Self::AtMostZero => number <= 0,
            Self::MultipleOf(modulus) => number % modulus == 0,
        }
    }

    /// The result for all numbers within these bounds, if it is the same.
    fn settled_by(self, Bounds { low, high }: Bounds) -> Option<bool> {
        match self {
            _ if low == high => low.map(|number| self.passes(number)),
            Self::MultipleOf(1) => Some(true),
            Self::Zero | Self::AtMostZero if low.is_some_and(|low| low > 0) => Some(false),
            Self::Zero if high.is_some_and(|high| high < 0) => Some(false),
            Self::AtMostZero if high.is_some_and(|high| high <= 0) => Some(true),
            _ => None,
        }
    }

    pub fn of(self, term: &Term) -> Formula {
        if let Some(holds) = self.settled_by(term.bounds()) {
            return holds.into();
        }
        // This turns a flag back into the formula that it came from.
        if let Some((Operation::Select(condition, a, b), coefficient)) = term.as_multiple()
            && a.as_constant().is_some()
            && b.as_constant().is_some()
        {
            let [then, otherwise] = [a, b].map(|side| self.of(&(side.scaled(coefficient) + term.offset())));
            return Formula::choose(condition, then, otherwise);
        }
        let content = term.content();
        let offset = term.offset();
        let term = match self {
            Self::Zero if offset % content != 0 => return false.into(),
            Self::Zero => {
                let divisor = content * term.summands()[0].1.signum();
                term.reduced(divisor, offset / divisor)
            }
            Self::AtMostZero => term.reduced(content, -(-offset).div_euclid(content)),
            Self::MultipleOf(_) => term.clone(),
        };
        let facts = term.facts();
        Formula::new(Connective::Test(self, term), facts)
    }
}

impl Term {
    pub fn equals(&self, other: impl Into<Self>) -> Formula {
        Test::Zero.of(&(self - other))
    }

    pub fn at_most(&self, other: impl Into<Self>) -> Formula {
        Test::AtMostZero.of(&(self - other))
    }

    pub fn at_least(&self, other: impl Into<Self>) -> Formula {
        other.into().at_most(self)
    }

    pub fn below(&self, other: impl Into<Self>) -> Formula {
        (self + 1).at_most(other)
    }

    pub fn above(&self, other: impl Into<Self>) -> Formula {
        (self - 1).at_least(other)
    }

    /// Where a term that is never negative has a value.
    pub fn is_defined(&self) -> Formula {
        let value = self.facts().fresh();
        Formula::exists(value, self.equals(value))
    }

    /// Python's truth of an integer.
    pub fn is_nonzero(&self) -> Formula {
        !self.equals(0)
    }

    pub fn compared(&self, comparison: Comparison, other: &Self) -> Formula {
        match comparison {
            Comparison::Eq => self.equals(other),
            Comparison::Ne => !self.equals(other),
            Comparison::Lt => self.below(other),
            Comparison::Le => self.at_most(other),
            Comparison::Gt => self.above(other),
            Comparison::Ge => self.at_least(other),
        }
    }
}

impl Formula {
    pub fn as_truth(&self) -> Option<bool> {
        match **self {
            Connective::Truth(holds) => Some(holds),
            _ => None,
        }
    }

    pub fn is_false(&self) -> bool {
        self.as_truth() == Some(false)
    }

    pub fn mentions(&self, variable: Var) -> bool {
        self.facts().free.contains(&variable)
    }

    /// No relation holds of a negative number.
    pub fn holds(relation: &Relation, arguments: Vec<Term>) -> Self {
        let facts = Facts::of_terms(&arguments).using(relation);
        Self::new(Connective::Holds(relation.clone(), arguments), facts)
    }

    pub fn all(formulas: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Junction::And, formulas)
    }

    pub fn any(formulas: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(Junction::Or, formulas)
    }

    /// Whether two tuples are the same.
    pub fn same(a: &[Term], b: &[Term]) -> Self {
        Self::all(a.iter().zip(b).map(|(a, b)| a.equals(b)))
    }

    pub fn choose(condition: &Self, then: Self, otherwise: Self) -> Self {
        if then == otherwise {
            return then;
        }
        condition & then | !condition & otherwise
    }

    fn joined(junction: Junction, formulas: impl IntoIterator<Item = Self>) -> Self {
        let neutral = junction == Junction::And;
        let mut operands: Vec<Self> = Vec::new();
        for formula in formulas {
            let inner = match (junction, &*formula) {
                (_, Connective::Truth(holds)) if *holds == neutral => continue,
                (_, Connective::Truth(_)) => return formula,
                (Junction::And, Connective::And(inner)) | (Junction::Or, Connective::Or(inner)) => &inner[..],
                _ => std::slice::from_ref(&formula),
            };
            for operand in inner {
                if !operands.contains(operand) {
                    operands.push(operand.clone());
                }
            }
        }
        let facts = Facts::of_formulas(&operands);
        match (junction, &operands[..]) {
            (_, []) => neutral.into(),
            (_, [only]) => only.clone(),
            (_, [a, b]) if *a == !b => (!neutral).into(),
            (Junction::And, _) => Self::new(Connective::And(operands), facts),
            (Junction::Or, _) => Self::new(Connective::Or(operands), facts),
        }
    }

    /// The quantifier goes as far in as it can, which keeps the automata to few tracks.
    pub fn exists(variable: Var, formula: Self) -> Self {
        match &*formula {
            _ if !formula.mentions(variable) => formula,
            Connective::Or(cases) => Self::any(cases.iter().map(|case| Self::exists(variable, case.clone()))),
            Connective::And(operands) if operands.iter().any(|operand| !operand.mentions(variable)) => {
                let (inner, outer): (Vec<_>, Vec<_>) =
                    operands.iter().cloned().partition(|operand| operand.mentions(variable));
                Self::all(outer) & Self::exists(variable, Self::all(inner))
            }
            _ => {
                let facts = formula.facts().clone().binding(variable);
                Self::new(Connective::Exists(variable, formula), facts)
            }
        }
    }

    /// The last variable is the innermost.
    pub fn exists_each(variables: &[Var], formula: Self) -> Self {
        variables.iter().rev().fold(formula, |inner, &variable| Self::exists(variable, inner))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Junction {
    And,
    Or,
}

impl From<bool> for Formula {
    fn from(holds: bool) -> Self {
        Self::new(Connective::Truth(holds), Facts::default())
    }
}

impl From<&Self> for Formula {
    fn from(formula: &Self) -> Self {
        formula.clone()
    }
}

impl ops::Not for &Formula {
    type Output = Formula;

    fn not(self) -> Formula {
        match &**self {
            Connective::Truth(holds) => (!holds).into(),
            Connective::Not(formula) => formula.clone(),
            Connective::Test(Test::AtMostZero, term) => term.above(0),
            _ => Formula::new(Connective::Not(self.clone()), self.facts().clone()),
        }
    }
}

impl ops::Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}

/// Each operator takes a formula or a reference to one on either side.
macro_rules! junctions {
    ($($trait:ident $method:ident $join:ident,)*) => {$(
        impl<Right: Into<Formula>> ops::$trait<Right> for &Formula {
            type Output = Formula;

            fn $method(self, right: Right) -> Formula {
                Formula::$join([self.clone(), right.into()])
            }
        }

        impl<Right: Into<Formula>> ops::$trait<Right> for Formula {
            type Output = Formula;

            fn $method(self, right: Right) -> Formula {
                Formula::$join([self, right.into()])
            }
        }
    )*};
}

junctions! {
    BitAnd bitand all,
    BitOr bitor any,
}
