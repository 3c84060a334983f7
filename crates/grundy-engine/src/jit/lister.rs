//! Compiled code that lists moves.
//!
//! Every record costs the code a step, and it pauses when its steps run out. So one test keeps the
//! buffer from overflowing and polls the budget too.

use std::sync::Arc;

use grundy_base::Meter;
use grundy_base::number::LARGEST;
use grundy_core::{Flow, Stop};
use grundy_ir::{Program, Stmt, contains};

use super::runtime::{Context, FAILED};
use super::{Code, Mode, Records, compile};

/// The steps between pauses.
pub(super) const FUEL: i64 = 1024;

/// The first word of a record. The coordinates follow.
pub(crate) struct Record;

impl Record {
    pub const MOVE: u64 = 0;
    pub const PART: u64 = 1;
    /// The coordinates of such a record mean nothing.
    pub const END_SUM: u64 = 2;
}

pub(crate) struct Lister {
    code: Code,
    program: Arc<Program>,
    record_words: usize,
}

/// How a listing ended.
pub(crate) enum Listed {
    All,
    /// The evaluator must go on from the last record that was delivered.
    GaveUp,
}

/// One thread's room to run a [`Lister`] in.
pub(crate) struct Listing {
    lister: Arc<Lister>,
    context: Context,
    records: Box<[u64]>,
}

/// Takes some records, the heap that they may point into, and the steps that they took.
type Take<'a> = dyn FnMut(&[u64], &[i64], u64) -> Flow + 'a;

struct Listener<'a> {
    start: *mut u64,
    take: &'a mut Take<'a>,
    stop: Option<Stop>,
}

impl Lister {
    pub fn compile(program: Arc<Program>) -> Result<Self, String> {
        let code = compile(&program, Mode::List(Records::of(&program)))?;
        let gains = contains(
            &program.moves.body,
            |statement| matches!(statement, Stmt::Move(words) if words.len() > program.moves.parameters),
        );
        let record_words =
            1 + program.longest_record.unwrap_or(program.moves.parameters + usize::from(gains));
        Ok(Self { code, program, record_words })
    }
}

impl Listing {
    pub fn new(lister: &Arc<Lister>, meter: &Meter) -> Self {
        let program = &lister.program;
        let words = (FUEL as usize + 1) * lister.record_words;
        Self { lister: lister.clone(), context: Context::new(program, meter), records: vec![0; words].into() }
    }

    /// The words of a record of integers.
    #[inline]
    pub fn record_words(&self) -> usize {
        self.lister.record_words
    }

    /// Empties the heap, and notes how much of this thread's stack is left.
    #[inline]
    pub fn reset(&mut self) {
        self.context.reset();
    }

    /// Puts words in the heap, and gives their address.
    #[inline]
    pub fn store(&mut self, words: impl ExactSizeIterator<Item = i64>) -> Option<i64> {
        let at = self.context.allocate(words.len())?;
        self.context.heap[at..].iter_mut().zip(words).for_each(|(to, word)| *to = word);
        Some(at as i64)
    }

    /// Gives `take` the records of the moves of a position of integers, in batches.
    ///
    /// # Panics
    /// Unless the lister is for positions of so many integers.
    #[inline]
    pub fn run(
        &mut self,
        position: &[u64],
        take: impl FnMut(&[u64], &[i64], u64) -> Flow,
    ) -> Result<Listed, Stop> {
        assert!(Records::of(&self.lister.program) == Records::Integers);
        if position.iter().any(|&coordinate| coordinate > LARGEST) {
            return Ok(Listed::GaveUp);
        }
        self.reset();
        // SAFETY: the listing has just been reset, and every word is a coordinate in range.
        unsafe { self.run_words(position, take) }
    }

    /// Like [`Self::run`], for a position of any shape.
    ///
    /// # Safety
    /// The code follows addresses, and omits the checks that its parameters make needless. So:
    /// - this thread must have called [`Self::reset`] since the last run;
    /// - the words must be those of arguments of the shapes that the lister was compiled for;
    /// - each sequence in them, at any depth, must have been put in the heap by [`Self::store`] since that reset;
    /// - no word of `position` may be above 2^63 - 1.
    #[inline]
    pub unsafe fn run_words(
        &mut self,
        position: &[u64],
        mut take: impl FnMut(&[u64], &[i64], u64) -> Flow,
    ) -> Result<Listed, Stop> {
        assert_eq!(position.len(), self.lister.program.moves.parameters);
        let start = self.records.as_mut_ptr();
        let mut listener = Listener { start, take: &mut take, stop: None };
        self.context.out = start.cast();
        self.context.listener = (&raw mut listener).cast();
        // SAFETY: the code reads one word for each parameter, the caller vouches for those words, and the
        // fuel keeps the code inside `records`.
        let fuel = unsafe { (self.lister.code.entry)(&raw mut self.context, position.as_ptr(), FUEL) };
        if fuel < 0 {
            return match listener.stop {
                Some(stop) => Err(stop),
                None => Ok(Listed::GaveUp),
            };
        }
        let written = (self.context.out.addr() - start.addr()) / size_of::<u64>();
        take(&self.records[..written], &self.context.heap, (FUEL - fuel) as u64)?;
        Ok(Listed::All)
    }
}

/// Delivers the records so far, and refuels.
///
/// # Safety
/// Only code started by [`Listing::run_words`] may call it.
pub(super) unsafe extern "C" fn pause(context: &mut Context) -> i64 {
    // SAFETY: `run_words` stored its listener, which outlives the code, and `out` is within its buffer.
    let (listener, records) = unsafe {
        let listener = &mut *context.listener.cast::<Listener>();
        let written = context.out.cast::<u64>().offset_from_unsigned(listener.start);
        let records = std::slice::from_raw_parts(listener.start, written);
        (listener, records)
    };
    listener.stop = (listener.take)(records, &context.heap, FUEL as u64).err();
    context.out = listener.start.cast();
    if listener.stop.is_some() { FAILED } else { FUEL }
}

#[cfg(test)]
mod tests {
    use grundy_base::{Budget, Source};

    use grundy_core::Fold;

    use super::*;
    use crate::Rules;

    #[test]
    fn a_coordinate_out_of_range_never_reaches_the_code() {
        let meter = Meter::start(&Budget::default());
        let source = Source::new("game.py", "def moves(n):\n    yield 0\n");
        let rules = Rules::load(source, &[], &meter).unwrap();
        let mut listing = Listing::new(rules.machine(Fold::Mex).unwrap().lister, &meter);
        let mut list = |coordinate| listing.run(&[coordinate], |_, _, _| Ok(())).unwrap();
        assert!(matches!(list(LARGEST), Listed::All));
        assert!(matches!(list(LARGEST + 1), Listed::GaveUp));
    }
}
