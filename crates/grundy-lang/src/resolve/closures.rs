//! Inner functions and generator expressions, which use the variables of the function around them.

use hashbrown::{HashMap, HashSet};
use ruff_python_ast::{self as ast, Stmt as Py};

use super::mentions::{assigned_names, nonlocal_names, read_names};
use super::names::inner_definitions;
use super::{Resolved, Resolver, locals, span_of};
use crate::fault::Fault;
use crate::source::Origin;
use crate::tree::{Clause, Comprehension, Expr};

impl Resolver<'_> {
    /// A comprehension whose own locals are those from `first_local` on.
    pub(super) fn enclose(&self, element: Expr, clauses: Vec<Clause>, first_local: usize) -> Comprehension {
        let mut comprehension = Comprehension {
            element,
            clauses,
            receiver: None,
            shared: Vec::new(),
            copied: Vec::new(),
            binds: false,
            is_adapter: false,
        };
        let mut outer: Vec<_> = comprehension.late_parts().into_iter().flat_map(Expr::locals).collect();
        outer.retain(|&local| local < first_local);
        outer.sort_unstable();
        outer.dedup();
        for local in outer {
            if self.lambda_parameters.contains(&local) {
                comprehension.copied.push(local);
            } else {
                comprehension.shared.push(local);
            }
        }
        comprehension
    }
}

/// The names that an inner function uses, and that are not its own.
pub(super) fn outer_names(inner: &ast::StmtFunctionDef) -> Vec<&str> {
    let own = locals(inner);
    let used = read_names(&inner.body).into_iter().chain(nonlocal_names(&inner.body));
    used.filter(|name| !own.contains(name)).collect()
}

/// Functions are no values here, so a name stands for one function throughout. This refuses the inner
/// functions of `outer` for which that, or a cache, would not mean what it does in Python.
pub(super) fn validate_definitions(outer: &ast::StmtFunctionDef, origin: Origin) -> Resolved<()> {
    let variables: HashSet<_> = locals(outer).into_iter().collect();
    let uses = Uses::of(outer);
    let mut defined = HashSet::new();
    for (at, statement) in outer.body.iter().enumerate() {
        let Py::FunctionDef(inner) = statement else { continue };
        let name = inner.name.as_str();
        let place = span_of(&inner.name, origin);
        let is_second = !defined.insert(name);
        if variables.contains(name) || is_second && uses.first_call(name) < at {
            return Err(Fault::new(place, format!("`{name}` is defined twice"), "rename one of them"));
        }
        if inner.decorator_list.is_empty() {
            continue;
        }
        let mut changed = assigned_names(&outer.body[uses.first_call(name)..]);
        changed.extend(inner_definitions(outer).flat_map(|inner| nonlocal_names(&inner.body)));
        let read = reached(&uses.reads, [name]);
        if let Some(variable) = changed.into_iter().find(|variable| read.contains(variable)) {
            let message =
                format!("`{name}` has a cache, but reads `{variable}`, which changes between its calls");
            return Err(Fault::new(place, message, format!("make `{variable}` a parameter of `{name}`")));
        }
    }
    Ok(())
}

pub(super) type Edges<'a> = HashMap<&'a str, Vec<&'a str>>;

/// Who reads which names in the body of a function.
#[derive(Default)]
struct Uses<'a> {
    /// The outer names that each inner function reads.
    reads: Edges<'a>,
    /// The inner functions that read each name.
    readers: Edges<'a>,
    /// The names that each statement reads.
    statements: Vec<Vec<&'a str>>,
}

impl<'a> Uses<'a> {
    fn of(outer: &'a ast::StmtFunctionDef) -> Self {
        let mut uses = Self { statements: outer.body.chunks(1).map(read_names).collect(), ..Self::default() };
        for inner in inner_definitions(outer) {
            for name in outer_names(inner) {
                uses.reads.entry(inner.name.as_str()).or_default().push(name);
                uses.readers.entry(name).or_default().push(inner.name.as_str());
            }
        }
        uses
    }

    /// The index of the first statement that may call an inner function, or the number of statements.
    fn first_call(&self, function: &'a str) -> usize {
        let callers = reached(&self.readers, [function]);
        self.statements.iter().take_while(|names| !names.iter().any(|name| callers.contains(name))).count()
    }
}

/// The `starts`, and the names that any number of edges lead to from them.
pub(super) fn reached<'a>(edges: &Edges<'a>, starts: impl IntoIterator<Item = &'a str>) -> HashSet<&'a str> {
    let mut found = HashSet::new();
    let mut waiting = Vec::from_iter(starts);
    while let Some(name) = waiting.pop() {
        if found.insert(name) {
            waiting.extend(edges.get(name).into_iter().flatten());
        }
    }
    found
}
