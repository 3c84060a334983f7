//! Translates moves: to records for a lister, and to lookups and segments for a marker.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;
use grundy_core::{Convention, Width};
use grundy_ir::bounds::Interval;
use grundy_ir::{Line, Operand, Temp};

use super::control::Turns;
use super::runtime::Context;
use super::translator::Translator;
use super::{Mode, Record, Records, Segment, Target};

impl Translator<'_> {
    pub fn single_move(&mut self, position: &[Operand]) {
        let Mode::Mark(target) = self.mode else { return self.record(Record::MOVE, position) };
        let index = self.checked_index(position, target);
        self.single_option(index, target);
    }

    fn single_option(&mut self, index: Value, target: &Target) {
        if target.segments_only {
            let one = self.constant(1);
            return self.segment([index, one], target.lanes.len() - 1, target);
        }
        let code = self.cell(index, target);
        self.mark(code, target);
    }

    pub fn part(&mut self, position: &[Operand]) {
        let Mode::Mark(target) = self.mode else { return self.record(Record::PART, position) };
        let index = self.checked_index(position, target);
        let code = self.cell(index, target);
        let value = self.add(code, -1);
        let [sum, unknown] = self.sum.map(|variable| self.builder.use_var(variable));
        let updated = [self.builder.ins().bxor(sum, value), self.builder.ins().bor(unknown, value)];
        self.set_sum(updated);
    }

    pub fn end_sum(&mut self) {
        let Mode::Mark(target) = self.mode else { return self.record(Record::END_SUM, &[]) };
        let [sum, unknown] = self.sum.map(|variable| self.builder.use_var(variable));
        let code = self.add(sum, 1);
        let zero = self.constant(0);
        let is_unknown = self.compare_with(IntCC::SignedLessThan, unknown, 0);
        let code = self.builder.ins().select(is_unknown, zero, code);
        self.mark(code, target);
        self.set_sum([zero; 2]);
    }

    fn set_sum(&mut self, values: [Value; 2]) {
        for (variable, value) in self.sum.into_iter().zip(values) {
            self.builder.def_var(variable, value);
        }
    }

    fn out(&self) -> Variable {
        self.out.expect("only the entry function has moves")
    }

    fn record(&mut self, kind: u64, position: &[Operand]) {
        let out = self.builder.use_var(self.out());
        let is_shaped = matches!(self.mode, Mode::List(Records::Shaped));
        for (&word, offset) in [Operand::Const(kind as i64)].iter().chain(position).zip((0..).step_by(8)) {
            let value = self.value(word);
            if self.bounds.get(word).low < 0 && !is_shaped {
                self.give_up_if_negative(value);
            }
            self.builder.ins().store(MemFlagsData::trusted(), value, out, offset);
        }
        let words = if is_shaped { position.len() } else { self.arity };
        let next = self.add(out, 8 * (1 + words) as i64);
        self.builder.def_var(self.out(), next);
        self.step();
    }

    /// Both ends of a line are in the box, so all of it is.
    pub fn line(&mut self, line: &Line) {
        let Mode::Mark(target) = self.mode else { unreachable!("only fills run programs with lines") };
        let distance = target.layout.distance(&line.direction).unwrap_or(0);
        let (early, late) = if distance < 0 { (&line.last, &line.first) } else { (&line.first, &line.last) };
        self.check_inside(late, target);
        let first = self.checked_index(early, target);
        let count = self.value(line.count);
        if distance == 0 {
            // No step stays inside the box, so the line is a single position.
            return self.single_option(first, target);
        }
        if target.segments_only || target.lanes[line.site].sets > 0 {
            return self.segment([first, count], line.site, target);
        }
        let step = self.constant(distance.abs());
        self.count([first, step, count], Turns::All, |translator, index| {
            translator.single_option(index, target)
        });
    }

    fn segment(&mut self, values: [Value; 2], lane: usize, target: &Target) {
        let out = self.builder.use_var(self.out());
        let end = self.fixed_field(offset_of!(Context, out_end));
        let full = self.builder.ins().icmp(IntCC::Equal, out, end);
        self.give_up_if(full);
        let [first, count] = values.map(|value| self.builder.ins().ireduce(I32, value));
        let [lane, sets] =
            [lane as i64, target.lanes[lane].sets.max(1).into()].map(|n| self.builder.ins().iconst(I32, n));
        let set = self.builder.ins().urem(first, sets);
        for (value, offset) in [
            (first, offset_of!(Segment, first)),
            (count, offset_of!(Segment, count)),
            (lane, offset_of!(Segment, lane)),
            (set, offset_of!(Segment, set)),
        ] {
            self.builder.ins().store(MemFlagsData::trusted(), value, out, offset as i32);
        }
        let next = self.add(out, size_of::<Segment>() as i64);
        self.builder.def_var(self.out(), next);
        self.note_move(target);
    }

    fn check_inside(&mut self, position: &[Operand], target: &Target) {
        for (&coordinate, axis) in position.iter().zip(&target.layout.axes) {
            if !self.bounds.get(coordinate).is_within(Interval::new(axis.low as i64, axis.high as i64)) {
                let value = self.value(coordinate);
                let steps = self.add(value, -(axis.low as i64));
                let outside =
                    self.compare_with(IntCC::UnsignedGreaterThan, steps, (axis.high - axis.low) as i64);
                self.give_up_if(outside);
            }
        }
    }

    /// Most moves change few coordinates, so the index is found from that of the position moved from.
    fn checked_index(&mut self, position: &[Operand], target: &Target) -> Value {
        self.check_inside(position, target);
        let mut index = self.fixed_field(offset_of!(Context, here));
        let changed: Vec<_> =
            (0..position.len()).filter(|&axis| position[axis] != Operand::Temp(Temp(axis))).collect();
        // All that is subtracted comes first, so that it is computed outside any loop.
        for &axis in &changed {
            let old = self.value(Operand::Temp(Temp(axis)));
            let offset = self.multiply(old, target.layout.axes[axis].stride);
            index = self.builder.ins().isub(index, offset);
        }
        for &axis in &changed {
            let new = self.value(position[axis]);
            let offset = self.multiply(new, target.layout.axes[axis].stride);
            index = self.builder.ins().iadd(index, offset);
        }
        index
    }

    fn cell(&mut self, index: Value, target: &Target) -> Value {
        let table = self.fixed_field(offset_of!(Context, table));
        let offset = self.multiply(index, target.width as i64);
        let address = self.builder.ins().iadd(table, offset);
        // Another thread may be writing the cell. An aligned load sees it as unknown or as finished.
        let load = self.builder.ins();
        let flags = MemFlagsData::trusted();
        match target.width {
            Width::One => load.uload8(I64, flags, address, 0),
            Width::Two => load.uload16(I64, flags, address, 0),
            Width::Four => load.uload32(flags, address, 0),
        }
    }

    fn mark(&mut self, code: Value, target: &Target) {
        let [marks, stamp] =
            [offset_of!(Context, marks), offset_of!(Context, stamp)].map(|field| self.fixed_field(field));
        let offset = self.multiply(code, size_of::<u32>() as i64);
        let address = self.builder.ins().iadd(marks, offset);
        self.builder.ins().istore32(MemFlagsData::trusted(), stamp, address, 0);
        self.note_move(target);
    }

    fn note_move(&mut self, target: &Target) {
        if target.convention == Convention::Misere {
            let one = self.constant(1);
            self.set_field(offset_of!(Context, moved), one);
        }
    }
}
