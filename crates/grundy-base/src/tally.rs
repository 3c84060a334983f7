//! What the reading of one file has spent.

use std::hash::Hash;

use hashbrown::HashMap;

use crate::{Budget, Exhausted, Lease, Meter, Ticker};

/// The time and memory that a reader has taken from its budget. The memory is given back on drop.
#[derive(Debug)]
pub struct Tally {
    ticker: Ticker,
    lease: Lease,
}

impl Tally {
    /// About the steps that it takes to make sense of a byte, or to store an item.
    const STEPS: u64 = 16;

    /// Starts the clock, with nothing held.
    pub fn start(budget: &Budget) -> Self {
        let meter = Meter::counting("result", budget);
        Self { ticker: Ticker::new(&meter), lease: meter.empty_lease() }
    }

    /// For work that counts its own steps.
    pub fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    /// Counts the time to look through a piece of text.
    #[inline]
    pub fn scan(&mut self, text: &str) -> Result<(), Exhausted> {
        self.ticker.spend(Self::STEPS * (text.len() as u64 + 1))
    }

    /// Counts memory that is about to be allocated.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Exhausted> {
        self.lease.resize(self.lease.bytes().saturating_add(bytes as u64))
    }

    /// Makes room for `extra` more items.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, extra: usize) -> Result<(), Exhausted> {
        self.ticker.spend(Self::STEPS)?;
        self.lease.reserve(items, extra)
    }

    /// Appends an item.
    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Exhausted> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    /// Makes room for one more entry.
    #[inline]
    pub fn reserve_entry<K: Eq + Hash, V>(&mut self, map: &mut HashMap<K, V>) -> Result<(), Exhausted> {
        self.ticker.spend(Self::STEPS)?;
        self.lease.reserve_entry(map)
    }
}
