//! Lists of lit cells and vertices, as people write them.

use std::io::Read;
use std::sync::Arc;

use grundy_core::{Error, Message, Source, number, quoted};

use super::{Lights, Puzzle};
use crate::Size;

/// The lines of a list that hold something, each with its words. `#`, `%` and `//` start a comment.
pub(super) fn records(source: &Source) -> impl Iterator<Item = (&str, Vec<&str>)> {
    source.text.lines().filter_map(|line| {
        let line = line.split(['#', '%']).next()?.split("//").next()?.trim();
        let words = line.split(|c: char| c.is_whitespace() || ",;|\"'`()[]{}".contains(c));
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        (!words.is_empty()).then_some((line, words))
    })
}

/// A line as short as a record that holds a number may be a spoilt record, and is no title.
pub(super) fn is_title(words: &[&str]) -> bool {
    let is_number = |word: &&str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    !is_number(&words[0]) && (words.len() > 3 || !words.iter().any(is_number))
}

/// Finds a cell that is off the board, or listed twice, and gives its index.
pub(super) fn check(size: Size, cells: &[(u64, u64, u8)]) -> Result<(), (usize, Message)> {
    let mut seen = hashbrown::HashSet::with_capacity(cells.len());
    cells.iter().enumerate().try_for_each(|(at, &(row, col, _))| {
        let (fault, help) = match row < size.rows() && col < size.cols() {
            false => (format!("is outside the {size} board"), "rows and columns count from 0"),
            true if !seen.insert((row, col)) => ("is listed twice".to_owned(), "list each lit cell once"),
            true => return Ok(()),
        };
        Err((at, Message::new(format!("the cell {row} {col} {fault}"), help)))
    })
}

/// The state that may follow a cell or a vertex.
pub(super) fn state(source: &Arc<Source>, word: Option<&&str>, modulus: u64) -> Result<u8, Message> {
    let Some(word) = word else { return Ok(1) };
    word.parse().ok().filter(|&state| u64::from(state) < modulus).ok_or_else(|| {
        source.blame(
            word,
            format!("{} is not a state", quoted(word)),
            format!("states are from 0 to {}", modulus - 1),
        )
    })
}

impl Lights {
    /// Reads the lit cells of a board: a row, a column and perhaps a state on each line, from 0.
    pub fn read_cells(&self, size: Size, name: &str, stream: impl Read) -> Result<Puzzle, Error> {
        const HELP: &str =
            "write a lit cell on each line, as `row col` or `row col state`; start a title with #";
        self.digits()?;
        let source = Source::read(name, stream, Source::MOST_DATA)?;
        let is_title = |(_, words): &(&str, Vec<&str>)| is_title(words);
        let is_turned =
            |word: &str| ["col", "column", "x"].iter().any(|name| name.eq_ignore_ascii_case(word));
        if let Some((line, _)) = records(&source).take_while(is_title).find(|(_, words)| is_turned(words[0]))
        {
            return Err(source.blame(line, "the row must come before the column", HELP).into());
        }
        let (mut cells, mut lines) = (Vec::new(), Vec::new());
        for (line, words) in records(&source).skip_while(is_title) {
            let ([row, col] | [row, col, _]) = words[..] else {
                return Err(source.blame(line, "this is not a cell", HELP).into());
            };
            let read =
                |word| number::parse(word).map_err(|error| source.blame(word, error.to_string(), HELP));
            cells.push((read(row)?, read(col)?, state(&source, words.get(2), self.modulus)?));
            lines.push(line);
        }
        if let Some((line, _)) = records(&source).nth(1).filter(|_| cells.is_empty()) {
            return Err(source.blame(line, "this is not a cell", HELP).into());
        }
        check(size, &cells)
            .map_err(|(at, message)| source.blame(lines[at], message.text(), message.help()))?;
        Ok(Puzzle::Listed(size, cells))
    }
}
