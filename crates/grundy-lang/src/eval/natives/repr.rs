//! `str` and `repr`.

use super::Call;
use super::characters::is_printable;
use crate::eval::{Eval, Value, deeper};
use crate::kind::{Flavour, Kind};

pub(super) fn str_of<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.argument(0) {
        text if text.sequence(Kind::Text).is_some() => Ok(text.clone()),
        _ => repr(call),
    }
}

pub(super) fn repr<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let text = represented(call, call.argument(0))?;
    call.evaluator.text(&text)
}

/// `str(value)`.
pub(super) fn shown<'m>(call: &mut Call<'_, 'm>, value: &Value<'m>) -> Eval<String> {
    match value.sequence(Kind::Text) {
        Some(text) => call.evaluator.read_text(text),
        None => represented(call, value),
    }
}

/// `repr(value)`.
pub(super) fn represented<'m>(call: &mut Call<'_, 'm>, value: &Value<'m>) -> Eval<String> {
    let mut text = String::new();
    write(call, value, &mut text, 0)?;
    Ok(text)
}

fn write<'m>(call: &mut Call<'_, 'm>, value: &Value<'m>, out: &mut String, depth: u8) -> Eval<()> {
    call.evaluator.tick()?;
    call.evaluator.require_room(out.len())?;
    let [open, close] = match (value, value.len()) {
        (Value::None | Value::Bool(_) | Value::Int(_) | Value::Float(_), _) => {
            out.push_str(&value.to_string());
            return Ok(());
        }
        (Value::Sequence(text), _) if text.kind == Kind::Text => {
            quote(&call.evaluator.read_text(text)?, out);
            return Ok(());
        }
        (Value::Sequence(tuple), Some(1)) if tuple.kind == Kind::Tuple => ["(", ",)"],
        (Value::Sequence(tuple), _) if tuple.kind == Kind::Tuple => ["(", ")"],
        (Value::Sequence(list), _) if list.kind == Kind::List => ["[", "]"],
        (Value::Sequence(deque), _) if deque.kind == Kind::Deque => ["deque([", "])"],
        (Value::SetOrDict(set), Some(0)) if set.flavour == Flavour::Set => ["set(", ")"],
        (Value::SetOrDict(set), Some(0)) if set.flavour == Flavour::FrozenSet => ["frozenset(", ")"],
        (Value::SetOrDict(set), _) if set.flavour == Flavour::FrozenSet => ["frozenset({", "})"],
        (Value::SetOrDict(plain), _) if matches!(plain.flavour, Flavour::Set | Flavour::Dict) => ["{", "}"],
        _ => return call.refuse(value, "a number, a string, a tuple, a list, a set or a plain dict"),
    };
    let depth = deeper(depth, call.span)?;
    let items = call.evaluator.collected(Kind::List, value, call.span)?;
    out.push_str(open);
    for (place, item) in items.items.borrow().iter().enumerate() {
        if place > 0 {
            out.push_str(", ");
        }
        write(call, item, out, depth)?;
        if value.dict().is_some() {
            let held = call.evaluator.item(value, item, call.span)?;
            out.push_str(": ");
            write(call, &held, out, depth)?;
        }
    }
    out.push_str(close);
    Ok(())
}

fn quote(text: &str, out: &mut String) {
    let mark = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(mark);
    for c in text.chars() {
        let code = u32::from(c);
        match c {
            '\n' | '\r' | '\t' | '\\' => out.extend(c.escape_default()),
            _ if c == mark => out.extend(['\\', mark]),
            _ if is_printable(c) => out.push(c),
            ..='\u{ff}' => out.push_str(&format!("\\x{code:02x}")),
            '\u{100}'..='\u{ffff}' => out.push_str(&format!("\\u{code:04x}")),
            _ => out.push_str(&format!("\\U{code:08x}")),
        }
    }
    out.push(mark);
}
