//! `show`, `explain` and `completions`.

use crate::sandbox::{CAPTAIN, Sandbox, grunt, wrong_captain};

#[test]
fn an_entry_is_shown_by_id_or_file_whatever_is_wrong_elsewhere() {
    let sandbox = Sandbox::project();
    sandbox.write("content/mate.toml", wrong_captain());
    for target in ["captain", "Captain", "content/captain.toml"] {
        assert_eq!(sandbox.ok(&["show", target, "--format", "json"]).json()["stress"], 14);
    }
    sandbox.ok(&["show", "captain", "--explain"]).prints("Survive 3 = 14");
    sandbox.ok(&["show", "captain", "--format", "markdown"]).prints("# Captain");
    sandbox.run(&["show", "mate"]).exits(1).prints("stress-mismatch");
    sandbox.run(&["show", "captian"]).refuses("Did you mean `captain`?");
    sandbox.run(&["show", "bestiary.toml"]).refuses("not an entry");
}

#[test]
fn a_loose_file_and_the_built_in_rulesets_need_no_project() {
    let sandbox = Sandbox::empty();
    sandbox.write("captain.toml", CAPTAIN).ok(&["show", "captain.toml"]).prints("Captain");
    sandbox.ok(&["show", "grunts"]).prints("squad_defense = 1");
}

#[test]
fn a_ruleset_is_shown_with_its_layers_merged() {
    let sandbox = Sandbox::project();
    sandbox.write(
        "content/ours.toml",
        "name = \"Ours\"\nkind = \"ruleset\"\nextends = \"grunts\"\nsquad_defense = 2",
    );
    sandbox.ok(&["show", "ours"]).prints("squad_defense = 2").prints("CRG Rifle");
}

#[test]
fn a_secret_is_shown_by_name_and_notes_only_with_gm() {
    let sandbox = Sandbox::project();
    for secret in [true, false] {
        sandbox.write(
            "content/rower.toml",
            grunt("Rower", &format!("secret = {secret}\ngm_notes = \"Quisling\"")),
        );
        assert!(!sandbox.ok(&["show", "rower"]).prints("Rower").out.contains("Quisling"));
        sandbox.ok(&["show", "rower", "--gm"]).prints("Quisling");
    }
}

#[test]
fn a_draft_says_why_it_is_not_shown() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/rower.toml", grunt("Rower", "draft = true"))
        .run(&["show", "rower"])
        .refuses("is a draft");
}

#[test]
fn explain_lists_the_rules_and_prints_a_page() {
    let sandbox = Sandbox::empty();
    sandbox.ok(&["explain"]).prints("stress-mismatch").prints("group-leader");
    sandbox.ok(&["explain", "Stress_Mismatch"]).prints("[waive]\nstress-mismatch = ");
    sandbox.run(&["explain", "stres-mismatch"]).refuses("Did you mean `stress-mismatch`?");
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Sandbox::empty().ok(&["completions", shell]).prints("unsafe-fixes");
    }
}
