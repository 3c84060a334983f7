//! Where compiled code may read a generator sooner than Python does.
//!
//! Compiled code turns a generator that is given to the library into a list, and hands an inner function
//! the values that outer variables have at the call. That means the same unless the reader of the items
//! changes what the generator reads. Such rules are left to the evaluator.

use grundy_lang::library::Native;
use grundy_lang::tree::{Builtin, Expr, ExprKind};

use super::{Lowered, Lowerer, Scope};

impl<'m> Lowerer<'m> {
    /// Declines a loop over `items` that changes locals which compiled code would have read beforehand.
    pub(super) fn require_fresh(
        &mut self,
        items: &Expr,
        changed: &[usize],
        scope: Scope<'_, 'm>,
    ) -> Lowered<()> {
        if self.reads_early(items, changed, scope) { self.changed_while_read(items) } else { Ok(()) }
    }

    /// Declines a change of the list in `local` by a generator that reads it, as in `a.extend(a[-1] for ...)`.
    pub(super) fn require_apart(&mut self, items: &Expr, local: usize, scope: Scope<'_, 'm>) -> Lowered<()> {
        if self.is_lazy(items, scope) && follows(items, &[local]) {
            return self.changed_while_read(items);
        }
        Ok(())
    }

    fn changed_while_read(&mut self, items: &Expr) -> Lowered<()> {
        self.span = items.span;
        self.dynamic("what this generator reads is changed while it runs")
    }

    fn reads_early(&self, items: &Expr, locals: &[usize], scope: Scope<'_, 'm>) -> bool {
        if !self.is_lazy(items, scope) {
            return false;
        }
        match &items.kind {
            ExprKind::Generator(comprehension) => {
                comprehension.clauses.iter().any(|clause| self.reads_early(&clause.items, locals, scope))
            }
            ExprKind::Call(_, arguments) => arguments
                .iter()
                .any(|argument| matches!(argument.kind, ExprKind::Capture(local) if locals.contains(&local))),
            ExprKind::Native(Native::Enumerate, arguments) => self.reads_early(&arguments[0], locals, scope),
            ExprKind::Native(_, arguments) => {
                let first = &arguments[0];
                let sources = if let ExprKind::Rest(_) = first.kind { first.parts() } else { vec![first] };
                sources.into_iter().any(|source| self.is_lazy(source, scope) && follows(source, locals))
            }
            _ => false,
        }
    }
}

/// Whether the items of an iterable may depend on what happens to these locals after it is made.
fn follows(items: &Expr, locals: &[usize]) -> bool {
    let mentions = |expr: &Expr| expr.locals().iter().any(|local| locals.contains(local));
    let through_parts = || items.parts().into_iter().any(|part| follows(part, locals));
    match &items.kind {
        ExprKind::Generator(comprehension) => {
            follows(&comprehension.clauses[0].items, locals)
                || comprehension.late_parts().into_iter().any(mentions)
                || comprehension.receiver.iter().any(|(_, receiver)| mentions(receiver))
        }
        ExprKind::Read(_) | ExprKind::Capture(_) | ExprKind::Bind(..) => mentions(items),
        ExprKind::Native(native, _) => native.is_lazy() && through_parts(),
        ExprKind::Call(..)
        | ExprKind::Rest(_)
        | ExprKind::And(_)
        | ExprKind::Or(_)
        | ExprKind::Then(_)
        | ExprKind::Choose(_)
        | ExprKind::Builtin(Builtin::Reversed, _) => through_parts(),
        _ => false,
    }
}
