//! Calls of the functions that the compiler knows itself.

use grundy_base::number::counted;

use super::arguments::Arguments;
use super::modules::{self, MATH_POW, OPERATORS};
use super::{Resolved, Resolver, math};
use crate::arith::{Binary, Comparison, Unary};
use crate::fault::Fault;
use crate::kind::Kind;
use crate::library::Native;
use crate::source::Span;
use crate::tree::{Builtin, Expr, ExprKind, Primitive};

impl<'a> Resolver<'a> {
    pub(super) fn builtin(
        &mut self,
        name: &str,
        mut arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<ExprKind> {
        let expr = |kind| Expr { kind, span };
        if !arguments.stars.is_empty() {
            arguments.positional = match name {
                "gcd" => {
                    return Ok(ExprKind::Native(Native::GcdOf, vec![arguments.pack(0, Kind::Tuple, span)]));
                }
                "min" | "max" => vec![arguments.candidates(span)],
                "divmod" | "hypot" => self.spread(arguments.pack(0, Kind::Tuple, span), 2),
                _ => {
                    return Err(Fault::new(
                        span,
                        format!("`{name}` cannot take a `*`"),
                        "name each argument",
                    ));
                }
            };
        }
        let positional = arguments.positional.len();
        let optional = match (name, positional) {
            ("min" | "max", 1) => arguments.take("default"),
            ("sum", 1) => arguments.take("start"),
            ("round", 1) => arguments.take("ndigits"),
            _ => None,
        };
        if let Some((_, value)) = arguments.keywords.first() {
            return Err(Fault::new(
                value.span,
                format!("`{name}` does not take this argument"),
                "pass it by position",
            ));
        }
        let mut args: Vec<_> = arguments.positional.into_iter().chain(optional).collect();
        if let Some(call) = math::call(name, &mut args, span) {
            return Ok(call);
        }
        let extreme = Builtin::Extreme(if name == "min" { Comparison::Lt } else { Comparison::Gt });
        let kind = if name == "list" { Kind::List } else { Kind::Tuple };
        let operator = OPERATORS.iter().chain(&[("pow", Binary::Pow)]).find(|&&(other, _)| other == name);
        let builtin = match (name, positional) {
            (_, 2) if let Some(&(_, operator)) = operator => {
                return Ok(ExprKind::Binary(operator, Box::new([args.remove(0), args.remove(0)])));
            }
            ("range", 1..=3) => {
                if args.len() == 1 {
                    args.insert(0, expr(ExprKind::Int(0)));
                }
                args.resize_with(3, || expr(ExprKind::Int(1)));
                Builtin::Range
            }
            ("min" | "max", 1) => extreme,
            ("min" | "max", 2..) => {
                args = vec![expr(ExprKind::Sequence(Kind::Tuple, args))];
                extreme
            }
            ("sum", 1..=2) => {
                args.resize_with(2, || expr(ExprKind::Int(0)));
                Builtin::Sum
            }
            ("any" | "all", 1) => Builtin::Find(name == "any"),
            ("len", 1) => Builtin::Len,
            ("list" | "tuple", 0) => return Ok(ExprKind::Sequence(kind, args)),
            ("list" | "tuple", 1) => Builtin::Collect(kind),
            ("reversed", 1) => Builtin::Reversed,
            ("abs", 1) => Builtin::Unary(Unary::Abs),
            ("isqrt", 1) => Builtin::Unary(Unary::Isqrt),
            ("bit_length", 1) => Builtin::Unary(Unary::BitLength),
            ("bit_count", 1) => Builtin::Unary(Unary::BitCount),
            ("int", 1) => Builtin::Int,
            ("int", 2) => return Ok(ExprKind::Native(Native::IntInBase, args)),
            ("bool", 1) => return Ok(ExprKind::Not(Box::new(expr(ExprKind::Not(Box::new(args.remove(0))))))),
            ("divmod", 2) => Builtin::Divmod,
            ("pow", 3) => Builtin::PowMod,
            ("gcd", _) => Builtin::Gcd,
            ("setrecursionlimit", 1) => return Ok(ExprKind::None),
            _ if let Some(primitive) = Primitive::named(name) => {
                return Ok(ExprKind::Primitive(primitive, args));
            }
            ("itemgetter", _) => {
                return Err(Fault::new(
                    span,
                    "a function is not a value in rules",
                    "pass it straight to `key=`",
                ));
            }
            _ if modules::constant(name).is_some() => {
                return Err(Fault::new(span, format!("`{name}` cannot be called"), "remove the brackets"));
            }
            _ => {
                let takes = match name {
                    "range" => "one to three arguments",
                    "min" | "max" => "at least one argument",
                    "sum" => "the items, and perhaps a start",
                    "pow" => "two or three arguments",
                    "map" | "filter" | "reduce" => "a function and the items",
                    "log" | "round" => "one or two arguments",
                    "hypot" => "two arguments",
                    MATH_POW => {
                        "two arguments; `from math import *` hides the built-in `pow`, so import by name"
                    }
                    "isinstance" => "a value and a type",
                    "nlargest" | "nsmallest" => "a count and the items",
                    "bit_length" | "bit_count" | "is_integer" => {
                        return Err(Fault::new(
                            span,
                            format!("`.{name}()` takes no arguments"),
                            "remove them",
                        ));
                    }
                    _ if name == "divmod" || operator.is_some() => "two arguments",
                    _ => "one argument",
                };
                return Err(Fault::new(
                    span,
                    format!("`{name}` cannot take {}", counted(positional, "argument")),
                    format!("give it {takes}"),
                ));
            }
        };
        Ok(ExprKind::Builtin(builtin, args))
    }
}
