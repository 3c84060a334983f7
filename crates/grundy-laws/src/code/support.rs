//! What each language needs besides the law: definitions of the builtins, and names to avoid.

use super::{Builtin, Language};

pub(super) fn least_prime_factor(x: i64) -> i64 {
    (2..).take_while(|p| p * p <= x).find(|p| x % p == 0).unwrap_or(x)
}

/// The number of primes up to `x`. It sieves the counts up to each `x / i`, in x^(3/4) steps.
pub(super) fn prime_rank(x: i64) -> i64 {
    let x = x as usize;
    let root = x.isqrt();
    let mut small: Vec<_> = (0..=root).map(|i| i.saturating_sub(1)).collect();
    let mut large: Vec<_> = (0..=root.max(1)).map(|i| (x / i.max(1)).saturating_sub(1)).collect();
    for p in 2..=root {
        let below = small[p - 1];
        if small[p] > below {
            for i in 1..=root.min(x / p / p) {
                large[i] -= if i * p <= root { large[i * p] } else { small[x / p / i] } - below;
            }
            for i in (p * p..=root).rev() {
                small[i] -= small[i / p] - below;
            }
        }
    }
    large[1] as i64
}

/// The line that must head a file which uses a builtin, and its definition. `INT` is the type of integers.
pub(super) fn definition(builtin: Builtin, language: Language) -> (&'static str, &'static str) {
    use {Builtin::*, Language::*};
    match (builtin, language) {
        (Isqrt, Python) => ("from math import isqrt", ""),
        (LeastPrimeFactor, Python) => (
            "from math import isqrt",
            "def least_prime_factor(x: int) -> int:
    return next((p for p in range(2, isqrt(x) + 1) if x % p == 0), x)",
        ),
        (PrimeRank, Python) => (
            "from math import isqrt",
            "def prime_rank(x: int) -> int:
    sieve = bytearray([0, 0]) + bytearray([1]) * (x - 1)
    for p in range(2, isqrt(x) + 1):
        if sieve[p]:
            sieve[p * p :: p] = bytes(x // p - p + 1)
    return sieve.count(1)",
        ),
        (Min | Max, Cpp) => ("#include <algorithm>", ""),
        (Abs, Cpp) => ("", "INT magnitude(INT x) { return x < 0 ? -x : x; }"),
        (BitCount, Python) => ("", "def bit_count(x: int) -> int:\n    return bin(x).count(\"1\")"),
        (BitLength, Cpp) => ("", "INT bit_length(INT x) { return x ? 1 + bit_length(x >> 1) : 0; }"),
        (BitCount, Cpp) => ("", "INT bit_count(INT x) { return x ? 1 + bit_count(x & (x - 1)) : 0; }"),
        (Isqrt, Cpp) => (
            "#include <cmath>",
            "INT isqrt(INT x) {
    INT root = std::sqrt((long double)x);
    while (root * root > x) root--;
    while ((root + 1) * (root + 1) <= x) root++;
    return root;
}",
        ),
        (LeastPrimeFactor, Cpp) => (
            "",
            "INT least_prime_factor(INT x) {
    for (INT p = 2; p * p <= x; p++)
        if (x % p == 0) return p;
    return x;
}",
        ),
        (PrimeRank, Cpp) => (
            "#include <vector>",
            "INT prime_rank(INT x) {
    std::vector<bool> crossed(x + 1);
    INT rank = 0;
    for (INT p = 2; p <= x; p++) {
        if (crossed[p]) continue;
        rank++;
        for (INT multiple = p * p; multiple <= x; multiple += p) crossed[multiple] = true;
    }
    return rank;
}",
        ),
        (BitLength, Rust) => {
            ("", "fn bit_length(x: INT) -> INT {\n    (INT::BITS - x.leading_zeros()).into()\n}")
        }
        (BitCount, Rust) => ("", "fn bit_count(x: INT) -> INT {\n    x.count_ones().into()\n}"),
        (Isqrt, Rust) => (
            "",
            "fn isqrt(x: INT) -> INT {
    let (mut root, mut next) = (x, x / 2 + x % 2);
    while next < root {
        root = next;
        next = (root + x / root) / 2;
    }
    root
}",
        ),
        (LeastPrimeFactor, Rust) => (
            "",
            "fn least_prime_factor(x: INT) -> INT {
    (2..).take_while(|p| p * p <= x).find(|p| x % p == 0).unwrap_or(x)
}",
        ),
        (PrimeRank, Rust) => (
            "",
            "fn prime_rank(x: INT) -> INT {
    let mut crossed = vec![false; x as usize + 1];
    let mut rank = 0;
    for p in 2..crossed.len() {
        if !crossed[p] {
            rank += 1;
            (p * p..crossed.len()).step_by(p).for_each(|multiple| crossed[multiple] = true);
        }
    }
    rank
}",
        ),
        (Min | Max | Abs, Python | Rust) | (BitLength, Python) => ("", ""),
    }
}

/// The words of C++ and Rust that Python allows as names, and the names that laws use.
const RESERVED: &str = "abstract alignas alignof and_eq asm auto become bitand bitor bool box case catch char \
    compl concept const constexpr crate decltype default delete do double dyn enum errno explicit export extern \
    false final float fn friend gen goto impl inline int let linux long loop macro match mod move mut mutable \
    namespace new noexcept not_eq nullptr operator or_eq override priv private protected pub public ref register \
    requires self short signed sizeof sorted static std struct super switch template this throw trait true type typedef \
    typeid typename typeof union unix unsafe unsigned unsized use using virtual void volatile where xor xor_eq \
    abs bin bit_count bit_length gcd isqrt least_fibonacci_term least_prime_factor lowest_bit magnitude max min nim_product odious \
    prime_rank trailing_zeros value wins index most_taken outer digit_count digit_sum \
    digit_xor last_run lowest_place zeckendorf over_primes factor_rank twos";

/// Whether a coordinate cannot keep this name in a program.
pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED.split_whitespace().any(|word| word == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_counted_as_by_trial_division() {
        let mut count = 0;
        for x in 0..3_000 {
            count += i64::from(x > 1 && least_prime_factor(x) == x);
            assert_eq!(prime_rank(x), count, "{x}");
        }
    }
}
