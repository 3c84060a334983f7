//! Python's literals, with numbers in every form that grundy reads. Data files may be far larger than
//! rules, so they do not go through the parser of rules.

use grundy_base::{number, quoted};

use crate::constant::Constant;
use crate::kind::{Flavour, Kind};
use crate::limits;

/// A value, or else where the text goes wrong, as a slice of it, and how.
pub(crate) type Parsed<'a, T> = Result<T, (&'a str, String)>;

pub(crate) fn parse(text: &str) -> Parsed<'_, Constant> {
    let mut parser = Parser { rest: text, depth: 0 };
    let (mut items, has_comma) = parser.items(None)?;
    match items.len() {
        0 => parser.fail("there is no value"),
        1 if !has_comma => Ok(items.remove(0)),
        _ => Ok(Constant::Sequence(Kind::Tuple, items.into())),
    }
}

pub(crate) fn signed(word: &str) -> Result<i64, String> {
    let value = match word.strip_prefix('-').filter(|rest| !rest.contains(['+', '-'])) {
        Some(rest) => number::parse(rest).map(|value| -(value as i64)),
        None => number::parse(word).map(|value| value as i64),
    };
    value.map_err(|error| error.to_string())
}

struct Parser<'a> {
    rest: &'a str,
    depth: u8,
}

impl<'a> Parser<'a> {
    fn fail<T>(&self, why: impl Into<String>) -> Parsed<'a, T> {
        Err((&self.rest[..self.rest.ceil_char_boundary(1)], why.into()))
    }

    /// Passes over spaces and comments, and then over `sign` if it is there.
    fn take(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        let Some(rest) = self.rest.strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    fn ends(&mut self, close: Option<&str>) -> bool {
        self.take(close.unwrap_or("")) && (close.is_some() || self.rest.is_empty())
    }

    /// The items up to `close`, and whether there was a comma. In braces, `key: value` is a list of two.
    fn items(&mut self, close: Option<&str>) -> Parsed<'a, (Vec<Constant>, bool)> {
        let mut items = Vec::new();
        let mut has_comma = false;
        while !self.ends(close) {
            let item = self.value()?;
            let is_pair = close == Some("}") && self.take(":");
            items.push(if is_pair {
                Constant::Sequence(Kind::List, [item, self.value()?].into())
            } else {
                item
            });
            if self.ends(close) {
                break;
            }
            if !self.take(",") {
                return match close {
                    Some(close) => self.fail(format!("expected a comma or `{close}`")),
                    None => self.fail("expected a comma"),
                };
            }
            has_comma = true;
        }
        Ok((items, has_comma))
    }

    fn nested(&mut self, close: &str) -> Parsed<'a, (Vec<Constant>, bool)> {
        if self.depth == limits::VALUE_NESTING {
            return self.fail(format!("it is nested more than {} deep", self.depth));
        }
        self.depth += 1;
        let items = self.items(Some(close))?;
        self.depth -= 1;
        Ok(items)
    }

    fn value(&mut self) -> Parsed<'a, Constant> {
        let start = self.rest;
        let unhashable =
            || (&start[..0], "a key, or an item of a set, is a number, a string or a tuple".to_owned());
        if self.take("(") {
            let (mut items, has_comma) = self.nested(")")?;
            return Ok(if items.len() == 1 && !has_comma {
                items.remove(0)
            } else {
                Constant::Sequence(Kind::Tuple, items.into())
            });
        }
        if self.take("[") {
            return Ok(Constant::Sequence(Kind::List, self.nested("]")?.0.into()));
        }
        if self.take("{") {
            let items = self.nested("}")?.0;
            let pair = |item: &Constant| match item {
                Constant::Sequence(Kind::List, pair) if pair.len() == 2 => {
                    Some((pair[0].clone(), pair[1].clone()))
                }
                _ => None,
            };
            let braced = match items.iter().map(pair).collect() {
                Some(pairs) => Constant::dict(pairs),
                None => Constant::set(Flavour::Set, &items),
            };
            return braced.ok_or_else(unhashable);
        }
        for (name, flavour) in [("set(", Flavour::Set), ("frozenset(", Flavour::FrozenSet)] {
            if self.take(name) {
                let items = match &self.nested(")")?.0[..] {
                    [] => Vec::new(),
                    [Constant::Sequence(_, items)] => items.to_vec(),
                    [Constant::SetOrDict(_, entries)] => entries.iter().map(|(key, _)| key.clone()).collect(),
                    _ => return Err(unhashable()),
                };
                return Constant::set(flavour, &items).ok_or_else(unhashable);
            }
        }
        if let Some(quote) = ['\'', '"'].into_iter().find(|&quote| self.rest.starts_with(quote)) {
            return self.text(quote);
        }
        let end = self.rest.find([',', ':', ')', ']', '}', '\n', '#']).unwrap_or(self.rest.len());
        let word = &self.rest[..end];
        self.rest = &self.rest[end..];
        match word.trim() {
            "" => self.fail("a value is missing"),
            "None" => Ok(Constant::None),
            truth @ ("True" | "False") => Ok(Constant::Bool(truth == "True")),
            long if long.len() > 200 => Err((word, format!("{} is not a number", quoted(long)))),
            number => signed(number).map(Constant::Int).map_err(|why| (word, why)),
        }
    }

    fn text(&mut self, quote: char) -> Parsed<'a, Constant> {
        let mut text = String::new();
        let mut chars = self.rest[1..].chars();
        loop {
            let next = match chars.next() {
                None | Some('\n') => return self.fail("this string is never closed"),
                Some(c) if c == quote => break,
                Some(char::REPLACEMENT_CHARACTER) => {
                    let read = &self.rest[..self.rest.len() - chars.as_str().len()];
                    return Err((read, "a byte of this string is not valid UTF-8".to_owned()));
                }
                Some('\\') => match chars.next() {
                    Some('n') => Some('\n'),
                    Some('t') => Some('\t'),
                    Some('r') => Some('\r'),
                    Some(kind @ ('x' | 'u')) => {
                        let digits: String = chars.by_ref().take(if kind == 'x' { 2 } else { 4 }).collect();
                        u32::from_str_radix(&digits, 16).ok().and_then(char::from_u32)
                    }
                    other => other.filter(|c| "\\'\"".contains(*c)),
                },
                plain => plain,
            };
            let Some(next) = next else {
                return self.fail("this string has an unknown escape; write a backslash as \\\\");
            };
            text.push(next);
        }
        self.rest = chars.as_str();
        Ok(Constant::Text(text.into()))
    }
}
