//! Images: known by their signature, checked to be whole, and named by a hash of the picture alone.

mod gif;
mod jpeg;
mod png;
mod size;
mod stripped;
mod webp;

use crate::base::{ProjectPath, Text};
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
