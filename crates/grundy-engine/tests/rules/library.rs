//! The library and the corners of the language, against CPython.

use grundy_core::Play;
use grundy_engine::{Engine, Rules};
use serde_json::{Value, json};

use crate::cpython::ask_cpython;
use crate::general::options_as_json;
use crate::{load, meter, searcher, try_load};

/// Each line is an expression, perhaps after some statements. Those of the second file must become machine code.
const CASES: &str = concat!(include_str!("library.txt"), include_str!("compiled.txt"));
const POSITION: &str = "3,'ab a1',(3,1,4,1)";

const HEAD: &str = "\
import math
from bisect import bisect, bisect_left, bisect_right, insort
from collections import Counter, defaultdict, deque
from copy import copy, deepcopy
from functools import cache, lru_cache, reduce
from heapq import *
from itertools import accumulate, chain, combinations, combinations_with_replacement
from itertools import count, groupby, islice, pairwise, permutations, product, repeat
from math import comb, factorial, gcd, isqrt, lcm, perm, prod, sqrt
from math import ceil, e, exp, fabs, floor, hypot, inf, isinf, log, log2, log10, pi, trunc
from operator import add, and_, itemgetter, mul, or_, sub, xor
from string import *
from sys import maxsize, setrecursionlimit
@cache
def cached(n):
    return n and n + cached(n - 1)
@lru_cache(maxsize=None)
def remembered(n):
    return 2 * n
";

/// Rules that assert that a case has a value, or with None rules that yield its value to CPython.
fn rules_of(case: &str, expected: Option<&str>) -> String {
    let (statements, expression) = case.rsplit_once("; ").unwrap_or(("pass", case));
    let statements = statements.replace("\\n", "\n    ");
    let result = match expected {
        Some(expected) => format!("int(({expression}) == {expected})"),
        None => format!("repr(({expression}))"),
    };
    format!("{HEAD}def moves(n, s, t):\n    {statements}\n    yield {result}, '', ()")
}

