//! The `pdf` and `cards` formats, with the `pdf` feature and without.

use crate::sandbox::Sandbox;

#[test]
#[cfg(not(feature = "pdf"))]
fn without_the_feature_they_say_how_to_get_it() {
    let sandbox = Sandbox::project();
    for formats in ["html,pdf", "cards"] {
        sandbox.run(&["build", "--format", formats]).refuses("--features pdf");
    }
    assert!(!sandbox.has("dist"));
}

#[test]
#[cfg(feature = "pdf")]
fn a_build_that_fails_leaves_the_last_book() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["build", "--format", "pdf,cards"]);
    assert!(sandbox.has("dist/pdf/book.pdf") && sandbox.has("dist/cards/cards.pdf"));
    let built = sandbox.files("dist");

    sandbox.write("content/sign.toml", crate::sandbox::grunt("港", ""));
    sandbox.run(&["build", "--format", "pdf"]).refuses("(U+6E2F) in content/sign.toml");
    assert!(sandbox.files("dist") == built);
}

#[test]
#[cfg(feature = "pdf")]
fn a_template_that_eats_memory_is_stopped_and_leaves_the_last_book() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["build", "--format", "pdf"]);
    let built = sandbox.files("dist");

    let hoard = "#let hoard = for n in range(500) { (str(n) + (\"a\" * 4000) * 1000,) }";
    sandbox.write("theme/pdf/cover.typ", hoard);
    let run = sandbox.run(&["build", "--format", "json,pdf"]);
    run.refuses("memory for a project of this size\nLook for a loop that is too long in theme/pdf/cover.typ");
    assert!(sandbox.files("dist") == built && !sandbox.has("dist/.bestiary-build"));
}

#[test]
#[cfg(feature = "pdf")]
fn a_rebuild_follows_the_text_the_settings_and_the_theme() {
    let sandbox = Sandbox::project();
    let build = |out| {
        sandbox.ok(&["build", "--format", "cards", "--out", out]);
        sandbox.files(&format!("{out}/cards")).into_values().next()
    };
    let mut before = build("dist");
    for (file, text) in [
        ("content/rower.toml", crate::sandbox::grunt("Rower", "").as_str()),
        ("bestiary.toml", "title = 'Tests'\npaper = 'letter'"),
        ("theme/pdf/style.typ", "#import \"/default/pdf/style.typ\": *\n#let ink = blue"),
    ] {
        sandbox.write(file, text);
        let after = build("dist");
        assert!(after != before, "{file}");
        before = after;
    }
    assert!(build("dist") == build("fresh"));
}
