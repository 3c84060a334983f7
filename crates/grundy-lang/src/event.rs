//! How moves are reported, piece by piece.

use crate::position::{Position, code};
use crate::source::Span;

/// A piece of a move.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// The points that the next move scores.
    Gain(i64, Span),
    /// A position of a few integers.
    Integers(&'a [u64]),
    /// Any other position, as its [code].
    Coded(&'a [u8]),
    /// The move is complete. It was yielded at this place.
    End(Span),
}

impl Event<'_> {
    /// The position, if the event is one.
    pub fn position(self) -> Option<Position> {
        match self {
            Self::Integers(integers) => Some(integers.to_vec().into()),
            Self::Coded(mut bytes) => Some(Position::new(code::decode(&mut bytes))),
            Self::Gain(..) | Self::End(_) => None,
        }
    }
}
