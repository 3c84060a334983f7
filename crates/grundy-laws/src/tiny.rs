//! What there is to say of a table that is too small to test a law on.

use grundy_base::number::counted;

use crate::Question;
use crate::kinds::Kind;
use crate::subject::{Effort, Subject};
use crate::table::{Point, Table};
use crate::words::listed;
use crate::work::Work;

pub(crate) const MOST_POSITIONS: u64 = 32;
const LEAST_TO_SUGGEST: usize = 3;
const STEPS_TO_SUGGEST: u64 = 10_000_000;

/// Sentences that show the whole table, and the simplest pattern in it.
pub(crate) fn remarks(question: &Question, table: &Table, work: &Work) -> Vec<String> {
    let table = if question.outcome { table.outcomes() } else { table.clone() };
    let count = table.entries().count();
    if count == 0 {
        return Vec::new();
    }
    let end = work.spent() + STEPS_TO_SUGGEST;
    let subject = Subject::new(question, &table, question.result(), Effort::Glance, work, end);
    let equation = |(point, value): (Point, i64)| {
        format!("{}({}) = {}", subject.symbol, listed(&point[..table.axes()]), subject.show(value))
    };
    let mut sentences = vec![format!("The table is only {}.", listed(table.entries().map(equation)))];
    if count < LEAST_TO_SUGGEST {
        return sentences;
    }
    let candidates = subject.candidates(&[Kind::Periodic, Kind::Formula]);
    if let Some(simplest) = candidates.iter().find(|candidate| candidate.exceptions.is_empty()) {
        let lines: Vec<_> = simplest.fit.words.iter().map(|line| line.trim()).collect();
        sentences.push(format!(
            "That suggests: {}. This is very weak: it was fitted on all {}, and tested on no other.",
            lines.join(" "),
            counted(count, "position")
        ));
    }
    sentences
}
