//! From the text of a file to its numbers, each with the punctuation around it.

use std::sync::Arc;

use grundy_base::{Error, Message, Phrase, Source, Tally, quoted};

use super::HELP;
use super::tokens::{Token, Tokens, has_thousands, integer};

/// A number of the file.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub value: i64,
    offset: u32,
    /// How many brackets are around it.
    pub depth: u8,
    /// How many brackets are around both it and the number before.
    pub shared_depth: u8,
    pub starts_line: bool,
    /// Whether an arrow leads to it from the number before.
    pub follows_arrow: bool,
}

/// What a file holds under its titles.
pub(super) struct Scanned<'a> {
    pub source: &'a Arc<Source>,
    /// The last title, which may name the columns.
    pub header: Option<&'a str>,
    /// The first line of numbers.
    pub first_line: &'a str,
    /// There is at least one.
    pub numbers: Vec<Number>,
    /// The first label that comes after a number. A plain sequence has none.
    pub late_label: Option<&'a str>,
    /// The first index, if an OEIS entry gives it.
    pub offset: Option<i64>,
}

impl<'a> Scanned<'a> {
    pub fn new(source: &'a Arc<Source>, tally: &mut Tally) -> Result<Self, Error> {
        for line in source.text.lines() {
            tally.scan(line)?;
            source.no_error_cell(&line[line.find('#').unwrap_or(line.len())..])?;
        }
        let is_oeis_entry = source.text.lines().any(|line| oeis_field(line, "%S ").is_some());
        let content = move |line: &'a str| {
            if is_oeis_entry {
                ["%S ", "%T ", "%U "].iter().find_map(|tag| oeis_field(line, tag))
            } else {
                line.split('#').next().filter(|line| !is_blank(line))
            }
        };
        let mut lines = source.text.lines().filter_map(content);
        let header = skip_titles(source, &mut lines, tally)?;
        if !header.is_some_and(|header| header.contains(',')) {
            refuse_thousands(source, lines.clone(), tally)?;
        }

        let offset = source.text.lines().filter(|_| is_oeis_entry).find_map(|line| oeis_field(line, "%O "));
        let offset = offset.and_then(|offset| integer(offset.split(',').next()?.trim()));
        let first_line = lines.clone().next().unwrap_or(source.end());
        let mut scanned = Self { source, header, first_line, numbers: Vec::new(), late_label: None, offset };
        let mut scanner =
            Scanner { scanned: &mut scanned, label: leading_label(first_line), depth: 0, least_depth: 0 };
        while let Some(line) = lines.next() {
            let is_last = || lines.clone().next().is_none();
            let cut = line.trim_end_matches(|c: char| c.is_whitespace() || ",)]}".contains(c));
            // Dots may say that the sequence goes on.
            let before_dots = cut.strip_suffix("...").or(cut.strip_suffix('…')).filter(|_| is_last());
            scanner.line(before_dots.unwrap_or(line), tally)?;
        }
        if scanned.numbers.is_empty() {
            return Err(source.blame(source.end(), "there are no values", HELP).into());
        }
        Ok(scanned)
    }

    /// A message about a number.
    pub fn blame(&self, number: &Number, text: impl Into<Phrase>, help: &str) -> Error {
        let rest = &self.source.text[number.offset as usize..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(rest.len());
        self.source.blame(&rest[..length], text, help).into()
    }
}

/// What follows the tag and the sequence's number, in OEIS's internal format: `%S A000045 0,1,1,2,`.
fn oeis_field<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix(tag)?;
    Some(rest.strip_prefix('A').and_then(|numbered| numbered.get(6..)).unwrap_or(rest))
}

/// An empty row of a spreadsheet and a table's rule count as blank.
fn is_blank(line: &str) -> bool {
    let is_filler = |c: char| c.is_whitespace() || ",;:|\"'`=+-".contains(c);
    line.chars().all(is_filler) && (!line.contains(['-', '+']) || line.contains("--"))
}

fn first_word(line: &str) -> Option<Token<'_>> {
    Tokens::new(line).find(|token| matches!(token, Token::Word(_) | Token::Label(_)))
}

fn leading_label(line: &str) -> Option<&str> {
    match first_word(line)? {
        Token::Label(label) => Some(label),
        _ => None,
    }
}

fn is_numeric(word: &str) -> bool {
    word.trim_start_matches(['-', '−', '+']).starts_with(char::is_numeric) || integer(word).is_some()
}

/// How many tokens of each kind a line has.
#[derive(Default)]
struct Counts {
    numbers: usize,
    labels: usize,
    other_words: usize,
    /// The brackets that it leaves open.
    open: isize,
}

impl Counts {
    fn of(line: &str, tally: &mut Tally) -> Result<Self, Error> {
        let mut counts = Self::default();
        for token in Tokens::new(line) {
            tally.ticker().spend(50)?;
            match token {
                Token::Word(word) if integer(word).is_some() => counts.numbers += 1,
                Token::Word(_) => counts.other_words += 1,
                Token::Label(_) => counts.labels += 1,
                Token::Open => counts.open += 1,
                Token::Close => counts.open -= 1,
                Token::Arrow | Token::Delimiter => {}
            }
        }
        Ok(counts)
    }
}

