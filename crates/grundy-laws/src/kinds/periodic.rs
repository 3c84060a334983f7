//! Periodic and arithmetic-periodic laws: g(n + p) = g(n) + s, where s may depend on n mod p.

use grundy_core::{Repetition, repetitions};

use crate::fit::Fit;
use crate::form::{Cycle, Form};
use crate::subject::Subject;
use crate::table::Table;
use crate::words::abridged;

/// A period that starts later than this is more likely to be a lull.
const LATEST_START: usize = 2_000;
/// Most exceptions before a constant end, which may be only a gap that is longer than the table.
const MOST_BEFORE_CONSTANT: usize = 12;
const ITEMS_SHOWN: usize = 120;

/// How the values change from one period to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trend {
    Level,
    /// Each residue has a slope.
    Linear,
}

impl Trend {
    /// How many periods back a value is compared.
    fn order(self) -> usize {
        match self {
            Self::Level => 1,
            Self::Linear => 2,
        }
    }
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let table = subject.table;
    let trends: &[_] = if subject.is_test() { &[Trend::Level] } else { &[Trend::Level, Trend::Linear] };
    let mut fits = Vec::new();
    for &trend in trends {
        for repetition in periods(table, trend) {
            let ends_in_a_lull = trend == Trend::Level && repetition.period == 1 && varies_often(table);
            if !ends_in_a_lull {
                fits.extend(repeating(subject, repetition, trend));
            }
            if repetition.preperiod < 2 {
                return fits;
            }
        }
    }
    fits
}

/// Whether more than a few values differ from the last.
fn varies_often(table: &Table) -> bool {
    table.cells.iter().filter(|&value| Some(value) != table.cells.last()).count() > MOST_BEFORE_CONSTANT
}

/// The periods that are worth a law, the shortest first.
fn periods(table: &Table, trend: Trend) -> Vec<Repetition> {
    // `repetitions` cannot pass over missing points, or compare differences.
    if trend == Trend::Linear || table.has_gaps() {
        return periods_by_trial(table, trend);
    }
    let mut shortlist = Shortlist::new(table, trend);
    // Under any period that the shortlist takes, at least a quarter of the values recur.
    for repetition in repetitions(&table.cells, (table.len() / 4).max(1)) {
        if !shortlist.could_take(repetition.period) {
            break;
        }
        shortlist.offer(repetition);
    }
    shortlist.taken
}

fn periods_by_trial(table: &Table, trend: Trend) -> Vec<Repetition> {
    let mut shortlist = Shortlist::new(table, trend);
    let mut last_break = table.len().saturating_sub(1);
    for period in 1.. {
        if !shortlist.could_take(period) {
            break;
        }
        let span = trend.order() * period;
        let breaks_at = |index: usize| deviation(table, index, period, trend).is_some_and(|by| by != 0);
        // What broke the last period late usually breaks this one too, which saves a scan.
        if last_break + 1 >= shortlist.preperiod_limit + span && breaks_at(last_break) {
            continue;
        }
        let mut preperiod = 0;
        if let Some(index) = (span..table.len()).rfind(|&index| breaks_at(index)) {
            last_break = index;
            preperiod = index - span + 1;
        }
        shortlist.offer(Repetition { preperiod, period });
    }
    shortlist.taken
}

/// How far the value at an index is from what the earlier periods predict, unless a point is missing.
fn deviation(table: &Table, index: usize, period: usize, trend: Trend) -> Option<i64> {
    let n = table.lows[0] + index as i64;
    let period = period as i64;
    let step = |n: i64| Some(table.at(n)?.wrapping_sub(table.at(n - period)?));
    match trend {
        Trend::Level => step(n),
        Trend::Linear => Some(step(n)?.wrapping_sub(step(n - period)?)),
    }
}

/// Takes each period that the table shows often enough, and that starts far earlier than any shorter one.
struct Shortlist {
    length: usize,
    trend: Trend,
    /// The next preperiod must be less than this.
    preperiod_limit: usize,
    taken: Vec<Repetition>,
}

impl Shortlist {
    fn new(table: &Table, trend: Trend) -> Self {
        let preperiod_limit = (table.len() / 2).min(LATEST_START) + 1;
        Self { length: table.len(), trend, preperiod_limit, taken: Vec::new() }
    }

