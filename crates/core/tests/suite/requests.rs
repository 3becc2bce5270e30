//! Checking part of a project, checking it again after an edit, and what the summary counts.

use std::io;

use bestiary_core::{Audience, Outcome, Project, ProjectPath, Request, Rule, Summary, check};

use crate::sample::{Sample, base, path_of};

fn path(name: &str) -> ProjectPath {
    ProjectPath::new(&path_of(name)).unwrap()
}

fn recheck(project: &Project, only: Option<&str>) -> Outcome {
    let only = only.map(|name| [project.file(&path(name)).unwrap()]);
    let read = |_: &ProjectPath, _| Err(io::ErrorKind::NotFound.into());
    check(
        project,
        &Request { only: only.as_ref().map(|files| &files[..]), publish: None, read: &read },
    )
}

fn rules(outcome: Outcome) -> Vec<Rule> {
    outcome.diagnostics.iter().map(|diagnostic| diagnostic.rule).collect()
}

const CHILD: &str = "name = \"Child\"\nextends = \"parent\"\nstress = 7\n";

#[test]
fn part_of_a_project_is_checked_with_its_ancestors_and_its_ruleset() {
    let sample = Sample::default()
        .with("child.toml", format!("{CHILD}ruleset = \"house\""))
        .with("house.toml", base("house") + "mood = 1")
        .with("parent.toml", base("minor") + "harms = 9")
        .with("stranger.toml", base("minor") + "armor = 9");
    let project = sample.check(None).project;
    assert_eq!(
        rules(recheck(&project, Some("child.toml"))),
        [Rule::UnknownKey, Rule::HarmsMismatch]
    );
    assert_eq!(rules(recheck(&project, Some("stranger.toml"))), [Rule::ArmorMismatch]);
}

#[test]
fn editing_or_removing_a_parent_reaches_its_child() {
    let sample = Sample::default().with("child.toml", CHILD).with("parent.toml", base("minor"));
    let mut project = sample.check(None).project;
    assert_eq!(rules(recheck(&project, None)), []);
    project.put(path("parent.toml"), base("notable").into());
    assert_eq!(rules(recheck(&project, None)), [Rule::StressMismatch]);
    project.put(path(Project::CONFIG), "title = \"Book\"\nrules.stress-mismatch = \"off\"".into());
    assert_eq!(rules(recheck(&project, None)), []);
    project.remove(&path("parent.toml"));
    assert_eq!(rules(recheck(&project, None)), [Rule::UnknownReference]);
}

#[test]
fn the_summary_counts_files_and_excused_findings() {
    let sample = Sample::default()
        .with(Project::CONFIG, "title = \"Book\"\nrules.armor-mismatch = \"off\"")
        .with("broken.toml", "name =")
        .with("house.toml", base("house"))
        .with("draft.toml", base("minor") + "draft = true\nharms = 9")
        .with(
            "parent.toml",
            base("minor") + "armor = 9\nfeature = \"Proud\"\nwaive.feature = \"Rare.\"",
        )
        .with("child.toml", CHILD);
    let outcome = sample.check(None).outcome;
    assert_eq!(outcome.summary, Summary { entries: 5, errors: 1, warnings: 1, waived: 2 });
    assert!(!outcome.bad_config);
}

#[test]
fn a_mistake_in_the_settings_is_told_apart() {
    assert!(
        Sample::of(base("page")).with(Project::CONFIG, "title =").check(None).outcome.bad_config
    );
}

#[test]
fn any_number_of_threads_publishes_the_same() {
    let publish_on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let all = pool
            .install(|| Sample::repository().check(Some(Audience::Gm)).outcome.compendium.unwrap());
        serde_json::to_string(&(all.entries, all.rulesets)).unwrap()
    };
    assert_eq!(publish_on(1), publish_on(8));
}
