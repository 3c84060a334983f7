//! `format`, the `%` of strings, and `bin` with its kin.

use std::iter::repeat_n;

use smallvec::smallvec;

use super::{Call, repr};
use crate::eval::{Eval, Evaluator, Value, fail, floats};
use crate::float::{self, Rounding};
use crate::kind::Kind;

const MOST_PLACES: usize = 1_000;

/// Where a text lies in its field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Right,
    Centre,
    /// The sign is at the left, and the digits at the right.
    Apart,
}

pub(super) struct Padding {
    pub fill: char,
    pub align: Align,
    pub width: usize,
}

impl Padding {
    pub fn around<'m>(&self, evaluator: &mut Evaluator<'m>, sign: &str, text: &str) -> Eval<Value<'m>> {
        let len = sign.len() + text.chars().count();
        let spare = self.width.saturating_sub(len);
        let [before, between, after] = match self.align {
            Align::Left => [0, 0, spare],
            Align::Right => [spare, 0, 0],
            Align::Centre => [spare / 2, 0, spare.div_ceil(2)],
            Align::Apart => [0, spare, 0],
        };
        let fill = |count| repeat_n(self.fill, count);
        let padded =
            fill(before).chain(sign.chars()).chain(fill(between)).chain(text.chars()).chain(fill(after));
        evaluator.built(Kind::Text, len + spare, padded.map(|c| Value::Int(u32::from(c).into())))
    }
}

/// `[[fill]align][sign][#][0][width][,][.precision][style]`.
#[derive(Default)]
struct Spec {
    fill: Option<char>,
    align: Option<Align>,
    /// `+`, `-` or a space.
    sign: Option<char>,
    has_prefix: bool,
    has_zeros: bool,
    width: usize,
    /// What comes between groups of digits.
    separator: Option<char>,
    precision: Option<usize>,
    style: Option<char>,
}

/// Passes over the next character if it is one of these.
fn take(rest: &mut &str, choices: &str) -> Option<char> {
    let next = rest.chars().next().filter(|&next| choices.contains(next))?;
    *rest = &rest[next.len_utf8()..];
    Some(next)
}

/// Passes over digits. There may be none, which is 0.
fn take_number(rest: &mut &str) -> usize {
    let digits = std::iter::from_fn(|| take(rest, "0123456789")?.to_digit(10));
    digits.fold(0, |number: usize, digit| number.saturating_mul(10).saturating_add(digit as usize))
}

impl Spec {
    /// Reads the second argument of `format`.
    fn of_format(mut rest: &str) -> Option<Self> {
        const ALIGNS: &str = "<>^=";
        let rest = &mut rest;
        let mut spec = Self::default();
        if rest.chars().nth(1).is_some_and(|second| ALIGNS.contains(second)) {
            spec.fill = take(rest, rest);
        }
        spec.align = take(rest, ALIGNS).map(|align| match align {
            '<' => Align::Left,
            '>' => Align::Right,
            '^' => Align::Centre,
            _ => Align::Apart,
        });
        spec.sign = take(rest, "+- ");
        spec.has_prefix = take(rest, "#").is_some();
        spec.has_zeros = spec.fill.is_none() && take(rest, "0").is_some();
        spec.width = take_number(rest);
        spec.separator = take(rest, ",_");
        if take(rest, ".").is_some() {
            if !rest.starts_with(|c: char| c.is_ascii_digit()) {
                return None;
            }
            spec.precision = Some(take_number(rest));
        }
        spec.style = take(rest, "bdoxXef%s");
        if rest.is_empty() { Some(spec) } else { None }
    }

    /// Reads what follows a `%`.
    fn of_percent(rest: &mut &str) -> Option<Self> {
        let mut spec = Self::default();
        while let Some(flag) = take(rest, "-+ #0") {
            match flag {
                '-' => spec.align = Some(Align::Left),
                '#' => spec.has_prefix = true,
                '0' => spec.has_zeros = true,
                _ if spec.sign == Some('+') => {}
                sign => spec.sign = Some(sign),
            }
        }
        spec.has_zeros &= spec.align.is_none();
        spec.width = take_number(rest);
        spec.precision = take(rest, ".").map(|_| take_number(rest));
        spec.style = Some(take(rest, "dioxXefsr")?);
        Some(spec)
    }

    fn padding(&self, usual: Align) -> Padding {
        let usual_fill = if self.has_zeros { '0' } else { ' ' };
        Padding {
            fill: self.fill.unwrap_or(usual_fill),
            align: self.align.unwrap_or(usual),
            width: self.width,
        }
    }

    /// The value in this format, or None if the two do not go together.
    fn apply<'m>(&self, evaluator: &mut Evaluator<'m>, value: &Value<'m>) -> Option<Eval<Value<'m>>> {
        if let Some(text) = value.sequence(Kind::Text) {
            let shown = self.cut(&text.text())?;
            return Some(self.padding(Align::Left).around(evaluator, "", &shown));
        }
        let (prefix, digits) = match (value.integer(), self.style) {
            (Some(integer), None | Some('b' | 'd' | 'o' | 'x' | 'X')) => {
                self.integer(integer.unsigned_abs())?
            }
            _ => ("", self.float(value.float()?.abs())?),
        };
        let sign = match self.sign {
            _ if value.float()?.is_sign_negative() => "-",
            Some('+') => "+",
            Some(' ') => " ",
            _ => "",
        };
        let padding = self.padding(if self.has_zeros { Align::Apart } else { Align::Right });
        // Python would put separators among the zeros too.
        if self.separator.is_some() && padding.fill == '0' {
            return None;
        }
        Some(padding.around(evaluator, &format!("{sign}{prefix}"), &digits))
    }

