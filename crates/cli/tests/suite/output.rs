//! The output folder: a build deletes and replaces only what a build wrote.

use crate::sandbox::{MANIFEST, Sandbox, gif, grunt};

#[test]
fn a_formats_folder_with_other_files_is_refused() {
    let sandbox = Sandbox::project();
    sandbox.write("dist/markdown/notes/mine.md", "mine");
    sandbox.run(&["build"]).refuses("notes/mine.md");
    assert_eq!(sandbox.files("dist").len(), 1);
    sandbox.ok(&["build", "--format", "json"]);
}

#[test]
fn git_cname_and_later_additions_are_left_alone() {
    let sandbox = Sandbox::project();
    let mut theirs = vec!["dist/html/.git/HEAD", "dist/html/CNAME", "dist/CNAME", "dist/notes.txt"];
    theirs.iter().for_each(|path| _ = sandbox.write(path, "mine"));
    sandbox.write("content/rower.toml", grunt("Rower", "")).ok(&["build"]);
    theirs.push("dist/html/entries/mine.html");
    sandbox.write("dist/html/entries/mine.html", "mine").remove("content/rower.toml");
    sandbox.ok(&["build"]);
    assert!(theirs.iter().all(|path| sandbox.read(path) == "mine"));
    assert!(!sandbox.has("dist/html/entries/rower.html"));
}

#[test]
fn a_new_page_never_replaces_someone_elses_file() {
    // The last is the same file as the page on macOS and Windows.
    for theirs in ["rower.html", "rower.html/inside", "Rower.HTML"] {
        let theirs = &format!("dist/html/entries/{theirs}");
        let sandbox = Sandbox::project();
        sandbox.ok(&["build"]);
        let before = sandbox.write(theirs, "mine").files("dist");
        sandbox
            .write("content/rower.toml", grunt("Rower", ""))
            .run(&["build"])
            .refuses("in the way");
        assert!(sandbox.files("dist") == before);
    }
}

#[test]
fn the_output_is_apart_from_the_inputs() {
    let sandbox = Sandbox::project();
    sandbox
        .write("art/face.gif", gif(b"red"))
        .write("content/rower.toml", grunt("Rower", "image = \"../art/face.gif\""));
    let before = sandbox.files("");
    for out in [".", "content", "content/site", "theme/out", "art", "new/../content/site"] {
        sandbox.run(&["build", "--out", out]).refuses("inputs");
    }
    sandbox.run(&["build", "--out", "art/face.gif"]).refuses("not a folder");
    assert!(sandbox.files("") == before);
}

#[test]
fn a_page_that_was_edited_cut_short_or_swapped_is_made_again() {
    let sandbox = Sandbox::project();
    sandbox.write("content/rower.toml", grunt("Rower", "")).ok(&["build"]);
    let (page, before) = ("dist/html/entries/captain.html", sandbox.files("dist"));
    let text = sandbox.read(page);
    let rowers = sandbox.read("dist/html/entries/rower.html");
    for damaged in [&text.replace("Captain", "Corsair"), &text[..100], "", &rowers] {
        sandbox.write(page, damaged).ok(&["build"]).prints("1 file written");
        assert!(sandbox.files("dist") == before);
    }
}

#[test]
fn an_edited_or_damaged_manifest_deletes_nothing() {
    let sandbox = Sandbox::project();
    sandbox.ok(&["build"]);
    sandbox.write("dist/json/mine.txt", "mine");
    let manifest = sandbox.read(MANIFEST);
    let listing =
        |path| manifest.replace("\"compendium.json\"", &format!("\"compendium.json\", \"{path}\""));
    for text in [
        listing("mine.txt"),
        listing("../../content/captain.toml"),
        manifest[..40].into(),
        String::new(),
    ] {
        let before = sandbox.write(MANIFEST, text).files("");
        sandbox.run(&["build"]).refuses("damaged or was edited");
        assert!(sandbox.files("") == before);
    }
    sandbox.write(MANIFEST, "{ \"version\": 99 }").run(&["build"]).refuses("another version");
    sandbox.write(MANIFEST, manifest.replace('\n', "\r\n")).ok(&["build"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_deleted_through_a_link() {
    for link in ["dist", "dist/html", "dist/html/entries"] {
        let (sandbox, outside) = (Sandbox::project(), Sandbox::empty());
        sandbox.write("content/rower.toml", grunt("Rower", "")).ok(&["build", "--format", "html"]);
        std::fs::rename(sandbox.path(link), outside.path("moved")).unwrap();
        sandbox.link(link, outside.path("moved"));
        sandbox.remove("content/rower.toml");
        let before = outside.files("");
        sandbox.run(&["build", "--format", "html"]).exits(2);
        assert!(outside.files("") == before, "{link}");
    }
}

#[test]
fn what_finder_and_explorer_leave_is_neither_read_nor_in_the_way() {
    let sandbox = Sandbox::project();
    for path in ["dist/html/.DS_Store", "theme/html/Thumbs.db", "theme/html/static/desktop.ini"] {
        sandbox.write(path, b"\xff\xfe");
    }
    sandbox.ok(&["build"]);
    assert!(sandbox.has("dist/html/.DS_Store") && !sandbox.has("dist/html/desktop.ini"));
}

#[test]
fn a_themes_file_may_not_take_the_name_of_a_page() {
    for name in ["index.html", "Index.html"] {
        let sandbox = Sandbox::project();
        sandbox.ok(&["build"]);
        let before = sandbox.write(&format!("theme/html/static/{name}"), "mine").files("dist");
        sandbox.run(&["build"]).refuses("two files would both be `dist/html/index.html`");
        sandbox.run(&["build", "--out", "fresh"]).refuses("two files would both be");
        assert!(sandbox.files("dist") == before);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_written_leaves_all_the_output_as_it_was() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    for folder in ["dist", "dist/markdown", "dist/markdown/entries"] {
        let sandbox = Sandbox::project();
        let build = sandbox.without_privileges(&["build"]);
        build().exits(0);
        let before = sandbox.write("content/rower.toml", grunt("Rower", "")).files("dist");
        let set_mode = |mode| set_permissions(sandbox.path(folder), Permissions::from_mode(mode));
        set_mode(0o555).unwrap();
        build().refuses(&format!("can't write in `{folder}`"));
        assert!(sandbox.files("dist") == before, "{folder}");
        set_mode(0o755).unwrap();
        build().exits(0);
    }
}
