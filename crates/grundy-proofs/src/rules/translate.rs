//! Running integer code on terms: everything but its loops.

use grundy_base::{DigitOrder, Meter, Numeration};
use grundy_ir::{Label, Op, Operand, Program, Stmt};
use grundy_lang::arith::Unary;

use super::heap::Heap;
use super::{Move, Part, Rules};
use crate::automata::System;
use crate::logic::{Decider, Formula, Fresh, Int, Term};
use crate::obstacle::{Attempt, Nonlinear, Obstacle};
use crate::path::{Path, Side};

const MOST_MOVES: usize = 2_000;
const STEPS_PER_STATEMENT: u64 = 2_000;

pub(super) fn run(program: &Program, arguments: &[Term], meter: &Meter) -> Attempt<Rules> {
    let mut temps: Vec<_> = arguments.iter().cloned().map(Some).collect();
    temps.resize(program.moves.temps, None);
    let system = System { numeration: Numeration::BINARY, order: DigitOrder::FirstDigitFirst };
    let mut translator = Translator {
        temps,
        heap: Heap::new(&program.data),
        effects: Effects::default(),
        context: true.into(),
        fresh: Fresh::default(),
        decider: Decider::new(system, meter),
    };
    let mut path = Path { reach: true.into(), values: vec![Term::default(); program.moves.slots] };
    translator.block(&program.moves.body, &mut path)?;
    let Effects { moves, failures, .. } = translator.effects;
    Ok(Rules { moves, fails: Formula::any(failures), fresh: translator.fresh })
}

pub(super) struct Translator<'p> {
    /// A temp has no term before it is defined, or after the loop that defines it.
    pub temps: Vec<Option<Term>>,
    pub heap: Heap<'p>,
    pub effects: Effects,
    /// Where the turn of the innermost loop is reached. The reach of a path is within that.
    pub context: Formula,
    pub fresh: Fresh,
    /// For the bounds of loops.
    pub decider: Decider,
}

/// What the code so far has done, besides setting slots.
#[derive(Default)]
pub(super) struct Effects {
    pub moves: Vec<Move>,
    /// The parts of the sum that is being reported.
    pub parts: Vec<Part>,
    pub failures: Vec<Formula>,
    /// The paths that wait for the end of a block.
    pub exits: Vec<(Label, Path)>,
}

