//! Laws of two coordinates that treat the two sides of the diagonal apart.

use crate::code::{Expr, give, put_in_order, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;

/// The positions on one side of the diagonal, and on it.
pub(super) struct Half {
    pub smaller: Expr,
    pub larger: Expr,
    /// They are in order, and leave out the first few.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outcome {
    pub smaller: i64,
    pub larger: i64,
    /// Whether the first player wins.
    pub wins: bool,
}

/// The condition under which the first player wins in a half.
pub(super) struct Condition {
    pub test: Expr,
    pub cost: u32,
}

impl Half {
    /// The half in which the coordinate of this axis is the smaller.
    fn new(subject: &Subject, axis: usize) -> Self {
        let table = subject.table;
        let other = 1 - axis;
        let late = table.entries().filter(|(point, _)| !table.is_early(point, subject.few()));
        let mut outcomes: Vec<_> = late
            .map(|(point, value)| Outcome { smaller: point[axis], larger: point[other], wins: value != 0 })
            .filter(|outcome| outcome.smaller <= outcome.larger && outcome.larger >> 24 == 0)
            .collect();
        outcomes.sort_unstable();
        Self { smaller: subject.coordinate(axis), larger: subject.coordinate(other), outcomes }
    }
}

pub(super) fn fit(subject: &Subject, condition: fn(&Half) -> Option<Condition>) -> Option<Fit> {
    let table = subject.table;
    let [a, b] = &[0, 1].map(|axis| subject.coordinate(axis));
    let upper = condition(&Half::new(subject, 0))?;
    let sentence = subject.sentence(&upper.test);
    let fit = if table.is_symmetric(0, 1) {
        let words = vec![format!("with {a} <= {b}, since their order does not matter,"), sentence];
        Fit::new(words, Form::Procedure(vec![put_in_order(a, b), give(upper.test)]), upper.cost)
    } else if table.entries().all(|(point, _)| point[0] <= point[1]) {
        subject.formula(upper.test, upper.cost)
    } else {
        let lower = condition(&Half::new(subject, 1))?;
        let words = vec![
            format!("where {a} <= {b}, {sentence}"),
            format!("where {a} > {b}, {}", subject.sentence(&lower.test)),
        ];
        let body = vec![when(a.at_most(b), [give(upper.test)]), give(lower.test)];
        Fit::new(words, Form::Procedure(body), upper.cost + lower.cost)
    };
    Some(fit.early(subject.few()))
}
