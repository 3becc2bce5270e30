//! What every other layer uses: errors, markup languages and the sink that takes the files.

mod error;
pub(crate) mod markup;
pub(crate) mod parallel;
pub(crate) mod sink;

pub use error::Error;
pub(crate) use markup::Markup;
pub use sink::{Chunks, Fingerprint, Sink};
