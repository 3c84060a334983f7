//! From text to the checked [`tree`](crate::tree). Whatever the language lacks is refused here,
//! before anything runs.

mod builtin;
mod call;
mod carets;
mod closures;
mod display;
mod expression;
mod higher_order;
mod modules;
mod names;
mod refusal;
mod settings;
mod statement;

pub(crate) use carets::with_powers;
use grundy_base::{Message, Phrase, Source, nearest};
use names::{Meaning, assigned_names, inner_definitions};
pub use names::{Names, Signature};
use ruff_python_ast::{self as ast, Stmt as Py};
use ruff_python_parser::ParseError;
use ruff_text_size::Ranged;

use crate::constant::Constant;
use crate::error::Fault;
use crate::source::{Origin, Span};
use crate::tree::{Function, Stmt, Target, Variable};
use crate::{Setting, limits};

type Checked<T> = Result<T, Box<Fault>>;

/// A whole rules file.
#[derive(Debug)]
pub struct Module {
    pub names: Names,
    pub functions: Vec<Function>,
    /// The statements of the top level.
    pub top: Function,
    /// The index of `moves` in `functions`, and the place of its name.
    pub moves: (usize, Span),
    pub docstring: Option<String>,
}

impl Module {
    /// The parameters of `moves`.
    pub fn coordinates(&self) -> &[String] {
        &self.signature().parameters
    }

    /// That of `moves`.
    pub fn signature(&self) -> &Signature {
        &self.names.signatures[self.moves.0]
    }
}

/// Refuses a text that is too long to parse.
pub fn size(source: &Source) -> Result<(), Message> {
    if source.text.len() <= limits::FILE_BYTES {
        return Ok(());
    }
    let limit = grundy_base::number::bytes(limits::FILE_BYTES as u64);
    Err(Message::new(
        source.title().followed_by(format!(" is too large: the limit for rules is {limit}")),
        "compute long tables with a comprehension instead of listing them",
    ))
}

/// Runs `job` on a stack that can hold the parser's tree of `source` at its deepest. Ruff's parser
/// has no limit of its own, and its tree is dropped recursively.
pub fn with_stack_for<T>(source: &Source, job: impl FnOnce() -> T) -> T {
    stacker::grow(stack_bytes(source), job)
}

pub fn stack_bytes(source: &Source) -> usize {
    (8 << 20) + 256 * source.text.len().min(limits::FILE_BYTES)
}

/// Checks a rules file, with `settings` in place of the assignments that they name.
pub fn module(source: &std::sync::Arc<Source>, settings: &[Setting]) -> Result<Module, Message> {
    size(source)?;
    with_stack_for(source, || {
        let located = |fault: Box<Fault>| fault.in_source(source);
        crate::source::check_decoded(source)?;
        let parsed = ruff_python_parser::parse_module(&source.text)
            .map_err(|error| located(syntax_error(&error, &source.text, Origin::File)))?;
        let suite = parsed.suite();
        let names = Names::collect(suite).map_err(located)?;
        let definitions: Vec<_> = suite.iter().filter_map(Py::as_function_def_stmt).collect();

        let mut checker = Checker::new(&names, &source.text, Origin::File);
        let mut values = Vec::new();
        for setting in settings {
            values.push((
                setting.name.as_str(),
                setting.value(settings::sample(suite, &setting.name))?,
                false,
            ));
        }
        checker.settings = Some(values);
        let top = checker.top_level(suite).map_err(located)?;
        if let Some((unused, ..)) = checker.settings.iter().flatten().find(|(.., used)| !used) {
            return Err(settings::unknown(unused, &names, source));
        }
        let functions = functions(&names, &source.text, &definitions, Origin::File).map_err(located)?;

        let Some(&Meaning::Function(moves)) = names.meaning("moves") else {
            return Err(no_moves(&definitions, source));
        };
        let span = span_of(&definitions[moves].name, Origin::File);
        check_moves(&names.signatures[moves], &functions[moves], span).map_err(located)?;
        let docstring = suite.first().and_then(|first| first.as_expr_stmt()?.value.as_string_literal_expr());
        let docstring = docstring.map(|literal| literal.value.to_str().trim().to_owned());
        Ok(Module { names, functions, top, moves: (moves, span), docstring })
    })
}

