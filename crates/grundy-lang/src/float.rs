//! Python's arithmetic on floats. The evaluator, constant folding and the slow paths of compiled code all use
//! this one definition.
//!
//! No float here is a NaN: an operation that would give one is an error. So numbers have a total order.

use std::cmp::Ordering;

use crate::arith::{Binary, Undefined};

/// Every integer up to this size is a float exactly.
pub const EXACT: i64 = 1 << 53;
/// 2^63, the least float above every integer.
pub const BEYOND_INTEGERS: f64 = -(i64::MIN as f64);

type Float = Result<f64, Undefined>;

/// An operation on two floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum FloatBinary {
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a * b`.
    Mul,
    /// `a / b`.
    Div,
    /// `a // b`.
    FloorDiv,
    /// `a % b`, which has the sign of `b`.
    Mod,
    /// `a ** b`.
    Pow,
    /// `hypot(a, b)`.
    Hypot,
}

impl FloatBinary {
    /// What an operator does to floats, if it takes them.
    pub fn of(operator: Binary) -> Option<Self> {
        match operator {
            Binary::Add => Some(Self::Add),
            Binary::Sub => Some(Self::Sub),
            Binary::Mul => Some(Self::Mul),
            Binary::Div => Some(Self::FloorDiv),
            Binary::Mod => Some(Self::Mod),
            Binary::Pow => Some(Self::Pow),
            _ => None,
        }
    }

    /// Python's result, if that is a real number or an infinity.
    pub fn apply(self, a: f64, b: f64) -> Float {
        let result = match self {
            Self::Div | Self::FloorDiv | Self::Mod if b == 0.0 => return Err(Undefined::DivisionByZero),
            Self::Pow if a == 0.0 && b < 0.0 && b.is_finite() => return Err(Undefined::DivisionByZero),
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::FloorDiv => floored_division(a, b).0,
            Self::Mod => floored_division(a, b).1,
            Self::Pow => a.powf(b),
            Self::Hypot => hypot(a.abs(), b.abs()),
        };
        if self == Self::Pow && result.is_infinite() && a.is_finite() && b.is_finite() {
            return Err(Undefined::FloatOverflow);
        }
        real(result)
    }
}

/// An operation on one float.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum FloatUnary {
    /// `-a`.
    Negate,
    /// `fabs(a)`.
    Abs,
    /// `sqrt(a)`.
    Sqrt,
    /// `exp(a)`.
    Exp,
    /// `log(a)`.
    Log,
    /// `log2(a)`.
    Log2,
    /// `log10(a)`.
    Log10,
}

impl FloatUnary {
    /// Python's result, if that is a real number or an infinity.
    pub fn apply(self, a: f64) -> Float {
        match self {
            Self::Sqrt if a < 0.0 => Err(Undefined::NegativeRoot),
            Self::Log | Self::Log2 | Self::Log10 if a <= 0.0 => Err(Undefined::NoLogarithm),
            Self::Exp if a.is_finite() && a.exp().is_infinite() => Err(Undefined::FloatOverflow),
            Self::Negate => Ok(-a),
            Self::Abs => Ok(a.abs()),
            Self::Sqrt => Ok(a.sqrt()),
            Self::Exp => Ok(a.exp()),
            Self::Log => Ok(a.ln()),
            Self::Log2 => Ok(a.log2()),
            Self::Log10 => Ok(a.log10()),
        }
    }
}

/// A way from a float to an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// `floor(a)`.
    Floor,
    /// `ceil(a)`.
    Ceil,
    /// `trunc(a)` and `int(a)`.
    Trunc,
    /// `round(a)`, which takes a half to the even side.
    Round,
}

impl Rounding {
    /// Python's result, if there is one within 64 bits.
    pub fn apply(self, a: f64) -> Result<i64, Undefined> {
        let whole = match self {
            Self::Floor => a.floor(),
            Self::Ceil => a.ceil(),
            Self::Trunc => a.trunc(),
            Self::Round => a.round_ties_even(),
        };
        as_integer(whole).ok_or(Undefined::Overflow)
    }
}

fn real(result: f64) -> Float {
    if result.is_nan() { Err(Undefined::NotReal) } else { Ok(result) }
}

/// The integer that equals a float, if there is one.
pub fn as_integer(float: f64) -> Option<i64> {
    let integer = float as i64;
    if order(integer, float).is_eq() { Some(integer) } else { None }
}

