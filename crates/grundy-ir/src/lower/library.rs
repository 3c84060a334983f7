//! Calls of the library. Each is compiled as its declaration says.

use grundy_lang::arith::Binary;
use grundy_lang::kind::Kind;
use grundy_lang::library::{Compiled, Effect, Intrinsic, Native, Reading};
use grundy_lang::tree::{Builtin, Expr, ExprKind, Variable};

use super::aliasing::{Depth, YieldsTo, is_unaliased};
use super::shape::Val;
use super::storage::key;
use super::{Consumer, Lowered, Lowerer, Scope, prelude};
use crate::Operand::Const;
use crate::Stmt;

pub(super) const NOT_COMPILED: &str = "this has no compiled form";

impl<'m> Lowerer<'m> {
    /// Whether an expression gives a generator.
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

    /// The number of the prelude's function for a call, and the values of that function's arguments.
    fn prepare(
        &mut self,
        native: Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<(usize, Vec<Val>)> {
        let declaration = native.declaration();
        let Compiled::Prelude(forms) = declaration.compiled else { return self.dynamic(NOT_COMPILED) };
        let nones =
            arguments.iter().rev().take_while(|argument| matches!(argument.kind, ExprKind::None)).count();
        let given = &arguments[..arguments.len() - nones];
        let Some(form) = forms.iter().find(|form| form.arguments == given.len()) else {
            return self.dynamic(NOT_COMPILED);
        };
        let span = self.span;
        let mut values = Vec::new();
        for (parameter, argument) in declaration.parameters.iter().zip(given) {
            values.push(self.argument(argument, parameter.reading, scope)?);
        }
        self.span = span;
        Ok((self.in_prelude(form.function), values))
    }

    fn argument(&mut self, argument: &'m Expr, reading: Reading, scope: Scope<'_, 'm>) -> Lowered<Val> {
        match (reading, &argument.kind) {
            (Reading::SliceStart, ExprKind::None) => Ok(Val::Int(Const(0))),
            (Reading::SliceStop, ExprKind::None) => Ok(Val::Int(Const(i64::MAX))),
            (Reading::Value | Reading::SliceStart | Reading::SliceStop, _) => {
                match self.expression(argument, scope)? {
                    Val::Float(_) => self.dynamic("this has no compiled form for a float"),
                    value => self.with_integers(&value),
                }
            }
            (Reading::Item, _) => self.expression(argument, scope),
            (Reading::Items, _) => self.drained(argument, scope),
        }
    }

    fn call_prelude_form(
        &mut self,
        native: Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let (function, values) = self.prepare(native, arguments, scope)?;
        self.call(function, values, scope.frame)
    }

    /// A call whose value is needed.
    pub(super) fn native(
        &mut self,
        native: Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let declaration = native.declaration();
        match (declaration.effect, declaration.compiled) {
            (Effect::Change, _) => self.dynamic("this change is inside an expression"),
            (Effect::Iterator, _) => self.dynamic("this generator is kept for later, not read at once"),
            (Effect::Value, Compiled::Intrinsic(Intrinsic::Next)) if self.is_lazy(&arguments[0], scope) => {
                self.next(&arguments[0], &arguments[1], scope)
            }
            (Effect::Value, _) => self.call_prelude_form(native, arguments, scope),
        }
    }

    /// A call of an iterator, whose items go to `consumer`.
    pub(super) fn iterate_native(
        &mut self,
        native: Native,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        if let Compiled::Intrinsic(Intrinsic::Enumerate) = native.declaration().compiled {
            return self.enumerate(arguments, scope, consumer);
        }
        let (function, values) = self.prepare(native, arguments, scope)?;
        self.call_generator(function, values, scope.frame, consumer)
    }

    fn enumerate(
        &mut self,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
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
        let first = self.storage(key((self.frames[scope.frame].key, self.span, "first")));
        let default = match &default.kind {
            ExprKind::Rest(given) if let [only] = &given[..] => {
                Val::Fixed(Kind::Tuple, [self.expression_or_none(only, scope)?].into())
            }
            _ => self.expression(default, scope)?,
        };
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
            ExprKind::Read(variable) => self.unaliased_variable(variable, Depth::Whole, scope),
            _ => self.dynamic("this changes something that has no name of its own"),
        }
    }

    pub(super) fn unaliased_variable(
        &mut self,
        variable: Variable,
        depth: Depth,
        scope: Scope<'_, 'm>,
    ) -> Lowered<usize> {
        match variable {
            Variable::Local(local) if self.is_unaliased(local, depth, scope) => Ok(local),
            _ => self.dynamic("this changes something that may also be in use elsewhere"),
        }
    }

    fn is_unaliased(&self, local: usize, depth: Depth, scope: Scope<'_, 'm>) -> bool {
        let module = self.module;
        let function = self.function(self.frames[scope.frame].function);
        let Some(family) = function.family.as_ref().filter(|_| local < function.captured) else {
            let yields_to = match scope.consumer {
                Consumer::Moves => YieldsTo::Solver,
                Consumer::Body(_) => YieldsTo::Caller,
            };
            return is_unaliased(module, function, local, depth, yields_to);
        };
        let is_called = self.formula.is_some()
            || module.functions.iter().any(|other| other.callees().contains(&family.outer));
        let yields_to = if is_called { YieldsTo::Caller } else { YieldsTo::Solver };
        function.nonlocals.contains(&local)
            && is_unaliased(module, &module.functions[family.outer], family.shared[local], depth, yields_to)
    }

    /// The value of a whole statement, which may be a change in place.
    pub(super) fn change_or_value(&mut self, expr: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<Val> {
        let (native, arguments) = match &expr.kind {
            ExprKind::Native(native, arguments) if native.changes_receiver() => (*native, arguments),
            _ => return self.expression_or_none(expr, scope),
        };
        self.span = expr.span;
        let local = self.unaliased_local(&arguments[0], scope)?;
        if let Compiled::Intrinsic(intrinsic) = native.declaration().compiled {
            return self.take(intrinsic, local, arguments, scope);
        }
        if let Native::Extend | Native::SortBy | Native::Update = native {
            self.require_apart(&arguments[1], local, scope)?;
        }
        let changed = self.call_prelude_form(native, arguments, scope)?;
        self.set_local(scope.frame, local, changed)?;
        Ok(Val::None)
    }

    /// Takes an item from the container in `local`.
    fn take(
        &mut self,
        intrinsic: Intrinsic,
        local: usize,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let pair = match (intrinsic, &self.expressions(arguments, scope)?[..]) {
            (Intrinsic::Pop, [items, rest]) => {
                self.routine(prelude::POP, [items.clone(), rest.clone()], scope)?
            }
            (Intrinsic::PopLeft, [items]) => self.routine(prelude::POP_LEFT, [items.clone()], scope)?,
            (Intrinsic::HeapPop, [items]) => self.routine(prelude::HEAP_POP, [items.clone()], scope)?,
            _ => return self.dynamic(NOT_COMPILED),
        };
        let [taken, rest] = <[_; 2]>::try_from(self.unpack(&pair, 2)?).or_else(|_| self.give_up())?;
        self.set_local(scope.frame, local, rest)?;
        Ok(taken)
    }
}
