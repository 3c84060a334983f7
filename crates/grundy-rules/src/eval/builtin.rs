//! Built-in functions, and iteration.

use super::expression::{defined, integer};
use super::statement::Next;
use super::value::{Frame, GeneratorState, Table, Value};
use super::{Each, Eval, Evaluator, fail, generator, with_stack};
use crate::arith::{self, Binary, Progression, Undefined};
use crate::library::{self, Call};
use crate::source::Span;
use crate::tree::{Builtin, Clause, Expr, Kind};

impl<'m> Evaluator<'m> {
    pub(super) fn builtin(&mut self, builtin: Builtin, args: &[Value<'m>], span: Span) -> Eval<Value<'m>> {
        let int = |index: usize| integer(&args[index], span);
        let length = || match args[0].len() {
            Some(len) => Ok(len),
            None => fail(span, format!("{} has no length", args[0]), "use a tuple, a list or a string"),
        };
        match builtin {
            Builtin::Range => match int(2)? {
                0 => fail(span, "the step of this range is zero", "check the step with an `if` first"),
                step => Ok(Value::Range(Progression::new(int(0)?, int(1)?, step).into())),
            },
            Builtin::Extreme(better) => {
                let mut best: Option<Value> = None;
                self.iterate(args[0].clone(), span, &mut |evaluator, item, _| {
                    match &best {
                        Some(best) if !better.holds(evaluator.order(&item, best, span)?) => {}
                        _ => best = Some(item),
                    }
                    Ok(true)
                })?;
                let best = best.or_else(|| args.get(1).cloned());
                best.map_or_else(|| fail(span, "there are no items to choose from", "add `default=0`"), Ok)
            }
            Builtin::Sum => {
                if args[1].sequence(Kind::Text).is_some() {
                    return fail(span, "`sum` cannot join strings", "use `\"\".join(...)`");
                }
                let mut total = args[1].clone();
                self.iterate(args[0].clone(), span, &mut |evaluator, item, _| {
                    total = evaluator.binary(Binary::Add, &total, &item, span)?;
                    Ok(true)
                })?;
                Ok(total)
            }
            Builtin::Find(wanted) => {
                let none =
                    self.iterate(args[0].clone(), span, &mut |_, item, _| Ok(item.is_true() != wanted))?;
                Ok(Value::Bool(none != wanted))
            }
            Builtin::Len => {
                defined(length()?.try_into().map_err(|_| Undefined::Overflow), span, || "len".into())
            }
            Builtin::Collect(kind) => self.collected(kind, &args[0], span).map(Value::Sequence),
            Builtin::Reversed => {
                length()?;
                if let Value::Table(_) = args[0] {
                    return fail(
                        span,
                        format!("{} cannot be reversed", args[0]),
                        "use `sorted(..., reverse=True)`",
                    );
                }
                generator(GeneratorState::Reversed(args[0].clone()), args[0].depth(), span)
            }
            Builtin::Unary(operation) => defined(operation.apply(int(0)?), span, || {
                format!("{operation:?}({})", args[0]).to_lowercase()
            }),
            Builtin::Int if args[0].sequence(Kind::Text).is_some() => {
                let arguments = &[args[0].clone(), Value::Int(10)];
                library::read_integer(&mut Call { evaluator: self, name: "int", arguments, span })
            }
            Builtin::Int => int(0).map(Value::Int),
            Builtin::Divmod => {
                let quotient = self.binary(Binary::Div, &args[0], &args[1], span)?;
                let remainder = self.binary(Binary::Mod, &args[0], &args[1], span)?;
                self.sequence(Kind::Tuple, vec![quotient, remainder], span)
            }
            Builtin::PowMod => defined(arith::pow_mod(int(0)?, int(1)?, int(2)?), span, || {
                format!("pow({}, {}, {})", args[0], args[1], args[2])
            }),
            // Starting from 0 would overflow on -2^63, whose gcd with another number may well fit.
            Builtin::Gcd => {
                let (first, rest) = match args {
                    [first, rest @ ..] if !rest.is_empty() => (first.clone(), rest),
                    _ => (Value::Int(0), args),
                };
                rest.iter().try_fold(first, |gcd, next| self.binary(Binary::Gcd, &gcd, next, span))
            }
        }
    }

    /// Gives `each` all the items of `iterable`.
    pub fn for_each(
        &mut self,
        iterable: &Value<'m>,
        span: Span,
        mut each: impl FnMut(&mut Self, Value<'m>) -> Eval<()>,
    ) -> Eval<()> {
        self.iterate(iterable.clone(), span, &mut |evaluator, item, _| each(evaluator, item).map(|()| true))
            .map(drop)
    }

    /// Gives `each` the items of `iterable`. Returns whether it took them all.
    pub fn iterate(&mut self, iterable: Value<'m>, span: Span, each: Each<'_, 'm>) -> Eval<bool> {
        match &iterable {
            Value::Range(_) | Value::Sequence(_) => return self.items(&iterable, 0.., span, each),
            Value::Table(table) => return self.keys(table, span, each),
            _ => {}
        }
        let Value::Generator(generator) = &iterable else {
            let help = match iterable {
                Value::Int(count) => format!("to count, write `range({count})`"),
                _ => "does a helper end without `return`?".to_owned(),
            };
            return fail(span, format!("{iterable} has no items"), help);
        };
        let finished = with_stack(|| match generator.state.replace(GeneratorState::Interrupted) {
            GeneratorState::Call(function, arguments) => {
                Ok(!matches!(self.run(function, arguments, span, each)?, Next::Abandon))
            }
            GeneratorState::Expression(comprehension, first, frame) => {
                let own = &frame.locals[comprehension.locals.clone()];
                let nested = comprehension.clauses.len() > 1;
                self.clauses(
                    &comprehension.clauses,
                    first,
                    &comprehension.element,
                    &frame,
                    &mut |evaluator, item, span| {
                        // The reader may run another generator made by this expression, with the same locals.
                        let saved: Vec<_> =
                            own.iter().filter(|_| nested).map(|local| local.borrow().clone()).collect();
                        let wanted = each(evaluator, item, span);
                        own.iter().zip(saved).for_each(|(local, value)| *local.borrow_mut() = value);
                        wanted
                    },
                )
            }
            GeneratorState::Reversed(items) => {
                self.items(&items, (0..items.len().unwrap_or(0)).rev(), span, each)
            }
            GeneratorState::Native(name, run, arguments) => {
                run(&mut Call { evaluator: self, name, arguments: &arguments, span }, each)
            }
            GeneratorState::Finished => Ok(true),
            GeneratorState::Interrupted => fail(
                span,
                "a generator that was left halfway cannot go on",
                "make it a list with `list(...)`",
            ),
        })?;
        if finished {
            generator.state.replace(GeneratorState::Finished);
        }
        Ok(finished)
    }

    fn items(
        &mut self,
        items: &Value<'m>,
        indexes: impl Iterator<Item = u64>,
        span: Span,
        each: Each<'_, 'm>,
    ) -> Eval<bool> {
        for index in indexes {
            self.tick()?;
            let Some(item) = self.at(items, index)? else { break };
            if !each(self, item, span)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn keys(&mut self, table: &Table<'m>, span: Span, each: Each<'_, 'm>) -> Eval<bool> {
        table.put_in_order();
        let len = table.len();
        for (key, _) in (0..len).map_while(|index| table.entry(index)) {
            self.tick()?;
            if !each(self, key, span)? {
                return Ok(false);
            }
            if table.len() != len {
                return fail(
                    span,
                    "this changed size while a loop went over it",
                    "loop over a copy, `list(...)`",
                );
            }
        }
        Ok(true)
    }

    /// Runs the clauses of a comprehension, the first of them over `items`.
    fn clauses(
        &mut self,
        clauses: &'m [Clause],
        items: Value<'m>,
        element: &'m Expr,
        frame: &Frame<'m>,
        each: Each<'_, 'm>,
    ) -> Eval<bool> {
        let (clause, inner) = (&clauses[0], &clauses[1..]);
        with_stack(|| {
            self.iterate(items, clause.items.span, &mut |evaluator, item, _| {
                evaluator.assign(&clause.target, item, frame)?;
                for condition in &clause.conditions {
                    if !evaluator.expression(condition, frame)?.is_true() {
                        return Ok(true);
                    }
                }
                match inner.first() {
                    Some(next) => {
                        let items = evaluator.expression(&next.items, frame)?;
                        evaluator.clauses(inner, items, element, frame, each)
                    }
                    None => {
                        let value = evaluator.expression(element, frame)?;
                        each(evaluator, value, element.span)
                    }
                }
            })
        })
    }
}
