//! `diff`, in real git repositories.

use serde_json::json;

use crate::sandbox::{CAPTAIN, Sandbox, grunt, wrong_captain};

fn commit(sandbox: &Sandbox) {
    for args in
        [&["init", "--quiet"][..], &["add", "."], &["commit", "--quiet", "--message", "Save"]]
    {
        sandbox.git(args);
    }
}

#[test]
fn a_change_is_told_in_the_games_terms_and_traced_to_its_parent() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/mate.toml", "name = \"Mate\"\nextends = \"captain\"")
        .write("content/rower.toml", grunt("Rower", ""));
    commit(&sandbox);
    sandbox.ok(&["diff"]).prints("No stat block has changed");
    sandbox
        .edit("content/captain.toml", "operate = 4, survive = 3", "operate = 3, survive = 4")
        .remove("content/rower.toml");
    sandbox.write("content/cook.toml", grunt("*Cook*", ""));
    let before = sandbox.files("");
    let changed = "Operate 4 → 3; Survive 3 → 4; Stress 14 → 15; Courage 3 → 4";
    let expected = format!(
        "Captain: {changed}\n*Cook*: added (Grunt)\nMate: {changed}, through Captain\nRower: removed (Grunt)\n"
    );
    assert_eq!(sandbox.ok(&["diff"]).out, expected);
    sandbox.ok(&["diff", "--format", "markdown"]).prints("- **\\*Cook\\***: added");
    let mate = &sandbox.ok(&["diff", "HEAD", "--format", "json"]).json()["changes"][2];
    assert_eq!(mate["through"]["id"], "captain");
    assert_eq!(
        mate["differences"][2],
        json!({ "label": "Stress", "lost": ["14"], "gained": ["15"] })
    );
    assert!(sandbox.files("") == before);
}

#[test]
fn a_project_deep_in_a_repository_is_traced_to_its_ruleset() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("game/bestiary.toml", "title = \"Test\"\n[rulesets]\n2d20 = \"ours\"")
        .write("game/content/captain.toml", CAPTAIN);
    sandbox.write(
        "game/content/ours.toml",
        "name = \"Ours\"\nkind = \"ruleset\"\nextends = \"2d20\"\ntiers.notable.harms = 2",
    );
    commit(&sandbox);
    sandbox.edit("game/content/ours.toml", "harms = 2", "harms = 3");
    assert_eq!(
        sandbox.run_in("game/content", &["diff"]).exits(0).out,
        "Captain: Harms 2 → 3, through Ours\n"
    );
}

#[test]
fn secrets_are_left_out_even_those_that_were_public() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/zelmira.toml", grunt("Zelmira", ""))
        .write("content/spy.toml", grunt("Spy", "secret = true"));
    sandbox.write(
        "content/cast.toml",
        "name = \"Cast\"\nkind = \"page\"\nentries = [\"captain\", \"zelmira\"]",
    );
    sandbox.write(
        "content/raid.toml",
        "name = \"Raid\"\nkind = \"encounter\"\nnpcs = [\"captain\", \"zelmira\"]",
    );
    commit(&sandbox);
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "secret = true")).edit(
        "content/raid.toml",
        ", \"zelmira\"",
        "",
    );
    sandbox.edit("content/spy.toml", "rating = 1", "rating = 2");
    assert_eq!(sandbox.ok(&["diff", "--format", "json"]).json()["changes"], json!([]));
    sandbox.ok(&["diff", "--gm"]).prints("Spy: Rating 1 → 2");
}

#[cfg(unix)]
#[test]
fn links_are_read_as_they_are_on_disk() {
    let sandbox = Sandbox::project();
    sandbox.write("shared/rower.toml", grunt("Rower", "")).write("one.toml", grunt("Cook", ""));
    sandbox.link("content/shared", "../shared");
    sandbox.link("content/cook.toml", "../one.toml");
    commit(&sandbox);
    sandbox.ok(&["diff"]).prints("No stat block has changed");
}

#[test]
fn what_cannot_be_compared_is_explained() {
    let sandbox = Sandbox::project();
    sandbox.run(&["diff"]).refuses("git history");
    commit(sandbox.write("content/captain.toml", wrong_captain()));
    sandbox.run(&["diff", "no-such-branch"]).refuses("no revision called `no-such-branch`");
    sandbox.run(&["diff"]).exits(1).prints("stress-mismatch");
    let run = sandbox.write("content/captain.toml", CAPTAIN).run(&["diff"]).exits(1);
    assert!(run.err.contains("errors are in `HEAD`"), "{}", run.err);
}

#[test]
fn a_secret_is_not_called_removed_for_being_a_draft_or_having_a_new_id() {
    let sandbox = Sandbox::project();
    for name in ["Zelmira", "Spy", "Rower"] {
        sandbox.write(&format!("content/{name}.toml"), grunt(name, ""));
    }
    commit(&sandbox);
    sandbox.write("content/Zelmira.toml", grunt("Zelmira", "secret = true\ndraft = true"));
    sandbox.write("content/mole.toml", grunt("Spy", "secret = true")).remove("content/Spy.toml");
    sandbox.remove("content/Rower.toml");
    assert_eq!(sandbox.ok(&["diff"]).out, "Rower: removed (Grunt)\n");
}

#[test]
fn a_secret_is_not_called_removed_when_its_id_and_its_name_both_change() {
    let story = "description = \"Sells herring by day, and knows every tide.\"";
    let same_file = ("content/zelmira.toml", grunt("Mole", "secret = true\nid = \"mole\""));
    let new_file = ("content/mole.toml", grunt("Mole", &format!("secret = true\n{story}")));
    for (path, text) in [same_file, new_file] {
        let sandbox = Sandbox::project();
        sandbox.write("content/zelmira.toml", grunt("Zelmira", story));
        sandbox
            .write("content/cast.toml", "name = \"Cast\"\nkind = \"page\"\nentries = \"zelmira\"");
        commit(&sandbox);
        sandbox.remove("content/zelmira.toml");
        sandbox.write(path, text).edit("content/cast.toml", "zelmira", "mole");
        sandbox.ok(&["diff"]).prints("No stat block has changed");
    }
}

#[test]
fn a_secrets_id_hides_no_change_that_merely_contains_it() {
    let sandbox = Sandbox::project();
    sandbox.write("content/cap.toml", grunt("Cap", ""));
    sandbox.write(
        "content/cast.toml",
        "name = \"Cast\"\nkind = \"page\"\nentries = [\"captain\", \"cap\"]",
    );
    commit(&sandbox);
    sandbox.write("content/cap.toml", grunt("Cap", "secret = true"));
    sandbox.edit("content/cast.toml", "\"captain\", ", "");
    assert_eq!(sandbox.ok(&["diff"]).out, "Cast: Entries − captain\n");
}
