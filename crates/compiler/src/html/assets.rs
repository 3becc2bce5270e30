//! The stylesheet, the scripts' words, and the theme's static files.

use minijinja::context;

use super::data::push_statement;
use super::site::Site;
use crate::Error;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let press = &site.press;
    press.file("site.css", press.render("html/site.css", context! {})?.into_bytes())?;
    let (mut script, words) = (Vec::new(), &press.theme.words()["html"]["scripts"]);
    push_statement(&mut script, "globalThis.bestiaryWords = ", words, ";\n");
    press.file("scripts/words.js", script)?;
    press.statics()
}
