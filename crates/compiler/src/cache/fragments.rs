//! Markup that many pages have in common, such as a row of a list, is made once for them all.

use std::sync::RwLock;

use minijinja::Value;
use rustc_hash::FxHashMap;

use super::Digest;

const UNPOISONED: &str = "nothing panics with the lock";

/// One template, rendered with one set of values.
#[derive(Clone)]
pub(crate) struct Fragment {
    pub markup: Value,
    /// How much work it took to render, in MiniJinja's units.
    pub fuel: u64,
}

/// The fragments of one run, each under the digest of all that it was made from.
#[derive(Default)]
pub(crate) struct FragmentCache(RwLock<FxHashMap<u128, Fragment>>);

impl FragmentCache {
    pub fn get_or_make<E>(
        &self,
        inputs: &Digest,
        make: impl FnOnce() -> Result<Fragment, E>,
    ) -> Result<Fragment, E> {
        let key = inputs.number();
        if let Some(fragment) = self.0.read().expect(UNPOISONED).get(&key) {
            return Ok(fragment.clone());
        }
        let fragment = make()?;
        self.0.write().expect(UNPOISONED).insert(key, fragment.clone());
        Ok(fragment)
    }
}
