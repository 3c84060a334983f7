//! The numbers, words and signs of one line.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A number, or a word that stands by itself.
    Word(&'a str),
    /// A word that says what follows: the `sg` of `sg[3]`, `sg(3)`, `sg = 3` or `sg 3: 1`, or an OEIS number.
    Label(&'a str),
    Open,
    Close,
    /// What leads from a position to its value: `:`, `=`, `->` or `=>`.
    Arrow,
    /// A comma or a semicolon.
    Delimiter,
}

const ARROWS: [&str; 6] = ["->", "=>", "==", "→", ":", "="];
const OPENERS: [char; 3] = ['(', '[', '{'];

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn word(&mut self) -> Token<'a> {
        let word = self.take(word_length(self.rest));
        if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') || integer(word).is_some() {
            return Token::Word(word);
        }
        // NumPy shows a number as `np.int64(3)`.
        if word.starts_with("np.")
            && let Some(inside) = self.rest.strip_prefix('(')
            && let Some((number, rest)) = inside.split_once(')')
        {
            self.rest = rest;
            return Token::Word(number);
        }
        let after = self.rest.trim_start_matches([' ', '"', '\'']);
        let after = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let is_oeis = word.len() == 7 && word.starts_with('A') && word[1..].parse::<u32>().is_ok();
        if is_oeis || self.rest.starts_with(OPENERS) || ARROWS.iter().any(|arrow| after.starts_with(arrow)) {
            return Token::Label(word);
        }
        Token::Word(word)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let first = self.rest.chars().next()?;
            if first.is_ascii_digit() {
                return Some(self.word());
            }
            if let Some(arrow) = ARROWS.iter().find(|&arrow| self.rest.starts_with(arrow)) {
                self.take(arrow.len());
                return Some(Token::Arrow);
            }
            // A `defaultdict` shows its factory first.
            if self.rest.starts_with("<class ") {
                self.rest = self.rest.split_once('>').map_or("", |(_, rest)| rest);
                continue;
            }
            if !is_separator(first) {
                return Some(self.word());
            }
            self.take(first.len_utf8());
            match first {
                '(' | '[' | '{' => return Some(Token::Open),
                ')' | ']' | '}' => return Some(Token::Close),
                ',' | ';' => return Some(Token::Delimiter),
                _ => {}
            }
            if first == '"'
                && let Some(length) = quoted_thousands(self.rest)
            {
                return Some(Token::Word(self.take(length)));
            }
        }
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | ':' | '|' | '=' | '→' | '"' | '\'' | '`' | '(' | ')' | '[' | ']' | '{' | '}'
        )
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        // These part thousands in some countries, and the word that keeps them is refused.
        let is_inside_number = matches!(c, '\'' | '\u{202f}' | '\u{a0}')
            && text[..at].ends_with(|c: char| c.is_ascii_digit())
            && text[at + c.len_utf8()..].bytes().take(4).take_while(u8::is_ascii_digit).count() == 3;
        is_separator(c) && !is_inside_number || c == '-' && text[at..].starts_with("->")
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The length of a number such as `1,000` that a quotation mark closes, as in CSV.
fn quoted_thousands(text: &str) -> Option<usize> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != ',' && c != '-')?;
    let is_quoted = text[length..].starts_with('"') && has_thousands(text[..length].trim_start_matches('-'));
    if is_quoted { Some(length) } else { None }
}

/// Whether digits and commas have the form of `1,000` or `12,345,678`.
pub(super) fn has_thousands(run: &str) -> bool {
    let Some((first, rest)) = run.split_once(',') else { return false };
    (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split(',').all(|group| group.len() == 3)
}

/// Spreadsheets may write `7.0`, `7E+00` or `−7`, and a brute force `True` for a win.
pub(super) fn integer(word: &str) -> Option<i64> {
    let value: i64 = match word.parse() {
        Ok(value) => value,
        Err(_) if word.eq_ignore_ascii_case("true") => 1,
        Err(_) if word.eq_ignore_ascii_case("false") => 0,
        Err(_) => {
            let digits = word.strip_prefix(['-', '−']).unwrap_or(word);
            let sign = if digits.len() < word.len() { -1 } else { 1 };
            sign * i64::try_from(magnitude(digits)?).ok()?
        }
    };
    Some(value).filter(|value| value.unsigned_abs() >> 62 == 0)
}

fn magnitude(digits: &str) -> Option<u64> {
    if !digits.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Some((mantissa, exponent)) = digits.split_once(['e', 'E']) {
        let exponent: u8 = exponent.parse().ok()?;
        let decimals = mantissa.split_once('.').map_or("", |(_, decimals)| decimals);
        // A spreadsheet rounds a large number to `1.23E+11`.
        let may_be_rounded = exponent > 5 && decimals.len() < exponent.into();
        if may_be_rounded || mantissa.contains(|c: char| !c.is_ascii_digit() && c != '.') {
            return None;
        }
        return grundy_base::number::parse(digits).ok();
    }
    // `7.000` could be seven thousand.
    let whole = [".00", ".0", "."].iter().find_map(|zeros| digits.strip_suffix(zeros));
    whole.unwrap_or(digits).replace(',', "").parse().ok()
}
