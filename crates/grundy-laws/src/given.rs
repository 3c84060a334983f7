//! Values that a person has already: a pasted sequence, a CSV file or an OEIS b-file.

use std::io::Read;

use grundy_core::{Budget, Error, Meter, Source, quoted};

use crate::table::{MISSING, Point, Table};
use crate::{Guess, MOST_AXES, Oracle, Question, Span};

const MOST_BYTES: usize = 64 << 20;
const MOST_CELLS: usize = 1 << 24;
const FEWEST: usize = 12;
const HELP: &str = "give a sequence such as `0, 1, 0, 2`, or on each line the coordinates and then the value";

/// A table of values without a game.
#[derive(Clone, Debug)]
pub struct Values {
    title: String,
    names: Vec<String>,
    table: Table,
}

impl Values {
    /// The values at `first` and the numbers after it.
    pub fn sequence(first: u64, values: impl IntoIterator<Item = i64>) -> Result<Self, Error> {
        let cells: Vec<_> = values.into_iter().take(MOST_CELLS + 1).collect();
        if !(FEWEST..=MOST_CELLS).contains(&cells.len()) || first >> 62 != 0 || cells.contains(&MISSING) {
            let text = format!("a law needs from {FEWEST} to 2^24 values, and there are {}", cells.len());
            return Err(Error::invalid(
                text,
                "a few hundred are best; they and their index must be within 2^62",
            ));
        }
        Ok(Self {
            title: "the sequence".to_owned(),
            names: vec!["n".to_owned()],
            table: Table::sequence(first as i64, cells),
        })
    }

    /// Reads a file, which messages call `name`. Where every line has a position and then its value, those
    /// positions count. Otherwise it is a sequence that starts at `first`, or at 0.
    pub fn read(name: &str, stream: impl Read, first: Option<u64>) -> Result<Self, Error> {
        let source = Source::read(name, stream, MOST_BYTES)?;
        let is_separator = |c: char| c.is_whitespace() || ",;:|=[](){}\"'`".contains(c);
        let lines = source.text.lines().map(|line| line.split('#').next().unwrap_or_default());
        let lines =
            lines.map(|line| line.split(is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>());
        let mut lines: Vec<_> = lines.filter(|words| !words.is_empty()).collect();
        if let Some(last) = lines.last_mut() {
            last.pop_if(|word| ["...", "…"].contains(word));
        }
        let (titles, lines) = lines.split_at(count_titles(&lines));
        let number = |word: &&str| {
            integer(word).ok_or_else(|| {
                source.blame(word, format!("{} is not an integer within 2^62", quoted(word)), HELP)
            })
        };
        let rows: Vec<Vec<i64>> =
            lines.iter().map(|words| words.iter().map(number).collect()).collect::<Result<_, _>>()?;
        if rows.iter().all(Vec::is_empty) {
            return Err(source.blame(source.end(), "there are no values", HELP).into());
        }

        let axes = usual_length(&rows).saturating_sub(1);
        let header = titles.last().filter(|words| words.len() == axes + 1);
        // From one position of a box to the next, only the last coordinate changes.
        let steps = |pair: &&[Vec<i64>]| {
            pair[0].get(..axes.max(1) - 1) == pair[1].get(..axes.max(1) - 1)
                && pair[0].get(..axes) < pair[1].get(..axes)
        };
        let is_step = rows.windows(2).all(|pair| pair[0].get(..axes) < pair[1].get(..axes))
            && 2 * rows.windows(2).filter(steps).count() >= rows.len();
        let is_list =
            (1..=MOST_AXES).contains(&axes) && rows.len() > 2 && (header.is_some() || axes == 1 || is_step);
        if !is_list {
            let is_grid = rows.len() > 2
                && axes > 0
                && rows.iter().zip(rows[0][0]..).all(|(row, index)| row.first() == Some(&index));
            if is_grid {
                let help = "give one position on each line, as `grundy table --format csv` does";
                return Err(source
                    .blame(lines[0][0], "this looks like a grid with numbered rows", help)
                    .into());
            }
            return Self::sequence(first.unwrap_or(0), rows.concat())
                .map(|values| Self { title: name.to_owned(), ..values });
        }

        let mut entries = Vec::new();
        for (row, words) in rows.iter().zip(lines).filter(|(row, _)| !row.is_empty()) {
            if row.len() != axes + 1 || row[..axes].iter().any(|&coordinate| coordinate < 0) {
                let text = format!(
                    "each line must have {} from 0, and then the value",
                    grundy_core::number::counted(axes, "coordinate")
                );
                return Err(source
                    .blame(words[0], text, "if this is one sequence, put it on one line")
                    .into());
            }
            let point: Point = std::array::from_fn(|axis| if axis < axes { row[axis] } else { 0 });
            entries.push((point, row[axes]));
        }
        let table = Table::holding(axes, &entries, MOST_CELLS)
            .filter(|_| entries.len() >= FEWEST)
            .ok_or_else(|| {
                source.blame(
                    source.end(),
                    format!("a law needs at least {FEWEST} positions, in a box of at most 2^24"),
                    HELP,
                )
            })?;
        if let Some(line) = entries.iter().position(|(point, value)| table.get(point) != Some(*value)) {
            return Err(source
                .blame(lines[line][0], "this position has another value further on", HELP)
                .into());
        }
        if first.is_some() {
            return Err(source
                .blame(lines[0][0], "these lines say where the values start", "leave the range out")
                .into());
        }
        let is_name = |word: &&str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let names = match header.filter(|words| words[..axes].iter().all(is_name)) {
            Some(words) => words[..axes].iter().map(|word| word.to_lowercase()).collect(),
            None if axes == 1 => vec!["n".to_owned()],
            None => ('a'..).take(axes).map(String::from).collect(),
        };
        Ok(Self { title: name.to_owned(), names, table })
    }

    /// Looks for a law of these values, or with `outcome` of which are positive. It is fitted on at most
    /// half of them, and holds for all. The budget's timeout is the time to search, by default 10 s.
    pub fn guess(&self, outcome: bool, budget: &Budget) -> Result<Guess, Error> {
        let span = |(name, &low): (&String, &i64)| Span::new(name, low as u64, None);
        let axes = self.names.iter().zip(&self.table.lows).map(span).collect();
        let has_gaps = self.table.entries().count() < self.table.len();
        let conditions = has_gaps.then(|| "at positions like those given".to_owned()).into_iter().collect();
        let (title, given) = (self.title.clone(), Some(self.table.sides.clone()));
        let question = Question { title, axes, conditions, outcome, constants: Vec::new(), given };
        crate::search(&question, &mut &self.table, &Meter::start(budget))
    }
}

impl Oracle for &Table {
    fn table(&mut self, _: &[u64], _: &Meter) -> Result<Vec<i64>, Error> {
        Ok(self.cells.clone())
    }

