//! `check --fix`, `--unsafe-fixes` and `--diff`.

use crate::sandbox::{CAPTAIN, Sandbox, grunt, wrong_captain};

const FILE: &str = "content/captain.toml";
const FIX_ALL: &[&str] = &["check", "--fix", "--unsafe-fixes"];

#[test]
fn safe_fixes_settle_and_leave_game_numbers_alone() {
    let sandbox = Sandbox::project();
    let curly = wrong_captain().replace("\"Boats\"", "“Boats”").replace("\"notable\"", "“notable”");
    sandbox
        .write(FILE, curly + "[waive]\nfocus-count = \"Stale.\"\nequipment = [\"a spyglass\"]\n");
    sandbox.run(&["check", "--fix"]).exits(1).prints("stress-mismatch").prints("1 error.");
    let fixed = sandbox.read(FILE);
    assert!(
        fixed.starts_with(&wrong_captain())
            && fixed.contains("a spyglass")
            && !fixed.contains("focus-count"),
        "{fixed}"
    );
}

#[test]
fn unsafe_fixes_end_legal_with_every_comment() {
    let sandbox = Sandbox::project();
    let commented = |text: String| text.replace('\n', " # kept\n");
    sandbox.write(
        FILE,
        commented(
            wrong_captain().replace("will = 11", "will = 15").replace("survive = 3", "survive = 5"),
        ),
    );
    sandbox.ok(FIX_ALL);
    assert_eq!(sandbox.read(FILE), commented(format!("{CAPTAIN}stress = 14\n")));
}

#[test]
fn fixes_that_clash_never_leave_broken_toml() {
    let sandbox = Sandbox::project();
    sandbox.write(FILE, format!("{CAPTAIN}featur = \"Proud\"\nfeatuer = \"Vain\"\n"));
    let run = sandbox.run(FIX_ALL).exits(1);
    assert!(!run.out.contains("[syntax]"), "{}", run.out);
    assert!(sandbox.read(FILE).contains("Proud") && sandbox.read(FILE).contains("Vain"));
}

#[test]
fn the_encoding_mark_and_line_ends_are_kept() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let text = format!("# 🎲 é\n{}", wrong_captain()).replace('\n', "\r\n");
    for encode in encodings {
        let sandbox = Sandbox::project();
        sandbox.write(FILE, encode(&text)).ok(FIX_ALL);
        assert_eq!(
            std::fs::read(sandbox.path(FILE)).unwrap(),
            encode(&text.replace("stress = 13", "stress = 14"))
        );
    }
}

#[test]
fn diff_changes_nothing_and_prints_a_patch_that_git_applies() {
    let sandbox = Sandbox::project();
    for end in ["\n", "\r\n"] {
        let text = format!("#\ttabbed\n{}", wrong_captain()).trim_end().replace('\n', end);
        let patch =
            sandbox.write(FILE, &text).run(&["check", "--diff", "--unsafe-fixes"]).exits(1).out;
        assert_eq!(sandbox.read(FILE), text);
        sandbox.write("fixes.patch", patch).git(&["apply", "fixes.patch"]);
        assert_eq!(sandbox.read(FILE), text.replace("stress = 13", "stress = 14"));
    }
}

#[test]
fn only_the_named_paths_are_fixed() {
    let sandbox = Sandbox::project();
    sandbox
        .write(FILE, wrong_captain())
        .write("content/mate.toml", "name = \"Mate\"\nextends = \"captain\"\nharms = 9\n");
    sandbox.run(&[FIX_ALL, &["content/mate.toml"]].concat()).exits(1);
    assert_eq!(sandbox.read(FILE), wrong_captain());
    assert!(sandbox.read("content/mate.toml").ends_with("harms = 2\n"));
}

#[test]
fn a_read_only_file_is_reported_and_the_others_are_fixed() {
    let sandbox = Sandbox::project();
    sandbox.write(FILE, wrong_captain()).write("content/rower.toml", grunt("Rower", "soak = 3"));
    let mut permissions = sandbox.path(FILE).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(FILE), permissions).unwrap();
    sandbox.run(FIX_ALL).prints("stress-mismatch").refuses("read-only");
    assert_eq!(
        [sandbox.read(FILE), sandbox.read("content/rower.toml")],
        [wrong_captain(), grunt("Rower", "soak = 0")]
    );
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_permissions_are_kept() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::project();
    sandbox
        .write("shared/mate.toml", wrong_captain())
        .link("content/mate.toml", "../shared/mate.toml");
    std::fs::set_permissions(sandbox.path("shared/mate.toml"), PermissionsExt::from_mode(0o664))
        .unwrap();
    sandbox.ok(FIX_ALL);
    assert!(
        sandbox.path("content/mate.toml").is_symlink()
            && sandbox.read("shared/mate.toml").contains("stress = 14")
    );
    assert_eq!(
        sandbox.path("shared/mate.toml").metadata().unwrap().permissions().mode() & 0o777,
        0o664
    );
}

#[test]
fn a_killed_fix_leaves_each_file_as_it_was_or_wholly_fixed() {
    let sandbox = Sandbox::project();
    let fixed = grunt("Rower", "");
    let broken = fixed.replace("\"Rower\"", "“Rower”");
    let paths: Vec<_> = (0..50).map(|number| format!("content/rower-{number}.toml")).collect();
    paths.iter().for_each(|path| _ = sandbox.write(path, &broken));
    sandbox.kill_when(&["check", "--fix"], || sandbox.read(&paths[0]) != broken);
    assert!(paths.iter().all(|path| [&broken, &fixed].contains(&&sandbox.read(path))));
    sandbox.ok(&["check", "--fix"]).prints("51 entries");
    assert!(paths.iter().all(|path| sandbox.read(path) == fixed));
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_a_file_stays_as_it_was() {
    let sandbox = Sandbox::project();
    let before = sandbox.write(FILE, wrong_captain()).files("");
    sandbox.run_on_a_full_disk(0, FIX_ALL).refuses("can't change");
    assert!(sandbox.files("") == before);
    sandbox.ok(FIX_ALL);
}

#[test]
fn the_commit_hooks_run_even_when_files_were_only_deleted() {
    let hooks = include_str!("../../../../.pre-commit-hooks.yaml").split("- id: ").skip(1);
    let run_always: Vec<_> = hooks.map(|hook| hook.contains("\n  always_run: true\n")).collect();
    assert_eq!(run_always, [true, true]);
}
