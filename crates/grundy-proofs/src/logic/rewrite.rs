//! Putting terms in place of atoms. What is above them is built again, and so folded again.

use grundy_lang::arith::Unary;
use hashbrown::HashMap;

use super::{Atom, Connective, Facts, Formula, Operation, Term, Var};
use crate::obstacle::Nonlinear;

type Replace<'r> = dyn FnMut(&Atom) -> Option<Term> + 'r;

/// One replacement, which can be applied to many terms and formulas.
pub(crate) struct Rewrite<'r> {
    /// What to put for an atom whose operands have been rewritten.
    replace: Box<Replace<'r>>,
    /// If given, only what has one of these free can change.
    variables: Option<Vec<Var>>,
    /// About the variables that are replaced, and the terms that replace them.
    involved: Facts,
    atoms: HashMap<Atom, Term>,
    formulas: HashMap<Formula, Formula>,
}

impl<'r> Rewrite<'r> {
    /// Goes through the atoms from the innermost out.
    pub fn of_atoms(replace: impl FnMut(&Atom) -> Option<Term> + 'r) -> Self {
        Self {
            replace: Box::new(replace),
            variables: None,
            involved: Facts::default(),
            atoms: HashMap::new(),
            formulas: HashMap::new(),
        }
    }

    /// Puts each term for its variable, all at once.
    pub fn substitution(pairs: impl IntoIterator<Item = (Var, Term)>) -> Self {
        let pairs: Vec<_> = pairs.into_iter().collect();
        let variables = Some(pairs.iter().map(|&(variable, _)| variable).collect());
        let involved = pairs.iter().fold(Facts::default(), |facts, (variable, term)| {
            facts.with(&Facts::of_variable(*variable)).with(&term.facts())
        });
        let atoms = pairs.into_iter().flat_map(|(variable, term)| {
            let atom = Term::from(variable).atoms().next().cloned();
            atom.map(|atom| (atom, term))
        });
        Self { variables, involved, atoms: atoms.collect(), ..Self::of_atoms(|_| None) }
    }

    /// Puts these terms for the first variables.
    pub fn at(arguments: &[Term]) -> Self {
        Self::substitution((0..).map(Var).zip(arguments.iter().cloned()))
    }

    fn leaves_alone(&self, free: &[Var]) -> bool {
        self.variables
            .as_ref()
            .is_some_and(|variables| !variables.iter().any(|variable| free.contains(variable)))
    }

    pub fn term(&mut self, term: &Term) -> Term {
        let start = Term::from(term.offset());
        term.summands()
            .iter()
            .fold(start, |sum, (atom, coefficient)| sum + self.atom(atom).scaled(*coefficient))
    }

    pub fn terms(&mut self, terms: &[Term]) -> Vec<Term> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    fn atom(&mut self, atom: &Atom) -> Term {
        if self.leaves_alone(&atom.facts().free) {
            return atom.into();
        }
        if let Some(known) = self.atoms.get(atom) {
            return known.clone();
        }
        let rebuilt = match &atom.operation {
            Operation::Variable(_) | Operation::Unknown(_) => atom.into(),
            Operation::Select(condition, a, b) => {
                Term::select(&self.formula(condition), self.term(a), self.term(b))
            }
            Operation::Min(a, b) => self.term(a).min(&self.term(b)),
            Operation::Quotient(dividend, divisor) => self.term(dividend).quotient(*divisor),
            Operation::Remainder(dividend, divisor) => self.term(dividend).remainder(*divisor),
            Operation::Value(function, arguments) => Term::value_of(function, self.terms(arguments)),
            Operation::Count(count, number) => self.term(number).count(*count),
            Operation::Least(variable, formula) => {
                let (variable, formula) = self.bound(*variable, formula);
                Term::least(variable, formula)
            }
            Operation::Beyond(operation, operands) => match (operation, &self.terms(operands)[..]) {
                (Nonlinear::Binary(operator), [a, b]) => Term::binary(*operator, a, b),
                (Nonlinear::Root, [a]) => Term::unary(Unary::Isqrt, a),
                (_, operands) => Term::beyond(*operation, operands.to_vec()),
            },
        };
        let replaced = match (rebuilt.as_operation(), rebuilt.atoms().next()) {
            (Some(_), Some(only)) => (self.replace)(only),
            _ => None,
        };
        let result = replaced.unwrap_or(rebuilt);
        self.atoms.insert(atom.clone(), result.clone());
        result
    }

    /// Rewrites under a binder, which gets another variable if its own is involved.
    fn bound(&mut self, variable: Var, formula: &Formula) -> (Var, Formula) {
        if !self.involved.free.contains(&variable) {
            return (variable, self.formula(formula));
        }
        let renamed = self.involved.clone().with(formula.facts()).fresh();
        (renamed, self.formula(&formula.with(variable, renamed)))
    }

    pub fn formula(&mut self, formula: &Formula) -> Formula {
        if self.leaves_alone(&formula.facts().free) {
            return formula.clone();
        }
        if let Some(known) = self.formulas.get(formula) {
            return known.clone();
        }
        let result = match &**formula {
            Connective::Truth(_) => formula.clone(),
            Connective::Test(test, term) => test.of(&self.term(term)),
            Connective::Holds(relation, arguments) => Formula::holds(relation, self.terms(arguments)),
            Connective::Not(inner) => !self.formula(inner),
            Connective::And(operands) => Formula::all(operands.iter().map(|operand| self.formula(operand))),
            Connective::Or(operands) => Formula::any(operands.iter().map(|operand| self.formula(operand))),
            Connective::Exists(variable, inner) => {
                let (variable, inner) = self.bound(*variable, inner);
                Formula::exists(variable, inner)
            }
        };
        self.formulas.insert(formula.clone(), result.clone());
        result
    }
}

impl Formula {
    /// With a term in place of one variable.
    pub fn with(&self, variable: Var, value: impl Into<Term>) -> Self {
        Rewrite::substitution([(variable, value.into())]).formula(self)
    }
}
