//! Which numbers of a file are positions, and which are values.

use std::ops::Range;

use grundy_base::number::{counted, grouped};
use grundy_base::{Error, Phrase, Tally, quoted};

use super::header::{Header, Meaning};
use super::scan::{Number, Scanned};
use super::{FEWEST, HELP, MOST_CELLS, Values};
use crate::MOST_AXES;
use crate::table::{MISSING, Table};

/// A longer row is no position with its value.
const WIDEST: usize = MOST_AXES + 1;

/// What parts one row of numbers from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Parting {
    Lines,
    /// Each row ends with an arrow and a value, as in `{3: 1}` or `sg[3] = 1`.
    Arrows,
    /// Each row has its own brackets, inside so many others.
    Brackets(u8),
}

/// Where the coordinates and the value stand in each row.
#[derive(Clone, Debug)]
struct Columns {
    coordinates: Range<usize>,
    value: usize,
    width: usize,
}

impl Columns {
    fn value_last(width: usize) -> Self {
        Self { coordinates: 0..width - 1, value: width - 1, width }
    }
}

struct Layout<'a> {
    scanned: &'a Scanned<'a>,
    parting: Parting,
    count: usize,
    /// That of most rows, or one more than [`WIDEST`] if it is larger.
    width: usize,
}

/// The values of a file. `first` is where they start, if the file does not say.
pub(super) fn values(scanned: &Scanned, first: Option<u64>, tally: &mut Tally) -> Result<Values, Error> {
    let layout = Layout::new(scanned);
    let header = scanned.header.and_then(Header::new);
    let listed = match &header {
        Some(header) => layout.under_header(header, tally)?,
        None => None,
    };
    let listed = match listed {
        None => layout.without_header(tally)?,
        found => found,
    };
    if first.is_some() && (listed.is_some() || scanned.offset.is_some()) {
        return Err(scanned.blame(
            &scanned.numbers[0],
            "these lines say where the values start",
            "leave the range out",
        ));
    }
    if let Some(values) = listed {
        return Ok(values);
    }
    if matches!(layout.parting, Parting::Brackets(_)) && layout.width > 1 {
        return layout.array(first.unwrap_or(0), tally);
    }
    let meaning = match header.as_ref().map(|header| &header.columns[..]) {
        Some([column]) => Meaning::of(column),
        _ => Meaning::Unknown,
    };
    Ok(Values { meaning, ..layout.sequence(first, tally)? })
}

impl<'a> Layout<'a> {
    fn new(scanned: &'a Scanned) -> Self {
        let numbers = &scanned.numbers;
        let outer = numbers[1..].iter().map(|number| number.shared_depth).min().unwrap_or(u8::MAX);
        let parting = if numbers.iter().any(|number| number.follows_arrow) {
            Parting::Arrows
        } else if numbers.iter().all(|number| number.depth > outer) {
            Parting::Brackets(outer)
        } else {
            Parting::Lines
        };
        let mut layout = Self { scanned, parting, count: 0, width: 0 };
        let mut counts = [0; WIDEST + 2];
        for row in layout.rows() {
            counts[row.len().min(WIDEST + 1)] += 1;
        }
        layout.count = counts.iter().sum();
        layout.width = (1..counts.len()).max_by_key(|&width| counts[width]).unwrap_or(1);
        layout
    }

    fn rows(&self) -> impl Iterator<Item = &'a [Number]> + Clone + use<'a> {
        let parting = self.parting;
        self.scanned.numbers.chunk_by(move |before, number| match parting {
            Parting::Lines => !number.starts_line,
            Parting::Arrows => !before.follows_arrow || number.follows_arrow,
            Parting::Brackets(outer) => number.shared_depth > outer,
        })
    }

    /// Whether a column counts up by one, apart from the first row, which may be a grid's header.
    fn counts_up(&self, column: usize) -> bool {
        let cells = self.rows().skip(1).map(|row| row.get(column).map(|number| number.value));
        let mut pairs = cells.clone().zip(cells.skip(1));
        self.count > 3 && pairs.all(|(a, b)| a.is_some() && a.map(|a| a + 1) == b)
    }

