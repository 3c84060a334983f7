//! A number for each position, and the position of each number.
//!
//! A lookup reads a slot and then a record, and both are far from the cache. So the table is open, which lets a
//! caller with several codes fetch all their slots, then all their records, and only then compare.

use std::hash::BuildHasher;

use grundy_base::{Exhausted, Lease, Meter, Pages, prefetch};
use grundy_core::numbered::Id;
use hashbrown::DefaultHashBuilder;

const ID: usize = size_of::<Id>();
/// The low bits of a slot hold the place of a code among the records, which is never 0. The others are of its hash.
const PLACE: u64 = (1 << 40) - 1;
const FIRST_SLOTS: usize = 512;

/// The hash of a code.
#[derive(Clone, Copy)]
pub(super) struct Hash(u64);

/// Numbers [codes](grundy_lang::position::code), none of which starts with another.
pub(super) struct Interner {
    /// Each number, and then its code. A lookup then finds both in one place.
    records: Vec<u8>,
    /// Where each record starts, and where the next will.
    starts: Vec<usize>,
    /// A power of two of them, at most five in eight in use, probed in order.
    slots: Pages<u64>,
    hasher: DefaultHashBuilder,
    meter: Meter,
    lease: Lease,
}

impl Interner {
    pub fn new(meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            records: Vec::new(),
            starts: vec![0],
            slots: Pages::zeroed(FIRST_SLOTS, meter)?,
            hasher: DefaultHashBuilder::default(),
            meter: meter.clone(),
            lease: meter.empty_lease(),
        })
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn code(&self, id: Id) -> &[u8] {
        &self.records[self.starts[id as usize] + ID..self.starts[id as usize + 1]]
    }

    /// The hash of a code. It also starts to fetch the first slot.
    #[inline(always)]
    pub fn hash(&self, code: &[u8]) -> Hash {
        let hash = Hash(self.hasher.hash_one(code));
        prefetch(self.slots.as_ptr().wrapping_add(self.home(hash)));
        hash
    }

    /// Starts to fetch the record that a lookup will most likely compare.
    #[inline(always)]
    pub fn expect(&self, hash: Hash) {
        let place = self.slots[self.next_candidate(hash, self.home(hash))] & PLACE;
        prefetch(self.records.as_ptr().wrapping_add(place as usize).wrapping_sub(ID));
        prefetch(self.records.as_ptr().wrapping_add(place as usize + 32));
    }

    #[inline(always)]
    fn home(&self, Hash(hash): Hash) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// The first slot from `index` on that is empty, or has these bits of a hash.
    #[inline(always)]
    fn next_candidate(&self, Hash(hash): Hash, mut index: usize) -> usize {
        let slots = &*self.slots;
        loop {
            index &= slots.len() - 1;
            if slots[index] == 0 || slots[index] ^ hash <= PLACE {
                return index;
            }
            index += 1;
        }
    }

    pub fn id(&mut self, code: &[u8]) -> Result<Id, Exhausted> {
        self.id_of_hashed(code, self.hash(code))
    }

    #[inline(always)]
    pub fn id_of_hashed(&mut self, code: &[u8], hash: Hash) -> Result<Id, Exhausted> {
        let mut index = self.home(hash);
        loop {
            index = self.next_candidate(hash, index);
            let place = (self.slots[index] & PLACE) as usize;
            if place == 0 {
                return self.add(code, hash, index);
            }
            if let Some((id, found)) = self.records[place - ID..].split_first_chunk()
                && found.starts_with(code)
            {
                return Ok(Id::from_ne_bytes(*id));
            }
            index += 1;
        }
    }

    /// Numbers a new code, whose slot is at `index`.
    #[inline(never)]
    fn add(&mut self, code: &[u8], hash: Hash, index: usize) -> Result<Id, Exhausted> {
        let place = (self.records.len() + ID) as u64;
        // The solvers keep the largest number for themselves.
        if self.len() >= Id::MAX as usize || place > PLACE {
            return Err(self.meter.out_of_memory(u64::MAX));
        }
        let id = self.len() as Id;
        self.lease.reserve(&mut self.records, ID + code.len())?;
        self.lease.reserve(&mut self.starts, 1)?;
        self.slots[index] = hash.0 & !PLACE | place;
        self.records.extend_from_slice(&id.to_ne_bytes());
        self.records.extend_from_slice(code);
        self.starts.push(self.records.len());
        if 8 * self.len() > 5 * self.slots.len() {
            self.grow()?;
        }
        Ok(id)
    }

    /// A table made anew from the records reads them in order, and needs no room beside the old one.
    #[cold]
    fn grow(&mut self) -> Result<(), Exhausted> {
        const BATCH: usize = 32;
        let count = 2 * self.slots.len();
        self.slots = Pages::zeroed(1, &self.meter)?;
        self.slots = Pages::zeroed(count, &self.meter)?;
        let mut hashes = Vec::with_capacity(BATCH);
        for first in (0..self.len()).step_by(BATCH) {
            if first % (1 << 16) == 0 {
                self.meter.check()?;
            }
            hashes.extend((first..self.len().min(first + BATCH)).map(|id| self.hash(self.code(id as Id))));
            for (id, hash) in (first..).zip(hashes.drain(..)) {
                let mut index = self.home(hash);
                while self.slots[index] != 0 {
                    index = (index + 1) % count;
                }
                self.slots[index] = hash.0 & !PLACE | (self.starts[id] + ID) as u64;
            }
        }
        Ok(())
    }
}
