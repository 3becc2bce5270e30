//! The reports for CI services.

use serde_json::{Value, json};

use crate::sandbox::{CAPTAIN, Sandbox, grunt, wrong_captain};

#[test]
fn github_annotations_are_escaped() {
    let sandbox = Sandbox::project();
    sandbox.write("content/a, 100%.toml", wrong_captain());
    let run = sandbox.run(&["check", "--format", "github"]).exits(1).prints("%0Ahelp: ");
    let start = "::error file=content/a%2C 100%25.toml,line=8,endLine=8,col=10,endColumn=12,title=stress-mismatch::content/a, 100%25.toml:8:10: ";
    assert!(run.out.starts_with(start) && run.out.lines().count() == 1, "{}", run.out);
}

#[test]
fn a_github_annotation_of_several_lines_has_no_columns() {
    let sandbox = Sandbox::project();
    sandbox.write(
        "content/captain.toml",
        CAPTAIN.replace("[\"Boats\", \"Tides\"]", "[\n\"Boats\",\n]"),
    );
    sandbox.run(&["check", "--format", "github"]).prints(",line=4,endLine=6,title=focus-count::");
}

#[test]
fn gitlab_fingerprints_are_distinct_and_outlast_moved_lines() {
    let sandbox = Sandbox::project();
    let alike = grunt("Rower", "description = \"[[nobody]] and [[nobody]]\"");
    let fingerprints = |text: &str| {
        let report = sandbox
            .write("content/a.toml", text)
            .write("content/b.toml", text)
            .run(&["check", "--format", "gitlab"])
            .exits(1)
            .json();
        report
            .as_array()
            .unwrap()
            .iter()
            .map(|issue| issue["fingerprint"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let before = fingerprints(&alike);
    assert_eq!(before.iter().collect::<std::collections::BTreeSet<_>>().len(), 4);
    assert_eq!(fingerprints(&format!("\n\n{alike}")), before);
    let issue = &sandbox.run(&["check", "--format", "gitlab"]).json()[0];
    assert_eq!(
        json!([issue["check_name"], issue["severity"]]),
        json!(["unknown-reference", "major"])
    );
    assert_eq!(
        issue["location"],
        json!({ "path": "content/a.toml", "lines": { "begin": 7, "end": 7 } })
    );
}

#[test]
fn sarif_results_have_a_rule_and_a_location() {
    let sandbox = Sandbox::project();
    sandbox.write("content/é #1.toml", wrong_captain());
    let log = sandbox.run(&["check", "--format", "sarif"]).exits(1).json();
    let (run, result) = (&log["runs"][0], &log["runs"][0]["results"][0]);
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "stress-mismatch"
    );
    let region = json!({ "startLine": 8, "startColumn": 10, "endLine": 8, "endColumn": 12 });
    let location =
        json!({ "artifactLocation": { "uri": "content/%C3%A9%20%231.toml" }, "region": region });
    assert_eq!(result["locations"][0]["physicalLocation"], location);
}

#[test]
fn a_clean_project_gives_empty_reports() {
    let sandbox = Sandbox::project();
    assert_eq!(sandbox.ok(&["check", "--format", "github"]).out, "");
    assert_eq!(sandbox.ok(&["check", "--format", "gitlab"]).json(), Value::Array(Vec::new()));
    assert_eq!(
        sandbox.ok(&["check", "--format", "sarif"]).json()["runs"][0]["results"],
        Value::Array(Vec::new())
    );
}
