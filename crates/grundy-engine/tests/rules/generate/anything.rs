//! Programs that use the whole language. They end, but they need not be games, and some of them fail.

use fastrand::Rng;

use super::{indented, pick};

const PRELUDE: &str = "\
from math import gcd, isqrt
SMALL = (3, -1, 4)
TABLE = [k * k % 11 - 2 for k in range(40)]
RAGGED = ((1, 2), (), (5,), (0, 7, -3))
PAIRS = [(k, k % 3) for k in range(-2, 36)]

def digits(n, base=3):
    return n if n < base else digits(n // base, base) + n % base

def fibonacci(n):
    if n > 0:
        low, high = fibonacci(n - 1)
        return high, low + high
    return 0, 1

def halves(n):
    if n > 0:
        yield n
        yield from halves(n // 2)
";

/// A file whose `moves(a, b)` is random.
pub fn anything(seed: u64) -> String {
    let mut writer = Writer { random: Rng::with_seed(seed), names: Vec::new(), fresh: 0, helpers: false };
    let helper = writer.function("helper", "return {}, {}");
    let items = writer.function("items", "yield {}");
    writer.helpers = true;
    format!("{PRELUDE}\n{helper}\n{items}\n{}", writer.function("moves", "yield {} % 97, abs({})"))
}

struct Writer {
    random: Rng,
    /// The integer variables in scope.
    names: Vec<String>,
    fresh: usize,
    helpers: bool,
}

impl Writer {
    fn function(&mut self, name: &str, result: &str) -> String {
        self.names = ["a", "b", "x", "y"].map(String::from).into();
        let body = self.block(2, result, false);
        let body = format!("x, y, row = a - 3, 2, (a, b)\n{body}{}", self.fill(result, 2));
        format!("def {name}(a, b):\n{}", indented(&body))
    }

    /// Replaces `{}` by an integer, `[]` by a tuple and `<>` by something to loop over.
    fn fill(&mut self, template: &str, depth: u32) -> String {
        let Some(at) = ["{}", "[]", "<>"].iter().filter_map(|hole| template.find(hole)).min() else {
            return template.to_owned();
        };
        let part = match &template[at..at + 2] {
            "{}" => self.integer(depth),
            "[]" => self.tuple(depth),
            _ => self.iterable(depth),
        };
        format!("{}{part}{}", &template[..at], self.fill(&template[at + 2..], depth))
    }

    fn one_of(&mut self, templates: &[&str], depth: u32) -> String {
        let template = pick(&mut self.random, templates);
        self.fill(template, depth)
    }

    fn with_name(&mut self, write: impl FnOnce(&mut Self, &str) -> String) -> String {
        self.fresh += 1;
        let name = format!("k{}", self.fresh);
        self.names.push(name.clone());
        let text = write(self, &name);
        self.names.pop();
        text
    }

    fn integer(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        let text = match self.random.u32(..if depth == 0 { 3 } else { 20 }) {
            0 if self.random.u8(..40) == 0 => {
                pick(&mut self.random, &["2**62", "-2**62 * 2", "3037000500"]).to_owned()
            }
            0 => self.random.i32(-4..9).to_string(),
            1..=4 => return self.names[self.random.usize(..self.names.len())].clone(),
            5..=9 => self.one_of(
                &[
                    "{} + {}",
                    "{} - {}",
                    "{} * {}",
                    "{} & {}",
                    "{} | {}",
                    "{} ^ {}",
                    "-{}",
                    "~{}",
                    "{} // ({} or 4)",
                    "{} % ({} or -3)",
                    "{} // 4",
                    "{} % 8",
                    "{} // 7",
                    "{} // -2",
                    "{} % 5",
                    "{} << {} % 7",
                    "{} >> abs({})",
                    "{} ** ({} % 4)",
                    "{} ** 2",
                    "2 ** ({} & 7)",
                    "{} // {}",
                ],
                inner,
            ),
            10..=12 => self.one_of(
                &[
                    "{} < {}",
                    "{} <= {} < {}",
                    "{} == {}",
                    "{} != {} >= {}",
                    "{} > {}",
                    "not {}",
                    "{} and {}",
                    "{} or {}",
                    "{} if {} else {}",
                    "{} in <>",
                    "{} not in []",
                    "[] < []",
                    "[] == []",
                    "[] >= []",
                    "({}, {}) in PAIRS",
                    "bool([])",
                    "({} > 0) & ({} < 3)",
                ],
                inner,
            ),
            13..=15 => self.one_of(
                &[
                    "min({}, {})",
                    "max({}, {}, {})",
                    "abs({})",
                    "gcd({}, {})",
                    "isqrt(abs({}))",
                    "({}).bit_length()",
                    "({}).bit_count()",
                    "pow({}, {} % 9, {} or 5)",
                    "pow({} % 6 + 1, -1, 7)",
                    "divmod({}, 3)[{} % 2]",
                    "digits({})",
                    "digits(base=5, n={})",
                    "fibonacci({} % 9)[1]",
                    "TABLE[{} % 80 - 40]",
                    "SMALL[{} % 3]",
                    "PAIRS[{} % 38][-1]",
                    "({}, {}, {})[{} % 3]",
                    "([] + (1,))[-1]",
                ],
                inner,
            ),
            16..=18 => self.one_of(
                &[
                    "sum(<>)",
                    "sum(<>, {})",
                    "any(<>)",
                    "all(<>)",
                    "min(<>, default={})",
                    "max([] + (0,))",
                    "len([])",
                    "len(list(<>))",
                    "max(({}, {}), ({}, 0))[1]",
                    "len(range({} % 9, {} % 9))",
                ],
                inner,
            ),
            _ if self.helpers => self.fill("helper({} % 9, {} % 9)[{} % 2]", inner),
            _ => self.fill("int({})", inner),
        };
        format!("({text})")
    }

    fn tuple(&mut self, depth: u32) -> String {
        let compound = [
            "({}, {})",
            "({},)",
            "tuple(<>)",
            "([] + [])",
            "RAGGED[{} % 4]",
            "([] if {} else [])",
            "([] * ({} % 3))",
        ];
        self.one_of(if depth == 0 { &["SMALL", "row", "()"] } else { &compound }, depth.saturating_sub(1))
    }

    fn iterable(&mut self, depth: u32) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u32(..if depth == 0 { 2 } else { 8 }) {
            0 => self.one_of(
                &["range({} % 7)", "range({} % 9, -2, -1)", "range(2)", "range(-3, {} % 9, 2)"],
                inner,
            ),
            1 => self.tuple(inner),
            2 => self.one_of(
                &["range({} % 9, {} % 9, {} % 5 - 2 or 3)", "reversed(range({} % 6))", "reversed([])"],
                inner,
            ),
            3 if self.helpers => self.fill("items({} % 9, {} % 9)", inner),
            3 | 4 => self.fill("halves({} % 20)", inner),
            _ => {
                let items = self.iterable(inner);
                let [open, close] = pick(&mut self.random, &[["(", ")"], ["[", "]"]]);
                self.with_name(|writer, name| {
                    let rest = writer.one_of(&["", "", " if {}", " for _ in <>"], inner);
                    format!("{open}{} for {name} in {items}{rest}{close}", writer.integer(inner))
                })
            }
        }
    }

    fn block(&mut self, depth: u32, result: &str, in_loop: bool) -> String {
        (0..self.random.u32(1..4)).map(|_| self.statement(depth, result, in_loop) + "\n").collect()
    }

    fn statement(&mut self, depth: u32, result: &str, in_loop: bool) -> String {
        let inner = depth.saturating_sub(1);
        let suite = |writer: &mut Self, in_loop| indented(&writer.block(inner, result, in_loop));
        let head = match self.random.u32(..if depth == 0 { 6 } else { 11 }) {
            0 | 1 => {
                let forms = [
                    "x = {}",
                    "y += {}",
                    "x, y = {}, x",
                    "a = {} % 50",
                    "row = []",
                    "(x, y), b = ({}, b), y",
                    "y = (x := {}) + x",
                ];
                return self.one_of(&forms, 2);
            }
            2 if in_loop => {
                return self.one_of(&["if {}: break", "if {}: continue", "if {} > 2 or {} < 0: break"], 1);
            }
            3 if self.helpers => {
                let forms = [
                    "yield [(abs(k), 1) for k in <>]",
                    "yield from ((k % 5, 2) for k in <>)",
                    "yield [(1, {} % 9), (2, 3)]",
                    "yield [ ] if {} else (1, 1)",
                    "if {} == 1: return",
                    "if {} > 3: late = {}\nif {} > 5: yield late % 7, 0",
                ];
                return self.one_of(&forms, 2);
            }
            2..=5 => return self.fill(&format!("if {{}}: {result}"), 2),
            6 | 7 => self.fill("if {}:\n", 2) + &suite(self, in_loop),
            8 | 9 => {
                let items = self.iterable(2);
                self.with_name(|writer, name| format!("for {name} in {items}:\n{}", suite(writer, true)))
            }
            _ => {
                let start = self.integer(1);
                self.with_name(|writer, name| {
                    format!(
                        "{name} = {start} % 6\nwhile {name} > 0:\n    {name} -= 1\n{}",
                        suite(writer, true)
                    )
                })
            }
        };
        if self.random.u8(..3) == 0 { format!("{head}else:\n{}", suite(self, in_loop)) } else { head }
    }
}
