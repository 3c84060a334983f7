//! Games whose moves are mostly loops along lines, written in all the ways that people write them.

use fastrand::Rng;

use super::{indented, pick};

const NAMES: [&str; 3] = ["a", "b", "c"];

/// A game of `arity` coordinates, each of which stays within `0..=size`. Every play ends.
pub fn lines(seed: u64, arity: usize, size: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut order: Vec<usize> = (0..arity).collect();
    random.shuffle(&mut order);
    let rising = (0..arity).map(|_| random.u8(..5) == 0).collect();
    let mut writer = Writer { random, order, rising };
    let body: String = (0..writer.random.u32(1..5)).map(|_| writer.moves()).collect();
    format!("N = {size}\n\ndef moves({}):\n{}", NAMES[..arity].join(", "), indented(&body))
}

struct Writer {
    random: Rng,
    /// Each move takes the first coordinate in this order that it changes towards its end.
    order: Vec<usize>,
    rising: Vec<bool>,
}

impl Writer {
    fn direction(&mut self) -> Vec<i64> {
        let lead = self.random.usize(..self.order.len());
        let mut direction = vec![0; self.order.len()];
        for (place, &axis) in self.order.iter().enumerate().skip(lead) {
            let steps: &[i64] = if place == lead { &[1, 1, 1, 2, 3] } else { &[0, 0, 0, 0, 1, 1, 2, -1] };
            direction[axis] = pick(&mut self.random, steps) * if self.rising[axis] { 1 } else { -1 };
        }
        direction
    }

    fn moves(&mut self) -> String {
        let direction = self.direction();
        let other = self.direction();
        let target = shifted(&direction, "k");
        let inside = inside(&direction, "k");
        let room = room(&direction);
        let low = pick(&mut self.random, &["1", "1", "1", "2", "1 + a % 2", "max(1, a - 20)"]);
        let high =
            pick(&mut self.random, &["{}", "{}", "{}", "{} - 1", "{} // 2", "min({}, 30)", "min({}, a)"])
                .replace("{}", &room);
        let text = match self.random.u8(..12) {
            0 | 1 => format!("for k in range({low}, {high} + 1):\n    yield {target}"),
            2 => format!("for k in range({high}, {low} - 1, -1):\n    yield {target}"),
            3 => format!("yield from (({target}) for k in reversed(range({low}, {high} + 1, 2)))"),
            4 => format!(
                "for k in range({low}, N + 1):\n    if {inside}:\n        yield {target}\n    if {}:\n        yield {}",
                self::inside(&other, "k"),
                shifted(&other, "k")
            ),
            5 => format!(
                "for k in range({low}, 10**9):\n    if not ({inside}):\n        break\n    yield {target}"
            ),
            6 => format!(
                "for k in range(-3, N):\n    if k < 1 or k > {high}:\n        continue\n    yield {target}"
            ),
            7 => format!(
                "k = {low}\nwhile {inside}:\n    yield {target}\n    k += 1\nk -= 2\nif k >= 1 and {inside}:\n    yield {target}"
            ),
            8 => format!("k = 1\nif {inside}:\n    yield {target}"),
            9 => format!("for k in range(1, {room} + 1):\n    if k % 3 == 1:\n        yield {target}"),
            10 if self.random.bool() => format!(
                "for k in range(1, {room} + 1):\n    yield [({target}), ({})]",
                shifted(&direction, "1")
            ),
            _ => {
                let names = NAMES[..direction.len()].join(", ");
                let inner = format!(
                    "for k in range({} + 1):\n    yield {}",
                    self::room(&other),
                    shifted(&other, "k")
                );
                let body = format!("{names}, = {target},\n{inner}\n{names}, = start");
                format!("start = {names},\nfor k in range(1, min({room}, 5) + 1):\n{}", indented(&body))
            }
        };
        match self.random.u8(..6) {
            0 => format!(
                "if {}:\n{}",
                pick(&mut self.random, &["a % 2", "a > 7", "a != 9", "3 * a < N"]),
                indented(&text)
            ),
            _ => text + "\n",
        }
    }
}

fn terms(direction: &[i64]) -> impl Iterator<Item = (&'static str, i64)> {
    NAMES.into_iter().zip(direction.iter().copied())
}

fn shifted(direction: &[i64], times: &str) -> String {
    terms(direction).map(|(name, step)| format!("{name} + {step} * {times}")).collect::<Vec<_>>().join(", ")
}

fn inside(direction: &[i64], times: &str) -> String {
    let moving = terms(direction).filter(|term| term.1 != 0);
    moving
        .map(|(name, step)| format!("0 <= {name} + {step} * {times} <= N"))
        .collect::<Vec<_>>()
        .join(" and ")
}

/// How many steps stay inside.
fn room(direction: &[i64]) -> String {
    let room = |(name, step): (&str, i64)| {
        if step < 0 { format!("{name} // {}", -step) } else { format!("(N - {name}) // {step}") }
    };
    format!("min([{}])", terms(direction).filter(|term| term.1 != 0).map(room).collect::<Vec<_>>().join(", "))
}
