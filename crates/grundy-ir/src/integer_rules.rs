//! Rules of a fixed number of integers, as integer code, with what the analyses find in it.

use std::sync::{Arc, OnceLock};

use grundy_lang::RulesFile;
use indexmap::IndexSet;

use crate::lines::{self, Site};
use crate::{Dynamic, Op, Operand, Program, Stmt, Takes, contains, lower, octal, scored, visit, with_stack};

/// The first items of the constant tables that count among a program's [numbers](IntegerRules::numbers).
const TABLE_ITEMS: usize = 64;

/// The integer code of a rules file. Each analysis runs when it is first asked for.
pub struct IntegerRules {
    program: Arc<Program>,
    lines: OnceLock<(Program, Vec<Site>)>,
    takes: OnceLock<Option<Takes>>,
}

impl IntegerRules {
    /// Lowers rules that are not variadic, for positions of one integer for each coordinate.
    pub fn new(file: &RulesFile) -> Result<Self, Dynamic> {
        let (program, _) = lower(file.module(), file.constants(), None)?;
        Ok(Self::of(program))
    }

    /// The same for scoring play, where each move ends with its gain. `None` if the rules have no such code.
    pub fn scored(file: &RulesFile) -> Option<Self> {
        scored::program(file).map(Self::of)
    }

    fn of(program: Program) -> Self {
        Self { program: Arc::new(program), lines: OnceLock::new(), takes: OnceLock::new() }
    }

    /// The code as it was lowered.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// The same code with lines in place of the loops that move along one, and the site of each line.
    pub fn with_lines(&self) -> &(Program, Vec<Site>) {
        self.lines.get_or_init(|| lines::find(&self.program))
    }

    /// What a move may take, if the rules are proved to be a take-and-break game for every heap.
    pub fn takes_and_breaks(&self) -> Option<&Takes> {
        if self.program.moves.parameters != 1 {
            return None;
        }
        self.takes.get_or_init(|| with_stack(|| octal::recognise(&self.program))).as_ref()
    }

    /// Whether every move leads to exactly one position.
    pub fn never_splits(&self) -> bool {
        !contains(&self.program.moves.body, |statement| matches!(statement, Stmt::EndSum))
    }

    /// The distinct numbers above 1 that the code works with.
    pub fn numbers(&self) -> Vec<i64> {
        let mut numbers = IndexSet::new();
        for function in self.program.functions.iter().chain([&self.program.moves]) {
            visit(&function.body, &mut |statement| {
                let operands = match statement {
                    Stmt::Let(_, op @ (Op::Binary(..) | Op::Compare(..))) => op.operands(),
                    Stmt::For(counter, _) => vec![counter.start, counter.count],
                    _ => Vec::new(),
                };
                for operand in operands {
                    if let Operand::Const(number) = operand {
                        numbers.insert(number);
                    }
                }
            });
        }
        numbers.extend(self.program.data.iter().take(TABLE_ITEMS));
        numbers.into_iter().filter(|&number| number > 1).collect()
    }
}
