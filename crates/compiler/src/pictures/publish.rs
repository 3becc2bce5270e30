//! This module writes the files in a format's `images` folder.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use bestiary_core::image::Size;
use bestiary_core::{About, Compendium, Image};
use minijinja::{Value, context};

use super::Pictures;
use crate::base::{Error, Sink, parallel, sink};
use crate::cache::Digest;

/// This is twice the width at which a portrait is shown, for dense screens.
const PORTRAIT_SIDE: u32 = 960;
/// A picture in prose may be a map to zoom in on, or a long strip, so only its area is limited.
const PROSE_PIXELS: u64 = 6_000_000;

/// A publisher gives one format's sink each picture once.
pub(crate) struct Publisher<'a> {
    pictures: &'a Pictures<'a>,
    sink: &'a dyn Sink,
    /// This holds each picture by its published path, with the size at which it was sent, if it has
    /// been.
    sent: BTreeMap<&'a str, (&'a Image, Mutex<Option<Size>>)>,
}

impl<'a> Publisher<'a> {
    pub fn new(compendium: &'a Compendium, pictures: &'a Pictures, sink: &'a dyn Sink) -> Self {
        let unsent = |image: &'a Image| (image.published.as_str(), (image, Mutex::default()));
        Self { pictures, sink, sent: images(compendium).into_iter().map(unsent).collect() }
    }

    pub fn send_all(&self) -> Result<(), Error> {
        parallel::try_each(&self.sent, |(path, _)| self.send_once(path).map(drop))
    }

    /// Returns the `width` and `height` of a portrait. They are known only once it has been sent.
    pub fn portrait_size(&self, about: &About) -> Result<Option<Value>, Error> {
        let Some(portrait) = &about.image else { return Ok(None) };
        let size = self.send_once(&portrait.path)?;
        Ok(size.map(|Size { width, height }| context! { width, height }))
    }

    fn send_once(&self, path: &str) -> Result<Option<Size>, Error> {
        let Some((image, sent)) = self.sent.get(path) else { return Ok(None) };
        let mut sent = sent.lock().unwrap_or_else(PoisonError::into_inner);
        if sent.is_none() {
            *sent = Some(self.send(image)?);
        }
        Ok(*sent)
    }

    /// A picture stays whole if scaling it saves nothing. Its fingerprint says which happened, so that a
    /// rebuild learns its size without decoding it.
    fn send(&self, image: &Image) -> Result<Size, Error> {
        let (path, wanted) = (&image.published, wanted_size(image.size, image.is_portrait));
        let fingerprint = |size: Size| Digest::of_release().add((path, wanted, size)).fingerprint();
        for size in [wanted, image.size] {
            if sink::is_kept(self.sink, path, &fingerprint(size))? {
                return Ok(size);
            }
        }
        let fitted = self.pictures.for_screen(image, wanted)?;
        sink::send_made(self.sink, path, Some(&fingerprint(fitted.size)), fitted.bytes)?;
        Ok(fitted.size)
    }
}

/// Lists each picture once, however many files hold it. One that is shown in prose is listed for
/// that use.
pub(crate) fn images(compendium: &Compendium) -> Vec<&Image> {
    let mut images: Vec<_> = compendium.images().collect();
    images.sort_unstable_by_key(|&image| (&image.published, image.is_portrait, &image.file));
    images.dedup_by_key(|image| image.published.clone());
    images
}

fn wanted_size(original: Size, is_portrait: bool) -> Size {
    original.reduced(if is_portrait {
        f64::from(PORTRAIT_SIDE) / f64::from(original.longer_side())
    } else {
        (PROSE_PIXELS as f64 / original.pixels() as f64).sqrt()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_in_prose_keeps_six_million_pixels() {
        let in_prose = |width, height| {
            let size = wanted_size(Size { width, height }, false);
            (size.width, size.height)
        };
        assert_eq!(in_prose(9000, 6000), (3000, 2000));
        assert_eq!(in_prose(3000, 2000), (3000, 2000));
        assert_eq!(in_prose(600, 9000), (600, 9000));
    }
}
