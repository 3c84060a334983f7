//! The helpers from a sequence or a number to a number.

use super::{ASCENDING, Helper};

pub(crate) const LENGTH: Helper = Helper {
    name: "length",
    meaning: "the number of entries",
    python: "",
    cpp: "
long long length(const Numbers& a) {
    return a.size();
}",
    rust: "
fn length(a: &[i64]) -> i64 {
    a.len() as i64
}",
    ..Helper::PLAIN
};

pub(crate) const TOTAL: Helper = Helper {
    name: "total",
    meaning: "the sum of the entries",
    python: "",
    cpp: "
long long total(const Numbers& a) {
    long long result = 0;
    for (long long x : a) result += x;
    return result;
}",
    rust: "
fn total(a: &[i64]) -> i64 {
    a.iter().sum()
}",
    ..Helper::PLAIN
};

pub(crate) const ALTERNATING_SUM: Helper = Helper {
    name: "alternating_sum",
    meaning: "the first entry less the second, plus the third, and so on",
    python: "
def alternating_sum(a):
    return sum(a[::2]) - sum(a[1::2])",
    cpp: "
long long alternating_sum(const Numbers& a) {
    long long result = 0;
    for (size_t i = 0; i < a.size(); i++) result += i % 2 ? -a[i] : a[i];
    return result;
}",
    rust: "
fn alternating_sum(a: &[i64]) -> i64 {
    a.iter().rev().fold(0, |rest, x| x - rest)
}",
    ..Helper::PLAIN
};

pub(crate) const XOR_OF: Helper = Helper {
    name: "xor_of",
    meaning: "the xor of the entries",
    python: "
def xor_of(a):
    return functools.reduce(operator.xor, a, 0)",
    cpp: "
long long xor_of(const Numbers& a) {
    long long result = 0;
    for (long long x : a) result ^= x;
    return result;
}",
    rust: "
fn xor_of(a: &[i64]) -> i64 {
    a.iter().fold(0, |result, x| result ^ x)
}",
    imports: &["functools", "operator"],
    ..Helper::PLAIN
};

pub(crate) const OR_OF: Helper = Helper {
    name: "or_of",
    meaning: "the bitwise or of the entries",
    python: "
def or_of(a):
    return functools.reduce(operator.or_, a, 0)",
    cpp: "
long long or_of(const Numbers& a) {
    long long result = 0;
    for (long long x : a) result |= x;
    return result;
}",
    rust: "
fn or_of(a: &[i64]) -> i64 {
    a.iter().fold(0, |result, x| result | x)
}",
    imports: &["functools", "operator"],
    ..Helper::PLAIN
};

pub(crate) const GCD_OF: Helper = Helper {
    name: "gcd_of",
    meaning: "the greatest common divisor of the entries",
    python: "
def gcd_of(a):
    return functools.reduce(math.gcd, a, 0)",
    cpp: "
long long gcd_of(const Numbers& a) {
    long long result = 0;
    for (long long x : a)
        for (x = std::llabs(x); x != 0; std::swap(result, x)) result %= x;
    return result;
}",
    rust: "
fn gcd_of(a: &[i64]) -> i64 {
    let mut result = 0;
    for x in a {
        let mut x = x.abs();
        while x != 0 {
            (result, x) = (x, result % x);
        }
    }
    result
}",
    imports: &["functools", "math"],
    ..Helper::PLAIN
};

pub(crate) const SMALLEST: Helper = Helper {
    name: "smallest",
    meaning: "the least entry, or 0 if there is none",
    python: "",
    cpp: "
long long smallest(const Numbers& a) {
    return a.empty() ? 0 : *std::min_element(a.begin(), a.end());
}",
    rust: "
fn smallest(a: &[i64]) -> i64 {
    a.iter().copied().min().unwrap_or(0)
}",
    ..Helper::PLAIN
};

pub(crate) const LARGEST: Helper = Helper {
    name: "largest",
    meaning: "the greatest entry, or 0 if there is none",
    python: "",
    cpp: "
long long largest(const Numbers& a) {
    return a.empty() ? 0 : *std::max_element(a.begin(), a.end());
}",
    rust: "
fn largest(a: &[i64]) -> i64 {
    a.iter().copied().max().unwrap_or(0)
}",
    ..Helper::PLAIN
};

