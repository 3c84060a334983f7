//! A rules file as an [`ImpartialGame`].

use std::cell::{Cell, OnceCell, RefCell};

use grundy_core::{Flow, ImpartialGame, Meter, Moves, SolveError, Stop};

use crate::eval::{Evaluator, Event, Unwind, show_call};
use crate::jit::{Listed, Listing, Record};
use crate::source::Span;
use crate::{Error, Message, Rules};

/// Runs `moves` on one thread: as machine code, and in the evaluator wherever that gives up.
///
/// Positions are arrays of `N` words, so that they need no allocation. Words past the arity are zero.
pub(crate) struct Runner<'r, const N: usize> {
    pub rules: &'r Rules,
    pub meter: Meter,
    /// The times that the evaluator has run.
    pub evaluated: Cell<u64>,
    listing: Option<RefCell<Listing<'r>>>,
    evaluator: OnceCell<RefCell<Evaluator<'r>>>,
}

#[inline]
pub(crate) fn padded<const N: usize>(coordinates: &[u64]) -> [u64; N] {
    std::array::from_fn(|axis| coordinates.get(axis).copied().unwrap_or(0))
}

impl<'r, const N: usize> Runner<'r, N> {
    pub fn new(rules: &'r Rules, meter: &Meter) -> Self {
        let listing = rules.lister().map(|lister| lister.listing(meter).into());
        Self { rules, meter: meter.clone(), evaluated: Cell::new(0), listing, evaluator: OnceCell::new() }
    }

    /// The arity. For most sizes the compiler can see that it is `N`.
    #[inline]
    pub fn arity(&self) -> usize {
        if N <= 2 { N } else { self.rules.coordinates().len() }
    }

    /// Runs the evaluator, and returns its steps.
    fn evaluate(&self, position: &[u64], sink: &mut dyn FnMut(Event) -> Flow) -> Result<u64, Stop> {
        let mut evaluator =
            self.evaluator.get_or_init(|| self.rules.evaluator(&self.meter).into()).borrow_mut();
        let before = evaluator.steps();
        self.evaluated.update(|times| times + 1);
        match evaluator.moves(position, sink) {
            Ok(()) => Ok(evaluator.steps() - before),
            Err(Unwind::Stop(stop)) => Err(stop),
            Err(Unwind::Fault(mut fault)) => {
                fault.message += &format!(", in {}", show_call(self.rules.coordinates(), position));
                Err(Stop::failed(fault.in_source(self.rules.source())))
            }
        }
    }

    /// A solver's error, in the words of the rules file.
    pub fn explain(&self, error: SolveError<[u64; N]>) -> Error {
        match error {
            SolveError::Exhausted(error) => error.into(),
            SolveError::Cycle(cycle) => self.cycle(&cycle).into(),
            SolveError::Failed(error) => match error.downcast::<Message>() {
                Ok(diagnostic) => (*diagnostic).into(),
                Err(other) => Message::new(other.to_string(), "check the rules").into(),
            },
            other => Message::new(other.to_string(), "check the rules").into(),
        }
    }

    fn cycle(&self, cycle: &[[u64; N]]) -> Message {
        const SHOWN: usize = 8;
        let coordinates = |index: usize| &cycle[index][..self.arity()];
        let show = |index| coordinates(index).iter().map(u64::to_string).collect::<Vec<_>>().join(",");
        let mut steps: Vec<String> = (0..cycle.len().min(SHOWN)).map(show).collect();
        if cycle.len() > SHOWN {
            steps.splice(SHOWN - 1.., ["...".to_owned(), show(cycle.len() - 1)]);
        }
        let message = format!("a cycle of moves: {} -> {}", steps.join(" -> "), show(0));
        let help = "every play must end; make each move use something up, or guard this one with an `if`";
        let span = self.place_of_move(coordinates(cycle.len() - 1), coordinates(0));
        crate::error::Fault::new(span, message, help).in_source(self.rules.source())
    }

    /// Where the move from one position to another is yielded.
    fn place_of_move(&self, from: &[u64], to: &[u64]) -> Span {
        let (mut found, mut place) = (false, self.rules.module.moves.1);
        // If this fails, `moves` as a whole is the place.
        let _ = self.evaluate(from, &mut |event| {
            match event {
                Event::Part(part) => found |= part == to,
                Event::End(span) if found => {
                    place = span;
                    return Err(Stop::Enough);
                }
                Event::End(_) => {}
            }
            Ok(())
        });
        place
    }
}

impl<const N: usize> ImpartialGame for Runner<'_, N> {
    type Position = [u64; N];

    #[inline]
    fn moves(&self, position: &[u64; N], moves: &mut impl Moves<[u64; N]>) -> Flow {
        let position = &position[..self.arity()];
        let mut events = 0u64;
        if let Some(listing) = &self.listing {
            let listed = listing.borrow_mut().run(position, |records, steps| {
                // The options of a bit mask lie all over a large table. Fetching them together hides that.
                for record in records.chunks_exact(1 + self.arity()).filter(|_| N == 1) {
                    moves.expect(&padded(&record[1..]));
                }
                for record in records.chunks_exact(1 + self.arity()) {
                    events += 1 + u64::from(record[0] == Record::MOVE);
                    match record[0] {
                        Record::MOVE => moves.to(padded(&record[1..]))?,
                        Record::PART => moves.part(padded(&record[1..]))?,
                        _ => moves.end_sum()?,
                    }
                }
                moves.work(steps)
            })?;
            if let Listed::All = listed {
                return Ok(());
            }
        }
        // The evaluator starts from the beginning, so it passes over what has been delivered.
        let steps = self.evaluate(position, &mut |event| match event {
            _ if events > 0 => {
                events -= 1;
                Ok(())
            }
            Event::Part(part) => moves.part(padded(part)),
            Event::End(_) => moves.end_sum(),
        })?;
        moves.work(steps)
    }
}
