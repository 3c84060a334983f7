//! The shapes of position: integers, strings, trees and grids.

use std::collections::BTreeSet;
use std::mem::discriminant;
use std::time::Duration;

use grundy_base::OptionName::{At, Grids, Length, Letters, Trees};
use grundy_base::number::counted;
use grundy_base::{Budget, Meter, OptionName, Phrase, phrase};
use grundy_core::Stop;
use grundy_lang::Interpreter;
use serde::{Deserialize, Serialize};

use crate::{Axis, Coordinate, Error, Game, Position, Range, TableRequest, range};

/// What the last parameter of `moves` is. Pickles of tables hold it, so its names stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shape {
    /// An integer, or for `*heaps` any number of them.
    #[default]
    Integers,
    /// A string over these letters, which are distinct.
    Letters(Vec<char>),
    /// A tuple of `(parent, child)` edges.
    Trees,
    /// A tuple of rows.
    Grids,
}

impl Shape {
    /// The option that asks for this shape.
    pub fn option(&self) -> Option<OptionName> {
        match self {
            Self::Integers => None,
            Self::Letters(_) => Some(Letters),
            Self::Trees => Some(Trees),
            Self::Grids => Some(Grids),
        }
    }

    /// What to tell someone who gave integers to rules that take this shape.
    pub fn advice(&self) -> Option<Phrase> {
        let needs = match self {
            Self::Integers => return None,
            Self::Letters(_) => phrase!("a string, so give ", Letters, " with its letters, and ", Length),
            Self::Trees => phrase!("a tree, so give ", Trees, " and ", Length),
            Self::Grids => phrase!("a grid, so give a range for its entries, ", Grids, " and ", Length),
        };
        Some(phrase!("these rules seem to take ", needs))
    }
}

/// The string of these letters.
pub(crate) fn string(letters: impl IntoIterator<Item = char>) -> Coordinate {
    Coordinate::Text(letters.into_iter().collect())
}

/// The tree with the root 0 in which these are the parents of the vertices 1, 2, and so on.
pub(crate) fn tree(parents: impl IntoIterator<Item = u64>) -> Coordinate {
    let edges = parents.into_iter().zip(1..).map(|(parent, child)| tuple([parent, child]));
    Coordinate::Tuple(edges.collect())
}

/// The grid of these rows.
pub(crate) fn grid<Row: IntoIterator<Item = u64>>(rows: impl IntoIterator<Item = Row>) -> Coordinate {
    Coordinate::Tuple(rows.into_iter().map(tuple).collect())
}

/// The position of some integers and then one coordinate of a shape.
pub(crate) fn position(leading: &[u64], last: Coordinate) -> Position {
    Position::new(leading.iter().copied().map(integer).chain([last]))
}

fn tuple(items: impl IntoIterator<Item = u64>) -> Coordinate {
    Coordinate::Tuple(items.into_iter().map(integer).collect())
}

/// No axis goes above 2^63 - 1, so the number fits.
fn integer(number: u64) -> Coordinate {
    Coordinate::Integer(number as i64)
}

/// The positions that a request asks about, checked against its game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub shape: Shape,
    /// The integer coordinates before the array, string, tree or grid. Without `lengths` they are all the
    /// coordinates, or the variables of the slice.
    pub leading: Vec<Axis>,
    /// The entries of an array or a grid.
    pub entries: Option<Axis>,
    /// The entries of an array, the letters of a string, the vertices of a tree, or each side of a grid.
    /// Only [`Shape::Integers`] may lack it.
    pub lengths: Option<Axis>,
}

impl TableRequest {
    /// The one shape that it asks for.
    fn shape(&self) -> Result<Shape, Error> {
        let mut shapes = Vec::new();
        if let Some(letters) = &self.letters {
            shapes.push(Shape::Letters(alphabet(letters)?));
        }
        if self.trees {
            shapes.push(Shape::Trees);
        }
        if self.grids {
            shapes.push(Shape::Grids);
        }
        let options: Vec<_> = shapes.iter().filter_map(Shape::option).collect();
        if let [first, second, ..] = options[..] {
            return Err(conflict(first, second));
        }
        Ok(shapes.pop().unwrap_or_default())
    }
}

