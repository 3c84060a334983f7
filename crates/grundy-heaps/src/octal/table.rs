//! The table of values, laid out so that the splits of a heap can be searched with vector compares.

use grundy_base::Instructions;

use super::code::Code;
use super::value::{Value, any_pair};

/// How many splits of each take are searched first. Each further round searches twice as many.
const FIRST_ROUND: usize = 2_048;

/// The values, and the first half of them backwards, so that splits are read in one direction.
#[derive(Debug)]
pub(super) struct Table<T> {
    pub values: Vec<T>,
    /// Heap `a` is at `mirror.len() - a`.
    pub mirror: Vec<T>,
    /// The largest heap that is in the mirror.
    pub mirrored: usize,
}

impl<T: Value> Table<T> {
    /// Mirrors what the splits of `heap` need.
    pub fn mirror_for(&mut self, heap: usize) {
        let len = self.mirror.len();
        while self.mirrored < (heap / 2).min(len).min(self.values.len().saturating_sub(1)) {
            self.mirrored += 1;
            self.mirror[len - self.mirrored] = self.values[self.mirrored];
        }
    }

    /// Whether a heap has a split in two of this value. The work is added to `steps`.
    #[inline]
    pub fn has_split(
        &self,
        code: &Code,
        heap: usize,
        value: usize,
        instructions: Instructions,
        steps: &mut usize,
    ) -> bool {
        // The takes go in turn, in growing rounds, since any of them may have the value.
        let mut first = 0;
        let mut round = FIRST_ROUND;
        while first < heap / 2 {
            for rest in code.rests(2, heap as u64) {
                let half = code.half(rest) as usize;
                let rest = rest as usize;
                // The smaller heap is from `near + 1` to `far`.
                let near = first.min(half);
                let far = half.min(first + round);
                let smaller = &self.mirror[self.mirror.len() - far..self.mirror.len() - near];
                let larger = &self.values[rest - far..rest - near];
                let (found, read) = any_pair(smaller, larger, T::new(value), instructions);
                *steps += 8 + read * size_of::<T>() / 64;
                if found {
                    return true;
                }
            }
            first += round;
            round *= 2;
        }
        false
    }
}
