//! The periods that a sequence seems to end in. Nothing here is a proof that one goes on.
//!
//! The least shift under which the last `k` values recur is found by a substring search. Asking again with
//! one value more than recurred gives the next longer period that starts earlier.

use bytemuck::Pod;
use memchr::memmem;

/// `values[n + period] == values[n]` for every `n` from `preperiod` on, as far as there are values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    /// The least index from which the values repeat.
    pub preperiod: usize,
    /// The shift.
    pub period: usize,
}

/// Each period under which the last `tail` values recur, and more of them than under any shorter period.
/// The shortest comes first. Each takes linear time and no memory.
pub fn repetitions<T: Pod + Eq>(values: &[T], tail: usize) -> impl Iterator<Item = Repetition> {
    let mut tail = tail;
    std::iter::from_fn(move || {
        let found = shortest(values, tail)?;
        tail = values.len() - found.preperiod - found.period + 1;
        Some(found)
    })
}

fn shortest<T: Pod + Eq>(values: &[T], tail: usize) -> Option<Repetition> {
    if tail == 0 || tail >= values.len() {
        return None;
    }
    let width = size_of::<T>();
    let bytes: &[u8] = bytemuck::cast_slice(values);
    let last = |count: usize| &bytes[bytes.len() - count * width..];

    // A shorter end recurs wherever the whole does, and looking forwards for it is far quicker.
    let sample = last(tail.min(1_024 + tail / 64));
    memmem::find(&bytes[tail * width - sample.len()..bytes.len() - 1], sample)?;

    let finder = memmem::FinderRev::new(last(tail));
    let mut end = bytes.len() - 1;
    let earlier = loop {
        let offset = finder.rfind(&bytes[..end])?;
        if offset % width == 0 {
            break offset / width;
        }
        // The bytes matched across the borders of values.
        end = offset + tail * width - 1;
    };
    let period = values.len() - tail - earlier;
    let last_break = (0..earlier).rfind(|&index| values[index] != values[index + period]);
    Some(Repetition { preperiod: last_break.map_or(0, |index| index + 1), period })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying(values: &[u16], tail: usize) -> Vec<Repetition> {
        let mut found = Vec::new();
        let mut wanted = tail;
        for period in 1..values.len() {
            let pairs = values.iter().rev().zip(values.iter().rev().skip(period));
            let recurring = pairs.take_while(|(late, early)| late == early).count();
            if recurring >= wanted {
                found.push(Repetition { preperiod: values.len() - period - recurring, period });
                wanted = recurring + 1;
            }
        }
        found
    }

    #[test]
    fn it_agrees_with_trying_every_period() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            // These values have bytes that match across their borders.
            let values: Vec<u16> = (0..rng.usize(..40)).map(|_| [0, 1, 256][rng.usize(..3)]).collect();
            let tail = rng.usize(1..5);
            assert_eq!(
                repetitions(&values, tail).collect::<Vec<_>>(),
                by_trying(&values, tail),
                "{values:?}"
            );
        }
    }
}
