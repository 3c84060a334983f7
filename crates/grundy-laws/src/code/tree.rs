//! Expressions, statements and functions, and ways to walk them.

use super::Helper;

pub type Int = i128;

/// What a function or an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Truth,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub result: Type,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug)]
pub enum Stmt {
    /// A constant list. The whole function sees it, wherever it is defined.
    List(&'static str, Vec<i64>),
    Assign(String, Expr),
    Update(String, Op, Expr),
    Swap(String, String),
    /// Puts the values of these variables in rising order.
    Sort(Vec<String>),
    If(Expr, Vec<Stmt>),
    While(Expr, Vec<Stmt>),
    Return(Expr),
}

/// It displays as a Python expression, without needless brackets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Int(Int),
    Variable(String),
    /// An item of the list with this name.
    Item(String, Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    Call(Callee, Vec<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Callee {
    Builtin(Builtin),
    Helper(Helper),
    /// A function of the law itself, and what it gives.
    Own(String, Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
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

/// A function that each language has in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Builtin {
    Min,
    Max,
    Abs,
    BitLength,
    BitCount,
    Isqrt,
    LeastPrimeFactor,
    PrimeRank,
}

/// How tightly an operator of Python binds, from the loosest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    Xor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Atom,
}

impl Op {
    /// Its spelling in Python.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::BitOr => "|",
            Self::Xor => "^",
            Self::BitAnd => "&",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "//",
            Self::Mod => "%",
        }
    }

    pub(super) fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Eq | Self::Ne | Self::Lt | Self::Le | Self::Gt | Self::Ge => Precedence::Comparison,
            Self::BitOr => Precedence::BitOr,
            Self::Xor => Precedence::Xor,
            Self::BitAnd => Precedence::BitAnd,
            Self::Shl | Self::Shr => Precedence::Shift,
            Self::Add | Self::Sub => Precedence::Sum,
            Self::Mul | Self::Div | Self::Mod => Precedence::Product,
        }
    }

    pub(super) fn is_on_bits(self) -> bool {
        matches!(self, Self::BitOr | Self::Xor | Self::BitAnd | Self::Shl | Self::Shr)
    }
}

impl Builtin {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
            Self::Abs => "abs",
            Self::BitLength => "bit_length",
            Self::BitCount => "bit_count",
            Self::Isqrt => "isqrt",
            Self::LeastPrimeFactor => "least_prime_factor",
            Self::PrimeRank => "prime_rank",
        }
    }
}

impl Callee {
    pub fn name(&self) -> &str {
        match self {
            Self::Builtin(builtin) => builtin.name(),
            Self::Helper(helper) => helper.name(),
            Self::Own(name, _) => name,
        }
    }
}

impl Expr {
    /// Its outermost operator, if that has two operands.
    pub fn operator(&self) -> Option<Op> {
        match self {
            Self::Binary(op, _) => Some(*op),
            _ => None,
        }
    }

    pub(super) fn result(&self) -> Type {
        match self {
            Self::Not(_) => Type::Truth,
            Self::Binary(op, _) if op.precedence() <= Precedence::Comparison => Type::Truth,
            Self::Call(Callee::Own(_, result), _) => *result,
            _ => Type::Number,
        }
    }

    pub fn operands(&self) -> &[Self] {
        match self {
            Self::Int(_) | Self::Variable(_) => &[],
            Self::Item(_, operand) | Self::Negative(operand) | Self::Not(operand) => {
                std::slice::from_ref(operand)
            }
            Self::Binary(_, pair) => &pair[..],
            Self::Call(_, arguments) => arguments,
        }
    }

    /// Whether the test holds for this expression, or for any inside it.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.operands().iter().any(|operand| operand.contains(test))
    }

    /// Visits the operands before the operation.
    fn visit(&self, visit: &mut impl FnMut(&Self)) {
        for operand in self.operands() {
            operand.visit(visit);
        }
        visit(self);
    }

    /// This expression, with each of the arguments in place of its variable.
    pub fn substituted(&self, variables: &[String], arguments: &[Self]) -> Self {
        let inner = |operand: &Self| operand.substituted(variables, arguments);
        match self {
            Self::Int(_) => self.clone(),
            Self::Variable(name) => match variables.iter().position(|variable| variable == name) {
                Some(index) => arguments[index].clone(),
                None => self.clone(),
            },
            Self::Item(list, index) => Self::Item(list.clone(), inner(index).into()),
            Self::Negative(operand) => -inner(operand),
            Self::Not(operand) => !inner(operand),
            Self::Binary(op, pair) => Self::binary(*op, inner(&pair[0]), inner(&pair[1])),
            Self::Call(callee, operands) => Self::Call(callee.clone(), operands.iter().map(inner).collect()),
        }
    }
}

impl Stmt {
    /// The variables that it assigns, apart from the statements inside it.
    pub fn targets(&self) -> Vec<&String> {
        match self {
            Self::Assign(name, _) | Self::Update(name, ..) => vec![name],
            Self::Swap(a, b) => vec![a, b],
            Self::Sort(names) => names.iter().collect(),
            Self::List(..) | Self::If(..) | Self::While(..) | Self::Return(_) => Vec::new(),
        }
    }

    /// Visits this statement and then those inside it.
    pub fn visit<'s>(&'s self, visit: &mut impl FnMut(&'s Self)) {
        visit(self);
        if let Self::If(_, body) | Self::While(_, body) = self {
            for statement in body {
                statement.visit(visit);
            }
        }
    }
}

impl Function {
    /// Visits every statement, however deep, in the order of the text.
    pub fn visit_statements<'f>(&'f self, visit: &mut impl FnMut(&'f Stmt)) {
        for statement in &self.body {
            statement.visit(visit);
        }
    }

    pub fn visit_expressions(&self, visit: &mut impl FnMut(&Expr)) {
        self.visit_statements(&mut |statement| match statement {
            Stmt::List(..) | Stmt::Swap(..) | Stmt::Sort(_) => {}
            Stmt::Assign(_, value) | Stmt::Update(_, _, value) | Stmt::Return(value) => value.visit(visit),
            Stmt::If(test, _) | Stmt::While(test, _) => test.visit(visit),
        });
    }

    pub fn lists(&self) -> Vec<(&'static str, &[i64])> {
        let mut lists = Vec::new();
        self.visit_statements(&mut |statement| {
            if let Stmt::List(name, items) = statement {
                lists.push((*name, &items[..]));
            }
        });
        lists
    }

    /// Whether it calls itself.
    pub fn recurses(&self) -> bool {
        let mut recurses = false;
        self.visit_expressions(&mut |expression| {
            recurses |= matches!(expression, Expr::Call(Callee::Own(name, _), _) if *name == self.name);
        });
        recurses
    }
}
