//! Predicts values by supposing that the next heaps are all common, so that the rare heaps alone decide
//! them. [`verify`](super::verify) then checks that no rare value was missing.
//!
//! The lowest bit under the mask follows from the others, so it is dropped. What is left of a value is
//! its *rank* among the common ones. Ranks fit in a byte, keep their order, and still add by xor.
//!
//! ```text
//! for each heap:
//!     splits[stones] = { rank(r) ^ rank(stones - r) for each rare heap r }, for the newest `stones`
//!     options = the union of splits[heap - take], and the ranks of the single heaps that are common
//!     rank(heap) = mex(options)
//! ```
//!
//! The rare heaps that reach back past a whole block of heaps are *far*, and go through [`planes`].

use grundy_base::Instructions;
use multiversion::multiversion;

use super::code::Code;
use super::planes::{self, LANES, Ranks};
use super::sparse::Space;
use super::value::Value;

/// The most values that ranks can stand for.
pub(super) const LARGEST_SIZE: usize = 512;
/// One heap in so many may have a rank beyond those that are found by blocks.
const STRAGGLERS: usize = 100;
/// The last heaps, whose ranks show how many the blocks should find.
const RECENT: usize = 1_024;

static SINGLETONS: [Ranks; 256] = {
    let mut sets = [[0; 4]; 256];
    let mut rank = 0;
    while rank < 256 {
        sets[rank][rank / 64] = 1 << (rank % 64);
        rank += 1;
    }
    sets
};

#[inline(always)]
fn union(a: Ranks, b: &Ranks) -> Ranks {
    std::array::from_fn(|word| a[word] | b[word])
}

/// Adds the ranks of the splits of `ranks.len()` stones that have one of `rare` in them.
#[inline(always)]
fn with_splits(mut set: Ranks, rare: &[(u32, u8)], ranks: &[u8]) -> Ranks {
    for &(heap, rank) in rare {
        set = union(set, &SINGLETONS[usize::from(ranks[ranks.len() - heap as usize] ^ rank)]);
    }
    set
}

#[inline(always)]
fn least_missing(set: &Ranks) -> usize {
    (0..4)
        .find(|&word| set[word] != u64::MAX)
        .map_or(256, |word| 64 * word + set[word].trailing_ones() as usize)
}

/// The values of up to `count` further heaps, each the least common value that is no option. They end
/// before one that would reach `size`. No split of those heaps may be into two rare ones.
pub(super) fn predict<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    instructions: Instructions,
) -> Vec<T> {
    let run = match instructions {
        Instructions::Fastest => predict_fastest,
        Instructions::Portable => predict_portable,
    };
    run(code, space, values, size, count, instructions)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn predict_fastest<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    instructions: Instructions,
) -> Vec<T> {
    predict_portable(code, space, values, size, count, instructions)
}

#[inline(always)]
fn predict_portable<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    instructions: Instructions,
) -> Vec<T> {
    let largest = code.largest_take() as usize;
    // Heaps are counted from the oldest one that a new heap can reach.
    let known = (space.rare.largest() + largest + 1).max(RECENT);
    let mut ranks: Vec<u8> =
        values[values.len() - known..].iter().map(|value| space.rank(value.get()) as u8).collect();
    let rare: Vec<(u32, u8)> =
        space.rare.iter().map(|&(heap, value)| (heap, space.rank(value as usize) as u8)).collect();
    let by_blocks = instructions == Instructions::Fastest && planes::is_available();
    let (near, far) = rare.split_at(rare.partition_point(|&(heap, _)| !by_blocks || (heap as usize) < LANES));
    let singles: Vec<usize> =
        code.takes[1].iter().map(|&take| take as usize).filter(|&take| space.keeps_class(take)).collect();
    let mut recent = ranks[known - RECENT..].to_vec();
    let (_, &mut high_rank, _) = recent.select_nth_unstable(RECENT - RECENT / STRAGGLERS);
    let groups = usize::from(high_rank) / 16 + 1;
    // Blocks find only the ranks below this.
    let trusted = if far.is_empty() { 256 } else { 16 * groups };

    // Takes that split share the ranks of their splits: a ring has the set for each number of stones.
    let ring = (largest + 1).next_power_of_two();
    let least_take = code.takes[2][0] as usize;
    let mut splits = vec![[0; 4]; ring];
    let mut block = [[0; 4]; LANES];
    let mut stones = known - largest;
    let mut lane = LANES;
    ranks.resize(known + count, 0);
    let mut here = known;
    while here < known + count {
        while stones + least_take <= here {
            if lane == LANES {
                planes::fill(&mut block, far, &ranks[..stones], groups);
                lane = 0;
            }
            splits[stones & (ring - 1)] = with_splits(block[lane], near, &ranks[..stones]);
            stones += 1;
            lane += 1;
        }
        let mut options = [0; 4];
        for &take in &code.takes[2] {
            options = union(options, &splits[(here - take as usize) & (ring - 1)]);
        }
        for &take in &singles {
            options = union(options, &SINGLETONS[usize::from(ranks[here - take])]);
        }
        if least_missing(&options) >= trusted {
            // A straggler: the far heaps are taken again, one by one and for every rank.
            options = code.takes[2]
                .iter()
                .fold(options, |set, &take| with_splits(set, far, &ranks[..here - take as usize]));
        }
        match least_missing(&options) {
            rank if rank < size / 2 => ranks[here] = rank as u8,
            _ => break,
        }
        here += 1;
    }
    // The common value of each rank, for even heaps and for odd ones.
    let common = [0, 1]
        .map(|heap| (0..size).filter(|&value| space.is_common(heap, value)).map(T::new).collect::<Vec<_>>());
    (values.len()..)
        .zip(&ranks[known..here])
        .map(|(heap, &rank)| common[heap % 2][usize::from(rank)])
        .collect()
}
