//! A table along one axis: a dot for each value.

use grundy::{Axis, Table};

use crate::canvas::{SCALE, text_width};
use crate::colour::Colour;
use crate::frame::{Frame, LABEL, Scale, label};
use crate::{DrawError, Picture};

const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 420.0;
/// Past this many, the dots are painted into one image, to keep the file small.
const MOST_DOTS: u64 = 3_000;

pub(crate) fn draw(table: &Table, axis: &Axis, title: &str) -> Result<Picture, DrawError> {
    let across = Scale { first: axis.first, last: axis.last };
    let up = Scale { first: 0, last: table.values().max().map_or(1, |most| most.0.max(1)) };
    let height = (40.0 * (up.last as f64 + 1.0)).clamp(120.0, HEIGHT);
    // A margin keeps the dots of the least and the greatest value off the frame.
    let from_top = |value| 0.985 - 0.97 * up.place(value);
    let name =
        |value| if table.has_outcomes() { ["lost", "won"][value as usize].to_owned() } else { label(value) };

    let mut frame = Frame::new(title, WIDTH, height, up.label_width().max(text_width(&name(0), LABEL)));
    let (area, ticks) = (frame.area, up.ticks(height / 30.0));
    for y in ticks.iter().map(|&tick| area.y + height * from_top(tick)) {
        frame.canvas.line((area.x, y), (area.right(), y), Colour::GRID);
    }
    let dots = (axis.first..=axis.last).zip(table.values()).map(|(place, value)| {
        (across.place(place), from_top(value.0), if value.is_zero() { Colour::LOST } else { Colour::WON })
    });
    if axis.count() <= MOST_DOTS {
        let radius = (0.4 * WIDTH / axis.count() as f64).clamp(2.2, 4.5);
        dots.for_each(|(x, y, colour)| {
            frame.canvas.dot((area.x + WIDTH * x, area.y + height * y), radius, colour)
        });
    } else {
        let [columns, rows] = [WIDTH, height].map(|side| (side * SCALE) as usize);
        let mut pixels = vec![None; columns * rows];
        for (x, y, colour) in dots {
            let (column, row) =
                (((x * columns as f64) as usize).clamp(1, columns - 2), (y * rows as f64) as usize);
            for line in pixels[(row - 1) * columns..].chunks_exact_mut(columns).take(3) {
                line[column - 1..=column + 1]
                    .iter_mut()
                    .filter(|p| **p != Some(Colour::LOST))
                    .for_each(|p| *p = Some(colour));
            }
        }
        frame.canvas.pixels(area, columns, &pixels)?;
    }
    let quantity = if table.has_outcomes() { "outcome" } else { "value" };
    frame.left_axis(quantity, ticks.into_iter().map(|tick| (from_top(tick), name(tick))));
    frame.bottom_axis(&axis.name, across);
    frame.key(0, Colour::WON, "won");
    frame.key(1, Colour::LOST, "lost");
    Ok(frame.finish(42.0, None))
}
