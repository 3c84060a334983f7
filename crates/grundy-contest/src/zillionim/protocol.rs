//! The player's side of the contest's dialogue.

use grundy_base::{Budget, Error, quoted};

use super::{Choice, Coins, Player};

/// A player at the judge's table. It is told each line from the judge.
#[derive(Debug)]
pub struct Seat {
    player: Player,
    coins: Coins,
    lines: u64,
    /// The games still to end, once the judge has said how many there are.
    games: Option<u64>,
}

/// What to do after a line from the judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Send this move.
    Move(Choice),
    /// Wait for the next line.
    Wait,
    /// Stop: all the games are over, or the judge has given up on us.
    Leave,
}

const HELP: &str =
    "the judge sends `T W`, and then a line for each of its moves; try `grundy judge zillionim -- COMMAND`";

impl Seat {
    /// For games that start like this.
    pub fn new(start: &Coins, budget: &Budget) -> Result<Self, Error> {
        Ok(Self { player: Player::new(start, budget)?, coins: start.clone(), lines: 0, games: None })
    }

    /// Takes the next line, or `None` at the end of the input.
    pub fn hear(&mut self, line: Option<&str>) -> Result<Reply, Error> {
        self.lines += 1;
        let lines = self.lines;
        let refuse = |text: &str| Error::invalid(format!("line {lines} from the judge: {text}"), HELP);
        let line = line
            .ok_or_else(|| refuse("the input ends before the last game does"))?
            .trim_start_matches('\u{feff}')
            .trim();
        let numbers: Result<Vec<i64>, _> = line.split_whitespace().map(str::parse).collect();
        let games = match (self.games, numbers.as_deref()) {
            (_, Ok([])) => return Ok(Reply::Wait),
            (None, Ok(&[games @ (0..), (0..)])) => games as u64,
            (None, _) => return Err(refuse(&format!("expected `T W`, but got {}", quoted(line)))),
            (Some(_), Ok([-1])) => 0,
            (Some(games), Ok([-3 | -2])) => games - 1,
            (Some(_), Ok(&[coin @ (0..)])) => {
                self.coins.play(coin as u64).map_err(|error| refuse(&error.to_string()))?;
                let choice = self
                    .player
                    .choose(&self.coins)?
                    .ok_or_else(|| refuse("this move ends the game, so it should be -3"))?;
                self.coins.play(choice.coin)?;
                return Ok(Reply::Move(choice));
            }
            _ => return Err(refuse(&format!("expected a coin, -1, -2 or -3, but got {}", quoted(line)))),
        };
        self.games = Some(games);
        self.coins = self.player.start.clone();
        Ok(if games == 0 { Reply::Leave } else { Reply::Wait })
    }
}
