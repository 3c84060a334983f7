//! Short ways to write trees.
//!
//! Rust's operators build the same operations of Python, with `/` for `//` and `!` for `not`. Comparisons
//! and statements are methods and functions:
//!
//! ```text
//! let n = &variable("n");
//! vec![when((n % 3).equals(0), [give(n / 3)]), n.update(Op::Sub, 1), give(n)]
//! ```

use std::ops;

use super::{Builtin, Callee, Expr, Helper, Op, Stmt, Type};

pub(crate) fn variable(name: impl Into<String>) -> Expr {
    Expr::Variable(name.into())
}

/// `list[index]`.
pub(crate) fn item(list: impl Into<String>, index: impl Into<Expr>) -> Expr {
    Expr::Item(list.into(), Box::new(index.into()))
}

/// A call of one of the law's own functions.
pub(crate) fn call(name: &str, result: Type, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Call(Callee::Own(name.to_owned(), result), arguments.into())
}

/// `if test: body`.
pub(crate) fn when(test: Expr, body: impl Into<Vec<Stmt>>) -> Stmt {
    Stmt::If(test, body.into())
}

/// `while test: body`.
pub(crate) fn repeat_while(test: impl Into<Expr>, body: impl Into<Vec<Stmt>>) -> Stmt {
    Stmt::While(test.into(), body.into())
}

/// `return value`.
pub(crate) fn give(value: impl Into<Expr>) -> Stmt {
    Stmt::Return(value.into())
}

/// Swaps two variables if the first is the larger.
pub(crate) fn put_in_order(a: &Expr, b: &Expr) -> Stmt {
    when(a.above(b), [a.swap(b)])
}

/// The operands, joined from the left. There must be at least one.
pub(crate) fn joined(op: Op, operands: impl IntoIterator<Item = Expr>) -> Expr {
    let whole = operands.into_iter().reduce(|left, right| Expr::binary(op, left, right));
    whole.expect("a law has at least one coordinate")
}

/// `term + constant`, with no needless `+ 0` or `+ -`.
pub(crate) fn shifted(term: &Expr, constant: i64) -> Expr {
    linear(&[(1, term)], constant)
}

/// A sum of multiples and a constant, with no needless `1 *`, `+ 0` or `+ -`.
pub(crate) fn linear(terms: &[(i64, &Expr)], constant: i64) -> Expr {
    let size = |number: i64| Expr::Int(number.unsigned_abs().into());
    let multiple = |factor: i64, term: Expr| match (factor.unsigned_abs(), term.operator()) {
        (1, _) => term,
        (_, Some(Op::Mul)) => term.prefixed(size(factor), Op::Mul),
        _ => size(factor) * term,
    };
    let mut summands: Vec<_> =
        terms.iter().map(|&(factor, term)| (factor, multiple(factor, term.clone()))).collect();
    summands.push((constant, size(constant)));
    summands.retain(|&(factor, _)| factor != 0);
    // A sum reads best if it does not start with a minus sign.
    if let Some(first_positive) = summands.iter().position(|&(factor, _)| factor > 0) {
        summands[..=first_positive].rotate_right(1);
    }

    let mut summands = summands.into_iter();
    let Some((factor, first)) = summands.next() else { return Expr::Int(0) };
    let first = if factor < 0 { -first } else { first };
    summands.fold(first, |sum, (factor, term)| if factor < 0 { sum - term } else { sum + term })
}

impl Builtin {
    pub fn of(self, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr::Call(Callee::Builtin(self), arguments.into())
    }
}

impl Helper {
    pub fn of(self, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr::Call(Callee::Helper(self), arguments.into())
    }
}

impl Expr {
    /// A chain of `+`, `^`, `and` or `or` is printed without brackets, and so is read from the left. The tree
    /// is regrouped likewise, so that the machine tests the very operations that the printed code does.
    pub fn binary(op: Op, left: impl Into<Self>, right: impl Into<Self>) -> Self {
        let right = right.into();
        if matches!(op, Op::Add | Op::Xor | Op::And | Op::Or) && right.operator() == Some(op) {
            return right.prefixed(left.into(), op);
        }
        Self::Binary(op, Box::new([left.into(), right]))
    }

