//! This module supplies the `file` variable of an entry's page.

use std::sync::Arc;

use bestiary_core::{Entry, ProjectPath, Text};
use minijinja::Value;
use minijinja::value::{Enumerator, Object};

use crate::base::Lookup;
use crate::cache::lookups;

const VARIABLE: &str = "file";

/// This is a map that holds only `file`, and records when it is read.
///
/// A file's name may give a secret away, so it is in a page's fingerprint only if the page reads it.
#[derive(Debug)]
pub(super) struct EntryFile {
    id: Text,
    path: Option<ProjectPath>,
}

impl EntryFile {
    pub fn variable_of(entry: &Entry) -> Value {
        Value::from_object(Self { id: entry.id.as_str().into(), path: entry.about.path.clone() })
    }
}

impl Object for EntryFile {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        if key.as_str() != Some(VARIABLE) {
            return None;
        }
        lookups::note(Lookup::File(self.id.clone()));
        Some(self.path.as_ref().map(ProjectPath::as_str).into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&[VARIABLE])
    }
}
