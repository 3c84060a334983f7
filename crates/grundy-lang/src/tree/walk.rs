//! Walks over the resolved [`tree`](crate::tree).

use crate::tree::{Comprehension, Expr, ExprKind, Function, Stmt, Target, Variable};

impl Expr {
    /// The expressions directly inside this one.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Int(_)
            | ExprKind::None
            | ExprKind::Constant(_)
            | ExprKind::Read(_)
            | ExprKind::Capture(_) => Vec::new(),
            ExprKind::Bind(_, part) | ExprKind::Not(part) => vec![part],
            ExprKind::Binary(_, pair)
            | ExprKind::And(pair)
            | ExprKind::Or(pair)
            | ExprKind::Then(pair)
            | ExprKind::Index(pair) => pair.iter().collect(),
            ExprKind::Compare(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|(_, other)| other)).collect()
            }
            ExprKind::Choose(parts) => parts.iter().collect(),
            ExprKind::Slice(parts) => parts.iter().collect(),
            ExprKind::Sequence(_, parts)
            | ExprKind::Rest(parts)
            | ExprKind::Spread(_, parts)
            | ExprKind::Call(_, parts)
            | ExprKind::Builtin(_, parts)
            | ExprKind::Native(_, parts)
            | ExprKind::Primitive(_, parts) => parts.iter().collect(),
            ExprKind::Fold(fold) => [&fold.items, &fold.step].into_iter().chain(&fold.start).collect(),
            ExprKind::Generator(comprehension) => {
                let mut parts = comprehension.late_parts();
                parts.push(&comprehension.clauses[0].items);
                parts.extend(comprehension.receiver.iter().map(|(_, receiver)| receiver));
                parts
            }
        }
    }

    /// Shows `see` this expression and all those inside it.
    pub fn walk<'a>(&'a self, see: &mut impl FnMut(&'a Self)) {
        see(self);
        self.parts().into_iter().for_each(|part| part.walk(see));
    }

    /// The local that this expression reads, assigns or hands to an inner function.
    fn local(&self) -> Option<usize> {
        match self.kind {
            ExprKind::Read(Variable::Local(local))
            | ExprKind::Bind(Variable::Local(local), _)
            | ExprKind::Capture(local) => Some(local),
            _ => None,
        }
    }

    /// The locals anywhere in this expression, once for each mention.
    pub fn locals(&self) -> Vec<usize> {
        let mut locals = Vec::new();
        self.walk(&mut |expr| locals.extend(expr.local()));
        locals
    }
}

impl Comprehension {
    /// The parts that run while the generator is read, and not when it is made.
    pub fn late_parts(&self) -> Vec<&Expr> {
        let mut parts = vec![&self.element];
        parts.extend(self.clauses[1..].iter().map(|clause| &clause.items));
        for clause in &self.clauses {
            parts.extend(clause.target.parts());
            parts.extend(&clause.conditions);
        }
        parts
    }
}

impl Target {
    /// The expressions in this target.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Name(_) => Vec::new(),
            Self::Unpack(targets, ..) => targets.iter().flat_map(Self::parts).collect(),
            Self::Item(pair, _) => pair.iter().collect(),
        }
    }

    /// The locals that this target assigns.
    pub fn locals(&self) -> Vec<usize> {
        match self {
            Self::Name(Variable::Local(local)) => vec![*local],
            Self::Unpack(targets, ..) => targets.iter().flat_map(Self::locals).collect(),
            Self::Name(Variable::Global(_)) | Self::Item(..) => Vec::new(),
        }
    }
}

impl Stmt {
    /// The statement's own expressions, without those in its blocks.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Assign(targets, value) => targets.iter().flat_map(Target::parts).chain([value]).collect(),
            Self::Update(target, _, value, _) | Self::For(target, value, _) => {
                target.parts().into_iter().chain([value]).collect()
            }
            Self::If(arms, _) => arms.iter().map(|(condition, _)| condition).collect(),
            Self::Break | Self::Continue => Vec::new(),
            Self::While(value, _)
            | Self::Return(value)
            | Self::Yield(value)
            | Self::YieldFrom(value)
            | Self::Assert(value)
            | Self::Discard(value) => vec![value],
        }
    }

    /// The statements of a block at any depth, outer ones first.
    pub fn all_in(block: &[Self]) -> Vec<&Self> {
        let mut all: Vec<_> = block.iter().collect();
        let mut done = 0;
        while let Some(statement) = all.get(done) {
            all.extend(statement.inner());
            done += 1;
        }
        all
    }

    /// The statements directly in its blocks.
    pub fn inner(&self) -> Vec<&Self> {
        match self {
            Self::If(arms, otherwise) => arms.iter().flat_map(|(_, arm)| arm).chain(otherwise).collect(),
            Self::For(_, _, repeat) | Self::While(_, repeat) => {
                repeat.body.iter().chain(&repeat.otherwise).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Function {
    /// The statements at any depth, outer ones first.
    pub fn statements(&self) -> Vec<&Stmt> {
        Stmt::all_in(&self.body)
    }

    /// The numbers of the helpers that the function calls itself.
    pub fn callees(&self) -> Vec<usize> {
        let mut callees = Vec::new();
        for part in self.statements().into_iter().flat_map(Stmt::parts) {
            part.walk(&mut |expr| {
                if let ExprKind::Call(callee, _) = expr.kind {
                    callees.push(callee);
                }
            });
        }
        callees
    }
}
