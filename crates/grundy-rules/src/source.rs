//! The text of a rules file, and places in it.

use std::ops::Range;
use std::sync::Arc;

use grundy_core::number::bytes;

use crate::{Diagnostic, limits};

/// A named text with `\n` for every line ending.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: a path, or the flag that it was typed after.
    pub name: String,
    /// The text.
    pub text: String,
}

impl Source {
    /// Takes a text that is within the size limit.
    pub fn new(name: &str, text: &str) -> Result<Arc<Self>, Diagnostic> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if text.len() > limits::FILE_BYTES {
            return Err(too_large(name));
        }
        Ok(Arc::new(Self { name: name.to_owned(), text }))
    }

    /// Decodes a file as editors save it: UTF-8, or UTF-16 with or without a byte order mark.
    ///
    /// Other bytes become U+FFFD. That is harmless in comments and docstrings, where a legacy
    /// encoding shows, and a syntax error anywhere else.
    pub fn decode(name: &str, file: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        if file.len() > Self::MOST_BYTES_TO_READ - 1 {
            return Err(too_large(name));
        }
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            String::from_utf16_lossy(&file.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
        };
        let text = match file {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
            _ => String::from_utf8_lossy(file).into_owned(),
        };
        if text.contains('\0') {
            return Err(Diagnostic::new(
                format!("{name} is not a text file"),
                "save the rules as plain UTF-8 text",
            ));
        }
        // DOS tools end a text file with Ctrl-Z.
        Self::new(name, text.trim_end_matches('\u{1a}'))
    }

    /// Reading this much of a file is enough to decode it or to know that it is too large.
    pub const MOST_BYTES_TO_READ: usize = 4 * limits::FILE_BYTES + 4;

    /// The line and column of a byte offset, both from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        (before.matches('\n').count() + 1, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
    }
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::new(
        format!("{name} is too large: the limit for rules is {}", bytes(limits::FILE_BYTES as u64)),
        "compute long tables with a comprehension instead of listing them",
    )
}

/// Which text a [`Span`] lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    File,
    Formula,
}

/// A range of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub origin: Origin,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}