fn conflict(first: OptionName, second: OptionName) -> Error {
    Error::invalid(phrase!(first, " and ", second, " cannot be used together"), "give one of them")
}

fn alphabet(letters: &str) -> Result<Vec<char>, Error> {
    const HELP: &str = "give each letter once, with nothing between them, such as abc or 01";
    if letters.is_empty() {
        return Err(Error::invalid(phrase!(Letters, " has no letters"), HELP));
    }
    let mut seen = BTreeSet::new();
    if let Some(repeated) = letters.chars().find(|&letter| !seen.insert(letter)) {
        return Err(Error::invalid(phrase!(Letters, format!(" has {} twice", string([repeated]))), HELP));
    }
    Ok(letters.chars().collect())
}

impl Game {
    /// Checks the shape and the ranges of a request against the game. Each range needs both its ends, but
    /// there is no limit on the lengths.
    pub(crate) fn layout(&self, request: &TableRequest) -> Result<Layout, Error> {
        let shape = request.shape()?;
        if request.at.is_some() {
            let lengths_option = request.lengths.as_ref().map(|_| Length);
            if let Some(option) = shape.option().or(lengths_option) {
                return Err(conflict(option, At));
            }
        }
        match shape.option() {
            Some(option) => self.check_takes_shape(option)?,
            None if request.lengths.is_some() => self.check_takes_arrays()?,
            None => {
                return Ok(Layout {
                    shape,
                    leading: self.plain_axes(request)?,
                    entries: None,
                    lengths: None,
                });
            }
        }
        let option = shape.option().unwrap_or(Length);
        let Some(lengths) = &request.lengths else {
            return Err(Error::invalid(phrase!(option, " needs ", Length), "give the lengths, such as 1..4"));
        };
        let lengths = length_axis(lengths, &shape)?;

        let (last, named) = self.coordinates().split_last().expect("a game has a coordinate");
        let owner = phrase!("with ", option, ", ", &self.name);
        if matches!(shape, Shape::Integers | Shape::Grids) {
            if shape == Shape::Grids && request.ranges.len() == named.len() {
                let text = phrase!(Grids, format!(" needs a range for the entries of `{last}`"));
                return Err(Error::invalid(text, "give it as the last range, such as 0..1"));
            }
            let mut leading = range::axes(&request.ranges, self.coordinates(), owner, "parameter")?;
            let entries = leading.pop();
            return Ok(Layout { shape, leading, entries, lengths: Some(lengths) });
        }
        if request.ranges.len() > named.len() {
            let text = format!(
                " has {} before `{last}`, but got {}",
                counted(named.len(), "integer coordinate"),
                counted(request.ranges.len(), "range")
            );
            return Err(Error::invalid(owner.followed_by(text), format!("give no range for `{last}`")));
        }
        let leading = range::axes(&request.ranges, named, owner, "integer coordinate")?;
        Ok(Layout { shape, leading, entries: None, lengths: Some(lengths) })
    }

    /// The axes of the coordinates, or of the variables of a slice.
    fn plain_axes(&self, request: &TableRequest) -> Result<Vec<Axis>, Error> {
        let Some(slice) = self.slice(request)? else { return self.axes(&request.ranges) };
        let axes = range::axes(&request.ranges, slice.variables(), "the slice", "variable")?;
        if axes.is_empty() {
            return Err(Error::invalid("the slice has no variables", "use one in it, and give its range"));
        }
        Ok(axes)
    }

    fn check_takes_arrays(&self) -> Result<(), Error> {
        if self.is_variadic() {
            return Ok(());
        }
        let why = format!(" is for games of any number of coordinates, and {} has a fixed number", self.name);
        Err(Error::invalid(phrase!(Length, why), "leave it out, or write `def moves(*heaps)`"))
    }

