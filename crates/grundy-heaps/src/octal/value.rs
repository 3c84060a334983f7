//! The integer types that hold values, and the vector search over them.

use std::ops::{BitOr, BitXor};

use grundy_base::Instructions;
use multiversion::multiversion;

pub(super) trait Value:
    bytemuck::Pod + Eq + BitXor<Output = Self> + BitOr<Output = Self> + Into<u32> + Send + Sync
{
    /// The least value that does not fit.
    const BOUND: usize;

    fn new(value: usize) -> Self;

    #[inline(always)]
    fn get(self) -> usize {
        self.into() as usize
    }
}

macro_rules! value {
    ($($type:ty),*) => {$(
        impl Value for $type {
            const BOUND: usize = (<$type>::MAX as usize).saturating_add(1);

            #[inline(always)]
            fn new(value: usize) -> Self {
                value as Self
            }
        }
    )*};
}
value!(u8, u16, u32);

/// Marks some values. The length of `marks` is a power of two above them all.
///
/// Callers find several values before they mark any. Under the usual defence against Spectre, a load
/// waits until every earlier store has its address, so taking turns would make one long chain.
#[inline(always)]
pub(super) fn mark_all<const N: usize>(values: [usize; N], marks: &mut [u8]) {
    let within = marks.len().checked_sub(1).expect("there is a mark for 0");
    for value in values {
        marks[value & within] = 0xff;
    }
}

/// Whether `a[i] ^ b[i] == target` for some `i`, and about how many pairs were read. The slices are of
/// one length.
#[inline]
pub(super) fn any_pair<T: Value>(a: &[T], b: &[T], target: T, instructions: Instructions) -> (bool, usize) {
    match instructions {
        Instructions::Fastest => any_pair_fastest(a, b, target),
        Instructions::Portable => any_pair_portable(a, b, target),
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
fn any_pair_fastest<T: Value>(a: &[T], b: &[T], target: T) -> (bool, usize) {
    any_pair_portable(a, b, target)
}

#[inline(always)]
fn any_pair_portable<T: Value>(a: &[T], b: &[T], target: T) -> (bool, usize) {
    const BLOCK: usize = 128;
    let (a_blocks, a_rest) = a.as_chunks::<BLOCK>();
    let (b_blocks, b_rest) = b.as_chunks::<BLOCK>();
    for (index, (a, b)) in a_blocks.iter().zip(b_blocks).enumerate() {
        // No early exit within a block, so that it becomes a few vector instructions.
        let mut hit = false;
        for lane in 0..BLOCK {
            hit |= a[lane] ^ b[lane] == target;
        }
        if hit {
            return (true, BLOCK * (index + 1));
        }
    }
    (a_rest.iter().zip(b_rest).any(|(&a, &b)| a ^ b == target), a.len())
}
