//! A law applied to a statistic of the digits of n, such as the place of its lowest ternary 2.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::PLAIN;
use crate::code::{Machine, Program};
use crate::fit::{Effort, Fit, Subject, linear};
use crate::law::FAR;
use crate::table::{Point, Table};

/// Of the statistics that the values depend on, only the first few are worth a law.
const MOST_FITS: usize = 6;

/// A function of one number.
pub(super) struct Statistic {
    /// Its name in code.
    name: &'static str,
    /// What it is, with `#` for the number.
    words: String,
    body: String,
    program: Program,
    cost: u32,
    reach: i64,
}

impl Statistic {
    /// The body has the number in `x`.
    pub fn new(name: &'static str, words: String, body: String, cost: u32, reach: i64) -> Self {
        Self { program: Program::parse(&definition("f", &body)), name, words, body, cost, reach }
    }
}

fn definition(name: &str, body: &str) -> String {
    format!("def {name}(x) -> int:\n    {}\n", body.replace('\n', "\n    "))
}

static OF_DIGITS: LazyLock<Vec<Statistic>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for base in 2..=10 {
        let mut add =
            |name, words: String, body: String, cost| all.push(Statistic::new(name, words, body, cost, FAR));
        let total = |term: &str| {
            format!("total = 0\nwhile x > 0:\n    total += {term}\n    x //= {base}\nreturn total")
        };
        let place = |test: &str| {
            format!(
                "place = 1\nwhile x > 0:\n    if {test}:\n        return place\n    x //= {base}\n    place += 1\nreturn 0"
            )
        };
        add("digit_count", format!("the number of digits of # in base {base}"), total("1"), 3);
        add(
            "digit_xor",
            format!("the xor of the digits of # in base {base}"),
            total(&format!("x % {base}")).replace("+=", "^="),
            4,
        );
        add(
            "digit_sum",
            format!("the sum of the digits of # in base {base}"),
            total(&format!("x % {base}")),
            3,
        );
        for digit in (0..base).filter(|&digit| base <= 5 || digit == 0 || digit == base - 1) {
            let run = format!(
                "count = 0\nwhile x > 0 and x % {base} == {digit}:\n    x //= {base}\n    count += 1\nreturn count"
            );
            add("last_run", format!("the number of {digit}s at the end of # in base {base}"), run, 3);
            add(
                "digit_count",
                format!("the number of {digit}s of # in base {base}"),
                total(&format!("x % {base} == {digit}")),
                4,
            );
            let words =
                format!("the place, from 1, of the lowest {digit} of # in base {base}, or 0 if it has none");
            add("lowest_place", words, place(&format!("x % {base} == {digit}")), 4);
        }
    }
    let greedy = |result: &str| {
        format!(
            "count = 0\nplace = 0\nwhile x > 0:\n    place = 1\n    term = 1\n    following = 2\n    \
             while following <= x:\n        term += following\n        term, following = following, term\n        \
             place += 1\n    x -= term\n    count += 1\nreturn {result}"
        )
    };
    for (words, result) in [
        ("the number of Zeckendorf terms of #", "count"),
        ("the place, from 1, of the lowest Zeckendorf digit of #", "place"),
    ] {
        all.push(Statistic::new("zeckendorf", words.to_owned(), greedy(result), 4, FAR));
    }
    all
});

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let shifted =
        [0, 1, -1].into_iter().flat_map(|shift| OF_DIGITS.iter().map(move |statistic| (statistic, shift)));
    shifted.filter_map(|(statistic, shift)| through(subject, &[statistic], shift)).take(MOST_FITS).collect()
}

/// A law of these statistics of n + `shift`, if the values depend on them alone.
pub(super) fn through(subject: &Subject, statistics: &[&Statistic], shift: i64) -> Option<Fit> {
    let (table, few) = (subject.table, subject.few());
    (table.end(0) <= statistics[0].reach).then_some(())?;
    let mut machines: Vec<_> = statistics.iter().map(|statistic| Machine::new(&statistic.program)).collect();
    let mut seen = HashMap::new();
    // The early positions come last, so that they are the ones to be taken for exceptions.
    let (early, late): (Vec<_>, Vec<_>) =
        (table.lows[0]..table.end(0).min(table.lows[0] + 64)).partition(|&n| table.is_early(&[n], few));
    for n in late.into_iter().chain(table.lows[0] + 64..table.end(0)).chain(early.into_iter().rev()) {
        let (Some(value), mut key) = (table.at(n), Point::default()) else { continue };
        for (machine, coordinate) in machines.iter_mut().zip(&mut key) {
            *coordinate = machine.run(&[n + shift]).unwrap_or(0) as i64;
        }
        (*seen.entry(key).or_insert(value) == value || table.is_early(&[n], few)).then_some(())?;
    }
    (4 * seen.len() <= table.len() && seen.len() >= 4).then_some(())?;
    let induced = Table::holding(statistics.len(), &seen.into_iter().collect::<Vec<_>>(), 1 << 16)?;
    let letters = if ["k", "j"].contains(&&*subject.names[0]) { ["p", "q"] } else { ["k", "j"] };
    let variables = &letters[..statistics.len()];
    let part = Subject { effort: Effort::Glance, ..subject.about(&induced, "outer", "f", variables) }
        .part(&PLAIN)?;

    let number = linear(&[(1, &subject.names[0])], shift);
    let names: Vec<_> = statistics.iter().map(|statistic| subject.helper(statistic.name)).collect();
    let calls: String = variables
        .iter()
        .zip(&names)
        .map(|(variable, name)| format!("{variable} = {name}({number})\n"))
        .collect();
    let [code, words] = part.applied(&variables.iter().map(|&it| it.to_owned()).collect::<Vec<_>>());
    let meanings = variables
        .iter()
        .zip(statistics)
        .map(|(variable, it)| format!("where {variable} is {}", it.words.replace('#', &number)));
    let fit = Fit::new(
        [subject.sentence(&words)].into_iter().chain(meanings).collect(),
        if code == variables[0] {
            format!("return {}({number})", names[0])
        } else {
            format!("{calls}return {code}")
        },
        statistics.iter().map(|statistic| statistic.cost).sum::<u32>() + u32::from(shift != 0),
    );
    let helpers =
        names.iter().zip(statistics).map(|(name, statistic)| definition(name, &statistic.body)).collect();
    let is_thin = part.fit.cost > 1;
    Some(Fit { helpers, is_thin, reach: statistics[0].reach, ..fit }.early(few).with(&part))
}
