//! Speculation: supposes that the next heaps are all common, so that the rare heaps alone decide their
//! values. [`verify`](super::verify) then checks that no rare value was missing.
//!
//! The lowest bit under the mask follows from the others, so it is dropped. What is left of a value is
//! its *rank* among the common ones. Ranks fit in a byte, keep their order, and still add by xor.

use multiversion::multiversion;

use super::code::Code;
use super::planes::{self, LANES, Ranks};
use super::sparse::Space;
use super::value::Value;

/// The most values that ranks can stand for.
pub(super) const LARGEST_SIZE: usize = 512;
/// One heap in so many may have a rank beyond those that are found by blocks.
const STRAGGLERS: usize = 100;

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

/// The values of up to `count` further heaps, each the least common value that is no option. It stops
/// before one that would reach `size`. No split of those heaps may be into two rare ones.
pub(super) fn predict<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    portable: bool,
) -> Vec<T> {
    let run = if portable { predict_portable } else { predict_fastest };
    run(code, space, values, size, count, !portable && planes::is_available())
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn predict_fastest<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    by_blocks: bool,
) -> Vec<T> {
    predict_portable(code, space, values, size, count, by_blocks)
}

#[inline(always)]
fn predict_portable<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    by_blocks: bool,
) -> Vec<T> {
    let largest = code.largest_take() as usize;
    let known = (space.last_rare() + largest + 1).max(1_024);
    let mut ranks: Vec<u8> =
        values[values.len() - known..].iter().map(|value| space.rank(value.get()) as u8).collect();
    let rare: Vec<(u32, u8)> =
        space.rare.iter().map(|&(heap, value)| (heap, space.rank(value as usize) as u8)).collect();
    let (near, far) = rare.split_at(rare.partition_point(|&(heap, _)| !by_blocks || (heap as usize) < LANES));
    let singles: Vec<usize> =
        code.takes[1].iter().map(|&take| take as usize).filter(|&take| space.keeps_class(take)).collect();
    let mut recent = ranks[known - 1_024..].to_vec();
    let groups = usize::from(*recent.select_nth_unstable(1_024 - 1_024 / STRAGGLERS).1) / 16 + 1;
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
            stones = stones + 1;
            lane = lane + 1;
        }
        let mut options = [0; 4];
        for &take in &code.takes[2] {
            options = union(options, &splits[(here - take as usize) & (ring - 1)]);
        }
        for &take in &singles {
            options = union(options, &SINGLETONS[usize::from(ranks[here - take])]);
        }
        if least_missing(&options) >= trusted {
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
    let common = [0, 1]
        .map(|heap| (0..size).filter(|&value| space.is_common(heap, value)).map(T::new).collect::<Vec<_>>());
    (values.len()..)
        .zip(&ranks[known..here])
        .map(|(heap, &rank)| common[heap % 2][usize::from(rank)])
        .collect()
}
