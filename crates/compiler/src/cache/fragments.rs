//! Markup that many pages have in common, such as a row of scores, is made once for them all.

use std::sync::RwLock;

use minijinja::Value;
use rustc_hash::FxHashMap;

use crate::cache::Digest;

const UNPOISONED: &str = "nothing panics with the lock";

/// By the digest of all that each was made from.
#[derive(Default)]
pub(crate) struct FragmentCache(RwLock<FxHashMap<u128, Value>>);

impl FragmentCache {
    pub fn get_or_make<E>(
        &self,
        inputs: &Digest,
        make: impl FnOnce() -> Result<String, E>,
    ) -> Result<Value, E> {
        let key = inputs.number();
        if let Some(markup) = self.0.read().expect(UNPOISONED).get(&key) {
            return Ok(markup.clone());
        }
        let markup = Value::from_safe_string(make()?);
        self.0.write().expect(UNPOISONED).insert(key, markup.clone());
        Ok(markup)
    }
}
