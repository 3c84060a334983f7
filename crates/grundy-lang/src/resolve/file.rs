//! A whole rules file, and what its `moves` must be like.

use std::sync::Arc;

use grundy_base::{Message, Source, nearest};
use ruff_python_ast::{self as ast, Stmt as Py};

use super::function::functions;
use super::parse::{require_decoded, syntax_error};
use super::settings::{self, Replacement};
use super::{
    Names, Resolved, Resolver, require_size, require_unchanged_globals, script, span_of, with_stack_for,
};
use crate::fault::Fault;
use crate::limits;
use crate::setting::Setting;
use crate::source::{Origin, Span};
use crate::tree::{Function, Module, Signature};

/// Resolves a rules file, with `settings` in place of the assignments that they name.
pub(crate) fn module(source: &Arc<Source>, settings: &[Setting]) -> Result<(Module, Names), Message> {
    require_size(source)?;
    with_stack_for(source, || {
        let located = |fault: Box<Fault>| fault.in_source(source);
        require_decoded(source)?;
        let parsed = ruff_python_parser::parse_module(&source.text)
            .map_err(|error| located(syntax_error(&error, &source.text, Origin::File)))?;
        let mut suite = Vec::from_iter(parsed.into_syntax().body);
        script::tidy(&mut suite);
        let suite = &suite[..];
        let names = Names::collect(suite).map_err(located)?;
        let top = top_level(suite, &names, settings, source)?;
        let definitions: Vec<_> = suite.iter().filter_map(Py::as_function_def_stmt).collect();
        let functions = functions(&names, &source.text, &definitions, Origin::File).map_err(located)?;

        let Some(moves) = names.function("moves") else {
            return Err(no_moves(&definitions, source));
        };
        let moves_span = span_of(&definitions[moves].name, Origin::File);
        let signature = names.signatures[moves].clone();
        validate_moves(&signature, &functions[moves], moves_span).map_err(located)?;
        require_unchanged_globals(&functions[moves], &functions).map_err(located)?;
        let globals = names.globals.clone();
        Ok((Module { functions, moves: Some(moves), moves_span, signature, globals, top }, names))
    })
}

fn top_level(
    suite: &[Py],
    names: &Names,
    settings: &[Setting],
    source: &Arc<Source>,
) -> Result<Function, Message> {
    let mut replacements = Vec::new();
    for setting in settings {
        let value = setting.value(settings::sample(suite, setting.name()))?;
        replacements.push(Replacement { name: setting.name(), value, is_used: false });
    }
    let mut resolver = Resolver::new(names, &source.text, Origin::File);
    resolver.settings = Some(replacements);
    let top = resolver.top_level(suite).map_err(|fault| fault.in_source(source))?;
    if let Some(unused) = resolver.settings.iter().flatten().find(|setting| !setting.is_used) {
        return Err(settings::unknown(unused.name, names, source));
    }
    Ok(top)
}

/// The signature of a `moves` that is defined elsewhere. The last of its parameters may have a star.
pub(crate) fn declared_signature(written: &[String]) -> Result<Signature, Message> {
    if let Some((message, help)) = wrong_count(written.len()) {
        return Err(Message::new(message, help));
    }
    let mut parameters: Vec<String> = Vec::new();
    let mut is_variadic = false;
    for parameter in written {
        if is_variadic {
            return Err(Message::new("only the last parameter can have a star", "move that one to the end"));
        }
        is_variadic = parameter.starts_with('*');
        let name = parameter.strip_prefix('*').unwrap_or(parameter);
        if parameters.iter().any(|other| other == name) {
            return Err(Message::new(format!("two parameters have the name `{name}`"), "rename one of them"));
        }
        parameters.push(name.to_owned());
    }
    Ok(Signature { defaults: vec![None; parameters.len()], parameters, is_variadic, is_inner: false })
}

/// The message and the advice for a `moves` with so many parameters, if it cannot have so many.
fn wrong_count(parameters: usize) -> Option<(String, &'static str)> {
    if parameters == 0 {
        return Some((
            "`moves` has no parameters".into(),
            "give it one for each coordinate, as in `def moves(n):`",
        ));
    }
    if parameters > limits::COORDINATES {
        let message = format!("`moves` has {parameters} coordinates; the limit is {}", limits::COORDINATES);
        return Some((message, "pack small coordinates into the bits of one"));
    }
    None
}

fn validate_moves(signature: &Signature, moves: &Function, span: Span) -> Resolved<()> {
    if let Some((message, help)) = wrong_count(signature.parameters.len()) {
        return Err(Fault::new(span, message, help));
    }
    if !moves.is_generator && moves.returns == 0 {
        return Err(Fault::new(span, "`moves` yields nothing", "write `yield position` for each move"));
    }
    Ok(())
}

fn no_moves(definitions: &[&ast::StmtFunctionDef], source: &Arc<Source>) -> Message {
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
