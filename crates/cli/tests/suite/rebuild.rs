//! A rebuild leaves the output folder byte for byte as a fresh build would, whatever was edited.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fastrand::Rng;

use crate::sandbox::{CAPTAIN, MANIFEST, Sandbox, grunt};

const EDITS: usize = 16;
const NPCS: [&str; 5] = ["ann", "bo", "cy", "di", "ed"];
/// Only these may be secret or absent, since public prose may not link to a secret.
const EXTRAS: [&str; 2] = ["mole", "spy"];
const NAMES: [&str; 6] = ["Abel", "Berta", "Cyrus", "Mara", "Yves", "Zoe"];
const ABILITIES: [&str; 3] = ["Night Vision", "Flight", "Sea Legs"];

/// This theme looks things up in a page, in the frame, in a row, and in fragments within fragments.
const THEME: [(&str, &str); 7] = [
    (
        "html/entry.html",
        "{% extends 'default/html/entry.html' %}{% block side %}{{ super() }}{{ file }}\
         {{ shared('html/outer.html', kind=entry.kind) }}{% endblock %}",
    ),
    ("html/outer.html", "{{ kind }} {{ link('ann').name }} {{ shared('html/inner.html') }}"),
    (
        "html/inner.html",
        "{% for it in holders('2d20', 'ability', 'Flight') %}{{ it.name }}{% endfor %}\
         {{ link('mole').name if link('mole') else 'nobody' }}",
    ),
    ("html/frame/footer.html", "{{ config.description | prose }} {{ link('bo').name }}"),
    ("html/lists/row.html", "{{ item.name }} {{ '[[cy]]' | inline }}"),
    ("markdown/entry.md", "{{ entry.name }} {{ link('spy') }} {{ config.description | plain }}"),
    (
        "obsidian/entry.md",
        "{{ entry.name }} {{ file }} {{ holders('ours', 'ability', 'Sea Legs') }}",
    ),
];

/// A project whose files are written with random names, links and abilities.
struct RandomProject {
    sandbox: Sandbox,
    random: Rng,
}

