//! Depth-first search for values, outcomes or scores, on a stack of its own.
//!
//! A frame holds no list of moves. A visit lists them, and either finds enough options solved or stacks
//! a few that are not; the next visit stacks twice as many. So a deep game with many moves needs
//! memory for its depth only, and a position is listed a logarithmic number of times at worst.
//!
//! ```text
//! while the stack has a top:
//!     list its moves, until 8 << visits of its options have turned out unsolved
//!     if none did, or one is lost and that decides: store the fold of their numbers, and pop
//!     otherwise: push them
//! ```

mod visit;

use std::hash::Hash;

use grundy_base::{Exhausted, Lease, Meter, Ticker};
use visit::Visit;

use crate::nearby::{self, Verdict};
use crate::{Convention, Entry, Fold, ImpartialGame, Indexing, Memo, Mex, SolveError};

/// The unsolved options that a first visit stacks.
const FIRST_BATCH: usize = 8;
/// What it costs to open and close a position, in [`Ticker`] steps.
const VISIT_STEPS: u64 = 40;

/// The failure of a search at a score that its tables cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("a score needs more than 63 bits")]
pub struct VastScore;

#[derive(Debug)]
struct Frame<P> {
    position: P,
    visits: u8,
}

/// A search that can be paused, and that keeps its results from one root to the next.
#[derive(Debug)]
pub struct Search<P, I> {
    /// The numbers found so far.
    pub memo: Memo<P, I>,
    fold: Fold,
    stack: Vec<Frame<P>>,
    /// How many frames have been visited, and at how many a search for outcomes next looks [`nearby`].
    depth: usize,
    next_look: usize,
    missing: Vec<P>,
    lease: Lease,
    seen: Mex,
    ticker: Ticker,
    opened: u64,
}

impl<P: Clone + Eq + Hash, I: Indexing<P>> Search<P, I> {
    /// A search with an empty memo.
    pub fn new(fold: Fold, meter: &Meter) -> Self {
        Self {
            memo: Memo::new(meter),
            fold,
            stack: Vec::new(),
            depth: 0,
            next_look: nearby::FIRST_DEPTH,
            missing: Vec::new(),
            lease: meter.empty_lease(),
            seen: Mex::default(),
            ticker: Ticker::new(meter),
            opened: 0,
        }
    }

    /// The work done so far, in [`Ticker`] steps.
    pub fn steps(&self) -> u64 {
        self.ticker.steps()
    }

    /// How many positions the search has begun to work on.
    pub fn opened(&self) -> u64 {
        self.opened
    }

    /// The line of play that a paused search is on.
    pub fn path(&self) -> impl Iterator<Item = &P> {
        self.stack.iter().filter(|frame| frame.visits > 0).map(|frame| &frame.position)
    }

    /// Gives up a paused or failed search. The numbers that it found are kept.
    pub fn abandon(&mut self) -> Result<(), Exhausted> {
        while let Some(frame) = self.stack.last() {
            if frame.visits > 0 {
                self.memo.set(&frame.position, Entry::Unknown)?;
            }
            self.stack.pop();
        }
        self.depth = 0;
        Ok(())
    }

    /// The number of `root`.
    pub fn value(&mut self, game: &impl ImpartialGame<Position = P>, root: &P) -> Result<u64, SolveError<P>> {
        self.abandon()?;
        loop {
            if let Some(value) = self.value_within(game, root, u64::MAX)? {
                return Ok(value);
            }
        }
    }

    /// The number of `root`, or `None` if [`steps`](Self::steps) passes `pause` first. A further call
    /// for the same root goes on from there.
    #[inline]
    pub fn value_within(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        root: &P,
        pause: u64,
    ) -> Result<Option<u64>, SolveError<P>> {
        loop {
            if let Entry::Value(value) = self.memo.get(root) {
                return Ok(Some(value));
            }
            if self.stack.is_empty() {
                self.lease.reserve(&mut self.stack, 1)?;
                self.stack.push(Frame { position: root.clone(), visits: 0 });
                self.next_look = nearby::FIRST_DEPTH;
            }
            while !self.stack.is_empty() {
                if self.steps() > pause {
                    return Ok(None);
                }
                self.visit_top(game)?;
                if let Fold::Outcome(convention) = self.fold
                    && self.depth >= self.next_look
                {
                    self.look_nearby(game, root, convention)?;
                }
            }
        }
    }

    #[cold]
    fn look_nearby(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        root: &P,
        convention: Convention,
    ) -> Result<(), Exhausted> {
        self.next_look *= 2;
        let Some(verdict) = nearby::verdict(game, root, convention, self.depth, self.ticker.meter())? else {
            return Ok(());
        };
        self.abandon()?;
        match verdict {
            Verdict::Lost => self.memo.set(root, Entry::Value(0)),
            Verdict::WonBy(option) => {
                self.memo.set(&option, Entry::Value(0))?;
                self.memo.set(root, Entry::Value(1))
            }
        }
    }

    fn visit_top(&mut self, game: &impl ImpartialGame<Position = P>) -> Result<(), SolveError<P>> {
        let Some(top) = self.stack.last_mut() else { return Ok(()) };
        if top.visits == 0 {
            match self.memo.get(&top.position) {
                Entry::Unknown => self.opened += 1,
                Entry::Open => {
                    let again = top.position.clone();
                    let cycle = self.path().skip_while(|&position| *position != again);
                    return Err(SolveError::Cycle(cycle.cloned().collect()));
                }
                Entry::Value(value) => {
                    self.pop(value);
                    return Ok(());
                }
            }
            self.ticker.advance(1);
        }
        let batch = FIRST_BATCH << top.visits.min(24);
        self.missing.clear();
        self.lease.reserve(&mut self.missing, batch)?;
        self.ticker.spend(VISIT_STEPS)?;
        let mut visit =
            Visit::new(self.fold, &self.memo, &mut self.seen, &mut self.missing, batch, &mut self.ticker);
        SolveError::from_flow(game.moves(&top.position, &mut visit))?;
        if let Some(value) = visit.result() {
            self.memo.set(&top.position, Entry::Value(value))?;
            self.pop(value);
            return Ok(());
        }
        if top.visits == 0 {
            self.memo.set(&top.position, Entry::Open)?;
            self.depth += 1;
        }
        top.visits = top.visits.saturating_add(1);
        self.lease.reserve(&mut self.stack, self.missing.len())?;
        self.stack.extend(self.missing.drain(..).rev().map(|position| Frame { position, visits: 0 }));
        Ok(())
    }

    /// Takes off the top frame, which has this number.
    #[inline]
    fn pop(&mut self, value: u64) {
        if self.stack.pop().is_some_and(|frame| frame.visits > 0) {
            self.depth -= 1;
        }
        if value == 0 && matches!(self.fold, Fold::Outcome(_)) {
            // The move to it wins, so the options that were stacked with it are not needed.
            while self.stack.pop_if(|frame| frame.visits == 0).is_some() {}
        }
    }
}
