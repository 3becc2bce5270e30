//! Entries as templates see them: the same as their JSON, but converted only where one looks.
//!
//! Converting the whole of an NPC costs a third as much as rendering its page.

mod fields;

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use bestiary_core::Text;
use bestiary_core::keywords::Keyword;
use bestiary_core::two_d20::{Ability, Attack, Odds, Score};
use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr, Serde};
use serde::Serialize;

use crate::cache::Digest;

/// A struct with a quick way to the fields that the default templates use.
pub(crate) trait Fields: Debug + Hash + Serialize + Send + Sync + 'static {
    /// What serde would give for `key`. `None` leaves it to serde.
    fn field(&self, key: &str) -> Option<Value>;
}

pub(crate) fn lazy<T: Fields>(of: T) -> Value {
    Value::from_object(Lazy { of, whole: OnceLock::new() })
}

/// Without copying a long one.
fn text(text: &Text) -> Value {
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

impl<T: Hash> Hash for Lazy<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.of.hash(state);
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

#[derive(Debug, Hash)]
struct LazyList<T>(Arc<[T]>);

impl<T: Fields> Object for LazyList<T> {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, place: &Value) -> Option<Value> {
        let place = place.as_usize().filter(|&place| place < self.0.len())?;
        Some(lazy(Item { list: self.0.clone(), place }))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.0.len())
    }
}

#[derive(Debug)]
struct Item<T> {
    list: Arc<[T]>,
    place: usize,
}

impl<T: Fields> Fields for Item<T> {
    fn field(&self, key: &str) -> Option<Value> {
        self.list[self.place].field(key)
    }
}

impl<T: Hash> Hash for Item<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.list[self.place].hash(state);
    }
}

impl<T: Serialize> Serialize for Item<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list[self.place].serialize(serializer)
    }
}

/// Adds `value` as it is, with nothing converted, if it is one of the lazy things that pages share.
pub(crate) fn add_if_lazy(digest: &mut Digest, value: &Value) -> bool {
    fn add<T: Object + Hash + 'static>(digest: &mut Digest, value: &Value) -> bool {
        value.downcast_object_ref::<T>().map(|lazy| digest.add(lazy)).is_some()
    }
    add::<LazyList<Score>>(digest, value)
        || add::<LazyList<Keyword>>(digest, value)
        || add::<Lazy<Item<Attack>>>(digest, value)
        || add::<Lazy<Item<Ability>>>(digest, value)
        || add::<Lazy<Item<Keyword>>>(digest, value)
        || add::<Lazy<Arc<Odds>>>(digest, value)
}
