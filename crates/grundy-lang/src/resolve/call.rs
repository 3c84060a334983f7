//! Calls: finding what is called.

use ruff_python_ast::{self as ast, Expr as PyExpr};

use super::arguments::{Arguments, Parameter, Role};
use super::modules::{self, CORE_METHODS};
use super::names::Meaning;
use super::{Resolved, Resolver, refusal};

use crate::library::{Native, Passing};
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Variable};

/// What a call calls.
pub(super) enum Callee<'a> {
    Helper(usize, &'a str),
    /// A built-in function, or one of a module. No two have the same name.
    Named(&'a str),
    /// One that has no name of its own.
    Native(Native),
    /// With its receiver, unless that is the first argument, as for `str.upper`.
    Method(&'a str, Option<Expr>),
}

impl<'a> Resolver<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Resolved<ExprKind> {
        if let Some(formatted) = self.format_method(call)? {
            return Ok(formatted);
        }
        let callee = self.callee(&call.func)?;
        if let Some(special) = self.higher_order(&callee, call)? {
            return Ok(special);
        }
        let arguments = self.arguments(&call.arguments.args, &call.arguments.keywords)?;
        self.apply(callee, arguments, self.span(call))
    }

    pub(super) fn arguments(
        &mut self,
        positional: &'a [PyExpr],
        keywords: impl IntoIterator<Item = &'a ast::Keyword>,
    ) -> Resolved<Arguments<'a>> {
        let mut arguments = Arguments::default();
        for (at, argument) in positional.iter().enumerate() {
            let value = match argument {
                PyExpr::Starred(starred) => {
                    arguments.stars.push(at);
                    &starred.value
                }
                plain => plain,
            };
            arguments.positional.push(self.expression(value)?);
        }
        for keyword in keywords {
            let Some(name) = &keyword.arg else {
                return self.refuse(keyword, "`**` is not supported", "name each argument");
            };
            arguments.keywords.push((name.as_str(), self.expression(&keyword.value)?));
        }
        Ok(arguments)
    }

    pub(super) fn callee(&mut self, function: &'a PyExpr) -> Resolved<Callee<'a>> {
        match function {
            PyExpr::Name(name) if self.variable(&name.id).is_some() && self.inner(&name.id).is_none() => self
                .refuse(
                    name,
                    format!("`{}` is a variable here, not a function", name.id),
                    "rename the variable",
                ),
            PyExpr::Name(name) if self.undefined.contains(&name.id.as_str()) => {
                self.refuse(name, format!("`{}` is used before it is defined", name.id), "move its `def` up")
            }
            PyExpr::Name(name) => match (self.inner(&name.id), self.names.meaning(&name.id)) {
                (Some(function), _) | (_, Some(&Meaning::Function(function))) => {
                    Ok(Callee::Helper(function, &name.id))
                }
                (_, Some(Meaning::Imported(function))) => Ok(Callee::Named(function)),
                (_, None) if modules::is_visible(&name.id, self.origin) => Ok(Callee::Named(&name.id)),
                (_, None) => self.unknown(name),
                _ => self.refuse(name, format!("`{}` cannot be called", name.id), "define a helper function"),
            },
            PyExpr::Attribute(attribute) => {
                let name = attribute.attr.as_str();
                if let Some(module) = self.module_of(&attribute.value) {
                    return modules::member(module, name)
                        .map(Callee::Named)
                        .map_or_else(|(text, help)| self.refuse(attribute, text, help), Ok);
                }
                if name == "from_iterable" && self.function_named(&attribute.value) == Some("chain") {
                    return Ok(Callee::Native(Native::Flatten));
                }
                let is_type = |of: &ast::ExprName| {
                    ["str", "int"].contains(&of.id.as_str()) && self.variable(&of.id).is_none()
                };
                let receiver = match attribute.value.as_name_expr() {
                    Some(of) if is_type(of) => None,
                    _ => Some(self.expression(&attribute.value)?),
                };
                if Native::method(name).is_none() && !CORE_METHODS.contains(&name) {
                    return self.refuse(
                        attribute,
                        format!("`.{name}` is not supported"),
                        refusal::instead_of_method(name),
                    );
                }
                Ok(Callee::Method(name, receiver))
            }
            other => {
                self.expression(other)?;
                self.refuse(other, "this is not a function", "is an operator missing before the `(`?")
            }
        }
    }

    /// The built-in function, or the function of a module, that an expression names.
    pub(super) fn function_named(&self, expr: &'a PyExpr) -> Option<&'a str> {
        if let PyExpr::Attribute(attribute) = expr {
            return modules::member(self.module_of(&attribute.value)?, &attribute.attr).ok();
        }
        let name = expr.as_name_expr()?.id.as_str();
        if self.local(name).is_some() || self.inner(name).is_some() {
            return None;
        }
        match self.names.meaning(name) {
            Some(Meaning::Imported(function)) => Some(function),
            None if modules::is_visible(name, self.origin) => Some(name),
            _ => None,
        }
    }

    pub(super) fn apply(
        &mut self,
        callee: Callee<'a>,
        mut arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<ExprKind> {
        let (name, native) = match callee {
            Callee::Helper(function, name) => return self.helper(function, name, arguments, span),
            Callee::Named(name) => (name, Native::function(name)),
            Callee::Native(native) => (native.name(), Some(native)),
            Callee::Method(name, receiver) => {
                if let Some(receiver) = receiver {
                    arguments.prepend(receiver);
                }
                (name, Native::method(name))
            }
        };
        match native {
            Some(native) => self.native(native, arguments, span),
            None => self.builtin(name, arguments, span),
        }
    }

    fn helper(
        &mut self,
        function: usize,
        name: &str,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<ExprKind> {
        let signature = &self.names.signatures[function];
        let parameters =
            signature.parameters.iter().zip(&signature.defaults).enumerate().map(|(at, (name, default))| {
                Parameter {
                    name,
                    default: default.map(|global| ExprKind::Read(Variable::Global(global))),
                    role: if at == signature.named() { Role::Rest } else { Role::Plain },
                }
            });
        let given = self.bind(name, parameters.collect(), arguments, span)?;
        if let Some(inner) = self.inner.iter().find(|inner| inner.number == function) {
            self.assigned.extend(inner.nonlocals.iter().map(|&place| self.captures[place]));
        }
        let captured = self
            .captures
            .iter()
            .filter(|_| signature.is_inner)
            .map(|&local| Expr { kind: ExprKind::Capture(local), span });
        Ok(ExprKind::Call(function, captured.chain(given).collect()))
    }

    pub(super) fn native(
        &mut self,
        native: Native,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<ExprKind> {
        let declared = native.declaration().parameters;
        let parameters = declared.iter().map(Parameter::from).collect();
        let mut given = self.bind(native.name(), parameters, arguments, span)?;
        let rest = declared.iter().position(|parameter| parameter.passing == Passing::Rest);
        if let Some(Expr { kind, .. }) = rest.map(|at| &mut given[at])
            && let ExprKind::Sequence(_, items) = kind
        {
            *kind = ExprKind::Rest(std::mem::take(items));
        }
        if native.changes_receiver() {
            self.changes(&given[0]);
        }
        Ok(ExprKind::Native(native, given))
    }
}
