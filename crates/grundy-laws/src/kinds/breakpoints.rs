//! Steps, or lone lost positions, whose places grow by a recurrence of their own.

use super::similar::breaks;
use crate::fit::{Fit, Subject, abridged, linear, list};
use crate::law::FAR;

const MOST_PLACES: usize = 5_000;
const LONGEST_LAG: usize = 8;

/// How each place follows from those before it.
enum Growth {
    /// b(i) = (times * b(i - lag) + plus) // over, with a `plus` for each i mod lag.
    Scale { times: i64, plus: Vec<i64>, over: i64 },
    /// b(i) = b(i - 1) + b(i - lag) + plus.
    Sum { lag: usize, plus: i64 },
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    let Some(breaks) = breaks(table).filter(|_| table.end(0) >> 32 == 0) else { return Vec::new() };
    let lone = [0, 1].into_iter().filter(|_| subject.is_test).filter_map(|rare| lone(subject, rare));
    lone.chain(steps(subject, [vec![table.lows[0]], breaks].concat())).collect()
}

/// The law that the outcome is `rare` only at certain places.
fn lone(subject: &Subject, rare: i64) -> Option<Fit> {
    let places = subject.table.entries().filter(|&(_, value)| value == rare).map(|(point, _)| point[0]);
    let places: Vec<_> = places.collect();
    (places.len() <= 400.min(subject.table.len() / 3)).then_some(())?;
    let (growth, all) = Growth::of(&places)?;
    let (n, (word, sign)) = (&subject.names[0], if rare == 0 { ("not ", "!=") } else { ("", "==") });
    let words = vec![
        subject.sentence(&format!("{n} is {word}one of {}", abridged(all.clone(), 12))),
        growth.in_words(),
    ];
    let body = format!("{}return PLACES[index] {sign} {n}", lookup(n, &all));
    Some(Fit { is_thin: true, landmarks: all, ..Fit::new(words, body, growth.cost()) })
}

fn steps(subject: &Subject, starts: Vec<i64>) -> Option<Fit> {
    let (growth, all) = Growth::of(&starts)?;
    let mut values: Vec<_> = starts.iter().filter_map(|&start| subject.table.at(start)).collect();
    let (count, skipped) = (values.len(), values.len() / 3);
    let rise = |values: &[i64], at: usize, lag: usize| values[at].wrapping_sub(values[at - lag]);
    let lag = (1..=(count - skipped) / 2).find(|&lag| {
        (skipped + lag..count).all(|at| rise(&values, at, lag) == rise(&values, count - 1, lag))
    })?;
    let rise = rise(&values, count - 1, lag);
    while values.len() < all.len() {
        values.push(values[values.len() - lag].checked_add(rise)?);
    }
    let words = vec![
        format!("{} is constant from each of {} to the next", subject.head(), abridged(all.clone(), 12)),
        growth.in_words(),
        format!("on those stretches it is {}", abridged(values.clone(), 12)),
    ];
    let body = format!("{}{}return VALUES[index]", list("VALUES", values), lookup(&subject.names[0], &all));
    Some(Fit { is_thin: true, landmarks: all, ..Fit::new(words, body, growth.cost() + 2 + lag as u32) })
}

/// Statements that set `index` to that of the last place up to `n`, or else to 0.
pub(super) fn lookup(n: &str, places: &[i64]) -> String {
    let (list, last) = (list("PLACES", places.to_vec()), places.len() - 1);
    format!("{list}index = 0\nwhile index < {last} and PLACES[index + 1] <= {n}:\n    index += 1\n")
}

impl Growth {
    /// The simplest that explains all but the first few places, and the places up to [`FAR`].
    fn of(places: &[i64]) -> Option<(Self, Vec<i64>)> {
        let (count, skipped) = (places.len(), places.len() / 4 + 1);
        let lags = || (1..=LONGEST_LAG).filter(|lag| count > skipped + 3 * lag);
        let sums = (2..=2 * LONGEST_LAG).filter(|lag| count >= skipped + lag + 4).filter_map(|lag| {
            let plus = |at: usize| places[at] - places[at - 1] - places[at - lag];
            (skipped + lag..count)
                .all(|at| plus(at) == plus(count - 1))
                .then(|| Self::Sum { lag, plus: plus(count - 1) })
        });
        let scales = lags()
            .flat_map(|lag| (1..=count as i64 / (2 * lag as i64)).map(move |over| (lag, over)))
            .filter_map(|(lag, over)| {
                let ratio = over * places[count - 1] / places[count - 1 - lag].max(1);
                (ratio.max(over + 2) - 1..=ratio + 1).find_map(|times| {
                    let plus = |phase: usize| {
                        let needed = (skipped + lag..count)
                            .filter(|at| at % lag == phase)
                            .map(|at| over * places[at] - times * places[at - lag]);
                        let (least, most) = (needed.clone().max()?, needed.min()? + over - 1);
                        (least <= most).then(|| 0.clamp(least, most)).filter(|plus| plus.abs() <= 2 * times)
                    };
                    Some(Self::Scale { times, plus: (0..lag).map(plus).collect::<Option<_>>()?, over })
                })
            });
        let growth = sums.chain(scales).min_by_key(Self::cost)?;
        let mut all = places.to_vec();
        while let Some(next) = growth.next(&all) {
            (Some(&next) > all.last() && all.len() < MOST_PLACES).then(|| all.push(next))?;
        }
        Some((growth, all))
    }

    fn next(&self, places: &[i64]) -> Option<i64> {
        let back = |lag: usize| i128::from(places[places.len() - lag]);
        let next = match self {
            Self::Sum { lag, plus } => back(1) + back(*lag) + i128::from(*plus),
            Self::Scale { times, plus, over } => {
                (i128::from(*times) * back(plus.len()) + i128::from(plus[places.len() % plus.len()]))
                    / i128::from(*over)
            }
        };
        i64::try_from(next).ok().filter(|&next| next <= 2 * FAR)
    }

    fn cost(&self) -> u32 {
        match self {
            Self::Sum { lag, plus } => 6 + lag.ilog2() + u32::from(*plus != 0),
            Self::Scale { plus, over, .. } => 5 + 2 * plus.len() as u32 + over.ilog2(),
        }
    }

    fn in_words(&self) -> String {
        let right = match self {
            Self::Sum { lag, plus } => linear(&[(1, "b(i - 1)"), (1, &format!("b(i - {lag})"))], *plus),
            Self::Scale { times, plus, over } => {
                let (lag, earlier) = (plus.len(), format!("b(i - {})", plus.len()));
                let sum = match plus.iter().all(|&other| other == plus[0]) {
                    true => linear(&[(*times, &earlier)], plus[0]),
                    false => format!("{times} * {earlier} + {plus:?}[i % {lag}]"),
                };
                if *over == 1 { sum } else { format!("({sum}) // {over}") }
            }
        };
        format!("which go on by b(i) = {right}")
    }
}
