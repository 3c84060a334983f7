//! The programs that laws are: a corner of Python that C++ and Rust can say line for line.
//!
//! A kind builds a tree of [`Expr`]s and [`Stmt`]s. A `Program` links its functions; the `Machine` runs
//! that program, and the printer writes the same one in each language.
//!
//! Whatever the three languages would do differently, such as dividing a negative number, is undefined
//! here, so a law that does it fails its tests.

#![allow(missing_docs, reason = "the cases of the tree are named for what they are in Python")]

mod build;
mod helpers;
mod lower;
mod print;
mod run;
mod support;
mod tree;

pub(crate) use build::*;
pub use helpers::Helper;
pub use print::Language;
pub(crate) use print::{Style, comment_lines};
pub(crate) use run::{Failure, Machine};
pub(crate) use support::is_reserved;
pub use tree::{Builtin, Callee, Expr, Function, Int, Op, Stmt, Type};

/// A law's function, with every function that it calls.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    /// Each calls only itself and those before it. The last is the law.
    functions: Vec<Function>,
    /// The same functions, as the machine runs them.
    routines: Vec<lower::Routine>,
}

impl Program {
    /// Links these functions, and puts each [`Helper`] just before the first that calls it.
    pub fn new(own: Vec<Function>) -> Self {
        let mut functions = Vec::new();
        let mut helpers = Vec::new();
        for function in own {
            function.visit_expressions(&mut |expression| {
                if let Expr::Call(Callee::Helper(helper), _) = *expression
                    && !helpers.contains(&helper)
                {
                    helpers.push(helper);
                    functions.push(helper.definition());
                }
            });
            functions.push(function);
        }
        let routines = functions.iter().map(|function| lower::routine(function, &functions)).collect();
        Self { functions, routines }
    }

    pub fn functions(&self) -> &[Function] {
        &self.functions
    }
}
