//! Python's integer arithmetic within 64 bits. The evaluator, constant folding and the slow paths of
//! compiled code all use this one definition.

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    /// The result needs more than 64 bits.
    Overflow,
    /// The divisor or the modulus is zero.
    DivisionByZero,
    /// A shift has a negative count.
    NegativeShift,
    /// A power is a fraction, and so no integer.
    NegativeExponent,
    /// A square root is of a negative number.
    NegativeRoot,
    /// The base of a negative power shares a factor with the modulus.
    NoInverse,
    /// A logarithm is of a number that is not positive.
    NoLogarithm,
    /// The result is a NaN or a complex number.
    NotReal,
    /// The result is past the largest float.
    FloatOverflow,
}

impl Undefined {
    /// The name of the mistake, and advice.
    pub(crate) fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Overflow => ("overflow", "integers have 64 bits, up to 2^63 - 1; guard or rearrange this"),
            Self::DivisionByZero => ("division by zero", "check the divisor with an `if` first"),
            Self::NegativeShift => ("a negative shift", "check the count with an `if` first"),
            Self::NegativeExponent => ("a negative exponent", "the result would be a fraction; use `//`"),
            Self::NegativeRoot => ("the root of a negative number", "check the sign with an `if` first"),
            Self::NoInverse => ("no modular inverse", "the base and the modulus must be coprime"),
            Self::NoLogarithm => {
                ("a number with no logarithm", "check that it is positive with an `if` first")
            }
            Self::NotReal => {
                ("a result that is no real number", "rules have no `nan` and no complex numbers")
            }
            Self::FloatOverflow => ("overflow", "floats end at about 1.8e308; guard or rearrange this"),
        }
    }
}

type Number = Result<i64, Undefined>;

/// An operation on two integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a - b`.
    Sub,
    /// `a * b`.
    Mul,
    /// `a // b`, which rounds down.
    Div,
    /// `a % b`, which has the sign of `b`.
    Mod,
    /// `a ** b`.
    Pow,
    /// `a << b`.
    Shl,
    /// `a >> b`.
    Shr,
    /// `a & b`.
    And,
    /// `a | b`.
    Or,
    /// `a ^ b`.
    Xor,
    /// `min(a, b)`.
    Min,
    /// `max(a, b)`.
    Max,
    /// `gcd(a, b)`, which is never negative.
    Gcd,
}

impl Binary {
    /// Python's result, if there is one within 64 bits.
    #[inline(always)]
    pub fn apply(self, a: i64, b: i64) -> Number {
        let checked = match self {
            Self::Div | Self::Mod if b == 0 => return Err(Undefined::DivisionByZero),
            Self::Shl | Self::Shr if b < 0 => return Err(Undefined::NegativeShift),
            Self::Pow if b < 0 => return Err(Undefined::NegativeExponent),
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div => a.checked_div(b).map(|q| q - i64::from(a % b != 0 && (a ^ b) < 0)),
            Self::Mod => Some(a.wrapping_rem(b)).map(|r| if r != 0 && (r ^ b) < 0 { r + b } else { r }),
            // Past 64 only the exponent's parity can matter.
            Self::Pow => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::Shl => i64::try_from(i128::from(a) << b.min(64)).ok(),
            Self::Shr => Some(a >> b.min(63)),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => i64::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
        };
        checked.ok_or(Undefined::Overflow)
    }

    pub(crate) fn symbol(self) -> &'static str {
        ["+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^", "min", "max", "gcd"][self as usize]
    }
}

/// An operation on one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `abs(a)`.
    Abs,
    /// `isqrt(a)`.
    Isqrt,
    /// `a.bit_length()`.
    BitLength,
    /// `a.bit_count()`.
    BitCount,
}

impl Unary {
    /// Python's result, if there is one within 64 bits.
    pub fn apply(self, a: i64) -> Number {
        match self {
            Self::Abs => a.checked_abs().ok_or(Undefined::Overflow),
            Self::Isqrt => a.checked_isqrt().ok_or(Undefined::NegativeRoot),
            Self::BitLength => Ok((64 - a.unsigned_abs().leading_zeros()).into()),
            Self::BitCount => Ok(a.unsigned_abs().count_ones().into()),
        }
    }
}

/// An operator that compares two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `a == b`.
    Eq,
    /// `a != b`.
    Ne,
    /// `a < b`.
    Lt,
    /// `a <= b`.
    Le,
    /// `a > b`.
    Gt,
    /// `a >= b`.
    Ge,
}

impl Comparison {
    /// Whether the comparison is true of two values in this order.
    #[inline]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Lt => order.is_lt(),
            Self::Le => order.is_le(),
            Self::Gt => order.is_gt(),
            Self::Ge => order.is_ge(),
        }
    }

    /// Whether this is `==` or `!=`, which values without an order have too.
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }
}

/// Stein's binary algorithm.
fn gcd(mut a: u64, mut b: u64) -> u64 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        let difference = a.abs_diff(b);
        a = a.min(b);
        b = difference;
    }
    a << twos
}

/// `pow(base, exponent, modulus)`. The result has the sign of the modulus.
pub fn pow_mod(base: i64, exponent: i64, modulus: i64) -> Number {
    if modulus == 0 {
        return Err(Undefined::DivisionByZero);
    }
    let size = i128::from(modulus).abs();
    let mut base = i128::from(base).rem_euclid(size);
    if exponent < 0 {
        base = inverse(base, size)?;
    }
    let mut result = 1 % size;
    let mut bits = exponent.unsigned_abs();
    while bits > 0 {
        if bits & 1 == 1 {
            result = result * base % size;
        }
        base = base * base % size;
        bits >>= 1;
    }
    Ok(if modulus < 0 && result != 0 { result - size } else { result } as i64)
}

/// The extended Euclidean algorithm.
fn inverse(value: i128, modulus: i128) -> Result<i128, Undefined> {
    let mut r = modulus;
    let mut next_r = value;
    let mut x = 0;
    let mut next_x = 1;
    while next_r != 0 {
        let quotient = r / next_r;
        r -= quotient * next_r;
        x -= quotient * next_x;
        std::mem::swap(&mut r, &mut next_r);
        std::mem::swap(&mut x, &mut next_x);
    }
    if r == 1 { Ok(x.rem_euclid(modulus)) } else { Err(Undefined::NoInverse) }
}

/// The value of a `range(...)`. Its step is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progression {
    /// The first item.
    pub start: i64,
    /// What each item adds to the one before.
    pub step: i64,
    /// The number of items.
    pub len: u64,
}

impl Progression {
    pub(crate) fn new(start: i64, stop: i64, step: i64) -> Self {
        if step == 1 && start < stop {
            return Self { start, step, len: start.abs_diff(stop) };
        }
        let runs = if step > 0 { start < stop } else { start > stop };
        Self { start, step, len: if runs { start.abs_diff(stop).div_ceil(step.unsigned_abs()) } else { 0 } }
    }

    /// The item at an index below `len`.
    pub(crate) fn at(self, index: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    pub(crate) fn contains(self, value: i64) -> bool {
        let offset = i128::from(value) - i128::from(self.start);
        let step = i128::from(self.step);
        offset % step == 0 && (0..self.len.into()).contains(&(offset / step))
    }
}
