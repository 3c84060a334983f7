//! Whether the groups of a `groupby` can be lists.
//!
//! In Python a group is an iterator, which is empty once it has been read or the next group has begun. A list
//! means the same if the group is read at most once, in its own turn of the loop.

use grundy_lang::library::Native;
use grundy_lang::tree::{Builtin, Comprehension, Expr, ExprKind, Function, Stmt, Target, Variable};

/// Whether this call of `groupby` is the iterable of a loop that reads each group so.
pub(super) fn are_read_once(function: &Function, groupby: &Expr) -> bool {
    let all = function.statements();
    let mut comprehensions = Vec::new();
    for part in all.iter().flat_map(|statement| statement.parts()) {
        part.walk(&mut |expr| {
            if let ExprKind::Generator(comprehension) = &expr.kind {
                comprehensions.push(&**comprehension);
            }
        });
    }
    let in_loop = |statement: &&Stmt| {
        let Stmt::For(target, items, repeat) = statement else { return false };
        let Some(group) = group_of(target, items, groupby) else { return false };
        let everywhere = mentions(&function.body, group);
        everywhere <= 1 && everywhere == repeat.body.iter().map(|inner| reads_in(inner, group)).sum()
    };
    all.iter().any(in_loop) || comprehensions.into_iter().any(|each| in_comprehension(each, groupby))
}

fn in_comprehension(comprehension: &Comprehension, groupby: &Expr) -> bool {
    comprehension.clauses.iter().enumerate().any(|(at, clause)| {
        let Some(group) = group_of(&clause.target, &clause.items, groupby) else { return false };
        let next = comprehension.clauses.get(at + 1);
        let onward = match next {
            Some(next) => reads_as_items(&next.items, group),
            None => reads(&comprehension.element, group),
        };
        let once = onward + clause.conditions.iter().map(|condition| reads(condition, group)).sum::<usize>();
        let everywhere = count(comprehension.late_parts(), group);
        everywhere <= 1 && everywhere == once
    })
}

/// The `g` of `for k, g in groupby(...)`, or of `for i, (k, g) in enumerate(groupby(...))`.
fn group_of(target: &Target, items: &Expr, groupby: &Expr) -> Option<usize> {
    let Target::Unpack(targets, None, _) = target else { return None };
    match (&targets[..], &items.kind) {
        ([_, Target::Name(Variable::Local(group))], _) if std::ptr::eq(items, groupby) => Some(*group),
        ([_, pair], ExprKind::Native(Native::Enumerate, arguments)) => group_of(pair, &arguments[0], groupby),
        _ => None,
    }
}

fn count(exprs: Vec<&Expr>, group: usize) -> usize {
    exprs.into_iter().flat_map(Expr::locals).filter(|&local| local == group).count()
}

fn mentions(block: &[Stmt], group: usize) -> usize {
    let is_updated =
        |statement: &Stmt| matches!(statement, Stmt::Update(target, ..) if target.locals() == [group]);
    let within = |statement: &Stmt| count(statement.parts(), group) + usize::from(is_updated(statement));
    Stmt::all_in(block).into_iter().map(within).sum()
}

/// The places in a statement that go through the group, and run at most once each time that it does.
fn reads_in(statement: &Stmt, group: usize) -> usize {
    match statement {
        Stmt::For(_, items, _) | Stmt::YieldFrom(items) => reads_as_items(items, group),
        Stmt::While(..) => 0,
        _ => {
            let own = statement.parts().into_iter().map(|part| reads(part, group));
            own.chain(statement.inner().into_iter().map(|inner| reads_in(inner, group))).sum()
        }
    }
}

/// The places in an expression that go through the group, and run at most once each time that it does.
fn reads(expr: &Expr, group: usize) -> usize {
    let items = match &expr.kind {
        ExprKind::Generator(comprehension) => return reads_as_items(&comprehension.clauses[0].items, group),
        ExprKind::Fold(fold) => return reads_as_items(&fold.items, group),
        ExprKind::Spread(_, runs) => &runs[..],
        ExprKind::Builtin(
            Builtin::Collect(_) | Builtin::Sum | Builtin::Extreme(_) | Builtin::Find(_),
            arguments,
        ) => &arguments[..1],
        ExprKind::Native(native, arguments) => match native {
            Native::Sorted | Native::Set | Native::FrozenSet | Native::Prod | Native::Enumerate => {
                &arguments[..1]
            }
            Native::Join | Native::Extend => &arguments[1..],
            _ => &[],
        },
        _ => &[],
    };
    let direct = items.iter().filter(|items| is_group(items, group)).count();
    direct + expr.parts().into_iter().map(|part| reads(part, group)).sum::<usize>()
}

fn reads_as_items(items: &Expr, group: usize) -> usize {
    if is_group(items, group) { 1 } else { reads(items, group) }
}

fn is_group(expr: &Expr, group: usize) -> bool {
    matches!(expr.kind, ExprKind::Read(Variable::Local(local)) if local == group)
}
