//! Interval analysis. Inside a table the coordinates are small, so most checks for overflow, sign and
//! range can be left out of the machine code.

use grundy_lang::arith::{Binary, Unary};

use crate::{FloatOp, Function, Op, Operand, Program, Stmt, contains, visit};

/// The integers from `low` to `high`. They have room beyond 64 bits, to show an overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The least integer.
    pub low: i128,
    /// The greatest integer.
    pub high: i128,
}

impl Interval {
    /// Every integer of 64 bits.
    pub const ANY: Self = Self::new(i64::MIN, i64::MAX);
    /// The integers of 64 bits from 0 on.
    pub const NATURAL: Self = Self::new(0, i64::MAX);

    /// The integers from `low` to `high`, both included.
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low: low as i128, high: high as i128 }
    }

    /// Whether `outer` has every integer of this interval.
    pub fn is_within(self, outer: Self) -> bool {
        outer.low <= self.low && self.high <= outer.high
    }

    fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The values of an operation that is monotone in each argument.
    fn corners(self, other: Self, apply: impl Fn(i128, i128) -> i128) -> Self {
        let values = [self.low, self.high].map(|a| [other.low, other.high].map(|b| apply(a, b)));
        values
            .as_flattened()
            .iter()
            .map(|&low| Self { low, high: low })
            .reduce(Self::hull)
            .unwrap_or(Self::ANY)
    }

    /// The results that `operator` can have if nothing limits them to 64 bits, where that is known.
    pub fn unlimited(operator: Binary, a: Self, b: Self) -> Option<Self> {
        let natural = a.low >= 0 && b.low >= 0;
        Some(match operator {
            Binary::Add => a.corners(b, |a, b| a + b),
            Binary::Sub => a.corners(b, |a, b| a - b),
            Binary::Mul => a.corners(b, |a, b| a * b),
            Binary::Min => a.corners(b, i128::min),
            Binary::Max => a.corners(b, i128::max),
            Binary::Div if b.low > 0 => a.corners(b, i128::div_euclid),
            Binary::Mod if b.low >= 0 => Self { low: 0, high: b.high },
            Binary::Shl if b.is_within(Self::new(0, 63)) => a.corners(b, |a, b| a << b),
            Binary::Shr => a.hull(Self::new(0, 0)),
            Binary::And if a.low >= 0 => Self { low: 0, ..a },
            Binary::And if b.low >= 0 => Self { low: 0, ..b },
            Binary::Or | Binary::Xor | Binary::Gcd if natural => Self { low: 0, high: a.high + b.high },
            _ => return None,
        })
    }
}

/// The same program, but it gives up where a variable of `moves` would pass `limit` in size. One test of each
/// assignment then stands for those of all the arithmetic that follows.
pub fn with_small_variables(program: &Program, limit: i64) -> Program {
    let writes = |function: &Function| {
        contains(&function.body, |statement| matches!(statement, Stmt::Let(_, op) if op.writes_heap()))
    };
    let mut small = program.clone();
    small.moves.slot_values = Some(Interval::new(-limit, limit));
    if !program.functions.iter().chain([&program.moves]).any(writes) {
        small.moves.heap_values =
            program.data.iter().map(|&word| Interval::new(word, word)).reduce(Interval::hull);
    }
    small
}

/// An interval for each temp of a function.
#[derive(Debug)]
pub struct Bounds(Vec<Interval>);

impl Bounds {
    /// Parameters past the end of `parameters` may be anything.
    pub fn of(function: &Function, parameters: &[Interval]) -> Self {
        let mut bounds = Self(parameters.to_vec());
        bounds.0.resize(function.temps, Interval::ANY);
        visit(&function.body, &mut |statement| {
            let (temp, interval) = match statement {
                Stmt::Let(temp, Op::Get(_)) => (temp, function.slot_values),
                Stmt::Let(temp, Op::Load(_)) => (temp, function.heap_values),
                Stmt::Let(temp, op) => (temp, bounds.result(*op)),
                Stmt::For(counter, _) => {
                    let turns = Interval { low: 0, high: (bounds.get(counter.count).high - 1).max(0) };
                    let distance = bounds.get(counter.step).corners(turns, |step, turns| step * turns);
                    (&counter.value, Some(bounds.get(counter.start).corners(distance, |a, b| a + b)))
                }
                _ => return,
            };
            // Code that overflows gives up, so whatever goes on has a result within 64 bits.
            let clamp = |value: i128| value.clamp(Interval::ANY.low, Interval::ANY.high);
            let Interval { low, high } = interval.unwrap_or(Interval::ANY);
            bounds.0[temp.0] = Interval { low: clamp(low), high: clamp(high) };
        });
        bounds
    }

    /// The values that an operand can have.
    pub fn get(&self, operand: Operand) -> Interval {
        match operand {
            Operand::Const(value) => Interval::new(value, value),
            Operand::Temp(temp) => self.0.get(temp.0).copied().unwrap_or(Interval::ANY),
        }
    }

    fn result(&self, op: Op) -> Option<Interval> {
        Some(match op {
            Op::Binary(operator, a, b) => Interval::unlimited(operator, self.get(a), self.get(b))?,
            Op::Unary(Unary::Abs, a) => Interval { low: 0, high: self.get(a).high.max(-self.get(a).low) },
            Op::Unary(Unary::Isqrt, a) => Interval { low: 0, high: self.get(a).high.max(0).isqrt() },
            Op::Unary(Unary::BitLength | Unary::BitCount, _) => Interval::new(0, 64),
            Op::Compare(..) | Op::Float(FloatOp::Compare(_) | FloatOp::CompareInteger(_), ..) => {
                Interval::new(0, 1)
            }
            Op::Select(_, a, b) => self.get(a).hull(self.get(b)),
            Op::Get(_)
            | Op::PowMod(..)
            | Op::Float(..)
            | Op::Load(_)
            | Op::Push { .. }
            | Op::Extend { .. }
            | Op::Sort { .. } => return None,
        })
    }
}
