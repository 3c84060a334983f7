//! The fewest presses: the lightest sum of one solution and a quiet pattern. This is the decoding of a
//! linear code, so no method is fast on every board.

mod information;
mod transform;

use grundy_base::{Exhausted, Lease, Limit, Ticker};

use crate::linear::{Generator, Modulus, Vector};

type Pattern = Generator<Vector>;

/// The most steps to spend on trying every solution: enough for a nullity of 36 modulo 2.
const EXHAUSTIVE: u64 = 1 << 35;
/// The most steps to spend on a shorter proof, and on improving what cannot be proved.
const HOPEFUL: u64 = 1 << 31;
/// The most words of quiet patterns to hold.
const MOST_WORDS: usize = 1 << 24;

/// The quiet patterns of a board.
pub(super) struct Quiet {
    patterns: Vec<Pattern>,
    /// Whether they generate all.
    whole: bool,
    _lease: Lease,
}

/// Whether the fewest presses were proved. When time runs out they were not, but there is a solution.
pub(super) fn unless_late(proved: Result<bool, Exhausted>) -> Result<bool, Exhausted> {
    match proved {
        Err(Exhausted { limit: Limit::Time(_), .. }) => Ok(false),
        other => other,
    }
}

impl Quiet {
    /// Takes what it can hold of `count` patterns.
    pub fn new(
        modulus: Modulus,
        cells: usize,
        count: usize,
        patterns: impl Iterator<Item = Result<Pattern, Exhausted>>,
        ticker: &mut Ticker,
    ) -> Result<Self, Exhausted> {
        let words = Vector::words_for(modulus, cells);
        let held = count.min((MOST_WORDS / words).max(if modulus.is_two() { 36 } else { 8 }));
        // A search copies them once.
        let lease = ticker.meter().lease(16 * (held * words) as u64)?;
        let patterns = patterns.take(held).map(|pattern| ticker.spend(cells as u64).and(pattern));
        Ok(Self { patterns: patterns.collect::<Result<_, _>>()?, whole: held == count, _lease: lease })
    }

    /// Makes `best` as light as it can, even if it fails. Returns whether no solution is lighter.
    pub fn lighten(&self, best: &mut Vector, ticker: &mut Ticker) -> Result<bool, Exhausted> {
        let cost = if self.whole { exhaustive_cost(best, &self.patterns) } else { u64::MAX };
        if self.whole && information::prove(best, &self.patterns, HOPEFUL.min(cost / 16), ticker)? {
            return Ok(true);
        }
        if cost <= EXHAUSTIVE {
            ticker.meter().restart_count(Some(solutions(&self.patterns)));
            exhaust(best, &self.patterns, ticker)?;
        } else {
            ticker.meter().restart_count(None);
            information::improve(best, &self.patterns, HOPEFUL, ticker)?;
        }
        Ok(cost <= EXHAUSTIVE || best.weight() <= 1)
    }

    /// No board needs more presses than the mean over its solutions, and this bounds that mean.
    pub fn most_needed(&self, modulus: Modulus, cells: usize, ticker: &mut Ticker) -> Result<u64, Exhausted> {
        let twice_mean = |cell| {
            // The presses of a cell run evenly through one residue class.
            let divides = |step: &u8| {
                modulus.get().is_multiple_of(*step)
                    && self.patterns.iter().all(|p| p.vector.get(cell) % step == 0)
            };
            u64::from(modulus.get() + (1..=modulus.get()).rfind(divides).unwrap_or(1) - 2)
        };
        let mut total = 0;
        for cell in 0..cells {
            ticker.spend(10)?;
            total += twice_mean(cell);
        }
        Ok(total / 2)
    }
}

fn solutions(patterns: &[Pattern]) -> u64 {
    patterns.iter().fold(1, |count, pattern| count.saturating_mul(pattern.order.into()))
}

fn suits_transform(best: &Vector, patterns: &[Pattern]) -> bool {
    best.modulus().is_two() && patterns.len() >= 10
}

/// About the steps that [`exhaust`] takes.
fn exhaustive_cost(best: &Vector, patterns: &[Pattern]) -> u64 {
    if suits_transform(best, patterns) {
        (solutions(patterns) / 2).max(50 * best.len() as u64)
    } else {
        solutions(patterns).saturating_mul(best.words().len() as u64 + 8)
    }
}

/// Tries every sum of `best` and the patterns.
fn exhaust(best: &mut Vector, patterns: &[Pattern], ticker: &mut Ticker) -> Result<(), Exhausted> {
    if suits_transform(best, patterns) {
        return transform::exhaust(best, patterns, ticker);
    }
    // A Gray code: each step adds one pattern, and the last changes fastest.
    let mut now = best.clone();
    let mut least = best.weight();
    let mut turns = vec![1; patterns.len()];
    while let Some(at) = turns.iter().zip(patterns).rposition(|(&turn, pattern)| turn < pattern.order) {
        turns[at] += 1;
        turns[at + 1..].fill(1);
        now.add(&patterns[at].vector, 1);
        keep_lighter(best, &mut least, &now);
        ticker.advance(1);
        ticker.spend(now.words().len() as u64 + 8)?;
    }
    Ok(())
}

/// `least` is the weight of `best`.
fn keep_lighter(best: &mut Vector, least: &mut u64, other: &Vector) {
    let weight = other.weight();
    if weight < *least {
        *least = weight;
        best.clone_from(other);
    }
}
