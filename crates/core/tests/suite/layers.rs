//! Modules form layers: each uses only those that its parent lists above it, so there is no circle.

use std::fs;
use std::path::Path;

use crate::sample::{files_below, in_crate};

/// The modules that the file at `list` declares, in order.
fn layers(list: &Path) -> Vec<String> {
    let text = fs::read_to_string(list).unwrap();
    let declared = text.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    declared.map(String::from).collect()
}

/// The first name of each path in `code` that starts with `prefix`. A group gives an empty name.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(move |line| line.split(prefix).skip(1));
    paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next())
}

/// Fails if a module in `folder` names, after `prefix`, anything but itself or a module above it.
fn assert_layered(folder: &str, list: &str, prefix: &str) {
    let folder = in_crate(folder);
    let layers = layers(&folder.join(list));
    assert!(layers.len() > 3, "{folder:?} lists no layers");
    for file in files_below(&folder, "rs").into_iter().filter(|file| *file != folder.join(list)) {
        let layer = file.strip_prefix(&folder).unwrap().iter().next().unwrap().to_str().unwrap();
        let own = layers.iter().position(|name| name == layer.trim_end_matches(".rs")).unwrap();
        let code = fs::read_to_string(&file).unwrap();
        let code = code.split("#[cfg(test)]").next().unwrap();
        for name in names_after(code, prefix) {
            assert!(
                layers[..=own].iter().any(|above| above == name),
                "{file:?} uses `{prefix}{name}`"
            );
        }
        let is_at_the_top =
            file.parent().and_then(Path::parent) == Some(&folder) && file.ends_with("mod.rs");
        let climbs_out =
            code.contains(if is_at_the_top { "super::" } else { "super::super::super" });
        assert!(!climbs_out, "{file:?} leaves its layer by `super`");
    }
}

#[test]
fn in_core() {
    assert_layered("src", "lib.rs", "crate::");
}

#[test]
fn among_the_systems() {
    assert_layered("src/systems", "mod.rs", "crate::systems::");
}

#[test]
fn in_the_compiler() {
    assert_layered("../compiler/src", "lib.rs", "crate::");
}

#[test]
fn the_steps_of_a_check_name_no_game() {
    for file in files_below(&in_crate("src/check"), "rs") {
        let code = fs::read_to_string(&file).unwrap();
        for game in ["two_d20", "TwoD20", "grunts::", "Grunts", "crews::", "Crews"] {
            assert!(!code.contains(game), "{file:?} names `{game}`");
        }
    }
}
