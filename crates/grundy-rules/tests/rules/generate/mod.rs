//! Random rules files.

mod anything;
mod general;
mod lines;

pub use anything::anything;
pub use general::general;
pub use lines::lines;

fn pick<T: Copy>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn indented(block: &str) -> String {
    block.lines().map(|line| format!("    {line}\n")).collect()
}
