//! Running and judging other programs.
//!
//! This crate is internal and may change in any release.

#![forbid(unsafe_code)]

mod game;
mod hunt;
mod judge;
mod process;
mod schedule;

pub use game::GameTests;
pub use grundy_contest::Tests;
pub use hunt::{Counterexample, Hunt, Report};
pub use judge::{Judge, Match, Turn};
pub use process::{Fault, Program, Verdict};
pub use schedule::inputs;
