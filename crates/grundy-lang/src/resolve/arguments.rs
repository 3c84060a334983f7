//! Giving each parameter of a call an argument.

use grundy_base::number::counted;

use super::{Resolved, Resolver};
use crate::fault::Fault;
use crate::kind::Kind;
use crate::library::{self, Native, Passing};
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Variable};

/// The arguments of a call, as they are written.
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
        if may_be_lone { Expr { kind: ExprKind::Native(Native::Candidates, vec![all]), span } } else { all }
    }

    pub fn of(positional: Vec<Expr>) -> Self {
        Self { positional, ..Self::default() }
    }

    /// Puts the receiver of a method before the other arguments.
    pub fn prepend(&mut self, receiver: Expr) {
        self.positional.insert(0, receiver);
        for star in &mut self.stars {
            *star += 1;
        }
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
        let run = |(at, item): (usize, Expr)| {
            if stars.contains(&at) {
                return item;
            }
            Expr { span: item.span, kind: ExprKind::Sequence(Kind::Tuple, vec![item]) }
        };
        Expr { kind: ExprKind::Spread(kind, (start..).zip(items).map(run).collect()), span }
    }
}

/// A parameter of a helper or of a native.
pub(super) struct Parameter<'p> {
    pub name: &'p str,
    pub default: Option<ExprKind>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Receiver,
    /// Given by position or by name.
    Plain,
    Rest,
    KeywordOnly,
}

impl From<&library::Parameter> for Parameter<'_> {
    fn from(declared: &library::Parameter) -> Self {
        let (role, default) = match declared.passing {
            Passing::Receiver => (Role::Receiver, None),
            Passing::Required => (Role::Plain, None),
            Passing::OrNone => (Role::Plain, Some(ExprKind::None)),
            Passing::OrInteger(value) => (Role::Plain, Some(ExprKind::Int(value))),
            Passing::Rest => (Role::Rest, None),
            Passing::Keyword(value) => (Role::KeywordOnly, Some(ExprKind::Int(value))),
        };
        Self { name: declared.name, default, role }
    }
}

impl Parameter<'_> {
    /// The parameter as advice shows it. A receiver is not shown.
    fn shown(&self) -> Option<String> {
        match self.role {
            Role::Receiver => None,
            Role::Plain | Role::KeywordOnly => Some(self.name.to_owned()),
            Role::Rest => Some(format!("*{}", self.name)),
        }
    }
}

/// `second`, computed after `first`.
pub(super) fn then(first: Expr, second: Expr) -> Expr {
    Expr { span: second.span, kind: ExprKind::Then(Box::new([first, second])) }
}

impl<'a> Resolver<'a> {
    /// An argument for each parameter.
    pub(super) fn bind(
        &mut self,
        name: &str,
        parameters: Vec<Parameter>,
        mut arguments: Arguments<'a>,
        span: Span,
    ) -> Resolved<Vec<Expr>> {
        let shown: Vec<_> = parameters.iter().filter_map(Parameter::shown).collect();
        let refuse = |message: String| {
            Err(Fault::new(span, message, format!("it is defined as `{name}({})`", shown.join(", "))))
        };
        let fixed = parameters
            .iter()
            .take_while(|parameter| matches!(parameter.role, Role::Receiver | Role::Plain))
            .count();
        let has_rest = parameters.iter().any(|parameter| parameter.role == Role::Rest);
        if arguments.stars.first().is_some_and(|&star| star < fixed || !has_rest) {
            if has_rest || parameters.iter().any(|parameter| parameter.default.is_some()) {
                return refuse(format!("it is not clear which parameters of `{name}` this `*` fills"));
            }
            let wanted = fixed.saturating_sub(arguments.keywords.len());
            arguments.positional = self.spread(arguments.pack(0, Kind::Tuple, span), wanted);
        }
        let mut rest = None;
        if has_rest {
            rest = Some(arguments.pack(fixed.min(arguments.positional.len()), Kind::Tuple, span));
        }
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
        for Parameter { name: parameter, default, role } in parameters {
            let passed = if role == Role::Rest {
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
        let resolved = expr(ExprKind::Native(Native::Spread, vec![tuple, expr(ExprKind::Int(count as i64))]));
        let mut first = Some(ExprKind::Bind(Variable::Local(local), Box::new(resolved)));
        let mut item = |at| {
            let tuple = first.take().unwrap_or(ExprKind::Read(Variable::Local(local)));
            expr(ExprKind::Index(Box::new([expr(tuple), expr(ExprKind::Int(at as i64))])))
        };
        (0..count).map(&mut item).collect()
    }
}
