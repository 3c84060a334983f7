//! `grundy solve`.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use clap::Args;
use grundy::{Answer, GameMove, Nimber, Position, SolveRequest, Winner};
use grundy_core::number::counted;
use serde::Serialize;

use crate::failure::Outcome;
use crate::options::{BudgetOptions, CheckpointOption, GameOptions, positive};
use crate::session::Session;
use crate::{Interrupt, output};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  grundy solve wythoff 7,10
  grundy solve nim 3 5 7 --all             a sum of three heaps; every winning move
  grundy solve 0.137 1e18 27               an octal game, by its period
  grundy solve bachet 1e6 --set K=10
  grundy solve nim 1 1 2 --misere --json")]
pub(crate) struct Solve {
    #[command(flatten)]
    game: GameOptions,

    /// A position such as 7, 1e6 or 3,5. Several are a sum of games
    #[arg(required = true, value_name = "POSITION", allow_negative_numbers = true)]
    positions: Vec<String>,

    /// List every winning move
    #[arg(long)]
    all: bool,

    /// The most moves to list; implies --all [default: 1000]
    #[arg(long, value_name = "N", value_parser = positive)]
    limit: Option<NonZeroUsize>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    checkpoint: CheckpointOption,

    #[command(flatten)]
    budget: BudgetOptions,
}

#[derive(Serialize)]
struct Json<'a> {
    winner: Winner,
    value: Option<Nimber>,
    values: &'a [Nimber],
    r#move: Option<&'a GameMove>,
    #[serde(flatten)]
    all: Option<AllMoves<'a>>,
}

#[derive(Serialize)]
struct AllMoves<'a> {
    moves: &'a [GameMove],
    count: usize,
    truncated: bool,
}

impl Solve {
    pub fn run(&self, interrupt: &Interrupt) -> Outcome {
        let session = Session::new(&self.budget, interrupt);
        let game = self.game.load(&session)?;
        let parts = self.positions.iter().map(|text| game.position(text)).collect::<Result<Vec<_>, _>>()?;
        let limit = self.limit.map(NonZeroUsize::get).or(self.all.then_some(1_000));
        let request = limit.into_iter().fold(SolveRequest::new(parts.clone()), SolveRequest::limit);
        let request = self.checkpoint.path.iter().fold(request, SolveRequest::checkpoint);
        let answer = session.work(Some(&game), |budget| game.solve(&request.budget(budget)))?;
        output::print(|out| {
            if !self.json {
                return describe(out, &answer, &parts, limit.is_some());
            }
            let Answer { winner, value, values, moves, truncated, .. } = &answer;
            let all = limit.map(|_| AllMoves { moves, count: moves.len(), truncated: *truncated });
            output::json(out, &Json { winner: *winner, value: *value, values, r#move: moves.first(), all })
        })
    }
}

fn describe(out: &mut dyn Write, answer: &Answer, parts: &[Position], all: bool) -> io::Result<()> {
    writeln!(out, "The {} player wins.", if answer.winner == Winner::First { "first" } else { "second" })?;
    if let Some(value) = answer.value {
        let terms: Vec<_> = answer.values.iter().map(Nimber::to_string).collect();
        let working = if (2..=12).contains(&terms.len()) {
            format!(" = {}", terms.join(" xor "))
        } else {
            String::new()
        };
        writeln!(out, "Grundy value: {value}{working}")?;
    }
    match &answer.moves[..] {
        [] if answer.winner == Winner::First => {
            writeln!(out, "There is no move to make, and in misère play that wins.")
        }
        [] => Ok(()),
        [first, ..] if !all => writeln!(out, "Winning move: {}", show_move(first, parts)),
        moves => {
            let more = if answer.truncated { " (there are more; raise --limit)" } else { "" };
            writeln!(out, "{}{more}:", counted(moves.len(), "winning move"))?;
            moves.iter().try_for_each(|found| writeln!(out, "  {}", show_move(found, parts)))
        }
    }
}

/// `7,10 -> 6,10`, or `turn 2, 5..7`. Equal parts of a sum have the same moves, so the position is enough
/// to tell which.
pub(super) fn show_move(found: &GameMove, parts: &[Position]) -> String {
    let runs = |runs: &[[u64; 2]]| {
        let run = |&[first, last]: &[u64; 2]| {
            if first == last { first.to_string() } else { format!("{first}..{last}") }
        };
        runs.iter().map(run).collect::<Vec<_>>().join(", ")
    };
    match found.turn() {
        Some([coins]) => format!("turn {}", runs(coins)),
        Some([rows, columns]) => format!("turn rows {} in columns {}", runs(rows), runs(columns)),
        _ => format!("{} -> {}", parts[found.part()], output::sum(found.to().unwrap_or_default())),
    }
}
