//! Tests of what the compiler publishes, from projects held in memory.

mod every_field;
mod fingerprints;
mod growth;
mod holders;
mod hostile_text;
mod json;
mod navigation;
mod obsidian;
mod picture_files;
mod pictures;
mod project;
mod prose;
mod secrets;
mod show;
mod themes;
