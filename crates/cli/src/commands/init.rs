//! `bestiary init`: a working project, with a few entries to learn from.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bestiary_core::{Project, ProjectPath, TomlValue, json_schema, names};

use crate::paths::shown;
use crate::terminal::{GREEN, printable};
use crate::{Status, disk, terminal};

const CONFIG: &str = include_str!("../../starter/config.toml");

const ENTRIES: [(&str, &str); 7] = [
    ("content/introduction.toml", include_str!("../../starter/content/introduction.toml")),
    ("content/npcs/toll-keeper.toml", include_str!("../../starter/content/npcs/toll-keeper.toml")),
    (
        "content/npcs/bridge-guard.toml",
        include_str!("../../starter/content/npcs/bridge-guard.toml"),
    ),
    ("content/npcs/ferry-hand.toml", include_str!("../../starter/content/npcs/ferry-hand.toml")),
    (
        "content/crews/the-night-ferry.toml",
        include_str!("../../starter/content/crews/the-night-ferry.toml"),
    ),
    (
        "content/encounters/trouble-at-the-bridge.toml",
        include_str!("../../starter/content/encounters/trouble-at-the-bridge.toml"),
    ),
    (
        "content/rulesets/example-crew-tables.toml",
        include_str!("../../../../content/rulesets/harbor-crews.toml"),
    ),
];

/// Files that a folder may well have already, and what to tell a writer who keeps their own.
const SETTINGS: [(&str, &str, &str); 4] = [
    (
        ".gitignore",
        include_str!("../../starter/gitignore"),
        "make sure that it lists `/dist`, and `/dist-gm` and `/dist-changed-lines-*.md`, which hold your secrets",
    ),
    (
        ".github/workflows/bestiary.yml",
        include_str!("../../starter/workflow.yml"),
        "make sure that it runs `bestiary check`",
    ),
    (
        ".taplo.toml",
        include_str!("../../starter/taplo.toml"),
        "for completion, give `content/` the schema `.schema/entry.json` in it",
    ),
    (
        ".vscode/extensions.json",
        include_str!("../../starter/extensions.json"),
        "for completion, install Even Better TOML",
    ),
];

/// The arguments of `bestiary init`.
#[derive(clap::Args)]
pub struct Args {
    /// The project's folder, which is made if need be
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> Result<Status> {
    let config = dir.join(Project::CONFIG);
    ensure!(!config.exists(), "`{}` is already a project, so nothing was written", shown(&dir));
    let (kept, settings): (Vec<_>, Vec<_>) =
        SETTINGS.iter().partition(|(path, ..)| dir.join(path).symlink_metadata().is_ok());

    let config_text = CONFIG.replace("{title}", &TomlValue::from(&title(&dir)).to_string());
    let mut files = Vec::from(ENTRIES);
    files.push((Project::CONFIG, &config_text));
    let schemas = schemas(&files)?;
    files.extend(schemas.iter().map(|(path, text)| (*path, text.as_str())));
    files.extend(settings.iter().map(|&&(path, text, _)| (path, text)));
    disk::create_files(
        &files.into_iter().map(|(path, text)| (dir.join(path), text)).collect::<Vec<_>>(),
    )?;

    for (path, _, advice) in kept {
        terminal::warn(format_args!("kept your `{path}`; {advice}"));
    }
    announce(&dir)?;
    Ok(Status::Clean)
}

/// Returns what `bestiary schema` prints for a project of these files, at the paths that
/// `.taplo.toml` names.
fn schemas(files: &[(&str, &str)]) -> Result<[(&'static str, String); 2]> {
    let mut project = Project::default();
    for &(path, text) in files {
        project.put(ProjectPath::new(path).expect("the starter's paths are relative"), text.into());
    }
    let no_images = |_: &ProjectPath, _| Err(ErrorKind::NotFound.into());
    let text = |schema| serde_json::to_string_pretty(&schema).map(|text| text + "\n");
    Ok([
        (".schema/entry.json", text(json_schema::entries(&project, &no_images))?),
        (".schema/config.json", text(json_schema::config(&project, &no_images))?),
    ])
}

/// Makes a title from the folder's name: "harbor-city" gives "Harbor City".
fn title(dir: &Path) -> String {
    let dir = std::path::absolute(dir).unwrap_or_default();
    let name = dir.file_name().unwrap_or_default().to_string_lossy();
    let words = name
        .split(|c: char| c == '-' || c == '_' || c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty());
    let title = words.map(names::capitalized).collect::<Vec<_>>().join(" ");
    if title.is_empty() { "My Bestiary".into() } else { title }
}

fn announce(dir: &Path) -> Result<()> {
    let place = printable(&shown(dir)).into_owned();
    terminal::print_styled(|out| {
        if place == "." {
            writeln!(out, "{GREEN}Started{GREEN:#} a project here. Try:\n")?;
        } else {
            writeln!(
                out,
                "{GREEN}Started{GREEN:#} a project in `{place}`. From that folder, try:\n"
            )?;
        }
        writeln!(out, "  bestiary new minor \"River Pirate\"   write an NPC to edit")?;
        writeln!(out, "  bestiary check                      find mistakes")?;
        writeln!(
            out,
            "  bestiary build                      publish; then open dist/html/index.html"
        )
    })
}
