//! Random general rules: `moves(n, s, t)` of an integer, a string and a tuple of integers.
//!
//! Each kind of value has a list of templates. `$i` stands for any integer, `$b` a truth, `$s` a string,
//! `$t` a tuple of integers, `$l` a list of them, `$z` a set of them, and `$p` something that gives pairs.
//! A set is only ever read in ways that do not show its order.

use fastrand::Rng;

use super::{fill, indented, pick};

const HEAD: &str = "\
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from copy import deepcopy
from functools import cache, reduce
from itertools import accumulate, chain, combinations, combinations_with_replacement
from itertools import groupby, pairwise, permutations, product
from math import comb, gcd, lcm, prod
from operator import xor
WORDS = ['ab', '', 'b+a', '10']
STEP = {'a': 1, 'b': -2, '+': 5}
NEXT = {k: [k + 1, k * 2][: k % 3] for k in range(40)}
SQUARES = {k * k for k in range(40)}
def total(*xs):
    return sum(xs)
def swap(a, b):
    return b, a
@cache
def twice(x):
    return 2 * x
";

/// The leaves, and then the other forms.
fn templates(kind: char) -> [&'static str; 2] {
    match kind {
        'i' => [
            "n ¦ n ¦ 0 ¦ 1 ¦ 2 ¦ 3 ¦ -1 ¦ -2 ¦ len(t) ¦ len(s)",
            "($i + $i) ¦ ($i - $i) ¦ ($i % 3) ¦ ($i // $i) ¦ len($s) ¦ len($l) ¦ len($z) ¦ $t[$i] ¦ sum($l) ¦ sum($z) \
            ¦ max($t, default=$i) ¦ min($i, *$t, 9) ¦ $t.count($i) ¦ $l.index($i) ¦ $s.count($s) ¦ $s.find($s) \
            ¦ $s.rfind($s, $i) ¦ $s.find($s, $i, $i) ¦ $s.index($s) ¦ ord(($s + 'c')[0]) ¦ int($s) ¦ int(bin($i), 2) \
            ¦ int($b) ¦ STEP.get($s, $i) ¦ STEP[$s[:1] or 'a'] ¦ reduce(xor, $t, $i) ¦ reduce(lambda u, v: u * 2 - v, $l, 0) \
            ¦ total(*$t, $i) ¦ swap(*($i, $i))[0] ¦ twice($i) ¦ next((x for x in $t if $b), $i) ¦ gcd(*$t) ¦ lcm($i, $i) \
            ¦ prod($t[:3]) ¦ comb(abs($i) % 9, abs($i)) ¦ max($t, key=lambda x: x % 3) ¦ min($l, key=abs, default=7) \
            ¦ bisect_left(sorted($t), $i) ¦ bisect_right(sorted($l), $i) ¦ Counter($s)[$s] ¦ int(abs($i) ** 0.5) \
            ¦ sum(a * b for a, b in $p) ¦ sum(STEP.values()) ¦ ($i if $b else $i) ¦ {1: 5, 2: 6}.get($i, 0)",
        ],
        'b' => [
            "n > 2 ¦ True ¦ False",
            "($i < $i) ¦ ($s < $s) ¦ ($s == $s) ¦ ($t <= $t) ¦ ($t != $t) ¦ ($l == $l) ¦ ($t == $l) ¦ ($z == $z) ¦ ($z <= $z) \
            ¦ ($z > $z) ¦ ($s in $s) ¦ ($s[:1] not in 'ab') ¦ ($i in $t) ¦ ($i in $z) ¦ ($s in STEP) ¦ ($s in WORDS) ¦ (not $s) \
            ¦ (($i, $i) in $p) ¦ ($b and $b) ¦ ($b & $b) ¦ any($l) ¦ all(c == 'a' for c in $s) ¦ $s.startswith($s) \
            ¦ $s.startswith($s, $i) ¦ $s.endswith(($s, $s)) ¦ $s.endswith($s) ¦ $s.isdigit() ¦ $s.islower() ¦ $z.isdisjoint($t) \
            ¦ $z.issubset($l) ¦ ($s in {'a', 'ab'})",
        ],
        's' => [
            "s ¦ s ¦ s ¦ '' ¦ 'a' ¦ 'ab' ¦ '+' ¦ '1' ¦ WORDS[n % 4]",
            "($s + $s) ¦ ($s + $s + $s) ¦ $s[$i:] ¦ $s[:$i] ¦ $s[$i:$i] ¦ $s[::-1] ¦ $s[$i::2] ¦ $s[$i:$i:-2] ¦ $s[$i] ¦ ($s * ($i % 3)) \
            ¦ str($i) ¦ str($b) ¦ bin($i) ¦ chr(97 + $i % 3) ¦ $s.join(map(str, $t)) ¦ ''.join(sorted($s)) ¦ ''.join(reversed($s)) \
            ¦ $s.join($s.split($s)) ¦ '+'.join($s.split()) ¦ $s.replace($s, $s) ¦ $s.replace('a', $s, $i) ¦ $s.strip($s) ¦ $s.lstrip('a') \
            ¦ $s.rstrip() ¦ $s.upper() ¦ $s.zfill($i) ¦ f'{n}-{s}' ¦ max($s, $s) ¦ min($s + 'z') ¦ ''.join(k for k, _ in groupby($s)) \
            ¦ ''.join(c for c in $s if $b) ¦ ''.join(STEP) ¦ ''.join(k * (v % 3) for k, v in STEP.items()) ¦ ($s if $b else $s)",
        ],
        't' => [
            "t ¦ t ¦ t ¦ () ¦ (n,) ¦ (3, 1, 2)",
            "($t + $t) ¦ $t[$i:] ¦ $t[:$i] ¦ $t[$i:$i] ¦ $t[::-1] ¦ $t[::$i] ¦ ($i, *$t) ¦ (*$l, $i, *$t) ¦ (*range($i % 4), 1) ¦ tuple($l) \
            ¦ tuple(x - 1 for x in $t if x) ¦ tuple(sorted($z)) ¦ tuple(map(abs, $t)) ¦ tuple(filter(None, $l)) ¦ tuple(accumulate($t)) \
            ¦ tuple(chain($t, $l)) ¦ tuple(map(lambda a, b: a - b, $t, $l)) ¦ ($t * 2) ¦ max($p, default=(0, 0)) ¦ (*map(ord, $s),) \
            ¦ tuple(sum(c) for c in combinations($t[:4], $i % 4)) ¦ tuple(p[-1] for p in permutations($t[:3]) if p) \
            ¦ tuple(sum(p) for p in product($t[:2], repeat=$i % 4)) ¦ tuple(map(sum, combinations_with_replacement($t[:3], 2))) \
            ¦ tuple(len(list(g)) for _, g in groupby($t)) ¦ tuple(map(sum, zip(*[$t, $t, $t]))) ¦ tuple(Counter($t).values())",
        ],
        'l' => [
            "b ¦ b ¦ [] ¦ [n, 1] ¦ list(t) ¦ NEXT[n % 5]",
            "($l + $l) ¦ $l[$i:$i] ¦ $l[::-1] ¦ list($t) ¦ sorted($t) ¦ sorted($l, reverse=$b) ¦ sorted($t, key=lambda x: x % 2, reverse=$b) \
            ¦ [x + $i for x in $t] ¦ [*$t, $i] ¦ $l.copy() ¦ [a for a, _ in sorted($p)] ¦ [len(w) for w in $s.split('a', $i)] \
            ¦ list(reversed($t)) ¦ [*deque($t)] ¦ deepcopy([$l])[0] ¦ list({x: 0 for x in $t})",
        ],
        'z' => [
            "z ¦ z ¦ set(t) ¦ {1, 4} ¦ SQUARES ¦ frozenset()",
            "set($l) ¦ frozenset($t) ¦ {$i, $i} ¦ {x % 3 for x in $t} ¦ ($z | $z) ¦ ($z & $z) ¦ ($z - $z) ¦ ($z ^ $z) ¦ $z.union($t) ¦ $z.difference($l, $t)",
        ],
        _ => [
            "enumerate(t)",
            "enumerate($l, $i) ¦ zip($t, $l) ¦ zip($t, (x * 2 for x in $t)) ¦ pairwise($t) ¦ product($t[:3], range(2)) ¦ combinations($t[:5], 2)",
        ],
    }
}