    fn refuse(&self, text: impl Into<Phrase>, help: &str) -> Error {
        self.scanned.blame(&self.scanned.numbers[0], text, help)
    }

    /// The list of positions that a header describes, if it describes one.
    fn under_header(&self, header: &Header, tally: &mut Tally) -> Result<Option<Values>, Error> {
        let named = header.columns.len();
        if named < 2 || self.count <= 2 || self.width > WIDEST {
            return Ok(None);
        }
        let has_index = self.width == named + 1 && header.skips_a_column() && self.counts_up(0);
        let skipped = usize::from(has_index);
        if self.width != named + skipped {
            return self.refuse_mismatch(header).map(|()| None);
        }
        let value = header.value_column().filter(|_| self.parting != Parting::Arrows).unwrap_or(named - 1);
        let coordinates = match value {
            _ if value == named - 1 => 0..value,
            0 => 1..named,
            _ => {
                let text = format!("the column {} stands between two others", quoted(&header.columns[value]));
                let help = "keep only the coordinates and the value, and put the value last";
                return Err(self.scanned.source.blame(header.line, text, help).into());
            }
        };
        let columns = Columns {
            coordinates: coordinates.start + skipped..coordinates.end + skipped,
            value: value + skipped,
            width: self.width,
        };
        if header.value_column().is_none() {
            self.refuse_turned()?;
        }
        let mut values = self.list(&columns, tally)?;
        values.meaning = Meaning::of(&header.columns[value]);
        let is_name = |word: &String| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if header.columns[coordinates.clone()].iter().all(is_name) {
            values.names = header.columns[coordinates].to_vec();
        }
        Ok(Some(values))
    }

    /// Refuses rows that are not as wide as their header, unless that is more likely a title.
    fn refuse_mismatch(&self, header: &Header) -> Result<(), Error> {
        let ends_with_value = header.value_column() == Some(header.columns.len() - 1);
        let is_header = if header.is_delimited {
            ends_with_value || header.columns.iter().all(|column| !column.contains(' '))
        } else {
            ends_with_value && header.columns[0].len() == 1
        };
        let is_table = self.scanned.first_line.contains([',', ';', '\t']) || self.counts_up(0);
        if !is_header || !is_table || self.parting != Parting::Lines {
            return Ok(());
        }
        let columns = counted(header.columns.len(), "column");
        let text =
            format!("the header names {columns}, but most lines have {}", counted(self.width, "number"));
        let help = "fill in every column with integers; if this is a title, start it with #";
        Err(self.scanned.source.blame(header.line, text, help).into())
    }

    /// Refuses pairs whose second number looks more like the position than the first.
    fn refuse_turned(&self) -> Result<(), Error> {
        let starts_low =
            self.rows().next().and_then(|row| row.get(1)).is_some_and(|number| number.value <= 1);
        if self.width == 2
            && self.parting != Parting::Arrows
            && starts_low
            && self.counts_up(1)
            && !self.counts_up(0)
        {
            let help = "name the columns on a line above, as `value,n` or `n,value`";
            return Err(self.refuse("the value seems to come before its position", help));
        }
        Ok(())
    }

