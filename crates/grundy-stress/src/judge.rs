//! The judge of Zillionim.

use std::time::Duration;

use fastrand::Rng;
use grundy::contest::zillionim::Coins;
use grundy_base::{Budget, Error, Meter, quoted};
use serde::Serialize;

use crate::process::{Judged, Running};
use crate::{Fault, Program};

/// The terms of a match.
pub struct Judge<'a> {
    /// The player.
    pub program: &'a Program,
    /// How each game starts.
    pub start: Coins,
    /// How many games.
    pub games: u64,
    /// How many the player must win.
    pub needed: u64,
    /// The seed of the judge's moves.
    pub seed: u64,
    /// The time for all the games.
    pub time_limit: Duration,
}

/// How a match ended.
#[derive(Debug, Default, Serialize)]
pub struct Match {
    /// Whether the player won enough, and kept to the protocol.
    pub passed: bool,
    /// The games that were to be played.
    pub games: u64,
    /// The games that the player won.
    pub wins: u64,
    /// The wins that it needed.
    pub needed: u64,
    /// The seed.
    pub seed: u64,
    /// How long it took.
    pub seconds: f64,
    /// How the player failed.
    #[serde(flatten)]
    pub fault: Option<Fault>,
    /// The end of what the player wrote to standard error.
    pub stderr: String,
    /// The number, from 1, of the game that was broken off, or else of the first that was lost.
    pub transcript_game: Option<u64>,
    /// The moves of that game.
    pub transcript: Vec<Turn>,
}

/// A move in a transcript.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Turn {
    /// `judge` or `player`.
    pub by: &'static str,
    /// The first coin taken.
    pub coin: u64,
}

impl Judge<'_> {
    /// Plays the games.
    pub fn run(&self, budget: &Budget) -> Result<Match, Error> {
        let meter = Meter::counting("game", budget);
        meter.expect(Some(self.games));
        let mut running = self.program.start(self.time_limit, &meter)?;
        let mut report =
            Match { games: self.games, needed: self.needed, seed: self.seed, ..Match::default() };
        let fault = self.play_all(&mut running, &mut report, &meter)?.err();
        let seconds = running.time().as_secs_f64();
        let stderr = running.errors();
        Ok(Match { passed: fault.is_none(), fault, seconds, stderr, ..report })
    }

    fn play_all(&self, running: &mut Running, report: &mut Match, meter: &Meter) -> Judged<()> {
        let mut rng = Rng::with_seed(self.seed);
        running.send(format!("{} {}\n", self.games, self.needed));
        for game in 1..=self.games {
            let mut turns = Vec::new();
            let won = self.play(running, &mut rng, &mut turns)?;
            if won.is_err() || won == Ok(false) && report.transcript_game.is_none() {
                report.transcript_game = Some(game);
                report.transcript = turns;
            }
            running.send(format!("{}\n", won.as_ref().map_or(-1, |&won| if won { -2 } else { -3 })));
            match won {
                Ok(won) => report.wins += u64::from(won),
                Err(fault) => return Ok(Err(fault)),
            }
            meter.advance(1);
            meter.check()?;
        }
        Ok(running.finish()?.and_then(|()| match running.output().trim() {
            "" if report.wins >= self.needed => Ok(()),
            "" => Err(Fault::wrong("it won too few games")),
            extra => Err(Fault::wrong(format!("it printed {} after the last game", quoted(extra)))),
        }))
    }

    /// Whether the player wins one game.
    fn play(&self, running: &mut Running, rng: &mut Rng, turns: &mut Vec<Turn>) -> Judged<bool> {
        let mut coins = self.start.clone();
        while let Some(coin) = coins.nth_move(rng.u64(..coins.moves().max(1))) {
            coins.play(coin)?;
            turns.push(Turn { by: "judge", coin });
            if coins.moves() == 0 {
                return Ok(Ok(false));
            }
            running.send(format!("{coin}\n"));
            let replied = running.word()?.and_then(|word| {
                let word = word.ok_or_else(|| Fault::wrong("it ended in the middle of a game"))?;
                let coin = word
                    .parse()
                    .map_err(|_| Fault::wrong(format!("its reply {} is not a coin", quoted(&word))))?;
                turns.push(Turn { by: "player", coin });
                coins.play(coin).map_err(|error| Fault::wrong(format!("its reply is illegal: {error}")))
            });
            if let Err(fault) = replied {
                return Ok(Err(fault));
            }
        }
        Ok(Ok(true))
    }
}
