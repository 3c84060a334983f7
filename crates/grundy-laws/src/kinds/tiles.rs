//! Tables that are periodic along each coordinate, after a margin.

use crate::fit::{Fit, Subject, linear, list};
use crate::guess::listed;
use crate::table::Table;

const LARGEST_TILE: usize = 2_500;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    tiled(subject).into_iter().collect()
}

/// The margin and the period along an axis.
fn repeat(table: &Table, axis: usize) -> Option<(usize, usize)> {
    (1..=table.sides[axis] / 3).find_map(|period| {
        let mut margin = 0;
        for (mut point, value) in table.entries().rev() {
            let offset = (point[axis] - table.lows[axis]) as usize;
            point[axis] += period as i64;
            if table.get(&point).is_some_and(|later| later != value) {
                margin = margin.max(offset + 1);
                (margin + 2 * period < table.sides[axis] && 3 * margin <= table.sides[axis]).then_some(())?;
            }
        }
        Some((margin, period))
    })
}

fn tiled(subject: &Subject) -> Option<Fit> {
    let table = subject.table;
    let repeats: Vec<_> = (0..table.axes()).map(|axis| repeat(table, axis)).collect::<Option<_>>()?;
    let sides: Vec<_> = repeats.iter().map(|(margin, period)| margin + period).collect();
    let tile = Some(table.corner(&sides))
        .filter(|tile| tile.len() <= LARGEST_TILE && tile.entries().count() == tile.len())?;
    let (mut words, mut body) = (Vec::new(), list("TILE", tile.cells.clone()) + "index = 0\n");
    for (axis, (name, &(margin, period))) in subject.names.iter().zip(&repeats).enumerate() {
        let (low, start) = (table.lows[axis], table.lows[axis] + margin as i64);
        words.push(format!("{} has period {period} in {name}, from {name} = {start}", subject.head()));
        let [offset, past] = [low, start].map(|origin| linear(&[(1, name)], -origin));
        let place = match margin {
            0 => format!("({past}) % {period}"),
            _ => format!("min({offset}, {margin} + max({past}, 0) % {period})"),
        };
        body += &format!("index = {} * index + {place}\n", sides[axis]);
    }
    words.push(format!("and starts, with {} running fastest:", subject.names.last()?));
    words.extend(tile.cells.chunks(*sides.last()?).take(24).map(|row| format!("  {}", listed(row))));
    Some(Fit::new(words, body + "return TILE[index]", 8 + tile.len().isqrt() as u32 * 2))
}
