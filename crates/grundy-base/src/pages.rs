//! Large zeroed arrays, straight from the operating system.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::{Exhausted, Lease, Meter};

/// A page-aligned array of zeros, paid for from a budget. Pages cost no time until they are touched.
#[derive(Debug)]
pub struct Pages<T> {
    map: MmapMut,
    len: usize,
    items: PhantomData<T>,
    _lease: Lease,
}

impl<T: Pod> Pages<T> {
    /// An array of `len` zeros.
    pub fn zeroed(len: usize, meter: &Meter) -> Result<Self, Exhausted> {
        const { assert!(align_of::<T>() <= 4_096) };
        let bytes = len.saturating_mul(size_of::<T>());
        let lease = meter.lease(bytes as u64)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| meter.out_of_memory(0))?;
        // Huge pages spare most page faults and TLB misses. Without them it is only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, len, items: PhantomData, _lease: lease })
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is aligned to a page and holds whole items, for which any bits are valid.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and the map is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}

/// Asks the processor to bring an address into its cache. Any address will do.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing, and is allowed at any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// Asks for huge pages under a large allocation. Without them it is only slower.
pub(crate) fn prefer_huge(_start: *const u8, _bytes: usize) {
    #[cfg(target_os = "linux")]
    if _bytes >= 8 << 20 {
        const PAGE: usize = 4_096;
        let before = _start.addr() % PAGE;
        // SAFETY: this advice changes no contents, and the system refuses it where nothing is mapped.
        unsafe {
            libc::madvise(_start.wrapping_sub(before).cast_mut().cast(), before + _bytes, libc::MADV_HUGEPAGE)
        };
    }
}
