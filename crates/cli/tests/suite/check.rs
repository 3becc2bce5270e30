//! `check`: its formats, its exit status, and how it treats a terminal.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{CAPTAIN, Run, Sandbox, grunt, wrong_captain};

#[test]
fn human_findings_show_the_source_and_both_ends() {
    let sandbox = Sandbox::project();
    sandbox.write("content/captain.toml", wrong_captain());
    sandbox.write(
        "content/mate.toml",
        "name = \"Mate\"\nextends = \"captain\"\nattributes = { brawn = 9 }\n",
    );
    sandbox.write(
        "content/rower.toml",
        grunt("Rower", "[waive]\ngrunt-rating = \"Unusually strong.\""),
    );
    insta::assert_snapshot!(sandbox.run(&["check"]).exits(1).out);
}

#[test]
fn json_has_places_fixes_and_a_summary() {
    let sandbox = Sandbox::project();
    sandbox.write("content/captain.toml", wrong_captain());
    let report = sandbox.run(&["check", "--format", "json"]).exits(1).json();
    assert_eq!(report["summary"], json!({ "entries": 1, "errors": 1, "warnings": 0, "waived": 0 }));
    let finding = &report["diagnostics"][0];
    let fields = ["rule", "severity", "file", "line", "column", "end_line", "end_column"]
        .map(|key| &finding[key]);
    assert_eq!(
        json!(fields),
        json!(["stress-mismatch", "error", "content/captain.toml", 8, 10, 8, 12])
    );
    assert_eq!(finding["fixes"][0]["safe"], false);
    assert_eq!(
        finding["fixes"][0]["edits"],
        json!([{ "line": 8, "column": 10, "end_line": 8, "end_column": 12, "text": "14" }])
    );
}

#[test]
fn short_is_one_line_a_finding() {
    let sandbox = Sandbox::project();
    sandbox.write("content/captain.toml", wrong_captain());
    let run = sandbox
        .run(&["check", "--format", "short"])
        .exits(1)
        .prints("content/captain.toml:8:10: error[stress-mismatch]: ");
    assert_eq!(run.out.lines().count(), 1);
}

#[test]
fn warnings_pass_unless_denied() {
    let sandbox = Sandbox::project();
    sandbox.write("content/captain.toml", format!("{CAPTAIN}equipment = [\"Tactical Vest\"]"));
    sandbox.ok(&["check"]).prints("warning[unworn-armor]");
    sandbox.run(&["check", "--deny-warnings"]).exits(1);
}

#[test]
fn a_bad_config_or_usage_exits_2() {
    let sandbox = Sandbox::project();
    sandbox.run(&["check", "--format", "yaml"]).exits(2);
    sandbox.write("bestiary.toml", "titel = \"Test\"");
    for command in ["check", "build"] {
        sandbox.run(&[command]).exits(2).prints("bestiary.toml:1:1");
    }
}

#[test]
fn a_finding_on_a_huge_line_has_its_true_column_and_a_short_excerpt() {
    let sandbox = Sandbox::project();
    let before =
        format!("attacks = [{{ name = \"Knife\", note = \"{}\", damage = ", "é".repeat(100_000));
    sandbox.write("content/captain.toml", format!("{CAPTAIN}{before}9 }}]\n"));
    let place = format!("content/captain.toml:8:{}", before.chars().count() + 1);
    sandbox.run(&["check", "--format", "short"]).prints(&format!("{place}: "));
    let run = sandbox.run(&["check"]).exits(1).prints(&format!("{place}\n")).prints("damage = 9");
    assert!(run.out.len() < 3000 && !run.out.contains("::: \n"), "{}", run.out);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::project();
    sandbox.write(
        "content/escaped.toml",
        grunt("Rower", "\"\\u001b[2J\\u009b\" = 1 # \u{9b}\u{202e}"),
    );
    sandbox.write("content/raw.toml", "name = \"\u{1b}[2J\u{7}\"");
    #[cfg(unix)]
    sandbox.write("content/\u{1b}[2J.toml", "name = 1");
    for format in ["human", "short", "github"] {
        let run = sandbox.run(&["check", "--format", format, "--color", "always"]).exits(1);
        assert!(
            !run.out.contains("\u{1b}[2J") && !run.out.contains(['\u{7}', '\u{9b}', '\u{202e}']),
            "{:?}",
            run.out
        );
    }
}

#[test]
fn color_follows_the_flag_and_then_the_environment() {
    let sandbox = Sandbox::project();
    let colored = |args: &[&str], variables: &[&str]| {
        let output =
            sandbox.command(args).envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(!colored(&["check"], &[]));
    assert!(colored(&["check"], &["CLICOLOR_FORCE"]));
    assert!(!colored(&["check"], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!colored(&["check", "--color", "never"], &["CLICOLOR_FORCE"]));
    assert!(colored(&["--color", "always", "check"], &["NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_status() {
    let sandbox = Sandbox::project();
    sandbox.write("content/captain.toml", wrong_captain());
    let commands: [(&[&str], _); 4] = [
        (&["check"], 1),
        (&["check", "--format", "sarif"], 1),
        (&["explain"], 0),
        (&["completions", "bash"], 0),
    ];
    for (args, status) in commands {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(
            sandbox.command(args).stdout(writer).stderr(Stdio::piped()).output().unwrap(),
        );
        assert_eq!(run.exits(status).err, "");
    }
}
