//! A [`Program`] as Python, C++ or Rust.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::str::FromStr;

use grundy_base::Error;

use super::parse::ITSELF;
use super::support::definition;
use super::{BUILTINS, Builtin, Expr, Function, Int, OPERATORS, Op, Program, Stmt};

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
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    /// Whether they have 128 bits.
    pub is_wide: bool,
    /// Whether the result may need them too.
    pub has_wide_result: bool,
}

const WIDTH: usize = 100;
const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const ATOM: u8 = 12;

/// A Python expression without its needless brackets.
pub(crate) fn tidy(expression: &str) -> String {
    let program = Program::parse(&format!("def f():\n    return {expression}"));
    let used = RefCell::default();
    let function = program.functions.last().expect("it was just defined");
    let language = Language::Python;
    let printer =
        Printer { program: &program, function, language, form: Form::Formula, is_wide: false, used: &used };
    let [Stmt::Return(expression)] = &function.body[..] else { unreachable!("it was just written") };
    printer.expression(expression).0
}

impl Program {
    /// Whether its Python imports `math.isqrt`, which came with Python 3.8.
    pub fn imports_isqrt(&self) -> bool {
        let used = RefCell::default();
        for function in &self.functions {
            let language = Language::Python;
            Printer { program: self, function, language, form: Form::File, is_wide: false, used: &used }
                .function(false);
        }
        let importers = [Builtin::Isqrt, Builtin::LeastPrimeFactor, Builtin::PrimeRank];
        importers.iter().any(|builtin| used.borrow().contains(builtin))
    }

    /// The whole text, under a comment of these lines.
    pub fn print(&self, language: Language, style: Style, comment: &[String]) -> String {
        let (used, is_wide) = (RefCell::default(), style.is_wide);
        let functions: Vec<_> = (self.functions.iter().enumerate())
            .map(|(index, function)| {
                let is_law = index + 1 == self.functions.len() && !function.recurses;
                Printer { program: self, function, language, form: Form::File, is_wide, used: &used }
                    .function(is_law && !style.has_wide_result)
            })
            .collect();
        let (heads, supports): (BTreeSet<_>, Vec<_>) =
            used.borrow().iter().map(|&builtin| definition(builtin, language)).unzip();
        let (mark, gap) = if language == Language::Python { ("#", "\n\n\n") } else { ("//", "\n\n") };
        let head =
            (comment.iter().flat_map(|line| wrapped(line, WIDTH - 3)).map(|line| format!("{mark} {line}")))
                .chain(heads.into_iter().filter(|head| !head.is_empty()).map(String::from));
        let supports = supports.into_iter().map(|text| text.replace("INT", integer_type(language, is_wide)));
        let parts = [head.collect::<Vec<_>>().join("\n")].into_iter().chain(supports).chain(functions);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(gap) + "\n"
    }
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

fn integer_type(language: Language, is_wide: bool) -> &'static str {
    match (language, is_wide) {
        (Language::Python, _) => "int",
        (Language::Cpp, false) => "long long",
        (Language::Cpp, true) => "__int128",
        (Language::Rust, false) => "i64",
        (Language::Rust, true) => "i128",
    }
}

/// Text, and the precedence of its outermost operator.
type Text = (String, u8);

fn bracketed((text, precedence): Text, least: u8) -> String {
    if precedence < least { format!("({text})") } else { text }
}

fn changes(block: &[Stmt], local: usize) -> usize {
    let count = |statement: &Stmt| match statement {
        Stmt::Assign(target, _) | Stmt::Update(target, ..) => usize::from(*target == local),
        Stmt::Swap(a, b) => usize::from(*a == local || *b == local),
        Stmt::If(_, body) | Stmt::While(_, body) => changes(body, local),
        Stmt::Return(_) => 0,
    };
    block.iter().map(count).sum()
}

/// Where a text will stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// By itself.
    Formula,
    /// Under the definitions of its builtins. One of them replaces `int.bit_count`, which needs Python 3.10.
    File,
}

struct Printer<'p> {
    program: &'p Program,
    function: &'p Function,
    language: Language,
    form: Form,
    is_wide: bool,
    used: &'p RefCell<BTreeSet<Builtin>>,
}

