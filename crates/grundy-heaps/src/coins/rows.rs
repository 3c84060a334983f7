//! The classic games on one row, with their values as Winning Ways gives them (chapter 14).

use grundy_core::{Flow, Stop};

use super::{CoinGame, Runs, all_ones, runs};
use crate::HeapGame;
use crate::octal::Sequence;

type Visit<'a> = &'a mut dyn FnMut(Runs) -> Flow;

/// Turn the head and one coin before it. That is Nim.
#[derive(Clone, Copy, Debug)]
pub struct Turtles {
    /// Whether the head may be turned alone, as in Turning Turtles. In Twins it may not.
    pub alone: bool,
}

impl CoinGame for Turtles {
    fn value(&mut self, head: u64) -> Result<u64, Stop> {
        Ok(head + u64::from(self.alone))
    }

    fn moves_to(&mut self, head: u64, target: u64, visit: Visit) -> Flow {
        if target >= self.value(head)? {
            return Ok(());
        }
        // Turning the head alone leaves the value 0, and no other coin.
        let other = target.checked_sub(self.alone.into());
        visit(runs(other.into_iter().chain([head])))
    }

    fn largest_option(&mut self, head: u64) -> Result<u64, Stop> {
        self.value(head)
    }
}

/// Turn the head and up to two coins before it. The values are the odious numbers in order.
#[derive(Clone, Copy, Debug)]
pub struct MockTurtles;

/// The number at this place among those with an odd number of ones.
pub(super) fn odious(place: u64) -> u64 {
    2 * place + u64::from(place.count_ones().is_multiple_of(2))
}

impl CoinGame for MockTurtles {
    fn value(&mut self, head: u64) -> Result<u64, Stop> {
        Ok(odious(head))
    }

    fn moves_to(&mut self, head: u64, target: u64, visit: Visit) -> Flow {
        // A value is its coin followed by a parity bit.
        let coins = target / 2;
        let is_odious = target.count_ones() % 2 == 1;
        match coins.checked_ilog2() {
            _ if is_odious && coins < head => visit(runs([coins, head])),
            _ if is_odious => Ok(()),
            None => visit(runs([head])),
            Some(top) => {
                let larger = std::iter::successors(Some(1u64 << top), |coin| Some((coin + 1) | 1 << top));
                larger
                    .take_while(|&coin| coin < head)
                    .try_for_each(|coin| visit(runs([coin ^ coins, coin, head])))
            }
        }
    }

    fn largest_option(&mut self, head: u64) -> Result<u64, Stop> {
        Ok(all_ones(odious(head)))
    }
}

/// Turn a run of consecutive coins that ends at the head. The value is the lowest set bit of the head's
/// place, counted from 1, but no more than the longest run.
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    /// The most coins in a run, at least 1.
    pub longest: u64,
}

impl CoinGame for Ruler {
    fn value(&mut self, head: u64) -> Result<u64, Stop> {
        Ok(1 << (head + 1).trailing_zeros().min(self.longest.ilog2()))
    }

    fn moves_to(&mut self, head: u64, target: u64, visit: Visit) -> Flow {
        // The values of the first m coins add up to the Gray code of m, within the bits that they have.
        let bits = all_ones(self.longest);
        let before_first = target ^ (head & bits) ^ ((head & bits) >> 1);
        let first = (0..6).fold(before_first, |number, level| number ^ number >> (1 << level));
        let others = head.wrapping_sub(first) & bits;
        if target <= bits && others < self.longest && others <= head {
            visit(vec![[head - others, head]])
        } else {
            Ok(())
        }
    }

    fn largest_option(&mut self, head: u64) -> Result<u64, Stop> {
        Ok(all_ones(self.longest.min(head)))
    }
}

/// Turn four coins that lie symmetrically, the first coin and the head among them. That is Grundy's game.
#[derive(Debug)]
pub struct Grunt(pub Sequence);

impl CoinGame for Grunt {
    fn value(&mut self, head: u64) -> Result<u64, Stop> {
        self.0.value(head)
    }

    fn moves_to(&mut self, head: u64, target: u64, visit: Visit) -> Flow {
        self.0.moves_to(head, target, &mut |pair| visit(runs(pair.iter().copied().chain([0, head]))))
    }

    fn largest_option(&mut self, head: u64) -> Result<u64, Stop> {
        self.0.reach(head)?;
        Ok(all_ones((0..head).fold(0, |all, coin| all | self.0.known(coin))))
    }
}
