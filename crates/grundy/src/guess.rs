//! From a game to the law of its values.

use grundy_core::number::{LARGEST, grouped};
use grundy_core::{Budget, Limit, Meter};
use grundy_heaps::octal::Sequence;
use grundy_laws::{DEFAULT_TIME, Guess, MISSING, MOST_AXES, Oracle, Question, Span};
use grundy_rules::Formula;

use crate::domain::{Domain, Picker};
use crate::method::explain;
use crate::{Axis, Error, Game, Position, Range, TableRequest, Winner, Worth, range};

/// A period is looked for among this many heaps. A longer one would be no code to paste.
const HEAPS_FOR_A_PERIOD: u64 = 1 << 20;

/// The question for [`Game::guess`].
#[derive(Clone, Debug)]
#[must_use]
pub struct GuessRequest {
    table: TableRequest,
    outcome: bool,
}

impl GuessRequest {
    /// Asks for a law of the values in these ranges, which may lack their upper ends. A coordinate with no
    /// range starts at 0, and one with a single value is no argument of the law.
    pub fn new(ranges: impl IntoIterator<Item = Range>) -> Self {
        Self { table: TableRequest::new(ranges), outcome: false }
    }

    /// Asks for a law of who wins. In misère and loopy play that is all there is.
    pub fn outcome(self, outcome: bool) -> Self {
        Self { outcome, ..self }
    }

    /// See [`TableRequest::at`].
    pub fn at(self, expression: impl Into<String>) -> Self {
        Self { table: self.table.at(expression), ..self }
    }

    /// See [`TableRequest::filter`].
    pub fn filter(self, expression: impl Into<String>) -> Self {
        Self { table: self.table.filter(expression), ..self }
    }

    /// Limits the work. The timeout is the time to search, by default 10 s; a search that uses it up has
    /// found no law, which is no error.
    pub fn budget(self, budget: Budget) -> Self {
        Self { table: self.table.budget(budget), ..self }
    }
}

impl Game {
    /// Looks for the simplest law of a table, and tests it on positions that it was not fitted on.
    pub fn guess(&self, request: &GuessRequest) -> Result<Guess, Error> {
        let (table, meter) = (&request.table, Meter::start(&request.table.budget));
        let slice = self.slice(table)?;
        let axes = self.open_axes(&table.ranges, slice.as_ref())?;
        let (fixed, free): (Vec<_>, Vec<_>) = axes.iter().partition(|axis| axis.first == axis.last);
        if !(1..=MOST_AXES).contains(&free.len()) {
            let text =
                format!("a law needs from 1 to {MOST_AXES} coordinates that vary, and {} do", free.len());
            return Err(Error::invalid(
                text,
                "give each a range such as 0.., or one value; or take a slice with --at",
            ));
        }
        let outcome = request.outcome || self.is_misere() || self.is_loopy();
        let play = [
            (self.is_misere(), " in misère play"),
            (self.is_loopy(), " in loopy play"),
            (self.is_scoring(), " by score"),
        ];
        let play: String = play.iter().filter(|(holds, _)| *holds).map(|(_, words)| *words).collect();
        let question = Question {
            title: format!(
                "{}{}{play}",
                self.name,
                table.at.iter().map(|at| format!(" at {at}")).collect::<String>()
            ),
            axes: free
                .iter()
                .map(|axis| Span::new(&axis.name, axis.first, Some(axis.last).filter(|&last| last < LARGEST)))
                .collect(),
            conditions: fixed
                .iter()
                .map(|axis| format!("{} = {}", axis.name, axis.first))
                .chain(table.filter.clone())
                .collect(),
            outcome,
            constants: self.rules.numbers(),
            given: None,
        };
        if table.at.is_none()
            && let Some(proved) = self.proved(&question, &meter)?
        {
            self.filter(table, &[])?;
            return Ok(proved);
        }
        let mut oracle = Positions { game: self, request: table, slice, axes, needs_outcomes: false };
        grundy_laws::search(&question, &mut oracle, &meter).map_err(|error| match error {
            Error::Invalid(message) if table.ranges.is_empty() => {
                message.with_more_help("or, if the game does not start at 0, give ranges such as 1..").into()
            }
            other => other,
        })
    }

    /// The axes of a guess: a range may lack its upper end, and those at the end may be left out.
    fn open_axes(&self, ranges: &[Range], slice: Option<&Formula>) -> Result<Vec<Axis>, Error> {
        let names = slice.map_or(self.coordinates(), Formula::variables);
        if slice.is_none() && self.is_variadic() && ranges.len() < names.len() {
            let text = format!("a law has a fixed number of coordinates, and {} takes any number", self.name);
            return Err(Error::invalid(
                text,
                "give a range for each, such as 0.. 0.. 0.., or take a slice with --at",
            ));
        }
        let omitted = std::iter::repeat_n(Range::from(0..), names.len().saturating_sub(ranges.len()));
        let ranges: Vec<_> = ranges.iter().cloned().chain(omitted).map(Range::closed).collect();
        if slice.is_some() {
            range::axes(&ranges, names, "the slice", "variable")
        } else {
            self.axes(&ranges)
        }
    }

