//! An error on its way to the user.

use std::sync::Arc;

use grundy_core::{Message, Source};

use crate::source::Span;

/// A [`Message`] that has not met its text yet.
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

    pub fn in_source(self, source: &Arc<Source>) -> Message {
        Message::new(self.message, self.help).at(source, self.span.range())
    }
}
