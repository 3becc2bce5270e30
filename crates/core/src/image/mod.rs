//! Images: known by their signature, checked to be whole, and named by a hash of the picture alone.

mod gif;
mod jpeg;
mod png;
mod size;
mod stripped;
mod webp;

use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::diagnostic::Findings;
use crate::wording::quoted;
use crate::{ProjectPath, ReadFile, Rule, Span, Text, limits};
pub use png::PNG_COLOR_CHUNKS;
pub use size::Size;
pub use stripped::{ImageFault, Stripped};

pub(crate) const FOLDER: &str = "images/";

/// One use of an image of the project.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Image {
    pub file: ProjectPath,
    /// "images/HASH.png", relative to a format's folder.
    pub published: Text,
    /// The size of the original, once it is upright.
    pub size: Size,
    /// Whether it is used as a portrait, rather than in prose.
    pub is_portrait: bool,
}

/// The rule that an image breaks, and how.
type Fault = (Rule, String);
type Found = Result<Image, Fault>;

/// Reads each of a project's images once.
pub(crate) struct Gallery<'a> {
    read: &'a ReadFile<'a>,
    seen: Mutex<FxHashMap<ProjectPath, Arc<OnceLock<Found>>>>,
}

impl<'a> Gallery<'a> {
    pub fn new(read: &'a ReadFile<'a>) -> Self {
        Self { read, seen: Mutex::default() }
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
                slot.get_or_init(|| self.examine(file)).clone()
            });
        let report = |(rule, why): Fault| {
            findings
                .add(rule, span, format!("the image {} {why}", quoted(typed)))
                .help("keep a whole PNG, JPEG, GIF or WebP file of up to 25 MiB in the project, and write its path from this file's folder");
        };
        image.map_err(report).ok()
    }

    fn examine(&self, file: ProjectPath) -> Found {
        let start =
            (self.read)(&file, limits::IMAGE_BYTES).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => (Rule::UnknownReference, "doesn't exist".into()),
                _ => (Rule::InvalidValue, format!("can't be used: {error}")),
            })?;
        if start.size > limits::IMAGE_BYTES {
            return Err((Rule::LimitExceeded, "is larger than the limit of 25 MiB".into()));
        }
        let stripped = Stripped::new(&start.bytes).map_err(|fault| {
            let rule = match fault {
                ImageFault::UnknownType | ImageFault::Damaged => Rule::InvalidValue,
                ImageFault::TooManyPixels | ImageFault::TooManyFrames => Rule::LimitExceeded,
            };
            (rule, fault.to_string())
        })?;
        let published = stripped.published_path();
        Ok(Image { file, published, size: stripped.size, is_portrait: false })
    }
}