#[test]
fn each_function_gives_what_it_does_in_cpython() {
    let question = |case| json!({ "rules": rules_of(case, None), "literals": [POSITION] });
    let answers = ask_cpython(&CASES.lines().map(question).collect::<Vec<_>>());
    let mut failures = Vec::new();
    for (case, answer) in CASES.lines().zip(answers) {
        let expected = answer[0][0][0][0].as_str().unwrap_or_else(|| panic!("{case}: {answer:?}"));
        let text = rules_of(case, Some(expected));
        for rules in [load(&text), load(&text).evaluated()] {
            let found = options_as_json(&rules, POSITION);
            if found != Ok(json!([[[1, "", []]]])) {
                failures.push(format!("{case} is {expected}: {found:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn what_may_stand_in_a_hot_loop_becomes_machine_code() {
    let mut failures = Vec::new();
    for case in include_str!("compiled.txt").lines() {
        let rules = load(&rules_of(case, Some("()")));
        let mut engine = Engine::new(&rules, Play::NORMAL, &meter());
        engine.options(&POSITION.parse().unwrap(), &mut |_, _| Ok(())).unwrap();
        if engine.counters().evaluated > 0 {
            failures.push(case);
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn each_documented_function_has_a_case() {
    let manual = include_str!("../../../../docs/rules.md");
    let rows = manual.lines().skip_while(|row| !row.starts_with("| Built in"));
    let cells = rows.take_while(|row| !row.starts_with("| Ignored")).filter_map(|row| row.split('|').nth(2));
    let code = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let names: Vec<_> = code.filter(|code| !code.contains('(')).flat_map(str::split_whitespace).collect();
    assert!(names.len() > 100);
    let is_called = |name: &str| {
        let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
        let is_whole =
            |(at, _)| !CASES[..at].ends_with(is_in_name) && !CASES[at + name.len()..].starts_with(is_in_name);
        CASES.match_indices(name).any(is_whole) || HEAD.contains(&format!("@{name}"))
    };
    let untested: Vec<_> = names.into_iter().filter(|name| !is_called(name)).collect();
    assert!(untested.is_empty(), "library.txt does not call {untested:?}");
}

/// These blocks have no unassigned character, so the version of Unicode that CPython has does not matter.
#[test]
fn characters_are_classed_as_in_cpython() {
    let text = "\
BLOCKS = [(0, 0x250), (0x340, 0x378), (0x400, 0x530), (0x660, 0x670), (0x900, 0x980), (0x1360, 0x137D)]
BLOCKS += [(0x1F80, 0x1FB5), (0x2000, 0x2065), (0x2074, 0x208F), (0x2150, 0x218C), (0x2460, 0x2500)]
BLOCKS += [(0x2770, 0x27A0), (0x3000, 0x3040), (0xFF01, 0xFF60), (0x1F100, 0x1F110)]
def moves(n):
    for first, end in BLOCKS:
        for c in map(chr, range(first, end)):
            classes = c.isalpha(), c.isdigit(), c.islower(), c.isupper(), ('a' + c).islower(), ('A' + c).isupper()
            pieces = c.split(), c.strip(), (c + 'a').splitlines(), c.lower()
            yield ((ord(c), *map(int, classes), *map(len, pieces), len(c.upper())),)";
    let theirs = ask_cpython(&[json!({ "rules": text, "literals": ["0,"] })]).remove(0).remove(0);
    let ours = options_as_json(&load(text), "0").unwrap();
    let rows = |all: &Value| all.as_array().unwrap().clone();
    assert_eq!(rows(&ours).len(), rows(&theirs).len());
    for (ours, theirs) in rows(&ours).iter().zip(&rows(&theirs)) {
        assert_eq!(ours, theirs);
    }
}

fn moves_from_5(rules: &Rules) -> Result<Vec<u64>, String> {
    crate::options(&mut searcher(rules), &[5]).map(|options| options.concat().concat())
}

#[test]
fn generators_and_inner_functions_see_later_changes() {
    for (body, expected) in [
        ("f = [1, 2]\n f.extend(f[-1] + f[-2] for _ in range(3))\n yield from f", &[1, 2, 3, 5, 8][..]),
        ("f = [1]\n f += (2 * x for x in f if x < n)\n yield from f", &[1, 2, 4, 8]),
        ("k = 0\n for k in chain([1], (j for j in range(2, 9) if j >= 2 * k)):\n  yield k", &[1, 2, 4, 8]),
        ("k = 0\n def up():\n  while k < n:\n   yield k + 2\n for k in up():\n  yield k", &[2, 4, 6]),
        ("def up():\n  return (k + j for j in (1, 1))\n k = 1\n g = up()\n k = n\n yield from g", &[6, 6]),
        ("g = (j for j in range(n))\n next(g)\n yield from (a * b for a, b in zip(g, g))", &[2, 12]),
        ("z = {1, 2, 3}\n for x in z:\n  z.remove(x)\n  yield x\n  z.add(x)", &[1, 2, 3]),
        ("yield from (int(4 * x + 4) for x in {2.5, 2, -0.5, -0.25, 3})", &[2, 3, 12, 14, 16]),
        ("def f():\n  return 1\n def f():\n  return 2\n yield f()", &[2]),
    ] {
        let text = format!("{HEAD}def moves(n):\n {body}");
        for rules in [load(&text), load(&text).evaluated()] {
            assert_eq!(moves_from_5(&rules).as_deref(), Ok(expected), "{body}");
        }
    }
}

#[test]
fn what_would_differ_from_cpython_is_refused() {
    for (body, message) in [
        ("def f():\n  return 1\n yield f()\n def f():\n  return 2\n yield f()", "`f` is defined twice"),
        ("f = 0\n def f():\n  return 1\n yield int(not f)", "`f` is defined twice"),
        ("yield cached(1)\n def cached(n):\n  return 0", "`cached` is used before it is defined"),
        ("yield 0\nK = abs(-1)\ndef abs(n):\n return 0", "`abs` is used before it is defined"),
        ("@cache\n def f():\n  return n\n yield f()\n n = 1\n yield f()", "reads `n`, which changes"),
        ("row(1).append(n)\n yield 0\n@cache\ndef row(k):\n return [k]", "cannot change a constant"),
        ("row = D[n]\n row.append(1)\n yield 0\nD = defaultdict(list)", "cannot change a constant"),
        ("yield D.keys()[0]\nD = {1: 2}", "cannot be indexed"),
        ("yield D.values()\nD = {1: 2}", "is not a position"),
        ("yield from (len(g) for _, g in groupby([n]))", "has no length"),
        ("d = {1: 2, 3: 4}\n for k in d:\n  d[k] = d.pop(k)\n yield 0", "lost a key"),
        ("g = (x for _ in [1] for x in g)\n yield from g", "reads itself"),
        ("d = {1: 2}\n for k, v in d.items():\n  d[k + 1] = v\n yield 0", "changed size"),
        ("yield int(inf - inf > 0)", "no real number"),
        ("yield int((-n) ** 0.5 == 0)", "no real number"),
        ("yield int(float('nan') > 0)", "is not a number"),
        ("yield (n, (1.0,))[1:]", "the float 1.0 cannot be part of a position"),
        ("b = bytearray(1)\n b[0] = 256\n yield 0", "256 is not a byte"),
        ("yield bytes(2).count(bytes(1))", "is not a byte"),
        ("yield len({b'a', (97,)})", "cannot be part of"),
        ("yield len(f'{n:010,}')", "cannot give 5 the format"),
        ("k = 0\n @cache\n def f():\n  nonlocal k\n  k += 1\n f()\n yield k", "reads `k`, which changes"),
        ("yield f()\ndef f():\n global K\n K = 1\n return K", "cannot change a constant"),
        ("b = []\n @cache\n def f():\n  b.append(n)\n f()\n f()\n yield len(b)", "cannot be part of"),
        ("yield 0\nfrom math import *", "could replace a name"),
    ] {
        let loaded = try_load(&format!("{HEAD}def moves(n):\n {body}")).map_err(|error| error.to_string());
        let error = loaded.and_then(|rules| moves_from_5(&rules)).expect_err(body);
        assert!(error.contains(message), "{body}\n{error}");
    }
}

#[test]
fn whole_programs_run_as_in_cpython() {
    let texts = [
        "from math import *\ndef gcd(a, b):\n return 1\ne = 2\nmoves = lambda n: [gcd(n, n), e, int(pow(n, 2) / 2 % 1 * 4)]",
        "import sys\ninput = sys.stdin.readline\ndef read():\n return int(input())\ndef main():\n print(read())\n\
         def moves(n):\n yield n - 1\nif __name__ == '__main__':\n main()",
        "P = [1] * 9\ndef sieve():\n global COUNT\n P[4::2] = [0] * 3\n COUNT = sum(P)\nsieve()\n\
         def moves(n):\n global P\n yield from (COUNT, P[n - 1])",
        "def moves(n):\n k = 0\n def up():\n  nonlocal k\n  k += 1\n  return k\n yield from (up() * k for _ in range(n))",
        "def moves(n):\n b, kept = [1], []\n def keep(x):\n  nonlocal kept\n  kept = x\n keep(b)\n b.append(n)\n yield from kept",
        "def moves(n):\n d = {1: 2}\n keys = d.keys()\n d[n] = 0\n yield from keys",
        "from collections import defaultdict\ndef moves(n):\n d = defaultdict(int)\n d[n] += len(d)\n d[0]\n yield from (d[n], len(d))",
        "def moves(n):\n b = [[0] * 2] * 2\n b[0][1] = n\n yield b[1][1]",
        "def moves(n):\n b = [[0], [1]]\n row = b[0]\n b[0][0] = n\n yield row[0]",
        "def moves(n):\n b = [[0], [1]]\n c = list(b)\n b[0][0] = n\n yield c[0][0]",
        "def moves(n):\n b = [[0], [1]]\n b[1] = b[0]\n b[0][0] = n\n yield b[1][0]",
        "def moves(n):\n b = [[0], [1]]\n b *= 2\n b[0][0] = n\n yield b[2][0]",
        "def moves(n):\n b = [0]\n def f():\n  b.append(n)\n  return [1]\n c = b + f()\n b += f()\n yield from b + c",
        "def moves(n):\n b = [0]\n def f():\n  b.append(n)\n  return b\n c = f()\n f()\n yield from c",
        "def moves(n):\n b = [0]\n def f(c):\n  b.append(n)\n  return len(c)\n yield f(b)",
        "def moves(n):\n b = [0]\n def f(x):\n  if x < n:\n   b.append(x + 1)\n for x in b:\n  f(x)\n yield from b",
        "def moves(n):\n b = c = [0]\n def f():\n  b.append(n)\n f()\n yield from c",
        "def moves(n):\n b = [0]\n def f():\n  b[0] += 1\n def g():\n  for _ in range(n):\n   yield b[0]\n for x in g():\n  f()\n  yield x",
        "def grow(b):\n b.append(1)\n b = list(b)\n b.append(2)\ndef moves(n):\n b = [n]\n grow(b)\n yield from b",
    ];
    let questions = texts.map(|text| json!({ "rules": text, "positions": [[5]], "values": false }));
    for (text, theirs) in texts.iter().zip(ask_cpython(&questions)) {
        for rules in [load(text), load(text).evaluated()] {
            assert_eq!(json!(crate::options(&mut searcher(&rules), &[5]).unwrap()), theirs[0], "{text}");
        }
    }
}

#[test]
fn print_gets_one_remark() {
    let rules = load("def moves(n):\n print(n)\n print(n + 1)\n yield 0");
    assert_eq!(rules.file().remark().unwrap().to_string(), "game.py:2: `print` shows nothing here");
    assert!(load("def moves(n):\n yield 0").file().remark().is_none());
}

#[test]
fn generators_that_nothing_disturbs_are_compiled() {
    for body in [
        "b = [1]\n b.extend(k for k in range(len(b), n))\n b += (k for k in b[:])\n yield from b",
        "def up():\n  yield from range(i)\n for i in range(n):\n  for k in up():\n   yield k",
        "total = 0\n for a, b in zip(range(n), (k * k for k in range(n))):\n  total += a * b\n yield total",
        "b = list(range(n))\n b.sort(key=lambda x: -x)\n b[len(b) // 2:] = map(b.count, b[:])\n yield from b",
        "for k, g in groupby(x // 2 for x in range(n)):\n  yield k + len(list(g))",
        "for i, (k, g) in enumerate(groupby(range(n))):\n  yield i + sum(1 for _ in g)",
        "yield from (k + v for k, v in D.items() if k in KEYS)\nD = {1: 2}\nKEYS = D.keys()",
        "yield gap(b=n + 1, a=n - 1) + reduce(xor, range(n)) + max(*range(n))\ndef gap(a, b):\n return b - a",
    ] {
        let text = format!("{HEAD}def moves(n):\n {body}");
        let rules = load(&text);
        assert_eq!(rules.why_not_compiled(), None, "{body}");
        assert_eq!(moves_from_5(&rules).unwrap(), moves_from_5(&load(&text).evaluated()).unwrap(), "{body}");
    }
}
