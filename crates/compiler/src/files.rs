//! Handing files to the sink, and copying the images that a compendium shows.

use std::io;

use bestiary_core::{Compendium, Image, ProjectPath, ReadFile, limits};
use rayon::prelude::*;

use crate::{Error, Sink};

/// Gives `sink` the file at `path`, below the format's folder.
pub fn send(
    sink: &Sink,
    path: &str,
    mut chunks: impl Iterator<Item = Vec<u8>>,
) -> Result<(), Error> {
    let inside = ProjectPath::new(path).ok_or_else(|| {
        io::Error::new(io::ErrorKind::InvalidInput, "it lies outside the output folder")
    });
    inside
        .and_then(|path| sink(&path, &mut chunks))
        .map_err(|source| Error::Write { path: path.into(), source })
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
    let abouts = compendium
        .entries
        .iter()
        .map(|entry| &entry.about)
        .chain(compendium.rulesets.iter().map(|ruleset| &ruleset.about));
    let mut images: Vec<_> =
        abouts.flat_map(|about| &about.images).chain(&compendium.config.images).collect();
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
    sink: &Sink,
) -> Result<(), Error> {
    each(images(compendium), |picture| {
        send(sink, &picture.published, std::iter::once(image(read, picture)?))
    })
}
