//! Translates statements: control flow, loops and calls.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, StackSlotData, StackSlotKind, Value};
use cranelift_module::Module;
use grundy_core::Fold;
use grundy_ir::{self as ir, Counter, Operand, Stmt};

use super::Mode;
use super::runtime::Context;
use super::translator::Translator;

/// The most statements in the body of a loop that is unrolled.
const LONGEST_UNROLLED: usize = 12;

/// How many of its turns a counted loop makes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Turns {
    All,
    /// The body may leave the loop early.
    MaybeFewer,
}

impl Translator<'_> {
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

    pub fn block(&mut self, block: &[Stmt]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Let(temp, op) => self.define(*temp, *op),
            Stmt::Set(slot, value) => {
                if let Some(allowed) = self.slot_values {
                    self.give_up_unless_within(*value, allowed);
                }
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
                self.loops += 1;
                self.block(body);
                self.loops -= 1;
                self.jump_away(top);
            }
            Stmt::For(counter, body) => self.for_loop(counter, body),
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

    fn for_loop(&mut self, Counter { value, start, step, count }: &Counter, body: &[Stmt]) {
        // The labels that are known by now are those of the blocks around the loop.
        let may_leave = ir::contains(body, |inner| match inner {
            Stmt::Exit(label) => self.labels.contains_key(label),
            _ => matches!(inner, Stmt::Return(_)),
        });
        let turns = if may_leave { Turns::MaybeFewer } else { Turns::All };
        let counter = [start, step, count].map(|operand| self.value(*operand));
        let turn = |translator: &mut Self, current| {
            translator.temps[value.0] = Some(current);
            translator.block(body);
        };
        let is_plain =
            |inner: &Stmt| matches!(inner, Stmt::Let(..) | Stmt::Move(_) | Stmt::Part(_) | Stmt::EndSum);
        let is_small = body.len() <= LONGEST_UNROLLED && body.iter().all(is_plain);
        if is_small && self.sees_every_option() {
            self.count_by_fours(counter, turn);
        } else {
            self.count(counter, turns, turn);
        }
    }

    /// Whether this is a marker that does not stop at a lost option.
    fn sees_every_option(&self) -> bool {
        matches!(self.mode, Mode::Mark(target, _) if !matches!(target.fold, Fold::Outcome(_)))
    }

    /// A counted loop. A marker pays in advance for one that cannot be left early.
    pub fn count(
        &mut self,
        [start, step, count]: [Value; 3],
        turns: Turns,
        body: impl FnOnce(&mut Self, Value),
    ) {
        let [first, top, after] = [(); 3].map(|()| self.builder.create_block());
        let any = self.compare_with(IntCC::SignedGreaterThan, count, 0);
        self.builder.ins().brif(any, first, &[], after, &[]);
        self.builder.switch_to_block(first);
        let prepaid = turns == Turns::All && self.sees_every_option();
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
        self.loops += 1;
        body(self, current);
        self.loops -= 1;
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
        self.count([start, stride, fours], Turns::All, |translator, mut current| {
            for _ in 0..4 {
                turn(translator, current);
                current = translator.builder.ins().iadd(current, step);
            }
        });
        let distance = self.builder.ins().imul(stride, fours);
        let done = self.multiply(fours, 4);
        let resume = self.builder.ins().iadd(start, distance);
        let left_over = self.builder.ins().isub(count, done);
        self.count([resume, step, left_over], Turns::All, turn);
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
            let value = self.builder.ins().load(I64, MemFlagsData::trusted(), address, offset);
            self.temps[result.0] = Some(value);
        }
    }
}
