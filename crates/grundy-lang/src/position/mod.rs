//! Positions, as users write and see them.

pub mod code;

use std::fmt;

use serde::{Serialize, Serializer};

/// One coordinate of a [`Position`]. In JSON it is a number, a string, `null` or an array.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Coordinate {
    /// Python's `None`.
    None,
    /// An integer. It may be negative only inside a tuple or a set.
    Integer(i64),
    /// A string.
    Text(String),
    /// A tuple.
    Tuple(Vec<Coordinate>),
    /// A frozen set.
    Set(std::collections::BTreeSet<Coordinate>),
}

/// The coordinates of a position. It is written as in Python, such as `7`, `3,5` or `'++-',(1,2)`, and
/// serialises as an array.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(Form);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    Integers(Vec<u64>),
    /// Never all integers from 0.
    Mixed(Vec<Coordinate>),
}

impl Position {
    /// A position of any coordinates.
    pub fn new(coordinates: impl IntoIterator<Item = Coordinate>) -> Self {
        let coordinates: Vec<_> = coordinates.into_iter().collect();
        let integer = |coordinate: &Coordinate| match *coordinate {
            Coordinate::Integer(integer) => u64::try_from(integer).ok(),
            _ => None,
        };
        match coordinates.iter().map(integer).collect() {
            Some(integers) => Self(Form::Integers(integers)),
            None => Self(Form::Mixed(coordinates)),
        }
    }

    /// The coordinates, if all of them are integers.
    pub fn integers(&self) -> Option<&[u64]> {
        if let Form::Integers(integers) = &self.0 { Some(integers) } else { None }
    }

    /// The coordinates. An integer above 2^63 - 1, which no game accepts, is given as that.
    pub fn coordinates(&self) -> Vec<Coordinate> {
        match &self.0 {
            Form::Integers(integers) => {
                integers.iter().map(|&n| Coordinate::Integer(n.try_into().unwrap_or(i64::MAX))).collect()
            }
            Form::Mixed(coordinates) => coordinates.clone(),
        }
    }

    /// The coordinates, if any is not an integer from 0.
    pub(crate) fn mixed(&self) -> &[Coordinate] {
        if let Form::Mixed(coordinates) = &self.0 { coordinates } else { &[] }
    }

    /// The number of coordinates.
    pub fn arity(&self) -> usize {
        match &self.0 {
            Form::Integers(integers) => integers.len(),
            Form::Mixed(coordinates) => coordinates.len(),
        }
    }
}

impl From<u64> for Position {
    fn from(heap: u64) -> Self {
        vec![heap].into()
    }
}

impl<const N: usize> From<[u64; N]> for Position {
    fn from(coordinates: [u64; N]) -> Self {
        Vec::from(coordinates).into()
    }
}

impl From<Vec<u64>> for Position {
    fn from(coordinates: Vec<u64>) -> Self {
        Self(Form::Integers(coordinates))
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Form::Integers(integers) => integers.serialize(serializer),
            Form::Mixed(coordinates) => coordinates.serialize(serializer),
        }
    }
}

fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match &self.0 {
            _ if self.arity() == 0 => "()".to_owned(),
            Form::Integers(integers) => listed(integers),
            // Without the comma, its items would be read as the coordinates.
            Form::Mixed(only) if matches!(only[..], [Coordinate::Tuple(_)]) => format!("{},", only[0]),
            Form::Mixed(coordinates) => listed(coordinates),
        })
    }
}

impl fmt::Display for Coordinate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Integer(integer) => write!(f, "{integer}"),
            Self::Text(text) => f.write_str(&quoted_text(text.chars())),
            Self::Tuple(items) => write!(f, "({}{})", listed(items), if items.len() == 1 { "," } else { "" }),
            Self::Set(items) if items.is_empty() => f.write_str("set()"),
            Self::Set(items) => write!(f, "{{{}}}", listed(items)),
        }
    }
}

/// A string in quotes, as a Python literal.
pub(crate) fn quoted_text(text: impl Iterator<Item = char>) -> String {
    let escaped = |c: char| match c {
        '\'' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("'{}'", text.map(escaped).collect::<String>())
}
