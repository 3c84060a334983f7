//! A rules file as a game of numbered positions.

use std::cell::RefCell;
use std::sync::Arc;

use grundy_core::numbered::Id;
use grundy_core::{Exhausted, Flow, ImpartialGame, Meter, Moves, Stop};

use super::Play;
use super::compiled::{self, Compiled};
use super::interner::Interner;
use crate::error::Fault;
use crate::eval::Event;
use crate::jit::{Listed, Listing, Record};
use crate::lower::GAIN;
use crate::position::code;
use crate::slow::Slow;
use crate::{Coordinate, Position, Rules};

/// Where `yield []` leads, in the kinds of play that have no sums. It has no moves.
pub(super) const NOTHING: Id = 0;
/// Positions of further shapes go to the evaluator.
const MOST_SHAPES: usize = 24;

pub(super) struct Interned<'r> {
    rules: &'r Rules,
    play: Play,
    meter: Meter,
    pub slow: Slow<'r>,
    interner: RefCell<Interner>,
    listings: RefCell<Vec<(Arc<Compiled>, Option<Listing>)>>,
}

impl<'r> Interned<'r> {
    pub fn new(rules: &'r Rules, play: Play, meter: &Meter) -> Result<Self, Exhausted> {
        let mut interner = Interner::new(meter);
        interner.id(&[u8::MAX])?;
        Ok(Self {
            rules,
            play,
            meter: meter.clone(),
            slow: Slow::new(rules, meter),
            interner: interner.into(),
            listings: RefCell::default(),
        })
    }

    pub fn len(&self) -> usize {
        self.interner.borrow().len()
    }

    pub fn id(&self, position: &Position) -> Result<Id, Exhausted> {
        let mut bytes = Vec::new();
        position.coordinates().iter().for_each(|coordinate| code::encode(coordinate, &mut bytes));
        self.intern(&mut bytes)
    }

    /// The number of the position whose coordinates have these codes.
    #[inline]
    fn intern(&self, bytes: &mut Vec<u8>) -> Result<Id, Exhausted> {
        bytes.push(code::CLOSE);
        let id = self.interner.borrow_mut().id(bytes);
        bytes.clear();
        id
    }

    fn coordinates(&self, id: Id) -> Vec<Coordinate> {
        code::decode(&mut self.interner.borrow().code(id))
    }

    pub fn position(&self, id: Id) -> Position {
        Position::new(self.coordinates(id))
    }

    /// Lists moves by machine code, as far as that goes.
    fn list_compiled(&self, id: Id, sink: &mut Sink<impl Moves<Id>>) -> Result<Listed, Stop> {
        let (signature, mut arguments) = (self.rules.module.signature(), self.coordinates(id));
        if signature.is_variadic {
            let rest = arguments.split_off(signature.named());
            arguments.push(Coordinate::Tuple(rest));
        }
        let (mut listings, mut words) = (self.listings.borrow_mut(), Vec::with_capacity(64));
        let mut fits = |(compiled, listing): &mut (Arc<Compiled>, Option<Listing>)| {
            let Some(listing) = listing else { return false };
            words.clear();
            listing.reset();
            arguments
                .iter()
                .zip(&compiled.arguments)
                .all(|(value, shape)| compiled::load(value, shape, listing, &mut words).is_some())
        };
        let found = listings.iter_mut().position(&mut fits).or_else(|| {
            let shapes: Vec<_> = arguments.iter().map(compiled::shape_of).collect::<Option<_>>()?;
            if listings.len() == MOST_SHAPES
                || listings.iter().any(|(compiled, _)| compiled.arguments == shapes)
            {
                return None;
            }
            let compiled = self.rules.compiled_for(shapes);
            let listing = compiled
                .code
                .as_ref()
                .inspect_err(|why| self.meter.note(why))
                .ok()
                .map(|(lister, _)| Listing::new(lister, &self.meter));
            fits(listings.push_mut((compiled, listing))).then(|| listings.len() - 1)
        });
        // The code takes its parameters for coordinates, which are never negative.
        let Some((compiled, Some(listing))) =
            found.filter(|_| words.iter().all(|&word| word >= 0)).map(|at| &mut listings[at])
        else {
            return Ok(Listed::GaveUp);
        };
        let (shapes, mut bytes, mut is_odd) =
            (compiled.code.as_ref().map_or(&[][..], |(_, shapes)| shapes), Vec::with_capacity(64), false);
        let listed = listing.run(bytemuck::cast_slice(&words), |records, heap, steps| {
            let mut records: &[i64] = bytemuck::cast_slice(records);
            while let [kind, rest @ ..] = records {
                records = match (*kind as u64, rest) {
                    (Record::END_SUM, _) => sink.end().map(|()| rest)?,
                    (_, [GAIN, gain, rest @ ..]) => sink.gain(*gain).map(|()| rest)?,
                    (kind, _) => {
                        let (shape, words) = (&shapes[rest[0] as usize], &rest[1..]);
                        let (arity, is_natural) = compiled::encode_items(shape, words, heap, &mut bytes);
                        is_odd = !is_natural || !signature.takes(arity);
                        if is_odd {
                            return Err(Stop::Enough);
                        }
                        sink.part(self.intern(&mut bytes)?)?;
                        if kind == Record::MOVE {
                            sink.end()?;
                        }
                        &words[shape.words()..]
                    }
                };
            }
            sink.moves.work(steps)
        });
        if is_odd { Ok(Listed::GaveUp) } else { listed }
    }

