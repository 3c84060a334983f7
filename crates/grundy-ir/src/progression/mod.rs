//! Replaces one loop by straight code that reports its moves as [`Line`]s.
//!
//! On turn `i` of a suitable loop, every value is `base + slope * i` with a constant slope. So the
//! positions of each `yield` lie on a line, and each comparison holds on a run of turns: a guard
//! narrows the run, and a `break` cuts it short. A minimum or a choice splits the run into cases, in each of
//! which it is affine. A loop with anything else in it is left alone.

mod forms;
mod residues;
mod steps;

use forms::{Affine, Case, Cases, Form, Forms, Reading};
use grundy_lang::arith::{Binary, Comparison};
use hashbrown::HashMap;
pub(crate) use residues::{class_of, modulus};

use crate::Operand::{self, Const};
use crate::bounds::Bounds;
use crate::{Builder, Counter, Label, Line, LineOf, Slot, Stmt, contains};

/// The most runs that one loop is taken apart into.
const MOST_RUNS: usize = 200;
/// An inner loop of at most so many turns may change places with the loop around it.
const LONGEST_INTERCHANGED: i128 = 64;

/// The turns `from..to`.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: Operand,
    to: Operand,
}

/// Which turns of the loop come to the statements being read.
#[derive(Clone, Copy, PartialEq)]
enum Turns {
    Every,
    /// Every turn comes to them, but the turns are read in several runs.
    EveryByCases,
    Some,
}

/// What the statements being read may still do.
#[derive(Clone, Copy)]
struct Reach {
    /// An exit to this label ends the turn.
    next_turn: Option<Label>,
    turns: Turns,
}

/// One side of an `if`: when it is taken, if that can be said, and its statements.
type Arm<'s> = (Option<Cases>, &'s [Stmt]);

pub(super) struct Rewriter<'a> {
    code: &'a mut Builder,
    sites: &'a mut usize,
    bounds: &'a Bounds,
    /// An exit to this label ends the loop.
    after_loop: Option<Label>,
    forms: Forms,
    /// The most turns that the loop can have.
    longest: i128,
    runs: usize,
    /// The loop has no counter, so its run is as long as can be until a `break` cuts it.
    uncounted: bool,
    /// The turn has had an effect, so it is too late for a `break`.
    moved: bool,
}

fn listed(block: &[Stmt]) -> Vec<&Stmt> {
    block.iter().collect()
}

impl<'a> Rewriter<'a> {
    pub fn new(
        code: &'a mut Builder,
        sites: &'a mut usize,
        bounds: &'a Bounds,
        after_loop: Option<Label>,
    ) -> Self {
        Self {
            code,
            sites,
            bounds,
            after_loop,
            forms: Forms::default(),
            longest: i128::MAX,
            runs: 0,
            uncounted: false,
            moved: false,
        }
    }

    /// Writes the replacement of a loop, which is endless if it has no counter. `held` has the values
    /// that slots are known to hold on entry. After `None`, what was written must be thrown away.
    pub fn rewrite(
        mut self,
        counter: Option<&Counter>,
        body: &[Stmt],
        held: &HashMap<Slot, Operand>,
    ) -> Option<()> {
        if !contains(body, |statement| matches!(statement, Stmt::Move(_) | Stmt::EndSum)) {
            return None;
        }
        for (slot, slope) in steps::of(body)? {
            let base = held.get(&slot).copied().unwrap_or_else(|| self.code.get(slot));
            self.forms.stepped.push((slot, Affine { base, slope }));
        }
        let mut run = Run { from: Const(0), to: Const(i64::MAX) };
        self.uncounted = counter.is_none();
        if let Some(counter) = counter {
            let Const(slope) = counter.step else { return None };
            self.forms.define(counter.value, Form::Affine(Affine { base: counter.start, slope }));
            self.longest = self.bounds.get(counter.count).high;
            run.to = counter.count;
            self.leave_after(run.to);
        }
        self.within(run, &listed(body), Reach { next_turn: None, turns: Turns::Every })
    }

    /// Sets the stepped slots to their values after so many turns.
    fn leave_after(&mut self, turns: Operand) {
        for (slot, value) in self.forms.stepped.clone() {
            let turns = self.code.binary(Binary::Max, turns, Const(0));
            let last = value.at(turns, self.code);
            self.code.push(Stmt::Set(slot, last));
        }
    }

