//! Values in a form that threads can share: a file's constants, and literals.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::arith::Progression;
use crate::kind::{Flavour, Kind, Part};
use crate::position::Coordinate;

/// A value that never changes.
#[derive(Clone, Debug)]
pub enum Constant {
    /// A global that was never assigned, or a generator, which could be run only once.
    Missing,
    /// Python's `None`.
    None,
    /// `True` or `False`.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float, which is no NaN.
    Float(f64),
    /// A `range`.
    Range(Progression),
    /// A string.
    Text(Arc<str>),
    /// A tuple, a list, or the like.
    Sequence(Kind, Arc<[Constant]>),
    /// Keys and values in the order of iteration. The values of a set are None.
    SetOrDict(Flavour, Arc<[(Constant, Constant)]>),
    /// A view of a dict.
    View(Part, Arc<Constant>),
}

impl Constant {
    /// The value as a coordinate, with tuples for lists and every set frozen.
    pub(crate) fn coordinate(&self) -> Option<Coordinate> {
        Some(match self {
            Self::None => Coordinate::None,
            Self::Bool(truth) => Coordinate::Integer((*truth).into()),
            Self::Int(value) => Coordinate::Integer(*value),
            Self::Text(text) => Coordinate::Text(text.to_string()),
            Self::Sequence(_, items) => {
                Coordinate::Tuple(items.iter().map(Self::coordinate).collect::<Option<_>>()?)
            }
            Self::SetOrDict(flavour, entries) if flavour.is_set() => {
                Coordinate::Set(entries.iter().map(|(key, _)| key.coordinate()).collect::<Option<_>>()?)
            }
            Self::Missing | Self::Float(_) | Self::Range(_) | Self::SetOrDict(..) | Self::View(..) => {
                return None;
            }
        })
    }

    /// What tells a hashable value from others, and orders it among them.
    pub fn key(&self) -> Option<Coordinate> {
        match self {
            Self::Sequence(Kind::Tuple, items) => {
                items.iter().map(Self::key).collect::<Option<_>>().map(Coordinate::Tuple)
            }
            Self::Sequence(..) | Self::SetOrDict(Flavour::Set, _) => None,
            _ => self.coordinate(),
        }
    }

    /// The set of these items, if they are hashable.
    pub(crate) fn set(flavour: Flavour, items: &[Self]) -> Option<Self> {
        // The first of equal items is kept.
        let keyed = items.iter().rev().map(|item| Some((item.key()?, (item.clone(), Self::None))));
        Some(Self::SetOrDict(flavour, keyed.collect::<Option<BTreeMap<_, _>>>()?.into_values().collect()))
    }

    /// The dict of these keys and values, if the keys are hashable.
    pub(crate) fn dict(pairs: Vec<(Self, Self)>) -> Option<Self> {
        let mut entries = indexmap::IndexMap::<_, (Self, Self)>::new();
        for (key, value) in pairs {
            entries.entry(key.key()?).or_insert((key, Self::None)).1 = value;
        }
        Some(Self::SetOrDict(Flavour::Dict, entries.into_values().collect()))
    }
}
