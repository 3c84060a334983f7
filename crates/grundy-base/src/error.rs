//! Why a request has no answer.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::{Exhausted, OptionName, Phrase, Source, Wording};

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game, its rules or the request is wrong. [`Message::kind`] tells how.
    #[error(transparent)]
    Invalid(#[from] Message),
    /// The budget ran out, or the request was cancelled.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

impl Error {
    #[doc(hidden)]
    pub fn invalid(text: impl Into<Phrase>, help: impl Into<Phrase>) -> Self {
        Message::new(text, help).into()
    }
}

/// The mistakes that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rules could not be loaded: they are outside the language, or their top level fails.
    InvalidRules,
    /// The rules failed at a position, as by an overflow or a division by zero.
    RulesFailed,
    /// A move leads to a position with a negative coordinate.
    NegativeCoordinate,
    /// Play can go round, and endless play was not declared a draw.
    Cycle,
    /// The rules or the request need another kind of play, as a move with points does.
    WrongPlay,
    /// The request is for take-and-break games, and this game is not seen to be one.
    NotTakeAndBreak,
    /// The checkpoint cannot be used.
    Checkpoint,
    /// Any other. Later releases may give some of these a kind of their own.
    Other,
}

/// Something that the author of a game or a request should know. It displays as `file:line: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    kind: ErrorKind,
    text: Phrase,
    help: Phrase,
    place: Option<(Arc<Source>, Range<usize>)>,
    position: Option<Arc<dyn AnyPosition>>,
}

/// A position of a type that only the crates above this one know.
trait AnyPosition: Any + fmt::Debug + Send + Sync + RefUnwindSafe {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<P: Any + Eq + fmt::Debug + Send + Sync + RefUnwindSafe> AnyPosition for P {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl PartialEq for dyn AnyPosition {
    fn eq(&self, other: &Self) -> bool {
        self.equals(other)
    }
}

impl Eq for dyn AnyPosition {}

/// A stretch of a file, or of an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The name of the file, or of the option that gave the expression.
    pub name: &'a str,
    /// Its whole text, with `\n` for each line ending.
    pub source: &'a str,
    /// The bytes of `source` that are meant.
    pub span: Range<usize>,
    /// The line that they start on, from 1.
    pub line: usize,
    /// The character of that line that they start at, from 1.
    pub column: usize,
    option: Option<OptionName>,
}

impl<'a> Place<'a> {
    /// Its [`name`](Self::name) in the words of a front end.
    #[doc(hidden)]
    pub fn worded_name(&self, wording: Wording) -> &'a str {
        self.option.map_or(self.name, wording)
    }
}

impl Message {
    #[doc(hidden)]
    pub fn new(text: impl Into<Phrase>, help: impl Into<Phrase>) -> Self {
        let parts = Parts {
            kind: ErrorKind::Other,
            text: text.into(),
            help: help.into(),
            place: None,
            position: None,
        };
        Self(Box::new(parts))
    }

    #[doc(hidden)]
    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    #[doc(hidden)]
    pub fn at(mut self, source: &Arc<Source>, span: Range<usize>) -> Self {
        self.0.place = Some((source.clone(), span));
        self
    }

    #[doc(hidden)]
    pub fn at_position(mut self, position: impl Any + Eq + fmt::Debug + Send + Sync + RefUnwindSafe) -> Self {
        self.0.position = Some(Arc::new(position));
        self
    }

    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<Phrase>) -> Self {
        self.0.help = help.into();
        self
    }

    #[doc(hidden)]
    pub fn with_more_help(mut self, more: &str) -> Self {
        self.0.help.push(format!("; {more}"));
        self
    }

    /// What happened, and what to do about it, in the words of a front end.
    #[doc(hidden)]
    pub fn worded(&self, wording: Wording) -> (String, String) {
        (self.0.text.worded(wording), self.0.help.worded(wording))
    }

    /// What sort of mistake it is about.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What happened.
    pub fn text(&self) -> &str {
        self.0.text.as_str()
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        self.0.help.as_str()
    }

    /// Where, if it is in a text.
    pub fn place(&self) -> Option<Place<'_>> {
        let (source, span) = self.0.place.as_ref()?;
        let (line, column) = source.line_and_column(span.start);
        let Source { name, text, option } = &**source;
        Some(Place { name, source: text, span: span.clone(), line, column, option: *option })
    }

    /// The position whose moves were being listed, if there is one. `P` is `grundy::Position`.
    pub fn position<P: Any>(&self) -> Option<&P> {
        let position: &dyn Any = self.0.position.as_deref()?;
        position.downcast_ref()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{}:{}: ", place.name, place.line)?;
        }
        f.write_str(self.text())
    }
}

impl std::error::Error for Message {}
