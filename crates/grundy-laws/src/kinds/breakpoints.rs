//! Steps, or lone lost positions, whose places grow by a recurrence of their own.

use super::similar::breaks;
use crate::code::{Expr, Op, Stmt, Type, call, give, item, linear, repeat_while, shifted, variable};
use crate::fit::Fit;
use crate::form::Form;
use crate::integer_law::FAR;
use crate::subject::Subject;
use crate::words::abridged;

const MOST_PLACES: usize = 5_000;
const LONGEST_LAG: usize = 8;
const ITEMS_SHOWN: usize = 12;

/// How each place follows from those before it.
enum Growth {
    /// b(i) = (times * b(i - lag) + plus) // over, with a `plus` for each i mod lag.
    Scale { times: i64, plus: Vec<i64>, over: i64 },
    /// b(i) = b(i - 1) + b(i - lag) + plus.
    Sum { lag: usize, plus: i64 },
    /// b(i) = (b(i - 1) + shift)² + plus.
    Square { shift: i64, plus: i64 },
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    if table.end(0) >> 32 != 0 {
        return Vec::new();
    }
    let Some(breaks) = breaks(table) else { return Vec::new() };
    let mut fits = Vec::new();
    if subject.is_test() {
        fits.extend([0, 1].into_iter().filter_map(|rare| lone(subject, rare)));
    }
    fits.extend(steps(subject, &[vec![table.lows[0]], breaks].concat()));
    fits
}

/// The law that the outcome is `rare` only at certain places.
fn lone(subject: &Subject, rare: i64) -> Option<Fit> {
    let table = subject.table;
    let known: Vec<_> =
        table.entries().filter(|&(_, value)| value == rare).map(|(point, _)| point[0]).collect();
    if known.len() > 400.min(table.len() / 3) {
        return None;
    }
    let growth = Growth::of(&known)?;
    let places = growth.continued(&known)?;

    let n = &subject.coordinate(0);
    let Lookup { statements: mut body, place, .. } = Lookup::new(n, &places);
    body.push(give(if rare == 0 { place.differs_from(n) } else { place.equals(n) }));
    let verb = if rare == 0 { "is not" } else { "is" };
    let test = format!("{n} {verb} one of {}", abridged(&places, ITEMS_SHOWN));
    let fit = Fit::new(vec![subject.sentence(test), growth.in_words()], Form::Procedure(body), growth.cost());
    Some(Fit { is_thin: true, landmarks: places, ..fit })
}

fn steps(subject: &Subject, starts: &[i64]) -> Option<Fit> {
    let growth = Growth::of(starts)?;
    let places = growth.continued(starts)?;
    let mut values: Vec<_> = starts.iter().filter_map(|&start| subject.table.at(start)).collect();
    let (lag, rise) = arithmetic_period(&values)?;
    while values.len() < places.len() {
        values.push(values[values.len() - lag].checked_add(rise)?);
    }

    let words = vec![
        format!("{} is constant from each of {} to the next", subject.head(), abridged(&places, ITEMS_SHOWN)),
        growth.in_words(),
        format!("on those stretches it is {}", abridged(&values, ITEMS_SHOWN)),
    ];
    let lookup = Lookup::new(&subject.coordinate(0), &places);
    let mut body = vec![Stmt::List("VALUES", values)];
    body.extend(lookup.statements);
    body.push(give(item("VALUES", lookup.index)));
    let fit = Fit::new(words, Form::Procedure(body), growth.cost() + 2 + lag as u32);
    Some(Fit { is_thin: true, landmarks: places, ..fit })
}

/// The shortest lag over which the last two thirds of the values always rise alike, and that rise.
/// [`grundy_core::repetitions`] finds only periods without a rise.
fn arithmetic_period(values: &[i64]) -> Option<(usize, i64)> {
    let count = values.len();
    let skipped = count / 3;
    let rise = |at: usize, lag: usize| values[at].wrapping_sub(values[at - lag]);
    let is_steady = |&lag: &usize| (skipped + lag..count).all(|at| rise(at, lag) == rise(count - 1, lag));
    let lag = (1..=(count - skipped) / 2).find(is_steady)?;
    Some((lag, rise(count - 1, lag)))
}

/// The search for the last of a list of places that is at most n, or else for the first.
pub(super) struct Lookup {
    pub statements: Vec<Stmt>,
    /// The variable that those statements set, and the place that it points to.
    pub index: Expr,
    pub place: Expr,
}

impl Lookup {
    pub fn new(n: &Expr, places: &[i64]) -> Self {
        let index = variable("index");
        let goes_on = index.below(places.len() as i64 - 1).and(item("PLACES", &index + 1).at_most(n));
        let statements = vec![
            Stmt::List("PLACES", places.to_vec()),
            index.assign(0),
            repeat_while(goes_on, [index.update(Op::Add, 1)]),
        ];
        Self { statements, place: item("PLACES", &index), index }
    }
}

