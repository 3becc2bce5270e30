//! Any bytes as a chapter to import. Whatever comes of it must at least be TOML.
#![no_main]

use bestiary_core::{Project, ProjectPath, Request, Rule, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut project = Project::default();
    let Ok(import) = bestiary_import::import(bytes, &mut project) else { return };
    for entry in import.entries {
        project.put(ProjectPath::new(&format!("{}.toml", entry.id)).unwrap(), entry.toml.into());
    }
    let read = |_: &ProjectPath, _| Err(std::io::ErrorKind::NotFound.into());
    let outcome = check(&project, &Request { only: None, publish: None, read: &read });
    assert!(outcome.diagnostics.iter().all(|diagnostic| diagnostic.rule != Rule::Syntax));
});
