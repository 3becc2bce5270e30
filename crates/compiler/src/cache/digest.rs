//! This module hashes the inputs of files and fragments.

use std::hash::{Hash, Hasher};

use minijinja::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::base::Fingerprint;

/// A digest is one number that stands for all that something is made from. The inputs are gathered
/// and then hashed at once, which is far quicker for many small ones.
pub(crate) struct Digest(Vec<u8>);

impl Digest {
    pub fn of(input: impl Hash) -> Self {
        let mut digest = Self(Vec::with_capacity(4096));
        digest.add(input);
        digest
    }

    pub fn of_value(value: &Value) -> Self {
        let mut digest = Self::of(());
        digest.add_value(value);
        digest
    }

    /// Every file's digest starts with this, since another release may make another file from the same inputs.
    pub fn of_release() -> Self {
        Self::of(env!("SOURCE_DIGEST"))
    }

    pub fn add(&mut self, input: impl Hash) -> &mut Self {
        input.hash(self);
        self
    }

    /// Adds all that a template could print of `value`. Every function counts as the same.
    pub fn add_value(&mut self, value: &Value) -> &mut Self {
        self.add(value.kind() as u8);
        let Some(object) = value.as_object() else {
            // MiniJinja hashes 1 and 1.0 alike, but prints them differently.
            return self.add((value.is_safe(), value.is_integer(), value));
        };
        for (key, value) in object.try_iter_pairs().into_iter().flatten() {
            self.add_value(&key).add_value(&value);
        }
        self.add(']')
    }

    pub fn number(&self) -> u128 {
        xxh3_128(&self.0)
    }

    /// Returns the fingerprint of a file that is made from these inputs and looks nothing up.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint { digest: self.number(), lookups: Vec::new() }
    }

    /// Returns a few letters that tell one version of a published file from another.
    pub fn short_hash(&self) -> String {
        format!("{:08x}", self.number() as u32)
    }
}

impl Hasher for Digest {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_64(&self.0)
    }
}
