//! Entries as templates see them: the same as their JSON, but converted only where one looks.
//!
//! Converting the whole of an NPC costs a third as much as rendering its page.

mod fields;

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use bestiary_core::keywords::Keyword;
use bestiary_core::two_d20::{Ability, Armor, Attack, Score};
use bestiary_core::{Entry, Text};
use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, Serde};
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

use crate::index::Link;

/// A struct with a quick way to the fields that the default templates use.
pub(crate) trait Fields: Debug + Hash + Serialize + Send + Sync + 'static {
    /// What serde would give for `key`. `None` leaves it to serde.
    fn field(&self, key: &str) -> Option<Value>;
}

pub(crate) fn lazy<T: Fields>(of: T) -> Value {
    Value::from_object(Lazy { of, whole: OnceLock::new() })
}

/// Without copying a long one.
pub(crate) fn text(text: &Text) -> Value {
    if text.is_heap_allocated() { Arc::<str>::from(text.clone()).into() } else { (&**text).into() }
}

#[derive(Debug)]
struct Lazy<T> {
    of: T,
    whole: OnceLock<Value>,
}

impl<T: Fields> Lazy<T> {
    fn whole(&self) -> &Value {
        self.whole.get_or_init(|| Serde(&self.of).into())
    }
}

impl<T: Fields> Object for Lazy<T> {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let found = self.of.field(key).or_else(|| self.whole().get_attr(key).ok());
        found.filter(|value| !value.is_undefined())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.whole().try_iter().into_iter().flatten().collect())
    }

    fn is_true(self: &Arc<Self>) -> bool {
        true
    }
}

#[derive(Debug)]
struct LazyList<T>(Arc<[T]>);

impl<T: Fields + Clone> Object for LazyList<T> {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, place: &Value) -> Option<Value> {
        self.0.get(place.as_usize()?).cloned().map(lazy)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.0.len())
    }
}

/// Tells apart any two things that a template could.
#[derive(Clone, Default)]
pub(crate) struct Digest(Xxh3Default);

impl Digest {
    pub fn of(what: impl Hash) -> Self {
        let mut digest = Self::default();
        what.hash(&mut digest.0);
        digest
    }

    pub fn add(&mut self, what: impl Hash) -> &mut Self {
        what.hash(&mut self.0);
        self
    }

    /// Converts nothing that is still lazy.
    pub fn add_value(&mut self, value: &Value) -> &mut Self {
        let is_lazy = self.add_lazy::<Link>(value)
            || self.add_list::<Score>(value)
            || self.add_list::<Keyword>(value)
            || self.add_lazy::<Attack>(value)
            || self.add_lazy::<Ability>(value)
            || self.add_lazy::<Armor>(value)
            || self.add_lazy::<Arc<Entry>>(value);
        match value.as_object().map(|object| object.try_iter_pairs()) {
            _ if is_lazy => {}
            Some(pairs) => {
                self.0.write_u8(b'[');
                for (key, value) in pairs.into_iter().flatten() {
                    self.add(key).add_value(&value);
                }
                self.0.write_u8(b']');
            }
            None => _ = self.add((value.kind() as u8, value.is_safe(), value)),
        }
        self
    }

    pub fn finish(&self) -> u128 {
        self.0.digest128()
    }

    fn add_lazy<T: Fields>(&mut self, value: &Value) -> bool {
        value.downcast_object_ref::<Lazy<T>>().map(|lazy| self.add(&lazy.of)).is_some()
    }

    fn add_list<T: Fields>(&mut self, value: &Value) -> bool {
        value.downcast_object_ref::<LazyList<T>>().map(|list| self.add(&list.0)).is_some()
    }
}
