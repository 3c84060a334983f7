//! The checked tree: the part of Python that rules may use, with every name resolved.
//!
//! Its values are dynamic, as in Python. [`eval`](crate::eval) runs it as it is, and
//! [`lower`](crate::lower) turns it into integer code wherever the shapes of values are fixed.

use crate::arith::{Binary, Comparison, Unary};
use crate::constant::Constant;
use crate::library::Native;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Function {
    /// The parameters come first. Each comprehension has locals of its own among these.
    pub locals: Vec<String>,
    pub parameters: usize,
    /// How many of the parameters are variables of an outer function.
    pub captured: usize,
    pub body: Vec<Stmt>,
    pub is_generator: bool,
    /// Whether it has the decorator `cache`.
    pub is_cached: bool,
    /// How many `return` statements it has.
    pub returns: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Local(usize),
    /// Only the top level assigns these.
    Global(usize),
}

#[derive(Debug)]
pub enum Target {
    Name(Variable),
    /// With the index of the one that has a star.
    Unpack(Vec<Target>, Option<usize>, Span),
    /// `items[index]`.
    Item(Box<[Expr; 2]>, Span),
}

#[derive(Debug)]
pub enum Stmt {
    Assign(Vec<Target>, Expr),
    /// `target += value` and the like.
    Update(Target, Binary, Expr, Span),
    /// The `if` and `elif` arms, then the `else`.
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    For(Target, Expr, Loop),
    While(Expr, Loop),
    Break,
    Continue,
    Return(Expr),
    Yield(Expr),
    YieldFrom(Expr),
    Assert(Expr),
    Discard(Expr),
}

#[derive(Debug)]
pub struct Loop {
    pub body: Vec<Stmt>,
    /// The `else` block.
    pub otherwise: Vec<Stmt>,
    /// The locals that anything in the statement assigns.
    pub assigned: Vec<usize>,
    /// Those that the target and the body assign or change, between one item and the next.
    pub changed: Vec<usize>,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Int(i64),
    None,
    /// Any other literal. A list, set or dict is made anew each time.
    Constant(Constant),
    Read(Variable),
    /// Hands a local to an inner function, whether or not it has a value yet.
    Capture(usize),
    /// `name := value`.
    Bind(Variable, Box<Expr>),
    /// Computes the first for what it binds, and has the value of the second.
    Then(Box<[Expr; 2]>),
    Binary(Binary, Box<[Expr; 2]>),
    Not(Box<Expr>),
    And(Box<[Expr; 2]>),
    Or(Box<[Expr; 2]>),
    Compare(Box<Expr>, Vec<(Relation, Expr)>),
    /// The condition, then the value if it holds, then the value if not.
    Choose(Box<[Expr; 3]>),
    Sequence(Kind, Vec<Expr>),
    /// The arguments for a native's `*` parameter, as a tuple that may hold generators.
    Rest(Vec<Expr>),
    /// A tuple or list with stars: the items of each of these in turn.
    Spread(Kind, Vec<Expr>),
    Index(Box<[Expr; 2]>),
    /// `items[start:stop:step]`, with None for what is left out.
    Slice(Box<[Expr; 4]>),
    /// `reduce`.
    Fold(Box<Fold>),
    /// A generator expression. A list comprehension is `list` of one.
    Generator(Box<Comprehension>),
    /// A helper, with an argument for each parameter.
    Call(usize, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    /// A function or method of the library, with an argument for each parameter.
    Native(&'static Native, Vec<Expr>),
    Intrinsic(Intrinsic, Vec<Expr>),
}

/// What the prelude can ask of the compiler. Its docstring explains them.
#[derive(Clone, Copy, Debug)]
pub enum Intrinsic {
    Kind,
    As,
    IsFlat,
    Sort,
}

impl Intrinsic {
    pub fn named(name: &str) -> Option<Self> {
        let all =
            [("_kind", Self::Kind), ("_as", Self::As), ("_is_flat", Self::IsFlat), ("_sort", Self::Sort)];
        all.into_iter().find(|&(other, _)| other == name).map(|(_, intrinsic)| intrinsic)
    }
}

/// Sets `total` to `start` or else to the first item, and then to `step` for each `item` of `items`.
#[derive(Debug)]
pub struct Fold {
    pub total: usize,
    pub item: usize,
    pub start: Option<Expr>,
    pub items: Expr,
    pub step: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Tuple,
    List,
    Deque,
    /// A string, as the numbers of its characters.
    Text,
    /// In compiled code only: a set, as its items in order.
    Set,
    FrozenSet,
    /// In compiled code only: a dict, as its keys, its values, and the places of its keys in their order.
    Dict,
    /// In compiled code only: the `keys`, `values` or `items` of a dict, which can only be gone through.
    View,
}

impl Kind {
    /// Whether a sequence of this kind can be changed in place.
    pub fn is_mutable(self) -> bool {
        matches!(self, Self::List | Self::Deque)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Order(Comparison),
    /// `in` if true, else `not in`.
    In(bool),
    /// `is None` if true, else `is not None`.
    IsNone(bool),
}

#[derive(Debug)]
pub struct Comprehension {
    pub element: Expr,
    /// At least one.
    pub clauses: Vec<Clause>,
    /// For `map(d.get, ...)` and the like: a local of its own, and the `d` that it gets at the start.
    pub receiver: Option<(usize, Expr)>,
    /// The outer locals that it uses, as they are whenever it runs.
    pub shared: Vec<usize>,
    /// The outer parameters of a `lambda` that it uses. They keep the values of the call that made it.
    pub copied: Vec<usize>,
    /// Whether it has a `:=`, which assigns a variable outside it.
    pub binds: bool,
    /// Whether it stands for `map` or `filter`, which ask their input again even after it has ended.
    pub is_adapter: bool,
}

/// `for target in items if condition ...`.
#[derive(Debug)]
pub struct Clause {
    pub target: Target,
    pub items: Expr,
    pub conditions: Vec<Expr>,
}

/// A built-in function. The checker has given each call the arguments that are listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// Start, stop, step.
    Range,
    /// The items and perhaps a default. `Lt` is `min` and `Gt` is `max`.
    Extreme(Comparison),
    /// The items and the start.
    Sum,
    /// `any` if true, else `all`: the truth value that ends the search.
    Find(bool),
    Len,
    /// `tuple` or `list`.
    Collect(Kind),
    Reversed,
    Unary(Unary),
    /// `int`, of a number or a string.
    Int,
    /// Two arguments.
    Divmod,
    /// Three arguments.
    PowMod,
    /// Any number of arguments.
    Gcd,
}
