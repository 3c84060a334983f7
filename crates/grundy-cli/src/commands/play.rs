//! `grundy play`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::Args;
use grundy::{Error, Game, Position, SolveRequest, Winner};

use super::solve::show_move;
use crate::failure::{Failure, Outcome};
use crate::options::{BudgetOptions, GameOptions};
use crate::output::sum;
use crate::{Interrupt, session::Session};

const HELP: &str = "Type a move as FROM -> TO, or just TO. A move to a sum is 2 + 4, or `nothing`.
Other words: moves, hint, undo, help, quit.";
const MOVES_SHOWN: usize = 20;
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  grundy play nim 3 4 5
  grundy play wythoff 12,20 --second
  grundy play chocolate 3,4 --misere")]
pub(crate) struct Play {
    #[command(flatten)]
    game: GameOptions,

    /// The position to start from, such as 7 or 3,5. Several are a sum of games
    #[arg(required = true, value_name = "POSITION", allow_negative_numbers = true)]
    positions: Vec<String>,

    /// Let grundy move first
    #[arg(long)]
    second: bool,

    #[command(flatten)]
    budget: BudgetOptions,
}

impl Play {
    pub fn run(&self, interrupt: &Interrupt) -> Outcome {
        if self.game.game == "-" {
            return Err(Failure::usage(
                "`play` reads your moves from standard input",
                "put the rules in a file",
            ));
        }
        let session = Session::new(&self.budget, interrupt);
        let game = self.game.load(&session)?;
        let parts = self.positions.iter().map(|text| game.position(text)).collect::<Result<Vec<_>, _>>()?;
        let mut board = Board { game: &game, session: &session, parts, lead: 0, history: Vec::new() };
        // Whatever is wrong with the rules shows now, not in the middle of a game.
        board.solve()?;
        let aim = match (game.is_scoring(), game.is_misere()) {
            (true, _) => "The player with more points at the end wins.",
            (_, true) => "The last player to move loses.",
            _ => "The last player to move wins.",
        };
        say(&format!("{aim}{}\n{HELP}", if game.is_loopy() { " Endless play is a draw." } else { "" }))?;
        if game.turns_coins() {
            say("The position lists the heads. FROM is the head that you turn, and TO the other coins.")?;
        }
        let mut yours = !self.second;
        loop {
            let Some(fallback) = board.any_move()? else {
                let result = match board.lead {
                    lead @ 1.. => format!("You win by {lead}"),
                    lead @ ..0 => format!("grundy wins by {}", -lead),
                    0 if game.is_scoring() => "It is a draw".to_owned(),
                    0 => (if yours == game.is_misere() { "You win" } else { "grundy wins" }).to_owned(),
                };
                return say(&format!(
                    "\n{} no move. {result}.",
                    if yours { "You have" } else { "grundy has" }
                ));
            };
            if yours && !board.your_turn()? {
                return Ok(());
            } else if !yours {
                board.own_turn(fallback)?;
            }
            yours = !yours;
        }
    }
}

fn say(text: &str) -> Outcome {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// The next line of input, or `None` at its end.
fn ask() -> Outcome<Option<String>> {
    write!(io::stdout(), "Your move: ")?;
    io::stdout().flush()?;
    let mut bytes = Vec::new();
    if io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes).unwrap_or(0) == 0 {
        return say("").map(|()| None);
    }
    let line = String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .replace(char::is_control, " ")
        .trim()
        .to_owned();
    if !io::stdin().is_terminal() {
        say(&line)?;
    }
    Ok(Some(line))
}

/// The part that is played in, and what it becomes.
type Choice = (usize, Vec<Position>);

struct Board<'a> {
    game: &'a Game,
    session: &'a Session,
    parts: Vec<Position>,
    /// The person's points less grundy's.
    lead: i128,
    /// The sum and the lead before each of the person's moves.
    history: Vec<(Vec<Position>, i128)>,
}

