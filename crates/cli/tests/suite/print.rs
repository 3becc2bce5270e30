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
