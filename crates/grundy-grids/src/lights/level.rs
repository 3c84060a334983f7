//! Levels that need an exact number of presses.
//!
//! Any part of a lightest solution is the lightest solution of its own board, or the whole could be
//! lightened. So it is enough to reach a lightest solution with at least the presses that are wanted.

use grundy_base::number::grouped;
use grundy_base::{Error, Exhausted, Meter, Ticker};
use serde::Serialize;

use super::Lights;
use super::dense::Dense;
use crate::linear::Vector;
use crate::{Board, Size};

/// A board, and a solution with the fewest presses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The lights.
    pub board: Board,
    /// How often to press each cell.
    pub presses: Board,
    /// The number of presses. It is below what was asked for if no such level was found.
    pub count: u64,
}

/// The steps after which the search ends.
const EFFORT: u64 = 1 << 32;
/// A round costs at least this many steps.
const ROUND: u64 = 20_000;

impl Lights {
    /// Makes a level whose fewest presses are `count`, or else the hardest that it found. The same seed
    /// gives the same level.
    ///
    /// # Errors
    ///
    /// If the variant or the size allows no levels. [`Error::Exhausted`] if the budget runs out.
    pub fn level(&self, size: Size, count: u64, seed: u64) -> Result<Level, Error> {
        let modulus = self.digits()?;
        let ticker = &mut self.ticker();
        if self.walk {
            return Err(Error::invalid("levels for a walk are not made", "make an ordinary level"));
        }
        let dense = Dense::board(self, modulus, size, ticker)?;
        let cells = size.cells() as usize;
        let quiet = dense.quiet(ticker)?;
        let most = quiet.most_needed(modulus, cells, ticker)?;
        if count > most {
            let text = format!("no {size} board needs {} presses", grouped(count));
            return Err(Error::invalid(
                text,
                format!("each that can be solved takes {} or fewer", grouped(most)),
            ));
        }
        let mut rng = fastrand::Rng::with_seed(seed);
        let _boards = ticker.meter().lease(4 * cells as u64)?;
        let mut hardest = vec![0; cells];
        let mut now = vec![0; cells];
        let weight = |presses: &[u8]| presses.iter().map(|&times| u64::from(times)).sum::<u64>();
        let mut rounds = 0;
        let mut wanted = count;
        while weight(&hardest) < count && (ticker.steps() < EFFORT || rounds < 8) {
            rounds += 1;
            ticker.spend(ROUND + 20 * cells as u64)?;
            // Letting go of a few presses leads out of a dead end.
            let kept = weight(&now).saturating_sub(rng.u64(..4));
            let fewer = resized(now, kept, modulus.get(), &mut rng, ticker.meter())?;
            let mut presses = resized(fewer, wanted, modulus.get(), &mut rng, ticker.meter())?;
            let mut lightest = Vector::new(modulus, &presses);
            let proved = quiet.lighten(&mut lightest, ticker)?;
            if !proved {
                let text = format!("cannot prove that a {size} level needs {} presses", grouped(count));
                let help =
                    format!("its quiet patterns have {} generators; ask for fewer presses", dense.freedom());
                return Err(Error::invalid(text, help));
            }
            if lightest.weight() < wanted {
                presses = lightest.all_digits();
            }
            now = presses;
            if weight(&now) > weight(&hardest) {
                hardest.clone_from(&now);
            }
            wanted = if rounds % 2 == 0 { count } else { count.min(weight(&now) + 1) };
        }
        let cols = size.cols() as usize;
        let board = Board::of(cols, dense.darkened_by(&hardest));
        Ok(Level { board, count: weight(&hardest), presses: Board::of(cols, hardest) })
    }
}

/// Adds or removes presses at random until there are `count`.
fn resized(
    mut presses: Vec<u8>,
    count: u64,
    modulus: u8,
    rng: &mut fastrand::Rng,
    meter: &Meter,
) -> Result<Vec<u8>, Exhausted> {
    // A round has counted these steps already, so this count only watches the clock.
    let mut watch = Ticker::new(meter);
    let mut weight: u64 = presses.iter().map(|&times| u64::from(times)).sum();
    while weight != count {
        watch.spend(10)?;
        let at = rng.usize(..presses.len());
        match &mut presses[at] {
            times if weight < count && *times + 1 < modulus => (*times, weight) = (*times + 1, weight + 1),
            times if weight > count && *times > 0 => (*times, weight) = (*times - 1, weight - 1),
            _ => {}
        }
    }
    Ok(presses)
}
