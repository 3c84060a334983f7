//! Random rules files.

mod anything;
mod containers;
mod floats;
mod general;
mod lines;
mod loops;
mod sharing;

pub use anything::anything;
pub use containers::containers;
pub use floats::floats;
pub use general::general;
pub use lines::lines;
pub use loops::{Yields, loops};
pub use sharing::sharing;

fn pick<T: Copy>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn indented(block: &str) -> String {
    block.lines().map(|line| format!("    {line}\n")).collect()
}

/// Replaces each `$` and its letter by one of the `templates` for that letter: a leaf, or another form.
fn fill(
    random: &mut fastrand::Rng,
    templates: fn(char) -> [&'static str; 2],
    template: &str,
    depth: u8,
) -> String {
    let mut pieces = template.trim().split('$');
    let start = pieces.next().unwrap().to_owned();
    pieces.fold(start, |text, piece| {
        let forms = templates(piece.chars().next().unwrap())[usize::from(depth > 0 && random.u8(..5) < 2)];
        let form = pick(random, &forms.split('¦').collect::<Vec<_>>());
        let filled = fill(random, templates, form, depth.saturating_sub(1));
        // A sign or a comparison must not bind to what is round it.
        let filled =
            if filled.starts_with('-') || filled.starts_with("n >") { format!("({filled})") } else { filled };
        text + &filled + &piece[1..]
    })
}
