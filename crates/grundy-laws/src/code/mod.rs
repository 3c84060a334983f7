//! The programs that laws are: a corner of Python that C++ and Rust can say line for line.
//!
//! Whatever the three languages would do differently, such as dividing a negative number, is undefined
//! here, so a law that does it fails its tests.

mod parse;
mod print;
mod run;
mod support;

pub use print::Language;
pub(crate) use print::{Style, tidy};
pub(crate) use run::{Failure, Machine};
pub(crate) use support::is_reserved;

pub(crate) type Int = i128;

/// Each function calls only itself and those before it. The last is the law.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    functions: Vec<Function>,
}

#[derive(Clone, Debug, Default)]
struct Function {
    name: String,
    /// The parameters come first.
    locals: Vec<String>,
    parameters: usize,
    lists: Vec<(String, Vec<Int>)>,
    /// Whether it gives a truth, and not a number.
    is_test: bool,
    recurses: bool,
    body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
enum Stmt {
    Assign(usize, Expr),
    Update(usize, Op, Expr),
    Swap(usize, usize),
    If(Expr, Vec<Stmt>),
    While(Expr, Vec<Stmt>),
    Return(Expr),
}

#[derive(Clone, Debug)]
enum Expr {
    Int(Int),
    Local(usize),
    Item(usize, Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    Builtin(Builtin, Vec<Expr>),
    Call(usize, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Op {
    Or,
    And,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    BitOr,
    Xor,
    BitAnd,
    Shl,
    Shr,
    Add,
    Sub,
    Mul,
    Div,
    Mod,
}

/// Each operator in Python, with its precedence.
const OPERATORS: [(Op, &str, u8); 18] = [
    (Op::Or, "or", 1),
    (Op::And, "and", 2),
    (Op::Eq, "==", 4),
    (Op::Ne, "!=", 4),
    (Op::Lt, "<", 4),
    (Op::Le, "<=", 4),
    (Op::Gt, ">", 4),
    (Op::Ge, ">=", 4),
    (Op::BitOr, "|", 5),
    (Op::Xor, "^", 6),
    (Op::BitAnd, "&", 7),
    (Op::Shl, "<<", 8),
    (Op::Shr, ">>", 8),
    (Op::Add, "+", 9),
    (Op::Sub, "-", 9),
    (Op::Mul, "*", 10),
    (Op::Div, "//", 10),
    (Op::Mod, "%", 10),
];

/// A function that each language has in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Builtin {
    Min,
    Max,
    Abs,
    BitLength,
    BitCount,
    Isqrt,
    LeastPrimeFactor,
    PrimeRank,
}

const BUILTINS: [(Builtin, &str); 8] = [
    (Builtin::Min, "min"),
    (Builtin::Max, "max"),
    (Builtin::Abs, "abs"),
    (Builtin::BitLength, "bit_length"),
    (Builtin::BitCount, "bit_count"),
    (Builtin::Isqrt, "isqrt"),
    (Builtin::LeastPrimeFactor, "least_prime_factor"),
    (Builtin::PrimeRank, "prime_rank"),
];
