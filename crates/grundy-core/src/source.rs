//! Text as people save and type it.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use crate::number::bytes;
use crate::{Error, Message};

/// A named text with `\n` for every line ending.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: a path, or the flag that it was typed after.
    pub name: String,
    /// The text.
    pub text: String,
}

impl Source {
    /// The size limit for boards, lists and other data.
    pub const MOST_DATA: usize = 1 << 30;

    /// Takes a text, whatever its line endings.
    pub fn new(name: &str, text: impl Into<String>) -> Arc<Self> {
        let mut text: String = text.into();
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        // DOS tools end a text file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        if text.contains('\r') {
            text = plain_line_ends(&text);
        }
        Arc::new(Self { name: name.to_owned(), text })
    }

    /// Reads a file of at most `limit` bytes as editors save it: UTF-8, or UTF-16 with or without a byte
    /// order mark.
    ///
    /// Other bytes become U+FFFD. That is harmless in comments and titles, where a legacy encoding
    /// shows, and an error anywhere else.
    pub fn read(name: &str, stream: impl Read, limit: usize) -> Result<Arc<Self>, Error> {
        let (mut stream, mut file) = (stream.take(1 << 12), Vec::new());
        let unreadable = |error| Error::invalid(format!("cannot read {name}: {error}"), "give a text file");
        let binary = || Error::invalid(format!("{name} is not a text file"), "save it as plain UTF-8 text");
        // A look at the start spares reading a device, or a large binary file, up to the limit.
        stream.read_to_end(&mut file).map_err(unreadable)?;
        if file.windows(3).any(|run| run == [0; 3]) && decode(file.clone()).contains('\0') {
            return Err(binary());
        }
        if stream.limit() == 0 {
            stream.set_limit(limit as u64);
            stream.read_to_end(&mut file).map_err(unreadable)?;
        }
        if file.len() > limit {
            let text = format!("{name} is too large: the limit is {}", bytes(limit as u64));
            return Err(Error::invalid(text, "check that it is the right file"));
        }
        let text = decode(file);
        if text.contains('\0') { Err(binary()) } else { Ok(Self::new(name, text)) }
    }

    /// The line and column of a byte offset, both from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        (before.matches('\n').count() + 1, before.chars().rev().take_while(|&c| c != '\n').count() + 1)
    }

    /// A message about `part`, which is a slice of this text.
    pub fn blame(self: &Arc<Self>, part: &str, text: impl Into<String>, help: impl Into<String>) -> Message {
        Message::new(text, help).at(self, self.span(part))
    }

    /// The empty slice after the last thing in the text, to blame for what is missing.
    pub fn end(&self) -> &str {
        let content = self.text.trim_end();
        &content[content.len()..]
    }

    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len());
        start..(start + part.len()).min(self.text.len())
    }
}

fn decode(file: Vec<u8>) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = file.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match file[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(file).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()),
    }
}

/// A file that was converted to CRLF twice has CR CR LF, which is still one line ending.
fn plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split('\n') {
        line.trim_end_matches('\r').split('\r').for_each(|piece| plain.extend([piece, "\n"]));
    }
    plain.pop();
    plain
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let scored =
        candidates.into_iter().map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    scored.min().filter(|&(distance, _)| distance <= (word.len() + 1) / 3).map(|(_, other)| other)
}

/// A piece of the user's text, short enough to stand in a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
