//! A table as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use grundy::{Axis, Coordinate, Table, Winner, Worth};
use grundy_core::Measure;

const LOST: Style = AnsiColor::Yellow.on_default().bold().invert();
const HEADING: Style = Style::new().dimmed();
/// A table along one axis is folded into rows of twenty values if they fit in this, or else of ten.
const LINE_WIDTH: usize = 100;

/// Calls `visit` with each point of some axes, the last running fastest.
fn each_point(axes: &[&Axis], mut visit: impl FnMut(&[u64]) -> io::Result<()>) -> io::Result<()> {
    let mut point: Vec<u64> = axes.iter().map(|axis| axis.first).collect();
    loop {
        visit(&point)?;
        let Some(stepped) = (0..axes.len()).rfind(|&index| point[index] < axes[index].last) else {
            return Ok(());
        };
        point[stepped] += 1;
        (stepped + 1..axes.len()).for_each(|index| point[index] = axes[index].first);
    }
}

/// The axes that have more than one value, or the last if there are none.
fn varying(table: &Table) -> Vec<&Axis> {
    let varying: Vec<_> = table.axes().iter().filter(|axis| axis.count() > 1).collect();
    if varying.is_empty() { table.axes().last().into_iter().collect() } else { varying }
}

/// The entries of an array are one field, with spaces between them.
pub(super) fn csv(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let heading = match table.measure() {
        Measure::Values => "value",
        Measure::Outcomes => "wins",
        Measure::Scores => "score",
    };
    if let Some(shaped) = table.shaped_coordinate() {
        return shaped_csv(out, table, [shaped, heading]);
    }
    table.axes().iter().try_for_each(|axis| write!(out, "{},", axis.name))?;
    writeln!(out, "{heading}")?;
    for (point, worth) in table.points().zip(table.worths()) {
        let (fields, entries) = point.integers().unwrap_or_default().split_at(table.axes().len() - 1);
        fields.iter().try_for_each(|field| write!(out, "{field},"))?;
        entries
            .iter()
            .zip(0..)
            .try_for_each(|(entry, at)| write!(out, "{}{entry}", if at > 0 { " " } else { "" }))?;
        writeln!(out, ",{}", i128::from(worth))?;
    }
    Ok(())
}

/// A string is a field as it stands, and a tree or a grid is its Python literal.
fn shaped_csv(out: &mut dyn Write, table: &Table, last_headings: [&str; 2]) -> io::Result<()> {
    // The writer's own conversion would hide a closed pipe, which is no failure.
    let cause = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    };
    let field = |coordinate| match coordinate {
        Coordinate::Text(text) => text,
        other => other.to_string(),
    };
    let mut writer = csv::Writer::from_writer(out);
    let leading = table.leading_axes().iter().map(|axis| axis.name.as_str());
    writer.write_record(leading.chain(last_headings)).map_err(cause)?;
    for (point, worth) in table.points().zip(table.worths()) {
        let fields = point.coordinates().into_iter().map(field);
        writer.write_record(fields.chain([i128::from(worth).to_string()])).map_err(cause)?;
    }
    writer.flush()
}

/// A line for each row of a whole grid, and otherwise one a line.
pub(super) fn values(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let row = match &varying(table)[..] {
        [_, .., last] if table.has_no_gaps() => last.count(),
        _ => 1,
    };
    let total = table.worths().len() as u64;
    (1..).zip(table.worths()).try_for_each(|(count, worth)| {
        let end = if count % row == 0 || count == total { '\n' } else { ' ' };
        // An i128 takes several times as long to print.
        if let Worth::Value(value) = worth {
            write!(out, "{value}{end}")
        } else {
            write!(out, "{}{end}", i128::from(worth))
        }
    })
}

/// The index and the worth of each point of a table along one axis.
fn terms(table: &Table) -> impl Iterator<Item = (u64, Worth)> {
    let indexed = (varying(table)[0].first..).zip(table.cells());
    indexed.filter_map(|(index, cell)| Some((index, cell?))).take(table.worths().len())
}

pub(super) fn bfile(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    terms(table).try_for_each(|(index, worth)| writeln!(out, "{index} {}", i128::from(worth)))
}

pub(super) fn bfile_skips_indices(table: &Table) -> bool {
    let next_terms = terms(table).skip(1);
    !table.has_no_gaps() && terms(table).zip(next_terms).any(|((index, _), (next, _))| next != index + 1)
}

/// A line for each point, with its worth or without.
pub(super) fn listed(out: &mut dyn Write, table: &Table, with_worths: bool) -> io::Result<()> {
    if table.worths().len() == 0 {
        return writeln!(out, "None of these positions is {}.", if with_worths { "kept" } else { "lost" });
    }
    let width = if with_worths { widest_point(table).clamp(3, 60) } else { 0 };
    table.points().zip(table.worths()).try_for_each(|(point, worth)| {
        if with_worths { writeln!(out, "{point:width$} {}", shown(worth)) } else { writeln!(out, "{point}") }
    })
}

