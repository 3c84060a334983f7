//! Calls: finding what is called, and giving each of its parameters an argument.

use grundy_base::number::counted;
use ruff_python_ast::{self as ast, Expr as PyExpr};

use super::modules::{self, CORE};
use super::names::Meaning;
use super::{Resolved, Resolver, refusal};
use crate::fault::Fault;
use crate::kind::Kind;
use crate::library::{self, Home, Native};
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Variable};

/// What a call calls.
pub(super) enum Callee<'a> {
    Helper(usize, &'a str),
    /// A built-in function, or one of a module. No two have the same name.
    Named(&'a str),
    /// With its receiver, unless that is the first argument, as for `str.upper`.
    Method(&'a str, Option<Expr>),
}

#[derive(Default)]
pub(super) struct Arguments<'a> {
    pub positional: Vec<Expr>,
    /// Which of them have a star.
    pub stars: Vec<usize>,
    pub keywords: Vec<(&'a str, Expr)>,
}

impl<'a> Arguments<'a> {
    /// Takes the positional ones as the items that `min` or `max` chooses from.
    pub fn candidates(&mut self, span: Span) -> Expr {
        let may_be_lone = self.positional.len() - self.stars.len() < 2;
        let all = self.pack(0, Kind::Tuple, span);
        if may_be_lone { Expr { kind: hidden("candidates", vec![all]), span } } else { all }
    }

    pub fn of(positional: Vec<Expr>) -> Self {
        Self { positional, ..Self::default() }
    }

    pub fn take(&mut self, name: &str) -> Option<Expr> {
        self.keywords.iter().position(|&(other, _)| other == name).map(|at| self.keywords.remove(at).1)
    }

    /// Takes those from `start` on as one sequence. No earlier one has a star.
    pub fn pack(&mut self, start: usize, kind: Kind, span: Span) -> Expr {
        let items = self.positional.split_off(start);
        let stars = std::mem::take(&mut self.stars);
        if stars.is_empty() {
            return Expr { kind: ExprKind::Sequence(kind, items), span };
        }
        let run = |(at, item): (usize, Expr)| match stars.contains(&at) {
            true => item,
            false => Expr { span: item.span, kind: ExprKind::Sequence(Kind::Tuple, vec![item]) },
        };
        Expr { kind: ExprKind::Spread(kind, (start..).zip(items).map(run).collect()), span }
    }
}

struct Parameter<'p> {
    name: &'p str,
    default: Option<ExprKind>,
    takes_rest: bool,
    is_keyword_only: bool,
}

/// A call of a function that only the resolver calls.
pub(super) fn hidden(name: &str, arguments: Vec<Expr>) -> ExprKind {
    ExprKind::Native(
        library::find(name, |_| true).expect("the library has what the resolver calls"),
        arguments,
    )
}

/// `second`, computed after `first`.
pub(super) fn then(first: Expr, second: Expr) -> Expr {
    Expr { span: second.span, kind: ExprKind::Then(Box::new([first, second])) }
}

impl<'a> Resolver<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall) -> Resolved<ExprKind> {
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
            arguments.stars.extend(argument.is_starred_expr().then_some(at));
            arguments.positional.push(
                self.expression(argument.as_starred_expr().map_or(argument, |starred| &starred.value))?,
            );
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
                let is_type = |of: &ast::ExprName| {
                    ["str", "int"].contains(&of.id.as_str()) && self.variable(&of.id).is_none()
                };
                let receiver = match attribute.value.as_name_expr() {
                    Some(of) if is_type(of) => None,
                    _ => Some(self.expression(&attribute.value)?),
                };
                match library::find(name, |home| matches!(home, Home::Method | Home::Change))
                    .filter(|_| !name.starts_with('_'))
                {
                    None if !name.starts_with("bit_") || !CORE.contains(&name) => self.refuse(
                        attribute,
                        format!("`.{name}` is not supported"),
                        refusal::instead_of_method(name),
                    ),
                    _ => Ok(Callee::Method(name, receiver)),
                }
            }
            other => {
                self.expression(other)?;
                self.refuse(other, "this is not a function", "is an operator missing before the `(`?")
            }
        }
    }

    pub(super) fn apply(
        &mut self,
        callee: Callee<'a>,
        mut arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<ExprKind> {
        let (name, is_method) = match callee {
            Callee::Helper(function, name) => return self.helper(function, name, arguments, span),
            Callee::Named(name) => (name, false),
            Callee::Method(name, receiver) => {
                arguments.stars.iter_mut().for_each(|star| *star += usize::from(receiver.is_some()));
                arguments.positional.splice(..0, receiver);
                (name, true)
            }
        };
        match library::find(name, |home| matches!(home, Home::Method | Home::Change) == is_method) {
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
                    takes_rest: at == signature.named(),
                    is_keyword_only: false,
                }
            });
        let given = self.bind(name, parameters.collect(), arguments, span)?;
        let captured = self
            .captures
            .iter()
            .filter(|_| signature.is_inner)
            .map(|&local| Expr { kind: ExprKind::Capture(local), span });
        Ok(ExprKind::Call(function, captured.chain(given).collect()))
    }

    pub(super) fn native(
        &mut self,
        native: &'static Native,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<ExprKind> {
        let mut parameters = Vec::new();
        let mut is_keyword_only = false;
        for word in native.parameters.split(' ') {
            let (name, default) =
                word.split_once('=').map_or((word, None), |(name, default)| (name, Some(default)));
            let default = default.map(|default| default.parse().map_or(ExprKind::None, ExprKind::Int));
            let takes_rest = name.starts_with('*');
            parameters.extend((name != "*").then_some(Parameter {
                name,
                default,
                takes_rest,
                is_keyword_only,
            }));
            is_keyword_only |= takes_rest;
        }
        let rest = parameters.iter().position(|parameter| parameter.takes_rest);
        let mut given = self.bind(native.name, parameters, arguments, span)?;
        if let Some(Expr { kind, .. }) = rest.map(|at| &mut given[at])
            && let ExprKind::Sequence(_, items) = kind
        {
            *kind = ExprKind::Rest(std::mem::take(items));
        }
        if native.home == Home::Change {
            self.changes(&given[0])?;
        }
        Ok(ExprKind::Native(native, given))
    }

    /// An argument for each parameter.
    fn bind(
        &mut self,
        name: &str,
        parameters: Vec<Parameter>,
        mut arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<Vec<Expr>> {
        let shown: Vec<_> =
            parameters.iter().map(|parameter| parameter.name).filter(|&name| name != "self").collect();
        let refuse = |message: String| {
            Err(Fault::new(span, message, format!("it is defined as `{name}({})`", shown.join(", "))))
        };
        let fixed = parameters
            .iter()
            .take_while(|parameter| !parameter.takes_rest && !parameter.is_keyword_only)
            .count();
        let has_rest = parameters.iter().any(|parameter| parameter.takes_rest);
        if arguments.stars.first().is_some_and(|&star| star < fixed || !has_rest) {
            if has_rest || parameters.iter().any(|parameter| parameter.default.is_some()) {
                return refuse(format!("it is not clear which parameters of `{name}` this `*` fills"));
            }
            let wanted = fixed.saturating_sub(arguments.keywords.len());
            arguments.positional = self.spread(arguments.pack(0, Kind::Tuple, span), wanted);
        }
        let mut rest =
            has_rest.then(|| arguments.pack(fixed.min(arguments.positional.len()), Kind::Tuple, span));
        if arguments.positional.len() > fixed {
            let own = usize::from(shown.len() < parameters.len());
            return refuse(format!(
                "`{name}` takes {}, not {}",
                counted(fixed - own, "argument"),
                arguments.positional.len() - own
            ));
        }
        let in_written_order = self.computed_first(&parameters, &mut arguments);
        let first_keyword = arguments.positional.len();
        let mut positional = std::mem::take(&mut arguments.positional).into_iter();
        let mut given = Vec::new();
        for Parameter { name: parameter, default, takes_rest, .. } in parameters {
            let passed = if takes_rest {
                rest.take()
            } else {
                positional.next().or_else(|| arguments.take(parameter))
            };
            match passed.or(default.map(|kind| Expr { kind, span })) {
                Some(argument) => given.push(argument),
                None => return refuse(format!("`{name}` needs a value for `{parameter}`")),
            }
        }
        if let Some((keyword, _)) = arguments.keywords.first() {
            return refuse(format!("`{name}` has no parameter left for `{keyword}`"));
        }
        for binding in in_written_order.into_iter().rev() {
            let argument = given.remove(first_keyword);
            given.insert(first_keyword, then(binding, argument));
        }
        Ok(given)
    }

    /// Python computes keyword arguments as they are written. If that is not the order of the parameters, this
    /// puts locals in their place, and returns what assigns those.
    fn computed_first(&mut self, parameters: &[Parameter], arguments: &mut Arguments<'a>) -> Vec<Expr> {
        let is_literal =
            |value: &Expr| matches!(value.kind, ExprKind::Int(_) | ExprKind::None | ExprKind::Constant(_));
        let computed: Vec<_> =
            arguments.keywords.iter_mut().filter(|(_, value)| !is_literal(value)).collect();
        if computed
            .is_sorted_by_key(|(name, _)| parameters.iter().position(|parameter| parameter.name == *name))
        {
            return Vec::new();
        }
        let bind = |(_, value): &mut (&str, Expr)| {
            let local = Variable::Local(self.temporary());
            let span = value.span;
            let value = std::mem::replace(value, Expr { kind: ExprKind::Read(local), span });
            Expr { kind: ExprKind::Bind(local, Box::new(value)), span }
        };
        computed.into_iter().map(bind).collect()
    }

    /// Each of the `count` items of a tuple.
    pub(super) fn spread(&mut self, tuple: Expr, count: usize) -> Vec<Expr> {
        let span = tuple.span;
        let local = self.temporary();
        let expr = |kind| Expr { kind, span };
        let resolved = expr(hidden("spread", vec![tuple, expr(ExprKind::Int(count as i64))]));
        let mut first = Some(ExprKind::Bind(Variable::Local(local), Box::new(resolved)));
        let mut item = |at| {
            let tuple = first.take().unwrap_or(ExprKind::Read(Variable::Local(local)));
            expr(ExprKind::Index(Box::new([expr(tuple), expr(ExprKind::Int(at as i64))])))
        };
        (0..count).map(&mut item).collect()
    }
}
