//! Vectors of digits: a bit for each modulo 2, and otherwise a byte.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use multiversion::multiversion;

use super::Modulus;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Vector {
    modulus: Modulus,
    len: usize,
    /// Zero past `len`.
    words: Vec<u64>,
}

impl Vector {
    /// The words of a vector of `len` digits, which is also about the cost of adding one.
    pub fn words_for(modulus: Modulus, len: usize) -> usize {
        if modulus.is_two() { len.div_ceil(64) } else { len.div_ceil(8) }
    }

    pub fn zero(modulus: Modulus, len: usize) -> Self {
        Self { modulus, len, words: vec![0; Self::words_for(modulus, len)] }
    }

    pub fn new(modulus: Modulus, digits: &[u8]) -> Self {
        Self::padded(modulus, digits, digits.len())
    }

    /// The digits, and then zeros up to `len`.
    pub fn padded(modulus: Modulus, digits: &[u8], len: usize) -> Self {
        let mut vector = Self::zero(modulus, len);
        if modulus.is_two() {
            for (word, bits) in vector.words.iter_mut().zip(digits.chunks(64)) {
                *word = bits.iter().zip(0..).fold(0, |word, (&bit, place)| word | u64::from(bit) << place);
            }
        } else {
            cast_slice_mut(&mut vector.words)[..digits.len()].copy_from_slice(digits);
        }
        vector
    }

    pub fn modulus(&self) -> Modulus {
        self.modulus
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub fn get(&self, index: usize) -> u8 {
        if self.modulus.is_two() {
            (self.words[index / 64] >> (index % 64)) as u8 & 1
        } else {
            cast_slice(&self.words)[index]
        }
    }

    pub fn add_at(&mut self, index: usize, digit: u8) {
        if self.modulus.is_two() {
            self.words[index / 64] ^= u64::from(digit) << (index % 64);
        } else {
            let byte: &mut u8 = &mut cast_slice_mut(&mut self.words)[index];
            *byte = self.modulus.reduce(*byte + digit);
        }
    }

    pub fn digits(&self, range: Range<usize>) -> Vec<u8> {
        range.map(|index| self.get(index)).collect()
    }

    pub fn all_digits(&self) -> Vec<u8> {
        self.digits(0..self.len)
    }

    pub fn add(&mut self, other: &Self, times: u8) {
        self.add_within(0..self.len, other, times);
    }

    /// Like [`Self::add`], where `other` is zero outside the range.
    pub fn add_within(&mut self, range: Range<usize>, other: &Self, times: u8) {
        let words =
            Self::words_for(self.modulus, range.start + 1) - 1..Self::words_for(self.modulus, range.end);
        if times != 0 {
            add(self.modulus, &mut self.words[words.clone()], &other.words[words], times);
        }
    }

    pub fn times(&self, factor: u8) -> Self {
        let mut product = Self::zero(self.modulus, self.len);
        product.add(self, factor);
        product
    }

    /// The sum of the digits.
    pub fn weight(&self) -> u64 {
        weight(self.modulus, &self.words)
    }
}

impl Clone for Vector {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.modulus = other.modulus;
        self.len = other.len;
        self.words.clone_from(&other.words);
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(super) fn add(modulus: Modulus, to: &mut [u64], from: &[u64], times: u8) {
    if modulus.is_two() {
        to.iter_mut().zip(from).for_each(|(to, from)| *to ^= from);
    } else {
        // A sum or difference needs no product, so its lanes stay bytes.
        let to: &mut [u8] = cast_slice_mut(to);
        let from: &[u8] = cast_slice(from);
        let reduced = |sum: u8| sum.min(sum.wrapping_sub(modulus.get()));
        let pairs = to.iter_mut().zip(from);
        match times {
            1 => pairs.for_each(|(to, from)| *to = reduced(*to + from)),
            _ if times + 1 == modulus.get() => {
                pairs.for_each(|(to, from)| *to = reduced(*to + modulus.get() - from))
            }
            _ => modulus.add(to, from, times),
        }
    }
}

#[multiversion(targets("x86_64+avx2+popcnt"))]
fn weight(modulus: Modulus, words: &[u64]) -> u64 {
    if modulus.is_two() {
        return words.iter().map(|word| u64::from(word.count_ones())).sum();
    }
    // Eight digits add up to less than a byte, so the product gathers them in its top byte.
    words.iter().map(|word| word.wrapping_mul(0x0101_0101_0101_0101) >> 56).sum()
}
