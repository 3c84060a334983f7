//! Terms as expressions. Python says in its own words what it can, and the rest are calls of helpers.

use super::PIECE;
use super::helpers::{self, Helper};
use crate::Language;
use crate::shaped::family::Structure;
use crate::shaped::law::ShapedLaw;
use crate::shaped::term::{Amount, Automaton, Corner, Function, Number, Operator, Predicate, Reduction};
use crate::shaped::term::{Relation, Sequence, Source, Statistic, Step, Stride, Term, Test};
use crate::words::listed;

/// How tightly an expression binds. Xor is placed so that it always gets brackets, as C++ needs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Choice,
    Or,
    And,
    Xor,
    Comparison,
    Sum,
    Product,
    Atom,
}

#[derive(Clone)]
struct Code {
    text: String,
    binding: Binding,
    /// Whether the number, or an entry of the sequence, may be below 0.
    may_be_negative: bool,
}

/// A sequence as code.
struct Items {
    code: Code,
    /// It has at least so many entries.
    least_length: u64,
    /// In Python: the same as a generator without its brackets, if it is a comprehension.
    generator: Option<String>,
    /// In Rust: whether it is a slice already.
    is_borrowed: bool,
}

impl Code {
    fn new(text: String, binding: Binding) -> Self {
        Self { text, binding, may_be_negative: false }
    }

    fn atom(text: impl Into<String>) -> Self {
        Self::new(text.into(), Binding::Atom)
    }

    fn signed(self, may_be_negative: bool) -> Self {
        Self { may_be_negative, ..self }
    }

    /// Its text, in brackets if it binds less tightly than this.
    fn within(&self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text.clone() }
    }
}

pub(super) struct Printer<'a> {
    law: &'a ShapedLaw,
    pub language: Language,
    parameters: Vec<String>,
    whole: String,
    is_in_fold: bool,
    /// The helpers that the code has named so far.
    pub named: Vec<&'static Helper>,
}

impl<'a> Printer<'a> {
    pub fn new(law: &'a ShapedLaw, language: Language, (parameters, whole): (Vec<String>, String)) -> Self {
        Self { law, language, parameters, whole, is_in_fold: false, named: Vec::new() }
    }

    /// One of three texts: for Python, C++ and Rust.
    pub fn pick<T>(&self, [python, cpp, rust]: [T; 3]) -> T {
        match self.language {
            Language::Python => python,
            Language::Cpp => cpp,
            Language::Rust => rust,
        }
    }

    fn is_python(&self) -> bool {
        self.language == Language::Python
    }

    fn call(&mut self, helper: &'static Helper, arguments: &[&str]) -> String {
        if self.named.iter().all(|other| other.name != helper.name) {
            self.named.push(helper);
        }
        format!("{}({})", helper.name, arguments.join(", "))
    }

    /// The statement that turns a string into the places of its letters.
    pub fn places(&mut self, string: &str, letters: &[char]) -> String {
        // Escapes keep any letter a letter, in each language's own form.
        let escaped = |&letter: &char| match (letter, self.language) {
            ('"' | '\\', _) | ('?', Language::Cpp) => format!("\\{letter}"),
            (' '..='~', _) => letter.to_string(),
            (_, Language::Python) => format!("\\U{:08x}", u32::from(letter)),
            (_, Language::Cpp) => letter.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
            (_, Language::Rust) => letter.escape_unicode().to_string(),
        };
        let alphabet = format!("\"{}\"", letters.iter().map(escaped).collect::<String>());
        if self.is_python() {
            return format!("places = [{alphabet}.index(c) for c in {string}]");
        }
        let each = listed(letters.iter().map(|letter| format!("\"{}\"", escaped(letter))));
        let alphabet = if self.language == Language::Cpp { format!("{{{each}}}") } else { alphabet };
        let places = self.call(&helpers::LETTER_PLACES, &[string, &alphabet]);
        self.pick([String::new(), format!("Numbers places = {places};"), format!("let places = &{places};")])
    }

