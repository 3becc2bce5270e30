//! The language server, driven as an editor drives it.

use serde_json::{Value, json};

use crate::editor::Editor;
use crate::sandbox::{CAPTAIN, Sandbox, grunt, wrong_captain};

const FILE: &str = "content/captain.toml";
const MATE: &str = "name = \"Mate\"\nextends = \"Captain\"\nstress = 14\n";

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

#[test]
fn an_unsaved_edit_is_checked_and_so_is_a_closed_variant() {
    let sandbox = Sandbox::project();
    sandbox.write("content/the mate [é].toml", MATE);
    let mut editor = Editor::start(&sandbox);
    editor.write(FILE, &wrong_captain());
    let found = editor.sees(FILE, &["stress-mismatch"]);
    assert_eq!(found[0]["range"], range(7, 9, 11));

    // With Survive 2, Stress is 13.
    editor.write(
        FILE,
        &wrong_captain().replace("move = 2", "move = 3").replace("survive = 3", "survive = 2"),
    );
    editor.sees(FILE, &[]);
    editor.sees("content/the mate [é].toml", &["stress-mismatch"]);

    editor.close(FILE);
    editor.sees("content/the mate [é].toml", &[]);
    assert_eq!(sandbox.read(FILE), CAPTAIN);
    editor.quit();
}

#[test]
fn changes_on_disk_are_followed_but_a_buffer_outranks_its_file() {
    let sandbox = Sandbox::project();
    sandbox.write("content/mate.toml", "name = \"Mate\"\nextends = \"cook\"\n");
    let mut editor = Editor::start(&sandbox);
    editor.sees("content/mate.toml", &["unknown-reference"]);
    editor.write(FILE, &wrong_captain());
    editor.sees(FILE, &["stress-mismatch"]);
    sandbox.write(FILE, "broken").write("content/galley/cook.toml", CAPTAIN);
    editor.sees("content/mate.toml", &[]);
    editor.sees(FILE, &["stress-mismatch"]);
}

#[test]
fn columns_count_utf16_units_in_a_crlf_file() {
    let sandbox = Sandbox::project();
    let mut editor = Editor::start(&sandbox);
    let text = format!("{CAPTAIN}attacks = [{{ name = \"🗡é\", weapon = \"Pistl\" }}]\n")
        .replace('\n', "\r\n");
    editor.write(FILE, &text);
    // `attacks = [{ name = "` is 21 units, the name 3, and `", weapon = ` 12.
    assert_eq!(editor.sees(FILE, &["unknown-reference"])[0]["range"], range(7, 36, 43));
    assert_eq!(editor.act(FILE, &text, 7, "Pistol"), text.replace("Pistl", "Pistol"));
    assert_eq!(
        editor.complete(FILE, &text.replace("Pistl", "Pi‸"), "Pistol"),
        text.replace("Pistl", "Pistol")
    );
}

#[test]
fn a_waiver_joins_the_table_however_that_is_written() {
    let sandbox = Sandbox::project();
    let mut editor = Editor::start(&sandbox);
    let wrong = wrong_captain();
    assert_eq!(editor.act(FILE, &wrong, 7, "14"), wrong.replace("13", "14"));
    let no_traits = wrong.replace("[\"Captain\"]", "[]");
    for text in [
        wrong.trim_end().to_owned(),
        format!("{wrong}waive = {{}}"),
        format!("{wrong}[waive] # none yet"),
        format!("{no_traits}waive = {{ trait-count = \"Nameless.\" }}\n"),
        format!("{no_traits}waive.trait-count = \"Nameless.\"\n"),
        format!(
            "{no_traits}[waive]\ntrait-count = \"Nameless.\"\n[[attacks]]\nname = \"Pistol\"\n"
        ),
    ] {
        sandbox.write(FILE, editor.act(FILE, &text, 7, "Waive `stress-mismatch`"));
        sandbox.ok(&["check", "--deny-warnings"]);
    }
}

