//! A rules file as a game whose positions are arrays.

use std::cell::RefCell;

use grundy_base::Meter;
use grundy_core::{Flow, ImpartialGame, Moves, Stop};
use grundy_lang::{Event, Interpreter, Position};

use crate::Rules;
use crate::jit::{Listed, Listing, Record};

/// The failure at a move to a position that no array can hold.
#[derive(Debug, thiserror::Error)]
#[error("a position is not all integers")]
pub(super) struct LeftIntegers;

/// Runs `moves` on one thread: as machine code, and in the evaluator wherever that gives up.
///
/// Positions are arrays of `N` words, so that they need no allocation. Words past the arity are zero.
pub(crate) struct ArrayGame<'r, const N: usize> {
    pub rules: &'r Rules,
    pub meter: Meter,
    pub interpreter: Interpreter<'r>,
    listing: Option<RefCell<Listing>>,
}

#[inline]
pub(crate) fn padded<const N: usize>(coordinates: &[u64]) -> [u64; N] {
    std::array::from_fn(|axis| coordinates.get(axis).copied().unwrap_or(0))
}

impl<'r, const N: usize> ArrayGame<'r, N> {
    pub fn new(rules: &'r Rules, meter: &Meter) -> Self {
        if let Some(why) = rules.why_not_compiled() {
            meter.note(why);
        }
        let listing = rules.lister().map(|lister| Listing::new(lister, meter).into());
        Self { rules, meter: meter.clone(), interpreter: Interpreter::new(rules.file(), meter), listing }
    }

    /// The arity. For most sizes the compiler can see that it is `N`.
    #[inline]
    pub fn arity(&self) -> usize {
        if N <= 2 { N } else { self.rules.file().coordinates().len() }
    }

    pub fn position(&self, array: &[u64; N]) -> Position {
        array[..self.arity()].to_vec().into()
    }
}

impl<const N: usize> ImpartialGame for ArrayGame<'_, N> {
    type Position = [u64; N];

    #[inline]
    fn moves(&self, position: &[u64; N], moves: &mut impl Moves<[u64; N]>) -> Flow {
        let position = &position[..self.arity()];
        // The evaluator skips the events that compiled code has delivered before giving up.
        let mut events = 0u64;
        if let Some(listing) = &self.listing {
            let mut listing = listing.borrow_mut();

            let listed = listing.run(position, |records, _, steps| {
                // The options of a bit mask lie all over a large table. Fetching them together hides that.
                if N == 1 {
                    for record in records.chunks_exact(1 + self.arity()) {
                        moves.expect(&padded(&record[1..]));
                    }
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
        let position = Position::from(position.to_vec());
        let steps = self.interpreter.run(&position, events, &mut |event| match event {
            Event::Integers(part) => moves.part(padded(part)),
            Event::End(_) => moves.end_sum(),
            Event::Gain(_, span) => Err(self.interpreter.unscored(span, &position)),
            Event::Coded(_) => Err(Stop::failed(LeftIntegers)),
        })?;
        moves.work(steps)
    }
}