/// Checks the prelude, which has only functions.
pub fn prelude(text: &str) -> Module {
    let parsed = ruff_python_parser::parse_module(text).expect("the prelude is Python");
    let definitions: Vec<_> = parsed.suite().iter().filter_map(Py::as_function_def_stmt).collect();
    let checked = Names::collect(parsed.suite())
        .and_then(|names| Ok((functions(&names, text, &definitions, Origin::Prelude)?, names)));
    let (functions, names) = checked.expect("the prelude keeps to the language");
    Module {
        names,
        functions,
        top: Function::default(),
        moves: (0, span_of(definitions[0], Origin::Prelude)),
        docstring: None,
    }
}

/// Checks an expression in the names of a module. If it `is_open`, names that neither the module nor
/// `parameters` have become parameters too. Returns the function and all its parameters.
pub fn formula(
    names: &Names,
    source: &Source,
    parameters: &[String],
    is_open: bool,
) -> Checked<(Function, Vec<String>)> {
    with_stack_for(source, || {
        let parsed = ruff_python_parser::parse_expression(&source.text)
            .map_err(|error| syntax_error(&error, &source.text, Origin::Formula))?;
        let is_new = |name: &&str| {
            names.meaning(name).is_none()
                && !modules::is_visible(name, Origin::Formula)
                && !parameters.iter().any(|known| known == name)
        };
        let new = names::free_names(parsed.expr())
            .into_iter()
            .filter(|name| is_open && is_new(name))
            .map(str::to_owned);
        let parameters: Vec<_> = parameters.iter().cloned().chain(new).collect();
        let mut checker = Checker::new(names, &source.text, Origin::Formula);
        parameters.iter().for_each(|parameter| checker.declare(parameter));
        let body = vec![Stmt::Return(checker.expression(parsed.expr())?)];
        let function = Function { body, parameters: parameters.len(), ..checker.function };
        Ok((function, parameters))
    })
}

/// The functions of the top level, and then those inside them.
fn functions(
    names: &Names,
    text: &str,
    definitions: &[&ast::StmtFunctionDef],
    origin: Origin,
) -> Checked<Vec<Function>> {
    let mut outers = Vec::new();
    let mut inners = Vec::new();
    for &outer in definitions {
        closures::check_definitions(outer, origin)?;
        let numbers = definitions.len() + inners.len()..;
        let inner: Vec<_> = inner_definitions(outer).map(|inner| inner.name.as_str()).zip(numbers).collect();
        // Each inner function gets every variable that any of them reads, so that they can call each other.
        let read: Vec<_> = inner_definitions(outer).flat_map(closures::outer_names).collect();
        let (slots, captured): (Vec<_>, Vec<_>) =
            locals(outer).into_iter().enumerate().filter(|(_, name)| read.contains(name)).unzip();
        let checker =
            |captures| Checker { inner: inner.clone(), captures, ..Checker::new(names, text, origin) };
        outers.push(checker(slots).function(outer, &[])?);
        for definition in inner_definitions(outer) {
            if let Some(deeper) = inner_definitions(definition).next() {
                return Err(Fault::new(
                    span_of(&deeper.name, origin),
                    "functions are nested too deeply",
                    "move this one out a level",
                ));
            }
            inners.push(checker((0..captured.len()).collect()).function(definition, &captured)?);
        }
    }
    outers.extend(inners);
    Ok(outers)
}

/// The parameters of a function, and then the other names that it assigns.
fn locals(definition: &ast::StmtFunctionDef) -> Vec<&str> {
    let parameters: Vec<_> =
        definition.parameters.iter().map(|parameter| parameter.name().as_str()).collect();
    let others = assigned_names(&definition.body).into_iter().filter(|name| !parameters.contains(name));
    parameters.iter().copied().chain(others).collect()
}

