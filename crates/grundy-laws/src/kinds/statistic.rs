//! A law applied to a statistic of the digits of n, such as the place of its lowest ternary 2.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::Kind;
use crate::code::{
    Expr, Function, Machine, Op, Program, Stmt, Type, call, give, repeat_while, shifted, variable, when,
};
use crate::fit::Fit;
use crate::form::Form;
use crate::integer_law::FAR;
use crate::subject::Subject;
use crate::table::{Point, Table};

/// Of the statistics that the values depend on, only the first few are worth a law.
const MOST_FITS: usize = 6;
/// The name that a statistic's body has for its number.
pub(super) const NUMBER: &str = "x";

/// Says what a statistic of this number is.
type Meaning = dyn Fn(&Expr) -> String + Send + Sync;

/// A function of one number.
pub(super) struct Statistic {
    function: Function,
    program: Program,
    meaning: Box<Meaning>,
    cost: u32,
    /// The largest number at which it is quick.
    reach: i64,
}

impl Statistic {
    pub fn new(
        name: &str,
        body: Vec<Stmt>,
        cost: u32,
        meaning: impl Fn(&Expr) -> String + Send + Sync + 'static,
    ) -> Self {
        let parameters = vec![NUMBER.to_owned()];
        let function = Function { name: name.to_owned(), parameters, result: Type::Number, body };
        let program = Program::new(vec![function.clone()]);
        Self { function, program, meaning: Box::new(meaning), cost, reach: FAR }
    }

    pub fn up_to(self, reach: i64) -> Self {
        Self { reach, ..self }
    }
}

static OF_DIGITS: LazyLock<Vec<Statistic>> =
    LazyLock::new(|| (2..=10).flat_map(in_base).chain(of_zeckendorf_terms()).collect());

fn in_base(base: i64) -> Vec<Statistic> {
    let [x, total, count, place] = &[NUMBER, "total", "count", "place"].map(variable);
    let last_digit = &(x % base);
    let drop_digit = || x.update(Op::Div, base);
    let over_digits = |op: Op, term: Expr| {
        vec![total.assign(0), repeat_while(x.above(0), [total.update(op, term), drop_digit()]), give(total)]
    };
    let mut all = vec![
        Statistic::new("digit_count", over_digits(Op::Add, Expr::from(1)), 3, move |n| {
            format!("the number of digits of {n} in base {base}")
        }),
        Statistic::new("digit_xor", over_digits(Op::Xor, last_digit.clone()), 4, move |n| {
            format!("the xor of the digits of {n} in base {base}")
        }),
        Statistic::new("digit_sum", over_digits(Op::Add, last_digit.clone()), 3, move |n| {
            format!("the sum of the digits of {n} in base {base}")
        }),
    ];
    for digit in (0..base).filter(|&digit| base <= 5 || digit == 0 || digit == base - 1) {
        let ends_in_digit = || last_digit.equals(digit);
        let run = repeat_while(x.above(0).and(ends_in_digit()), [drop_digit(), count.update(Op::Add, 1)]);
        all.push(Statistic::new("last_run", vec![count.assign(0), run, give(count)], 3, move |n| {
            format!("the number of {digit}s at the end of {n} in base {base}")
        }));
        all.push(Statistic::new("digit_count", over_digits(Op::Add, ends_in_digit()), 4, move |n| {
            format!("the number of {digit}s of {n} in base {base}")
        }));
        let step = [when(ends_in_digit(), [give(place)]), drop_digit(), place.update(Op::Add, 1)];
        let search = vec![place.assign(1), repeat_while(x.above(0), step), give(0)];
        all.push(Statistic::new("lowest_place", search, 4, move |n| {
            format!("the place, from 1, of the lowest {digit} of {n} in base {base}, or 0 if it has none")
        }));
    }
    all
}

