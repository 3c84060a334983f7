//! Polynomials over GF(2), 64 coefficients to a word, multiplied by Karatsuba's method.

use super::{Poly, Ring, carryless, trimmed};

pub(crate) struct Binary;

impl Ring for Binary {
    const SMALL: usize = 126;

    fn prime(&self) -> u64 {
        2
    }

    #[inline]
    fn length(a: &[u64]) -> usize {
        a.last().map_or(0, |top| 64 * a.len() - top.leading_zeros() as usize)
    }

    fn ratio(&self, _: &[u64], _: &[u64]) -> u64 {
        1
    }

    #[inline]
    fn add(&self, a: &mut Poly, b: &[u64], factor: u64, shift: usize) {
        if factor == 0 || b.is_empty() {
            return;
        }
        let needed = (Self::length(b) + shift).div_ceil(64);
        if a.len() < needed {
            a.resize(needed, 0);
        }
        let mut carry = 0;
        for (to, &from) in a[shift / 64..].iter_mut().zip(b) {
            let moved = u128::from(from) << (shift % 64);
            *to ^= moved as u64 | carry;
            carry = (moved >> 64) as u64;
        }
        a[needed - 1] ^= carry;
        while a.pop_if(|top| *top == 0).is_some() {}
    }

    fn above(a: &[u64], shift: usize) -> Poly {
        let word = |at: usize| u128::from(a.get(at).copied().unwrap_or(0));
        trimmed(
            (shift / 64..a.len())
                .map(|at| ((word(at + 1) << 64 | word(at)) >> (shift % 64)) as u64)
                .collect(),
        )
    }

    fn product(&mut self, a: &[u64], b: &[u64]) -> Poly {
        let mut product = vec![0; a.len() + b.len()];
        // Each level takes twice the longer length at most, and halves it.
        add_product(&mut product, a, b, &mut vec![0; 4 * a.len().max(b.len()) + 128]);
        trimmed(product)
    }
}

fn xor(to: &mut [u64], from: &[u64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to ^= from);
}

fn add_product(to: &mut [u64], a: &[u64], b: &[u64], scratch: &mut [u64]) {
    let (a, b) = if a.len() < b.len() { (b, a) } else { (a, b) };
    if b.len() <= 20 {
        return carryless::add_product(to, a, b);
    }
    let half = a.len().div_ceil(2);
    let (a_low, a_high) = a.split_at(half);
    if b.len() <= half {
        add_product(to, a_low, b, scratch);
        return add_product(&mut to[half..], a_high, b, scratch);
    }
    let (b_low, b_high) = b.split_at(half);
    let (held, scratch) = scratch.split_at_mut(2 * half);
    for (a, b, at) in [(a_low, b_low, 0), (a_high, b_high, half)] {
        held.fill(0);
        add_product(held, a, b, scratch);
        xor(&mut to[at..], held);
        xor(&mut to[at + half..], held);
    }
    let (a_sum, b_sum) = held.split_at_mut(half);
    for (sum, low, high) in [(&mut *a_sum, a_low, a_high), (&mut *b_sum, b_low, b_high)] {
        sum.copy_from_slice(low);
        xor(sum, high);
    }
    add_product(&mut to[half..], a_sum, b_sum, scratch);
}
