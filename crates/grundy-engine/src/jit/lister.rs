//! Compiled code that lists moves.
//!
//! Every record costs the code a step, and it pauses when its steps run out. So one test keeps the
//! buffer from overflowing and polls the budget too.

use std::sync::Arc;

use grundy_base::Meter;
use grundy_core::{Flow, Stop};
use grundy_ir::Program;

use super::runtime::{Context, FAILED};
use super::{Code, Mode, compile};

/// The steps between pauses.
pub(super) const FUEL: i64 = 1024;

/// The first word of a record. The coordinates follow.
pub(crate) struct Record;

impl Record {
    pub const MOVE: u64 = 0;
    pub const PART: u64 = 1;
    /// Its coordinates mean nothing.
    pub const END_SUM: u64 = 2;
}

pub(crate) struct Lister {
    code: Code,
    program: Arc<Program>,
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
        Ok(Self { code: compile(&program, Mode::List(program.longest_record.is_some()))?, program })
    }
}

impl Listing {
    pub fn new(lister: &Arc<Lister>, meter: &Meter) -> Self {
        let program = &lister.program;
        let words = (FUEL as usize + 1) * (program.longest_record.unwrap_or(program.moves.parameters) + 1);
        Self { lister: lister.clone(), context: Context::new(program, meter), records: vec![0; words].into() }
    }

    /// Empties the heap. It comes before each run.
    #[inline]
    pub fn reset(&mut self) {
        self.context.reset();
    }

    /// Puts words in the heap, and gives their address.
    pub fn store(&mut self, words: &[i64]) -> Option<i64> {
        let at = self.context.allocate(words.len())?;
        self.context.heap[at..at + words.len()].copy_from_slice(words);
        Some(at as i64)
    }

    /// Gives `take` the records of a position's moves in batches. Any address among the position's words
    /// is one that [`Self::store`] has just given.
    #[inline]
    pub fn run(
        &mut self,
        position: &[u64],
        mut take: impl FnMut(&[u64], &[i64], u64) -> Flow,
    ) -> Result<Listed, Stop> {
        assert_eq!(position.len(), self.lister.program.moves.parameters);
        let start = self.records.as_mut_ptr();
        let mut listener = Listener { start, take: &mut take, stop: None };
        self.context.out = start.cast();
        self.context.listener = (&raw mut listener).cast();
        // SAFETY: the code reads one word for each parameter, and its fuel keeps it inside `records`.
        let fuel = unsafe { (self.lister.code.entry)(&raw mut self.context, position.as_ptr(), FUEL) };
        if fuel < 0 {
            return listener.stop.map_or(Ok(Listed::GaveUp), Err);
        }
        let written = (self.context.out.addr() - start.addr()) / size_of::<u64>();
        take(&self.records[..written], &self.context.heap, (FUEL - fuel) as u64).map(|()| Listed::All)
    }
}

/// Delivers the records so far, and refuels.
///
/// # Safety
/// Only code started by [`Listing::run`] may call it.
pub(super) unsafe extern "C" fn pause(context: &mut Context) -> i64 {
    // SAFETY: `run` stored its listener, which outlives the code, and `out` is within its buffer.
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
