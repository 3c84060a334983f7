//! Outcomes by the columns of digits, as in Moore's Nim: a position is lost exactly if the digits of its
//! coordinates at each place add up to a multiple of some number.

use crate::fit::{Fit, Subject};
use crate::table::Point;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let (table, names) = (subject.table, &subject.names);
    let wins = |mut point: Point, base: i64, modulus: i64| {
        while point != Point::default() && point.iter().map(|at| at % base).sum::<i64>() % modulus == 0 {
            point = point.map(|at| at / base);
        }
        point != Point::default()
    };
    let mut choices = (2..=5).flat_map(|base| (2..=6).map(move |modulus| (base, modulus)));
    let found = choices.find(|&(base, modulus)| {
        table
            .entries()
            .all(|(point, value)| wins(point, base, modulus) == (value != 0) || table.is_early(&point, 2))
    });
    let written = found.map(|(base, modulus)| {
        let each = |form: &dyn Fn(&String) -> String| names.iter().map(form).collect::<Vec<_>>();
        let body = format!(
            "while {} != 0:\n    if ({}) % {modulus} != 0:\n        return True\n{}return False",
            names.join(" | "),
            each(&|name| format!("{name} % {base}")).join(" + "),
            each(&|name| format!("    {name} //= {base}\n")).concat(),
        );
        let test =
            format!("the digits in base {base} at some place do not add up to a multiple of {modulus}");
        Fit::new(vec![subject.sentence(&test)], body, 6 + 2 * names.len() as u32).early(2)
    });
    written.into_iter().collect()
}
