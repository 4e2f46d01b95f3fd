//! Making glibc give large buffers back to the system.
//!
//! Once a buffer of some size has been freed, glibc keeps all smaller ones in each thread's arena.
//! Loading art would so leave tens of megabytes resident for good. A fixed threshold stops that, and
//! without unsafe code it can be set only in the environment that a program starts with.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

const THRESHOLD: &str = "MALLOC_MMAP_THRESHOLD_";

/// Replaces this process with itself, unless the threshold is set. Call it before anything is opened.
pub fn fix_threshold() {
    if let (None, Ok(program)) = (env::var_os(THRESHOLD), env::current_exe()) {
        let error = Command::new(program).args(env::args_os().skip(1)).env(THRESHOLD, "262144").exec();
        tracing::warn!("freed memory will be kept: {error}");
    }
}
