//! A table along two axes, laid out as the text table is: the first runs down and the second across.

use grundy::{Axis, Table};

use crate::canvas::{Anchor, Rect, SCALE, text_width};
use crate::colour::Colour;
use crate::frame::{Frame, Scale, label};
use crate::{DrawError, Picture};

/// The most pixels of a PNG that the cells take up, each way.
const MOST_PIXELS: u64 = 1_600;
const LARGEST_CELL: u64 = 72;
/// A side that would be thinner than this is stretched.
const LEAST_PIXELS: u64 = 240;
/// Below this share of the table, a lost position colours its whole pixel, or it would fade away.
const FEW_LOST: f64 = 0.01;
/// So few lost positions are drawn at least this many pixels wide.
const LEAST_MARK: u64 = 4;

/// How the cells of one axis become pixels. Both are whole numbers, so that no moiré appears.
#[derive(Clone, Copy)]
struct Side {
    cells_a_block: u64,
    blocks: usize,
    pixels_a_block: u64,
}

impl Side {
    fn new(cells: u64, pixels_a_cell: u64) -> Self {
        let cells_a_block = cells.div_ceil(MOST_PIXELS);
        let blocks = cells.div_ceil(cells_a_block);
        let stretched = (LEAST_PIXELS / blocks).min(LARGEST_CELL);
        let own =
            if pixels_a_cell > 1 { pixels_a_cell } else { (MOST_PIXELS / blocks / 2).clamp(1, LARGEST_CELL) };
        Self { cells_a_block, blocks: blocks as usize, pixels_a_block: own.max(stretched) }
    }

    fn length(self) -> f64 {
        (self.blocks as u64 * self.pixels_a_block) as f64 / SCALE
    }
}

/// The cells that share a pixel.
#[derive(Clone, Copy, Default)]
struct Block {
    lost: u32,
    won: u32,
    total: f64,
}

pub(crate) fn draw(table: &Table, rows: &Axis, columns: &Axis, title: &str) -> Result<Picture, DrawError> {
    let pixels_a_cell = (MOST_PIXELS / rows.count().max(columns.count())).min(LARGEST_CELL);
    let [down, across] = [rows, columns].map(|axis| Side::new(axis.count(), pixels_a_cell));
    let (mut blocks, mut values) = (vec![Block::default(); down.blocks * across.blocks], table.values());
    let (mut most, mut lost) = (1, 0u64);
    for row in 0..rows.count() {
        let line = &mut blocks[(row / down.cells_a_block) as usize * across.blocks..];
        for (column, value) in (0..columns.count()).zip(&mut values) {
            let block = &mut line[(column / across.cells_a_block) as usize];
            *if value.is_zero() { &mut block.lost } else { &mut block.won } += 1;
            block.total += value.0 as f64;
            (most, lost) = (most.max(value.0), lost + u64::from(value.is_zero()));
        }
    }
    let few_lost = (lost as f64) < FEW_LOST * table.values().len() as f64;
    let shade = |value: f64| Colour::ramp(if most == 1 { 0.15 } else { (value - 1.0) / (most - 1) as f64 });
    let colour = |block: &Block| match block {
        Block { lost: 1.., .. } if few_lost || block.won == 0 => Colour::LOST,
        _ => shade(block.total / f64::from(block.won))
            .towards(Colour::LOST, f64::from(block.lost) / f64::from(block.lost + block.won)),
    };
    let mut colours: Vec<_> = blocks.iter().map(|block| Some(colour(block))).collect();
    let enlarged = few_lost && down.pixels_a_block.max(across.pixels_a_block) < LEAST_MARK;
    if enlarged {
        let reach = (LEAST_MARK / 2 / across.pixels_a_block).max(1) as usize;
        let around = |at: usize, blocks: usize| at.saturating_sub(reach)..blocks.min(at + reach + 1);
        for index in (0..blocks.len()).filter(|&index| blocks[index].lost > 0) {
            for row in around(index / across.blocks, down.blocks) {
                colours[row * across.blocks..][around(index % across.blocks, across.blocks)]
                    .fill(Some(Colour::LOST));
            }
        }
    }

    let [row_scale, column_scale] = [rows, columns].map(|axis| Scale { first: axis.first, last: axis.last });
    let mut frame = Frame::new(title, across.length(), down.length(), row_scale.label_width());
    frame.canvas.pixels(frame.area, across.blocks, &colours)?;
    let cell = pixels_a_cell as f64 / SCALE;
    let size = (0.45 * cell).min(13.0).min((cell - 3.0) / text_width(&most.to_string(), 1.0));
    if size >= 7.0 && !table.has_outcomes() {
        for (index, (value, colour)) in (0..).zip(table.values().zip(colours.iter().flatten())) {
            let x =
                frame.area.x + frame.area.width * column_scale.place(columns.first + index % columns.count());
            let y = frame.area.y + frame.area.height * row_scale.place(rows.first + index / columns.count());
            frame.canvas.text((x, y), Anchor::Middle, size, colour.lettering(), &value.to_string());
        }
    }
    let ticks = row_scale.ticks(frame.area.height / 30.0);
    frame.left_axis(&rows.name, ticks.into_iter().map(|tick| (row_scale.place(tick), label(tick))));
    frame.bottom_axis(&columns.name, column_scale);
    let key_height = key(&mut frame, table, most, shade)?;

    let mut notes = Vec::new();
    if down.cells_a_block * across.cells_a_block > 1 {
        notes.push(format!("Each pixel mixes {} × {} positions.", down.cells_a_block, across.cells_a_block));
    }
    notes.extend(enlarged.then(|| "Lost positions are drawn enlarged.".to_owned()));
    Ok(frame.finish(key_height, Some(&*notes.join(" ")).filter(|note| !note.is_empty())))
}

/// Draws the key, and returns its height.
fn key(frame: &mut Frame, table: &Table, most: u64, shade: impl Fn(f64) -> Colour) -> Result<f64, DrawError> {
    if table.has_outcomes() {
        frame.key(0, Colour::LOST, "lost");
        frame.key(1, shade(1.0), "won");
        return Ok(42.0);
    }
    frame.key(0, Colour::LOST, "0 (lost)");
    let (scale, steps) = (Scale { first: 1, last: most }, most.min(256));
    let bar: Rect = frame.key_patch(26.0, (20.0 * most as f64).min(220.0));
    let value = |step: u64| 1.0 + (most - 1) as f64 * step as f64 / (steps - 1).max(1) as f64;
    frame.canvas.pixels(bar, 1, &(0..steps).map(|step| Some(shade(value(step)))).collect::<Vec<_>>())?;
    let clear_of_ends = |&tick: &u64| most <= 11 || (0.09..0.91).contains(&scale.place(tick));
    let mut ticks: Vec<u64> =
        scale.ticks(if most <= 11 { 11.0 } else { 6.0 }).into_iter().filter(clear_of_ends).collect();
    ticks.extend([1, most].into_iter().filter(|_| most > 11));
    for tick in ticks {
        frame.key_label(bar.y + (bar.height * scale.place(tick)).max(6.0), &label(tick));
    }
    Ok(bar.height + 26.0)
}
