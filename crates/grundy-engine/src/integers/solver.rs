//! The integer solver, for positions that are arrays of `N` words.

use grundy_base::{Meter, Ticker};
use grundy_core::{Convention, Flow, MisereSearch, Nimber, Search, Solution, SolveError, Stop, Valued};
use grundy_core::{Winner, WinningMoves, Worth, each_move, solve_sum};
use grundy_ir::IntegerRules;
use grundy_lang::Position;

use super::game::{ArrayGame, LeftIntegers, padded};
use super::planner::Planner;
use super::{Halt, IntegerSolver};
use crate::layout::Layout;
use crate::{Counters, Positions, Rules, Strategy};

type Solved<T, const N: usize> = Result<T, SolveError<[u64; N]>>;

pub(super) struct ArraySolver<'r, const N: usize> {
    game: ArrayGame<'r, N>,
    search: Search<[u64; N], Layout>,
    convention: Convention,
    strategy: Strategy,
    fills: u32,
}

impl<'r, const N: usize> ArraySolver<'r, N> {
    pub fn new(rules: &'r Rules, convention: Convention, strategy: Strategy, meter: &Meter) -> Self {
        Self {
            game: ArrayGame::new(rules, meter),
            search: Search::new(convention, meter),
            convention,
            strategy,
            fills: 0,
        }
    }

    /// Searches for each value in turn. Whenever the work has doubled, the planner may change the method.
    fn search_all(&mut self, targets: Positions, mut take: impl FnMut(u32)) -> Solved<(), N> {
        let mut planner =
            Planner::new(self.game.rules, targets, self.convention, self.strategy, &self.game.meter);
        let mut ticker = Ticker::new(&self.game.meter);
        self.search.abandon()?;
        let mut given = 0;
        let searched = targets.try_for_each(|position| {
            ticker.spend(4)?;
            loop {
                match self.search.value_within(&self.game, &padded(position), planner.pause())? {
                    Some(value) => {
                        take(value);
                        given += 1;
                        return Ok(());
                    }
                    None => planner.reconsider(&mut self.search)?,
                }
            }
        });
        self.fills += planner.fills();
        if let Err(SolveError::Exhausted(_)) = searched {
            self.take_known(targets, given, take);
        }
        searched
    }

    /// After the first `given` targets, gives the values that a fill had finished when it was stopped.
    fn take_known(&self, targets: Positions, mut given: u64, mut take: impl FnMut(u32)) {
        let _ = targets.try_for_each(|position| {
            if given > 0 {
                given -= 1;
                return Ok(());
            }
            let Some(value) = self.search.memo.sum(&[padded(position)]) else { return Err(()) };
            take(value.0 as u32);
            Ok(())
        });
    }

    /// Whether misère play needs a search over whole sums.
    fn needs_sums(&self, parts: usize) -> bool {
        let never_splits = self.game.rules.integer_code().is_some_and(IntegerRules::never_splits);
        self.convention == Convention::Misere && (parts != 1 || !never_splits)
    }

    fn halt(&self, error: SolveError<[u64; N]>) -> Halt {
        match (&error, self.convention) {
            (SolveError::Failed(failure), _) if failure.is::<LeftIntegers>() => Halt::HandOver,
            // This solver goes through every option, though the winner may not depend on the cycle.
            (SolveError::Cycle(_), Convention::Misere) => Halt::HandOver,
            _ => Halt::Failed(self.game.interpreter.explain(error, |array| self.game.position(array))),
        }
    }

    fn solve_arrays(&mut self, parts: &[[u64; N]], limit: usize) -> Solved<Solution<[u64; N]>, N> {
        let meter = self.game.meter.clone();
        if self.needs_sums(parts.len()) {
            return MisereSearch::new(&meter).solve(&self.game, parts, limit);
        }
        let arity = self.game.arity();
        let coordinates: Vec<u64> = parts.iter().flat_map(|part| &part[..arity]).copied().collect();
        self.search_all(Positions::List(arity, &coordinates), drop)?;
        if self.convention == Convention::Normal {
            return solve_sum(self, parts, limit, &meter);
        }
        let wins = !self.value(&parts[0])?.is_zero();
        let mut found = WinningMoves::new(limit, &meter);
        self.options_of_value(&parts[0], Nimber::ZERO, &mut |to| found.add(0, to))?;
        Ok(found.into_solution(Winner::of(wins)))
    }
}

impl<const N: usize> Valued<[u64; N]> for ArraySolver<'_, N> {
    type Error = SolveError<[u64; N]>;

    fn value(&mut self, position: &[u64; N]) -> Solved<Nimber, N> {
        Ok(Nimber(self.search.value(&self.game, position)?.into()))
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
            each_move(&self.game, position, &self.game.meter, |to| match self.search.memo.sum(to) {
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
            for part in &unsolved {
                self.value(part)?;
            }
        }
    }
}

impl<const N: usize> IntegerSolver for ArraySolver<'_, N> {
    fn worths(&mut self, positions: Positions, take: &mut dyn FnMut(Worth)) -> Result<(), Halt> {
        // Each position needs a byte at the very least.
        drop(self.game.meter.lease(positions.count()).map_err(|stopped| Halt::Failed(stopped.into()))?);
        let outcome = |wins| Worth::Outcome(Winner::of(wins));
        let solved = match self.convention {
            Convention::Normal => {
                self.search_all(positions, |value| take(Worth::Value(Nimber(value.into()))))
            }
            Convention::Misere if !self.needs_sums(1) => {
                self.search_all(positions, |value| take(outcome(value != 0)))
            }
            Convention::Misere => {
                let mut search = MisereSearch::new(&self.game.meter);
                positions.try_for_each(|position| {
                    take(outcome(search.wins(&self.game, &[padded(position)])?));
                    Ok(())
                })
            }
        };
        solved.map_err(|error| self.halt(error))
    }

    fn solve(&mut self, parts: &[&[u64]], limit: usize) -> Result<Solution<Position>, Halt> {
        let parts: Vec<[u64; N]> = parts.iter().map(|part| padded(part)).collect();
        let solution = self.solve_arrays(&parts, limit).map_err(|error| self.halt(error))?;
        Ok(solution.map(|part| self.game.position(&part)))
    }

    fn options(
        &mut self,
        position: &[u64],
        visit: &mut dyn FnMut(Vec<Position>) -> Flow,
    ) -> Result<(), Halt> {
        let game = &self.game;
        let give = |to: &[[u64; N]]| visit(to.iter().map(|part| game.position(part)).collect());
        each_move(game, &padded(position), &game.meter, give).map_err(|error| self.halt(error))
    }

    fn counters(&self) -> Counters {
        Counters {
            fills: self.fills,
            searched: self.search.opened(),
            evaluated: self.game.interpreter.runs(),
        }
    }
}
