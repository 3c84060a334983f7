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
  grundy period 0.3F --saltus
  grundy period 0.354 --up-to 3e7 --checkpoint 354.grundy

The exit status is 1 if no period is proved.")]
pub(crate) struct Period {
    #[command(flatten)]
    game: GameOptions,

    /// The last heap to compute
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = number::parse)]
    up_to: u64,

    /// Allow the values to rise by a constant in each period, as those of some hexadecimal games do
    #[arg(long)]
    saltus: bool,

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
        let mut request = PeriodRequest::up_to(self.up_to).saltus(self.saltus);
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
    if let Some(saltus @ 1..) = found.saltus {
        return describe_rise(out, found, saltus);
    }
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

fn describe_rise(out: &mut dyn Write, found: &Periodicity, saltus: u64) -> io::Result<()> {
    let equation = |period: u64| format!("g(n + {period}) = g(n) + {saltus}");
    if let (Some(period), Some(start)) = (found.period, found.preperiod) {
        let equation = equation(period);
        writeln!(
            out,
            "Period {period}, saltus {saltus}, preperiod {start}: {equation} for every n >= {start}."
        )?;
        return writeln!(out, "Proved by induction on n, which automata checked for heaps of any size.");
    }
    if let (Some(repeat), Some(obstacle)) = (&found.unproved, &found.obstacle) {
        let (start, last) = (repeat.preperiod, grouped(found.checked_to));
        writeln!(out, "Unproved: {} from heap {start} on, as far as heap {last}.", equation(repeat.period))?;
        writeln!(out, "No proof was found, because {obstacle}.")?;
    }
    Ok(())
}
