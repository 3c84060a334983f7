//! A loaded rules file.

use std::sync::{Arc, OnceLock};

use grundy_core::{Meter, Stop};

use crate::check::{self, Module};
use crate::constant::Constant;
use crate::error::Fault;
use crate::eval::{Evaluator, Unwind};
use crate::ir::lines::{self, Site};
use crate::ir::{self, Program, Stmt};
use crate::jit::Lister;
use crate::{Error, Message, Setting, Source, lower};

/// Rules that have been checked and, if their shapes allow it, compiled.
pub struct Rules {
    source: Arc<Source>,
    pub(crate) module: Module,
    constants: Vec<Constant>,
    lister: Result<Lister, Message>,
    lines: OnceLock<(Program, Vec<Site>)>,
}

impl Rules {
    /// Checks the file, runs its top level, and compiles it.
    pub fn load(source: Arc<Source>, settings: &[Setting], meter: &Meter) -> Result<Self, Error> {
        let module = check::module(&source, settings)?;
        let constants = Evaluator::constants(&module, meter)
            .map_err(|unwind| unwound(unwind, |fault| fault.in_source(&source)))?;
        let slow = |reason: &str| format!("the rules run in the slower evaluator, because {reason}");
        let help =
            "the answers are the same; for machine code, keep to integers, tuples and unchanging lists";
        let lister = lower::lower(&module, &constants)
            .map_err(|dynamic| Fault::new(dynamic.span, slow(dynamic.reason), help).in_source(&source))
            .and_then(|program| {
                Lister::compile(program).map_err(|why| Message::new(slow(&why), "the answers are the same"))
            });
        Ok(Self { source, module, constants, lister, lines: OnceLock::new() })
    }

    /// The same rules without their machine code: the slow twin that tests compare with.
    pub fn evaluated(self) -> Self {
        Self { lister: Err(Message::new("the evaluator was asked for", "")), ..self }
    }

    /// The file.
    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The names of the parameters of `moves`.
    #[inline]
    pub fn coordinates(&self) -> &[String] {
        self.module.coordinates()
    }

    /// The file's docstring.
    pub fn docstring(&self) -> Option<&str> {
        self.module.docstring.as_deref()
    }

    /// Why the rules have no machine code, if they have none.
    pub fn why_not_compiled(&self) -> Option<&Message> {
        self.lister.as_ref().err()
    }

    /// How many of its `yield`s have been recognised as lines.
    pub fn line_count(&self) -> usize {
        self.lines().map_or(0, |(_, sites)| sites.len())
    }

    pub(crate) fn lister(&self) -> Option<&Lister> {
        self.lister.as_ref().ok()
    }

    pub(crate) fn lines(&self) -> Option<&(Program, Vec<Site>)> {
        self.lister().map(|lister| self.lines.get_or_init(|| lines::find(lister.program())))
    }

    /// Whether every move is known to lead to exactly one position.
    pub(crate) fn never_splits(&self) -> bool {
        let is_sum = |statement: &Stmt| matches!(statement, Stmt::EndSum);
        self.lister().is_some_and(|lister| !ir::contains(&lister.program().moves.body, is_sum))
    }

    pub(crate) fn evaluator(&self, meter: &Meter) -> Evaluator<'_> {
        Evaluator::new(&self.module, &self.constants, meter)
    }
}

impl std::fmt::Debug for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rules").field("name", &self.source.name).finish_non_exhaustive()
    }
}

/// The error of an evaluation that reports no moves, and so can be stopped only by its budget.
pub(crate) fn unwound(unwind: Unwind, locate: impl FnOnce(Fault) -> Message) -> Error {
    match unwind {
        Unwind::Fault(fault) => locate(*fault).into(),
        Unwind::Stop(Stop::Exhausted(error)) => (*error).into(),
        Unwind::Stop(other) => unreachable!("no receiver of moves could have returned {other:?}"),
    }
}
