//! Inner functions that assign outer variables, or change them in place.
//!
//! Such a function gets the values of the variables, and gives back their new values beside its result. The caller
//! then assigns its own. That means the same as sharing them, wherever lowering keeps to Python's order of evaluation.

use grundy_lang::kind::Kind;
use grundy_lang::tree::{Builtin, Expr, ExprKind, Stmt, Target, Variable};

use super::shape::Val;
use super::{Lowered, Lowerer, Scope};

impl<'m> Lowerer<'m> {
    /// What the function of a frame hands to its caller, when it returns `value`.
    pub(super) fn with_nonlocals(&mut self, frame: usize, value: Val) -> Lowered<Val> {
        let nonlocals = &self.function(self.frames[frame].function).nonlocals;
        if nonlocals.is_empty() {
            return Ok(value);
        }
        let mut all = vec![value];
        for &local in nonlocals {
            all.push(self.local(frame, local)?);
        }
        Ok(Val::Fixed(Kind::Tuple, all.into()))
    }

    /// Calls a helper of the rules, and assigns the variables that it has changed.
    pub(super) fn call_helper(
        &mut self,
        function: usize,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Val> {
        let values = self.call_arguments(function, arguments, scope)?;
        let handed = self.call(function, values, scope.frame)?;
        let nonlocals = &self.function(function).nonlocals;
        if nonlocals.is_empty() {
            return Ok(handed);
        }
        let mut all = self.unpack(&handed, 1 + nonlocals.len())?;
        for (&parameter, value) in nonlocals.iter().zip(all.split_off(1)) {
            let ExprKind::Capture(local) = arguments[parameter].kind else { return self.give_up() };
            self.set_local(scope.frame, local, value)?;
        }
        Ok(all.remove(0))
    }

    /// The outer variables are read last, since the other arguments may change them.
    pub(super) fn call_arguments(
        &mut self,
        function: usize,
        arguments: &'m [Expr],
        scope: Scope<'_, 'm>,
    ) -> Lowered<Vec<Val>> {
        let span = self.span;
        let captured = self.function(function).captured;
        let (outer, own) = arguments.split_at(captured);
        let lowered = own.iter().chain(outer).map(|argument| self.expression_or_none(argument, scope));
        let mut values = lowered.collect::<Lowered<Vec<_>>>()?;
        values.rotate_right(captured);
        self.span = span;
        Ok(values)
    }

    /// Declines a statement with such a call in a generator, or wherever else the order may not be Python's.
    pub(super) fn require_plain_calls(&mut self, statement: &Stmt, scope: Scope<'_, 'm>) -> Lowered<()> {
        if self.function(self.frames[scope.frame].function).family.is_none() {
            return Ok(());
        }
        let targets = match statement {
            Stmt::Assign(targets, _) => &targets[..],
            Stmt::Update(target, ..) | Stmt::For(target, ..) => std::slice::from_ref(target),
            _ => &[],
        };
        let in_targets =
            targets.iter().flat_map(Target::parts).find(|part| self.assigns_outside(part, scope));
        let in_update = match statement {
            Stmt::Update(Target::Name(Variable::Local(local)), _, value, _)
                if self.may_be_changeable(scope.frame, *local) && self.assigns_outside(value, scope) =>
            {
                Some(value)
            }
            _ => None,
        };
        let in_values = statement
            .parts()
            .into_iter()
            .find(|part| self.assigns_outside(part, scope) && !self.is_in_order(part, scope));
        match in_targets.or(in_update).or(in_values) {
            Some(part) => {
                self.span = part.span;
                self.dynamic("a function that changes outer variables is called inside this")
            }
            None => Ok(()),
        }
    }

    fn is_in_order(&self, expr: &Expr, scope: Scope<'_, 'm>) -> bool {
        let is_plain = match &expr.kind {
            ExprKind::Call(..) => !self.is_lazy(expr, scope),
            ExprKind::Builtin(Builtin::Extreme(_), arguments) => arguments.len() == 1,
            ExprKind::Builtin(Builtin::Int | Builtin::Negate | Builtin::Divide | Builtin::Unary(_), _)
            | ExprKind::Bind(..)
            | ExprKind::Then(_)
            | ExprKind::Binary(..)
            | ExprKind::Not(_)
            | ExprKind::And(_)
            | ExprKind::Or(_)
            | ExprKind::Compare(..)
            | ExprKind::Choose(_)
            | ExprKind::Sequence(..) => true,
            _ => false,
        };
        let is_safe = |part: &Expr| {
            if self.assigns_outside(part, scope) {
                self.is_in_order(part, scope)
            } else {
                !self.may_change_later(part, scope)
            }
        };
        is_plain && expr.parts().into_iter().all(is_safe)
    }

    /// Whether the value of an expression may be a container that a later call changes.
    fn may_change_later(&self, expr: &Expr, scope: Scope<'_, 'm>) -> bool {
        match &expr.kind {
            ExprKind::Capture(_)
            | ExprKind::Compare(..)
            | ExprKind::Not(_)
            | ExprKind::Builtin(Builtin::Len, _) => false,
            _ => expr.locals().into_iter().any(|local| self.may_be_changeable(scope.frame, local)),
        }
    }

    fn assigns_outside(&self, expr: &Expr, scope: Scope<'_, 'm>) -> bool {
        let mut assigns = false;
        expr.walk(&mut |part| {
            if let ExprKind::Call(function, _) = part.kind {
                assigns |= !self.function(self.callee(function, scope)).nonlocals.is_empty();
            }
        });
        assigns
    }
}
