//! From text to the checked [`tree`](crate::tree). Whatever the language lacks is refused here,
//! before anything runs.

mod call;
mod expression;
mod names;
mod refusal;
mod statement;

use ruff_python_ast::{self as ast, Stmt as Py};
use ruff_python_parser::ParseError;
use ruff_text_size::Ranged;

pub(crate) use names::Names;
use names::{Meaning, Signature, assigned_names};

use crate::error::Fault;
use crate::source::{Origin, Span};
use crate::tree::{Function, Stmt, Target, Variable};
use crate::{Message, Setting, Source, limits};
use grundy_core::nearest;

type Checked<T> = Result<T, Box<Fault>>;

/// A whole rules file.
#[derive(Debug)]
pub(crate) struct Module {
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
        &self.names.signatures[self.moves.0].parameters
    }
}

/// Refuses a text that is too long to parse.
pub(crate) fn size(source: &Source) -> Result<(), Message> {
    if source.text.len() <= limits::FILE_BYTES {
        return Ok(());
    }
    let limit = grundy_core::number::bytes(limits::FILE_BYTES as u64);
    Err(Message::new(
        format!("{} is too large: the limit for rules is {limit}", source.name),
        "compute long tables with a comprehension instead of listing them",
    ))
}

/// Runs `job` on a stack that can hold the parser's tree of `source` at its deepest. Ruff's parser
/// has no limit of its own, and its tree is dropped recursively.
pub(crate) fn with_stack_for<T>(source: &Source, job: impl FnOnce() -> T) -> T {
    stacker::grow((8 << 20) + 256 * source.text.len(), job)
}

/// Checks a rules file, with `settings` in place of the assignments that they name.
pub(crate) fn module(source: &std::sync::Arc<Source>, settings: &[Setting]) -> Result<Module, Message> {
    size(source)?;
    with_stack_for(source, || {
        let located = |fault: Box<Fault>| fault.in_source(source);
        let parsed = ruff_python_parser::parse_module(&source.text)
            .map_err(|error| located(syntax_error(&error, &source.text, Origin::File)))?;
        let suite = parsed.suite();
        let names = Names::collect(suite).map_err(located)?;
        let definitions: Vec<_> = suite.iter().filter_map(Py::as_function_def_stmt).collect();

        let mut checker = Checker::new(&names, &source.text, Origin::File);
        checker.settings = Some(settings.iter().map(|setting| (setting, false)).collect());
        let top = checker.top_level(suite).map_err(located)?;
        if let Some((unused, _)) = checker.settings.iter().flatten().find(|(_, used)| !used) {
            return Err(unknown_setting(&unused.name, &names, source));
        }
        let functions = definitions.iter().map(|definition| function(&names, &source.text, definition));
        let functions = functions.collect::<Checked<Vec<_>>>().map_err(located)?;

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

/// Checks an expression in the names of a module. Names that the module lacks become its parameters
/// when `parameters` does not list them. Returns the function and all its parameters.
pub(crate) fn formula(
    names: &Names,
    source: &Source,
    parameters: &[String],
) -> Checked<(Function, Vec<String>)> {
    with_stack_for(source, || {
        let parsed = ruff_python_parser::parse_expression(&source.text)
            .map_err(|error| syntax_error(&error, &source.text, Origin::Formula))?;
        let mut parameters = parameters.to_vec();
        for name in names::free_names(parsed.expr()) {
            if names.meaning(name).is_none()
                && !call::is_builtin(name)
                && !parameters.iter().any(|p| p == name)
            {
                parameters.push(name.to_owned());
            }
        }
        let mut checker = Checker::new(names, &source.text, Origin::Formula);
        for parameter in &parameters {
            checker.declare(parameter);
        }
        let body = vec![Stmt::Return(checker.expression(parsed.expr())?)];
        Ok((Function { body, ..checker.function }, parameters))
    })
}

fn function(names: &Names, text: &str, definition: &ast::StmtFunctionDef) -> Checked<Function> {
    let mut checker = Checker::new(names, text, Origin::File);
    for parameter in definition.parameters.iter_non_variadic_params() {
        checker.declare(parameter.name());
    }
    if definition.name.as_str() == "moves" {
        checker.arity = Some(checker.scope.len());
    }
    for name in assigned_names(&definition.body) {
        if checker.local(name).is_none() {
            checker.declare(name);
        }
    }
    let body = checker.block(&definition.body)?;
    Ok(Function { body, ..checker.function })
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

fn unknown_setting(name: &str, names: &Names, source: &Source) -> Message {
    let constants: Vec<&str> =
        names.globals.iter().map(String::as_str).filter(|c| !c.contains(' ')).collect();
    let help = match nearest(name, constants.iter().copied().filter(|&other| other != name)) {
        Some(near) => format!("did you mean {near}?"),
        None if constants.is_empty() => format!("assign it at the top of the file, as in `{name} = 1`"),
        None => format!("its constants are {}", constants.join(", ")),
    };
    Message::new(format!("{} has no assignment to {name} to replace", source.name), help)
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
    /// At the top level only: the settings, and whether each has been used.
    settings: Option<Vec<(&'a Setting, bool)>>,
    /// In `moves` only: the number of coordinates.
    arity: Option<usize>,
    depth: usize,
    loops: usize,
    /// How many `:=` it has seen.
    binds: usize,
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
            arity: None,
            depth: 0,
            loops: 0,
            binds: 0,
        }
    }

    fn top_level(&mut self, suite: &'a [Py]) -> Checked<Function> {
        let (mut body, mut signatures) = (Vec::new(), self.names.signatures.iter());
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
                }
                _ => self.statement(statement, &mut body)?,
            }
        }
        Ok(Function { body, ..std::mem::take(&mut self.function) })
    }

    fn declare(&mut self, name: &'a str) {
        self.scope.push((name, self.function.locals.len()));
        self.function.locals.push(name.to_owned());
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
        message: impl Into<String>,
        help: impl Into<String>,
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
