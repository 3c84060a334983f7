//! The plain evaluator, which defines what rules mean.
//!
//! It computes a file's constants, runs the rules that cannot be compiled, and takes over at any
//! position where compiled code gives up. So every run-time error is worded here, and only here.

mod builtin;
mod compare;
mod constants;
mod expression;
mod positions;
mod sequence;
mod statement;
mod table;
mod value;

use std::cell::Cell;
use std::rc::Rc;

pub(crate) use expression::{defined, integer};
use grundy_core::number::grouped;
use grundy_core::{Exhausted, Lease, Meter, Stop, Ticker};
use hashbrown::HashMap;
pub(crate) use positions::{Event, show_call};
pub(crate) use sequence::{changeable, list_to_change, offset, sliced, storable};
use statement::Next;
pub(crate) use table::missing;
use value::{Frame, Generator, GeneratorState};
pub(crate) use value::{Sequence, Table, Value};

use crate::check::Module;
use crate::constant::{Constant, Flavour};
use crate::error::Fault;
use crate::limits;
use crate::source::Span;
use crate::tree::{Function, Kind, Variable};

/// What one statement or one item of a loop costs, in [`Ticker`] steps.
const STEPS: u64 = 20;

/// Why evaluation ended early.
#[derive(Debug)]
pub(crate) enum Unwind {
    Fault(Box<Fault>),
    Stop(Stop),
}

impl From<Exhausted> for Unwind {
    fn from(error: Exhausted) -> Self {
        Self::Stop(error.into())
    }
}

pub(crate) type Eval<T> = Result<T, Unwind>;

pub(crate) fn fail<T>(span: Span, message: impl Into<String>, help: impl Into<String>) -> Eval<T> {
    Err(Unwind::Fault(Fault::new(span, message, help)))
}

/// Receives each item of an iteration with the place that it came from, and says whether to go on.
pub(crate) type Each<'a, 'm> = &'a mut dyn FnMut(&mut Evaluator<'m>, Value<'m>, Span) -> Eval<bool>;

pub(crate) struct Evaluator<'m> {
    module: &'m Module,
    globals: Vec<Value<'m>>,
    depth: usize,
    ticker: Ticker,
    /// The bytes in live containers, and a lease that covers them.
    live: Rc<Cell<u64>>,
    lease: Lease,
    makes_constants: bool,
    /// The strings of one ASCII character that have been needed.
    characters: Vec<Value<'m>>,
    /// Room for the code of a key.
    code: Vec<u8>,
    /// For each function with the decorator `cache`, by its address: its results, by its arguments.
    caches: HashMap<usize, Rc<Table<'m>>>,
}

impl<'m> Evaluator<'m> {
    pub fn new(module: &'m Module, constants: &[Constant], meter: &Meter) -> Result<Self, Exhausted> {
        let mut evaluator = Self {
            module,
            globals: Vec::new(),
            depth: 0,
            ticker: Ticker::new(meter),
            live: Rc::default(),
            lease: meter.empty_lease(),
            makes_constants: true,
            characters: vec![Value::Unbound; 128],
            code: Vec::new(),
            caches: HashMap::new(),
        };
        for constant in constants {
            match evaluator.thaw(constant, module.moves.1) {
                Ok(value) => evaluator.globals.push(value),
                Err(Unwind::Stop(Stop::Exhausted(error))) => return Err(*error),
                Err(other) => unreachable!("what was a value once can be one again: {other:?}"),
            }
        }
        evaluator.globals.resize(module.names.globals.len(), Value::Unbound);
        evaluator.makes_constants = false;
        Ok(evaluator)
    }

    /// Runs the top level of a file, and returns its globals.
    pub fn constants(module: &'m Module, meter: &Meter) -> Eval<Vec<Constant>> {
        let (mut evaluator, span) = (Self::new(module, &[], meter)?, module.moves.1);
        evaluator.call(&module.top, Vec::new(), span)?;
        let mut room = limits::CONSTANT_ITEMS;
        let frozen = evaluator.globals.iter().zip(&module.names.globals).map(|(value, name)| {
            value.freeze(&mut room, 0).map(Ok).unwrap_or_else(|| {
                let limit = grouped(limits::CONSTANT_ITEMS as u64);
                let depth = limits::VALUE_NESTING;
                let message = format!(
                    "`{name}` is too large; the limit for all constants is {limit} items, nested {depth} deep"
                );
                fail(span, message, "compute its items in a helper function when they are needed")
            })
        });
        frozen.collect()
    }

