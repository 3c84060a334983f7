//! The general solvers behind one small type, for games written in Rust.

use grundy_base::{Budget, Meter};

use crate::{Flow, Fold, ImpartialGame, Indexing, MisereSearch, Nimber, Search, Solution, SolveError};
use crate::{Store, Unindexed, Valued, each_move, solve_sum};

/// Solves any [`ImpartialGame`], and remembers the values that it has found.
///
/// Time is about the number of moves among the positions that play can reach, and memory about the
/// number of those positions. However long a play is, it uses none of the thread's stack.
#[derive(Debug)]
pub struct Solver<G: ImpartialGame, I = Unindexed> {
    game: G,
    search: Search<G::Position, I>,
    misere: MisereSearch<G::Position>,
    meter: Meter,
}

type Solved<T, G> = Result<T, SolveError<<G as ImpartialGame>::Position>>;

impl<G: ImpartialGame> Solver<G> {
    /// A solver that keeps values in a hash map. The budget covers all its answers together, and
    /// does not count memory that positions own on the heap.
    pub fn new(game: G, budget: &Budget) -> Self {
        Self::start(game, budget)
    }
}

impl<G: ImpartialGame, I: Indexing<G::Position>> Solver<G, I> {
    /// A solver that keeps the values of indexed positions in an array, a byte each while they fit.
    pub fn dense(game: G, indexing: I, budget: &Budget) -> Solved<Self, G> {
        let mut solver = Self::start(game, budget);
        let store = Store::new(indexing.size(), &solver.meter)?;
        solver.search.memo.make_dense(indexing, store)?;
        Ok(solver)
    }

    fn start(game: G, budget: &Budget) -> Self {
        let meter = Meter::start(budget);
        Self { game, search: Search::new(Fold::Mex, &meter), misere: MisereSearch::new(&meter), meter }
    }

    /// The Grundy value of a position.
    pub fn value(&mut self, position: &G::Position) -> Solved<Nimber, G> {
        Ok(Nimber(self.search.value(&self.game, position)?))
    }

    /// Who wins the sum of `parts` when the last mover wins, with at most `limit` winning moves.
    pub fn solve(&mut self, parts: &[G::Position], limit: usize) -> Solved<Solution<G::Position>, G> {
        let meter = self.meter.clone();
        solve_sum(&mut Searched(self), parts, limit, &meter)
    }

    /// The same when the last mover loses. It searches whole sums, so its cost may grow with the
    /// product of the parts' numbers of positions.
    pub fn solve_misere(&mut self, parts: &[G::Position], limit: usize) -> Solved<Solution<G::Position>, G> {
        self.misere.solve(&self.game, parts, limit)
    }
}

/// Keeps the internal trait off the public type.
struct Searched<'a, G: ImpartialGame, I>(&'a mut Solver<G, I>);

impl<G: ImpartialGame, I: Indexing<G::Position>> Valued<G::Position> for Searched<'_, G, I> {
    type Error = SolveError<G::Position>;

    fn value(&mut self, position: &G::Position) -> Solved<Nimber, G> {
        self.0.value(position)
    }

    fn options_of_value(
        &mut self,
        position: &G::Position,
        target: Nimber,
        visit: &mut dyn FnMut(&[G::Position]) -> Flow,
    ) -> Solved<(), G> {
        let Solver { game, search, meter, .. } = &*self.0;
        each_move(game, position, meter, |to| {
            let value = search.memo.sum(to);
            if value == Some(target) { visit(to) } else { Ok(()) }
        })
    }
}
