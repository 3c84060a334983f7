//! The terms that the search is made of. Unlike an [`Expr`], a term shares its operands and is computed in 64
//! bits, since a search holds hundreds of thousands.

use std::rc::Rc;

use super::plain::connected;
use crate::code::{Builtin, Expr, Helper, Op, variable};
use crate::table::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unary {
    Abs,
    Square,
    LowestBit,
    TrailingZeros,
    BitLength,
    BitCount,
    Isqrt,
    Odious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Sub,
    Xor,
    Mul,
    Div,
    Mod,
    Min,
    Max,
    And,
    Or,
    Shl,
    Gcd,
    Eq,
    Ne,
    Gt,
    Le,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Coordinate(usize),
    Constant(i64),
    Unary(Unary, Rc<Term>),
    Binary(Binary, Rc<Term>, Rc<Term>),
    /// A test, the term if it holds, and the term if not.
    Cases([Rc<Term>; 3]),
}

impl Unary {
    pub const ALL: [Self; 8] = [
        Self::Abs,
        Self::LowestBit,
        Self::BitLength,
        Self::TrailingZeros,
        Self::BitCount,
        Self::Square,
        Self::Isqrt,
        Self::Odious,
    ];

    pub fn cost(self) -> u32 {
        if matches!(self, Self::Isqrt | Self::Odious) { 2 } else { 1 }
    }

    #[inline(always)]
    pub fn apply(self, x: i64) -> Option<i64> {
        match self {
            Self::Abs => x.checked_abs(),
            Self::Square => x.checked_mul(x),
            _ if x < 0 => None,
            Self::LowestBit => Some(x & -x),
            Self::TrailingZeros => Some((x.trailing_zeros() % 64).into()),
            Self::BitLength => Some((64 - x.leading_zeros()).into()),
            Self::BitCount => Some(x.count_ones().into()),
            Self::Isqrt => Some(x.isqrt()),
            Self::Odious => x.checked_mul(2).map(|double| double + 1 - i64::from(x.count_ones() % 2)),
        }
    }

    fn of(self, x: Expr) -> Expr {
        match self {
            Self::Abs => Builtin::Abs.of([x]),
            Self::Square => &x * &x,
            Self::LowestBit => Helper::LowestBit.of([x]),
            Self::TrailingZeros => Helper::TrailingZeros.of([x]),
            Self::BitLength => Builtin::BitLength.of([x]),
            Self::BitCount => Builtin::BitCount.of([x]),
            Self::Isqrt => Builtin::Isqrt.of([x]),
            Self::Odious => Helper::Odious.of([x]),
        }
    }
}

impl Binary {
    /// Those that give numbers.
    pub const ALL: [Self; 12] = [
        Self::Add,
        Self::Sub,
        Self::Xor,
        Self::Min,
        Self::Max,
        Self::Mod,
        Self::Div,
        Self::Mul,
        Self::And,
        Self::Or,
        Self::Shl,
        Self::Gcd,
    ];

    pub fn cost(self) -> u32 {
        if self == Self::Gcd { 2 } else { 1 }
    }

    pub fn commutes(self) -> bool {
        !matches!(self, Self::Sub | Self::Div | Self::Mod | Self::Shl | Self::Gt | Self::Le)
    }

    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Eq => Some((a == b).into()),
            Self::Ne => Some((a != b).into()),
            Self::Gt => Some((a > b).into()),
            Self::Le => Some((a <= b).into()),
            _ if a | b < 0 => None,
            Self::Div => a.checked_div(b),
            Self::Mod => a.checked_rem(b),
            Self::Xor => Some(a ^ b),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Shl if b >= 62 => None,
            Self::Shl => a.checked_mul(1 << b),
            Self::Gcd => Some(num_integer::gcd(a, b)),
        }
    }

    fn of(self, a: Expr, b: Expr) -> Expr {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Xor => a ^ b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Mod => a % b,
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Shl => a << b,
            Self::Gcd => Helper::Gcd.of([a, b]),
            Self::Eq => a.equals(b),
            Self::Ne => a.differs_from(b),
            Self::Gt => a.above(b),
            Self::Le => a.at_most(b),
        }
    }
}

impl Term {
    pub fn binary(op: Binary, a: &Rc<Self>, b: &Rc<Self>) -> Rc<Self> {
        match (op, &**a, &**b) {
            (Binary::Add | Binary::Sub, Self::Binary(inner, x, first), Self::Constant(second))
                if *inner == op
                    && let Self::Constant(first) = **first =>
            {
                Self::binary(op, x, &Self::constant(first + second))
            }
            _ => Self::Binary(op, a.clone(), b.clone()).into(),
        }
    }

