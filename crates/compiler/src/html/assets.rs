//! The stylesheet, the scripts' words, and the theme's static files.

use std::collections::BTreeMap;

use minijinja::context;

use super::data::push_statement;
use super::site::Site;
use crate::digest::Digest;
use crate::{Error, Press};

/// It is in each script's address, so that a cache never gives a page the scripts of an earlier build.
pub(super) fn scripts_fingerprint(press: &Press) -> String {
    let scripts = press.theme.statics(press.markup).filter(|(path, _)| path.ends_with(".js"));
    Digest::of(BTreeMap::from_iter(scripts)).fingerprint()
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let press = &site.press;
    press.file("site.css", press.render("html/site.css", context! {})?.into_bytes())?;
    let (mut script, words) = (Vec::new(), &press.theme.words()["html"]["scripts"]);
    push_statement(&mut script, "globalThis.bestiaryWords = ", words, ";\n");
    press.file("scripts/words.js", script)?;
    press.statics()
}
