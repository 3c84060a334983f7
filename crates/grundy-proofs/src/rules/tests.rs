//! The translation, and the automata of its formulas, against the evaluator on generated rules.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use grundy_base::{Budget, DigitOrder, Meter, Numeration, Source};
use grundy_core::Play;
use grundy_engine::Engine;
use grundy_lang::RulesFile;

use super::Rules;
use crate::automata::System;
use crate::logic::{Decider, Formula, Term, Var};
use crate::obstacle::{Attempt, Halt, Obstacle};

const SIDE: u64 = 11;

/// Writes rules of the coordinates `a` and `b`.
struct Writer {
    rng: Rng,
    names: Vec<String>,
    has_bits: bool,
    /// How an option is given.
    gives: (&'static str, &'static str),
}

impl Writer {
    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    fn name(&mut self) -> String {
        self.pick(&self.names.clone())
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 {
            return if self.rng.u8(..3) == 0 { self.rng.u8(..5).to_string() } else { self.name() };
        }
        let (x, y) = (self.number(depth - 1), self.number(depth - 1));
        let c = self.pick(&[2, 3, 4, -2]);
        match self.rng.u8(..if self.has_bits { 22 } else { 15 }) {
            0..=2 => x,
            3 => format!("({x} + {y})"),
            4 | 5 => format!("({x} - {y})"),
            6 => format!("({x} // {c})"),
            7 => format!("({x} % {c})"),
            8 => format!("{}({x}, {y})", self.pick(&["min", "max"])),
            9 => format!("abs({x} - {y})"),
            10 => format!("({x} if {} else {y})", self.test(depth - 1)),
            11 => format!("({x} % 3 * {y})"),
            12 => format!("TABLE[{x}{}]", self.pick(&["", " % 5"])),
            13 => format!("sorted(({x}, {y}, 3))[1]"),
            14 => format!("({x} // ({y} % 3))"),
            15..=17 => format!("({x} {} {y})", self.pick(&["&", "|", "^"])),
            18 => format!("({x} & -{x})"),
            19 => format!("(({x}).{}() % 3)", self.pick(&["bit_length", "bit_count"])),
            20 => format!("(1 << ({x}).bit_length())"),
            _ => format!("({x} >> {y} % 3)"),
        }
    }

    fn test(&mut self, depth: u32) -> String {
        let (x, y) = (self.number(depth), self.number(0));
        match self.rng.u8(..9) {
            0 if depth > 0 => {
                format!("({} {} {})", self.test(0), self.pick(&["and", "or"]), self.test(depth - 1))
            }
            1 => format!("{x} in (1, 4, 6)"),
            2 => format!("{}(q + 2 == {y} for q in range({x}))", self.pick(&["any", "not all"])),
            3 => format!("not {x}"),
            _ => format!("{x} {} {y}", self.pick(&["<", "<=", "==", "!=", ">"])),
        }
    }

    fn position(&mut self) -> String {
        let x = self.number(1);
        let y = self.number(1);
        if self.rng.u8(..8) == 0 { format!("({x}, {y})") } else { format!("(max({x}, 0), max({y}, 0))") }
    }

    /// The statements are indented by one level.
    fn block(&mut self, depth: u32, is_in_loop: bool) -> String {
        let known = self.names.len();
        let statements: Vec<_> = (0..self.rng.u8(1..3)).map(|_| self.statement(depth, is_in_loop)).collect();
        self.names.truncate(known);
        statements.concat().lines().map(|line| format!("    {line}\n")).collect()
    }

    fn statement(&mut self, depth: u32, is_in_loop: bool) -> String {
        let (open, close) = self.gives;
        let new = format!("v{}", self.names.len());
        let start = self.number(0);
        let end = self.number(1);
        let looped = |writer: &mut Self| {
            writer.names.push(new.clone());
            writer.block(depth - 1, true)
        };
        match self.rng.u8(if depth == 0 { 0..5 } else { 2..13 }) {
            0 | 1 => format!("{open}{}{close}\n", self.position()),
            2 => format!("{open}[{}, {}]{close}\n", self.position(), self.position()),
            3 if is_in_loop => format!("if {}:\n    break\n", self.test(0)),
            3 | 4 => format!("if {}:\n    {} = {end}\n", self.test(0), self.name().replace('v', "w")),
            5 | 6 => format!(
                "if {}:\n{}else:\n{}",
                self.test(1),
                self.block(depth - 1, is_in_loop),
                self.block(0, is_in_loop)
            ),
            7..=9 => {
                let step = self.pick(&[1, 1, 2, -1]);
                let text = format!("for {new} in range({start}, {end}, {step}):\n{}", looped(self));
                self.names.pop();
                text
            }
            10 => format!(
                "{new} = {start}\nwhile {new} < {end} and {new} < 40:\n    {new} += 2\n{}",
                looped(self)
            ),
            11 => {
                let growth = self.pick(&["*= 2", "*= 4", "= 2 * X + 1"]).replace('X', &new);
                format!(
                    "{new} = 1\nwhile {new} <= {end} and {new} < 999:\n{}    {new} {growth}\n",
                    looped(self)
                )
            }
            _ => format!("{open}[(k, b) for k in range(a % 4) if k != {start}]{close}\n"),
        }
    }

