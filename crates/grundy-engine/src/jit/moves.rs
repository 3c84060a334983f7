//! Translates moves: to records for a lister, and to lookups and segments for a marker.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use cranelift_frontend::Variable;
use grundy_ir::bounds::Interval;
use grundy_ir::{Line, LineOf, Operand};

use super::control::Turns;
use super::marker::Task;
use super::runtime::Context;
use super::translator::Translator;
use super::{Mode, Record, Records, Segment, Target};

/// An option in the table, and the gain of the move to it.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub index: Value,
    pub gain: Option<Value>,
}

impl Translator<'_> {
    pub fn single_move(&mut self, position: &[Operand]) {
        let Mode::Mark(target, _) = self.mode else { return self.record(Record::MOVE, position) };
        let option = self.reach(position, target);
        self.single_option(option, target);
    }

    fn single_option(&mut self, option: Reached, target: &Target) {
        if target.task == Task::Segments {
            let one = self.constant(1);
            return self.segment(option, one, target.lanes.len() - 1, target);
        }
        let code = self.cell(option.index, target);
        self.gather(code, option.gain);
    }

    pub fn part(&mut self, position: &[Operand]) {
        let Mode::Mark(target, _) = self.mode else { return self.record(Record::PART, position) };
        let part = self.reach(position, target);
        let code = self.cell(part.index, target);
        let value = self.add(code, -1);
        let [sum, unknown] = self.sum.map(|variable| self.builder.use_var(variable));
        let updated = [self.builder.ins().bxor(sum, value), self.builder.ins().bor(unknown, value)];
        self.set_sum(updated);
    }

    pub fn end_sum(&mut self) {
        let Mode::Mark(..) = self.mode else { return self.record(Record::END_SUM, &[]) };
        let [sum, unknown] = self.sum.map(|variable| self.builder.use_var(variable));
        let code = self.add(sum, 1);
        let zero = self.constant(0);
        let is_unknown = self.compare_with(IntCC::SignedLessThan, unknown, 0);
        let code = self.builder.ins().select(is_unknown, zero, code);
        self.gather(code, None);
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
        let kind = self.constant(kind as i64);
        self.builder.ins().store(MemFlagsData::trusted(), kind, out, 0);
        for (place, &word) in position.iter().enumerate() {
            let value = self.value(word);
            let is_coordinate = !is_shaped && place < self.arity;
            if is_coordinate && self.bounds.get(word).low < 0 {
                self.give_up_if_negative(value);
            }
            self.builder.ins().store(MemFlagsData::trusted(), value, out, 8 * (1 + place) as i32);
        }
        let words = if is_shaped { position.len() } else { position.len().max(self.arity) };
        let next = self.add(out, 8 * (1 + words) as i64);
        self.builder.def_var(self.out(), next);
        self.step();
    }

    /// Both ends of a line are in the box, so all of it is.
    pub fn line(&mut self, line: &Line) {
        let Mode::Mark(target, _) = self.mode else { unreachable!("only fills run programs with lines") };
        let lane = target.lanes[line.site];
        let distance = target.layout.distance(&line.direction).unwrap_or(0);
        let [first, last] = [&line.first, &line.last].map(|end| self.reach(end, target));
        let (start, end) = if lane.step == distance { (first, last) } else { (last, first) };
        let count = self.value(line.count);
        if distance == 0 && line.of == LineOf::Options {
            // The line is a single position, and its greatest gain is at one of its ends.
            self.single_option(start, target);
            return self.single_option(end, target);
        }
        if target.task == Task::Segments || lane.sets > 0 || lane.has_parts {
            return self.segment(start, count, line.site, target);
        }
        let gain = start.gain.map(|gain| {
            let variable = self.builder.declare_var(I64);
            self.builder.def_var(variable, gain);
            variable
        });
        let step = self.constant(lane.step);
        self.count([start.index, step, count], Turns::All, |translator, index| {
            let present = gain.map(|variable| translator.builder.use_var(variable));
            translator.single_option(Reached { index, gain: present }, target);
            if let Some((variable, present)) = gain.zip(present) {
                let next = translator.add(present, lane.gain_step);
                translator.builder.def_var(variable, next);
            }
        });
    }

    fn segment(&mut self, first: Reached, count: Value, lane: usize, target: &Target) {
        let out = self.builder.use_var(self.out());
        let end = self.fixed_field(offset_of!(Context, out_end));
        let full = self.builder.ins().icmp(IntCC::Equal, out, end);
        self.give_up_if(full);
        let too_long = self.compare_with(IntCC::UnsignedGreaterThan, count, u32::MAX.into());
        self.give_up_if(too_long);
        let [index, count] = [first.index, count].map(|value| self.builder.ins().ireduce(I32, value));
        let [lane, sets] =
            [lane as i64, target.lanes[lane].sets.max(1).into()].map(|n| self.builder.ins().iconst(I32, n));
        let set = self.builder.ins().urem(index, sets);
        let fields = [
            (index, offset_of!(Segment, first)),
            (count, offset_of!(Segment, count)),
            (lane, offset_of!(Segment, lane)),
            (set, offset_of!(Segment, set)),
        ];
        for (value, offset) in
            fields.into_iter().chain(first.gain.map(|gain| (gain, offset_of!(Segment, gain))))
        {
            self.builder.ins().store(MemFlagsData::trusted(), value, out, offset as i32);
        }
        let next = self.add(out, size_of::<Segment>() as i64);
        self.builder.def_var(self.out(), next);
    }

    /// Gives up unless a position is in the box.
    fn reach(&mut self, position: &[Operand], target: &Target) -> Reached {
        for (&coordinate, axis) in position.iter().zip(&target.layout.axes) {
            self.give_up_unless_within(coordinate, Interval::new(axis.low as i64, axis.high as i64));
        }
        let gain = position.get(self.arity).map(|&gain| self.value(gain));
        Reached { index: self.index(position, target), gain }
    }

    /// Most moves change few coordinates, and those by constants. So the index is found from that of the position
    /// moved from.
    fn index(&mut self, position: &[Operand], target: &Target) -> Value {
        let mut index = self.here();
        let mut fixed_offset = 0i64;
        let mut others = Vec::new();
        for (number, (&coordinate, axis)) in position.iter().zip(&target.layout.axes).enumerate() {
            match self.shifts.get(&coordinate) {
                Some(&(from, shift)) if from == number => {
                    fixed_offset = fixed_offset.wrapping_add(shift.wrapping_mul(axis.stride));
                }
                _ => others.push((number, coordinate, axis.stride)),
            }
        }
        // All that is subtracted comes first, so that it is computed outside any loop.
        for &(number, _, stride) in &others {
            let old = self.value(Operand::Temp(grundy_ir::Temp(number)));
            let offset = self.multiply(old, stride);
            index = self.builder.ins().isub(index, offset);
        }
        index = self.add(index, fixed_offset);
        for &(_, coordinate, stride) in &others {
            let new = self.value(coordinate);
            let offset = self.multiply(new, stride);
            index = self.builder.ins().iadd(index, offset);
        }
        index
    }
}
