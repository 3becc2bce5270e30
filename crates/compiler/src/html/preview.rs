//! The website for a live preview, which is compiled after every edit.

use std::sync::{Mutex, OnceLock};

use bestiary_core::{Compendium, Id, ReadFile, Text};
use rustc_hash::FxHashMap;

use super::portraits::{self, Fitted};
use super::{Site, assets, entries};
use crate::{Error, Markup, Press, Sink, Theme, files};

const UNPOISONED: &str = "nothing panics with the lock";

/// Remembers scaled portraits from one compile to the next.
#[derive(Default)]
pub struct Preview {
    /// By published path, which is a hash of the original.
    portraits: FxHashMap<Text, Option<Fitted>>,
}

impl Preview {
    /// The same files as [`compile`](crate::compile) makes. The pages of `urgent`, and the styles
    /// and scripts that they load, reach `sink` first, and once more in their turn.
    pub fn compile(
        &mut self,
        compendium: &Compendium,
        theme: &Theme,
        urgent: &[Id],
        read: &ReadFile,
        sink: &dyn Sink,
    ) -> Result<(), Error> {
        let press = Press::new(compendium, theme, Markup::Html, read, sink)?;
        let sizes = self.write_images(&press)?;
let site = Site::new(press, sizes)?;
        let places: Vec<_> =
            urgent.iter().filter_map(|id| site.press.index.place(id.as_str())).collect();
        files::each(places, |place| entries::page(&site, place, &OnceLock::new()))?;
        assets::write(&site)?;
        super::write_parts(&site)
    }

    fn write_images(&mut self, press: &Press) -> Result<portraits::Sizes, Error> {
        let used = Mutex::new(FxHashMap::default());
        let written = portraits::write(press, |name, bytes| {
            let fitted =
                self.portraits.get(name).cloned().unwrap_or_else(|| portraits::fit(bytes).ok());
            used.lock().expect(UNPOISONED).insert(name.clone(), fitted.clone());
            fitted
        });
        if written.is_ok() {
            self.portraits.clear();
        }
        self.portraits.extend(used.into_inner().expect(UNPOISONED));
        written
    }
}
