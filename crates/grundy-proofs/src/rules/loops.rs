//! A loop becomes a quantifier over its turns, or else is unrolled.
//!
//! ```text
//! run the body once with unknown slots, to see how each turn changes them
//! a slot that gains a constant, or is multiplied by one, gets a formula in the turn
//! run the body again with those formulas
//! a turn happens if no earlier turn left the loop
//! ```

use grundy_ir::{Counter, Stmt, contains};
use grundy_lang::arith::Binary;

use super::translate::{Effects, Translator};
use super::{Part, Run};
use crate::automata::Count;
use crate::logic::{Facts, Formula, Int, Operation, Rewrite, Term, Var};
use crate::obstacle::{Attempt, Halt, Nonlinear, Obstacle};
use crate::path::{Path, Side};

/// A constant number of turns up to this is always unrolled, and any number up to the next if need be.
const FEW_TURNS: Int = 8;
const MOST_TURNS: Int = 64;

/// What one turn does to a slot.
#[derive(Clone, Copy)]
enum Change {
    Adds(Int),
    /// It multiplies the slot by `factor` and then adds `plus`.
    Scales {
        factor: u8,
        plus: Int,
    },
    /// It sets the slot without reading it.
    Overwrites,
    Accumulates,
}

/// What the variable of a loop stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    /// The number of turns before this one.
    Turns,
    /// This base, to the power of that number.
    Powers(u8),
}

/// The counter of a `for`, as terms.
struct Range {
    temp: usize,
    start: Term,
    step: Term,
    count: Term,
}

/// The body of a loop, run for any one turn.
struct Turn {
    variable: Var,
    clock: Clock,
    /// The values of the variable that are turns, if the loop is not left early.
    is_turn: Formula,
    effects: Effects,
    /// The slots after so many whole turns.
    slots: Vec<Term>,
    has_accumulator: bool,
}

