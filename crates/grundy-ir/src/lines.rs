//! The rules as a fill runs them, to which the order of the moves means nothing, nor a move that is repeated.
//!
//! Loops that yield positions along straight lines report those lines, and loops over divisors get shorter.

use crate::bounds::{Bounds, Interval};
use crate::choices::{self, Held};
use crate::progression::{self, Rewriter};
use crate::{Builder, Counter, Label, Line, Program, Stmt, divisors, liveness, with_stack};

/// The most lines that a program may have. Later loops stay loops.
const MOST_SITES: usize = 256;

/// One [`Stmt::Line`] of a program.
#[derive(Clone, Debug)]
pub struct Site {
    /// The statement.
    pub line: Line,
    /// Whether the line stands in a loop, so that one position may have many lines from this site.
    pub repeats: bool,
}

/// The program with a [`Stmt::Line`] in place of every loop that is one, and those lines by number.
pub(crate) fn find(program: &Program) -> (Program, Vec<Site>) {
    with_stack(|| {
        let plain = choices::in_place_of_branches(&program.moves);
        let bounds = Bounds::of(&plain, &vec![Interval::NATURAL; plain.parameters]);
        let mut finder = Finder { code: Builder::rewriting(&plain), bounds, sites: 0 };
        finder.block(&plain.body, None, Held::new());
        let mut moves = finder.code.finish();
        liveness::remove_dead_sets(&mut moves);
        let mut sites = Vec::new();
        collect_sites(&moves.body, 0, &mut sites);
        (Program { moves, ..program.clone() }, sites)
    })
}

/// Adds the sites of a block that stands in so many loops.
fn collect_sites(block: &[Stmt], loops: usize, sites: &mut Vec<Site>) {
    for statement in block {
        match statement {
            Stmt::Line(line) => sites.push(Site { line: line.clone(), repeats: loops > 0 }),
            Stmt::If(_, then, otherwise) => {
                collect_sites(then, loops, sites);
                collect_sites(otherwise, loops, sites);
            }
            Stmt::Block(_, body) => collect_sites(body, loops, sites),
            Stmt::Loop(body) | Stmt::For(_, body) => collect_sites(body, loops + 1, sites),
            _ => {}
        }
    }
}

struct Finder {
    code: Builder,
    /// The intervals of the code that is read.
    bounds: Bounds,
    sites: usize,
}

impl Finder {
    /// An exit to `label` goes to the end of the block. `held` has the known values of slots.
    fn block(&mut self, block: &[Stmt], label: Option<Label>, mut held: Held) {
        for (index, statement) in block.iter().enumerate() {
            let after = if index + 1 == block.len() { label } else { None };
            let rewritten = match statement {
                Stmt::For(counter, body) if self.replace_counted(counter, body, after, &held) => None,
                Stmt::Loop(body) if self.attempt(|finder| finder.lines(None, body, after, &held)) => None,
                Stmt::For(counter, body) => Some(Stmt::For(*counter, self.inner(body, None, Held::new()))),
                Stmt::Loop(body) => Some(Stmt::Loop(self.inner(body, None, Held::new()))),
                Stmt::Block(label, body) => {
                    Some(Stmt::Block(*label, self.inner(body, Some(*label), held.clone())))
                }
                Stmt::If(condition, then, otherwise) => {
                    let [then, otherwise] = [then, otherwise].map(|arm| self.inner(arm, after, held.clone()));
                    Some(Stmt::If(*condition, then, otherwise))
                }
                other => Some(other.clone()),
            };
            if let Some(rewritten) = rewritten {
                self.code.push(rewritten);
            }
            choices::follow(&mut held, statement);
        }
    }

    fn inner(&mut self, block: &[Stmt], label: Option<Label>, held: Held) -> Vec<Stmt> {
        let outer = self.code.switch(Vec::new());
        self.block(block, label, held);
        self.code.switch(outer)
    }

    /// Writes something faster in place of a counted loop, if there is such a thing.
    fn replace_counted(
        &mut self,
        counter: &Counter,
        body: &[Stmt],
        after: Option<Label>,
        held: &Held,
    ) -> bool {
        self.attempt(|finder| finder.lines(Some(counter), body, after, held))
            || self.attempt(|finder| finder.lines_by_residues(counter, body, held))
            || self.attempt(|finder| divisors::rewrite(&mut finder.code, counter, body))
    }

    /// Keeps what `write` writes only if it succeeds. Returns whether it did.
    fn attempt(&mut self, write: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let sites = self.sites;
        let outer = self.code.switch(Vec::new());
        let succeeded = write(self).is_some() && self.sites <= MOST_SITES;
        let written = self.code.switch(outer);
        if succeeded {
            self.code.extend(written);
        } else {
            self.sites = sites;
        }
        succeeded
    }

    fn lines(
        &mut self,
        counter: Option<&Counter>,
        body: &[Stmt],
        after: Option<Label>,
        held: &Held,
    ) -> Option<()> {
        Rewriter::new(&mut self.code, &mut self.sites, &self.bounds, after).rewrite(counter, body, held)
    }

    fn lines_by_residues(&mut self, counter: &Counter, body: &[Stmt], held: &Held) -> Option<()> {
        let modulus = progression::modulus(body)?;
        for residue in 0..modulus {
            let class = progression::class_of(counter, residue, modulus, &mut self.code);
            // Without a label after it, a loop with a `break` is refused.
            self.lines(Some(&class), body, None, held)?;
        }
        Some(())
    }
}
