//! Laws of two coordinates that treat the two sides of the diagonal apart.

use crate::fit::{Fit, Subject};

/// The positions on one side of the diagonal, and on it.
pub(super) struct Half<'a> {
    pub smaller: &'a str,
    pub larger: &'a str,
    /// The smaller coordinate, the larger, and whether the first player wins. They are in order, and
    /// leave out the first few.
    pub points: Vec<(i64, i64, bool)>,
}

/// A test of whether the first player wins, and its cost.
type Test = (String, u32);

pub(super) fn fit(subject: &Subject, test: impl Fn(&Half) -> Option<Test>) -> Vec<Fit> {
    let (table, [a, b]) = (subject.table, [&subject.names[0], &subject.names[1]]);
    let side = |small: usize| {
        let late = table.entries().filter(|(point, _)| !table.is_early(point, subject.few()));
        let mut points: Vec<_> =
            late.map(|(point, value)| (point[small], point[1 - small], value != 0)).collect();
        points.retain(|&(smaller, larger, _)| smaller <= larger && larger >> 24 == 0);
        points.sort_unstable();
        let (text, cost) =
            test(&Half { smaller: &subject.names[small], larger: &subject.names[1 - small], points })?;
        Some((crate::code::tidy(&text), cost))
    };
    let both = || {
        let (upper, cost) = side(0)?;
        let sentence = subject.sentence(&upper);
        if table.is_symmetric(0, 1) {
            let body = format!("if {a} > {b}:\n    {a}, {b} = {b}, {a}\nreturn {upper}");
            return Some(Fit::new(
                vec![format!("with {a} <= {b}, since their order does not matter,"), sentence],
                body,
                cost,
            ));
        }
        let is_empty = !table.entries().any(|(point, _)| point[0] > point[1]);
        if is_empty {
            return Some(subject.formula(&upper, cost));
        }
        let (lower, more) = side(1)?;
        let words = vec![
            format!("where {a} <= {b}, {sentence}"),
            format!("where {a} > {b}, {}", subject.sentence(&lower)),
        ];
        Some(Fit::new(words, format!("if {a} <= {b}:\n    return {upper}\nreturn {lower}"), cost + more))
    };
    both().map(|fit| fit.early(subject.few())).into_iter().collect()
}
