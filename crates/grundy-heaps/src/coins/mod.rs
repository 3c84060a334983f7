//! Coin-turning games. A move turns a head over, and with it some coins nearer to the start. A position
//! is then the sum of its heads, each taken alone.

mod factors;
mod rows;
mod tartan;
mod turnips;

use grundy_core::{Flow, Stop};
pub use rows::{Grunt, MockTurtles, Ruler, Turtles};
pub use tartan::Tartan;
pub use turnips::Turnips;

/// The coins that a move turns along one axis, the head included, as runs `[first, last]` in order.
pub type Runs = Vec<[u64; 2]>;

/// The runs of some coins. One that is given twice is turned back.
pub fn runs(coins: impl IntoIterator<Item = u64>) -> Runs {
    let mut coins: Vec<u64> = coins.into_iter().collect();
    coins.sort_unstable();
    let turned: Vec<u64> =
        coins.chunk_by(u64::eq).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect();
    turned.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]).collect()
}

/// A game on one row of coins.
pub trait CoinGame {
    /// The Grundy value of a single head.
    fn value(&mut self, head: u64) -> Result<u64, Stop>;

    /// Gives `visit` each move from `head` whose other coins have the value `target`, and passes on its
    /// [`Stop`].
    fn moves_to(&mut self, head: u64, target: u64, visit: &mut dyn FnMut(Runs) -> Flow) -> Flow;

    /// A number that the value of no option of `head` exceeds.
    fn largest_option(&mut self, head: u64) -> Result<u64, Stop>;
}

/// The largest xor of numbers up to `value`.
pub fn all_ones(value: u64) -> u64 {
    u64::MAX.checked_shr(value.leading_zeros()).unwrap_or(0)
}
