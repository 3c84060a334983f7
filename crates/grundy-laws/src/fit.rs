//! A law as a kind proposes it, and what it is proposed for.

use crate::code::{Machine, Program, is_reserved, tidy};
use crate::guess::listed;
use crate::kinds::Kind;
use crate::law::FAR;
use crate::table::Table;
use crate::work::Work;
use crate::{Exception, Question, Span};

/// In several coordinates. In one, each early position may be an exception.
const MOST_EXCEPTIONS: usize = 8;
const EXCEPTIONS_SHOWN: usize = 20;
/// What a kind is charged for each cell of its table, besides what it counts itself.
const STEPS_PER_CELL: u64 = 100;
/// What it costs to write a law and parse it.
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

/// A table to be fitted, and the names to write its law in.
#[derive(Clone)]
pub(crate) struct Subject<'a> {
    pub table: &'a Table,
    pub names: Vec<String>,
    /// The function's name in code.
    pub function: String,
    /// Its name in words.
    pub symbol: String,
    /// Whether the values are truths.
    pub is_test: bool,
    pub constants: &'a [i64],
    pub effort: Effort,
    pub work: &'a Work,
    /// The count of work at which the fitting ends.
    pub end: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fit {
    pub kind: &'static str,
    pub words: Vec<String>,
    /// The statements of its function.
    pub body: String,
    /// The same, if they are only the `return` of this.
    pub expression: Option<String>,
    /// The functions that the body calls.
    pub helpers: String,
    /// About the number of symbols that a person would write.
    pub cost: u32,
    /// So many first values of each coordinate may be exceptions.
    pub early: i64,
    pub exceptions: Vec<Exception>,
    /// Whether the body, exceptions included, runs again until it returns.
    pub repeats: bool,
    /// The largest coordinate at which it is quick.
    pub reach: i64,
    /// Whether it rests on so few numbers that it needs a longer test.
    pub is_thin: bool,
    /// In one coordinate: far points where it is most likely to be wrong.
    pub landmarks: Vec<i64>,
    /// Whether its table has missing points.
    pub has_gaps: bool,
}

impl Fit {
    pub fn new(words: Vec<String>, body: String, cost: u32) -> Self {
        Self { words, body, cost, reach: FAR, ..Self::default() }
    }

    pub fn early(self, early: i64) -> Self {
        Self { early, ..self }
    }

    /// Makes `part` a part of this law.
    pub fn with(mut self, part: &Part) -> Self {
        self.words.extend(part.fit.words.iter().filter(|_| !part.is_inline()).cloned());
        self.helpers += &part.source;
        Self {
            cost: self.cost + part.fit.cost,
            reach: self.reach.min(part.fit.reach),
            is_thin: self.is_thin || part.fit.is_thin,
            ..self
        }
    }
}

/// The law of a smaller table, which another law calls.
pub(crate) struct Part {
    pub fit: Fit,
    variables: Vec<String>,
    function: String,
    symbol: String,
    source: String,
}

impl Part {
    pub fn is_inline(&self) -> bool {
        self.source.is_empty()
    }

    /// It, applied to these expressions: in code, and in words.
    pub fn applied(&self, arguments: &[String]) -> [String; 2] {
        let Some(expression) = self.fit.expression.as_ref().filter(|_| self.is_inline()) else {
            return [&self.function, &self.symbol].map(|name| format!("{name}({})", listed(arguments)));
        };
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let replaced = expression.split_inclusive(|c| !is_word(c)).map(|piece| {
            let word = piece.trim_end_matches(|c| !is_word(c));
            match self.variables.iter().position(|variable| variable == word) {
                Some(index) => format!("({}){}", arguments[index], &piece[word.len()..]),
                None => piece.to_owned(),
            }
        });
        let text = tidy(&replaced.collect::<String>());
        [text.clone(), text]
    }
}

