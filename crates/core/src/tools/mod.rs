//! What is built on a check: help in the editor, new entries, and the JSON Schema.

pub mod assist;
pub mod json_schema;
mod ruleset_text;
pub mod starter;
pub mod trial;
