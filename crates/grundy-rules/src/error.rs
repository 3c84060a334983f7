//! Errors, each with its place and what to do about it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use grundy_core::Exhausted;

use crate::source::{Source, Span};

/// Why rules could not be loaded or solved.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// They are wrong.
    #[error(transparent)]
    Invalid(#[from] Diagnostic),
    /// The budget ran out.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// A message for the author of a rules file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// What happened.
    pub message: String,
    /// What to do.
    pub help: String,
    /// Where: a text, and a range of its bytes.
    pub place: Option<(Arc<Source>, Range<usize>)>,
}

impl Diagnostic {
    pub(crate) fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), place: None }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((source, range)) = &self.place {
            write!(f, "{}:{}: ", source.name, source.line_and_column(range.start).0)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// A [`Diagnostic`] that has not met its text yet.
#[derive(Debug)]
pub(crate) struct Fault {
    pub span: Span,
    pub message: String,
    pub help: String,
}

impl Fault {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Box<Self> {
        Box::new(Self { span, message: message.into(), help: help.into() })
    }

    pub fn in_source(self, source: &Arc<Source>) -> Diagnostic {
        Diagnostic {
            message: self.message,
            help: self.help,
            place: Some((source.clone(), self.span.range())),
        }
    }
}

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let scored =
        candidates.into_iter().map(|other| (strsim::osa_distance(&lower, &other.to_lowercase()), other));
    scored.min().filter(|&(distance, _)| distance <= (word.len() + 1) / 3).map(|(_, other)| other)
}
