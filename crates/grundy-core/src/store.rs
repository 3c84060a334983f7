//! The dense table: one cell for each position, as narrow as the values allow.
//!
//! A cell holds 0 while its value is unknown, so a fresh table needs no filling. Otherwise it holds
//! the value plus one, or its largest number while a search has the position open.

use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use grundy_base::{Exhausted, Meter, Pages};

use crate::Entry;

/// The size of a cell. The discriminant is its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    /// Values below 254.
    One = 1,
    /// Values below 65,534.
    Two = 2,
    /// Values below 2^32 - 2.
    Four = 4,
    /// Values below 2^63, which only scores need.
    Eight = 8,
}

impl Width {
    /// The narrowest cell for every value below `bound`.
    pub fn below(bound: usize) -> Self {
        let narrow = [Self::One, Self::Two, Self::Four];
        narrow.into_iter().find(|width| bound <= width.bound()).unwrap_or(Self::Eight)
    }

    /// The least value that does not fit.
    pub const fn bound(self) -> usize {
        match self {
            Self::One | Self::Two | Self::Four => self.open() as usize - 1,
            Self::Eight => usize::MAX / 2 + 1,
        }
    }

    const fn open(self) -> u64 {
        u64::MAX >> (64 - 8 * self as u32)
    }
}

/// A cell that threads can share.
///
/// # Safety
/// The type must be an atomic integer of `WIDTH` bytes, and `Plain` the integer of that size.
pub unsafe trait Cell: Sync {
    /// The cell's code where nothing writes to it, so that loops can read it by vectors.
    type Plain: Pod + Eq + Into<u64> + Sync;
    /// The cell's size.
    const WIDTH: Width;
    /// The value plus one, or 0 if it is unknown.
    fn code(&self) -> usize;
    /// Stores a value below `WIDTH.bound()`.
    fn set_value(&self, value: usize);
    /// The low bits of a number.
    fn plain(number: u64) -> Self::Plain;
}

macro_rules! cell {
    ($atomic:ty, $plain:ty, $width:ident) => {
        // SAFETY: the type is an atomic integer, and `Store::cells` asserts its size.
        unsafe impl Cell for $atomic {
            type Plain = $plain;
            const WIDTH: Width = Width::$width;

            #[inline(always)]
            fn plain(number: u64) -> $plain {
                number as $plain
            }

            #[inline]
            fn code(&self) -> usize {
                self.load(Relaxed) as usize
            }

            #[inline]
            fn set_value(&self, value: usize) {
                self.store((value + 1) as _, Relaxed);
            }
        }
    };
}
cell!(AtomicU8, u8, One);
cell!(AtomicU16, u16, Two);
cell!(AtomicU32, u32, Four);
cell!(AtomicU64, u64, Eight);

/// A table of [`Entry`]s that widens when a value does not fit.
#[derive(Debug)]
pub struct Store {
    bytes: Pages<u8>,
    width: Width,
    bound: usize,
    open: usize,
    meter: Meter,
}

impl Store {
    /// A table of `len` unknown cells of one byte.
    pub fn new(len: usize, meter: &Meter) -> Result<Self, Exhausted> {
        Ok(Self {
            bytes: Pages::zeroed(len, meter)?,
            width: Width::One,
            bound: 1,
            open: 0,
            meter: meter.clone(),
        })
    }

    /// The present size of a cell.
    pub fn width(&self) -> Width {
        self.width
    }

    /// A number that every value in the table is below.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// How many cells are [`Entry::Open`].
    pub fn open(&self) -> usize {
        self.open
    }