impl<'a> Subject<'a> {
    /// A table of this question, with names that every language allows.
    pub fn new(
        question: &'a Question,
        table: &'a Table,
        is_test: bool,
        effort: Effort,
        work: &'a Work,
        end: u64,
    ) -> Self {
        let mut names: Vec<String> = Vec::new();
        for (index, Span { name, .. }) in question.axes.iter().enumerate() {
            let is_plain = name.is_ascii()
                && !name.starts_with('_')
                && (name.len() < 3 || name.contains(char::is_lowercase));
            let mut name =
                if is_plain && !name.starts_with("of_") { name.clone() } else { format!("x{index}") };
            while is_reserved(&name) || names.contains(&name) {
                name += "_";
            }
            names.push(name);
        }
        let (function, symbol) = if is_test { ("wins", "wins") } else { ("value", "g") };
        let (function, symbol) = (function.to_owned(), symbol.to_owned());
        Self { table, names, function, symbol, is_test, constants: &question.constants, effort, work, end }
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

    /// The sentence that says that an expression gives it.
    pub fn sentence(&self, expression: &str) -> String {
        match self.symbol.as_str() {
            "wins" => format!("the first player wins exactly if {expression}"),
            _ => format!("{} = {expression}", self.head()),
        }
    }

    /// The law that is just this expression.
    pub fn formula(&self, expression: &str, cost: u32) -> Fit {
        let expression = tidy(expression);
        let fit = Fit::new(vec![self.sentence(&expression)], format!("return {expression}"), cost);
        Fit { expression: Some(expression), ..fit }
    }

    /// The law that is always this.
    pub fn constant(&self, value: i64) -> Fit {
        match self.is_test {
            true => Fit::new(
                vec![format!("{} = {}", self.head(), self.show(value))],
                format!("return {value}"),
                1,
            ),
            false => self.formula(&value.to_string(), 1),
        }
    }

    /// A value as it is written.
    pub fn show(&self, value: i64) -> String {
        if self.is_test { ["False", "True"][usize::from(value != 0)].to_owned() } else { value.to_string() }
    }

    /// A name for a function that only this one calls.
    pub fn helper(&self, name: &str) -> String {
        if ["value", "wins"].contains(&&*self.function) {
            name.to_owned()
        } else {
            format!("{}_{name}", self.function)
        }
    }

    /// The subject of a part of its law.
    pub fn about<'t>(
        &'t self,
        table: &'t Table,
        name: &str,
        symbol: &str,
        variables: &[&str],
    ) -> Subject<'t> {
        let names = variables.iter().map(|&variable| variable.to_owned()).collect();
        Subject { table, names, function: self.helper(name), symbol: symbol.to_owned(), ..self.clone() }
    }

    /// The laws of these kinds that fit the whole table, simplest first.
    pub fn fits(&self, kinds: &[Kind]) -> Vec<Fit> {
        let mut fits: Vec<Fit> = Vec::new();
        for kind in kinds.iter().filter(|kind| kind.suits(self) && !self.must_stop()) {
            self.work.spend(STEPS_PER_CELL * self.table.len() as u64);
            fits.extend(
                (kind.fit)(self).into_iter().filter_map(|fit| self.patch(Fit { kind: kind.name, ..fit })),
            );
        }
        fits.sort_by_key(|fit| fit.cost);
        fits
    }

    /// The simplest law of these kinds, as a part of another.
    pub fn part(&self, kinds: &[Kind]) -> Option<Part> {
        self.fits(kinds).into_iter().next().map(|fit| self.as_part(fit))
    }

    pub fn as_part(&self, fit: Fit) -> Part {
        let is_inline = fit.expression.is_some() && fit.exceptions.is_empty() && fit.helpers.is_empty();
        Part {
            source: if is_inline { String::new() } else { self.source(&fit) },
            fit,
            variables: self.names.clone(),
            function: self.function.clone(),
            symbol: self.symbol.clone(),
        }
    }

    /// Lists the positions at which it is wrong as its exceptions, if they are all early and the work allows.
    pub fn patch(&self, mut fit: Fit) -> Option<Fit> {
        let (table, axes) = (self.table, self.table.axes());
        // An exception changes whatever a recurrence makes of it.
        let recurs = fit.repeats || fit.body.contains(&format!("{}(", self.function));
        let mut is_late = false;
        let mut entries = table.entries().zip(1..).map_while(|(entry, count)| {
            is_late |= count % 256 == 0 && self.must_stop();
            (!is_late).then_some(entry)
        });
        loop {
            let (program, known) = (self.program(&fit), fit.exceptions.len());
            let mut machine = Machine::new(&program);
            for (point, value) in entries.by_ref() {
                let given = machine.run(&point[..axes]);
                self.work.spend(machine.take_steps());
                if given == Ok(value.into()) {
                    continue;
                }
                (table.is_early(&point, fit.early) && (axes == 1 || fit.exceptions.len() < MOST_EXCEPTIONS))
                    .then_some(())?;
                fit.exceptions.push(Exception { position: point[..axes].to_vec(), value });
                if recurs {
                    break;
                }
            }
            if !recurs || fit.exceptions.len() == known {
                break;
            }
        }
        drop(entries);
        if is_late {
            return None;
        }
        fit.words.extend(self.exceptions_in_words(&fit.exceptions));
        fit.cost += fit.exceptions.len() as u32;
        Some(Fit { has_gaps: table.entries().count() < table.len(), ..fit })
    }

    fn exceptions_in_words(&self, exceptions: &[Exception]) -> Option<String> {
        let equation =
            |it: &Exception| format!("{}({}) = {}", self.symbol, listed(&it.position), self.show(it.value));
        let shown = listed(exceptions.iter().take(EXCEPTIONS_SHOWN).map(equation));
        let last = exceptions.last()?;
        Some(match exceptions.len().saturating_sub(EXCEPTIONS_SHOWN) {
            0 => format!("except {shown}"),
            more => format!(
                "except {shown}, and {} more up to {}",
                grundy_base::number::grouped(more as u64),
                equation(last)
            ),
        })
    }

    pub fn program(&self, fit: &Fit) -> Program {
        self.work.spend(STEPS_PER_PROGRAM);
        Program::parse(&self.source(fit))
    }

    fn source(&self, fit: &Fit) -> String {
        let indented = |text: &str| text.lines().map(|line| format!("    {line}\n")).collect::<String>();
        let mut body = self.guards(&fit.exceptions) + &fit.body;
        if fit.repeats {
            body = format!("while True:\n{}", indented(&body));
        }
        let result = if self.is_test { "bool" } else { "int" };
        format!(
            "{}def {}({}) -> {result}:\n{}",
            fit.helpers,
            self.function,
            listed(&self.names),
            indented(&body)
        )
    }

    fn guards(&self, exceptions: &[Exception]) -> String {
        if let ([n], [_, _, _, .., last]) = (&self.names[..], exceptions) {
            let (low, last) = (self.table.lows[0], last.position[0]);
            let first = list("FIRST", (low..=last).map(|n| self.table.at(n).unwrap_or(0)));
            return format!("{first}if {n} <= {last}:\n    return FIRST[{}]\n", linear(&[(1, n)], -low));
        }
        let guard = |Exception { position, value }: &Exception| {
            let tests: Vec<_> =
                self.names.iter().zip(position).map(|(name, at)| format!("{name} == {at}")).collect();
            format!("if {}:\n    return {value}\n", tests.join(" and "))
        };
        exceptions.iter().map(guard).collect()
    }
}