/// The characters to allow for a point, with a space after it.
fn widest_point(table: &Table) -> usize {
    if table.shaped_coordinate().is_some() {
        return 1 + table.points().map(|point| point.to_string().chars().count()).max().unwrap_or(0);
    }
    let entries = table.lengths().map_or(1, |lengths| lengths.last as usize) + table.axes().len() - 1;
    entries * (1 + digits(table.axes().iter().map(|axis| axis.last).max().unwrap_or(0)))
}

fn shown(worth: Worth) -> String {
    match worth {
        Worth::Outcome(Winner::First) => "W".to_owned(),
        Worth::Outcome(Winner::Second) => "L".to_owned(),
        Worth::Outcome(_) => "D".to_owned(),
        _ => i128::from(worth).to_string(),
    }
}

/// A grid for the last two axes, repeated for each point of the others. Lost positions stand out if
/// there is colour, and outcomes are `W`, `L` and `D`. A point that was left out is a dot.
pub(super) fn aligned(out: &mut dyn Write, table: &Table, colour: bool) -> io::Result<()> {
    let styled = |style| if colour { style } else { Style::new() };
    let numbers = table.worths().map(i128::from);
    let widest = [numbers.clone().min(), numbers.max()]
        .map(|end| end.unwrap_or(0).to_string().len())
        .into_iter()
        .max()
        .unwrap_or(1);
    let mut grid = Grid { out, lost: styled(LOST), heading: styled(HEADING), margin: 0, cell: 0 };
    let mut values = table.cells();
    match varying(table)[..] {
        [ref outer @ .., rows, columns] => {
            let corner = format!("{}\\{}", rows.name, columns.name);
            grid.margin = digits(rows.last).max(corner.chars().count());
            grid.cell = widest.max(digits(columns.last));
            let mut gap = "";
            each_point(outer, |point| {
                let place: Vec<_> =
                    outer.iter().zip(point).map(|(axis, value)| format!("{} = {value}", axis.name)).collect();
                if !place.is_empty() {
                    writeln!(grid.out, "{}{}", std::mem::replace(&mut gap, "\n"), place.join(", "))?;
                }
                grid.header(&corner, (columns.first..=columns.last).map(|column| column.to_string()))?;
                (rows.first..=rows.last)
                    .try_for_each(|row| grid.row(row, 0, values.by_ref().take(columns.count() as usize)))
            })
        }
        [axis] => {
            grid.margin = digits(axis.last).max(axis.name.chars().count());
            grid.cell = widest.max(3);
            let fold = if grid.margin + 20 * (grid.cell + 1) < LINE_WIDTH { 20 } else { 10 };
            let start = axis.first - axis.first % fold;
            grid.header(&axis.name, (0..fold.min(axis.last - start + 1)).map(|offset| format!("+{offset}")))?;
            (start..=axis.last).step_by(fold as usize).try_for_each(|row| {
                let skipped = axis.first.saturating_sub(row);
                grid.row(row, skipped as usize, values.by_ref().take((fold - skipped) as usize))
            })
        }
        [] => Ok(()),
    }
}

fn digits(number: u64) -> usize {
    number.max(1).ilog10() as usize + 1
}

struct Grid<'a> {
    out: &'a mut dyn Write,
    lost: Style,
    heading: Style,
    /// The widths of the row labels and of a cell.
    margin: usize,
    cell: usize,
}

impl Grid<'_> {
    fn header(&mut self, corner: &str, mut columns: impl Iterator<Item = String>) -> io::Result<()> {
        let Self { heading, margin, cell, .. } = *self;
        let padding = " ".repeat(margin - corner.chars().count());
        write!(self.out, "{heading}{padding}{corner} |")?;
        let count =
            columns.try_fold(0, |count, column| write!(self.out, " {column:>cell$}").map(|()| count + 1))?;
        writeln!(self.out, "\n{}+{}{heading:#}", "-".repeat(margin + 1), "-".repeat(count * (cell + 1)))
    }

    fn row(
        &mut self,
        label: u64,
        skipped: usize,
        values: impl Iterator<Item = Option<Worth>>,
    ) -> io::Result<()> {
        let Self { lost, heading, margin, cell, .. } = *self;
        let padding = " ".repeat(margin - digits(label));
        write!(self.out, "{heading}{padding}{label} |{heading:#}{}", " ".repeat(skipped * (cell + 1)))?;
        for value in values {
            match value {
                Some(worth) if worth.winner() == Winner::Second => {
                    write!(self.out, " {lost}{:>cell$}{lost:#}", shown(worth))?
                }
                _ => write!(self.out, " {:>cell$}", value.map_or(".".to_owned(), shown))?,
            }
        }
        writeln!(self.out)
    }
}
