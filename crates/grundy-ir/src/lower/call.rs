//! Calls of helpers. A call is inlined unless it is already inside the same helper.

use grundy_lang::kind::Kind;
use grundy_lang::tree::{self};

use super::optional::may_end_without_return;
use super::shape::Val;
use super::storage::{StorageKey, key};
use super::{Consumer, Halt, Lowered, Lowerer, Return, Scope};
use crate::{Builder, Operand, Stmt, Temp};

impl<'m> Lowerer<'m> {
    pub(super) fn call(&mut self, function: usize, arguments: Vec<Val>, caller: usize) -> Lowered<Val> {
        if self.function(function).is_generator {
            return self.dynamic("this generator is kept for later, not read at once");
        }
        if self.function(function).is_cached && self.function(function).family.is_some() {
            return self.dynamic("this has a cache, and shares variables that change");
        }
        if !self.is_inside(function, caller) {
            return self.inline(function, arguments, Some(caller));
        }
        if self.function(function).is_cached {
            return self.dynamic("this recursion has a cache");
        }
        self.call_outlined(function, &arguments)
    }

    /// A recursive generator is run to its end first, into a list. If that fails or fills the heap
    /// where a lazy one would have been stopped in time, the code gives up, which is always safe.
    pub(super) fn call_generator(
        &mut self,
        function: usize,
        arguments: Vec<Val>,
        caller: usize,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        if !self.is_inside(function, caller) {
            return self.inline_generator(function, arguments, Some(caller), consumer);
        }
        let items = self.call_outlined(function, &arguments)?;
        self.each_item(&items, consumer)
    }

    fn is_inside(&self, function: usize, frame: usize) -> bool {
        std::iter::successors(Some(frame), |&frame| self.frames[frame].caller)
            .any(|f| self.frames[f].function == function)
    }

    pub(super) fn with_frame<T>(
        &mut self,
        function: usize,
        arguments: Vec<Val>,
        caller: Option<usize>,
        lower: impl FnOnce(&mut Self, usize) -> Lowered<T>,
    ) -> Lowered<T> {
        let shapes: Vec<_> = arguments.iter().map(Val::shape).collect();
        let name: StorageKey =
            key((function, shapes, caller.map(|caller| (self.frames[caller].key, self.span))));
        let span = self.span;
        let frame = self.enter(function, arguments, caller, name)?;
        let lowered = self.deeper(|lowerer| lower(lowerer, frame));
        self.span = span;
        self.frames.truncate(frame);
        lowered
    }

    pub(super) fn inline(
        &mut self,
        function: usize,
        arguments: Vec<Val>,
        caller: Option<usize>,
    ) -> Lowered<Val> {
        let definition = self.function(function);
        self.with_frame(function, arguments, caller, |lowerer, frame| {
            let result = lowerer.storage(key((lowerer.frames[frame].key, "result")));
            let mut only_result = None;
            lowerer.labelled(|lowerer, label| {
                let scope = Scope {
                    frame,
                    exits: None,
                    returns: Return::Inlined(label, Some(result)),
                    consumer: Consumer::Moves,
                };
                match &definition.body[..] {
                    // With one way out, the value needs no storage, and constants survive.
                    [before @ .., last @ tree::Stmt::Return(value)] if definition.returns == 1 => {
                        lowerer.block(before, scope)?;
                        lowerer.require_plain_calls(last, scope)?;
                        let value = lowerer.expression_or_none(value, scope)?;
                        only_result = Some(lowerer.with_nonlocals(frame, value)?);
                        Ok(())
                    }
                    body => lowerer.function_body(body, scope),
                }
            })?;
            only_result.map_or_else(|| lowerer.load(result), Ok)
        })
    }

    pub(super) fn function_body(&mut self, body: &'m [tree::Stmt], scope: Scope<'_, 'm>) -> Lowered<()> {
        self.block(body, scope)?;
        let function = self.function(self.frames[scope.frame].function);
        if matches!(scope.returns, Return::Options(..)) || !may_end_without_return(function) {
            return self.give_up();
        }
        let result = self.with_nonlocals(scope.frame, Val::None)?;
        self.return_value(scope.returns, &result)
    }

    pub(super) fn inline_generator(
        &mut self,
        function: usize,
        arguments: Vec<Val>,
        caller: Option<usize>,
        consumer: Consumer<'_, 'm>,
    ) -> Lowered<()> {
        self.with_frame(function, arguments, caller, |lowerer, frame| {
            lowerer.generator_body(function, frame, consumer)
        })
    }

    fn generator_body(&mut self, function: usize, frame: usize, consumer: Consumer<'_, 'm>) -> Lowered<()> {
        self.labelled(|lowerer, label| {
            let scope = Scope { frame, exits: None, returns: Return::Inlined(label, None), consumer };
            lowerer.block(&lowerer.function(function).body, scope)
        })
    }

    fn call_outlined(&mut self, helper: usize, values: &[Val]) -> Lowered<Val> {
        let mut arguments = Vec::new();
        for value in values {
            arguments.extend(self.flatten(value, &value.shape())?);
        }
        let (function, result) = self.outline(helper, values, arguments.len())?;
        let Some(shape) = self.shape_of(result) else { return self.give_up() };
        let results: Vec<Temp> = (0..shape.words()).map(|_| self.code.temp()).collect();
        let value = shape.assemble_from(results.iter().copied().map(Operand::Temp));
        self.code.push(Stmt::Call { function, arguments, results });
        Ok(value)
    }

    /// The function for a helper with arguments of these shapes, and the storage of its result.
    fn outline(&mut self, helper: usize, values: &[Val], parameters: usize) -> Lowered<(usize, usize)> {
        let signature = (helper, values.iter().map(Val::shape).collect::<Vec<_>>());
        if let Some(&known) = self.outlined.get(&signature) {
            return Ok(known);
        }
        let mut words = (0..).map(|word| Operand::Temp(Temp(word)));
        let arguments = signature.1.iter().map(|shape| shape.assemble_from(&mut words)).collect();
        let function = self.functions.len();
        let result = self.storage(key(&signature));
        self.outlined.insert(signature, (function, result));
        self.functions.push(Default::default());

        let outer_code = std::mem::replace(&mut self.code, Builder::new(parameters));
        let outer_copies = std::mem::replace(&mut self.copies, 1);
        let definition = self.function(helper);
        let lowered = self.with_frame(helper, arguments, None, |lowerer, frame| {
            let returns = Return::Outlined(result);
            if !definition.is_generator {
                return lowerer.function_body(
                    &definition.body,
                    Scope { frame, exits: None, returns, consumer: Consumer::Moves },
                );
            }
            let items = lowerer.collect(Kind::List, frame, |l, body| {
                l.generator_body(helper, frame, Consumer::Body(body))
            })?;
            lowerer.return_value(returns, &items)
        });
        self.functions[function] = std::mem::replace(&mut self.code, outer_code).finish();
        self.copies = outer_copies;
        match lowered {
            Ok(()) | Err(Halt::Diverges) => Ok((function, result)),
            Err(dynamic) => Err(dynamic),
        }
    }

    pub(super) fn return_value(&mut self, returns: Return, value: &Val) -> Lowered<()> {
        match returns {
            Return::Inlined(label, storage) => {
                if let Some(storage) = storage {
                    self.store(storage, value)?;
                }
                self.exit(label)
            }
            Return::Options(..) => unreachable!("each `return` of options is lowered as their report"),
            Return::Outlined(storage) => {
                let words = self.fit(storage, value)?;
                self.code.push(Stmt::Return(words));
                Err(Halt::Diverges)
            }
        }
    }
}
