//! Translates functions, control flow and calls.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use cranelift_jit::JITModule;
use cranelift_module::{FuncId, Module};
use grundy_ir::bounds::{Bounds, Interval};
use grundy_ir::{self as ir, Counter, Function, Label, Operand, Stmt};
use grundy_lang::limits;
use hashbrown::HashMap;

use super::runtime::{Context, FAILED};
use super::{Mode, lister, signature};

/// Inlined calls are not counted, so compiled code stops short of the limit, and the evaluator decides.
const DEEPEST_CALL: i64 = limits::RECURSION as i64 / 2;

/// The most statements in the body of a loop that is unrolled.
const LONGEST_UNROLLED: usize = 12;

pub(super) struct Translator<'a> {
    pub builder: FunctionBuilder<'a>,
    module: &'a mut JITModule,
    functions: &'a [FuncId],
    pub mode: Mode<'a>,
    pub bounds: Bounds,
    pub arity: usize,
    pub context: Value,
    pub temps: Vec<Option<Value>>,
    pub slots: Vec<Variable>,
    labels: HashMap<Label, Block>,
    give_up: Block,
    fuel: Variable,
    /// The context's `out`, which only the entry function keeps in a register.
    pub out: Option<Variable>,
    /// The xor of the values of the parts so far, and a word that is negative if one was unknown.
    pub sum: [Variable; 2],
    depth: Value,
    /// The entry function's position, or where a helper's results go.
    address: Value,
}

pub(super) fn translate<'a>(
    mut builder: FunctionBuilder<'a>,
    module: &'a mut JITModule,
    functions: &'a [FuncId],
    function: &Function,
    is_entry: bool,
    mode: Mode<'a>,
) {
    let start = builder.create_block();
    let give_up = builder.create_block();
    builder.set_cold_block(give_up);
    builder.append_block_params_for_function_params(start);
    builder.switch_to_block(start);
    let parameters = builder.block_params(start).to_vec();
    let intervals = match mode {
        _ if !is_entry => Vec::new(),
        Mode::List(_) => vec![Interval::NATURAL; function.parameters],
        Mode::Mark(target) => target.layout.intervals(),
    };
    let zero = builder.ins().iconst(I64, 0);
    let mut variable = || {
        let variable = builder.declare_var(I64);
        builder.def_var(variable, zero);
        variable
    };
    let mut translator = Translator {
        slots: (0..function.slots).map(|_| variable()).collect(),
        fuel: variable(),
        out: is_entry.then(&mut variable),
        sum: [variable(), variable()],
        builder,
        module,
        functions,
        mode,
        bounds: Bounds::of(function, &intervals),
        arity: function.parameters,
        context: parameters[0],
        temps: vec![None; function.temps],
        labels: HashMap::new(),
        give_up,
        depth: if is_entry { zero } else { parameters[1] },
        address: parameters[if is_entry { 1 } else { 2 }],
    };
    if is_entry {
        translator.begin_entry(function.parameters, parameters[2]);
    } else {
        translator.begin_helper(&parameters[3..]);
    }
    translator.block(&function.body);
    translator.finish();
}

