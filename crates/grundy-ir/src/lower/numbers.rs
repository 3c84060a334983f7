//! Arithmetic, on integers and floats.

use std::cmp::Ordering;

use grundy_lang::arith::{Binary, Comparison, Unary};
use grundy_lang::constant::Constant;
use grundy_lang::float::{self, FloatBinary, FloatUnary, Rounding};
use grundy_lang::kind::Kind;
use grundy_lang::tree::{Builtin, Expr, ExprKind};

use super::shape::Val;
use super::{Lowered, Lowerer, Scope, prelude};
use crate::Operand::{self, Const};
use crate::{FloatOp, Op};

/// Below this, the float of a square root is too fine to be rounded up to the next integer.
const FINE_ROOTS: i64 = 1 << 52;

pub(super) fn float_constant(float: f64) -> Val {
    Val::Float(Const(float.to_bits() as i64))
}

/// The `n` of `sqrt(n)` or `n ** 0.5`.
fn under_root(root: &Expr) -> Option<&Expr> {
    match &root.kind {
        ExprKind::Builtin(Builtin::FloatUnary(FloatUnary::Sqrt), square) => square.first(),
        ExprKind::Binary(Binary::Pow, pair)
            if matches!(pair[1].kind, ExprKind::Constant(Constant::Float(0.5))) =>
        {
            Some(&pair[0])
        }
        _ => None,
    }
}

/// The comparison that says the same with its sides exchanged.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Lt => Comparison::Gt,
        Comparison::Le => Comparison::Ge,
        Comparison::Gt => Comparison::Lt,
        Comparison::Ge => Comparison::Le,
        Comparison::Eq | Comparison::Ne => comparison,
    }
}

impl<'m> Lowerer<'m> {
    pub(super) fn float_op(&mut self, operation: FloatOp, a: Operand, b: Operand) -> Operand {
        self.code.op(Op::Float(operation, a, b))
    }

    /// Lowers `lower` for an integer and for a float, if the value may be either.
    pub(super) fn by_type(
        &mut self,
        value: &Val,
        lower: &dyn Fn(&mut Self, &Val) -> Lowered<Val>,
    ) -> Lowered<Val> {
        let &Val::Number { is_float, word } = value else { return lower(self, value) };
        self.choose(
            is_float,
            |lowerer| lower(lowerer, &Val::Float(word)),
            |lowerer| lower(lowerer, &Val::Int(word)),
        )
    }

    fn by_types(
        &mut self,
        left: &Val,
        right: &Val,
        lower: &dyn Fn(&mut Self, &Val, &Val) -> Lowered<Val>,
    ) -> Lowered<Val> {
        self.by_type(left, &|lowerer, left| {
            lowerer.by_type(right, &|lowerer, right| lower(lowerer, left, right))
        })
    }

    /// Any number, as the bits of a float.
    fn float(&mut self, value: &Val) -> Lowered<Operand> {
        match *value {
            Val::Float(bits) => Ok(bits),
            Val::Int(integer) => Ok(self.float_op(FloatOp::FromInteger, integer, Const(0))),
            Val::Number { is_float, word } => {
                let converted = self.float_op(FloatOp::FromInteger, word, Const(0));
                Ok(self.code.select(is_float, word, converted))
            }
            _ => self.give_up(),
        }
    }

    /// The value with each number in it as an integer, which the code makes sure of. Keys and positions are so.
    pub(super) fn with_integers(&mut self, value: &Val) -> Lowered<Val> {
        match value {
            Val::Number { .. } => self.integer(value).map(Val::Int),
            Val::Fixed(Kind::Tuple, items) => {
                let items = items.iter().map(|item| self.with_integers(item)).collect::<Lowered<_>>()?;
                Ok(Val::Fixed(Kind::Tuple, items))
            }
            _ => Ok(value.clone()),
        }
    }

    /// An operator, on two numbers.
    pub(super) fn arithmetic(&mut self, operator: Binary, left: &Val, right: &Val) -> Lowered<Val> {
        self.by_types(left, right, &|lowerer, left, right| match (operator, left, right) {
            (Binary::Pow, _, Val::Int(Const(..0))) => lowerer.float_binary(FloatBinary::Pow, left, right),
            (Binary::Pow, &Val::Int(a), Val::Int(Const(2))) => {
                Ok(Val::Int(lowerer.code.binary(Binary::Mul, a, a)))
            }
            (Binary::Pow, Val::Int(Const(2)), &Val::Int(b)) => {
                Ok(Val::Int(lowerer.code.binary(Binary::Shl, Const(1), b)))
            }
            (_, &Val::Int(a), &Val::Int(b)) => Ok(Val::Int(lowerer.code.binary(operator, a, b))),
            _ => match FloatBinary::of(operator) {
                Some(operation) => lowerer.float_binary(operation, left, right),
                None => lowerer.give_up(),
            },
        })
    }

    pub(super) fn float_binary(&mut self, operation: FloatBinary, left: &Val, right: &Val) -> Lowered<Val> {
        let a = self.float(left)?;
        let b = self.float(right)?;
        Ok(Val::Float(self.float_op(FloatOp::Binary(operation), a, b)))
    }

