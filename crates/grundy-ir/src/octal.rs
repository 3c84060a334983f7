//! Proves that rules are those of a take-and-break game, for every heap.
//!
//! The code is run on the symbol n = 2m + r, for each parity r, with every value affine in m. Each
//! comparison then has one result for all large m, and says from which m on. A loop of about n steps is run
//! one step at a time near its ends, and once for its middle, with its step as a second symbol. That gives
//! the moves of every large heap. The small heaps that are left are run one by one.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

use grundy_lang::arith::{Binary, Unary};

use crate::{Counter, Label, Op, Operand, Program, Stmt, visit};

const MOST_STEPS: u32 = 20_000_000;
const MOST_SYMBOLIC_STEPS: u32 = 300_000;
const LARGEST_SMALL_HEAP: i64 = 1_000_000;
/// The most words of constants.
const MOST_DATA: usize = 10_000;
/// The steps to take singly at each end of a loop.
const MARGINS: [i64; 2] = [8, 80];

/// For 0, 1 and 2: the numbers of stones whose taking may leave so many heaps.
pub type Takes = [BTreeSet<u64>; 3];

pub(crate) fn recognise(program: &Program) -> Option<Takes> {
    if program.moves.parameters != 1 || program.data.len() > MOST_DATA {
        return None;
    }
    MARGINS.into_iter().find_map(|margin| recognise_with_margin(program, margin))
}

fn recognise_with_margin(program: &Program, margin: i64) -> Option<Takes> {
    let mut run = Run::new(program, margin);
    let mut takes = run.large_heaps(Form { m: 2, step: 0, constant: 0 })?;
    if run.large_heaps(Form { m: 2, step: 0, constant: 1 })? != takes {
        return None;
    }
    let largest_take = takes.iter().flatten().copied().max().unwrap_or(0) as i64;
    let last = run.least_m.saturating_mul(2).max(largest_take).saturating_add(4);
    let fewest_moves = || takes.iter().flatten().map(|&take| last as u64 - take).sum::<u64>();
    if last > LARGEST_SMALL_HEAP || fewest_moves() > u64::from(MOST_STEPS) / 4 {
        return None;
    }
    run.steps = MOST_STEPS;
    for heap in 0..=last {
        let mut moves = run.small_heap(heap)?;
        if moves.remove(&Vec::new()) {
            if heap == 0 {
                return None;
            }
            takes[0].insert(heap as u64);
        }
        let rests = |heaps: usize| takes[heaps].range(..heap as u64).map(|&take| heap - take as i64);
        let splits = rests(2).flat_map(|rest| (1..=rest / 2).map(move |small| vec![small, rest - small]));
        let expected = rests(1).map(|rest| vec![rest]).chain(splits).collect();
        if moves != expected {
            return None;
        }
    }
    Some(takes)
}

/// So many times m, so many times the step of a loop, and a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Form {
    m: i64,
    step: i64,
    constant: i64,
}

impl From<i64> for Form {
    fn from(constant: i64) -> Self {
        Self { m: 0, step: 0, constant }
    }
}

impl Form {
    fn known(self) -> Option<i64> {
        if self.m == 0 && self.step == 0 { Some(self.constant) } else { None }
    }

    /// This form plus `factor` times `other`.
    fn plus(self, factor: i64, other: impl Into<Self>) -> Option<Self> {
        let other = other.into();
        let sum = |a: i64, b: i64| a.checked_add(b.checked_mul(factor)?);
        Some(Self {
            m: sum(self.m, other.m)?,
            step: sum(self.step, other.step)?,
            constant: sum(self.constant, other.constant)?,
        })
    }

    fn divided(self, by: i64) -> Option<Self> {
        let is_exact = by > 0 && self.m % by == 0 && self.step % by == 0;
        if !is_exact {
            return None;
        }
        Some(Self { m: self.m / by, step: self.step / by, constant: self.constant.div_euclid(by) })
    }
}

struct Run<'p> {
    program: &'p Program,
    margin: i64,
    steps: u32,
    /// Every comparison so far holds from this m on.
    least_m: i64,
    temps: Vec<Option<Form>>,
    /// One that the middle of a loop may have changed is unknown.
    slots: Vec<Option<Form>>,
    heap: Vec<Form>,
    /// In the middle of a loop: its first and last step.
    middle: Option<[Form; 2]>,
    parts: Vec<Form>,
    /// The least and the greatest value of each part of each move, without the empty ones, and their sum.
    moves: Vec<(Vec<[Form; 2]>, Form)>,
}

/// How a block ends.
#[derive(PartialEq, Eq)]
enum End {
    Reached,
    Exit(Label),
    Return,
}

impl<'p> Run<'p> {
    fn new(program: &'p Program, margin: i64) -> Self {
        let heap = program.data.iter().map(|&word| word.into()).collect();
        Self {
            program,
            margin,
            steps: MOST_SYMBOLIC_STEPS,
            least_m: 0,
            temps: Vec::new(),
            slots: Vec::new(),
            heap,
            middle: None,
            parts: Vec::new(),
            moves: Vec::new(),
        }
    }

