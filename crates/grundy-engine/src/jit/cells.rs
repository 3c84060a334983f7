//! What a marker does around the rules: it reads cells, gathers their codes, and may fill a whole row.
//!
//! ```text
//! for each unknown cell from `here` to the end of the row, while a cell's share of fuel is left:
//!     run the rules, and gather the code of each option
//!     unless an option that matters is unknown: write the fold of the codes
//! ```

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;
use grundy_core::{Convention, Fold, Width};
use grundy_ir::Stmt;

use super::marker::{Gathering, Task};
use super::runtime::Context;
use super::translator::Translator;
use super::{Mode, Target};

/// The bits of [`Gathering::Bits`] for an unknown option, and for a lost one.
pub(crate) const UNKNOWN_BIT: u64 = 1;
pub(crate) const LOST_BIT: u64 = 2;

/// What a cell of a row costs beyond the steps of its rules.
const CELL_STEPS: i64 = 3;

/// The variables of a marker's entry function.
#[derive(Clone, Copy)]
pub(super) struct CellState {
    /// The index of the position that moves are made from.
    here: Variable,
    stamp: Variable,
    gathered: Variable,
    /// Where the code goes when it has seen enough options.
    decided: Block,
}

impl<'a> Translator<'a> {
    fn marking(&self) -> (&'a Target<'a>, Gathering, CellState) {
        match (self.mode, self.cell_state) {
            (Mode::Mark(target, gathering), Some(state)) => (target, gathering, state),
            _ => unreachable!("only the entry function of a marker has cells"),
        }
    }

    pub fn here(&mut self) -> Value {
        self.builder.use_var(self.marking().2.here)
    }

    /// The body of a marker's entry function.
    pub fn cells(&mut self, rules: &[Stmt], target: &Target) {
        let [here, stamp] = [offset_of!(Context, here), offset_of!(Context, stamp)].map(|field| {
            let value = self.field(field);
            self.variable(value)
        });
        let gathered = self.builder.declare_var(I64);
        self.cell_state = Some(CellState { here, stamp, gathered, decided: self.builder.create_block() });
        if target.task == Task::Row {
            return self.row(rules);
        }
        let gathered = self.gather_all(rules);
        self.set_field(offset_of!(Context, gathered), gathered);
    }

    fn gather_all(&mut self, rules: &[Stmt]) -> Value {
        let (_, gathering, state) = self.marking();
        let nothing = self.constant(if gathering == Gathering::Best { i64::MIN } else { 0 });
        self.builder.def_var(state.gathered, nothing);
        self.block(rules);
        self.continue_in(state.decided);
        self.builder.use_var(state.gathered)
    }

    fn row(&mut self, rules: &[Stmt]) {
        let (target, _, state) = self.marking();
        let first: Vec<Value> = self.temps[..self.arity].iter().flatten().copied().collect();
        let coordinates: Vec<Variable> = first.into_iter().map(|value| self.variable(value)).collect();
        let [top, unsolved, next, in_row, done] = [(); 5].map(|()| self.builder.create_block());
        self.continue_in(top);
        let here = self.here();
        let code = self.cell(here, target);
        self.builder.ins().brif(code, next, &[], unsolved, &[]);

        self.builder.switch_to_block(unsolved);
        for (axis, &variable) in coordinates.iter().enumerate() {
            self.temps[axis] = Some(self.builder.use_var(variable));
        }
        self.start_afresh();
        self.increase(state.stamp, 1);
        let gathered = self.gather_all(rules);
        let value = self.fold(gathered, next);
        self.write(here, value, target);
        self.continue_in(next);

        self.increase(state.here, 1);
        self.increase(self.fuel, -CELL_STEPS);
        for (variable, step) in coordinates.into_iter().zip(target.layout.along_a_row()) {
            self.increase(variable, step);
        }
        let here = self.here();
        let end = self.fixed_field(offset_of!(Context, row_end));
        let has_ended = self.builder.ins().icmp(IntCC::Equal, here, end);
        self.builder.ins().brif(has_ended, done, &[], in_row, &[]);
        self.builder.switch_to_block(in_row);
        let fuel = self.builder.use_var(self.fuel);
        let reserve = self.fixed_field(offset_of!(Context, reserve));
        let is_low = self.builder.ins().icmp(IntCC::SignedLessThan, fuel, reserve);
        self.builder.ins().brif(is_low, done, &[], top, &[]);

        self.builder.switch_to_block(done);
        // Fuel below zero would say that the code gave up.
        let fuel = self.builder.use_var(self.fuel);
        let zero = self.constant(0);
        let fuel = self.builder.ins().smax(fuel, zero);
        self.builder.def_var(self.fuel, fuel);
        self.save_place();
    }

