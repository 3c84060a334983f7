//! The numbers that stand in a rules file. A game may change its ways at any of them.

use std::collections::BTreeSet;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Decorator, Expr, Number, Operator, Stmt};

use crate::constant::Constant;

/// The sizes of the numbers. The top level counts by the constants that it leaves, since a setting may replace its text.
pub(crate) fn written(text: &str, constants: &[Constant]) -> BTreeSet<u64> {
    let mut numbers = Numbers::default();
    for constant in constants {
        numbers.add_constant(constant);
    }
    let statements = ruff_python_parser::parse_module(text).map(|parsed| parsed.into_syntax().body);
    for statement in statements.iter().flatten() {
        let is_function = match statement {
            Stmt::FunctionDef(_) => true,
            Stmt::Assign(assignment) => assignment.value.is_lambda_expr(),
            _ => false,
        };
        if is_function {
            numbers.visit_stmt(statement);
        }
    }
    numbers.sizes
}

#[derive(Default)]
struct Numbers {
    sizes: BTreeSet<u64>,
    /// The addresses of the sequences that have been read, since many rows may be one and the same.
    seen: BTreeSet<*const Constant>,
}

impl Numbers {
    fn add_constant(&mut self, constant: &Constant) {
        match constant {
            Constant::Int(number) => _ = self.sizes.insert(number.unsigned_abs()),
            Constant::Float(number) if number.is_finite() => {
                _ = self.sizes.insert((*number as i64).unsigned_abs())
            }
            Constant::Range(range) if range.len > 0 => {
                self.sizes.extend([range.start, range.at(range.len - 1)].map(i64::unsigned_abs));
            }
            Constant::Sequence(_, items) if self.seen.insert(items.as_ptr()) => {
                items.iter().for_each(|item| self.add_constant(item));
            }
            Constant::SetOrDict(_, entries) => {
                for (key, value) in entries.iter() {
                    self.add_constant(key);
                    self.add_constant(value);
                }
            }
            Constant::View(_, dict) => self.add_constant(dict),
            _ => {}
        }
    }
}

impl Visitor<'_> for Numbers {
    fn visit_expr(&mut self, expression: &Expr) {
        match folded(expression) {
            Some(number) => _ = self.sizes.insert(number.unsigned_abs()),
            None => visitor::walk_expr(self, expression),
        }
    }

    /// The size of a cache is no part of the game.
    fn visit_decorator(&mut self, _: &Decorator) {}
}

/// The value of a literal, or of arithmetic on literals such as `2 * 10**9`.
fn folded(expression: &Expr) -> Option<i64> {
    match expression {
        Expr::NumberLiteral(literal) => match &literal.value {
            Number::Int(number) => number.as_i64(),
            Number::Float(number) => Some(*number as i64),
            Number::Complex { .. } => None,
        },
        Expr::BinOp(operation) => {
            let right = folded(&operation.right)?;
            let left = folded(&operation.left)?;
            match operation.op {
                Operator::Add => left.checked_add(right),
                Operator::Sub => left.checked_sub(right),
                Operator::Mult => left.checked_mul(right),
                Operator::Pow => left.checked_pow(right.try_into().ok()?),
                Operator::LShift => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
                _ => None,
            }
        }
        _ => None,
    }
}
