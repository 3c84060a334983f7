//! What is to be proved, and its meaning as a term.

use std::sync::Arc;

use grundy_base::{Meter, Numeration};
use grundy_ir::Program;
use grundy_laws::Statement;
use grundy_laws::code::{Expr, Function, Op, Stmt};

use crate::automata::{Learned, first_variables};
use crate::certificate::Certificate;
use crate::induction::Obligation;
use crate::law::{Reader, needs_certificate};
use crate::logic::{Facts, Formula, Relation, Rewrite, Term};
use crate::obstacle::{Attempt, Obstacle};
use crate::rules::translate_formula;

/// A certificate is looked for in bases up to this.
pub(crate) const LARGEST_BASE: u8 = 16;

/// A function that is said to give the value of each position, or to be nonzero where the first player wins.
#[derive(Clone, Copy)]
pub enum Claim<'c> {
    /// A law of the coordinates that are not fixed.
    Law(&'c Statement),
    /// A lowered formula of all the coordinates.
    Formula(&'c Program),
}

/// A claim about the position on the first variables.
#[derive(Clone, Debug)]
pub(crate) struct Meaning {
    pub value: Term,
    /// Where it gives nothing.
    pub fails: Formula,
    /// What must be shown before `value` may stand for the claim.
    pub lemmas: Vec<Obligation>,
}

impl Meaning {
    pub fn of_formula(program: &Program, position: &[Term], meter: &Meter) -> Attempt<Self> {
        let (value, fails) = translate_formula(program, position, meter)?;
        Ok(Self { value, fails, lemmas: Vec::new() })
    }

    pub fn of_learned(learned: &Arc<Learned>, arguments: Vec<Term>) -> Self {
        Self {
            value: Term::value_of(&Relation::Learned(learned.clone()), arguments),
            fails: false.into(),
            lemmas: Vec::new(),
        }
    }

    /// Any certificates are in the numeration that is `needed`, if one is.
    pub fn of_law(
        statement: &Statement,
        arguments: &[Term],
        needed: Option<Numeration>,
        meter: &Meter,
    ) -> Attempt<Self> {
        let functions = statement.functions();
        let mut reader = Reader { statement, certificates: vec![None; functions.len()] };
        let mut lemmas = Vec::new();
        for (index, function) in
            functions.iter().enumerate().filter(|(_, function)| needs_certificate(function))
        {
            let arity = function.parameters.len();
            let numerations = needed.map_or_else(|| likely_numerations(function), |needed| vec![needed]);
            let mut run = statement.runner(index);
            let mut values = |point: &[u64]| u64::try_from(run(point)?).ok();
            let certificate =
                Certificate::learn(arity, &numerations, &mut values, meter)?.ok_or(Obstacle::Procedure)?;
            reader.certificates[index] = Some(certificate.clone());
            lemmas.extend(equation(&reader, index, &certificate, function)?);
        }
        let (value, fails) = reader.call(functions.len() - 1, arguments)?;
        Ok(Self { value, fails, lemmas })
    }

    pub fn rewritten(&self, rewrite: &mut Rewrite) -> Self {
        Self {
            value: rewrite.term(&self.value),
            fails: rewrite.formula(&self.fails),
            lemmas: self.lemmas.clone(),
        }
    }

    pub fn facts(&self) -> Facts {
        let lemmas = self.lemmas.iter().map(|lemma| &lemma.violation);
        self.value.facts().with(&Facts::of_formulas(lemmas.chain([&self.fails])))
    }
}

/// Wherever the certificate has a value, the function's body gives that value, and calls itself only where
/// the sum of the arguments is less. By induction on that sum, the function has the certificate's values.
fn equation(
    reader: &Reader,
    index: usize,
    certificate: &Certificate,
    function: &Function,
) -> Result<[Obligation; 2], Obstacle> {
    let arity = function.parameters.len();
    let arguments: Vec<_> = first_variables(arity).into_iter().map(Term::from).collect();
    let (value, behaviour) = reader.unfolded(index, &arguments)?;
    let sum = |terms: &[Term]| terms.iter().fold(Term::default(), |sum, term| sum + term);
    let rises =
        behaviour.recursions.iter().map(|(reach, inner)| reach & sum(inner).at_least(sum(&arguments)));
    let wrongs =
        behaviour.failures.iter().cloned().chain(rises).chain([certificate.differs(&arguments, &value)]);
    let name = &function.name;
    Ok([
        Obligation::new(
            format!("the automaton of `{name}` gives at most one value"),
            certificate.is_ambiguous(arity),
        ),
        Obligation::new(
            format!("the automaton of `{name}` obeys its recursion"),
            certificate.is_defined(&arguments) & Formula::any(wrongs),
        ),
    ])
}

/// The bases that a function divides by, and then binary.
fn likely_numerations(function: &Function) -> Vec<Numeration> {
    let mut divisors = Vec::new();
    function.visit_statements(&mut |statement| {
        if let Stmt::Update(_, Op::Div, Expr::Int(divisor)) = statement {
            divisors.push(*divisor);
        }
    });
    function.visit_expressions(&mut |expression| {
        if let Expr::Binary(Op::Div, pair) = expression
            && let Expr::Int(divisor) = pair[1]
        {
            divisors.push(divisor);
        }
    });
    bases_of(divisors.into_iter().chain([2]))
}

/// The least base of which each number is a power, without repeats.
pub(crate) fn bases_of(numbers: impl IntoIterator<Item = i128>) -> Vec<Numeration> {
    let mut bases = Vec::new();
    for number in numbers.into_iter().filter(|&number| number > 1) {
        let is_root = |&base: &u8| i128::from(base).pow(number.ilog(base.into())) == number;
        let base = (2..=LARGEST_BASE).find(is_root).map(Numeration::Base);
        bases.extend(base.filter(|base| !bases.contains(base)));
    }
    bases
}
