//! Integer code for scoring play, in which each move has its gain as one more word after its coordinates.
//!
//! The analyses then treat a gain like a coordinate, so a line of moves has gains in even steps.

use grundy_lang::RulesFile;
use grundy_lang::kind::Kind;

use crate::Operand::{self, Const};
use crate::{GAIN, Program, Shape, Stmt, lower, with_stack};

/// `None` unless the rules can be lowered, and each move leads to one position of integers.
pub(crate) fn program(file: &RulesFile) -> Option<Program> {
    let integers = vec![Shape::Int; file.coordinates().len()];
    let (mut program, shapes) = lower(file.module(), file.constants(), Some(&integers)).ok()?;
    let position = Shape::Fixed(Kind::Tuple, integers);
    if shapes.iter().any(|shape| *shape != position) {
        return None;
    }
    with_stack(|| attach_gains(&mut program.moves.body))?;
    Some(Program { longest_record: None, ..program })
}

/// General code reports a gain before its move, and the number of a shape before the coordinates.
fn attach_gains(block: &mut Vec<Stmt>) -> Option<()> {
    let mut gain: Option<Operand> = None;
    for mut statement in std::mem::take(block) {
        match &mut statement {
            Stmt::Part(words) => {
                let [Const(GAIN), points] = words[..] else { return None };
                gain = Some(points);
                continue;
            }
            Stmt::Move(words) => {
                words.remove(0);
                words.push(gain.take().unwrap_or(Const(0)));
            }
            Stmt::Let(..) | Stmt::Set(..) | Stmt::Require(_) | Stmt::GiveUp => {}
            Stmt::EndSum => return None,
            _ if gain.is_some() => return None,
            Stmt::If(_, then, otherwise) => {
                attach_gains(then)?;
                attach_gains(otherwise)?;
            }
            Stmt::Block(_, body) | Stmt::Loop(body) | Stmt::For(_, body) => attach_gains(body)?,
            _ => {}
        }
        block.push(statement);
    }
    Some(())
}
