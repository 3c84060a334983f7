//! The structure of a law, from which its program is derived.

mod automaton;
mod cycle;

pub(crate) use automaton::{Automaton, Class, Rule};
pub(crate) use cycle::Cycle;

use crate::code::{Expr, Stmt, give};

/// What a law says of every position but its exceptions.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Formula(Expr),
    Cycle(Cycle),
    Automaton(Automaton),
    /// Statements that return the value.
    Procedure(Vec<Stmt>),
    /// Statements that return the value, or else move to a smaller position. There the whole law applies
    /// again, exceptions included.
    Descent(Vec<Stmt>),
}

impl Form {
    /// The one expression that it is written as, if there is one.
    pub fn expression(&self) -> Option<Expr> {
        match self {
            Self::Formula(expression) => Some(expression.clone()),
            Self::Cycle(cycle) => cycle.closed_form(),
            Self::Automaton(_) | Self::Procedure(_) | Self::Descent(_) => None,
        }
    }

    /// Its statements, as the body of the function with this name.
    pub fn statements(&self, function: &str) -> Vec<Stmt> {
        match self {
            Self::Formula(expression) => vec![give(expression)],
            Self::Cycle(cycle) => cycle.statements(),
            Self::Automaton(automaton) => automaton.statements(function),
            Self::Procedure(statements) | Self::Descent(statements) => statements.clone(),
        }
    }
}
