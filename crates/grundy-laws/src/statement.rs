//! A law as a prover reads it, and what the prover finds.

use crate::code::{Function, Machine, Program, Stmt, Type, give, item, variable, when};

/// The functions that say what a law says.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) program: Program,
    pub(crate) reach: u64,
}

impl Statement {
    /// The law of these first values, which go on as the last `period` of them do, but higher by `saltus` each time.
    pub fn with_saltus(values: &[i64], period: usize, saltus: i64) -> Self {
        let (first, cycle) = values.split_at(values.len() - period);
        let n = &variable("n");
        let periodic = &(n - first.len() as i64);
        let period = period as i64;
        let body = vec![
            Stmt::List("FIRST", first.to_vec()),
            Stmt::List("CYCLE", cycle.to_vec()),
            when(periodic.below(0), [give(item("FIRST", n))]),
            give(periodic / period * saltus + item("CYCLE", periodic % period)),
        ];
        let function = Function {
            name: "value".to_owned(),
            parameters: vec!["n".to_owned()],
            result: Type::Number,
            body,
        };
        Self { program: Program::new(vec![function]), reach: u64::MAX }
    }

    /// Each calls only itself and those before it. The last is the law.
    pub fn functions(&self) -> &[Function] {
        self.program.functions()
    }

    /// The largest coordinate that the law is written for.
    pub fn reach(&self) -> u64 {
        self.reach
    }

    /// What the law gives, if anything.
    pub fn at(&self, arguments: &[u64]) -> Option<i128> {
        self.runner(self.functions().len() - 1)(arguments)
    }

    /// One of the functions, ready to run.
    pub fn runner(&self, function: usize) -> impl FnMut(&[u64]) -> Option<i128> {
        let mut machine = Machine::new(&self.program);
        move |arguments| {
            let arguments: Vec<_> = arguments.iter().map(|&at| at.try_into().ok()).collect::<Option<_>>()?;
            machine.run_function(function, &arguments).ok()
        }
    }
}

/// The end of an attempt to prove a law.
#[derive(Clone, Debug)]
pub enum Finding {
    /// With the argument, as a clause.
    Proved(String),
    /// The coordinates of a position at which the law seems to be wrong, and the true value there.
    FailsAt(Vec<u64>, i64),
    /// Something about this law is in the way, as the clause says. Another law of the same table may be proved.
    LawHinders(String),
    /// Something about the game is in the way of any proof.
    GameHinders(String),
    /// There are no rules to prove it from.
    NoRules,
}
