//! The [codes](crate::position::code) that keys and positions are told apart by.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::value::Value;
use super::{Eval, Evaluator, deeper, fail};
use crate::kind::{Flavour, Kind};
use crate::position::code;
use crate::source::Span;

const HEAD_BYTES: usize = 16;

/// The code of a key. No code starts with another, so zeros after a short one change neither equality nor order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Code {
    /// The first bytes, the most significant first.
    head: [u64; 2],
    tail: Option<Box<[u8]>>,
}

impl Hash for Code {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.head[0]);
        state.write_u64(self.head[1]);
        if let Some(tail) = &self.tail {
            state.write(tail);
        }
    }
}

impl Ord for Code {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let head = |code: &Self| (code.head[0], code.head[1]);
        head(self).cmp(&head(other)).then_with(|| self.tail.cmp(&other.tail))
    }
}

impl PartialOrd for Code {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Code {
    fn new(bytes: &[u8]) -> Self {
        let (head, tail) = bytes.split_at(bytes.len().min(HEAD_BYTES));
        let packed = head.iter().fold(0, |packed, &byte| packed << 8 | u128::from(byte));
        let tail = if tail.is_empty() { None } else { Some(tail.into()) };
        Self { tail, ..Self::packed(packed, head.len()) }
    }

    /// The code of `len` bytes, at least one, which are the lowest of `packed`.
    #[inline]
    fn packed(packed: u128, len: usize) -> Self {
        let head = packed << (8 * (HEAD_BYTES - len));
        Self { head: [(head >> 64) as u64, head as u64], tail: None }
    }

    /// The code of a small integer, or of a short tuple or string of them, made without a trip through memory.
    #[inline(always)]
    fn of_small(value: &Value) -> Option<Self> {
        let sequence = match value {
            Value::Int(integer) => return Some(Self::packed(code::small_integer(*integer)?.into(), 1)),
            Value::Sequence(sequence) => sequence,
            _ => return None,
        };
        let mut packed = u128::from(tag(sequence.kind)?);
        let items = sequence.items.borrow();
        if items.len() + 2 > HEAD_BYTES {
            return None;
        }
        for item in items.iter() {
            packed = packed << 8 | u128::from(code::small_integer(item.integer()?)?);
        }
        Some(Self::packed(packed << 8 | u128::from(code::CLOSE), items.len() + 2))
    }

    /// The bytes that the code takes beside itself.
    pub fn extra_bytes(&self) -> u64 {
        self.tail.as_ref().map_or(0, |tail| tail.len() as u64)
    }
}

/// What starts a sequence of a hashable kind.
fn tag(kind: Kind) -> Option<u8> {
    match kind {
        Kind::Text => Some(code::TEXT),
        Kind::Tuple => Some(code::TUPLE),
        _ => None,
    }
}

/// What a value is encoded as. That decides what becomes of a float.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// No float is allowed.
    Coordinate,
    /// 2.0 is the same as 2.
    Key,
    /// Of a function with a cache, whose result for 2.0 may not be that for 2.
    Argument,
}

impl<'m> Evaluator<'m> {
    #[inline(always)]
    pub(super) fn code_of(&mut self, key: &Value<'m>, role: Role, span: Span) -> Eval<Code> {
        match Code::of_small(key) {
            Some(code) => Ok(code),
            None => self.long_code_of(key, role, span),
        }
    }

    fn long_code_of(&mut self, key: &Value<'m>, role: Role, span: Span) -> Eval<Code> {
        let mut bytes = std::mem::take(&mut self.code);
        bytes.clear();
        self.encode(key, role, &mut bytes, 0, span)?;
        let code = Code::new(&bytes);
        self.code = bytes;
        Ok(code)
    }

    /// Appends the code of a hashable value.
    #[inline(always)]
    pub(super) fn encode(
        &mut self,
        value: &Value<'m>,
        role: Role,
        out: &mut Vec<u8>,
        depth: u8,
        span: Span,
    ) -> Eval<()> {
        let Some(integer) = value.integer() else {
            return self.encode_compound(value, role, out, depth, span);
        };
        code::integer(integer, out);
        Ok(())
    }

    fn encode_compound(
        &mut self,
        value: &Value<'m>,
        role: Role,
        out: &mut Vec<u8>,
        depth: u8,
        span: Span,
    ) -> Eval<()> {
        self.ticker.spend(4 * value.len().unwrap_or(0).min(1 << 32) + 4)?;
        self.require_room(out.len())?;
        match value {
            Value::None => out.push(code::NONE),
            Value::Float(float) => match (role, value.equal_integer()) {
                (Role::Coordinate, _) => {
                    let message = format!("the float {value} cannot be part of a position");
                    return fail(span, message, "divide with `//`, or round with `int(...)`");
                }
                (Role::Key, Some(integer)) => code::integer(integer, out),
                _ => code::float(float.get(), out),
            },
            Value::Sequence(sequence) if let Some(tag) = tag(sequence.kind) => {
                out.push(tag);
                let depth = if sequence.kind == Kind::Text { depth } else { deeper(depth, span)? };
                for item in sequence.items.borrow().iter() {
                    self.encode(item, role, out, depth, span)?;
                }
                out.push(code::CLOSE);
            }
            Value::SetOrDict(set) if set.flavour == Flavour::FrozenSet => {
                set.put_in_order();
                out.push(code::SET);
                for (key, _) in set.entries.borrow().values() {
                    self.encode(key, role, out, deeper(depth, span)?, span)?;
                }
                out.push(code::CLOSE);
            }
            _ => {
                let help = if value.set().is_some() { "use `frozenset(...)`" } else { "use `tuple(...)`" };
                return fail(
                    span,
                    format!("{value} cannot be part of a position, a key or an item of a set"),
                    help,
                );
            }
        }
        Ok(())
    }

    /// Checks that a text or a code of so many bytes can go on growing. A tuple may hold one value many times
    /// over, so either can be far larger than it is.
    #[inline]
    pub fn require_room(&mut self, bytes: usize) -> Eval<()> {
        if bytes > 1 << 16 {
            drop(self.ticker.meter().lease(3 * bytes as u64)?);
        }
        Ok(())
    }
}
