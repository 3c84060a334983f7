//! What `moves` yields, as the statements that report it.

use grundy_lang::constant::Constant;
use grundy_lang::kind::Kind;
use grundy_lang::library::Native;
use grundy_lang::tree::{Builtin, Expr, ExprKind};

use super::shape::{Shape, Val};
use super::{Consumer, Lowered, Lowerer, Scope};
use crate::Operand::{self, Const};
use crate::Stmt;

/// In general rules a record starts with the number of its shape, or with this before the gain of a move.
pub const GAIN: i64 = -1;

/// The key and the value of each entry of a dict that is written out with strings for keys.
fn entries(dict: &Expr) -> Option<Vec<(&str, &Expr)>> {
    let ExprKind::Native(Native::Dict, arguments) = &dict.kind else { return None };
    let ExprKind::Sequence(_, pairs) = &arguments[0].kind else {
        return None;
    };
    pairs
        .iter()
        .map(|pair| match &pair.kind {
            ExprKind::Sequence(_, halves) => match &halves[..] {
                [Expr { kind: ExprKind::Constant(Constant::Text(key)), .. }, value] => Some((&**key, value)),
                _ => None,
            },
            _ => None,
        })
        .collect()
}

impl<'m> Lowerer<'m> {
    /// `yield option`, to the solver.
    pub(super) fn report(&mut self, option: &'m Expr, scope: Scope<'_, 'm>) -> Lowered<()> {
        if let Some([("to", to), ("gain", gain)] | [("gain", gain), ("to", to)]) = entries(option).as_deref()
        {
            if self.arguments.is_none() {
                return self.give_up();
            }
            let to = self.expression(to, scope)?;
            let gain = self.expression(gain, scope)?;
            let gain = self.integer(&gain)?;
            self.code.push(Stmt::Part(vec![Const(GAIN), gain]));
            return self.report_value(to);
        }
        match &option.kind {
            ExprKind::Builtin(Builtin::Collect(Kind::List), parts) => {
                self.iterate(&parts[0], scope, Consumer::Body(&Self::part))?;
                self.code.push(Stmt::EndSum);
                Ok(())
            }
            // The two sides may differ in shape: a position and a sum, say.
            ExprKind::Choose(parts) => {
                let condition = self.condition(&parts[0], scope)?;
                let side = |side: usize| move |lowerer: &mut Self| lowerer.report(&parts[side], scope);
                self.when(scope.frame, condition, side(1), side(2))
            }
            _ => self.expression(option, scope).and_then(|value| self.report_value(value)),
        }
    }

    pub(super) fn report_value(&mut self, option: Val) -> Lowered<()> {
        let statement = if option.kind() == Some(Kind::List) {
            self.each_item(&option, Consumer::Body(&Self::part))?;
            Stmt::EndSum
        } else {
            Stmt::Move(self.position(option)?)
        };
        self.code.push(statement);
        Ok(())
    }

    fn part(&mut self, position: Val) -> Lowered<()> {
        let position = self.with_integers(&position)?;
        // A list of integers is a sum only where a position is one integer.
        if matches!(position, Val::Int(_)) && self.arguments.is_some_and(|shapes| shapes != [Shape::Int]) {
            return self.give_up();
        }
        let position = self.position(position)?;
        self.code.push(Stmt::Part(position));
        Ok(())
    }

    fn position(&mut self, value: Val) -> Lowered<Vec<Operand>> {
        let value =
            if value.kind() == Some(Kind::Tuple) { value } else { Val::Fixed(Kind::Tuple, [value].into()) };
        if self.arguments.is_none() {
            let coordinates = self.unpack(&value, self.module.coordinates().len())?;
            return coordinates.iter().map(|coordinate| self.integer(coordinate)).collect();
        }
        let value = self.with_integers(&value)?;
        let shape = value.shape();
        if !shape.is_hashable() {
            return self.give_up();
        }
        let words = self.flatten(&value, &shape)?;
        let (number, _) = self.parts.insert_full(shape);
        Ok([Const(number as i64)].into_iter().chain(words).collect())
    }
}
