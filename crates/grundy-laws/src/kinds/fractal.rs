//! Levine's recurrence for Maximum Nim. Where a move takes at most m(n) stones, and m rises by at most 1
//! at a time, g(n) = m(n) wherever m rises, and g(n) = g(n - m(n) - 1) elsewhere. So m can be read off
//! the table, as the largest value so far.

use super::PLAIN;
use crate::fit::{Effort, Fit, Subject};
use crate::table::{Point, Table};

/// Up to this divisor, single steps are quick.
const SMALL_DIVISOR: i64 = 100;

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    (0..subject.table.axes()).filter(|_| !subject.is_test).filter_map(|axis| along(subject, axis)).collect()
}

fn along(subject: &Subject, axis: usize) -> Option<Fit> {
    let (table, n) = (subject.table, &subject.names[axis]);
    let moved = |mut point: Point, by: i64| {
        point[axis] -= by;
        point
    };
    let stride: usize = table.sides[axis + 1..].iter().product();
    let mut largest: Table = table.clone();
    for index in (0..table.len()).filter(|index| !(index / stride).is_multiple_of(table.sides[axis])) {
        largest.cells[index] = largest.cells[index].max(largest.cells[index - stride]);
    }
    let obeys = |(point, value): (Point, i64)| {
        let most = largest.get(&point).unwrap_or(0);
        let is_level = largest.get(&moved(point, 1)) == Some(most) && (0..1 << 32).contains(&most);
        !is_level
            || point[axis] < table.lows[axis] + subject.few()
            || table.get(&moved(point, most + 1)).is_none_or(|it| it == value)
    };
    (largest.cells.iter().max() > Some(&3) && table.entries().all(obeys)).then_some(())?;

    let names: Vec<_> = subject.names.iter().map(String::as_str).collect();
    let inner = subject.about(&largest, "most_taken", "m", &names);
    let part = Subject { effort: Effort::Glance, ..inner }.part(&PLAIN)?;
    let with = |argument: String| {
        let mut arguments = subject.names.clone();
        arguments[axis] = argument;
        arguments
    };
    let ([most, words], [before, words_before]) =
        (part.applied(&subject.names), part.applied(&with(format!("{n} - 1"))));
    let divisor =
        most.strip_prefix(&format!("{n} // ")).filter(|divisor| part.is_inline() && !divisor.contains(" //"));
    let [test, condition] = match divisor {
        Some(divisor) => [(); 2].map(|()| format!("{n} % {divisor} == 0")),
        None => [format!("{most} > {before}"), format!("{words} > {words_before}")],
    };
    let is_linear =
        divisor.map_or(part.fit.kind == "periodic", |it| it.parse().is_ok_and(|it: i64| it <= SMALL_DIVISOR));
    let step = match divisor {
        // All the steps of one length at once.
        Some(divisor) if !is_linear => format!("({n} % {divisor} + {most}) // ({most} + 1) * ({most} + 1)"),
        _ => format!("{most} + 1"),
    };
    let earlier = with(format!(
        "{n} - {} - 1",
        if words.contains(['+', '-']) { format!("({words})") } else { words.clone() }
    ));
    let fit = Fit::new(
        vec![
            format!("{} = {words} if {condition}", subject.head()),
            format!("{} = {}({}) otherwise", subject.head(), subject.symbol, earlier.join(", ")),
        ],
        format!("if {test}:\n    return {most}\n{n} -= {step}"),
        6,
    );
    let is_quick = is_linear || divisor.is_some_and(|it| it.parse::<i64>().is_ok());
    let reach = if is_quick { fit.reach } else { 1_000_000_000 };
    Some(Fit { repeats: true, reach, ..fit }.early(subject.few()).with(&part))
}
