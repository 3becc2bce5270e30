//! Markup that many pages have in common, such as a row of scores, is made once for them all.

use std::sync::RwLock;

use minijinja::value::Kwargs;
use minijinja::{State, Value};
use rustc_hash::FxHashMap;

use crate::digest::Digest;
use crate::filters::{Outcome, invalid};
use crate::variables::Variables;

/// Defined inside a part. No template can spell it, and so none can hide it.
const INSIDE: &str = "in a part";
const UNPOISONED: &str = "nothing panics with the lock";

/// By the digest of all that each was made from.
#[derive(Default)]
pub(crate) struct Parts(RwLock<FxHashMap<u128, Value>>);

impl Parts {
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

    /// The `part` function. The template sees only its arguments, `root` and the globals.
    pub fn render(&self, state: &State, template: &str, arguments: Kwargs) -> Outcome {
        // Each part has a stack and fuel of its own, so parts within parts would have no limit.
        if state.lookup(INSIDE).is_some() {
            return Err(invalid("a part can't use `part`; use `include` there".into()));
        }
        let (root, arguments) = (state.lookup("root").unwrap_or_default(), Value::from(arguments));
        self.get_or_make(Digest::of((template, root.as_str())).add_value(&arguments), || {
            let context = Variables::from(arguments).with([("root", root), (INSIDE, true.into())]);
            let rendered = state.get_template(template)?.render_captured(context)?;
            state.consume_fuel(rendered.state().fuel_levels().map_or(0, |(used, _)| used))?;
            Ok(rendered.into_output())
        })
    }
}
