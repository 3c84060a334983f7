//! Replaces one loop by straight code that reports its moves as [`Line`]s.
//!
//! On turn `i` of a suitable loop, every value is `base + slope * i` with a constant slope. So the
//! positions of each `yield` lie on a line, and each comparison holds on a run of turns: a guard
//! narrows the run, and a `break` cuts it short. A loop with anything else in it is left alone.

use grundy_lang::arith::{Binary, Comparison};
use hashbrown::HashMap;

use crate::Operand::{self, Const};
use crate::{Builder, Counter, Label, Line, Op, Slot, Stmt, Temp, contains, visit};

/// `base + slope * turn`.
#[derive(Clone, Copy, Debug)]
struct Affine {
    base: Operand,
    slope: i64,
}

/// Values that are all at least zero exactly when some condition holds. `None` if there are none.
type Conditions = Option<Vec<Affine>>;

#[derive(Clone, Debug)]
enum Form {
    Affine(Affine),
    /// A flag that changes from turn to turn: when it is 1, and when it is 0.
    Test(Conditions, Conditions),
}

/// The turns `from..to`.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: Operand,
    to: Operand,
}

/// What the statements being read may still do.
#[derive(Clone, Copy)]
struct Reach {
    /// An exit to this label ends the turn.
    next_turn: Option<Label>,
    /// Nothing has narrowed the run, so these statements are part of every turn.
    every_turn: bool,
}

pub(super) struct Rewriter<'a> {
    code: &'a mut Builder,
    sites: &'a mut usize,
    /// An exit to this label ends the loop.
    after_loop: Option<Label>,
    forms: HashMap<Temp, Form>,
    /// The slots that the loop steps by a constant, as they are at the start of each turn.
    stepped: Vec<(Slot, Affine)>,
    /// Values that have not yet been checked for overflow at the far end of their run.
    unchecked: Vec<Affine>,
    /// The loop has no counter, so its run is as long as can be until a `break` cuts it.
    uncounted: bool,
    /// The turn has had an effect, so it is too late for a `break`.
    moved: bool,
}

