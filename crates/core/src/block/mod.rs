//! Stat blocks as flat lists of facts, so that any two can be compared in the game's terms.

use std::fmt::Display;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use smol_str::ToSmolStr;

use crate::base::Text;

#[derive(Clone, Debug)]
pub struct Fact {
    label: Text,
    values: Vec<Text>,
}

impl Fact {
    pub(crate) fn one(label: impl Into<Text>, value: impl Display) -> Self {
        Self::list(label, [value])
    }

    /// An `Option` is a list too.
    pub(crate) fn list<T: Display>(
        label: impl Into<Text>,
        values: impl IntoIterator<Item = T>,
    ) -> Self {
        Self {
            label: label.into(),
            values: values.into_iter().map(|value| value.to_smolstr()).collect(),
        }
    }
}

/// One fact that changed. For a number, `lost` and `gained` hold its old and its new value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub label: String,
    pub lost: Vec<String>,
    pub gained: Vec<String>,
}

/// How `after`'s stat block differs from `before`'s.
pub(crate) fn differences(before: Vec<Fact>, after: Vec<Fact>) -> Vec<Difference> {
    let (old, new) = (by_label(&before), by_label(&after));
    let only_in = |these: &Values, those: &Values, label: &str| -> Vec<String> {
        let those: FxHashSet<_> = those.get(label).into_iter().flatten().collect();
        these
            .get(label)
            .into_iter()
            .flatten()
            .filter(|value| !those.contains(value))
            .map(|&value| value.to_owned())
            .collect()
    };
    let mut seen = FxHashSet::default();
    let labels = after
        .iter()
        .chain(&before)
        .map(|fact| fact.label.as_str())
        .filter(|&label| seen.insert(label));
    labels
        .filter(|label| old.get(label) != new.get(label))
        .map(|label| Difference {
            label: label.into(),
            lost: only_in(&old, &new, label),
            gained: only_in(&new, &old, label),
        })
        .filter(|difference| !difference.lost.is_empty() || !difference.gained.is_empty())
        .collect()
}

type Values<'a> = FxHashMap<&'a str, Vec<&'a str>>;

fn by_label(facts: &[Fact]) -> Values<'_> {
    let mut values = Values::with_capacity_and_hasher(facts.len(), Default::default());
    for fact in facts {
        values.entry(&fact.label).or_default().extend(fact.values.iter().map(Text::as_str));
    }
    values
}
