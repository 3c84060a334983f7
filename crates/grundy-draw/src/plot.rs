//! A table along one axis: a dot for each value.

use grundy::{Axis, Table, Winner, Worth};
use grundy_base::{Meter, Ticker};
use grundy_core::Measure;

use crate::canvas::{BYTES_A_PIXEL, SCALE, text_width};
use crate::colour::Colour;
use crate::frame::{Frame, LABEL, Scale, label};
use crate::{DrawError, Picture};

const WIDTH: f64 = 840.0;
const HEIGHT: f64 = 420.0;
/// Past this many, the dots are painted into one image, to keep the file small.
const MOST_DOTS: u64 = 3_000;

pub(crate) fn draw(table: &Table, axis: &Axis, title: &str, meter: &Meter) -> Result<Picture, DrawError> {
    let across = Scale { first: axis.first, last: axis.last };
    let mut ticker = Ticker::new(meter);
    let mut has_draws = false;
    let mut least = 0;
    let mut most = 1;
    for worth in table.worths() {
        ticker.spend(5)?;
        has_draws |= worth.winner() == Winner::Draw;
        // The number of a drawn outcome is 2, which is the height of a win once there are draws.
        least = least.min(i128::from(worth));
        most = most.max(i128::from(worth));
    }
    // Heights count from a round number below the least score. A draw lies between a loss and a win.
    let number = |worth: Worth| match worth {
        Worth::Outcome(Winner::Draw) => 1,
        Worth::Outcome(Winner::First) => 1 + i128::from(has_draws),
        _ => worth.into(),
    };
    let round = 10i128.pow(((most - least) / 2).max(1).ilog10());
    let floor = least.div_euclid(round) * round;
    let up = Scale { first: 0, last: u64::try_from(most - floor).unwrap_or(u64::MAX) };
    let height = (40.0 * (up.last as f64 + 1.0)).clamp(120.0, HEIGHT);
    // A margin keeps the dots of the least and the greatest value off the frame.
    let from_top = |value| 0.985 - 0.97 * up.place(value);
    let name = |height: u64| match floor + i128::from(height) {
        _ if table.has_outcomes() => (if height == 0 {
            "lost"
        } else if height < up.last {
            "drawn"
        } else {
            "won"
        })
        .to_owned(),
        number => format!("{}{}", if number < 0 { "-" } else { "" }, label(number.unsigned_abs() as u64)),
    };

    let mut frame = Frame::new(
        title,
        WIDTH,
        height,
        up.label_width().max(text_width(&name(0), LABEL).max(text_width(&name(1), LABEL))),
    );
    let area = frame.area;
    let ticks = up.ticks(height / 30.0);
    for y in ticks.iter().map(|&tick| area.y + height * from_top(tick)) {
        frame.canvas.line((area.x, y), (area.right(), y), Colour::GRID);
    }
    let dots = (axis.first..=axis.last).zip(table.cells()).filter_map(|(place, cell)| {
        let colour = match cell?.winner() {
            Winner::First => Colour::WON,
            Winner::Second => Colour::LOST,
            _ => Colour::DRAWN,
        };
        Some((across.place(place), from_top((number(cell?) - floor) as u64), colour))
    });
    if axis.count() <= MOST_DOTS {
        let radius = (0.4 * WIDTH / axis.count() as f64).clamp(2.2, 4.5);
        dots.for_each(|(x, y, colour)| {
            frame.canvas.dot((area.x + WIDTH * x, area.y + height * y), radius, colour)
        });
    } else {
        let [columns, rows] = [WIDTH, height].map(|side| (side * SCALE) as usize);
        let _lease =
            meter.lease((columns * rows) as u64 * (BYTES_A_PIXEL + size_of::<Option<Colour>>() as u64))?;
        let mut pixels = vec![None; columns * rows];
        for (x, y, colour) in dots {
            ticker.spend(30)?;
            let column = ((x * columns as f64) as usize).clamp(1, columns - 2);
            let row = (y * rows as f64) as usize;
            for line in pixels[(row - 1) * columns..].chunks_exact_mut(columns).take(3) {
                line[column - 1..=column + 1]
                    .iter_mut()
                    .filter(|p| **p != Some(Colour::LOST))
                    .for_each(|p| *p = Some(colour));
            }
        }
        frame.canvas.pixels(area, columns, &pixels)?;
    }
    let quantity = match table.measure() {
        Measure::Values => "value",
        Measure::Outcomes => "outcome",
        Measure::Scores => "score",
    };
    frame.left_axis(quantity, ticks.into_iter().map(|tick| (from_top(tick), name(tick))));
    frame.bottom_axis(&axis.name, across);
    let key_height = frame.outcome_key(Colour::WON, has_draws);
    Ok(frame.finish(key_height, None))
}
