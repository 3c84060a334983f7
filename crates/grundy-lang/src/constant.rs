//! Values in a form that threads can share: a file's constants, and literals.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Coordinate;
use crate::arith::Progression;
use crate::tree::Kind;

#[derive(Clone, Debug)]
pub enum Constant {
    /// It was never assigned, or it is a generator, which could be run only once.
    Missing,
    None,
    Bool(bool),
    Int(i64),
    Range(Progression),
    Text(Arc<str>),
    /// A tuple or a list.
    Sequence(Kind, Arc<[Constant]>),
    /// Keys and values in the order of iteration. The values of a set are None.
    Table(Flavour, Arc<[(Constant, Constant)]>),
    /// A view of a dict.
    View(Part, Arc<Constant>),
}

/// What a view shows of each entry of a dict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Keys,
    Values,
    Items,
}

/// The kinds of set and dict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Set,
    FrozenSet,
    Dict,
    Counter,
    /// A `defaultdict` of integers, of lists, and of sets.
    Integers,
    Lists,
    Sets,
}

impl Flavour {
    pub fn is_set(self) -> bool {
        matches!(self, Self::Set | Self::FrozenSet)
    }
}

impl Constant {
    /// It as a coordinate, with lists for tuples and every set frozen.
    pub fn coordinate(&self) -> Option<Coordinate> {
        Some(match self {
            Self::None => Coordinate::None,
            Self::Bool(truth) => Coordinate::Integer((*truth).into()),
            Self::Int(value) => Coordinate::Integer(*value),
            Self::Text(text) => Coordinate::Text(text.to_string()),
            Self::Sequence(_, items) => {
                Coordinate::Tuple(items.iter().map(Self::coordinate).collect::<Option<_>>()?)
            }
            Self::Table(flavour, entries) if flavour.is_set() => {
                Coordinate::Set(entries.iter().map(|(key, _)| key.coordinate()).collect::<Option<_>>()?)
            }
            Self::Missing | Self::Range(_) | Self::Table(..) | Self::View(..) => return None,
        })
    }

    /// What it is told apart and sorted by, if it is hashable.
    pub fn key(&self) -> Option<Coordinate> {
        match self {
            Self::Sequence(Kind::Tuple, items) => {
                items.iter().map(Self::key).collect::<Option<_>>().map(Coordinate::Tuple)
            }
            Self::Sequence(..) | Self::Table(Flavour::Set, _) => None,
            _ => self.coordinate(),
        }
    }

    /// The set of these items, if they are hashable.
    pub fn set(flavour: Flavour, items: &[Self]) -> Option<Self> {
        // The first of equal items is kept.
        let keyed = items.iter().rev().map(|item| Some((item.key()?, (item.clone(), Self::None))));
        Some(Self::Table(flavour, keyed.collect::<Option<BTreeMap<_, _>>>()?.into_values().collect()))
    }

    /// The dict of these keys and values, if the keys are hashable.
    pub fn dict(pairs: Vec<(Self, Self)>) -> Option<Self> {
        let mut entries = indexmap::IndexMap::<_, (Self, Self)>::new();
        for (key, value) in pairs {
            entries.entry(key.key()?).or_insert((key, Self::None)).1 = value;
        }
        Some(Self::Table(Flavour::Dict, entries.into_values().collect()))
    }
}

impl From<&Coordinate> for Constant {
    fn from(coordinate: &Coordinate) -> Self {
        match coordinate {
            Coordinate::None => Self::None,
            Coordinate::Integer(value) => Self::Int(*value),
            Coordinate::Text(text) => Self::Text(text.as_str().into()),
            Coordinate::Tuple(items) => Self::Sequence(Kind::Tuple, items.iter().map(Self::from).collect()),
            Coordinate::Set(items) => {
                Self::Table(Flavour::FrozenSet, items.iter().map(|item| (item.into(), Self::None)).collect())
            }
        }
    }
}
