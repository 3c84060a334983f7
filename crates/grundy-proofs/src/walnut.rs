//! A theorem as a script for Walnut, the prover for automatic sequences (Mousavi; Shallit).
//!
//! Walnut has linear forms, quantifiers, and relations that are given by a formula or a regular expression. So
//! each formula is expanded as for the decider, and each automaton is written as a regular expression. Walnut
//! passes the arguments of a formula in the alphabetical order of its variables.

use std::collections::BTreeMap;

use grundy_base::{Budget, DigitOrder, Meter, Numeration};
use hashbrown::HashMap;

use crate::allowance::concluded;
use crate::automata::{Automaton, State};
use crate::induction::Obligation;
use crate::logic::{Connective, Decider, Formula, Int, Relation, Term, Test, Var, expand};
use crate::obstacle::{Attempt, Obstacle};
use crate::theorem::{Theorem, Values};

/// The longest text of one formula or regular expression.
const LONGEST: usize = 4 << 20;
/// Walnut reads constants of 32 bits. A larger one is written as an automaton.
const LARGEST_LITERAL: u128 = 1 << 30;

impl Theorem {
    /// A script with which Walnut checks each statement of the proof again, unless it would be too long.
    pub fn walnut(&self) -> Option<String> {
        let mut script = Script {
            system: self.walnut_system(),
            decider: self.decider(&Meter::start(&Budget::default())),
            names: HashMap::new(),
            commands: Vec::new(),
        };
        grundy_ir::with_stack(|| concluded(script.check_all(&self.obligations))).ok()?.ok()?;
        Some([self.heading(), script.commands].concat().join("\n") + "\n")
    }

    fn walnut_system(&self) -> String {
        let order = match self.system.order {
            DigitOrder::FirstDigitFirst => "msd",
            DigitOrder::LastDigitFirst => "lsd",
        };
        match self.system.numeration {
            Numeration::Base(base) => format!("{order}_{base}"),
            Numeration::ZECKENDORF => format!("{order}_fib"),
            Numeration::Recurrence(times) => format!("{order}_times{times}"),
        }
    }

    fn heading(&self) -> Vec<String> {
        let coordinate = |(axis, name): (usize, &String)| match self.fixed[axis] {
            Some(value) => format!("{name} is {value}"),
            None => format!("{name} is {}", variable(Var(axis as u32))),
        };
        let coordinates: Vec<_> = self.names.iter().enumerate().map(coordinate).collect();
        let mut comments = vec![
            "Save this in Walnut's folder `Command Files`, and `load` it. Every `eval` must give TRUE."
                .to_owned(),
            format!("The coordinate {}.", coordinates.join(", and ")),
            "The formulas of the moves were translated from the rules by grundy, which Walnut cannot check."
                .to_owned(),
        ];
        if !self.game.coordinates.are_all_real() {
            comments.push(
                "The next pairs of variables stand for the quotient and remainder of a division.".to_owned(),
            );
        }
        comments.push(match &self.values {
            Values::Law(law) => format!("The last argument of `law` is {}.", law.scale.in_words()),
            Values::MaximumNim(_) => {
                "Levine's theorem on Maximum Nim gives the values from these statements.".to_owned()
            }
        });
        let mut lines: Vec<_> = comments.iter().map(|comment| format!("# {comment}")).collect();
        if let Numeration::Recurrence(times @ 2..) = self.system.numeration {
            lines.push(format!("ost times{times} [0] [{times}]:"));
        }
        lines.push(String::new());
        lines
    }
}

struct Script {
    system: String,
    decider: Decider,
    /// The name of each relation and large constant that has been defined.
    names: HashMap<Named, String>,
    commands: Vec<String>,
}

#[derive(PartialEq, Eq, Hash)]
enum Named {
    Relation(Relation),
    Constant(u128),
}

impl Script {
    fn check_all(&mut self, obligations: &[Obligation]) -> Attempt<()> {
        let open = obligations.iter().filter(|obligation| !obligation.violation.is_false());
        for (Obligation { text, violation }, number) in open.zip(1..) {
            let closed = self.formula(&Formula::exists_each(&violation.facts().free, violation.clone()))?;
            self.commands.push(format!("\n# Statement {number}: {text}."));
            self.commands.push(format!("eval statement{number} \"?{} ~{closed}\":", self.system));
        }
        Ok(())
    }

