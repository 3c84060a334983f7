//! A law applied to a statistic of the prime factors of n.

use std::sync::LazyLock;

use super::statistic::{Statistic, through};
use crate::fit::{Fit, Subject};

/// As far as trial division is quick, and as far as a sieve is.
const FACTORED: i64 = 1_000_000_000_000;
const SIEVED: i64 = 10_000_000;

/// Goes through the prime factors, and updates `total` with `step`.
fn over_factors(words: &str, start: i64, step: &str, cost: u32) -> Statistic {
    let body = format!(
        "total = {start}\nwhile x > 1:\n    prime = least_prime_factor(x)\n    exponent = 0\n    \
         while x % prime == 0:\n        x //= prime\n        exponent += 1\n    {step}\nreturn total"
    );
    Statistic::new("over_primes", words.to_owned(), body, cost, FACTORED)
}

static ALONE: LazyLock<Vec<Statistic>> = LazyLock::new(|| {
    let rank =
        |words: &str, body: &str| Statistic::new("factor_rank", words.to_owned(), body.to_owned(), 3, SIEVED);
    let mut all = vec![
        over_factors("the number of prime factors of #, with repeats", 0, "total += exponent", 3),
        over_factors("the number of distinct prime factors of #", 0, "total += 1", 3),
        over_factors("the xor of the exponents of the primes in #", 0, "total ^= exponent", 3),
        over_factors("the largest exponent of a prime in #", 0, "total = max(total, exponent)", 3),
        over_factors("the number of divisors of #", 1, "total *= exponent + 1", 3),
        rank(
            "the rank of the least prime factor of # among the primes",
            "return prime_rank(least_prime_factor(x))",
        ),
        rank(
            "the rank of the greatest prime factor of # among the primes",
            "while x > least_prime_factor(x):\n    x //= least_prime_factor(x)\nreturn prime_rank(x)",
        ),
    ];
    for (name, sign) in [("sum", '+'), ("xor", '^')] {
        let mut add = |term: &str, cost| {
            let words = format!("the {name} of {term} over the primes in #");
            all.push(over_factors(&words, 0, &format!("total {sign}= {term}"), cost));
        };
        (2..=8).for_each(|modulus| add(&format!("exponent % {modulus}"), 5));
        for term in [
            "exponent // 2",
            "exponent.bit_length()",
            "lowest_bit(exponent)",
            "exponent * (prime > 2)",
            "(prime > 2)",
        ] {
            add(term, 6);
        }
    }
    all
});

/// The prime 2 often plays a part of its own.
static WITH_TWOS: LazyLock<[Statistic; 3]> = LazyLock::new(|| {
    [
        Statistic::new(
            "twos",
            "the exponent of 2 in #".to_owned(),
            "return trailing_zeros(x)".to_owned(),
            2,
            FACTORED,
        ),
        over_factors(
            "the number of odd prime factors of #, with repeats",
            0,
            "total += exponent * (prime > 2)",
            3,
        ),
        over_factors("the number of distinct odd prime factors of #", 0, "total += prime > 2", 3),
    ]
});

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let [twos, odd @ ..] = &*WITH_TWOS;
    let choices = ALONE.iter().map(|statistic| vec![statistic]).chain(odd.iter().map(|odd| vec![twos, odd]));
    let shifted = [0, 1, -1].into_iter().flat_map(|shift| choices.clone().map(move |choice| (choice, shift)));
    shifted.filter_map(|(statistics, shift)| through(subject, &statistics, shift)).take(3).collect()
}
