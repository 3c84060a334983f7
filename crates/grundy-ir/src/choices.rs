//! Turns a branch that only assigns, such as `if x > y: x, y = y, x`, into choices between values.
//!
//! The analyses of loops follow values, not variables. So this pass also gives each read of a variable the value
//! that it is known to hold, and writes the `return`s of an inlined helper as branches.

use grundy_lang::arith::Binary;
use hashbrown::HashMap;
use indexmap::IndexSet;

use crate::Operand::{self, Const};
use crate::{Builder, Function, Label, Op, Slot, Stmt, contains, liveness, visit};

/// The most statements of a branch that become unconditional.
const MOST_STATEMENTS: usize = 16;
/// The most statements of a block that is written without exits. Each exit nests the rest deeper.
const LONGEST_BLOCK: usize = 64;

/// The known values of slots.
pub(crate) type Held = HashMap<Slot, Operand>;

/// Updates what slots hold for a statement that has run.
pub(crate) fn follow(held: &mut Held, statement: &Stmt) {
    visit(std::slice::from_ref(statement), &mut |inner| {
        if let Stmt::Set(slot, _) = inner {
            held.remove(slot);
        }
    });
    if let Stmt::Set(slot, value) = statement {
        held.insert(*slot, *value);
    }
}

pub(crate) fn in_place_of_branches(function: &Function) -> Function {
    let mut code = Builder::rewriting(function);
    let body = block(&mut code, &function.body, Held::new());
    code.extend(body);
    let mut function = code.finish();
    liveness::remove_dead_sets(&mut function);
    function
}

fn block(code: &mut Builder, statements: &[Stmt], mut held: Held) -> Vec<Stmt> {
    let outer = code.switch(Vec::new());
    write(code, statements, &mut held);
    code.switch(outer)
}

fn write(code: &mut Builder, statements: &[Stmt], held: &mut Held) {
    for statement in statements {
        if let Stmt::Block(label, body) = statement
            && body.len() <= LONGEST_BLOCK
            && let Some(body) = without_exits(body, *label)
        {
            write(code, &body, held);
            continue;
        }
        if let Stmt::Loop(_) | Stmt::For(..) = statement {
            follow(held, statement);
        }
        let rewritten = match statement {
            // This is a copy, which machine code drops.
            Stmt::Let(temp, Op::Get(slot)) if held.contains_key(slot) => {
                Stmt::Let(*temp, Op::Select(Const(1), held[slot], held[slot]))
            }
            Stmt::If(condition, then, otherwise) => {
                let [then, otherwise] = [then, otherwise].map(|arm| block(code, arm, held.clone()));
                if only_assign(&then, &otherwise) {
                    choose(code, *condition, [then, otherwise], held);
                    continue;
                }
                Stmt::If(*condition, then, otherwise)
            }
            Stmt::Block(label, body) => Stmt::Block(*label, block(code, body, held.clone())),
            Stmt::Loop(body) => Stmt::Loop(block(code, body, held.clone())),
            Stmt::For(counter, body) => Stmt::For(*counter, block(code, body, held.clone())),
            other => other.clone(),
        };
        follow(held, &rewritten);
        code.push(rewritten);
    }
}

/// The same statements with what follows each exit to their end in an `else`, if that needs no second copy of it.
fn without_exits(statements: &[Stmt], label: Label) -> Option<Vec<Stmt>> {
    let is_exit = |statement: &Stmt| matches!(statement, Stmt::Exit(left) if *left == label);
    let Some(place) = statements.iter().position(|each| contains(std::slice::from_ref(each), is_exit)) else {
        return Some(statements.to_vec());
    };
    let mut plain = statements[..place].to_vec();
    let rest = &statements[place + 1..];
    match &statements[place] {
        Stmt::Exit(_) => {}
        Stmt::If(condition, then, otherwise) => {
            let goes_on = |arm: &[Stmt]| !matches!(arm.last(), Some(Stmt::Exit(_) | Stmt::GiveUp));
            if goes_on(then) && goes_on(otherwise) && !rest.is_empty() {
                return None;
            }
            let whole =
                |arm: &[Stmt]| without_exits(&[arm, if goes_on(arm) { rest } else { &[] }].concat(), label);
            plain.push(Stmt::If(*condition, whole(then)?, whole(otherwise)?));
        }
        _ => return None,
    }
    Some(plain)
}

/// Whether two arms assign slots, and do nothing else that is costly or likely to give up.
fn only_assign(then: &[Stmt], otherwise: &[Stmt]) -> bool {
    use Binary::{Add, And, Max, Min, Mul, Or, Sub};
    let is_harmless = |statement: &Stmt| match statement {
        Stmt::Let(_, Op::Binary(Mul, a, b)) => matches!(a, Const(-64..=64)) || matches!(b, Const(-64..=64)),
        Stmt::Let(_, Op::Binary(operator, ..)) => matches!(operator, Add | Sub | Min | Max | And | Or),
        Stmt::Let(_, op) => matches!(op, Op::Get(_) | Op::Compare(..) | Op::Select(..)),
        other => matches!(other, Stmt::Set(..)),
    };
    let both = || then.iter().chain(otherwise);
    both().count() <= MOST_STATEMENTS
        && both().all(is_harmless)
        && both().any(|statement| matches!(statement, Stmt::Set(..)))
}

/// Computes both arms, and then sets each slot to the value that the condition picks.
fn choose(code: &mut Builder, condition: Operand, arms: [Vec<Stmt>; 2], held: &mut Held) {
    let mut slots = IndexSet::new();
    let assigned = arms.map(|arm| {
        let mut values = Held::new();
        for statement in arm {
            if let Stmt::Set(slot, value) = statement {
                values.insert(slot, value);
                slots.insert(slot);
            } else {
                code.push(statement);
            }
        }
        values
    });
    for slot in slots {
        let [then, otherwise] = assigned.each_ref().map(|values| {
            let known = values.get(&slot).or(held.get(&slot));
            known.copied().unwrap_or_else(|| code.get(slot))
        });
        let value = code.select(condition, then, otherwise);
        code.push(Stmt::Set(slot, value));
        held.insert(slot, value);
    }
}
