//! Sums in disguise: the value is the xor of the values of some pieces, each played by itself.
//!
//! A way to split is believed if it gives the right value on small positions. The value of one piece is then
//! a table of a few integers, and its law is left to the search for those.

use std::cell::RefCell;
use std::collections::HashMap;

use grundy_base::{Error, Meter, Ticker};
use grundy_core::Detail;

use super::evaluate::Context;
use super::family::{Family, Instance, ShapedOracle, Structure};
use super::pool::Pool;
use super::print::PIECE;
use super::term::{Corner, Function, Number, Predicate, Reduction, Relation, Sequence, Source, Step, Stride};
use crate::{Law, MISSING, MOST_AXES, Oracle, Question, Span};

/// The small positions that a split is tried on, and how many of them must have several pieces.
const TRIED: usize = 200;
const LEAST_SUMS: usize = 20;
/// What it costs to make and to number one entry of a piece.
const STEPS_PER_ENTRY: u64 = 20;
/// The places at which a lone entry is tried, to see which of them matter.
const PLACES: usize = 24;
const LONGEST_STRIDE: usize = 8;

/// The end of a row that places are counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Left,
    Right,
}

/// What a piece is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Split {
    Entries,
    /// The first two entries, the next two, and so on.
    Pairs,
    /// The gap between two entries that are next to each other in size.
    Gaps,
    /// A longest run of this entry.
    RunsOf(i64),
    /// A longest run of any entry.
    Runs,
    /// Where there are two entries: the place of a mark, among blanks.
    Marks {
        mark: i64,
        blank: i64,
        from: End,
    },
    /// An entry at its place, among zeros.
    EntriesByPlace(End),
    /// A 1 of a grid, among zeros.
    Cells(Corner),
}

fn splits(family: &Family) -> Vec<Split> {
    let (least, greatest) = family.entry_ends();
    let is_binary = greatest - least == 1;
    let mut splits = Vec::new();
    if family.structure == Structure::Array && !is_binary {
        splits.extend([Split::Entries, Split::Pairs, Split::Gaps]);
        if least == 0 {
            splits.extend([End::Left, End::Right].map(Split::EntriesByPlace));
        }
    }
    if family.is_linear() && greatest - least < 4 {
        splits.extend((least..=greatest).map(Split::RunsOf).chain([Split::Runs]));
    }
    if family.is_linear() && is_binary {
        for (mark, blank) in [(greatest, least), (least, greatest)] {
            splits.extend([End::Left, End::Right].map(|from| Split::Marks { mark, blank, from }));
        }
    }
    if family.structure == Structure::Grid && (least, greatest) == (0, 1) {
        splits.extend([Corner::TopLeft, Corner::BottomRight].map(Split::Cells));
    }
    splits
}

impl Split {
    /// The xor of the law of each piece.
    pub fn total(self) -> Number {
        let read_from = |end| match end {
            End::Left => Sequence::entries(),
            End::Right => Sequence::entries().then(Step::Reversed),
        };
        let is = |entry| Predicate::plain(Relation::Equal, entry);
        let each = Step::Map(Function::Part);
        let parts = match self {
            Self::Entries => Sequence::entries().then(each),
            Self::Pairs => Sequence::entries().then(Step::PartsOfPairs),
            Self::Gaps => Sequence::entries().then(Step::Sorted).then(Step::Gaps).then(each),
            Self::RunsOf(entry) => Sequence::entries().then(Step::RunsOf(is(entry))).then(each),
            Self::Runs => Sequence::entries().then(Step::Runs).then(each),
            Self::Marks { mark, from, .. } => read_from(from).then(Step::Places(is(mark))).then(each),
            Self::EntriesByPlace(from) => read_from(from).then(Step::PartsByPlace),
            Self::Cells(corner) => Sequence::of(Source::PartsOfCells(corner)),
        };
        parts.reduced(Reduction::Xor)
    }

    /// The coordinates of a piece.
    fn axes(self, family: &Family) -> Vec<Span> {
        let entry = |name| Span::new(name, family.entries.first, family.entries.last);
        let from = |name, first| Span::new(name, first, None);
        match self {
            Self::Entries => vec![entry("x")],
            Self::Pairs => vec![entry("x"), entry("y")],
            Self::Gaps => vec![from("gap", 0)],
            Self::RunsOf(_) | Self::Runs => vec![from("run", 1)],
            Self::Marks { .. } => vec![from("i", 0)],
            Self::EntriesByPlace(_) => vec![from("i", 0), entry("x")],
            Self::Cells(_) => vec![from("r", 0), from("c", 0)],
        }
    }

