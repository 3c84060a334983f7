//! What a law is proposed for. Exceptions are found, and programs are made, here alone.

use std::fmt::Display;

use grundy_base::number::grouped;

use crate::code::{
    Expr, Function, Machine, Op, Program, Stmt, Type, give, is_reserved, item, joined, repeat_while, shifted,
    variable, when,
};
use crate::fit::{Candidate, Fit, Part, Usage};
use crate::form::Form;
use crate::kinds::Kind;
use crate::table::Table;
use crate::words::listed;
use crate::work::Work;
use crate::{Exception, Question, Span};

/// In several coordinates. In one, each early position may be an exception.
const MOST_EXCEPTIONS: usize = 8;
const EXCEPTIONS_SHOWN: usize = 20;
/// What a kind is charged for each cell of its table, besides what it counts itself.
const STEPS_PER_CELL: u64 = 100;
/// What it costs to write a law and make its program.
const STEPS_PER_PROGRAM: u64 = 20_000;

/// How long a kind may search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    /// For the few values of one part of a law, which a large search would be sure to fit by luck.
    Glance,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The table is of the game's own positions.
    Whole,
    Part,
}

/// A table to be fitted, and the names to write its law in.
#[derive(Clone)]
pub(crate) struct Subject<'a> {
    pub table: &'a Table,
    pub names: Vec<String>,
    /// The function's name in code.
    pub function: String,
    /// The function's name in words.
    pub symbol: String,
    pub result: Type,
    pub constants: &'a [i64],
    pub effort: Effort,
    pub work: &'a Work,
    role: Role,
    /// The count of work at which the fitting ends.
    end: u64,
}

impl<'a> Subject<'a> {
    /// A table of this question.
    pub fn new(
        question: &'a Question,
        table: &'a Table,
        result: Type,
        effort: Effort,
        work: &'a Work,
        end: u64,
    ) -> Self {
        let (function, symbol) = match result {
            Type::Truth => ("wins", "wins"),
            Type::Number => (question.function.unwrap_or("value"), "g"),
        };
        Self {
            table,
            names: portable_names(&question.axes),
            function: function.to_owned(),
            symbol: symbol.to_owned(),
            result,
            constants: &question.constants,
            effort,
            work,
            role: Role::Whole,
            end,
        }
    }