impl Translator<'_> {
    fn begin_entry(&mut self, arity: usize, fuel: Value) {
        for axis in 0..arity {
            self.temps[axis] =
                Some(self.builder.ins().load(I64, MemFlagsData::trusted(), self.address, 8 * axis as i32));
        }
        self.builder.def_var(self.fuel, fuel);
        self.reload_out();
    }

    fn begin_helper(&mut self, arguments: &[Value]) {
        self.temps.iter_mut().zip(arguments).for_each(|(temp, &argument)| *temp = Some(argument));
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
        }
        let failed = self.constant(-1);
        self.builder.ins().return_(&[failed]);
        self.builder.seal_all_blocks();
        self.builder.finalize(self.module.target_config());
    }

    fn leave(&mut self) {
        self.save_out();
        let fuel = self.builder.use_var(self.fuel);
        self.builder.ins().return_(&[fuel]);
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
        self.builder.ins().load(
            I64,
            MemFlagsData::trusted().with_readonly().with_can_move(),
            self.context,
            offset as i32,
        )
    }

    pub fn set_field(&mut self, offset: usize, value: Value) {
        self.builder.ins().store(MemFlagsData::trusted(), value, self.context, offset as i32);
    }

    fn save_out(&mut self) {
        if let Some(out) = self.out {
            let out = self.builder.use_var(out);
            self.set_field(offset_of!(Context, out), out);
        }
    }

    fn reload_out(&mut self) {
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
        if let Mode::Mark(_) = self.mode {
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

    pub fn continue_in(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
        self.builder.switch_to_block(block);
    }

    /// Jumps away. Whatever follows goes to a block that nothing reaches.
    fn jump_away(&mut self, block: Block) {
        self.builder.ins().jump(block, &[]);
        self.begin_unreachable();
    }

    fn begin_unreachable(&mut self) {
        let unreachable = self.builder.create_block();
        self.builder.switch_to_block(unreachable);
    }

    fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Let(temp, op) => self.temps[temp.0] = Some(self.op(*op)),
            Stmt::Set(slot, value) => {
                let value = self.value(*value);
                self.builder.def_var(self.slots[slot.0], value);
            }
            Stmt::Require(condition) => {
                let condition = self.value(*condition);
                let fails = self.compare_with(IntCC::Equal, condition, 0);
                self.give_up_if(fails);
            }
            Stmt::GiveUp => self.jump_away(self.give_up),
            Stmt::If(condition, then, otherwise) => {
                let condition = self.value(*condition);
                let [yes, no, after] = [(); 3].map(|()| self.builder.create_block());
                self.builder.ins().brif(condition, yes, &[], no, &[]);
                for (block, arm) in [(yes, then), (no, otherwise)] {
                    self.builder.switch_to_block(block);
                    self.block(arm);
                    self.builder.ins().jump(after, &[]);
                }
                self.builder.switch_to_block(after);
            }
            Stmt::Block(label, body) => {
                let after = self.builder.create_block();
                self.labels.insert(*label, after);
                self.block(body);
                self.continue_in(after);
            }
            Stmt::Exit(label) => self.jump_away(self.labels[label]),
            Stmt::Loop(body) => {
                let top = self.builder.create_block();
                self.continue_in(top);
                self.step();
                self.block(body);
                self.jump_away(top);
            }
            Stmt::For(Counter { value, start, step, count }, body) => {
                let leaves = ir::contains(body, |inner| match inner {
                    Stmt::Exit(label) => self.labels.contains_key(label),
                    _ => matches!(inner, Stmt::Return(_)),
                });
                let counter = [start, step, count].map(|operand| self.value(*operand));
                let turn = |translator: &mut Self, current| {
                    translator.temps[value.0] = Some(current);
                    translator.block(body);
                };
                let is_plain = |inner: &Stmt| {
                    matches!(inner, Stmt::Let(..) | Stmt::Move(_) | Stmt::Part(_) | Stmt::EndSum)
                };
                if matches!(self.mode, Mode::Mark(_))
                    && body.len() <= LONGEST_UNROLLED
                    && body.iter().all(is_plain)
                {
                    self.count_by_fours(counter, turn);
                } else {
                    self.count(counter, leaves, turn);
                }
            }
            Stmt::Call { function, arguments, results } => self.call(*function, arguments, results),
            Stmt::Return(results) => {
                for (result, offset) in results.iter().zip((0..).step_by(8)) {
                    let result = self.value(*result);
                    self.builder.ins().store(MemFlagsData::trusted(), result, self.address, offset);
                }
                self.leave();
                self.begin_unreachable();
            }
            Stmt::Move(position) => self.single_move(position),
            Stmt::Part(position) => self.part(position),
            Stmt::EndSum => self.end_sum(),
            Stmt::Line(line) => self.line(line),
            Stmt::Stretch(further) => {
                let further = self.value(*further);
                self.set_field(offset_of!(Context, stretch), further);
            }
        }
    }

    /// A counted loop. A marker pays in advance for one that cannot be left early.
    pub fn count(
        &mut self,
        [start, step, count]: [Value; 3],
        leaves: bool,
        body: impl FnOnce(&mut Self, Value),
    ) {
        let [first, top, after] = [(); 3].map(|()| self.builder.create_block());
        let any = self.compare_with(IntCC::SignedGreaterThan, count, 0);
        self.builder.ins().brif(any, first, &[], after, &[]);
        self.builder.switch_to_block(first);
        let prepaid = !leaves && matches!(self.mode, Mode::Mark(_));
        if prepaid {
            self.spend(count);
        }
        // A range spans less than 2^63, so even with wrapping only its last step lands on `end`.
        let distance = self.builder.ins().imul(step, count);
        let end = self.builder.ins().iadd(start, distance);
        let current = self.builder.append_block_param(top, I64);
        self.builder.ins().jump(top, &[start.into()]);
        self.builder.switch_to_block(top);
        if !prepaid {
            self.step();
        }
        body(self, current);
        let next = self.builder.ins().iadd(current, step);
        let more = self.builder.ins().icmp(IntCC::NotEqual, next, end);
        self.builder.ins().brif(more, top, &[next.into()], after, &[]);
        self.builder.switch_to_block(after);
    }

    /// A marker's counted loop with four copies of its body, and then a loop for the turns left over.
    fn count_by_fours(&mut self, [start, step, count]: [Value; 3], turn: impl Fn(&mut Self, Value)) {
        let [zero, two] = [0, 2].map(|number| self.constant(number));
        let count = self.builder.ins().smax(count, zero);
        let fours = self.builder.ins().ushr(count, two);
        let stride = self.multiply(step, 4);
        // `count` pays for one turn in four.
        let others = self.multiply(fours, 3);
        self.spend(others);
        self.count([start, stride, fours], false, |translator, mut current| {
            for _ in 0..4 {
                turn(translator, current);
                current = translator.builder.ins().iadd(current, step);
            }
        });
        let distance = self.builder.ins().imul(stride, fours);
        let done = self.multiply(fours, 4);
        let rest = [self.builder.ins().iadd(start, distance), step, self.builder.ins().isub(count, done)];
        self.count(rest, false, turn);
    }

    fn call(&mut self, function: usize, arguments: &[Operand], results: &[ir::Temp]) {
        let room = StackSlotData::new(StackSlotKind::ExplicitSlot, 8 * results.len().max(1) as u32, 3);
        let room = self.builder.create_sized_stack_slot(room);
        let address = self.builder.ins().stack_addr(I64, room, 0);
        let mut words = vec![self.context, self.add(self.depth, 1), address];
        words.extend(arguments.iter().map(|&argument| self.value(argument)));
        let fuel = self.builder.use_var(self.fuel);
        self.set_field(offset_of!(Context, fuel), fuel);
        self.save_out();
        let callee = self.module.declare_func_in_func(self.functions[function], self.builder.func);
        let call = self.builder.ins().call(callee, &words);
        let fuel = self.builder.inst_results(call)[0];
        self.builder.def_var(self.fuel, fuel);
        self.give_up_if_negative(fuel);
        self.reload_out();
        for (result, offset) in results.iter().zip((0..).step_by(8)) {
            self.temps[result.0] =
                Some(self.builder.ins().load(I64, MemFlagsData::trusted(), address, offset));
        }
    }
}
