//! This module limits the pixels that are decoded at one time, so that more cores don't take more
//! memory.

use std::sync::{Condvar, Mutex, PoisonError};

/// This many pixels take about 250 MB. A larger picture is worked on alone.
const PIXELS_AT_ONCE: u64 = 64_000_000;

/// Memory belongs to the whole process, and so does this count.
static IN_USE: Mutex<u64> = Mutex::new(0);
static FREED: Condvar = Condvar::new();

/// This holds room for one picture's pixels, until it is dropped.
pub(super) struct Reserved(u64);

/// Waits for room. The holder must start no parallel work, which might wait here in its turn.
pub(super) fn reserve(pixels: u64) -> Reserved {
    let is_full = |in_use: &mut u64| *in_use > 0 && *in_use + pixels > PIXELS_AT_ONCE;
    let in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    *FREED.wait_while(in_use, is_full).unwrap_or_else(PoisonError::into_inner) += pixels;
    Reserved(pixels)
}

impl Drop for Reserved {
    fn drop(&mut self) {
        *IN_USE.lock().unwrap_or_else(PoisonError::into_inner) -= self.0;
        FREED.notify_all();
    }
}
