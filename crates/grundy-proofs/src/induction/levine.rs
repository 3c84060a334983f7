//! Maximum Nim, in which a move takes from 1 to m(n) stones.
//!
//! Levine's theorem: if m rises by 0 or 1 at each step, then the last m(n) + 1 values are all of 0..m(n). So
//! g(n) = m(n) wherever m rises, and g(n) = g(n - m(n) - 1) elsewhere. These values have no automaton, but the
//! theorem's condition has.

use std::sync::Arc;

use grundy_base::{Exhausted, Ticker};
use grundy_lang::arith::Binary;

use super::coordinates::constants;
use super::{Coordinates, Game, Induction, Obligation};
use crate::automata::{Automaton, System};
use crate::law::{Behaviour, Ending};
use crate::logic::{Decider, Definition, Facts, Formula, Operation, Relation, Rewrite, Term, Var};
use crate::obstacle::{Attempt, Nonlinear, Obstacle};

/// What it costs to find m at one position.
const STEPS_PER_LOOKUP: u64 = 5_000;
/// The positions at which a law may depart from the recurrence, and yet be right.
const MOST_EXCEPTIONS: usize = 32;
/// One divisor may be up to this many times another, for their quotients to be compared.
const LARGEST_RATIO: i128 = 8;

#[derive(Clone, Debug)]
pub(crate) struct MaximumNim {
    /// The coordinate that is the heap. No move changes the others.
    pub axis: usize,
    /// The graph of m.
    most: Relation,
    automaton: Arc<Automaton>,
    system: System,
    coordinates: Coordinates,
}

impl Game {
    /// The one coordinate that moves change, if each leads to one position.
    pub fn heap_axis(&self) -> Option<usize> {
        let position = self.coordinates.position();
        let targets: Vec<_> =
            self.rules.moves.iter().map(|option| option.only_part()).collect::<Option<_>>()?;
        let mut moving =
            (0..position.len()).filter(|&axis| targets.iter().any(|to| to[axis] != position[axis]));
        moving.next().filter(|_| moving.next().is_none())
    }
}

impl Induction<'_> {
    /// Shows the condition of the theorem, for a region with every size of heap.
    pub fn maximum_nim(&mut self, axis: usize) -> Attempt<MaximumNim> {
        let coordinates = &self.game.coordinates;
        let all = coordinates.all();
        let heap = &all[axis];
        let last = Term::from(Var(all.len() as u32));
        let takes =
            Formula::any(self.steps.iter().map(|step| step.somewhere((heap - &step.to[axis]).equals(&last))));
        let takes = Definition::relation("takes", all.len() + 1, takes);
        let stones = Facts::default().fresh();
        let can_take = Formula::holds(&takes, [&all[..], &[stones.into()]].concat());
        let is_allowed = Term::from(stones).above(0) & last.at_least(stones);
        let takes_just_those = !Formula::exists(stones, Formula::choose(&can_take, !&is_allowed, is_allowed));
        let most = Definition::relation("most_taken", all.len() + 1, takes_just_those);

        let automaton = self.decider.relation(&most)?;
        let system = self.decider.kernel.system();
        let game = MaximumNim { axis, most, automaton, system, coordinates: coordinates.clone() };
        let here = Term::value_of(&game.most, all.clone());
        let has_others =
            self.some_step(|step| step.to[axis].at_least(heap)) | &self.domain & !here.is_defined();
        self.require("a move takes from 1 to m(n) stones", has_others, Obstacle::Procedure)?;
        let (next, is_unsure) = game.most_at(coordinates, heap + 1);
        let jumps = is_unsure | next.below(&here) | next.above(&here + 1);
        self.require("m rises by 0 or 1 at each step", &self.domain & jumps, Obstacle::Procedure)?;
        Ok(game)
    }
}

impl MaximumNim {
    /// m at another size of the heap, and where that term may be wrong.
    fn most_at(&self, coordinates: &Coordinates, heap: Term) -> (Term, Formula) {
        let mut position = coordinates.position();
        position[self.axis] = heap;
        let needed = &self.automaton.tracks()[..self.automaton.tracks().len().saturating_sub(1)];
        let mut moved = coordinates.moved(&position, needed);
        moved.position.truncate(self.coordinates.count());
        (Term::value_of(&self.most, moved.position), moved.is_unsure)
    }

