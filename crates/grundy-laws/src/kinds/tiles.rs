//! Tables that are periodic along each coordinate, after a margin.

use crate::code::{Expr, Op, Stmt, give, item, joined, shifted, variable, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::Table;
use crate::words::listed;

const LARGEST_TILE: usize = 2_500;
const ROWS_SHOWN: usize = 24;
const MOST_LISTED: usize = 16;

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

    if let listed @ Some(_) = few_positions(subject, &tile, &repeats) {
        return listed;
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
    let lost = positions_with(&tile, 0);
    if subject.is_test() && is_short(&lost, &tile) {
        words.push(format!("and until it repeats, the first player loses only at {}", in_brackets(&lost)));
    } else {
        words.push(format!("and starts, with {} running fastest:", subject.names.last()?));
        words.extend(
            tile.cells.chunks(*sides.last()?).take(ROWS_SHOWN).map(|row| format!("  {}", listed(row))),
        );
    }
    Some(Fit::new(words, Form::Procedure(body), cost(&tile)))
}

fn cost(tile: &Table) -> u32 {
    8 + tile.len().isqrt() as u32 * 2
}

/// The law that one player wins everywhere but at a few positions.
fn few_positions(subject: &Subject, tile: &Table, repeats: &[Repeat]) -> Option<Fit> {
    if !subject.is_test() || repeats.iter().any(|repeat| repeat.period > 1) {
        return None;
    }
    let usual = *tile.cells.last()?;
    let rare = positions_with(tile, 1 - usual);
    let repeats =
        |position: &Vec<i64>| position.iter().enumerate().any(|(axis, at)| at + 1 == tile.end(axis));
    if !is_short(&rare, tile) || rare.iter().any(repeats) {
        return None;
    }
    let coordinates = subject.coordinates();
    let guard = |position: &Vec<i64>| {
        let tests = coordinates.iter().zip(position).map(|(coordinate, &at)| coordinate.equals(at));
        when(joined(Op::And, tests), [give(1 - usual)])
    };
    let body = rare.iter().map(guard).chain([give(usual)]).collect();
    let verb = if usual == 0 { "is" } else { "is not" };
    let test = format!("({}) {verb} one of {}", listed(&subject.names), in_brackets(&rare));
    Some(Fit::new(vec![subject.sentence(test)], Form::Procedure(body), cost(tile)))
}

fn positions_with(tile: &Table, value: i64) -> Vec<Vec<i64>> {
    let entries = tile.entries().filter(|entry| entry.1 == value);
    entries.map(|(point, _)| point[..tile.axes()].to_vec()).collect()
}

/// Whether a list of these positions is easier to read than their tile.
fn is_short(positions: &[Vec<i64>], tile: &Table) -> bool {
    (1..=MOST_LISTED.min(tile.len() / 4)).contains(&positions.len())
}

fn in_brackets(positions: &[Vec<i64>]) -> String {
    listed(positions.iter().map(|position| format!("({})", listed(position))))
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
