//! No public output holds a secret, whatever earlier builds left.

use crate::sandbox::{Sandbox, grunt};

fn mentions(sandbox: &Sandbox, folder: &str, word: &str) -> bool {
    let holds = |text: &str| text.to_lowercase().contains(word);
    sandbox.files(folder).iter().any(|(path, bytes)| {
        holds(&path.to_string_lossy()) || holds(&String::from_utf8_lossy(bytes))
    })
}

#[test]
fn a_public_build_is_the_same_with_secrets_as_without() {
    let sandbox = Sandbox::project();
    sandbox.write("content/rower.toml", grunt("Rower", "")).ok(&["build", "--out", "without"]);
    sandbox.write("content/rower.toml", grunt("Rower", "gm_notes = \"Quisling\""));
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "secret = true")).ok(&["build"]);
    assert!(sandbox.files("dist") == sandbox.files("without"));
    sandbox.ok(&["build", "--gm"]);
    assert!(mentions(&sandbox, "dist-gm", "zelmira") && mentions(&sandbox, "dist-gm", "quisling"));
}

#[test]
fn a_folder_keeps_to_one_audience() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["build", "--format", "json"]);
    sandbox.ok(&["build", "--format", "json", "--gm"]);
    sandbox.run(&["build", "--gm", "--out", "dist"]).refuses("a public build");
    sandbox.run(&["build", "--gm", "--out", "dist/gm"]).refuses("a public build");
    sandbox.run(&["build", "--out", "dist-gm"]).refuses("a `--gm` build");
}

#[test]
fn a_left_over_format_goes_once_it_would_show_a_secret() {
    let edits = [("description", "secret = true\ndescription"), ("description", "gm_notes")];
    for (from, to) in edits {
        let sandbox = Sandbox::project();
        sandbox
            .write("content/rower.toml", grunt("Rower", "description = \"Quisling\""))
            .ok(&["build"]);
        sandbox.edit("content/rower.toml", from, to).ok(&["build", "--format", "json"]);
        assert!(!mentions(&sandbox, "dist", "quisling"), "{to}");
        assert!(!sandbox.has("dist/html") && !sandbox.has("dist/markdown"));
    }
}

#[test]
fn a_left_over_format_stays_when_nothing_in_it_became_secret() {
    let sandbox = Sandbox::project();
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "secret = true"));
    sandbox.write("content/rower.toml", grunt("Rower", "gm_notes = \"Quisling\"")).ok(&["build"]);
    sandbox
        .edit("content/rower.toml", "rating = 1", "rating = 2")
        .ok(&["build", "--format", "json"]);
    assert!(sandbox.has("dist/html/entries/rower.html"));
}

#[test]
fn a_removed_format_can_be_built_again_around_the_writers_own_files() {
    let sandbox = Sandbox::project();
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "")).ok(&["build", "--format=obsidian"]);
    sandbox.write("dist/obsidian/.obsidian/app.json", "mine");
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "secret = true")).ok(&["build"]);
    assert!(!mentions(&sandbox, "dist", "zelmira"));
    assert_eq!(sandbox.ok(&["build"]).err, "");
    sandbox.ok(&["build", "--format=obsidian"]);
    assert_eq!(sandbox.read("dist/obsidian/.obsidian/app.json"), "mine");
}

#[test]
fn a_killed_build_leaves_the_next_no_secret_to_overlook() {
    // The first is seen while files are staged, and the second while they are moved into place.
    for sign in ["dist/.bestiary-build/staged/markdown", "dist/markdown/entries/zelmira-0.md"] {
        let sandbox = Sandbox::project();
        sandbox.ok(&["build", "--format=markdown"]);
        let write_all = |more| {
            for number in 0..200 {
                sandbox.write(&format!("content/zelmira-{number}.toml"), grunt("Zelmira", more));
            }
        };
        write_all("");
        sandbox.kill_when(&["build", "--format=markdown"], || sandbox.has(sign));
        write_all("secret = true");
        sandbox.ok(&["build", "--format=json"]);
        assert!(!mentions(&sandbox, "dist", "zelmira"), "{sign}");
    }
}
