//! Reading what `moves` yields as moves.

use grundy_core::Flow;
use grundy_core::number::counted;

use super::{Eval, Evaluator, Unwind, Value, fail};
use crate::limits::COORDINATES;
use crate::source::Span;
use crate::tree::Kind;

/// A piece of a move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Event<'a> {
    Part(&'a [u64]),
    /// The move is complete. It was yielded at this place.
    End(Span),
}

/// `moves(a=3, b=5)`.
pub(crate) fn show_call(names: &[String], position: &[u64]) -> String {
    let arguments: Vec<_> =
        names.iter().zip(position).map(|(name, value)| format!("{name}={value}")).collect();
    format!("moves({})", arguments.join(", "))
}

impl<'m> Evaluator<'m> {
    /// Runs `moves` at a position.
    pub fn moves(&mut self, position: &[u64], sink: &mut dyn FnMut(Event) -> Flow) -> Eval<()> {
        let (moves, span) = self.module.moves;
        let arguments = position.iter().map(|&coordinate| Value::Int(coordinate as i64)).collect();
        let yielded = self.call(&self.module.functions[moves], arguments, span)?;
        if let Value::None | Value::Int(_) = yielded {
            return fail(span, format!("`moves` returned {yielded}"), "write `yield position` for each move");
        }
        let mut buffer = [0; COORDINATES];
        let part = &mut buffer[..position.len()];
        self.iterate(yielded, span, &mut |_, option, span| {
            let parts = match &option {
                Value::Sequence(sum) if sum.kind == Kind::List => &sum.items[..],
                single => std::slice::from_ref(single),
            };
            if let (Value::Sequence(sum), [Value::Int(_), ..], 2..) = (&option, parts, part.len())
                && sum.kind == Kind::List
            {
                let message = format!("{option} is a list of numbers, and a list means a sum of positions");
                return fail(span, message, "for one position, yield a tuple: `tuple(...)`");
            }
            for value in parts {
                read_position(value, part, span)?;
                sink(Event::Part(part)).map_err(Unwind::Stop)?;
            }
            sink(Event::End(span)).map_err(Unwind::Stop)?;
            Ok(true)
        })?;
        Ok(())
    }

    /// Calls a function that returns a position.
    pub fn position(
        &mut self,
        function: &'m crate::tree::Function,
        arguments: &[u64],
        position: &mut [u64],
        span: Span,
    ) -> Eval<()> {
        let value =
            self.call(function, arguments.iter().map(|&value| Value::Int(value as i64)).collect(), span)?;
        read_position(&value, position, span)
    }
}

fn read_position(value: &Value, position: &mut [u64], span: Span) -> Eval<()> {
    let coordinates = match value {
        Value::Sequence(tuple) if tuple.kind == Kind::Tuple => &tuple.items[..],
        single => std::slice::from_ref(single),
    };
    if coordinates.len() != position.len() || !coordinates.iter().all(|item| matches!(item, Value::Int(_))) {
        let message =
            format!("{value} is not a position, which has {}", counted(position.len(), "coordinate"));
        return match value {
            Value::Range(_) | Value::Generator(_) => {
                fail(span, message, "to move to each of its items, use `yield from`")
            }
            _ => fail(span, message, "give one integer for each parameter of `moves`"),
        };
    }
    for (coordinate, item) in position.iter_mut().zip(coordinates) {
        match item {
            Value::Int(item @ 0..) => *coordinate = *item as u64,
            _ => {
                let message = format!("the position {value} has a negative coordinate");
                return fail(span, message, "coordinates start at 0; guard this with an `if`");
            }
        }
    }
    Ok(())
}
