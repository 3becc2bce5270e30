//! Handing files to the sink, and copying the images that a compendium shows.

use std::io;

use bestiary_core::{Compendium, Image, ProjectPath, ReadFile, limits};
use rayon::prelude::*;

use crate::{Error, Recipe};

/// A file's bytes, all of which its sink must use.
pub type Chunks<'a> = dyn Iterator<Item = Vec<u8>> + 'a;

/// Where a format's files go. It is told of each once, from many threads and in no fixed order.
/// Paths are below the format's folder.
pub trait Sink: Sync {
    fn take(
        &self,
        path: &ProjectPath,
        recipe: Option<Recipe>,
        chunks: &mut Chunks,
    ) -> io::Result<()>;

    /// Whether it has a file from this recipe already. If so it keeps that, and is given no other.
    fn keeps(&self, _: &ProjectPath, _: Recipe) -> bool {
        false
    }
}

impl<F: Fn(&ProjectPath, &mut Chunks) -> io::Result<()> + Sync> Sink for F {
    fn take(&self, path: &ProjectPath, _: Option<Recipe>, chunks: &mut Chunks) -> io::Result<()> {
        self(path, chunks)
    }
}

/// For a press that only renders.
pub(crate) fn nowhere(_: &ProjectPath, _: &mut Chunks) -> io::Result<()> {
    Ok(())
}

/// Gives `sink` the file at `path`.
pub fn send(
    sink: &dyn Sink,
    path: &str,
    mut chunks: impl Iterator<Item = Vec<u8>>,
) -> Result<(), Error> {
    sink.take(&inside(path)?, None, &mut chunks).map_err(unwritten(path))
}

/// Gives `sink` what `make` makes from `recipe`, unless it keeps the one that it has.
pub(crate) fn send_unless_kept(
    sink: &dyn Sink,
    path: &str,
    recipe: Recipe,
    make: impl FnOnce() -> Result<Vec<u8>, Error>,
) -> Result<(), Error> {
    let place = inside(path)?;
    if sink.keeps(&place, recipe) {
        return Ok(());
    }
    sink.take(&place, Some(recipe), &mut std::iter::once(make()?)).map_err(unwritten(path))
}

fn inside(path: &str) -> Result<ProjectPath, Error> {
    let outside =
        || io::Error::new(io::ErrorKind::InvalidInput, "it lies outside the output folder");
    ProjectPath::new(path).ok_or_else(outside).map_err(unwritten(path))
}

fn unwritten(path: &str) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Write { path: path.into(), source }
}

/// Runs `work` on every core. Of several errors it returns the first in order, whatever the timing.
pub(crate) fn each<T: Send>(
    items: impl IntoParallelIterator<Item = T>,
    work: impl Fn(T) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    items.into_par_iter().find_map_first(|item| work(item).err()).map_or(Ok(()), Err)
}

/// Two copies of one picture have one published name, and are listed once.
pub(crate) fn images(compendium: &Compendium) -> Vec<&Image> {
    let mut images: Vec<_> = compendium.images().collect();
    images.sort_unstable_by_key(|&image| (&image.published, &image.file));
    images.dedup_by_key(|image| image.published.clone());
    images
}

pub(crate) fn image(read: &ReadFile, image: &Image) -> Result<Vec<u8>, Error> {
    read(&image.file, limits::IMAGE_BYTES)
        .map(|file| file.bytes)
        .map_err(|source| Error::Read { path: image.file.clone(), source })
}

pub(crate) fn copy_images(
    compendium: &Compendium,
    read: &ReadFile,
    sink: &dyn Sink,
) -> Result<(), Error> {
    each(images(compendium), |picture| {
        send(sink, &picture.published, std::iter::once(image(read, picture)?))
    })
}
