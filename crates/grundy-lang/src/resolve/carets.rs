//! `^` on the command line, where people write both `a^b` for xor and `10^6` for a number.
//!
//! The meaning is decided on Python's tree. An xor of plain numbers is taken for a power, and so is a large
//! number that is plainly a term of a sum, as in `2^20 + n` and `n + 10^6`. Elsewhere, as in `n % 2 ^ 1`,
//! two numbers around a `^` could mean either.

use std::sync::Arc;

use grundy_base::{Message, Source};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr as PyExpr, Operator};
use ruff_text_size::Ranged;

use super::{Purpose, with_stack_for};
use crate::fault::Fault;
use crate::limits;
use crate::source::{Origin, Span};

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
        // The resolver reports a syntax error.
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
        let base = last_number(&xor.left).filter(|_| !before.contains(')'));
        let exponent = first_number(&xor.right).filter(|_| !after.contains('('));
        let is_left_plain = is_arithmetic(&xor.left, self.depth);
        let is_power = match (&base, &exponent) {
            (Some(_), Some(_)) if is_left_plain && is_arithmetic(&xor.right, self.depth) => true,
            (Some(base), Some(exponent)) => {
                let is_one_word = before.is_empty() && after.is_empty();
                let is_ten = &self.text[base.literal.range()] == "10";
                is_one_word && base.is_in_sum && exponent.is_in_sum && (is_left_plain || is_ten)
            }
            _ => false,
        };
        let reading = match (base.is_some(), exponent.is_some(), self.purpose) {
            (_, _, Purpose::Claim) if is_power => Reading::Ambiguous,
            (_, _, Purpose::Claim) | (false, false, _) => Reading::Xor,
            _ if is_power => Reading::Power,
            (true, true, _) | (_, _, Purpose::Slice) => Reading::Ambiguous,
            (_, _, Purpose::Filter) => Reading::Xor,
        };
        self.carets.push((start + before.len(), reading));
    }
}

impl<'a> Visitor<'a> for Finder<'_> {
    fn visit_expr(&mut self, expr: &'a PyExpr) {
        // The resolver refuses whatever lies deeper.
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

/// A number at one end of an operand.
struct Neighbour<'a> {
    literal: &'a PyExpr,
    /// Whether only `+`, `-` and `*` join it to the rest of the operand.
    is_in_sum: bool,
}

fn builds_sums(operator: Operator) -> bool {
    matches!(operator, Operator::Add | Operator::Sub | Operator::Mult)
}

/// The last token of an operand, if that is a number.
fn last_number(operand: &PyExpr) -> Option<Neighbour<'_>> {
    let mut last = operand;
    let mut is_in_sum = true;
    loop {
        match last {
            PyExpr::BinOp(binary) => {
                is_in_sum &= builds_sums(binary.op);
                last = &binary.right;
            }
            PyExpr::UnaryOp(unary) => last = &unary.operand,
            PyExpr::NumberLiteral(_) if last.end() == operand.end() => {
                return Some(Neighbour { literal: last, is_in_sum });
            }
            _ => return None,
        }
    }
}

/// The first token of an operand, if that is a number.
fn first_number(operand: &PyExpr) -> Option<Neighbour<'_>> {
    let mut first = operand;
    let mut is_in_sum = true;
    loop {
        match first {
            PyExpr::BinOp(binary) => {
                is_in_sum &= builds_sums(binary.op);
                first = &binary.left;
            }
            PyExpr::NumberLiteral(_) if first.start() == operand.start() => {
                return Some(Neighbour { literal: first, is_in_sum });
            }
            _ => return None,
        }
    }
}

/// Whether an expression is made of numbers and operators alone.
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