impl Printer<'_> {
    fn int(&self) -> &'static str {
        integer_type(self.language, self.is_wide)
    }

    /// Picks the text for Python, C++ or Rust.
    fn pick<T>(&self, [python, cpp, rust]: [T; 3]) -> T {
        match self.language {
            Language::Python => python,
            Language::Cpp => cpp,
            Language::Rust => rust,
        }
    }

    fn mutable(&self, local: usize) -> &'static str {
        let first = usize::from(local >= self.function.parameters);
        if changes(&self.function.body, local) > first { "mut " } else { "" }
    }

    fn function(&self, has_narrow_result: bool) -> String {
        let (Function { name, locals, parameters, is_test, lists, body, .. }, int) =
            (self.function, self.int());
        let parameter = |(local, name)| {
            self.pick([
                format!("{name}: int"),
                format!("{int} {name}"),
                format!("{}{name}: {int}", self.mutable(local)),
            ])
        };
        let list = locals[..*parameters].iter().enumerate().map(parameter).collect::<Vec<_>>().join(", ");
        let result = if *is_test { "bool" } else { int };
        // A C++ stream cannot print 128 bits.
        let printable = if has_narrow_result && !is_test { "long long" } else { result };
        let mut lines = vec![self.pick([
            format!("def {name}({list}) -> {result}:"),
            format!("{printable} {name}({list}) {{"),
            format!("fn {name}({list}) -> {result} {{"),
        ])];
        lines.extend(lists.iter().flat_map(|(name, items)| self.list(name, items)));
        self.block(body, 1, &mut (0..*parameters).collect(), &mut lines);
        lines.extend((self.language != Language::Python).then(|| "}".to_owned()));
        lines.join("\n")
    }

    fn list(&self, name: &str, items: &[Int]) -> Vec<String> {
        let (int, count) = (self.int(), items.len());
        let (open, close) = self.pick([
            (format!("{name} = ("), if count == 1 { ",)" } else { ")" }),
            (format!("static const {int} {name}[] = {{"), "};"),
            (format!("static {name}: [{int}; {count}] = ["), "];"),
        ]);
        let items = items.iter().map(Int::to_string).collect::<Vec<_>>().join(", ");
        if open.len() + items.len() + 6 <= WIDTH {
            return vec![format!("    {open}{items}{close}")];
        }
        let rows = wrapped(&(items + ","), WIDTH - 8).into_iter().map(|row| format!("        {row}"));
        [format!("    {open}")].into_iter().chain(rows).chain([format!("    {close}")]).collect()
    }

    fn block(&self, block: &[Stmt], depth: usize, declared: &mut BTreeSet<usize>, lines: &mut Vec<String>) {
        let (indent, end, int) = ("    ".repeat(depth), self.pick(["", ";", ";"]), self.int());
        let name = |local: &usize| &self.function.locals[*local];
        for statement in block {
            let line = match statement {
                Stmt::Assign(local, value) if declared.insert(*local) => {
                    let (name, value) = (name(local), self.number(value).0);
                    let rust = format!("let {}{name}: {int} = {value};", self.mutable(*local));
                    self.pick([format!("{name} = {value}"), format!("{int} {name} = {value};"), rust])
                }
                Stmt::Assign(local, value) => format!("{} = {}{end}", name(local), self.number(value).0),
                Stmt::Update(local, op, value) => {
                    format!("{} {}= {}{end}", name(local), self.symbol(*op), self.number(value).0)
                }
                Stmt::Swap(a, b) => {
                    self.used.borrow_mut().insert(Builtin::Min);
                    let (a, b) = (name(a), name(b));
                    let rust = format!("std::mem::swap(&mut {a}, &mut {b});");
                    self.pick([format!("{a}, {b} = {b}, {a}"), format!("std::swap({a}, {b});"), rust])
                }
                Stmt::If(test, body) | Stmt::While(test, body) => {
                    let word = if let Stmt::If(..) = statement { "if" } else { "while" };
                    let test = self.truth(test).0;
                    let rust = if test == "true" { "loop {".to_owned() } else { format!("{word} {test} {{") };
                    let head = self.pick([format!("{word} {test}:"), format!("{word} ({test}) {{"), rust]);
                    lines.push(format!("{indent}{head}"));
                    self.block(body, depth + 1, &mut declared.clone(), lines);
                    self.pick(["", "}", "}"]).to_owned()
                }
                Stmt::Return(value) => {
                    let value = if self.function.is_test { self.truth(value) } else { self.number(value) }.0;
                    let is_tail = depth == 1 && self.language == Language::Rust;
                    if is_tail { value } else { format!("return {value}{end}") }
                }
            };
            lines.extend((!line.is_empty()).then(|| format!("{indent}{line}")));
        }
    }

    fn symbol(&self, op: Op) -> &'static str {
        match op {
            Op::Or => self.pick(["or", "||", "||"]),
            Op::And => self.pick(["and", "&&", "&&"]),
            Op::Div => self.pick(["//", "/", "/"]),
            _ => OPERATORS[op as usize].1,
        }
    }

    fn callee(&self, index: usize) -> &Function {
        if index == ITSELF { self.function } else { &self.program.functions[index] }
    }

    fn is_truth(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Not(_) => true,
            Expr::Binary(op, _) => OPERATORS[*op as usize].2 <= COMPARISON,
            Expr::Call(callee, _) => self.callee(*callee).is_test,
            _ => false,
        }
    }

    fn truth(&self, expression: &Expr) -> Text {
        match expression {
            Expr::Int(0) => (self.pick(["False", "false", "false"]).to_owned(), ATOM),
            Expr::Int(_) => (self.pick(["True", "true", "true"]).to_owned(), ATOM),
            _ if self.is_truth(expression) => self.expression(expression),
            _ => self.expression(&Expr::Binary(Op::Ne, Box::new([expression.clone(), Expr::Int(0)]))),
        }
    }

    fn number(&self, expression: &Expr) -> Text {
        let text = self.expression(expression);
        match self.is_truth(expression) {
            true => {
                (format!("{}({})", self.pick(["int", "int", &format!("{}::from", self.int())]), text.0), ATOM)
            }
            false => text,
        }
    }

    fn expression(&self, expression: &Expr) -> Text {
        let list =
            |arguments: &[Expr]| arguments.iter().map(|it| self.number(it).0).collect::<Vec<_>>().join(", ");
        let atom = match expression {
            Expr::Int(number) => number.to_string(),
            Expr::Local(local) => self.function.locals[*local].clone(),
            Expr::Item(list, index) => {
                let (name, index) = (&self.function.lists[*list].0, self.number(index));
                let cast = format!("{} as usize", bracketed(index.clone(), ATOM));
                format!("{name}[{}]", self.pick([&index.0, &index.0, &cast]))
            }
            Expr::Negative(operand) => format!("-{}", bracketed(self.number(operand), ATOM)),
            Expr::Not(operand) => {
                let operand = bracketed(self.truth(operand), ATOM);
                return (format!("{}{operand}", self.pick(["not ", "!", "!"])), NOT);
            }
            Expr::Binary(op, pair) => return self.binary(*op, pair),
            Expr::Call(callee, arguments) => format!("{}({})", self.callee(*callee).name, list(arguments)),
            Expr::Builtin(builtin, arguments) => {
                self.used.borrow_mut().insert(*builtin);
                let (name, int, list) = (BUILTINS[*builtin as usize].1, self.int(), list(arguments));
                match (builtin, self.language) {
                    (Builtin::BitCount, Language::Python) if self.form == Form::File => {
                        format!("{name}({list})")
                    }
                    (Builtin::BitLength | Builtin::BitCount, Language::Python) => {
                        format!("{}.{name}()", bracketed(self.number(&arguments[0]), ATOM))
                    }
                    (Builtin::Min | Builtin::Max, Language::Cpp) => format!("std::{name}<{int}>({list})"),
                    (Builtin::Abs, Language::Cpp) => format!("magnitude({list})"),
                    (Builtin::Min | Builtin::Max | Builtin::Abs, Language::Rust) => {
                        format!("{int}::{name}({list})")
                    }
                    _ => format!("{name}({list})"),
                }
            }
        };
        (atom, ATOM)
    }

    /// The languages rank the operators on bits differently, and few readers know any of the ranks. So
    /// these get brackets wherever they meet another.
    fn binary(&self, op: Op, pair: &[Expr; 2]) -> Text {
        let precedence = OPERATORS[op as usize].2;
        let on_bits = |op| matches!(op, Op::BitOr | Op::Xor | Op::BitAnd | Op::Shl | Op::Shr);
        let [left, right] = [0, 1].map(|side| {
            let operand = &pair[side];
            let text = if precedence < NOT { self.truth(operand) } else { self.number(operand) };
            match *operand {
                Expr::Int(number) if side == 0 && op == Op::Shl => {
                    let cpp =
                        if self.is_wide { format!("__int128({number})") } else { format!("{number}LL") };
                    self.pick([text.0, cpp, format!("{number}_{}", self.int())])
                }
                Expr::Binary(inner, _)
                    if inner != op && (on_bits(op) || on_bits(inner) || inner == Op::And) =>
                {
                    bracketed(text, ATOM)
                }
                Expr::Binary(inner, _)
                    if inner == op && matches!(op, Op::Or | Op::And | Op::Xor | Op::Add) =>
                {
                    text.0
                }
                _ => bracketed(text, precedence + side as u8),
            }
        });
        (format!("{left} {} {right}", self.symbol(op)), precedence)
    }
}
