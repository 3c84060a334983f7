//! The conditions that tie a law to the options of each position.

use std::sync::Arc;

use grundy_base::Numeration;
use grundy_core::Convention;
use hashbrown::HashMap;

use super::coordinates::constants;
use super::rank::Rank;
use super::{Induction, Obligation, Region, Scale};
use crate::automata::Automaton;
use crate::certificate::Certificate;
use crate::claim::Meaning;
use crate::logic::{Definition, Facts, Formula, Int, Relation, Rewrite, Term, Var};
use crate::obstacle::{Attempt, Obstacle};
use crate::rules::{Move, Part};

/// The positions outside the wanted ones at which a law may be given the true value.
const MOST_REPAIRS: usize = 12;
/// Outside binary, a sum needs values below this.
const FEW_VALUES: Int = 64;

/// A law that has been proved.
#[derive(Clone, Debug)]
pub(crate) struct Law {
    pub scale: Scale,
    /// From all the coordinates to the reading of the value.
    pub graph: Relation,
    pub automaton: Arc<Automaton>,
    /// For each move, the reading of the option that it leads to.
    pub options: Vec<Term>,
}

pub(crate) enum Checked {
    Holds(Law),
    Fails(Failure),
}

/// A least position at which a law is wrong.
pub(crate) struct Failure {
    pub position: Vec<u128>,
    /// What the law gives, if that is a natural number.
    pub claimed: Option<u128>,
    pub truth: u128,
}

/// A law as far as it has been compared with the rules.
struct Comparison {
    law: Law,
    /// What must hold, if the law is right.
    conditions: Vec<Obligation>,
    /// What the rules give at a position, if the law is right at all its options.
    truth: Term,
}

