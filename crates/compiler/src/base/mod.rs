//! This layer has what every other layer uses: errors, markup languages and the sink that takes the
//! files.

mod error;
mod fingerprint;
pub(crate) mod markup;
pub(crate) mod parallel;
pub(crate) mod sink;

pub use error::Error;
pub use fingerprint::{Fingerprint, Lookup};
pub(crate) use markup::Markup;
pub use sink::{Chunks, Sink};