    fn scattered(&mut self, points: &[Vec<u64>], _: bool, _: &Meter) -> Result<Vec<i64>, Error> {
        Ok(vec![MISSING; points.len()])
    }
}

/// That of most rows, where most have the same.
fn usual_length<T>(rows: &[Vec<T>]) -> usize {
    let mut lengths: Vec<_> = rows.iter().map(Vec::len).collect();
    lengths.sort_unstable();
    lengths.get(rows.len() / 2).copied().unwrap_or(0)
}

/// A title or a header starts with a word, and has more words than numbers. Under a header, a line with any
/// number is a row, however spoilt.
fn count_titles(lines: &[Vec<&str>]) -> usize {
    let (width, mut has_header) = (usual_length(lines), false);
    let is_title = |words: &&Vec<&str>| {
        let numbers = words.iter().filter(|word| integer(word).is_some()).count();
        let is_row = 2 * numbers > words.len() || has_header && numbers > 0;
        has_header |= numbers == 0 && words.len() == width && lines.len() > FEWEST;
        !is_row
            && words
                .first()
                .is_some_and(|word| !word.trim_start_matches(['-', '−', '+']).starts_with(char::is_numeric))
    };
    lines.iter().take_while(is_title).count()
}

/// Spreadsheets may write `7.0` or `−7`.
fn integer(word: &str) -> Option<i64> {
    let whole = word
        .split_once('.')
        .filter(|(_, zeros)| zeros.len() < 3 && zeros.bytes().all(|byte| byte == b'0'))
        .map_or(word, |it| it.0);
    whole.replace('−', "-").parse().ok().filter(|value: &i64| value.unsigned_abs() >> 62 == 0)
}
