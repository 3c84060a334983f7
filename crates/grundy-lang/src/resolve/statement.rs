//! Statements and the targets of assignments.

use grundy_base::number::counted;
use ruff_python_ast::{self as ast, Expr as PyExpr, Stmt as Py};

use super::{Resolved, Resolver, refusal};
use crate::kind::Kind;
use crate::library::Native;
use crate::tree::{Builtin, Expr, ExprKind, Loop, Stmt, Target, Variable};

impl<'a> Resolver<'a> {
    pub(super) fn block(&mut self, block: &'a [Py]) -> Resolved<Vec<Stmt>> {
        let mut resolved = Vec::new();
        for statement in block {
            self.nested(statement, 1, |resolver| resolver.statement(statement, &mut resolved))?;
        }
        Ok(resolved)
    }

    pub(super) fn statement(&mut self, statement: &'a Py, block: &mut Vec<Stmt>) -> Resolved<()> {
        let resolved = match statement {
            Py::Pass(_) | Py::AnnAssign(ast::StmtAnnAssign { value: None, .. }) => return Ok(()),
            Py::Assign(ast::StmtAssign { targets, value, .. })
                if let [PyExpr::Subscript(part)] = &targets[..]
                    && part.slice.is_slice_expr() =>
            {
                let others = self.expression(value)?;
                self.replacement(part, Some(others), block)?
            }
            Py::Delete(ast::StmtDelete { targets, .. }) if targets.iter().all(PyExpr::is_subscript_expr) => {
                for part in targets.iter().filter_map(PyExpr::as_subscript_expr) {
                    let removal = self.replacement(part, None, block)?;
                    block.push(removal);
                }
                return Ok(());
            }
            Py::Assign(assign) => return self.assignment(&assign.targets, &assign.value, block),
            Py::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                return self.assignment(std::slice::from_ref(target), value, block);
            }
            Py::Global(global) => return global.names.iter().try_for_each(|name| self.require_global(name)),
            Py::Nonlocal(outer) => return outer.names.iter().try_for_each(|name| self.require_outer(name)),
            Py::AugAssign(update) if update.op == ast::Operator::Div => self.division(update, block)?,
            Py::AugAssign(update) => {
                let operator = self.operator(update.op, update)?;
                Stmt::Update(
                    self.target(&update.target)?,
                    operator,
                    self.expression(&update.value)?,
                    self.span(update),
                )
            }
            Py::If(choice) => self.choice(choice)?,
            Py::For(each) if !each.is_async => {
                let mark = self.assigned.len();
                let items = self.iterable(&each.iter)?;
                let turn = self.assigned.len();
                let target = self.target(&each.target)?;
                Stmt::For(target, items, self.loop_blocks(&each.body, &each.orelse, mark, turn)?)
            }
            Py::While(repeat) => {
                let mark = self.assigned.len();
                Stmt::While(
                    self.expression(&repeat.test)?,
                    self.loop_blocks(&repeat.body, &repeat.orelse, mark, mark)?,
                )
            }
            Py::Break(_) | Py::Continue(_) if self.loops == 0 => {
                return self.refuse(
                    statement,
                    "this is not inside a loop",
                    "use `return` to stop listing moves",
                );
            }
            Py::Break(_) => Stmt::Break,
            Py::Continue(_) => Stmt::Continue,
            Py::Return(result) => {
                self.require_function(statement)?;
                self.function.returns += 1;
                Stmt::Return(match &result.value {
                    Some(value) => self.expression(value)?,
                    None => Expr { kind: ExprKind::None, span: self.span(result) },
                })
            }
            Py::Assert(assertion) => Stmt::Assert(self.expression(&assertion.test)?),
            Py::Expr(ast::StmtExpr { value, .. }) => match &**value {
                PyExpr::StringLiteral(_) | PyExpr::EllipsisLiteral(_) => return Ok(()),
                PyExpr::Yield(_) | PyExpr::YieldFrom(_) => self.yielding(statement, value)?,
                _ => Stmt::Discard(self.expression(value)?),
            },
            _ => {
                let (message, help) = refusal::statement(statement);
                return self.refuse(statement, message, help);
            }
        };
        block.push(resolved);
        Ok(())
    }

    fn require_global(&self, name: &ast::Identifier) -> Resolved<()> {
        if self.local(name).is_some() || self.inner(name).is_some() {
            return self.refuse(
                name,
                format!("`{name}` is also a name in this function"),
                "rename one of them",
            );
        }
        Ok(())
    }

    fn require_outer(&self, name: &ast::Identifier) -> Resolved<()> {
        if self.local(name).is_none_or(|local| local >= self.function.captured) {
            let message = format!("`{name}` is no variable of a function around this one");
            return self.refuse(name, message, "assign it in the outer function");
        }
        Ok(())
    }

    /// `target /= divisor`, as a plain assignment. No number is changed in place.
    fn division(&mut self, update: &'a ast::StmtAugAssign, block: &mut Vec<Stmt>) -> Resolved<Stmt> {
        let span = self.span(update);
        let read = |variable| Expr { kind: ExprKind::Read(variable), span };
        let (target, old) = match self.target(&update.target)? {
            Target::Item(pair, _) => {
                let [items, index] = pair.map(|part| {
                    let local = Variable::Local(self.temporary());
                    block.push(Stmt::Assign(vec![Target::Name(local)], part));
                    local
                });
                let pair = || Box::new([read(items), read(index)]);
                (Target::Item(pair(), span), Expr { kind: ExprKind::Index(pair()), span })
            }
            Target::Name(variable) => (Target::Name(variable), read(variable)),
            Target::Unpack(..) => {
                return self.refuse(update, "several names cannot be updated at once", "update each in turn");
            }
        };
        let quotient = ExprKind::Builtin(Builtin::Divide, vec![old, self.expression(&update.value)?]);
        Ok(Stmt::Assign(vec![target], Expr { kind: quotient, span }))
    }

    /// Puts `others` in place of a slice, or without them takes out a slice or an item.
    fn replacement(
        &mut self,
        part: &'a ast::ExprSubscript,
        others: Option<Expr>,
        block: &mut Vec<Stmt>,
    ) -> Resolved<Stmt> {
        let span = self.span(part);
        let (native, arguments) = match (part.slice.as_slice_expr(), others) {
            (None, _) => {
                (Native::DeleteItem, vec![self.expression(&part.value)?, self.expression(&part.slice)?])
            }
            (Some(slice), None) if slice.step.is_some() => {
                (Native::DeleteStrided, self.slice(&part.value, slice)?.into())
            }
            (Some(slice), others) => {
                let mut arguments = Vec::from(self.slice(&part.value, slice)?);
                let others =
                    others.unwrap_or(Expr { kind: ExprKind::Sequence(Kind::Tuple, Vec::new()), span });
                let others = self.computed_ahead(others, &arguments, block);
                arguments.push(others);
                if slice.step.is_some() {
                    (Native::SetStrided, arguments)
                } else {
                    arguments.remove(3);
                    (Native::SetSlice, arguments)
                }
            }
        };
        self.changes(&arguments[0]);
        Ok(Stmt::Discard(Expr { kind: ExprKind::Native(native, arguments), span }))
    }

    /// Python computes the right side of an assignment before the `left`. Where that can matter, this computes it
    /// in a statement of its own. It cannot if the left is only names and numbers that the right leaves alone.
    fn computed_ahead(&mut self, right: Expr, left: &[Expr], block: &mut Vec<Stmt>) -> Expr {
        let is_plain = |expr: &Expr| {
            let mut is_plain = true;
            expr.walk(&mut |part| {
                is_plain &= matches!(
                    part.kind,
                    ExprKind::Int(_)
                        | ExprKind::None
                        | ExprKind::Read(_)
                        | ExprKind::Binary(..)
                        | ExprKind::Builtin(Builtin::Negate, _)
                );
            });
            is_plain
        };
        let mut binds = false;
        // A helper may assign an outer variable or a global.
        right.walk(&mut |part| binds |= matches!(part.kind, ExprKind::Bind(..) | ExprKind::Call(..)));
        if !binds && left.iter().all(is_plain) {
            return right;
        }
        let span = right.span;
        let local = Variable::Local(self.temporary());
        // The items are taken at once, so that compiled code need not keep a generator.
        let items = Expr { kind: ExprKind::Builtin(Builtin::Collect(Kind::Tuple), vec![right]), span };
        block.push(Stmt::Assign(vec![Target::Name(local)], items));
        Expr { kind: ExprKind::Read(local), span }
    }

    fn require_function(&self, statement: &Py) -> Resolved<()> {
        match self.settings {
            Some(_) => {
                self.refuse(statement, "this is not inside a function", "indent it under `def moves(...):`")
            }
            None => Ok(()),
        }
    }

    fn yielding(&mut self, statement: &Py, expr: &'a PyExpr) -> Resolved<Stmt> {
        self.require_function(statement)?;
        self.function.is_generator = true;
        match expr {
            PyExpr::YieldFrom(from) => Ok(Stmt::YieldFrom(self.expression(&from.value)?)),
            PyExpr::Yield(ast::ExprYield { value: Some(value), .. }) => {
                let resolved = self.expression(value)?;
                if let Some(arity) = self.arity
                    && let ExprKind::Sequence(Kind::Tuple, items) = &resolved.kind
                    && items.len() != arity
                {
                    let given = counted(items.len(), "coordinate");
                    let message = format!("this yields {given}, but a position has {arity}");
                    let help = "yield one for each parameter of `moves`, which takes any number as `moves(*a)`; a sum of positions is a list, `[p, q]`";
                    return self.refuse(&**value, message, help);
                }
                Ok(Stmt::Yield(resolved))
            }
            _ => self.refuse(expr, "`yield` needs a position", "a move to nothing is `yield []`"),
        }
    }

    fn choice(&mut self, choice: &'a ast::StmtIf) -> Resolved<Stmt> {
        let mut arms = vec![(self.expression(&choice.test)?, self.block(&choice.body)?)];
        let mut otherwise = Vec::new();
        for clause in &choice.elif_else_clauses {
            match &clause.test {
                Some(test) => arms.push((self.expression(test)?, self.block(&clause.body)?)),
                None => otherwise = self.block(&clause.body)?,
            }
        }
        Ok(Stmt::If(arms, otherwise))
    }

    /// `mark` is the length that `self.assigned` had where the loop began, and `turn` where a turn of it begins.
    fn loop_blocks(
        &mut self,
        body: &'a [Py],
        otherwise: &'a [Py],
        mark: usize,
        turn: usize,
    ) -> Resolved<Loop> {
        self.loops += 1;
        let body = self.block(body)?;
        self.loops -= 1;
        let changed = self.assigned_since(turn);
        let otherwise = self.block(otherwise)?;
        Ok(Loop { body, otherwise, assigned: self.assigned_since(mark), changed })
    }

    fn assigned_since(&self, mark: usize) -> Vec<usize> {
        let mut assigned = self.assigned[mark..].to_vec();
        assigned.sort_unstable();
        assigned.dedup();
        assigned
    }

    fn assignment(
        &mut self,
        targets: &'a [PyExpr],
        value: &'a PyExpr,
        block: &mut Vec<Stmt>,
    ) -> Resolved<()> {
        let span = self.span(value);
        let mut replacements = Vec::new();
        for name in targets.iter().flat_map(super::mentions::target_names) {
            // The last setting of a name wins.
            let mut last = None;
            for setting in self.settings.iter_mut().flatten().filter(|setting| setting.name == name) {
                setting.is_used = true;
                last = Some(setting.value.clone());
            }
            if let Some(value) = last
                && let Some(variable) = self.variable(name)
            {
                replacements.push(Stmt::Assign(
                    vec![Target::Name(variable)],
                    Expr { kind: ExprKind::Constant(value), span },
                ));
            }
        }
        // The old value is still needed where it is assigned to anything else as well.
        if replacements.is_empty() || !matches!(targets, [PyExpr::Name(_)]) {
            let targets = targets.iter().map(|target| self.target(target)).collect::<Resolved<_>>()?;
            block.push(Stmt::Assign(targets, self.expression(value)?));
        }
        block.extend(replacements);
        Ok(())
    }

    pub(super) fn target(&mut self, target: &'a PyExpr) -> Resolved<Target> {
        self.nested(target, 1, |resolver| match target {
            PyExpr::Name(name) => Ok(Target::Name(resolver.assignable(name)?)),
            PyExpr::Tuple(ast::ExprTuple { elts, .. }) | PyExpr::List(ast::ExprList { elts, .. }) => {
                let mut stars = (0..).zip(elts).filter(|(_, item)| item.is_starred_expr());
                if let Some((_, second)) = stars.clone().nth(1) {
                    return resolver.refuse(second, "only one name can have a star", "remove this one");
                }
                let bare =
                    elts.iter().map(|item| item.as_starred_expr().map_or(item, |starred| &starred.value));
                let targets = bare.map(|item| resolver.target(item)).collect::<Resolved<_>>()?;
                Ok(Target::Unpack(targets, stars.next().map(|(at, _)| at), resolver.span(target)))
            }
            PyExpr::Subscript(item) => {
                let pair = [resolver.expression(&item.value)?, resolver.expression(&item.slice)?];
                resolver.changes(&pair[0]);
                Ok(Target::Item(Box::new(pair), resolver.span(target)))
            }
            _ => {
                let (message, help) = refusal::expression(target);
                resolver.refuse(target, message, help)
            }
        })
    }

    pub(super) fn assignable(&mut self, name: &ast::ExprName) -> Resolved<Variable> {
        let variable = self.read(name)?;
        self.changes(&Expr { kind: ExprKind::Read(variable), span: self.span(name) });
        Ok(variable)
    }

    /// Notes that a value is changed in place, or a variable assigned.
    pub(super) fn changes(&mut self, changed: &Expr) {
        match &changed.kind {
            &ExprKind::Read(Variable::Local(local)) => self.assigned.push(local),
            // Compiled code changes a row by giving its list a new value.
            ExprKind::Index(pair) if let ExprKind::Read(Variable::Local(rows)) = pair[0].kind => {
                self.assigned.push(rows)
            }
            ExprKind::Read(Variable::Global(_)) => {
                _ = self.function.changes_global.get_or_insert(changed.span)
            }
            _ => {}
        }
    }
}
