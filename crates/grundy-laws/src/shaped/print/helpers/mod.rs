//! The functions that emitted code may call, in each language. On 10^5 entries each takes n log n steps,
//! but for `inversions`, which takes a factor of log n more.

mod grids;
mod numbers;
mod sequences;
mod trees;

pub(super) use grids::*;
pub(super) use numbers::*;
pub(super) use sequences::*;
pub(super) use trees::*;

use crate::Language;

pub(crate) struct Helper {
    pub name: &'static str,
    /// What it gives, for the text of a law and for a comment.
    pub meaning: &'static str,
    /// Its definitions. One is empty where the language has words of its own.
    python: &'static str,
    cpp: &'static str,
    rust: &'static str,
    /// The helpers that it calls.
    pub needs: &'static [&'static Helper],
    /// The modules that its Python uses.
    pub imports: &'static [&'static str],
}

impl Helper {
    const PLAIN: Self =
        Self { name: "", meaning: "", python: "", cpp: "", rust: "", needs: &[], imports: &[] };

    /// Under a comment of its meaning.
    pub fn definition(&self, language: Language) -> String {
        let (mark, text) = match language {
            Language::Python => ("#", self.python),
            Language::Cpp => ("//", self.cpp),
            Language::Rust => ("//", self.rust),
        };
        if text.is_empty() {
            return String::new();
        }
        let (initial, rest) = self.meaning.split_at(1);
        format!("{mark} {}{rest}.{text}", initial.to_uppercase())
    }
}
