//! A repeat at the end of a sequence. Knuth, Morris and Pratt: the least period of a text is its length
//! less that of its longest border.

/// A shorter repeat is not worth a mention.
const SHORTEST: usize = 16;

/// The preperiod and the period of the longest end that repeats, if it does so twice over and covers half
/// of the values.
pub(crate) fn apparent<T: Eq>(mut values: Vec<T>) -> Option<(u64, u64)> {
    values.reverse();
    let mut borders = vec![0; values.len() + 1];
    for (at, value) in values.iter().enumerate().skip(1) {
        let mut border = borders[at];
        while border > 0 && values[border] != *value {
            border = borders[border];
        }
        borders[at + 1] = border + usize::from(values[border] == *value);
    }
    let length =
        (SHORTEST.max(values.len() / 2)..=values.len()).rfind(|&length| 2 * borders[length] >= length)?;
    Some(((values.len() - length) as u64, (length - borders[length]) as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying(values: &[u8]) -> Option<(u64, u64)> {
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
            let mut some = |most| (0..rng.usize(1..most)).map(|_| rng.u8(..2)).collect::<Vec<_>>();
            let (start, cycle) = (some(30), some(20));
            let values: Vec<_> =
                start.iter().chain(cycle.iter().cycle().take(rng.usize(..60))).copied().collect();
            assert_eq!(apparent(values.clone()), by_trying(&values), "{values:?}");
        }
    }
}