    fn run(&mut self, heap: Form) -> Option<Vec<(Vec<[Form; 2]>, Form)>> {
        let function = &self.program.moves;
        self.temps = vec![None; function.temps];
        self.slots = vec![Some(0.into()); function.slots];
        self.temps[0] = Some(heap);
        self.heap.truncate(self.program.data.len());
        self.block(&function.body)?;
        Some(std::mem::take(&mut self.moves))
    }

    fn small_heap(&mut self, heap: i64) -> Option<BTreeSet<Vec<i64>>> {
        let sorted = |(parts, _): (Vec<[Form; 2]>, _)| {
            let mut parts: Vec<_> = parts.iter().map(|part| part[0].constant).collect();
            parts.sort_unstable();
            parts
        };
        Some(self.run(heap.into())?.into_iter().map(sorted).collect())
    }

    fn large_heaps(&mut self, heap: Form) -> Option<Takes> {
        let mut takes = Takes::default();
        let mut splits = Vec::new();
        for (parts, sum) in self.run(heap)? {
            let take = u64::try_from(heap.plus(-1, sum)?.known()?).ok()?;
            if take == 0 && parts.len() != 2 {
                return None;
            }
            takes.get_mut(parts.len())?.insert(take);
            if parts.len() == 2 {
                splits.extend(parts.iter().map(|&part| (take, part)));
            }
        }
        // Each size up to half of what is left must be that of a part.
        for &take in &takes[2] {
            let mut next = Form::from(1);
            let half = heap.plus(-1, take as i64)?.divided(2)?;
            while self.compare(next, half)? != Greater {
                let mut covers = |&&(other, [least, most]): &&(u64, [Form; 2])| {
                    other == take
                        && self.compare(least, next).is_some_and(Ordering::is_le)
                        && self.compare(next, most).is_some_and(Ordering::is_le)
                };
                let (_, [_, most]) = splits.iter().find(&mut covers)?;
                next = most.plus(1, 1)?;
            }
        }
        Some(takes)
    }

    /// The least and the greatest value of a form in the middle of a loop.
    fn ends(&self, form: Form) -> Option<[Form; 2]> {
        if form.step == 0 {
            return Some([form; 2]);
        }
        let [first, last] = self.middle?;
        let at = |step| Form { step: 0, ..form }.plus(form.step, step);
        Some(if form.step > 0 { [at(first)?, at(last)?] } else { [at(last)?, at(first)?] })
    }

    /// The order of two values, if it is the same for all large m and at every step.
    fn compare(&mut self, a: Form, b: Form) -> Option<Ordering> {
        let [least, most] = self.ends(a.plus(-1, b)?)?.map(|Form { m, constant, .. }| {
            if m != 0 && m.signum() != constant.signum() {
                self.least_m =
                    self.least_m.max((constant.saturating_abs() / m.saturating_abs()).saturating_add(1));
            }
            m.cmp(&0).then(constant.cmp(&0))
        });
        if least == most { Some(least) } else { None }
    }

    fn read(&self, operand: Operand) -> Option<Form> {
        match operand {
            Operand::Const(constant) => Some(constant.into()),
            Operand::Temp(temp) => self.temps[temp.0],
        }
    }

    fn holds(&mut self, operand: Operand) -> Option<bool> {
        self.compare(self.read(operand)?, 0.into()).map(Ordering::is_ne)
    }

    fn block(&mut self, block: &[Stmt]) -> Option<End> {
        self.steps = self.steps.checked_sub(1 + block.len() as u32)?;
        for statement in block {
            let mut end = End::Reached;
            match statement {
                Stmt::Let(temp, Op::Get(slot)) => self.temps[temp.0] = self.slots[slot.0],
                Stmt::Let(temp, op) => self.temps[temp.0] = Some(self.operation(*op)?),
                Stmt::Set(slot, value) => self.slots[slot.0] = self.read(*value),
                Stmt::Require(condition) => {
                    if !self.holds(*condition)? {
                        return None;
                    }
                }
                Stmt::If(condition, then, otherwise) => {
                    let taken = if self.holds(*condition)? { then } else { otherwise };
                    end = self.block(taken)?;
                }
                Stmt::Block(label, body) => {
                    end = self.block(body)?;
                    if end == End::Exit(*label) {
                        end = End::Reached;
                    }
                }
                Stmt::Exit(label) => end = End::Exit(*label),
                Stmt::Return(_) => end = End::Return,
                Stmt::Loop(body) => {
                    while end == End::Reached {
                        end = self.block(body)?;
                    }
                }
                Stmt::For(counter, body) => end = self.counted(counter, body)?,
                Stmt::Move(part) | Stmt::Part(part) => self.parts.push(self.read(part[0])?),
                Stmt::EndSum => {}
                Stmt::GiveUp | Stmt::Call { .. } | Stmt::Line(_) | Stmt::Stretch(_) => return None,
            }
            if let Stmt::Move(_) | Stmt::EndSum = statement {
                self.finish_move()?;
            }
            if end != End::Reached {
                return Some(end);
            }
        }
        Some(End::Reached)
    }

