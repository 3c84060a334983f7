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
mod foreign;
mod formula;
mod general;
mod ir;
mod jit;
mod layout;
mod library;
pub mod limits;
mod literal;
mod lower;
mod numbers;
mod position;
mod positions;
mod rules;
mod runner;
mod setting;
mod slow;
mod source;
mod sweep;
mod tree;
mod walk;

pub use engine::{Engine, Strategy, Tally};
pub use foreign::{Foreign, Report};
pub use formula::{Formula, FormulaRunner, Purpose};
pub use general::{Best, General, Play, Worth};
use grundy_core::{Error, Message, Source};
pub use ir::octal::Takes;
pub use position::{Coordinate, Position};
pub use positions::Positions;
pub use rules::Rules;
pub use setting::Setting;
