//! Arithmetic on single numbers, modulo a number of up to 64 bits.

/// Every composite number below 2^64 fails the Miller-Rabin test to one of these bases.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(super) fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

pub(super) fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
        let square = multiply(power, power, modulus);
        if exponent >> bit & 1 == 1 { multiply(square, base, modulus) } else { square }
    })
}

pub(super) fn inverse(number: u64, prime: u64) -> u64 {
    power(number, prime - 2, prime)
}

pub(crate) fn is_prime(number: u64) -> bool {
    if number <= BASES[BASES.len() - 1] {
        return BASES.contains(&number);
    }
    BASES.iter().all(|&base| passes_miller_rabin(number, base))
}

/// Modulo a prime, `base^(prime - 1)` is 1, and the only square roots of 1 are 1 and -1.
fn passes_miller_rabin(number: u64, base: u64) -> bool {
    let squarings = (number - 1).trailing_zeros();
    let mut root = power(base, (number - 1) >> squarings, number);
    if root == 1 {
        return true;
    }
    for _ in 0..squarings {
        if root == number - 1 {
            return true;
        }
        root = multiply(root, root, number);
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_those_of_trial_division() {
        for number in (0..5_000_u64).chain(4_294_967_200..4_294_967_400) {
            let has_factor = (2..=number.isqrt()).any(|factor| number.is_multiple_of(factor));
            assert_eq!(is_prime(number), number >= 2 && !has_factor, "{number}");
        }
    }

    #[test]
    fn a_product_that_passes_all_bases_but_the_last_is_not_prime() {
        let product = 149_491 * 747_451 * 34_233_211;
        assert!(BASES[..11].iter().all(|&base| passes_miller_rabin(product, base)));
        assert!(!is_prime(product));
        assert!(is_prime((1 << 61) - 1));
        assert!(is_prime(u64::MAX - 58));
    }
}
