//! A number for each array that is met, and the array of each number.

use grundy_base::{Exhausted, Lease, Meter};
use grundy_core::numbered::Id;
use grundy_core::{Entry, Indexing, Memo, Store};

use crate::layout::{Layout, Order};

/// With fewer positions, a hash map stays in the cache.
const FEWEST_FOR_A_TABLE: usize = 1 << 12;
/// A table may have so many cells for each position.
const MOST_CELLS_A_POSITION: usize = 16;

pub(super) struct Numbering<const N: usize> {
    arity: usize,
    /// The box that is asked about, if one is. Its positions have their indexes for numbers.
    given: Option<Layout>,
    /// The other positions, in the order of their numbers, and the place of each among them.
    met: Vec<[u64; N]>,
    places: Memo<[u64; N], Layout>,
    /// How many of those the table of `places` does not cover.
    hashed: usize,
    lease: Lease,
    meter: Meter,
}

impl<const N: usize> Numbering<N> {
    /// `given` must have fewer cells than there are numbers.
    pub fn new(arity: usize, given: Option<Layout>, meter: &Meter) -> Self {
        let lease = meter.empty_lease();
        Self {
            arity,
            given,
            met: Vec::new(),
            places: Memo::new(meter),
            hashed: 0,
            lease,
            meter: meter.clone(),
        }
    }

    #[inline(always)]
    fn first_met(&self) -> usize {
        self.given.as_ref().map_or(0, |layout| layout.cells)
    }

    pub fn len(&self) -> usize {
        self.first_met() + self.met.len()
    }

    #[inline(always)]
    pub fn id(&mut self, position: &[u64; N]) -> Result<Id, Exhausted> {
        if let Some(index) = self.given.as_ref().and_then(|layout| layout.index(position)) {
            return Ok(index as Id);
        }
        match self.places.get(position) {
            Entry::Value(place) => Ok((self.first_met() + place as usize) as Id),
            Entry::Unknown | Entry::Open => self.add(position),
        }
    }

    #[inline(always)]
    pub fn position(&self, id: Id) -> [u64; N] {
        let Some(layout) = self.given.as_ref().filter(|layout| (id as usize) < layout.cells) else {
            return self.met[id as usize - self.first_met()];
        };
        let mut position = [0; N];
        let mut rest = id;
        for (coordinate, axis) in position.iter_mut().zip(&layout.axes) {
            *coordinate = axis.low + u64::from(rest / axis.stride as Id);
            rest %= axis.stride as Id;
        }
        position
    }

    #[inline(never)]
    fn add(&mut self, position: &[u64; N]) -> Result<Id, Exhausted> {
        let id = self.len();
        if id >= Id::MAX as usize {
            return Err(self.meter.out_of_memory(u64::MAX));
        }
        self.places.set(position, Entry::Value(self.met.len() as u64))?;
        self.lease.reserve(&mut self.met, 1)?;
        self.met.push(*position);
        self.hashed +=
            usize::from(self.places.table().is_none_or(|(layout, _)| layout.index(position).is_none()));
        let count = self.met.len();
        if count >= FEWEST_FOR_A_TABLE && count.is_power_of_two() && 8 * self.hashed >= count {
            self.move_to_a_table()?;
        }
        Ok(id as Id)
    }

    /// Covers the positions so far and a margin around them, if they are dense enough.
    fn move_to_a_table(&mut self) -> Result<(), Exhausted> {
        let with_margin = |axis: usize| {
            let values = || self.met.iter().map(|position| position[axis]);
            let low = values().min().unwrap_or(0);
            let high = values().max().unwrap_or(0);
            let margin = (high - low) / 2;
            (low.saturating_sub(margin), high.saturating_add(margin))
        };
        let ranges: Vec<_> = (0..self.arity).map(with_margin).collect();
        let is_dense = |layout: &Layout| layout.cells <= MOST_CELLS_A_POSITION * self.met.len();
        let Some(layout) = Layout::new(&ranges, &Order::rising(self.arity)).filter(is_dense) else {
            return Ok(());
        };
        if 8 * layout.cells as u64 > self.meter.room() / 2 {
            return Ok(());
        }
        let mut store = Store::new(layout.cells, &self.meter)?;
        store.raise_bound(2 * self.met.len())?;
        self.places = Memo::new(&self.meter);
        self.places.make_dense(layout, store)?;
        self.hashed = 0;
        (0..).zip(&self.met).try_for_each(|(place, position)| self.places.set(position, Entry::Value(place)))
    }
}
