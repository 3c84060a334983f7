//! Text as people save and type it.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use crate::number::bytes;
use crate::{Budget, Error, Message, OptionName, Phrase, Tally};

/// A named text with `\n` for every line ending.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it: a path, or the Rust name of its option.
    pub name: String,
    /// The text.
    pub text: String,
    /// The option that it was typed for, if it is no file.
    pub option: Option<OptionName>,
}

impl Source {
    /// The size limit for boards, lists and other data.
    pub const MOST_DATA: usize = 1 << 30;

    /// Takes a text, whatever its line endings.
    pub fn new(name: &str, text: impl Into<String>) -> Arc<Self> {
        Self::with_plain_text(name, text.into(), None)
    }

    /// Takes the text of an option, such as the expression of a filter.
    pub fn typed_for(option: OptionName, text: impl Into<String>) -> Arc<Self> {
        Self::with_plain_text(option.in_rust(), text.into(), Some(option))
    }

    /// Its name, for a message.
    pub fn title(&self) -> Phrase {
        self.option.map_or_else(|| Phrase::from(&self.name), Phrase::from)
    }

    fn with_plain_text(name: &str, mut text: String, option: Option<OptionName>) -> Arc<Self> {
        let byte_order_marks = text.len() - text.trim_start_matches('\u{feff}').len();
        text.drain(..byte_order_marks);
        // DOS tools end a text file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        if text.contains('\r') {
            text = plain_line_ends(&text);
        }
        Arc::new(Self { name: name.to_owned(), text, option })
    }

    /// Reads a file of at most `limit` bytes: UTF-8, or what its byte order mark says.
    ///
    /// A byte that cannot be decoded becomes U+FFFD. A comment or a title may hold one, and readers
    /// refuse it elsewhere with [`Self::decoded`].
    pub fn read(name: &str, stream: impl Read, limit: usize) -> Result<Arc<Self>, Error> {
        Self::read_within(name, stream, limit, &Budget::default()).map(|(source, _)| source)
    }

    /// Like [`Self::read`], with a tally that holds the text and counts the rest of the reading.
    ///
    /// The tally's clock starts once the bytes are here, since a pipe may be slow through no fault of ours.
    pub fn read_within(
        name: &str,
        stream: impl Read,
        limit: usize,
        budget: &Budget,
    ) -> Result<(Arc<Self>, Tally), Error> {
        let file = read_bytes(name, stream, limit, &mut Tally::start(budget))?;
        let text = encoding_rs::UTF_8.decode(&file).0.into_owned();
        drop(file);
        if text.contains('\0') {
            return Err(not_text(name));
        }
        let source = Self::new(name, text);
        let mut tally = Tally::start(budget);
        tally.hold(source.text.len())?;
        Ok((source, tally))
    }

    /// Refuses `part`, which is a slice of this text, if it holds a byte that could not be decoded.
    pub fn decoded(self: &Arc<Self>, part: &str) -> Result<(), Message> {
        let Some((_, lost)) = part.match_indices(char::REPLACEMENT_CHARACTER).next() else {
            return Ok(());
        };
        let help = "save the file as UTF-8; it seems to be in a legacy encoding, such as Windows-1252";
        Err(Message::new("a byte here is not valid UTF-8", help).at(self, self.span(lost)))
    }

    /// Refuses `part` if it starts with what a spreadsheet writes for a failed formula, such as
    /// `#DIV/0!`. That would otherwise pass for a comment.
    pub fn no_error_cell(self: &Arc<Self>, part: &str) -> Result<(), Message> {
        let cell = part.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)).next().unwrap_or(part);
        let Some(code) = cell.strip_prefix('#') else { return Ok(()) };
        // Each language has its own codes, but all are in capitals.
        let is_code = code.contains(char::is_uppercase)
            && !code.contains(char::is_lowercase)
            && (code.ends_with(['!', '?']) || code.chars().nth(1) == Some('/') || code == "NV");
        let is_too_narrow = code.len() > 1
            && code.bytes().all(|byte| byte == b'#')
            && part[cell.len()..].starts_with([',', ';']);
        if !is_code && !is_too_narrow {
            return Ok(());
        }
        let text = format!("{} is a spreadsheet's error, and no value", quoted(cell));
        Err(self.blame(cell, text, "correct the cell; if this is a comment, put a space after the #"))
    }

    /// The line and column of a byte offset, both from 1.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        (line, column)
    }

    /// A message about `part`, which is a slice of this text. If a byte of it could not be decoded,
    /// that is the cause, and the message says so instead.
    pub fn blame(self: &Arc<Self>, part: &str, text: impl Into<Phrase>, help: impl Into<Phrase>) -> Message {
        match self.decoded(part) {
            Ok(()) => Message::new(text, help).at(self, self.span(part)),
            Err(cause) => cause,
        }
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

fn read_bytes(name: &str, mut stream: impl Read, limit: usize, tally: &mut Tally) -> Result<Vec<u8>, Error> {
    const CHUNK: u64 = 1 << 16;
    let mut file = Vec::new();
    loop {
        let count = stream.by_ref().take(CHUNK).read_to_end(&mut file);
        let count = count
            .map_err(|error| Error::invalid(format!("cannot read {name}: {error}"), "give a text file"))?;
        // A look at the start spares reading a device, or a large binary file, up to the limit.
        if file.len() == count && file.windows(3).any(|run| run == [0; 3]) {
            return Err(not_text(name));
        }
        if file.len() > limit {
            let text = format!("{name} is too large: the limit is {}", bytes(limit as u64));
            return Err(Error::invalid(text, "check that it is the right file"));
        }
        // Decoding makes a copy.
        tally.hold(2 * count)?;
        if (count as u64) < CHUNK {
            return Ok(file);
        }
    }
}

fn not_text(name: &str) -> Error {
    let help = "save it as plain UTF-8 text; UTF-16 is read only after a byte order mark";
    Error::invalid(format!("{name} is not a text file"), help)
}

/// A file that was converted to CRLF twice has CR CR LF, which is still one line ending.
fn plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.split('\n') {
        for piece in line.trim_end_matches('\r').split('\r') {
            plain.extend([piece, "\n"]);
        }
    }
    plain.pop();
    plain
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let scored =
        candidates.into_iter().map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    let (distance, best) = scored.min()?;
    let most_edits = (word.len() + 1) / 3;
    if distance <= most_edits { Some(best) } else { None }
}

/// A piece of the user's text, short enough to stand in a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("`{}...`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
