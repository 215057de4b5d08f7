//! The system's allocator, with huge pages for large blocks and a clean exit when memory runs out.

use std::alloc::{GlobalAlloc, Layout, System};

/// The global allocator of the executable.
pub struct Allocator;

// SAFETY: every call goes to `System` with its arguments unchanged, and `checked` returns the
// pointer that it is given.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the contract, which is that of `System`.
        checked(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        checked(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn checked(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        crate::failure::out_of_memory();
    }
    #[cfg(target_os = "linux")]
    if size >= 2 << 20 {
        advise_huge_pages(block, size);
    }
    let _ = size;
    block
}

/// Huge pages make first touches and random reads of a large array several times cheaper.
#[cfg(target_os = "linux")]
#[cold]
fn advise_huge_pages(block: *mut u8, size: usize) {
    // The advice covers the block's whole mapping: a split one could not grow in place.
    let lead = block.addr() % 4096;
    // SAFETY: this advice changes neither the contents of memory nor the rights to it, and the
    // call fails harmlessly on a range that it cannot take.
    unsafe { libc::madvise(block.wrapping_sub(lead).cast(), lead + size + 8, libc::MADV_HUGEPAGE) };
}