fn check_moves(signature: &Signature, moves: &Function, span: Span) -> Checked<()> {
    let (message, help) = match signature.parameters.len() {
        0 => ("`moves` has no parameters".into(), "give it one for each coordinate, as in `def moves(n):`"),
        count if count > limits::COORDINATES => (
            format!("`moves` has {count} coordinates; the limit is {}", limits::COORDINATES),
            "pack small coordinates into the bits of one",
        ),
        _ if !moves.is_generator && moves.returns == 0 => {
            ("`moves` yields nothing".into(), "write `yield position` for each move")
        }
        _ => return Ok(()),
    };
    Err(Fault::new(span, message, help))
}

fn no_moves(definitions: &[&ast::StmtFunctionDef], source: &std::sync::Arc<Source>) -> Message {
    let near = nearest("moves", definitions.iter().map(|definition| definition.name.as_str()));
    match definitions
        .iter()
        .find(|definition| Some(definition.name.as_str()) == near || definitions.len() == 1)
    {
        Some(definition) => {
            let span = span_of(&definition.name, Origin::File);
            Fault::new(
                span,
                "there is no function `moves`",
                "if this is the one that lists the moves, rename it",
            )
            .in_source(source)
        }
        None => Message::new(
            format!("{} has no function `moves`", source.name),
            "define `def moves(n):`, which yields each position that one move reaches",
        ),
    }
}

fn syntax_error(error: &ParseError, text: &str, origin: Origin) -> Box<Fault> {
    let mut span = span_of(&error.location, origin);
    let help = match text.get(span.start as usize..).and_then(|rest| rest.chars().next()) {
        Some(c) if !c.is_ascii() => {
            format!("U+{:04X} is not plain ASCII; retype this character", u32::from(c))
        }
        _ if error.error.to_string().contains("ndent") => {
            "indent each block evenly, with spaces or tabs alone".into()
        }
        _ => "rules are written in Python 3".to_owned(),
    };
    // A span that takes in the line's end would be drawn over two lines.
    if text.get(span.range()).is_some_and(|marked| marked.ends_with('\n')) {
        span.end -= 1;
    }
    let mut message = error.error.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    Fault::new(span, format!("syntax error: {message}"), help)
}

fn span_of(node: &impl Ranged, origin: Origin) -> Span {
    Span { origin, start: node.start().into(), end: node.end().into() }
}

