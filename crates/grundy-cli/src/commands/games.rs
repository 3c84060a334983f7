//! `grundy games`.

use clap::Args;

use crate::failure::Outcome;
use crate::output;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  grundy games
  grundy games wythoff > mine.py     start a game of your own from a built-in one")]
pub(crate) struct Games {
    /// The game whose rules to show
    name: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(&self) -> Outcome {
        if let Some(name) = &self.name {
            let game = grundy::builtin(name)?;
            return output::print(|out| {
                if self.json { output::json(out, &game) } else { write!(out, "{}", game.rules) }
            });
        }
        let games = grundy::builtins();
        let width = games.iter().map(|game| game.name.len()).max().unwrap_or(0);
        output::print(|out| {
            if self.json {
                output::json(out, &serde_json::json!({ "games": games }))
            } else {
                games.iter().try_for_each(|game| writeln!(out, "{:width$}  {}", game.name, game.summary))
            }
        })
    }
}
