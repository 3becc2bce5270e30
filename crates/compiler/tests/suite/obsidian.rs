//! The vault, read as YAML and by the rules of the Fantasy Statblocks plugin.

use bestiary_compiler::Format;
use yaml_rust2::{Yaml, YamlLoader};

use crate::hostile_text::hostile;
use crate::project::{Project, words_of};

fn yaml(text: &str) -> Yaml {
    YamlLoader::load_from_str(text).unwrap_or_else(|error| panic!("{error} in {text}")).remove(0)
}

fn properties(note: &str) -> Yaml {
    yaml(note.strip_prefix("---\n").unwrap().split_once("\n---\n").unwrap().0)
}

fn block_source(note: &str) -> Option<&str> {
    Some(note.split_once("\n```statblock\n")?.1.split_once("\n```")?.0)
}

/// The name and the description of each row in a list, as a reader sees them.
fn rows(block: &Yaml, key: &str) -> Vec<String> {
    let words = |row: &Yaml, key: &str| words_of(row[key].as_str().unwrap());
    block[key]
        .as_vec()
        .unwrap()
        .iter()
        .map(|row| format!("{}: {}", words(row, "name"), words(row, "desc")))
        .collect()
}

#[test]
fn an_npc_has_properties_and_a_block() {
    let vault = Project::full().build(Format::Obsidian);
    let note = vault.text("entries/minor.md");
    let (properties, block) = (properties(note), yaml(block_source(note).unwrap()));
    assert_eq!(
        (properties["aliases"][0].as_str(), properties["statblock"].as_str()),
        (Some("Porter"), Some("inline"))
    );
    assert_eq!((properties["stress"].as_i64(), properties["armor"].as_i64()), (Some(7), Some(0)));
    assert_eq!(block["name"].as_str(), Some("Porter"));
    assert!(rows(&block, "facts+").contains(&"Armor: 0".into()));
    assert!(rows(&block, "attacks+")[0].starts_with("Baton: Melee, 4[CD], Knockdown, Subtle"));
    assert!(note.contains("[[entries/deckhand|a friend]]"));
}

#[test]
fn the_layout_shows_every_key_of_every_block() {
    let vault = Project::full().build(Format::Obsidian);
    let layout: serde_json::Value =
        serde_json::from_str(vault.text("statblock-layout.json")).unwrap();
    let shown: Vec<_> = layout["blocks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|block| block["properties"][0].as_str().unwrap())
        .collect();
    assert!(["traits", "note", "extends"].iter().all(|taken| !shown.contains(taken)));
    for block in vault.pages(".md").filter_map(|(_, note)| block_source(note)).map(yaml) {
        assert_eq!(block["layout"].as_str(), layout["name"].as_str());
        for key in block.as_hash().unwrap().keys().map(|key| key.as_str().unwrap()) {
            assert!(key == "layout" || shown.contains(&key.trim_end_matches('+')), "{key}");
        }
    }
}

#[test]
fn nothing_in_a_block_is_rewritten_by_the_plugin() {
    let ability = r"abilities = [{ name = 'A', text = '3[CD](Stun) `[[x]] [y](z) \#`' }]";
    let vault = hostile()
        .entry("coder", &format!("name = 'Coder'\nextends = 'minor'\n{ability}"))
        .build(Format::Obsidian);
    for (path, note) in vault.pages(".md").filter(|(path, _)| path.starts_with("entries/")) {
        assert!(properties(note)["aliases"][0].as_str().is_some());
        let source = block_source(note).unwrap_or("a: b");
        assert!(
            !source.contains(['[', ']']) && !source.contains("\\#") && yaml(source).is_hash(),
            "{path}: {source}"
        );
    }
    let major = yaml(block_source(vault.text("entries/major.md")).unwrap());
    assert!(rows(&major, "facts+")[0].contains(r"*a* `b` [c](evil) [[d]] | \# &amp;"));
}

#[test]
fn namesakes_stay_apart() {
    let vault =
        Project::full().entry("twin", "name = 'Porter'\nextends = 'minor'").build(Format::Obsidian);
    let name = |id: &str| {
        yaml(block_source(vault.text(&format!("entries/{id}.md"))).unwrap())["name"]
            .clone()
            .into_string()
            .unwrap()
    };
    assert_eq!([name("minor"), name("twin")], ["Porter (minor)", "Porter (twin)"]);
}
