//! The law of a game whose values are proved to repeat.

use grundy_base::number::grouped;
use grundy_core::{Repetition, repetitions};

use crate::integer_law::IntegerLaw;
use crate::kinds::Kind;
use crate::kinds::periodic::{self, Trend};
use crate::subject::{Effort, Subject};
use crate::table::Table;
use crate::work::Work;
use crate::{Evidence, Guess, Question, Span, Status};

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
    let Period { mut values, length, proof } = proved;
    let count = values.len();
    values.extend_from_within(count - length..);
    values.extend_from_within(count - length..count);
    let mut known = Table::sequence(0, values);
    if question.outcome {
        known = known.outcomes();
    }
    // Who wins may repeat sooner than the values. By the theorem of Fine and Wilf, the least shift under which
    // a whole period recurs divides that period, and so is proved too.
    let Repetition { preperiod: start, period } = repetitions(&known.cells, length).next()?;

    let low = start.min(question.axes[0].first as usize);
    let table = Table::sequence(low as i64, known.cells[low..start + period].to_vec());
    let subject = Subject::new(question, &table, question.result(), Effort::Low, work, u64::MAX);
    let mut fit = periodic::repeating(&subject, Repetition { preperiod: start - low, period }, Trend::Level)?;
    let heading =
        format!("period {}, from {} = {}", grouped(period as u64), subject.names[0], grouped(start as u64));
    fit.words.insert(0, heading);
    let candidate = subject.patch(Kind::Periodic, fit)?;
    let program = subject.program(&candidate.fit, &candidate.exceptions);
    let law = IntegerLaw::new(&candidate, program, &question.axes, work)?.into();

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