/// How an integer compares with a float. As in Python, the integer is not rounded.
pub fn order(integer: i64, float: f64) -> Ordering {
    let rounded = integer as f64;
    if rounded < float || float == BEYOND_INTEGERS {
        Ordering::Less
    } else if rounded > float {
        Ordering::Greater
    } else {
        integer.cmp(&(float as i64))
    }
}

/// `a / b` of integers: the float that is nearest to the exact quotient.
pub fn ratio(a: i64, b: i64) -> Float {
    let is_exact = |integer: i64| (-EXACT..=EXACT).contains(&integer);
    if a == 0 || b == 0 || is_exact(a) && is_exact(b) {
        return FloatBinary::Div.apply(a as f64, b as f64);
    }
    let divisor = u128::from(b.unsigned_abs());
    let dividend = u128::from(a.unsigned_abs());
    let shift = dividend.leading_zeros();
    let dividend = dividend << shift;
    // The quotient has more than 64 bits, so its last can stand for the remainder and break a tie.
    let quotient = (dividend / divisor) | u128::from(dividend % divisor != 0);
    let size = quotient as f64 / (1u128 << shift) as f64;
    Ok(if (a < 0) == (b < 0) { size } else { -size })
}

/// `divmod(a, b)`, for a `b` that is not zero.
fn floored_division(a: f64, b: f64) -> (f64, f64) {
    let mut remainder = a % b;
    let mut quotient = (a - remainder) / b;
    if remainder == 0.0 {
        remainder = 0f64.copysign(b);
    } else if (remainder < 0.0) != (b < 0.0) {
        remainder += b;
        quotient -= 1.0;
    }
    if quotient == 0.0 {
        return (0f64.copysign(a / b), remainder);
    }
    // The quotient is a whole number, but for the error of the division.
    let below = quotient.floor();
    (if quotient - below > 0.5 { below + 1.0 } else { below }, remainder)
}

/// The hypotenuse of two sides from 0. Python's is more exact than the system's: it sums the squares in twice
/// the precision, and corrects the root by one step of Newton's method.
fn hypot(a: f64, b: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    let longer = a.max(b);
    if longer == 0.0 || longer.is_infinite() {
        return longer;
    }
    if longer < f64::MIN_POSITIVE {
        return f64::MIN_POSITIVE * hypot(a / f64::MIN_POSITIVE, b / f64::MIN_POSITIVE);
    }
    let scale = 0.5 / f64::from_bits(longer.to_bits() & EXPONENT_BITS);
    let mut squares = SumOfProducts::new();
    for side in [a * scale, b * scale] {
        squares.add(side, side);
    }
    let root = squares.total().sqrt();
    squares.add(-root, root);
    (root + squares.total() / (2.0 * root)) / scale
}

/// A sum of products below 1, which keeps the errors of rounding apart.
struct SumOfProducts {
    /// One more than the sum, so that it outweighs each term.
    rounded: f64,
    errors_of_products: f64,
    errors_of_sums: f64,
}

impl SumOfProducts {
    fn new() -> Self {
        Self { rounded: 1.0, errors_of_products: 0.0, errors_of_sums: 0.0 }
    }

    fn add(&mut self, a: f64, b: f64) {
        let product = a * b;
        let sum = self.rounded + product;
        self.errors_of_products += a.mul_add(b, -product);
        self.errors_of_sums += (self.rounded - sum) + product;
        self.rounded = sum;
    }

    fn total(&self) -> f64 {
        self.rounded - 1.0 + (self.errors_of_products + self.errors_of_sums)
    }
}

/// `float(text)`.
pub(crate) fn parse(text: &str) -> Option<f64> {
    real(text.trim().parse().ok()?).ok()
}

/// `repr(float)`: the fewest digits that read back as it.
pub(crate) fn shortest(float: f64) -> String {
    if float.is_infinite() {
        return float.to_string();
    }
    if float != 0.0 && !(1e-4..1e16).contains(&float.abs()) {
        return with_long_exponent(&format!("{float:e}"));
    }
    let point = if float.fract() == 0.0 { ".0" } else { "" };
    format!("{float}{point}")
}

/// Rust's `1e5` as Python's `1e+05`.
pub(crate) fn with_long_exponent(scientific: &str) -> String {
    let Some((digits, exponent)) = scientific.split_once('e') else { return scientific.to_owned() };
    match exponent.strip_prefix('-') {
        Some(size) => format!("{digits}e-{size:0>2}"),
        None => format!("{digits}e+{exponent:0>2}"),
    }
}
