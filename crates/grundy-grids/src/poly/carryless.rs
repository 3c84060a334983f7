//! The school product of short polynomials over GF(2), by the CPU's carry-less multiplier if it has one.

/// Adds `a * b` to `to`, which is at least as long as both together.
pub(super) fn add_product(to: &mut [u64], a: &[u64], b: &[u64]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("pclmulqdq") {
        // SAFETY: the CPU has the one feature that the function enables.
        return unsafe { x86::add_product(to, a, b) };
    }
    portable(to, a, b);
}

fn portable(to: &mut [u64], a: &[u64], b: &[u64]) {
    for (start, &factor) in b.iter().enumerate() {
        let mut multiples = [0u128; 16];
        for nibble in 1..16 {
            multiples[nibble] = (multiples[nibble / 2] << 1) ^ ((nibble as u128 & 1) * u128::from(factor));
        }
        for (at, word) in (start..).zip(a) {
            let product = (0..16)
                .fold(0, |sum, place| sum ^ multiples[(word >> (4 * place)) as usize & 15] << (4 * place));
            to[at] ^= product as u64;
            to[at + 1] ^= (product >> 64) as u64;
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, _mm_clmulepi64_si128 as clmul, _mm_xor_si128 as xor};

    use bytemuck::cast;

    /// Goes through `a` two words at a time for each word of `b`.
    #[target_feature(enable = "pclmulqdq")]
    pub(super) fn add_product(to: &mut [u64], a: &[u64], b: &[u64]) {
        use std::arch::x86_64::{_mm_slli_si128 as up, _mm_srli_si128 as down};
        let (pairs, last) = a.as_chunks::<2>();
        for (start, &factor) in b.iter().enumerate() {
            let (factor, mut carry): (__m128i, __m128i) = (cast([factor, 0]), cast(0u128));
            let (body, tail) = to[start..].split_at_mut(2 * pairs.len());
            for (to, &pair) in body.as_chunks_mut::<2>().0.iter_mut().zip(pairs) {
                let low = clmul::<0>(cast(pair), factor);
                let high = clmul::<1>(cast(pair), factor);
                *to = cast(xor(xor(cast(*to), carry), xor(low, up::<8>(high))));
                carry = down::<8>(high);
            }
            if let &[word] = last {
                carry = xor(carry, clmul::<0>(cast([word, 0]), factor));
            }
            tail.iter_mut().zip(cast::<_, [u64; 2]>(carry)).for_each(|(to, word)| *to ^= word);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_cpu_gives_the_same_product() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| (0..rng.usize(..9)).map(|_| rng.u64(..)).collect::<Vec<_>>());
            let [mut fast, mut portable] = [(); 2].map(|()| vec![7; a.len() + b.len()]);
            super::add_product(&mut fast, &a, &b);
            super::portable(&mut portable, &a, &b);
            assert_eq!(fast, portable);
        }
    }
}
