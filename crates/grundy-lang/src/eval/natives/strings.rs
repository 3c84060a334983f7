//! Strings and their methods.

use std::num::IntErrorKind;

use smallvec::smallvec;

use super::Call;
use super::characters::{ends_line, is_space, is_titlecase};
use super::formats::{Align, Padding};
use crate::arith::Undefined;
use crate::eval::{Eval, Value, append_clones, fail, missing, sliced};
use crate::kind::Kind;
use crate::limits;

/// An end of a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Left,
    Right,
}

pub(super) fn ord<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0).sequence(Kind::Text) {
        Some(text) if text.len() == 1 => Ok(text.get(0).unwrap_or_default()),
        _ => call.refuse(call.argument(0), "a string of one character"),
    }
}

pub(super) fn chr<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.integer(0)? {
        code if u32::try_from(code).is_ok_and(|code| char::from_u32(code).is_some()) => {
            call.evaluator.character(code)
        }
        _ => call.refuse(call.argument(0), "the number of a character"),
    }
}

pub(super) fn split_lines<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = call.text(0)?.replace("\r\n", "\n");
    listed(call, text.split_terminator(ends_line))
}

pub(super) fn is_upper<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    is_all(call, char::is_uppercase, |c| !c.is_lowercase() && !is_titlecase(c))
}

pub(super) fn is_lower<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    is_all(call, char::is_lowercase, |c| !c.is_uppercase() && !is_titlecase(c))
}

pub(super) fn converted<'m>(call: &mut Call<'_, 'm>, convert: fn(&str) -> String) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    call.evaluator.text(&convert(&text))
}

/// `int(text, base)`.
pub(crate) fn read_integer<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = call.text(0)?.trim().to_ascii_lowercase();
    let base @ 2..=36 = call.integer(1)? else {
        return call.refuse(call.argument(1), "a base from 2 to 36");
    };
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let prefix = [(2, "0b"), (8, "0o"), (16, "0x")]
        .into_iter()
        .find_map(|(own, prefix)| digits.strip_prefix(prefix).filter(|_| own == base));
    let digits = prefix.unwrap_or(digits);
    let is_plain = digits.split('_').all(|group| group.starts_with(|c: char| c.is_ascii_alphanumeric()));
    match i64::from_str_radix(&format!("{sign}{}", digits.replace('_', "")), base as u32) {
        Ok(number) if is_plain => Ok(Value::Int(number)),
        Err(error) if matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
            let help = if base == 2 { limits::WIDE_MASK } else { Undefined::Overflow.explain().1 };
            fail(call.span, format!("overflow in int({})", call.argument(0)), help)
        }
        _ => fail(call.span, format!("{} is not a number", call.argument(0)), "check it with an `if` first"),
    }
}

fn listed<'a, 'm>(call: &mut Call<'_, 'm>, pieces: impl Iterator<Item = &'a str>) -> Eval<Value<'m>> {
    let list = call.evaluator.empty(Kind::List, 4)?;
    for piece in pieces {
        let piece = call.evaluator.text(piece)?;
        call.evaluator.push(&list, piece, call.span)?;
    }
    Ok(Value::Sequence(list))
}

/// The pieces with `between` between them. The memory is taken piece by piece, since it may be huge.
fn glued<'m>(call: &mut Call<'_, 'm>, pieces: &Value<'m>, between: &Value<'m>) -> Eval<Value<'m>> {
    let pieces = call.evaluator.collected(Kind::List, pieces, call.span)?;
    let whole = call.evaluator.empty(Kind::Text, 16)?;
    let empty = call.evaluator.text("")?;
    for (at, piece) in pieces.items.borrow().iter().enumerate() {
        for piece in [if at == 0 { &empty } else { between }, piece] {
            let Some(text) = piece.sequence(Kind::Text) else {
                return call.refuse(piece, "strings; use `str(...)`");
            };
            call.evaluator.reserve(&whole, text.len())?;
            append_clones(&mut whole.items.borrow_mut(), &text.items.borrow());
        }
    }
    Ok(Value::Sequence(whole))
}

pub(super) fn join<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    call.text(0)?;
    glued(call, call.argument(1), call.argument(0))
}

/// The most pieces that a count of cuts gives. A negative count is no limit.
fn most_pieces(cuts: i64) -> usize {
    usize::try_from(cuts).map_or(usize::MAX, |cuts| cuts + 1)
}

pub(super) fn split<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let most = most_pieces(call.integer(2)?);
    match call.optional(1).map(|separator| call.text_of(separator)).transpose()? {
        Some(separator) if separator.is_empty() => {
            call.refuse(call.argument(1), "a separator; for the characters, use `list(...)`")
        }
        Some(separator) if let &[only] = separator.as_bytes() => {
            listed(call, text.splitn(most, char::from(only)))
        }
        Some(separator) => listed(call, text.splitn(most, &separator)),
        None => {
            let rest = |word: &str| &text[word.as_ptr().addr() - text.as_ptr().addr()..];
            listed(
                call,
                (1..=most)
                    .zip(text.split(is_space).filter(|word| !word.is_empty()))
                    .map(|(count, word)| if count == most { rest(word) } else { word }),
            )
        }
    }
}

