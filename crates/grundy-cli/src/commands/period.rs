//! `grundy period`.

use std::io::{self, Write};

use clap::Args;
use grundy::{PeriodRequest, Periodicity};
use grundy_base::number::{self, grouped};

use crate::failure::{Failure, Outcome};
use crate::options::{BudgetOptions, CheckpointOption, GameOptions};
use crate::{Interrupt, output, session::Session};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  grundy period kayles
  grundy period subtract:2,5,7
  grundy period 0.354 --up-to 3e7 --checkpoint 354.grundy

The exit status is 1 if no period is proved.")]
pub(crate) struct Period {
    #[command(flatten)]
    game: GameOptions,

    /// The last heap to compute
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = number::parse)]
    up_to: u64,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    checkpoint: CheckpointOption,

    #[command(flatten)]
    budget: BudgetOptions,
}

impl Period {
    pub fn run(&self, interrupt: &Interrupt) -> Outcome {
        let session = Session::new(&self.budget, interrupt);
        let game = self.game.load(&session)?;
        let mut request = PeriodRequest::up_to(self.up_to);
        if let Some(path) = &self.checkpoint.path {
            request = request.checkpoint(path);
        }
        let found = session.work(|budget| game.period(&request.budget(budget)))?;
        output::print(|out| if self.json { output::json(out, &found) } else { describe(out, &found) })?;
        if found.proved { Ok(()) } else { Err(Failure::NotFound) }
    }
}

fn describe(out: &mut dyn Write, found: &Periodicity) -> io::Result<()> {
    let checked = grouped(found.checked_to);
    if let (Some(period), Some(start)) = (found.period, found.preperiod) {
        writeln!(out, "Period {period}, preperiod {start}: g(n + {period}) = g(n) for every n >= {start}.")?;
        return writeln!(out, "Proved by the Guy-Smith theorem from the heaps up to {checked}.");
    }
    writeln!(out, "No period is proved by the heaps up to {checked}.")?;
    if let Some(repeat) = &found.unproved {
        writeln!(
            out,
            "Unproved: the values repeat with period {} from heap {} on.",
            repeat.period, repeat.preperiod
        )?;
        writeln!(out, "A proof needs that to last: try --up-to {}.", repeat.needs_up_to)?;
    }
    Ok(())
}
