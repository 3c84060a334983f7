//! A [`Program`] as Python, C++ or Rust, and an [`Expr`] as a formula.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use grundy_base::Error;

use super::support::definition;
use super::tree::Precedence;
use super::{Builtin, Callee, Expr, Function, Op, Program, Stmt, Type};
use crate::words::listed;

/// A language that a law can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3. Its comment says if it needs 3.8.
    Python,
    /// C++11 or later. Its comment says if it needs `__int128`.
    Cpp,
    /// Rust.
    Rust,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.to_ascii_lowercase().as_str() {
            "python" | "py" => Ok(Self::Python),
            "cpp" | "c++" => Ok(Self::Cpp),
            "rust" | "rs" => Ok(Self::Rust),
            _ => Err(Error::invalid(format!("there is no language `{name}`"), "choose python, cpp or rust")),
        }
    }
}

/// The integers that a program needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    /// Whether they have 128 bits.
    pub is_wide: bool,
    /// Whether the result may need them too.
    pub has_wide_result: bool,
}

const WIDTH: usize = 100;
const FORMULA: Printer = Printer { language: Language::Python, setting: Setting::Formula, is_wide: false };

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&FORMULA.expression(self).text)
    }
}

impl Expr {
    /// As it displays, but in brackets if it is a truth that is counted as 0 or 1.
    pub fn as_number(&self) -> String {
        FORMULA.number(self).text
    }
}

impl Program {
    /// Whether its Python imports `math.isqrt`, which came with Python 3.8.
    pub fn imports_isqrt(&self) -> bool {
        let importers = [Builtin::Isqrt, Builtin::LeastPrimeFactor, Builtin::PrimeRank];
        self.builtins().iter().any(|builtin| importers.contains(builtin))
    }

    /// The builtins whose definitions it needs.
    fn builtins(&self) -> BTreeSet<Builtin> {
        let mut builtins = BTreeSet::new();
        for function in &self.functions {
            function.visit_expressions(&mut |expression| {
                if let Expr::Call(Callee::Builtin(builtin), _) = expression {
                    builtins.insert(*builtin);
                }
            });
            // In C++, the header of `std::min` also brings `std::swap` and `std::sort`.
            function.visit_statements(&mut |statement| {
                if let Stmt::Swap(..) | Stmt::Sort(_) = statement {
                    builtins.insert(Builtin::Min);
                }
            });
        }
        builtins
    }

    /// The whole text, under a comment of these lines.
    pub fn print(&self, language: Language, style: Style, comment: &[String]) -> String {
        let printer = Printer { language, setting: Setting::File, is_wide: style.is_wide };
        let (imports, definitions): (BTreeSet<_>, Vec<_>) =
            self.builtins().into_iter().map(|builtin| definition(builtin, language)).unzip();

        let mut head = comment_lines(comment, language);
        head.extend(imports.into_iter().filter(|import| !import.is_empty()).map(String::from));

        let mut sections = vec![head.join("\n")];
        sections.extend(definitions.into_iter().map(|template| template.replace("INT", printer.int())));
        for (index, function) in self.functions.iter().enumerate() {
            let is_law = index + 1 == self.functions.len();
            // A C++ stream cannot print 128 bits.
            let can_narrow = is_law && !function.recurses() && !style.has_wide_result;
            let result = match function.result {
                Type::Truth => "bool",
                Type::Number if can_narrow && language == Language::Cpp => "long long",
                Type::Number => printer.int(),
            };
            sections.push(printer.function(function, result));
        }
        sections.retain(|section| !section.is_empty());
        sections.join(printer.pick(["\n\n\n", "\n\n", "\n\n"])) + "\n"
    }
}

