//! Built-in functions.

use super::expression::{defined, integer};
use super::natives::{self, Call};
use super::value::Value;
use super::{Eval, Evaluator, Iter, fail, floats};
use crate::arith::{self, Binary, Progression, Unary, Undefined};
use crate::float::Rounding;
use crate::kind::Kind;

use crate::source::Span;
use crate::tree::Builtin;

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
                self.for_each(&args[0], span, |evaluator, item| {
                    match &best {
                        Some(best) if !better.holds(evaluator.order(&item, best, span)?) => {}
                        _ => best = Some(item),
                    }
                    Ok(())
                })?;
                let best = best.or_else(|| args.get(1).cloned());
                best.map_or_else(|| fail(span, "there are no items to choose from", "add `default=0`"), Ok)
            }
            Builtin::Sum => {
                if args[1].sequence(Kind::Text).is_some() {
                    return fail(span, "`sum` cannot join strings", "use `\"\".join(...)`");
                }
                let mut total = args[1].clone();
                self.for_each(&args[0], span, |evaluator, item| {
                    total = evaluator.binary(Binary::Add, &total, &item, span)?;
                    Ok(())
                })?;
                Ok(total)
            }
            Builtin::Find(wanted) => {
                let found = self.any(&args[0], span, |_, item| Ok(item.is_true() == wanted))?;
                Ok(Value::Bool(found == wanted))
            }
            Builtin::Len => {
                defined(i64::try_from(length()?).map_err(|_| Undefined::Overflow), span, || "len".into())
            }
            Builtin::Collect(kind) => self.collected(kind, &args[0], span).map(Value::Sequence),
            Builtin::Reversed => {
                let mut items = Iter::reversed(args[0].clone(), length()?, span)?;
                self.produced_by(Box::new(move |evaluator| evaluator.advance(&mut items)))
            }
            Builtin::Unary(Unary::Abs) if let Value::Float(float) = args[0] => Ok(Value::Float(float.abs())),
            Builtin::Negate if let Value::Float(float) = args[0] => Ok(Value::Float(-float)),
            Builtin::Negate => self.binary(Binary::Sub, &Value::Int(0), &args[0], span),
            Builtin::Divide => floats::divide(&args[0], &args[1], span),
            Builtin::Float => floats::converted(&args[0], span),
            Builtin::FloatUnary(operation) => floats::unary(operation, &args[0], span),
            Builtin::FloatBinary(operation) => floats::binary(operation, &args[0], &args[1], span),
            Builtin::Round(rounding) => floats::rounded(rounding, &args[0], span),
            Builtin::IsInstance(wanted) => Ok(Value::Bool(args[0].is_instance(wanted))),
            Builtin::Unary(operation) => defined(operation.apply(int(0)?), span, || {
                format!("{operation:?}({})", args[0]).to_lowercase()
            }),
            Builtin::Int if args[0].sequence(Kind::Text).is_some() => {
                let arguments = &[args[0].clone(), Value::Int(10)];
                natives::read_integer(&mut Call { evaluator: self, name: "int", arguments, span })
            }
            Builtin::Int => floats::rounded(Rounding::Trunc, &args[0], span),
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
}