    /// How many entries the position has that is just this piece.
    fn length(self, piece: &[i64]) -> u64 {
        let past = |coordinate: i64| coordinate as u64 + 1;
        match self {
            Self::Entries | Self::Pairs | Self::Gaps => 2,
            Self::RunsOf(_) | Self::Runs | Self::Marks { .. } | Self::EntriesByPlace(_) => past(piece[0]),
            Self::Cells(_) => past(piece[0]).saturating_mul(past(piece[1])),
        }
    }

    /// The position that is just this piece.
    fn alone(self, family: &Family, parameters: &[i64], piece: &[i64]) -> Instance {
        let least = family.entry_ends().0;
        let after_blanks = |blanks: i64, blank, entry, from| {
            let mut entries = vec![blank; blanks as usize + 1];
            entries[if from == End::Left { blanks as usize } else { 0 }] = entry;
            entries
        };
        let mut width = 0;
        let entries = match self {
            Self::Entries | Self::Pairs => piece.to_vec(),
            Self::Gaps => vec![least, least.saturating_add(piece[0])],
            Self::RunsOf(entry) => vec![entry; piece[0] as usize],
            Self::Runs => vec![least; piece[0] as usize],
            Self::Marks { mark, blank, from } => after_blanks(piece[0], blank, mark, from),
            Self::EntriesByPlace(from) => after_blanks(piece[0], 0, piece[1], from),
            Self::Cells(corner) => {
                width = piece[1] as usize + 1;
                let from = if corner == Corner::TopLeft { End::Left } else { End::Right };
                after_blanks(self.length(piece) as i64 - 1, 0, 1, from)
            }
        };
        Instance { parameters: parameters.to_vec(), entries, width }
    }

    /// Each piece of a position, as a position.
    fn pieces(self, family: &Family, instance: &Instance) -> Vec<Instance> {
        let pieces = RefCell::new(Vec::new());
        let note = |piece: &[i64]| {
            pieces.borrow_mut().push(self.alone(family, &instance.parameters, piece));
            Some(0)
        };
        Context { part: &note, ..Context::of(instance) }.number(&self.total());
        pieces.into_inner()
    }

    /// Whether the xor of the pieces is the value of each of these positions.
    fn holds(self, pool: &mut Pool, solved: &[(Instance, i64)]) -> Result<bool, Error> {
        let family = &pool.question.family;
        let sums: Vec<Vec<Instance>> =
            solved.iter().map(|(instance, _)| self.pieces(family, instance)).collect();
        if sums.iter().filter(|pieces| pieces.len() > 1).count() < LEAST_SUMS {
            return Ok(false);
        }
        let pieces = sums.concat();
        let Some(values) = pool.ask(&pieces, Detail::Value, pool.work.allowed() / 100)? else {
            return Ok(false);
        };
        let value_of: HashMap<&Instance, i64> = pieces.iter().zip(values).collect();
        let total = |pieces: &Vec<Instance>| pieces.iter().fold(0, |total, piece| total ^ value_of[piece]);
        Ok(sums.iter().map(total).eq(solved.iter().map(|&(_, value)| value)))
    }

    /// The law of the value of one piece, whose arguments are the parameters and then the piece's coordinates.
    pub fn law_of_piece(self, pool: &mut Pool, steps: u64) -> Result<Option<Law>, Error> {
        let question = pool.question;
        let mut axes = question.family.parameters.clone();
        for mut axis in self.axes(&question.family) {
            while axes.iter().any(|other| other.name == axis.name) {
                axis.name.push('_');
            }
            axes.push(axis);
        }
        if axes.len() > MOST_AXES {
            return Ok(None);
        }
        // Only a condition on the parameters says anything of a piece.
        let conditions =
            if question.family.parameters.is_empty() { Vec::new() } else { question.conditions.clone() };
        let constants =
            question.numbers.iter().map(|&number| number as i64).filter(|&number| number > 1).collect();
        let numbers = question.numbers.clone();
        let of_piece =
            Question { axes, conditions, constants, numbers, function: Some(PIECE), ..Question::default() };
        let witness = pool.solved[0].0.clone();
        let mut oracle = Pieces {
            split: self,
            family: &question.family,
            question: &of_piece,
            witness,
            oracle: pool.oracle,
        };
        match pool.work.with_share(steps, |work| crate::search::law_of_values(&of_piece, &mut oracle, work)) {
            Err(Error::Invalid(_)) => Ok(None),
            other => other,
        }
    }
}

