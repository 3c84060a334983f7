//! A `moves` that returns a collection of its options is lowered as if it yielded them, where the collection
//! serves no other end. No list is then built, and the analyses see each move.

use grundy_lang::arith::Binary;
use grundy_lang::constant::Constant;
use grundy_lang::kind::Kind;
use grundy_lang::library::Native;
use grundy_lang::tree::{Builtin, Expr, ExprKind, Function, Stmt, Target, Variable};

use super::shape::Val;
use super::{Consumer, Lowered, Lowerer, Return, Scope};

/// What must be kept of the order of the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveOrder {
    /// The order of the rules, which decides the winning move that is shown.
    Kept,
    /// Nothing, so that a set of options need not be built, nor a list sorted. Options may then repeat.
    Any,
}

/// A local that gathers the options, and is used for nothing else.
#[derive(Clone, Copy)]
pub(super) struct Gatherer {
    local: usize,
    /// Whether it is a set, or is sorted in the end.
    items: Items,
}

/// What Python allows the items of a collection to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Items {
    Any,
    /// They are hashed or compared, and a sum among them is left to the evaluator.
    Positions,
}

/// What a statement does with the gatherer.
enum Use<'m> {
    AddsOne(&'m Expr),
    AddsEach(&'m Expr),
    Returns,
}

/// The list or set that an expression is written as, if it is one.
fn written_kind(expr: &Expr) -> Option<Kind> {
    match &expr.kind {
        ExprKind::Sequence(kind, _)
        | ExprKind::Spread(kind, _)
        | ExprKind::Builtin(Builtin::Collect(kind), _) => Some(*kind),
        ExprKind::Constant(Constant::Sequence(kind, _)) => Some(*kind),
        ExprKind::Native(Native::Set, _) => Some(Kind::Set),
        ExprKind::Binary(Binary::Add, pair) => {
            written_kind(&pair[0]).filter(|&kind| kind == Kind::List && written_kind(&pair[1]) == Some(kind))
        }
        _ => None,
    }
}

/// The collection whose items an expression has in another order, or without repeats.
fn rearranged(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        ExprKind::Native(Native::Set | Native::FrozenSet, arguments) => {
            arguments.first().filter(|items| !matches!(items.kind, ExprKind::None))
        }
        ExprKind::Native(Native::Sorted, arguments) if matches!(arguments[1].kind, ExprKind::Int(_)) => {
            arguments.first()
        }
        _ => None,
    }
}

impl Gatherer {
    /// It is assigned once, at the top level of the function, and every `return` from there on gives it.
    fn of(function: &Function, order: MoveOrder) -> Option<Self> {
        function.body.iter().enumerate().find_map(|(index, statement)| {
            let Stmt::Assign(targets, start) = statement else { return None };
            let [Target::Name(Variable::Local(local))] = targets[..] else { return None };
            let kind = written_kind(start)
                .filter(|&kind| kind == Kind::List || kind == Kind::Set && order == MoveOrder::Any)?;
            let mut gatherer =
                Self { local, items: if kind == Kind::Set { Items::Positions } else { Items::Any } };
            let (before, after) = (&function.body[..index], &function.body[index + 1..]);
            let is_unused_before =
                !start.locals().contains(&local) && before.iter().all(|earlier| !mentions(earlier, local));
            let only_gathers = after.iter().all(|later| gatherer.allows(later, kind, order));
            if is_unused_before && only_gathers { Some(gatherer) } else { None }
        })
    }

    fn allows(&mut self, statement: &Stmt, kind: Kind, order: MoveOrder) -> bool {
        let is_for_sets = |native: &Native| matches!(native, Native::Add | Native::Update);
        match (self.use_in(statement), statement) {
            (Some(Use::Returns), Stmt::Return(value)) => {
                let is_in_order = self.is(value)
                    || matches!(&value.kind, ExprKind::Builtin(_, items) if self.is(&items[0]));
                if !is_in_order {
                    self.items = Items::Positions;
                }
                is_in_order || order == MoveOrder::Any
            }
            (Some(Use::AddsOne(items) | Use::AddsEach(items)), _) => {
                let is_of_a_set = matches!(statement, Stmt::Discard(Expr { kind: ExprKind::Native(native, _), .. }) if is_for_sets(native));
                is_of_a_set == (kind == Kind::Set) && !items.locals().contains(&self.local)
            }
            (_, Stmt::Return(_)) => false,
            _ => {
                !mentions_directly(statement, self.local)
                    && statement.inner().into_iter().all(|inner| self.allows(inner, kind, order))
            }
        }
    }

    fn is(self, expr: &Expr) -> bool {
        matches!(expr.kind, ExprKind::Read(Variable::Local(local)) if local == self.local)
    }

    fn has_the_items_of(self, expr: &Expr) -> bool {
        let inner = match &expr.kind {
            ExprKind::Builtin(Builtin::Collect(_), items) => items.first(),
            _ => rearranged(expr),
        };
        self.is(expr) || inner.is_some_and(|inner| self.has_the_items_of(inner))
    }

