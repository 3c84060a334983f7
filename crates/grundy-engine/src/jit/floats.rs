//! Translates the operations with floats. Between operations a float is the integer of its bits.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use grundy_ir::bounds::Interval;
use grundy_ir::{FloatOp, Operand};
use grundy_lang::arith::Comparison;
use grundy_lang::float::{BEYOND_INTEGERS, EXACT, FloatBinary, FloatUnary, Rounding};

use super::runtime;
use super::translator::Translator;

impl Translator<'_> {
    pub fn float(&mut self, operation: FloatOp, left: Operand, right: Operand) -> Value {
        let a = self.value(left);
        let b = self.value(right);
        match operation {
            FloatOp::FromInteger => {
                let float = self.nearest_float(a);
                self.bits(float)
            }
            FloatOp::Ratio => self.ratio(left, right),
            FloatOp::Unary(operation) => self.float_unary(operation, a),
            FloatOp::Binary(operation) => self.float_binary(operation, a, b),
            FloatOp::Round(rounding) => self.round(rounding, a),
            FloatOp::Compare(comparison) => {
                let [x, y] = [a, b].map(|bits| self.float_of(bits));
                self.compare_floats(comparison, x, y)
            }
            FloatOp::CompareInteger(comparison) => {
                let x = self.nearest_float(a);
                let y = self.float_of(b);
                // Rounding keeps the order, but may make a tie.
                if let Some(is_rounded) = self.is_inexact(left) {
                    let is_tie = self.builder.ins().fcmp(FloatCC::Equal, x, y);
                    let is_unsure = self.builder.ins().band(is_rounded, is_tie);
                    self.give_up_if(is_unsure);
                }
                self.compare_floats(comparison, x, y)
            }
        }
    }

    /// `isqrt`, of an integer from 0 and below 2^52.
    pub fn small_root(&mut self, square: Value) -> Value {
        let square = self.nearest_float(square);
        let root = self.builder.ins().sqrt(square);
        self.builder.ins().fcvt_to_sint_sat(I64, root)
    }

    fn float_of(&mut self, bits: Value) -> Value {
        self.builder.ins().bitcast(F64, MemFlagsData::new(), bits)
    }

    fn bits(&mut self, float: Value) -> Value {
        self.builder.ins().bitcast(I64, MemFlagsData::new(), float)
    }

    fn nearest_float(&mut self, integer: Value) -> Value {
        self.builder.ins().fcvt_from_sint(F64, integer)
    }

    /// Whether an integer is too large to be sure of its float, unless its interval shows that it is not.
    fn is_inexact(&mut self, integer: Operand) -> Option<Value> {
        if self.bounds.get(integer).is_within(Interval::new(-EXACT, EXACT)) {
            return None;
        }
        let value = self.value(integer);
        let from_least = self.add(value, EXACT);
        Some(self.compare_with(IntCC::UnsignedGreaterThan, from_least, 2 * EXACT))
    }

    fn ratio(&mut self, dividend: Operand, divisor: Operand) -> Value {
        let integers = [dividend, divisor].map(|operand| self.value(operand));
        let [x, y] = integers.map(|integer| {
            let float = self.nearest_float(integer);
            self.bits(float)
        });
        let quotient = self.float_binary(FloatBinary::Div, x, y);
        let tests = [dividend, divisor].map(|operand| self.is_inexact(operand));
        let Some(is_inexact) = tests.into_iter().flatten().reduce(|a, b| self.builder.ins().bor(a, b)) else {
            return quotient;
        };
        let result = self.builder.declare_var(I64);
        self.builder.def_var(result, quotient);
        let [large, onward] = [(); 2].map(|()| self.builder.create_block());
        self.builder.set_cold_block(large);
        self.builder.ins().brif(is_inexact, large, &[], onward, &[]);
        self.builder.switch_to_block(large);
        let exact = self.call_runtime(runtime::ratio as *const (), &integers);
        self.builder.def_var(result, exact);
        self.continue_in(onward);
        self.builder.use_var(result)
    }

    fn float_unary(&mut self, operation: FloatUnary, a: Value) -> Value {
        let x = self.float_of(a);
        let result = match operation {
            FloatUnary::Negate => self.builder.ins().fneg(x),
            FloatUnary::Abs => self.builder.ins().fabs(x),
            FloatUnary::Sqrt => self.builder.ins().sqrt(x),
            FloatUnary::Exp | FloatUnary::Log | FloatUnary::Log2 | FloatUnary::Log10 => {
                let operation = self.constant(operation as i64);
                return self.call_loop(runtime::float_unary as *const (), &[operation, a]);
            }
        };
        self.real(result)
    }

    fn float_binary(&mut self, operation: FloatBinary, a: Value, b: Value) -> Value {
        let [x, y] = [a, b].map(|bits| self.float_of(bits));
        let result = match operation {
            FloatBinary::Add => self.builder.ins().fadd(x, y),
            FloatBinary::Sub => self.builder.ins().fsub(x, y),
            FloatBinary::Mul => self.builder.ins().fmul(x, y),
            FloatBinary::Div => {
                let zero = self.builder.ins().f64const(0.0);
                let by_zero = self.builder.ins().fcmp(FloatCC::Equal, y, zero);
                self.give_up_if(by_zero);
                self.builder.ins().fdiv(x, y)
            }
            FloatBinary::FloorDiv | FloatBinary::Mod | FloatBinary::Pow | FloatBinary::Hypot => {
                let operation = self.constant(operation as i64);
                return self.call_loop(runtime::float_binary as *const (), &[operation, a, b]);
            }
        };
        self.real(result)
    }

    /// The bits of a float, once the code has made sure that it is no NaN.
    fn real(&mut self, float: Value) -> Value {
        let is_nan = self.builder.ins().fcmp(FloatCC::Unordered, float, float);
        self.give_up_if(is_nan);
        self.bits(float)
    }

    fn round(&mut self, rounding: Rounding, a: Value) -> Value {
        let x = self.float_of(a);
        let size = self.builder.ins().fabs(x);
        let limit = self.builder.ins().f64const(BEYOND_INTEGERS);
        let overflows = self.builder.ins().fcmp(FloatCC::UnorderedOrGreaterThanOrEqual, size, limit);
        self.give_up_if(overflows);
        let whole = match rounding {
            Rounding::Floor => self.builder.ins().floor(x),
            Rounding::Ceil => self.builder.ins().ceil(x),
            Rounding::Round => self.builder.ins().nearest(x),
            Rounding::Trunc => x,
        };
        self.builder.ins().fcvt_to_sint_sat(I64, whole)
    }

    fn compare_floats(&mut self, comparison: Comparison, x: Value, y: Value) -> Value {
        let condition = match comparison {
            Comparison::Eq => FloatCC::Equal,
            Comparison::Ne => FloatCC::NotEqual,
            Comparison::Lt => FloatCC::LessThan,
            Comparison::Le => FloatCC::LessThanOrEqual,
            Comparison::Gt => FloatCC::GreaterThan,
            Comparison::Ge => FloatCC::GreaterThanOrEqual,
        };
        let holds = self.builder.ins().fcmp(condition, x, y);
        self.builder.ins().uextend(I64, holds)
    }
}