const STATEMENTS: &str = "\
b.append($i) ¦ b.extend($t) ¦ b += $t ¦ b.insert($i, $i) ¦ b[$i] = $i ¦ b[$i] -= 1 ¦ b[0], b[-1] = b[-1], b[0] ¦ b.sort() ¦ b.reverse() \
¦ b.sort(key=lambda x: -x % 3) ¦ b.remove($i) ¦ n = b.pop() ¦ b.pop($i) ¦ del b[$i] ¦ del b[$i:$i] ¦ b[$i:$i] = $t ¦ b[:$i] = [] ¦ b = list($t) \
¦ b *= 2 ¦ z.add($i) ¦ z.discard($i) ¦ z |= $z ¦ z -= $z ¦ z.remove($i) ¦ s += $s ¦ t = $t ¦ n, *r = ($i, *$t)\nt = tuple(r) ¦ *_, n = $t \
¦ if $b:\n    b.append($i)\nelse:\n    s = $s ¦ while b and $b:\n    b.pop() ¦ for i, x in enumerate($t):\n    b.append(x + i) \
¦ for i in range(len(b)):\n    b[i] += $i ¦ for x in sorted($z):\n    yield abs(x), s, tuple(b) ¦ for c in $s:\n    z.add(ord(c) % 5) \
¦ yield [(abs($i), $s, $t), (0, $s, $t)] ¦ c = list(s)\nc[$i] = 'x'\ns = ''.join(c) ¦ n = inner($i)";

/// These share a list, or change a dict, and so only the evaluator can run them.
const SHARING: &str = "\
a = b\na.append($i) ¦ g = [b, [1]] * 2\ng[2].append($i)\ng[1][0] += 1\nn = g[3][0] ¦ for x in b:\n    if len(b) < 5:\n        b.append(x) \
¦ d = defaultdict(list)\nd[$s].append($i)\nd[$s] += [1]\nb = [sum(v) for v in d.values()] ¦ d = dict(zip($t, $t))\nd[$i] = $i\nn = d.pop($i, 0)\nt = tuple(d) \
¦ grow(b)";

pub fn general(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut body = "def inner(k):\n    return k + len(s)\nb = list(t)\nz = set(t)\n".to_owned();
    for _ in 0..random.u8(..4) {
        let statements = if random.u8(..12) == 0 { SHARING } else { STATEMENTS };
        let statement = pick(random, &statements.split('¦').collect::<Vec<_>>());
        body += &(fill(random, templates, statement, 1) + "\n");
    }
    body += &fill(
        random,
        templates,
        "yield abs($i), $s, $t\nif $b:\n    yield abs(n), s, (*b, *sorted(z), *t)",
        2,
    );
    format!("{HEAD}def grow(xs):\n    xs.append(7)\ndef moves(n, s, t):\n{}", indented(&body))
}
