//! From a game to the law of its values.

use std::collections::BTreeSet;

use grundy_base::number::{LARGEST, grouped};
use grundy_base::{Budget, Meter, OptionName, Ticker, phrase};
use grundy_core::{Convention, Detail, Measure, Play};
use grundy_heaps::octal::Sequence;
use grundy_ir::IntegerRules;
use grundy_lang::Formula;
use grundy_laws::{Guess, MISSING, MOST_AXES, Oracle, Period, Question, Span};

use crate::domain::{Domain, Picker};
use crate::method::explain;
use crate::{Axis, Error, Game, Position, Range, TableRequest, Winner, Worth, range};

/// A period is looked for among this many heaps. A longer one would be no code to paste.
const HEAPS_FOR_A_PERIOD: u64 = 1 << 20;
/// What it costs to store a cell of a table, and to list a point for a slice or a filter.
const STEPS_PER_CELL: u64 = 10;
const STEPS_PER_PICK: u64 = 80;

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

    /// See [`TableRequest::lengths`]. The range may lack its upper end. With no ranges at all, a variadic
    /// game means every array that is not empty.
    pub fn lengths(self, lengths: Range) -> Self {
        Self { table: self.table.lengths(lengths), ..self }
    }

    /// See [`TableRequest::letters`]. Without lengths, it means every string that is not empty.
    pub fn letters(self, letters: impl Into<String>) -> Self {
        Self { table: self.table.letters(letters), ..self }
    }

    /// See [`TableRequest::trees`].
    pub fn trees(self) -> Self {
        Self { table: self.table.trees(), ..self }
    }

    /// See [`TableRequest::grids`].
    pub fn grids(self) -> Self {
        Self { table: self.table.grids(), ..self }
    }

    /// Limits the work. The timeout, by default 10 s, sets how many steps the search may count. If the time
    /// runs out first, that is no error, and the result is marked [`cut_short`](Guess::cut_short).
    pub fn budget(self, budget: Budget) -> Self {
        Self { table: self.table.budget(budget), ..self }
    }
}

/// Asks for a law of the values at the positions of a table, whose ranges may lack their upper ends.
impl From<TableRequest> for GuessRequest {
    fn from(mut table: TableRequest) -> Self {
        table.checkpoint = None;
        Self { table, outcome: false }
    }
}

pub(crate) fn span(axis: &Axis) -> Span {
    Span::new(&axis.name, axis.first, Some(axis.last).filter(|&last| last < LARGEST))
}

impl Game {
    /// Looks for the simplest law of a table, and tests it on positions that it was not fitted on.
    ///
    /// ```
    /// use grundy::{Game, GuessRequest, Status};
    ///
    /// let guess = Game::open("bachet")?.guess(&GuessRequest::new([]))?;
    /// assert_eq!(guess.status, Status::Proved);
    /// assert_eq!(guess.law.unwrap().at(&[1_000_001]), Some(1));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`table`](Self::table) on the smallest positions. Finding no law is no error, and neither is
    /// running out of time once those are solved.
    pub fn guess(&self, request: &GuessRequest) -> Result<Guess, Error> {
        let table = &request.table;
        let meter = Meter::start(&table.budget);
        let outcome = request.outcome || self.play.measure() == Measure::Outcomes;
        if self.is_guess_of_shapes(table) {
            self.guess_shaped(table, outcome, &meter)
        } else {
            self.guess_integers(table, outcome, &meter).map_err(|error| self.with_shape_advice(table, error))
        }
    }

    /// What a law is about, for the comment of its code.
    pub(crate) fn title(&self, slice: Option<&str>) -> String {
        let play = match self.play {
            Play::Finite(Convention::Normal) => "",
            Play::Finite(Convention::Misere) => " in misère play",
            Play::Loopy(Convention::Normal) => " in loopy play",
            Play::Loopy(Convention::Misere) => " in misère play in loopy play",
            Play::Scoring => " by score",
        };
        match slice {
            Some(slice) => format!("{} at {slice}{play}", self.name),
            None => format!("{}{play}", self.name),
        }
    }

