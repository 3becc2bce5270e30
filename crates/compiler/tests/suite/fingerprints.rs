//! A rebuild keeps each file whose fingerprint is the same, so a fingerprint must cover all that its file shows.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::Mutex;

use bestiary_compiler::{Chunks, Fingerprint, Format, Lookup, Pictures, Sink, Theme, compile};
use bestiary_core::{Audience, ProjectPath};
use rayon::prelude::*;

use crate::project::{Project, full_sources, markers, theme};

/// The fingerprint and the bytes of each file that has a fingerprint, by its path.
type Files = BTreeMap<String, (Fingerprint, Vec<u8>)>;

/// A sink that notes the files that it is given, and keeps those of the `last` build if it may.
#[derive(Default)]
struct Made {
    given: Mutex<Files>,
    last: Files,
}

impl Sink for Made {
    fn take(
        &self,
        path: &ProjectPath,
        fingerprint: Option<&Fingerprint>,
        chunks: &mut Chunks,
    ) -> io::Result<()> {
        let bytes = chunks.flatten().collect();
        if let Some(fingerprint) = fingerprint {
            self.given.lock().unwrap().insert(path.to_string(), (fingerprint.clone(), bytes));
        }
        Ok(())
    }

    fn keeps(&self, path: &ProjectPath, fingerprint: &Fingerprint) -> bool {
        self.last.get(path.as_str()).is_some_and(|(last, _)| last == fingerprint)
    }

    fn last_lookups(&self, path: &ProjectPath) -> Vec<Lookup> {
        self.last.get(path.as_str()).map(|(last, _)| last.lookups.clone()).unwrap_or_default()
    }
}

fn made(project: &Project, theme: &Theme, format: Format) -> Files {
    made_into(Made::default(), project, theme, format)
}

fn made_into(sink: Made, project: &Project, theme: &Theme, format: Format) -> Files {
    let read = |path: &ProjectPath, most| project.read(path, most);
    let compendium = project.compendium(Audience::Public);
    compile(&compendium, theme, format, &Pictures::new(&read), &sink).unwrap();
    sink.given.into_inner().unwrap()
}

fn edited(from: &str, to: &str) -> Project {
    let project = Project::full_with(|toml| toml.replace(from, to));
    assert!(project.0 != Project::full().0, "nothing says {from}");
    project
}

/// Changes that reach beyond the file that they are made in.
fn far_reaching_edits() -> Vec<Project> {
    let grunt =
        |more| format!("name = 'Newcomer'\nkind = 'grunt'\nrating = 1\nskills.Rowing = 1\n{more}");
    vec![
        edited("Porter", "Carter"),
        edited("ztMajor", "Zealot"),
        edited("ztBook", "Another"),
        edited("move = 2, operate = 1", "move = 1, operate = 2"),
        edited("Night Vision", "Flight"),
        edited("attribute = \"Grit\"", "attribute = \"Wit\""),
        edited("contents = ['chapter']", "contents = ['minor', 'chapter']"),
        edited("contents = ", "repository = 'https://example.com/a/b'\ncontents = "),
        Project::full().entry("newcomer", &grunt("")),
        Project::full().entry("newcomer", &grunt("description = 'Knows [[minor]].'")),
        Project::full().entry("newcomer", "name = 'Newcomer'\nextends = 'minor'"),
    ]
}

/// Of any two of these builds, a file with the same fingerprint has the same bytes.
fn assert_fingerprints_decide(builds: Vec<(Project, &Theme)>, format: Format) {
    let builds: Vec<_> =
        builds.par_iter().map(|(project, theme)| made(project, theme, format)).collect();
    let mut known = BTreeMap::new();
    for (number, build) in builds.iter().enumerate() {
        for (path, (fingerprint, bytes)) in build {
            let (first, known) =
                *known.entry((path, fingerprint.digest)).or_insert((number, bytes));
            assert!(
                known == bytes,
                "builds {first} and {number} differ in {path}, but not in its fingerprint"
            );
        }
    }
}

#[test]
fn any_change_to_a_page_changes_its_fingerprint() {
    let texts = full_sources().flat_map(|(_, toml)| markers(toml, "zt").chain(markers(toml, "zp")));
    let renamed =
        BTreeSet::from_iter(texts).into_iter().map(|text| edited(text, &format!("{text}x")));
    let default = Theme::default();
    let projects = renamed.chain(far_reaching_edits()).chain([Project::full()]);
    assert_fingerprints_decide(projects.map(|project| (project, &default)).collect(), Format::Html);
}

#[test]
fn a_theme_is_in_the_fingerprint_with_all_that_it_can_look_up() {
    for (format, template) in [
        (Format::Html, "html/entry.html"),
        (Format::Markdown, "markdown/entry.md"),
        (Format::Obsidian, "obsidian/entry.md"),
    ] {
        let lookups =
            "{{ link('minor').name }} {{ holders('2d20', 'ability', 'Flight') | length }}";
        let themes = [Theme::default(), theme(&[(template, lookups)]).unwrap()];
        let reworded = theme(&[("words.toml", "label.stress = 'Strain'")]).unwrap();
        let mut builds = vec![(Project::full(), &reworded)];
        for theme in &themes {
            let projects = far_reaching_edits().into_iter().chain([Project::full()]);
            builds.extend(projects.map(|project| (project, theme)));
        }
        assert_fingerprints_decide(builds, format);
    }
}

