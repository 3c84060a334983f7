//! `grundy block`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use grundy::block::{Blockers, Checkers};
use grundy_base::number::counted;

use crate::failure::Outcome;
use crate::options::BudgetOptions;
use crate::picture::PictureOption;
use crate::session::Session;
use crate::{Interrupt, input, output};

#[derive(Debug, Args)]
#[command(after_help = "A board has A for each checker, N or # for a wall, and . for an empty cell:

  A...A
  ..N..
  ..A..

Checkers stand on the border, and step to empty side neighbours. Rows and columns count from 0.

Example:
  grundy block board.txt -o board.png")]
pub(crate) struct Block {
    /// A file with the board, or - for standard input
    board: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: PictureOption,

    #[command(flatten)]
    budget: BudgetOptions,
}

impl Block {
    pub fn run(&self, interrupt: &Interrupt) -> Outcome {
        let session = Session::new(&self.budget, interrupt);
        let picture = self.picture.file()?;
        let board =
            input::read(&self.board, |name, file| Checkers::read_within(name, file, &session.budget()))?;
        let blockers = session.work(|budget| board.block(&budget))?;
        if let Some(file) = &picture {
            file.write(&session, |meter| {
                grundy_draw::blockers(&heading(&blockers), &board, &blockers, meter)
            })?;
        }
        output::print(
            |out| if self.json { output::json(out, &blockers) } else { describe(out, &board, &blockers) },
        )
    }
}

fn heading(blockers: &Blockers) -> String {
    match (blockers.count, blockers.touching) {
        (_, Some([[a, b], [c, d]])) => {
            format!("Impossible: the checkers at {a},{b} and {c},{d} share a side.")
        }
        (None | Some(0), _) => "The checkers are apart already.".to_owned(),
        (Some(count), _) => format!("Fill {}, the fewest possible.", counted(count, "cell")),
    }
}

fn describe(out: &mut dyn Write, board: &Checkers, blockers: &Blockers) -> io::Result<()> {
    writeln!(out, "{}", heading(blockers))?;
    let Some(cells @ [_, ..]) = blockers.cells.as_deref() else { return Ok(()) };
    let places: Vec<_> = cells.iter().map(|[row, col]| format!("{row},{col}")).collect();
    writeln!(out, "Marked #, at row,column: {}\n\n{}", places.join(" "), board.marked(cells).trim_end())
}
