//! Values that may be None.
//!
//! Only the few places that can make sense of None ask for one. Everywhere else the code gives up on meeting it.

use grundy_lang::arith::Comparison;
use grundy_lang::tree::{Expr, ExprKind, Function, Stmt};

use super::shape::Val;
use super::{Lowered, Lowerer};
use crate::Operand::{self, Const};

/// Whether a function is meant to give None when it reaches its end. For one whose every `return` has a
/// value, that is more likely a path that play never takes.
pub(super) fn may_end_without_return(function: &Function) -> bool {
    let returns_none =
        |statement: &&Stmt| matches!(statement, Stmt::Return(Expr { kind: ExprKind::None, .. }));
    function.returns == 0 || function.statements().iter().any(returns_none)
}

impl Val {
    /// 0 if the value is None, else 1.
    pub fn is_some(&self) -> Operand {
        match self {
            Self::None => Const(0),
            Self::Optional { is_some, .. } => *is_some,
            _ => Const(1),
        }
    }
}

impl Lowerer<'_> {
    /// The value, once the code has made sure that it is not None.
    pub(super) fn present(&mut self, value: Val) -> Lowered<Val> {
        match value {
            Val::None => self.give_up(),
            Val::Optional { is_some, value } => {
                self.code.require(is_some);
                Ok(Val::clone(&value))
            }
            _ => Ok(value),
        }
    }

    /// Compares two values of which one may be None.
    pub(super) fn compare_optional(
        &mut self,
        comparison: Comparison,
        left: &Val,
        right: &Val,
    ) -> Lowered<Operand> {
        if !comparison.is_equality() {
            let left = self.present(left.clone())?;
            let right = self.present(right.clone())?;
            return self.compare(comparison, &left, &right);
        }
        let (is_some, value, other) = match (left, right) {
            (Val::Optional { is_some, value }, other) | (other, Val::Optional { is_some, value }) => {
                (*is_some, value, other)
            }
            _ => return Ok(self.code.compare(comparison, left.is_some(), right.is_some())),
        };
        let holds = self.choose(
            is_some,
            |lowerer| lowerer.compare(comparison, value, other).map(Val::Int),
            |lowerer| lowerer.compare(comparison, &Val::None, other).map(Val::Int),
        )?;
        self.integer(&holds)
    }
}
