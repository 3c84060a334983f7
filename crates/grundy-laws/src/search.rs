//! The search: fit on a corner of the table, test on the rest and far beyond, and go on with more of both.

use std::time::{Duration, Instant};

use grundy_core::number::{counted, grouped};
use grundy_core::{Error, Meter};

use crate::code::is_reserved;
use crate::fit::{Effort, Fit, Subject};
use crate::guess::listed;
use crate::kinds::{self, periodic};
use crate::table::{Point, Table};
use crate::trial::{Trial, Verdict};
use crate::{Evidence, Guess, Law, Oracle, Question, Span, Status};

/// The cells to fit on, and how hard.
const ROUNDS: [(usize, Effort); 10] = [
    (1 << 6, Effort::Low),
    (1 << 8, Effort::Low),
    (1 << 9, Effort::Medium),
    (1 << 11, Effort::Medium),
    (1 << 13, Effort::Low),
    (1 << 11, Effort::High),
    (1 << 14, Effort::Medium),
    (1 << 15, Effort::Low),
    (1 << 17, Effort::Low),
    (1 << 17, Effort::High),
];
/// The table is so many times the corner that is fitted, unless it cannot grow.
const TEST_RATIO: usize = 8;
const LEAST_FITTED: usize = 6;
/// A law gets this long for each of its two tests, or half as long as it took to find.
const LEAST_TEST: Duration = Duration::from_millis(150);

/// A law that is found at the last moment may still be tested for this long.
const OVERTIME: Duration = Duration::from_secs(1);

/// How long a search takes if its budget has no timeout.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Looks for a law until the meter's time is up.
pub fn search(question: &Question, oracle: &mut dyn Oracle, meter: &Meter) -> Result<Guess, Error> {
    let time = meter.time_left(DEFAULT_TIME).min(Duration::from_secs(1 << 30));
    let (start, meter) = (Instant::now(), &meter.part(None));
    let trial = Trial::new(question, oracle, meter, time)?;
    let end = start + if question.outcome { time } else { time.mul_f64(0.85) };
    let mut search = Search { question, trial, meter, start, end, best_failure: None };
    if let Some(guess) = search.run(question.outcome)? {
        return Ok(guess);
    }
    let mut guess = search.nothing();
    if !question.outcome {
        let question = Question { outcome: true, ..question.clone() };
        let trial = search.trial.about(&question);
        let mut search = Search {
            question: &question,
            trial,
            meter,
            start: Instant::now(),
            end: start + time,
            best_failure: None,
        };
        guess.outcome_law = search.run(false)?.and_then(|guess| guess.law);
    }
    Ok(guess)
}

/// The guess for a question of one axis from 0, whose values are proved to go on as the last `period`
/// of these do.
pub fn from_period(
    question: &Question,
    mut values: Vec<i64>,
    period: usize,
    proof: String,
    meter: &Meter,
) -> Option<Guess> {
    let (first, count) = (question.axes[0].first as usize, values.len());
    values.extend_from_within(count - period..);
    values.extend_from_within(count - period..count);
    let mut table = Table::sequence(0, values);
    if question.outcome {
        table = table.outcomes();
    }
    // Who wins may repeat sooner than the values.
    let repeats = |at: usize, period: usize| table.cells[at] == table.cells[at + period];
    let period = (1..=period).find(|&part| {
        period.is_multiple_of(part) && (count..count + period - part).all(|at| repeats(at, part))
    })?;
    let start = (0..count).rfind(|&at| !repeats(at, period)).map_or(0, |at| at + 1);
    let low = first.min(start);
    let table = Table::sequence(low as i64, table.cells[low..start + period].to_vec());
    let subject = subject(question, &table, question.outcome, Effort::Low, meter);
    let mut fit = subject.patch(Fit {
        kind: "periodic",
        ..periodic::repeating(&subject, start as i64, period as i64, false)?
    })?;
    fit.words.insert(
        0,
        format!("period {}, from {} = {}", grouped(period as u64), subject.names[0], grouped(start as u64)),
    );
    let law = Law::new(&fit, subject.program(&fit), &question.axes)?;
    let table = vec![Span::new(&question.axes[0].name, 0, Some(count as u64 - 1))];
    let checked = Evidence { table, positions: count as u64, ..Evidence::default() };
    Some(Guess { status: Status::Proved, law: Some(law), checked, proof: Some(proof), ..blank(question) })
}

fn blank(question: &Question) -> Guess {
    let (law, checked, proof, tried, outcome_law, notes) = Default::default();
    let domain = listed(question.axes.iter().map(Span::to_string).chain(question.conditions.iter().cloned()));
    let Question { outcome, title, .. } = question.clone();
    Guess { status: Status::None, outcome, law, checked, proof, tried, outcome_law, notes, title, domain }
}