    /// `first op self`, grouped as it would be without brackets around `self`.
    fn prefixed(self, first: Self, op: Op) -> Self {
        match self {
            Self::Binary(inner, pair) if inner.precedence() == op.precedence() => {
                let [left, right] = *pair;
                Self::Binary(inner, Box::new([left.prefixed(first, op), right]))
            }
            operand => Self::Binary(op, Box::new([first, operand])),
        }
    }

    pub fn equals(&self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Eq, self, other)
    }

    pub fn differs_from(&self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Ne, self, other)
    }

    pub fn below(&self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Lt, self, other)
    }

    pub fn at_most(&self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Le, self, other)
    }

    pub fn above(&self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Gt, self, other)
    }

    pub fn at_least(&self, other: impl Into<Self>) -> Self {
        Self::binary(Op::Ge, self, other)
    }

    pub fn and(self, other: Self) -> Self {
        Self::binary(Op::And, self, other)
    }

    pub fn or(self, other: Self) -> Self {
        Self::binary(Op::Or, self, other)
    }

    pub fn min(&self, other: impl Into<Self>) -> Self {
        Builtin::Min.of([self.clone(), other.into()])
    }

    pub fn max(&self, other: impl Into<Self>) -> Self {
        Builtin::Max.of([self.clone(), other.into()])
    }

    /// `self = value`, for a variable.
    pub fn assign(&self, value: impl Into<Self>) -> Stmt {
        Stmt::Assign(self.target(), value.into())
    }

    /// `self op= value`, for a variable.
    pub fn update(&self, op: Op, value: impl Into<Self>) -> Stmt {
        Stmt::Update(self.target(), op, value.into())
    }

    /// `self, other = other, self`, for two variables.
    pub fn swap(&self, other: &Self) -> Stmt {
        Stmt::Swap(self.target(), other.target())
    }

    fn target(&self) -> String {
        let Self::Variable(name) = self else { unreachable!("a law assigns only to variables") };
        name.clone()
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        Self::Int(number.into())
    }
}

impl From<bool> for Expr {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<&Self> for Expr {
    fn from(expression: &Self) -> Self {
        expression.clone()
    }
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Int(number) => Self::Int(-number),
            operand => Self::Negative(operand.into()),
        }
    }
}

impl ops::Not for Expr {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(self.into())
    }
}

/// Each operator takes an expression or a reference to one on the left, and on the right a number too.
macro_rules! operators {
    ($($trait:ident $method:ident $op:ident,)*) => {$(
        impl<Right: Into<Expr>> ops::$trait<Right> for Expr {
            type Output = Expr;

            fn $method(self, right: Right) -> Expr {
                Expr::binary(Op::$op, self, right)
            }
        }

        impl<Right: Into<Expr>> ops::$trait<Right> for &Expr {
            type Output = Expr;

            fn $method(self, right: Right) -> Expr {
                Expr::binary(Op::$op, self, right)
            }
        }
    )*};
}

operators! {
    Add add Add,
    Sub sub Sub,
    Mul mul Mul,
    Div div Div,
    Rem rem Mod,
    BitAnd bitand BitAnd,
    BitOr bitor BitOr,
    BitXor bitxor Xor,
    Shl shl Shl,
    Shr shr Shr,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_have_no_needless_signs() {
        let n = &variable("n");
        assert_eq!(linear(&[(0, n)], 0).to_string(), "0");
        assert_eq!(linear(&[(-2, n)], 3).to_string(), "3 - 2 * n");
        assert_eq!(linear(&[(-2, n)], -3).to_string(), "-(2 * n) - 3");
        assert_eq!(linear(&[(2, &(n * n)), (3, &(n / 5))], -1).to_string(), "2 * n * n + 3 * (n // 5) - 1");
    }

    #[test]
    fn a_chain_is_grouped_as_it_is_printed() {
        let [a, b, c] = &["a", "b", "c"].map(variable);
        assert_eq!(a + (b - c + 1), a + b - c + 1);
        assert_eq!((a + (b - c)).to_string(), "a + (b - c)");
    }

    #[test]
    fn arguments_replace_all_variables_at_once() {
        let [a, b] = &["a", "b"].map(variable);
        let swapped = (a % b).substituted(&["a".into(), "b".into()], &[b + 1, a.clone()]);
        assert_eq!(swapped.to_string(), "(b + 1) % a");
    }
}
