//! Images: known by their signature, and published under a hash of their content.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::diagnostic::Findings;
use crate::wording::quoted;
use crate::{ProjectPath, ReadFile, Rule, Span, Text, limits};

pub(crate) const FOLDER: &str = "images/";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Image {
    pub file: ProjectPath,
    /// "images/HASH.png", relative to a format's folder.
    pub published: Text,
}

/// The rule that an image breaks, and how.
type Fault = (Rule, String);
type Published = Result<Text, Fault>;

/// Reads each of a project's images once.
pub(crate) struct Gallery<'a> {
    read: &'a ReadFile<'a>,
    /// How much of an image to read: all of it to publish it, and otherwise just its signature.
    wanted: u64,
    seen: Mutex<FxHashMap<ProjectPath, Arc<OnceLock<Published>>>>,
}

const SIGNATURE_BYTES: u64 = 32;

impl<'a> Gallery<'a> {
    pub fn new(read: &'a ReadFile<'a>, publishing: bool) -> Self {
        Self {
            read,
            wanted: if publishing { limits::IMAGE_BYTES } else { SIGNATURE_BYTES },
            seen: Mutex::default(),
        }
    }

    /// The image whose path is `typed` in the file at `from`.
    pub fn find(
        &self,
        from: &ProjectPath,
        typed: &str,
        span: Span,
        findings: &mut Findings,
    ) -> Option<Image> {
        let image = from
            .beside(typed)
            .ok_or((Rule::InvalidValue, "is not inside the project".into()))
            .and_then(|file| {
                let slot = self
                    .seen
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .entry(file.clone())
                    .or_default()
                    .clone();
                Ok(Image {
                    published: slot.get_or_init(|| self.published_name(&file)).clone()?,
                    file,
                })
            });
        let report = |(rule, why): Fault| {
            findings
                .add(rule, span, format!("the image {} {why}", quoted(typed)))
                .help("keep a PNG, JPEG, GIF or WebP file of up to 25 MiB in the project, and write its path from this file's folder");
        };
        image.map_err(report).ok()
    }

    fn published_name(&self, file: &ProjectPath) -> Published {
        let start = (self.read)(file, self.wanted).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => (Rule::UnknownReference, "doesn't exist".into()),
            _ => (Rule::InvalidValue, format!("can't be used: {error}")),
        })?;
        if start.size > limits::IMAGE_BYTES {
            return Err((Rule::LimitExceeded, "is larger than the limit of 25 MiB".into()));
        }
        let extension = infer::get(&start.bytes)
            .map(|format| format.extension())
            .filter(|extension| ["png", "jpg", "gif", "webp"].contains(extension));
        let extension =
            extension.ok_or((Rule::InvalidValue, "is not a PNG, JPEG, GIF or WebP file".into()))?;
        Ok(format!("{FOLDER}{:032x}.{extension}", xxhash_rust::xxh3::xxh3_128(&start.bytes)).into())
    }
}
