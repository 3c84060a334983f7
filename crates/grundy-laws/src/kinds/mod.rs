//! The kinds of law. To add one, write a module with a function `fit`, and list it here.

mod beatty;
mod breakpoints;
mod columns;
mod cones;
mod digits;
mod feature;
mod formula;
mod fractal;
mod halves;
pub(crate) mod periodic;
mod primes;
mod product;
mod similar;
mod statistic;
mod tiles;
mod zeckendorf;

use crate::fit::{Fit, Subject};

#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub name: &'static str,
    scope: Scope,
    /// Proposes laws. Each is then tested on the whole table, and given its exceptions.
    pub fit: fn(&Subject) -> Vec<Fit>,
}

/// The tables that a kind is for.
#[derive(Clone, Copy)]
enum Scope {
    Any,
    Sequences,
    /// Those of two or more coordinates.
    Grids,
    /// Who wins, in two or more.
    Outcomes,
    /// Who wins, in exactly two.
    Pairs,
}

impl Kind {
    const fn new(name: &'static str, scope: Scope, fit: fn(&Subject) -> Vec<Fit>) -> Self {
        Self { name, scope, fit }
    }

    pub fn suits(&self, subject: &Subject) -> bool {
        let axes = subject.table.axes();
        match self.scope {
            Scope::Any => true,
            Scope::Sequences => axes == 1,
            Scope::Grids => axes > 1,
            Scope::Outcomes => axes > 1 && subject.is_test,
            Scope::Pairs => axes == 2 && subject.is_test,
        }
    }
}

const PERIODIC: Kind = Kind::new("periodic", Scope::Sequences, periodic::fit);
const FORMULA: Kind = Kind::new("formula", Scope::Any, formula::fit);

/// Of two laws that are equally simple, the one of the earlier kind is taken.
pub(crate) const ALL: [Kind; 15] = [
    PERIODIC,
    Kind::new("digit recurrence", Scope::Sequences, digits::fit),
    Kind::new("geometric steps", Scope::Sequences, similar::fit),
    Kind::new("growing breakpoints", Scope::Sequences, breakpoints::fit),
    Kind::new("digit statistic", Scope::Sequences, statistic::fit),
    Kind::new("prime factors", Scope::Sequences, primes::fit),
    Kind::new("Beatty lines", Scope::Pairs, beatty::fit),
    Kind::new("cone", Scope::Pairs, cones::fit),
    Kind::new("Zeckendorf digits", Scope::Pairs, zeckendorf::fit),
    Kind::new("digit columns", Scope::Outcomes, columns::fit),
    Kind::new("product", Scope::Grids, product::fit),
    Kind::new("fractal recurrence", Scope::Any, fractal::fit),
    Kind::new("tiling", Scope::Grids, tiles::fit),
    Kind::new("law of an expression", Scope::Grids, feature::fit),
    FORMULA,
];

/// The kinds for a part of a law that has only a few values to go on.
const PLAIN: [Kind; 2] = [PERIODIC, FORMULA];