    fn rules(seed: u64) -> String {
        let mut rng = Rng::with_seed(seed);
        let (gives, head, tail) = match rng.u8(..3) {
            0 => (("found.append(", ")"), "    found = []\n", "    return found\n"),
            _ => (("yield ", ""), "    yield from ()\n", ""),
        };
        let mut writer =
            Self { has_bits: rng.bool(), rng, names: vec!["a".to_owned(), "b".to_owned()], gives };
        format!("TABLE = (3, 0, 5, 1, 2)\ndef moves(a, b):\n{head}{}{tail}", writer.block(2, false))
    }
}

/// A number for a sum of positions, which tells most sums apart.
fn weight(parts: impl IntoIterator<Item = [Term; 2]>) -> Term {
    parts.into_iter().fold(Term::default(), |sum, [a, b]| sum + 1 + a + b.scaled(2))
}

/// At each small position: the weights of the options, or nothing where the rules fail.
type Table = Vec<Option<BTreeSet<u128>>>;

fn positions() -> impl Iterator<Item = [u64; 2]> {
    (0..SIDE * SIDE).map(|index| [index / SIDE, index % SIDE])
}

fn evaluated(file: RulesFile, meter: &Meter) -> Table {
    let rules = grundy_engine::Rules::interpreted(file);
    let weights = |position: [u64; 2]| {
        let mut weights = BTreeSet::new();
        let listed = Engine::new(&rules, Play::NORMAL, meter).options(&position.into(), &mut |to, _| {
            let parts =
                to.iter().map(|part| [0, 1].map(|axis| i128::from(part.integers().unwrap()[axis]).into()));
            weights.insert(weight(parts).offset() as u128);
            Ok(())
        });
        listed.ok().map(|()| weights)
    };
    positions().map(weights).collect()
}

fn translated(file: &RulesFile, seed: u64, meter: &Meter) -> Attempt<Table> {
    let program = grundy_ir::lower_in_any_order(file).map_err(|_| Obstacle::Lists)?;
    let rules = Rules::translate(&program, &[Var(0).into(), Var(1).into()], meter)?;
    let has_weight = Formula::any(rules.moves.iter().map(|option| {
        let part = |part: &super::Part| {
            Term::select(&part.when, weight([[0, 1].map(|axis| part.position[axis].clone())]), 0.into())
        };
        option.somewhere(
            option.parts.iter().map(part).fold(Term::default(), |sum, part| sum + part).equals(Var(2)),
        )
    }));
    let free = [Numeration::BINARY, Numeration::Base(3), Numeration::BINARY, Numeration::ZECKENDORF]
        [seed as usize % 4];
    let order = if seed.is_multiple_of(3) { DigitOrder::LastDigitFirst } else { DigitOrder::FirstDigitFirst };
    let system = System { numeration: rules.facts().numeration.unwrap_or(free), order };
    let mut decider = Decider::new(system, meter);
    let fails = decider.automaton(&rules.fails)?;
    let options = decider.automaton(&has_weight)?;
    let weights = |position: [u64; 2]| {
        let [a, b] = position.map(u128::from);
        let weights = (0..HEAVIEST).filter(|&weight| options.holds_at(system, &[a, b, weight]));
        if fails.holds_at(system, &[a, b]) { None } else { Some(weights.collect()) }
    };
    Ok(positions().map(weights).collect())
}

const HEAVIEST: u128 = 90;

#[test]
fn the_formulas_have_the_moves_and_the_errors_of_the_evaluator() {
    let rounds = 120 * std::env::var("GRUNDY_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut compared = 0;
    for seed in 0..rounds {
        let text = Writer::rules(seed);
        let meter = Meter::start(&Budget::default());
        let file = RulesFile::load(Source::new("game.py", &text), &[], &meter)
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let rationed = meter.rationed(100_000_000, 1 << 30, Duration::from_secs(600));
        let Ok(table) = grundy_ir::with_stack(|| translated(&file, seed, &rationed)) else { continue };
        let mut is_compared = false;
        for ((position, formulas), evaluator) in positions().zip(table).zip(evaluated(file, &meter)) {
            // The formulas may fail where Python goes on, as a negative index does, but never the other way.
            let Some(formulas) = formulas else { continue };
            let light =
                evaluator.map(|weights| weights.into_iter().filter(|&weight| weight < HEAVIEST).collect());
            assert_eq!(Some(&formulas), light.as_ref(), "seed {seed}, at {position:?}:\n{text}");
            is_compared |= !formulas.is_empty();
        }
        compared += u64::from(is_compared);
    }
    assert!(compared > rounds / 3, "only {compared} of {rounds} were compared");
}

#[test]
fn floats_are_refused_and_never_read_as_integers() {
    let meter = Meter::start(&Budget::default());
    for option in ["int(a / 2)", "int(a * 0.5)", "int(min(b * 1.0, a) < 3)", "round(-(a + 0.0))"] {
        let source = Source::new("game.py", format!("def moves(a, b):\n    yield {option}, b"));
        let file = RulesFile::load(source, &[], &meter).unwrap();
        let is_refused = matches!(translated(&file, 0, &meter), Err(Halt::Obstacle(Obstacle::Floats)));
        assert!(is_refused, "{option}");
    }
}