/// The statement that defines a list.
pub(crate) fn list(name: &str, items: impl IntoIterator<Item = i64>) -> String {
    format!("{name} = ({},)\n", listed(items))
}

/// The first items of a list, for words.
pub(crate) fn abridged(items: impl IntoIterator<Item = i64>, most: usize) -> String {
    let mut items = items.into_iter();
    listed(items.by_ref().take(most)) + if items.next().is_some() { ", ..." } else { "" }
}

/// A sum of multiples and a constant, with no needless `1 *`, `+ 0` or `+ -`.
pub(crate) fn linear(terms: &[(i64, &str)], constant: i64) -> String {
    let multiples = terms.iter().map(|&(factor, term)| match factor.unsigned_abs() {
        1 => (factor, term.to_owned()),
        size if term.contains(" // ") && !term.ends_with(')') => (factor, format!("{size} * ({term})")),
        size => (factor, format!("{size} * {term}")),
    });
    let mut all: Vec<_> = multiples.chain([(constant, constant.unsigned_abs().to_string())]).collect();
    all.retain(|&(factor, _)| factor != 0);
    if let Some(first) = all.iter().position(|&(factor, _)| factor > 0) {
        all[..=first].rotate_right(1);
    }
    match &all[..] {
        [] => "0".to_owned(),
        [(sign, first), rest @ ..] => {
            let first = match (*sign < 0, first.contains(' ')) {
                (true, true) => format!("-({first})"),
                (true, false) => format!("-{first}"),
                _ => first.clone(),
            };
            rest.iter().fold(first, |sum, (factor, term)| {
                format!("{sum} {} {term}", if *factor < 0 { '-' } else { '+' })
            })
        }
    }
}