impl Translator<'_> {
    pub fn block(&mut self, block: &[Stmt], path: &mut Path) -> Attempt<()> {
        for statement in block {
            if path.is_dead() {
                break;
            }
            self.decider.kernel.spend(STEPS_PER_STATEMENT)?;
            self.statement(statement, path)?;
            path.require_small()?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt, path: &mut Path) -> Attempt<()> {
        match statement {
            Stmt::Let(temp, op) => {
                let value = self.op(*op, path)?;
                if value.facts().is_too_large() {
                    return Err(Obstacle::TooLarge.into());
                }
                self.temps[temp.0] = Some(value);
            }
            Stmt::Set(slot, value) => path.values[slot.0] = self.term(*value)?,
            Stmt::Require(condition) => self.fail_if(self.term(*condition)?.equals(0), path),
            Stmt::GiveUp => self.fail_if(true.into(), &path.leave()),
            Stmt::If(condition, then, otherwise) => {
                path.branch(&self.term(*condition)?.is_nonzero(), |side, path| {
                    self.block(if side == Side::Then { then } else { otherwise }, path)
                })?;
            }
            Stmt::Block(label, body) => self.labelled(*label, body, path)?,
            Stmt::Exit(label) => self.effects.exits.push((*label, path.leave())),
            Stmt::Loop(body) => self.endless_loop(body, path)?,
            Stmt::For(counter, body) => self.counted_loop(counter, body, path)?,
            Stmt::Move(position) => {
                self.part(position, path)?;
                self.end_sum(path)?;
            }
            Stmt::Part(position) => self.part(position, path)?,
            Stmt::EndSum => self.end_sum(path)?,
            Stmt::Call { .. } | Stmt::Return(_) => return Err(Obstacle::Recursion.into()),
            Stmt::Line(_) | Stmt::Stretch(_) => unreachable!("proofs read the code as it was lowered"),
        }
        Ok(())
    }

    fn labelled(&mut self, label: Label, body: &[Stmt], path: &mut Path) -> Attempt<()> {
        let entry = path.reach.clone();
        let earlier_exits = self.effects.exits.len();
        self.block(body, path)?;
        let exits = self.effects.exits.split_off(earlier_exits);
        let (own, outer): (Vec<_>, Vec<_>) = exits.into_iter().partition(|(to, _)| *to == label);
        for (_, exit) in own {
            *path = exit.joined(path.clone());
        }
        // Every run that went in has come out here, or else has failed and is of no interest.
        if outer.is_empty() && !path.is_dead() {
            path.reach = entry;
        }
        self.effects.exits.extend(outer);
        Ok(())
    }

    fn part(&mut self, position: &[Operand], path: &Path) -> Attempt<()> {
        let position = position.iter().map(|&at| self.term(at)).collect::<Result<_, _>>()?;
        self.effects.parts.push(Part { when: path.reach.clone(), position, run: None });
        Ok(())
    }

    fn end_sum(&mut self, path: &Path) -> Attempt<()> {
        let mut parts = std::mem::take(&mut self.effects.parts);
        for part in parts.iter_mut().filter(|part| part.when == path.reach) {
            part.when = true.into();
        }
        self.effects.moves.push(Move { locals: Vec::new(), guard: path.reach.clone(), parts });
        if self.effects.moves.len() > MOST_MOVES {
            return Err(Obstacle::TooLarge.into());
        }
        Ok(())
    }

    pub fn fail_if(&mut self, condition: Formula, path: &Path) {
        let failure = &path.reach & condition;
        if !failure.is_false() {
            self.effects.failures.push(failure);
        }
    }

    pub fn term(&self, operand: Operand) -> Result<Term, Obstacle> {
        match operand {
            Operand::Const(number) => Ok(Int::from(number).into()),
            Operand::Temp(temp) => self.temps[temp.0].clone().ok_or(Obstacle::Accumulator),
        }
    }

    fn op(&mut self, op: Op, path: &Path) -> Result<Term, Obstacle> {
        let operands: Vec<_> =
            op.operands().into_iter().map(|operand| self.term(operand)).collect::<Result<_, _>>()?;
        Ok(match (op, &operands[..]) {
            (Op::Get(slot), _) => path.values[slot.0].clone(),
            (Op::Binary(operator, ..), [a, b]) => {
                self.fail_if(Term::undefined(operator, a, b), path);
                Term::binary(operator, a, b)
            }
            (Op::Unary(operator, _), [a]) => {
                if operator == Unary::Isqrt {
                    self.fail_if(a.has_no_root(), path);
                }
                Term::unary(operator, a)
            }
            (Op::Compare(comparison, ..), [a, b]) => Term::flag(&a.compared(comparison, b)),
            (Op::Select(..), [condition, a, b]) => {
                Term::select(&condition.is_nonzero(), a.clone(), b.clone())
            }
            (Op::Load(_), [address]) => {
                let (word, is_missing) = self.heap.load(address)?;
                self.fail_if(is_missing, path);
                word
            }
            (Op::Push { .. }, [at, len, word]) => {
                self.heap.store([self.heap.words(at, len)?, vec![word.clone()]].concat())
            }
            (Op::Extend { .. }, [at, len, from, count]) => {
                self.heap.store([self.heap.words(at, len)?, self.heap.words(from, count)?].concat())
            }
            (Op::Sort { .. }, [at, len]) => self.heap.store(Term::sorted(self.heap.words(at, len)?)),
            (Op::Float(..), _) => return Err(Obstacle::Floats),
            _ => return Err(Obstacle::Nonlinear(Nonlinear::PowMod)),
        })
    }
}