    fn list(&self, id: Id, sink: &mut Sink<impl Moves<Id>>) -> Flow {
        if !self.rules.is_foreign()
            && let Listed::All = self.list_compiled(id, sink)?
        {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let steps = self.slow.run(&self.position(id), sink.events, &mut |event| {
            match event {
                Event::Gain(gain, _) => return sink.gain(gain),
                Event::End(_) => return sink.end(),
                Event::Integers(integers) => _ = code::integers(bytemuck::cast_slice(integers), &mut bytes),
                Event::Coded(code) => bytes.extend(code),
            }
            sink.part(self.intern(&mut bytes)?)
        })?;
        sink.moves.work(steps)
    }
}

impl ImpartialGame for Interned<'_> {
    type Position = Id;

    fn moves(&self, &id: &Id, moves: &mut impl Moves<Id>) -> Flow {
        let mut sink = Sink { moves, play: self.play, events: 0, only: None, gain: 0, is_refused: false };
        let listed = if id == NOTHING { Ok(()) } else { self.list(id, &mut sink) };
        if !sink.is_refused {
            return listed;
        }
        let (position, mut parts) = (self.position(id), 0);
        if sink.only.is_none() {
            return Err(self.slow.unscored(
                self.slow.place_of(&position, |event| matches!(event, Event::Gain(..))),
                &position,
            ));
        }
        let place = self.slow.place_of(&position, |event| {
            parts =
                if let Event::End(_) = event { 0 } else { parts + usize::from(event.position().is_some()) };
            parts > 1
        });
        let (text, help) = self.play.refusal_of_sums();
        Err(self
            .slow
            .failure(*Fault::new(place, format!("this is a move to a sum, and {text}"), help), &position))
    }
}

/// Passes on moves as this kind of play has them.
struct Sink<'a, M> {
    moves: &'a mut M,
    play: Play,
    /// How many it has taken.
    events: u64,
    /// Where there are no sums: the position and the gain of the move so far.
    only: Option<Id>,
    gain: i64,
    /// Whether it has met a gain or a sum that this kind of play does not have.
    is_refused: bool,
}

impl<M: Moves<Id>> Sink<'_, M> {
    fn allow(&mut self, is_allowed: bool) -> Flow {
        self.events += 1;
        self.is_refused = !is_allowed;
        if is_allowed { Ok(()) } else { Err(Stop::Enough) }
    }

    fn gain(&mut self, gain: i64) -> Flow {
        self.gain = gain;
        self.allow(self.play == Play::Scoring)
    }

    #[inline]
    fn part(&mut self, id: Id) -> Flow {
        if self.play == Play::Finite {
            self.events += 1;
            return self.moves.part(id);
        }
        let is_first = self.only.replace(id).is_none();
        self.allow(is_first)
    }

    #[inline]
    fn end(&mut self) -> Flow {
        self.events += 1;
        if self.play == Play::Scoring {
            self.moves.gain(std::mem::take(&mut self.gain))?;
        }
        if self.play != Play::Finite {
            self.moves.part(self.only.take().unwrap_or(NOTHING))?;
        }
        self.moves.end_sum()
    }
}