    /// The work done so far, in [`Ticker`] steps.
    pub fn steps(&self) -> u64 {
        self.ticker.steps()
    }

    pub fn tick(&mut self) -> Eval<()> {
        Ok(self.ticker.spend(STEPS)?)
    }

    /// Calls a function. A generator does not start until it is read.
    pub fn call(&mut self, function: &'m Function, arguments: Vec<Value<'m>>, span: Span) -> Eval<Value<'m>> {
        if function.is_generator {
            let depth = arguments.iter().map(Value::depth).max().unwrap_or(0);
            return generator(GeneratorState::Call(function, arguments), depth, span);
        }
        if function.is_cached {
            return self.cached(function, arguments, span);
        }
        self.result(function, arguments, span)
    }

    fn result(&mut self, function: &'m Function, arguments: Vec<Value<'m>>, span: Span) -> Eval<Value<'m>> {
        match self.run(function, arguments, span, &mut |_, _, _| Ok(true))? {
            Next::Return(value) => Ok(value),
            _ => Ok(Value::None),
        }
    }

    fn cached(&mut self, function: &'m Function, arguments: Vec<Value<'m>>, span: Span) -> Eval<Value<'m>> {
        let address = std::ptr::from_ref(function).addr();
        if !self.caches.contains_key(&address) {
            let fresh = self.table(Flavour::Dict)?;
            self.caches.insert(address, fresh);
        }
        let cache = self.caches[&address].clone();
        let key = self.sequence(Kind::Tuple, arguments.clone(), span)?;
        if let Some(known) = self.lookup(&cache, &key, span)? {
            return Ok(known);
        }
        let result = self.result(function, arguments, span)?;
        self.insert(&cache, key, result.clone(), span).map(|()| result)
    }

    fn run(
        &mut self,
        function: &'m Function,
        arguments: Vec<Value<'m>>,
        span: Span,
        each: Each<'_, 'm>,
    ) -> Eval<Next<'m>> {
        if self.depth >= limits::RECURSION {
            let message =
                format!("runaway recursion: calls are nested {} deep", grouped(limits::RECURSION as u64));
            return fail(span, message, "give the function a case that ends it, or use a loop");
        }
        let mut arguments = arguments.into_iter();
        let locals = (0..function.locals.len()).map(|_| arguments.next().unwrap_or_default().into());
        let frame = Frame { function, locals: locals.collect() };
        self.depth += 1;
        let next = self.block(&function.body, &frame, each);
        self.depth -= 1;
        // A generator expression that its own frame holds would keep both alive for ever.
        for local in frame.locals.iter().filter(|local| matches!(*local.borrow(), Value::Generator(_))) {
            local.take();
        }
        next
    }

    fn read(&self, variable: Variable, frame: &Frame<'m>, span: Span) -> Eval<Value<'m>> {
        let (value, name) = match variable {
            Variable::Local(local) => (frame.locals[local].borrow().clone(), &frame.function.locals[local]),
            Variable::Global(global) => (self.globals[global].clone(), &self.module.names.globals[global]),
        };
        let help = match (&value, variable) {
            (Value::Unbound, Variable::Local(_)) => "assign it on every path that leads here",
            (Value::Unbound, _) => "assign it first; if it is a generator, make it a list with `[...]`",
            _ => return Ok(value),
        };
        fail(span, format!("`{name}` has no value here"), help)
    }

    /// Assigns a variable, and returns what it held.
    fn replace(&mut self, variable: Variable, frame: &Frame<'m>, value: Value<'m>) -> Value<'m> {
        match variable {
            Variable::Local(local) => frame.locals[local].replace(value),
            Variable::Global(global) => std::mem::replace(&mut self.globals[global], value),
        }
    }
}

/// A generator that holds values of at most `depth`.
fn generator<'m>(state: GeneratorState<'m>, depth: u8, span: Span) -> Eval<Value<'m>> {
    Ok(Value::Generator(Rc::new(Generator { state: state.into(), depth: deeper(depth, span)? })))
}

pub(crate) fn deeper(depth: u8, span: Span) -> Eval<u8> {
    if depth >= limits::VALUE_NESTING {
        return fail(
            span,
            format!("values are nested more than {depth} deep"),
            "use a flat list, and put no list inside itself",
        );
    }
    Ok(depth + 1)
}

/// Runs `job` with enough stack for one level of the evaluator's recursion.
fn with_stack<T>(job: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 4 << 20, job)
}
