//! The tests that one law must pass, and the honest account of them.
//!
//! ```text
//! compare it with the table
//! try to prove it, which ends the tests one way or the other unless something is in the way
//! compare it with larger tables while they are cheap
//! compare it with the whole range, if that is finite and the work allows
//! compare it with a table that goes past the numbers in the rules, if the work allows
//! compare it with scattered positions further on
//! ```

use grundy_base::Error;
use grundy_base::number::grouped;

use crate::code::{Machine, Program};
use crate::far::Scout;
use crate::fit::{Candidate, Fit};
use crate::integer_law::IntegerLaw;
use crate::note::Note;
use crate::subject::Subject;
use crate::table::Point;
use crate::trial::Trial;
use crate::words::listed;
use crate::{Evidence, Finding, Law, Question, Statement, tiny};

/// A law gets so many steps for larger tables and as many for far positions, or half as many as it took
/// to find.
const LEAST_TEST: u64 = 80_000_000;
/// A law that is found with the last of the work may still take so many steps to be compared.
const OVERDRAFT: u64 = 500_000_000;
/// What it costs to go from one cell to the next.
const STEPS_PER_CELL: u64 = 10;
const NUMBERS_SHOWN: usize = 4;

pub(crate) enum Verdict {
    Holds(Box<Conjecture>),
    FailsAt(Point),
    /// It fails where an earlier law did, is too slow to compare with the table, or is undefined somewhere.
    Unusable,
}

pub(crate) struct Conjecture {
    pub law: Law,
    pub checked: Evidence,
    pub doubts: Vec<Note>,
    /// How the attempt at a proof ended, which is never with a failure of the law.
    pub finding: Finding,
}

impl Conjecture {
    pub fn is_proved(&self) -> bool {
        matches!(self.finding, Finding::Proved(_))
    }

    /// This proved law, with a note of the simpler one that has no proof.
    pub fn in_place_of(mut self, simpler: Option<Self>) -> Self {
        if let Some(Self { law, .. }) = simpler {
            let text = law.to_string().lines().collect::<Vec<_>>().join("; ");
            self.doubts.push(Note::remark(format!(
                "A simpler law agrees wherever it was tested, but is not proved: {text}."
            )));
        }
        self
    }
}

/// How a comparison with the table ended.
enum Comparison {
    Agrees,
    DiffersAt(Point),
    Unfinished,
}

pub(crate) struct Exam<'e, 'a> {
    question: &'e Question,
    trial: &'e mut Trial<'a>,
    subject: &'e Subject<'e>,
    candidate: &'e Candidate,
    program: Program,
    /// The count of work at which the search ends.
    end: u64,
    /// The sides of the box in which the law is known to hold, and the positions in that.
    known: Vec<usize>,
    positions: u64,
}

impl<'e, 'a> Exam<'e, 'a> {
    pub fn new(
        question: &'e Question,
        trial: &'e mut Trial<'a>,
        subject: &'e Subject<'e>,
        candidate: &'e Candidate,
        end: u64,
    ) -> Self {
        let program = subject.program(&candidate.fit, &candidate.exceptions);
        let known = subject.table.sides.clone();
        let positions = subject.table.entries().count() as u64;
        Self { question, trial, subject, candidate, program, end, known, positions }
    }

