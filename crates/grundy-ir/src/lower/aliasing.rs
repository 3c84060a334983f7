//! Alias analysis: whether anything but one local can see that local's list, set or dict.
//!
//! Compiled code never changes a sequence. If nothing else can see it, then giving the local a changed
//! copy means the same.

use std::ops::Range;

use grundy_lang::library::{Effect, Native};
use grundy_lang::tree::{
    Builtin, Clause, Comprehension, Expr, ExprKind, Function, Module, Stmt, Target, Variable,
};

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
    depth: Depth,
    yields: Use,
    returns: Use,
    /// The inner functions that hand their changes back. They may put an argument in an outer variable.
    family: Range<usize>,
}

/// What is changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// The container in the local.
    Whole,
    /// A row of the list in the local, as in `board[r][c] = 1`.
    Row,
}

/// Who gets what a function yields.
#[derive(Clone, Copy)]
pub(super) enum YieldsTo {
    /// The solver, which keeps nothing.
    Solver,
    Caller,
}

/// Whether a function's own local has no alias, there or in its inner functions.
pub(super) fn is_unaliased(
    module: &Module,
    function: &Function,
    local: usize,
    depth: Depth,
    yields_to: YieldsTo,
) -> bool {
    let yields = match yields_to {
        YieldsTo::Solver => Use::Tested,
        YieldsTo::Caller => Use::Kept,
    };
    let family = function.family.as_ref().map_or(0..0, |family| family.inner.clone());
    let watch = |local, yields, returns| Watch {
        local: Variable::Local(local),
        depth,
        yields,
        returns,
        family: family.clone(),
    };
    let Some(statements) = changing_part(function, local) else { return false };
    // After its own function returns there are no more changes.
    if !watch(local, yields, Use::Tested).block(statements) {
        return false;
    }
    let shared = function.family.iter().filter(|_| function.captured == 0).flat_map(|family| &family.shared);
    match shared.into_iter().position(|&other| other == local) {
        Some(place) => module.functions[family.clone()]
            .iter()
            .all(|inner| watch(place, Use::Kept, Use::Kept).block(&inner.body)),
        None => true,
    }
}

/// The statements from the assignment before the first change to the last change. What the local holds at other
/// times, as in `s = list(s)` and `s = "".join(s)`, is never changed. None if the caller's value may be.
fn changing_part(function: &Function, local: usize) -> Option<&[Stmt]> {
    let has_change = |statement: &Stmt| {
        Stmt::all_in(std::slice::from_ref(statement)).into_iter().any(|inner| may_change(inner, local))
    };
    let is_assignment = |statement: &Stmt| match statement {
        Stmt::Assign(targets, _) => {
            matches!(targets[..], [Target::Name(name)] if name == Variable::Local(local))
        }
        _ => false,
    };
    let body = &function.body;
    let first = body.iter().position(has_change)?;
    let last = body.iter().rposition(has_change)?;
    match body[..first].iter().rposition(is_assignment) {
        Some(start) if local >= function.captured => Some(&body[start..=last]),
        None if local >= function.parameters => Some(&body[..=last]),
        _ => None,
    }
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
            changes |= match &expr.kind {
                ExprKind::Native(native, arguments) => {
                    native.changes_receiver() && arguments[0].locals().contains(&local)
                }
                ExprKind::Capture(captured) => *captured == local,
                _ => false,
            };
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

/// Whether an expression makes a tuple or a list whose items are all made anew, and differ from each other.
fn has_fresh_rows(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Sequence(_, rows) => rows.iter().all(is_fresh),
        ExprKind::Builtin(Builtin::Collect(_), items) => {
            matches!(&items[0].kind, ExprKind::Generator(comprehension) if is_fresh(&comprehension.element))
        }
        _ => false,
    }
}

/// Whether a comprehension gives a copy of each of its items, as a tuple, a list or a string.
fn copies_each(comprehension: &Comprehension) -> bool {
    let [Clause { target: Target::Name(row), conditions, .. }] = &comprehension.clauses[..] else {
        return false;
    };
    let copied = match &comprehension.element.kind {
        ExprKind::Builtin(Builtin::Collect(_), items) => &items[0],
        ExprKind::Native(Native::Join, arguments) => &arguments[1],
        _ => return false,
    };
    conditions.is_empty() && matches!(copied.kind, ExprKind::Read(variable) if variable == *row)
}

/// Each method says whether the local stays without an alias.
impl Watch {
    fn block(&self, block: &[Stmt]) -> bool {
        block.iter().all(|statement| match statement {
            Stmt::Assign(targets, value) => match &targets[..] {
                [Target::Name(name)] if *name == self.local => {
                    let is_new =
                        if self.depth == Depth::Row { has_fresh_rows(value) } else { is_fresh(value) };
                    is_new && self.expr(value, Use::Kept)
                }
                _ => targets.iter().all(|target| self.target(target)) && self.expr(value, Use::Kept),
            },
            Stmt::Update(target, _, value, _) => {
                (self.depth == Depth::Whole && matches!(target, Target::Name(_)) || self.target(target))
                    && self.expr(value, Use::Read)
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
            Stmt::Return(value) => self.expr(value, self.returns),
            Stmt::Assert(value) | Stmt::Discard(value) => self.expr(value, Use::Tested),
            Stmt::Yield(value) | Stmt::YieldFrom(value) => self.expr(value, self.yields),
        })
    }

    fn target(&self, target: &Target) -> bool {
        match target {
            Target::Name(name) => *name != self.local,
            Target::Unpack(targets, ..) => targets.iter().all(|target| self.target(target)),
            Target::Item(pair, _) if self.is_row(&pair[0]) => self.all(&pair[..], Use::Tested),
            Target::Item(pair, _) => self.all(&pair[..], Use::Read),
        }
    }

    fn is_local(&self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Read(name) if name == self.local)
    }

    /// Whether an expression is one of the rows that are changed.
    fn is_row(&self, expr: &Expr) -> bool {
        self.depth == Depth::Row && matches!(&expr.kind, ExprKind::Index(pair) if self.is_local(&pair[0]))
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
            ExprKind::Read(name) => {
                *name != self.local || used == Use::Tested || used == Use::Read && self.depth == Depth::Whole
            }
            ExprKind::Capture(local) => {
                Variable::Local(*local) != self.local || used == Use::Tested || !self.family.is_empty()
            }
            // The place of a row is computed out of turn.
            ExprKind::Bind(..) if self.depth == Depth::Row => false,
            ExprKind::Index(pair) if self.is_row(&pair[0]) => self.all(&pair[..], Use::Tested),
            ExprKind::Builtin(Builtin::Len, items) => self.all(items, Use::Tested),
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
            ExprKind::Call(callee, arguments) if self.family.contains(callee) => {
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
            ExprKind::Generator(comprehension)
                if self.depth == Depth::Row
                    && copies_each(comprehension)
                    && self.is_local(&comprehension.clauses[0].items) =>
            {
                true
            }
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
