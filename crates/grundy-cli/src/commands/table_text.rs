//! A table as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use grundy::{Axis, Nimber, Table};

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

pub(super) fn csv(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    table.axes().iter().try_for_each(|axis| write!(out, "{},", axis.name))?;
    writeln!(out, "{}", if table.has_outcomes() { "wins" } else { "value" })?;
    let mut values = table.values();
    each_point(&table.axes().iter().collect::<Vec<_>>(), |point| {
        point.iter().try_for_each(|coordinate| write!(out, "{coordinate},"))?;
        writeln!(out, "{}", values.next().unwrap_or_default())
    })
}

/// One a line along one axis, and a line for each row along more.
pub(super) fn values(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let row = if let [_, .., last] = varying(table)[..] { last.count() } else { 1 };
    (1..)
        .zip(table.values())
        .try_for_each(|(count, value)| write!(out, "{value}{}", if count % row == 0 { '\n' } else { ' ' }))
}

pub(super) fn bfile(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    (varying(table)[0].first..)
        .zip(table.values())
        .try_for_each(|(index, value)| writeln!(out, "{index} {value}"))
}

/// A grid for the last two axes, repeated for each point of the others. Lost positions stand out if
/// there is colour, and outcomes are `W` and `L`.
pub(super) fn aligned(out: &mut dyn Write, table: &Table, colour: bool) -> io::Result<()> {
    let styled = |style| if colour { style } else { Style::new() };
    let widest = digits(table.values().max().unwrap_or_default().0);
    let mut grid = Grid {
        out,
        lost: styled(LOST),
        heading: styled(HEADING),
        outcomes: table.has_outcomes(),
        margin: 0,
        cell: 0,
    };
    let mut values = table.values();
    match varying(table)[..] {
        [ref outer @ .., rows, columns] => {
            let corner = format!("{}\\{}", rows.name, columns.name);
            (grid.margin, grid.cell) =
                (digits(rows.last).max(corner.chars().count()), widest.max(digits(columns.last)));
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
            (grid.margin, grid.cell) = (digits(axis.last).max(axis.name.chars().count()), widest.max(3));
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
    outcomes: bool,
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

    fn row(&mut self, label: u64, skipped: usize, values: impl Iterator<Item = Nimber>) -> io::Result<()> {
        let Self { lost, heading, margin, cell, .. } = *self;
        let padding = " ".repeat(margin - digits(label));
        write!(self.out, "{heading}{padding}{label} |{heading:#}{}", " ".repeat(skipped * (cell + 1)))?;
        for value in values {
            match (value.0, self.outcomes) {
                (0, outcomes) => {
                    write!(self.out, " {lost}{:>cell$}{lost:#}", if outcomes { "L" } else { "0" })?
                }
                (_, true) => write!(self.out, " {:>cell$}", "W")?,
                (value, false) => write!(self.out, " {value:>cell$}")?,
            }
        }
        writeln!(self.out)
    }
}
