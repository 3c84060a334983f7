//! An error on its way to the user.

use std::sync::Arc;

use grundy_base::{ErrorKind, Message, Phrase, Source};

use crate::source::Span;

/// A [`Message`] that has not met its text yet.
#[derive(Debug)]
pub struct Fault {
    pub(crate) kind: ErrorKind,
    pub(crate) span: Span,
    pub(crate) message: Phrase,
    pub(crate) help: Phrase,
}

impl Fault {
    /// What happened at a place, and what to do about it.
    pub fn new(span: Span, message: impl Into<Phrase>, help: impl Into<Phrase>) -> Box<Self> {
        Box::new(Self { kind: ErrorKind::Other, span, message: message.into(), help: help.into() })
    }

    /// Marks a mistake that callers tell apart from others.
    pub fn of_kind(mut self: Box<Self>, kind: ErrorKind) -> Box<Self> {
        self.kind = kind;
        self
    }

    /// The message, shown in the text that the span lies in.
    pub fn in_source(self, source: &Arc<Source>) -> Message {
        let span = self.span.range();
        self.without_place().at(source, span)
    }

    pub(crate) fn without_place(self) -> Message {
        Message::new(self.message, self.help).of_kind(self.kind)
    }
}
