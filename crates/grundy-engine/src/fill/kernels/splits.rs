//! Moves to sums whose two parts lie along two lines, as in breaking a heap or a bar.
//!
//! The values of such moves are the xor of two vectors. A mex needs few of them by name, so they are not marked.
//!
//! ```text
//! sums = the values of one line xor those of the other, or half of that if each is the other backwards
//! to tell whether a value is among them: compare by vectors, and stop at the first match
//! once that has cost as much as marking them all would: mark them all
//! ```

use grundy_base::{Exhausted, Lease, Meter};
use grundy_core::{Cell, Mex};

use crate::fill::cursor::Earlier;
use crate::jit::Segment;

/// The sums that are compared at a time.
const BLOCK: usize = 64;

/// The parts of one side of a line of sums.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub segment: Segment,
    pub step: i64,
}

impl Parts {
    fn with_count(self, count: u32) -> Self {
        Self { segment: Segment { count, ..self.segment }, ..self }
    }

    /// Its codes in the order of the table, if they lie side by side and can be read by vectors.
    #[inline(always)]
    fn contiguous<'e, C: Cell>(self, earlier: &'e Earlier<C>) -> Option<&'e [C::Plain]> {
        let first = self.segment.first as usize;
        let last = self.segment.last(self.step);
        if self.step.abs() == 1 { earlier.codes(first.min(last)..first.max(last) + 1) } else { None }
    }
}

/// The values of the moves to sums from one position.
pub(super) struct Splits<C: Cell> {
    /// The first `count` are the present position's.
    sums: Vec<C::Plain>,
    count: usize,
    /// The blocks that may still be compared. At zero, all the sums are in `marked`.
    patience: usize,
    marked: Mex,
    lease: Lease,
}

impl<C: Cell> Splits<C> {
    pub fn new(meter: &Meter) -> Self {
        Self { sums: Vec::new(), count: 0, patience: 1, marked: Mex::default(), lease: meter.empty_lease() }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
        self.patience = 1;
    }

    /// Adds a line of sums. Returns whether all its parts are known.
    #[inline(always)]
    pub fn add(&mut self, [mut a, mut b]: [Parts; 2], earlier: &Earlier<C>, steps: &mut u64) -> Result<bool, Exhausted> {
        if a.step == -b.step && a.segment.last(a.step) == b.segment.first as usize {
            [a, b] = [a, b].map(|side| side.with_count(side.segment.count.div_ceil(2)));
        }
        let count = a.segment.count as usize;
        if let Some(more @ 1..) = (self.count + count).checked_sub(self.sums.len()) {
            self.lease.reserve(&mut self.sums, more)?;
            self.sums.resize(self.count + count, C::plain(0));
        }
        let sums = &mut self.sums[self.count..][..count];
        self.count += count;
        self.patience += count / 4;
        Ok(match (a.contiguous(earlier), b.contiguous(earlier)) {
            (Some(of_a), Some(of_b)) => {
                *steps += count as u64 / 8;
                if a.step == b.step {
                    xor::<C>(of_a.iter().copied().zip(of_b.iter().copied()), sums)
                } else {
                    xor::<C>(of_a.iter().copied().zip(of_b.iter().rev().copied()), sums)
                }
            }
            _ => {
                *steps += count as u64;
                let code = |side: Parts, place| C::plain(earlier.table[side.segment.index(place, side.step)].code() as u64);
                xor::<C>((0..a.segment.count).map(|place| (code(a, place), code(b, place))), sums)
            }
        })
    }

    /// Whether a sum has this value, which a cell can hold.
    #[inline(always)]
    pub fn has(&mut self, value: usize) -> bool {
        if self.count == 0 {
            return false;
        }
        if self.patience == 0 {
            return self.marked.contains(value);
        }
        let sums = &self.sums[..self.count];
        let wanted = C::plain(value as u64);
        // Without an early exit, a block is compared by vectors.
        let has_it = |block: &[C::Plain]| block.iter().fold(false, |found, &sum| found | (sum == wanted));
        let (blocks, rest) = sums.as_chunks::<BLOCK>();
        let place = blocks.iter().position(|block| has_it(block));
        self.patience = self.patience.saturating_sub(1 + place.unwrap_or(blocks.len()));
        if self.patience == 0 {
            self.marked.clear();
            sums.iter().for_each(|&sum| self.marked.insert(sum.into() as usize));
        }
        place.is_some() || has_it(rest)
    }
}

/// Writes the xor of the values of each pair of codes. Returns whether all are known.
#[inline(always)]
fn xor<C: Cell>(pairs: impl Iterator<Item = (C::Plain, C::Plain)>, sums: &mut [C::Plain]) -> bool {
    let value = |code: C::Plain| C::plain(code.into().wrapping_sub(1));
    let unknown = C::plain(0);
    let mut any_unknown = false;
    for (sum, (a, b)) in sums.iter_mut().zip(pairs) {
        any_unknown |= (a == unknown) | (b == unknown);
        *sum = value(a) ^ value(b);
    }
    !any_unknown
}
