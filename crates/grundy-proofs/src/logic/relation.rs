//! The relations that formulas may name. In the graph of a function, the value is the last argument.

use std::sync::Arc;

use grundy_base::Numeration;

use super::{Formula, Int, Term};
use crate::automata::{Bitwise, Count, Learned, Wrap};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    Bitwise(Bitwise),
    /// The place of the last digit that is not zero.
    LowestPlace(Numeration),
    /// The least power of two that is larger.
    PowerAbove,
    /// The same digits, and then a zero.
    Shifted(Numeration),
    Count(Count, Wrap),
    Table(Arc<Table>),
    /// The graph of a learned function.
    Learned(Arc<Learned>),
    /// The tuples at which a learned function is 1.
    LearnedSet(Arc<Learned>),
    Defined(Arc<Definition>),
}

/// A function on a box of numbers from 0.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    pub sides: Vec<u128>,
    /// The last axis runs fastest.
    pub items: Vec<u128>,
}

/// A relation on the first variables, with a name for people.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Definition {
    pub name: &'static str,
    pub arity: usize,
    pub body: Formula,
    /// A bound on its last argument, if one is known.
    pub largest_value: Option<Int>,
}

impl Table {
    /// Each point, followed by its item.
    pub fn tuples(&self) -> impl Iterator<Item = Vec<u128>> {
        self.items.iter().zip(0..).map(|(&item, index)| [point_of(&self.sides, index), vec![item]].concat())
    }

    fn at(&self, point: &[u128]) -> Option<u128> {
        let mut index = 0;
        for (&at, &side) in point.iter().zip(&self.sides) {
            if at >= side {
                return None;
            }
            index = index * side + at;
        }
        Some(self.items[index as usize])
    }
}

/// The point of a box that has this index.
pub(super) fn point_of(sides: &[u128], mut index: u128) -> Vec<u128> {
    let mut point = vec![0; sides.len()];
    for (at, side) in point.iter_mut().zip(sides).rev() {
        *at = index % side;
        index /= side;
    }
    point
}

/// The least base in which a count can be kept.
pub(super) fn numeration_of(count: Count) -> Numeration {
    let Count::Exponent(base) = count else { return Numeration::BINARY };
    let is_root = |&root: &u8| root.pow(base.ilog(root)) == base;
    Numeration::Base((2..base).find(is_root).unwrap_or(base))
}

impl Relation {
    /// The one numeration in which it has an automaton, unless it has one in all.
    pub fn numeration(&self) -> Option<Numeration> {
        match self {
            Self::Bitwise(_) | Self::PowerAbove => Some(Numeration::BINARY),
            Self::LowestPlace(numeration) | Self::Shifted(numeration) => Some(*numeration),
            Self::Count(count, _) => Some(numeration_of(*count)),
            Self::Table(_) => None,
            Self::Learned(learned) | Self::LearnedSet(learned) => Some(learned.system.numeration),
            Self::Defined(definition) => definition.body.facts().numeration,
        }
    }

    /// A word for it, in letters and underscores.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bitwise(Bitwise::And) => "bit_and",
            Self::Bitwise(Bitwise::Or) => "bit_or",
            Self::Bitwise(Bitwise::Xor) => "bit_xor",
            Self::LowestPlace(_) => "lowest_place",
            Self::PowerAbove => "power_above",
            Self::Shifted(_) => "with_zero_appended",
            Self::Count(Count::Ones, _) => "ones",
            Self::Count(Count::Exponent(_), _) => "exponent",
            Self::Table(_) => "table",
            Self::Learned(_) | Self::LearnedSet(_) => "learned",
            Self::Defined(definition) => definition.name,
        }
    }

    /// A bound on the function's value at these arguments.
    pub(super) fn largest_value(&self, arguments: &[Term]) -> Option<Int> {
        let highs = arguments.iter().map(|argument| Some(argument.bounds().high?.max(0)));
        match self {
            Self::Bitwise(Bitwise::And) | Self::LowestPlace(_) => highs.flatten().min(),
            Self::Bitwise(Bitwise::Or | Bitwise::Xor) => {
                let high = highs.collect::<Option<Vec<_>>>()?.into_iter().max()?;
                Int::try_from((high as u128 + 1).next_power_of_two() - 1).ok()
            }
            Self::PowerAbove => highs.flatten().next()?.checked_mul(2)?.checked_add(1),
            Self::Count(_, Wrap::Modulo(modulus)) => Some((modulus - 1).into()),
            Self::Count(_, Wrap::AtMost(cap)) => Some((*cap).into()),
            Self::Table(table) => table.items.iter().max().map(|&item| item as Int),
            Self::Learned(learned) => learned.values().last().map(|&value| value.into()),
            Self::Defined(definition) => definition.largest_value,
            Self::Shifted(_) | Self::LearnedSet(_) => None,
        }
    }

    /// The function's value at constants, where that takes no automaton.
    pub(super) fn value_at(&self, arguments: &[u128]) -> Option<u128> {
        match (self, arguments) {
            (Self::Bitwise(operation), &[a, b]) => Some(operation.apply(a, b)),
            (Self::LowestPlace(_), [0]) => Some(0),
            (Self::LowestPlace(numeration), &[number]) => {
                let zeros = numeration.digits(number).iter().position(|&digit| digit != 0)?;
                numeration.places().nth(zeros)
            }
            (Self::PowerAbove, &[number]) => (number + 1).checked_next_power_of_two(),
            (Self::Shifted(numeration), &[number]) => {
                numeration.number(&[vec![0], numeration.digits(number)].concat())
            }
            (Self::Table(table), _) => table.at(arguments),
            _ => None,
        }
    }
}

impl Definition {
    pub fn relation(name: &'static str, arity: usize, body: Formula) -> Relation {
        Relation::Defined(Arc::new(Self { name, arity, body, largest_value: None }))
    }
}