    fn guess_integers(&self, table: &TableRequest, outcome: bool, meter: &Meter) -> Result<Guess, Error> {
        let slice = self.slice(table)?;
        let axes = self.open_axes(&table.ranges, slice.as_ref())?;
        let (fixed, free): (Vec<_>, Vec<_>) = axes.iter().partition(|axis| axis.first == axis.last);
        if !(1..=MOST_AXES).contains(&free.len()) {
            let text =
                format!("a law needs from 1 to {MOST_AXES} coordinates that vary, and {} do", free.len());
            return Err(Error::invalid(
                text,
                phrase!("give each a range such as 0.., or one value; or take a slice with ", OptionName::At),
            ));
        }
        let mut question = Question {
            title: self.title(table.at.as_deref()),
            axes: free.into_iter().map(span).collect(),
            conditions: fixed
                .iter()
                .map(|axis| format!("{} = {}", axis.name, axis.first))
                .chain(table.filter.clone())
                .collect(),
            outcome,
            constants: self.rules.integer_code().map(IntegerRules::numbers).unwrap_or_default(),
            caveat: if slice.is_none() { self.note_on_piles(&axes) } else { None },
            ..Question::default()
        };
        let mut oracle = Positions { game: self, request: table, slice, axes };
        question.numbers = oracle.numbers(&question, meter)?;
        grundy_laws::search(&question, &mut oracle, meter).map_err(|error| match error {
            Error::Invalid(message) if table.ranges.is_empty() && message.place().is_some() => {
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
                phrase!(
                    "give a range for each, such as 0.. 0.. 0..; or for arrays of any length, use ",
                    OptionName::Length
                ),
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

    /// A law of `moves(*heaps)` is about one number of piles, and is easily taken for a law of any number.
    fn note_on_piles(&self, axes: &[Axis]) -> Option<String> {
        let (starred, named) = self.coordinates().split_last().filter(|_| self.is_variadic())?;
        let piles = match axes.len() - named.len() {
            1 => "one pile".to_owned(),
            count => format!("{count} piles"),
        };
        Some(format!("This is only about positions of {piles}: *{starred} has one entry for each range."))
    }
}

/// A game as the source of a table.
struct Positions<'g> {
    game: &'g Game,
    request: &'g TableRequest,
    slice: Option<Formula<'g>>,
    /// The fixed ones too.
    axes: Vec<Axis>,
}

impl Positions<'_> {
    /// A point with its fixed coordinates put in.
    fn whole(&self, free: &[u64]) -> Vec<u64> {
        let mut free = free.iter().copied();
        let coordinate = |axis: &Axis| {
            if axis.first == axis.last { axis.first } else { free.next().unwrap_or(axis.first) }
        };
        self.axes.iter().map(coordinate).collect()
    }

    /// The numbers at which the rules may change: those in them, and the coordinates that are held fixed.
    fn numbers(&self, question: &Question, meter: &Meter) -> Result<BTreeSet<u64>, Error> {
        let mut numbers = self.game.rules.file().written_numbers();
        // The compiler works out more, such as `CAP * CAP`, but also has sentinels of its own, which are huge.
        numbers.extend(
            question.constants.iter().map(|&number| number as u64).filter(|&number| number < LARGEST / 2),
        );
        numbers.extend(self.axes.iter().filter(|axis| axis.first == axis.last).map(|axis| axis.first));
        if self.slice.is_some() {
            let firsts: Vec<_> = question.axes.iter().map(|axis| axis.first).collect();
            let corner = Picker::new(self.slice.as_ref(), None, meter)?.pick(self.game, self.whole(&firsts));
            // A filter may leave out a corner at which the slice is no position.
            if let Ok(Some(position)) = corner {
                numbers
                    .extend(position.integers().unwrap_or_default().iter().filter(|at| !firsts.contains(at)));
            }
        }
        Ok(numbers)
    }

    fn winners(&self, positions: Vec<Position>, meter: &Meter) -> Result<Vec<Worth>, Error> {
        let mut worths = Vec::new();
        self.game.engine(meter).worths_of_any(positions, Detail::Winner, &mut |worth| worths.push(worth))?;
        Ok(worths)
    }
}

pub(crate) fn number(worth: Worth) -> i64 {
    match worth {
        Worth::Outcome(winner) => (winner == Winner::First).into(),
        _ => i128::from(worth).try_into().unwrap_or(MISSING),
    }
}

impl Oracle for Positions<'_> {
    fn period(&mut self, meter: &Meter) -> Result<Option<Period>, Error> {
        let Some(code) = self.game.code().filter(|_| self.slice.is_none()) else { return Ok(None) };
        let mut sequence = Sequence::new(code, None, meter).map_err(|stop| explain(stop, None))?;
        let repeat = sequence.prove(HEAPS_FOR_A_PERIOD).map_err(|stop| explain(stop, None))?;
        let Some(repeat) = repeat else { return Ok(None) };
        let premise = match self.game.theory {
            Some(_) => "",
            None => "for every n the rules are those of a take-and-break game, and ",
        };
        Ok(Some(Period {
            values: (0..repeat.needs).map(|heap| sequence.known(heap) as i64).collect(),
            length: repeat.period as usize,
            proof: format!(
                "{premise}the values repeat up to heap {}, so by the Guy-Smith theorem they always do",
                grouped(repeat.needs - 1)
            ),
        }))
    }

    fn table(&mut self, last: &[u64], meter: &Meter) -> Result<Vec<i64>, Error> {
        let range = |(axis, last): (&Axis, u64)| Range::from(axis.first..=last).named(&axis.name);
        let mut request = self.request.clone();
        request.ranges = self.axes.iter().zip(self.whole(last)).map(range).collect();
        let is_picked = request.at.is_some() || request.filter.is_some();
        let points: u64 =
            self.axes.iter().zip(self.whole(last)).map(|(axis, last)| last - axis.first + 1).product();
        Ticker::new(meter).spend(points * if is_picked { STEPS_PER_PICK } else { STEPS_PER_CELL })?;
        let domain = Domain::new(self.game, &request, None, meter)?;
        let count = domain.space.count() as usize;
        let mut lease = meter.empty_lease();
        let mut cells = Vec::new();
        lease.reserve(&mut cells, count)?;
        cells.resize(count, MISSING);
        let mut kept = domain.kept.filter(cells.iter_mut());
        domain.solve(&request, meter, &mut |worth| {
            if let Some(cell) = kept.next() {
                *cell = number(worth);
            }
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
        let positions: Vec<_> = picked.iter().flatten().cloned().collect();
        let worths = if outcomes && self.game.theory.is_none() {
            self.winners(positions, meter)?
        } else {
            self.game.worths(&positions, meter)?
        };
        let mut worths = worths.into_iter();
        let value = |position: &Option<Position>| match position {
            Some(_) => worths.next().map_or(MISSING, number),
            None => MISSING,
        };
        Ok(picked.iter().map(value).collect())
    }
}