/// Sentences as a comment, in lines that are not too long.
pub(crate) fn comment_lines(sentences: &[String], language: Language) -> Vec<String> {
    let mark = if language == Language::Python { "#" } else { "//" };
    let lines = sentences.iter().flat_map(|sentence| wrapped(sentence, WIDTH - 3));
    lines.map(|line| format!("{mark} {line}")).collect()
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The `mut` that Rust needs if a variable changes after it gets its first value.
fn mutability(function: &Function, variable: &str) -> &'static str {
    let mut writes = function.parameters.iter().filter(|&parameter| parameter == variable).count();
    function.visit_statements(&mut |statement| {
        writes += usize::from(match statement {
            Stmt::Assign(target, _) | Stmt::Update(target, ..) => target == variable,
            Stmt::Swap(a, b) => a == variable || b == variable,
            // A sort binds its variables anew.
            Stmt::Sort(_) | Stmt::List(..) | Stmt::If(..) | Stmt::While(..) | Stmt::Return(_) => false,
        });
    });
    if writes > 1 { "mut " } else { "" }
}

/// Whether the sorted value of a variable is used. Rust warns of one that is not.
fn is_read_after_sorting(function: &Function, variable: &str) -> bool {
    let rest = function.body.iter().skip_while(|statement| !matches!(statement, Stmt::Sort(_)));
    let rest = Function { body: rest.cloned().collect(), ..function.clone() };
    let mut is_read = false;
    rest.visit_expressions(&mut |expression| {
        is_read |= matches!(expression, Expr::Variable(name) if name == variable);
    });
    is_read
}

/// An expression's text, and the precedence of its outermost operator.
struct Printed {
    text: String,
    precedence: Precedence,
}

impl Printed {
    fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: Precedence::Atom }
    }

    /// The text, in brackets unless it is an atom.
    fn enclosed(&self) -> String {
        if self.precedence == Precedence::Atom { self.text.clone() } else { format!("({})", self.text) }
    }
}

/// Where a text will stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// By itself.
    Formula,
    /// Under the definitions of its builtins. One of them replaces `int.bit_count`, which needs Python 3.10.
    File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

struct Printer {
    language: Language,
    setting: Setting,
    is_wide: bool,
}

