//! `^` on the command line, where people write both `a^b` for xor and `10^6` for a number.
//!
//! It is decided on Python's tree. An xor whose operands are both made of plain numbers is taken for a power. Where
//! a variable is involved too, as in `n % 2 ^ 1` or `n + 10^6`, two numbers around a `^` could mean either.

use std::sync::Arc;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr as PyExpr, Operator};
use ruff_text_size::Ranged;

use super::with_stack_for;
use crate::error::Fault;
use crate::source::{Origin, Span};
use crate::{Message, Purpose, Source, limits};

const HELP: &str = "write `**` for a power; for xor, put the number in brackets, as in `n^(1)`";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Power,
    Xor,
    Ambiguous,
}

/// The text of a formula, with `**` for each `^` that is a power.
pub(crate) fn with_powers(source: &Arc<Source>, purpose: Purpose) -> Result<String, Message> {
    let mut finder = Finder { text: &source.text, purpose, carets: Vec::new(), depth: 0 };
    with_stack_for(source, || {
        // The checker reports a syntax error.
        if let Ok(parsed) = ruff_python_parser::parse_expression(&source.text) {
            finder.visit_expr(parsed.expr());
        }
    });
    finder.carets.sort_unstable_by_key(|&(at, _)| at);
    if let Some(&(at, _)) = finder.carets.iter().find(|&&(_, reading)| reading == Reading::Ambiguous) {
        let span = Span { origin: Origin::Formula, start: at as u32, end: at as u32 + 1 };
        return Err(Fault::new(span, "this `^` could be a power or an xor", HELP).in_source(source));
    }
    let mut text = source.text.to_string();
    for &(at, _) in finder.carets.iter().rev().filter(|&&(_, reading)| reading == Reading::Power) {
        text.replace_range(at..=at, "**");
    }
    Ok(text)
}

struct Finder<'a> {
    text: &'a str,
    purpose: Purpose,
    /// The offset of each `^`, and what it means.
    carets: Vec<(usize, Reading)>,
    depth: usize,
}

impl Finder<'_> {
    fn read(&mut self, xor: &ast::ExprBinOp) {
        let start = xor.left.end().to_usize();
        let Some((before, after)) = self.text[start..xor.right.start().to_usize()].split_once('^') else {
            return;
        };
        let is_number_before = !before.contains(')') && ends_in_number(&xor.left);
        let is_number_after = !after.contains('(') && starts_with_number(&xor.right);
        let is_constant = is_arithmetic(&xor.left, self.depth) && is_arithmetic(&xor.right, self.depth);
        let reading = match (is_number_before, is_number_after, self.purpose) {
            (true, true, Purpose::Claim) if is_constant => Reading::Ambiguous,
            (_, _, Purpose::Claim) | (false, false, _) => Reading::Xor,
            (true, true, _) if is_constant => Reading::Power,
            (true, true, _) | (_, _, Purpose::Slice) => Reading::Ambiguous,
            (_, _, Purpose::Filter) => Reading::Xor,
        };
        self.carets.push((start + before.len(), reading));
    }
}

impl<'a> Visitor<'a> for Finder<'_> {
    fn visit_expr(&mut self, expr: &'a PyExpr) {
        // The checker refuses whatever lies deeper.
        if self.depth > limits::NESTING {
            return;
        }
        if let PyExpr::BinOp(xor @ ast::ExprBinOp { op: Operator::BitXor, .. }) = expr {
            self.read(xor);
        }
        self.depth += 1;
        visitor::walk_expr(self, expr);
        self.depth -= 1;
    }
}

/// Whether its last token is a number.
fn ends_in_number(mut expr: &PyExpr) -> bool {
    let end = expr.end();
    loop {
        expr = match expr {
            PyExpr::BinOp(binary) => &binary.right,
            PyExpr::UnaryOp(unary) => &unary.operand,
            _ => return expr.is_number_literal_expr() && expr.end() == end,
        };
    }
}

/// Whether its first token is a number.
fn starts_with_number(mut expr: &PyExpr) -> bool {
    let start = expr.start();
    while let PyExpr::BinOp(binary) = expr {
        expr = &binary.left;
    }
    expr.is_number_literal_expr() && expr.start() == start
}

/// Whether it is made of numbers and operators alone.
fn is_arithmetic(expr: &PyExpr, depth: usize) -> bool {
    match expr {
        _ if depth > limits::NESTING => false,
        PyExpr::BinOp(binary) => {
            is_arithmetic(&binary.left, depth + 1) && is_arithmetic(&binary.right, depth + 1)
        }
        PyExpr::UnaryOp(unary) => is_arithmetic(&unary.operand, depth + 1),
        _ => expr.is_number_literal_expr(),
    }
}
