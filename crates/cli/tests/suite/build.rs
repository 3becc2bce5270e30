//! `build`: what it writes, and that a failed, killed or repeated build loses nothing.

use std::fs::File;
use std::process::Stdio;
use std::time::SystemTime;

use crate::sandbox::{Run, Sandbox, grunt, wrong_captain};

fn with_rowers(count: usize) -> Sandbox {
    let sandbox = Sandbox::project();
    for number in 0..count {
        sandbox
            .write(&format!("content/rower-{number}.toml"), grunt(&format!("Rower {number}"), ""));
    }
    sandbox
}

#[test]
fn three_formats_go_to_the_projects_dist() {
    let sandbox = Sandbox::project();
    sandbox.run_in("content", &["build"]).exits(0);
    for file in [
        "html/index.html",
        "html/entries/captain.html",
        "markdown/SUMMARY.md",
        "markdown/entries/captain.md",
        "json/compendium.json",
    ] {
        assert!(sandbox.has(&format!("dist/{file}")), "{file}");
    }
    assert_eq!(
        sandbox.path("dist").read_dir().unwrap().count(),
        4,
        "three folders and the manifest"
    );
}

#[test]
fn a_loose_file_builds() {
    let sandbox = Sandbox::empty();
    sandbox.write("rower.toml", grunt("Rower", "")).ok(&[
        "build",
        "rower.toml",
        "--format",
        "markdown",
    ]);
    assert!(sandbox.has("dist/markdown/entries/rower.md") && !sandbox.has("dist/html"));
}

#[test]
fn the_same_input_gives_the_same_bytes_on_any_number_of_threads() {
    let sandbox = with_rowers(20);
    for threads in ["1", "4"] {
        Run::from(
            sandbox
                .command(&["build", "--out", threads])
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap(),
        )
        .exits(0);
    }
    assert!(sandbox.files("1") == sandbox.files("4"));
}

#[test]
fn a_rebuild_equals_a_fresh_build_and_leaves_unchanged_files_untouched() {
    let sandbox = with_rowers(6);
    sandbox.ok(&["build"]);
    let untouched = sandbox.path("dist/markdown/entries/captain.md");
    File::options()
        .write(true)
        .open(&untouched)
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    sandbox.edit("content/rower-3.toml", "rating = 1", "rating = 2").remove("content/rower-4.toml");
    sandbox.remove("dist/html/index.html");
    sandbox.write(
        "dist/markdown/entries/rower-1.md",
        sandbox.read("dist/markdown/entries/rower-1.md") + "scribble",
    );
    sandbox.ok(&["build"]);
    sandbox.ok(&["build", "--out", "fresh"]);
    assert!(sandbox.files("dist") == sandbox.files("fresh"));
    assert_eq!(untouched.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn a_theme_overrides_a_template() {
    let sandbox = Sandbox::project();
    sandbox.write("theme/markdown/entry.md", "Only {{ entry.name }}").ok(&["build"]);
    assert_eq!(sandbox.read("dist/markdown/entries/captain.md").trim(), "Only Captain");
}

#[test]
fn errors_in_content_or_a_template_leave_the_output_as_it_was() {
    let sandbox = with_rowers(2);
    sandbox.ok(&["build"]);
    let before = sandbox.files("dist");
    sandbox.remove("content/rower-0.toml");
    sandbox.write("theme/markdown/entry.md", "{{ entry.nmae }}");
    sandbox.run(&["build"]).refuses("theme/markdown/entry.md");
    sandbox.run(&["build", "--out", "new/folder"]).exits(2);
    sandbox.write("content/captain.toml", wrong_captain());
    sandbox.run(&["build"]).exits(1).prints("stress-mismatch");
    assert!(sandbox.files("dist") == before);
    assert!(!sandbox.has("new"));
}

#[test]
fn builds_of_one_folder_take_turns() {
    let sandbox = with_rowers(20);
    let start = |format| {
        sandbox
            .command(&["build", "--format", format])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for build in ["html", "markdown", "json", "html"].map(start) {
        Run::from(build.wait_with_output().unwrap()).exits(0);
    }
    sandbox.ok(&["build", "--out", "fresh"]);
    assert!(sandbox.files("dist") == sandbox.files("fresh"));
}

#[test]
fn what_a_killed_build_wrote_is_cleared_by_the_next() {
    // The first is seen while files are staged, and the second while they are moved into place.
    for sign in ["dist/.bestiary-build/staged/markdown", "dist/markdown/entries/rower-0.md"] {
        let sandbox = Sandbox::project();
        sandbox.ok(&["build", "--format", "markdown"]);
        let before = sandbox.files("dist");
        let rowers = (0..200).map(|number| format!("content/rower-{number}.toml"));
        rowers.clone().for_each(|path| _ = sandbox.write(&path, grunt("Rower", "")));
        sandbox.kill_when(&["build", "--format", "markdown"], || sandbox.has(sign));
        rowers.for_each(|path| sandbox.remove(&path));
        sandbox.ok(&["build", "--format", "markdown"]);
        assert!(sandbox.files("dist") == before, "{sign}");
    }
}