    /// Starts to fetch a cell that will soon be read.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        grundy_base::prefetch(self.bytes.as_ptr().wrapping_add(index.wrapping_mul(self.width as usize)));
    }

    /// Reads a cell.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Entry {
        let code = match self.width {
            Width::One => self.bytes[index].into(),
            Width::Two => cast_slice::<u8, u16>(&self.bytes)[index].into(),
            Width::Four => cast_slice::<u8, u32>(&self.bytes)[index].into(),
            Width::Eight => cast_slice::<u8, u64>(&self.bytes)[index],
        };
        Entry::decode(code, self.width.open())
    }

    /// Copies the values of cells at a distance of `stride`, up to the first that has none. Returns how many.
    pub fn copy_values(&self, first: usize, stride: isize, values: &mut [u64]) -> usize {
        match self.width {
            Width::One => copy_codes::<u8>(&self.bytes, first, stride, values),
            Width::Two => copy_codes::<u16>(&self.bytes, first, stride, values),
            Width::Four => copy_codes::<u32>(&self.bytes, first, stride, values),
            Width::Eight => copy_codes::<u64>(&self.bytes, first, stride, values),
        }
        let bound = self.width.bound() as u64;
        values.iter().position(|&value| value >= bound).unwrap_or(values.len())
    }

    /// Writes a cell, widening the table first if need be.
    #[inline]
    pub fn set(&mut self, index: usize, entry: Entry) -> Result<(), Exhausted> {
        if let Entry::Value(value) = entry
            && value as usize >= self.bound
        {
            self.raise_bound(value as usize + 1)?;
        }
        self.open += usize::from(entry == Entry::Open);
        self.open -= usize::from(self.get(index) == Entry::Open);
        let code = entry.encode(self.width.open());
        match self.width {
            Width::One => self.bytes[index] = code as u8,
            Width::Two => cast_slice_mut(&mut self.bytes)[index] = code as u16,
            Width::Four => cast_slice_mut(&mut self.bytes)[index] = code as u32,
            Width::Eight => cast_slice_mut(&mut self.bytes)[index] = code,
        }
        Ok(())
    }

    /// Makes room for every value below `bound`, which the widest cell must have.
    #[cold]
    pub fn raise_bound(&mut self, bound: usize) -> Result<(), Exhausted> {
        assert!(bound <= Width::Eight.bound());
        while self.width.bound() < bound {
            self.widen()?;
        }
        self.bound = self.bound.max(bound);
        Ok(())
    }

    fn widen(&mut self) -> Result<(), Exhausted> {
        let width = Width::below(self.width.bound() + 1);
        let len = self.bytes.len() / self.width as usize;
        let mut wider = Pages::zeroed(len.saturating_mul(width as usize), &self.meter)?;
        match self.width {
            Width::One => copy::<u8, u16>(&self.bytes, &mut wider, [u8::MAX.into(), u16::MAX]),
            Width::Two => copy::<u16, u32>(&self.bytes, &mut wider, [u16::MAX.into(), u32::MAX]),
            _ => copy::<u32, u64>(&self.bytes, &mut wider, [u32::MAX.into(), u64::MAX]),
        }
        self.bytes = wider;
        self.width = width;
        Ok(())
    }

    /// The cells, for threads to fill together.
    ///
    /// # Safety
    /// Only values below the [`bound`](Self::bound) may be written. Compiled code relies on the bound when it
    /// uses a cell as an index.
    ///
    /// # Panics
    /// If `C` is not of the present width.
    pub unsafe fn cells<C: Cell>(&mut self) -> &[C] {
        assert!(C::WIDTH == self.width && size_of::<C>() == self.width as usize);
        let len = self.bytes.len() / size_of::<C>();
        // SAFETY: the bytes are page-aligned and borrowed exclusively, and any bits are a valid atomic.
        unsafe { std::slice::from_raw_parts(self.bytes.as_mut_ptr().cast(), len) }
    }
}

/// Copies each code less one, which is past the bound for a cell without a value.
fn copy_codes<T: Pod + Into<u64>>(bytes: &[u8], first: usize, stride: isize, values: &mut [u64]) {
    let cells: &[T] = cast_slice(bytes);
    let value = |code: T| code.into().wrapping_sub(1);
    if stride == 1 {
        values.iter_mut().zip(&cells[first..]).for_each(|(to, &code)| *to = value(code));
        return;
    }
    for (place, to) in (0..).zip(values) {
        *to = value(cells[first.wrapping_add_signed(stride * place)]);
    }
}

/// Widens cells from `A` to `B`. The code of an open cell changes from `was_open` to `open`.
fn copy<A: Pod, B: Pod + From<A> + Eq>(from: &[u8], to: &mut [u8], [was_open, open]: [B; 2]) {
    const BLOCK: usize = 4096;
    for (from, to) in from.chunks(BLOCK * size_of::<A>()).zip(cast_slice_mut::<u8, B>(to).chunks_mut(BLOCK)) {
        // Untouched pages stay untouched.
        if from.iter().fold(0, |any, byte| any | byte) != 0 {
            for (&code, to) in cast_slice::<u8, A>(from).iter().zip(to) {
                *to = if B::from(code) == was_open { open } else { code.into() };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use grundy_base::Budget;

    #[test]
    fn widening_keeps_every_kind_of_entry() {
        for values in [&[0, 253, 254, 65_533, 65_534][..], &[7, 1 << 20, 1 << 40]] {
            let mut store = Store::new(10_000, &Meter::start(&Budget::default())).unwrap();
            store.set(9_999, Entry::Open).unwrap();
            for (index, &value) in values.iter().enumerate() {
                store.set(index, Entry::Value(value)).unwrap();
                assert_eq!(store.width(), Width::below(value as usize + 1));
                assert!((0..=index).all(|i| store.get(i) == Entry::Value(values[i])));
                assert_eq!([store.get(5_000), store.get(9_999)], [Entry::Unknown, Entry::Open]);
            }
        }
    }
}
