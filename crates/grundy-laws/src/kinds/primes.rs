//! A law applied to a statistic of the prime factors of n.

use std::sync::LazyLock;

use super::statistic::{NUMBER, Statistic, through};
use crate::code::{Builtin, Expr, Helper, Op, Stmt, give, repeat_while, variable};
use crate::fit::Fit;
use crate::subject::Subject;

/// As far as trial division is quick, and as far as a sieve is.
const FACTORED: i64 = 1_000_000_000_000;
const SIEVED: i64 = 10_000_000;

/// The variables of [`over_factors`].
const VARIABLES: [&str; 4] = [NUMBER, "total", "prime", "exponent"];

/// Sets `total` to `start`, and runs `step` for each `prime` factor, with its `exponent`.
fn over_factors(
    start: i64,
    step: Stmt,
    cost: u32,
    meaning: impl Fn(&Expr) -> String + Send + Sync + 'static,
) -> Statistic {
    let [x, total, prime, exponent] = &VARIABLES.map(variable);
    let take_least_prime = [
        prime.assign(Builtin::LeastPrimeFactor.of([x.clone()])),
        exponent.assign(0),
        repeat_while((x % prime).equals(0), [x.update(Op::Div, prime), exponent.update(Op::Add, 1)]),
        step,
    ];
    let body = vec![total.assign(start), repeat_while(x.above(1), take_least_prime), give(total)];
    Statistic::new("over_primes", body, cost, meaning).up_to(FACTORED)
}

/// The rank among the primes of the least or the greatest factor.
fn rank(which: &'static str, body: Vec<Stmt>) -> Statistic {
    let meaning = move |n: &Expr| format!("the rank of the {which} prime factor of {n} among the primes");
    Statistic::new("factor_rank", body, 3, meaning).up_to(SIEVED)
}

static ALONE: LazyLock<Vec<Statistic>> = LazyLock::new(|| {
    let [x, total, prime, exponent] = &VARIABLES.map(variable);
    let least = Builtin::LeastPrimeFactor.of([x.clone()]);
    let keep_greatest = repeat_while(x.above(&least), [x.update(Op::Div, &least)]);
    let mut all = vec![
        over_factors(0, total.update(Op::Add, exponent), 3, |n| {
            format!("the number of prime factors of {n}, with repeats")
        }),
        over_factors(0, total.update(Op::Add, 1), 3, |n| {
            format!("the number of distinct prime factors of {n}")
        }),
        over_factors(0, total.update(Op::Xor, exponent), 3, |n| {
            format!("the xor of the exponents of the primes in {n}")
        }),
        over_factors(0, total.assign(total.max(exponent)), 3, |n| {
            format!("the largest exponent of a prime in {n}")
        }),
        over_factors(1, total.update(Op::Mul, exponent + 1), 3, |n| format!("the number of divisors of {n}")),
        rank("least", vec![give(Builtin::PrimeRank.of([least]))]),
        rank("greatest", vec![keep_greatest, give(Builtin::PrimeRank.of([x.clone()]))]),
    ];

    let remainders = (2..=8).map(|modulus: i64| (exponent % modulus, 5));
    let rarer = [
        exponent / 2,
        Builtin::BitLength.of([exponent.clone()]),
        Helper::LowestBit.of([exponent.clone()]),
        exponent * prime.above(2),
        prime.above(2),
    ];
    let terms: Vec<_> = remainders.chain(rarer.map(|term| (term, 6))).collect();
    for (name, op) in [("sum", Op::Add), ("xor", Op::Xor)] {
        for (term, cost) in &terms {
            let shown = term.as_number();
            let meaning = move |n: &Expr| format!("the {name} of {shown} over the primes in {n}");
            all.push(over_factors(0, total.update(op, term), *cost, meaning));
        }
    }
    all
});

/// The prime 2 often plays a part of its own.
static WITH_TWOS: LazyLock<[Statistic; 3]> = LazyLock::new(|| {
    let [x, total, prime, exponent] = &VARIABLES.map(variable);
    let twos = vec![give(Helper::TrailingZeros.of([x.clone()]))];
    [
        Statistic::new("twos", twos, 2, |n| format!("the exponent of 2 in {n}")).up_to(FACTORED),
        over_factors(0, total.update(Op::Add, exponent * prime.above(2)), 3, |n| {
            format!("the number of odd prime factors of {n}, with repeats")
        }),
        over_factors(0, total.update(Op::Add, prime.above(2)), 3, |n| {
            format!("the number of distinct odd prime factors of {n}")
        }),
    ]
});

pub(super) fn fit(subject: &Subject) -> Vec<Fit> {
    let [twos, odd @ ..] = &*WITH_TWOS;
    let choices = ALONE.iter().map(|statistic| vec![statistic]).chain(odd.iter().map(|odd| vec![twos, odd]));
    let shifted = [0, 1, -1].into_iter().flat_map(|shift| choices.clone().map(move |choice| (choice, shift)));
    shifted.filter_map(|(statistics, shift)| through(subject, &statistics, shift)).take(3).collect()
}
