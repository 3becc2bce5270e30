//! What someone writes in a note of the Obsidian vault is never lost.

use crate::sandbox::{Sandbox, grunt};
use crate::secrets::mentions;

const BUILD: &[&str] = &["build", "--format=obsidian"];
const FILE: &str = "content/zelmira.toml";
const NOTE: &str = "dist/obsidian/entries/zelmira.md";
const STORY: &str = "description = \"Sells herring.\"";

fn vault() -> Sandbox {
    let sandbox = Sandbox::project();
    sandbox.write(FILE, grunt("Zelmira", STORY)).ok(BUILD);
    sandbox
}

fn append(sandbox: &Sandbox, text: &str) {
    sandbox.write(NOTE, sandbox.read(NOTE) + text);
}

#[test]
fn added_lines_stay_in_their_note_through_every_rebuild() {
    let sandbox = vault();
    sandbox.edit(NOTE, "Sells herring.\n", "Sells herring.\nOwes us a boat.\n");
    append(&sandbox, "\n## Session 3\n\n---\nThey met.\n");
    let written = sandbox.read(NOTE);
    assert!(sandbox.ok(BUILD).err.contains(NOTE));
    assert_eq!(sandbox.read(NOTE), written);

    for (from, to) in [("herring", "eels"), ("eels", "cod")] {
        sandbox.edit(FILE, from, to).ok(BUILD);
        assert_eq!(sandbox.read(NOTE), written.replace("herring", to));
    }
}

#[test]
fn a_changed_line_is_moved_to_a_file_of_its_own() {
    let sandbox = vault();
    let built = sandbox.read(NOTE);
    sandbox.edit(NOTE, "Sells herring.", "Sells herring. Badly.");
    assert!(sandbox.ok(BUILD).err.contains("dist/obsidian/changed-lines-1.md"));
    assert_eq!(sandbox.read("dist/obsidian/changed-lines-1.md"), "Sells herring. Badly.\n");
    assert_eq!(sandbox.read(NOTE), built);
    assert_eq!(sandbox.ok(BUILD).err, "");
}

#[test]
fn writing_outlives_its_note_and_takes_no_secret_along() {
    for format in ["--format=obsidian", "--format=json"] {
        let sandbox = vault();
        sandbox.edit(NOTE, "Sells herring.", "Sells herring. Badly.");
        append(&sandbox, "Owes us a boat.\n");
        sandbox.write(FILE, grunt("Zelmira", &format!("{STORY}\nsecret = true")));
        let said = sandbox.ok(&["build", format]).err;
        assert!(said.contains("kept-writing-1.md") && said.contains("dist-changed-lines-1.md"));
        assert_eq!(sandbox.read("dist/obsidian/kept-writing-1.md"), "Owes us a boat.\n");
        assert_eq!(sandbox.read("dist-changed-lines-1.md"), "Sells herring. Badly.\n");
        assert!(!mentions(&sandbox, "dist", "zelmira") && !mentions(&sandbox, "dist", "herring"));
        sandbox.ok(BUILD);
    }
}

#[test]
fn writing_is_kept_without_the_record_of_lines() {
    let sandbox = vault();
    append(&sandbox, "Owes us a boat.\n");
    sandbox.remove("dist/obsidian/.bestiary-lines.json");
    sandbox.ok(BUILD);
    assert_eq!(sandbox.read("dist/obsidian/changed-lines-1.md"), "Owes us a boat.\n");
}

#[test]
fn other_line_ends_are_no_writing() {
    let sandbox = vault();
    let before = sandbox.files("dist");
    sandbox.edit(NOTE, "\n", "\r\n");
    assert_eq!(sandbox.ok(BUILD).err, "");
    assert!(sandbox.files("dist") == before);
}

#[test]
fn changed_lines_leave_the_vault_once_their_text_is_no_longer_public() {
    let hidden = [&format!("{STORY}\nsecret = true"), "gm_notes = \"Sells herring.\"", ""];
    for (keys, format) in hidden.into_iter().flat_map(|it| [(it, "obsidian"), (it, "json")]) {
        let sandbox = vault();
        sandbox.edit(NOTE, "Sells herring.", "Sells herring. Badly.").ok(BUILD);
        sandbox.write("dist-changed-lines-1.md", "Older.\n").write(FILE, grunt("Zelmira", keys));
        assert!(sandbox.ok(&["build", "--format", format]).err.contains("dist-changed-lines-2.md"));
        assert_eq!(sandbox.read("dist-changed-lines-1.md"), "Older.\n");
        assert_eq!(sandbox.read("dist-changed-lines-2.md"), "Sells herring. Badly.\n");
        sandbox.ok(BUILD);
        assert!(!mentions(&sandbox, "dist", "herring"));
    }
}

#[test]
fn changed_lines_of_an_inner_build_go_beside_the_outer_one() {
    let (sandbox, inner) = (vault(), ["build", "--format=obsidian", "--out=dist/players"]);
    sandbox.ok(&inner);
    sandbox.edit("dist/players/obsidian/entries/zelmira.md", "herring.", "herring. Badly.");
    sandbox.write(FILE, grunt("Zelmira", "secret = true")).ok(&inner);
    sandbox.ok(BUILD);
    assert_eq!(sandbox.read("dist-changed-lines-1.md"), "Sells herring. Badly.\n");
    assert!(!mentions(&sandbox, "dist", "herring"));
}

#[test]
fn a_built_note_that_was_moved_stops_a_build_with_secrets() {
    for moved in ["Mine/zelmira.md", "Mine/Old/friend.md", "friend.md"] {
        let (sandbox, path) = (vault(), format!("dist/obsidian/{moved}"));
        sandbox.write(&path, sandbox.read(NOTE).replace("../README.md", "README.md")).remove(NOTE);
        sandbox.write("dist/obsidian/Mine/plan.md", "---\nkind: plan\n---\n[Home](../README.md)\n");
        sandbox.ok(BUILD);
        sandbox.write(FILE, grunt("Zelmira", "secret = true"));
        sandbox.run(BUILD).refuses(moved);
        sandbox.run(&["build", "--format=json"]).refuses(moved);
        sandbox.remove(&path);
        sandbox.ok(BUILD);
    }
}

#[test]
fn git_ignores_changed_lines_in_a_new_project() {
    let sandbox = Sandbox::empty();
    sandbox.ok(&["init"]);
    sandbox.git(&["init"]);
    sandbox.write("dist-changed-lines-12.md", "Sells herring.\n");
    let untracked = sandbox.git(&["status", "--porcelain"]);
    assert!(untracked.contains("bestiary.toml") && !untracked.contains("changed-lines"));
}
