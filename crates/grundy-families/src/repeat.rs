//! Which repeat at the end of a game's values is worth a row of a sweep.

use grundy_core::{Repetition, repetitions};

/// A shorter repeat is not worth a mention.
const SHORTEST: usize = 16;

/// The preperiod and the period of the longest end that repeats, if it does so twice over and covers half
/// of the values.
pub(crate) fn apparent(values: &[u64]) -> Option<(u64, u64)> {
    let shortest = SHORTEST.max(values.len() / 2);
    let is_convincing = |found: &Repetition| values.len() - found.preperiod >= shortest.max(2 * found.period);
    let convincing = repetitions(values, shortest / 2).filter(is_convincing);
    let earliest = convincing.min_by_key(|found| found.preperiod)?;
    Some((earliest.preperiod as u64, earliest.period as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying(values: &[u64]) -> Option<(u64, u64)> {
        let starts = (0..values.len()).filter(|start| values.len() - start >= SHORTEST.max(values.len() / 2));
        let pairs =
            starts.flat_map(|start| (1..=(values.len() - start) / 2).map(move |period| (start, period)));
        let repeats =
            |&(start, period): &(usize, usize)| values[start..].starts_with(&values[start + period..]);
        pairs.into_iter().find(repeats).map(|(start, period)| (start as u64, period as u64))
    }

    #[test]
    fn it_agrees_with_trying_every_start_and_period() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            let mut some = |most| (0..rng.usize(1..most)).map(|_| rng.u64(..2)).collect::<Vec<_>>();
            let start = some(30);
            let cycle = some(20);
            let values: Vec<_> =
                start.iter().chain(cycle.iter().cycle().take(rng.usize(..60))).copied().collect();
            assert_eq!(apparent(&values), by_trying(&values), "{values:?}");
        }
    }
}