pub(super) fn replace<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let old = call.text(1)?;
    let new = call.text(2)?;
    let mut replaced = String::with_capacity(text.len());
    for (place, piece) in text.splitn(most_pieces(call.integer(3)?), &old).enumerate() {
        if place > 0 {
            replaced.push_str(&new);
        }
        replaced.push_str(piece);
        call.evaluator.require_room(replaced.len())?;
        call.evaluator.ticker.spend(new.len() as u64)?;
    }
    call.evaluator.text(&replaced)
}

/// The part of the string between the third and fourth arguments, and where it starts. There is none if
/// they cross.
fn window(call: &mut Call) -> Eval<Option<(String, usize)>> {
    let text = call.text(0)?;
    let len = text.chars().count() as u64;
    let [start, end] =
        [2, 3].map(|at| sliced(len, &call.arguments[at..=at], call.span).map(|part| part.start as usize));
    let start = start?;
    let end = if call.optional(3).is_some() { end? } else { len as usize };
    let is_beyond = call.argument(2).integer().is_some_and(|given| given > len as i64);
    if start > end || is_beyond {
        return Ok(None);
    }
    Ok(Some((text.chars().take(end).skip(start).collect(), start)))
}

/// `find` searches from the left, and `rfind` from the right.
pub(super) fn find<'m>(call: &mut Call<'_, 'm>, from: End) -> Eval<Value<'m>> {
    let window = window(call)?;
    let part = call.text(1)?;
    let Some((text, start)) = window else { return Ok(Value::Int(-1)) };
    let found = match from {
        End::Left => text.find(&part),
        End::Right => text.rfind(&part),
    };
    Ok(Value::Int(found.map_or(-1, |byte| (start + text[..byte].chars().count()) as i64)))
}

/// `startswith` and `endswith`.
pub(super) fn has_end<'m>(call: &mut Call<'_, 'm>, end: End) -> Eval<Value<'m>> {
    let window = window(call)?;
    let wanted = call.argument(1);
    let choices =
        if wanted.sequence(Kind::Tuple).is_some() { call.rest(1) } else { smallvec![wanted.clone()] };
    for choice in choices {
        let choice = call.text_of(&choice)?;
        let Some((text, _)) = &window else { continue };
        let is_there = match end {
            End::Left => text.starts_with(&choice),
            End::Right => text.ends_with(&choice),
        };
        if is_there {
            return Ok(Value::from(true));
        }
    }
    Ok(Value::from(false))
}

pub(super) fn strip<'m>(call: &mut Call<'_, 'm>, ends: &[End]) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let unwanted = call.optional(1).map(|unwanted| call.text_of(unwanted)).transpose()?;
    let is_unwanted = |c: char| unwanted.as_ref().map_or(is_space(c), |unwanted| unwanted.contains(c));
    let mut kept = text.as_str();
    for end in ends {
        kept = match end {
            End::Left => kept.trim_start_matches(is_unwanted),
            End::Right => kept.trim_end_matches(is_unwanted),
        };
    }
    call.evaluator.text(kept)
}

pub(super) fn is_all<'m>(
    call: &mut Call<'_, 'm>,
    some: fn(char) -> bool,
    every: fn(char) -> bool,
) -> Eval<Value<'m>> {
    call.text(0).map(|text| Value::from(text.chars().any(some) && text.chars().all(every)))
}

pub(super) fn zfill<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let len = text.chars().count();
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let width = len.max(call.integer(1)?.max(0) as usize);
    let padded = sign.chars().chain(std::iter::repeat_n('0', width - len)).chain(digits.chars());
    call.evaluator.built(Kind::Text, width, padded.map(|c| Value::Int(u32::from(c).into())))
}

/// `ljust` and `rjust`, which keep the string at one end.
pub(super) fn justify<'m>(call: &mut Call<'_, 'm>, end: End) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let filling = if call.optional(2).is_some() { call.text(2)? } else { " ".to_owned() };
    let [fill] = filling.chars().collect::<Vec<_>>()[..] else {
        return call.refuse(call.argument(2), "one character to fill with");
    };
    let align = match end {
        End::Left => Align::Left,
        End::Right => Align::Right,
    };
    let padding = Padding { fill, align, width: call.integer(1)?.max(0) as usize };
    padding.around(call.evaluator, "", &text)
}

pub(super) fn rindex<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match find(call, End::Right)? {
        Value::Int(-1) => missing(call.argument(1), call.span),
        place => Ok(place),
    }
}

pub(super) fn partition<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let separator = call.text(1)?;
    if separator.is_empty() {
        return call.refuse(call.argument(1), "a separator");
    }
    let pieces = match text.split_once(&separator) {
        Some((before, after)) => [before, &separator, after],
        None => [&text, "", ""],
    };
    let list = listed(call, pieces.into_iter())?;
    call.evaluator.collected(Kind::Tuple, &list, call.span).map(Value::Sequence)
}

/// `removeprefix` and `removesuffix`.
pub(super) fn remove_end<'m>(call: &mut Call<'_, 'm>, end: End) -> Eval<Value<'m>> {
    let text = call.text(0)?;
    let part = call.text(1)?;
    let rest = match end {
        End::Left => text.strip_prefix(&part),
        End::Right => text.strip_suffix(&part),
    };
    call.evaluator.text(rest.unwrap_or(&text))
}
