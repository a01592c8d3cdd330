//! `web/src/mixed.ts` calls this. It can't be packed itself, so it does without the standard library.

#![no_std]
#![no_main]

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::{memory_grow, unreachable};
use core::{ptr, slice};

const PAGE: usize = 1 << 16;

/// Gives each of the few allocations new pages, since an instance is used once.
struct Pages;

// SAFETY: new pages are zeroed, belong to nothing else, and are aligned for any of our types.
unsafe impl GlobalAlloc for Pages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        reserve(layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        reserve(layout.size())
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: Pages = Pages;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    unreachable()
}

#[unsafe(no_mangle)]
extern "C" fn reserve(length: usize) -> *mut u8 {
    match memory_grow::<0>(length.div_ceil(PAGE)) {
        usize::MAX => unreachable(),
        first => ptr::with_exposed_provenance_mut(first * PAGE),
    }
}

/// Gives the address of the unpacked module.
///
/// # Safety
/// `packed` is what `reserve(length)` gave.
#[unsafe(no_mangle)]
unsafe extern "C" fn unpack(packed: *const u8, length: usize) -> *const u8 {
    let packed = unsafe { slice::from_raw_parts(packed, length) };
    pack::unpack(packed).unwrap_or_else(|| unreachable()).leak().as_ptr()
}
