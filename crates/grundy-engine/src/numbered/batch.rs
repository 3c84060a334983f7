//! The moves that compiled code has reported, on their way to numbers.

use std::cell::RefCell;

use grundy_core::numbered::Id;
use grundy_core::{Flow, Moves};
use grundy_ir::{GAIN, Shape};
use grundy_lang::position::code;
use multiversion::multiversion;

use super::compiled;
use super::interner::{Hash, Interner};
use super::sink::Sink;
use crate::jit::Record;

enum Event {
    Gain(i64),
    /// Where its code ends among the bytes.
    Part(usize, Hash),
    End,
}

/// Whether each option of some records was a position.
#[derive(PartialEq)]
pub(super) enum Read {
    All,
    /// The events stop before an option that is none.
    UpToAMistake,
}

/// All the options of a batch are encoded before any is looked up, so that their misses of the cache overlap.
#[derive(Default)]
pub(super) struct Batch {
    events: Vec<Event>,
    bytes: Vec<u8>,
}

impl Batch {
    /// `takes` tells whether the rules take so many coordinates.
    #[inline]
    pub fn read(
        &mut self,
        records: &[i64],
        heap: &[i64],
        shapes: &[Shape],
        takes: impl Fn(usize) -> bool,
        interner: &Interner,
    ) -> Read {
        #[multiversion(targets("x86_64+avx2"))]
        fn by_vectors(batch: &mut Batch, read: impl FnOnce(&mut Batch) -> Read) -> Read {
            read(batch)
        }
        by_vectors(
            self,
            #[inline(always)]
            |batch| batch.encode(records, heap, shapes, takes, interner),
        )
    }

    #[inline(always)]
    fn encode(
        &mut self,
        mut records: &[i64],
        heap: &[i64],
        shapes: &[Shape],
        takes: impl Fn(usize) -> bool,
        interner: &Interner,
    ) -> Read {
        self.events.clear();
        self.bytes.clear();
        while let [kind, rest @ ..] = records {
            records = match (*kind as u64, rest) {
                (Record::END_SUM, _) => {
                    self.events.push(Event::End);
                    rest
                }
                (_, [GAIN, gain, rest @ ..]) => {
                    self.events.push(Event::Gain(*gain));
                    rest
                }
                (kind, _) => {
                    let shape = &shapes[rest[0] as usize];
                    let words = &rest[1..];
                    let start = self.bytes.len();
                    let (arity, is_natural, used) =
                        compiled::encode_position(shape, words, heap, &mut self.bytes);
                    if !is_natural || !takes(arity) {
                        return Read::UpToAMistake;
                    }
                    self.bytes.push(code::CLOSE);
                    self.events.push(Event::Part(self.bytes.len(), interner.hash(&self.bytes[start..])));
                    if kind == Record::MOVE {
                        self.events.push(Event::End);
                    }
                    &words[used..]
                }
            };
        }
        Read::All
    }

    #[inline]
    pub fn deliver(&self, interner: &RefCell<Interner>, sink: &mut Sink<impl Moves<Id>>) -> Flow {
        for event in &self.events {
            if let Event::Part(_, hash) = event {
                interner.borrow().expect(*hash);
            }
        }
        let mut start = 0;
        for event in &self.events {
            match *event {
                Event::Gain(gain) => sink.gain(gain)?,
                Event::End => sink.end()?,
                Event::Part(end, hash) => {
                    let id = interner.borrow_mut().id_of_hashed(&self.bytes[start..end], hash)?;
                    sink.part(id)?;
                    start = end;
                }
            }
        }
        Ok(())
    }
}
