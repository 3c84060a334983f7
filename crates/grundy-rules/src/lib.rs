//! Rules files: from Python source to machine code, and from there to Grundy values.
//!
//! This crate is internal and may change in any release. Depend on `grundy` instead.
//! docs/architecture.md follows a file through the modules below.

mod arith;
pub mod builtin;
mod check;
mod constant;
mod engine;
mod error;
mod eval;
mod formula;
mod ir;
mod jit;
mod layout;
pub mod limits;
mod lower;
mod positions;
mod rules;
mod runner;
mod source;
mod sweep;
mod tree;

pub use constant::Setting;
pub use engine::{Engine, Strategy, Tally};
pub use formula::Formula;
use grundy_core::{Error, Message, Source};
pub use positions::Positions;
pub use rules::Rules;
