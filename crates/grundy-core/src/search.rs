//! Depth-first search for Grundy values, on a stack of its own.
//!
//! A frame holds no list of moves. A visit lists them, and either finds every option solved or stacks
//! a few that are not; the next visit stacks twice as many. So a deep game with many moves needs
//! memory for its depth only, and a position is listed a logarithmic number of times at worst.
//!
//! ```text
//! while the stack has a top:
//!     list its moves, until 8 << visits of its options have turned out unsolved
//!     if none did: store the mex of their values, and pop
//!     otherwise:   push them
//! ```

use std::hash::Hash;

use grundy_base::{Exhausted, Lease, Meter, Ticker};

use crate::{Convention, Entry, Flow, ImpartialGame, Indexing, Memo, Mex, Moves, SolveError, Stop};

/// The unsolved options that a first visit stacks.
const FIRST_BATCH: usize = 8;
/// What it costs to look up one option, in [`Ticker`] steps.
const LOOKUP_STEPS: u64 = 10;
/// What it costs to open and close a position.
const VISIT_STEPS: u64 = 40;

impl Convention {
    /// The value of a position without moves. In misère play it is 1, so that 0 still means lost. Such
    /// values do not add, so they serve only games that never split into sums.
    pub fn terminal_value(self) -> u32 {
        match self {
            Self::Normal => 0,
            Self::Misere => 1,
        }
    }
}

#[derive(Debug)]
struct Frame<P> {
    position: P,
    visits: u8,
}

/// A search that can be paused, and that keeps its values from one root to the next.
#[derive(Debug)]
pub struct Search<P, I> {
    /// The values found so far.
    pub memo: Memo<P, I>,
    convention: Convention,
    stack: Vec<Frame<P>>,
    missing: Vec<P>,
    lease: Lease,
    seen: Mex,
    ticker: Ticker,
    opened: u64,
}

impl<P: Clone + Eq + Hash, I: Indexing<P>> Search<P, I> {
    /// A search with an empty memo.
    pub fn new(convention: Convention, meter: &Meter) -> Self {
        Self {
            memo: Memo::new(meter),
            convention,
            stack: Vec::new(),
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

    /// Gives up a paused or failed search. The values that it found are kept.
    pub fn abandon(&mut self) -> Result<(), Exhausted> {
        while let Some(frame) = self.stack.last() {
            if frame.visits > 0 {
                self.memo.set(&frame.position, Entry::Unknown)?;
            }
            self.stack.pop();
        }
        Ok(())
    }

    /// The value of `root`.
    pub fn value(&mut self, game: &impl ImpartialGame<Position = P>, root: &P) -> Result<u32, SolveError<P>> {
        self.abandon()?;
        loop {
            if let Some(value) = self.value_within(game, root, u64::MAX)? {
                return Ok(value);
            }
        }
    }

    /// The value of `root`, or `None` if [`steps`](Self::steps) passes `pause` first. A further call
    /// for the same root goes on from there.
    #[inline]
    pub fn value_within(
        &mut self,
        game: &impl ImpartialGame<Position = P>,
        root: &P,
        pause: u64,
    ) -> Result<Option<u32>, SolveError<P>> {
        loop {
            if let Entry::Value(value) = self.memo.get(root) {
                return Ok(Some(value));
            }
            if self.stack.is_empty() {
                self.lease.reserve(&mut self.stack, 1)?;
                self.stack.push(Frame { position: root.clone(), visits: 0 });
            }
            while !self.stack.is_empty() {
                if self.steps() > pause {
                    return Ok(None);
                }
                self.visit_top(game)?;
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
                Entry::Value(_) => {
                    self.stack.pop();
                    return Ok(());
                }
            }
            self.ticker.advance(1);
        }
        let batch = FIRST_BATCH << top.visits.min(24);
        self.seen.clear();
        self.missing.clear();
        self.lease.reserve(&mut self.missing, batch)?;
        self.ticker.spend(VISIT_STEPS)?;
        let mut visit = Visit {
            memo: &self.memo,
            seen: &mut self.seen,
            missing: &mut self.missing,
            ticker: &mut self.ticker,
            batch,
            sum: 0,
            moved: false,
        };
        SolveError::from_flow(game.moves(&top.position, &mut visit))?;
        let moved = visit.moved;
        if self.missing.is_empty() {
            let value = if moved { self.seen.value() as u32 } else { self.convention.terminal_value() };
            self.memo.set(&top.position, Entry::Value(value))?;
            self.stack.pop();
        } else {
            if top.visits == 0 {
                self.memo.set(&top.position, Entry::Open)?;
            }
            top.visits = top.visits.saturating_add(1);
            self.lease.reserve(&mut self.stack, self.missing.len())?;
            self.stack.extend(self.missing.drain(..).rev().map(|position| Frame { position, visits: 0 }));
        }
        Ok(())
    }
}

/// One pass over the moves of a position.
struct Visit<'a, P, I> {
    memo: &'a Memo<P, I>,
    seen: &'a mut Mex,
    missing: &'a mut Vec<P>,
    ticker: &'a mut Ticker,
    /// The number of unsolved options at which the visit stops.
    batch: usize,
    /// The xor of the parts of the present move so far.
    sum: u32,
    moved: bool,
}

impl<P: Clone + Eq + Hash, I: Indexing<P>> Moves<P> for Visit<'_, P, I> {
    #[inline(always)]
    fn part(&mut self, position: P) -> Flow {
        if let Entry::Value(value) = self.memo.get(&position) {
            self.sum ^= value;
        } else {
            self.missing.push(position);
            if self.missing.len() >= self.batch {
                return Err(Stop::Enough);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn end_sum(&mut self) -> Flow {
        self.seen.insert(std::mem::take(&mut self.sum) as usize);
        self.moved = true;
        self.work(LOOKUP_STEPS)
    }

    #[inline(always)]
    fn expect(&self, position: &P) {
        self.memo.prefetch(position);
    }

    #[inline(always)]
    fn work(&mut self, steps: u64) -> Flow {
        Ok(self.ticker.spend(steps)?)
    }
}
