//! `init` and `new`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, grunt};

const TIERS: [&str; 4] = ["incidental", "minor", "notable", "major"];
const STRICT: &[&str] = &["check", "--deny-warnings"];

const HOUSE_RULES: &str = r#"name = "Ours"
kind = "ruleset"
extends = "2d20"
attributes = ["Grit", "Quick Wits", "Heart"]

[tiers.champion]
attributes = { total = 31, min = 6, max = 13 }
skills = { min = 1 }
traits = { min = 3 }
abilities = { min = 2 }
feature = "required"
stress = "grit + 2"
harms = 4
"#;

fn shown(sandbox: &Sandbox, id: &str) -> Value {
    sandbox.ok(&["show", id, "--format", "json"]).json()
}

#[test]
fn init_makes_a_project_that_checks_and_builds() {
    let sandbox = Sandbox::empty();
    sandbox.ok(&["init", "river-town"]);
    sandbox.run_in("river-town", STRICT).exits(0);
    sandbox.ok(&["build", "river-town"]);
    assert!(sandbox.read("river-town/dist/html/index.html").contains("River Town"));
    assert!(sandbox.read("river-town/.gitignore").contains("/dist-gm"));
    assert!(sandbox.read("river-town/.github/workflows/bestiary.yml").contains("BESTIARY_SOURCE"));
}

#[test]
fn init_wires_up_the_schemas() {
    let sandbox = Sandbox::empty();
    sandbox.ok(&["init"]);
    for (path, args) in
        [(".schema/entry.json", &["schema"][..]), (".schema/config.json", &["schema", "--config"])]
    {
        assert!(sandbox.read(path) == sandbox.ok(args).out, "{path}");
        assert!(sandbox.read(".taplo.toml").contains(&format!("schema.path = \"{path}\"")));
    }
}

#[test]
fn init_overwrites_nothing() {
    for theirs in ["bestiary.toml", "content/npcs/toll-keeper.toml"] {
        let sandbox = Sandbox::empty();
        let before = sandbox.write(theirs, "mine").files("");
        sandbox.run(&["init"]).refuses("nothing was written");
        assert!(sandbox.files("") == before);
    }
    let sandbox = Sandbox::empty();
    assert!(sandbox.write(".gitignore", "mine").ok(&["init"]).err.contains("/dist-gm"));
    assert_eq!(sandbox.read(".gitignore"), "mine");
}

#[test]
fn every_kind_is_legal_plain_or_random_with_either_crew_ruleset() {
    let (bare, started) = (Sandbox::project(), Sandbox::empty());
    started.ok(&["init"]);
    for sandbox in [bare, started] {
        for kind in
            TIERS.into_iter().chain(["grunt", "squad", "crew", "encounter", "page", "ruleset"])
        {
            sandbox.ok(&["new", kind, &format!("The \"{kind}\"")]);
            sandbox.ok(&["new", kind, &format!("Random {kind}"), "--random", "--seed", "1"]);
            sandbox.ok(&[
                "new",
                kind,
                &format!("Other {kind}"),
                "--extends",
                &format!("the-{kind}"),
            ]);
        }
        sandbox.ok(STRICT);
        assert_eq!(shown(&sandbox, "the-major")["name"], "The \"major\"");
    }
}

#[test]
fn every_promotion_and_demotion_is_legal() {
    let sandbox = Sandbox::project();
    for kinds in [&TIERS[..], &["grunt", "squad"]] {
        for from in kinds {
            sandbox.ok(&["new", from, from, "--random", "--seed", "2"]);
            kinds.iter().for_each(|to| {
                _ = sandbox.ok(&["new", to, &format!("{from} {to}"), "--extends", from])
            });
        }
    }
    sandbox.ok(STRICT);
}

#[test]
fn a_demotion_keeps_the_best_scores_best() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["new", "minor", "Mate", "--extends", "Captain"]);
    let attributes = json!({ "agility": 8, "brawn": 9, "coordination": 9, "insight": 8, "reason": 7, "will": 10 });
    assert_eq!(shown(&sandbox, "mate")["attributes"], attributes);
}

#[test]
fn a_projects_own_tier_is_found_and_dealt_by_seed() {
    let sandbox = Sandbox::project();
    sandbox.write("content/ours.toml", HOUSE_RULES);
    let deal = |name: &str, seed: &str| {
        sandbox.ok(&["new", "Champion", name, "--random", "--seed", seed]);
        let entry = shown(&sandbox, name);
        [entry["attributes"].clone(), entry["skills"].clone()]
    };
    assert_eq!(deal("a", "1"), deal("b", "1"));
    assert_ne!(deal("c", "1"), deal("d", "2"));
    sandbox.ok(STRICT);
}

#[test]
fn new_writes_in_the_current_folder_of_content() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/sea/broken.toml", "?")
        .run_in("content/sea", &["new", "minor", "Deck Hand"])
        .exits(0);
    assert!(sandbox.has("content/sea/deck-hand.toml"));
}

#[test]
fn new_refuses_what_it_cannot_do_and_writes_nothing() {
    let sandbox = Sandbox::project();
    let before = sandbox
        .write("content/sea/rower.toml", grunt("Rower", "id = \"oar\""))
        .write("content/cook.toml", grunt("Cook", "id = \"chef\""))
        .files("");
    sandbox.run(&["new", "minor", "Oar"]).refuses("already has the id");
    sandbox.run(&["new", "minor", "Cook"]).refuses("already exists");
    sandbox.run(&["new", "minor", "???"]).refuses("no letters");
    sandbox.run(&["new", "minr", "Mate"]).refuses("did you mean `minor`?");
    sandbox
        .run(&["new", "minor", "Mate", "--extends", "captian"])
        .refuses("did you mean `captain`?");
    sandbox.run(&["new", "grunt", "Mate", "--extends", "captain"]).refuses("can't extend");
    assert!(sandbox.files("") == before);
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_init_and_new_write_nothing_and_can_be_run_again() {
    let sandbox = Sandbox::empty();
    // The entries fit, and the schemas don't.
    sandbox.run_on_a_full_disk(40, &["init", "games/town"]).refuses("nothing was written");
    assert!(!sandbox.has("games"));
    sandbox.ok(&["init", "games/town"]);

    let (sandbox, args) = (Sandbox::project(), ["new", "minor", "Pirate"]);
    let before = sandbox.files("");
    sandbox.run_on_a_full_disk(0, &args).refuses("nothing was written");
    assert!(sandbox.files("") == before);
    sandbox.ok(&args);
    let permissions = |path| sandbox.path(path).metadata().unwrap().permissions();
    assert_eq!(permissions("content/pirate.toml"), permissions("content/captain.toml"));
}