pub(crate) const FIRST: Helper = Helper {
    name: "first",
    meaning: "the first entry, or 0 if there is none",
    python: "
def first(a):
    return a[0] if a else 0",
    cpp: "
long long first(const Numbers& a) {
    return a.empty() ? 0 : a.front();
}",
    rust: "
fn first(a: &[i64]) -> i64 {
    a.first().copied().unwrap_or(0)
}",
    ..Helper::PLAIN
};

pub(crate) const LAST: Helper = Helper {
    name: "last",
    meaning: "the last entry, or 0 if there is none",
    python: "
def last(a):
    return a[-1] if a else 0",
    cpp: "
long long last(const Numbers& a) {
    return a.empty() ? 0 : a.back();
}",
    rust: "
fn last(a: &[i64]) -> i64 {
    a.last().copied().unwrap_or(0)
}",
    ..Helper::PLAIN
};

pub(crate) const MIDDLE: Helper = Helper {
    name: "middle",
    meaning: "the entry in the middle, the later of two, or 0 if there is none",
    python: "
def middle(a):
    return a[len(a) // 2] if a else 0",
    cpp: "
long long middle(const Numbers& a) {
    return a.empty() ? 0 : a[a.size() / 2];
}",
    rust: "
fn middle(a: &[i64]) -> i64 {
    if a.is_empty() { 0 } else { a[a.len() / 2] }
}",
    ..Helper::PLAIN
};

pub(crate) const EARLY_MIDDLE: Helper = Helper {
    name: "early_middle",
    meaning: "the entry in the middle, the earlier of two, or 0 if there is none",
    python: "
def early_middle(a):
    return a[(len(a) - 1) // 2] if a else 0",
    cpp: "
long long early_middle(const Numbers& a) {
    return a.empty() ? 0 : a[(a.size() - 1) / 2];
}",
    rust: "
fn early_middle(a: &[i64]) -> i64 {
    if a.is_empty() { 0 } else { a[(a.len() - 1) / 2] }
}",
    ..Helper::PLAIN
};

pub(crate) const PLACE_OF_MIN: Helper = Helper {
    name: "place_of_min",
    meaning: "the place, from 0, of the first least entry",
    python: "
def place_of_min(a):
    return a.index(min(a)) if a else 0",
    cpp: "
long long place_of_min(const Numbers& a) {
    return std::min_element(a.begin(), a.end()) - a.begin();
}",
    rust: "
fn place_of_min(a: &[i64]) -> i64 {
    (0..a.len()).min_by_key(|&i| a[i]).unwrap_or(0) as i64
}",
    ..Helper::PLAIN
};

pub(crate) const PLACE_OF_MAX: Helper = Helper {
    name: "place_of_max",
    meaning: "the place, from 0, of the first greatest entry",
    python: "
def place_of_max(a):
    return a.index(max(a)) if a else 0",
    cpp: "
long long place_of_max(const Numbers& a) {
    return std::max_element(a.begin(), a.end()) - a.begin();
}",
    rust: "
fn place_of_max(a: &[i64]) -> i64 {
    (0..a.len()).min_by_key(|&i| -a[i]).unwrap_or(0) as i64
}",
    ..Helper::PLAIN
};

pub(crate) const MEX: Helper = Helper {
    name: "mex",
    meaning: "the least number, from the second argument on, that is no entry",
    python: "
def mex(a, start):
    present = set(a)
    return next(x for x in itertools.count(start) if x not in present)",
    cpp: "
long long mex(const Numbers& a, long long start) {
    for (long long x : ascending(a)) start += x == start;
    return start;
}",
    rust: "
fn mex(a: &[i64], start: i64) -> i64 {
    ascending(a).into_iter().fold(start, |least, x| least + i64::from(x == least))
}",
    needs: &[&ASCENDING],
    imports: &["itertools"],
};

pub(crate) const INVERSIONS: Helper = Helper {
    name: "inversions",
    meaning: "the pairs in which the earlier entry is the larger",
    python: "
def inversions(a):
    if len(a) < 2:
        return 0
    early, late = a[: len(a) // 2], a[len(a) // 2 :]
    ordered = sorted(early)
    across = sum(len(early) - bisect.bisect_right(ordered, x) for x in late)
    return across + inversions(early) + inversions(late)",
    cpp: "
long long inversions(const Numbers& a) {
    if (a.size() < 2) return 0;
    Numbers early(a.begin(), a.begin() + a.size() / 2), late(a.begin() + a.size() / 2, a.end());
    long long result = inversions(early) + inversions(late);
    early = ascending(early);
    for (long long x : late) result += early.end() - std::upper_bound(early.begin(), early.end(), x);
    return result;
}",
    rust: "
fn inversions(a: &[i64]) -> i64 {
    if a.len() < 2 {
        return 0;
    }
    let (early, late) = a.split_at(a.len() / 2);
    let ordered = ascending(early);
    let across: usize = late.iter().map(|x| early.len() - ordered.partition_point(|y| y <= x)).sum();
    across as i64 + inversions(early) + inversions(late)
}",
    needs: &[&ASCENDING],
    imports: &["bisect"],
};

pub(crate) const HOW_MANY: Helper = Helper {
    name: "how_many",
    meaning: "the number of entries that pass",
    python: "",
    cpp: "
template <class F>
long long how_many(const Numbers& a, F test) {
    return std::count_if(a.begin(), a.end(), test);
}",
    rust: "
fn how_many(a: &[i64], test: impl Fn(i64) -> bool) -> i64 {
    a.iter().filter(|&&x| test(x)).count() as i64
}",
    ..Helper::PLAIN
};

pub(crate) const AUTOMATON: Helper = Helper {
    name: "automaton",
    meaning: "the output of the last state; the machine starts in state 0, and goes to moves[state][symbol]",
    python: "
def automaton(moves, outputs, symbols):
    state = 0
    for symbol in symbols:
        state = moves[state][symbol]
    return outputs[state]",
    cpp: "
long long automaton(std::vector<std::vector<int>> moves, Numbers outputs, const Numbers& symbols) {
    int state = 0;
    for (long long symbol : symbols) state = moves[state][symbol];
    return outputs[state];
}",
    rust: "
fn automaton(moves: &[&[usize]], outputs: &[i64], symbols: &[i64]) -> i64 {
    outputs[symbols.iter().fold(0, |state, &symbol| moves[state][symbol as usize])]
}",
    ..Helper::PLAIN
};

pub(crate) const FLOOR_MOD: Helper = Helper {
    name: "floor_mod",
    meaning: "the remainder from 0",
    python: "",
    cpp: "
long long floor_mod(long long x, long long m) {
    return (x % m + m) % m;
}",
    rust: "
fn floor_mod(x: i64, m: i64) -> i64 {
    x.rem_euclid(m)
}",
    ..Helper::PLAIN
};

pub(crate) const FLOOR_DIV: Helper = Helper {
    name: "floor_div",
    meaning: "the quotient, rounded down",
    python: "",
    cpp: "
long long floor_div(long long x, long long m) {
    return x / m - (x % m < 0);
}",
    rust: "
fn floor_div(x: i64, m: i64) -> i64 {
    x.div_euclid(m)
}",
    ..Helper::PLAIN
};

pub(crate) const ONE_BITS: Helper = Helper {
    name: "one_bits",
    meaning: "the number of ones in binary",
    python: r#"
def one_bits(x):
    return bin(x).count("1")"#,
    cpp: "
long long one_bits(long long x) {
    return x == 0 ? 0 : x % 2 + one_bits(x / 2);
}",
    rust: "
fn one_bits(x: i64) -> i64 {
    x.count_ones().into()
}",
    ..Helper::PLAIN
};

pub(crate) const BINARY_DIGITS: Helper = Helper {
    name: "binary_digits",
    meaning: "the number of digits in binary",
    python: "
def binary_digits(x):
    return x.bit_length()",
    cpp: "
long long binary_digits(long long x) {
    return x == 0 ? 0 : 1 + binary_digits(x / 2);
}",
    rust: "
fn binary_digits(x: i64) -> i64 {
    (64 - x.leading_zeros()).into()
}",
    ..Helper::PLAIN
};

pub(crate) const TRAILING_ZEROS: Helper = Helper {
    name: "trailing_zeros",
    meaning: "how often 2 divides it, or 0 for 0",
    python: "
def trailing_zeros(x):
    return max((x & -x).bit_length() - 1, 0)",
    cpp: "
long long trailing_zeros(long long x) {
    return x == 0 || x % 2 != 0 ? 0 : 1 + trailing_zeros(x / 2);
}",
    rust: "
fn trailing_zeros(x: i64) -> i64 {
    if x == 0 { 0 } else { x.trailing_zeros().into() }
}",
    ..Helper::PLAIN
};
