//! Every solution modulo 2, at under a cycle each however large the board.
//!
//! Let the bits of `u` choose quiet patterns, and the bits of `p` say which patterns hold a cell. Unpressed
//! cells less pressed ones come to the sum over cells of `±(-1)^(p·u)`: a Walsh-Hadamard transform. The
//! lowest bits of `u` are the lanes of a vector, the middle ones index a table that is transformed, and
//! the highest number the tables.

use std::array::from_fn;
use std::cmp::Reverse;
use std::ops::{Add, Mul, Sub};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use grundy_base::{Exhausted, Meter, Ticker};
use hashbrown::HashMap;
use multiversion::multiversion;

use super::Pattern;
use crate::linear::Vector;

const LANE_BITS: u32 = 4;
const LANES: usize = 1 << LANE_BITS;

trait Score:
    Copy + Ord + Send + Sync + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Into<i32>
{
    fn of(value: i32) -> Self;
}

impl Score for i16 {
    fn of(value: i32) -> Self {
        value as Self
    }
}

impl Score for i32 {
    fn of(value: i32) -> Self {
        value
    }
}

/// The best score, and the least choice that has it.
type Best = (i32, Reverse<u64>);

pub(super) fn exhaust(best: &mut Vector, patterns: &[Pattern], ticker: &mut Ticker) -> Result<(), Exhausted> {
    let mut counts = HashMap::new();
    let mut lease = ticker.meter().empty_lease();
    for (at, &presses) in best.words().iter().enumerate() {
        let holders: [u64; 64] = patterns.iter().zip(0..).fold([0; 64], |holders, (pattern, bit)| {
            let word = pattern.vector.words()[at];
            from_fn(|cell| holders[cell] | (word >> cell & 1) << bit)
        });
        for (cell, holders) in holders.into_iter().enumerate().filter(|&(_, holders)| holders != 0) {
            lease.reserve_entry(&mut counts)?;
            *counts.entry(holders).or_insert(0) += 1 - 2 * (presses >> cell & 1) as i32;
        }
        ticker.spend(2_000)?;
    }
    let terms: Vec<(u64, i32)> = counts.into_iter().filter(|&(_, count)| count != 0).collect();
    let is_small = terms.iter().map(|(_, count)| count.unsigned_abs()).sum::<u32>() <= i16::MAX as u32;
    let search = if is_small { search::<i16> } else { search::<i32> };
    let ((_, Reverse(choice)), finished) = search(&terms, patterns.len() as u32, ticker.meter());
    for (pattern, bit) in patterns.iter().zip(0..) {
        best.add(&pattern.vector, (choice >> bit & 1) as u8);
    }
    finished.and_then(|()| ticker.spend(1 << (patterns.len() - 1)))
}

/// The best that was seen, and whether all were.
fn search<S: Score>(terms: &[(u64, i32)], bits: u32, meter: &Meter) -> (Best, Result<(), Exhausted>) {
    // An even number of bits, and about an entry for each term.
    let table_bits = terms.len().max(1).ilog2().clamp(8, 18).min(bits - LANE_BITS) & !1;
    let tables = 1u64 << (bits - LANE_BITS - table_bits);
    let next = AtomicU64::new(0);
    let batch = (1 << 14 >> table_bits).max(1);
    let terms: Vec<_> = terms.iter().map(|&(holders, count)| (holders, S::of(count))).collect();
    let work = || {
        let mut table = vec![[S::of(0); LANES]; 1 << table_bits];
        let mut best = (i32::MIN, Reverse(0));
        loop {
            let first = next.fetch_add(batch, Relaxed);
            if first >= tables {
                return (best, Ok(()));
            }
            for number in first..tables.min(first + batch) {
                best = search_table(&terms, number << (LANE_BITS + table_bits), &mut table, best);
                meter.advance(1 << (LANE_BITS + table_bits));
            }
            if let Err(stopped) = meter.check() {
                return (best, Err(stopped));
            }
        }
    };
    let helpers = if tables > 64 * batch { meter.threads() - 1 } else { 0 };
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(work)).collect();
        let own = work();
        let theirs = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        theirs.fold(own, |a, b| (a.0.max(b.0), a.1.and(b.1)))
    })
}

/// Improves on `best` with the choices from `first` on that one table holds.
#[multiversion(targets("x86_64+avx2+popcnt"))]
fn search_table<S: Score>(terms: &[(u64, S)], first: u64, table: &mut [[S; LANES]], best: Best) -> Best {
    let sign = |bits: usize| S::of(1 - 2 * (bits.count_ones() as i32 & 1));
    let signs: [[S; LANES]; 2 * LANES] = from_fn(|row| from_fn(|lane| sign(row & (lane | LANES))));
    table.fill([S::of(0); LANES]);
    for &(holders, count) in terms {
        let row = holders as usize % LANES + LANES * ((holders & first).count_ones() as usize & 1);
        let entry = &mut table[(holders >> LANE_BITS) as usize & (table.len() - 1)];
        *entry = from_fn(|lane| entry[lane] + signs[row][lane] * count);
    }
    let mut quarter = 1;
    while quarter < table.len() {
        for block in table.chunks_exact_mut(4 * quarter) {
            let (low, high) = block.split_at_mut(2 * quarter);
            let (a, b) = low.split_at_mut(quarter);
            let (c, d) = high.split_at_mut(quarter);
            for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
                let (ab, a_b) = butterfly(*a, *b);
                let (cd, c_d) = butterfly(*c, *d);
                (*a, *c) = butterfly(ab, cd);
                (*b, *d) = butterfly(a_b, c_d);
            }
        }
        quarter *= 4;
    }
    let scores = table.as_flattened();
    let top = scores.iter().fold(scores[0], |top, &score| top.max(score));
    if top.into() <= best.0 {
        return best;
    }
    (top.into(), Reverse(first + scores.iter().take_while(|&&score| score != top).count() as u64))
}

#[inline(always)]
fn butterfly<S: Score>(a: [S; LANES], b: [S; LANES]) -> ([S; LANES], [S; LANES]) {
    let mut sum = a;
    let mut difference = a;
    for lane in 0..LANES {
        sum[lane] = a[lane] + b[lane];
        difference[lane] = a[lane] - b[lane];
    }
    (sum, difference)
}
