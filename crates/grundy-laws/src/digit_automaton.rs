//! Laws that are a table of states, run on the digits of the coordinates.

use grundy_base::{DigitOrder, Numeration};

use crate::code::{Expr, Op, Stmt, give, item, joined, linear, repeat_while, variable};
use crate::fit::Fit;
use crate::form::Form;
use crate::subject::Subject;
use crate::words::listed;

/// A table with more columns than this is left to the code.
const MOST_COLUMNS_SHOWN: usize = 16;

/// It starts in state 0, and reads one digit of each coordinate at a time. The last state gives the value.
#[derive(Clone, Debug)]
pub struct DigitAutomaton {
    /// How the coordinates are written.
    pub numeration: Numeration,
    /// The order of reading. In a recurrence that is the first digit first.
    pub order: DigitOrder,
    /// For each state, its successor under each column of digits. The first coordinate's digit runs fastest.
    pub next: Vec<u32>,
    /// A state at which no position ends has none.
    pub outputs: Vec<Option<i64>>,
}

impl DigitAutomaton {
    pub(crate) fn fit(&self, subject: &Subject) -> Fit {
        let live = self.live_states();
        let renumbered = |state: &u32| live.iter().position(|live| live == state);
        let rows: Vec<Vec<_>> =
            live.iter().map(|&state| self.row(state).iter().map(renumbered).collect()).collect();
        let outputs: Vec<_> = live.iter().map(|&state| self.outputs[state as usize]).collect();

        let state = &variable(subject.unused_name("state"));
        let mut body = vec![
            Stmt::List("NEXT", rows.iter().flatten().map(|to| to.unwrap_or(0) as i64).collect()),
            Stmt::List("RESULT", outputs.iter().map(|output| output.unwrap_or(0)).collect()),
            state.assign(0),
        ];
        body.extend(self.reading(subject, state));
        body.push(give(item("RESULT", state)));
        Fit::new(self.in_words(subject, &rows, &outputs), Form::Procedure(body), live.len() as u32)
    }

    fn columns(&self) -> usize {
        self.next.len() / self.outputs.len()
    }

    fn row(&self, state: u32) -> &[u32] {
        &self.next[state as usize * self.columns()..][..self.columns()]
    }

    /// The states that some position passes through.
    fn live_states(&self) -> Vec<u32> {
        let states = 0..self.outputs.len() as u32;
        let mut is_live: Vec<_> = self.outputs.iter().map(Option::is_some).collect();
        let leads_on = |is_live: &[bool], state: u32| self.row(state).iter().any(|&to| is_live[to as usize]);
        while let Some(state) =
            states.clone().find(|&state| !is_live[state as usize] && leads_on(&is_live, state))
        {
            is_live[state as usize] = true;
        }
        states.filter(|&state| is_live[state as usize]).collect()
    }

    /// The statements that take the state through all the digits.
    fn reading(&self, subject: &Subject, state: &Expr) -> Vec<Stmt> {
        let coordinates = subject.coordinates();
        let radix = self.numeration.radix() as i64;
        let [place, lower, left] =
            &["place", "lower", "left"].map(|name| variable(subject.unused_name(name)));
        let largest = coordinates.iter().cloned().reduce(|a, b| a.max(b)).expect("a law has a coordinate");
        let read = |digit: &dyn Fn(&Expr) -> Expr| {
            let digits =
                coordinates.iter().zip(0..).map(|(at, track)| linear(&[(radix.pow(track), &digit(at))], 0));
            let row = Expr::from(self.columns() as i64) * state;
            state.assign(item("NEXT", joined(Op::Add, [row].into_iter().chain(digits))))
        };
        match (self.numeration, self.order) {
            (Numeration::Base(_), DigitOrder::LastDigitFirst) => {
                let mut step = vec![read(&|at| at % radix)];
                step.extend(coordinates.iter().map(|at| at.update(Op::Div, radix)));
                vec![repeat_while(largest.above(0), step)]
            }
            (Numeration::Base(_), DigitOrder::FirstDigitFirst) => vec![
                place.assign(1),
                repeat_while(place.at_most(largest / radix), [place.update(Op::Mul, radix)]),
                repeat_while(place.above(0), [read(&|at| at / place % radix), place.update(Op::Div, radix)]),
            ],
            (Numeration::Recurrence(times), _) => {
                let multiple = |term| linear(&[(times.into(), term)], 0);
                let mut step = vec![read(&|at| at / place)];
                step.extend(coordinates.iter().map(|at| at.update(Op::Mod, place)));
                step.extend([
                    place.update(Op::Sub, multiple(lower)),
                    place.swap(lower),
                    left.update(Op::Sub, 1),
                ]);
                let grow =
                    [lower.update(Op::Add, multiple(place)), place.swap(lower), left.update(Op::Add, 1)];
                vec![
                    place.assign(1),
                    lower.assign(i64::from(self.numeration.place_before_units())),
                    left.assign(1),
                    repeat_while(place.below(largest), grow),
                    repeat_while(left.above(0), step),
                ]
            }
        }
    }

    fn in_words(
        &self,
        subject: &Subject,
        rows: &[Vec<Option<usize>>],
        outputs: &[Option<i64>],
    ) -> Vec<String> {
        let end = match self.order {
            DigitOrder::FirstDigitFirst => "first",
            DigitOrder::LastDigitFirst => "last",
        };
        let together = if subject.names.len() > 1 { ", one of each at a time" } else { "" };
        let mut lines = vec![
            format!("read the {} of {} from the {end}{together};", self.numeration, listed(&subject.names)),
            format!("start in state 0 of {}, and the last state gives {}", rows.len(), subject.head()),
        ];
        if self.columns() > MOST_COLUMNS_SHOWN {
            lines.push("(the code has the table)".to_owned());
            return lines;
        }
        let radix = self.numeration.radix();
        let digits = |column: usize| {
            let digits = (0..subject.names.len() as u32).map(|track| column / radix.pow(track) % radix);
            digits.map(|digit| digit.to_string()).collect::<Vec<_>>().join(",")
        };
        let width = 2 * subject.names.len() + 2;
        let line = |first: &str, cells: Vec<String>, last: &str| {
            let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
            format!("{first:>5} |{cells} | {last}")
        };
        lines.push(line("state", (0..self.columns()).map(digits).collect(), &subject.symbol));
        for (state, (row, output)) in rows.iter().zip(outputs).enumerate() {
            let cells = row.iter().map(|to| to.map_or("-".to_owned(), |to| to.to_string())).collect();
            lines.push(line(
                &state.to_string(),
                cells,
                &output.map_or("-".to_owned(), |value| subject.show(value)),
            ));
        }
        lines
    }
}
