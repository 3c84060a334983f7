//! Compiled code that lists moves.
//!
//! Every record costs the code a step, and it pauses when its steps run out. So one test keeps the
//! buffer from overflowing and polls the budget too.

use grundy_core::{Flow, Meter, Stop};

use super::runtime::{Context, FAILED};
use super::{Code, Mode, compile};
use crate::ir::Program;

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
    program: Program,
}

/// How a listing ended.
pub(crate) enum Listed {
    All,
    /// The evaluator must go on from the last record that was delivered.
    GaveUp,
}

/// One thread's room to run a [`Lister`] in.
pub(crate) struct Listing<'a> {
    lister: &'a Lister,
    context: Context,
    records: Box<[u64]>,
}

struct Listener<'a> {
    start: *mut u64,
    take: &'a mut dyn FnMut(&[u64], u64) -> Flow,
    stop: Option<Stop>,
}

impl Lister {
    pub fn compile(program: Program) -> Result<Self, String> {
        Ok(Self { code: compile(&program, Mode::List)?, program })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn listing(&self, meter: &Meter) -> Listing<'_> {
        let words = (FUEL as usize + 1) * (self.program.moves.parameters + 1);
        Listing { lister: self, context: Context::new(&self.program, meter), records: vec![0; words].into() }
    }
}

impl Listing<'_> {
    /// Gives `take` the records of a position's moves in batches, each with the steps that it took.
    #[inline]
    pub fn run(
        &mut self,
        position: &[u64],
        mut take: impl FnMut(&[u64], u64) -> Flow,
    ) -> Result<Listed, Stop> {
        assert_eq!(position.len(), self.lister.program.moves.parameters);
        let start = self.records.as_mut_ptr();
        let mut listener = Listener { start, take: &mut take, stop: None };
        self.context.reset();
        self.context.out = start.cast();
        self.context.listener = (&raw mut listener).cast();
        // SAFETY: the code reads one word for each parameter, and its fuel keeps it inside `records`.
        let fuel = unsafe { (self.lister.code.entry)(&raw mut self.context, position.as_ptr(), FUEL) };
        if fuel < 0 {
            return listener.stop.map_or(Ok(Listed::GaveUp), Err);
        }
        let written = (self.context.out.addr() - start.addr()) / size_of::<u64>();
        take(&self.records[..written], (FUEL - fuel) as u64).map(|()| Listed::All)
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
    listener.stop = (listener.take)(records, FUEL as u64).err();
    context.out = listener.start.cast();
    if listener.stop.is_some() { FAILED } else { FUEL }
}