    fn finish_move(&mut self) -> Option<()> {
        let mut parts = Vec::new();
        let mut sum = Form::from(0);
        for part in std::mem::take(&mut self.parts) {
            match self.compare(part, 0.into())? {
                // Only a part that takes every size between its ends is known by them.
                Greater if part.step.abs() <= 1 => parts.push(self.ends(part)?),
                Equal => {}
                _ => return None,
            }
            sum = sum.plus(1, part)?;
        }
        self.moves.push((parts, sum));
        Some(())
    }

    fn counted(&mut self, counter: &Counter, body: &[Stmt]) -> Option<End> {
        let start = self.read(counter.start)?;
        let stride = self.read(counter.step)?.known()?;
        let count = self.read(counter.count)?;
        let steps = |run: &mut Self, first: Form, count: i64| {
            for offset in 0..count {
                run.temps[counter.value.0] = Some(start.plus(stride, first.plus(1, offset)?)?);
                if let end @ (End::Exit(_) | End::Return) = run.block(body)? {
                    return Some(end);
                }
            }
            Some(End::Reached)
        };
        if let Some(count) = count.known() {
            return steps(self, 0.into(), count);
        }
        if self.middle.is_some() {
            return None;
        }
        if self.compare(count, 0.into())? == Less {
            return Some(End::Reached);
        }
        let margin = self.margin;
        let tail = count.plus(-1, self.margin)?;
        if self.compare(tail, (margin + 1).into())? != Greater {
            return None;
        }
        if let end @ (End::Exit(_) | End::Return) = steps(self, 0.into(), margin)? {
            return Some(end);
        }
        // The middle stands for many steps, so no sum may be open on either side of it.
        if !self.parts.is_empty() {
            return None;
        }
        self.middle = Some([margin.into(), tail.plus(-1, 1)?]);
        self.forget_slots(body);
        let end = steps(self, Form { m: 0, step: 1, constant: 0 }, 1)?;
        if end != End::Reached || !self.parts.is_empty() {
            return None;
        }
        self.forget_slots(body);
        self.middle = None;
        steps(self, tail, margin)
    }

    /// Makes each slot unknown that a block sets.
    fn forget_slots(&mut self, block: &[Stmt]) {
        visit(block, &mut |statement| {
            if let Stmt::Set(slot, _) = statement {
                self.slots[slot.0] = None;
            }
        });
    }

    fn operation(&mut self, op: Op) -> Option<Form> {
        let address = |run: &Self, operand| usize::try_from(run.read(operand)?.known()?).ok();
        match op {
            Op::Binary(operator, a, b) => self.binary(operator, self.read(a)?, self.read(b)?),
            Op::Unary(Unary::Abs, a) => {
                self.binary(Binary::Max, self.read(a)?, Form::from(0).plus(-1, self.read(a)?)?)
            }
            Op::Unary(operator, a) => operator.apply(self.read(a)?.known()?).ok().map(Form::from),
            Op::Compare(comparison, a, b) => {
                Some(i64::from(comparison.holds(self.compare(self.read(a)?, self.read(b)?)?)).into())
            }
            Op::Select(condition, a, b) => {
                self.holds(condition).and_then(|holds| self.read(if holds { a } else { b }))
            }
            Op::Load(at) => self.heap.get(address(self, at)?).copied(),
            Op::Push { at, len, word } => {
                let mut at = address(self, at)?;
                let len = address(self, len)?;
                if len == 0 || at + len != self.heap.len() {
                    let items = self.heap.get(at..at + len).unwrap_or_default().to_vec();
                    at = self.heap.len();
                    self.steps = self.steps.checked_sub(len as u32)?;
                    self.heap.extend(items);
                }
                self.heap.push(self.read(word)?);
                Some((at as i64).into())
            }
            Op::Get(_) | Op::PowMod(..) | Op::Float(..) | Op::Extend { .. } | Op::Sort { .. } => None,
        }
    }

    fn binary(&mut self, operator: Binary, a: Form, b: Form) -> Option<Form> {
        match (operator, a.known(), b.known()) {
            (_, Some(a), Some(b)) => operator.apply(a, b).ok().map(Form::from),
            (Binary::Add, ..) => a.plus(1, b),
            (Binary::Sub, ..) => a.plus(-1, b),
            (Binary::Mul, Some(factor), _) => Form::from(0).plus(factor, b),
            (Binary::Mul, _, Some(factor)) => Form::from(0).plus(factor, a),
            (Binary::Div, _, Some(-1)) => Form::from(0).plus(-1, a),
            (Binary::Div, _, Some(by)) => a.divided(by),
            (Binary::Shr, _, Some(1)) => a.divided(2),
            (Binary::Mod, _, Some(by)) => a.plus(-by.max(0), a.divided(by)?),
            (Binary::And, _, Some(1)) => a.plus(-2, a.divided(2)?),
            (Binary::Min, ..) => Some(if self.compare(a, b)? == Less { a } else { b }),
            (Binary::Max, ..) => Some(if self.compare(a, b)? == Less { b } else { a }),
            _ => None,
        }
    }
}
