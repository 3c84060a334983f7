//! Random rules in which it matters when a generator runs, and who else holds a list or a variable.
//!
//! `$i` stands for an integer, `$g` for something with a few integers as its items, and `$c` for a statement that
//! changes what others read. Lists grow only up to a length, so every program ends.

use fastrand::Rng;

use super::{fill, indented, pick};

const HEAD: &str = "\
from collections import Counter, deque
from copy import deepcopy
from functools import reduce
from itertools import accumulate, chain, combinations, count, groupby, pairwise, product
ROWS = [[0, 1]] * 2 + [[0, 1]]
STEP = {1: 2, 3: 1, 2: 0}
KEYS = STEP.keys()
def gap(low, high, step=1):
    return (high - low) * step
def doubled(items):
    for item in items:
        yield 2 * item
def shifted(items, by):
    return (item + by for item in items)
";

/// What compiled code can run, unless the order of events forbids it.
const PLAIN: &str = "\
$c ¦ for x in $g:\n    out.append(x)\n    $c ¦ for x in $g:\n    out.append(x)\n    $c ¦ for k in $g:\n    out.append(k) \
¦ for x in $g:\n    $c\n    if x > $i:\n        break\nelse:\n    out.append(9) \
¦ b.extend(x for x in $g if len(b) < 9) ¦ b += (x for x in $g if len(b) < 9) ¦ b.extend(x for _, x in zip(range(3), $g)) \
¦ b[len(b) // 2:] = $g ¦ b.sort(key=lambda x: (x + $i) % 3) ¦ out += $g ¦ out.append($i) \
¦ for key, group in groupby($g):\n    out.append(key + sum(group))\n    $c \
¦ for key, group in groupby($g):\n    out.append(sum(group) + len(list(group))) \
¦ out += [x + y for key, group in groupby($g) for x in (1, 2) for y in group] \
¦ out += [sum(group) for key, group in list(groupby($g))] \
¦ out.append(int(STEP.keys() == set($g)) + int(KEYS == list(STEP)) + int(STEP.values() == STEP.values()))";

/// These run after `SHARED_START`, and need the evaluator.
const SHARED: &str = "\
g = $g ¦ h = $g\n$c\nout += h ¦ out.append(next(g, -1)) ¦ out.append(int($i in g)) ¦ out.append(int(any(x > $i for x in g))) \
¦ for x in g:\n    out.append(x + next(g, 0))\n    $c ¦ out += [x * y for x, y in zip(g, g)] ¦ out += [x for x, _ in zip(g, $g)] \
¦ g = (x for x in g if x != k)\n$c ¦ g = filter(lambda x: x % 3 != k, g) ¦ g = map(gap, g, $g)\nout += g ¦ g = doubled(g) \
¦ g = reduce(lambda items, by: (x + by for x in items), (1, 2), g) ¦ out.append(int({1, 2}.isdisjoint(g))) \
¦ for k in (1, 2):\n    g = (x + k for x in g) ¦ a = b\na.append($i) ¦ a += [$i]\nb = b + [1] \
¦ out.append(gap(high=next(g, 1), low=next(g, 2))) ¦ b += [1, 3]\nout.append(gap(0, step=b.pop(), high=b.pop())) \
¦ b.append(4)\nb[len(b) - 1:] = [b.pop(), 7] \
¦ rows = deepcopy([b, a, b])\nrows[0].append($i)\nout += map(len, rows) ¦ rows = deepcopy(ROWS)\nrows[0][0] = $i\nout += map(sum, rows) \
¦ d[$i % 4] = $i\nout += view ¦ view = d.values() ¦ d.update((x % 3, len(d)) for x in $g) ¦ out += reversed(view) \
¦ for key, value in d.items():\n    d[2] = value + 1\n    out.append(value) ¦ out += sorted(d.keys() ^ $g) \
¦ out.append(int(d.keys() <= set($g)) + int(d.items() == STEP.items()) + int(($i, $i) in d.items())) \
¦ c = Counter($g)\nc[$i] -= 1\nout += [int(c == Counter(b)), int(c <= Counter(b)), int(c > Counter(t)), int(c == dict(c))] \
¦ z = {0}\nz.update(x + len(z) for x in $g)\nout += sorted(z)";

const START: &str = "\
def late():
    for j in range(4):
        if j >= k:
            yield j + len(b)
def now(j):
    return j + k
k = 1
b = list(t[:3])
out = []
";

const SHARED_START: &str = "a = b\nd = {1: 2, 2: 0}\nview = d.keys()\ng = (j + k for j in range(5))\n";

fn templates(kind: char) -> [&'static str; 2] {
    match kind {
        'i' => [
            "n ¦ k ¦ k ¦ 1 ¦ 2 ¦ len(b) ¦ sum(b) % 5",
            "now($i) ¦ sum($g) % 7 ¦ max($g, default=0) ¦ gap(high=$i, low=$i)",
        ],
        'c' => [
            "k += 1 ¦ k = n % 3 ¦ n += 1 ¦ b = b[1:] ¦ t = t[1:] ¦ b[:1] = [k] ¦ b += [k] * (len(b) < 6) ¦ del b[-1:]",
            "k = $i % 4 ¦ b[:1] = [$i]",
        ],
        _ => [
            "b ¦ t ¦ range(3) ¦ late() ¦ (j + k for j in range(4)) ¦ (j for j in range(5) if j > len(b)) ¦ map(t.count, (1, 2, 0)) \
            ¦ reversed(b) ¦ KEYS ¦ STEP.values()",
            "(j + $i for j in $g) ¦ [j % 3 for j in $g] ¦ (j for _ in (0, 1) for j in $g) ¦ map(now, $g) ¦ map(gap, $g, $g) \
            ¦ filter(lambda j: j != $i, $g) ¦ chain($g, $g) ¦ accumulate($g) ¦ map(sum, pairwise($g)) ¦ map(sum, zip($g, $g)) \
            ¦ map(sum, zip(count(1), $g)) ¦ map(sum, enumerate($g)) ¦ map(sum, product($g, (0,))) ¦ map(sum, combinations($g, 1)) \
            ¦ (key for key, _ in groupby($g)) ¦ doubled($g) ¦ shifted($g, $i) ¦ sorted($g)",
        ],
    }
}

/// A file whose `moves(n, s, t)` yields one position, with all that it has seen.
pub fn sharing(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let mut body = START.to_owned();
    let mut statements: Vec<_> = PLAIN.split('¦').collect();
    let mut most = 2;
    if random.bool() {
        body += SHARED_START;
        statements.extend(SHARED.split('¦'));
        most = 5;
    }
    for _ in 0..random.u8(1..=most) {
        let statement = pick(random, &statements);
        body += &(fill(random, templates, statement, 2) + "\n");
    }
    body += "yield 0, s, (k, *b, *out)";
    format!("{HEAD}def moves(n, s, t):\n{}", indented(&body))
}
