//! This module records what a page looks up while it is made.
//!
//! The record belongs to the thread, so that every filter and function is covered without being
//! handed anything. Recorded work must therefore start no parallel work of its own.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::base::Lookup;

thread_local! {
    /// This is `None` while nothing is being recorded.
    static RECORDED: RefCell<Option<BTreeSet<Lookup>>> = const { RefCell::new(None) };
}

/// Runs `work`, and also returns what it looked up, in sorted order.
///
/// An enclosing recording doesn't get these look-ups unless the caller [`note`]s them again.
pub(crate) fn record<T>(work: impl FnOnce() -> T) -> (T, Vec<Lookup>) {
    let enclosing = RECORDED.replace(Some(BTreeSet::new()));
    let result = work();
    let lookups = RECORDED.replace(enclosing).unwrap_or_default();
    (result, lookups.into_iter().collect())
}

/// Adds `lookup` to the recording that is under way, if there is one.
pub(crate) fn note(lookup: Lookup) {
    RECORDED.with_borrow_mut(|recorded| {
        if let Some(recorded) = recorded {
            recorded.insert(lookup);
        }
    });
}