    fn cut(&self, text: &str) -> Option<String> {
        let is_for_numbers = self.sign.is_some()
            || self.has_prefix
            || self.separator.is_some()
            || self.align == Some(Align::Apart)
            || !matches!(self.style, None | Some('s'));
        if is_for_numbers {
            return None;
        }
        Some(text.chars().take(self.precision.unwrap_or(usize::MAX)).collect())
    }

    /// The prefix of the base, and the digits.
    fn integer(&self, size: u64) -> Option<(&'static str, String)> {
        let (prefix, digits) = match self.style {
            Some('b') => ("0b", format!("{size:b}")),
            Some('o') => ("0o", format!("{size:o}")),
            Some('x') => ("0x", format!("{size:x}")),
            Some('X') => ("0X", format!("{size:X}")),
            _ => ("", size.to_string()),
        };
        let is_decimal = prefix.is_empty();
        if self.precision.is_some() || self.separator == Some(',') && !is_decimal {
            return None;
        }
        let group = if is_decimal { 3 } else { 4 };
        let mut grouped = String::new();
        for (place, digit) in digits.chars().enumerate() {
            if place > 0 && (digits.len() - place) % group == 0 {
                grouped.extend(self.separator);
            }
            grouped.push(digit);
        }
        Some((if self.has_prefix { prefix } else { "" }, grouped))
    }

    fn float(&self, size: f64) -> Option<String> {
        let places = self.precision.unwrap_or(6);
        if self.has_prefix || self.separator.is_some() || places > MOST_PLACES {
            return None;
        }
        match self.style {
            Some('f') => Some(format!("{size:.places$}")),
            Some('e') => Some(float::with_long_exponent(&format!("{size:.places$e}"))),
            Some('%') => Some(format!("{:.places$}%", size * 100.0)),
            None if self.precision.is_none() => Some(float::shortest(size)),
            _ => None,
        }
    }
}

pub(super) fn format<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let written = if call.optional(1).is_some() { call.text(1)? } else { String::new() };
    if written.is_empty() {
        return repr::str_of(call);
    }
    let value = call.argument(0);
    match Spec::of_format(&written).and_then(|spec| spec.apply(call.evaluator, value)) {
        Some(formatted) => formatted,
        None => fail(
            call.span,
            format!("cannot give {value} the format {}", call.argument(1)),
            "an integer takes b, d, o or x, a float e, f or %, and each a width, as in `08b`",
        ),
    }
}

/// `bin`, `oct` and `hex`, by the letter of their format.
pub(super) fn in_base<'m>(call: &mut Call<'_, 'm>, style: char) -> Eval<Value<'m>> {
    let number = Value::Int(call.integer(0)?);
    let spec = Spec { has_prefix: true, style: Some(style), ..Spec::default() };
    spec.apply(call.evaluator, &number).unwrap_or_else(|| call.refuse(&number, "an integer"))
}

/// `template % values`.
pub(crate) fn interpolate<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let template = call.text(0)?;
    let given = call.argument(1);
    let values = if given.sequence(Kind::Tuple).is_some() { call.rest(1) } else { smallvec![given.clone()] };
    let mut values = values.into_iter();
    let mut whole = String::new();
    let mut rest = template.as_str();
    while let Some((plain, after)) = rest.split_once('%') {
        whole.push_str(plain);
        rest = after;
        if take(&mut rest, "%").is_some() {
            whole.push('%');
            continue;
        }
        let Some(spec) = Spec::of_percent(&mut rest) else {
            return call.refuse(call.argument(0), "the formats %d, %s, %r, %o, %x, %e and %f");
        };
        let Some(value) = values.next() else { return call.refuse(given, "a value for each `%`") };
        let field = field(call, spec, &value)?;
        whole.push_str(&call.text_of(&field)?);
        call.evaluator.require_room(whole.len())?;
    }
    if values.next().is_some() {
        return call.refuse(given, "a `%` for each value");
    }
    whole.push_str(rest);
    call.evaluator.text(&whole)
}

/// What one `%` makes of its value.
fn field<'m>(call: &mut Call<'_, 'm>, mut spec: Spec, value: &Value<'m>) -> Eval<Value<'m>> {
    let converted = match spec.style {
        Some(style @ ('s' | 'r')) => {
            let text = if style == 's' { repr::shown(call, value)? } else { repr::represented(call, value)? };
            let align = spec.align.or(Some(Align::Right));
            spec = Spec { align, width: spec.width, precision: spec.precision, ..Spec::default() };
            call.evaluator.text(&text)?
        }
        Some('d' | 'i') => {
            spec.style = None;
            floats::rounded(Rounding::Trunc, value, call.span)?
        }
        _ => value.clone(),
    };
    spec.apply(call.evaluator, &converted)
        .unwrap_or_else(|| call.refuse(value, "a value that fits its format"))
}
