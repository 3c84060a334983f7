//! Integer code: what a rules file becomes once its tuples are flattened and its helpers inlined.
//!
//! Control flow is structured, and a [`Temp`] is defined once, so an analysis is a walk over a tree.
//! Any operation that Python would refuse, or that overflows, *gives up*: the code stops, and the
//! caller asks the evaluator about this position. Giving up is therefore always safe, and passes may
//! do it in rare cases where Python would go on.
//!
//! This crate is internal and may change in any release. Depend on `grundy` instead.

#![forbid(unsafe_code)]

pub mod bounds;
mod builder;
mod choices;
mod code;
mod divisors;
mod integer_rules;
pub mod lines;
mod liveness;
mod lower;
mod octal;
mod op;
mod progression;
mod scored;
pub mod stretch;

use builder::Builder;
pub use code::LineOf;
use code::visit;
pub use code::{
    Counter, Function, Label, Line, Operand, Program, STACK_BYTES, Slot, Stmt, Temp, contains, with_stack,
};
pub use integer_rules::IntegerRules;
pub use lower::{Dynamic, GAIN, Shape, Wanted, lower, lower_formula, lower_in_any_order};
pub use octal::Takes;
pub use op::{FloatOp, Op};
