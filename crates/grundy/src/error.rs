//! Why a request has no answer.

use std::fmt;
use std::ops::Range;

use grundy_core::Exhausted;
use grundy_core::number::NumberError;
use grundy_rules::Diagnostic;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game, its rules or the request is wrong.
    #[error(transparent)]
    Invalid(Message),
    /// The budget ran out, or the request was cancelled.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Invalid(Message(Diagnostic { message: message.into(), help: help.into(), place: None }))
    }

    /// A bad number in `whole`, which is a `what`.
    pub(crate) fn number(error: &NumberError, what: &str, whole: &str, help: &str) -> Self {
        Self::invalid(format!("in the {what} `{whole}`: {error}"), help)
    }
}

/// Keeps the internal crates' errors out of the public `From` implementations.
pub(crate) trait Lift<T> {
    fn lift(self) -> Result<T, Error>;
}

impl<T, E: Into<grundy_rules::Error>> Lift<T> for Result<T, E> {
    fn lift(self) -> Result<T, Error> {
        self.map_err(|error| match error.into() {
            grundy_rules::Error::Invalid(diagnostic) => Error::Invalid(Message(diagnostic)),
            grundy_rules::Error::Exhausted(error) => Error::Exhausted(error),
        })
    }
}

/// Something that the author of a game or a request should know. It displays as `file:line: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(pub(crate) Diagnostic);

/// A stretch of a rules file, or of an expression.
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
    /// What happened.
    pub fn text(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.0.help
    }

    /// Where, if it is in a text.
    pub fn place(&self) -> Option<Place<'_>> {
        self.0.place.as_ref().map(|(source, span)| {
            let (line, column) = source.line_and_column(span.start);
            Place { name: &source.name, source: &source.text, span: span.clone(), line, column }
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Message {}
