//! From Python text to a [`Program`]. The text is always this crate's own, so a mistake in it is a bug.

use std::sync::LazyLock;

use ruff_python_ast as ast;

use super::{BUILTINS, Expr, Function, Int, OPERATORS, Op, Program, Stmt};

static HELPERS: LazyLock<Vec<ast::StmtFunctionDef>> =
    LazyLock::new(|| definitions(include_str!("helpers.py")));

fn definitions(text: &str) -> Vec<ast::StmtFunctionDef> {
    let parsed = ruff_python_parser::parse_module(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    parsed.into_syntax().body.into_iter().filter_map(ast::Stmt::function_def_stmt).collect()
}

impl Program {
    pub fn parse(text: &str) -> Self {
        let mut program = Self::default();
        definitions(text).iter().for_each(|definition| program.add(definition));
        program
    }

    fn add(&mut self, definition: &ast::StmtFunctionDef) {
        let locals: Vec<_> = definition.parameters.args.iter().map(|it| it.name().to_string()).collect();
        let result = definition.returns.as_deref().and_then(ast::Expr::as_name_expr);
        let function = Function {
            name: definition.name.to_string(),
            parameters: locals.len(),
            locals,
            is_test: result.is_some_and(|name| name.id == "bool"),
            ..Function::default()
        };
        let mut reader = Reader { program: self, function };
        let body = reader.block(&definition.body);
        let function = Function { body, ..reader.function };
        self.functions.push(function);
    }
}

/// Stands for the function that is being read, whose helpers may yet come before it.
pub(super) const ITSELF: usize = usize::MAX;

struct Reader<'p> {
    program: &'p mut Program,
    function: Function,
}

impl Reader<'_> {
    fn block(&mut self, block: &[ast::Stmt]) -> Vec<Stmt> {
        block.iter().filter_map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &ast::Stmt) -> Option<Stmt> {
        Some(match statement {
            ast::Stmt::Assign(it) => match (&it.targets[0], &*it.value) {
                (ast::Expr::Tuple(pair), _) => {
                    Stmt::Swap(self.local(&pair.elts[0]), self.local(&pair.elts[1]))
                }
                (list, ast::Expr::Tuple(items)) => {
                    self.function.lists.push((name(list).to_owned(), items.iter().map(integer).collect()));
                    return None;
                }
                (target, value) => Stmt::Assign(self.local(target), self.expression(value)),
            },
            ast::Stmt::AugAssign(it) => {
                Stmt::Update(self.local(&it.target), operator(it.op.as_str()), self.expression(&it.value))
            }
            ast::Stmt::If(it) if it.elif_else_clauses.is_empty() => {
                Stmt::If(self.expression(&it.test), self.block(&it.body))
            }
            ast::Stmt::While(it) => Stmt::While(self.expression(&it.test), self.block(&it.body)),
            ast::Stmt::Return(ast::StmtReturn { value: Some(value), .. }) => {
                Stmt::Return(self.expression(value))
            }
            other => unreachable!("no law has {other:?}"),
        })
    }

    fn local(&mut self, variable: &ast::Expr) -> usize {
        let (locals, name) = (&mut self.function.locals, name(variable));
        locals.iter().position(|local| local == name).unwrap_or_else(|| {
            locals.push(name.to_owned());
            locals.len() - 1
        })
    }

    fn expression(&mut self, expression: &ast::Expr) -> Expr {
        let binary = |symbol, left, right| Expr::Binary(operator(symbol), Box::new([left, right]));
        match expression {
            ast::Expr::Name(_) => Expr::Local(self.local(expression)),
            ast::Expr::UnaryOp(it) => match (it.op, self.expression(&it.operand)) {
                (ast::UnaryOp::Not, operand) => Expr::Not(operand.into()),
                (_, Expr::Int(number)) => Expr::Int(-number),
                (_, operand) => Expr::Negative(operand.into()),
            },
            ast::Expr::BinOp(it) => {
                binary(it.op.as_str(), self.expression(&it.left), self.expression(&it.right))
            }
            ast::Expr::Compare(it) => {
                binary(it.ops[0].as_str(), self.expression(&it.left), self.expression(&it.comparators[0]))
            }
            ast::Expr::BoolOp(it) => {
                let first = self.expression(&it.values[0]);
                it.values[1..]
                    .iter()
                    .fold(first, |left, right| binary(it.op.as_str(), left, self.expression(right)))
            }
            ast::Expr::Subscript(it) => {
                let list = self.function.lists.iter().position(|(list, _)| list == name(&it.value));
                Expr::Item(list.expect("a list is defined before its use"), self.expression(&it.slice).into())
            }
            ast::Expr::Call(it) => {
                let (name, receiver) = match &*it.func {
                    ast::Expr::Attribute(method) => (method.attr.as_str(), Some(&*method.value)),
                    function => (name(function), None),
                };
                let arguments =
                    receiver.into_iter().chain(&it.arguments.args).map(|it| self.expression(it)).collect();
                match BUILTINS.iter().find(|&&(_, other)| other == name) {
                    Some(&(builtin, _)) => Expr::Builtin(builtin, arguments),
                    None => Expr::Call(self.callee(name), arguments),
                }
            }
            literal => Expr::Int(integer(literal)),
        }
    }

    fn callee(&mut self, name: &str) -> usize {
        if name == self.function.name {
            self.function.recurses = true;
            return ITSELF;
        }
        self.program.functions.iter().position(|function| function.name == name).unwrap_or_else(|| {
            match HELPERS.iter().find(|helper| helper.name.as_str() == name) {
                Some(helper) => self.program.add(helper),
                // An expression by itself may call what is defined elsewhere.
                None => {
                    self.program.functions.push(Function { name: name.to_owned(), ..Function::default() })
                }
            }
            self.program.functions.len() - 1
        })
    }
}

fn name(expression: &ast::Expr) -> &str {
    expression.as_name_expr().expect("a name").id.as_str()
}

fn integer(literal: &ast::Expr) -> Int {
    match literal {
        ast::Expr::BooleanLiteral(truth) => truth.value.into(),
        ast::Expr::UnaryOp(negative) => -integer(&negative.operand),
        ast::Expr::NumberLiteral(ast::ExprNumberLiteral { value: ast::Number::Int(number), .. }) => {
            number.as_u64().map_or(Int::MAX, Int::from)
        }
        other => unreachable!("no law has {other:?}"),
    }
}

fn operator(symbol: &str) -> Op {
    OPERATORS.iter().find(|&&(_, other, _)| other == symbol).expect("an operator of integers").0
}
