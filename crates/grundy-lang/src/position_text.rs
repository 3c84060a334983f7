//! Reading a position from the text that a user typed.

use std::str::FromStr;

use grundy_base::{Error, number};

use crate::literal;
use crate::position::{Coordinate, Position};

/// A Python literal, in which lists are tuples. Numbers may be written `1000000`, `1_000_000`, `1e6` or
/// `10^6`, and the whole may be in brackets.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: String| {
            let help = "write it as in Python, such as \"'++-+'\" or \"(1,2),(0,0)\"";
            Error::invalid(format!("in the position {}: {why}", grundy_base::quoted(text)), help)
        };
        let bare = text.trim();
        let inside = bare.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
        let flat = inside.unwrap_or(bare);
        if inside != Some("") && !flat.contains(['\'', '"', '{', '(', '[']) && !flat.contains("None") {
            return integers(text);
        }
        let value = literal::parse(bare).map_err(|(_, why)| refuse(why))?;
        match value.coordinate().ok_or_else(|| refuse("a dict cannot be a coordinate".to_owned()))? {
            Coordinate::Tuple(coordinates) => Ok(Self::new(coordinates)),
            single => Ok(Self::new([single])),
        }
    }
}

fn integers(text: &str) -> Result<Position, Error> {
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
    coordinates.map(coordinate).collect::<Result<Vec<_>, _>>().map(Position::from)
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
        for text in ["()", "'it\\'s\\n'", "(1,2),(0,-1)", "(1,2),", "3,(),((5,),'')", "{1,2},set(),None"] {
            assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
        }
        assert_eq!("[[1, 2], frozenset({2, 1})]".parse::<Position>().unwrap().to_string(), "(1,2),{1,2}");
        for text in ["", "3,", "3;5", "1,000", "(3,5", "-1", "'a", "{1: 2}", "(1,2)(3,4)"] {
            assert!(text.parse::<Position>().is_err(), "{text}");
        }
    }
}
