//! Functions with a number in place of each name, so that the machine looks nothing up.

use super::{Builtin, Callee, Expr, Function, Int, Op, Stmt, Type};

#[derive(Clone, Debug)]
pub(super) struct Routine {
    /// The number of its variables. The parameters come first.
    pub locals: usize,
    pub lists: Vec<Vec<i64>>,
    pub result: Type,
    pub body: Vec<Action>,
}

/// A [`Stmt`] of numbered variables.
#[derive(Clone, Debug)]
pub(super) enum Action {
    Assign(usize, Node),
    Update(usize, Op, Node),
    Swap(usize, usize),
    Sort(Vec<usize>),
    If(Node, Vec<Action>),
    While(Node, Vec<Action>),
    Return(Node),
}

/// An [`Expr`] of numbered variables, lists and routines.
#[derive(Clone, Debug)]
pub(super) enum Node {
    Int(Int),
    Local(usize),
    Item(usize, Box<Node>),
    Negative(Box<Node>),
    Not(Box<Node>),
    Binary(Op, Box<[Node; 2]>),
    Builtin(Builtin, Vec<Node>),
    Call(usize, Vec<Node>),
}

/// Lowers one of the functions of a program.
pub(super) fn routine(function: &Function, program: &[Function]) -> Routine {
    let (list_names, lists) =
        function.lists().into_iter().map(|(name, items)| (name, items.to_vec())).unzip();
    let locals = function.parameters.iter().map(String::as_str).collect();
    let mut scope = Scope { program, list_names, locals };
    let body = scope.block(&function.body);
    Routine { locals: scope.locals.len(), lists, result: function.result, body }
}

struct Scope<'f> {
    program: &'f [Function],
    list_names: Vec<&'static str>,
    locals: Vec<&'f str>,
}

impl<'f> Scope<'f> {
    fn block(&mut self, block: &'f [Stmt]) -> Vec<Action> {
        let mut actions = Vec::new();
        for statement in block {
            actions.push(match statement {
                Stmt::List(..) => continue,
                Stmt::Assign(name, value) => Action::Assign(self.local(name), self.node(value)),
                Stmt::Update(name, op, value) => Action::Update(self.local(name), *op, self.node(value)),
                Stmt::Swap(a, b) => Action::Swap(self.local(a), self.local(b)),
                Stmt::Sort(names) => Action::Sort(names.iter().map(|name| self.local(name)).collect()),
                Stmt::If(test, body) => Action::If(self.node(test), self.block(body)),
                Stmt::While(test, body) => Action::While(self.node(test), self.block(body)),
                Stmt::Return(value) => Action::Return(self.node(value)),
            });
        }
        actions
    }

    fn local(&mut self, name: &'f str) -> usize {
        if let Some(index) = self.locals.iter().position(|&local| local == name) {
            return index;
        }
        self.locals.push(name);
        self.locals.len() - 1
    }

    fn node(&mut self, expression: &'f Expr) -> Node {
        match expression {
            Expr::Int(number) => Node::Int(*number),
            Expr::Variable(name) => Node::Local(self.local(name)),
            Expr::Item(name, index) => {
                let list = self.list_names.iter().position(|list| list == name);
                Node::Item(list.expect("a function defines its lists"), self.node(index).into())
            }
            Expr::Negative(operand) => Node::Negative(self.node(operand).into()),
            Expr::Not(operand) => Node::Not(self.node(operand).into()),
            Expr::Binary(op, pair) => Node::Binary(*op, Box::new([self.node(&pair[0]), self.node(&pair[1])])),
            Expr::Call(callee, arguments) => {
                let arguments = arguments.iter().map(|argument| self.node(argument)).collect();
                if let Callee::Builtin(builtin) = callee {
                    return Node::Builtin(*builtin, arguments);
                }
                let routine = self.program.iter().position(|function| function.name == callee.name());
                Node::Call(routine.expect("a program defines its functions"), arguments)
            }
        }
    }
}
