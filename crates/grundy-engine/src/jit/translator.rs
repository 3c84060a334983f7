//! The state of the translation of one function, its start and end, and the pieces that all statements use.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use grundy_ir::bounds::{Bounds, Interval};
use grundy_ir::{Function, Label, Op, Operand, Temp};
use grundy_lang::arith::Binary;
use grundy_lang::limits;
use hashbrown::HashMap;

use super::cells::CellState;
use super::runtime::{Context, FAILED};
use super::{Mode, lister, signature};

/// Inlined calls are not counted, so compiled code stops short of the limit, and the evaluator decides.
const DEEPEST_CALL: i64 = limits::RECURSION as i64 / 2;

/// What a function is to its program.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// `moves` itself, which takes the context, the address of a position, and its fuel.
    Entry,
    /// A function that was not inlined, which takes the context, its depth, the address for its results,
    /// and its arguments.
    Helper,
}

pub(super) struct Translator<'a> {
    pub builder: FunctionBuilder<'a>,
    pub module: &'a mut JITModule,
    pub functions: &'a [FuncId],
    pub mode: Mode<'a>,
    pub bounds: Bounds,
    pub slot_values: Option<Interval>,
    pub arity: usize,
    pub context: Value,
    pub temps: Vec<Option<Value>>,
    pub slots: Vec<Variable>,
    pub labels: HashMap<Label, Block>,
    pub give_up: Block,
    pub fuel: Variable,
    /// The context's `out`, which only the entry function keeps in a register.
    pub out: Option<Variable>,
    /// The xor of the values of the parts so far, and a word that is negative if one was unknown.
    pub sum: [Variable; 2],
    pub depth: Value,
    /// The entry function's position, or where a helper's results go.
    pub address: Value,
    /// The temps that are a parameter plus a constant: the number of that parameter, and the constant.
    pub shifts: HashMap<Operand, (usize, i64)>,
    /// How many loops are around the present statement.
    pub loops: usize,
    pub cell_state: Option<CellState>,
}

pub(super) fn translate<'a>(
    mut builder: FunctionBuilder<'a>,
    module: &'a mut JITModule,
    functions: &'a [FuncId],
    function: &Function,
    role: Role,
    mode: Mode<'a>,
) {
    let start = builder.create_block();
    let give_up = builder.create_block();
    builder.set_cold_block(give_up);
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let parameters = builder.block_params(start).to_vec();
    let intervals = match (role, mode) {
        (Role::Helper, _) => Vec::new(),
        (Role::Entry, Mode::List(_)) => vec![Interval::NATURAL; function.parameters],
        (Role::Entry, Mode::Mark(target, _)) => target.layout.intervals(),
    };
    let zero = builder.ins().iconst(I64, 0);
    let (depth, address) = match role {
        Role::Entry => (zero, parameters[1]),
        Role::Helper => (parameters[1], parameters[2]),
    };
    let mut variable = || {
        let variable = builder.declare_var(I64);
        builder.def_var(variable, zero);
        variable
    };
    let mut translator = Translator {
        slots: (0..function.slots).map(|_| variable()).collect(),
        fuel: variable(),
        out: if role == Role::Entry { Some(variable()) } else { None },
        sum: [variable(), variable()],
        builder,
        module,
        functions,
        mode,
        bounds: Bounds::of(function, &intervals),
        slot_values: function.slot_values,
        arity: function.parameters,
        context: parameters[0],
        temps: vec![None; function.temps],
        labels: HashMap::new(),
        give_up,
        depth,
        address,
        shifts: (0..function.parameters).map(|axis| (Operand::Temp(Temp(axis)), (axis, 0))).collect(),
        loops: 0,
        cell_state: None,
    };
    match role {
        Role::Entry => translator.begin_entry(function.parameters, parameters[2]),
        Role::Helper => translator.begin_helper(&parameters[3..]),
    }
    match (role, mode) {
        (Role::Entry, Mode::Mark(target, _)) => translator.cells(&function.body, target),
        _ => translator.block(&function.body),
    }
    translator.finish();
}

