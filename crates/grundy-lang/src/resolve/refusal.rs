//! For each part of Python that rules lack: what to call it, and the nearest thing that works.

use grundy_base::{OptionName, Phrase, nearest, phrase};
use ruff_python_ast::{Expr, Stmt};

use crate::library::{Namespace, Native};

pub(super) fn statement(statement: &Stmt) -> (&'static str, Phrase) {
    let (message, help) = match statement {
        Stmt::FunctionDef(_) => (
            "a function cannot be defined inside a loop or a branch",
            "move it out, and pass it what it needs",
        ),
        Stmt::Import(_) | Stmt::ImportFrom(_) => {
            ("an import can stand only at the top level", "move it there")
        }
        Stmt::ClassDef(_) => ("classes are not supported", "use tuples and functions"),
        Stmt::Delete(_) => ("`del` takes only items and slices", "leave the variable as it is"),
        Stmt::Try(_) => ("`try` is not supported", "test for the case with an `if`"),
        Stmt::Raise(_) => ("`raise` is not supported", "use `assert`"),
        Stmt::Match(_) => ("`match` is not supported", "use `if` and `elif`"),
        Stmt::With(_) => {
            return (
                "`with` is not supported",
                phrase!("rules can do no I/O; pass data in with ", OptionName::Set),
            );
        }
        _ => {
            ("this statement is not supported", "use assignments, `if`, `for`, `while`, `return` and `yield`")
        }
    };
    (message, help.into())
}

pub(super) fn expression(expr: &Expr) -> (&'static str, &'static str) {
    match expr {
        Expr::TString(_) => ("this kind of string is not supported", "use a plain one"),
        Expr::Lambda(_) => (
            "a `lambda` is not a value in rules",
            "name it outside any loop or branch, or pass it straight to `key=`, `map`, `filter` or `reduce`",
        ),
        Expr::Slice(_) => ("a slice cannot stand here", "assign to it in a statement of its own"),
        Expr::Starred(_) => ("a `*` cannot stand here", "put it in a tuple, as in `(*a, b)`"),
        Expr::Yield(_) | Expr::YieldFrom(_) => ("`yield` has no value here", "put it on a line of its own"),
        Expr::Attribute(_) => ("attributes are not supported", "if it is a method, call it"),
        _ => (
            "this expression is not supported",
            "rules compute with numbers, strings, tuples, lists, sets and dicts",
        ),
    }
}

pub(super) fn instead_of_method(name: &str) -> String {
    match nearest(name, Namespace::Methods.natives().map(Native::name)) {
        _ if name == "format" => "use an f-string, or write the string just before `.format`".to_owned(),
        _ if ["read", "readline", "write"].contains(&name) => "rules can do no I/O; remove it".to_owned(),
        Some(near) => format!("did you mean `.{near}`?"),
        None => "write it as a helper function".to_owned(),
    }
}

/// Advice for a name that Python knows and rules do not.
pub(super) fn instead_of_builtin(name: &str) -> Option<Phrase> {
    let help = match name {
        "input" | "open" | "exit" => {
            return Some(phrase!("rules can do no I/O; remove it, or pass data in with ", OptionName::Set));
        }
        "type" => "use `isinstance`",
        "complex" => "use a pair of numbers",
        "hash" | "id" => "use the value itself; tuples and frozensets can be keys and coordinates",
        "eval" | "exec" => "write the expression out",
        _ => return None,
    };
    Some(help.into())
}
