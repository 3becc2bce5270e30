//! Finding the project, and what a path on the command line selects.

use serde_json::{Value, json};

use crate::sandbox::{CAPTAIN, Sandbox, gif, grunt, wrong_captain};

/// The files with findings, and the number of entries checked.
fn report(sandbox: &Sandbox, folder: &str, paths: &[&str]) -> Value {
    let report = sandbox.run_in(folder, &[&["check", "--format", "json"], paths].concat()).json();
    let files: Vec<_> =
        report["diagnostics"].as_array().unwrap().iter().map(|finding| &finding["file"]).collect();
    json!([files, report["summary"]["entries"]])
}

#[test]
fn the_project_is_found_from_below_and_paths_are_from_the_current_folder() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/sea/один два.toml", wrong_captain())
        .write("content/land/rower.toml", grunt("Rower", ""));
    assert_eq!(report(&sandbox, "content/land", &[]), json!([["../sea/один два.toml"], 3]));
}

#[test]
fn a_path_in_a_project_reports_on_itself_and_its_ancestors() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/captain.toml", wrong_captain())
        .write("content/crew-list.toml", wrong_captain());
    sandbox.write("content/crew/mate.toml", "name = \"Mate\"\nextends = \"captain\"");
    for (folder, path) in
        [("", "content/crew/mate.toml"), ("", "./content/crew/"), ("", "content/../content/crew")]
    {
        assert_eq!(
            report(&sandbox, folder, &[path]),
            json!([["content/captain.toml"], 2]),
            "{path}"
        );
    }
    for path in [".", "content", "bestiary.toml"] {
        assert_eq!(report(&sandbox, "", &[path])[1], 3, "{path}");
    }
    assert_eq!(
        report(&sandbox, "", &["content/captain.toml", "content/crew", "content/captain.toml"])[1],
        2
    );
}

#[test]
fn a_file_beside_content_is_checked_against_the_project() {
    let sandbox = Sandbox::project();
    sandbox.write("ideas/mate.toml", "name = \"Mate\"\nextends = \"captain\"");
    assert_eq!(report(&sandbox, "", &["ideas/mate.toml"]), json!([[], 2]));
    assert_eq!(report(&sandbox, "", &[]), json!([[], 1]));
}

#[test]
fn a_path_outside_any_project_is_checked_alone() {
    let sandbox = Sandbox::empty();
    sandbox.write("a/captain.toml", CAPTAIN).write("b/captain.toml", wrong_captain());
    assert_eq!(report(&sandbox, "a", &["captain.toml"]), json!([[], 1]));
    assert_eq!(report(&sandbox, "", &["a/captain.toml", "b"]), json!([["b/captain.toml"], 2]));
}

#[test]
fn hidden_files_are_skipped_and_the_extension_has_any_case() {
    let sandbox = Sandbox::project();
    sandbox
        .write("content/.old/a.toml", "?")
        .write("content/.b.toml", "?")
        .write("content/notes.md", "?");
    sandbox.write("content/ROWER.TOML", grunt("Rower", ""));
    assert_eq!(report(&sandbox, "", &[]), json!([[], 2]));
}

#[test]
fn an_entry_saved_as_text_is_pointed_out() {
    let sandbox = Sandbox::project();
    let run = sandbox.write("content/rower.toml.txt", grunt("Rower", "")).ok(&["check"]);
    assert!(run.err.contains("`content/rower.toml.txt` is skipped"), "{}", run.err);
}

#[test]
fn nothing_to_check_is_a_failure() {
    let sandbox = Sandbox::empty();
    sandbox.run(&["check"]).refuses("bestiary init");
    sandbox.run(&["check", "guard.toml"]).refuses("guard.toml");
    sandbox.run(&["check", "."]).refuses("no entries");
    sandbox.write("bestiary.toml", "title = \"Test\"");
    sandbox.run(&["check"]).refuses("no entries");
    sandbox.run(&["build"]).refuses("no entries");
}

#[cfg(unix)]
#[test]
fn links_are_followed_inside_the_project_and_each_folder_is_read_once() {
    let sandbox = Sandbox::project();
    sandbox.write("shared/rower.toml", grunt("Rower", "")).write("one.toml", wrong_captain());
    sandbox.link("content/a", "../shared");
    sandbox.link("content/b", "../shared");
    sandbox.link("content/mate.toml", "../one.toml");
    sandbox.link("content/.#captain.toml", "an editor's lock");
    assert_eq!(report(&sandbox, "", &[]), json!([["content/mate.toml"], 3]));
    assert_eq!(report(&sandbox, "", &["content/mate.toml"]), json!([["content/mate.toml"], 1]));
}

#[cfg(unix)]
#[test]
fn links_that_leave_the_project_or_loop_are_refused() {
    let outside = Sandbox::empty();
    outside.write("rower.toml", grunt("Rower", ""));
    let links = [
        ("content/rower.toml", outside.path("rower.toml"), "out of the project"),
        ("content/more", outside.path(""), "out of the project"),
        ("theme", outside.path(""), "out of the project"),
        ("content/again", ".".into(), "loop"),
        ("content/up", "..".into(), "loop"),
        ("content/self.toml", "self.toml".into(), "self.toml"),
    ];
    for (link, target, why) in links {
        let sandbox = Sandbox::project();
        sandbox.link(link, target);
        sandbox.run(&["build"]).refuses(why);
    }
}

#[cfg(unix)]
#[test]
fn an_image_may_not_be_a_link_out_of_the_project() {
    let (sandbox, outside) = (Sandbox::project(), Sandbox::empty());
    outside.write("face.gif", gif(b"red"));
    sandbox.link("content/face.gif", outside.path("face.gif"));
    sandbox.write("content/rower.toml", grunt("Rower", "image = \"face.gif\""));
    sandbox.run(&["check"]).exits(1).prints("out of the project");
}

#[test]
fn names_in_any_script_or_case_give_files_that_every_system_can_hold() {
    let sandbox = Sandbox::empty();
    sandbox
        .write("моя игра/bestiary.toml", "title = \"Test\"")
        .write("моя игра/content/李 a/Жук.toml", grunt("Beetle", "tags = [\"Boss\", \"CON\"]"))
        .write("моя игра/content/rower.toml", grunt("Rower", "tags = [\"boss\"]"));
    sandbox.ok(&["build", "моя игра", "--out", "вы ход"]);
    let bosses = sandbox.read("вы ход/html/tags/boss.html");
    assert!(bosses.contains("entries/zhuk.html") && bosses.contains("entries/rower.html"));
    assert!(!sandbox.files("вы ход/html/tags").contains_key(std::path::Path::new("con.html")));
    sandbox.write("моя игра/content/more/ROWER.toml", grunt("Other", ""));
    sandbox.run(&["check", "моя игра"]).exits(1).prints("duplicate-id");
}

#[test]
fn an_image_is_known_by_its_signature_and_not_its_name() {
    let sandbox = Sandbox::project();
    sandbox.write("content/rower.toml", grunt("Rower", "image = \"face.png\""));
    for bytes in ["", "<svg/>"] {
        sandbox.write("content/face.png", bytes).run(&["check"]).exits(1).prints("not a PNG");
    }
    sandbox.write("content/face.png", gif(b"red")).ok(&["build"]);
    let images = sandbox.files("dist/html/images");
    assert_eq!(images.keys().map(|path| path.extension().unwrap()).collect::<Vec<_>>(), ["gif"]);
}
