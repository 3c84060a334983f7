//! Translates operations, with only the checks that the intervals of their operands call for.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use grundy_ir::bounds::Interval;
use grundy_ir::{Op, Operand};
use grundy_lang::arith::{Binary, Comparison, Unary};

use super::runtime::{self, Context};
use super::translator::Translator;

const THIRTY_TWO_BITS: Interval = Interval::new(0, u32::MAX as i64);
/// The floats of the square roots of these are too fine to be rounded up to the next integer.
const FINE_ROOTS: Interval = Interval::new(0, (1 << 52) - 1);

/// Which result of a division is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    Quotient,
    Remainder,
}

impl Translator<'_> {
    pub fn op(&mut self, op: Op) -> Value {
        let values: Vec<Value> = op.operands().into_iter().map(|operand| self.value(operand)).collect();
        match op {
            Op::Get(slot) => self.builder.use_var(self.slots[slot.0]),
            Op::Binary(operator, a, b) => self.binary(operator, a, b),
            Op::Unary(operator, a) => self.unary(operator, values[0], self.bounds.get(a)),
            Op::Compare(comparison, ..) => {
                let condition = match comparison {
                    Comparison::Eq => IntCC::Equal,
                    Comparison::Ne => IntCC::NotEqual,
                    Comparison::Lt => IntCC::SignedLessThan,
                    Comparison::Le => IntCC::SignedLessThanOrEqual,
                    Comparison::Gt => IntCC::SignedGreaterThan,
                    Comparison::Ge => IntCC::SignedGreaterThanOrEqual,
                };
                let holds = self.builder.ins().icmp(condition, values[0], values[1]);
                self.builder.ins().uextend(I64, holds)
            }
            Op::Select(..) => self.builder.ins().select(values[0], values[1], values[2]),
            Op::PowMod(..) => self.call_loop(runtime::pow_mod as *const (), &values),
            Op::Float(operation, a, b) => self.float(operation, a, b),
            Op::Load(_) => {
                let address = self.in_heap(values[0]);
                self.builder.ins().load(I64, MemFlagsData::trusted(), address, 0)
            }
            Op::Push { .. } => self.push(values[0], values[1], values[2]),
            Op::Extend { .. } => {
                self.call_runtime(runtime::extend as *const (), &[&[self.context], &values[..]].concat())
            }
            Op::Sort { .. } => {
                self.call_runtime(runtime::sort as *const (), &[self.context, values[0], values[1]])
            }
        }
    }

    fn in_heap(&mut self, index: Value) -> Value {
        let heap = self.field(offset_of!(Context, heap_start));
        let offset = self.multiply(index, 8);
        self.builder.ins().iadd(heap, offset)
    }

    /// A list is full when its length is 0, or a power of two from [`runtime::LEAST_ROOM`].
    fn push(&mut self, at: Value, len: Value, word: Value) -> Value {
        let [full, onward] = [(); 2].map(|()| self.builder.create_block());
        let start = self.builder.declare_var(I64);
        self.builder.def_var(start, at);
        let before = self.add(len, -1);
        let small = self.constant(runtime::LEAST_ROOM as i64 - 1);
        let mask = self.builder.ins().bor(before, small);
        let spare = self.builder.ins().band(len, mask);
        self.builder.ins().brif(spare, onward, &[], full, &[]);
        self.builder.switch_to_block(full);
        let wanted = self.add(len, 1);
        let moved = self.call_runtime(runtime::make_room as *const (), &[self.context, at, len, wanted]);
        self.builder.def_var(start, moved);
        self.continue_in(onward);
        let start = self.builder.use_var(start);
        let index = self.builder.ins().iadd(start, len);
        let address = self.in_heap(index);
        self.builder.ins().store(MemFlagsData::trusted(), word, address, 0);
        start
    }

    /// Calls a function of the runtime that loops over the bits of a number, and counts its work.
    pub fn call_loop(&mut self, function: *const (), arguments: &[Value]) -> Value {
        const STEPS: i64 = 50;
        let steps = self.constant(STEPS);
        self.spend(steps);
        self.call_runtime(function, arguments)
    }

    fn unary(&mut self, operator: Unary, value: Value, interval: Interval) -> Value {
        let magnitude = if interval.low < 0 { self.builder.ins().iabs(value) } else { value };
        match operator {
            Unary::Abs => {
                if interval.low == Interval::ANY.low {
                    self.give_up_if_negative(magnitude);
                }
                magnitude
            }
            Unary::Isqrt if interval.is_within(FINE_ROOTS) => self.small_root(value),
            Unary::Isqrt => self.call_runtime(runtime::isqrt as *const (), &[value]),
            Unary::BitLength => {
                let bits = self.constant(64);
                let zeros = self.builder.ins().clz(magnitude);
                self.builder.ins().isub(bits, zeros)
            }
            Unary::BitCount => self.builder.ins().popcnt(magnitude),
        }
    }

    pub fn give_up_if_negative(&mut self, value: Value) {
        let negative = self.compare_with(IntCC::SignedLessThan, value, 0);
        self.give_up_if(negative);
    }

    fn binary(&mut self, operator: Binary, left: Operand, right: Operand) -> Value {
        let a = self.value(left);
        let b = self.value(right);
        let intervals = [left, right].map(|operand| self.bounds.get(operand));
        let fits = Interval::unlimited(operator, intervals[0], intervals[1])
            .is_some_and(|all| all.is_within(Interval::ANY));
        let ins = self.builder.ins();
        let (result, overflowed) = match operator {
            Binary::Add if fits => return ins.iadd(a, b),
            Binary::Sub if fits => return ins.isub(a, b),
            Binary::Mul if fits => return ins.imul(a, b),
            Binary::Shl if fits => return ins.ishl(a, b),
            Binary::And => return ins.band(a, b),
            Binary::Or => return ins.bor(a, b),
            Binary::Xor => return ins.bxor(a, b),
            Binary::Min => return ins.smin(a, b),
            Binary::Max => return ins.smax(a, b),
            Binary::Pow => return self.call_runtime(runtime::pow as *const (), &[a, b]),
            Binary::Gcd => return self.call_loop(runtime::gcd as *const (), &[a, b]),
            Binary::Div => return self.divide(Division::Quotient, a, b, intervals),
            Binary::Mod => return self.divide(Division::Remainder, a, b, intervals),
            Binary::Shr => {
                let count = self.shift_count(b, intervals[1]);
                return self.builder.ins().sshr(a, count);
            }
            Binary::Add => ins.sadd_overflow(a, b),
            Binary::Sub => ins.ssub_overflow(a, b),
            Binary::Mul => ins.smul_overflow(a, b),
            Binary::Shl => {
                let too_far = self.compare_with(IntCC::UnsignedGreaterThan, b, 63);
                self.give_up_if(too_far);
                let shifted = self.builder.ins().ishl(a, b);
                let back = self.builder.ins().sshr(shifted, b);
                (shifted, self.builder.ins().icmp(IntCC::NotEqual, back, a))
            }
        };
        self.give_up_if(overflowed);
        result
    }

    fn shift_count(&mut self, count: Value, interval: Interval) -> Value {
        if interval.low < 0 {
            self.give_up_if_negative(count);
        }
        let most = self.constant(63);
        if interval.high > 63 { self.builder.ins().smin(count, most) } else { count }
    }

    /// Division that rounds down, or its remainder.
    fn divide(&mut self, wanted: Division, a: Value, b: Value, [dividend, divisor]: [Interval; 2]) -> Value {
        if divisor.low == divisor.high && divisor.low > 0 && divisor.low.count_ones() == 1 {
            let bits = self.constant(divisor.low.ilog2().into());
            let mask = self.constant(divisor.low as i64 - 1);
            return match wanted {
                Division::Quotient => self.builder.ins().sshr(a, bits),
                Division::Remainder => self.builder.ins().band(a, mask),
            };
        }
        if divisor.low <= 0 {
            let zero = self.compare_with(IntCC::Equal, b, 0);
            self.give_up_if(zero);
        }
        if dividend.low >= 0 && divisor.low >= 0 {
            let narrow = dividend.is_within(THIRTY_TWO_BITS) && divisor.is_within(THIRTY_TWO_BITS);
            let [a, b] =
                [a, b].map(|value| if narrow { self.builder.ins().ireduce(I32, value) } else { value });
            let result = match wanted {
                Division::Quotient => self.builder.ins().udiv(a, b),
                Division::Remainder => self.builder.ins().urem(a, b),
            };
            return if narrow { self.builder.ins().uextend(I64, result) } else { result };
        }
        if divisor.low > 0 {
            // The quotient of a negative number is the complement of that of its complement.
            let last_bit = self.constant(63);
            let sign = self.builder.ins().sshr(a, last_bit);
            let natural = self.builder.ins().bxor(a, sign);
            let quotient = self.builder.ins().udiv(natural, b);
            let quotient = self.builder.ins().bxor(quotient, sign);
            if wanted == Division::Quotient {
                return quotient;
            }
            let product = self.builder.ins().imul(quotient, b);
            return self.builder.ins().isub(a, product);
        }
        if dividend.low == Interval::ANY.low && divisor.low < 0 {
            // The processor traps on the least integer over -1.
            let least = self.compare_with(IntCC::Equal, a, i64::MIN);
            self.give_up_if(least);
        }
        let quotient = self.builder.ins().sdiv(a, b);
        let product = self.builder.ins().imul(quotient, b);
        let remainder = self.builder.ins().isub(a, product);
        // All ones when the remainder is not zero and its sign is not the divisor's.
        let signs = self.builder.ins().bxor(remainder, b);
        let zero = self.constant(0);
        let last_bit = self.constant(63);
        let opposite = self.builder.ins().sshr(signs, last_bit);
        let rounded_up = self.builder.ins().select(remainder, opposite, zero);
        if wanted == Division::Quotient {
            return self.builder.ins().iadd(quotient, rounded_up);
        }
        let correction = self.builder.ins().band(b, rounded_up);
        self.builder.ins().iadd(remainder, correction)
    }
}
