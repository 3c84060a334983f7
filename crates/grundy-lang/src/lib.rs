//! What a rules file means: its names, its tree, the evaluator and the library.
//!
//! The evaluator defines the language. Everything faster must agree with it, or give up.
//! This crate is internal and may change in any release. Depend on `grundy` instead.

pub mod arith;
pub mod check;
pub mod constant;
mod error;
mod eval;
mod file;
mod foreign;
mod formula;
mod interpreter;
pub mod library;
pub mod limits;
mod literal;
mod numbers;
pub mod position;
mod setting;
pub mod source;
pub mod tree;
pub mod walk;

pub use error::Fault;
pub use eval::Event;
pub use file::RulesFile;
pub use foreign::{Foreign, Report};
pub use formula::{Formula, FormulaRunner, Purpose};
pub use interpreter::Interpreter;
pub use position::{Coordinate, Position};
pub use setting::Setting;
