//! The values of a file's constants, in a form that threads can share.

use std::sync::Arc;

use grundy_core::number;
use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::arith::Progression;
use crate::source::Span;
use crate::tree::{Expr, ExprKind, Kind};
use crate::{Message, Source, check, limits};

#[derive(Clone, Debug)]
pub(crate) enum Constant {
    /// It was never assigned, or it is a generator, which could be run only once.
    Missing,
    None,
    Int(i64),
    Range(Progression),
    Sequence(Kind, Arc<[Constant]>),
}

/// A new value for a constant of a rules file, as typed after `--set NAME=`.
#[derive(Clone, Debug)]
pub struct Setting {
    pub(crate) name: String,
    value: Constant,
}

impl Setting {
    /// Reads a number in any form of [`number::parse`], `True`, `False`, or tuples and lists of them.
    pub fn parse(name: &str, text: &str) -> Result<Self, Message> {
        let refusal = |why: String| {
            Message::new(
                format!("cannot set {name}: {why}"),
                "give a number such as 7 or 1e6, or a tuple or list of them such as 1,3,4",
            )
        };
        let source = Source::new(name, text.trim());
        check::size(&source)?;
        let value = signed(&source.text).or_else(|why| {
            check::with_stack_for(&source, || match ruff_python_parser::parse_expression(&source.text) {
                Ok(parsed) => literal(parsed.expr(), &source.text, 0),
                Err(_) => Err(why),
            })
        });
        Ok(Self { name: name.to_owned(), value: value.map_err(refusal)? })
    }

    /// The value as an expression that stands at `span`.
    pub(crate) fn expression(&self, span: Span) -> Expr {
        fn convert(value: &Constant, span: Span) -> Expr {
            let kind = match value {
                Constant::Int(value) => ExprKind::Int(*value),
                Constant::Sequence(kind, items) => {
                    ExprKind::Sequence(*kind, items.iter().map(|item| convert(item, span)).collect())
                }
                _ => ExprKind::None,
            };
            Expr { kind, span }
        }
        convert(&self.value, span)
    }
}

fn signed(text: &str) -> Result<Constant, String> {
    let value = match text.strip_prefix('-').filter(|rest| !rest.contains(['+', '-'])) {
        Some(rest) => number::parse(rest).map(|value| -(value as i64)),
        None => number::parse(text).map(|value| value as i64),
    };
    value.map(Constant::Int).map_err(|error| error.to_string())
}

fn literal(expr: &ast::Expr, text: &str, depth: u8) -> Result<Constant, String> {
    let sequence = |kind, items: &[ast::Expr]| {
        if depth == limits::VALUE_NESTING {
            return Err(format!("it is nested more than {depth} deep"));
        }
        let items = items.iter().map(|item| literal(item, text, depth + 1));
        Ok(Constant::Sequence(kind, items.collect::<Result<_, _>>()?))
    };
    match expr {
        ast::Expr::Tuple(tuple) => sequence(Kind::Tuple, &tuple.elts),
        ast::Expr::List(list) => sequence(Kind::List, &list.elts),
        ast::Expr::BooleanLiteral(truth) => Ok(Constant::Int(truth.value.into())),
        ast::Expr::NoneLiteral(_) => Ok(Constant::None),
        _ => signed(&text[expr.range()]),
    }
}
