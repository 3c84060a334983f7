//! The statements and operations of integer code.

use grundy_lang::arith::{Binary, Comparison, Unary};

/// A value that is defined once. The first ones of a function are its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Temp(pub usize);

/// A variable that can be set many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub usize);

/// The name of a [`Stmt::Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Const(i64),
    Temp(Temp),
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Get(Slot),
    Binary(Binary, Operand, Operand),
    Unary(Unary, Operand),
    /// 1 or 0.
    Compare(Comparison, Operand, Operand),
    /// The second operand if the first is not zero, else the third.
    Select(Operand, Operand, Operand),
    PowMod(Operand, Operand, Operand),
    /// The word at an address in the heap, which the code has made sure exists.
    Load(Operand),
    /// Appends a word to the `len` words at `at`, which earlier pushes made. Gives their new address.
    Push {
        at: Operand,
        len: Operand,
        word: Operand,
    },
    /// The same for the `count` words at `from`.
    Extend {
        at: Operand,
        len: Operand,
        from: Operand,
        count: Operand,
    },
    /// Sorts the `len` words at `at`, which were just pushed and have not been read. Gives their address.
    Sort {
        at: Operand,
        len: Operand,
    },
}

impl Op {
    pub fn writes_heap(self) -> bool {
        matches!(self, Self::Push { .. } | Self::Extend { .. } | Self::Sort { .. })
    }

    pub fn operands(self) -> Vec<Operand> {
        match self {
            Self::Get(_) => vec![],
            Self::Unary(_, a) | Self::Load(a) => vec![a],
            Self::Binary(_, a, b) | Self::Compare(_, a, b) | Self::Sort { at: a, len: b } => vec![a, b],
            Self::Extend { at, len, from, count } => vec![at, len, from, count],
            Self::Select(a, b, c) | Self::PowMod(a, b, c) | Self::Push { at: a, len: b, word: c } => {
                vec![a, b, c]
            }
        }
    }

    pub fn map(self, mut new: impl FnMut(Operand) -> Operand) -> Self {
        match self {
            Self::Get(_) => self,
            Self::Binary(operator, a, b) => Self::Binary(operator, new(a), new(b)),
            Self::Unary(operator, a) => Self::Unary(operator, new(a)),
            Self::Compare(comparison, a, b) => Self::Compare(comparison, new(a), new(b)),
            Self::Select(a, b, c) => Self::Select(new(a), new(b), new(c)),
            Self::PowMod(a, b, c) => Self::PowMod(new(a), new(b), new(c)),
            Self::Load(a) => Self::Load(new(a)),
            Self::Push { at, len, word } => Self::Push { at: new(at), len: new(len), word: new(word) },
            Self::Extend { at, len, from, count } => {
                Self::Extend { at: new(at), len: new(len), from: new(from), count: new(count) }
            }
            Self::Sort { at, len } => Self::Sort { at: new(at), len: new(len) },
        }
    }
}

#[derive(Clone, Debug)]
pub enum Stmt {
    Let(Temp, Op),
    Set(Slot, Operand),
    /// Gives up if the operand is zero.
    Require(Operand),
    GiveUp,
    If(Operand, Vec<Stmt>, Vec<Stmt>),
    /// `break`, `continue` and the `return` of an inlined helper are all exits from a block.
    Block(Label, Vec<Stmt>),
    Exit(Label),
    Loop(Vec<Stmt>),
    For(Counter, Vec<Stmt>),
    Call {
        function: usize,
        arguments: Vec<Operand>,
        results: Vec<Temp>,
    },
    Return(Vec<Operand>),
    /// A move to one position.
    Move(Vec<Operand>),
    /// A part of a move to a sum.
    Part(Vec<Operand>),
    EndSum,
    /// Many moves at once. Only [`lines::find`] makes these.
    Line(Line),
    /// The decisions made hold for this many further steps. Only [`stretch::along`] makes this.
    Stretch(Operand),
}

/// `value` takes `count` values from `start` in steps of `step`, or none if `count` is not positive.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub value: Temp,
    pub start: Operand,
    pub step: Operand,
    pub count: Operand,
}

/// Moves to `count` positions, at least one, from `first` to `last` in steps of `direction`.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its number among the lines of the program.
    pub site: usize,
    pub first: Vec<Operand>,
    pub last: Vec<Operand>,
    pub count: Operand,
    pub direction: Vec<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub parameters: usize,
    pub temps: usize,
    pub slots: usize,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub struct Program {
    /// Reports the moves of the position that its parameters hold.
    pub moves: Function,
    /// The helpers that recurse, and so cannot be inlined. They report no moves.
    pub functions: Vec<Function>,
    /// The constant start of the heap.
    pub data: std::sync::Arc<[i64]>,
    /// In general rules, whose moves report any words and any number of them: the most in one.
    pub longest_record: Option<usize>,
}

/// Calls `each` on every statement of a block at any depth, outer ones first.
pub fn visit<'a>(block: &'a [Stmt], each: &mut impl FnMut(&'a Stmt)) {
    for statement in block {
        each(statement);
        match statement {
            Stmt::If(_, then, otherwise) => {
                visit(then, each);
                visit(otherwise, each);
            }
            Stmt::Block(_, body) | Stmt::Loop(body) | Stmt::For(_, body) => visit(body, each),
            _ => {}
        }
    }
}

/// Whether any statement of a block, at any depth, passes `test`.
pub fn contains(block: &[Stmt], mut test: impl FnMut(&Stmt) -> bool) -> bool {
    let mut found = false;
    visit(block, &mut |statement| found |= test(statement));
    found
}

/// Enough stack for a pass over the deepest code that lowering makes.
pub const STACK_BYTES: usize = 32 << 20;

/// Runs a pass on a stack of its own.
pub fn with_stack<T>(pass: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, pass)
}