    /// Leaves the slots and the heap as a new call would find them.
    fn start_afresh(&mut self) {
        let zero = self.constant(0);
        for variable in self.slots.clone().into_iter().chain(self.sum) {
            self.builder.def_var(variable, zero);
        }
        let constants = self.fixed_field(offset_of!(Context, constants));
        self.set_field(offset_of!(Context, top), constants);
    }

    /// Tells the caller how far a row has got.
    pub fn save_place(&mut self) {
        if let (Mode::Mark(Target { task: Task::Row, .. }, _), Some(state)) = (self.mode, self.cell_state) {
            for (variable, field) in
                [(state.here, offset_of!(Context, here)), (state.stamp, offset_of!(Context, stamp))]
            {
                let value = self.builder.use_var(variable);
                self.set_field(field, value);
            }
        }
    }

    fn variable(&mut self, value: Value) -> Variable {
        let variable = self.builder.declare_var(I64);
        self.builder.def_var(variable, value);
        variable
    }

    fn increase(&mut self, variable: Variable, step: i64) {
        if step != 0 {
            let value = self.builder.use_var(variable);
            let value = self.add(value, step);
            self.builder.def_var(variable, value);
        }
    }

    /// Takes in the code of an option.
    pub fn gather(&mut self, code: Value, gain: Option<Value>) {
        let (target, gathering, state) = self.marking();
        let before = self.builder.use_var(state.gathered);
        let after = match (gathering, gain) {
            (Gathering::Stamps, _) => {
                let address = self.stamp_address(code);
                let stamp = self.builder.use_var(state.stamp);
                self.builder.ins().istore32(MemFlagsData::trusted(), stamp, address, 0);
                return;
            }
            (Gathering::Bits, _) => {
                let one = self.constant(1);
                let bit = self.builder.ins().ishl(one, code);
                self.builder.ins().bor(before, bit)
            }
            (Gathering::Best, Some(gain)) => {
                let score = self.score_of_move(code, gain);
                self.builder.ins().smax(before, score)
            }
            (Gathering::Best, None) => unreachable!("each move of scoring code has a gain"),
        };
        self.builder.def_var(state.gathered, after);
        // A loop is worth leaving at a lost option. Elsewhere the branch would cost more than it saves.
        if matches!(target.fold, Fold::Outcome(_)) && self.loops > 0 {
            let is_lost = self.compare_with(IntCC::Equal, code, 1);
            self.leave_for_if(state.decided, is_lost);
        }
    }

    fn score_of_move(&mut self, code: Value, gain: Value) -> Value {
        let is_unknown = self.compare_with(IntCC::Equal, code, 0);
        self.give_up_if(is_unknown);
        // A code is the zigzag of a score plus one, so the even ones are the negative scores.
        let one = self.constant(1);
        let size = self.builder.ins().ushr(code, one);
        let is_odd = self.builder.ins().band(code, one);
        let negated = self.builder.ins().ineg(size);
        let loss = self.builder.ins().select(is_odd, negated, size);
        let (score, overflowed) = self.builder.ins().sadd_overflow(gain, loss);
        self.give_up_if(overflowed);
        let is_least = self.compare_with(IntCC::Equal, score, i64::MIN);
        self.give_up_if(is_least);
        score
    }