fn subject<'a>(
    question: &'a Question,
    table: &'a Table,
    is_test: bool,
    effort: Effort,
    meter: &'a Meter,
) -> Subject<'a> {
    let mut names: Vec<String> = Vec::new();
    for (index, Span { name, .. }) in question.axes.iter().enumerate() {
        let is_plain = name.is_ascii()
            && !name.starts_with('_')
            && (name.len() < 3 || name.contains(char::is_lowercase));
        let mut name = if is_plain && !name.starts_with("of_") { name.clone() } else { format!("x{index}") };
        while is_reserved(&name) || names.contains(&name) {
            name += "_";
        }
        names.push(name);
    }
    let (function, symbol) = if is_test { ("wins", "wins") } else { ("value", "g") };
    let (function, symbol) = (function.to_owned(), symbol.to_owned());
    Subject { table, names, function, symbol, is_test, constants: &question.constants, effort, meter }
}

struct Search<'q, 'a> {
    question: &'q Question,
    trial: Trial<'q, 'a>,
    meter: &'a Meter,
    start: Instant,
    end: Instant,
    /// The law that held the longest, and where it failed.
    best_failure: Option<(Point, String)>,
}

impl Search<'_, '_> {
    fn time_left(&self) -> Duration {
        self.end.saturating_duration_since(Instant::now())
    }

    /// With `through_values`, a law of who wins may be that some law of the values is not 0.
    fn run(&mut self, through_values: bool) -> Result<Option<Guess>, Error> {
        let mut done: Vec<(usize, Effort)> = Vec::new();
        for (cells, effort) in ROUNDS {
            // The longest search for a formula needs no large table, so time is saved for it.
            let has_searched =
                self.question.axes.len() == 1 || done.iter().any(|&(_, effort)| effort == Effort::High);
            let share = if has_searched || self.trial.table.len() < 1_000 { 4 } else { 16 };
            let cells = cells * self.question.axes.len().min(3);
            while self.trial.table.len() < TEST_RATIO * cells && self.trial.grow(self.time_left() / share)? {}
            let table = &self.trial.table;
            let most = table.len() / if self.question.given.is_some() || table.len() < 100 { 2 } else { 3 };
            let sides = self.trial.sides(cells.min(if done.is_empty() && table.len() >= 48 {
                table.len() / 4
            } else {
                most
            }));
            let corner = table.corner(&sides);
            let known = corner.entries().count();
            if known < LEAST_FITTED
                || table.entries().take(2 * known).count() < 2 * known
                || done.iter().any(|&(len, other)| len >= corner.len() && other >= effort)
            {
                continue;
            }
            done.push((corner.len(), effort));
            let meter = self.meter.part(Some(self.time_left() * 2 / 3));
            let truths = self.question.outcome.then(|| corner.outcomes());
            let main =
                subject(self.question, truths.as_ref().unwrap_or(&corner), truths.is_some(), effort, &meter);
            if let found @ Some(_) = self.first_sound(&main, main.fits(&kinds::ALL))? {
                return Ok(found);
            }
            if through_values && truths.as_ref() != Some(&corner) {
                let values = subject(self.question, &corner, false, effort.min(Effort::Medium), &meter);
                let positive = |fit: Fit| {
                    let (kind, part) = (fit.kind, values.as_part(fit));
                    let [code, words] = part.applied(&main.names);
                    let fit = match part.is_inline() {
                        true => main.formula(&format!("({code}) > 0"), 1),
                        false => Fit::new(
                            vec![main.sentence(&format!("{words} > 0, where"))],
                            format!("return {code} > 0"),
                            1,
                        ),
                    };
                    main.patch(Fit { kind, ..fit.with(&part) })
                };
                if let found @ Some(_) = self
                    .first_sound(&main, values.fits(&kinds::ALL).into_iter().filter_map(positive).collect())?
                {
                    return Ok(found);
                }
            }
            self.meter.check()?;
            if self.time_left().is_zero() {
                break;
            }
        }
        Ok(None)
    }

    fn first_sound(&mut self, subject: &Subject, fits: Vec<Fit>) -> Result<Option<Guess>, Error> {
        for fit in fits {
            match self.test(subject, &fit)? {
                Ok(None) => {}
                Ok(found) => return Ok(found),
                Err(point) => {
                    let size = |point: &Point| point.iter().copied().max();
                    let held_long = (0..subject.table.axes()).any(|axis| {
                        point[axis] - subject.table.lows[axis] > 4 * subject.table.sides[axis] as i64
                    });
                    if held_long
                        && self.best_failure.as_ref().is_none_or(|(best, _)| size(best) < size(&point))
                    {
                        self.best_failure = Some((point, fit.kind.to_owned()));
                    }
                }
            }
        }
        Ok(None)
    }

