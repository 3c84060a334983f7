//! Values that a person has already: what a brute force printed, a CSV file, or data from OEIS.

mod header;
mod layout;
mod scan;
mod tokens;

use std::io::Read;

use self::header::Meaning;
use self::scan::Scanned;
use grundy_base::{Budget, Error, Meter, Source};

use crate::note::Note;
use crate::table::{MISSING, Table};
use crate::{Guess, Oracle, Question, Span};

const MOST_BYTES: usize = 64 << 20;
const MOST_CELLS: usize = 1 << 24;
const FEWEST: usize = 12;
/// What a table of loopy play has for a draw.
const DRAW: i64 = 2;
const HELP: &str = "give a sequence such as `0, 1, 0, 2`, or on each line the coordinates and then the value";

/// A table of values without a game.
#[derive(Clone, Debug)]
pub struct Values {
    title: String,
    names: Vec<String>,
    table: Table,
    meaning: Meaning,
    /// How the file was read, where it could have meant something else.
    notes: Vec<String>,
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
        Ok(Self::of(Table::sequence(first as i64, cells)))
    }

    /// Reads a file, which messages call `name`. Where it gives each value's position, as a b-file or a
    /// printed dict does, those positions count. A bare sequence or a list of rows starts at `first`, or at 0.
    pub fn read(name: &str, stream: impl Read, first: Option<u64>) -> Result<Self, Error> {
        Self::read_within(name, stream, first, &Budget::default())
    }

    /// Like [`Self::read`], within a budget.
    pub fn read_within(
        name: &str,
        stream: impl Read,
        first: Option<u64>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (source, mut tally) = Source::read_within(name, stream, MOST_BYTES, budget)?;
        let scanned = Scanned::new(&source, &mut tally)?;
        Ok(Self { title: name.to_owned(), ..layout::values(&scanned, first, &mut tally)? })
    }

    /// Values whose coordinates have the usual names.
    fn of(table: Table) -> Self {
        let names = match table.axes() {
            1 => vec!["n".to_owned()],
            axes => ('a'..).take(axes).map(String::from).collect(),
        };
        Self { title: "the sequence".to_owned(), names, table, meaning: Meaning::Unknown, notes: Vec::new() }
    }

    /// Looks for a law of these values, or with `outcome` of which are positive. It is fitted on at most
    /// half of them, and holds for all. The budget's timeout is the time to search, by default 10 s.
    pub fn guess(&self, outcome: bool, budget: &Budget) -> Result<Guess, Error> {
        let span = |(name, &low): (&String, &i64)| Span::new(name, low as u64, None);
        let axes = self.names.iter().zip(&self.table.lows).map(span).collect();
        let mut conditions = Vec::new();
        if self.table.has_gaps() {
            conditions.push("at positions like those given".to_owned());
        }
        let title = self.title.clone();
        let given = Some(self.table.sides.clone());
        let question = Question { title, axes, conditions, outcome, given, ..Question::default() };

        let meter = Meter::start(budget);
        // The search takes a copy of the cells.
        let _cells = meter.lease(2 * size_of_val(&self.table.cells[..]) as u64)?;
        let draws_lose = outcome && self.meaning == Meaning::Outcomes;
        let mut guess = crate::search(&question, &mut Known { table: &self.table, draws_lose }, &meter)?;
        guess.add_notes(self.notes.iter().map(Note::remark));
        if outcome {
            guess.add_notes(self.note_on_draws().map(Note::remark));
        }
        Ok(guess)
    }

    fn note_on_draws(&self) -> Option<&'static str> {
        let cells = &self.table.cells;
        if !cells.contains(&DRAW) || !cells.iter().all(|cell| matches!(*cell, MISSING | 0..=DRAW)) {
            return None;
        }
        match self.meaning {
            Meaning::Outcomes => Some("A 2 is read as a draw, which is not a win."),
            Meaning::Values => None,
            Meaning::Unknown => Some(
                "A 2 is read as a Grundy value, and so as a win. If it is a draw, give CSV whose last column is named `wins`.",
            ),
        }
    }
}

/// An oracle that knows only the given values.
struct Known<'a> {
    table: &'a Table,
    /// Whether the values are outcomes, and the question is whether the first player wins.
    draws_lose: bool,
}

impl Oracle for Known<'_> {
    fn table(&mut self, _: &[u64], _: &Meter) -> Result<Vec<i64>, Error> {
        let value = |&cell: &i64| if self.draws_lose && cell == DRAW { 0 } else { cell };
        Ok(self.table.cells.iter().map(value).collect())
    }

    fn scattered(&mut self, points: &[Vec<u64>], _: bool, _: &Meter) -> Result<Vec<i64>, Error> {
        Ok(vec![MISSING; points.len()])
    }
}
