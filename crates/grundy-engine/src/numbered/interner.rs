//! A number for each position, and the position of each number.

use std::hash::BuildHasher;

use grundy_base::{Exhausted, Lease, Meter};
use grundy_core::numbered::Id;
use hashbrown::{DefaultHashBuilder, HashTable};

const ID: usize = size_of::<Id>();

/// Numbers [codes](grundy_lang::position::code), none of which starts with another.
pub(super) struct Interner {
    /// Each number, and then its code. A lookup then finds both in one place.
    records: Vec<u8>,
    /// Where each record starts, and where the next will.
    starts: Vec<usize>,
    table: HashTable<usize>,
    hasher: DefaultHashBuilder,
    meter: Meter,
    lease: Lease,
    table_lease: Lease,
}

impl Interner {
    pub fn new(meter: &Meter) -> Self {
        Self {
            records: Vec::new(),
            starts: vec![0],
            table: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            meter: meter.clone(),
            lease: meter.empty_lease(),
            table_lease: meter.empty_lease(),
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn code(&self, id: Id) -> &[u8] {
        &self.records[self.starts[id as usize] + ID..self.starts[id as usize + 1]]
    }

    #[inline]
    pub fn id(&mut self, code: &[u8]) -> Result<Id, Exhausted> {
        let hash = self.hasher.hash_one(code);
        match self.table.find(hash, |&start| self.records[start + ID..].starts_with(code)) {
            Some(&start) => Ok(Id::from_ne_bytes(std::array::from_fn(|byte| self.records[start + byte]))),
            None => self.add(code, hash),
        }
    }

    #[cold]
    fn add(&mut self, code: &[u8], hash: u64) -> Result<Id, Exhausted> {
        // The solvers keep the largest number for themselves.
        if self.len() >= Id::MAX as usize {
            return Err(self.meter.out_of_memory(u64::MAX));
        }
        let id = self.len() as Id;
        if self.table.len() == self.table.capacity() {
            self.grow()?;
        }
        self.lease.reserve(&mut self.records, ID + code.len())?;
        self.lease.reserve(&mut self.starts, 1)?;
        self.table.insert_unique(hash, self.records.len(), |_| unreachable!("there is room"));
        self.records.extend(id.to_ne_bytes().iter().chain(code));
        self.starts.push(self.records.len());
        Ok(id)
    }

    /// A table made anew from the records reads them in order, and needs no room beside the old one.
    fn grow(&mut self) -> Result<(), Exhausted> {
        let capacity = (2 * self.len()).max(64);
        self.table_lease.resize(11 * capacity as u64)?;
        self.table = HashTable::new();
        self.table.try_reserve(capacity, |_| 0).map_err(|_| self.meter.out_of_memory(0))?;
        for id in 0..self.len() {
            if id % (1 << 16) == 0 {
                self.meter.check()?;
            }
            let hash = self.hasher.hash_one(self.code(id as Id));
            self.table.insert_unique(hash, self.starts[id], |_| 0);
        }
        Ok(())
    }
}
