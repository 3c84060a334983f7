//! Moves that another runtime lists, for rules that are outside the language.

use grundy_base::Ticker;
use grundy_core::{Flow, Moves, Stop};

use crate::event::Event;
use crate::position::{Position, code};
use crate::source::Span;

/// What a move costs there, in steps of the evaluator.
const STEPS_PER_MOVE: u64 = 20;

/// A `moves` function that runs elsewhere.
pub trait Foreign: Send + Sync {
    /// Reports every move of a position, and passes on any [`Stop`].
    fn moves(&self, position: &Position, report: &mut Report) -> Flow;

    /// A position as the function's author would write it.
    fn show(&self, position: &Position) -> String;
}

/// Receives the moves of a [`Foreign`] function.
pub struct Report<'a> {
    sink: &'a mut dyn FnMut(Event) -> Flow,
    span: Span,
    ticker: Ticker,
    bytes: Vec<u8>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(sink: &'a mut dyn FnMut(Event) -> Flow, span: Span, ticker: Ticker) -> Self {
        Self { sink, span, ticker, bytes: Vec::new() }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.ticker.steps()
    }

    /// Like [`Moves::part`] for a position of integers below 2^63, with nothing allocated.
    #[inline]
    pub fn integers(&mut self, position: &[u64]) -> Flow {
        (self.sink)(Event::Integers(position))
    }
}

impl Moves<Position> for Report<'_> {
    fn part(&mut self, position: Position) -> Flow {
        self.bytes.clear();
        position.coordinates().iter().for_each(|coordinate| code::encode(coordinate, &mut self.bytes));
        (self.sink)(Event::Coded(&self.bytes))
    }

    #[inline]
    fn end_sum(&mut self) -> Flow {
        (self.sink)(Event::End(self.span))?;
        self.work(STEPS_PER_MOVE)
    }

    #[inline]
    fn work(&mut self, steps: u64) -> Flow {
        self.ticker.spend(steps).map_err(Stop::from)
    }

    fn gain(&mut self, points: i64) -> Flow {
        (self.sink)(Event::Gain(points, self.span))
    }
}
