//! First-order formulas about the natural numbers, which automata decide (Büchi; Bruyère).
//!
//! A [`Term`] is an integer and a [`Formula`] is a truth, and both are written with Python's operations. They
//! say nothing of digit order, and name a numeration only where an operation needs one. [`expand`] takes the
//! operations out one at a time, until only linear forms and named relations are left for the [`Decider`].
//!
//! Variables range over the natural numbers. A term has no value where a relation in it has none, as past
//! the end of a table. Whoever builds a term keeps a formula for where that happens, and trusts nothing there.

mod decide;
mod digit_terms;
mod expand;
mod formula;
mod operations;
mod relation;
mod rewrite;
mod shared;
mod term;

pub(crate) use decide::{Decider, Relations};
pub(crate) use expand::expand;
pub(crate) use formula::{Connective, Formula, Test};
pub(crate) use relation::{Definition, Relation};
pub(crate) use rewrite::Rewrite;
pub(crate) use shared::Facts;
pub(crate) use term::{Atom, Operation, Term};

pub(crate) use crate::automata::Var;

pub(crate) type Int = i128;

/// The variables below this are the parameters of relations: coordinates and values.
const PARAMETERS: u32 = 64;

/// Between them and this are the turns of loops. From here on, variables are only ever bound.
const FIRST_BOUND: u32 = 1 << 24;

/// A source of variables for the turns of loops.
#[derive(Clone, Debug)]
pub(crate) struct Fresh(u32);

impl Default for Fresh {
    fn default() -> Self {
        Self(PARAMETERS)
    }
}

impl Fresh {
    pub fn variable(&mut self) -> Var {
        self.0 += 1;
        Var(self.0 - 1)
    }
}
