//! Putting settings in place of the assignments that they name.

use grundy_base::{Message, Source, nearest};
use ruff_python_ast::{Expr as PyExpr, Stmt as Py};

use super::Names;
use crate::constant::Constant;
use crate::setting::Sample;

/// The new value of a constant.
pub(super) struct Replacement<'a> {
    pub name: &'a str,
    pub value: Constant,
    /// Whether an assignment to the name has been met.
    pub is_used: bool,
}

/// What the assignment of a constant shows of it.
pub(super) fn sample(suite: &[Py], name: &str) -> Sample {
    let is_named = |target: &PyExpr| target.as_name_expr().is_some_and(|target| target.id == name);
    let mut first = suite.iter().find_map(|statement| match statement {
        Py::Assign(assign) if assign.targets.iter().any(is_named) => Some(&*assign.value),
        Py::AnnAssign(assign) if is_named(&assign.target) => assign.value.as_deref(),
        _ => None,
    });
    let mut sample = Sample { is_set: first.is_some_and(PyExpr::is_set_expr), ..Sample::default() };
    while let Some(value) = first {
        let items = match value {
            PyExpr::Tuple(tuple) => &tuple.elts,
            PyExpr::List(list) => &list.elts,
            PyExpr::Set(set) => &set.elts,
            _ => {
                return Sample {
                    is_text: value.is_string_literal_expr(),
                    is_number: value.is_number_literal_expr(),
                    is_float: value.as_number_literal_expr().is_some_and(|number| number.value.is_float()),
                    ..sample
                };
            }
        };
        sample.depth += 1;
        first = items.first();
    }
    sample
}

pub(super) fn unknown(name: &str, names: &Names, source: &Source) -> Message {
    let constants: Vec<&str> =
        names.globals.iter().map(String::as_str).filter(|c| !c.contains(' ')).collect();
    let help = match nearest(name, constants.iter().copied().filter(|&other| other != name)) {
        Some(near) => format!("did you mean {near}?"),
        None if constants.is_empty() => format!("assign it at the top of the file, as in `{name} = 1`"),
        None => format!("its constants are {}", constants.join(", ")),
    };
    Message::new(format!("{} has no assignment to {name} to replace", source.name), help)
}