impl Board<'_> {
    fn solve(&self) -> Outcome<grundy::Answer> {
        self.session.work(|budget| self.game.solve(&SolveRequest::new(self.parts.clone()).budget(budget)))
    }

    fn options(&self, position: &Position, limit: usize) -> Outcome<Vec<Vec<Position>>> {
        self.session.work(|budget| self.game.options(position, limit, &budget))
    }

    fn any_move(&self) -> Outcome<Option<Choice>> {
        let first =
            |(part, position)| self.options(position, 1).map(|mut to| Some((part, to.pop()?))).transpose();
        self.parts.iter().enumerate().find_map(first).transpose()
    }

    /// Parts that have no move left are dropped from a sum. `sign` is 1 for the person's move, else -1.
    fn make(&mut self, (part, to): Choice, sign: i128) -> Outcome {
        if self.game.is_scoring() {
            let gain =
                self.session.work(|budget| self.game.gain(&self.parts[part], &to, &budget))?.unwrap_or(0);
            self.lead += sign * i128::from(gain);
            say(&format!("That gains {gain}. Your points less grundy's: {}.", self.lead))?;
        }
        let mut alive = Vec::new();
        for piece in to {
            if !self.options(&piece, 1)?.is_empty() {
                alive.push(piece);
            }
        }
        self.parts.splice(part..=part, alive);
        if self.game.turns_coins() {
            // A head that is turned again becomes a tail.
            self.parts.sort_unstable();
            let heads = self.parts.chunk_by(Position::eq).filter(|same| same.len() % 2 == 1);
            self.parts = heads.map(|same| same[0].clone()).collect();
        }
        Ok(())
    }

    fn own_turn(&mut self, fallback: Choice) -> Outcome {
        let answer = self.solve()?;
        let (part, to) =
            match answer.moves.first().or(answer.defence.as_ref()).map(|found| (found, found.to())) {
                None => fallback,
                Some((found, Some(to))) => (found.part(), to.to_vec()),
                Some((found, None)) => {
                    let message = format!(
                        "grundy wins by this, which leaves too many heads to show: {}",
                        show_move(found, &self.parts)
                    );
                    return Err(Failure::usage(message, "play on a smaller board"));
                }
            };
        say(&format!("grundy plays {} -> {}", self.parts[part], sum(&to)))?;
        self.make((part, to), -1)
    }

    /// Returns false if the person leaves.
    fn your_turn(&mut self) -> Outcome<bool> {
        say(&format!("\nPosition: {}", sum(&self.parts)))?;
        loop {
            let line = ask()?;
            match line.as_deref().map(str::to_lowercase).as_deref() {
                None | Some("quit" | "q" | "exit") => return Ok(false),
                Some("") => {}
                Some("help" | "?") => say(HELP)?,
                Some("moves") => self.list_moves()?,
                Some("hint") => {
                    let answer = self.solve()?;
                    match (
                        answer.moves.first(),
                        answer.defence.as_ref().filter(|_| answer.winner == Winner::Draw),
                    ) {
                        (Some(best), _) => say(&format!("Play {}", show_move(best, &self.parts)))?,
                        (_, Some(drawing)) => {
                            say(&format!("No move wins, but {} draws.", show_move(drawing, &self.parts)))?
                        }
                        _ => say("Every move loses against perfect play.")?,
                    }
                }
                Some("undo") => match self.history.pop() {
                    Some(before) => {
                        (self.parts, self.lead) = before;
                        say(&format!("\nPosition: {}", sum(&self.parts)))?;
                    }
                    None => say("There is nothing to undo.")?,
                },
                Some(_) => match self.read_move(line.as_deref().unwrap_or_default()) {
                    Ok(choice) => {
                        self.history.push((self.parts.clone(), self.lead));
                        return self.make(choice, 1).map(|()| true);
                    }
                    Err(Failure::Usage(message, help)) => say(&format!("{message}; {help}."))?,
                    Err(Failure::Request(Error::Invalid(message))) => say(&format!("Sorry, {message}."))?,
                    Err(other) => return Err(other),
                },
            }
        }
    }

    fn list_moves(&self) -> Outcome {
        for position in &self.parts {
            let mut options: Vec<_> =
                self.options(position, MOVES_SHOWN + 1)?.iter().map(|to| sum(to)).collect();
            if let Some(last) = options.get_mut(MOVES_SHOWN) {
                "...".clone_into(last);
            }
            say(&format!(
                "{position} -> {}",
                if options.is_empty() { "no move".to_owned() } else { options.join(" | ") }
            ))?;
        }
        Ok(())
    }

    fn read_move(&self, line: &str) -> Outcome<Choice> {
        // A string may hold any of the signs that part positions, so there they need spaces round them.
        let is_text = self.parts.iter().any(|part| part.integers().is_none());
        let (from, to) = match line.split_once(if is_text { " -> " } else { "->" }) {
            Some((from, to)) => (Some(self.game.position(from.trim())?), to),
            None => (None, line),
        };
        let commas_closed = to.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let words: Vec<_> = if is_text {
            to.split(" + ").map(str::trim).collect()
        } else {
            commas_closed.split([' ', '+']).collect()
        };
        let words =
            words.into_iter().filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("nothing"));
        let to = words.map(|word| self.game.position(word)).collect::<Result<Vec<_>, _>>()?;
        let mut fitting: Vec<usize> = Vec::new();
        for (part, position) in self.parts.iter().enumerate() {
            let is_new = fitting.iter().all(|&other| self.parts[other] != *position);
            if is_new
                && from.as_ref().is_none_or(|from| from == position)
                && self.session.work(|budget| self.game.is_move(position, &to, &budget))?
            {
                fitting.push(part);
            }
        }
        match fitting[..] {
            [part] => Ok((part, to)),
            [] => Err(Failure::usage("That is not a legal move", "`moves` lists them")),
            [part, ..] => Err(Failure::usage(
                "Several parts can move there",
                format!("say which, as in {} -> {}", self.parts[part], sum(&to)),
            )),
        }
    }
}
