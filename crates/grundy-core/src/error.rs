//! Why a request has no answer.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{Exhausted, Source};

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game, its rules or the request is wrong.
    #[error(transparent)]
    Invalid(#[from] Message),
    /// The budget ran out, or the request was cancelled.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

impl Error {
    #[doc(hidden)]
    pub fn invalid(text: impl Into<String>, help: impl Into<String>) -> Self {
        Message::new(text, help).into()
    }
}

/// Something that the author of a game or a request should know. It displays as `file:line: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    text: String,
    help: String,
    place: Option<(Arc<Source>, Range<usize>)>,
}

/// A stretch of a file, or of an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The name of the file.
    pub name: &'a str,
    /// Its whole text, with `\n` for each line ending.
    pub source: &'a str,
    /// The bytes of `source` that are meant.
    pub span: Range<usize>,
    /// The line that they start on, from 1.
    pub line: usize,
    /// The character of that line that they start at, from 1.
    pub column: usize,
}

impl Message {
    #[doc(hidden)]
    pub fn new(text: impl Into<String>, help: impl Into<String>) -> Self {
        Self { text: text.into(), help: help.into(), place: None }
    }

    #[doc(hidden)]
    pub fn at(self, source: &Arc<Source>, span: Range<usize>) -> Self {
        Self { place: Some((source.clone(), span)), ..self }
    }

    #[doc(hidden)]
    pub fn with_more_help(self, more: &str) -> Self {
        Self { help: format!("{}; {more}", self.help), ..self }
    }

    /// What happened.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// Where, if it is in a text.
    pub fn place(&self) -> Option<Place<'_>> {
        self.place.as_ref().map(|(source, span)| {
            let (line, column) = source.line_and_column(span.start);
            Place { name: &source.name, source: &source.text, span: span.clone(), line, column }
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{}:{}: ", place.name, place.line)?;
        }
        f.write_str(&self.text)
    }
}

impl std::error::Error for Message {}