impl Growth {
    /// The simplest that explains all but the first few places.
    fn of(places: &[i64]) -> Option<Self> {
        let count = places.len();
        let skipped = count / 4 + 1;
        let mut growths = Vec::new();
        for lag in (2..=2 * LONGEST_LAG).filter(|lag| count >= skipped + lag + 4) {
            let plus = |at: usize| places[at] - places[at - 1] - places[at - lag];
            if (skipped + lag..count).all(|at| plus(at) == plus(count - 1)) {
                growths.push(Self::Sum { lag, plus: plus(count - 1) });
            }
        }
        for lag in (1..=LONGEST_LAG).filter(|lag| count > skipped + 3 * lag) {
            let divisors = 1..=count as i64 / (2 * lag as i64);
            growths.extend(divisors.filter_map(|over| Self::scale(places, skipped, lag, over)));
        }
        // Few squares fit in a table, so three steps must do. Only the first place may be out of line.
        for shift in (-1..=1).filter(|_| count >= 4) {
            let plus = |at: usize| places[at].saturating_sub((places[at - 1] + shift).saturating_pow(2));
            let last = plus(count - 1);
            if (-2..=2).contains(&last) && ((count - 3).min(2)..count).all(|at| plus(at) == last) {
                growths.push(Self::Square { shift, plus: last });
            }
        }
        growths.into_iter().min_by_key(Self::cost)
    }

    /// The scale with this lag and divisor that explains all but so many first places.
    fn scale(places: &[i64], skipped: usize, lag: usize, over: i64) -> Option<Self> {
        let count = places.len();
        let plus = |times: i64, phase: usize| {
            let needed = (skipped + lag..count)
                .filter(|at| at % lag == phase)
                .map(|at| over * places[at] - times * places[at - lag]);
            let least = needed.clone().max()?;
            let most = needed.min()? + over - 1;
            if least > most {
                return None;
            }
            Some(0.clamp(least, most)).filter(|plus| plus.abs() <= 2 * times)
        };
        let ratio = over * places[count - 1] / places[count - 1 - lag].max(1);
        (ratio.max(over + 2) - 1..=ratio + 1).find_map(|times| {
            let plus = (0..lag).map(|phase| plus(times, phase)).collect::<Option<_>>()?;
            Some(Self::Scale { times, plus, over })
        })
    }

    /// The known places and those after them, past [`FAR`], unless they grow too slowly.
    fn continued(&self, known: &[i64]) -> Option<Vec<i64>> {
        let mut places = known.to_vec();
        while let Some(next) = self.next(&places) {
            if next <= *places.last()? || places.len() >= MOST_PLACES {
                return None;
            }
            places.push(next);
        }
        Some(places)
    }

    fn next(&self, places: &[i64]) -> Option<i64> {
        let back = |lag: usize| i128::from(places[places.len() - lag]);
        let next = match self {
            Self::Sum { lag, plus } => back(1) + back(*lag) + i128::from(*plus),
            Self::Square { shift, plus } => (back(1) + i128::from(*shift)).pow(2) + i128::from(*plus),
            Self::Scale { times, plus, over } => {
                let lag = plus.len();
                (i128::from(*times) * back(lag) + i128::from(plus[places.len() % lag])) / i128::from(*over)
            }
        };
        i64::try_from(next).ok().filter(|&next| next <= 2 * FAR)
    }

    fn cost(&self) -> u32 {
        match self {
            Self::Sum { lag, plus } => 6 + lag.ilog2() + u32::from(*plus != 0),
            // It must cost less than a constant with the few places in the table as its exceptions.
            Self::Square { .. } => 3,
            Self::Scale { plus, over, .. } => 5 + 2 * plus.len() as u32 + over.ilog2(),
        }
    }

    fn in_words(&self) -> String {
        let i = &variable("i");
        let back = |lag: usize| call("b", Type::Number, [i - lag as i64]);
        let right = match self {
            Self::Sum { lag, plus } => linear(&[(1, &back(1)), (1, &back(*lag))], *plus).to_string(),
            Self::Square { shift, plus } => {
                let root = &shifted(&back(1), *shift);
                shifted(&(root * root), *plus).to_string()
            }
            Self::Scale { times, plus, over } => {
                let lag = plus.len();
                let sum = if plus.iter().all(|&other| other == plus[0]) {
                    linear(&[(*times, &back(lag))], plus[0])
                } else {
                    Expr::from(*times) * back(lag) + item(format!("{plus:?}"), i % lag as i64)
                };
                if *over == 1 { sum.to_string() } else { format!("({sum}) // {over}") }
            }
        };
        format!("which go on by b(i) = {right}")
    }
}