impl Induction<'_> {
    /// Proves a law on the wanted positions. Wherever else play leads, the law is only an aid, and is mended.
    pub fn check(
        &mut self,
        scale: &Scale,
        meaning: &Meaning,
        wanted: &Region,
        rank: &Rank,
    ) -> Attempt<Checked> {
        for Obligation { text, violation } in &meaning.lemmas {
            self.require(text, violation.clone(), Obstacle::Procedure)?;
        }
        let position = self.game.coordinates.position();
        let is_wanted = wanted.contains(&position);
        let mut meaning = meaning.clone();
        if self.region != *wanted {
            let is_over = !&is_wanted & !self.game.rules.has_move();
            meaning =
                mended(&meaning, &is_over, scale.reading(value_when_over(scale)).ok_or(Obstacle::Fringe)?);
        }
        for _ in 0..MOST_REPAIRS {
            let shown_before = self.shown.len();
            let Comparison { law, conditions, truth } = self.compare(scale, &meaning)?;
            let wrong = Formula::any(conditions.iter().map(|condition| condition.violation.clone()));
            let Some(least) = self.least_position(rank, wrong.clone())? else {
                self.shown.extend(conditions);
                return Ok(Checked::Holds(law));
            };
            self.shown.truncate(shown_before);

            let all = self.game.coordinates.of(&least).ok_or(Obstacle::Inconclusive)?;
            let mut there = Rewrite::at(&constants(&all));
            if matches!(scale, Scale::Dividend(_)) || !self.decider.is_possible(&there.formula(&wrong))? {
                return Err(Obstacle::Inconclusive.into());
            }
            let reading = self.decider.number(&there.term(&truth))?.ok_or(Obstacle::Inconclusive)?;
            if self.decider.is_possible(&there.formula(&is_wanted))? {
                let given = law.automaton.value_at(self.decider.kernel.system(), &all);
                let claimed = given.and_then(|given| scale.value(given, &all));
                let truth = scale.value(reading, &all).ok_or(Obstacle::Inconclusive)?;
                return Ok(Checked::Fails(Failure { position: least, claimed, truth }));
            }
            meaning =
                mended(&meaning, &Formula::same(&position, &constants(&least)), Term::from(reading as Int));
        }
        Err(Obstacle::Fringe.into())
    }

    fn compare(&mut self, scale: &Scale, meaning: &Meaning) -> Attempt<Comparison> {
        let law = self.law(scale, meaning)?;
        let all = self.game.coordinates.all();
        let with = |relation: &Relation, last: &Term| {
            Formula::holds(relation, [&all[..], std::slice::from_ref(last)].concat())
        };
        let gives = |reading: &Term| with(&law.graph, reading);
        let leads_to = |reading: &Term| {
            let moves = self.game.rules.moves.iter().zip(&law.options);
            &self.domain & Formula::any(moves.map(|(option, worth)| option.somewhere(worth.equals(reading))))
        };
        let options =
            Definition::relation("has_option", all.len() + 1, leads_to(&Var(all.len() as u32).into()));
        let has_option = |reading: &Term| with(&options, reading);
        let own = Facts::default().fresh();
        let [other, third] = [1, 2].map(|step| Var(own.0 + step));
        let [g, v, w] = &[own, other, third].map(Term::from);
        let where_given = |formula: Formula| Formula::exists(own, gives(g) & Formula::exists(other, formula));

        let is_reading = match scale {
            Scale::Power(base) => v.is_power_of(*base),
            Scale::Winner(_) | Scale::Plain | Scale::Dividend(_) => true.into(),
        };
        let is_missing = is_reading & !has_option(v);
        let mut truth = Term::least(other, is_missing.clone());
        let [keeps, misses] = match scale {
            Scale::Winner(convention) => {
                let wins_by_move = Definition::relation("has_winning_move", all.len(), leads_to(&0.into()));
                let wins = match convention {
                    Convention::Normal => Formula::holds(&wins_by_move, all.clone()),
                    Convention::Misere => {
                        Formula::holds(&wins_by_move, all.clone()) | !self.game.rules.has_move()
                    }
                };
                truth = Term::flag(&wins);
                [gives(&0.into()) & &wins, gives(&1.into()) & !wins]
            }
            Scale::Plain | Scale::Power(_) => {
                [where_given(has_option(g)), where_given(v.below(g) & is_missing)]
            }
            // Any number stands for a multiple of the divisor here, which asks for more than is needed.
            Scale::Dividend(divisor) => {
                let is_near = has_option(v) & (v - g).below(divisor) & (g - v).below(divisor);
                let is_met = Formula::exists(third, has_option(w) & v.at_most(w) & w.below(v + divisor));
                [where_given(is_near), where_given((v + divisor).at_most(g) & !is_met)]
            }
        };
        let texts = match scale {
            Scale::Winner(_) => ["no lost position has a winning move", "every won position has one"],
            Scale::Plain | Scale::Power(_) | Scale::Dividend(_) => {
                ["no move keeps the value", "every smaller value is reached"]
            }
        };
        let conditions = vec![
            Obligation::new(
                "the law gives a value everywhere",
                &self.domain & !Formula::exists(own, gives(g)),
            ),
            Obligation::new(texts[0], &self.domain & keeps),
            Obligation::new(texts[1], &self.domain & misses),
        ];
        Ok(Comparison { law, conditions, truth })
    }

    /// The law as a relation, and what it gives after each move.
    fn law(&mut self, scale: &Scale, meaning: &Meaning) -> Attempt<Law> {
        let coordinates = &self.game.coordinates;
        let reading = Term::from(Var(coordinates.count() as u32));
        let mut body =
            self.region.contains(&coordinates.position()) & !&meaning.fails & meaning.value.equals(&reading);
        match scale {
            Scale::Winner(_) | Scale::Plain => {}
            Scale::Power(base) => body = body & reading.is_power_of(*base),
            Scale::Dividend(divisor) => {
                let changes = self.some_step(|step| !Rewrite::at(&step.to).term(divisor).equals(divisor));
                let is_real =
                    divisor.facts().free.iter().all(|variable| coordinates.axes().contains(variable));
                let varies = changes | &self.domain & divisor.below(1) | !is_real;
                self.require(
                    "the divisor is positive, and no move changes it",
                    varies,
                    Obstacle::Inconclusive,
                )?;
            }
        }
        let has_sums = !self.game.rules.is_without_sums();
        if has_sums && !matches!(scale, Scale::Plain) {
            return Err(Obstacle::Sums.into());
        }
        let largest_value = if has_sums { self.largest_value(&body, &reading)? } else { None };
        let needed = body.facts().free.clone();
        let definition = Definition { name: "law", arity: coordinates.count() + 1, body, largest_value };
        let graph = Relation::Defined(Arc::new(definition));
        let unsure = self.some_step(|step| coordinates.moved(&step.to, &needed).is_unsure);
        if !unsure.is_false() {
            self.require(
                "no move changes a dividend by more than its divisor",
                unsure,
                Obstacle::Inconclusive,
            )?;
        }

        let automaton = self.decider.relation(&graph)?;
        let mut law = Law { scale: scale.clone(), graph, automaton, options: Vec::new() };
        let mut prefixes = HashMap::new();
        for option in &self.game.rules.moves {
            let worth = self.worth(option, &law, &needed, &mut prefixes)?;
            law.options.push(worth);
        }
        Ok(law)
    }

    /// A small bound on the values, where a sum needs one.
    fn largest_value(&mut self, law: &Formula, reading: &Term) -> Attempt<Option<Int>> {
        if self.decider.kernel.system().numeration == Numeration::BINARY {
            return Ok(None);
        }
        let mut end = 2;
        while self.decider.is_possible(&(law & reading.at_least(end)))? {
            end *= 2;
            if end > FEW_VALUES {
                return Err(Obstacle::MixedDigits.into());
            }
        }
        self.shown.push(Obligation::new(format!("every value is below {end}"), law & reading.at_least(end)));
        Ok(Some(end - 1))
    }

    /// The reading of the sum that a move leads to.
    fn worth(
        &mut self,
        option: &Move,
        law: &Law,
        needed: &[Var],
        prefixes: &mut HashMap<usize, Certificate>,
    ) -> Attempt<Term> {
        if option.parts.is_empty() {
            return Ok(law.scale.reading(value_when_over(&law.scale)).ok_or(Obstacle::Sums)?);
        }
        let numeration = self.decider.kernel.system().numeration;
        let mut readings: Vec<Term> = Vec::new();
        for Part { when, position, run } in &option.parts {
            let reading = match run {
                None => Term::value_of(&law.graph, self.game.coordinates.moved(position, needed).position),
                Some(run) => {
                    if !prefixes.contains_key(&run.axis) {
                        prefixes.insert(run.axis, self.prefix_xors(law, run.axis)?);
                    }
                    let mut end = position.clone();
                    end[run.axis] = &end[run.axis] + &run.count;
                    prefixes[&run.axis].value(position).nim_sum(&prefixes[&run.axis].value(&end), numeration)
                }
            };
            // Two equal parts cancel.
            let reading = Term::select(when, reading, 0.into());
            match readings.iter().position(|other| *other == reading) {
                Some(place) => drop(readings.remove(place)),
                None => readings.push(reading),
            }
        }
        Ok(readings.into_iter().reduce(|sum, reading| sum.nim_sum(&reading, numeration)).unwrap_or_default())
    }

    /// The xor of the values before each position along an axis. That of a run is the xor of two of these.
    fn prefix_xors(&mut self, law: &Law, axis: usize) -> Attempt<Certificate> {
        let coordinates = &self.game.coordinates;
        if !coordinates.are_all_real() {
            return Err(Obstacle::Inconclusive.into());
        }
        let system = self.decider.kernel.system();
        let mut lines: HashMap<Vec<u128>, Vec<u64>> = HashMap::new();
        let mut prefix = |point: &[u64]| {
            let mut at: Vec<_> = point.iter().map(|&coordinate| u128::from(coordinate)).collect();
            at[axis] = 0;
            let line = lines.entry(at.clone()).or_insert_with(|| vec![0]);
            while line.len() as u64 <= point[axis] {
                at[axis] = line.len() as u128 - 1;
                line.push(line[line.len() - 1] ^ law.automaton.value_at(system, &at).unwrap_or(0) as u64);
            }
            Some(line[point[axis] as usize])
        };
        let arity = coordinates.count();
        let xors = Certificate::learn(arity, &[system.numeration], &mut prefix, &self.meter)?
            .ok_or(Obstacle::Lists)?;

        let position = coordinates.position();
        let mut next = position.clone();
        next[axis] = &next[axis] + 1;
        let own = Term::value_of(&law.graph, position.clone());
        let own = Term::select(&own.is_defined(), own, 0.into());
        let stepped = xors.value(&position).nim_sum(&own, system.numeration);
        let wrong =
            position[axis].equals(0) & xors.differs(&position, &0.into()) | xors.differs(&next, &stepped);
        self.require("each prefix has one xor", xors.is_ambiguous(arity), Obstacle::Lists)?;
        self.require("the xors of prefixes obey their recurrence", wrong, Obstacle::Lists)?;
        Ok(xors)
    }
}

/// The value of a position without moves.
fn value_when_over(scale: &Scale) -> u128 {
    matches!(scale, Scale::Winner(Convention::Misere)).into()
}

/// The law with another reading wherever a condition holds.
fn mended(meaning: &Meaning, condition: &Formula, reading: Term) -> Meaning {
    Meaning {
        value: Term::select(condition, reading, meaning.value.clone()),
        fails: !condition & &meaning.fails,
        lemmas: Vec::new(),
    }
}