impl RandomProject {
    fn new(seed: u64) -> Self {
        let mut project = Self { sandbox: Sandbox::empty(), random: Rng::with_seed(seed) };
        project.write_settings();
        project.write_ruleset();
        project.write_chapter_and_encounter();
        NPCS.iter().for_each(|id| project.write_npc(id));
        project
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn prose(&mut self) -> String {
        let (id, name) = (self.pick(&NPCS), self.pick(&NAMES));
        match self.random.u8(..4) {
            0 => format!("Knows {name}."),
            1 => format!("Fears [[{id}|{name}]] and [[ours]]."),
            _ => format!("Owes [[{id}]]."),
        }
    }

    fn write_settings(&mut self) {
        let repository = self.pick(&["", "repository = 'https://example.com/a/b'"]);
        let text = format!("title = 'Test'\ndescription = '{}'\n{repository}\n", self.prose());
        self.sandbox.write("bestiary.toml", text);
    }

    fn write_ruleset(&mut self) {
        let (name, description, ability) = (self.pick(&NAMES), self.prose(), self.prose());
        let text = format!(
            "name = '{name} Rules'\nkind = 'ruleset'\nextends = '2d20'\n\
             description = '{description}'\nabilities = [{{ name = 'Sea Legs', text = '{ability}' }}]"
        );
        self.sandbox.write("content/ours.toml", text);
    }

    fn write_chapter_and_encounter(&mut self) {
        let (listed, met, note) = (self.pick(&NPCS), self.pick(&NPCS), self.prose());
        let npcs = format!("npcs = [{{ id = '{met}', note = '{note}' }}]");
        self.sandbox
            .write(
                "content/list.toml",
                format!("name = 'List'\nkind = 'page'\nentries = ['{listed}']"),
            )
            .write("content/fight.toml", format!("name = 'Fight'\nkind = 'encounter'\n{npcs}"))
            .write("content/twin.toml", format!("name = 'Twin'\nextends = '{listed}'"));
    }

    /// Writes the NPC anew, in one of two folders.
    fn write_npc(&mut self, id: &str) {
        let (name, ability, tag) = (self.pick(&NAMES), self.pick(&ABILITIES), self.pick(&NAMES));
        let npc = CAPTAIN.replacen("Captain", name, 1).replace("Night Vision", ability);
        let (description, notes) = (self.prose(), self.prose());
        let text = format!(
            "{npc}ruleset = 'ours'\ntags = ['{tag}']\ndescription = '{description}'\ngm_notes = '{notes}'"
        );
        for folder in ["north", "south"] {
            fs::remove_file(self.sandbox.path(&format!("content/{folder}/{id}.toml"))).ok();
        }
        let folder = self.pick(&["north", "south"]);
        self.sandbox.write(&format!("content/{folder}/{id}.toml"), text);
    }

    /// Makes one of the extras public, secret or absent.
    fn write_extra(&mut self) {
        let path = format!("content/{}.toml", self.pick(&EXTRAS));
        let secret = self.pick(&["secret = true", "", ""]);
        let more = format!("description = '{}'\n{secret}", self.prose());
        let name = self.pick(&NAMES);
        self.sandbox.write(&path, grunt(name, &more));
        if self.random.u8(..4) == 0 {
            self.sandbox.remove(&path);
        }
    }

    fn edit(&mut self) {
        match self.random.u8(..10) {
            0 => self.write_settings(),
            1 => self.write_ruleset(),
            2 => self.write_chapter_and_encounter(),
            3 | 4 => self.write_extra(),
            _ => {
                let id = self.pick(&NPCS);
                self.write_npc(id);
            }
        }
    }
}

fn assert_rebuilds_equal_fresh_builds(seed: u64, theme: &[(&str, &str)], audience: &[&str]) {
    let mut project = RandomProject::new(seed);
    for (path, text) in theme {
        project.sandbox.write(&format!("theme/{path}"), text);
    }
    let build = |sandbox: &Sandbox, folder: &str| -> BTreeMap<_, _> {
        sandbox
            .ok(&[&["build", "--format=html,markdown,obsidian", "--out", folder], audience]
                .concat());
        sandbox.files(folder)
    };
    build(&project.sandbox, "kept");
    for edit in 1..=EDITS {
        project.edit();
        let rebuilt = build(&project.sandbox, "kept");
        let fresh = build(&project.sandbox, "fresh");
        let paths: BTreeSet<_> = rebuilt.keys().chain(fresh.keys()).collect();
        let stale =
            Vec::from_iter(paths.into_iter().filter(|&it| rebuilt.get(it) != fresh.get(it)));
        assert!(stale.is_empty(), "after edit {edit} of seed {seed}, these differ: {stale:?}");
        fs::remove_dir_all(project.sandbox.path("fresh")).unwrap();
    }
}

#[test]
fn a_rebuild_after_random_edits_equals_a_fresh_build() {
    assert_rebuilds_equal_fresh_builds(1, &[], &[]);
}

#[test]
fn so_does_one_with_a_theme_that_looks_things_up() {
    assert_rebuilds_equal_fresh_builds(2, &THEME, &[]);
}

#[test]
fn so_does_one_for_the_game_master() {
    assert_rebuilds_equal_fresh_builds(3, &THEME, &["--gm"]);
}

#[test]
fn a_rename_reaches_the_pages_that_show_the_description_of_the_project() {
    let sandbox = Sandbox::project();
    sandbox.write("bestiary.toml", "title = 'Test'\ndescription = 'Beware [[boss]].'");
    for name in ["Before", "After"] {
        sandbox.write("content/boss.toml", grunt(name, "")).ok(&["build"]);
        assert!(sandbox.read("dist/html/kinds/notable.html").contains(&format!("Beware {name}.")));
    }
}

#[test]
fn the_manifest_does_not_name_a_secret_that_a_theme_asks_for() {
    let sandbox = Sandbox::project();
    let page = "{{ link('mole') }} {{ holders('cabal', 'ability', 'Treachery') }}";
    sandbox.write("theme/html/entry.html", page).ok(&["build"]);
    let without_the_secret = sandbox.read(MANIFEST);
    sandbox.write("content/mole.toml", grunt("Mole", "secret = true")).ok(&["build"]);
    let manifest = sandbox.read(MANIFEST);
    assert_eq!(manifest, without_the_secret);
    assert!(["mole", "cabal", "Treachery"].iter().all(|word| !manifest.contains(word)));
}

#[test]
fn a_page_that_found_nothing_is_made_again_once_there_is_something_to_find() {
    let sandbox = Sandbox::project();
    let page = "{{ 'mole' if link('mole') }}/{{ holders('2d20', 'ability', 'Flight') | length }}";
    sandbox.write("theme/html/entry.html", page);
    // The deckhand keeps the changing entries from being the captain's `next`.
    let npc = |name: &str| CAPTAIN.replacen("Captain", name, 1);
    sandbox.write("content/deckhand.toml", npc("Deckhand")).write("content/zed.toml", npc("Zed"));
    let captain = || {
        sandbox.ok(&["build"]);
        sandbox.read("dist/html/entries/captain.html")
    };
    assert_eq!(captain(), "/0");
    sandbox.edit("content/zed.toml", "Night Vision", "Flight");
    assert_eq!(captain(), "/1");
    sandbox.write("content/mole.toml", npc("Mole"));
    assert_eq!(captain(), "mole/1");
}

#[test]
fn a_rename_reaches_the_data_files_that_do_not_hold_the_entry() {
    let sandbox = Sandbox::project();
    // So many entries fill several of the runner's data files.
    let fight =
        "name = 'Fight'\nkind = 'encounter'\nnpcs = [{ id = 'captain', note = 'Owes [[boss]].' }]";
    for number in 0..40 {
        sandbox.write(&format!("content/fight-{number}.toml"), fight);
    }
    for name in ["Before", "After"] {
        sandbox.write("content/boss.toml", grunt(name, "")).ok(&["build", "--format=html"]);
        let files = sandbox.files("dist/html/data/play");
        assert!(files.len() > 1);
        let text = String::from_utf8(files.into_values().flatten().collect()).unwrap();
        assert_eq!(text.matches(&format!("Owes {name}.")).count(), 40);
    }
}
