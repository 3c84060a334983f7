//! The minimum excluded value.

use crate::Nimber;

/// The least nimber that is not among `values`. Time and memory are linear in their number.
pub fn mex(values: impl IntoIterator<Item = Nimber>) -> Nimber {
    let values: Vec<Nimber> = values.into_iter().collect();
    let mut seen = Mex::default();
    // The mex of n values is at most n, so larger ones cannot matter.
    for value in values.iter().filter(|value| value.0 < values.len() as u64) {
        seen.insert(value.0 as usize);
    }
    Nimber(seen.value() as u64)
}

/// A reusable set of small values. It allocates only when it meets a larger value than ever before.
#[derive(Debug, Default)]
pub struct Mex {
    /// The values below 64. Setting a bit needs no address that waits for the value, so lookups that
    /// miss the cache can overlap.
    small: u64,
    /// A larger value is in the set when its entry equals `stamp`, so clearing is one increment.
    stamps: Vec<u32>,
    stamp: u32,
}

impl Mex {
    /// Empties the set.
    #[inline]
    pub fn clear(&mut self) {
        self.small = 0;
        self.stamp = self.stamp.wrapping_sub(1);
        if self.stamp == u32::MAX {
            self.stamps.fill(u32::MAX);
            self.stamp -= 1;
        }
    }

    /// Adds a value.
    #[inline(always)]
    pub fn insert(&mut self, value: usize) {
        match value.checked_sub(64) {
            None => self.small |= 1 << value,
            Some(value) => self.insert_large(value),
        }
    }

    fn insert_large(&mut self, value: usize) {
        if value >= self.stamps.len() {
            self.stamps.resize(value + 1, u32::MAX);
        }
        self.stamps[value] = self.stamp;
    }

    /// The least value that is not in the set.
    #[inline]
    pub fn value(&self) -> usize {
        match self.small.trailing_ones() {
            64 => 64 + self.stamps.iter().take_while(|&&stamp| stamp == self.stamp).count(),
            value => value as usize,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_counting_up() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut reused = Mex::default();
        for _ in 0..500 {
            let values: Vec<u64> = (0..random.usize(..900)).map(|_| random.u64(..100)).collect();
            let expected = (0..).find(|value| !values.contains(value)).unwrap();
            assert_eq!(mex(values.iter().map(|&value| Nimber(value))), Nimber(expected));
            reused.clear();
            values.iter().for_each(|&value| reused.insert(value as usize));
            assert_eq!(reused.value() as u64, expected);
        }
    }

    #[test]
    fn huge_values_need_no_room() {
        assert_eq!(mex([0, u64::MAX, 1].map(Nimber)), Nimber(2));
    }
}
