//! The Guy-Smith periodicity theorem: if no move takes more than t stones or leaves more than h heaps,
//! and g(n + p) = g(n) for all n from n0 >= 1 up to h·n0 + (h - 1)·p + t, then it holds for ever.

use super::code::Code;
use super::value::Value;

/// g(n + period) = g(n) for every computed n from `preperiod` on, and both are the least such.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// Where it starts.
    pub preperiod: u64,
    /// Its length.
    pub period: u64,
    /// The number of values, from heap 0, over which it must hold to be proved.
    pub needs: u64,
}

/// Splits into unequal heaps need room to move a period from one heap to the other, as if for a third.
fn heaps(code: &Code) -> u64 {
    code.most_heaps().max(1) as u64 + u64::from(code.unequal)
}

/// The repeat that the theorem would prove from these values, if there is one. It may also return one
/// that needs more values.
pub(super) fn provable<T: Value>(code: &Code, values: &[T]) -> Option<Repeat> {
    // Any proved repeat covers this much of the end, and the least shift that does so is the period.
    let tail = if heaps(code) == 1 { code.largest_take().max(1).try_into().ok()? } else { values.len() / 2 };
    ending(code, values, tail)
}

/// A repeat at the end that is long enough to be worth a mention.
pub(super) fn apparent<T: Value>(code: &Code, values: &[T]) -> Option<Repeat> {
    let twice = |repeat: &Repeat| repeat.preperiod + 2 * repeat.period <= values.len() as u64;
    [2, 4, 8].into_iter().find_map(|share| ending(code, values, (values.len() / share).max(16)).filter(twice))
}

/// The repeat by the least shift under which the last `tail` values recur.
fn ending<T: Value>(code: &Code, values: &[T], tail: usize) -> Option<Repeat> {
    let (bytes, start) =
        (bytemuck::cast_slice::<T, u8>(values), values.len().checked_sub(tail).filter(|_| tail > 0)?);
    // A shorter end recurs wherever the whole does, and looking forwards for it is far quicker.
    let end = &bytes[bytes.len() - tail.min(1_024 + tail / 64) * size_of::<T>()..];
    memchr::memmem::find(&bytes[tail * size_of::<T>() - end.len()..bytes.len() - 1], end)?;
    let finder = memchr::memmem::FinderRev::new(&bytes[start * size_of::<T>()..]);
    let mut end = bytes.len() - 1;
    let found = loop {
        match finder.rfind(&bytes[..end])? {
            at if at % size_of::<T>() == 0 => break at / size_of::<T>(),
            at => end = at + finder.needle().len() - 1,
        }
    };
    let period = start - found;
    let preperiod =
        (0..found).rfind(|&heap| values[heap] != values[heap + period]).map_or(0, |heap| heap + 1) as u64;
    let needs = (heaps(code) * (preperiod.max(1) + period as u64)).saturating_add(code.largest_take());
    Some(Repeat { preperiod, period: period as u64, needs })
}
