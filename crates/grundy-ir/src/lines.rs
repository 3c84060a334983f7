//! Finds the loops that yield positions along straight lines, and how those lines behave.

use grundy_lang::arith::Binary;
use hashbrown::HashMap;

use crate::Operand::{self, Const};
use crate::progression::Rewriter;
use crate::{Builder, Function, Label, Line, Op, Program, Slot, Stmt, Temp, visit, with_stack};

/// What is known of one [`Stmt::Line`] before anything runs.
#[derive(Clone, Debug)]
pub struct Site {
    /// The statement.
    pub line: Line,
    /// Whether the line stands in another loop, so that one position may have many lines from this site.
    pub repeats: bool,
    /// For its first and its last position: whether that stays where it is as the position that moves
    /// are made from slides along the line. This is a hint; nothing relies on it for correctness.
    pub anchored: [bool; 2],
}

/// The program with a [`Stmt::Line`] in place of every loop that is one, and those lines by number.
pub(crate) fn find(program: &Program) -> (Program, Vec<Site>) {
    with_stack(|| {
        let mut finder = Finder { code: Builder::rewriting(&program.moves), sites: 0, repeats: Vec::new() };
        finder.block(&program.moves.body, None, false, HashMap::new());
        let mut moves = finder.code.finish();
        let repeats = finder.repeats;
        super::liveness::remove_dead_sets(&mut moves);
        let mut sites = Vec::new();
        visit(&moves.body, &mut |statement| {
            if let Stmt::Line(line) = statement {
                let drift = Drift::of(&moves, &line.direction);
                let anchored =
                    [&line.first, &line.last].map(|end| end.iter().all(|&x| drift.get(x) == Some(0)));
                sites.push(Site { line: line.clone(), repeats: repeats[line.site], anchored });
            }
        });
        (Program { moves, ..program.clone() }, sites)
    })
}

/// The most lines that a program may have. Later loops stay loops.
const MOST_SITES: usize = 256;

struct Finder {
    code: Builder,
    sites: usize,
    repeats: Vec<bool>,
}

impl Finder {
    /// `label` names the block, if it has a name. `held` has the known values of slots.
    fn block(
        &mut self,
        block: &[Stmt],
        label: Option<Label>,
        in_loop: bool,
        mut held: HashMap<Slot, Operand>,
    ) {
        for (index, statement) in block.iter().enumerate() {
            let after = if index + 1 == block.len() { label } else { None };
            let rewritten = match statement {
                Stmt::For(..) | Stmt::Loop(_) if self.replace(statement, after, in_loop, &held) => None,
                Stmt::For(counter, body) => {
                    Some(Stmt::For(*counter, self.inner(body, None, true, HashMap::new())))
                }
                Stmt::Loop(body) => Some(Stmt::Loop(self.inner(body, None, true, HashMap::new()))),
                Stmt::Block(label, body) => {
                    Some(Stmt::Block(*label, self.inner(body, Some(*label), in_loop, held.clone())))
                }
                Stmt::If(condition, then, otherwise) => {
                    let [then, otherwise] =
                        [then, otherwise].map(|arm| self.inner(arm, after, in_loop, held.clone()));
                    Some(Stmt::If(*condition, then, otherwise))
                }
                other => Some(other.clone()),
            };
            if let Some(rewritten) = rewritten {
                self.code.extend(vec![rewritten]);
            }
            visit(std::slice::from_ref(statement), &mut |inner| {
                if let Stmt::Set(slot, _) = inner {
                    held.remove(slot);
                }
            });
            if let Stmt::Set(slot, value) = statement {
                held.insert(*slot, *value);
            }
        }
    }

    fn inner(
        &mut self,
        block: &[Stmt],
        label: Option<Label>,
        in_loop: bool,
        held: HashMap<Slot, Operand>,
    ) -> Vec<Stmt> {
        let outer = self.code.switch(Vec::new());
        self.block(block, label, in_loop, held);
        self.code.switch(outer)
    }

    /// Writes lines in place of a loop, if it is made of them.
    fn replace(
        &mut self,
        repeat: &Stmt,
        after: Option<Label>,
        in_loop: bool,
        held: &HashMap<Slot, Operand>,
    ) -> bool {
        let (counter, body) = match repeat {
            Stmt::For(counter, body) => (Some(counter), body),
            Stmt::Loop(body) => (None, body),
            _ => return false,
        };
        let outer = self.code.switch(Vec::new());
        let mut sites = self.sites;
        let rewritten = Rewriter::new(&mut self.code, &mut sites, after).rewrite(counter, body, held);
        let lines = self.code.switch(outer);
        let replaced = rewritten.is_some() && sites <= MOST_SITES;
        if replaced {
            self.code.extend(lines);
            self.sites = sites;
            self.repeats.resize(sites, in_loop);
        }
        replaced
    }
}

/// How much each temp changes when the parameters take one step in some direction, where that is a
/// constant.
struct Drift(Vec<Option<i64>>);

impl Drift {
    fn of(function: &Function, direction: &[i64]) -> Self {
        let mut drift = Self(direction.iter().copied().map(Some).collect());
        drift.0.resize(function.temps, None);
        visit(&function.body, &mut |statement| {
            if let Stmt::Let(Temp(temp), op) = statement {
                drift.0[*temp] = drift.result(*op);
            }
        });
        drift
    }

    fn get(&self, operand: Operand) -> Option<i64> {
        match operand {
            Const(_) => Some(0),
            Operand::Temp(temp) => self.0[temp.0],
        }
    }

    fn result(&self, op: Op) -> Option<i64> {
        match op {
            Op::Get(_) => None,
            _ if op.operands().iter().all(|&operand| self.get(operand) == Some(0)) => Some(0),
            Op::Binary(operator @ (Binary::Add | Binary::Sub), a, b) => {
                operator.apply(self.get(a)?, self.get(b)?).ok()
            }
            Op::Binary(Binary::Mul, a, Const(factor)) | Op::Binary(Binary::Mul, Const(factor), a) => {
                self.get(a)?.checked_mul(factor)
            }
            Op::Binary(Binary::Div, a, Const(divisor)) => {
                self.get(a).filter(|drift| drift.checked_rem(divisor) == Some(0)).map(|drift| drift / divisor)
            }
            Op::Binary(Binary::Min | Binary::Max, a, b) => self.get(a).filter(|_| self.get(a) == self.get(b)),
            // This is how a guard empties a run, and an empty run has no line.
            Op::Select(_, a, Const(0)) | Op::Select(_, Const(0), a) => self.get(a),
            _ => None,
        }
    }
}
