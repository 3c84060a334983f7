//! Calls of the functions that take or give floats.

use super::modules::MATH_POW;
use crate::arith::{Binary, Comparison};
use crate::constant::Constant;
use crate::float::{self, FloatBinary, FloatUnary, Rounding};
use crate::library::Native;
use crate::source::Span;
use crate::tree::{Builtin, Expr, ExprKind, Relation};

/// The call, if `name` is such a function and takes so many arguments. If not, the arguments are left as they are.
pub(super) fn call(name: &str, arguments: &mut Vec<Expr>, span: Span) -> Option<ExprKind> {
    let expr = |kind| Expr { kind, span };
    let of_one =
        |operation, argument| expr(ExprKind::Builtin(Builtin::FloatUnary(operation), vec![argument]));
    let equals = |left, right| {
        let right = expr(ExprKind::Constant(Constant::Float(right)));
        ExprKind::Compare(Box::new(left), vec![(Relation::Order(Comparison::Eq), right)])
    };
    let builtin = match (name, &arguments[..]) {
        ("float", [Expr { kind: ExprKind::Constant(Constant::Text(text)), .. }])
            if let Some(number) = float::parse(text) =>
        {
            return Some(ExprKind::Constant(Constant::Float(number)));
        }
        ("float", [_]) => Builtin::Float,
        ("sqrt", [_]) => Builtin::FloatUnary(FloatUnary::Sqrt),
        ("exp", [_]) => Builtin::FloatUnary(FloatUnary::Exp),
        ("fabs", [_]) => Builtin::FloatUnary(FloatUnary::Abs),
        ("log", [_]) => Builtin::FloatUnary(FloatUnary::Log),
        ("log2", [_]) => Builtin::FloatUnary(FloatUnary::Log2),
        ("log10", [_]) => Builtin::FloatUnary(FloatUnary::Log10),
        ("hypot", [_, _]) => Builtin::FloatBinary(FloatBinary::Hypot),
        (MATH_POW, [_, _]) => Builtin::FloatBinary(FloatBinary::Pow),
        ("floor", [_]) => Builtin::Round(Rounding::Floor),
        ("ceil", [_]) => Builtin::Round(Rounding::Ceil),
        ("trunc", [_]) => Builtin::Round(Rounding::Trunc),
        ("round", [_]) => Builtin::Round(Rounding::Round),
        ("round", [_, _]) => return Some(ExprKind::Native(Native::RoundTo, std::mem::take(arguments))),
        ("log", [_, _]) => {
            let logarithms = arguments.drain(..).map(|argument| of_one(FloatUnary::Log, argument));
            return Some(ExprKind::Builtin(Builtin::Divide, logarithms.collect()));
        }
        ("isinf", [_]) => return Some(equals(of_one(FloatUnary::Abs, arguments.remove(0)), f64::INFINITY)),
        ("is_integer", [_]) => {
            let size = of_one(FloatUnary::Abs, arguments.remove(0));
            let fraction = ExprKind::Binary(Binary::Mod, Box::new([size, expr(ExprKind::Int(1))]));
            return Some(equals(expr(fraction), 0.0));
        }
        _ => return None,
    };
    Some(ExprKind::Builtin(builtin, std::mem::take(arguments)))
}
