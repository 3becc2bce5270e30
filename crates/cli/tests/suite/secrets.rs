//! No public output holds a secret, whatever earlier builds left.

use crate::sandbox::{MANIFEST, Sandbox, grunt};

pub fn mentions(sandbox: &Sandbox, folder: &str, word: &str) -> bool {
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

#[test]
fn a_left_over_format_goes_when_text_moves_from_any_key_to_any_secret() {
    let crew = "name = \"Crew\"\nkind = \"crew\"\ntype = \"Smugglers\"\nlevel = 1\nfavored_job = \"Tea\"\n";
    let shown = [
        ("content/crew.toml", format!("{crew}patron = \"Quisling\""), crew.to_owned()),
        ("content/rower.toml", grunt("Rower", "tags = \"Quisling\""), grunt("Rower", "")),
        ("content/rower.toml", grunt("Quisling", ""), grunt("Rower", "")),
        (
            "bestiary.toml",
            "title = \"T\"\ndescription = \"Quisling\"".into(),
            "title = \"T\"".into(),
        ),
    ];
    for (path, before, after) in shown {
        for secret in ["gm_notes = \"Quisling\"", "secret = true\ndescription = \"Quisling\""] {
            let sandbox = Sandbox::project();
            sandbox.write(path, &before).ok(&["build", "--format=obsidian"]);
            sandbox.write(path, &after).write("content/cook.toml", grunt("Cook", secret));
            sandbox.ok(&["build", "--format=json"]);
            assert!(!mentions(&sandbox, "dist", "quisling"), "{before}");
        }
    }
}

#[test]
fn a_project_without_secrets_keeps_a_left_over_format_when_its_text_changes() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["build", "--format=markdown"]);
    sandbox.edit("content/captain.toml", "Boats", "Ships").ok(&["build", "--format=json"]);
    assert!(sandbox.has("dist/markdown/entries/captain.md"));
}

#[test]
fn files_that_the_manifest_has_lost_stop_a_build_with_secrets() {
    for format in ["html", "markdown", "obsidian", "json"] {
        let sandbox = Sandbox::project();
        let first = if format == "json" { "markdown" } else { format };
        sandbox.ok(&["build", "--format", first]);
        let manifest = sandbox.read(MANIFEST);
        sandbox.write("content/zelmira.toml", grunt("Zelmira", "tags = \"Spies\""));
        sandbox.ok(&["build", "--format", format]);
        sandbox.write(MANIFEST, manifest).remove("content/zelmira.toml");
        sandbox.write("content/mole.toml", grunt("Mole", "secret = true"));
        let before = sandbox.files("dist");
        let lost = if format == "json" { "compendium.json" } else { "entries/zelmira." };
        sandbox.run(&["build", "--format", first]).refuses(lost);
        assert!(sandbox.files("dist") == before);
    }
}

#[test]
fn the_writers_own_files_are_not_taken_for_lost_ones() {
    let sandbox = Sandbox::project();
    let build = ["build", "--format=html,obsidian"];
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "secret = true")).ok(&build);
    for path in ["html/entries/mine.html", "html/images/logo.png", "obsidian/entries/session-3.md"]
    {
        sandbox.write(&format!("dist/{path}"), "mine");
    }
    sandbox.ok(&build);
}

#[test]
fn a_public_build_refuses_a_folder_that_holds_a_gm_build() {
    for inside in ["site/gm", "site/a/b", "site/obsidian/gm"] {
        let sandbox = Sandbox::project();
        sandbox.ok(&["build", "--format=json", "--gm", "--out", inside]);
        let refusal = format!("`{inside}` is a `--gm` build");
        sandbox.run(&["build", "--format=json", "--out", "site"]).refuses(&refusal);
    }
}

#[cfg(unix)]
#[test]
fn a_public_build_refuses_a_link_into_a_gm_build() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["build", "--format=json", "--gm"]);
    sandbox.ok(&["build", "--format=json"]);
    sandbox.link("dist/json/more", "../../dist-gm/json");
    sandbox.run(&["build", "--format=json"]).refuses("`dist/json/more` is a `--gm` build");
}

#[test]
fn what_mdbook_made_goes_with_the_markdown_that_it_was_made_from() {
    let sandbox = Sandbox::project();
    let build = ["build", "--format=markdown"];
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "")).ok(&build);
    sandbox.write("dist/mdbook/entries/zelmira.html", "Zelmira").ok(&build);
    sandbox.write("content/zelmira.toml", grunt("Zelmira", "secret = true"));
    sandbox.run(&build).refuses("`dist/mdbook`");
    sandbox.write("dist/mdbook/.nojekyll", "Written by mdBook.").ok(&build);
    assert!(!mentions(&sandbox, "dist", "zelmira"));
}

#[test]
fn a_public_build_refuses_a_folder_that_holds_an_outdated_one() {
    for hidden in ["secret = true", "gm_notes = \"Sells herring.\""] {
        let (sandbox, file) = (Sandbox::project(), "content/zelmira.toml");
        let outer = ["build", "--format=json"];
        let inner = ["build", "--format=json", "--out=dist/players"];
        sandbox.write("content/mole.toml", grunt("Mole", "secret = true"));
        sandbox.write(file, grunt("Zelmira", "description = \"Sells herring.\"")).ok(&inner);
        sandbox.ok(&outer);
        sandbox.write(file, grunt("Zelmira", hidden));
        sandbox.run(&outer).refuses("`dist/players` is an earlier build");
        sandbox.ok(&inner);
        sandbox.ok(&outer);
        assert!(!mentions(&sandbox, "dist", "herring"));
    }
}
