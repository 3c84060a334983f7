//! Removes the assignments that nothing reads. Lowering writes one for every Python assignment, and
//! most are dead, since it passes the values on as temps wherever it can.

use hashbrown::{HashMap, HashSet};

use crate::{Function, Label, Op, Slot, Stmt, visit};

type Live = HashSet<Slot>;

pub(crate) fn remove_dead_sets(function: &mut Function) {
    block(&mut function.body, &mut Live::new(), &mut HashMap::new());
}

/// Walks backwards. `live` holds the slots that may be read after the block, and then before it.
fn block(statements: &mut Vec<Stmt>, live: &mut Live, after: &mut HashMap<Label, Live>) {
    statements.reverse();
    statements.retain_mut(|statement| {
        match statement {
            Stmt::Set(slot, _) => return live.remove(slot),
            Stmt::Let(_, Op::Get(slot)) => drop(live.insert(*slot)),
            Stmt::Exit(label) => live.clone_from(&after[label]),
            Stmt::GiveUp | Stmt::Return(_) => live.clear(),
            Stmt::If(_, then, otherwise) => {
                let mut other = live.clone();
                block(then, live, after);
                block(otherwise, &mut other, after);
                live.extend(other);
            }
            Stmt::Block(label, body) => {
                after.insert(*label, live.clone());
                block(body, live, after);
                after.remove(label);
            }
            Stmt::Loop(body) | Stmt::For(_, body) => {
                // The next turn may read whatever the body reads, or leave for an outer block.
                visit(body, &mut |inner| match inner {
                    Stmt::Let(_, Op::Get(slot)) => drop(live.insert(*slot)),
                    Stmt::Exit(label) => live.extend(after.get(label).into_iter().flatten()),
                    _ => {}
                });
                block(body, &mut live.clone(), after);
            }
            _ => {}
        }
        true
    });
    statements.reverse();
}
