//! Making glibc give memory back to the system. It keeps most of what is freed, and loading art
//! would so leave tens of megabytes resident for good.

#![allow(unsafe_code, reason = "no safe interface does either of these")]

/// Otherwise, once a buffer of some size has been freed, all smaller ones are kept in each thread's
/// arena. Call it before any thread is started.
pub fn fix_threshold() {
    // SAFETY: it takes only numbers, and no other thread is allocating.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}

/// Returns the free pages among those still in use. It is for after a load, not for every frame.
pub fn give_back() {
    // SAFETY: it takes only a number, and locks each arena in turn.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::malloc_trim(0);
    }
}