    /// Tests a law that took so many steps to find.
    pub fn run(mut self, search_steps: u64) -> Result<Verdict, Error> {
        let work = self.trial.work;
        let is_thin = self.candidate.fit.is_thin || self.trial.table.len() < 1_000;
        let least = if is_thin { 3 * LEAST_TEST } else { LEAST_TEST };
        let steps = least.min(work.allowed() / 8).max(search_steps.min(work.until(self.end)) / 2);

        let start = work.spent();
        let (law, finding) = match self.try_proof()? {
            Verdict::Holds(found) if !found.is_proved() => (found.law, found.finding),
            verdict => return Ok(verdict),
        };
        if let Comparison::DiffersAt(point) = self.compare_larger_tables(start, steps)? {
            return Ok(Verdict::FailsAt(point));
        }

        let mut checked = self.evidence();
        let is_finished = self.trial.unfinished_axes(&self.known).next().is_none();
        checked.whole = is_finished && self.question.given.is_none();
        let untested = self.untested_numbers();
        if !is_finished {
            let numbers = untested.iter().filter_map(|&number| i64::try_from(number).ok());
            let landmarks: Vec<_> = self.candidate.fit.landmarks.iter().copied().chain(numbers).collect();
            let steps =
                if untested.is_empty() { steps } else { steps.max(work.until(self.end).min(16 * least) / 4) };
            let reach = law.reach() as i64;
            let mut scout = Scout::new(self.question, self.trial, &self.program, reach, &landmarks);
            if let Some(point) = scout.refute(steps)? {
                return Ok(Verdict::FailsAt(point));
            }
            checked.far = scout.far.count;
            checked.farthest = scout.far.farthest;
            checked.deepest = scout.far.deepest;
        }
        let mut doubts: Vec<_> =
            warning(&untested).map(Note::remark).into_iter().chain(self.trial.obstacle()).collect();
        let solved = checked.positions + checked.far;
        if !is_finished && solved <= tiny::MOST_POSITIONS {
            doubts.push(Note::remark(format!("The law is weak, since it rests on only {solved} positions.")));
        }
        Ok(Verdict::Holds(Box::new(Conjecture { law, checked, doubts, finding })))
    }

    /// Only the first two steps. Unless the law is proved, it has hardly been tested.
    pub fn try_proof(&mut self) -> Result<Verdict, Error> {
        if self.repeats_a_failure() {
            return Ok(Verdict::Unusable);
        }
        match self.compare()? {
            Comparison::Agrees => {}
            Comparison::DiffersAt(point) => return Ok(Verdict::FailsAt(point)),
            Comparison::Unfinished => return Ok(Verdict::Unusable),
        }
        let work = self.trial.work;
        let Some(law) = IntegerLaw::new(self.candidate, self.program.clone(), &self.question.axes, work)
        else {
            return Ok(Verdict::Unusable);
        };
        let Candidate { fit, exceptions, .. } = self.candidate;
        let as_said = Fit { form: fit.as_said.as_ref().unwrap_or(&fit.form).clone(), ..fit.clone() };
        let statement =
            Statement { program: self.subject.program(&as_said, exceptions), reach: fit.extent as u64 };
        let finding = work
            .prove(|steps, meter| self.trial.oracle.prove(&statement, self.question.outcome, steps, meter))?;
        let finding = match finding.unwrap_or_else(|| Finding::GameHinders("time ran out".to_owned())) {
            Finding::FailsAt(position, value) if law.at(&position) != Some(self.question.expected(value)) => {
                let mut point = Point::default();
                point.iter_mut().zip(position).for_each(|(coordinate, at)| *coordinate = at as i64);
                self.trial.counterexamples.push((point, value));
                return Ok(Verdict::FailsAt(point));
            }
            Finding::FailsAt(..) => {
                Finding::LawHinders("its code could not be followed at every position".to_owned())
            }
            other => other,
        };
        Ok(Verdict::Holds(Box::new(Conjecture {
            law: law.into(),
            checked: self.evidence(),
            doubts: Vec::new(),
            finding,
        })))
    }

    fn evidence(&self) -> Evidence {
        Evidence {
            fitted: self.trial.spans(&self.subject.table.sides),
            table: self.trial.spans(&self.known),
            positions: self.positions,
            ..Evidence::default()
        }
    }

