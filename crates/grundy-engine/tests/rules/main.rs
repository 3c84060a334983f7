//! The rules engine against its slow twins, and against CPython.

mod compiled;
mod cpython;
mod fills;
mod floats;
mod formulas;
mod general;
mod generate;
mod library;
mod messages;
mod plays;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use grundy_base::{Budget, Error, Meter, Source};
use grundy_core::{Play, Stop, Worth};
use grundy_engine::{Engine, Positions, Rules, Strategy};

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

/// The name and the text of each built-in game that is a file.
fn built_in_games() -> Vec<(String, String)> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = std::fs::read_dir(crates.join("grundy/games")).unwrap();
    let paths = folder.map(|file| file.unwrap().path());
    let paths = paths.chain([crates.join("grundy-contest/src/problems/nails.py")]);
    let game = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name, std::fs::read_to_string(path).unwrap())
    };
    paths.map(game).collect()
}

fn searcher(rules: &Rules) -> Engine<'_> {
    Engine::new(rules, Play::NORMAL, &meter()).with_strategy(Strategy::Search)
}

type Options = Vec<Vec<Vec<u64>>>;

fn options(engine: &mut Engine, position: &[u64]) -> Result<Options, String> {
    let mut options = Vec::new();
    let listed = engine.options(&position.to_vec().into(), &mut |to, _| {
        let parts: Option<_> = to.iter().map(|part| part.integers().map(<[_]>::to_vec)).collect();
        options.push(parts.ok_or_else(|| Stop::failed("a position is not all integers"))?);
        Ok(())
    });
    listed.map(|()| options).map_err(|error| error.to_string())
}

fn values(engine: &mut Engine, positions: Positions) -> Result<Vec<u64>, String> {
    let mut values = Vec::new();
    let solved = engine.worths(positions, &mut |worth: Worth| values.push(worth.value_or_outcome()));
    solved.map(|()| values).map_err(|error| error.to_string())
}
