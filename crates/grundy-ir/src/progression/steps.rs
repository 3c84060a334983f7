//! The variables that a loop steps by a constant.

use grundy_lang::arith::Binary;
use hashbrown::HashMap;

use crate::Operand::{self, Const};
use crate::{Op, Slot, Stmt, visit};

/// The constant that a loop's body adds to each slot that it sets. `None` if it sets one in any other
/// way, or twice, or reads it afterwards.
pub(super) fn of(body: &[Stmt]) -> Option<Vec<(Slot, i64)>> {
    let mut offsets = HashMap::<Operand, (Slot, i64)>::new();
    let mut steps = Vec::<(Slot, i64)>::new();
    let mut regular = true;
    visit(body, &mut |statement| {
        let is_set = |slot| steps.iter().any(|&(other, _)| other == slot);
        match *statement {
            Stmt::Let(temp, op) => {
                let offset = match op {
                    Op::Get(slot) => {
                        regular &= !is_set(slot);
                        Some((slot, 0))
                    }
                    Op::Select(Const(1), value, _) => offsets.get(&value).copied(),
                    Op::Binary(operator @ (Binary::Add | Binary::Sub), value, Const(step))
                    | Op::Binary(operator @ Binary::Add, Const(step), value) => offsets
                        .get(&value)
                        .and_then(|&(slot, offset)| Some((slot, operator.apply(offset, step).ok()?))),
                    _ => None,
                };
                if let Some(offset) = offset {
                    offsets.insert(Operand::Temp(temp), offset);
                }
            }
            Stmt::Set(slot, value) => match offsets.get(&value) {
                Some(&(from, step)) if from == slot && !is_set(slot) => steps.push((slot, step)),
                _ => regular = false,
            },
            _ => {}
        }
    });
    if regular { Some(steps) } else { None }
}
