//! A rules file as a game of numbered positions.

use std::cell::RefCell;
use std::sync::Arc;

use grundy_base::{ErrorKind, Exhausted, Meter, phrase};
use grundy_core::numbered::Id;
use grundy_core::{Flow, ImpartialGame, Moves, Play, Stop};
use grundy_ir::GAIN;
use grundy_lang::position::code;
use grundy_lang::{Coordinate, Event, Fault, Interpreter, Position};

use super::compiled::{self, Compiled};
use super::interner::Interner;
use crate::Rules;
use crate::jit::{Listed, Listing, Record};

/// Where `yield []` leads, in the kinds of play that have no sums. It has no moves.
pub(super) const NOTHING: Id = 0;
/// Positions of further shapes go to the evaluator.
const MOST_SHAPES: usize = 24;

pub(super) struct Interned<'r> {
    rules: &'r Rules,
    play: Play,
    meter: Meter,
    pub interpreter: Interpreter<'r>,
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
            interpreter: Interpreter::new(rules.file(), meter),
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
        let signature = self.rules.file().module().signature();
        let mut arguments = self.coordinates(id);
        if signature.is_variadic {
            let rest = arguments.split_off(signature.named());
            arguments.push(Coordinate::Tuple(rest));
        }
        let mut listings = self.listings.borrow_mut();
        let mut words = Vec::with_capacity(64);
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
        let shapes = compiled.code.as_ref().map_or(&[][..], |(_, shapes)| shapes);
        let mut bytes = Vec::with_capacity(64);
        let mut is_odd = false;
        let listed = listing.run(bytemuck::cast_slice(&words), |records, heap, steps| {
            let mut records: &[i64] = bytemuck::cast_slice(records);
            while let [kind, rest @ ..] = records {
                records = match (*kind as u64, rest) {
                    (Record::END_SUM, _) => sink.end().map(|()| rest)?,
                    (_, [GAIN, gain, rest @ ..]) => sink.gain(*gain).map(|()| rest)?,
                    (kind, _) => {
                        let shape = &shapes[rest[0] as usize];
                        let words = &rest[1..];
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
        if !self.rules.file().is_foreign()
            && let Listed::All = self.list_compiled(id, sink)?
        {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let steps = self.interpreter.run(&self.position(id), sink.events, &mut |event| {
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
        let position = self.position(id);
        let Some((reason, help)) = self.play.refusal_of_sums().filter(|_| sink.only.is_some()) else {
            let place = self.interpreter.place_of(&position, |event| matches!(event, Event::Gain(..)));
            return Err(self.interpreter.unscored(place, &position));
        };
        let mut parts = 0;
        let place = self.interpreter.place_of(&position, |event| {
            match event {
                Event::End(_) => parts = 0,
                Event::Gain(..) => {}
                Event::Integers(_) | Event::Coded(_) => parts += 1,
            }
            parts > 1
        });
        let fault = Fault::new(place, phrase!("this is a move to a sum, and ", reason), help);
        Err(self.interpreter.failure(*fault.of_kind(ErrorKind::WrongPlay), &position))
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
        if self.play.has_sums() {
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
        if !self.play.has_sums() {
            self.moves.part(self.only.take().unwrap_or(NOTHING))?;
        }
        self.moves.end_sum()
    }
}