    pub fn constant(value: i64) -> Rc<Self> {
        Self::Constant(value).into()
    }

    /// `term op 0`, but `a op b` for `a - b`.
    pub fn compared(term: &Rc<Self>, op: Binary) -> Rc<Self> {
        match &**term {
            Self::Binary(Binary::Sub, a, b) => Self::binary(op, a, b),
            Self::Binary(Binary::Xor, a, b) if op.commutes() && a.cost() + b.cost() == 2 => {
                Self::binary(op, a, b)
            }
            Self::Binary(Binary::Add, difference, c)
                if let Self::Binary(Binary::Sub, a, b) = &**difference =>
            {
                Self::binary(op, &Self::binary(Binary::Add, a, c), b)
            }
            _ => Self::binary(op, term, &Self::constant(0)),
        }
    }

    pub fn at(&self, point: &Point) -> Option<i64> {
        match self {
            Self::Coordinate(axis) => Some(point[*axis]),
            Self::Constant(value) => Some(*value),
            Self::Unary(op, x) => op.apply(x.at(point)?),
            Self::Binary(op, a, b) => op.apply(a.at(point)?, b.at(point)?),
            Self::Cases([test, then, otherwise]) => {
                if test.at(point)? != 0 { then } else { otherwise }.at(point)
            }
        }
    }

    pub fn cost(&self) -> u32 {
        match self {
            Self::Coordinate(_) => 1,
            Self::Constant(value) => u32::from(value.unsigned_abs() > 3),
            Self::Unary(op, x) => op.cost() + x.cost(),
            Self::Binary(op, a, b) => op.cost() + a.cost() + b.cost(),
            Self::Cases(parts) => 1 + parts.iter().map(|part| part.cost()).sum::<u32>(),
        }
    }

    /// Whether it stays small however large the coordinates are.
    pub fn is_small(&self) -> bool {
        match self {
            Self::Constant(_) | Self::Unary(Unary::BitLength | Unary::BitCount | Unary::TrailingZeros, _) => {
                true
            }
            Self::Binary(Binary::Mod, _, modulus) => modulus.is_small(),
            Self::Binary(Binary::Add | Binary::Sub | Binary::Min | Binary::Max, a, b) => {
                a.is_small() && b.is_small()
            }
            _ => false,
        }
    }

    /// For truths: whether its cases can be written with `and` and `or`, since each has a constant side.
    pub fn is_chain(&self) -> bool {
        let Self::Cases([_, then, otherwise]) = self else { return true };
        [then, otherwise].iter().any(|side| matches!(***side, Self::Constant(_)))
            && then.is_chain()
            && otherwise.is_chain()
    }

    /// The term in coordinates of these names. Cases must be [a chain](Self::is_chain).
    pub fn expression(&self, names: &[String]) -> Expr {
        let of = |term: &Self| term.expression(names);
        match self {
            Self::Coordinate(axis) => variable(&names[*axis]),
            Self::Constant(value) => Expr::from(*value),
            Self::Unary(op, x) => op.of(of(x)),
            // `a > b - 1` is `a >= b`, and `a <= b - 1` is `a < b`.
            Self::Binary(op @ (Binary::Gt | Binary::Le), a, b)
                if let Self::Binary(Binary::Sub, b, one) = &**b
                    && **one == Self::Constant(1) =>
            {
                Expr::binary(if *op == Binary::Gt { Op::Ge } else { Op::Lt }, of(a), of(b))
            }
            Self::Binary(op, a, b) => op.of(of(a), of(b)),
            Self::Cases([test, then, otherwise]) => {
                let holds = of(test);
                let fails = of(&test.opposite());
                match (&**then, &**otherwise) {
                    (Self::Constant(1), Self::Constant(0)) => holds,
                    (Self::Constant(0), Self::Constant(1)) => fails,
                    (Self::Constant(1), rest) => connected(Op::Or, holds, of(rest)),
                    (Self::Constant(0), rest) => connected(Op::And, fails, of(rest)),
                    (then, Self::Constant(0)) => connected(Op::And, holds, of(then)),
                    (then, _) => connected(Op::Or, fails, of(then)),
                }
            }
        }
    }

    /// The negation of a comparison.
    pub fn opposite(&self) -> Rc<Self> {
        let Self::Binary(op, a, b) = self else { unreachable!("a test is a comparison") };
        let opposite = match op {
            Binary::Eq => Binary::Ne,
            Binary::Ne => Binary::Eq,
            Binary::Gt => Binary::Le,
            _ => Binary::Gt,
        };
        Self::binary(opposite, a, b)
    }
}
