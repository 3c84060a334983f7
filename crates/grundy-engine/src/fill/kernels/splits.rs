//! Moves to sums whose two parts lie along two lines, as in breaking a heap or a bar.
//!
//! The values of such moves are the xor of two vectors. A mex needs few of them by name, so they are not marked.
//!
//! ```text
//! sums = the values of one line xor those of the other, or half of that if each is the other backwards
//! to tell whether a value is among them: compare by vectors, and stop at the first match
//! once that has cost as much as marking them all would: mark them all
//! ```

use grundy_base::{Exhausted, Lease, Meter, Pages};
use grundy_core::Cell;

use crate::fill::cursor::Earlier;
use crate::jit::Segment;

/// The sums that are compared at a time.
const BLOCK: usize = 64;
/// Where comparing has not paid, so many of the next positions mark their sums at once.
const REST_FROM_COMPARING: u32 = 32;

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
    /// The blocks that may still be compared.
    patience: usize,
    resting: u32,
    /// For each value, the number of the last position that marked it.
    stamps: Pages<u32>,
    position: u32,
    are_marked: bool,
    lease: Lease,
}

impl<C: Cell> Splits<C> {
    /// Room for the sums of values below `bound`.
    pub fn new(bound: usize, meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            sums: Vec::new(),
            count: 0,
            patience: 0,
            resting: 0,
            stamps: Pages::zeroed(bound.next_power_of_two(), meter)?,
            position: 0,
            are_marked: false,
            lease: meter.empty_lease(),
        })
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.count = 0;
        self.patience = 4;
        self.are_marked = false;
    }

    /// Adds a line of sums. Returns whether all its parts are known.
    #[inline(always)]
    pub fn add(
        &mut self,
        [mut a, mut b]: [Parts; 2],
        earlier: &Earlier<C>,
        steps: &mut u64,
    ) -> Result<bool, Exhausted> {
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
        self.patience += count / 8;
        let (Some(of_a), Some(of_b)) = (a.contiguous(earlier), b.contiguous(earlier)) else {
            *steps += count as u64;
            return Ok(xor_by_strides([a, b], earlier.table, sums));
        };
        *steps += count as u64 / 8;
        let (of_a, of_b) = (&of_a[..count], &of_b[..count]);
        if a.step == b.step {
            (0..count).for_each(|place| sums[place] = xor::<C>(of_a[place], of_b[place]));
        } else {
            (0..count).for_each(|place| sums[place] = xor::<C>(of_a[place], of_b[count - 1 - place]));
        }
        Ok(!contains(of_a, C::plain(0)) && !contains(of_b, C::plain(0)))
    }

    /// Whether a sum has this value, which is below the bound.
    #[inline(always)]
    pub fn has(&mut self, value: usize) -> bool {
        if self.count == 0 {
            return false;
        }
        if !self.are_marked && (self.patience == 0 || self.resting > 0) {
            self.mark();
        }
        if self.are_marked {
            return self.stamps[value] == self.position;
        }
        let wanted = C::plain(value as u64);
        let (blocks, rest) = self.sums[..self.count].as_chunks::<BLOCK>();
        let place = blocks.iter().position(|block| contains(block, wanted));
        self.patience = self.patience.saturating_sub(1 + place.unwrap_or(blocks.len()));
        place.is_some() || contains(rest, wanted)
    }

    #[inline(never)]
    fn mark(&mut self) {
        self.resting = self.resting.checked_sub(1).unwrap_or(REST_FROM_COMPARING);
        self.are_marked = true;
        // A table with lines has fewer than 2^32 cells, and each marks once.
        self.position += 1;
        let position = self.position;
        let stamps = &mut *self.stamps;
        let last = stamps.len().checked_sub(1).expect("a power of two is not zero");
        let mut mark = |sum: &C::Plain| stamps[(*sum).into() as usize & last] = position;
        let (eights, rest) = self.sums[..self.count].as_chunks::<8>();
        eights.iter().for_each(|eight| eight.iter().for_each(&mut mark));
        rest.iter().for_each(mark);
    }
}

/// Without an early exit, this compares by vectors.
#[inline(always)]
fn contains<T: Copy + Eq>(items: &[T], wanted: T) -> bool {
    items.iter().fold(false, |found, &item| found | (item == wanted))
}

/// The xor of the values of two codes.
#[inline(always)]
fn xor<C: Cell>(a: C::Plain, b: C::Plain) -> C::Plain {
    C::plain(a.into().wrapping_sub(1) ^ b.into().wrapping_sub(1))
}

/// Writes the sums of parts that lie apart. Returns whether all of those are known.
#[inline(never)]
fn xor_by_strides<C: Cell>(sides: [Parts; 2], table: &[C], sums: &mut [C::Plain]) -> bool {
    let [mut a, mut b] = sides.map(|Parts { segment, step }| {
        assert!(
            sums.len() <= segment.count as usize
                && segment.last(step).max(segment.first as usize) < table.len()
        );
        segment.first as usize
    });
    // The value of an unknown cell is -1, so it sets every bit here.
    let mut bits = 0;
    for sum in sums {
        // SAFETY: both ends of each segment are in the table, as just checked.
        let values = [a, b].map(|index| unsafe { table.get_unchecked(index) }.code().wrapping_sub(1));
        bits |= values[0] | values[1];
        *sum = C::plain((values[0] ^ values[1]) as u64);
        a = a.wrapping_add_signed(sides[0].step as isize);
        b = b.wrapping_add_signed(sides[1].step as isize);
    }
    bits != usize::MAX
}