/// Checks one function, or the top level.
struct Checker<'a> {
    names: &'a Names,
    text: &'a str,
    origin: Origin,
    function: Function,
    /// The locals that are visible, innermost last.
    scope: Vec<(&'a str, usize)>,
    /// Every assignment to a local so far, in order.
    assigned: Vec<usize>,
    /// At the top level only: each setting's name and value, and whether it has been used.
    settings: Option<Vec<(&'a str, Constant, bool)>>,
    /// The inner functions that are visible, and the locals that are handed to them.
    inner: Vec<(&'a str, usize)>,
    captures: Vec<usize>,
    /// In `moves` only: the number of coordinates.
    arity: Option<usize>,
    depth: usize,
    loops: usize,
    /// How many `:=` it has seen.
    binds: usize,
    /// The locals that stand for the parameters of a `lambda`.
    lambda_parameters: Vec<usize>,
    /// The functions whose `def` comes after the statement being checked, in the same body.
    undefined: Vec<&'a str>,
}

impl<'a> Checker<'a> {
    fn new(names: &'a Names, text: &'a str, origin: Origin) -> Self {
        Self {
            names,
            text,
            origin,
            function: Function::default(),
            scope: Vec::new(),
            assigned: Vec::new(),
            settings: None,
            inner: Vec::new(),
            captures: Vec::new(),
            arity: None,
            depth: 0,
            loops: 0,
            binds: 0,
            lambda_parameters: Vec::new(),
            undefined: Vec::new(),
        }
    }

    fn function(mut self, definition: &'a ast::StmtFunctionDef, captured: &[&'a str]) -> Checked<Function> {
        captured.iter().copied().chain(locals(definition)).for_each(|name| self.declare(name));
        if definition.name.as_str() == "moves" && definition.parameters.vararg.is_none() {
            self.arity = Some(definition.parameters.len());
        }
        let mut body = Vec::new();
        self.expect_definitions(&definition.body);
        for statement in &definition.body {
            match statement {
                Py::FunctionDef(inner) => self.define(inner),
                _ => self.nested(statement, 1, |checker| checker.statement(statement, &mut body))?,
            }
        }
        for decorator in &definition.decorator_list {
            let called = decorator.expression.as_call_expr().map_or(&decorator.expression, |call| &call.func);
            if self.function.is_generator
                || !matches!(self.callee(called), Ok(call::Callee::Named("cache" | "lru_cache")))
            {
                let help = "remove it; grundy remembers the value of every position by itself, and other helpers may have `functools.cache`";
                return self.refuse(decorator, "this decorator is not supported here", help);
            }
        }
        let is_cached = !definition.decorator_list.is_empty();
        Ok(Function {
            body,
            parameters: captured.len() + definition.parameters.len(),
            captured: captured.len(),
            is_cached,
            ..self.function
        })
    }

    fn top_level(&mut self, suite: &'a [Py]) -> Checked<Function> {
        let mut body = Vec::new();
        let mut signatures = self.names.signatures.iter();
        self.expect_definitions(suite);
        for statement in suite.iter().filter(|statement| !names::is_main_guard(statement)) {
            match statement {
                Py::Import(_) | Py::ImportFrom(_) => {}
                Py::FunctionDef(definition) => {
                    // Defaults are computed where the function is defined, as in Python.
                    let defaults = signatures.next().into_iter().flat_map(|s| s.defaults.iter().flatten());
                    let values = definition.parameters.iter_non_variadic_params().filter_map(|p| p.default());
                    for (&global, value) in defaults.zip(values) {
                        body.push(Stmt::Assign(
                            vec![Target::Name(Variable::Global(global))],
                            self.expression(value)?,
                        ));
                    }
                    self.define(definition);
                }
                _ => self.statement(statement, &mut body)?,
            }
        }
        Ok(Function { body, ..std::mem::take(&mut self.function) })
    }

    fn expect_definitions(&mut self, body: &'a [Py]) {
        let definitions = body.iter().filter_map(Py::as_function_def_stmt);
        self.undefined = definitions.map(|definition| definition.name.as_str()).collect();
    }

    fn define(&mut self, definition: &ast::StmtFunctionDef) {
        self.undefined.retain(|&name| name != definition.name.as_str());
    }

    fn declare(&mut self, name: &'a str) {
        self.scope.push((name, self.function.locals.len()));
        self.function.locals.push(name.to_owned());
    }

    /// A local with no name, for the checker's own use.
    fn temporary(&mut self) -> usize {
        self.assigned.push(self.function.locals.len());
        self.function.locals.push("an item".to_owned());
        self.function.locals.len() - 1
    }

    fn inner(&self, name: &str) -> Option<usize> {
        let found = self.inner.iter().rfind(|(other, _)| *other == name);
        found.filter(|_| self.local(name).is_none()).map(|&(_, function)| function)
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.scope.iter().rev().find(|(other, _)| *other == name).map(|&(_, local)| local)
    }

    fn span(&self, node: &impl Ranged) -> Span {
        span_of(node, self.origin)
    }

    fn refuse<T>(
        &self,
        node: &impl Ranged,
        message: impl Into<Phrase>,
        help: impl Into<Phrase>,
    ) -> Checked<T> {
        Err(Fault::new(self.span(node), message, help))
    }

    /// Runs `check` with the nesting `levels` deeper.
    fn nested<T>(
        &mut self,
        node: &impl Ranged,
        levels: usize,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if self.depth + levels > limits::NESTING {
            let message = format!("this is nested too deeply; the limit is {} levels", limits::NESTING);
            return self.refuse(node, message, "move a part of it into a variable or a helper function");
        }
        self.depth += levels;
        let result = check(self);
        self.depth -= levels;
        result
    }
}
