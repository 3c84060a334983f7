//! An expression of a request, in the names of a rules file.

use grundy_base::Source;

use super::mentions::{free_names, function_names};
use super::names::Names;
use super::parse::syntax_error;
use super::{Resolved, Resolver, modules, with_stack_for};
use crate::source::Origin;
use crate::tree::{Function, Stmt};

/// What a formula is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To give a position. Each name that the rules do not define is a variable.
    Slice,
    /// To test a position, whose coordinates the formula may name.
    Filter,
    /// To say something of a position, in pure Python: `^` is never a power.
    Claim,
}

/// Returns the expression as a function, and all its parameters: the `known` ones, and then any new variables
/// of a slice.
pub(crate) fn formula(
    names: &Names,
    source: &Source,
    known: &[String],
    purpose: Purpose,
) -> Resolved<(Function, Vec<String>)> {
    with_stack_for(source, || {
        let parsed = ruff_python_parser::parse_expression(&source.text)
            .map_err(|error| syntax_error(&error, &source.text, Origin::Formula))?;
        // A variable may have the name of a function that the formula does not use, such as `floor`.
        let functions = function_names(parsed.expr());
        let is_new = |name: &&str| {
            names.meaning(name).is_none()
                && !(modules::is_visible(name, Origin::Formula) && functions.contains(name))
                && !known.iter().any(|known| known == name)
        };
        let mut parameters = known.to_vec();
        if purpose == Purpose::Slice {
            parameters.extend(free_names(parsed.expr()).into_iter().filter(is_new).map(str::to_owned));
        }
        let mut resolver = Resolver::new(names, &source.text, Origin::Formula);
        for parameter in &parameters {
            resolver.declare(parameter);
        }
        let body = vec![Stmt::Return(resolver.expression(parsed.expr())?)];
        let function = Function { body, parameters: parameters.len(), ..resolver.function };
        Ok((function, parameters))
    })
}
