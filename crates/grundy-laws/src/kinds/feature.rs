//! A law of one coordinate, applied to a small expression in several, such as `a + b` or `a | b`.

use hashbrown::HashMap;

use super::Kind;
use super::formula::{Term, small_terms};
use crate::code::give;
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::{Point, Table};

/// Of the expressions that the values depend on, only the first few are worth a law.
const MOST_TRIED: usize = 4;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let mut entries: Vec<_> =
        subject.table.entries().filter(|(point, _)| !subject.table.is_early(point, 2)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    let terms = small_terms(subject, &entries);
    let mut seen = HashMap::new();
    let induced = terms.iter().filter_map(|term| Some((term, induced_table(term, &entries, &mut seen)?)));
    induced.take(MOST_TRIED).filter_map(|(term, table)| through(subject, term, &table)).collect()
}

/// The values as a table of the term, if they depend on the term alone. `seen` is scratch space.
fn induced_table(term: &Term, entries: &[(Point, i64)], seen: &mut HashMap<Point, i64>) -> Option<Table> {
    seen.clear();
    for (point, value) in entries {
        let mut key = Point::default();
        key[0] = term.at(point).filter(|&key| key >= 0)?;
        let agrees = *seen.entry(key).or_insert(*value) == *value;
        if !agrees || 3 * seen.len() > entries.len() {
            return None;
        }
    }
    let pairs: Vec<_> = seen.drain().collect();
    Table::holding(1, &pairs, entries.len()).filter(|table| table.len() >= 8)
}

fn through(subject: &Subject, term: &Term, induced: &Table) -> Option<Fit> {
    let argument = if subject.names.iter().any(|name| name == "k") { "x" } else { "k" };
    let outer = subject.about(induced, "outer", "f", &[argument]).part(Kind::ALL)?;
    let value = outer.applied(&[term.expression(&subject.names)]);
    let form = Form::Procedure(vec![give(value.code)]);
    Some(Fit::new(vec![subject.sentence(value.words)], form, term.cost() + 1).early(2).with(&outer))
}
