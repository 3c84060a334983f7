//! The few positions on which terms are told apart.

use fastrand::Rng;

use super::family::Instance;
use super::pool::Pool;

/// One bit for each point of a sample.
pub(super) type Mask = u128;

pub(super) const POINTS: usize = Mask::BITS as usize;
/// Longer positions would make every term slow. They enter only as counterexamples.
const LONGEST: usize = 12;

/// Places in a pool. Counterexamples take the seats of the others in turn.
pub(super) struct Sample {
    places: [usize; POINTS],
    next_seat: usize,
}

impl Sample {
    /// About half are lost, and each length has its share. The pool must not be empty.
    pub fn new(pool: &Pool) -> Self {
        let mut order: Vec<usize> = (0..pool.solved.len()).collect();
        Rng::with_seed(2).shuffle(&mut order);
        let mut counts = std::collections::HashMap::new();
        let mut ranked: Vec<(bool, usize, usize)> = Vec::new();
        for place in order {
            let (instance, value) = &pool.solved[place];
            let length = instance.entries.len();
            let rank = counts.entry((length, (*value).clamp(-1, 2))).or_insert(0);
            *rank += 1;
            ranked.push((length > LONGEST, *rank, place));
        }
        ranked.sort_by_key(|&(is_long, rank, _)| (is_long, rank));
        Self { places: std::array::from_fn(|seat| ranked[seat % ranked.len()].2), next_seat: POINTS }
    }

    pub fn add(&mut self, place: usize) {
        self.next_seat = self.next_seat.checked_sub(1).unwrap_or(POINTS - 1);
        self.places[self.next_seat] = place;
    }

    pub fn instances(&self, pool: &Pool) -> Vec<Instance> {
        self.places.iter().map(|&place| pool.solved[place].0.clone()).collect()
    }

    pub fn expected(&self, pool: &Pool) -> [i64; POINTS] {
        self.places.map(|place| pool.solved[place].1)
    }
}

/// The points at which something holds.
#[inline]
pub(super) fn mask(holds: impl Fn(usize) -> bool) -> Mask {
    let half = |start: usize| (0..64).fold(0u64, |bits, bit| bits | u64::from(holds(start + bit)) << bit);
    Mask::from(half(0)) | Mask::from(half(64)) << 64
}
