//! Outcomes by the columns of digits, as in Moore's Nim: a position is lost exactly if the digits of its
//! coordinates at each place add up to a multiple of some number.

use crate::code::{Op, give, joined, repeat_while, when};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::table::Point;

pub(super) fn fit(subject: &Subject) -> Option<Fit> {
    let table = subject.table;
    let mut choices = (2..=5).flat_map(|base| (2..=6).map(move |modulus| (base, modulus)));
    let (base, modulus) = choices.find(|&(base, modulus)| {
        table
            .entries()
            .all(|(point, value)| wins(point, base, modulus) == (value != 0) || table.is_early(&point, 2))
    })?;

    let heaps = subject.coordinates();
    let column = joined(Op::Add, heaps.iter().map(|heap| heap % base));
    let mut step = vec![when((column % modulus).differs_from(0), [give(true)])];
    step.extend(heaps.iter().map(|heap| heap.update(Op::Div, base)));
    let has_digits = joined(Op::BitOr, heaps.clone()).differs_from(0);
    let body = vec![repeat_while(has_digits, step), give(false)];

    let test = format!("the digits in base {base} at some place do not add up to a multiple of {modulus}");
    let cost = 6 + 2 * heaps.len() as u32;
    Some(Fit::new(vec![subject.sentence(test)], Form::Procedure(body), cost).early(2))
}

fn wins(mut point: Point, base: i64, modulus: i64) -> bool {
    while point != Point::default() {
        if point.iter().map(|heap| heap % base).sum::<i64>() % modulus != 0 {
            return true;
        }
        point = point.map(|heap| heap / base);
    }
    false
}
