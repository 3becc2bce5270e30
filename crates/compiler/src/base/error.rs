//! This module has the compiler's one type of error.

use std::{fmt, io};

use bestiary_core::ProjectPath;
use bestiary_core::image::ImageFault;

/// An error says why a compendium that passed its check could not be published.
#[derive(Debug)]
pub enum Error {
    /// A template or `words.toml` has a mistake.
    Theme { file: String, line: Option<usize>, message: String },
    /// A default template ran out of fuel on the page at this path.
    PageTooLarge(String),
    /// An image could not be read.
    Read { path: ProjectPath, source: io::Error },
    /// An image is whole, but its pixels could not be decoded.
    Picture { path: ProjectPath, fault: ImageFault },
    /// The sink refused a file.
    Write { path: String, source: io::Error },
    /// The format is one that only `bestiary-pdf` can write.
    NeedsTypst(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Theme { file, line: Some(line), message } => {
                write!(f, "{file}:{line}: {message}")
            }
            Self::Theme { file, line: None, message } => write!(f, "{file}: {message}"),
            Self::PageTooLarge(path) => write!(
                f,
                "limit-exceeded: `{path}` would pass the limit on work for one page; split its entry into several"
            ),
            Self::Read { path, source } => write!(f, "could not read {path}: {source}"),
            Self::Picture { path, fault } => {
                write!(f, "{path} {fault}; save it again from a picture editor")
            }
            Self::Write { path, source } => write!(f, "could not write {path}: {source}"),
            Self::NeedsTypst(format) => write!(
                f,
                "the `{format}` format needs typst, which this bestiary was built without; use a release \
                 archive, or run `cargo install --locked --path crates/cli --features pdf` in its source"
            ),
        }
    }
}

impl std::error::Error for Error {}
