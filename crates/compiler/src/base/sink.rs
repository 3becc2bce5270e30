//! Handing files to the sink.

use std::io;

use bestiary_core::ProjectPath;

use crate::base::Error;

/// Files with the same fingerprint and the same path have the same bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint(pub u128);

/// A file's bytes, all of which its sink must use.
pub type Chunks<'a> = dyn Iterator<Item = Vec<u8>> + 'a;

/// Where a format's files go. It is told of each once, from many threads and in no fixed order.
/// Paths are below the format's folder.
pub trait Sink: Sync {
    fn take(
        &self,
        path: &ProjectPath,
        fingerprint: Option<Fingerprint>,
        chunks: &mut Chunks,
    ) -> io::Result<()>;

    /// Whether it has a file from this fingerprint already. If so it keeps that, and is given no other.
    fn keeps(&self, _: &ProjectPath, _: Fingerprint) -> bool {
        false
    }
}

impl<F: Fn(&ProjectPath, &mut Chunks) -> io::Result<()> + Sync> Sink for F {
    fn take(
        &self,
        path: &ProjectPath,
        _: Option<Fingerprint>,
        chunks: &mut Chunks,
    ) -> io::Result<()> {
        self(path, chunks)
    }
}

/// For a renderer that only renders.
pub(crate) fn nowhere(_: &ProjectPath, _: &mut Chunks) -> io::Result<()> {
    Ok(())
}

/// Gives `sink` the file at `path`.
pub(crate) fn send(
    sink: &dyn Sink,
    path: &str,
    mut chunks: impl Iterator<Item = Vec<u8>>,
) -> Result<(), Error> {
    sink.take(&inside(path)?, None, &mut chunks).map_err(unwritten(path))
}

/// Gives `sink` what `make` makes from `fingerprint`, unless it keeps the one that it has.
pub(crate) fn send_unless_kept(
    sink: &dyn Sink,
    path: &str,
    fingerprint: Fingerprint,
    make: impl FnOnce() -> Result<Vec<u8>, Error>,
) -> Result<(), Error> {
    if is_kept(sink, path, fingerprint)? {
        return Ok(());
    }
    send_made(sink, path, Some(fingerprint), make()?)
}

/// Whether `sink` keeps a file at `path` from `fingerprint`. If so, it must be given no other.
pub fn is_kept(sink: &dyn Sink, path: &str, fingerprint: Fingerprint) -> Result<bool, Error> {
    Ok(sink.keeps(&inside(path)?, fingerprint))
}

/// Gives `sink` a whole file, which a later build can keep if it has a `fingerprint`.
pub fn send_made(
    sink: &dyn Sink,
    path: &str,
    fingerprint: Option<Fingerprint>,
    bytes: Vec<u8>,
) -> Result<(), Error> {
    sink.take(&inside(path)?, fingerprint, &mut std::iter::once(bytes)).map_err(unwritten(path))
}

fn inside(path: &str) -> Result<ProjectPath, Error> {
    let outside =
        || io::Error::new(io::ErrorKind::InvalidInput, "it lies outside the output folder");
    ProjectPath::new(path).ok_or_else(outside).map_err(unwritten(path))
}

fn unwritten(path: &str) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Write { path: path.into(), source }
}