    /// The guess that a law makes, or a position that refutes it.
    fn test(&mut self, subject: &Subject, fit: &Fit) -> Result<Result<Option<Guess>, Point>, Error> {
        let program = subject.program(fit);
        let least = LEAST_TEST * if fit.is_thin || self.trial.table.len() < 1_000 { 3 } else { 1 };
        let time = least.max(self.start.elapsed().min(self.time_left()) / 2);
        let (end, mut known) = (Instant::now() + time, subject.table.sides.clone());
        loop {
            let start = Instant::now();
            match self.trial.refute(&program, &known, self.end + OVERTIME)? {
                Verdict::Holds => {}
                Verdict::FailsAt(point) => return Ok(Err(point)),
                Verdict::TooSlow => return Ok(Ok(None)),
            }
            known.clone_from(&self.trial.table.sides);
            if !self.trial.grow(end.saturating_duration_since(Instant::now() + 3 * start.elapsed()))? {
                break;
            }
        }
        let Some(law) = Law::new(fit, program.clone(), &self.question.axes) else { return Ok(Ok(None)) };
        let reach = law.reach().min(i64::MAX as u64) as i64;
        // A large number in the rules may be where they change.
        let largest =
            self.question.constants.iter().copied().filter(|&constant| constant <= reach).max().unwrap_or(0);
        let is_beyond = |axis| largest >= self.trial.table.end(axis);
        let may_change =
            (0..known.len()).any(|axis| is_beyond(axis) && self.question.axes[axis].last.is_none());
        let time = if may_change { time.max(self.time_left() / 4) } else { time };
        let far = match self.trial.go_far(&Fit { reach, ..fit.clone() }, &program, time)? {
            Ok(far) => far,
            Err(point) => return Ok(Err(point)),
        };
        let doubt = (may_change && far.farthest < Some(2 * largest as u64)).then(|| {
            format!(
                "The rules hold the number {}. They were not tested well past it, and may change there.",
                grouped(largest as u64)
            )
        });
        let checked = Evidence {
            fitted: self.spans(subject.table),
            far: far.count,
            farthest: far.farthest,
            ..self.checked()
        };
        let notes = doubt.into_iter().chain(self.obstacle()).collect();
        Ok(Ok(Some(Guess {
            status: Status::Conjectured,
            law: Some(law),
            checked,
            notes,
            ..blank(self.question)
        })))
    }

    fn spans(&self, table: &Table) -> Vec<Span> {
        let span = |(index, axis): (usize, &Span)| {
            Span::new(&axis.name, axis.first, Some(table.end(index) as u64 - 1))
        };
        self.question.axes.iter().enumerate().map(span).collect()
    }

    fn checked(&self) -> Evidence {
        let table = &self.trial.table;
        Evidence {
            table: self.spans(table),
            positions: table.entries().count() as u64,
            ..Evidence::default()
        }
    }

    fn obstacle(&self) -> Option<String> {
        self.trial.obstacle.as_ref().map(|error| format!("A larger table met an error: {error}."))
    }

    /// What there is to say without a law.
    fn nothing(&self) -> Guess {
        let table = &self.trial.table;
        let subject = subject(self.question, table, self.question.outcome, Effort::Low, self.meter);
        let tried = kinds::ALL.iter().filter(|kind| kind.suits(&subject)).map(|kind| kind.name).collect();
        let show =
            |point: &Point| point[..table.axes()].iter().map(i64::to_string).collect::<Vec<_>>().join(",");
        let lost = table.entries().filter(|&(_, value)| value <= 0);
        let (count, highest) = (lost.clone().count(), table.entries().rev().max_by_key(|&(_, value)| value));
        let notes = [
            self.best_failure
                .as_ref()
                .map(|(point, kind)| format!("The best attempt ({kind}) fails at {}.", show(point))),
            lost.max_by_key(|(point, _)| point.iter().copied().max()).map(|(point, _)| {
                format!(
                    "The table has {}, and the last is {}.",
                    counted(count, "lost position"),
                    show(&point)
                )
            }),
            highest
                .filter(|_| !self.question.outcome)
                .map(|(point, value)| format!("Its largest value is {value}, first at {}.", show(&point))),
            self.obstacle(),
            self.time_left()
                .is_zero()
                .then(|| "The search ran out of time; --timeout gives it more.".to_owned()),
        ];
        Guess {
            checked: self.checked(),
            tried,
            notes: notes.into_iter().flatten().collect(),
            ..blank(self.question)
        }
    }
}
