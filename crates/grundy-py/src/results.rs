//! The results that stay on this side: tables, which are large, and laws, which run.

use grundy::{Position, Values};
use grundy_draw::Picture;
use pyo3::prelude::*;

use crate::failure::{Outcome, json};
use crate::watch::Watch;

pub(crate) fn encode(py: Python, picture: &Picture, is_png: bool) -> Outcome<Vec<u8>> {
    Ok(if is_png { py.detach(|| picture.png())? } else { picture.svg().into() })
}

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Table {
    table: grundy::Table,
    /// The table's own form of scores is not one that NumPy has.
    scores: Option<Vec<i64>>,
}

impl Table {
    pub fn new(table: grundy::Table) -> Self {
        let scores =
            table.has_scores().then(|| table.worths().map(|score| i128::from(score) as i64).collect());
        Self { table, scores }
    }
}

#[pymethods]
impl Table {
    /// The name, the first value and the last of each.
    fn axes(&self) -> Vec<(String, u64, u64)> {
        self.table.axes().iter().map(|axis| (axis.name.clone(), axis.first, axis.last)).collect()
    }

    fn holds(&self) -> &'static str {
        self.table.holds()
    }

    fn is_box(&self) -> bool {
        self.table.is_box()
    }

    /// The address of its numbers, which never move or change, and their type as NumPy writes it.
    fn memory(&self) -> (usize, String) {
        let (bytes, width) = self.table.packed();
        match &self.scores {
            Some(scores) => (scores.as_ptr().expose_provenance(), "=i8".to_owned()),
            None => (bytes.as_ptr().expose_provenance(), format!("<u{width}")),
        }
    }

    fn __len__(&self) -> usize {
        self.table.values().len()
    }

    /// The numbers from this index on, up to so many.
    fn numbers(&self, start: usize, count: usize) -> Vec<i128> {
        match &self.scores {
            Some(scores) => scores.iter().skip(start).take(count).map(|&score| score.into()).collect(),
            None => self.table.values().skip(start).take(count).map(|value| value.0.into()).collect(),
        }
    }

    fn points(&self, only_lost: bool) -> Vec<Vec<u64>> {
        let coordinates = |point: Position| point.integers().unwrap_or_default().to_vec();
        let points = self.table.points().zip(self.table.worths());
        let wanted = points.filter(|(_, worth)| !only_lost || worth.winner() == grundy::Winner::Second);
        wanted.map(|(point, _)| coordinates(point)).collect()
    }

    fn picture(&self, py: Python, is_png: bool) -> Outcome<Vec<u8>> {
        encode(py, &py.detach(|| grundy_draw::table(&self.table))?, is_png)
    }
}

#[pyclass(frozen, module = "grundy._native")]
pub(crate) struct Guess(pub grundy::Guess);

#[pymethods]
impl Guess {
    fn json(&self) -> Outcome<String> {
        json(&self.0)
    }

    fn report(&self) -> String {
        self.0.to_string()
    }

    fn code(&self, language: &str) -> Outcome<Option<String>> {
        Ok(self.0.code(language.parse()?))
    }

    /// What its law gives, or without one, its law of who wins.
    fn at(&self, position: Vec<u64>) -> Option<i128> {
        self.0.law.as_ref().or(self.0.outcome_law.as_ref())?.at(&position)
    }
}

/// The law of the values in a text that `grundy guess --values` could read.
#[pyfunction]
pub(crate) fn guess_values(
    py: Python,
    name: &str,
    text: &[u8],
    first: Option<u64>,
    outcome: bool,
    watch: Watch,
) -> Outcome<Guess> {
    watch.run(py, |budget| Values::read(name, text, first)?.guess(outcome, &budget)).map(Guess)
}
