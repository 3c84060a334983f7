//! The integer solver for play with cycles: backward analysis, with the cells of a box for its numbers.

use std::cell::RefCell;

use grundy_base::Meter;
use grundy_core::numbered::{Backward, Id};
use grundy_core::{Convention, Flow, Fold, ImpartialGame, Moves, Recipient, SolveError, Stop, Worth};
use grundy_lang::Position;

use super::game::{ArrayGame, NotForArrays, padded};
use super::numbering::Numbering;
use super::{Halt, IntegerSolver};
use crate::layout::{Layout, Order};
use crate::{BestPlay, Counters, Positions, Rules};

/// The least that the analysis needs for each position that it is asked about.
const BYTES_A_POSITION: u64 = 20;

pub(super) struct LoopySolver<'r, const N: usize> {
    game: ArrayGame<'r, N>,
    convention: Convention,
    counters: Counters,
}

/// The game with numbers for its positions.
struct Numbered<'g, 'r, const N: usize> {
    game: &'g ArrayGame<'r, N>,
    numbering: RefCell<Numbering<N>>,
}

impl<const N: usize> ImpartialGame for Numbered<'_, '_, N> {
    type Position = Id;

    #[inline]
    fn moves(&self, &id: &Id, moves: &mut impl Moves<Id>) -> Flow {
        let numbering = &mut *self.numbering.borrow_mut();
        let position = numbering.position(id);
        self.game.moves(&position, &mut Renamed { numbering, moves, parts: 0 })
    }
}

/// Passes each move on by the number of its option.
struct Renamed<'a, M, const N: usize> {
    numbering: &'a mut Numbering<N>,
    moves: &'a mut M,
    parts: usize,
}

impl<M: Moves<Id>, const N: usize> Moves<[u64; N]> for Renamed<'_, M, N> {
    #[inline(always)]
    fn part(&mut self, position: [u64; N]) -> Flow {
        self.parts += 1;
        self.moves.part(self.numbering.id(&position)?)
    }

    #[inline(always)]
    fn end_sum(&mut self) -> Flow {
        if std::mem::take(&mut self.parts) != 1 {
            return Err(Stop::failed(NotForArrays));
        }
        self.moves.end_sum()
    }

    #[inline(always)]
    fn work(&mut self, steps: u64) -> Flow {
        self.moves.work(steps)
    }
}

impl<'r, const N: usize> LoopySolver<'r, N> {
    pub fn new(rules: &'r Rules, convention: Convention, meter: &Meter) -> Self {
        Self { game: ArrayGame::new(rules, Fold::Mex, meter), convention, counters: Counters::default() }
    }

    /// Solves these positions and all that they lead to, and gives `read` the result.
    fn analyse<T>(
        &mut self,
        positions: Positions,
        read: impl FnOnce(&Numbered<N>, &Backward) -> Result<T, SolveError<Id>>,
    ) -> Result<T, Halt> {
        let ArrayGame { meter, .. } = &self.game;
        let arity = self.game.arity();
        let given = match positions {
            Positions::Box(ranges) => Layout::new(ranges, &Order::rising(arity)),
            Positions::List(..) => None,
        };
        let given = given.filter(|layout| layout.cells < Id::MAX as usize);
        let needs_numbers = given.is_none();
        let numbered = Numbered { game: &self.game, numbering: Numbering::new(arity, given, meter).into() };
        let analysed = || {
            drop(meter.lease(positions.count().saturating_mul(BYTES_A_POSITION))?);
            if needs_numbers {
                positions.try_for_each(|position| {
                    numbered.numbering.borrow_mut().id(&padded(position)).map(drop)
                })?;
            }
            let count = numbered.numbering.borrow().len();
            read(&numbered, &Backward::new(&numbered, count, self.convention, meter)?)
        };
        let result = analysed();
        self.counters.searched += numbered.numbering.borrow().len() as u64;
        result.map_err(|error| match error {
            SolveError::Failed(failure) if failure.is::<NotForArrays>() => Halt::HandOver,
            error => {
                let position = |&id: &Id| self.game.position(&numbered.numbering.borrow().position(id));
                Halt::Failed(self.game.interpreter.explain(error, position))
            }
        })
    }
}

impl<const N: usize> IntegerSolver for LoopySolver<'_, N> {
    fn worths(&mut self, positions: Positions, recipient: &mut dyn Recipient) -> Result<(), Halt> {
        self.analyse(positions, |numbered, all| {
            let numbering = &mut *numbered.numbering.borrow_mut();
            positions.try_for_each(|position| {
                recipient.take(Worth::Outcome(all.ending(numbering.id(&padded(position))?).winner));
                Ok(())
            })
        })
    }

    fn solve(&mut self, parts: &[&[u64]], limit: Option<usize>) -> Result<BestPlay, Halt> {
        let &[start] = parts else { return Err(Halt::HandOver) };
        self.analyse(Positions::List(start.len(), start), |numbered, all| {
            let best = all.best(numbered, 0)?;
            let best =
                BestPlay::of_ending(all.ending(0), &best, |&id| vec![id], limit, &numbered.game.meter)?;
            Ok(best
                .map(|id| -> Position { numbered.game.position(&numbered.numbering.borrow().position(id)) }))
        })
    }

    fn counters(&self) -> Counters {
        Counters { evaluated: self.game.interpreter.runs(), ..self.counters }
    }
}