    /// Shows that a law obeys the recurrence at the positions `inside`, but for a few at which `is_right` passes
    /// it. The law's behaviour is at the position on the first variables.
    pub fn obeyed_by(
        &self,
        law: &Behaviour,
        inside: &Formula,
        is_right: &mut dyn FnMut(&[u128]) -> Attempt<bool>,
        decider: &mut Decider,
    ) -> Attempt<Obligation> {
        let mut coordinates = self.coordinates.clone();
        let position = coordinates.position();
        let heap = &position[self.axis];
        let most = Term::value_of(&self.most, self.coordinates.all());
        let (before, is_unsure) = self.most_at(&coordinates, heap - 1);
        let rises = heap.equals(0) | before.below(&most);
        let mut earlier = position.clone();
        earlier[self.axis] = heap - &most - 1;

        let mut wrongs = law.failures.clone();
        wrongs.push(heap.above(0) & is_unsure);
        for (reach, ending) in &law.endings {
            let is_fine = match ending {
                Ending::Restarts(arguments) => !&rises & Formula::same(arguments, &earlier),
                Ending::Returns(value) => {
                    let repeats = law.endings.iter().filter_map(|(there, ending)| {
                        let Ending::Returns(other) = ending else { return None };
                        let mut back = Rewrite::at(&earlier);
                        Some(back.formula(there) & surely_equal(value, &back.term(other)))
                    });
                    let is_recursive =
                        law.endings.iter().any(|(_, ending)| matches!(ending, Ending::Restarts(_)));
                    let repeats = if is_recursive { false.into() } else { Formula::any(repeats) };
                    Formula::choose(&rises, surely_equal(value, &most), repeats)
                }
            };
            wrongs.push(reach & !is_fine);
        }
        let wrong = coordinates.lifting().formula(&Formula::any(wrongs));
        let mut wrong = inside & coordinates.invariant() & wrong;
        for _ in 0..MOST_EXCEPTIONS {
            let Some(exception) = decider.first(&wrong, &coordinates.axes())? else {
                return Ok(Obligation::new(
                    "the law obeys Levine's recurrence, but for values checked one by one",
                    wrong,
                ));
            };
            if !is_right(&exception)? {
                break;
            }
            wrong = wrong & !Formula::same(&position, &constants(&exception));
        }
        Err(Obstacle::Procedure.into())
    }

    /// The game with the other coordinates of this position.
    pub fn line<'l>(&'l self, position: &[u128], ticker: &'l mut Ticker) -> Line<'l> {
        Line { game: self, position: position.to_vec(), ticker }
    }
}

/// A condition under which two terms are equal. Where they are quotients by numbers that vary, it rests on
/// a // (c·d) = (a // c) // d.
fn surely_equal(a: &Term, b: &Term) -> Formula {
    let as_quotient = |term: &Term| match term.as_operation() {
        Some(Operation::Beyond(Nonlinear::Binary(Binary::Div), operands)) => {
            (operands[0].clone(), operands[1].clone())
        }
        _ => (term.clone(), 1.into()),
    };
    let [(a, a_divisor), (b, b_divisor)] = [a, b].map(as_quotient);
    let by_ratio = |ratio| a_divisor.equals(b_divisor.scaled(ratio)) & a.quotient(ratio).equals(&b);
    Formula::any((1..=LARGEST_RATIO).map(by_ratio))
}

/// The heaps of every size, with the other coordinates fixed.
pub(crate) struct Line<'l> {
    game: &'l MaximumNim,
    position: Vec<u128>,
    ticker: &'l mut Ticker,
}

impl Line<'_> {
    fn most(&mut self, heap: u128) -> Result<u128, Exhausted> {
        self.ticker.spend(STEPS_PER_LOOKUP)?;
        self.position[self.game.axis] = heap;
        let all = self.game.coordinates.of(&self.position);
        let most = all.and_then(|all| self.game.automaton.value_at(self.game.system, &all));
        Ok(most.expect("m has been shown to have a value at every heap"))
    }

    /// The least heap from `low` to `high` that passes a test which every larger one passes too, or else `high`.
    fn first(
        &mut self,
        mut low: u128,
        mut high: u128,
        test: impl Fn(u128, u128) -> bool,
    ) -> Result<u128, Exhausted> {
        while low < high {
            let middle = low.midpoint(high);
            if test(middle, self.most(middle)?) { high = middle } else { low = middle + 1 }
        }
        Ok(low)
    }

    /// The Grundy value.
    pub fn value(&mut self, mut heap: u128) -> Result<u128, Exhausted> {
        loop {
            let most = self.most(heap)?;
            if heap == 0 || self.most(heap - 1)? < most {
                return Ok(most);
            }
            heap -= most + 1;
            if self.most(heap)? == most {
                // While m stays the same, so does the step.
                let rise = self.first(0, heap, |_, other| other == most)?;
                heap = rise + (heap - rise) % (most + 1);
            }
        }
    }

    /// The option of this value, if there is one. It is found by following the value up from where it appears.
    pub fn option_of_value(&mut self, heap: u128, value: u128) -> Result<Option<u128>, Exhausted> {
        let most = self.most(heap)?;
        if value > most {
            return Ok(None);
        }
        let mut at = self.first(0, heap, |_, other| other >= value)?;
        while at < heap - most {
            let level = self.most(at)?;
            if self.most(at + level + 1)? == level {
                let end = self.first(at, heap, |_, other| other > level)?;
                at += ((end - 1 - at) / (level + 1)).max(1) * (level + 1);
            } else {
                let last = at;
                at = self.next_after(last, level, heap)?;
            }
        }
        Ok(Some(at).filter(|&at| at < heap))
    }

    /// The least n with n - m(n) - 1 = `last`. Iterating n = last + 1 + m(n) usually gets there at once.
    fn next_after(&mut self, last: u128, level: u128, heap: u128) -> Result<u128, Exhausted> {
        let mut at = last + 1 + level;
        for _ in 0..16 {
            let next = last + 1 + self.most(at)?;
            if next == at {
                return Ok(at);
            }
            at = next;
        }
        self.first(at, heap.max(at), |n, most| n - most > last)
    }
}