    /// The values that it takes to show a period.
    fn evidence(&self, period: usize) -> usize {
        (self.trend.order() + 1) * period + 2
    }

    fn could_take(&self, period: usize) -> bool {
        self.preperiod_limit > 0 && self.evidence(period) <= self.length
    }

    fn offer(&mut self, repetition: Repetition) {
        let Repetition { preperiod, period } = repetition;
        if preperiod < self.preperiod_limit && preperiod + self.evidence(period) <= self.length {
            self.taken.push(repetition);
            self.preperiod_limit = preperiod / 2;
        }
    }
}

/// The law of a table that repeats so. The preperiod counts from the start of the table.
pub(crate) fn repeating(subject: &Subject, repetition: Repetition, trend: Trend) -> Option<Fit> {
    let table = subject.table;
    let start = table.lows[0] + repetition.preperiod as i64;
    let period = repetition.period as i64;
    let firsts = (0..period).map(|residue| start + (residue - start).rem_euclid(period));
    let (slopes, bases) = firsts.map(|first| line(table, first, period, trend)).collect::<Option<_>>()?;
    let cycle = Cycle { variable: subject.coordinate(0), result: subject.result, start, slopes, bases };

    let (sentence, cost) = if let Some(value) = cycle.constant() {
        (subject.constant_sentence(value), 1)
    } else if let Some(expression) = cycle.closed_form() {
        (subject.sentence(expression), 3)
    } else {
        (subject.sentence(lists_in_words(subject, &cycle)), cost_of_lists(&cycle, trend))
    };
    let early = cycle.start - table.lows[0];
    Some(Fit::new(vec![sentence], Form::Cycle(cycle), cost).early(early))
}

/// The slope and the base of g(n) = slope * (n // period) + base, for `first` and each period after it.
fn line(table: &Table, first: i64, period: i64, trend: Trend) -> Option<(i64, i64)> {
    let mut members = (first..table.end(0)).step_by(period as usize);
    let Some((at, value)) = members.find_map(|at| Some((at, table.at(at)?))) else { return Some((0, 0)) };
    if trend == Trend::Level {
        return Some((0, value));
    }
    let slope = table.at(at + period)?.checked_sub(value)?;
    let base = value.checked_sub(slope.checked_mul(at / period)?)?;
    if slope.unsigned_abs().max(base.unsigned_abs()) >> 32 != 0 {
        return None;
    }
    Some((slope, base))
}

fn lists_in_words(subject: &Subject, cycle: &Cycle) -> String {
    if !subject.is_test() {
        return cycle.with_lists(|_, items| format!("[{}]", abridged(items, ITEMS_SHOWN))).to_string();
    }
    let residue = &cycle.variable % cycle.period();
    let won = cycle.residues(1);
    let lost = cycle.residues(0);
    if won.len() < lost.len() {
        format!("{residue} is in ({})", abridged(&won, ITEMS_SHOWN))
    } else {
        format!("{residue} is not in ({})", abridged(&lost, ITEMS_SHOWN))
    }
}

fn cost_of_lists(cycle: &Cycle, trend: Trend) -> u32 {
    let list = cycle.period().ilog2();
    match (trend, cycle.common_slope()) {
        (Trend::Level, _) => 3 + list,
        (Trend::Linear, Some(_)) => 5 + list,
        (Trend::Linear, None) => 9 + 2 * list,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_search_finds_the_periods_that_trial_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut found = 0;
        for _ in 0..3_000 {
            let cycle: Vec<_> = (0..rng.usize(1..12)).map(|_| i64::from(rng.u8(..4) == 0)).collect();
            let mut cells: Vec<_> = (0..rng.usize(..20)).map(|_| rng.i64(0..2)).collect();
            cells.extend(cycle.iter().cycle().take(rng.usize(1..50)));
            let table = Table::sequence(rng.i64(0..3), cells);
            let periods = periods(&table, Trend::Level);
            assert_eq!(periods, periods_by_trial(&table, Trend::Level), "{table:?}");
            found += periods.len();
        }
        assert!(found > 1_000, "{found}");
    }
}
