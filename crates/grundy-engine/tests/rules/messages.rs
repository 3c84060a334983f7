//! What the author of a wrong rules file is told.

use grundy_base::{Budget, Error, Limit, Meter, Source};
use grundy_core::{Detail, Play};
use grundy_engine::{Engine, Positions, Rules};
use grundy_lang::limits;

use crate::{load, searcher, try_load};

fn message(text: &str) -> String {
    let solved = try_load(text).and_then(|rules| {
        let position = vec![5; rules.file().coordinates().len()];
        searcher(&rules).solve(&[position.into()], None, Detail::Value).map(drop)
    });
    match solved {
        Err(Error::Invalid(diagnostic)) => format!("{diagnostic}\n  help: {}", diagnostic.help()),
        other => panic!("{other:?}\n{text}"),
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let files = [
        "",
        "def move(n):\n    yield 0",
        "import os",
        "from math import erf",
        "from itertools import combination",
        "def moves(**a):\n    yield a",
        "yield 1",
        "@cache\ndef moves(n):\n    yield 0",
        "def moves(a, b):\n    yield [a - 1, b]",
        "T = [[1]]\ndef moves(n):\n    row = T[0]\n    row.append(n)\n    yield 0",
        "K = 1 // 0\ndef moves(n):\n    yield K",
        "def f(n):\n    return f(n)\ndef moves(n):\n    yield f(n)",
        "T = [1]\ndef moves(n):\n    T[0] = 2\n    yield 0",
    ];
    let bodies = [
        "if n\n        yield 0",
        "yield n − 1",
        "yield n / 2",
        "yield 1e6",
        "yield m",
        "yield gcd(n, 2)",
        "yield sorted(n)",
        "yield input()",
        "yield n[1:]",
        "yield {'to': 0, 'gain': 1}",
        "yield int('5a')",
        "yield 'a' + n",
        "yield {1: 2}[n]",
        "yield len({[n]})",
        "yield 'ab'.fnd('a')",
        "f = [lambda x: x]\n    yield 0",
        "yield f'{n:q}'",
        "yield '{} {}'.format(n)",
        "yield 1 << 20 * n",
        "yield 0x1_0000_0000_0000_0000",
        "yield from range(n / 2)",
        "yield n / 2 & 1",
        "yield int(float('inf'))",
        "nonlocal k\n    yield 0",
        "b = [0] * n\n    b[::2] = [1]\n    yield 0",
        "yield n, n",
        "yield",
        "break",
        "yield n - 2",
        "yield (n + 1) % 7",
        "yield n * n",
        "yield n % (n - 5)",
        "yield 2 ** -n",
        "yield (1, 2)[n]",
        "yield range(n)",
        "yield from n",
        "yield min(range(0))",
        "if n < 0:\n        k = 1\n    yield k",
        "a, b = 1, 2, 3\n    yield a",
        "assert n < 5\n    yield 0",
        "a = {1}\n    for x in a:\n        a.add(x + 1)\n    yield 0",
        "a, b = [], []\n    a.append(a)\n    b.append(b)\n    yield a == b",
    ];
    let texts =
        files.map(String::from).into_iter().chain(bodies.map(|body| format!("def moves(n):\n    {body}")));
    insta::assert_snapshot!(
        texts.map(|text| format!("{text}\n=> {}\n\n", message(&text))).collect::<String>()
    );
}

#[test]
fn size_and_nesting_are_refused_with_the_limit() {
    let deep = 60_000;
    for expression in [
        "(".repeat(deep) + "n" + &",)".repeat(deep),
        "-".repeat(4 * deep) + "n",
        "n+".repeat(2 * deep) + "n",
        "n or ".repeat(999) + "n",
    ] {
        assert!(
            message(&format!("def moves(n):\n    yield {expression}")).contains("the limit is 200 levels")
        );
    }
    assert!(message(&"#".repeat(limits::FILE_BYTES + 1)).contains("the limit for rules is 256 KiB"));
    let parameters: Vec<_> = (0..33).map(|number| format!("p{number}")).collect();
    assert!(
        message(&format!("def moves({}):\n    yield []", parameters.join(", "))).contains("the limit is 32")
    );
}

#[test]
fn huge_lists_meet_the_memory_budget() {
    for list in ["[0] * 10**12", "list(range(10**12))", "[k for k in range(10**12)]"] {
        let rules = load(&format!("def moves(n):\n    big = {list}\n    yield big[n]"));
        let meter = Meter::start(&Budget::default().max_memory(8 << 20));
        let solved = Engine::new(&rules, Play::NORMAL, &meter).worths(Positions::List(1, &[1]), &mut |_| {});
        assert!(
            matches!(solved, Err(Error::Exhausted(stopped)) if matches!(stopped.limit, Limit::Memory { .. })),
            "{list}"
        );
    }
}

#[test]
fn only_a_comment_may_hold_an_undecodable_byte() {
    let load = |line: &[u8]| {
        let file = [b"# \xe8\xe3\xf0\xe0\n", line, b"\ndef moves(n):\n    yield from range(n)\n"].concat();
        let source = Source::read("game.py", &file[..], 1_000).unwrap();
        Rules::load(source, &[], &crate::meter()).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(load(b"A = '#' # \xe0"), Ok(()));
    for line in [&b"A = '\xe0' == '\xe1'"[..], b"\xe0 = 1", b"A = '# \xe0'", b"A\xe0 = 1 # \xe0"] {
        assert_eq!(load(line), Err("game.py:2: a byte here is not valid UTF-8".to_owned()));
    }
}

#[test]
fn files_are_read_as_editors_save_them() {
    let text = "# Kayles à la Dudeney\ndef moves(n):\n    yield n @ 2\n";
    let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    for file in [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        latin1,
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
    ] {
        let loaded = Rules::load(Source::read("game.py", &file[..], 1_000).unwrap(), &[], &crate::meter());
        assert_eq!(loaded.unwrap_err().to_string(), "game.py:3: `@` is not defined for integers");
    }
}
