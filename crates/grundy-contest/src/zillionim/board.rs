//! The coins that are left.

use grundy_base::Error;
use grundy_base::number::LARGEST;

/// A position of Zillionim. The default is the contest's start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coins {
    count: u64,
    take: u64,
    /// The first coin and the length of each row that has room for a move, in order.
    rows: Vec<(u64, u64)>,
}

impl Default for Coins {
    fn default() -> Self {
        Self { count: 10u64.pow(12), take: 10u64.pow(10), rows: vec![(1, 10u64.pow(12))] }
    }
}

impl Coins {
    const MOST_MOVES: u64 = 250;

    /// The coins 1 to `count`, of which a move takes `take`. A game has from 1 to 250 moves at most.
    ///
    /// # Errors
    ///
    /// If the game would have no move, or too many.
    pub fn new(count: u64, take: u64) -> Result<Self, Error> {
        if count > LARGEST
            || count.checked_div(take).is_none_or(|moves| !(1..=Self::MOST_MOVES).contains(&moves))
        {
            let help = format!("the coins must be enough for 1 to {} moves", Self::MOST_MOVES);
            return Err(Error::invalid(format!("cannot play with {count} coins and moves of {take}"), help));
        }
        Ok(Self { count, take, rows: vec![(1, count)] })
    }

    /// The number of coins at the start.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The number of coins that a move takes.
    pub fn take(&self) -> u64 {
        self.take
    }

    /// The first coin and the length of each row that has room for a move.
    pub fn rows(&self) -> impl Iterator<Item = (u64, u64)> + Clone {
        self.rows.iter().copied()
    }

    /// The number of legal moves.
    pub fn moves(&self) -> u64 {
        self.rows().map(|(_, length)| length - self.take + 1).sum()
    }

    /// The first coin of the legal move at this place in their order.
    pub fn nth_move(&self, mut place: u64) -> Option<u64> {
        self.rows().find_map(|(first, length)| match place.checked_sub(length - self.take + 1) {
            Some(later) => {
                place = later;
                None
            }
            None => Some(first + place),
        })
    }

    /// Takes the coins from `coin` on.
    ///
    /// # Errors
    ///
    /// If those coins are not all there.
    pub fn play(&mut self, coin: u64) -> Result<(), Error> {
        let Some(at) =
            self.rows().position(|(first, length)| (first..=first + length - self.take).contains(&coin))
        else {
            let text = format!("the {} coins from {coin} on are not all there", self.take);
            return Err(Error::invalid(
                text,
                "a move is the first of the consecutive coins that it takes, from 1",
            ));
        };
        let (first, length) = self.rows[at];
        let pieces = [(first, coin - first), (coin + self.take, first + length - coin - self.take)];
        self.rows.splice(at..=at, pieces.into_iter().filter(|&(_, length)| length >= self.take));
        Ok(())
    }
}
