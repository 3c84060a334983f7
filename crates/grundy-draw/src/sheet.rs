//! A page of panels, each with a heading and figures side by side.

use grundy_base::Meter;

use crate::canvas::{Anchor, Canvas, Rect, shortened, text_width};
use crate::colour::Colour;
use crate::frame::LABEL;
use crate::{DrawError, Picture};

const HEADING: f64 = 15.0;
const LONGEST_HEADING: usize = 100;
const GAP: f64 = 24.0;
/// The room above the figures of a panel, and below them.
const ABOVE: f64 = 30.0;
const BELOW: f64 = 22.0;
const MOST_PANELS: usize = 400;
/// The most area, in square units, so that a PNG stays within a gigabyte of pixels.
const LARGEST: f64 = 50e6;

pub(crate) trait Figure {
    /// Its width and height.
    fn size(&self) -> (f64, f64);

    fn draw(&self, canvas: &mut Canvas, area: Rect, meter: &Meter) -> Result<(), DrawError>;
}

pub(crate) struct Panel<'a> {
    pub heading: &'a str,
    /// Each with its caption.
    pub figures: Vec<(&'a str, Box<dyn Figure + 'a>)>,
}

impl Panel<'_> {
    fn heading(&self) -> String {
        shortened(self.heading, LONGEST_HEADING)
    }

    fn widths(&self) -> impl Iterator<Item = f64> {
        self.figures
            .iter()
            .map(|(caption, figure)| figure.size().0.max(0.85 * text_width(caption, LABEL)).ceil() + GAP)
    }

    /// With the gap to its right and below it.
    fn size(&self) -> (f64, f64) {
        let height = self.figures.iter().map(|(_, figure)| figure.size().1).fold(0.0, f64::max);
        let width = self.widths().sum::<f64>().max(0.88 * text_width(&self.heading(), HEADING) + GAP);
        (width.ceil(), (ABOVE + height + BELOW + GAP).ceil())
    }
}

pub(crate) fn draw(panels: &[Panel], meter: &Meter) -> Result<Picture, DrawError> {
    let (width, height) =
        panels.iter().map(Panel::size).fold((1.0, 1.0), |a: (f64, f64), b| (a.0.max(b.0), a.1.max(b.1)));
    let most = MOST_PANELS.min((LARGEST / (width * height)) as usize).max(1);
    if panels.len() > most {
        return Err(DrawError::TooMany(most, "boards of this size"));
    }
    let across =
        ((panels.len() as f64 * height / width).sqrt().round() as usize).clamp(1, panels.len().max(1));
    let mut canvas = Canvas::default();
    let mut lease = meter.empty_lease();
    for (at, panel) in panels.iter().enumerate() {
        let mut x = GAP + (at % across) as f64 * width;
        let top = GAP + (at / across) as f64 * height;
        canvas.text((x, top + 6.0), Anchor::Start, HEADING, Colour::INK, &panel.heading());
        for ((caption, figure), advance) in panel.figures.iter().zip(panel.widths()) {
            let area = Rect { x, y: top + ABOVE, width: figure.size().0, height: figure.size().1 };
            let mut shapes = Canvas::default();
            figure.draw(&mut shapes, area, meter)?;
            meter.check()?;
            lease.resize(lease.bytes() + shapes.bytes())?;
            canvas.append(shapes);
            canvas.text((x, area.bottom() + 14.0), Anchor::Start, LABEL, Colour::FAINT_INK, caption);
            x += advance;
        }
    }
    let title = match panels {
        [only] => only.heading(),
        _ => format!("{} boards", panels.len()),
    };
    Ok(canvas.finish(
        GAP + across as f64 * width,
        GAP + panels.len().div_ceil(across) as f64 * height,
        &title,
    ))
}
