//! The JSON output.

use bestiary_compiler::{Format, View};
use serde_json::{Value, json};

use crate::project::Project;

fn compendium(project: &Project) -> Value {
    serde_json::from_str(project.build(Format::Json).text("compendium.json")).unwrap()
}

#[test]
fn holds_what_show_prints_and_no_rulesets() {
    let project = Project::full();
    let compendium = compendium(&project);
    assert_eq!((&compendium["version"], &compendium["title"]), (&json!(1), &json!("ztBook")));
    for entry in compendium["entries"].as_array().unwrap() {
        assert_ne!(entry["kind"], "ruleset");
        assert_eq!(
            *entry,
            serde_json::from_str::<Value>(&project.show(
                entry["id"].as_str().unwrap(),
                View::Json,
                false
            ))
            .unwrap()
        );
    }
}

#[test]
fn is_whole_and_sorted_at_any_size() {
    for count in [0, 1, 32, 33, 1025] {
        let ids: Vec<_> = (0..count).map(|number| format!("page-{number:04}")).collect();
        let project = ids
            .iter()
            .rev()
            .fold(Project::new(), |project, id| project.entry(id, "name = 'A'\nkind = 'page'"));
        let compendium = compendium(&project);
        assert!(
            compendium["entries"].as_array().unwrap().iter().map(|entry| &entry["id"]).eq(&ids),
            "{count}"
        );
    }
}