/// Passes over the titles, and gives the last. A title starts with a word, and has no more numbers than
/// words. Under a header, a line with any number is a row, however spoilt.
fn skip_titles<'a>(
    source: &Arc<Source>,
    lines: &mut (impl Iterator<Item = &'a str> + Clone),
    tally: &mut Tally,
) -> Result<Option<&'a str>, Error> {
    let mut title = None;
    let mut is_under_header = false;
    loop {
        let mut below = lines.clone();
        let Some(line) = below.next() else { return Ok(title) };
        match first_word(line) {
            Some(Token::Word(word)) if is_numeric(word) => return Ok(title),
            None => return Ok(title),
            Some(_) => {}
        }
        let counts = Counts::of(line, tally)?;
        let next = below.clone().next();
        let is_labelled = counts.other_words == 0;
        let is_like_next =
            counts.numbers > 0 && next.is_some_and(|next| leading_label(next) == leading_label(line));
        if is_labelled && (counts.open > 0 || is_like_next)
            || is_under_header && counts.numbers > 0 && !is_labelled
        {
            return Ok(title);
        }
        if counts.numbers > counts.labels + counts.other_words {
            let goes_on = counts.open > 0 || line.trim_end().ends_with(',');
            if next.is_none() || goes_on || counts.labels == 0 {
                return Ok(title);
            }
            let help = "start a title with #, or put all the values in brackets";
            return Err(source.blame(line, "this could be a title or the first values", help).into());
        }
        let second = below.clone().nth(1).unwrap_or_default();
        is_under_header |= counts.numbers == 0 && counts.other_words == Counts::of(second, tally)?.numbers;
        title = Some(line);
        *lines = below;
    }
}

/// Refuses a file in which every comma between two digits could part thousands.
fn refuse_thousands<'a>(
    source: &Arc<Source>,
    lines: impl Iterator<Item = &'a str>,
    tally: &mut Tally,
) -> Result<(), Error> {
    let mut first = None;
    for line in lines {
        tally.scan(line)?;
        // A number in quotes is one number.
        let unquoted = line.split('"').step_by(2);
        let runs = unquoted.flat_map(|text| text.split(|c: char| !c.is_ascii_digit() && c != ','));
        for run in runs.map(|run| run.trim_matches(',')).filter(|run| run.contains(',')) {
            if !has_thousands(run) {
                return Ok(());
            }
            first = first.or(Some(run));
        }
    }
    match first {
        Some(run) => Err(thousands(source, run).into()),
        None => Ok(()),
    }
}

fn thousands(source: &Arc<Source>, place: &str) -> Message {
    let help =
        "leave out separators of thousands; if these are columns, put a header such as `n,value` above them";
    source.blame(place, format!("{} could be a number with its thousands set apart", quoted(place)), help)
}

struct Scanner<'a, 's> {
    scanned: &'s mut Scanned<'a>,
    /// The label of the first line. No line starts with another.
    label: Option<&'a str>,
    depth: u8,
    /// Since the last number.
    least_depth: u8,
}

/// What came last on a line, brackets aside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Start,
    Number,
    /// A delimiter after a number.
    Delimiter,
    /// More than one of those.
    EmptyField,
    /// An arrow after a number, and perhaps a label after that.
    Arrow,
    Label,
}

impl<'a> Scanner<'a, '_> {
    fn line(&mut self, line: &'a str, tally: &mut Tally) -> Result<(), Error> {
        let source = self.scanned.source;
        let is_first = std::ptr::eq(line.as_ptr(), self.scanned.first_line.as_ptr());
        let line = if is_first { without_caption(line) } else { line };
        let count = self.scanned.numbers.len();
        let mut last = Last::Start;
        for token in Tokens::new(line) {
            tally.ticker().spend(20)?;
            match token {
                Token::Open => self.depth = self.depth.saturating_add(1),
                Token::Close => {
                    self.depth = self.depth.saturating_sub(1);
                    self.least_depth = self.least_depth.min(self.depth);
                }
                Token::Arrow if last == Last::Number => last = Last::Arrow,
                Token::Delimiter if last == Last::Number => last = Last::Delimiter,
                Token::Delimiter if last == Last::Delimiter => last = Last::EmptyField,
                Token::Arrow | Token::Delimiter => {}
                Token::Label(label) => {
                    if last == Last::Start && count > 0 && Some(label) != self.label {
                        let text = format!("{} does not go with the lines above it", quoted(label));
                        return Err(source
                            .blame(label, text, "give one sequence, and start a remark with #")
                            .into());
                    }
                    if !self.scanned.numbers.is_empty() {
                        self.scanned.late_label.get_or_insert(label);
                    }
                    if last != Last::Arrow {
                        last = Last::Label;
                    }
                }
                Token::Word(word) => {
                    let starts_line = self.scanned.numbers.len() == count;
                    let number = Number { starts_line, ..self.number(word, last)? };
                    let is_group = word.len() == 3 && word.starts_with('0') && !word.contains('.');
                    if is_group && matches!(last, Last::Number | Last::Delimiter) {
                        return Err(thousands(source, line.trim()).into());
                    }
                    tally.push(&mut self.scanned.numbers, number)?;
                    self.least_depth = self.depth;
                    last = Last::Number;
                }
            }
        }
        Ok(())
    }

    fn number(&self, word: &str, last: Last) -> Result<Number, Message> {
        let source = self.scanned.source;
        let Some(value) = integer(word) else {
            return Err(source.blame(word, format!("{} is not an integer within 2^62", quoted(word)), HELP));
        };
        if last == Last::EmptyField {
            return Err(source.blame(word, "the field before this is empty", "fill it in, or remove it"));
        }
        Ok(Number {
            value,
            offset: (word.as_ptr().addr() - source.text.as_ptr().addr()) as u32,
            depth: self.depth,
            shared_depth: self.least_depth,
            starts_line: false,
            follows_arrow: last == Last::Arrow,
        })
    }
}

/// Takes off words such as `Grundy values:`.
fn without_caption(line: &str) -> &str {
    match line.split_once([':', '=']) {
        Some((caption, rest))
            if caption.chars().all(|c| c.is_alphabetic() || c == ' ') && caption.trim().contains(' ') =>
        {
            rest
        }
        _ => line,
    }
}
