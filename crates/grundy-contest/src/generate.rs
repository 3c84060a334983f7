//! The sizes of generated inputs.

use std::ops::RangeInclusive;

use fastrand::Rng;

/// How large an input should be, from 0 for the smallest to 1 for the largest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Scale(pub f64);

impl Scale {
    /// The end of the part of a range that this scale allows. It grows geometrically.
    pub fn most(self, range: RangeInclusive<u64>) -> u64 {
        let span = range.end() - range.start();
        if self.0 >= 1.0 {
            return *range.end();
        }
        range.start() + ((2.0 * (span as f64 / 2.0).powf(self.0)) as u64).min(span)
    }

    /// Any number in that part.
    pub fn any(self, rng: &mut Rng, range: RangeInclusive<u64>) -> u64 {
        rng.u64(*range.start()..=self.most(range))
    }

    /// A count or a side: like [`Self::any`], but at the largest scale it is the largest.
    pub fn size(self, rng: &mut Rng, range: RangeInclusive<u64>) -> u64 {
        if self.0 >= 1.0 { *range.end() } else { self.any(rng, range) }
    }
}