    fn check_takes_shape(&self, option: OptionName) -> Result<(), Error> {
        if self.theory.is_some() {
            let why = format!(" does not suit {}, whose positions are integers", self.name);
            return Err(Error::invalid(phrase!(option, why), "leave it out"));
        }
        if self.is_variadic() {
            let why = format!(" gives one coordinate, and {} takes any number", self.name);
            let help = "leave it out for arrays of integers, or take the star off the last parameter";
            return Err(Error::invalid(phrase!(option, why), help));
        }
        Ok(())
    }

    /// The shape that the rules seem to take, if they fail on small integers and start on a tiny string, tree
    /// or grid. It is only a guess, and the letters of a string are only some that the rules did not refuse.
    pub(crate) fn likely_shape(&self) -> Option<Shape> {
        // A foreign function is the user's own code, which is called only where the user asked.
        if self.theory.is_some() || self.is_variadic() || self.rules.file().is_foreign() {
            return None;
        }
        let leading = vec![1; self.coordinates().len() - 1];
        let starts = |last: &Coordinate| {
            self.rules.file().starts_at(&position(&leading, last.clone()), &trial_meter())
        };
        if (1..=3).any(|heap| starts(&integer(heap))) {
            return None;
        }
        // A tree is also a grid of two columns, so grids of other widths are tried before it.
        let mut candidates = vec![
            (Shape::Letters(vec!['0', '1']), vec![string("0110".chars())]),
            (Shape::Letters(vec!['a', 'b']), vec![string("abba".chars())]),
            (Shape::Grids, vec![grid([[1, 1, 0], [1, 1, 1], [0, 1, 0]]), grid([[1]])]),
            (Shape::Trees, vec![tree([0, 0, 1])]),
        ];
        candidates.retain(|(_, samples)| samples.iter().all(starts));
        // Rules may start on a wrong shape, but then seldom move to another position like it.
        let best = candidates.iter().find(|(_, samples)| self.moves_within_kind(&leading, &samples[0]));
        best.or(candidates.first()).map(|(shape, _)| shape.clone())
    }

    /// Whether some move turns this string into another string, or this tuple into another tuple.
    fn moves_within_kind(&self, leading: &[u64], last: &Coordinate) -> bool {
        let is_alike = |other: &Coordinate| discriminant(other) == discriminant(last) && other != last;
        let from = position(leading, last.clone());
        let ran = Interpreter::new(self.rules.file(), &trial_meter()).run(&from, 0, &mut |event| match event
            .position()
        {
            Some(to) if to.coordinates().last().is_some_and(is_alike) => Err(Stop::Enough),
            _ => Ok(()),
        });
        matches!(ran, Err(Stop::Enough))
    }

    /// The error of a request, with the options that it lacks if it gave integers to rules of another shape.
    pub(crate) fn with_shape_advice(&self, request: &TableRequest, error: Error) -> Error {
        let gives_integers = request.at.is_none() && matches!(request.shape(), Ok(Shape::Integers));
        match error {
            Error::Invalid(message) if gives_integers => {
                match self.likely_shape().and_then(|shape| shape.advice()) {
                    Some(advice) => message.with_help(advice).into(),
                    None => message.into(),
                }
            }
            other => other,
        }
    }
}

/// A meter for trying the rules on one tiny position. It counts steps, so the load of the machine is no matter.
fn trial_meter() -> Meter {
    const STEPS: u64 = 1_000_000;
    const BYTES: u64 = 64 << 20;
    Meter::start(&Budget::default()).rationed(STEPS, BYTES, Duration::from_secs(10))
}

fn length_axis(lengths: &Range, shape: &Shape) -> Result<Axis, Error> {
    let axis = range::axes(std::slice::from_ref(lengths), &["length".to_owned()], Length, "value")?.remove(0);
    let least = match shape {
        Shape::Trees if axis.first == 0 => "a tree has at least one vertex",
        Shape::Grids if axis.first == 0 => "a grid has at least one row and one column",
        _ => return Ok(axis),
    };
    Err(Error::invalid(least, phrase!("start ", Length, " at 1")))
}