    /// The period of a take-and-break game, if it is soon proved.
    fn proved(&self, question: &Question, meter: &Meter) -> Result<Option<Guess>, Error> {
        let Some(code) = self.code() else { return Ok(None) };
        let part = meter.part(Some(meter.time_left(DEFAULT_TIME) / 4));
        let mut sequence = Sequence::new(code, None, &part).map_err(|stop| explain(stop, None))?;
        let repeat = match sequence.prove(HEAPS_FOR_A_PERIOD).map_err(|stop| explain(stop, None)) {
            Err(Error::Exhausted(stopped)) if stopped.limit != Limit::Cancelled => None,
            other => other?,
        };
        Ok(repeat.and_then(|repeat| {
            let proof = format!(
                "{}the values repeat up to heap {}, so by the Guy-Smith theorem they always do",
                if self.theory.is_none() {
                    "for every n the rules are those of a take-and-break game, and "
                } else {
                    ""
                },
                grouped(repeat.needs - 1)
            );
            let values = (0..repeat.needs).map(|heap| sequence.known(heap) as i64).collect();
            grundy_laws::from_period(question, values, repeat.period as usize, proof, meter)
        }))
    }
}

/// A game as the source of a table.
struct Positions<'g> {
    game: &'g Game,
    request: &'g TableRequest,
    slice: Option<Formula<'g>>,
    /// The fixed ones too.
    axes: Vec<Axis>,
    /// Whether the values of far positions have been too slow.
    needs_outcomes: bool,
}

impl Positions<'_> {
    /// A point with its fixed coordinates put in.
    fn whole(&self, free: &[u64]) -> Vec<u64> {
        let mut free = free.iter().copied();
        self.axes
            .iter()
            .map(|axis| (axis.first < axis.last).then(|| free.next()).flatten().unwrap_or(axis.first))
            .collect()
    }

    fn worths(
        &mut self,
        positions: Vec<Position>,
        outcomes: bool,
        meter: &Meter,
    ) -> Result<Vec<Worth>, Error> {
        // Values come from a faster engine, but a search for the winner alone may go much further.
        let may_switch = outcomes && self.game.theory.is_none();
        if !(may_switch && self.needs_outcomes) {
            let part = meter.part(Some(meter.time_left(DEFAULT_TIME) / if may_switch { 2 } else { 1 }));
            match self.game.worths(&positions, &part) {
                Err(Error::Exhausted(_)) if may_switch => self.needs_outcomes = true,
                other => return other,
            }
        }
        let mut worths = Vec::new();
        self.game.general(meter)?.worths(positions, true, &mut |worth| worths.push(worth)).map(|()| worths)
    }
}

fn number(worth: Worth) -> i64 {
    match worth {
        Worth::Outcome(winner) => (winner == Winner::First).into(),
        _ => i128::from(worth).try_into().unwrap_or(MISSING),
    }
}

impl Oracle for Positions<'_> {
    fn table(&mut self, last: &[u64], meter: &Meter) -> Result<Vec<i64>, Error> {
        let range = |(axis, last): (&Axis, u64)| Range::from(axis.first..=last).named(&axis.name);
        let mut request = self.request.clone();
        request.ranges = self.axes.iter().zip(self.whole(last)).map(range).collect();
        let domain = Domain::new(self.game, &request, None, meter)?;
        let (count, mut lease, mut cells) = (domain.space.count() as usize, meter.empty_lease(), Vec::new());
        lease.reserve(&mut cells, count)?;
        cells.resize(count, MISSING);
        let mut kept = domain.kept.filter(cells.iter_mut());
        domain.solve(&request, meter, &mut |worth| {
            kept.next().into_iter().for_each(|cell| *cell = number(worth))
        })?;
        drop(kept);
        Ok(cells)
    }

    fn scattered(&mut self, points: &[Vec<u64>], outcomes: bool, meter: &Meter) -> Result<Vec<i64>, Error> {
        let variables = self.slice.as_ref().map(Formula::variables).unwrap_or_default();
        let filter = self.game.filter(self.request, variables)?;
        let mut picker = Picker::new(self.slice.as_ref(), filter.as_ref(), meter)?;
        let picked: Vec<_> =
            points.iter().map(|point| picker.pick(self.game, self.whole(point))).collect::<Result<_, _>>()?;
        drop(picker);
        let mut worths =
            self.worths(picked.iter().flatten().cloned().collect(), outcomes, meter)?.into_iter();
        Ok(picked
            .iter()
            .map(|position| position.as_ref().and_then(|_| worths.next()).map_or(MISSING, number))
            .collect())
    }
}