    /// The text is in brackets.
    fn formula(&mut self, formula: &Formula) -> Attempt<String> {
        if let Some(simpler) = expand(formula)? {
            return self.formula(&simpler);
        }
        let mut joined = |operands: &[Formula], sign: &str| -> Attempt<String> {
            Ok(operands.iter().map(|operand| self.formula(operand)).collect::<Attempt<Vec<_>>>()?.join(sign))
        };
        let text = match &**formula {
            Connective::Truth(holds) => format!("0={}", u8::from(!holds)),
            Connective::And(operands) => joined(operands, " & ")?,
            Connective::Or(operands) => joined(operands, " | ")?,
            Connective::Not(inner) => format!("~{}", self.formula(inner)?),
            Connective::Exists(bound, inner) => {
                // Walnut refuses to bind a variable that does not occur, and expansion may have folded it away.
                let name = variable(*bound);
                format!("E{name} ({name}={name}) & {}", self.formula(inner)?)
            }
            Connective::Test(test, term) => self.test(*test, term, formula.facts().fresh())?,
            Connective::Holds(relation, arguments) => {
                let (name, used) = self.relation(relation, arguments.len())?;
                let passed =
                    used.iter().filter_map(|parameter| arguments[parameter.0 as usize].as_variable());
                let passed: Vec<_> = passed.map(variable).collect();
                if passed.is_empty() { name } else { format!("${name}({})", passed.join(",")) }
            }
        };
        if text.len() > LONGEST { Err(Obstacle::TooLarge.into()) } else { Ok(format!("({text})")) }
    }

    /// Walnut has only natural numbers, so each side of a comparison is a sum.
    fn test(&mut self, test: Test, term: &Term, fresh: Var) -> Attempt<String> {
        let extra = variable(fresh);
        let sign = match test {
            Test::Zero => "=",
            Test::AtMostZero => "<=",
            Test::MultipleOf(modulus) => {
                let natural = term
                    .summands()
                    .iter()
                    .map(|(atom, factor)| Term::from(atom).scaled(factor.rem_euclid(modulus)));
                let natural =
                    natural.fold(Term::from(term.offset().rem_euclid(modulus)), |sum, summand| sum + summand);
                return self
                    .formula(&Formula::exists(fresh, natural.equals(Term::from(fresh).scaled(modulus))));
            }
        };
        let mut sides = [Vec::new(), Vec::new()];
        let mut put = |factor: Int, text: String| sides[usize::from(factor < 0)].push(text);
        for (atom, factor) in term.summands() {
            let name = variable(atom.facts().free[0]);
            put(*factor, if factor.abs() == 1 { name } else { format!("{}*{name}", factor.abs()) });
        }
        let constant = term.offset().unsigned_abs();
        match constant {
            0 => {}
            1..=LARGEST_LITERAL => put(term.offset(), constant.to_string()),
            _ => put(term.offset(), extra.clone()),
        }
        let [left, right] = sides.map(|mut side| {
            side.sort();
            if side.is_empty() { "0".to_owned() } else { side.join("+") }
        });
        if constant <= LARGEST_LITERAL {
            return Ok(format!("{left}{sign}{right}"));
        }
        let name = self.constant(constant)?;
        Ok(format!("E{extra} ${name}({extra}) & {left}{sign}{right}"))
    }

    fn constant(&mut self, number: u128) -> Attempt<String> {
        let name = format!("is{number}");
        if self.names.insert(Named::Constant(number), name.clone()).is_none() {
            let automaton = self.decider.kernel.constant(Var(0), number)?;
            self.define_automaton(&name, &automaton)?;
        }
        Ok(name)
    }