    fn use_in(self, statement: &Stmt) -> Option<Use<'_>> {
        match statement {
            Stmt::Return(value) if self.has_the_items_of(value) => Some(Use::Returns),
            Stmt::Update(Target::Name(Variable::Local(local)), Binary::Add, items, _)
                if *local == self.local =>
            {
                Some(Use::AddsEach(items))
            }
            Stmt::Discard(Expr { kind: ExprKind::Native(native, arguments), .. }) => {
                match (native, &arguments[..]) {
                    (Native::Append | Native::Add, [receiver, item]) if self.is(receiver) => {
                        Some(Use::AddsOne(item))
                    }
                    (Native::Extend | Native::Update, [receiver, items]) if self.is(receiver) => {
                        Some(Use::AddsEach(items))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// Whether a statement reads or assigns a local, apart from the statements inside it.
fn mentions_directly(statement: &Stmt, local: usize) -> bool {
    let targets = match statement {
        Stmt::Assign(targets, _) => &targets[..],
        Stmt::Update(target, ..) | Stmt::For(target, ..) => std::slice::from_ref(target),
        _ => &[],
    };
    let read = statement.parts().into_iter().flat_map(Expr::locals);
    targets.iter().flat_map(Target::locals).chain(read).any(|other| other == local)
}

fn mentions(statement: &Stmt, local: usize) -> bool {
    mentions_directly(statement, local) || statement.inner().into_iter().any(|inner| mentions(inner, local))
}

impl<'m> Lowerer<'m> {
    /// Lowers a `moves` that is no generator.
    pub(super) fn returning_moves(&mut self, moves: usize, position: Vec<Val>) -> Lowered<()> {
        let function = self.function(moves);
        let gatherer = Gatherer::of(function, self.order);
        self.with_frame(moves, position, None, |lowerer, frame| {
            lowerer.labelled(|lowerer, label| {
                let scope = Scope {
                    frame,
                    exits: None,
                    returns: Return::Options(label, gatherer),
                    consumer: Consumer::Moves,
                };
                lowerer.function_body(&function.body, scope)
            })
        })
    }

    /// Lowers a statement of such a `moves`, if it is one that gathers or returns options.
    pub(super) fn gathering(&mut self, statement: &'m Stmt, scope: Scope<'_, 'm>) -> Option<Lowered<()>> {
        let Return::Options(label, gatherer) = scope.returns else { return None };
        let items = gatherer.map_or(Items::Any, |gatherer| gatherer.items);
        Some(match (gatherer.and_then(|gatherer| gatherer.use_in(statement)), statement) {
            (Some(Use::AddsOne(option)), _) => {
                self.with_consumer(items, |lowerer, consumer| lowerer.produce(option, scope, consumer))
            }
            (Some(Use::AddsEach(options)), _) => self.report_each(options, items, scope),
            (Some(Use::Returns), _) => self.exit(label),
            (None, Stmt::Return(options)) => {
                self.report_each(options, Items::Any, scope).and_then(|()| self.exit(label))
            }
            (None, Stmt::Assign(targets, options))
                if gatherer.is_some_and(|gatherer| targets[0].locals() == [gatherer.local]) =>
            {
                self.report_each(options, items, scope)
            }
            (None, _) => return None,
        })
    }

    fn report_each(&mut self, options: &'m Expr, items: Items, scope: Scope<'_, 'm>) -> Lowered<()> {
        match (&options.kind, rearranged(options)) {
            (_, Some(inner)) if self.order == MoveOrder::Any => {
                self.report_each(inner, Items::Positions, scope)
            }
            (ExprKind::Builtin(Builtin::Collect(_), inner), _) => self.report_each(&inner[0], items, scope),
            (ExprKind::Binary(Binary::Add, pair), _) if written_kind(options).is_some() => {
                pair.iter().try_for_each(|side| self.report_each(side, items, scope))
            }
            (ExprKind::Spread(_, pieces), _) => {
                pieces.iter().try_for_each(|piece| self.report_each(piece, items, scope))
            }
            (ExprKind::Sequence(_, each), _) => self.with_consumer(items, |lowerer, consumer| {
                each.iter().try_for_each(|option| lowerer.produce(option, scope, consumer))
            }),
            (ExprKind::Choose(parts), _) => {
                let condition = self.condition(&parts[0], scope)?;
                let side =
                    |side: usize| move |lowerer: &mut Self| lowerer.report_each(&parts[side], items, scope);
                self.when(scope.frame, condition, side(1), side(2))
            }
            _ => self.with_consumer(items, |lowerer, consumer| lowerer.iterate(options, scope, consumer)),
        }
    }

    fn with_consumer(
        &mut self,
        items: Items,
        lower: impl FnOnce(&mut Self, Consumer<'_, 'm>) -> Lowered<()>,
    ) -> Lowered<()> {
        let only_positions = |lowerer: &mut Self, option: Val| match option.kind() {
            Some(Kind::List) => lowerer.give_up(),
            _ => lowerer.report_value(option),
        };
        lower(self, if items == Items::Any { Consumer::Moves } else { Consumer::Body(&only_positions) })
    }
}
