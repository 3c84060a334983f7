//! Winning moves in a sum, by the Sprague-Grundy theorem: a move wins exactly when it changes the
//! value of its part by the value of the whole.

use std::hash::Hash;

use grundy_base::{Lease, Meter};
use hashbrown::HashSet;

use crate::{Flow, Move, Nimber, Solution, Stop, Winner};

/// A method that knows the values of a game's positions.
pub trait Valued<P> {
    /// Why the method may fail.
    type Error;

    /// The Grundy value of a position.
    fn value(&mut self, position: &P) -> Result<Nimber, Self::Error>;

    /// Calls `visit` with each option of `position` whose value is `target`, until it returns
    /// [`Stop::Enough`]. [`value`](Self::value) has been called for the position.
    fn options_of_value(
        &mut self,
        position: &P,
        target: Nimber,
        visit: &mut dyn FnMut(&[P]) -> Flow,
    ) -> Result<(), Self::Error>;
}

/// Solves the sum of `parts` under normal play, with at most `limit` winning moves.
pub fn solve_sum<P: Clone + Eq + Hash, V: Valued<P> + ?Sized>(
    method: &mut V,
    parts: &[P],
    limit: usize,
    meter: &Meter,
) -> Result<Solution<P>, V::Error> {
    let values = parts.iter().map(|part| method.value(part)).collect::<Result<Vec<_>, _>>()?;
    let total: Nimber = values.iter().copied().sum();
    let mut found = WinningMoves::new(limit, meter);
    for (part, (position, &value)) in parts.iter().zip(&values).enumerate() {
        if !total.is_zero() && !found.is_full() {
            method.options_of_value(position, value + total, &mut |to| found.add(part, to))?;
        }
    }
    let winner = Winner::of(!total.is_zero());
    Ok(Solution { value: Some(total), values, ..found.into_solution(winner) })
}

/// Collects distinct moves, up to a limit.
#[derive(Debug)]
pub struct WinningMoves<P> {
    moves: Vec<Move<P>>,
    seen: HashSet<Move<P>>,
    limit: usize,
    truncated: bool,
    lease: Lease,
}

impl<P: Clone + Eq + Hash> WinningMoves<P> {
    /// Room for `limit` moves.
    pub fn new(limit: usize, meter: &Meter) -> Self {
        Self { moves: Vec::new(), seen: HashSet::new(), limit, truncated: false, lease: meter.empty_lease() }
    }

    /// Whether a move has been turned away.
    pub fn is_full(&self) -> bool {
        self.truncated
    }

    /// Adds a move unless it is there already. Returns [`Stop::Enough`] if there is no room for it.
    pub fn add(&mut self, part: usize, to: &[P]) -> Flow {
        let found = Move::new(part, to.to_vec());
        if self.seen.contains(&found) {
            return Ok(());
        }
        if self.moves.len() == self.limit {
            self.truncated = true;
            return Err(Stop::Enough);
        }
        // Two copies, in containers that may be half empty.
        let bytes = 4 * (size_of::<Move<P>>() + size_of_val(to));
        self.lease.resize(self.lease.bytes() + bytes as u64)?;
        self.seen.insert(found.clone());
        self.moves.push(found);
        Ok(())
    }

    /// The moves, in the order in which they were added.
    pub fn into_moves(self) -> Vec<Move<P>> {
        self.moves
    }

    /// A solution with these moves and no values.
    pub fn into_solution(self, winner: Winner) -> Solution<P> {
        Solution { winner, value: None, values: Vec::new(), moves: self.moves, truncated: self.truncated }
    }
}
