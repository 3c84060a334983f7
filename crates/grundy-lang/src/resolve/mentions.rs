//! Which names a piece of Python reads, and which it assigns.

use hashbrown::HashSet;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr as PyExpr, Stmt as Py};

use crate::limits;

/// Which mentions of names to find.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Read,
    /// Assigned in the scope itself: not in a comprehension, or as the parameter of a `lambda`.
    Assigned,
    AssignedInAnyScope,
    /// After a dot.
    Attribute,
    /// Called, or given to a function that takes a function or a type.
    Function,
    /// In a `global` statement.
    Global,
    /// In a `nonlocal` statement.
    Nonlocal,
}

fn names_in(block: &[Py], wanted: Wanted) -> Vec<&str> {
    let mut finder = NameFinder::new(wanted);
    finder.visit_body(block);
    finder.found
}

/// The names that these statements read.
pub(super) fn read_names(block: &[Py]) -> Vec<&str> {
    names_in(block, Wanted::Read)
}

/// The names that these statements assign, outside comprehensions, in order of first appearance.
pub(super) fn assigned_names(block: &[Py]) -> Vec<&str> {
    names_in(block, Wanted::Assigned)
}

pub(super) fn attribute_names(block: &[Py]) -> Vec<&str> {
    names_in(block, Wanted::Attribute)
}

pub(super) fn global_names(block: &[Py]) -> Vec<&str> {
    names_in(block, Wanted::Global)
}

pub(super) fn nonlocal_names(block: &[Py]) -> Vec<&str> {
    names_in(block, Wanted::Nonlocal)
}

/// The names that a comprehension's `for` clause assigns.
pub(super) fn target_names(target: &PyExpr) -> Vec<&str> {
    NameFinder::new(Wanted::Assigned).search(target)
}

/// The names that an expression reads and does not assign.
pub(super) fn free_names(expr: &PyExpr) -> Vec<&str> {
    let bound = NameFinder::new(Wanted::AssignedInAnyScope).search(expr);
    let mut read = NameFinder::new(Wanted::Read).search(expr);
    read.retain(|name| !bound.contains(name));
    read
}

/// The names that an expression uses as functions.
pub(super) fn function_names(expr: &PyExpr) -> Vec<&str> {
    NameFinder::new(Wanted::Function).search(expr)
}

fn functions_in(call: &ast::ExprCall) -> impl Iterator<Item = &PyExpr> {
    let name = match &*call.func {
        PyExpr::Attribute(attribute) => attribute.attr.as_str(),
        other => other.as_name_expr().map_or("", |name| name.id.as_str()),
    };
    let given = match (name, &*call.arguments.args) {
        ("map" | "filter" | "reduce" | "defaultdict", [function, ..]) => std::slice::from_ref(function),
        ("isinstance", [_, PyExpr::Tuple(types)]) => &types.elts[..],
        ("isinstance", [_, types @ ..]) => types,
        _ => &[],
    };
    let key = call.arguments.find_keyword("key").map(|key| &key.value);
    let named = [&*call.func].into_iter().chain(given).chain(key);
    // In `str.upper`, the type is the name that counts.
    named.map(|function| function.as_attribute_expr().map_or(function, |method| &method.value))
}

struct NameFinder<'a> {
    wanted: Wanted,
    found: Vec<&'a str>,
    seen: HashSet<&'a str>,
    depth: usize,
}

impl<'a> NameFinder<'a> {
    fn new(wanted: Wanted) -> Self {
        Self { wanted, found: Vec::new(), seen: HashSet::new(), depth: 0 }
    }

    fn search(mut self, expr: &'a PyExpr) -> Vec<&'a str> {
        self.visit_expr(expr);
        self.found
    }

    /// The resolver refuses whatever lies deeper than this goes.
    fn deeper(&mut self, walk: impl FnOnce(&mut Self)) {
        if self.depth <= limits::NESTING {
            self.depth += 1;
            walk(self);
            self.depth -= 1;
        }
    }
}

impl<'a> Visitor<'a> for NameFinder<'a> {
    fn visit_stmt(&mut self, statement: &'a Py) {
        match (statement, self.wanted) {
            (Py::FunctionDef(_), _) => {}
            (Py::Global(ast::StmtGlobal { names, .. }), Wanted::Global)
            | (Py::Nonlocal(ast::StmtNonlocal { names, .. }), Wanted::Nonlocal) => {
                self.found.extend(names.iter().map(ast::Identifier::as_str));
            }
            _ => self.deeper(|finder| visitor::walk_stmt(finder, statement)),
        }
    }

    fn visit_expr(&mut self, expr: &'a PyExpr) {
        let context = match self.wanted {
            Wanted::Read => Some(ast::ExprContext::Load),
            Wanted::Assigned | Wanted::AssignedInAnyScope => Some(ast::ExprContext::Store),
            Wanted::Attribute | Wanted::Function => None,
            Wanted::Global | Wanted::Nonlocal => return,
        };
        if let (PyExpr::Attribute(attribute), Wanted::Attribute) = (expr, self.wanted) {
            self.found.push(attribute.attr.as_str());
        }
        if let (PyExpr::Call(call), Wanted::Function) = (expr, self.wanted) {
            self.found
                .extend(functions_in(call).filter_map(PyExpr::as_name_expr).map(|name| name.id.as_str()));
        }
        match expr {
            PyExpr::Name(name) if Some(name.ctx) == context && self.seen.insert(name.id.as_str()) => {
                self.found.push(name.id.as_str());
            }
            PyExpr::Lambda(_) if self.wanted == Wanted::Assigned => {}
            PyExpr::Lambda(lambda) if self.wanted == Wanted::AssignedInAnyScope => {
                if let Some(parameters) = &lambda.parameters {
                    self.found.extend(parameters.iter().map(|parameter| parameter.name().as_str()));
                }
            }
            _ => self.deeper(|finder| visitor::walk_expr(finder, expr)),
        }
    }

    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        if self.wanted != Wanted::Assigned {
            self.visit_expr(&clause.target);
        }
        std::iter::once(&clause.iter).chain(&clause.ifs).for_each(|expr| self.visit_expr(expr));
    }

    fn visit_pattern(&mut self, _: &'a ast::Pattern) {}
}
