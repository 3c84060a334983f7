//! Nim and Lasker's Nim.
//!
//! Bouton's theorem: a Nim heap's value is its size. In misère play the same positions are lost, except
//! that when no heap is above 1 the lost ones are those with an odd number of heaps.
//!
//! In Lasker's Nim a heap may also be split in two, which swaps the values of 4k + 3 and 4k + 4.

use grundy_core::{Flow, Stop};

use crate::{HeapGame, Leaves, taken};

/// Take any number of stones.
#[derive(Clone, Copy, Debug)]
pub struct Nim;

impl Nim {
    /// Whether the player to move wins when the last mover loses, and each winning move as the index
    /// of a heap and its new size.
    pub fn misere(heaps: &[u64]) -> (bool, impl Iterator<Item = (usize, u64)>) {
        let total = heaps.iter().fold(0, |total, heap| total ^ heap);
        let large = heaps.iter().filter(|&&heap| heap > 1).count();
        let moves = heaps.iter().enumerate().filter_map(move |(index, &heap)| {
            let others_are_small = large == usize::from(heap > 1);
            let left = total ^ heap ^ u64::from(others_are_small);
            if left < heap { Some((index, left)) } else { None }
        });
        (total != u64::from(large == 0), moves)
    }
}

impl HeapGame for Nim {
    fn value(&mut self, heap: u64) -> Result<u64, Stop> {
        Ok(heap)
    }

    fn moves_to(&mut self, heap: u64, target: u64, visit: Leaves) -> Flow {
        if target < heap { visit(&[target]) } else { Ok(()) }
    }

    fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        leaves.len() <= 1 && taken(heap, leaves) > Some(0)
    }
}

/// Take any number of stones, or split the heap in two.
#[derive(Clone, Copy, Debug)]
pub struct Lasker;

/// The value of a heap. The function is its own inverse, so it also gives the heap of a value.
fn lasker(heap: u64) -> u64 {
    match heap % 4 {
        3 => heap.saturating_add(1),
        0 => heap.saturating_sub(1),
        _ => heap,
    }
}

impl HeapGame for Lasker {
    fn value(&mut self, heap: u64) -> Result<u64, Stop> {
        Ok(lasker(heap))
    }

    fn moves_to(&mut self, heap: u64, target: u64, visit: Leaves) -> Flow {
        if lasker(target) < heap {
            visit(&[lasker(target)])?;
        }
        // Two values x < y with x ^ y = target add up to target + 2 (x & y), and each is within 1 of
        // its heap. So there are few choices for the bits that they share; the others may go either way.
        for sum in heap.saturating_sub(2)..=heap + 2 {
            if sum < target || (sum - target) % 2 == 1 {
                continue;
            }
            let shared = (sum - target) / 2;
            // The highest bit in which the values differ goes to the larger.
            let highest = target.checked_ilog2().map_or(0, |top| 1 << top);
            let free = target & !highest;
            // Whether the heaps add up depends on the two lowest bits alone.
            for low in (0..4).filter(|low| low & !free == 0 && shared & target == 0) {
                let split = |high: u64| [shared | low | high, (shared | low | high) ^ target].map(lasker);
                let mut high = 0u64;
                loop {
                    let [a, b] = split(high);
                    if a.min(b) > 0 && a + b == heap {
                        visit(&[a.min(b), a.max(b)])?;
                    } else if a.min(b) > 0 {
                        break;
                    }
                    // The next subset of the free bits above the two lowest.
                    high = high.wrapping_sub(free & !3) & free & !3;
                    if high == 0 {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn allows(&self, heap: u64, leaves: &[u64]) -> bool {
        Nim.allows(heap, leaves) || (leaves.len() == 2 && taken(heap, leaves) == Some(0))
    }
}
