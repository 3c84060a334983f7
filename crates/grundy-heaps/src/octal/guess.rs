//! Speculation: supposes that the next heaps are all common, so that the rare heaps alone decide their
//! values. [`verify`](super::verify) then checks that no rare value was missing.

use multiversion::multiversion;
use wide::u8x16;

use super::code::Code;
use super::sparse::Space;
use super::value::Value;

/// The values of up to `count` further heaps, each the least common value that is no option. It stops
/// before one that would reach `size`. Every take and rare heap must be well below `values.len()`.
pub(super) fn guess<T: Value>(
    code: &Code,
    space: &Space,
    values: &[T],
    size: usize,
    count: usize,
    portable: bool,
) -> Vec<T> {
    let run = if portable { guess_portable } else { guess_fastest };
    run(code, space, values, size, count)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn guess_fastest<T: Value>(code: &Code, space: &Space, values: &[T], size: usize, count: usize) -> Vec<T> {
    guess_portable(code, space, values, size, count)
}

#[inline(always)]
fn guess_portable<T: Value>(code: &Code, space: &Space, values: &[T], size: usize, count: usize) -> Vec<T> {
    let (largest, words) = (code.largest_take() as usize, size.div_ceil(64));
    // A copy of all that the rare heaps reach back to, so that another thread can go on reading `values`.
    let start = values.len() - space.last_rare() - largest - 1;
    let mut window = Vec::with_capacity(values.len() - start + count);
    window.extend_from_slice(&values[start..]);
    let common = [0, 1].map(|heap| {
        let is_free = |value| value < size && space.is_common(heap, value);
        (0..words)
            .map(|word| (0..64).fold(0, |bits, bit| bits | u64::from(is_free(64 * word + bit)) << bit))
            .collect::<Vec<_>>()
    });
    // Takes that split share the values of their splits: a ring has the set for each number of stones.
    let (ring, least_take) = ((largest + 1).next_power_of_two(), code.takes[2][0] as usize);
    let (mut splits, mut marks) = (vec![0u64; ring * words], vec![0u8; 64 * words]);
    let mut next_split = window.len() - largest;
    for heap in values.len()..values.len() + count {
        let here = window.len();
        while next_split + least_take <= here {
            Space::mark(&space.rare, &window[..next_split], &mut marks);
            let set = &mut splits[(next_split & (ring - 1)) * words..][..words];
            for (bits, marks) in set.iter_mut().zip(marks.as_chunks_mut::<64>().0) {
                let vectors: [u8x16; 4] = bytemuck::cast(std::mem::replace(marks, [0; 64]));
                *bits = (0..4)
                    .fold(0, |bits, index| bits | u64::from(vectors[index].to_bitmask()) << (16 * index));
            }
            next_split += 1;
        }
        let mut found = None;
        for (word, &candidates) in common[heap % 2].iter().enumerate() {
            let mut free = candidates;
            for &take in &code.takes[2] {
                free &= !splits[((here - take as usize) & (ring - 1)) * words + word];
            }
            for &take in &code.takes[1] {
                let value = window[here - take as usize].get();
                free &= !(u64::from(value / 64 == word) << (value % 64));
            }
            if free != 0 {
                found = Some(64 * word + free.trailing_zeros() as usize);
                break;
            }
        }
        let Some(value) = found else { break };
        window.push(T::new(value));
    }
    window.split_off(values.len() - start)
}
