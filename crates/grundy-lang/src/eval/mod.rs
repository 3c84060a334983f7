//! The plain evaluator, which defines what rules mean.
//!
//! It computes a file's constants, runs the rules that cannot be compiled, and takes over at any
//! position where compiled code gives up. So every run-time error is worded here, and only here.

mod builtin;
mod compare;
mod constants;
mod dict;
mod display;
mod expression;
mod floats;
mod frame;
mod iterate;
mod natives;
mod positions;
mod sequence;
mod statement;
mod value;
mod view;

use std::cell::Cell;
use std::rc::Rc;

use constants::Freezer;
use dict::{Role, missing};
use expression::defined;
pub(crate) use expression::integer;
use frame::Frame;
use grundy_base::number::grouped;
use grundy_base::{Exhausted, Lease, Meter, Phrase, Ticker};
use grundy_core::Stop;
use hashbrown::HashMap;
use iterate::State;
use iterate::{Iter, Producer};

pub(crate) use positions::show_call;
use sequence::{admitted, changeable, list_to_change, offset, sliced, storable};
use statement::{Activation, Pause};
pub(crate) use value::Value;
use value::{Sequence, SetOrDict, View};

use crate::constant::Constant;
use crate::fault::Fault;
use crate::kind::{Flavour, Kind};
use crate::limits;
use crate::source::Span;
use crate::tree::{Function, Module, Variable};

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

pub(crate) fn fail<T>(span: Span, message: impl Into<Phrase>, help: impl Into<Phrase>) -> Eval<T> {
    Err(Unwind::Fault(Fault::new(span, message, help)))
}

pub(crate) struct Evaluator<'m> {
    module: &'m Module,
    globals: Vec<Value<'m>>,
    depth: usize,
    ticker: Ticker,
    /// The bytes in live containers, and a lease that covers them.
    live: Rc<Cell<u64>>,
    lease: Lease,
    /// While the constants are made: those that several others hold, by address.
    thawed: Option<HashMap<usize, Value<'m>>>,
    /// The strings of one ASCII character that have been needed.
    characters: Vec<Value<'m>>,
    /// Room for the code of a key.
    code: Vec<u8>,
    /// For each function with the decorator `cache`, by its address: its results, by its arguments.
    caches: HashMap<usize, Rc<SetOrDict<'m>>>,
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
            thawed: Some(HashMap::new()),
            characters: vec![Value::Unbound; 128],
            code: Vec::new(),
            caches: HashMap::new(),
        };
        for constant in constants {
            match evaluator.thaw(constant, module.moves_span) {
                Ok(value) => evaluator.globals.push(value),
                Err(Unwind::Stop(Stop::Exhausted(error))) => return Err(*error),
                Err(other) => unreachable!("what was a value once can be one again: {other:?}"),
            }
        }
        evaluator.globals.resize(module.globals.len(), Value::Unbound);
        evaluator.thawed = None;
        Ok(evaluator)
    }

    /// Runs the top level of a file, and returns its globals.
    pub fn constants(module: &'m Module, meter: &Meter) -> Eval<Vec<Constant>> {
        let mut evaluator = Self::new(module, &[], meter)?;
        let span = module.moves_span;
        evaluator.call(&module.top, Vec::new(), span)?;
        let mut freezer = Freezer::new();
        let frozen = evaluator.globals.iter().zip(&module.globals).map(|(value, name)| {
            if let Some(constant) = freezer.freeze(value, 0) {
                return Ok(constant);
            }
            let limit = grouped(limits::CONSTANT_ITEMS as u64);
            let depth = limits::VALUE_NESTING;
            let message = format!(
                "`{name}` is too large; the limit for all constants is {limit} items, nested {depth} deep"
            );
            fail(span, message, "compute its items in a helper function when they are needed")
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
            return self.generator(State::Call(Activation::new(function, arguments)));
        }
        if function.is_cached {
            return self.cached(function, arguments, span);
        }
        self.result(function, arguments, span)
    }

    fn result(&mut self, function: &'m Function, arguments: Vec<Value<'m>>, span: Span) -> Eval<Value<'m>> {
        let mut activation = Activation::new(function, arguments);
        let (Pause::Return(value) | Pause::Yield(value, _)) = self.run(&mut activation, span)?;
        Ok(value)
    }

    fn cached(&mut self, function: &'m Function, arguments: Vec<Value<'m>>, span: Span) -> Eval<Value<'m>> {
        let address = std::ptr::from_ref(function).addr();
        if !self.caches.contains_key(&address) {
            let fresh = self.empty_set_or_dict(Flavour::Dict)?;
            self.caches.insert(address, fresh);
        }
        let cache = self.caches[&address].clone();
        let contents = arguments.iter().map(|argument| match argument.content() {
            Value::Unbound => Value::None,
            content => content,
        });
        let key = self.sequence(Kind::Tuple, contents.collect(), span)?;
        let mut code = Vec::new();
        self.encode(&key, Role::Argument, &mut code, 0, span)?;
        if let Some(known) = cache.value_at(&code) {
            return Ok(known);
        }
        let result = self.result(function, arguments, span)?;
        // The result is kept for other positions, which must not depend on what this one does with it.
        result.make_constant();
        self.insert_coded(&cache, &code, key, storable(result.clone(), span)?)?;
        Ok(result)
    }

    /// Runs a call from where it stands, up to a `yield` or its end.
    fn run(&mut self, activation: &mut Activation<'m>, span: Span) -> Eval<Pause<'m>> {
        if self.depth >= limits::RECURSION {
            let message =
                format!("runaway recursion: calls are nested {} deep", grouped(limits::RECURSION as u64));
            return fail(span, message, "give the function a case that ends it, or use a loop");
        }
        self.depth += 1;
        let pause = with_stack(|| self.statements(activation));
        self.depth -= 1;
        pause
    }

    fn read(&self, variable: Variable, frame: &Frame<'m>, span: Span) -> Eval<Value<'m>> {
        let (value, name) = match variable {
            Variable::Local(local) => (frame.get(local), &frame.function.locals[local]),
            Variable::Global(global) => (self.globals[global].clone(), &self.module.globals[global]),
        };
        let help = match (&value, variable) {
            (Value::Unbound, Variable::Local(_)) => "assign it on every path that leads here",
            (Value::Unbound, _) => "assign it first; if it is a generator, make it a list with `[...]`",
            _ => return Ok(value),
        };
        fail(span, format!("`{name}` has no value here"), help)
    }

    fn write(&mut self, variable: Variable, frame: &Frame<'m>, value: Value<'m>) {
        match variable {
            Variable::Local(local) => frame.set(local, value),
            Variable::Global(global) => self.globals[global] = value,
        }
    }
}

fn deeper(depth: u8, span: Span) -> Eval<u8> {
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