    /// The subject of a part of its law, which gets only a glance.
    pub fn about<'t>(
        &'t self,
        table: &'t Table,
        name: &str,
        symbol: &str,
        variables: &[impl AsRef<str>],
    ) -> Subject<'t> {
        Subject {
            table,
            names: variables.iter().map(|name| name.as_ref().to_owned()).collect(),
            function: self.callee_name(name),
            symbol: symbol.to_owned(),
            effort: Effort::Glance,
            role: Role::Part,
            ..*self
        }
    }

    /// Whether the values are truths.
    pub fn is_test(&self) -> bool {
        self.result == Type::Truth
    }

    pub fn coordinate(&self, axis: usize) -> Expr {
        variable(&self.names[axis])
    }

    pub fn coordinates(&self) -> Vec<Expr> {
        self.names.iter().map(variable).collect()
    }

    /// A name for a local variable, which no coordinate has.
    pub fn unused_name(&self, name: &str) -> String {
        let mut name = name.to_owned();
        while self.names.contains(&name) {
            name += "_";
        }
        name
    }

    /// The left side of an equation, such as `g(a, b)`.
    pub fn head(&self) -> String {
        format!("{}({})", self.symbol, listed(&self.names))
    }

    pub fn must_stop(&self) -> bool {
        self.work.spent() >= self.end || self.work.is_late()
    }

    /// A few first values of each coordinate, and fewer in a small table.
    pub fn few(&self) -> i64 {
        let side = self.table.sides.iter().copied().min().unwrap_or(0) as i64;
        (side / 4).clamp(1, if self.table.axes() == 1 { 8 } else { 3 })
    }

    /// The sentence that says that this is the value, or the condition for a win.
    pub fn sentence(&self, right_side: impl Display) -> String {
        if self.role == Role::Whole && self.is_test() {
            format!("the first player wins exactly if {right_side}")
        } else {
            format!("{} = {right_side}", self.head())
        }
    }

    /// The sentence that says that the value is always this.
    pub fn constant_sentence(&self, value: i64) -> String {
        format!("{} = {}", self.head(), self.show(value))
    }

    /// The law that is just this expression.
    pub fn formula(&self, expression: Expr, cost: u32) -> Fit {
        Fit::new(vec![self.sentence(&expression)], Form::Formula(expression), cost)
    }

    /// A value as it is written.
    pub fn show(&self, value: i64) -> String {
        match (self.result, value) {
            (Type::Number, _) => value.to_string(),
            (Type::Truth, 0) => "False".to_owned(),
            (Type::Truth, _) => "True".to_owned(),
        }
    }

    /// A name for a function that only this subject's function calls.
    pub fn callee_name(&self, name: &str) -> String {
        match self.role {
            Role::Whole => name.to_owned(),
            Role::Part => format!("{}_{name}", self.function),
        }
    }

    /// The laws of these kinds that fit the whole table, simplest first.
    pub fn candidates(&self, kinds: &[Kind]) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        for &kind in kinds.iter().filter(|kind| kind.suits(self) && !self.must_stop()) {
            self.work.spend(STEPS_PER_CELL * self.table.len() as u64);
            candidates.extend(kind.fit(self).into_iter().filter_map(|fit| self.patch(kind, fit)));
        }
        candidates.sort_by_key(|candidate| candidate.fit.cost);
        candidates
    }

    /// The simplest law of these kinds, as a part of another.
    pub fn part(&self, kinds: &[Kind]) -> Option<Part> {
        let simplest = self.candidates(kinds).into_iter().next()?;
        Some(self.as_part(simplest))
    }

    pub fn as_part(&self, Candidate { kind, fit, exceptions, .. }: Candidate) -> Part {
        let usage = match fit.form.expression() {
            Some(expression) if exceptions.is_empty() && fit.callees.is_empty() => {
                Usage::Inline { variables: self.names.clone(), expression }
            }
            _ => Usage::Called {
                functions: self.functions(&fit, &exceptions),
                name: self.function.clone(),
                symbol: self.symbol.clone(),
                result: self.result,
            },
        };
        Part { kind, fit, usage }
    }

    /// Gives a law its exceptions, if it is wrong only at early positions and the work allows.
    pub fn patch(&self, kind: Kind, mut fit: Fit) -> Option<Candidate> {
        let exceptions = self.exceptions(&fit)?;
        fit.words.extend(self.exceptions_in_words(&exceptions));
        fit.cost += exceptions.len() as u32;
        Some(Candidate { kind, fit, exceptions, has_gaps: self.table.has_gaps() })
    }

    fn exceptions(&self, fit: &Fit) -> Option<Vec<Exception>> {
        let axes = self.table.axes();
        let recurs = matches!(fit.form, Form::Descent(_)) || self.definition(fit, &[]).recurses();
        let mut exceptions = Vec::new();
        let mut entries = self.table.entries().zip(1..);
        'programs: loop {
            let program = self.program(fit, &exceptions);
            let mut machine = Machine::new(&program);
            for ((point, value), count) in entries.by_ref() {
                if count % 256 == 0 && self.must_stop() {
                    return None;
                }
                let given = machine.run(&point[..axes]);
                self.work.spend(machine.take_steps());
                if given == Ok(value.into()) {
                    continue;
                }
                let has_room = axes == 1 || exceptions.len() < MOST_EXCEPTIONS;
                if !has_room || !self.table.is_early(&point, fit.early) {
                    return None;
                }
                exceptions.push(Exception { position: point[..axes].to_vec(), value });
                // An exception changes the later values of a recurrence, so those need a new program.
                if recurs {
                    continue 'programs;
                }
            }
            return Some(exceptions);
        }
    }

    fn exceptions_in_words(&self, exceptions: &[Exception]) -> Option<String> {
        let equation = |Exception { position, value }: &Exception| {
            format!("{}({}) = {}", self.symbol, listed(position), self.show(*value))
        };
        let last = exceptions.last()?;
        let shown = listed(exceptions.iter().take(EXCEPTIONS_SHOWN).map(equation));
        Some(match exceptions.len().saturating_sub(EXCEPTIONS_SHOWN) {
            0 => format!("except {shown}"),
            more => format!("except {shown}, and {} more up to {}", grouped(more as u64), equation(last)),
        })
    }

    pub fn program(&self, fit: &Fit, exceptions: &[Exception]) -> Program {
        self.work.spend(STEPS_PER_PROGRAM);
        Program::new(self.functions(fit, exceptions))
    }

    /// The law's own function, after those that it calls.
    fn functions(&self, fit: &Fit, exceptions: &[Exception]) -> Vec<Function> {
        let mut functions = fit.callees.clone();
        functions.push(self.definition(fit, exceptions));
        functions
    }

    fn definition(&self, fit: &Fit, exceptions: &[Exception]) -> Function {
        let mut body = self.guards(exceptions);
        body.extend(fit.form.statements(&self.function));
        if let Form::Descent(_) = fit.form {
            body = vec![repeat_while(true, body)];
        }
        Function { name: self.function.clone(), parameters: self.names.clone(), result: self.result, body }
    }

    /// The statements that return the value of each exception.
    fn guards(&self, exceptions: &[Exception]) -> Vec<Stmt> {
        let coordinates = self.coordinates();
        // Four or more exceptions of a sequence are shorter as a list of all the first values.
        if let ([n], [_, _, _, .., last]) = (&coordinates[..], exceptions) {
            let low = self.table.lows[0];
            let last = last.position[0];
            let values = (low..=last).map(|at| self.table.at(at).unwrap_or(0)).collect();
            return vec![
                Stmt::List("FIRST", values),
                when(n.at_most(last), [give(item("FIRST", shifted(n, -low)))]),
            ];
        }
        let guard = |Exception { position, value }: &Exception| {
            let tests = coordinates.iter().zip(position).map(|(coordinate, &at)| coordinate.equals(at));
            when(joined(Op::And, tests), [give(*value)])
        };
        exceptions.iter().map(guard).collect()
    }
}

/// A name for each coordinate that every language allows, and that no law uses for anything else.
fn portable_names(axes: &[Span]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (index, Span { name, .. }) in axes.iter().enumerate() {
        let could_be_a_list = name.len() >= 3 && !name.contains(char::is_lowercase);
        let could_be_a_part = name.starts_with("of_");
        let is_plain = name.is_ascii() && !name.starts_with('_') && !could_be_a_list && !could_be_a_part;
        let mut name = if is_plain { name.clone() } else { format!("x{index}") };
        while is_reserved(&name) || names.contains(&name) {
            name += "_";
        }
        names.push(name);
    }
    names
}