    pub(super) fn float_unary(&mut self, operation: FloatUnary, value: &Val) -> Lowered<Val> {
        let a = self.float(value)?;
        Ok(Val::Float(self.float_op(FloatOp::Unary(operation), a, Const(0))))
    }

    /// `float(value)`.
    pub(super) fn as_float(&mut self, value: &Val) -> Lowered<Val> {
        if value.kind() == Some(Kind::Text) {
            return self.dynamic("this reads a float from a string");
        }
        self.float(value).map(Val::Float)
    }

    /// `left / right`.
    pub(super) fn divide(&mut self, left: &Val, right: &Val) -> Lowered<Val> {
        self.by_types(left, right, &|lowerer, left, right| match (left, right) {
            (&Val::Int(a), &Val::Int(b)) => Ok(Val::Float(lowerer.float_op(FloatOp::Ratio, a, b))),
            _ => lowerer.float_binary(FloatBinary::Div, left, right),
        })
    }

    pub(super) fn negate(&mut self, value: &Val) -> Lowered<Val> {
        self.by_type(value, &|lowerer, value| match *value {
            Val::Int(a) => Ok(Val::Int(lowerer.code.binary(Binary::Sub, Const(0), a))),
            _ => lowerer.float_unary(FloatUnary::Negate, value),
        })
    }

    pub(super) fn unary(&mut self, operation: Unary, value: &Val) -> Lowered<Val> {
        self.by_type(value, &|lowerer, value| match (operation, value) {
            (Unary::Abs, Val::Float(_)) => lowerer.float_unary(FloatUnary::Abs, value),
            _ => lowerer.integer(value).map(|a| Val::Int(lowerer.code.unary(operation, a))),
        })
    }

    /// `int(argument)`, of a number or a string.
    pub(super) fn int(&mut self, argument: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        if under_root(argument).is_some() {
            return self.rounded(Rounding::Trunc, argument, scope);
        }
        match self.expression(argument, scope)? {
            number if number.is_number() => self.round(Rounding::Trunc, &number),
            text => self.routine(prelude::INT_IN_BASE, [text, Val::Int(Const(10))], scope),
        }
    }

    /// The root of an integer that is rounded down needs no float, and so stays an operation that the analyses read.
    pub(super) fn rounded(
        &mut self,
        rounding: Rounding,
        argument: &'m Expr,
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let rounds_down = matches!(rounding, Rounding::Floor | Rounding::Trunc);
        let number = match under_root(argument).filter(|_| rounds_down) {
            None => self.expression(argument, scope)?,
            Some(square) => match self.expression(square, scope)? {
                Val::Int(square) => {
                    let is_fine = self.code.compare(Comparison::Lt, square, Const(FINE_ROOTS));
                    self.code.require(is_fine);
                    return Ok(Val::Int(self.code.unary(Unary::Isqrt, square)));
                }
                square if matches!(argument.kind, ExprKind::Binary(..)) => {
                    self.float_binary(FloatBinary::Pow, &square, &float_constant(0.5))?
                }
                square => self.float_unary(FloatUnary::Sqrt, &square)?,
            },
        };
        self.round(rounding, &number)
    }

    fn round(&mut self, rounding: Rounding, number: &Val) -> Lowered<Val> {
        self.by_type(number, &|lowerer, number| match *number {
            Val::Float(a) => Ok(Val::Int(lowerer.float_op(FloatOp::Round(rounding), a, Const(0)))),
            _ => lowerer.integer(number).map(Val::Int),
        })
    }

    pub(super) fn compare_numbers(
        &mut self,
        comparison: Comparison,
        left: &Val,
        right: &Val,
    ) -> Lowered<Operand> {
        let holds = self.by_types(left, right, &|lowerer, left, right| {
            Ok(Val::Int(match (left, right) {
                (&Val::Int(a), &Val::Int(b)) => lowerer.code.compare(comparison, a, b),
                (&Val::Float(a), &Val::Float(b)) => lowerer.float_op(FloatOp::Compare(comparison), a, b),
                (&Val::Int(a), &Val::Float(b)) => lowerer.compare_with_float(comparison, a, b),
                (&Val::Float(a), &Val::Int(b)) => lowerer.compare_with_float(mirrored(comparison), b, a),
                _ => return lowerer.give_up(),
            }))
        })?;
        self.integer(&holds)
    }

    /// A comparison with a constant, such as `n < 1e9`, becomes one of integers.
    fn compare_with_float(&mut self, comparison: Comparison, integer: Operand, float: Operand) -> Operand {
        let Const(bits) = float else {
            return self.float_op(FloatOp::CompareInteger(comparison), integer, float);
        };
        let bound = f64::from_bits(bits as u64);
        if let Some(whole) = float::as_integer(bound) {
            return self.code.compare(comparison, integer, Const(whole));
        }
        let Ok(below) = Rounding::Floor.apply(bound) else {
            return Const(comparison.holds(float::order(0, bound)).into());
        };
        match [Ordering::Less, Ordering::Greater].map(|order| comparison.holds(order)) {
            [true, false] => self.code.compare(Comparison::Le, integer, Const(below)),
            [false, true] => self.code.compare(Comparison::Gt, integer, Const(below)),
            [always, _] => Const(always.into()),
        }
    }
}
