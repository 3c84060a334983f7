//! The Guy-Smith periodicity theorem: if no move takes more than t stones or leaves more than h heaps,
//! and g(n + p) = g(n) for all n from n0 >= 1 up to h·n0 + (h - 1)·p + t, then it holds for ever.

use grundy_core::repetitions;

use super::code::Code;
use super::value::Value;

/// g(n + period) = g(n) for every computed n from `preperiod` on, and both are the least such.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    /// The first heap whose value repeats.
    pub preperiod: u64,
    /// The distance between the repeats.
    pub period: u64,
    /// The number of values, from heap 0, over which the repeat must hold to be proved.
    pub needs: u64,
}

/// Splits into unequal heaps need room to move a period from one heap to the other, as if for a third.
fn heaps(code: &Code) -> u64 {
    code.most_heaps().max(1) as u64 + u64::from(code.unequal)
}

/// The repeat that the theorem would prove from these values, if there is one. The result may also be a
/// repeat that needs more values.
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
    let found = repetitions(values, tail).next()?;
    let preperiod = found.preperiod as u64;
    let period = found.period as u64;
    let needs = (heaps(code) * (preperiod.max(1) + period)).saturating_add(code.largest_take());
    Some(Repeat { preperiod, period, needs })
}
