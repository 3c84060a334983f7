//! An expression from the command line that gives a position, as in `--at s,s,s,s`.

use std::sync::Arc;

use grundy_core::Meter;

use crate::error::Fault;
use crate::eval::Evaluator;
use crate::rules::unwound;
use crate::source::{Origin, Span};
use crate::tree::Function;
use crate::{Error, Message, Rules, Source, check};

/// An expression that may use the constants and helpers of a rules file.
#[derive(Debug)]
pub struct Formula<'r> {
    rules: &'r Rules,
    source: Arc<Source>,
    function: Function,
    variables: Vec<String>,
}

impl<'r> Formula<'r> {
    /// Checks `text`. Its variables are `named`, and then every other name that the rules do not define.
    pub fn new(rules: &'r Rules, label: &str, text: &str, named: &[String]) -> Result<Self, Message> {
        let source = Source::new(label, with_powers(&Source::new(label, text.trim()))?);
        check::size(&source)?;
        let (function, variables) =
            check::formula(&rules.module.names, &source, named).map_err(|fault| fault.in_source(&source))?;
        Ok(Self { rules, source, function, variables })
    }

    /// The names of its variables.
    pub fn variables(&self) -> &[String] {
        &self.variables
    }

    /// A function that takes the values of the variables, and writes the position that they give.
    pub fn evaluator(&self, meter: &Meter) -> impl FnMut(&[u64], &mut [u64]) -> Result<(), Error> {
        let mut evaluator: Evaluator = self.rules.evaluator(meter);
        let span = Span { origin: Origin::Formula, start: 0, end: self.source.text.len() as u32 };
        move |values, position| {
            let locate = |mut fault: Fault| {
                for (name, value) in self.variables.iter().zip(values) {
                    fault.message += &format!(", at {name}={value}");
                }
                let source =
                    if fault.span.origin == Origin::Formula { &self.source } else { self.rules.source() };
                fault.in_source(source)
            };
            evaluator
                .position(&self.function, values, position, span)
                .map_err(|unwind| unwound(unwind, locate))
        }
    }
}

/// On the command line `10^6` is a number, while `a^b` is Python's xor. A `^` with a number on one
/// side only could be either, and is refused.
fn with_powers(source: &Arc<Source>) -> Result<String, Message> {
    let text = &source.text;
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_number =
        |word: Option<&str>| word.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let mut pieces = text.split('^');
    let mut before = pieces.next().unwrap_or_default();
    let (mut rewritten, mut at) = (before.to_owned(), before.len() as u32);
    for after in pieces {
        let sides = [
            before.trim_end().rsplit(|c| !is_word(c)).next(),
            after.trim_start().split(|c| !is_word(c)).next(),
        ];
        rewritten += match sides.map(is_number) {
            [true, true] => "**",
            [false, false] => "^",
            _ => {
                let span = Span { origin: Origin::Formula, start: at, end: at + 1 };
                let help = "write `**` for a power; for xor, put the number in brackets, as in `n^(1)`";
                return Err(Fault::new(span, "this `^` could be a power or an xor", help).in_source(source));
            }
        };
        rewritten += after;
        (before, at) = (after, at + 1 + after.len() as u32);
    }
    Ok(rewritten)
}
