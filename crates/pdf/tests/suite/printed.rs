//! Setting a project, and reading the PDF back.

use bestiary_compiler::{Pictures, Theme};
use bestiary_core::{Audience, Compendium, ProjectPath};
use bestiary_pdf::{Error, Job, Pdf};
use pdf_extract::{Document, Object};

use crate::project::Project;

pub type Setter = fn(&Compendium, &Theme) -> Result<Job, Error>;

pub const BOTH: [Setter; 2] = [bestiary_pdf::book, bestiary_pdf::cards];

pub fn set_with(
    project: &Project,
    setter: Setter,
    audience: Audience,
    theme: &[(&str, &[u8])],
) -> Result<Pdf, Error> {
    let files = theme.iter().map(|(path, bytes)| (ProjectPath::new(path).unwrap(), bytes.to_vec()));
    let theme = Theme::new(files.collect()).unwrap();
    let (compendium, read) =
        (project.compendium(audience), |path: &ProjectPath, most| project.read(path, most));
    setter(&compendium, &theme)?.lay_out()?.export(&compendium, &Pictures::new(&read))
}

/// The default templates never give typst a reason to warn.
pub fn set_for(project: &Project, setter: Setter, audience: Audience) -> Pdf {
    let pdf = set_with(project, setter, audience, &[]).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(pdf.warnings, [""; 0]);
    pdf
}

pub fn set(project: &Project, setter: Setter) -> Pdf {
    set_for(project, setter, Audience::Public)
}

/// A project of one page, which is the least to set.
pub fn with_page(description: &str) -> Project {
    Project::new().entry(
        "lore",
        &format!("name = 'Lore'\nkind = 'page'\ndescription = '''\n{description}\n'''"),
    )
}

/// A Major NPC whose description and last ability are each longer than a page.
pub fn long_major() -> Project {
    let saga = |name: &str| {
        (1..=150)
            .map(|n| format!("Verse {n} of the {name} tells of one more winter on the ice. "))
            .collect::<String>()
    };
    let toml = format!(
        "name = 'The Admiral'
        kind = 'major'
        traits = ['Admiral', 'Exile']
        feature = 'Proud'
        attributes = {{ agility = 9, brawn = 8, coordination = 10, insight = 10, reason = 10, will = 12 }}
        skills = {{ fight = 3, know = 4, operate = 2, survive = 2, talk = 5 }}
        description = '{}So the story ends.'
        abilities = [{{ name = 'Saga', text = '{}So the saga ends.' }}]
        waive = {{ attribute-points = 'Old.', focus-count = 'Old.' }}",
        saga("story"),
        saga("saga"),
    );
    Project::new().entry("admiral", &toml)
}

/// `text` without what depends on where its lines break.
pub fn squeezed(text: &str) -> String {
    text.replace(
        |c: char| c.is_whitespace() || matches!(c, '-' | '\u{ad}' | '\u{200b}' | '\u{2060}'),
        "",
    )
}

/// The squeezed text of each page.
pub fn pages(pdf: &Pdf) -> Vec<String> {
    pdf_extract::extract_text_from_mem_by_pages(&pdf.bytes)
        .unwrap()
        .iter()
        .map(|page| squeezed(page))
        .collect()
}

#[track_caller]
pub fn assert_holds(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(&squeezed(phrase)), "{phrase:?} is not in {text}");
    }
}

pub fn document(pdf: &Pdf) -> Document {
    Document::load_mem(&pdf.bytes).unwrap()
}

/// The width and height of the first page, in whole points.
pub fn paper(pdf: &Pdf) -> [i32; 2] {
    let document = document(pdf);
    let page = document.get_dictionary(document.get_pages()[&1]).unwrap();
    let corners = page.get(b"MediaBox").and_then(Object::as_array).unwrap();
    [2, 3].map(|side| corners[side].as_float().unwrap().round() as i32)
}