    /// Writes the statements for a run of turns, to be skipped if the run is empty.
    fn within(&mut self, run: Run, statements: &[&Stmt], reach: Reach) -> Option<()> {
        self.runs += 1;
        if self.runs > MOST_RUNS {
            return None;
        }
        let some = self.code.compare(Comparison::Lt, run.from, run.to);
        let inner = self.apart(run, statements, reach)?;
        self.code.push(Stmt::If(some, inner, Vec::new()));
        Some(())
    }

    /// The statements for a run, as a block of their own.
    fn apart(&mut self, run: Run, statements: &[&Stmt], reach: Reach) -> Option<Vec<Stmt>> {
        let forms = self.forms.clone();
        let outer = self.code.switch(Vec::new());
        let written = self.statements(run, statements, reach);
        let inner = self.code.switch(outer);
        self.forms = forms;
        written.map(|()| inner)
    }

    fn statements(&mut self, run: Run, statements: &[&Stmt], reach: Reach) -> Option<()> {
        let mut parts = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            let rest = &statements[index + 1..];
            match statement {
                Stmt::Let(temp, op) => match self.forms.read(*op, self.code)? {
                    Reading::Form(form) => self.forms.define(*temp, form),
                    Reading::ByCases(choices) if parts.is_empty() => {
                        return self.by_cases(run, choices, &statements[index..], reach);
                    }
                    Reading::ByCases(_) => return None,
                },
                Stmt::Part(position) => parts.push(position),
                Stmt::EndSum => self.sum(run, &std::mem::take(&mut parts))?,
                _ if !parts.is_empty() => return None,
                // `steps` has accounted for it.
                Stmt::Set(..) if reach.turns != Turns::Some => self.moved = true,
                Stmt::Require(condition) => self.code.require(self.forms.invariant(*condition)?),
                Stmt::Move(position) => self.line(run, position, LineOf::Options)?,
                Stmt::Exit(label) if Some(*label) == reach.next_turn => break,
                Stmt::Block(label, body) if rest.is_empty() => {
                    return self.statements(run, &listed(body), Reach { next_turn: Some(*label), ..reach });
                }
                Stmt::For(counter, body) => self.inner_loop(run, counter, body)?,
                Stmt::If(condition, then, otherwise) => {
                    let [when_true, when_false] = self.forms.test(*condition, self.code)?;
                    let arms = [(when_true, &then[..]), (when_false, &otherwise[..])];
                    if let Some(leaving) =
                        arms.iter().position(|arm| matches!(arm.1.last(), Some(Stmt::Exit(_))))
                    {
                        return self.leaving_arm(run, &arms[leaving], &arms[1 - leaving], rest, reach);
                    }
                    for arm in &arms {
                        self.arm(run, arm, None)?;
                    }
                }
                _ => return None,
            }
        }
        if !parts.is_empty() {
            return None;
        }
        self.check_overflow(run)
    }

    /// Reads the statements again for each choice, on the turns that make it.
    fn by_cases(
        &mut self,
        run: Run,
        choices: [(Cases, forms::Fact); 2],
        statements: &[&Stmt],
        reach: Reach,
    ) -> Option<()> {
        self.check_overflow(run)?;
        let turns = if reach.turns == Turns::Some { Turns::Some } else { Turns::EveryByCases };
        for (cases, fact) in choices {
            self.forms.facts.push(fact);
            self.in_each(run, &cases, statements, Reach { turns, ..reach })?;
            self.forms.facts.pop();
        }
        Some(())
    }

    /// Cases may overlap, since an option that is reported twice changes nothing.
    fn in_each(&mut self, run: Run, cases: &Cases, statements: &[&Stmt], reach: Reach) -> Option<()> {
        for case in cases {
            let narrowed = self.narrow(run, case)?;
            self.within(narrowed, statements, reach)?;
        }
        Some(())
    }

    /// A short loop inside a long one. It stays a loop, with the lines of the long one inside it.
    fn inner_loop(&mut self, run: Run, counter: &Counter, body: &[Stmt]) -> Option<()> {
        let longest = self.bounds.get(counter.count).high;
        if longest > LONGEST_INTERCHANGED || longest >= self.longest {
            return None;
        }
        self.check_overflow(run)?;
        let start = self.forms.affine(counter.start)?;
        let step = self.forms.invariant(counter.step)?;
        let count = self.forms.invariant(counter.count)?;
        let value = self.code.temp();
        self.forms.define(counter.value, Form::Affine(Affine { base: Operand::Temp(value), ..start }));
        let inner = self.apart(run, &listed(body), Reach { next_turn: None, turns: Turns::Some })?;
        self.code.push(Stmt::For(Counter { value, start: start.base, step, count }, inner));
        Some(())
    }

    fn arm(&mut self, run: Run, (cases, body): &Arm, next_turn: Option<Label>) -> Option<()> {
        self.check_overflow(run)?;
        if body.iter().all(|statement| matches!(statement, Stmt::Exit(label) if Some(*label) == next_turn)) {
            return Some(());
        }
        self.in_each(run, cases.as_ref()?, &listed(body), Reach { next_turn, turns: Turns::Some })
    }

    /// An `if` with an arm that ends in `break` or `continue`. `rest` follows the other arm only.
    fn leaving_arm(
        &mut self,
        run: Run,
        leaving: &Arm,
        (staying, body): &Arm,
        rest: &[&Stmt],
        reach: Reach,
    ) -> Option<()> {
        let rest: Vec<&Stmt> = body.iter().chain(rest.iter().copied()).collect();
        let staying = staying.as_ref()?;
        let may_break = reach.turns == Turns::Every && !self.moved;
        match (leaving.1, &staying[..]) {
            ([Stmt::Exit(label)], [case]) if Some(*label) == self.after_loop && may_break => {
                let narrowed = self.narrow(run, case)?;
                // The loop ends on the first turn that does not stay, which may be the first of all.
                let at_once = self.code.compare(Comparison::Gt, narrowed.from, Const(0));
                let run = Run { to: self.code.select(at_once, Const(0), narrowed.to), ..run };
                self.leave_after(run.to);
                self.check_overflow(run)?;
                self.within(run, &rest, reach)
            }
            // A `continue` would skip the steps.
            _ if !self.forms.stepped.is_empty() => None,
            _ => {
                self.arm(run, leaving, reach.next_turn)?;
                self.in_each(run, staying, &rest, Reach { turns: Turns::Some, ..reach })
            }
        }
    }

    /// The part of a run on which a case holds.
    fn narrow(&mut self, mut run: Run, case: &Case) -> Option<Run> {
        for &Affine { base, slope } in case {
            let turns = self.code.binary(Binary::Div, base, Const(slope.checked_abs()?.max(1)));
            if slope > 0 {
                let from = self.code.binary(Binary::Sub, Const(0), turns);
                run.from = self.code.binary(Binary::Max, run.from, from);
            } else if slope < 0 {
                let to = self.code.binary(Binary::Add, turns, Const(1));
                run.to = self.code.binary(Binary::Min, run.to, to);
            } else {
                let holds = self.code.compare(Comparison::Ge, base, Const(0));
                run.to = self.code.select(holds, run.to, Const(0));
            }
        }
        Some(run)
    }

    /// Writes a move to a sum of at most two parts.
    fn sum(&mut self, run: Run, parts: &[&Vec<Operand>]) -> Option<()> {
        self.moved = true;
        match parts {
            [] => self.code.push(Stmt::EndSum),
            [only] => self.line(run, only, LineOf::Options)?,
            [first, second] => {
                self.line(run, first, LineOf::Parts)?;
                self.line(run, second, LineOf::Parts)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn line(&mut self, run: Run, position: &[Operand], of: LineOf) -> Option<()> {
        let position =
            position.iter().map(|&coordinate| self.forms.affine(coordinate)).collect::<Option<Vec<_>>>()?;
        let first = position.iter().map(|value| value.at(run.from, self.code)).collect();
        self.moved = true;
        if of == LineOf::Options && position.iter().all(|value| value.slope == 0) {
            self.code.push(Stmt::Move(first));
            return Some(());
        }
        let last_turn = self.code.binary(Binary::Sub, run.to, Const(1));
        let last = position.iter().map(|value| value.at(last_turn, self.code)).collect();
        let count = self.code.binary(Binary::Sub, run.to, run.from);
        let direction = position.iter().map(|value| value.slope).collect();
        self.code.push(Stmt::Line(Line { site: *self.sites, of, first, last, count, direction }));
        *self.sites += 1;
        Some(())
    }

    /// A value that is within 64 bits at both ends of a run is so all along it.
    fn check_overflow(&mut self, run: Run) -> Option<()> {
        if std::mem::take(&mut self.uncounted) {
            if run.to == Const(i64::MAX) {
                return None;
            }
            let ends = self.code.compare(Comparison::Lt, run.to, Const(i64::MAX));
            self.code.require(ends);
        }
        for value in std::mem::take(&mut self.forms.unchecked) {
            value.at(run.to, self.code);
        }
        Some(())
    }
}
