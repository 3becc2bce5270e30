//! The stylesheet, the scripts' words, and the theme's static files.

use minijinja::context;

use super::data::literal;
use super::site::Site;
use crate::Error;

pub(super) fn write(site: &Site) -> Result<(), Error> {
    let press = &site.press;
    press.file("site.css", press.render("html/site.css", context! {})?.into_bytes())?;
    let words = literal(&press.theme.words()["html"]["scripts"]);
    press
        .file("scripts/words.js", format!("globalThis.bestiaryWords = {words};\n").into_bytes())?;
    press.statics()
}
