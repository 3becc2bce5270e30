//! `schema`, judged by an independent validator.

use serde_json::Value;

use crate::sandbox::{CAPTAIN, Sandbox, grunt};

const HOUSE: &str = r#"name = "House"
kind = "ruleset"
extends = "2d20"
tiers."dock boss".like = "major"
weapons = [{ name = "Boat Hook", type = "melee", base = 2 }]
"#;

fn validator(schema: Value) -> impl Fn(&str) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema).unwrap();
    let root = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |text| schemas.validate(&toml::from_str(text).unwrap(), root).is_ok()
}

#[test]
fn the_example_compendium_passes() {
    let (sandbox, root) = (Sandbox::empty(), concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    let accepts = validator(sandbox.run_in(root, &["schema"]).exits(0).json());
    let mut files = sandbox.files(&format!("{root}/content"));
    files.retain(|path, _| path.extension().is_some_and(|extension| extension == "toml"));
    assert!(files.len() > 20);
    for (path, bytes) in files {
        assert!(accepts(str::from_utf8(&bytes).unwrap()), "{}", path.display());
    }
    let accepts = validator(sandbox.run_in(root, &["schema", "--config"]).json());
    assert!(accepts(&sandbox.read(&format!("{root}/bestiary.toml"))));
    assert!(!accepts("titel = \"Test\""));
}

#[test]
fn it_follows_the_forms_and_the_projects_rulesets() {
    let sandbox = Sandbox::project();
    sandbox.write("content/house.toml", HOUSE);
    let accepts = validator(sandbox.ok(&["schema"]).json());
    for right in [
        CAPTAIN,
        HOUSE,
        &CAPTAIN.replace("notable", "dock_boss"),
        &format!("{CAPTAIN}wears = \"Tactical Vest\"\ncourage = \"N/A\""),
        "name = \"Mate\"\nextends = \"captain\"\nadjust.skills = -1\nremove.feature = true",
        "name = \"Later\"\ndraft = true\nidea = 1",
        &grunt("Guard", "waive.grunt-rating = \"A veteran.\""),
    ] {
        assert!(accepts(right), "{right}");
    }
    for wrong in [
        &CAPTAIN.replace("notable", "notible"),
        &CAPTAIN.replace("agility", "agilty"),
        &CAPTAIN.replace("= 11", "= -1"),
        &format!("{CAPTAIN}rating = 2"),
        &format!("{CAPTAIN}attacks = [{{ name = \"Oar\", type = \"blunt\" }}]"),
        &format!("{HOUSE}cohort_cost = 2"),
        &grunt("Guard", "waive.syntax = \"No.\""),
        "name = \"Guard\"\nkind = \"grunt\"",
        "name = \"Nobody\"",
    ] {
        assert!(!accepts(wrong), "{wrong}");
    }
}

#[test]
fn it_is_made_despite_errors_and_names_no_secret_or_draft() {
    let sandbox = Sandbox::project();
    sandbox
        .write(
            "content/house.toml",
            format!("{HOUSE}abilities = [{{ name = \"Hint\", text = \"[[kraken|It]] stirs.\" }}]"),
        )
        .write("content/kraken.toml", grunt("Kraken", "secret = true"))
        .write("content/spawn.toml", "name = \"Spawn\"\nextends = \"kraken\"")
        .write(
            "content/sketch.toml",
            format!("draft = true\n{}", HOUSE.replace("Boat Hook", "Harpoon")),
        )
        .write("content/eel.toml", grunt("Eel", "[waive]\nsecret = true"))
        .write("content/mole.toml", grunt("Mole", "secret = true\nunclosed = ["));
    let schema = sandbox.ok(&["schema"]).out;
    for named in ["\"captain\"", "\"house\"", "Boat Hook", "Brutal 1"] {
        assert!(schema.contains(named), "{named}");
    }
    for hidden in ["kraken", "spawn", "sketch", "harpoon", "mole", "\"eel\""] {
        assert!(!schema.to_lowercase().contains(hidden), "{hidden}");
    }
}
