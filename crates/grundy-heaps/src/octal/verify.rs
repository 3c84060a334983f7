//! Checks predicted values: every rare value below a prediction must be an option of its heap.
//!
//! Row `v` of a bit table says which heaps have the value `v`. A small heap of value `w` is then a
//! *witness* of the option `v ^ w` for all the heaps in that row, shifted by its size and the take. So
//! one OR serves hundreds of heaps, and witnesses can be chosen to use the fullest rows. The few heaps
//! that they miss are searched one by one.
//!
//! ```text
//! above = no heaps
//! for each value, from the largest down:
//!     needed = the heaps of `above` for which this value is rare
//!     needed -= the shifted row of each witness of this value
//!     for each heap that is left: search its options for the value
//!     above += the row of this value
//! ```

use std::ops::Range;

use grundy_base::Instructions;
use multiversion::multiversion;

use super::code::Code;
use super::sparse::Space;
use super::value::Value;

/// The heaps that are covered together.
const LANES: usize = 1_024;
const MOST_WITNESSES: usize = 384;
/// The most witnesses that use one row. Rows may follow a pattern, so several are mixed.
const MOST_FOR_A_ROW: usize = 24;
/// The most that a witness and its take may add up to.
const LONGEST_REACH: usize = 32_768;

type Block = [u8; LANES / 8];

#[derive(Debug, Default)]
pub(super) struct Witnesses {
    /// For each value: the row, and the shift in bytes.
    lists: Vec<Vec<(u32, u32)>>,
    /// A multiple of 8 that no shift exceeds, in heaps.
    reach: usize,
}

impl Witnesses {
    /// Witnesses for heaps from `values.len()` on.
    pub fn choose<T: Value>(code: &Code, values: &[T], size: usize) -> Self {
        // Staying below half of any later heap also keeps the two parts unequal.
        let reach = (values.len() / 4).min(LONGEST_REACH) / 8 * 8;
        let mut shifts = vec![Vec::new(); size];
        let mut counts = vec![0u32; size];
        for bytes in 1..=reach / 8 {
            for small in code.takes[2].iter().filter_map(|&take| (8 * bytes as u64).checked_sub(take)) {
                if small > 0 {
                    shifts[values[small as usize].get()].push(bytes as u32);
                }
            }
        }
        for value in &values[values.len() - 2 * reach..] {
            counts[value.get()] += 1;
        }
        let mut rows: Vec<usize> = (0..size).filter(|&value| counts[value] > 0).collect();
        rows.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        let list = |option: usize| {
            let using = |&row: &usize| {
                shifts[row ^ option].iter().take(MOST_FOR_A_ROW).map(move |&bytes| (row as u32, bytes))
            };
            rows.iter().flat_map(using).take(MOST_WITNESSES).collect()
        };
        Self { lists: (0..size).map(list).collect(), reach }
    }

    /// The bytes that verifying so many heaps takes.
    pub fn bytes(&self, heaps: usize) -> usize {
        self.lists.len() * ((self.reach + heaps + LANES) / 8 + 8 * MOST_WITNESSES)
    }
}

/// What verifying needs to know.
pub(super) struct Verifier<'a, T> {
    pub space: &'a Space,
    pub witnesses: &'a Witnesses,
    pub values: &'a [T],
    /// Whether a heap has an option of a value.
    pub has_option: &'a (dyn Fn(usize, usize) -> bool + Sync),
    pub instructions: Instructions,
}

impl<T: Value> Verifier<'_, T> {
    /// The first of `heaps` whose value is wrong, or their end.
    pub fn first_wrong(&self, heaps: Range<usize>) -> usize {
        let Witnesses { lists, reach } = self.witnesses;
        // The bytes of a row that stand for earlier heaps.
        let lead = reach / 8;
        let blocks = heaps.len().div_ceil(LANES);
        let stride = lead + blocks * size_of::<Block>();
        let mut rows = vec![0u8; lists.len() * stride];
        for (place, value) in self.values[heaps.start - reach..heaps.end].iter().enumerate() {
            rows[value.get() * stride + place / 8] |= 1 << (place % 8);
        }
        let cover = match self.instructions {
            Instructions::Fastest => cover_fastest,
            Instructions::Portable => cover_portable,
        };
        let mut above = vec![[0; LANES / 8]; blocks];
        let mut wrong = heaps.end;
        for (option, witnesses) in lists.iter().enumerate().rev() {
            let is_rare = |lane: usize| u8::from(!self.space.is_common(heaps.start + lane, option));
            // Only the parity of a heap matters, so even and odd lanes each go together.
            let rare_lanes = 0x55 * is_rare(0) + 0xaa * is_rare(1);
            let offsets: Vec<usize> =
                witnesses.iter().map(|&(row, bytes)| row as usize * stride + lead - bytes as usize).collect();
            for (block, above) in above.iter_mut().enumerate() {
                let rows = &rows[block * size_of::<Block>()..];
                if rare_lanes != 0
                    && let Some(missed) = cover(above.map(|lanes| lanes & rare_lanes), rows, &offsets)
                {
                    let lanes = (0..LANES / 8)
                        .filter(|&byte| missed[byte] != 0)
                        .flat_map(|byte| 8 * byte..8 * byte + 8);
                    let missed = lanes.filter(|lane| missed[lane / 8] >> (lane % 8) & 1 == 1);
                    let mut doubtful = missed
                        .map(|lane| heaps.start + block * LANES + lane)
                        .take_while(|&heap| heap < wrong);
                    wrong = doubtful.find(|&heap| !(self.has_option)(heap, option)).unwrap_or(wrong);
                }
                above
                    .iter_mut()
                    .zip(&rows[option * stride + lead..])
                    .for_each(|(above, here)| *above |= here);
            }
        }
        wrong
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn cover_fastest(needed: Block, rows: &[u8], offsets: &[usize]) -> Option<Block> {
    cover_portable(needed, rows, offsets)
}

/// The lanes that are in none of the blocks at these offsets, if there are any.
#[inline(always)]
fn cover_portable(needed: Block, rows: &[u8], offsets: &[usize]) -> Option<Block> {
    let mut needed: [u64; LANES / 64] = bytemuck::cast(needed);
    let is_empty = |lanes: &[u64; LANES / 64]| lanes.iter().fold(0, |any, word| any | word) == 0;
    for group in offsets.chunks(16) {
        if is_empty(&needed) {
            return None;
        }
        for &offset in group {
            let covered: [u64; LANES / 64] =
                bytemuck::pod_read_unaligned(&rows[offset..][..size_of::<Block>()]);
            needed = std::array::from_fn(|word| needed[word] & !covered[word]);
        }
    }
    if is_empty(&needed) { None } else { Some(bytemuck::cast(needed)) }
}
