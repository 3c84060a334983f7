//! Alias analysis: whether anything but one local can see that local's list, set or dict.
//!
//! Compiled code never changes a sequence. If nothing else can see it, then giving the local a changed
//! copy means the same.

use grundy_lang::library::{Effect, Native};
use grundy_lang::tree::{Builtin, Expr, ExprKind, Function, Stmt, Target, Variable};

/// What becomes of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// Only the truth of the value is needed, so nothing that it holds lives on.
    Tested,
    /// The items are read at once.
    Read,
    /// The value is read bit by bit, while the local changes.
    Watched,
    Kept,
}

struct Watch {
    local: Variable,
    yields: Use,
    callees: Callees,
}

/// Who gets what a function yields.
#[derive(Clone, Copy)]
pub(super) enum YieldsTo {
    /// The solver, which keeps nothing.
    Solver,
    Caller,
}

/// What helpers can do with their arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callees {
    OnlyReturn,
    /// They may put one in an outer variable.
    MayKeep,
}

pub(super) fn is_unaliased(function: &Function, local: usize, yields_to: YieldsTo, callees: Callees) -> bool {
    let yields = match yields_to {
        YieldsTo::Solver => Use::Tested,
        YieldsTo::Caller => Use::Kept,
    };
    let watch = Watch { local: Variable::Local(local), yields, callees };
    let is_own = local >= function.parameters || local >= function.captured && is_replaced(function, local);
    is_own && watch.block(&function.body)
}

/// Whether a parameter gets a new value, as in `cells = set(cells)`, before anything changes it.
fn is_replaced(function: &Function, local: usize) -> bool {
    let is_assignment = |statement: &Stmt| match statement {
        Stmt::Assign(targets, _) => {
            matches!(targets[..], [Target::Name(name)] if name == Variable::Local(local))
        }
        _ => false,
    };
    let Some(place) = function.body.iter().position(is_assignment) else { return false };
    !Stmt::all_in(&function.body[..=place]).into_iter().any(|statement| may_change(statement, local))
}

/// Whether a statement, apart from those inside it, may change the value of a local in place.
fn may_change(statement: &Stmt, local: usize) -> bool {
    let in_target = |target: &Target| target.parts().iter().any(|part| part.locals().contains(&local));
    let mut changes = match statement {
        Stmt::Assign(targets, _) => targets.iter().any(in_target),
        Stmt::For(target, ..) => in_target(target),
        Stmt::Update(target, ..) => in_target(target) || target.locals() == [local],
        _ => false,
    };
    for part in statement.parts() {
        part.walk(&mut |expr| {
            if let ExprKind::Native(native, arguments) = &expr.kind {
                changes |= native.changes_receiver() && arguments[0].locals().contains(&local);
            }
        });
    }
    changes
}

/// Whether nothing else holds the value of an expression.
fn is_fresh(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Sequence(..)
        | ExprKind::Spread(..)
        | ExprKind::Slice(_)
        | ExprKind::Constant(_)
        | ExprKind::Binary(..) => true,
        ExprKind::Builtin(builtin, _) => matches!(builtin, Builtin::Collect(_)),
        ExprKind::Choose(parts) => parts[1..].iter().all(is_fresh),
        ExprKind::Native(native, _) => matches!(
            native,
            Native::Sorted
                | Native::SortedBy
                | Native::Copy
                | Native::ShallowCopy
                | Native::Split
                | Native::Set
                | Native::Deque
                | Native::ByteArray
                | Native::Dict
                | Native::Counter
                | Native::DefaultDictOfInts
                | Native::Union
                | Native::Intersection
                | Native::Difference
                | Native::SymmetricDifference
        ),
        _ => false,
    }
}

/// Each method says whether the local stays without an alias.
impl Watch {
    fn block(&self, block: &[Stmt]) -> bool {
        block.iter().all(|statement| match statement {
            Stmt::Assign(targets, value) => match &targets[..] {
                [Target::Name(name)] if *name == self.local => is_fresh(value) && self.expr(value, Use::Kept),
                _ => targets.iter().all(|target| self.target(target)) && self.expr(value, Use::Kept),
            },
            Stmt::Update(target, _, value, _) => {
                (matches!(target, Target::Name(_)) || self.target(target)) && self.expr(value, Use::Read)
            }
            Stmt::If(arms, otherwise) => {
                arms.iter().all(|(test, arm)| self.expr(test, Use::Tested) && self.block(arm))
                    && self.block(otherwise)
            }
            Stmt::For(target, items, repeat) => {
                let changes = repeat.assigned.iter().any(|&other| Variable::Local(other) == self.local);
                self.target(target)
                    && self.expr(items, if changes { Use::Watched } else { Use::Read })
                    && self.block(&repeat.body)
                    && self.block(&repeat.otherwise)
            }
            Stmt::While(test, repeat) => {
                self.expr(test, Use::Tested) && self.block(&repeat.body) && self.block(&repeat.otherwise)
            }
            Stmt::Break | Stmt::Continue => true,
            // After a return there are no more changes.
            Stmt::Return(value) | Stmt::Assert(value) | Stmt::Discard(value) => self.expr(value, Use::Tested),
            Stmt::Yield(value) | Stmt::YieldFrom(value) => self.expr(value, self.yields),
        })
    }