fn of_zeckendorf_terms() -> [Statistic; 2] {
    let [x, count, place, term, following] = &[NUMBER, "count", "place", "term", "following"].map(variable);
    let greedily = |result: &Expr| {
        let next_term = [term.update(Op::Add, following), term.swap(following), place.update(Op::Add, 1)];
        let take_largest_term = [
            place.assign(1),
            term.assign(1),
            following.assign(2),
            repeat_while(following.at_most(x), next_term),
            x.update(Op::Sub, term),
            count.update(Op::Add, 1),
        ];
        vec![count.assign(0), place.assign(0), repeat_while(x.above(0), take_largest_term), give(result)]
    };
    [
        Statistic::new("zeckendorf", greedily(count), 4, |n| {
            format!("the number of Zeckendorf terms of {n}")
        }),
        Statistic::new("zeckendorf", greedily(place), 4, |n| {
            format!("the place, from 1, of the lowest Zeckendorf digit of {n}")
        }),
    ]
}

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let choices =
        [0, 1, -1].into_iter().flat_map(|shift| OF_DIGITS.iter().map(move |statistic| (statistic, shift)));
    choices.filter_map(|(statistic, shift)| through(subject, &[statistic], shift)).take(MOST_FITS).collect()
}

/// A law of these statistics of n + `shift`, if the values depend on them alone.
pub(super) fn through(subject: &Subject, statistics: &[&Statistic], shift: i64) -> Option<Fit> {
    let reach = statistics[0].reach;
    if subject.table.end(0) > reach {
        return None;
    }
    let induced = induced_table(subject, statistics, shift)?;
    let letters = if ["k", "j"].contains(&&*subject.names[0]) { ["p", "q"] } else { ["k", "j"] };
    let letters = &letters[..statistics.len()];
    let outer = subject.about(&induced, "outer", "f", letters).part(Kind::PLAIN)?;

    let variables: Vec<_> = letters.iter().copied().map(variable).collect();
    let value = outer.applied(&variables);
    let number = shifted(&subject.coordinate(0), shift);
    let mut words = vec![subject.sentence(&value.words)];
    let mut callees = Vec::new();
    let mut calls = Vec::new();
    for (letter, statistic) in letters.iter().zip(statistics) {
        let name = subject.callee_name(&statistic.function.name);
        words.push(format!("where {letter} is {}", (statistic.meaning)(&number)));
        calls.push(call(&name, Type::Number, [number.clone()]));
        callees.push(Function { name, ..statistic.function.clone() });
    }
    let body = if value.code == variables[0] {
        vec![give(&calls[0])]
    } else {
        let assignments = variables.iter().zip(calls).map(|(variable, call)| variable.assign(call));
        assignments.chain([give(value.code)]).collect()
    };

    let cost = statistics.iter().map(|statistic| statistic.cost).sum::<u32>() + u32::from(shift != 0);
    let fit = Fit {
        callees,
        reach,
        extent: reach,
        is_thin: outer.fit.cost > 1,
        ..Fit::new(words, Form::Procedure(body), cost)
    };
    Some(fit.early(subject.few()).with(&outer))
}

/// The values as a table of the statistics, if they depend on those alone and that table is far smaller.
fn induced_table(subject: &Subject, statistics: &[&Statistic], shift: i64) -> Option<Table> {
    let table = subject.table;
    let low = table.lows[0];
    let few = subject.few();
    let mut machines: Vec<_> = statistics.iter().map(|statistic| Machine::new(&statistic.program)).collect();
    let mut seen = HashMap::new();
    // The early positions come last, so that they are the ones to be taken for exceptions.
    let early = low..table.end(0).min(low + few);
    for n in (early.end..table.end(0)).chain(early.clone().rev()) {
        let Some(value) = table.at(n) else { continue };
        let mut key = Point::default();
        for (machine, coordinate) in machines.iter_mut().zip(&mut key) {
            *coordinate = machine.run(&[n + shift]).unwrap_or(0) as i64;
        }
        let agrees = *seen.entry(key).or_insert(value) == value;
        if !agrees && !early.contains(&n) {
            return None;
        }
    }
    if seen.len() < 4 || 4 * seen.len() > table.len() {
        return None;
    }
    Table::holding(statistics.len(), &seen.into_iter().collect::<Vec<_>>(), 1 << 16)
}
