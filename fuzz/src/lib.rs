//! What must hold for any project at all.

use std::io;

use bestiary_core::{Audience, Project, ProjectPath, Request, Span, check, prose};

/// Checks and publishes the files, which are named `a`, `b` and so on, and applies every fix.
pub fn exercise<'a>(files: impl IntoIterator<Item = &'a [u8]>) {
    let mut project = Project::default();
    for (name, bytes) in ('a'..='e').zip(files) {
        project.put(ProjectPath::new(&format!("content/{name}.toml")).unwrap(), bytes.to_vec());
    }
    let read = |_: &ProjectPath, _| Err(io::ErrorKind::NotFound.into());
    let outcome =
        check(&project, &Request { only: None, publish: Some(Audience::Gm), read: &read });
    let is_in_its_text = |span: Span| project.source(span.file).text.get(span.range()).is_some();
    for diagnostic in &outcome.diagnostics {
        assert!(is_in_its_text(diagnostic.span));
        assert!(diagnostic.related.iter().all(|related| is_in_its_text(related.span)));
        for fix in &diagnostic.fixes {
            fix.apply(&project.source(diagnostic.span.file).text);
        }
    }
    let Some(compendium) = outcome.compendium else { return };
    if outcome.diagnostics.is_empty() {
        let own_rulesets =
            compendium.rulesets.iter().filter(|ruleset| ruleset.about.path.is_some());
        let published = compendium.entries.len() + own_rulesets.count();
        let has_drafts =
            project.files().any(|file| project.source(file).text.to_lowercase().contains("true"));
        assert!(published == outcome.summary.entries || has_drafts, "an entry was lost in silence");
    }
    for description in
        compendium.entries.iter().filter_map(|entry| entry.about.description.as_ref())
    {
        prose::pieces(description);
    }
}
