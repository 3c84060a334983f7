//! Reading inputs: TopCoder's arguments, and the plain numbers of other judges.

use std::io::Read;
use std::ops::RangeInclusive;
use std::sync::Arc;

use grundy_base::number::{self, counted, grouped};
use grundy_base::{Budget, Error, Message, Phrase, Source, quoted};

/// What is left of an input.
pub(crate) struct Reader<'a> {
    source: &'a Arc<Source>,
    rest: &'a str,
    /// The format, in a line.
    help: &'static str,
}

/// One argument of a TopCoder problem.
pub(crate) struct Argument<'a> {
    /// From its first character to its last.
    pub text: &'a str,
    pub is_bracketed: bool,
    pub items: Vec<&'a str>,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// The text of an input, if the budget has room for its words.
pub(crate) fn input(name: &str, stream: impl Read, budget: &Budget) -> Result<Arc<Source>, Error> {
    /// A word's slice, and its number.
    const WORD_BYTES: usize = 24;
    let (source, mut tally) = Source::read_within(name, stream, Source::MOST_DATA, budget)?;
    source.decoded(&source.text)?;
    for piece in source.text.as_bytes().chunks(1 << 16) {
        let is_gap = |byte: u8| byte <= b' ' || byte == b',' || byte == b';';
        let words = piece.array_windows().filter(|&&[a, b]| is_gap(a) && !is_gap(b)).count();
        tally.hold(words * WORD_BYTES)?;
        tally.ticker().spend(piece.len() as u64)?;
    }
    Ok(source)
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Arc<Source>, help: &'static str) -> Self {
        Self { source, rest: &source.text, help }
    }

    pub fn blame(&self, place: &str, text: impl Into<Phrase>) -> Message {
        self.source.blame(place, text, self.help)
    }

    fn start(&mut self, what: &str) -> Result<(), Message> {
        self.rest = self.rest.trim_start_matches(is_gap);
        if self.rest.is_empty() {
            Err(self.blame(self.source.end(), format!("the input ends before {what}")))
        } else {
            Ok(())
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    /// The next word, wherever the lines break.
    pub fn word(&mut self, what: &str) -> Result<&'a str, Message> {
        self.start(what)?;
        Ok(self.take(self.rest.find(is_gap).unwrap_or(self.rest.len())))
    }

    pub fn next(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Message> {
        let word = self.word(what)?;
        self.number(word, what, range)
    }

    pub fn number(&self, word: &str, what: &str, range: RangeInclusive<u64>) -> Result<u64, Message> {
        // `1-2` is a slip here, and no subtraction.
        let read = word.parse().or_else(|_| {
            if word.get(1..).is_some_and(|rest| rest.contains(['-', '+'])) {
                Err(number::NumberError::Malformed(word.to_owned()))
            } else {
                number::parse(word)
            }
        });
        match read {
            Ok(number) if range.contains(&number) => Ok(number),
            Err(number::NumberError::Malformed(_) | number::NumberError::Fraction(_)) => {
                Err(self.blame(word, format!("expected {what}, but {} is not a whole number", quoted(word))))
            }
            _ => {
                let least = grouped(*range.start());
                let most = grouped(*range.end());
                Err(self.blame(
                    word,
                    format!("{what} must be from {least} to {most}, but it is {}", quoted(word)),
                ))
            }
        }
    }

    /// A line, or a list in brackets over any number of lines. It may follow `name =` or `name:`.
    pub fn argument(&mut self, name: &str) -> Result<Argument<'a>, Message> {
        self.start(&format!("`{name}`"))?;
        let labelled = self.rest.get(..name.len()).filter(|label| label.eq_ignore_ascii_case(name));
        if let Some(rest) =
            labelled.and_then(|_| self.rest[name.len()..].trim_start().strip_prefix(['=', ':']))
        {
            self.rest = rest.trim_start();
        }
        let close = [('{', '}'), ('[', ']')].into_iter().find(|&(open, _)| self.rest.starts_with(open));
        let line = self.rest.lines().next().unwrap_or(self.rest);
        let (text, inside) = match close {
            Some((open, close)) => {
                let end = self.rest[1..]
                    .find([open, close])
                    .map(|at| at + 1)
                    .filter(|&at| self.rest[at..].starts_with(close));
                let end = end.ok_or_else(|| self.blame(line, format!("this `{open}` is never closed")))?;
                let text = self.take(end + 1);
                (text, &text[1..end])
            }
            None => (line.trim_end(), self.take(line.len())),
        };
        if ['"', '\''].iter().any(|&quote| inside.matches(quote).count() % 2 == 1) {
            return Err(self.blame(text, "a quotation mark is never closed"));
        }
        let items =
            inside.split(|c| is_gap(c) || "\"'“”".contains(c)).filter(|item| !item.is_empty()).collect();
        Ok(Argument { text, is_bracketed: close.is_some(), items })
    }

    /// A list of numbers, and the text of each.
    pub fn numbers(
        &mut self,
        name: &str,
        range: RangeInclusive<u64>,
    ) -> Result<(Vec<u64>, Argument<'a>), Message> {
        let argument = self.argument(name)?;
        let what = format!("each number of `{name}`");
        let numbers = argument.items.iter().map(|item| self.number(item, &what, range.clone()));
        Ok((numbers.collect::<Result<_, _>>()?, argument))
    }

    /// A list with one number for each of `count` things.
    pub fn as_many(
        &mut self,
        name: &str,
        count: usize,
        range: RangeInclusive<u64>,
    ) -> Result<(Vec<u64>, Argument<'a>), Message> {
        let (numbers, argument) = self.numbers(name, range)?;
        if numbers.len() != count {
            return Err(self.blame(
                argument.text,
                format!("`{name}` has {}, but needs {count}", counted(numbers.len(), "number")),
            ));
        }
        Ok((numbers, argument))
    }

    /// An argument that is one number.
    pub fn single(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64, Message> {
        match self.argument(name)? {
            Argument { is_bracketed: false, items, .. } if items.len() == 1 => {
                self.number(items[0], &format!("`{name}`"), range)
            }
            other => Err(self.blame(other.text, format!("`{name}` must be one number"))),
        }
    }

    pub fn is_done(&self) -> bool {
        self.rest.chars().all(is_gap)
    }

    pub fn finish(&mut self) -> Result<(), Message> {
        self.word("")
            .map_or(Ok(()), |extra| Err(self.blame(extra, "the input should have ended before this")))
    }
}

/// The index of an item that equals an earlier one.
pub(crate) fn first_repeat<T: Ord + Clone>(items: &[T]) -> Option<usize> {
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    let [twice, _] = sorted.array_windows().find(|[a, b]| a == b)?;
    items.iter().enumerate().filter(|&(_, item)| item == twice).nth(1).map(|(at, _)| at)
}

/// A list as TopCoder shows it.
pub(crate) fn braced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    format!("{{{}}}", joined(items, ", "))
}

pub(crate) fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}