    /// The number of a position whose options have been gathered. Goes to `unknown` if it has none yet.
    fn fold(&mut self, gathered: Value, unknown: Block) -> Value {
        let (target, gathering, _) = self.marking();
        let [zero, one] = [0, 1].map(|number| self.constant(number));
        match (target.fold, gathering) {
            (Fold::Mex, Gathering::Stamps) => self.mex_of_stamps(unknown),
            (Fold::Mex, _) => {
                let has_unknown = self.builder.ins().band(gathered, one);
                self.leave_for_if(unknown, has_unknown);
                let values = self.builder.ins().ushr(gathered, one);
                let free = self.builder.ins().bnot(values);
                self.builder.ins().ctz(free)
            }
            (Fold::Outcome(convention), _) => {
                let both = self.constant((UNKNOWN_BIT | LOST_BIT) as i64);
                let telling = self.builder.ins().band(gathered, both);
                let is_open = self.compare_with(IntCC::Equal, telling, UNKNOWN_BIT as i64);
                self.leave_for_if(unknown, is_open);
                let wins = self.builder.ins().ushr(telling, one);
                match convention {
                    Convention::Normal => wins,
                    Convention::Misere => self.builder.ins().select(gathered, wins, one),
                }
            }
            (Fold::Score, _) => {
                let has_no_move = self.compare_with(IntCC::Equal, gathered, i64::MIN);
                let score = self.builder.ins().select(has_no_move, zero, gathered);
                let last_bit = self.constant(63);
                let doubled = self.builder.ins().ishl(score, one);
                let sign = self.builder.ins().sshr(score, last_bit);
                self.builder.ins().bxor(doubled, sign)
            }
        }
    }

    fn mex_of_stamps(&mut self, unknown: Block) -> Value {
        let zero = self.constant(0);
        let has_unknown = self.is_stamped(zero);
        self.leave_for_if(unknown, has_unknown);
        let [top, found] = [(); 2].map(|()| self.builder.create_block());
        let value = self.builder.append_block_param(top, I64);
        self.builder.ins().jump(top, &[zero.into()]);
        self.builder.switch_to_block(top);
        let code = self.add(value, 1);
        let is_taken = self.is_stamped(code);
        self.builder.ins().brif(is_taken, top, &[code.into()], found, &[]);
        self.builder.switch_to_block(found);
        value
    }

    fn stamp_address(&mut self, code: Value) -> Value {
        let marks = self.fixed_field(offset_of!(Context, marks));
        let offset = self.multiply(code, size_of::<u32>() as i64);
        self.builder.ins().iadd(marks, offset)
    }

    fn is_stamped(&mut self, code: Value) -> Value {
        let address = self.stamp_address(code);
        let entry = self.builder.ins().uload32(MemFlagsData::trusted(), address, 0);
        let stamp = self.builder.use_var(self.marking().2.stamp);
        self.builder.ins().icmp(IntCC::Equal, entry, stamp)
    }

    fn leave_for_if(&mut self, block: Block, condition: Value) {
        let onward = self.builder.create_block();
        self.builder.ins().brif(condition, block, &[], onward, &[]);
        self.builder.switch_to_block(onward);
    }

    fn address_of_cell(&mut self, index: Value, target: &Target) -> Value {
        let table = self.fixed_field(offset_of!(Context, table));
        let offset = self.multiply(index, target.width() as i64);
        self.builder.ins().iadd(table, offset)
    }

    pub fn cell(&mut self, index: Value, target: &Target) -> Value {
        let address = self.address_of_cell(index, target);
        // Another thread may be writing the cell. An aligned load sees it as unknown or as finished.
        let load = self.builder.ins();
        let flags = MemFlagsData::trusted();
        match target.width() {
            Width::One => load.uload8(I64, flags, address, 0),
            Width::Two => load.uload16(I64, flags, address, 0),
            Width::Four => load.uload32(flags, address, 0),
            Width::Eight => load.load(I64, flags, address, 0),
        }
    }

    /// Writes a cell, or gives up at a value that has reached the bound.
    fn write(&mut self, index: Value, value: Value, target: &Target) {
        let outgrown = self.builder.create_block();
        self.builder.set_cold_block(outgrown);
        let is_too_large = self.compare_with(IntCC::UnsignedGreaterThanOrEqual, value, target.bound as i64);
        let fits = self.builder.create_block();
        self.builder.ins().brif(is_too_large, outgrown, &[], fits, &[]);
        self.builder.switch_to_block(outgrown);
        let one = self.constant(1);
        self.set_field(offset_of!(Context, outgrown), one);
        self.builder.ins().jump(self.give_up, &[]);

        self.builder.switch_to_block(fits);
        let code = self.add(value, 1);
        let address = self.address_of_cell(index, target);
        let store = self.builder.ins();
        let flags = MemFlagsData::trusted();
        match target.width() {
            Width::One => store.istore8(flags, code, address, 0),
            Width::Two => store.istore16(flags, code, address, 0),
            Width::Four => store.istore32(flags, code, address, 0),
            Width::Eight => store.store(flags, code, address, 0),
        };
    }
}
