//! This module writes the stylesheet, the scripts' words, and the theme's static files.

use std::collections::BTreeMap;

use minijinja::context;

use super::data::push_statement;
use super::site::Site;
use crate::base::Error;
use crate::cache::Digest;
use crate::render::Renderer;

/// This hash is in each script's address, so that a cache never gives a page the scripts of an
/// earlier build.
pub(super) fn scripts_fingerprint(renderer: &Renderer) -> String {
    let scripts = renderer.theme.statics(renderer.markup).filter(|(path, _)| path.ends_with(".js"));
    Digest::of(BTreeMap::from_iter(scripts)).short_hash()
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let renderer = &site.renderer;
    renderer.file("site.css", renderer.render("html/site.css", context! {})?.into_bytes())?;
    let (mut script, words) = (Vec::new(), &renderer.theme.words().0["html"]["scripts"]);
    push_statement(&mut script, "globalThis.bestiaryWords = ", words, ";\n");
    renderer.file("scripts/words.js", script)?;
    renderer.statics()
}
