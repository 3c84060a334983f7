//! The compiler's prelude: functions in the rules' own language, which may also use the
//! [primitives](crate::tree::Primitive).

use ruff_python_ast::Stmt as Py;

use super::Names;
use super::function::functions;
use crate::source::Origin;
use crate::tree::Function;

/// A text that has only functions, resolved.
#[derive(Debug)]
pub struct Prelude {
    names: Names,
    functions: Vec<Function>,
}

impl Prelude {
    /// Resolves a text that is part of the program.
    ///
    /// # Panics
    ///
    /// If the text is outside the language.
    pub fn new(text: &'static str) -> Self {
        let parsed = ruff_python_parser::parse_module(text).expect("the prelude is Python");
        let definitions: Vec<_> = parsed.suite().iter().filter_map(Py::as_function_def_stmt).collect();
        let names = Names::collect(parsed.suite()).expect("the prelude defines each name once");
        let functions = functions(&names, text, &definitions, Origin::Prelude)
            .expect("the prelude keeps to the language");
        Self { names, functions }
    }

    /// The functions, in the order of their definitions. Calls among them use these indices.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// The index of the function of this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.function(name)
    }
}
