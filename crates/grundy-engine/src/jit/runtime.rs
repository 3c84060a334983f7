//! What compiled code reads, writes and calls.

use std::ffi::c_void;
use std::ptr::null_mut;

use grundy_base::{Lease, Meter};
use grundy_ir::{FloatOp, Program};
use grundy_lang::arith::{self, Binary};
use grundy_lang::float::{FloatBinary, FloatUnary};

/// What a function below returns when it has no result. If it is the true result, giving up is still safe.
pub(super) const FAILED: i64 = i64::MIN;
/// The words that one run may push. Nothing is freed during a run, so past this the evaluator takes over.
const MOST_PUSHED: usize = 1 << 24;
/// The words that a list gets at first.
pub(super) const LEAST_ROOM: usize = 32;
/// Room for the largest frame and for whatever a pause calls.
const STACK_RESERVE: usize = 512 << 10;

/// The state of compiled code on one thread.
#[repr(C)]
pub(crate) struct Context {
    /// The steps left, while a helper or a pause has them.
    pub(super) fuel: i64,
    /// Helpers give up when the stack reaches this address.
    pub(super) stack_limit: usize,
    pub(super) heap_start: *mut i64,
    /// Where the next record or segment goes.
    pub(super) out: *mut c_void,
    pub(super) out_end: *const c_void,
    pub(super) table: *const c_void,
    /// The index in the table of the position that moves are made from.
    pub(super) here: usize,
    /// An option with a cell's code is marked by writing `stamp` to that entry of `marks`.
    pub(super) marks: *mut u32,
    pub(super) stamp: u64,
    /// What a marker has kept of the options of one cell, unless it stamps them.
    pub(super) gathered: u64,
    /// The index at which a run over a row stops, and the fuel that it must have to start on a cell.
    pub(super) row_end: usize,
    pub(super) reserve: i64,
    /// Set to 1 when a value of a row reaches the bound.
    pub(super) outgrown: u64,
    /// The further cells of the row for which this run's decisions hold.
    pub(super) stretch: u64,
    /// The argument of the lister's pause.
    pub(super) listener: *mut c_void,
    pub(super) heap: Vec<i64>,
    /// The words of the heap that are in use. The rest are left from earlier runs.
    pub(super) top: usize,
    pub(super) constants: usize,
    recurses: bool,
    lease: Lease,
}

impl Context {
    pub fn new(program: &Program, meter: &Meter) -> Self {
        let mut heap = program.data.to_vec();
        Self {
            fuel: 0,
            stack_limit: 0,
            heap_start: heap.as_mut_ptr(),
            out: null_mut(),
            out_end: null_mut(),
            table: null_mut(),
            here: 0,
            marks: null_mut(),
            stamp: 0,
            gathered: 0,
            row_end: 0,
            reserve: 0,
            outgrown: 0,
            stretch: 0,
            listener: null_mut(),
            constants: heap.len(),
            top: heap.len(),
            heap,
            recurses: !program.functions.is_empty(),
            lease: meter.empty_lease(),
        }
    }

    /// Makes ready for a run from the caller's place in the stack.
    #[inline]
    pub(super) fn reset(&mut self) {
        self.top = self.constants;
        if self.recurses {
            let room = stacker::remaining_stack().unwrap_or(0);
            self.stack_limit = (&raw const room).addr().saturating_sub(room.saturating_sub(STACK_RESERVE));
        }
    }

    /// The address of so many fresh words.
    #[inline(always)]
    pub(super) fn allocate(&mut self, words: usize) -> Option<usize> {
        let start = self.top;
        let end = self.top.checked_add(words)?;
        if let Some(extra @ 1..) = end.checked_sub(self.heap.len()) {
            if end - self.constants > MOST_PUSHED {
                return None;
            }
            self.lease.reserve(&mut self.heap, extra).ok()?;
            self.heap.resize(end, 0);
            self.heap_start = self.heap.as_mut_ptr();
        }
        self.top = end;
        Some(start)
    }
}

/// Where a list of `len` words can grow to `wanted`. It has room for the next power of two of its length,
/// and moves to the end of the heap when that is full.
#[inline(always)]
pub(super) extern "C" fn make_room(context: &mut Context, at: usize, len: usize, wanted: usize) -> i64 {
    let room = |len: usize| if len == 0 { 0 } else { len.next_power_of_two().max(LEAST_ROOM) };
    if wanted <= room(len) {
        return at as i64;
    }
    let Some(start) = context.allocate(room(wanted)) else { return FAILED };
    if len > 0 {
        context.heap.copy_within(at..at + len, start);
    }
    start as i64
}

/// [`Op::Extend`](grundy_ir::Op::Extend).
pub(super) extern "C" fn extend(
    context: &mut Context,
    at: usize,
    len: usize,
    from: usize,
    count: usize,
) -> i64 {
    let start = make_room(context, at, len, len + count);
    if start != FAILED && count > 0 {
        context.heap.copy_within(from..from + count, start as usize + len);
    }
    start
}

/// [`Op::Sort`](grundy_ir::Op::Sort).
pub(super) extern "C" fn sort(context: &mut Context, at: usize, len: usize) -> i64 {
    context.heap[at..at + len].sort_unstable();
    at as i64
}

pub(super) extern "C" fn pow(base: i64, exponent: i64) -> i64 {
    Binary::Pow.apply(base, exponent).unwrap_or(FAILED)
}

pub(super) extern "C" fn pow_mod(base: i64, exponent: i64, modulus: i64) -> i64 {
    arith::pow_mod(base, exponent, modulus).unwrap_or(FAILED)
}

pub(super) extern "C" fn gcd(a: i64, b: i64) -> i64 {
    Binary::Gcd.apply(a, b).unwrap_or(FAILED)
}

pub(super) extern "C" fn isqrt(a: i64) -> i64 {
    a.checked_isqrt().unwrap_or(FAILED)
}

pub(super) extern "C" fn ratio(a: i64, b: i64) -> i64 {
    FloatOp::Ratio.apply(a, b).unwrap_or(FAILED)
}

pub(super) extern "C" fn float_unary(operation: FloatUnary, a: i64) -> i64 {
    FloatOp::Unary(operation).apply(a, 0).unwrap_or(FAILED)
}

pub(super) extern "C" fn float_binary(operation: FloatBinary, a: i64, b: i64) -> i64 {
    FloatOp::Binary(operation).apply(a, b).unwrap_or(FAILED)
}