    fn target(&self, target: &Target) -> bool {
        match target {
            Target::Name(name) => *name != self.local,
            Target::Unpack(targets, ..) => targets.iter().all(|target| self.target(target)),
            Target::Item(pair, _) => self.all(&pair[..], Use::Read),
        }
    }

    fn all(&self, exprs: &[Expr], used: Use) -> bool {
        exprs.iter().all(|expr| self.expr(expr, used))
    }

    fn expr(&self, expr: &Expr, used: Use) -> bool {
        // What becomes of something whose items, or which itself, may be part of this value.
        let read = if used == Use::Tested { Use::Tested } else { Use::Read };
        let held = if used == Use::Tested { Use::Tested } else { Use::Kept };
        let lazily = if used == Use::Watched { Use::Watched } else { read };
        match &expr.kind {
            ExprKind::Int(_) | ExprKind::None | ExprKind::Constant(_) => true,
            ExprKind::Read(name) => *name != self.local || matches!(used, Use::Tested | Use::Read),
            ExprKind::Capture(local) => Variable::Local(*local) != self.local || used == Use::Tested,
            ExprKind::Bind(name, value) => *name != self.local && self.expr(value, Use::Kept),
            ExprKind::Not(operand) => self.expr(operand, Use::Tested),
            ExprKind::Compare(first, rest) => {
                self.expr(first, Use::Tested) && rest.iter().all(|(_, other)| self.expr(other, Use::Tested))
            }
            ExprKind::And(pair) | ExprKind::Or(pair) => self.all(&pair[..], used),
            ExprKind::Then(pair) => self.expr(&pair[0], Use::Tested) && self.expr(&pair[1], used),
            ExprKind::Choose(parts) => self.expr(&parts[0], Use::Tested) && self.all(&parts[1..], used),
            ExprKind::Binary(_, pair) | ExprKind::Index(pair) => self.all(&pair[..], read),
            ExprKind::Slice(parts) => self.all(&parts[..], read),
            ExprKind::Spread(_, runs) => self.all(runs, read),
            ExprKind::Call(_, arguments) if self.callees == Callees::MayKeep => {
                self.all(arguments, Use::Kept)
            }
            ExprKind::Sequence(_, items) | ExprKind::Call(_, items) | ExprKind::Primitive(_, items) => {
                self.all(items, held)
            }
            ExprKind::Rest(items) => self.all(items, used),
            ExprKind::Fold(fold) => {
                fold.start.iter().all(|start| self.expr(start, held))
                    && self.expr(&fold.items, read)
                    && self.expr(&fold.step, held)
            }
            // Any part of it may run after a change.
            ExprKind::Generator(_) if used == Use::Watched => false,
            ExprKind::Generator(comprehension) => {
                self.expr(&comprehension.element, held)
                    && comprehension.receiver.iter().all(|(_, receiver)| self.expr(receiver, read))
                    && comprehension.clauses.iter().all(|clause| {
                        self.expr(&clause.items, read) && self.all(&clause.conditions, Use::Tested)
                    })
            }
            ExprKind::Builtin(Builtin::Reversed, items) => self.all(items, lazily),
            ExprKind::Builtin(_, arguments) => {
                arguments.iter().take(1).all(|first| self.expr(first, read))
                    && self.all(&arguments[arguments.len().min(1)..], held)
            }
            // A view follows the changes of its dict.
            ExprKind::Native(Native::Keys | Native::Values | Native::Items, dict) => self.all(dict, used),
            ExprKind::Native(native, arguments) => {
                let others = match native {
                    Native::Join
                    | Native::Extend
                    | Native::SetSlice
                    | Native::SetStrided
                    | Native::SortBy
                    | Native::Update
                    | Native::Union
                    | Native::Intersection
                    | Native::Difference
                    | Native::SymmetricDifference
                    | Native::IsSubset
                    | Native::IsSuperset
                    | Native::IsDisjoint => Use::Read,
                    _ if native.changes_receiver() => Use::Kept,
                    _ => held,
                };
                let first = match native.declaration().effect {
                    _ if *native == Native::Repeat => Use::Kept,
                    Effect::Change => Use::Read,
                    Effect::Iterator => lazily,
                    Effect::Value => read,
                };
                self.expr(&arguments[0], first) && self.all(&arguments[1..], others)
            }
        }
    }
}