/// The ways to split that are right on the smallest positions of a pool.
pub(super) fn sound_splits(pool: &mut Pool) -> Result<Vec<Split>, Error> {
    let candidates = splits(&pool.question.family);
    if !pool.question.has_values || candidates.is_empty() {
        return Ok(Vec::new());
    }
    let mut small: Vec<Instance> = pool.solved.iter().map(|(instance, _)| instance.clone()).collect();
    small.retain(|instance| instance.entries.len() > 1);
    small.sort_by_key(|instance| pool.bulk(instance));
    small.truncate(TRIED);
    let Some(values) = pool.ask(&small, Detail::Value, pool.work.allowed() / 40)? else {
        return Ok(Vec::new());
    };
    let solved: Vec<(Instance, i64)> = small.into_iter().zip(values).collect();
    let mut sound = Vec::new();
    for split in candidates {
        if split.holds(pool, &solved)? {
            sound.push(split);
        }
    }
    Ok(sound)
}

/// Where an entry by itself matters only at some places, as on a staircase: the step that picks those.
pub(super) fn stride(pool: &mut Pool) -> Result<Option<Step>, Error> {
    let family = &pool.question.family;
    if family.structure != Structure::Array || family.entries.first != 0 || !pool.question.has_values {
        return Ok(None);
    }
    let parameters = &pool.solved[0].0.parameters;
    let lone = |place| Split::EntriesByPlace(End::Left).alone(family, parameters, &[place, 1]);
    let positions: Vec<Instance> = (0..PLACES as i64).map(lone).collect();
    let Some(values) = pool.ask(&positions, Detail::Winner, pool.work.allowed() / 200)? else {
        return Ok(None);
    };
    let matters: Vec<u8> = values.iter().map(|&value| u8::from(value > 0)).collect();
    let repetition = grundy_core::repetitions(&matters, PLACES - LONGEST_STRIDE).next();
    let Some(period) = repetition.filter(|found| found.preperiod == 0).map(|found| found.period) else {
        return Ok(None);
    };
    let residues = (0..period).map(|place| u16::from(matters[place]) << place).sum();
    Ok(Some(Step::Every(Stride { period: period as u8, residues })))
}

/// The pieces of a split, as the source of a table of integers.
struct Pieces<'a> {
    split: Split,
    family: &'a Family,
    question: &'a Question,
    /// A position that meets the conditions. With other parameters, it tells whether those do.
    witness: Instance,
    oracle: &'a mut dyn ShapedOracle,
}

impl Oracle for Pieces<'_> {
    fn table(&mut self, last: &[u64], meter: &Meter) -> Result<Vec<i64>, Error> {
        let sides = || self.question.axes.iter().zip(last).map(|(axis, &last)| axis.first..=last);
        let count = sides().fold(1u64, |count, side| count.saturating_mul(side.end() - side.start() + 1));
        Ticker::new(meter).spend(count.saturating_mul(10 * STEPS_PER_ENTRY))?;
        let mut points = vec![Vec::new()];
        for side in sides() {
            let longer = |point: &Vec<u64>| {
                side.clone().map(|next| [&point[..], &[next]].concat()).collect::<Vec<_>>()
            };
            points = points.iter().flat_map(longer).collect();
        }
        self.scattered(&points, false, meter)
    }

    fn scattered(&mut self, points: &[Vec<u64>], _: bool, meter: &Meter) -> Result<Vec<i64>, Error> {
        let mut ticker = Ticker::new(meter);
        let mut pieces = Vec::new();
        for point in points {
            let point: Vec<i64> = point.iter().map(|&coordinate| coordinate as i64).collect();
            let (parameters, piece) = point.split_at(self.family.parameters.len());
            // A piece that is too long to solve is stopped here, before it is made.
            ticker.spend(self.split.length(piece).saturating_mul(STEPS_PER_ENTRY))?;
            pieces.push(self.split.alone(self.family, parameters, piece));
        }
        let mut kept = vec![true; pieces.len()];
        if !self.question.conditions.is_empty() {
            let like =
                |piece: &Instance| Instance { parameters: piece.parameters.clone(), ..self.witness.clone() };
            kept = self.oracle.keeps(&pieces.iter().map(like).collect::<Vec<_>>(), meter)?;
        }
        let mut is_kept = kept.iter();
        pieces.retain(|_| is_kept.next() == Some(&true));
        let mut values = Vec::new();
        self.oracle.solve(&pieces, Detail::Value, meter, &mut values)?;
        let mut values = values.into_iter();
        Ok(kept
            .iter()
            .map(|&is_kept| if is_kept { values.next().unwrap_or(MISSING) } else { MISSING })
            .collect())
    }
}
