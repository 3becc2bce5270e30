//! This layer tracks what a file or a fragment was made from, so that it need not be made again.

mod digest;
mod fragments;
pub(crate) mod lookups;

pub(crate) use digest::Digest;
pub(crate) use fragments::{Fragment, FragmentCache};
