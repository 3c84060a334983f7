//! `grundy stress`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use grundy::{Range, contest};
use grundy_base::number::{bytes, counted};
use grundy_stress::{Counterexample, GameTests, Hunt, Program, Report, Tests};

use crate::destination::Destination;
use crate::failure::{Failure, Outcome};
use crate::options::{BudgetOptions, GameOptions, SeedOption, positive, seconds};
use crate::session::Session;
use crate::signals::on_sudden_end;
use crate::{Interrupt, output};

#[derive(Debug, Args)]
#[command(
    mut_args(|arg| match arg.get_id().as_str() {
        "game" => arg.value_name("NAME|GAME").help("A problem (see `grundy problem`), or a game"),
        _ => arg,
    }),
    after_help = "For a game, COMMAND reads the number of tests. Each is the number of positions in a sum, and then \
a line of coordinates for each. It prints `first` or `second` for each test.

Examples:
  grundy stress yalop -- ./a.out
  grundy stress wythoff 0..100 0..100 --parts 1 -- python3 mine.py

The exit status is 1 if COMMAND fails."
)]
pub(crate) struct Stress {
    #[command(flatten)]
    game: GameOptions,

    /// For a game: the range of each coordinate, as LO..HI or name=LO..HI
    #[arg(value_name = "RANGE")]
    ranges: Vec<String>,

    /// The solution to test
    #[arg(last = true, required = true)]
    command: Vec<OsString>,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "400", value_parser = positive)]
    runs: NonZeroUsize,

    /// The time for each input [default: 2, or 5 for yalop]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    #[command(flatten)]
    seed: SeedOption,

    /// Save the failing input in this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// The most positions in a sum, up to 1,000
    #[arg(long, value_name = "N", default_value = "4", value_parser = clap::value_parser!(u64).range(1..=1_000), help_heading = "Game")]
    parts: u64,

    #[command(flatten)]
    budget: BudgetOptions,
}

impl Stress {
    pub fn run(&self, interrupt: &Interrupt) -> Outcome {
        let session = Session::new(&self.budget, interrupt);
        let saved = self.output.as_deref().map(Destination::new).transpose()?;
        if let Some(file) = &saved {
            self.game.must_be_spared_by(file)?;
            file.must_spare(&self.command, "part of the command")?;
        }
        let report = match contest::problem(&self.game.game) {
            Ok(_) if !self.ranges.is_empty() || self.game.rules.is_varied() => {
                return Err(Failure::usage(
                    "a problem has its own rules and limits",
                    "leave out ranges, and the flags of a game",
                ));
            }
            Ok(problem) => self.hunt(problem.tests()?, &session)?,
            Err(unknown)
                if self.ranges.is_empty()
                    && self.game.load(&session).is_err()
                    && !self.game.game.contains('.') =>
            {
                return Err(unknown.into());
            }
            Err(_) => {
                let game = self.game.load(&session)?;
                let ranges =
                    self.ranges.iter().map(|range| range.parse()).collect::<Result<Vec<Range>, _>>()?;
                self.hunt(
                    &session.work(|budget| GameTests::new(&game, &ranges, self.parts, &budget))?,
                    &session,
                )?
            }
        };
        output::print(|out| if self.json { output::json(out, &report) } else { describe(out, &report) })?;
        let Some(failure) = &report.failure else { return Ok(()) };
        if let Some(file) = &saved {
            file.write(|out| out.write_all(failure.input.as_bytes()))?;
        }
        Err(Failure::NotFound)
    }

    fn hunt(&self, tests: &dyn Tests, session: &Session) -> Outcome<Report> {
        with_program(&self.command, |program| {
            let hunt = Hunt {
                tests,
                program,
                runs: self.runs.get(),
                seed: self.seed.get(),
                time_limit: self.time_limit,
            };
            session.work(|budget| hunt.run(&budget))
        })
    }
}

/// Gives `job` the user's program. None of its processes outlives the job, even if a signal ends grundy.
pub(super) fn with_program<T>(command: &[OsString], job: impl FnOnce(&Program) -> T) -> T {
    let program = Arc::new(Program::new(command));
    let doomed = program.clone();
    on_sudden_end(
        move || doomed.kill(),
        || {
            let result = job(&program);
            program.kill();
            result
        },
    )
}

fn describe(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Report { runs, seed, slowest, .. } = report;
    let Some(Counterexample { fault, input, expected, output, stderr, shrunk_from }) = &report.failure else {
        return writeln!(
            out,
            "Passed {} with seed {seed}. The slowest took {slowest:.2} s.",
            counted(*runs, "run")
        );
    };
    writeln!(out, "Failed on run {runs} with seed {seed}.\n{fault}.")?;
    let shrunk = if *shrunk_from > input.len() {
        format!(", shrunk from {}", bytes(*shrunk_from as u64))
    } else {
        String::new()
    };
    excerpt(out, &format!("Input{shrunk}"), input)?;
    excerpt(out, "Expected", expected)?;
    excerpt(out, "Output", output)?;
    if stderr.is_empty() { Ok(()) } else { excerpt(out, "Standard error", stderr) }
}

/// The start of a text, without what could drive a terminal.
pub(super) fn excerpt(out: &mut dyn Write, title: &str, text: &str) -> io::Result<()> {
    let by_lines = text.match_indices('\n').nth(60).map_or(text.len(), |(at, _)| at);
    let shown = &text[..text.floor_char_boundary(by_lines.min(4_000))];
    let tame = shown.replace('\r', "").replace(|c: char| c.is_control() && !"\n\t".contains(c), "\u{fffd}");
    writeln!(out, "\n{title}:\n{}", if text.trim().is_empty() { "(nothing)" } else { tame.trim_end() })?;
    if shown.trim_end() == text.trim_end() {
        Ok(())
    } else {
        writeln!(out, "... (cut short here; --json has more, and -o saves the input)")
    }
}
