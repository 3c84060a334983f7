//! Integer code as guarded moves.
//!
//! The code is run once, on terms. Its coordinates are the first variables, and the turn of each loop is a
//! further one. The translation is exact for unbounded integers at every position where the code does not
//! give up, and [`Rules::fails`] holds at all others. What cannot be translated exactly is refused.

mod heap;
mod loops;
#[cfg(test)]
mod tests;
mod translate;

use grundy_base::Meter;
use grundy_ir::Program;

use crate::logic::{Facts, Formula, Fresh, Rewrite, Term, Var};
use crate::obstacle::{Attempt, Obstacle};

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    /// In the order of the code.
    pub moves: Vec<Move>,
    /// Where the code gives up, never ends, or yields a negative coordinate.
    pub fails: Formula,
    pub fresh: Fresh,
}

/// A move for each choice of the locals at which the guard holds.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// The turns of the loops around it, the outermost first.
    pub locals: Vec<Var>,
    pub guard: Formula,
    /// It leads to the sum of these.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Where the move has this part.
    pub when: Formula,
    pub position: Vec<Term>,
    /// If given, the part is a run of positions, of which `position` is the lowest.
    pub run: Option<Run>,
}

/// Positions that follow one another along an axis.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub axis: usize,
    /// Positive wherever the move has the part.
    pub count: Term,
}

/// The way from a position to one part of one of its options.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub locals: Vec<Var>,
    pub guard: Formula,
    pub to: Vec<Term>,
}

impl Rules {
    /// The moves of the position that these terms give.
    pub fn translate(program: &Program, position: &[Term], meter: &Meter) -> Attempt<Self> {
        let mut rules = translate::run(program, position, meter)?;
        let negative = rules
            .steps()
            .into_iter()
            .map(|step| step.somewhere(Formula::any(step.to.iter().map(|at| at.below(0)))));
        rules.fails = Formula::any(negative) | &rules.fails;
        Ok(rules)
    }

    pub fn steps(&self) -> Vec<Step> {
        let offset = self.fresh.clone().variable();
        let step = |option: &Move, part: &Part| {
            let mut step = Step {
                locals: option.locals.clone(),
                guard: &option.guard & &part.when,
                to: part.position.clone(),
            };
            if let Some(Run { axis, count }) = &part.run {
                step.locals.push(offset);
                step.guard = step.guard & count.above(offset);
                step.to[*axis] = &step.to[*axis] + offset;
            }
            step
        };
        self.moves.iter().flat_map(|option| option.parts.iter().map(move |part| step(option, part))).collect()
    }

    pub fn has_move(&self) -> Formula {
        Formula::any(self.moves.iter().map(|option| option.somewhere(true.into())))
    }

    /// Whether every move leads to one position, or to none at all.
    pub fn is_without_sums(&self) -> bool {
        self.moves.iter().all(|option| option.parts.is_empty() || option.only_part().is_some())
    }

    pub fn rewritten(&self, rewrite: &mut Rewrite) -> Self {
        let moves = self.moves.iter().map(|option| option.rewritten(rewrite)).collect();
        Self { moves, fails: rewrite.formula(&self.fails), fresh: self.fresh.clone() }
    }

    /// The facts about all its terms and formulas together.
    pub fn facts(&self) -> Facts {
        let guards = Facts::of_formulas(self.moves.iter().map(|option| &option.guard).chain([&self.fails]));
        self.steps()
            .iter()
            .fold(guards, |facts, step| facts.with(step.guard.facts()).with(&Facts::of_terms(&step.to)))
    }
}

impl Move {
    /// Whether some choice of the locals gives a move of which this holds.
    pub fn somewhere(&self, formula: Formula) -> Formula {
        Formula::exists_each(&self.locals, &self.guard & formula)
    }

    /// The position that it leads to, unless it leads to a sum.
    pub fn only_part(&self) -> Option<&[Term]> {
        match &self.parts[..] {
            [Part { when, position, run: None }] if when.as_truth() == Some(true) => Some(position),
            _ => None,
        }
    }

    pub fn rewritten(&self, rewrite: &mut Rewrite) -> Self {
        let part = |part: &Part| Part {
            when: rewrite.formula(&part.when),
            position: rewrite.terms(&part.position),
            run: part.run.as_ref().map(|run| Run { axis: run.axis, count: rewrite.term(&run.count) }),
        };
        let parts = self.parts.iter().map(part).collect();
        Self { locals: self.locals.clone(), guard: rewrite.formula(&self.guard), parts }
    }
}

impl Step {
    /// Whether some choice of the locals gives a step of which this holds.
    pub fn somewhere(&self, formula: Formula) -> Formula {
        Formula::exists_each(&self.locals, &self.guard & formula)
    }
}

/// The number that a lowered formula gives, and where it fails.
pub(crate) fn translate_formula(
    program: &Program,
    position: &[Term],
    meter: &Meter,
) -> Attempt<(Term, Formula)> {
    let Rules { moves, fails, .. } = translate::run(program, position, meter)?;
    match &moves[..] {
        [] => Ok((0.into(), fails)),
        [only] if only.locals.is_empty() => Ok((only.only_part().ok_or(Obstacle::Lists)?[0].clone(), fails)),
        _ => Err(Obstacle::Lists.into()),
    }
}
