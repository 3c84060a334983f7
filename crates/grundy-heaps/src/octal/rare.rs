//! The list of rare heaps, whose order lets their splits be read without a bounds check for each.

use std::ops::{Deref, Range};

use super::value::{Value, mark_all};

/// The rare heaps, each with its value. They ascend, and none is 0.
#[derive(Clone, Debug, Default)]
pub(super) struct RareHeaps(Vec<(u32, u32)>);

impl RareHeaps {
    /// Appends a heap.
    ///
    /// # Panics
    /// Unless the heap is larger than the last one, and below 2^32.
    #[inline]
    pub fn push(&mut self, heap: usize, value: usize) {
        assert!(heap > self.largest() && u32::try_from(heap).is_ok());
        self.0.push((heap as u32, value as u32));
    }

    /// The last rare heap, or 0 if there is none.
    #[inline]
    pub fn largest(&self) -> usize {
        self.0.last().map_or(0, |&(heap, _)| heap as usize)
    }

    /// How many rare heaps are smaller than `heap`.
    #[inline]
    pub fn count_below(&self, heap: usize) -> usize {
        self.0.partition_point(|&(rare, _)| (rare as usize) < heap)
    }

    /// Marks the value of every split of `values.len()` stones that has a heap from this part of the list.
    ///
    /// # Panics
    /// If one of those heaps has more stones than that.
    #[inline(always)]
    pub fn mark<T: Value>(&self, part: Range<usize>, values: &[T], marks: &mut [u8]) {
        let rare = &self.0[part];
        assert!(rare.last().is_none_or(|&(heap, _)| heap as usize <= values.len()));
        let end = values.as_ptr_range().end;
        let split = |&(heap, value): &(u32, u32)| {
            // SAFETY: `push` keeps the heaps ascending from 1, so by the assertion each is in `1..=values.len()`.
            let other = unsafe { *end.sub(heap as usize) };
            other.get() ^ value as usize
        };
        let (eights, rest) = rare.as_chunks::<8>();
        eights.iter().for_each(|eight| mark_all(eight.each_ref().map(split), marks));
        rest.iter().for_each(|one| mark_all([split(one)], marks));
    }
}

impl Deref for RareHeaps {
    type Target = [(u32, u32)];

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "heap > self.largest()")]
    fn a_heap_out_of_order_is_refused() {
        let mut rare = RareHeaps::default();
        rare.push(9, 0);
        rare.push(2, 0);
    }

    #[test]
    #[should_panic(expected = "values.len()")]
    fn a_heap_larger_than_the_split_is_refused() {
        let mut rare = RareHeaps::default();
        rare.push(9, 0);
        rare.mark(0..1, &[0u8; 8], &mut [0]);
    }
}
