//! Linear algebra over the integers modulo a small number, which need not be prime.

mod matrix;
mod system;
mod vector;

pub(crate) use matrix::Matrix;
pub(crate) use system::{Generator, System};
pub(crate) use vector::Vector;

/// A modulus from 2 to [`Self::LARGEST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modulus {
    value: u8,
    /// 1024 / value, rounded up.
    reciprocal: u16,
}

impl Modulus {
    pub const LARGEST: u8 = 10;

    pub fn new(value: u64) -> Option<Self> {
        let value = u8::try_from(value).ok().filter(|value| (2..=Self::LARGEST).contains(value))?;
        Some(Self { value, reciprocal: 1024u16.div_ceil(value.into()) })
    }

    pub fn get(self) -> u8 {
        self.value
    }

    pub fn is_two(self) -> bool {
        self.value == 2
    }

    /// The remainder of a number up to 100, in operations that vectorise.
    #[inline(always)]
    pub fn reduce(self, number: u8) -> u8 {
        number - ((u16::from(number) * self.reciprocal) >> 10) as u8 * self.value
    }

    /// The remainder of minus a number, which is a sum of at most ten digits.
    #[inline(always)]
    pub fn negate(self, sum: u8) -> u8 {
        self.reduce(10 * self.value - sum)
    }

    pub fn inverse(self, digit: u8) -> Option<u8> {
        (1..self.value).find(|other| other * digit % self.value == 1)
    }

    pub fn dot(self, a: &[u8], b: &[u8]) -> u8 {
        (a.iter().zip(b).map(|(&a, &b)| u64::from(a * b)).sum::<u64>() % u64::from(self.value)) as u8
    }

    /// Adds `times` times one run of digits to another.
    #[inline(always)]
    pub fn add(self, to: &mut [u8], from: &[u8], times: u8) {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = self.reduce(*to + times * from));
    }
}
