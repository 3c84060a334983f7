//! Calls of the library. Most are compiled from `prelude.py`, which is written in the rules' own language.

use std::sync::LazyLock;

use grundy_lang::Prelude;
use grundy_lang::arith::Binary;
use grundy_lang::kind::Kind;
use grundy_lang::library::{Home, Native};
use grundy_lang::tree::{Builtin, Expr, ExprKind, Function, Primitive, Variable};

use super::shape::{Shape, Val};
use super::{Consumer, Lowered, Lowerer, Scope, aliasing};
use crate::Operand::Const;
use crate::{Op, Stmt};

static PRELUDE: LazyLock<Prelude> = LazyLock::new(|| Prelude::new(include_str!("prelude.py")));

const KINDS: [(Kind, &str); 8] = [
    (Kind::Deque, "deque"),
    (Kind::View, "view"),
    (Kind::Tuple, "tuple"),
    (Kind::List, "list"),
    (Kind::Text, "str"),
    (Kind::Set, "set"),
    (Kind::FrozenSet, "frozenset"),
    (Kind::Dict, "dict"),
];
const NOT_COMPILED: &str = "this has no compiled form";

impl<'m> Lowerer<'m> {
    /// The functions of the prelude are numbered after those of the rules.
    pub(super) fn function(&self, number: usize) -> &'m Function {
        self.module
            .functions
            .get(number)
            .unwrap_or_else(|| &PRELUDE.functions()[number - self.module.functions.len()])
    }

    /// The number of the function that a call in this scope names.
    pub(super) fn callee(&self, function: usize, scope: Scope<'_, 'm>) -> usize {
        let own = self.module.functions.len();
        function + if self.frames[scope.frame].function < own { 0 } else { own }
    }

    fn in_prelude(&self, name: &str) -> Lowered<usize> {
        PRELUDE
            .find(name)
            .map_or_else(|| self.dynamic(NOT_COMPILED), |at| Ok(self.module.functions.len() + at))
    }

    pub(super) fn prelude(&mut self, name: &str, arguments: Vec<Val>, scope: Scope<'_, 'm>) -> Lowered<Val> {
        self.call(self.in_prelude(name)?, arguments, scope.frame)
    }

    /// Whether it gives a generator.
    pub(super) fn is_lazy(&self, expr: &Expr, scope: Scope<'_, 'm>) -> bool {
        match &expr.kind {
            ExprKind::Generator(_) | ExprKind::Builtin(Builtin::Reversed, _) => true,
            ExprKind::Call(function, _) => self.function(self.callee(*function, scope)).is_generator,
            ExprKind::Native(native, _) => native.is_lazy(),
            _ => false,
        }
    }

    /// The value of something that is read once, to its end. A generator becomes a list.
    pub(super) fn drained(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        if let ExprKind::Rest(items) = &expr.kind {
            let items = items.iter().map(|item| self.drained(item, scope)).collect::<Lowered<_>>()?;
            return self.sequence(Kind::Tuple, items);
        }
        if !self.is_lazy(expr, scope) {
            return self.expression(expr, scope);
        }
        self.span = expr.span;
        self.collect(Kind::List, scope.frame, |lowerer, body| {
            lowerer.iterate(expr, scope, Consumer::Body(body))
        })
    }

    /// The prelude's name for a call, and its arguments.
    fn prepare(
        &mut self,
        native: &Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<(String, Vec<Val>)> {
        let span = self.span;
        let given = arguments
            .iter()
            .rposition(|argument| !matches!(argument.kind, ExprKind::None))
            .map_or(0, |last| last + 1);
        let name = format!("{}_{given}", native.name);
        self.in_prelude(&name)?;
        let parameters = native.parameters.split(' ').filter(|&word| word != "*");
        let argument = |(parameter, argument): (&str, &'m Expr)| match (parameter, &argument.kind) {
            // These are all the bounds that a slice can need.
            ("start", ExprKind::None) => Ok(Val::Int(Const(0))),
            ("stop", ExprKind::None) => Ok(Val::Int(Const(i64::MAX))),
            ("iterable" | "iterable=None" | "*iterables" | "pairs" | "others", _) => {
                self.drained(argument, scope)
            }
            _ => self.expression(argument, scope),
        };
        let values = parameters.zip(&arguments[..given]).map(argument).collect::<Lowered<_>>()?;
        self.span = span;
        Ok((name, values))
    }

    pub(super) fn native(
        &mut self,
        native: &Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        match (native.home, native.is_lazy(), native.name) {
            (Home::Change, ..) => self.dynamic("this change is inside an expression"),
            (_, true, _) => self.dynamic("this generator is kept for later, not read at once"),
            (.., "next") if self.is_lazy(&arguments[0], scope) => {
                self.next(&arguments[0], &arguments[1], scope)
            }
            _ => self
                .prepare(native, arguments, scope)
                .and_then(|(name, values)| self.prelude(&name, values, scope)),
        }
    }

    pub(super) fn iterate_native(
        &mut self,
        native: &Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        if native.name != "enumerate" {
            let (name, values) = self.prepare(native, arguments, scope)?;
            return self.call_generator(self.in_prelude(&name)?, values, scope.frame, consumer);
        }
        let start = self.expression(&arguments[1], scope)?;
        let counter = self.code.slot();
        let start = self.integer(&start)?;
        self.code.push(Stmt::Set(counter, start));
        let numbered = |lowerer: &mut Self, item| {
            let index = lowerer.code.get(counter);
            let next = lowerer.code.binary(Binary::Add, index, Const(1));
            lowerer.code.push(Stmt::Set(counter, next));
            lowerer.consume(Val::Fixed(Kind::Tuple, [Val::Int(index), item].into()), consumer)
        };
        self.iterate(&arguments[0], scope, Consumer::Body(&numbered))
    }

    fn next(&mut self, generator: &'m Expr, default: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let first = self.storage(super::storage::key((self.frames[scope.frame].key, self.span, "first")));
        let default = self.expression(default, scope)?;
        self.labelled(|lowerer, found| {
            let keep =
                |lowerer: &mut Self, item| lowerer.store(first, &item).and_then(|()| lowerer.exit(found));
            lowerer.iterate(generator, scope, Consumer::Body(&keep))?;
            let default = lowerer.index(&default, Const(-1))?;
            lowerer.store(first, &default)
        })?;
        self.load(first)
    }

    /// The local that a change in place can be made to by assigning it a new value.
    pub(super) fn unaliased_local(&mut self, changed: &Expr, scope: Scope<'_, 'm>) -> Lowered<usize> {
        match changed.kind {
            ExprKind::Read(variable) => self.unaliased_variable(variable, scope),
            _ => self.dynamic("this changes something that has no name of its own"),
        }
    }

    pub(super) fn unaliased_variable(&mut self, variable: Variable, scope: Scope<'_, 'm>) -> Lowered<usize> {
        let function = self.function(self.frames[scope.frame].function);
        match variable {
            Variable::Local(local)
                if aliasing::is_unaliased(function, local, matches!(scope.consumer, Consumer::Moves)) =>
            {
                Ok(local)
            }
            _ => self.dynamic("this changes something that may also be in use elsewhere"),
        }
    }

    /// The value of a whole statement, which may be a change in place. Only `pop` has one then.
    pub(super) fn change_or_value(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Option<Val>> {
        let ExprKind::Native(native @ Native { home: Home::Change, .. }, arguments) = &expr.kind else {
            return self.expression(expr, scope).map(Some);
        };
        self.span = expr.span;
        let local = self.unaliased_local(&arguments[0], scope)?;
        let mut popped = None;
        if let ("extend" | "_sort_by", [_, items, ..]) = (native.name, &arguments[..]) {
            self.require_apart(items, local, scope)?;
        }
        let new = if native.name == "pop" {
            let list = self.local(scope.frame, local)?;
            let rest = self.expression(&arguments[1], scope)?;
            let index = match &rest {
                Val::Fixed(_, given) if given.len() < 2 && list.kind() == Some(Kind::List) => {
                    given.first().cloned().unwrap_or(Val::Int(Const(-1)))
                }
                _ => return self.dynamic(NOT_COMPILED),
            };
            popped = Some(self.subscript(&list, &index, scope)?);
            self.prelude("__delitem___2", vec![list, index], scope)?
        } else {
            self.prepare(native, arguments, scope)
                .and_then(|(name, values)| self.prelude(&name, values, scope))?
        };
        self.set_local(scope.frame, local, new).map(|()| popped)
    }

    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let values = self.expressions(arguments, scope)?;
        let first = &values[0];
        let items = &values[values.len() - 1];
        match primitive {
            Primitive::Kind => {
                let other = if let Val::Int(_) = first { "int" } else { "range" };
                Ok(Val::text(
                    KINDS
                        .iter()
                        .find(|&&(kind, _)| first.kind() == Some(kind))
                        .map_or(other, |&(_, name)| name),
                ))
            }
            Primitive::As => match KINDS.iter().find(|(_, name)| Val::text(name) == *first) {
                // Sets of sets have an order here that Python's `<` does not give.
                Some((Kind::Set | Kind::FrozenSet, _)) if !items.shape().has_ordered_keys() => {
                    self.dynamic(NOT_COMPILED)
                }
                Some(&(kind, _)) => Ok(items.as_kind(kind)),
                None => self.give_up(),
            },
            Primitive::IsFlat => Ok(Val::Int(Const(
                matches!(first, Val::Stored { item: Shape::Int | Shape::Never, .. }).into(),
            ))),
            Primitive::Sort => match self.concatenation(Kind::List, &values, scope.frame)? {
                Val::Stored { kind, item, at, len } => {
                    Ok(Val::Stored { kind, item, at: self.code.op(Op::Sort { at, len }), len })
                }
                _ => self.give_up(),
            },
        }
    }
}