impl Printer {
    /// The type of integers.
    fn int(&self) -> &'static str {
        self.pick(if self.is_wide { ["int", "__int128", "i128"] } else { ["int", "long long", "i64"] })
    }

    /// The statement that sorts these variables. In C++ it is a block, since a law may have two.
    fn sort(&self, function: &Function, names: &[String]) -> String {
        let all = names.join(", ");
        match self.language {
            Language::Python => format!("{all} = sorted([{all}])"),
            Language::Cpp => {
                let copies: Vec<_> = names
                    .iter()
                    .enumerate()
                    .map(|(index, name)| format!("{name} = sorted[{index}];"))
                    .collect();
                let sort = format!("std::sort(sorted, sorted + {});", names.len());
                format!("{{ {} sorted[] = {{{all}}}; {sort} {} }}", self.int(), copies.join(" "))
            }
            Language::Rust => {
                let pattern: Vec<_> = names
                    .iter()
                    .map(|name| if is_read_after_sorting(function, name) { name } else { "_" })
                    .collect();
                format!(
                    "let [{}] = {{ let mut sorted = [{all}]; sorted.sort(); sorted }};",
                    pattern.join(", ")
                )
            }
        }
    }

    /// Picks the text for Python, C++ or Rust.
    fn pick<T>(&self, [python, cpp, rust]: [T; 3]) -> T {
        match self.language {
            Language::Python => python,
            Language::Cpp => cpp,
            Language::Rust => rust,
        }
    }

    fn function(&self, function: &Function, result: &str) -> String {
        let int = self.int();
        let name = &function.name;
        let parameters = listed(function.parameters.iter().map(|name| {
            let rust = format!("{}{name}: {int}", mutability(function, name));
            self.pick([format!("{name}: int"), format!("{int} {name}"), rust])
        }));
        let mut lines = vec![self.pick([
            format!("def {name}({parameters}) -> {result}:"),
            format!("{result} {name}({parameters}) {{"),
            format!("fn {name}({parameters}) -> {result} {{"),
        ])];
        lines.extend(function.lists().into_iter().flat_map(|(name, items)| self.list(name, items)));
        let declared = function.parameters.iter().map(String::as_str).collect();
        lines.extend(self.block(function, &function.body, 1, declared));
        if self.language != Language::Python {
            lines.push("}".to_owned());
        }
        lines.join("\n")
    }

    fn list(&self, name: &str, items: &[i64]) -> Vec<String> {
        let int = self.int();
        let count = items.len();
        let (open, close) = self.pick([
            (format!("{name} = ("), if count == 1 { ",)" } else { ")" }),
            (format!("static const {int} {name}[] = {{"), "};"),
            (format!("static {name}: [{int}; {count}] = ["), "];"),
        ]);
        let items = listed(items);
        if open.len() + items.len() + 6 <= WIDTH {
            return vec![format!("    {open}{items}{close}")];
        }
        let rows = wrapped(&(items + ","), WIDTH - 8).into_iter().map(|row| format!("        {row}"));
        [format!("    {open}")].into_iter().chain(rows).chain([format!("    {close}")]).collect()
    }

    /// The lines of a block, at whose start these variables have been declared.
    fn block<'f>(
        &self,
        function: &Function,
        block: &'f [Stmt],
        depth: usize,
        mut declared: BTreeSet<&'f str>,
    ) -> Vec<String> {
        let indent = "    ".repeat(depth);
        let end = self.pick(["", ";", ";"]);
        let int = self.int();
        let mut lines = Vec::new();
        for statement in block {
            let line = match statement {
                Stmt::List(..) => continue,
                Stmt::Assign(name, value) if !declared.contains(name.as_str()) => {
                    declared.insert(name);
                    let value = self.number(value).text;
                    let rust = format!("let {}{name}: {int} = {value};", mutability(function, name));
                    self.pick([format!("{name} = {value}"), format!("{int} {name} = {value};"), rust])
                }
                Stmt::Assign(name, value) => format!("{name} = {}{end}", self.number(value).text),
                Stmt::Update(name, op, value) => {
                    format!("{name} {}= {}{end}", self.symbol(*op), self.number(value).text)
                }
                Stmt::Swap(a, b) => {
                    let rust = format!("std::mem::swap(&mut {a}, &mut {b});");
                    self.pick([format!("{a}, {b} = {b}, {a}"), format!("std::swap({a}, {b});"), rust])
                }
                Stmt::Sort(names) => self.sort(function, names),
                Stmt::If(test, _) => self.opening("if", test),
                Stmt::While(Expr::Int(1), _) if self.language == Language::Rust => "loop {".to_owned(),
                Stmt::While(test, _) => self.opening("while", test),
                Stmt::Return(value) => {
                    let value = self.typed(value, function.result).text;
                    let is_tail = depth == 1 && self.language == Language::Rust;
                    if is_tail { value } else { format!("return {value}{end}") }
                }
            };
            lines.push(format!("{indent}{line}"));
            if let Stmt::If(_, body) | Stmt::While(_, body) = statement {
                lines.extend(self.block(function, body, depth + 1, declared.clone()));
                if self.language != Language::Python {
                    lines.push(format!("{indent}}}"));
                }
            }
        }
        lines
    }

    /// The first line of an `if` or a `while`.
    fn opening(&self, keyword: &str, test: &Expr) -> String {
        let test = self.truth(test).text;
        self.pick([
            format!("{keyword} {test}:"),
            format!("{keyword} ({test}) {{"),
            format!("{keyword} {test} {{"),
        ])
    }

    fn symbol(&self, op: Op) -> &'static str {
        match op {
            Op::Or => self.pick(["or", "||", "||"]),
            Op::And => self.pick(["and", "&&", "&&"]),
            Op::Div => self.pick(["//", "/", "/"]),
            _ => op.symbol(),
        }
    }

    fn typed(&self, expression: &Expr, wanted: Type) -> Printed {
        match wanted {
            Type::Truth => self.truth(expression),
            Type::Number => self.number(expression),
        }
    }

    fn truth(&self, expression: &Expr) -> Printed {
        match expression {
            Expr::Int(0) => Printed::atom(self.pick(["False", "false", "false"])),
            Expr::Int(_) => Printed::atom(self.pick(["True", "true", "true"])),
            _ if expression.result() == Type::Truth => self.expression(expression),
            _ => self.expression(&expression.differs_from(0)),
        }
    }

    fn number(&self, expression: &Expr) -> Printed {
        let printed = self.expression(expression);
        if expression.result() == Type::Number {
            return printed;
        }
        let conversion = match (self.setting, self.language) {
            (Setting::Formula, _) => String::new(),
            (Setting::File, Language::Python | Language::Cpp) => "int".to_owned(),
            (Setting::File, Language::Rust) => format!("{}::from", self.int()),
        };
        Printed::atom(format!("{conversion}({})", printed.text))
    }

    fn expression(&self, expression: &Expr) -> Printed {
        match expression {
            Expr::Int(number) => Printed::atom(number.to_string()),
            Expr::Variable(name) => Printed::atom(name),
            Expr::Item(list, index) => {
                let index = self.number(index);
                let cast = format!("{} as usize", index.enclosed());
                Printed::atom(format!("{list}[{}]", self.pick([&index.text, &index.text, &cast])))
            }
            Expr::Negative(operand) => Printed::atom(format!("-{}", self.number(operand).enclosed())),
            Expr::Not(operand) => {
                let text = format!("{}{}", self.pick(["not ", "!", "!"]), self.truth(operand).enclosed());
                Printed { text, precedence: Precedence::Not }
            }
            Expr::Binary(op, pair) => {
                let left = self.operand(*op, Side::Left, &pair[0]);
                let right = self.operand(*op, Side::Right, &pair[1]);
                Printed { text: format!("{left} {} {right}", self.symbol(*op)), precedence: op.precedence() }
            }
            Expr::Call(callee, arguments) => Printed::atom(self.call(callee, arguments)),
        }
    }

    fn call(&self, callee: &Callee, arguments: &[Expr]) -> String {
        let name = callee.name();
        let int = self.int();
        let list = listed(arguments.iter().map(|argument| self.number(argument).text));
        let plain = format!("{name}({list})");
        let Callee::Builtin(builtin) = callee else { return plain };
        match (builtin, self.language) {
            (Builtin::BitCount, Language::Python) if self.setting == Setting::File => plain,
            (Builtin::BitLength | Builtin::BitCount, Language::Python) => {
                format!("{}.{name}()", self.number(&arguments[0]).enclosed())
            }
            (Builtin::Min | Builtin::Max, Language::Cpp) => format!("std::{name}<{int}>({list})"),
            (Builtin::Abs, Language::Cpp) => format!("magnitude({list})"),
            (Builtin::Min | Builtin::Max | Builtin::Abs, Language::Rust) => format!("{int}::{plain}"),
            _ => plain,
        }
    }

    fn operand(&self, op: Op, side: Side, operand: &Expr) -> String {
        let wanted = if matches!(op, Op::And | Op::Or) { Type::Truth } else { Type::Number };
        let printed = self.typed(operand, wanted);
        // A bare literal would be shifted in 32 bits.
        if let (Expr::Int(number), Op::Shl, Side::Left) = (operand, op, side) {
            let cpp = if self.is_wide { format!("__int128({number})") } else { format!("{number}LL") };
            return self.pick([printed.text, cpp, format!("{number}_{}", self.int())]);
        }
        // The languages rank the operators on bits differently, and few readers know any of the ranks. So
        // these, and `and`, get brackets wherever they meet another.
        let is_unclear =
            |inner: Op| inner != op && (op.is_on_bits() || inner.is_on_bits() || inner == Op::And);
        let binds_too_loosely = match side {
            Side::Left => printed.precedence < op.precedence(),
            Side::Right => printed.precedence <= op.precedence(),
        };
        if binds_too_loosely || operand.operator().is_some_and(is_unclear) {
            printed.enclosed()
        } else {
            printed.text
        }
    }
}