    /// The statement that turns edges into the parent of each vertex.
    pub fn parents(&mut self, edges: &str) -> String {
        let parents = self.call(&helpers::PARENTS, &[edges]);
        self.pick([
            format!("parent = {parents}"),
            format!("std::vector<int> parent = {parents};"),
            format!("let parent = &{parents};"),
        ])
    }

    pub fn term(&mut self, term: &Term) -> String {
        match term {
            Term::Value(number) => self.number(number).text,
            Term::Wins(test) => self.test(test).text,
        }
    }

    fn test(&mut self, test: &Test) -> Code {
        match test {
            Test::Constant(true) => Code::atom(self.pick(["True", "true", "true"])),
            Test::Constant(false) => Code::atom(self.pick(["False", "false", "false"])),
            Test::Compare(relation, left, right) => {
                self.quantifier(*relation, left, right).unwrap_or_else(|| {
                    let left = self.number(left);
                    let right = self.number(right);
                    comparison(*relation, &left, &right)
                })
            }
            Test::And(pair) => self.connective(pair, self.pick(["and", "&&", "&&"]), Binding::And),
            Test::Or(pair) => self.connective(pair, self.pick(["or", "||", "||"]), Binding::Or),
            Test::Differ(pair) => {
                let [left, right] = pair.each_ref().map(|side| self.test(side).within(Binding::Sum));
                Code::new(format!("{left} != {right}"), Binding::Comparison)
            }
            Test::Choose(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| self.test(part));
                self.choice(&condition, &yes, &no)
            }
        }
    }

    /// `any` or `all`, for a count that is compared with 0.
    fn quantifier(&mut self, relation: Relation, left: &Number, right: &Number) -> Option<Code> {
        let Number::Reduce(Reduction::Count(predicate), sequence) = left else { return None };
        if !self.is_python() || *right != Number::constant(0) {
            return None;
        }
        let (word, predicate) = match relation {
            Relation::Greater | Relation::Unequal => ("any", *predicate),
            Relation::Equal | Relation::AtMost => ("all", predicate.negated()),
            Relation::Less | Relation::AtLeast => return None,
        };
        let items = self.sequence(sequence);
        Some(Code::atom(format!(
            "{word}({} for x in {})",
            self.predicate(predicate, &items),
            items.code.text
        )))
    }

    fn connective(&mut self, pair: &[Test; 2], word: &str, binding: Binding) -> Code {
        let [left, right] = pair.each_ref().map(|side| {
            let code = self.test(side);
            if code.binding == binding { code.text } else { code.within(Binding::Xor) }
        });
        Code::new(format!("{left} {word} {right}"), binding)
    }

    fn choice(&self, condition: &Code, yes: &Code, no: &Code) -> Code {
        let [test, first] = [condition, yes].map(|code| code.within(Binding::Or));
        let otherwise =
            if no.binding == Binding::Choice { no.text.clone() } else { format!("{{ {} }}", no.text) };
        let text = self.pick([
            format!("{first} if {test} else {}", no.text),
            format!("{test} ? {first} : {}", no.text),
            format!("if {} {{ {} }} else {otherwise}", condition.text, yes.text),
        ]);
        Code::new(text, Binding::Choice).signed(yes.may_be_negative || no.may_be_negative)
    }

    fn amount(&self, amount: Amount) -> Code {
        match amount {
            Amount::Constant(value @ ..0) => Code::new(value.to_string(), Binding::Sum).signed(true),
            Amount::Constant(value) => Code::atom(value.to_string()),
            Amount::Parameter(index) => Code::atom(&self.parameters[index]),
            Amount::Successor(index) => Code::new(format!("{} + 1", self.parameters[index]), Binding::Sum),
        }
    }

    fn number(&mut self, number: &Number) -> Code {
        match number {
            Number::Amount(amount) => self.amount(*amount),
            Number::Statistic(statistic) => self.statistic(*statistic),
            Number::Reduce(reduction, sequence) => {
                let items = self.sequence(sequence);
                self.reduction(*reduction, &items)
            }
            Number::Binary(operator, pair) => {
                let [left, right] = pair.each_ref().map(|side| self.number(side));
                self.operation(*operator, &left, &right)
            }
            Number::Run(automaton, sequence) => self.run(automaton, sequence),
            Number::Choose(test, pair) => {
                let condition = self.test(test);
                let [yes, no] = pair.each_ref().map(|side| self.number(side));
                self.choice(&condition, &yes, &no)
            }
        }
    }

    fn statistic(&mut self, statistic: Statistic) -> Code {
        let length = |of: &str| {
            let text =
                [format!("len({of})"), format!("(long long){of}.size()"), format!("({of}.len() as i64)")];
            Code::atom(self.pick(text))
        };
        match statistic {
            Statistic::Vertices => length("parent"),
            Statistic::Rows => length(&self.whole),
            Statistic::Columns => length(&format!("{}[0]", self.whole)),
            Statistic::Diameter => Code::atom(self.call(&helpers::DIAMETER, &["parent"])),
            Statistic::Matching => Code::atom(self.call(&helpers::MATCHING, &["parent"])),
        }
    }

    fn run(&mut self, automaton: &Automaton, sequence: &Sequence) -> Code {
        let [open, close] = self.pick([["[", "]"], ["{", "}"], ["&[", "]"]]);
        let rows = automaton.next.iter().map(|row| format!("{open}{}{close}", listed(row)));
        let next = format!("{open}{}{close}", listed(rows));
        let outputs = format!("{open}{}{close}", listed(&automaton.outputs));
        let symbols = self.sequence(sequence);
        let text = self.call(&helpers::AUTOMATON, &[&next, &outputs, &self.argument(&symbols)]);
        Code::atom(text).signed(automaton.outputs.iter().any(|&output| output < 0))
    }

    fn operation(&mut self, operator: Operator, left: &Code, right: &Code) -> Code {
        let infix = |sign: &str, binding, right_binding| {
            Code::new(format!("{} {sign} {}", left.within(binding), right.within(right_binding)), binding)
        };
        let either_is_negative = left.may_be_negative || right.may_be_negative;
        let function = |names: [&str; 3]| format!("{}({}, {})", self.pick(names), left.text, right.text);
        match operator {
            Operator::Add => infix("+", Binding::Sum, Binding::Sum).signed(either_is_negative),
            Operator::Subtract => infix("-", Binding::Sum, Binding::Product).signed(true),
            Operator::Multiply => infix("*", Binding::Product, Binding::Atom).signed(either_is_negative),
            // Only Python rounds a negative number down.
            Operator::Divide if left.may_be_negative && !self.is_python() => {
                Code::atom(self.call(&helpers::FLOOR_DIV, &[&left.text, &right.text])).signed(true)
            }
            Operator::Modulo if left.may_be_negative && !self.is_python() => {
                Code::atom(self.call(&helpers::FLOOR_MOD, &[&left.text, &right.text]))
            }
            Operator::Divide => infix(self.pick(["//", "/", "/"]), Binding::Product, Binding::Atom)
                .signed(left.may_be_negative),
            Operator::Modulo => infix("%", Binding::Product, Binding::Atom),
            Operator::Xor => {
                let text = format!("{} ^ {}", left.within(Binding::Atom), right.within(Binding::Atom));
                Code::new(text, Binding::Xor).signed(either_is_negative)
            }
            Operator::Min => {
                Code::atom(function(["min", "std::min<long long>", "i64::min"])).signed(either_is_negative)
            }
            Operator::Max => {
                Code::atom(function(["max", "std::max<long long>", "i64::max"])).signed(either_is_negative)
            }
            Operator::Distance => {
                let difference = infix("-", Binding::Sum, Binding::Product);
                self.absolute(&difference)
            }
        }
    }

    fn absolute(&self, number: &Code) -> Code {
        Code::atom(format!("{}({})", self.pick(["abs", "std::llabs", "i64::abs"]), number.text))
    }

    /// A test of `x`, which is an entry of these items.
    fn predicate(&mut self, predicate: Predicate, items: &Items) -> String {
        let mut left = Code::atom("x").signed(items.code.may_be_negative);
        if let Some(modulus) = predicate.modulus {
            left = self.operation(Operator::Modulo, &left, &self.amount(modulus));
        }
        comparison(predicate.relation, &left, &self.amount(predicate.amount)).text
    }

    /// A function of `x`, which is an entry of these items.
    fn function(&mut self, function: Function, items: &Items) -> Code {
        let x = Code::atom("x").signed(items.code.may_be_negative);
        match function {
            Function::With(operator, amount) => self.operation(operator, &x, &self.amount(amount)),
            Function::Excess(limit) => {
                let difference = self.operation(Operator::Subtract, &x, &Code::atom(limit.to_string()));
                self.operation(Operator::Max, &difference, &Code::atom("0")).signed(false)
            }
            Function::Abs => self.absolute(&x),
            Function::BitCount => Code::atom(self.call(&helpers::ONE_BITS, &["x"])),
            Function::BitLength => Code::atom(self.call(&helpers::BINARY_DIGITS, &["x"])),
            Function::TrailingZeros => Code::atom(self.call(&helpers::TRAILING_ZEROS, &["x"])),
            Function::Part => Code::atom(self.piece(&["x"])),
        }
    }

    /// The call of the law of a piece with these coordinates.
    fn piece(&self, coordinates: &[&str]) -> String {
        let arguments = self.parameters.iter().map(String::as_str).chain(coordinates.iter().copied());
        if self.language == Language::Rust && self.law.part.as_ref().is_some_and(|part| part.is_wide()) {
            return format!("{PIECE}({}) as i64", listed(arguments.map(|name| format!("{name}.into()"))));
        }
        format!("{PIECE}({})", listed(arguments))
    }

    fn lambda(&self, variables: &[&str], body: &str) -> String {
        let typed = listed(variables.iter().map(|name| format!("long long {name}")));
        let variables = listed(variables);
        self.pick([
            format!("lambda {variables}: {body}"),
            format!("[&]({typed}) {{ return {body}; }}"),
            format!("|{variables}| {body}"),
        ])
    }

    fn argument(&self, items: &Items) -> String {
        let needs_borrow = self.language == Language::Rust && !items.is_borrowed;
        format!("{}{}", if needs_borrow { "&" } else { "" }, items.code.text)
    }

    fn sequence(&mut self, sequence: &Sequence) -> Items {
        let mut items = self.source(&sequence.source);
        for &step in &sequence.steps {
            items = self.step(step, &items);
        }
        items
    }

    fn source(&mut self, source: &Source) -> Items {
        let family = &self.law.family;
        let whole = self.whole.clone();
        let variable = |name: &str, least_length| Items {
            code: Code::atom(name),
            least_length,
            generator: None,
            is_borrowed: true,
        };
        let (text, least_length) = match source {
            Source::Entries if self.is_in_fold => return variable("below", 0),
            Source::Entries => match family.structure {
                Structure::Array => return variable(&whole, family.lengths.first),
                Structure::Text(_) => return variable("places", family.lengths.first),
                Structure::Tree | Structure::Grid => (self.call(&helpers::CELLS, &[&whole]), 1),
            },
            Source::Degrees => (self.call(&helpers::DEGREES, &["parent"]), 1),
            Source::ChildCounts => (self.call(&helpers::CHILD_COUNTS, &["parent"]), 1),
            Source::Depths => (self.call(&helpers::DEPTHS, &["parent"]), 1),
            Source::SubtreeSizes => (self.call(&helpers::SUBTREE_SIZES, &["parent"]), 1),
            Source::Heights => (self.call(&helpers::HEIGHTS, &["parent"]), 1),
            Source::LeafDepths => (self.call(&helpers::LEAF_DEPTHS, &["parent"]), 1),
            Source::BranchSizes => (self.call(&helpers::BRANCH_SIZES, &["parent"]), 0),
            Source::Fold(number) => {
                self.is_in_fold = true;
                let body = self.number(number).text;
                self.is_in_fold = false;
                let lambda = self.pick([
                    format!("lambda below: {body}"),
                    format!("[&](const Numbers& below) {{ return {body}; }}"),
                    format!("|below| {body}"),
                ]);
                (self.call(&helpers::FOLD, &["parent", &lambda]), 1)
            }
            Source::RowSums => (self.call(&helpers::ROW_SUMS, &[&whole]), 1),
            Source::ColumnSums => (self.call(&helpers::COLUMN_SUMS, &[&whole]), 1),
            Source::FirstRow => return variable(&format!("{whole}[0]"), 1),
            Source::LastRow => {
                let last = [
                    format!("{whole}[-1]"),
                    format!("{whole}.back()"),
                    format!("{whole}[{whole}.len() - 1]"),
                ];
                return variable(&self.pick(last), 1);
            }
            Source::FirstColumn => (self.cells_where("c == 0"), 1),
            Source::LastColumn => {
                let columns = self.statistic(Statistic::Columns).text;
                (self.cells_where(&format!("c + 1 == {columns}")), 1)
            }
            Source::Diagonal => (self.cells_where("r == c"), 1),
            Source::EvenCells => (self.cells_where("(r + c) % 2 == 0"), 1),
            Source::OddCells => (self.cells_where("(r + c) % 2 == 1"), 0),
            Source::AntidiagonalXors => (self.call(&helpers::ANTIDIAGONAL_XORS, &[&whole]), 1),
            Source::PartsOfCells(corner) => {
                let grid = match corner {
                    Corner::TopLeft => &helpers::MAP_CELLS,
                    Corner::BottomRight => &helpers::MAP_CELLS_BACK,
                };
                let lambda = self.lambda(&["r", "c"], &self.piece(&["r", "c"]));
                (self.call(grid, &[&whole, &lambda]), 0)
            }
        };
        Items { code: Code::atom(text), least_length, generator: None, is_borrowed: false }
    }

    fn cells_where(&mut self, condition: &str) -> String {
        let whole = self.whole.clone();
        let lambda = self.lambda(&["r", "c"], condition);
        self.call(&helpers::CELLS_WHERE, &[&whole, &lambda])
    }

    fn step(&mut self, step: Step, items: &Items) -> Items {
        let mut may_be_negative = items.code.may_be_negative;
        let mut generator = None;
        let text = match step {
            Step::Filter(predicate) if self.is_python() => {
                let test = self.predicate(predicate, items);
                format!("[{}]", generator.insert(format!("x for x in {} if {test}", items.code.text)))
            }
            Step::Map(function) => {
                let result = self.function(function, items);
                may_be_negative = result.may_be_negative;
                if self.is_python() {
                    format!("[{}]", generator.insert(format!("{} for x in {}", result.text, items.code.text)))
                } else {
                    self.call(
                        &helpers::MAP_EACH,
                        &[&self.argument(items), &self.lambda(&["x"], &result.text)],
                    )
                }
            }
            _ => self.python_step(step, &items.code.text).unwrap_or_else(|| self.helper_step(step, items)),
        };
        let is_count = matches!(
            step,
            Step::Multiplicities
                | Step::Rises
                | Step::Repeats
                | Step::Runs
                | Step::RunsOf(_)
                | Step::Places(_)
        );
        let is_difference = matches!(step, Step::Gaps | Step::Increments | Step::Spaces | Step::LessPlaces);
        let code = Code::atom(text).signed(is_difference || may_be_negative && !is_count);
        Items { code, least_length: least_length(step, items.least_length), generator, is_borrowed: false }
    }

    /// The steps that Python has words for.
    fn python_step(&self, step: Step, items: &str) -> Option<String> {
        let text = match step {
            Step::Sorted => format!("sorted({items})"),
            Step::Descending => format!("sorted({items}, reverse=True)"),
            Step::Distinct => format!("sorted(set({items}))"),
            Step::Reversed => format!("{items}[::-1]"),
            Step::Every(Stride { period: 2, residues: 1 }) => format!("{items}[::2]"),
            Step::Every(Stride { period: 2, residues: 2 }) => format!("{items}[1::2]"),
            Step::EveryOtherBack => format!("{items}[::-2]"),
            Step::WithoutFirst => format!("{items}[1:]"),
            Step::WithoutLast => format!("{items}[:-1]"),
            _ => return None,
        };
        self.is_python().then_some(text)
    }

    fn helper_step(&mut self, step: Step, items: &Items) -> String {
        let mut tested = |helper, predicate| {
            let test = self.predicate(predicate, items);
            (helper, vec![self.lambda(&["x"], &test)])
        };
        let (helper, more): (&'static Helper, Vec<String>) = match step {
            Step::Filter(predicate) => tested(&helpers::KEEP, predicate),
            Step::Prefix(predicate) => tested(&helpers::PREFIX, predicate),
            Step::Places(predicate) => tested(&helpers::PLACES_OF, predicate),
            Step::RunsOf(predicate) => tested(&helpers::RUNS_OF, predicate),
            Step::Every(stride) => {
                let residues = (0..usize::from(stride.period)).filter(|&place| stride.has(place));
                let [open, close] = self.pick([["[", "]"], ["{", "}"], ["&[", "]"]]);
                (
                    &helpers::AT_PLACES,
                    vec![stride.period.to_string(), format!("{open}{}{close}", listed(residues))],
                )
            }
            Step::PartsOfPairs => {
                (&helpers::MAP_PAIRS, vec![self.lambda(&["x", "y"], &self.piece(&["x", "y"]))])
            }
            Step::PartsByPlace => {
                (&helpers::MAP_PLACES, vec![self.lambda(&["i", "x"], &self.piece(&["i", "x"]))])
            }
            Step::Sorted => (&helpers::ASCENDING, Vec::new()),
            Step::Descending => (&helpers::DESCENDING, Vec::new()),
            Step::Reversed => (&helpers::BACKWARDS, Vec::new()),
            Step::Distinct => (&helpers::DISTINCT, Vec::new()),
            Step::Multiplicities => (&helpers::MULTIPLICITIES, Vec::new()),
            Step::Gaps => (&helpers::GAPS, Vec::new()),
            Step::Increments => (&helpers::INCREMENTS, Vec::new()),
            Step::Spaces => (&helpers::SPACES, Vec::new()),
            Step::Rises => (&helpers::RISES, Vec::new()),
            Step::Repeats => (&helpers::REPEATS, Vec::new()),
            Step::EveryOtherBack => (&helpers::EVERY_OTHER_BACK, Vec::new()),
            Step::WithoutFirst => (&helpers::WITHOUT_FIRST, Vec::new()),
            Step::WithoutLast => (&helpers::WITHOUT_LAST, Vec::new()),
            Step::Runs => (&helpers::RUNS, Vec::new()),
            Step::Cancelled => (&helpers::CANCELLED, Vec::new()),
            Step::PrefixSums => (&helpers::PREFIX_SUMS, Vec::new()),
            Step::PrefixMinima => (&helpers::PREFIX_MINIMA, Vec::new()),
            Step::BitColumns => (&helpers::BIT_COLUMNS, Vec::new()),
            Step::LessPlaces => (&helpers::LESS_PLACES, Vec::new()),
            Step::Map(_) => unreachable!("a map is printed with its function"),
        };
        let first = self.argument(items);
        let arguments: Vec<&str> =
            [first.as_str()].into_iter().chain(more.iter().map(String::as_str)).collect();
        self.call(helper, &arguments)
    }

    fn reduction(&mut self, reduction: Reduction, items: &Items) -> Code {
        let may_be_negative = {
            use Reduction::*;
            match reduction {
                AlternatingSum => true,
                Min | Max | First | Last | Middle | EarlyMiddle | Sum | Xor | Or => {
                    items.code.may_be_negative
                }
                Length | Gcd | Mex | MexFromOne | PlaceOfMin | PlaceOfMax | Inversions | Count(_) => false,
            }
        };
        let text = self.python_reduction(reduction, items).unwrap_or_else(|| {
            let argument = self.argument(items);
            let helper = match reduction {
                Reduction::Count(predicate) => {
                    let test = self.predicate(predicate, items);
                    return self.call(&helpers::HOW_MANY, &[&argument, &self.lambda(&["x"], &test)]);
                }
                Reduction::Mex => return self.call(&helpers::MEX, &[&argument, "0"]),
                Reduction::MexFromOne => return self.call(&helpers::MEX, &[&argument, "1"]),
                Reduction::Length => &helpers::LENGTH,
                Reduction::Sum => &helpers::TOTAL,
                Reduction::AlternatingSum => &helpers::ALTERNATING_SUM,
                Reduction::Xor => &helpers::XOR_OF,
                Reduction::Or => &helpers::OR_OF,
                Reduction::Gcd => &helpers::GCD_OF,
                Reduction::Min => &helpers::SMALLEST,
                Reduction::Max => &helpers::LARGEST,
                Reduction::First => &helpers::FIRST,
                Reduction::Last => &helpers::LAST,
                Reduction::Middle => &helpers::MIDDLE,
                Reduction::EarlyMiddle => &helpers::EARLY_MIDDLE,
                Reduction::PlaceOfMin => &helpers::PLACE_OF_MIN,
                Reduction::PlaceOfMax => &helpers::PLACE_OF_MAX,
                Reduction::Inversions => &helpers::INVERSIONS,
            };
            self.call(helper, &[&argument])
        });
        Code::atom(text).signed(may_be_negative)
    }

    /// The reductions that Python has words for.
    fn python_reduction(&mut self, reduction: Reduction, items: &Items) -> Option<String> {
        if !self.is_python() {
            return None;
        }
        let list = &items.code.text;
        let lazy = items.generator.as_ref().unwrap_or(list);
        let has_entries = items.least_length > 0;
        Some(match reduction {
            Reduction::Length => format!("len({list})"),
            Reduction::Sum => format!("sum({lazy})"),
            Reduction::Xor => self.call(&helpers::XOR_OF, &[lazy]),
            Reduction::Min if has_entries => format!("min({lazy})"),
            Reduction::Max if has_entries => format!("max({lazy})"),
            Reduction::Min => format!("min({list}, default=0)"),
            Reduction::Max => format!("max({list}, default=0)"),
            Reduction::First if has_entries => format!("{list}[0]"),
            Reduction::Last if has_entries => format!("{list}[-1]"),
            Reduction::Count(Predicate { modulus: None, relation: Relation::Equal, amount }) => {
                format!("{list}.count({})", self.amount(amount).text)
            }
            Reduction::Count(predicate) => {
                format!("sum({} for x in {list})", self.predicate(predicate, items))
            }
            _ => return None,
        })
    }
}

fn comparison(relation: Relation, left: &Code, right: &Code) -> Code {
    let sign = match relation {
        Relation::Equal => "==",
        Relation::Unequal => "!=",
        Relation::Greater => ">",
        Relation::AtMost => "<=",
        Relation::Less => "<",
        Relation::AtLeast => ">=",
    };
    let text = format!("{} {sign} {}", left.within(Binding::Sum), right.within(Binding::Sum));
    Code::new(text, Binding::Comparison)
}

/// The fewest entries after a step, given the fewest before it.
fn least_length(step: Step, before: u64) -> u64 {
    use Step::*;
    match step {
        Sorted | Descending | Reversed | Increments | Spaces | PrefixSums | PrefixMinima | LessPlaces => {
            before
        }
        Map(_) | PartsByPlace => before,
        Gaps | Rises | Repeats | WithoutFirst | WithoutLast => before.saturating_sub(1),
        Distinct | Multiplicities | Runs | EveryOtherBack => before.min(1),
        Every(stride) => u64::from(before > 0 && stride.has(0)),
        RunsOf(_) | Cancelled | BitColumns | Filter(_) | Prefix(_) | Places(_) | PartsOfPairs => 0,
    }
}