impl<'a> Rewriter<'a> {
    pub fn new(code: &'a mut Builder, sites: &'a mut usize, after_loop: Option<Label>) -> Self {
        Self {
            code,
            sites,
            after_loop,
            forms: HashMap::new(),
            stepped: Vec::new(),
            unchecked: Vec::new(),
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
        if !contains(body, |statement| matches!(statement, Stmt::Move(_))) {
            return None;
        }
        for (slot, slope) in steps(body)? {
            let base = held.get(&slot).copied().unwrap_or_else(|| self.code.get(slot));
            self.stepped.push((slot, Affine { base, slope }));
        }
        let mut run = Run { from: Const(0), to: Const(i64::MAX) };
        self.uncounted = counter.is_none();
        if let Some(counter) = counter {
            let Const(slope) = counter.step else { return None };
            self.forms.insert(counter.value, Form::Affine(Affine { base: counter.start, slope }));
            run.to = counter.count;
            self.leave_after(run.to);
        }
        self.within(run, &body.iter().collect::<Vec<_>>(), Reach { next_turn: None, every_turn: true })
    }

    /// Sets the stepped slots to their values after so many turns.
    fn leave_after(&mut self, turns: Operand) {
        for (slot, value) in self.stepped.clone() {
            let turns = self.code.binary(Binary::Max, turns, Const(0));
            let last = self.at(value, turns);
            self.code.push(Stmt::Set(slot, last));
        }
    }

    /// Writes the statements for a run of turns, to be skipped if the run is empty.
    fn within(&mut self, run: Run, statements: &[&Stmt], reach: Reach) -> Option<()> {
        let some = self.code.compare(Comparison::Lt, run.from, run.to);
        let outer = self.code.switch(Vec::new());
        let written = self.statements(run, statements, reach);
        let inner = self.code.switch(outer);
        self.code.push(Stmt::If(some, inner, Vec::new()));
        written
    }

    fn statements(&mut self, run: Run, statements: &[&Stmt], reach: Reach) -> Option<()> {
        for (index, statement) in statements.iter().enumerate() {
            let rest = &statements[index + 1..];
            match statement {
                Stmt::Let(temp, op) => {
                    let form = self.form(*op)?;
                    self.forms.insert(*temp, form);
                }
                // `steps` has accounted for it.
                Stmt::Set(..) if reach.every_turn => self.moved = true,
                Stmt::Require(condition) => self.code.require(self.invariant(*condition)?),
                Stmt::Move(position) => self.line(run, position)?,
                Stmt::Exit(label) if Some(*label) == reach.next_turn => break,
                Stmt::Block(label, body) if rest.is_empty() && reach.every_turn => {
                    return self.statements(
                        run,
                        &body.iter().collect::<Vec<_>>(),
                        Reach { next_turn: Some(*label), ..reach },
                    );
                }
                Stmt::If(condition, then, otherwise) => {
                    let (when_true, when_false) = self.test(*condition)?;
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
        self.check_overflow(run);
        Some(())
    }

    fn arm(
        &mut self,
        run: Run,
        (conditions, body): &(Conditions, &[Stmt]),
        next_turn: Option<Label>,
    ) -> Option<()> {
        self.check_overflow(run);
        if body.iter().all(|statement| matches!(statement, Stmt::Exit(label) if Some(*label) == next_turn)) {
            return Some(());
        }
        let narrowed = self.narrow(run, conditions.as_ref()?)?;
        self.within(narrowed, &body.iter().collect::<Vec<_>>(), Reach { next_turn, every_turn: false })
    }

    /// An `if` with an arm that ends in `break` or `continue`. `rest` follows the other arm only.
    fn leaving_arm(
        &mut self,
        run: Run,
        leaving: &(Conditions, &[Stmt]),
        (staying, body): &(Conditions, &[Stmt]),
        rest: &[&Stmt],
        reach: Reach,
    ) -> Option<()> {
        let rest: Vec<&Stmt> = body.iter().chain(rest.iter().copied()).collect();
        let narrowed = self.narrow(run, staying.as_ref()?)?;
        match leaving.1 {
            [Stmt::Exit(label)] if Some(*label) == self.after_loop && reach.every_turn && !self.moved => {
                // The loop ends on the first turn that does not stay, which may be the first of all.
                let at_once = self.code.compare(Comparison::Gt, narrowed.from, Const(0));
                let run = Run { to: self.code.select(at_once, Const(0), narrowed.to), ..run };
                self.leave_after(run.to);
                self.check_overflow(run);
                self.within(run, &rest, reach)
            }
            _ => {
                self.arm(run, leaving, reach.next_turn)?;
                // A `continue` would skip the steps.
                if !self.stepped.is_empty() {
                    return None;
                }
                self.within(narrowed, &rest, Reach { every_turn: false, ..reach })
            }
        }
    }

    /// The part of a run on which all the values are at least zero.
    fn narrow(&mut self, mut run: Run, values: &[Affine]) -> Option<Run> {
        for &Affine { base, slope } in values {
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

    fn line(&mut self, run: Run, position: &[Operand]) -> Option<()> {
        let position =
            position.iter().map(|&coordinate| self.affine(coordinate)).collect::<Option<Vec<_>>>()?;
        let first = position.iter().map(|&value| self.at(value, run.from)).collect();
        self.moved = true;
        if position.iter().all(|value| value.slope == 0) {
            self.code.push(Stmt::Move(first));
            return Some(());
        }
        let last_turn = self.code.binary(Binary::Sub, run.to, Const(1));
        let last = position.iter().map(|&value| self.at(value, last_turn)).collect();
        let count = self.code.binary(Binary::Sub, run.to, run.from);
        let direction = position.iter().map(|value| value.slope).collect();
        self.code.push(Stmt::Line(Line { site: *self.sites, first, last, count, direction }));
        *self.sites += 1;
        Some(())
    }

    /// A value that is within 64 bits at both ends of a run is so all along it.
    fn check_overflow(&mut self, run: Run) {
        if std::mem::take(&mut self.uncounted) {
            let ends = self.code.compare(Comparison::Lt, run.to, Const(i64::MAX));
            self.code.require(ends);
        }
        for value in std::mem::take(&mut self.unchecked) {
            self.at(value, run.to);
        }
    }

    fn at(&mut self, value: Affine, turn: Operand) -> Operand {
        self.code.advance(value.base, Const(value.slope), turn)
    }

    fn affine(&self, operand: Operand) -> Option<Affine> {
        match operand {
            Operand::Temp(temp) if self.forms.contains_key(&temp) => match self.forms[&temp] {
                Form::Affine(value) => Some(value),
                Form::Test(..) => None,
            },
            base => Some(Affine { base, slope: 0 }),
        }
    }

    fn invariant(&self, operand: Operand) -> Option<Operand> {
        self.affine(operand).filter(|value| value.slope == 0).map(|value| value.base)
    }

    fn test(&mut self, operand: Operand) -> Option<(Conditions, Conditions)> {
        if let Operand::Temp(temp) = operand
            && let Some(Form::Test(when_true, when_false)) = self.forms.get(&temp)
        {
            return Some((when_true.clone(), when_false.clone()));
        }
        let flag = self.code.truth(self.invariant(operand)?);
        let [when_true, when_false] = [(flag, Const(1)), (Const(0), flag)]
            .map(|(a, b)| Some(vec![Affine { base: self.code.binary(Binary::Sub, a, b), slope: 0 }]));
        Some((when_true, when_false))
    }

    fn is_test(&self, operand: Operand) -> bool {
        self.affine(operand).is_none()
    }

    fn form(&mut self, op: Op) -> Option<Form> {
        if let Op::Get(slot) = op
            && let Some(&(_, value)) = self.stepped.iter().find(|(stepped, _)| *stepped == slot)
        {
            return Some(Form::Affine(value));
        }
        let changes = op.operands().into_iter().any(|operand| self.invariant(operand).is_none());
        if !changes && !op.writes_heap() {
            let op = op.map(|operand| self.invariant(operand).unwrap_or(operand));
            return Some(Form::Affine(Affine { base: self.code.op(op), slope: 0 }));
        }
        let both = |a: Conditions, b: Conditions| Some([a?, b?].concat());
        match op {
            Op::Compare(Comparison::Eq, flag, Const(0)) if self.is_test(flag) => {
                self.test(flag).map(|(when_true, when_false)| Form::Test(when_false, when_true))
            }
            Op::Compare(Comparison::Ne, flag, Const(0)) if self.is_test(flag) => {
                self.test(flag).map(|(when_true, when_false)| Form::Test(when_true, when_false))
            }
            Op::Compare(comparison, a, b) => self.comparison(comparison, self.affine(a)?, self.affine(b)?),
            Op::Binary(operator @ (Binary::And | Binary::Or), a, b) if self.is_test(a) || self.is_test(b) => {
                for other in [a, b].map(|operand| self.invariant(operand)).into_iter().flatten() {
                    // `flag & 2` is not `flag and 2`.
                    let flag = self.code.truth(other);
                    let is_flag = self.code.compare(Comparison::Eq, flag, other);
                    self.code.require(is_flag);
                }
                let a = self.test(a)?;
                let b = self.test(b)?;
                Some(if operator == Binary::And {
                    Form::Test(both(a.0, b.0), None)
                } else {
                    Form::Test(None, both(a.1, b.1))
                })
            }
            Op::Binary(operator, a, b) => {
                self.arithmetic(operator, self.affine(a)?, self.affine(b)?).map(Form::Affine)
            }
            _ => None,
        }
    }

    fn arithmetic(&mut self, operator: Binary, a: Affine, b: Affine) -> Option<Affine> {
        let slope = match (operator, a, b) {
            (Binary::Add | Binary::Sub, ..) => operator.apply(a.slope, b.slope),
            (Binary::Mul | Binary::Shl, value, Affine { base: Const(factor), slope: 0 })
            | (Binary::Mul, Affine { base: Const(factor), slope: 0 }, value) => {
                operator.apply(value.slope, factor)
            }
            (Binary::Min | Binary::Max, ..) if a.slope == b.slope => Ok(a.slope),
            _ => return None,
        };
        let value = Affine { base: self.code.binary(operator, a.base, b.base), slope: slope.ok()? };
        self.unchecked.push(value);
        Some(value)
    }

    fn comparison(&mut self, comparison: Comparison, a: Affine, b: Affine) -> Option<Form> {
        // `high - low - gap >= 0`.
        let mut exceeds = |high: Affine, low: Affine, gap| {
            let difference = self.code.binary(Binary::Sub, high.base, low.base);
            let base = self.code.binary(Binary::Sub, difference, Const(gap));
            Some(vec![Affine { base, slope: high.slope.checked_sub(low.slope)? }])
        };
        let (when_true, when_false) = match comparison {
            Comparison::Lt => (exceeds(b, a, 1), exceeds(a, b, 0)),
            Comparison::Le => (exceeds(b, a, 0), exceeds(a, b, 1)),
            Comparison::Gt => (exceeds(a, b, 1), exceeds(b, a, 0)),
            Comparison::Ge => (exceeds(a, b, 0), exceeds(b, a, 1)),
            Comparison::Eq | Comparison::Ne => return None,
        };
        Some(Form::Test(when_true, when_false))
    }
}

/// The constant that a loop's body adds to each slot that it sets. `None` if it sets one in any other
/// way, or twice, or reads it afterwards.
fn steps(body: &[Stmt]) -> Option<Vec<(Slot, i64)>> {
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
