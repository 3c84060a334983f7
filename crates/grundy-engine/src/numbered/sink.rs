//! The moves that the rules yield, as one kind of play has them.

use grundy_core::numbered::Id;
use grundy_core::{Flow, Moves, Play, Stop};

use super::game::NOTHING;

/// Passes moves on to a solver, and stops at one that the kind of play does not have.
pub(super) struct Sink<'a, M> {
    pub moves: &'a mut M,
    play: Play,
    /// The gains, parts and ends of moves so far, which the evaluator skips if it takes over.
    pub events: u64,
    /// Where there are no sums: the position and the gain of the move so far.
    pub only: Option<Id>,
    gain: i64,
    /// Whether the listing stopped at a gain or a sum.
    pub is_refused: bool,
}

impl<'a, M: Moves<Id>> Sink<'a, M> {
    pub fn new(moves: &'a mut M, play: Play) -> Self {
        Self { moves, play, events: 0, only: None, gain: 0, is_refused: false }
    }

    fn refuse(&mut self) -> Flow {
        self.is_refused = true;
        Err(Stop::Enough)
    }

    pub fn gain(&mut self, gain: i64) -> Flow {
        self.events += 1;
        self.gain = gain;
        if self.play == Play::Scoring { Ok(()) } else { self.refuse() }
    }

    #[inline]
    pub fn part(&mut self, id: Id) -> Flow {
        self.events += 1;
        if self.play.has_sums() {
            return self.moves.part(id);
        }
        let is_first = self.only.replace(id).is_none();
        if is_first { Ok(()) } else { self.refuse() }
    }

    #[inline]
    pub fn end(&mut self) -> Flow {
        self.events += 1;
        if self.play == Play::Scoring {
            self.moves.gain(std::mem::take(&mut self.gain))?;
        }
        if !self.play.has_sums() {
            self.moves.part(self.only.take().unwrap_or(NOTHING))?;
        }
        self.moves.end_sum()
    }
}
