//! Functions that any law may call. A program takes only those that it needs.

use super::{Builtin, Expr, Function, Op, Stmt, Type, call, give, repeat_while, variable, when};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Helper {
    LowestBit,
    TrailingZeros,
    Odious,
    Gcd,
    NimProduct,
    /// The last term, when a number is written greedily as a sum of Fibonacci numbers.
    LeastFibonacciTerm,
}

impl Helper {
    pub fn name(self) -> &'static str {
        match self {
            Self::LowestBit => "lowest_bit",
            Self::TrailingZeros => "trailing_zeros",
            Self::Odious => "odious",
            Self::Gcd => "gcd",
            Self::NimProduct => "nim_product",
            Self::LeastFibonacciTerm => "least_fibonacci_term",
        }
    }

    /// No helper calls another.
    pub(super) fn definition(self) -> Function {
        let [x, y] = &["x", "y"].map(variable);
        let lowest_bit = x & -x.clone();
        let body = match self {
            Self::LowestBit => vec![give(lowest_bit)],
            Self::TrailingZeros => vec![give(Builtin::BitLength.of([lowest_bit >> 1]))],
            Self::Odious => vec![give(Expr::from(2) * x + 1 - Builtin::BitCount.of([x.clone()]) % 2)],
            Self::Gcd => vec![repeat_while(y.differs_from(0), [x.update(Op::Mod, y), x.swap(y)]), give(x)],
            Self::NimProduct => nim_product(x, y),
            Self::LeastFibonacciTerm => least_fibonacci_term(x),
        };
        let parameters = match self {
            Self::LowestBit | Self::TrailingZeros | Self::Odious | Self::LeastFibonacciTerm => {
                vec!["x".to_owned()]
            }
            Self::Gcd | Self::NimProduct => vec!["x".to_owned(), "y".to_owned()],
        };
        Function { name: self.name().to_owned(), parameters, result: Type::Number, body }
    }
}

fn least_fibonacci_term(x: &Expr) -> Vec<Stmt> {
    let [term, lower] = &["term", "lower"].map(variable);
    let descend =
        [when(term.below(x), [x.update(Op::Sub, term)]), term.update(Op::Sub, lower), term.swap(lower)];
    vec![
        term.assign(1),
        lower.assign(1),
        repeat_while(term.below(x), [lower.update(Op::Add, term), term.swap(lower)]),
        repeat_while(x.above(0).and(term.differs_from(x)), descend),
        give(x),
    ]
}

/// Karatsuba's method, on halves whose width is a power of two.
fn nim_product(x: &Expr, y: &Expr) -> Vec<Stmt> {
    let [half, mask, low, mixed, high] = &["half", "mask", "low", "mixed", "high"].map(variable);
    let product = |a: Expr, b: Expr| call(Helper::NimProduct.name(), Type::Number, [a, b]);
    let one = &Expr::from(1);
    vec![
        when(x.below(2).or(y.below(2)), [give(x * y)]),
        half.assign(1),
        repeat_while((x.max(y) >> half >> half).differs_from(0), [half.update(Op::Mul, 2)]),
        mask.assign((one << half) - 1),
        low.assign(product(x & mask, y & mask)),
        mixed.assign(product((x >> half) ^ (x & mask), (y >> half) ^ (y & mask))),
        high.assign(product(x >> half, y >> half)),
        give(((mixed ^ low) << half) ^ low ^ product(high.clone(), one << (half - 1))),
    ]
}
