//! Tables that are periodic along each coordinate, after a margin.

use crate::code::{Expr, Stmt, give, item, shifted, variable};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::Table;
use crate::words::listed;

const LARGEST_TILE: usize = 2_500;
const ROWS_SHOWN: usize = 24;

#[derive(Clone, Copy)]
struct Repeat {
    margin: usize,
    period: usize,
}

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    let table = subject.table;
    let repeats: Vec<_> = (0..table.axes()).map(|axis| repeat(table, axis)).collect::<Option<_>>()?;
    let sides: Vec<_> = repeats.iter().map(|repeat| repeat.margin + repeat.period).collect();
    let tile = table.corner(&sides);
    if tile.len() > LARGEST_TILE || tile.has_gaps() {
        return None;
    }

    let index = &variable("index");
    let mut words = Vec::new();
    let mut body = vec![Stmt::List("TILE", tile.cells.clone()), index.assign(0)];
    for (axis, Repeat { margin, period }) in repeats.into_iter().enumerate() {
        let x = &subject.coordinate(axis);
        let low = table.lows[axis];
        let start = low + margin as i64;
        words.push(format!("{} has period {period} in {x}, from {x} = {start}", subject.head()));
        let past_margin = shifted(x, -start);
        let place = match margin {
            0 => past_margin % period as i64,
            _ => shifted(x, -low).min(Expr::from(margin as i64) + past_margin.max(0) % period as i64),
        };
        body.push(index.assign(Expr::from(sides[axis] as i64) * index + place));
    }
    body.push(give(item("TILE", index)));
    words.push(format!("and starts, with {} running fastest:", subject.names.last()?));
    words.extend(tile.cells.chunks(*sides.last()?).take(ROWS_SHOWN).map(|row| format!("  {}", listed(row))));
    Some(Fit::new(words, Form::Procedure(body), 8 + tile.len().isqrt() as u32 * 2))
}

/// The shortest period along an axis. [`grundy_core::repetitions`] cannot find it, since one period must suit
/// every line of the table at once, and missing points match anything.
fn repeat(table: &Table, axis: usize) -> Option<Repeat> {
    let side = table.sides[axis];
    (1..=side / 3).find_map(|period| {
        let mut margin = 0;
        for (mut point, value) in table.entries().rev() {
            let offset = (point[axis] - table.lows[axis]) as usize;
            point[axis] += period as i64;
            if table.get(&point).is_some_and(|later| later != value) {
                margin = margin.max(offset + 1);
                if margin + 2 * period >= side || 3 * margin > side {
                    return None;
                }
            }
        }
        Some(Repeat { margin, period })
    })
}
