//! The statements of integer code.

use crate::Op;
use crate::bounds::Interval;

/// A value that is defined once. The first ones of a function are its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Temp(pub usize);

/// A variable that can be set many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub usize);

/// The name of a [`Stmt::Block`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

/// An input of an operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// A number that is known before the code runs.
    Const(i64),
    /// A number that the code has computed.
    Temp(Temp),
}

/// A statement of integer code.
#[derive(Clone, Debug)]
pub enum Stmt {
    /// Defines a temp.
    Let(Temp, Op),
    /// Assigns a slot.
    Set(Slot, Operand),
    /// Gives up if the operand is zero.
    Require(Operand),
    /// Leaves the position to the evaluator.
    GiveUp,
    /// Runs the first block if the operand is not zero, else the second.
    If(Operand, Vec<Stmt>, Vec<Stmt>),
    /// `break`, `continue` and the `return` of an inlined helper are all exits from a block.
    Block(Label, Vec<Stmt>),
    /// Goes on after the enclosing block of this label.
    Exit(Label),
    /// Repeats a block until something leaves it.
    Loop(Vec<Stmt>),
    /// Repeats a block for each value of a counter.
    For(Counter, Vec<Stmt>),
    /// Calls a helper that recurses.
    Call {
        /// The index of the helper in [`Program::functions`].
        function: usize,
        /// The words of the arguments.
        arguments: Vec<Operand>,
        /// The temps that get the words of the result.
        results: Vec<Temp>,
    },
    /// Leaves a helper with the words of its result.
    Return(Vec<Operand>),
    /// A move to one position. In [scoring code](crate::IntegerRules::scored) its gain follows the coordinates.
    Move(Vec<Operand>),
    /// A part of a move to a sum.
    Part(Vec<Operand>),
    /// Completes the move whose parts have been reported.
    EndSum,
    /// Many moves at once. Only [`IntegerRules::with_lines`](crate::IntegerRules::with_lines) makes these.
    Line(Line),
    /// The decisions made hold for this many further steps. Only [`along`](crate::stretch::along) makes this.
    Stretch(Operand),
}

/// `value` takes `count` values from `start` in steps of `step`, or none if `count` is not positive.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    /// The temp that holds each value in turn.
    pub value: Temp,
    /// The first value.
    pub start: Operand,
    /// What each turn adds to the value.
    pub step: Operand,
    /// The number of turns.
    pub count: Operand,
}

/// Moves to `count` positions, at least one, from `first` to `last` in steps of `direction`.
#[derive(Clone, Debug)]
pub struct Line {
    /// The number of this line among those of the program.
    pub site: usize,
    /// What the positions are.
    pub of: LineOf,
    /// The coordinates of the first position.
    pub first: Vec<Operand>,
    /// The coordinates of the last position.
    pub last: Vec<Operand>,
    /// The number of positions.
    pub count: Operand,
    /// What each step adds to each coordinate.
    pub direction: Vec<i64>,
}

/// What the positions of a [`Line`] are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineOf {
    /// Each is an option.
    Options,
    /// Two such lines of one length come together, and their positions in each place make a sum of two parts.
    Parts,
}

/// A function of integers.
#[derive(Clone, Debug, Default)]
pub struct Function {
    /// How many of the first temps are parameters.
    pub parameters: usize,
    /// The number of temps.
    pub temps: usize,
    /// The number of slots.
    pub slots: usize,
    /// If given, the code gives up where it would set a slot to a value outside this interval, which has 0.
    pub slot_values: Option<Interval>,
    /// If given, every word of the heap is within this interval.
    pub heap_values: Option<Interval>,
    /// The statements.
    pub body: Vec<Stmt>,
}

/// The integer code of a rules file.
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
pub(crate) fn visit<'a>(block: &'a [Stmt], each: &mut impl FnMut(&'a Stmt)) {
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
