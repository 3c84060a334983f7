//! A position of a [`Game`](crate::Game).

use std::fmt;
use std::str::FromStr;

use grundy_core::number;
use serde::Serialize;

use crate::Error;

/// The coordinates of a position. It is written `7` or `3,5`, and serialises as an array.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct Position(pub(crate) Vec<u64>);

impl Position {
    /// The coordinates, if all of them are integers.
    pub fn integers(&self) -> Option<&[u64]> {
        Some(&self.0)
    }
}

impl From<u64> for Position {
    fn from(heap: u64) -> Self {
        Self(vec![heap])
    }
}

impl<const N: usize> From<[u64; N]> for Position {
    fn from(coordinates: [u64; N]) -> Self {
        Self(coordinates.into())
    }
}

impl From<Vec<u64>> for Position {
    fn from(coordinates: Vec<u64>) -> Self {
        Self(coordinates)
    }
}

/// Numbers may be written `1000000`, `1_000_000`, `1e6` or `10^6`, and the whole may be in brackets.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        const HELP: &str = "a position is its coordinates with commas and no spaces, such as 7 or 3,5";
        let within = |open, close| {
            text.trim().strip_prefix(open)?.strip_suffix(close).map(|t| t.trim().trim_end_matches(','))
        };
        let coordinates = within('(', ')').or(within('[', ']')).unwrap_or(text).split(',').map(str::trim);
        let coordinate = |word: &str| match word.as_bytes() {
            [] => Err(Error::invalid(format!("the position `{text}` has an empty coordinate"), HELP)),
            [b'0', b'0'..=b'9', b'0'..=b'9'] if text.contains(',') => Err(Error::invalid(
                format!("the position `{text}` seems to have a comma between thousands"),
                "commas separate coordinates; write a large number as 1_000_000 or 1e6",
            )),
            _ => number::parse(word).map_err(|error| error.inside("position", text, HELP)),
        };
        coordinates.map(coordinate).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(u64::to_string).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_it_writes_and_what_people_type() {
        let position = Position::from([3, 1_000_000]);
        for text in [&position.to_string(), "(3, 1e6)", "[3,10^6]", " 3 , 1_000_000 ", "(3,1e6,)"] {
            assert_eq!(text.parse::<Position>().unwrap(), position, "{text}");
        }
        for text in ["", "3,", "3;5", "1,000", "(3,5", "-1"] {
            assert!(text.parse::<Position>().is_err(), "{text}");
        }
    }
}
