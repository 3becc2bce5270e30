//! A project's NPCs as a Hugo site, with their derived numbers written in for it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::timing::{clear, run};

pub fn write(binary: &Path, project: &Path, site: &Path) -> Result<()> {
    let baseline = Path::new(env!("CARGO_MANIFEST_DIR")).join("hugo");
    fs::create_dir_all(site.join("content/npcs"))?;
    fs::create_dir_all(site.join("layouts"))?;
    fs::copy(baseline.join("hugo.toml"), site.join("hugo.toml"))?;
    for layout in fs::read_dir(baseline.join("layouts"))? {
        let layout = layout?;
        fs::copy(layout.path(), site.join("layouts").join(layout.file_name()))?;
    }
    run(binary, "build --format json", project, 0)?;
    // Entries are parsed one at a time to save memory, because a child's peak memory is never
    // reported as less than this process's.
    let compendium = fs::read_to_string(project.join("dist/json/compendium.json"))?;
    let compendium: std::collections::HashMap<&str, &serde_json::value::RawValue> =
        serde_json::from_str(&compendium)?;
    for npc in
        serde_json::from_str::<Vec<&serde_json::value::RawValue>>(compendium["entries"].get())?
    {
        let npc: Value = serde_json::from_str(npc.get())?;
        fs::write(
            site.join(format!("content/npcs/{}.md", npc["id"].as_str().context("no id")?)),
            page(&npc)?,
        )?;
    }
    clear(&project.join("dist"))
}

fn page(npc: &Value) -> Result<String> {
    let each = |key: &str, item: fn(&Value) -> Value| {
        npc[key].as_array().into_iter().flatten().map(item).collect::<Vec<_>>()
    };
    let front_matter = json!({
        "title": npc["name"],
        "tags": npc["tags"],
        "params": {
            "tier": npc["kind"],
            "focuses": npc["focuses"],
            "stress": npc["stress"],
            "armor": npc["armor"],
            "courage": npc["courage"].as_i64().unwrap_or(0),
            "attributes": npc["attributes"],
            "skills": npc["skills"],
            "attacks": each("attacks", |attack| json!({ "name": attack["name"], "kind": attack["type"], "damage": attack["damage"], "qualities": attack["keywords"] })),
            "abilities": each("abilities", |ability| json!({ "name": ability["name"], "text": ability["text"] })),
        },
    });
    Ok(format!(
        "+++\n{}+++\n{}\n",
        toml::to_string(&front_matter)?,
        npc["description"].as_str().unwrap_or_default()
    ))
}

/// Changes the prose of the first NPC.
pub fn edit_one(site: &Path, round: usize) -> Result<()> {
    let path = site.join(format!("content/npcs/{}.md", super::corpus::id(0)));
    Ok(fs::write(&path, format!("{}\nEdit{round} made.\n", fs::read_to_string(&path)?))?)
}
