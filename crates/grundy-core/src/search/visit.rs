//! One pass of a search over the moves of a position.

use std::hash::Hash;

use grundy_base::Ticker;

use super::VastScore;
use crate::numbered::FIRST_BATCH;
use crate::{Entry, Flow, Fold, Indexing, Memo, Mex, Moves, Stop, Width, unzigzag, zigzag};

/// What it costs to look up one option, in [`Ticker`] steps.
const LOOKUP_STEPS: u64 = 10;

pub(super) struct Visit<'a, P, I> {
    fold: Fold,
    memo: &'a Memo<P, I>,
    missing: &'a mut Vec<P>,
    /// The most unsolved options that the visit collects.
    batch: usize,
    ticker: &'a mut Ticker,
    moves: usize,
    /// The xor of the numbers of the present move's parts so far, unless one is unsolved.
    sum: Option<u64>,
    gain: i64,
    /// What each fold keeps of the solved options.
    seen: &'a mut Mex,
    has_lost_option: bool,
    best_score: i64,
}

impl<'a, P, I> Visit<'a, P, I> {
    #[inline(always)]
    pub fn new(
        fold: Fold,
        memo: &'a Memo<P, I>,
        seen: &'a mut Mex,
        missing: &'a mut Vec<P>,
        batch: usize,
        ticker: &'a mut Ticker,
    ) -> Self {
        seen.clear();
        Self {
            fold,
            memo,
            missing,
            batch,
            ticker,
            moves: 0,
            sum: Some(0),
            gain: 0,
            seen,
            has_lost_option: false,
            best_score: i64::MIN,
        }
    }

    /// The number of the position, unless it waits for the missing options.
    #[inline(always)]
    pub fn result(&self) -> Option<u64> {
        if self.has_lost_option {
            return Some(1);
        }
        if !self.missing.is_empty() {
            return None;
        }
        if self.moves == 0 {
            return Some(self.fold.terminal());
        }
        Some(match self.fold {
            Fold::Mex => self.seen.value() as u64,
            Fold::Outcome(_) => 0,
            Fold::Score => zigzag(self.best_score),
        })
    }

    fn add_score(&mut self, of_option: u64) -> Flow {
        match self.gain.checked_sub(unzigzag(of_option)) {
            Some(score) if zigzag(score) < Width::Eight.bound() as u64 => {
                self.best_score = self.best_score.max(score);
                Ok(())
            }
            _ => Err(Stop::failed(VastScore)),
        }
    }
}

impl<P: Clone + Eq + Hash, I: Indexing<P>> Moves<P> for Visit<'_, P, I> {
    #[inline(always)]
    fn part(&mut self, position: P) -> Flow {
        if let Entry::Value(value) = self.memo.get(&position) {
            self.sum = self.sum.map(|sum| sum ^ value);
            return Ok(());
        }
        self.sum = None;
        if self.missing.len() < self.batch {
            self.missing.push(position);
        }
        let may_win_later = matches!(self.fold, Fold::Outcome(_)) && self.moves < FIRST_BATCH;
        if self.missing.len() == self.batch && !may_win_later { Err(Stop::Enough) } else { Ok(()) }
    }

    #[inline(always)]
    fn end_sum(&mut self) -> Flow {
        self.moves += 1;
        match (self.fold, self.sum.replace(0)) {
            (_, None) => {}
            (Fold::Mex, Some(value)) => self.seen.insert(value as usize),
            (Fold::Outcome(_), Some(outcome)) => {
                self.has_lost_option |= outcome == 0;
                // As many moves are listed as in the numbered solver, so that both find a mistake in them.
                if self.has_lost_option && self.moves >= FIRST_BATCH {
                    return Err(Stop::Enough);
                }
            }
            (Fold::Score, Some(score)) => self.add_score(score)?,
        }
        self.work(LOOKUP_STEPS)
    }

    #[inline(always)]
    fn gain(&mut self, points: i64) -> Flow {
        self.gain = points;
        Ok(())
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
