//! The values of a table, stored small.

use grundy_base::{Exhausted, Lease};

/// Numbers in as few bytes each as the largest needs, least byte first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed {
    width: usize,
    bytes: Vec<u8>,
}

impl Packed {
    pub fn with_room(count: u64, width: usize, lease: &mut Lease) -> Result<Self, Exhausted> {
        let mut bytes = Vec::new();
        lease.reserve(&mut bytes, (count as usize).saturating_mul(width))?;
        Ok(Self { width, bytes })
    }

    pub fn from_raw(bytes: Vec<u8>, width: usize) -> Option<Self> {
        matches!(width, 1 | 2 | 4 | 8).then_some(Self { width, bytes })
    }

    pub fn raw(&self) -> (&[u8], usize) {
        (&self.bytes, self.width)
    }

    pub fn iter(&self) -> Unpacked<'_> {
        Unpacked(self.bytes.chunks_exact(self.width))
    }

    #[inline]
    pub fn push(&mut self, value: u64, count: u64, lease: &mut Lease) -> Result<(), Exhausted> {
        while self.width < 8 && value >> (8 * self.width) != 0 {
            let mut wider = Self::with_room(count, 2 * self.width, lease)?;
            self.iter().try_for_each(|value| wider.push(value, count, lease))?;
            lease.resize(lease.bytes() - std::mem::replace(self, wider).bytes.capacity() as u64)?;
        }
        match self.width {
            1 => self.bytes.push(value as u8),
            2 => self.bytes.extend_from_slice(&(value as u16).to_le_bytes()),
            width => self.bytes.extend_from_slice(&value.to_le_bytes()[..width]),
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(crate) struct Unpacked<'a>(std::slice::ChunksExact<'a, u8>);

impl Iterator for Unpacked<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        self.0.next().map(unpack)
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        self.0.nth(skipped).map(unpack)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Unpacked<'_> {}

fn unpack(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}
