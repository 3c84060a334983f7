//! For each part of Python that rules lack: what to call it, and the nearest thing that works.

use ruff_python_ast::{Expr, Stmt};

pub(super) fn statement(statement: &Stmt) -> (&'static str, &'static str) {
    match statement {
        Stmt::FunctionDef(_) => {
            ("a function can be defined only at the top level", "move it there, and pass it what it needs")
        }
        Stmt::Import(_) | Stmt::ImportFrom(_) => {
            ("an import can stand only at the top level", "move it there")
        }
        Stmt::ClassDef(_) => ("classes are not supported", "use tuples and functions"),
        Stmt::Global(_) | Stmt::Nonlocal(_) => (
            "functions cannot change outer variables",
            "moves must depend on the position alone; constants can be read without this line",
        ),
        Stmt::Try(_) => ("`try` is not supported", "test for the case with an `if`"),
        Stmt::Raise(_) => ("`raise` is not supported", "use `assert`"),
        Stmt::Match(_) => ("`match` is not supported", "use `if` and `elif`"),
        Stmt::With(_) => ("`with` is not supported", "rules can do no I/O; pass data in with --set"),
        _ => {
            ("this statement is not supported", "use assignments, `if`, `for`, `while`, `return` and `yield`")
        }
    }
}

pub(super) fn expression(expr: &Expr) -> (&'static str, &'static str) {
    match expr {
        Expr::StringLiteral(_) | Expr::FString(_) | Expr::TString(_) | Expr::BytesLiteral(_) => {
            ("strings are not supported", "use integers, such as one bit for each cell")
        }
        Expr::Set(_) | Expr::SetComp(_) => ("sets are not supported", "use a tuple or a list"),
        Expr::Dict(_) | Expr::DictComp(_) => ("dicts are not supported", "index a tuple instead"),
        Expr::Lambda(_) => ("`lambda` is not supported", "define a function at the top level, and call it"),
        Expr::Slice(_) => ("slices are not supported", "write `[items[i] for i in range(first, end)]`"),
        Expr::Starred(_) => ("`*` unpacking is not supported", "name each item, as in `a, b = pair`"),
        Expr::Yield(_) | Expr::YieldFrom(_) => ("`yield` has no value here", "put it on a line of its own"),
        Expr::Attribute(_) => {
            ("attributes are not supported", "the only methods are `.bit_length()` and `.bit_count()`")
        }
        _ => ("this expression is not supported", "rules compute with integers, tuples and lists"),
    }
}

pub(super) fn instead_of_math(name: &str) -> &'static str {
    match name {
        "sqrt" => "use `isqrt`, which is exact",
        "floor" | "trunc" => "use `a // b`",
        "ceil" => "use `-(-a // b)`",
        "log" | "log2" => "`n.bit_length() - 1` is the base-2 logarithm, rounded down",
        "pow" => "use `**`",
        "lcm" => "use `a // gcd(a, b) * b`",
        "inf" => "use a large integer such as `10**18`",
        _ => "`math` offers `gcd` and `isqrt`; write this as a helper function",
    }
}

pub(super) fn instead_of_method(name: &str) -> &'static str {
    match name {
        "append" | "extend" => "write `items += [item]`, or build the list with a comprehension",
        "count" => "write `sum(x == item for x in items)`, or `n.bit_count()` for the ones of a number",
        "copy" => "write `list(items)`",
        _ => "the only methods are `.bit_length()` and `.bit_count()`",
    }
}

/// Advice for a name that Python knows and rules do not.
pub(super) fn instead_of_builtin(name: &str) -> Option<&'static str> {
    Some(match name {
        "print" | "input" | "open" | "exit" => "rules can do no I/O; remove it, or pass data in with --set",
        "sorted" => "for two numbers, write `min(a, b), max(a, b)`",
        "enumerate" | "zip" => "loop over `range(len(items))` and index",
        "map" | "filter" => "use a comprehension",
        "set" | "frozenset" | "dict" => "use a tuple or a list",
        "bin" => "use `n.bit_count()`, `n.bit_length()` or `n >> i & 1`",
        "str" | "chr" | "ord" => "get digits with `divmod(n, 10)`",
        "float" | "round" => "use `//`, which rounds down exactly",
        "next" | "iter" => "use a `for` loop with `break`",
        _ => return None,
    })
}
