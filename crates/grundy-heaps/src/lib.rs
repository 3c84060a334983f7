//! Games of heaps, strips and coins, by the theorems and kernels made for them.
//!
//! This crate is internal and may change in any release. Depend on `grundy` instead.

pub mod coins;
mod nim;
pub mod octal;
mod strip;

use grundy_core::{Flow, Stop};
pub use nim::{Lasker, Nim};
pub use strip::Strip;

/// Receives the heaps that a move leaves.
pub type Leaves<'a> = &'a mut dyn FnMut(&[u64]) -> Flow;

/// A game on one heap, with a method that is faster than search.
pub trait HeapGame {
    /// The Grundy value of a heap.
    fn value(&mut self, heap: u64) -> Result<u64, Stop>;

    /// The value of a heap, if it is in a table that has been computed already.
    fn computed_value(&self, _heap: u64) -> Option<u64> {
        None
    }

    /// Gives `visit` each move from `heap` that leaves the value `target`, smaller heaps first within a
    /// move, and passes on its [`Stop`].
    fn moves_to(&mut self, heap: u64, target: u64, visit: Leaves) -> Flow;

    /// Whether one move leaves these heaps, which are in order and not empty.
    fn allows(&self, heap: u64, leaves: &[u64]) -> bool;

    /// The last rare heap up to `last`, if the values found so far have a sparse space.
    fn last_rare(&self, _last: u64) -> Option<u64> {
        None
    }
}

/// What a move has taken from a heap, if it could have left these.
fn taken(heap: u64, leaves: &[u64]) -> Option<u64> {
    leaves.iter().try_fold(heap, |rest, &left| rest.checked_sub(left))
}