impl Translator<'_> {
    pub(super) fn endless_loop(&mut self, body: &[Stmt], path: &mut Path) -> Attempt<()> {
        let turn = self.any_turn(None, body, path)?;
        if !turn.effects.parts.is_empty() {
            return Err(Obstacle::Lists.into());
        }
        let stops = self.quantify(turn, path);
        self.fail_if(!stops, &path.leave());
        Ok(())
    }

    pub(super) fn counted_loop(&mut self, counter: &Counter, body: &[Stmt], path: &mut Path) -> Attempt<()> {
        let [start, step, count] =
            [counter.start, counter.step, counter.count].map(|operand| self.term(operand));
        let range = Range { temp: counter.value.0, start: start?, step: step?, count: count? };
        if let Some(turns @ ..=FEW_TURNS) = range.count.as_constant() {
            return self.unroll(&range, turns, body, path);
        }
        let turn = match self.any_turn(Some(&range), body, path) {
            Err(Halt::Exhausted(exhausted)) => return Err(exhausted.into()),
            other => other,
        };
        if !turn.as_ref().is_ok_and(Turn::is_plain)
            && let Some(turns) = self.most_turns(&range.count, path)?
        {
            return self.unroll(&range, turns, body, path);
        }
        let turn = turn?;
        if !turn.effects.parts.is_empty() {
            let run = turn.as_run(&range.count).ok_or(Obstacle::Lists)?;
            self.effects.parts.push(Part { when: &path.reach & run.when, ..run });
        }
        let turns = range.count.max(&0.into());
        let last = match turn.clock {
            Clock::Turns => turns,
            Clock::Powers(base) => Term::binary(Binary::Pow, &Int::from(base).into(), &turns),
        };
        let mut at_the_end = Rewrite::substitution([(turn.variable, last)]);
        let slots = at_the_end.terms(&turn.slots);
        let stops = self.quantify(turn, path);
        *path = Path { reach: &path.reach & !stops, values: slots };
        Ok(())
    }

    /// A bound on the turns, if there is a small one.
    fn most_turns(&mut self, count: &Term, path: &Path) -> Attempt<Option<Int>> {
        if let Some(turns) = count.as_constant() {
            return Ok(Some(turns).filter(|&turns| turns <= MOST_TURNS));
        }
        let reached = &self.context & &path.reach;
        let mut may_pass = |turns: Int| match self.decider.is_possible(&(&reached & count.above(turns))) {
            Err(Halt::Obstacle(_)) => Ok(true),
            other => other,
        };
        if may_pass(MOST_TURNS)? {
            return Ok(None);
        }
        let mut turns = 0;
        while may_pass(turns)? {
            turns += 1;
        }
        Ok(Some(turns))
    }

    fn unroll(&mut self, range: &Range, turns: Int, body: &[Stmt], path: &mut Path) -> Attempt<()> {
        let temps = self.temps.clone();
        for turn in 0..turns {
            self.temps[range.temp] = Some(&range.start + range.step.scaled(turn));
            path.branch(&range.count.above(turn), |side, path| match side {
                Side::Then => self.block(body, path),
                Side::Otherwise => Ok(()),
            })?;
        }
        self.temps = temps;
        Ok(())
    }

    fn any_turn(&mut self, range: Option<&Range>, body: &[Stmt], path: &Path) -> Attempt<Turn> {
        let variable = self.fresh.variable();
        let counted = |turns: &Term| range.map_or(true.into(), |range| range.count.above(turns));
        let is_set =
            |slot: usize| contains(body, |statement| matches!(statement, Stmt::Set(set, _) if set.0 == slot));
        let names: Vec<_> =
            (0..path.values.len()).map(|slot| is_set(slot).then(|| self.fresh.variable())).collect();
        let unknown =
            |(name, value): (&Option<Var>, &Term)| name.map_or_else(|| value.clone(), Term::unknown);
        let mut slots: Vec<_> = names.iter().zip(&path.values).map(unknown).collect();

        let turns = Term::from(variable);
        let (effects, end) = self.run_turn(range, &turns, &counted(&turns), slots.clone(), body, path)?;
        let changes: Vec<_> =
            (0..slots.len()).filter_map(|slot| Some((slot, Change::of(names[slot]?, &end, slot)))).collect();
        let factor = changes.iter().find_map(|(_, change)| match change {
            Change::Scales { factor, .. } => Some(*factor),
            _ => None,
        });
        let base = factor.or_else(|| effects.base_of_powers(&slots, variable));
        let clock = base.map_or(Clock::Turns, Clock::Powers);
        let mut has_accumulator = false;
        for (slot, change) in changes {
            match change.formula(&path.values[slot], clock, variable) {
                Some(formula) => slots[slot] = formula,
                None => has_accumulator |= !matches!(change, Change::Overwrites),
            }
        }
        let turns = clock.turns(variable);
        let is_turn = clock.ticks(variable) & counted(&turns);
        let (effects, _) = self.run_turn(range, &turns, &is_turn, slots.clone(), body, path)?;
        Ok(Turn { variable, clock, is_turn, effects, slots, has_accumulator })
    }

    /// What the body does, and the path at its end. Their formulas take it for granted that the turn happens.
    fn run_turn(
        &mut self,
        range: Option<&Range>,
        turns: &Term,
        is_turn: &Formula,
        slots: Vec<Term>,
        body: &[Stmt],
        entry: &Path,
    ) -> Attempt<(Effects, Path)> {
        let temps = self.temps.clone();
        if let Some(Range { temp, start, step, .. }) = range {
            let distance = Term::binary(Binary::Mul, step, turns);
            self.temps[*temp] = Some(start + distance);
        }
        let inner_context = Formula::all([self.context.clone(), entry.reach.clone(), is_turn.clone()]);
        let context = std::mem::replace(&mut self.context, inner_context);
        let earlier = std::mem::take(&mut self.effects);
        let mut path = Path { reach: true.into(), values: slots };
        let ran = self.block(body, &mut path);
        self.temps = temps;
        self.context = context;
        let effects = std::mem::replace(&mut self.effects, earlier);
        ran.map(|()| (effects, path))
    }

    /// Records the moves, failures and exits of all turns. Gives the condition that some turn leaves the loop.
    fn quantify(&mut self, turn: Turn, entry: &Path) -> Formula {
        let Turn { variable, is_turn, effects, .. } = turn;
        let leaves = &is_turn & Formula::any(effects.exits.iter().map(|(_, exit)| exit.reach.clone()));
        let other = self.fresh.variable();
        let other_leaves = leaves.with(variable, other);
        let has_left = Formula::exists(other, &other_leaves & Term::from(other).below(variable));
        let happens = &entry.reach & is_turn & !has_left;

        for mut option in effects.moves {
            option.locals.insert(0, variable);
            option.guard = &happens & option.guard;
            self.effects.moves.push(option);
        }
        self.fail_if(Formula::exists(variable, &happens & Formula::any(effects.failures)), entry);
        let mut at_the_last = Rewrite::substitution([(variable, Term::least(other, other_leaves))]);
        for (label, exit) in effects.exits {
            let reach = Formula::exists(variable, &happens & exit.reach);
            self.effects.exits.push((label, Path { reach, values: at_the_last.terms(&exit.values) }));
        }
        Formula::exists(variable, leaves)
    }
}