    /// The list of positions that the rows are, if they are one.
    fn without_header(&self, tally: &mut Tally) -> Result<Option<Values>, Error> {
        let columns = Columns::value_last(self.width.clamp(2, WIDEST));
        if self.parting == Parting::Arrows {
            if let Some(row) = self.rows().find(|row| row[1..].iter().any(|number| number.starts_line)) {
                let help = "give one value after each position, or only the rows, each in brackets";
                return Err(self.scanned.blame(&row[0], "this value has no position of its own", help));
            }
            return self.list(&columns, tally).map(Some);
        }
        if !(2..=WIDEST).contains(&self.width) || self.count <= 2 {
            return Ok(None);
        }
        self.refuse_turned()?;
        // In `((0, 1), 2)` the position has brackets of its own.
        let has_tuples = self.rows().all(|row| row[0].depth > row[row.len() - 1].depth);
        if self.width == 2 || has_tuples || self.is_in_order() {
            return self.list(&columns, tally).map(Some);
        }
        // In any other order, positions show by filling most of their box, each once.
        let Ok(table) = self.frame(&columns) else { return Ok(None) };
        if !(self.count..=2 * self.count).contains(&table.sides.iter().product()) {
            return Ok(None);
        }
        match self.list(&columns, tally) {
            Ok(values) if values.table.entries().count() == self.count => Ok(Some(values)),
            Ok(_) | Err(Error::Invalid(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// From one position of a table to the next, mostly the last coordinate alone changes.
    fn is_in_order(&self) -> bool {
        let axes = self.width - 1;
        let start = |row: &'a [Number], count: usize| row.iter().take(count).map(|number| number.value);
        let mut pairs = self.rows().zip(self.rows().skip(1));
        let steps = pairs.clone().filter(|&(a, b)| start(a, axes - 1).eq(start(b, axes - 1))).count();
        2 * steps >= self.count && pairs.all(|(a, b)| start(a, axes).lt(start(b, axes)))
    }

    /// The rows with no negative coordinate. A law starts at 0, though a sequence of OEIS may start before.
    fn kept(&self, columns: &Columns) -> impl Iterator<Item = &'a [Number]> + Clone {
        self.rows().filter(|row| row[columns.coordinates.clone()].iter().all(|number| number.value >= 0))
    }

    /// The smallest box around the positions, with no cells yet.
    fn frame(&self, columns: &Columns) -> Result<Table, Error> {
        let is_cut = |row: &[Number]| self.parting == Parting::Arrows && !row[row.len() - 1].follows_arrow;
        if let Some(row) = self.rows().find(|row| row.len() != columns.width || is_cut(row)) {
            let coordinates = counted(columns.coordinates.len(), "coordinate");
            let text = format!("each line must have {coordinates} from 0, and then the value");
            return Err(self.scanned.blame(&row[0], text, "if this is one sequence, put it on one line"));
        }
        let mut table = Table::default();
        for column in columns.coordinates.clone() {
            let along = self.kept(columns).map(|row| row[column].value);
            let low = along.clone().min().unwrap_or(0);
            table.lows.push(low);
            table.sides.push((along.max().unwrap_or(0) - low) as usize + 1);
        }
        self.check_size(self.kept(columns).count(), &table.sides)?;
        Ok(table)
    }

    fn check_size(&self, positions: usize, sides: &[usize]) -> Result<(), Error> {
        let cells = sides.iter().fold(1, |cells: usize, &side| cells.saturating_mul(side));
        if positions >= FEWEST && cells <= MOST_CELLS {
            return Ok(());
        }
        let text = format!("a law needs at least {FEWEST} positions, in a box of at most 2^24");
        Err(self.scanned.source.blame(self.scanned.source.end(), text, HELP).into())
    }

    /// Each row is a position and its value.
    fn list(&self, columns: &Columns, tally: &mut Tally) -> Result<Values, Error> {
        let mut table = self.frame(columns)?;
        table.cells = missing_cells(&table.sides, tally)?;
        // Going backwards, a clash is found at the earlier of its two rows.
        let mut rows = Vec::new();
        for row in self.kept(columns) {
            tally.push(&mut rows, row)?;
        }
        for row in rows.iter().rev() {
            let axes = row[columns.coordinates.clone()].iter().zip(&table.lows).zip(&table.sides);
            let index = axes.fold(0, |index, ((at, low), side)| index * side + (at.value - low) as usize);
            let value = row[columns.value].value;
            if ![MISSING, value].contains(&table.cells[index]) {
                return Err(self.scanned.blame(&row[0], "this position has another value further on", HELP));
            }
            table.cells[index] = value;
        }
        Ok(Values { notes: left_out(self.count - rows.len()), ..Values::of(table) })
    }

    /// Each row holds the values for one first coordinate. They may differ in length, as in a triangle.
    fn array(&self, first: u64, tally: &mut Tally) -> Result<Values, Error> {
        let depth = self.scanned.numbers[0].depth;
        let is_nested = |row: &&[Number]| {
            row[1..].iter().any(|number| number.depth != depth || number.shared_depth != depth)
        };
        if let Some(row) = self.rows().find(is_nested) {
            return Err(self.scanned.blame(&row[0], "these lists are nested more than two deep", HELP));
        }
        if first >> 62 != 0 {
            return Err(self.refuse("the rows must start within 2^62", HELP));
        }
        let sides = vec![self.count, self.rows().map(<[_]>::len).max().unwrap_or(1)];
        self.check_size(self.scanned.numbers.len(), &sides)?;
        let mut cells = missing_cells(&sides, tally)?;
        for (cells, row) in cells.chunks_mut(sides[1]).zip(self.rows()) {
            for (cell, number) in cells.iter_mut().zip(row) {
                *cell = number.value;
            }
        }
        let notes =
            vec!["The lists are read as the rows of a table: a is the row, and b the column.".to_owned()];
        Ok(Values { notes, ..Values::of(Table { lows: vec![first as i64; 2], sides, cells }) })
    }

    /// All the numbers are values, wherever the lines break.
    fn sequence(&self, first: Option<u64>, tally: &mut Tally) -> Result<Values, Error> {
        self.refuse_other_than_sequence()?;
        let Scanned { numbers, offset, .. } = self.scanned;
        let offset = offset.unwrap_or(0);
        let early = offset.min(0).unsigned_abs() as usize;
        tally.hold(numbers.len() * size_of::<i64>())?;
        let kept = numbers.iter().skip(early).map(|number| number.value);
        let mut values = Values::sequence(first.unwrap_or(offset.max(0) as u64), kept)?;
        values.notes = left_out(early);
        let width = numbers.len() / self.count;
        if self.count > 2 && width > 2 && self.rows().all(|row| row.len() == width) {
            values.notes.push(format!(
                "The {} lines are read as one sequence. If they are the rows of a table, put each in brackets.",
                grouped(self.count as u64)
            ));
        }
        Ok(values)
    }

    fn refuse_other_than_sequence(&self) -> Result<(), Error> {
        let Scanned { source, numbers, late_label, first_line, .. } = self.scanned;
        if let Some(label) = late_label {
            let text = format!("{} stands inside the sequence", quoted(label));
            return Err(source.blame(label, text, "give one sequence, or a position with each value").into());
        }
        if let Some(number) = numbers.iter().find(|number| number.depth != numbers[0].depth) {
            return Err(self.scanned.blame(
                number,
                "this is not in the same brackets as the first value",
                HELP,
            ));
        }
        if self.counts_up(0) && self.width > 1 {
            let help = "give one position on each line, as in the CSV of a table, or rows in brackets";
            return Err(self.refuse("this looks like a grid with numbered rows", help));
        }
        if self.width > 1 || self.count <= 2 {
            return Ok(());
        }
        if let Some(row) = self.rows().find(|row| row.len() > 1) {
            let text = format!("this line has {}, but most have one", counted(row.len(), "number"));
            return Err(self.scanned.blame(
                &row[0],
                text,
                "fill in any empty column, or put the sequence on one line",
            ));
        }
        if self.counts_up(0) && numbers[0].depth == 0 && first_line.trim_end().ends_with([',', ';', ':', '='])
        {
            return Err(self.refuse("the column of values is empty", HELP));
        }
        Ok(())
    }
}

fn missing_cells(sides: &[usize], tally: &mut Tally) -> Result<Vec<i64>, Error> {
    let count = sides.iter().product();
    tally.hold(count * size_of::<i64>())?;
    Ok(vec![MISSING; count])
}

/// The note on so many values at negative positions.
fn left_out(count: usize) -> Vec<String> {
    match count {
        0 => Vec::new(),
        _ => vec![format!("A law starts at 0, so this leaves out {} before that.", counted(count, "value"))],
    }
}
