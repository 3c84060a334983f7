//! The law of a game whose values are proved to repeat.

use grundy_base::number::grouped;

use crate::fit::{Effort, Fit, Subject};
use crate::kinds::periodic;
use crate::table::Table;
use crate::work::Work;
use crate::{Evidence, Guess, Law, Question, Span, Status};

/// Values that are proved to go on as their last `length` do.
#[derive(Clone, Debug)]
pub struct Period {
    /// Those from 0 on.
    pub values: Vec<i64>,
    /// The number of values in one period.
    pub length: usize,
    /// The argument, in words.
    pub proof: String,
}

/// The guess for a question of one axis.
pub(crate) fn guess(question: &Question, proved: Period, work: &Work) -> Option<Guess> {
    let Period { mut values, length: period, proof } = proved;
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
    let subject = Subject::new(question, &table, question.outcome, Effort::Low, work, u64::MAX);
    let mut fit = subject.patch(Fit {
        kind: "periodic",
        ..periodic::repeating(&subject, start as i64, period as i64, false)?
    })?;
    fit.words.insert(
        0,
        format!("period {}, from {} = {}", grouped(period as u64), subject.names[0], grouped(start as u64)),
    );
    let law = Law::new(&fit, subject.program(&fit), &question.axes, work)?;
    let table = vec![Span::new(&question.axes[0].name, 0, Some(count as u64 - 1))];
    let checked = Evidence { table, positions: count as u64, ..Evidence::default() };
    Some(Guess {
        status: Status::Proved,
        law: Some(law),
        checked,
        proof: Some(proof),
        ..Guess::blank(question)
    })
}
