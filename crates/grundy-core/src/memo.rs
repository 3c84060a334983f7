//! What a search remembers: a dense table for the positions that have an index, a hash map for the rest.

use std::hash::Hash;

use grundy_base::{Exhausted, Lease, Meter};
use hashbrown::HashMap;

use crate::{Indexing, Nimber, Store};

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Nothing.
    Unknown,
    /// The search is working on its options.
    Open,
    /// Its number.
    Value(u64),
}

impl Entry {
    /// The entry of a code: 0 is unknown, `open` is open, and any other is a value plus one.
    #[inline(always)]
    pub(crate) fn decode(code: u64, open: u64) -> Self {
        match code.wrapping_sub(1) {
            value if value < open - 1 => Self::Value(value),
            u64::MAX => Self::Unknown,
            _ => Self::Open,
        }
    }

    #[inline]
    pub(crate) fn encode(self, open: u64) -> u64 {
        match self {
            Self::Unknown => 0,
            Self::Open => open,
            Self::Value(value) => value + 1,
        }
    }
}

/// The entries of all positions.
#[derive(Debug)]
pub struct Memo<P, I> {
    dense: Option<(I, Store)>,
    hashed: HashMap<P, u64>,
    lease: Lease,
}

impl<P: Clone + Eq + Hash, I: Indexing<P>> Memo<P, I> {
    /// A memo that hashes every position.
    pub fn new(meter: &Meter) -> Self {
        Self { dense: None, hashed: HashMap::new(), lease: meter.empty_lease() }
    }

    /// Starts to fetch the entry of a position that will soon be looked up.
    #[inline(always)]
    pub fn prefetch(&self, position: &P) {
        if let Some((indexing, store)) = &self.dense
            && let Some(index) = indexing.index(position)
        {
            store.prefetch(index);
        }
    }

    /// Looks a position up.
    #[inline(always)]
    pub fn get(&self, position: &P) -> Entry {
        if let Some((indexing, store)) = &self.dense
            && let Some(index) = indexing.index(position)
        {
            return store.get(index);
        }
        self.get_hashed(position)
    }

    #[inline(never)]
    fn get_hashed(&self, position: &P) -> Entry {
        self.hashed.get(position).map_or(Entry::Unknown, |&code| Entry::decode(code, u64::MAX))
    }

    /// The value of the sum of `parts`, if all of them are solved.
    pub fn sum(&self, parts: &[P]) -> Option<Nimber> {
        let mut sum = Nimber::ZERO;
        for part in parts {
            let Entry::Value(value) = self.get(part) else { return None };
            sum += Nimber(value);
        }
        Some(sum)
    }

    /// Records an entry.
    #[inline]
    pub fn set(&mut self, position: &P, entry: Entry) -> Result<(), Exhausted> {
        if let Some((indexing, store)) = &mut self.dense
            && let Some(index) = indexing.index(position)
        {
            return store.set(index, entry);
        }
        self.lease.reserve_entry(&mut self.hashed)?;
        self.hashed.insert(position.clone(), entry.encode(u64::MAX));
        Ok(())
    }

    /// Moves the hashed positions that `indexing` covers into `store`, and keeps them there from now
    /// on. The entries of an earlier table are forgotten, so no position in it may be open.
    pub fn make_dense(&mut self, indexing: I, store: Store) -> Result<(), Exhausted> {
        self.dense = Some((indexing, store));
        let old = self.lease.bytes();
        for (position, code) in std::mem::take(&mut self.hashed) {
            self.set(&position, Entry::decode(code, u64::MAX))?;
        }
        self.lease.resize(self.lease.bytes() - old)
    }

    /// The dense table, if there is one.
    pub fn dense(&mut self) -> Option<(&I, &mut Store)> {
        self.dense.as_mut().map(|(indexing, store)| (&*indexing, store))
    }

    /// The numbering of the dense table, and the table to read, if there is one.
    pub fn table(&self) -> Option<&(I, Store)> {
        self.dense.as_ref()
    }

    /// The hashed positions that have a value, in no particular order.
    pub fn hashed(&self) -> impl Iterator<Item = &P> {
        let solved = |code| matches!(Entry::decode(code, u64::MAX), Entry::Value(_));
        self.hashed.iter().filter(move |&(_, &code)| solved(code)).map(|(position, _)| position)
    }

    /// The bytes that the hash map holds.
    pub fn hashed_bytes(&self) -> u64 {
        self.lease.bytes()
    }
}
