//! What surrounds Python's parser: its limits, its stack, its errors and its places.

use std::sync::Arc;

use grundy_base::{Message, Source};
use ruff_python_ast::PySourceType;
use ruff_python_ast::token::TokenKind;
use ruff_python_parser::ParseError;
use ruff_text_size::Ranged;

use crate::fault::Fault;
use crate::limits;
use crate::source::{Origin, Span};

/// Refuses a text that is too long to parse.
pub(crate) fn require_size(source: &Source) -> Result<(), Message> {
    if source.text.len() <= limits::FILE_BYTES {
        return Ok(());
    }
    let limit = grundy_base::number::bytes(limits::FILE_BYTES as u64);
    Err(Message::new(
        source.title().followed_by(format!(" is too large: the limit for rules is {limit}")),
        "compute long tables with a comprehension instead of listing them",
    ))
}

/// Runs `job` on a stack that can hold the parser's tree of `source` at its deepest. Ruff's parser
/// has no limit of its own, and its tree is dropped recursively.
pub(super) fn with_stack_for<T>(source: &Source, job: impl FnOnce() -> T) -> T {
    stacker::grow(stack_bytes(source), job)
}

pub(crate) fn stack_bytes(source: &Source) -> usize {
    (8 << 20) + 256 * source.text.len().min(limits::FILE_BYTES)
}

/// Refuses a byte that could not be decoded, unless it is in a comment. All such bytes read alike, so
/// strings and names that differ would be equal.
pub(super) fn require_decoded(source: &Arc<Source>) -> Result<(), Message> {
    if source.decoded(&source.text).is_ok() {
        return Ok(());
    }
    let parsed = ruff_python_parser::parse_unchecked_source(&source.text, PySourceType::Python);
    let mut code_start = 0;
    for comment in parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment) {
        source.decoded(&source.text[code_start..comment.start().to_usize()])?;
        code_start = comment.end().to_usize();
    }
    source.decoded(&source.text[code_start..])
}

pub(super) fn syntax_error(error: &ParseError, text: &str, origin: Origin) -> Box<Fault> {
    let mut span = span_of(&error.location, origin);
    let help = match text.get(span.start as usize..).and_then(|rest| rest.chars().next()) {
        Some(c) if !c.is_ascii() => {
            format!("U+{:04X} is not plain ASCII; retype this character", u32::from(c))
        }
        _ if error.error.to_string().contains("ndent") => {
            "indent each block evenly, with spaces or tabs alone".into()
        }
        _ => "rules are written in Python 3".to_owned(),
    };
    // A span that takes in the line's end would be drawn over two lines.
    if text.get(span.range()).is_some_and(|marked| marked.ends_with('\n')) {
        span.end -= 1;
    }
    let mut message = error.error.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    Fault::new(span, format!("syntax error: {message}"), help)
}

pub(super) fn span_of(node: &impl Ranged, origin: Origin) -> Span {
    Span { origin, start: node.start().into(), end: node.end().into() }
}
