//! A loaded rules file.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use grundy_core::{Exhausted, Meter, Stop, can_map};

use crate::check::{self, Module};
use crate::constant::Constant;
use crate::error::Fault;
use crate::eval::{Evaluator, Unwind};
use crate::general::compiled::Compiled;
use crate::ir::lines::{self, Site};
use crate::ir::{self, Op, Operand, Program, Stmt, octal};
use crate::jit::Lister;
use crate::lower::Shape;
use crate::{Error, Foreign, Message, Setting, Source, Takes, lower};

const ASKED: &str = "the evaluator was asked for";
/// The memory that parsing or compiling is allowed beside its stack.
const SPARE_BYTES: usize = 8 << 20;

/// Rules that have been checked and, if their shapes allow it, compiled.
pub struct Rules {
    source: Arc<Source>,
    pub(crate) module: Module,
    constants: Vec<Constant>,
    /// For positions of a fixed number of integers.
    lister: Result<Arc<Lister>, Message>,
    /// For the other shapes of position that have been met. None if they are not to be compiled.
    general: Option<Mutex<Vec<Arc<Compiled>>>>,
    lines: OnceLock<(Program, Vec<Site>)>,
    takes: OnceLock<Option<Takes>>,
    /// What lists the moves, if the file does not.
    pub(crate) foreign: Option<Arc<dyn Foreign>>,
}

impl Rules {
    /// Checks the file, runs its top level, and compiles it.
    pub fn load(source: Arc<Source>, settings: &[Setting], meter: &Meter) -> Result<Self, Error> {
        let _data = meter.lease(settings.iter().map(Setting::bytes).sum())?;
        let stack_bytes = check::stack_bytes(&source);
        if !can_map(stack_bytes + SPARE_BYTES) {
            return Err(meter.out_of_memory(stack_bytes as u64).into());
        }
        let module = check::module(&source, settings)?;
        let constants = Evaluator::constants(&module, meter)
            .map_err(|unwind| unwound(unwind, |fault| fault.in_source(&source)))?;
        let lister = Err(Message::new("it takes any number of coordinates", ""));
        let rules = Self {
            source,
            module,
            constants,
            lister,
            general: Some(Mutex::default()),
            lines: OnceLock::new(),
            takes: OnceLock::new(),
            foreign: None,
        };
        Ok(if rules.is_variadic() {
            rules
        } else {
            Self { lister: rules.compile(None).map(|(lister, _)| lister), ..rules }
        })
    }

    fn compile(&self, arguments: Option<&[Shape]>) -> Result<(Arc<Lister>, Vec<Shape>), Message> {
        let slow = |reason: &str| format!("the rules run in the slower evaluator, because {reason}");
        let help = "the answers are the same; docs/rules.md says what becomes machine code";
        if !can_map(ir::STACK_BYTES + SPARE_BYTES) {
            let reason = "the system would not give the compiler its stack";
            return Err(Message::new(slow(reason), "the answers are the same; raise `ulimit -v`"));
        }
        let (program, shapes) =
            lower::lower(&self.module, &self.constants, arguments).map_err(|dynamic| {
                Fault::new(dynamic.span, slow(dynamic.reason), help).in_source(&self.source)
            })?;
        let lister =
            Lister::compile(program).map_err(|why| Message::new(slow(&why), "the answers are the same"))?;
        Ok((Arc::new(lister), shapes))
    }

    /// The rules for arguments of these shapes.
    pub(crate) fn compiled_for(&self, arguments: Vec<Shape>) -> Arc<Compiled> {
        let Some(known) = &self.general else {
            return Arc::new(Compiled { arguments, code: Err(Message::new(ASKED, "")) });
        };
        let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
        let found = known.iter().find(|compiled| compiled.arguments == arguments).cloned();
        found.unwrap_or_else(|| {
            known.push_mut(Arc::new(Compiled { code: self.compile(Some(&arguments)), arguments })).clone()
        })
    }

    /// The same rules without their machine code: the slow twin that tests compare with.
    pub fn evaluated(self) -> Self {
        Self { lister: Err(Message::new(ASKED, "")), general: None, ..self }
    }

    /// The same coordinates, with the moves of another function. Only [`General`](crate::General) runs those.
    pub fn with_moves(self, moves: Arc<dyn Foreign>) -> Self {
        Self { foreign: Some(moves), ..self.evaluated() }
    }

    /// Whether its moves are those of another function.
    pub fn is_foreign(&self) -> bool {
        self.foreign.is_some()
    }

    /// Whether the last parameter of `moves` has a star, and so takes any number of coordinates.
    pub fn is_variadic(&self) -> bool {
        self.module.signature().is_variadic
    }

    /// Whether a position may have so many coordinates.
    pub fn takes(&self, coordinates: usize) -> bool {
        self.module.signature().takes(coordinates)
    }

    /// Whether the evaluator gets to the first move of a position, or to its end, or out of budget.
    pub fn starts_at(&self, position: &crate::Position, meter: &Meter) -> bool {
        !matches!(
            crate::slow::Slow::new(self, meter).run(position, 0, &mut |_| Err(Stop::Enough)),
            Err(Stop::Failed(_))
        )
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

    /// Why the rules have no machine code for a fixed number of integers, if they have none.
    pub fn why_not_compiled(&self) -> Option<&Message> {
        self.lister.as_ref().err()
    }

    /// How many of its `yield`s have been recognised as lines.
    pub fn line_count(&self) -> usize {
        self.lines().map_or(0, |(_, sites)| sites.len())
    }

    /// What a move may take, if the rules are proved to be a take-and-break game for every heap.
    pub fn takes_and_breaks(&self) -> Option<&Takes> {
        let program = self.lister().filter(|_| self.coordinates().len() == 1)?.program();
        self.takes.get_or_init(|| ir::with_stack(|| octal::recognise(program))).as_ref()
    }

    /// The distinct numbers above 1 that the compiled rules work with.
    pub fn numbers(&self) -> Vec<i64> {
        let Some(program) = self.lister().map(|lister| lister.program()) else { return Vec::new() };
        let mut numbers = indexmap::IndexSet::new();
        for function in program.functions.iter().chain([&program.moves]) {
            ir::visit(&function.body, &mut |statement| {
                let operands = match statement {
                    Stmt::Let(_, op @ (Op::Binary(..) | Op::Compare(..))) => op.operands(),
                    Stmt::For(counter, _) => vec![counter.start, counter.count],
                    _ => Vec::new(),
                };
                numbers.extend(
                    operands
                        .into_iter()
                        .filter_map(|it| if let Operand::Const(it) = it { Some(it) } else { None }),
                );
            });
        }
        numbers.extend(program.data.iter().take(64));
        numbers.into_iter().filter(|&number| number > 1).collect()
    }

    /// The size of each number that the functions spell out or a constant holds, compiled or not.
    pub fn written_numbers(&self) -> std::collections::BTreeSet<u64> {
        crate::numbers::written(&self.source.text, &self.constants)
    }

    pub(crate) fn lister(&self) -> Option<&Arc<Lister>> {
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

    pub(crate) fn evaluator(&self, meter: &Meter) -> Result<Evaluator<'_>, Exhausted> {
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
