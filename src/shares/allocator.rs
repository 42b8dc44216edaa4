//! Makes glibc's allocator give freed memory back to the system. Other allocators are left as they are.
#![allow(unsafe_code, reason = "glibc has no other interface")]

/// Left to itself, glibc raises the size from which it maps a block to that of the largest one freed, up to 32 MiB.
/// It keeps smaller blocks in its heaps, and seldom gives those back. Call this before any thread has started.
pub fn set_thresholds() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: no other thread is allocating.
    unsafe {
        nix::libc::mallopt(nix::libc::M_MMAP_THRESHOLD, 1 << 20);
        nix::libc::mallopt(nix::libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}

/// Returns the free pages between blocks that are still in use, which the thresholds do not reach. It blocks.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes the allocator's own locks.
    unsafe {
        nix::libc::malloc_trim(0);
    }
}
