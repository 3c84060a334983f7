//! Periods of take-and-break games.

use std::path::PathBuf;

use grundy_base::number::LARGEST;
use grundy_base::{Budget, ErrorKind, Message, Meter};
use grundy_core::Play;
use grundy_heaps::octal::Sequence;
use serde::Serialize;

use crate::method::explain;
use crate::{Error, Game};

/// The question for [`Game::period`].
#[derive(Clone, Debug)]
#[must_use]
pub struct PeriodRequest {
    last: u64,
    checkpoint: Option<PathBuf>,
    budget: Budget,
}

impl PeriodRequest {
    /// Looks for a period among the heaps from 0 to `last`.
    pub fn up_to(last: u64) -> Self {
        Self { last: last.min(LARGEST), checkpoint: None, budget: Budget::default() }
    }

    /// Keeps the values in this file, and starts from those that it has.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Limits the work.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// The result of [`Game::period`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Periodicity {
    /// Whether the values have been proved periodic.
    pub proved: bool,
    /// If so, the least heap from which g(n + period) = g(n) for ever.
    pub preperiod: Option<u64>,
    /// If so, the least period.
    pub period: Option<u64>,
    /// The last heap that the proof needs or, without one, the last that was computed.
    pub checked_to: u64,
    /// Without a proof, a repeat at the end of the values, if there is one.
    pub unproved: Option<Repeat>,
}

/// A repeat that is too short to be proved a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repeat {
    /// The heap that it starts at.
    pub preperiod: u64,
    /// Its length.
    pub period: u64,
    /// The heap that it must last until.
    pub needs_up_to: u64,
}

impl Game {
    /// Looks for a period of a take-and-break game, and stops once the Guy-Smith theorem proves one.
    ///
    /// ```
    /// use grundy::{Game, PeriodRequest};
    ///
    /// let found = Game::open("kayles")?.period(&PeriodRequest::up_to(1_000))?;
    /// assert_eq!((found.preperiod, found.period), (Some(71), Some(12)));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::NotTakeAndBreak`] for any other game, [`ErrorKind::WrongPlay`] except in normal play,
    /// and [`ErrorKind::Checkpoint`] if the checkpoint cannot be used. [`Error::Exhausted`] if the budget
    /// runs out. Finding no period is no error.
    pub fn period(&self, request: &PeriodRequest) -> Result<Periodicity, Error> {
        if self.play != Play::NORMAL {
            let message =
                Message::new("only normal play has Grundy values to repeat", "ask about normal play");
            return Err(message.of_kind(ErrorKind::WrongPlay).into());
        }
        let Some(code) = self.code() else {
            let name = &self.name;
            let text =
                format!("periods can be proved for take-and-break games, and {name} is not seen to be one");
            let help =
                "if it is, name it by a code such as 0.137; `grundy guess` finds other laws, as conjectures";
            return Err(Message::new(text, help).of_kind(ErrorKind::NotTakeAndBreak).into());
        };
        let checkpoint = request.checkpoint.as_deref();
        let meter = Meter::start(&request.budget);
        let mut sequence =
            Sequence::new(code, checkpoint, &meter).map_err(|stop| explain(stop, checkpoint))?;
        let proved = sequence.prove(request.last).map_err(|stop| explain(stop, checkpoint))?;
        let unproved = if proved.is_none() { sequence.apparent() } else { None };
        Ok(Periodicity {
            proved: proved.is_some(),
            preperiod: proved.map(|repeat| repeat.preperiod),
            period: proved.map(|repeat| repeat.period),
            checked_to: proved.map_or(sequence.computed(), |repeat| repeat.needs) - 1,
            unproved: unproved.map(|r| Repeat {
                preperiod: r.preperiod,
                period: r.period,
                needs_up_to: r.needs - 1,
            }),
        })
    }
}
