//! The rules engine against its slow twins, and against CPython.

mod compiled;
mod cpython;
mod formulas;
mod general;
mod generate;
mod library;
mod messages;
mod sweeps;

use std::num::NonZeroUsize;

use grundy_core::{Budget, Convention, Meter};
use grundy_core::{Error, Source};
use grundy_rules::{Engine, Positions, Rules, Strategy};

/// The seeds of a property test. `GRUNDY_ROUNDS=100` makes every such test a hundred times as long.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("GRUNDY_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

fn meter() -> Meter {
    Meter::start(&Budget::default().threads(NonZeroUsize::new(3).unwrap()))
}

fn try_load(text: &str) -> Result<Rules, Error> {
    Rules::load(Source::new("game.py", text), &[], &meter())
}

fn load(text: &str) -> Rules {
    try_load(text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn searcher(rules: &Rules) -> Box<dyn Engine + '_> {
    rules.engine(Convention::Normal, Strategy::Search, &meter())
}

type Options = Vec<Vec<Vec<u64>>>;

fn options(engine: &mut dyn Engine, position: &[u64]) -> Result<Options, String> {
    let mut options = Vec::new();
    let listed = engine.options(position, &mut |to| {
        options.push(to);
        Ok(())
    });
    listed.map(|()| options).map_err(|error| error.to_string())
}

fn values(engine: &mut dyn Engine, positions: Positions) -> Result<Vec<u64>, String> {
    let mut values = Vec::new();
    engine
        .values(positions, &mut |value| values.push(value.0))
        .map(|()| values)
        .map_err(|error| error.to_string())
}
