//! The engine, for positions that are arrays of `N` words.

use grundy_core::{
    Convention, Flow, Meter, MisereSearch, Nimber, Search, Solution, SolveError, Stop, Ticker,
};
use grundy_core::{Valued, WinningMoves, each_move, solve_sum};

use super::planner::Planner;
use super::{Engine, Strategy, Tally};
use crate::layout::Layout;
use crate::runner::{Runner, padded};
use crate::{Error, Positions, Rules};

type Solved<T, const N: usize> = Result<T, SolveError<[u64; N]>>;

pub(super) struct Arrays<'r, const N: usize> {
    runner: Runner<'r, N>,
    search: Search<[u64; N], Layout>,
    convention: Convention,
    strategy: Strategy,
    sweeps: u32,
}

impl<'r, const N: usize> Arrays<'r, N> {
    pub fn new(rules: &'r Rules, convention: Convention, strategy: Strategy, meter: &Meter) -> Self {
        Self {
            runner: Runner::new(rules, meter),
            search: Search::new(convention, meter),
            convention,
            strategy,
            sweeps: 0,
        }
    }

    /// Searches for each value in turn. Whenever the work has doubled, the planner looks at it.
    fn search_all(&mut self, targets: Positions, mut take: impl FnMut(u32)) -> Solved<(), N> {
        let mut planner =
            Planner::new(self.runner.rules, targets, self.convention, self.strategy, &self.runner.meter);
        let mut ticker = Ticker::new(&self.runner.meter);
        self.search.abandon()?;
        let mut given = 0;
        let searched = targets.try_for_each(|position| {
            ticker.spend(4)?;
            loop {
                match self.search.value_within(&self.runner, &padded(position), planner.pause())? {
                    Some(value) => {
                        take(value);
                        given += 1;
                        return Ok(());
                    }
                    None => planner.reconsider(&mut self.search)?,
                }
            }
        });
        self.sweeps += planner.sweeps();
        if let Err(SolveError::Exhausted(_)) = searched {
            self.take_known(targets, given, take);
        }
        searched
    }

    /// After the first `given` targets, gives the values that a sweep had finished when it was stopped.
    fn take_known(&self, targets: Positions, mut given: u64, mut take: impl FnMut(u32)) {
        let _ = targets.try_for_each(|position| {
            if given > 0 {
                given -= 1;
                return Ok(());
            }
            self.search.memo.sum(&[padded(position)]).map(|value| take(value.0 as u32)).ok_or(())
        });
    }

    /// Whether misère play needs a search over whole sums.
    fn needs_sums(&self, parts: usize) -> bool {
        self.convention == Convention::Misere && (parts != 1 || !self.runner.rules.never_splits())
    }

    fn solve_arrays(&mut self, parts: &[[u64; N]], limit: usize) -> Solved<Solution<[u64; N]>, N> {
        let meter = self.runner.meter.clone();
        if self.needs_sums(parts.len()) {
            return MisereSearch::new(&meter).solve(&self.runner, parts, limit);
        }
        let arity = self.runner.arity();
        let coordinates: Vec<u64> = parts.iter().flat_map(|part| &part[..arity]).copied().collect();
        self.search_all(Positions::List(arity, &coordinates), drop)?;
        if self.convention == Convention::Normal {
            return solve_sum(self, parts, limit, &meter);
        }
        let (wins, mut found) = (!self.value(&parts[0])?.is_zero(), WinningMoves::new(limit, &meter));
        self.options_of_value(&parts[0], Nimber::ZERO, &mut |to| found.add(0, to))?;
        Ok(found.into_solution(wins))
    }
}

impl<const N: usize> Valued<[u64; N]> for Arrays<'_, N> {
    type Error = SolveError<[u64; N]>;

    fn value(&mut self, position: &[u64; N]) -> Solved<Nimber, N> {
        Ok(Nimber(self.search.value(&self.runner, position)?.into()))
    }

    fn options_of_value(
        &mut self,
        position: &[u64; N],
        target: Nimber,
        visit: &mut dyn FnMut(&[[u64; N]]) -> Flow,
    ) -> Solved<(), N> {
        // A value may be known while those of its options went with an earlier table.
        loop {
            let mut unsolved = Vec::new();
            each_move(&self.runner, position, &self.runner.meter, |to| match self.search.memo.sum(to) {
                Some(value) if value == target => visit(to),
                Some(_) => Ok(()),
                None => {
                    unsolved = to.to_vec();
                    Err(Stop::Enough)
                }
            })?;
            if unsolved.is_empty() {
                return Ok(());
            }
            unsolved.iter().try_for_each(|part| self.value(part).map(drop))?;
        }
    }
}

impl<const N: usize> Engine for Arrays<'_, N> {
    fn values(&mut self, positions: Positions, take: &mut dyn FnMut(Nimber)) -> Result<(), Error> {
        // Each needs a byte at the very least.
        drop(self.runner.meter.lease(positions.count())?);
        let solved = match self.convention {
            Convention::Normal => self.search_all(positions, |value| take(Nimber(value.into()))),
            Convention::Misere if !self.needs_sums(1) => {
                self.search_all(positions, |value| take(Nimber((value != 0).into())))
            }
            Convention::Misere => {
                let mut search = MisereSearch::new(&self.runner.meter);
                positions.try_for_each(|position| {
                    search.wins(&self.runner, &[padded(position)]).map(|wins| take(Nimber(wins.into())))
                })
            }
        };
        solved.map_err(|error| self.runner.explain(error))
    }

    fn solve(&mut self, parts: &[Vec<u64>], limit: usize) -> Result<Solution<Vec<u64>>, Error> {
        let parts: Vec<[u64; N]> = parts.iter().map(|part| padded(part)).collect();
        let solution = self.solve_arrays(&parts, limit).map_err(|error| self.runner.explain(error))?;
        Ok(solution.map(|part| part[..self.runner.arity()].to_vec()))
    }

    fn options(
        &mut self,
        position: &[u64],
        visit: &mut dyn FnMut(Vec<Vec<u64>>) -> Flow,
    ) -> Result<(), Error> {
        let unpadded =
            |parts: &[[u64; N]]| parts.iter().map(|part| part[..position.len()].to_vec()).collect();
        each_move(&self.runner, &padded(position), &self.runner.meter, |to| visit(unpadded(to)))
            .map_err(|error| self.runner.explain(error))
    }

    fn tally(&self) -> Tally {
        Tally { sweeps: self.sweeps, searched: self.search.opened(), evaluated: self.runner.slow.runs.get() }
    }

    fn has_left_integers(&self) -> bool {
        self.runner.has_left_integers.get()
    }
}
