//! The whole TOML examples of the README and the book are legal, and the paths that they name exist.

use std::fs;
use std::path::PathBuf;

use bestiary_core::{Id, Project, ProjectPath};

use crate::sample::{Sample, files_below, in_crate};

/// Rule pages are run from their own sources, and the tutorial through the command line.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let book = files_below(&in_crate("../../book/src"), "md").into_iter();
    let written = book.filter(|page| {
        !page.parent().unwrap().ends_with("rules") && !page.ends_with("getting-started.md")
    });
    written
        .chain([in_crate("../../README.md")])
        .map(|page| (page.clone(), fs::read_to_string(page).unwrap()))
}

/// The file that a fence is, if it is a whole one: its first key is `name` or `title`. Its opening
/// comment may give the file's name.
fn file_name(fence: &str) -> Option<String> {
    let first_key = fence.lines().find(|line| !line.starts_with('#') && !line.is_empty())?;
    if first_key.starts_with("title = ") {
        return Some(Project::CONFIG.into());
    }
    let name = first_key.strip_prefix("name = ")?.split('"').nth(1)?;
    let commented = fence.lines().next()?.strip_prefix("# ").filter(|file| file.ends_with(".toml"));
    Some(commented.map_or_else(
        || format!("{}.toml", Id::slug(name)),
        |file| file.trim_start_matches("content/").into(),
    ))
}

/// A page's examples are one project, which may also refer to the example compendium.
#[test]
fn every_whole_example_is_legal() {
    let stem = |path: &str| ProjectPath::new(path).unwrap().stem().to_owned();
    let (repository, mut examples) = (Sample::repository(), 0);
    for (page, text) in pages() {
        let mut sample = repository.clone();
        sample.0.remove(Project::CONFIG);
        for fence in text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let Some(name) = file_name(fence) else { continue };
            sample.0.retain(|path, _| stem(path) != stem(&name));
            sample = sample.with(&name, fence);
            examples += 1;
        }
        // The page's own settings may make the example compendium illegal.
        let mut findings = sample.findings();
        findings.retain(|finding| repository.0.get(&finding.path) != sample.0.get(&finding.path));
        assert_eq!(findings, [], "in {}", page.display());
    }
    assert!(examples > 20, "only {examples} examples were found");
}

#[test]
fn every_path_on_the_architecture_page_exists() {
    let page = fs::read_to_string(in_crate("../../book/src/architecture.md")).unwrap();
    let paths: Vec<_> = page
        .split('`')
        .skip(1)
        .step_by(2)
        .filter(|code| code.contains('/') && !code.contains([' ', '\n']) && !code.contains("NAME"))
        .collect();
    assert!(paths.len() > 20);
    for path in paths {
        assert!(in_crate("../..").join(path).exists(), "{path} doesn't exist");
    }
}
