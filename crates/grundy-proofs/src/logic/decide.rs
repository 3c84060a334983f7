//! From a formula to the automaton of the tuples at which it holds.

use std::sync::Arc;

use grundy_base::{Lease, Meter};
use hashbrown::HashMap;

use super::{Connective, Formula, Int, Relation, Term, Test, Var, expand};
use crate::automata::{Automaton, Kernel, Sign, System};
use crate::obstacle::{Attempt, Obstacle};

/// What it costs to build and look up a formula, apart from its automaton.
const STEPS_PER_FORMULA: u64 = 3_000;

/// The automata of relations, in one system.
pub(crate) type Relations = HashMap<Relation, Arc<Automaton>>;

/// It keeps the automaton of every formula that it has met.
pub(crate) struct Decider {
    pub kernel: Kernel,
    pub relations: Relations,
    formulas: HashMap<Formula, Arc<Automaton>>,
    /// By the test, the coefficients and the constant.
    linear: HashMap<(Test, Vec<Int>, Int), Automaton>,
    lease: Lease,
}

impl Decider {
    pub fn new(system: System, meter: &Meter) -> Self {
        Self {
            kernel: Kernel::new(system, meter),
            relations: HashMap::new(),
            formulas: HashMap::new(),
            linear: HashMap::new(),
            lease: meter.empty_lease(),
        }
    }

    pub fn is_possible(&mut self, formula: &Formula) -> Attempt<bool> {
        Ok(!self.automaton(formula)?.is_empty())
    }

    /// The first values of these variables, in lexicographic order, with which the formula can hold.
    pub fn first(&mut self, formula: &Formula, variables: &[Var]) -> Attempt<Option<Vec<u128>>> {
        let automaton = self.automaton(formula)?;
        self.kernel.first_tuple(&automaton, variables)
    }

    /// The least natural value of a term where a formula holds.
    pub fn least(&mut self, term: &Term, formula: &Formula) -> Attempt<Option<u128>> {
        let value = term.facts().with(formula.facts()).fresh();
        let automaton = self.automaton(&(formula & term.equals(value)))?;
        self.kernel.least(&automaton, value)
    }

    /// The value of a term without variables, if it is natural.
    pub fn number(&mut self, term: &Term) -> Attempt<Option<u128>> {
        match term.as_constant() {
            Some(constant) => Ok(constant.try_into().ok()),
            None => self.least(term, &true.into()),
        }
    }

    pub fn automaton(&mut self, formula: &Formula) -> Attempt<Arc<Automaton>> {
        if let Some(obstacle) = &formula.facts().obstacle {
            return Err(obstacle.clone().into());
        }
        if formula.facts().numeration.is_some_and(|needed| needed != self.kernel.system().numeration) {
            return Err(Obstacle::MixedDigits.into());
        }
        if let Some(known) = self.formulas.get(formula) {
            return Ok(known.clone());
        }
        self.kernel.spend(STEPS_PER_FORMULA)?;
        let automaton = match expand(formula)? {
            Some(simpler) => self.automaton(&simpler)?,
            None => {
                let automaton = self.build(formula)?;
                self.lease.resize(self.lease.bytes() + automaton.bytes())?;
                Arc::new(automaton)
            }
        };
        self.formulas.insert(formula.clone(), automaton.clone());
        Ok(automaton)
    }

    fn build(&mut self, formula: &Formula) -> Attempt<Automaton> {
        match &**formula {
            Connective::Truth(holds) => Ok(Automaton::truth(*holds)),
            Connective::Test(test, term) => self.linear(*test, term),
            Connective::Holds(relation, arguments) => {
                let automaton = self.relation(relation)?;
                let variables: Vec<_> = arguments.iter().filter_map(Term::as_variable).collect();
                self.kernel.applied(&automaton, &variables)
            }
            Connective::Not(inner) => {
                let inner = self.automaton(inner)?;
                self.kernel.not(&inner)
            }
            Connective::And(operands) => {
                let mut all = Automaton::clone(&*self.automaton(&operands[0])?);
                for operand in &operands[1..] {
                    if all.is_empty() {
                        break;
                    }
                    let next = self.automaton(operand)?;
                    all = self.kernel.and(&all, &next)?;
                }
                Ok(all)
            }
            Connective::Or(operands) => {
                let mut any = Automaton::truth(false);
                for operand in operands {
                    let next = self.automaton(operand)?;
                    if any.is_empty() {
                        any = Automaton::clone(&next);
                    } else if !next.is_empty() {
                        any = self.kernel.or(&any, &next)?;
                    }
                }
                Ok(any)
            }
            Connective::Exists(variable, inner) => {
                let inner = self.automaton(inner)?;
                self.kernel.exists(&inner, *variable)
            }
        }
    }

    /// A test of a sum of variables.
    fn linear(&mut self, test: Test, term: &Term) -> Attempt<Automaton> {
        let mut summands: Vec<_> =
            term.summands().iter().map(|(atom, coefficient)| (*coefficient, atom.facts().free[0])).collect();
        summands.sort_unstable();
        let (coefficients, variables): (Vec<_>, Vec<_>) = summands.into_iter().unzip();
        let key = (test, coefficients, term.offset());
        if !self.linear.contains_key(&key) {
            let (_, coefficients, constant) = &key;
            let automaton = match test {
                Test::Zero => self.kernel.linear(coefficients, *constant, Sign::Zero)?,
                Test::AtMostZero => self.kernel.linear(coefficients, *constant, Sign::AtMostZero)?,
                Test::MultipleOf(modulus) => self.kernel.divisible(coefficients, *constant, modulus)?,
            };
            self.linear.insert(key.clone(), automaton);
        }
        self.kernel.applied(&self.linear[&key], &variables)
    }

    /// The automaton of a relation, on the first variables.
    pub fn relation(&mut self, relation: &Relation) -> Attempt<Arc<Automaton>> {
        if let Some(known) = self.relations.get(relation) {
            return Ok(known.clone());
        }
        let kernel = &mut self.kernel;
        let automaton = match relation {
            Relation::Bitwise(operation) => kernel.bitwise(*operation)?.into(),
            Relation::LowestPlace(_) => kernel.lowest_place()?.into(),
            Relation::PowerAbove => kernel.place_above()?.into(),
            Relation::Shifted(_) => kernel.shifted()?.into(),
            Relation::Count(count, wrap) => kernel.count(*count, *wrap)?.into(),
            Relation::Table(table) => kernel.finite_set(table.sides.len() + 1, table.tuples())?.into(),
            Relation::Learned(learned) => kernel.graph(learned)?.into(),
            Relation::LearnedSet(learned) => kernel.preimage(learned, 1)?.into(),
            Relation::Defined(definition) => self.automaton(&definition.body)?,
        };
        self.relations.insert(relation.clone(), Arc::clone(&automaton));
        Ok(automaton)
    }
}
