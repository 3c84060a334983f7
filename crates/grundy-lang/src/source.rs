//! Places in the text of a rules file.

use std::ops::Range;
use std::sync::Arc;

use grundy_base::{Message, Source};
use ruff_python_ast::PySourceType;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;

/// Which text a [`Span`] lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    File,
    Formula,
    /// The compiled forms of the library.
    Prelude,
}

/// A range of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub origin: Origin,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Refuses a byte that could not be decoded, unless it is in a comment. All such bytes read alike, so
/// strings and names that differ would be equal.
pub fn check_decoded(source: &Arc<Source>) -> Result<(), Message> {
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