    /// Its name, and the parameters that it has. Without any, the name is the text of its truth.
    fn relation(&mut self, relation: &Relation, arity: usize) -> Attempt<(String, Vec<Var>)> {
        let used = match relation {
            Relation::Defined(definition) => definition.body.facts().free.clone(),
            _ => crate::automata::first_variables(arity),
        };
        if let (Relation::Defined(definition), []) = (relation, &used[..]) {
            return Ok((self.formula(&definition.body)?, used));
        }
        let key = Named::Relation(relation.clone());
        if let Some(name) = self.names.get(&key) {
            return Ok((name.clone(), used));
        }
        let stem = relation.name();
        let namesakes = self
            .names
            .values()
            .filter(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()) == stem)
            .count();
        let name = if namesakes == 0 { stem.to_owned() } else { format!("{stem}{}", namesakes + 1) };
        self.names.insert(key, name.clone());
        if let Relation::Defined(definition) = relation {
            let occurs: String =
                used.iter().map(|&parameter| format!(" & {0}={0}", variable(parameter))).collect();
            let body = self.formula(&definition.body)?;
            self.commands.push(format!("def {name} \"?{} {body}{occurs}\":", self.system));
        } else {
            let automaton = self.decider.relation(relation)?;
            if automaton.tracks().len() < arity {
                return Err(Obstacle::Procedure.into());
            }
            self.define_automaton(&name, &automaton)?;
        }
        Ok((name, used))
    }

    fn define_automaton(&mut self, name: &str, automaton: &Automaton) -> Attempt<()> {
        let tracks = automaton.tracks().len();
        let letter = |letter: usize| {
            let digits: Vec<_> =
                self.decider.kernel.digits_of(letter, tracks).iter().map(u8::to_string).collect();
            format!("[{}]", digits.join(","))
        };
        let expression = regular_expression(automaton, letter).ok_or(Obstacle::TooLarge)?;
        self.commands
            .push(format!("reg {name} {} \"{expression}\":", vec![&self.system[..]; tracks].join(" ")));
        Ok(())
    }
}

/// The names of the first variables are in alphabetical order.
fn variable(Var(number): Var) -> String {
    match number {
        ..10 => format!("x{number}"),
        10..100 => format!("y{number}"),
        _ => format!("z{}", number % (1 << 24) + 100 * (number >> 24)),
    }
}

/// Removes one state after another, each time one with the fewest paths through it. The empty word is an empty text.
fn regular_expression(automaton: &Automaton, letter: impl Fn(usize) -> String) -> Option<String> {
    let states = automaton.states() as State;
    let (entry, exit) = (states, states + 1);
    let mut edges: BTreeMap<(State, State), Vec<String>> =
        BTreeMap::from([((entry, 0), vec![String::new()])]);
    let dead = automaton.dead_state();
    let mut left: Vec<_> = (0..states).filter(|&state| Some(state) != dead).collect();
    for &state in &left {
        for (index, &to) in automaton.row(state).iter().enumerate().filter(|(_, to)| Some(**to) != dead) {
            edges.entry((state, to)).or_default().push(letter(index));
        }
        if automaton.accepts_in(state) {
            edges.insert((state, exit), vec![String::new()]);
        }
    }
    while !left.is_empty() {
        let paths = |state: State| {
            let count = |end: fn(&(State, State)) -> State| {
                edges.keys().filter(|edge| edge.0 != edge.1 && end(edge) == state).count()
            };
            count(|edge| edge.0) * count(|edge| edge.1)
        };
        let state = left.swap_remove((0..left.len()).min_by_key(|&index| paths(left[index]))?);
        let around = edges
            .remove(&(state, state))
            .map_or(String::new(), |choices| format!("({})*", choices.join("|")));
        let into: Vec<_> = edges.extract_if(.., |edge, _| edge.1 == state).collect();
        let out: Vec<_> = edges.extract_if(.., |edge, _| edge.0 == state).collect();
        for ((from, _), first) in &into {
            for ((_, to), second) in &out {
                let path = format!("{}{around}{}", any_of(first), any_of(second));
                if path.len() > LONGEST {
                    return None;
                }
                edges.entry((*from, *to)).or_default().push(path);
            }
        }
    }
    edges.get(&(entry, exit)).map(|choices| any_of(choices))
}

fn any_of(choices: &[String]) -> String {
    let words: Vec<_> = choices.iter().filter(|choice| !choice.is_empty()).map(String::as_str).collect();
    match (&words[..], words.len() < choices.len()) {
        ([], _) => String::new(),
        ([only], false) => (*only).to_owned(),
        (_, false) => format!("({})", words.join("|")),
        (_, true) => format!("({})?", words.join("|")),
    }
}
