//! Making glibc give large buffers back to the system.
//!
//! Once a buffer of some size has been freed, glibc keeps all smaller ones in each thread's arena.
//! Loading art would so leave tens of megabytes resident for good. A fixed threshold stops that.

/// Call it before any thread is started.
#[allow(unsafe_code, reason = "no safe interface sets this")]
pub fn fix_threshold() {
    // SAFETY: it takes only numbers, and no other thread is allocating.
    #[cfg(target_env = "gnu")]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