#[test]
fn a_name_reaches_the_pages_that_show_it_through_a_link_or_a_ruleset() {
    let project = |name: &str| {
        let rules = "name = 'Ours'\nkind = 'ruleset'\nextends = 'grunts'\n\
                     weapons = [{ name = 'Oar', bonus = 1, note = 'Cut by [[zed]].' }]";
        let grunt = |name: &str, more: &str| {
            format!("name = '{name}'\nkind = 'grunt'\nrating = 1\nskills.Rowing = 1\n{more}")
        };
        Project::new()
            .entry("ann", &grunt("Ann", "description = 'Owes [[yves]].'"))
            .entry("bo", &grunt("Bo", "ruleset = 'ours'\nweapons = ['Oar']"))
            .entry("list", "name = 'List'\nkind = 'page'\nentries = ['ann']")
            .entry("fight", "name = 'Fight'\nkind = 'encounter'\nnpcs = [{ id = 'bo' }]")
            .entry("ours", rules)
            .entry("wim", &grunt("Wim", ""))
            .entry("yves", &grunt(if name.starts_with('Y') { name } else { "Yves" }, ""))
            .entry("zed", &grunt(if name.starts_with('Z') { name } else { "Zed" }, ""))
    };
    let default = Theme::default();
    for format in [Format::Html, Format::Markdown] {
        assert_fingerprints_decide(
            ["", "Yann", "Zoe"].map(|name| (project(name), &default)).into(),
            format,
        );
    }
}

#[test]
fn an_edit_leaves_the_fingerprints_of_pages_that_do_not_show_it() {
    let [before, after] = [Project::full(), edited("*anything*", "*nothing*")]
        .map(|project| made(&project, &Theme::default(), Format::Html));
    let remade = before
        .iter()
        .filter(|&(path, file)| path.starts_with("entries/") && after[path].0 != file.0);
    let remade: Vec<_> = remade.map(|(path, _)| path).collect();
    assert_eq!(remade, ["entries/encounter.html", "entries/minor.html"]);
}

#[test]
fn with_a_theme_a_rename_changes_only_the_pages_that_looked_the_entry_up() {
    let page = "{{ entry.name }} {{ shared('html/friend.html') if entry.id == 'crew' else '' }}";
    let theme = theme(&[("html/entry.html", page), ("html/friend.html", "{{ link('m').name }}")]);
    let theme = theme.unwrap();
    let [before, after] = ["Mm", "Mn"].map(|name| {
        // The entries on either side are the only ones that have it as `previous` or `next`.
        let page = |name| format!("name = '{name}'\nkind = 'page'");
        let project = Project::full().entry("l", &page("Ml")).entry("n", &page("Mo"));
        made(&project.entry("m", &page(name)), &theme, Format::Html)
    });
    let remade = before
        .iter()
        .filter(|&(path, file)| path.starts_with("entries/") && after[path].0 != file.0);
    let remade: Vec<_> = remade.map(|(path, _)| path).collect();
    assert_eq!(remade, ["entries/crew.html", "entries/l.html", "entries/m.html", "entries/n.html"]);
}

#[test]
fn a_page_is_kept_if_what_it_last_looked_up_is_unchanged() {
    let theme = theme(&[("html/chapter.html", "{{ link('minor').name }} {{ link('nobody') }}")]);
    let theme = theme.unwrap();
    let rebuilt = |edited: Project| {
        let sink = Made { last: made(&Project::full(), &theme, Format::Html), ..Made::default() };
        made_into(sink, &edited, &theme, Format::Html)
    };
    assert_eq!(Vec::from_iter(rebuilt(Project::full()).keys()), [""; 0]);
    assert!(rebuilt(edited("Porter", "Carter")).contains_key("entries/chapter.html"));
}

#[test]
fn no_fingerprint_depends_on_a_secret() {
    let mut without_notes = edited("gm_notes = ", "# ");
    let secret =
        "name = 'Mole'\nextends = 'minor'\nsecret = true\ndescription = 'Watches [[major]].'";
    without_notes = without_notes.entry("aaa", secret).entry("aab", "name = 'Idea'\ndraft = true");
    let [before, after] =
        [Project::full(), without_notes].map(|it| made(&it, &Theme::default(), Format::Html));
    assert!(before.keys().eq(after.keys()));
    before.iter().for_each(|(path, file)| assert!(after[path] == *file, "{path} differs"));
}

#[test]
fn text_that_is_not_prose_is_searched_as_it_is_shown() {
    let site = edited("ztTrigger", "When [[major]] *rings*").build(Format::Html);
    assert!(site.text("data/text-0.js").contains("When ztMajor *rings*"));
}