impl Translator<'_> {
    fn begin_entry(&mut self, arity: usize, fuel: Value) {
        for axis in 0..arity {
            let coordinate =
                self.builder.ins().load(I64, MemFlagsData::trusted(), self.address, 8 * axis as i32);
            self.temps[axis] = Some(coordinate);
        }
        self.builder.def_var(self.fuel, fuel);
        self.reload_out();
    }

    fn begin_helper(&mut self, arguments: &[Value]) {
        for (temp, &argument) in self.temps.iter_mut().zip(arguments) {
            *temp = Some(argument);
        }
        // The results go in the caller's frame, so their address tells how much stack is left.
        let limit = self.field(offset_of!(Context, stack_limit));
        let no_stack = self.builder.ins().icmp(IntCC::UnsignedLessThan, self.address, limit);
        self.give_up_if(no_stack);
        let too_deep = self.compare_with(IntCC::SignedGreaterThan, self.depth, DEEPEST_CALL);
        self.give_up_if(too_deep);
        let fuel = self.field(offset_of!(Context, fuel));
        self.builder.def_var(self.fuel, fuel);
        self.step();
    }

    fn finish(mut self) {
        self.leave();
        self.builder.switch_to_block(self.give_up);
        if self.out.is_some() {
            // A fill counts the steps of a failure too.
            let fuel = self.builder.use_var(self.fuel);
            self.set_field(offset_of!(Context, fuel), fuel);
            self.save_place();
        }
        let failed = self.constant(-1);
        self.builder.ins().return_(&[failed]);
        self.builder.seal_all_blocks();
        self.builder.finalize(self.module.target_config());
    }

    pub fn leave(&mut self) {
        self.save_out();
        let fuel = self.builder.use_var(self.fuel);
        self.builder.ins().return_(&[fuel]);
    }

    pub fn define(&mut self, temp: Temp, op: Op) {
        self.temps[temp.0] = Some(self.op(op));
        let shift = match op {
            Op::Binary(operator @ (Binary::Add | Binary::Sub), shifted, Operand::Const(more)) => {
                let known = self.shifts.get(&shifted);
                known.and_then(|&(axis, shift)| Some((axis, operator.apply(shift, more).ok()?)))
            }
            _ => None,
        };
        if let Some(shift) = shift {
            self.shifts.insert(Operand::Temp(temp), shift);
        }
    }

    pub fn constant(&mut self, value: i64) -> Value {
        self.builder.ins().iconst(I64, value)
    }

    pub fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Const(value) => self.constant(value),
            Operand::Temp(temp) => self.temps[temp.0].expect("a temp is defined before it is used"),
        }
    }

    pub fn add(&mut self, value: Value, constant: i64) -> Value {
        let constant = self.constant(constant);
        self.builder.ins().iadd(value, constant)
    }

    pub fn multiply(&mut self, value: Value, constant: i64) -> Value {
        let constant = self.constant(constant);
        self.builder.ins().imul(value, constant)
    }

    pub fn compare_with(&mut self, condition: IntCC, value: Value, constant: i64) -> Value {
        let constant = self.constant(constant);
        self.builder.ins().icmp(condition, value, constant)
    }

    pub fn field(&mut self, offset: usize) -> Value {
        self.builder.ins().load(I64, MemFlagsData::trusted(), self.context, offset as i32)
    }

    /// A field that does not change during a run, so that it can be read once, before any loop.
    pub fn fixed_field(&mut self, offset: usize) -> Value {
        let flags = MemFlagsData::trusted().with_readonly().with_can_move();
        self.builder.ins().load(I64, flags, self.context, offset as i32)
    }

    pub fn set_field(&mut self, offset: usize, value: Value) {
        self.builder.ins().store(MemFlagsData::trusted(), value, self.context, offset as i32);
    }

    pub fn save_out(&mut self) {
        if let Some(out) = self.out {
            let out = self.builder.use_var(out);
            self.set_field(offset_of!(Context, out), out);
        }
    }

    pub fn reload_out(&mut self) {
        if let Some(out) = self.out {
            let value = self.field(offset_of!(Context, out));
            self.builder.def_var(out, value);
        }
    }

    pub fn give_up_if(&mut self, condition: Value) {
        let onward = self.builder.create_block();
        self.builder.ins().brif(condition, self.give_up, &[], onward, &[]);
        self.builder.seal_block(onward);
        self.builder.switch_to_block(onward);
    }

    pub fn give_up_unless_within(&mut self, operand: Operand, allowed: Interval) {
        if !self.bounds.get(operand).is_within(allowed) {
            let value = self.value(operand);
            let above_low = self.add(value, -(allowed.low as i64));
            let outside =
                self.compare_with(IntCC::UnsignedGreaterThan, above_low, (allowed.high - allowed.low) as i64);
            self.give_up_if(outside);
        }
    }

    /// Calls a function of the runtime, and gives up if it fails.
    pub fn call_runtime(&mut self, function: *const (), arguments: &[Value]) -> Value {
        let signature = self.builder.import_signature(signature(self.module, arguments.len()));
        let address = self.constant(function.expose_provenance() as i64);
        let call = self.builder.ins().call_indirect(signature, address, arguments);
        let result = self.builder.inst_results(call)[0];
        let failed = self.compare_with(IntCC::Equal, result, FAILED);
        self.give_up_if(failed);
        result
    }

    /// Counts a step.
    pub fn step(&mut self) {
        let one = self.constant(1);
        self.spend(one);
    }

    /// Counts steps. When they run out a lister pauses, and a marker gives up.
    pub fn spend(&mut self, steps: Value) {
        let fuel = self.builder.use_var(self.fuel);
        let fuel = self.builder.ins().isub(fuel, steps);
        self.builder.def_var(self.fuel, fuel);
        let empty = self.compare_with(IntCC::SignedLessThan, fuel, 0);
        if let Mode::Mark(..) = self.mode {
            return self.give_up_if(empty);
        }
        let [pause, onward] = [(); 2].map(|()| self.builder.create_block());
        self.builder.set_cold_block(pause);
        self.builder.ins().brif(empty, pause, &[], onward, &[]);
        self.builder.switch_to_block(pause);
        self.save_out();
        let fuel = self.call_runtime(lister::pause as *const (), &[self.context]);
        self.builder.def_var(self.fuel, fuel);
        self.reload_out();
        self.continue_in(onward);
    }
}
