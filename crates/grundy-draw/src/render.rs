//! From SVG to PNG, within a budget.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use grundy_base::Meter;
use resvg::tiny_skia::Transform;
use resvg::usvg;

use crate::DrawError;
use crate::canvas::{BYTES_A_PIXEL, SCALE, blank, failed};

/// What the renderer's trees hold for one shape, and for one text with the outlines of its letters.
const BYTES_A_SHAPE: u64 = 1_500;
const BYTES_A_TEXT: u64 = 6_000;
/// An image inside the picture is decoded and copied before it is painted.
const BYTES_AN_IMAGE_PIXEL: u64 = 8;
const STACK_BYTES: usize = 2 << 20;
const POLL: Duration = Duration::from_millis(10);

/// The renderer cannot be interrupted, so it runs on a thread that is left to end by itself if the request
/// must stop.
pub(crate) fn png(svg: Arc<str>, meter: &Meter) -> Result<Vec<u8>, DrawError> {
    let (sender, rendered) = mpsc::channel();
    let its_meter = meter.clone();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread
        .spawn(move || _ = sender.send(render(&svg, &its_meter)))
        .map_err(|_| meter.out_of_memory(STACK_BYTES as u64))?;
    loop {
        meter.check()?;
        match rendered.recv_timeout(POLL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(stopped) => return Err(failed(stopped)),
        }
    }
}

fn render(svg: &str, meter: &Meter) -> Result<Vec<u8>, DrawError> {
    let count = |tag: &str| svg.matches(tag).count() as u64;
    let tree_bytes = 2 * svg.len() as u64 + BYTES_A_SHAPE * count("/>") + BYTES_A_TEXT * count("<text");
    let _tree = meter.lease(tree_bytes)?;
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    let tree = usvg::Tree::from_str(svg, &options).map_err(failed)?;

    let pixels = |side: f32| (f64::from(side) * SCALE) as usize;
    let width = pixels(tree.size().width());
    let height = pixels(tree.size().height());
    let pixel_bytes = BYTES_A_PIXEL * (width * height) as u64;
    let _pixels = meter.lease(pixel_bytes + BYTES_AN_IMAGE_PIXEL * largest_image(tree.root()))?;
    let mut pixmap = blank(width, height)?;
    resvg::render(&tree, Transform::from_scale(SCALE as f32, SCALE as f32), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(failed)
}

/// The most pixels of any image in a group.
fn largest_image(group: &usvg::Group) -> u64 {
    let pixels = |node: &usvg::Node| match node {
        usvg::Node::Group(inner) => largest_image(inner),
        usvg::Node::Image(image) => (image.size().width() * image.size().height()) as u64,
        usvg::Node::Path(_) | usvg::Node::Text(_) => 0,
    };
    group.children().iter().map(pixels).max().unwrap_or(0)
}
