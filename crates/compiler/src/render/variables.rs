//! What one page's template sees. A page looks up hundreds of names, so each is one hash away.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::{Enumerator, Object};
use rustc_hash::FxHashMap;

use crate::cache::Digest;

#[derive(Debug, Default)]
pub(crate) struct Variables {
    named: FxHashMap<&'static str, Value>,
    /// A map to look in after `named`.
    others: Option<Value>,
}

/// `[name => value, …]`, for [`Variables::with`].
macro_rules! named {
    ($($name:ident => $value:expr),* $(,)?) => {
        [$((stringify!($name), minijinja::Value::from($value))),*]
    };
}
pub(crate) use named;

impl Variables {
    /// With room for all that an entry's page sees.
    pub fn for_a_page() -> Self {
        Self { named: FxHashMap::with_capacity_and_hasher(28, Default::default()), others: None }
    }

    pub fn add_to(&self, digest: &mut Digest) {
        for (name, value) in &self.named {
            digest.add(name).add_value(value);
        }
        self.others.iter().for_each(|others| _ = digest.add_value(others));
    }

    pub fn with<const N: usize>(mut self, named: [(&'static str, Value); N]) -> Self {
        self.named.extend(named);
        self
    }
}

impl From<Value> for Variables {
    fn from(map: Value) -> Self {
        Self { named: FxHashMap::default(), others: Some(map) }
    }
}

impl From<Variables> for Value {
    fn from(variables: Variables) -> Self {
        Value::from_object(variables)
    }
}

impl Object for Variables {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        let other =
            || self.others.as_ref()?.get_attr(key).ok().filter(|value| !value.is_undefined());
        self.named.get(key).cloned().or_else(other)
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let mut names: Vec<_> = self.named.keys().map(|&name| Value::from(name)).collect();
        names.extend(self.others.iter().flat_map(Value::try_iter).flatten());
        names.sort();
        Enumerator::Values(names)
    }
}