impl Clock {
    /// The number of turns before the one at which the variable has its value.
    fn turns(self, variable: Var) -> Term {
        match self {
            Self::Turns => variable.into(),
            Self::Powers(base) => Term::from(variable).count(Count::Exponent(base)),
        }
    }

    /// Whether the variable has such a value.
    fn ticks(self, variable: Var) -> Formula {
        match self {
            Self::Turns => true.into(),
            Self::Powers(base) => Term::from(variable).is_power_of(base),
        }
    }
}

impl Effects {
    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let guards = self.moves.iter().map(|option| &option.guard);
        guards.chain(&self.failures).chain(self.exits.iter().map(|(_, exit)| &exit.reach))
    }

    fn coordinates(&self) -> impl Iterator<Item = &Term> {
        self.moves.iter().flat_map(|option| &option.parts).flat_map(|part| &part.position)
    }

    /// The base of a power whose exponent changes from turn to turn, as in `1 << k`.
    fn base_of_powers(&self, slots: &[Term], variable: Var) -> Option<u8> {
        let changes = |exponent: &Term| {
            let is_in = |slot: &Term| matches!(slot.as_operation(), Some(Operation::Unknown(name)) if exponent.mentions(*name));
            exponent.mentions(variable) || slots.iter().any(is_in)
        };
        let mut base = None;
        let mut search = Rewrite::of_atoms(|atom| {
            if let Operation::Beyond(Nonlinear::Binary(operator), operands) = &atom.operation
                && changes(&operands[1])
            {
                match operator {
                    Binary::Shl => base = Some(2),
                    Binary::Pow => base = operands[0].as_constant().filter(|base| (2..=16).contains(base)),
                    _ => {}
                }
            }
            None
        });
        self.formulas().for_each(|formula| drop(search.formula(formula)));
        self.coordinates().for_each(|term| drop(search.term(term)));
        drop(search);
        base.map(|base| base as u8)
    }
}

impl Change {
    /// From the end of a turn at whose start the slot was the unknown of this name.
    fn of(name: Var, end: &Path, slot: usize) -> Self {
        let new = &end.values[slot];
        match new.as_multiple() {
            // No turn is followed by another.
            _ if end.is_dead() => Self::Adds(0),
            Some((Operation::Unknown(own), 1)) if *own == name => Self::Adds(new.offset()),
            Some((Operation::Unknown(own), factor @ 2..=16)) if *own == name => {
                Self::Scales { factor: factor as u8, plus: new.offset() }
            }
            _ if new.mentions(name) => Self::Accumulates,
            _ => Self::Overwrites,
        }
    }

    /// The slot at the start of a turn.
    fn formula(self, start: &Term, clock: Clock, variable: Var) -> Option<Term> {
        let time = Term::from(variable);
        match (self, clock) {
            (Self::Adds(0), _) => Some(start.clone()),
            (Self::Adds(step), _) => Some(start + clock.turns(variable).scaled(step)),
            (Self::Scales { factor, plus }, Clock::Powers(base)) if factor == base => {
                let gain = Int::from(factor) - 1;
                let first = start.as_constant()?.checked_mul(gain)?.checked_add(plus)?;
                Some((time.scaled(first) - plus).quotient(gain))
            }
            (Self::Scales { .. } | Self::Overwrites | Self::Accumulates, _) => None,
        }
    }
}

impl Turn {
    /// Whether a quantifier says all that the loop does, in terms that automata can decide.
    fn is_plain(&self) -> bool {
        let facts =
            Facts::of_formulas(self.effects.formulas()).with(&Facts::of_terms(self.effects.coordinates()));
        self.effects.parts.is_empty() && !self.has_accumulator && facts.obstacle.is_none()
    }

    /// The parts of all turns, if each turn reports one, and those are neighbours along an axis.
    fn as_run(&self, count: &Term) -> Option<Part> {
        let [Part { when, position, run: None }] = &self.effects.parts[..] else { return None };
        let mut moving = (0..position.len()).filter(|&axis| position[axis].mentions(self.variable));
        let axis = moving.next()?;
        if moving.next().is_some()
            || self.clock != Clock::Turns
            || when.mentions(self.variable)
            || !self.effects.exits.is_empty()
        {
            return None;
        }
        let rising_from = &position[axis] - self.variable;
        let falling_from = &position[axis] + self.variable;
        let lowest =
            [rising_from, falling_from - count + 1].into_iter().find(|at| !at.mentions(self.variable))?;
        let mut position = position.clone();
        position[axis] = lowest;
        Some(Part { when: when & count.above(0), position, run: Some(Run { axis, count: count.clone() }) })
    }
}
