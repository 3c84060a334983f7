//! A law of one coordinate, applied to a small expression in several, such as `a + b` or `a | b`.

use hashbrown::HashMap;

use super::ALL;
use super::formula::small_terms;
use crate::fit::{Effort, Fit, Subject};
use crate::table::{Point, Table};

/// Of the expressions that the values depend on, only the first few are worth a law.
const MOST_TRIED: usize = 4;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let mut entries: Vec<_> =
        subject.table.entries().filter(|(point, _)| !subject.table.is_early(point, 2)).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut entries);
    let (terms, mut seen) = (small_terms(subject, &entries), HashMap::new());
    let induced = terms.iter().filter_map(|term| {
        seen.clear();
        for (point, value) in &entries {
            let mut key = Point::default();
            key[0] = term.at(point).filter(|&key| key >= 0)?;
            (*seen.entry(key).or_insert(*value) == *value && 3 * seen.len() <= entries.len()).then_some(())?;
        }
        let table = Table::holding(1, &seen.drain().collect::<Vec<_>>(), entries.len())?;
        (table.len() >= 8).then_some((term, table))
    });
    let fit = |(term, table): (&std::rc::Rc<super::formula::Term>, Table)| {
        let part =
            Subject { effort: Effort::Glance, ..subject.about(&table, "outer", "f", &["k"]) }.part(&ALL)?;
        let [code, words] = part.applied(&[crate::code::tidy(&term.text(&subject.names))]);
        let fit = Fit::new(vec![subject.sentence(&words)], format!("return {code}"), term.cost() + 1);
        Some(fit.early(2).with(&part))
    };
    induced.take(MOST_TRIED).filter_map(fit).collect()
}
