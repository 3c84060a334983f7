//! Places in the text of a rules file.

use std::ops::Range;

/// Which text a [`Span`] lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The rules file.
    File,
    /// An expression of a request.
    Formula,
    /// The compiled forms of the library.
    Prelude,
}

/// A range of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The text that the bytes lie in.
    pub origin: Origin,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
