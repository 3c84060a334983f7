//! A table, one of its cells, and its law.

use std::collections::HashMap;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use grundy::play::sum;
use grundy::{Error, GuessRequest, Language, PeriodRequest, Position, Range, SolveRequest, Status};
use grundy::{TableRequest, Winner};
use grundy_base::number::grouped;
use serde::{Deserialize, Serialize};

use super::game::Named;
use super::texts;
use crate::work::Allowance;

const MOST_CELLS: u64 = 4_200_000;
/// The options of one cell that are marked, and likewise its winning moves.
const MOST_OPTIONS: usize = 10_000;
const FEW_OPTIONS: usize = 100;
/// The time for listing all that there is, before less will do.
const GLANCE: Duration = Duration::from_secs(1);
const HEAPS_FOR_A_PERIOD: u64 = 5_000;

#[derive(Deserialize)]
pub(super) struct Region {
    game: Named,
    ranges: Vec<String>,
    filter: Option<String>,
    #[serde(default)]
    outcome: bool,
}

impl Region {
    fn ranges(&self) -> Result<Vec<Range>, Error> {
        self.ranges.iter().map(|text| text.parse()).collect()
    }
}

#[derive(Serialize)]
pub(super) struct Table {
    /// The first and the last value of each coordinate.
    axes: Vec<[String; 2]>,
    holds: &'static str,
    /// Each distinct number, and who wins with it.
    levels: Vec<(String, Winner)>,
    /// In Base64, four bytes a cell, least first: its level from 1, or 0 if it was left out.
    cells: String,
    period: Option<u64>,
}

pub(super) fn table(region: Region, allowance: &Allowance) -> Result<Table, Error> {
    let game = region.game.load(allowance)?;
    let ranges = region.ranges()?;
    if game.axes(&ranges)?.iter().fold(1, |count: u64, axis| count.saturating_mul(axis.count())) > MOST_CELLS
    {
        let text = format!("the page shows at most {} cells", grouped(MOST_CELLS));
        return Err(Error::invalid(text, "narrow the ranges, or use `grundy table`"));
    }
    let request = region.filter.iter().fold(TableRequest::new(ranges), TableRequest::filter);
    let table = game.table(&request.budget(allowance.budget.clone()))?;
    let mut levels = Vec::new();
    let mut known = HashMap::new();
    let mut level = |worth| {
        *known.entry(i128::from(worth)).or_insert_with_key(|number: &i128| {
            levels.push((number.to_string(), grundy::Worth::winner(worth)));
            levels.len() as u32
        })
    };
    let cells: Vec<u8> = table.cells().flat_map(|cell| cell.map_or(0, &mut level).to_le_bytes()).collect();
    let period =
        PeriodRequest::up_to(HEAPS_FOR_A_PERIOD).budget(allowance.at_most(Duration::from_millis(200)));
    Ok(Table {
        axes: table.axes().iter().map(|axis| [axis.first, axis.last].map(|end| end.to_string())).collect(),
        holds: table.holds(),
        levels,
        cells: BASE64_STANDARD.encode(cells),
        period: game.period(&period).ok().and_then(|found| found.period),
    })
}

#[derive(Deserialize)]
pub(super) struct Selection {
    game: Named,
    position: String,
}

#[derive(Serialize)]
pub(super) struct Cell {
    /// The distinct positions that are a part of some option.
    reached: Vec<String>,
    options: usize,
    /// The same for winning moves.
    targets: Vec<String>,
    winning: Vec<String>,
    /// Whether the options, and the winning moves, are only the first of more.
    truncated: [bool; 2],
}

pub(super) fn cell(selection: Selection, allowance: &Allowance) -> Result<Cell, Error> {
    let game = selection.game.load(allowance)?;
    let position = game.position(&selection.position)?;
    // The options of a coin game may each have thousands of parts.
    let (options, listed) = match game.options(&position, MOST_OPTIONS + 1, &allowance.at_most(GLANCE)) {
        Err(Error::Exhausted(_)) => {
            (game.options(&position, FEW_OPTIONS + 1, &allowance.budget)?, FEW_OPTIONS)
        }
        other => (other?, MOST_OPTIONS),
    };
    let request = SolveRequest::new([position]);
    // A huge heap has one winning move at once, and far too many options to go through.
    let answer = match game.solve(&request.clone().limit(MOST_OPTIONS).budget(allowance.at_most(GLANCE))) {
        Err(Error::Exhausted(_)) => {
            let mut answer = game.solve(&request.budget(allowance.budget.clone()))?;
            answer.truncated = !answer.moves.is_empty();
            answer
        }
        other => other?,
    };
    let winning: Vec<_> = answer.moves.iter().filter_map(|found| found.to()).collect();
    Ok(Cell {
        reached: distinct(options.iter().take(listed).flatten()),
        options: options.len().min(listed),
        targets: distinct(winning.iter().copied().flatten()),
        truncated: [options.len() > listed, answer.truncated || winning.len() < answer.moves.len()],
        winning: winning.into_iter().map(sum).collect(),
    })
}

fn distinct<'p>(positions: impl Iterator<Item = &'p Position>) -> Vec<String> {
    texts(positions.collect::<std::collections::BTreeSet<_>>())
}

#[derive(Serialize)]
pub(super) struct Law {
    status: Status,
    report: String,
    law: Option<String>,
    /// Whether who wins has a law, though the values have none.
    has_outcome_law: bool,
    code: HashMap<&'static str, Option<String>>,
}

pub(super) fn guess(region: Region, allowance: &Allowance) -> Result<Law, Error> {
    let request = region.filter.iter().fold(GuessRequest::new(region.ranges()?), GuessRequest::filter);
    let request = request.outcome(region.outcome).budget(allowance.at_most(Duration::from_secs(10)));
    let mut guess = region.game.load(allowance)?.guess(&request)?.worded(crate::failure::control);
    let languages = [("python", Language::Python), ("cpp", Language::Cpp), ("rust", Language::Rust)];
    Ok(Law {
        status: guess.status,
        has_outcome_law: guess.outcome_law.take().is_some(),
        report: guess.to_string(),
        law: guess.law.as_ref().map(ToString::to_string),
        code: languages.map(|(name, language)| (name, guess.code(language))).into(),
    })
}
