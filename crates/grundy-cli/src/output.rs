//! Standard output and standard error.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::failure::Outcome;

/// Writes to standard output through a buffer.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Writes a line to standard error.
pub(crate) fn remark(text: &str) {
    // There is nowhere left to report a failure to print.
    let _ = writeln!(io::stderr(), "{text}");
}

/// Whether standard output is a terminal that wants colour.
pub(crate) fn has_colour() -> bool {
    anstream::AutoStream::auto(io::stdout()).current_choice() != anstream::ColorChoice::Never
}

pub(crate) fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// The remark that an answer was not computed position by position.
pub(crate) fn by_law(proof: &str) -> String {
    format!("A law was found and used.\n{}", proved(proof))
}

/// An argument, with a line for each sentence.
pub(crate) fn proved(argument: &str) -> String {
    format!("Proved: {}.", argument.replace(". ", ".\n"))
}
