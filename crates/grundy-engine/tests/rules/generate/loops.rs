//! Games of two coordinates whose loops need more than one line: cases, residues, inner loops, sums and divisors.

use fastrand::Rng;

use super::{indented, pick};

/// Moves from (a, b) that lower its total and stay within the box. Braces enclose each option, and `$` is a small number.
const MOVES: [&str; 20] = [
    "for k in range(a):\n    yield {k, b}",
    "for k in range(1, b + 1):\n    yield {a, b - k}",
    "for k in range(1, min(a, b) + 1):\n    yield {a - k, min(2 * k, b - k)}",
    "for k in range(1, a + 1):\n    yield {a - k, abs(b - k) if k < 2 * b and k > b else b // 2}",
    "for k in range(1, a + 1):\n    yield {a - k, max(0, b - $ * k)}",
    "for k in range(a):\n    x, y = k, b\n    if x > y:\n        x, y = y, x\n    yield {x, y}",
    "for k in range(b):\n    yield {min(a, k), max(a, k)}",
    "for k in range(1, a + 1):\n    if k % ($ + 1) == 1:\n        yield {a - k, b}",
    "for k in range(1, b + 1):\n    if k & 1:\n        continue\n    yield {a, b - k // 2}",
    "for k in range(1, a + 1):\n    if k != b and (k < $ or k > 2 * $):\n        yield {a - k, b}",
    "for k in range(1, a + 1):\n    for j in range(min(b, $) + 1):\n        yield {a - k, b - j}",
    "for k in range(1, max(a, b) + 1):\n    if k <= a:\n        yield {a - k, b}\n    if k <= min(a, b):\n        yield {a - k, b - k}",
    "for k in range(1, min(a, 5 * $) + 1):\n    yield {a - k, b}",
    "for k in range(1, a):\n    if a % k == 0:\n        yield {a - k, b}",
    "for k in range(b + $, 0, -1):\n    if a % k:\n        continue\n    if k <= b:\n        yield {a, b - k}",
    "k = 1\nwhile k * k <= b:\n    yield {a, b - k * k}\n    k += 1",
    "k = $\nif a >= k:\n    yield {a - k, b}",
    "k = $\nif a > k and b + k < N:\n    yield {a - k - 1, b + k}\nif b > k and a + k < N:\n    yield {a + k, b - k - 1}",
    "for k in range(a // 2):\n    if b < a:\n        yield {b, k}",
    "for k in range(b):\n    if a > 0:\n        yield {a - 1, k}",
];

const SUMS: [&str; 5] = [
    "for k in range(1, a):\n    yield [(k, b), (a - k, b)]",
    "for k in range(1, b // 2 + 1):\n    yield [(a, k), (a, b - k)]",
    "for k in range(1, b):\n    if 2 * k != b:\n        yield [(a, k), (a, b - k)]",
    "for k in range(b - $):\n    yield [(a // 2, k), (a, k + 1)]",
    "for k in range(min(a, b)):\n    yield [(k, k), (0, b - 1)]",
];

/// What the moves of a game lead to.
#[derive(Clone, Copy, PartialEq)]
pub enum Yields {
    Positions,
    PositionsAndSums,
    Gains,
}

/// A game whose coordinates stay within `0..=size`. Every play ends.
pub fn loops(seed: u64, size: u64, yields: Yields) -> String {
    let mut random = Rng::with_seed(seed);
    let mut body = String::new();
    for _ in 0..random.u8(1..4) {
        let is_sum = yields == Yields::PositionsAndSums && random.bool();
        let moves = if is_sum { pick(&mut random, &SUMS) } else { pick(&mut random, &MOVES) };
        let gain = pick(&mut random, &["k", "1", "b - 3 * k", "k * k % 7", "10**6 * k", "10**12 * (a - k)"]);
        let moves = match yields {
            Yields::Gains => moves.replace('}', &format!("), 'gain': {gain}}}")).replace('{', "{'to': ("),
            Yields::Positions | Yields::PositionsAndSums => moves.replace('}', ")").replace('{', "("),
        };
        body += &moves.replace('$', &random.u8(1..5).to_string());
        body += "\n";
    }
    format!("N = {size}\n\ndef moves(a, b):\n{}", indented(&body))
}
