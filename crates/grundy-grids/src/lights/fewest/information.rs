//! Searches by information sets: cells whose presses decide the whole solution.
//!
//! Brouwer and Zimmermann's bound: once every solution with at most t pressed cells in any of m disjoint
//! information sets has been seen, every other has at least m (t + 1) presses.

use grundy_base::{Exhausted, Ticker};

use super::{Pattern, exhaust, exhaustive_cost, keep_lighter};
use crate::linear::Vector;

/// The solutions, seen from one set of cells.
struct Form {
    /// The solution that presses none of the cells.
    base: Vector,
    /// For each of the cells, a quiet pattern that presses it once and none of the others. Where the
    /// cells fall short of an information set, more patterns follow.
    patterns: Vec<Pattern>,
    cells: Vec<usize>,
}

impl Form {
    fn cost(base: &Vector, patterns: &[Pattern]) -> u64 {
        (patterns.len().pow(2) * (base.words().len() / 2 + 4) + base.len()) as u64
    }

    /// Takes the earliest of the candidates that serve.
    fn new(
        base: &Vector,
        patterns: &[Pattern],
        candidates: &[usize],
        ticker: &mut Ticker,
    ) -> Result<Self, Exhausted> {
        let modulus = base.modulus();
        let mut form = Self { base: base.clone(), patterns: patterns.to_vec(), cells: Vec::new() };
        for &cell in candidates {
            let done = form.cells.len();
            if done == patterns.len() {
                break;
            }
            ticker.spend(4 * patterns.len() as u64)?;
            let inverse = |at: usize| Some((at, modulus.inverse(form.patterns[at].vector.get(cell))?));
            let Some((at, inverse)) = (done..patterns.len()).find_map(inverse) else { continue };
            form.patterns.swap(done, at);
            let pivot = form.patterns[done].vector.times(inverse);
            for other in form.patterns.iter_mut().map(|pattern| &mut pattern.vector).chain([&mut form.base]) {
                other.add(&pivot, modulus.negate(other.get(cell)));
            }
            form.patterns[done] = Pattern { vector: pivot, order: modulus.get() };
            form.cells.push(cell);
            ticker.spend((patterns.len() * base.words().len() / 2) as u64)?;
        }
        Ok(form)
    }
}

/// Shows `see` each sum of `start` and multiples of exactly `depth` patterns.
fn combine(
    start: &Vector,
    patterns: &[Pattern],
    depth: usize,
    see: &mut impl FnMut(&Vector) -> Result<(), Exhausted>,
) -> Result<(), Exhausted> {
    if depth == 0 {
        return see(start);
    }
    let mut sum = start.clone();
    for (at, pattern) in patterns.iter().enumerate() {
        for _ in 1..pattern.order {
            sum.add(&pattern.vector, 1);
            combine(&sum, &patterns[at + 1..], depth - 1, see)?;
        }
        sum.clone_from(start);
    }
    Ok(())
}

/// Lightens `best`, and returns whether the bound proves it the lightest within about `effort` steps.
pub(super) fn prove(
    best: &mut Vector,
    patterns: &[Pattern],
    effort: u64,
    ticker: &mut Ticker,
) -> Result<bool, Exhausted> {
    let end = ticker.steps() + effort;
    let words = best.words().len() as u64;
    if Form::cost(best, patterns) > effort / 2 || patterns.is_empty() {
        return Ok(false);
    }
    let mut rng = fastrand::Rng::with_seed(0);
    let mut unused: Vec<_> = (0..best.len()).collect();
    rng.shuffle(&mut unused);
    let mut forms = Vec::new();
    let mut least = best.weight();
    let mut lease = ticker.meter().empty_lease();
    while (forms.len() as u64) < least && ticker.steps() + effort / 2 < end {
        let bytes = lease.bytes() + 8 * words * (patterns.len() as u64 + 1);
        if bytes > 8 * super::MOST_WORDS as u64 || lease.resize(bytes).is_err() {
            break;
        }
        let mut form = Form::new(best, patterns, &unused, ticker)?;
        keep_lighter(best, &mut least, &form.base);
        if form.cells.len() < patterns.len() {
            break;
        }
        form.cells.sort_unstable();
        unused.retain(|cell| form.cells.binary_search(cell).is_err());
        ticker.spend(5 * unused.len() as u64)?;
        forms.push(form);
    }
    let mut bound = forms.len() as u64;
    let mut sums = 1u64;
    for depth in 1..=patterns.len() {
        let choices = (patterns.len() + 1 - depth) * usize::from(best.modulus().get() - 1);
        sums = sums.saturating_mul(choices as u64) / depth as u64;
        for form in &forms {
            if least <= bound || sums.saturating_mul(words + 8) > end.saturating_sub(ticker.steps()) {
                return Ok(least <= bound);
            }
            combine(&form.base, &form.patterns, depth, &mut |sum| {
                keep_lighter(best, &mut least, sum);
                ticker.spend(words + 8)
            })?;
            bound += 1;
        }
    }
    Ok(least <= bound)
}

/// Lightens `best` for about `effort` steps, by a local search with restarts. Each round tries every sum of
/// a few quiet patterns that disturb little of what is unpressed.
pub(super) fn improve(
    best: &mut Vector,
    patterns: &[Pattern],
    effort: u64,
    ticker: &mut Ticker,
) -> Result<(), Exhausted> {
    const PATIENCE: usize = 30;
    let end = ticker.steps() + effort;
    let mut rng = fastrand::Rng::with_seed(0);
    let mut patterns = patterns.to_vec();
    let mut now = best.clone();
    let mut least = best.weight();
    let mut idle = 0;
    while ticker.steps() < end {
        let before = now.weight();
        rng.shuffle(&mut patterns);
        let taken = (1..=patterns.len())
            .rfind(|&count| Form::cost(&now, &patterns[..count]) < effort / 32)
            .unwrap_or(1);
        let cells = std::iter::repeat_with(|| rng.usize(..now.len())).take(8 * taken);
        let unpressed: Vec<_> = cells.filter(|&cell| now.get(cell) == 0).collect();
        let mut near = Form::new(&now, &patterns[..taken], &unpressed, ticker)?.patterns;
        near.sort_by_cached_key(|pattern| pattern.vector.weight());
        for pattern in &near {
            exhaust(&mut now, std::slice::from_ref(pattern), ticker)?;
        }
        let affordable = |&count: &usize| exhaustive_cost(&now, &near[..count]) <= 1 << 18;
        let few = (1..=near.len().min(20)).rfind(affordable).unwrap_or(0);
        exhaust(&mut now, &near[..few], ticker)?;
        keep_lighter(best, &mut least, &now);
        idle = if now.weight() < before { 0 } else { idle + 1 };
        if idle == PATIENCE {
            idle = 0;
            near.iter().for_each(|pattern| now.add(&pattern.vector, rng.u8(..pattern.order)));
        }
    }
    Ok(())
}
