//! Tuples, lists, sets and dicts that are written out.

use ruff_python_ast::{self as ast, Expr as PyExpr};

use super::{Resolved, Resolver};
use crate::constant::Constant;
use crate::kind::{Flavour, Kind};
use crate::library::Native;
use crate::source::Span;
use crate::tree::{Expr, ExprKind};

/// The value of an expression that is made of literals alone.
fn literal(expr: &Expr) -> Option<Constant> {
    match &expr.kind {
        ExprKind::Int(value) => Some(Constant::Int(*value)),
        ExprKind::Constant(constant) => Some(constant.clone()),
        ExprKind::Sequence(kind, items) => {
            Some(Constant::Sequence(*kind, items.iter().map(literal).collect::<Option<_>>()?))
        }
        _ => None,
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn sequence(&mut self, kind: Kind, items: &'a [PyExpr], span: Span) -> Resolved<Expr> {
        Ok(self.arguments(items, [])?.pack(0, kind, span))
    }

    /// Something that a loop goes through, or that is searched. A tuple of literals need be made only once.
    pub(super) fn iterable(&mut self, items: &'a PyExpr) -> Resolved<Expr> {
        let items = self.expression(items)?;
        Ok(match literal(&items) {
            Some(Constant::Sequence(Kind::Tuple | Kind::List, known)) => {
                Expr { kind: ExprKind::Constant(Constant::Sequence(Kind::Tuple, known)), span: items.span }
            }
            _ => items,
        })
    }

    pub(super) fn set(&mut self, items: &'a [PyExpr], span: Span) -> Resolved<ExprKind> {
        let items = self.sequence(Kind::Tuple, items, span)?;
        Ok(match literal(&items) {
            Some(Constant::Sequence(_, known)) if let Some(set) = Constant::set(Flavour::Set, &known) => {
                ExprKind::Constant(set)
            }
            _ => ExprKind::Native(Native::Set, vec![items]),
        })
    }

    pub(super) fn dict_display(&mut self, dict: &'a ast::ExprDict) -> Resolved<ExprKind> {
        let pair = |item: &'a ast::DictItem| match &item.key {
            Some(key) => Ok((self.expression(key)?, self.expression(&item.value)?)),
            None => self.refuse(&item.value, "`**` is not supported", "copy the dict, and use `.update`"),
        };
        let pairs = dict.items.iter().map(pair).collect::<Resolved<_>>()?;
        Ok(self.dict(pairs, self.span(dict)))
    }

    pub(super) fn dict(&self, pairs: Vec<(Expr, Expr)>, span: Span) -> ExprKind {
        let is_key = |key: &Expr, name| matches!(literal(key), Some(Constant::Text(text)) if &*text == name);
        let known = pairs.iter().map(|(key, value)| literal(key).zip(literal(value))).collect::<Option<_>>();
        let is_scoring = matches!(&pairs[..], [(a, _), (b, _)] if is_key(a, "to") && is_key(b, "gain") || is_key(a, "gain") && is_key(b, "to"));
        if let Some(dict) = known.and_then(Constant::dict).filter(|_| !is_scoring) {
            return ExprKind::Constant(dict);
        }
        let tuple = |items| Expr { kind: ExprKind::Sequence(Kind::Tuple, items), span };
        ExprKind::Native(
            Native::Dict,
            vec![tuple(pairs.into_iter().map(|(key, value)| tuple(vec![key, value])).collect())],
        )
    }
}