    fn repeats_a_failure(&self) -> bool {
        let mut machine = Machine::new(&self.program);
        let fails = self.trial.counterexamples.iter().any(|(point, value)| {
            let point = &point[..self.question.axes.len()];
            let is_in_reach = point.iter().all(|&coordinate| coordinate <= self.candidate.fit.reach);
            is_in_reach && machine.run(point).is_ok_and(|given| given != self.question.expected(*value))
        });
        self.trial.work.spend(machine.take_steps());
        fails
    }

    /// Grows the table and compares the law with it, for so many steps from the count `start`, and
    /// beyond that where there is a reason.
    fn compare_larger_tables(&mut self, mut start: u64, steps: u64) -> Result<Comparison, Error> {
        let work = self.trial.work;
        let usual_end = start + steps;
        let furthest_end = usual_end.max(work.spent() + work.until(self.end) / 2);
        loop {
            // The next table is up to four times as large, and has to be compared too.
            let next_comparison = 3 * (work.spent() - start);
            let usual = work.until(usual_end).saturating_sub(next_comparison);
            let furthest = work.until(furthest_end).saturating_sub(next_comparison);
            let has_grown = self.trial.grow(usual)?
                || self.trial.grow_whole(work.until(self.end) / 4 * 3)?
                || self.has_a_number_within(furthest) && self.trial.grow(furthest)?;
            if !has_grown {
                return Ok(Comparison::Agrees);
            }
            start = work.spent();
            match self.compare()? {
                Comparison::Agrees => {}
                other => return Ok(other),
            }
        }
    }

    /// Compares the law with the part of the table that is new to it.
    fn compare(&mut self) -> Result<Comparison, Error> {
        let Trial { table, work, counterexamples, .. } = &mut *self.trial;
        let mut machine = Machine::new(&self.program);
        let is_new = |point: &Point| {
            (0..table.axes()).any(|axis| point[axis] - table.lows[axis] >= self.known[axis] as i64)
        };
        let mut count = 0;
        for (point, value) in table.entries().filter(|(point, _)| is_new(point)) {
            let given = machine.run(&point[..table.axes()]);
            work.spend(STEPS_PER_CELL + machine.take_steps());
            if given != Ok(self.question.expected(value)) {
                counterexamples.push((point, value));
                return Ok(Comparison::DiffersAt(point));
            }
            count += 1;
            if count % 256 == 0 && (work.spent() > self.end + OVERDRAFT || work.is_past_overtime()) {
                work.check()?;
                return Ok(Comparison::Unfinished);
            }
        }
        self.known.clone_from(&table.sides);
        self.positions += count;
        Ok(Comparison::Agrees)
    }

    /// The numbers in the rules that some coordinate was not tested up to twice as far as, in order.
    /// Scattered positions do not count, since a rule may touch few positions and miss them all.
    fn untested_numbers(&self) -> Vec<u64> {
        let end = |axis: usize| self.question.axes[axis].first + self.known[axis] as u64;
        let Some(nearest_end) = self.trial.unfinished_axes(&self.known).map(end).min() else {
            return Vec::new();
        };
        self.question.numbers.range(nearest_end.div_ceil(2)..).copied().collect()
    }

    /// Whether the table might pass an untested number within so many steps.
    fn has_a_number_within(&self, steps: u64) -> bool {
        self.untested_numbers().first().is_some_and(|&number| self.trial.might_pass(number, steps))
    }
}

/// The note on the numbers in the rules that the table did not go well past.
fn warning(numbers: &[u64]) -> Option<String> {
    let (&largest, smaller) = numbers.split_last()?;
    let shown = listed(smaller.iter().take(NUMBERS_SHOWN - 1).map(|&number| grouped(number)));
    let largest = grouped(largest);
    let (numbers, them) = match smaller.len() {
        0 => (format!("number {largest}"), "it"),
        1..NUMBERS_SHOWN => (format!("numbers {shown} and {largest}"), "them"),
        _ => (format!("numbers {shown} and others up to {largest}"), "them"),
    };
    Some(format!(
        "The rules hold the {numbers}. The table does not go well past {them}, and the law may fail there."
    ))
}
