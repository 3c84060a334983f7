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

    /// Like [`load`](Self::load), straight from the code of a position. It succeeds only where each argument is a
    /// small integer or a sequence of those. With a `*` parameter, the last has no tag of its own.
    #[inline]
    pub fn load_flat(&mut self, mut bytes: &[u8], is_variadic: bool, words: &mut Vec<i64>) -> Option<()> {
        let listing = self.listing.as_mut()?;
        words.clear();
        listing.reset();
        let arguments = &self.compiled.arguments;
        for (place, shape) in arguments.iter().enumerate() {
            if *shape == Shape::Int {
                words.push(code::small_integers(&mut bytes, 1).next()?);
                continue;
            }
            let is_starred = is_variadic && place + 1 == arguments.len();
            let tag = flat_tag(shape)?;
            if !is_starred {
                bytes = bytes.strip_prefix(&[tag])?;
            }
            let items = code::small_integers(&mut bytes, usize::MAX);
            let len = items.len() as i64;
            words.extend([listing.store(items)?, len]);
            if !is_starred {
                bytes = bytes.strip_prefix(&[code::CLOSE])?;
            }
        }
        if bytes == [code::CLOSE] { Some(()) } else { None }
    }
}

fn tag(kind: Kind) -> u8 {
    match kind {
        Kind::Text => code::TEXT,
        Kind::Tuple => code::TUPLE,
        _ => code::SET,
    }
}

/// The tag of a sequence of integers in the heap.
#[inline(always)]
fn flat_tag(shape: &Shape) -> Option<u8> {
    match shape {
        Shape::Stored(kind, item) if matches!(**item, Shape::Int) => Some(tag(*kind)),
        _ => None,
    }
}

/// Like [`encode_items`], with a short way for the usual positions: integers, and sequences of them. Also returns how
/// many words the shape has.
#[inline(always)]
pub(super) fn encode_position(
    shape: &Shape,
    words: &[i64],
    heap: &[i64],
    out: &mut Vec<u8>,
) -> (usize, bool, usize) {
    let stored =
        |words: &[i64]| if words[1] == 0 { &[] } else { &heap[words[0] as usize..][..words[1] as usize] };
    if flat_tag(shape).is_some() {
        return (words[1] as usize, code::integers(stored(words), out), 2);
    }
    let is_flat = |item: &Shape| matches!(item, Shape::Int) || flat_tag(item).is_some();
    let items = match shape {
        Shape::Fixed(_, items) if items.iter().all(is_flat) => items,
        _ => {
            let (arity, is_natural) = encode_items(shape, words, heap, out);
            return (arity, is_natural, shape.words());
        }
    };
    let mut is_natural = true;
    let mut used = 0;
    for item in items {
        if let Some(tag) = flat_tag(item) {
            out.push(tag);
            code::integers(stored(&words[used..]), out);
            out.push(code::CLOSE);
            used += 2;
        } else {
            is_natural &= words[used] >= 0;
            code::integer(words[used], out);
            used += 1;
        }
    }
    (items.len(), is_natural, used)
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
            let set = sequence(Kind::FrozenSet, items.iter().map(shape_in_a_set).collect::<Option<_>>()?);
            if !set.has_ordered_keys() {
                return None;
            }
            set
        }
        _ => return None,
    })
}

/// A short tuple in a set is most likely a cell of a board, so all the others have its length too.
fn shape_in_a_set(value: &Coordinate) -> Option<Shape> {
    match value {
        Coordinate::Tuple(items)
            if items.len() <= 4 && items.iter().all(|item| matches!(item, Coordinate::Integer(_))) =>
        {
            Some(Shape::Fixed(Kind::Tuple, vec![Shape::Int; items.len()]))
        }
        _ => shape_of(value),
    }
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
            let at = listing.store(words[start..].iter().copied())?;
            words.splice(start.., [at, len as i64]);
        }
        _ => {}
    }
    Some(())
}

/// Appends the codes of the items of a sequence. Returns their number, and whether none is a negative integer.
fn encode_items(shape: &Shape, words: &[i64], heap: &[i64], out: &mut Vec<u8>) -> (usize, bool) {
    let mut is_natural = true;
    let mut item = |shape: &Shape, words: &[i64]| match shape.kind() {
        None => {
            is_natural &= words[0] >= 0;
            code::integer(words[0], out);
        }
        Some(kind) => {
            out.push(tag(kind));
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