#[test]
fn completion_works_in_a_file_that_does_not_parse() {
    let sandbox = Sandbox::project();
    sandbox.write(
        "content/house.toml",
        "name = \"House\"\nkind = \"ruleset\"\nextends = \"2d20\"\ntiers.boss.like = \"major\"",
    );
    let mut editor = Editor::start(&sandbox);
    for (before, label, after) in [
        ("kind = \"grunt\"\nra‸", "rating", "rating = "),
        ("kind = \"grunt\"\nra‸ = 2", "rating", "rating = 2"),
        ("kind = ‸", "boss", "kind = \"boss\""),
        ("kind = \"minor\"\nattributes = { agility = 8, ‸}", "brawn", "8, brawn = }"),
        ("kind = \"minor\"\nabilities = [\n  \"Bru‸]", "Brutal", "  \"Brutal 1\"]"),
        ("kind = \"minor\"\n[[attacks]]\ntype = '‸'", "melee", "type = \"melee\""),
        ("kind = \"squad\"\nweapons = [\"‸\"]", "CRG Handgun", "[\"CRG Handgun\"]"),
        ("extends = \"captain\"\n[remove]\nfocuses = [‸]", "Tides", "[\"Tides\"]"),
        ("extends = \"captain\"\n[wa‸]", "waive", "[waive]"),
        ("extends = \"captain\"\n[waive]\n‸", "skill-spread", "skill-spread = "),
        ("kind = \"encounter\"\n[[npcs]]\nid = \"‸\"", "captain", "id = \"captain\""),
        ("description = \"\"\"\nAsk [[cap‸]].\"\"\"", "captain", "[[captain]].\"\"\""),
        ("kind = \"ruleset\"\nextends = \"2d20\"\n[tiers.new]\nha‸", "harms", "harms = "),
    ] {
        let completed = editor.complete("content/new.toml", before, label);
        assert!(completed.ends_with(after), "{completed}");
    }
    for (text, absent) in [
        ("kind = \"grunt\"\n‸", "size"),
        ("kind = \"grunt\"\n‸\nrating = 1", "rating"),
        ("kind = \"grunt\"\n# ‸", "rating"),
        ("kind = \"grunt\"\nweapons = [‸]", "Baton"),
        ("description = \"[[captain]] ‸\"", "captain"),
    ] {
        let answer = editor.ask("completion", "content/new.toml", text).to_string();
        assert!(!answer.contains(&format!("\"label\":\"{absent}\"")), "{text}");
    }
}

#[test]
fn a_long_list_of_ids_is_narrowed_by_what_was_typed() {
    let sandbox = Sandbox::project();
    for number in 0..300 {
        sandbox.write(&format!("content/guard-{number}.toml"), grunt("Guard", ""));
    }
    let list =
        Editor::start(&sandbox).ask("completion", "content/new.toml", "extends = \"Guard 29‸\"");
    assert_eq!(list["isIncomplete"], true);
    assert_eq!(list["items"].as_array().unwrap().len(), 11, "29, and 290 to 299");
}

#[test]
fn hover_gives_arithmetic_rules_and_meanings() {
    let sandbox = Sandbox::project();
    let mut editor = Editor::start(&sandbox);
    let mut hover =
        |file, text: &str| editor.ask("hover", file, text)["contents"]["value"].to_string();
    let stress = hover(FILE, &wrong_captain().replace("13", "1‸3"));
    assert!(
        stress.contains("Survive 3 = 14") && stress.contains("**stress-mismatch**"),
        "{stress}"
    );
    assert!(hover(FILE, &CAPTAIN.replace("notable", "not‸able")).contains("Survive 3 = 14"));
    assert!(hover(FILE, &CAPTAIN.replace("Night Vision", "Bru‸tal 2")).contains("**Brutal**"));
    assert!(
        hover(FILE, &CAPTAIN.replace("Night Vision", "Imm‸une to Cold")).contains("**Immune to**")
    );
    assert!(hover("content/mate.toml", &MATE.replace("Captain", "Cap‸tain")).contains("Stress 14"));
    assert_eq!(hover(FILE, &CAPTAIN.replace("Boats", "Bo‸ats")), "null");
}

