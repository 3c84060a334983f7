//! Machine code for positions of any kind. The rules are compiled once for each shape of position that is met.

use std::sync::Arc;

use grundy_base::{Message, Meter};
use grundy_ir::Shape;
use grundy_lang::Coordinate;
use grundy_lang::kind::Kind;
use grundy_lang::position::code;

use crate::jit::{Lister, Listing};

/// The rules, for arguments of certain shapes.
pub(crate) struct Compiled {
    pub arguments: Vec<Shape>,
    /// The code and the shapes of the positions that it reports, or why there is none.
    pub code: Result<(Arc<Lister>, Vec<Shape>), Message>,
}

/// The rules for arguments of certain shapes, with one solver's room to run them in.
pub(super) struct Variant {
    pub compiled: Arc<Compiled>,
    /// `None` if the rules have no machine code for these shapes.
    pub listing: Option<Listing>,
}

impl Variant {
    pub fn new(compiled: Arc<Compiled>, meter: &Meter) -> Self {
        let listing = match &compiled.code {
            Ok((lister, _)) => Some(Listing::new(lister, meter)),
            Err(why) => {
                meter.note(why);
                None
            }
        };
        Self { compiled, listing }
    }

    /// Resets the listing, puts the arguments' sequences in its heap, and sets `words` to the arguments' words.
    /// Returns false if there is no code, or the arguments have other shapes.
    pub fn load(&mut self, arguments: &[Coordinate], words: &mut Vec<i64>) -> bool {
        let Some(listing) = &mut self.listing else { return false };
        words.clear();
        listing.reset();
        let mut shaped = arguments.iter().zip(&self.compiled.arguments);
        shaped.all(|(value, shape)| load(value, shape, listing, words).is_some())
    }
}

/// The shape that serves most values like this one, if compiled code can hold it.
pub(super) fn shape_of(value: &Coordinate) -> Option<Shape> {
    let sequence = |kind, items: Vec<Shape>| match Shape::join_all(items.iter().cloned()) {
        Some(item) => Shape::Stored(kind, Box::new(item)),
        None => Shape::Fixed(kind, items),
    };
    Some(match value {
        Coordinate::Integer(_) => Shape::Int,
        Coordinate::Text(_) => Shape::Stored(Kind::Text, Box::new(Shape::Int)),
        Coordinate::Tuple(items) => sequence(Kind::Tuple, items.iter().map(shape_of).collect::<Option<_>>()?),
        Coordinate::Set(items) => {
            let set = sequence(Kind::FrozenSet, items.iter().map(shape_of).collect::<Option<_>>()?);
            if !set.has_ordered_keys() {
                return None;
            }
            set
        }
        _ => return None,
    })
}

/// Appends the words of a value to `words`, and puts its sequences in the heap. Fails for another shape.
fn load(value: &Coordinate, shape: &Shape, listing: &mut Listing, words: &mut Vec<i64>) -> Option<()> {
    let start = words.len();
    let mut len = 0;
    let mut items = |items: &mut dyn Iterator<Item = &Coordinate>| {
        for item in items {
            let shape = match shape {
                Shape::Stored(_, item) => item,
                Shape::Fixed(_, items) => items.get(len)?,
                _ => return None,
            };
            load(item, shape, listing, words)?;
            len += 1;
        }
        Some(())
    };
    match (value, shape.kind()) {
        (&Coordinate::Integer(integer), _) if *shape == Shape::Int => words.push(integer),
        (Coordinate::Text(text), Some(Kind::Text)) => {
            words.extend(text.chars().map(|c| i64::from(u32::from(c))));
            len = words.len() - start;
        }
        (Coordinate::Tuple(tuple), Some(Kind::Tuple)) => items(&mut tuple.iter())?,
        (Coordinate::Set(set), Some(Kind::FrozenSet)) => items(&mut set.iter())?,
        _ => return None,
    }
    match shape {
        Shape::Fixed(_, items) if items.len() != len => return None,
        Shape::Stored(..) => {
            let at = listing.store(&words[start..])?;
            words.splice(start.., [at, len as i64]);
        }
        _ => {}
    }
    Some(())
}

/// Appends the codes of the items of a sequence. Returns their number, and whether none is a negative integer.
pub(super) fn encode_items(shape: &Shape, words: &[i64], heap: &[i64], out: &mut Vec<u8>) -> (usize, bool) {
    let mut is_natural = true;
    let mut item = |shape: &Shape, words: &[i64]| match shape.kind() {
        None => {
            is_natural &= words[0] >= 0;
            code::integer(words[0], out);
        }
        Some(kind) => {
            out.push(match kind {
                Kind::Text => code::TEXT,
                Kind::Tuple => code::TUPLE,
                _ => code::SET,
            });
            encode_items(shape, words, heap, out);
            out.push(code::CLOSE);
        }
    };
    let len = match shape {
        Shape::Stored(_, inner) => {
            let at = words[0] as usize;
            let len = words[1] as usize;
            let stride = inner.words();
            let stored = if len == 0 { &[] } else { &heap[at..at + len * stride] };
            if **inner == Shape::Int {
                return (len, code::integers(stored, out));
            }
            (0..len).for_each(|index| item(inner, &stored[index * stride..]));
            len
        }
        Shape::Fixed(_, items) => {
            let mut rest = words;
            for shape in items {
                item(shape, rest);
                rest = &rest[shape.words()..];
            }
            items.len()
        }
        _ => 0,
    };
    (len, is_natural)
}