#[test]
fn hints_show_what_can_be_derived_despite_errors() {
    let sandbox = Sandbox::project();
    let mut editor = Editor::start(&sandbox);
    let mut hints = |text: &str| {
        editor.write(FILE, text);
        let hints = editor.request("textDocument/inlayHint", json!({ "textDocument": editor.document(FILE), "range": { "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } } }));
        let shown = |hint: &Value| {
            format!("{} {}", hint["position"]["line"], hint["label"].as_str().unwrap())
        };
        hints.as_array().unwrap().iter().map(shown).collect::<Vec<_>>()
    };
    // A base of 3 and Fight 2.
    let armed = format!(
        "{CAPTAIN}harms = 2\ncourage = 1\noops = 1\nattacks = [\"Wand\", {{ name = \"Oar\", type = \"melee\", base = 3 }}]"
    );
    assert_eq!(hints(&armed), ["1 Stress 14 · Armor 0", "10 5[CD]"]);
    assert_eq!(hints(&armed.replace("will = 11", "will = \"high\""))[0], "1 Armor 0");
    assert_eq!(hints(&grunt("Guard", "")), ["1 Defense 1 · Soak 0"]);
}

#[test]
fn references_lead_to_their_definitions() {
    let sandbox = Sandbox::project();
    let house = "name = \"House\"\nkind = \"ruleset\"\nextends = \"2d20\"\n[[weapons]]\nname = \"Oar\"\ntype = \"melee\"\nbase = 1\n";
    sandbox.write("content/house.toml", house);
    let mut editor = Editor::start(&sandbox);
    for (text, file, place) in [
        ("extends = \"Cap‸tain\"", FILE, range(0, 7, 16)),
        ("description = \"🙂 [[cap‸tain|her]]\"", FILE, range(0, 7, 16)),
        (
            "kind = \"minor\"\nruleset = \"house\"\nattacks = \"o‸ar\"",
            "content/house.toml",
            range(4, 7, 12),
        ),
    ] {
        let expected = json!({ "uri": editor.document(file)["uri"], "range": place });
        assert_eq!(editor.ask("definition", "content/new.toml", text), expected);
    }
    assert_eq!(
        editor.ask("definition", FILE, "kind = \"minor\"\nattacks = \"Pis‸tol\""),
        Value::Null
    );
}

#[test]
fn a_loose_entry_is_checked_and_other_toml_is_left_alone() {
    let sandbox = Sandbox::empty();
    sandbox.write("game/bestiary.toml", "title = \"Test\"");
    let mut editor = Editor::start(&sandbox);
    let others = ["Cargo.toml", "game/theme/words.toml", "game/content/.hidden.toml"];
    others.iter().for_each(|file| editor.write(file, "[package]\nkind = 1"));
    editor.write("game/bestiary.toml", "title = \"Test\"\ncolour = 1");
    editor.sees("game/bestiary.toml", &["unknown-key"]);
    editor.write("guard.toml", &wrong_captain());
    editor.sees("guard.toml", &["stress-mismatch"]);
    editor.close("guard.toml");
    editor.sees("guard.toml", &[]);
    assert!(others.iter().all(|file| !editor.has_heard_of(file)));
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let sandbox = Sandbox::project();
    let mut editor = Editor::start(&sandbox);
    assert_eq!(editor.request("textDocument/rename", json!({}))["code"], -32601);
    assert_eq!(editor.request("textDocument/hover", json!({ "position": 1 }))["code"], -32602);
    editor.write(FILE, CAPTAIN);
    let far = json!({ "textDocument": editor.document(FILE), "position": { "line": 99, "character": 99 } });
    assert_eq!(editor.request("textDocument/hover", far), Value::Null);
    editor.quit();
}
