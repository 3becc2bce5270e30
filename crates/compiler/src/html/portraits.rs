//! The site's images. A large portrait is scaled down; an image in prose may be a map, and is left whole.

use std::io::Cursor;

use bestiary_core::{About, Image, Text};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits};
use minijinja::{Value, context};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::site::Site;
use crate::{Error, Press, files, recipes};

/// Twice the width at which a portrait is shown, for dense screens.
const LONGEST_SIDE: u32 = 960;
/// Enough for a 60-megapixel photograph. A small file can claim any size.
const DECODED_BYTES: u64 = 192 << 20;

type Size = (u32, u32);

/// Each portrait's size in pixels as it is published, by its published path.
pub(super) struct Sizes(FxHashMap<Text, Size>);

impl Sizes {
    /// Decodes nothing, so no page waits for a picture to be scaled.
    pub fn measure(press: &Press) -> Result<Self, Error> {
        let abouts = press.compendium.abouts();
        let portraits: FxHashSet<_> =
            abouts.filter_map(|about| Some(&about.image.as_ref()?.path)).collect();
        let measure = |image: &Image| {
            let size = Portrait::open(&press.image(image)?).ok().map(|it| it.published_size());
            Ok(size.map(|size| (image.published.clone(), size)))
        };
        let images = press.images().into_par_iter();
        let sizes: Vec<Result<_, Error>> =
            images.filter(|image| portraits.contains(&image.published)).map(measure).collect();
        sizes.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>().map(Self)
    }

    pub fn of(&self, about: &About) -> Option<Value> {
        let &(width, height) = self.0.get(&about.image.as_ref()?.path)?;
        Some(context! { width, height })
    }
}

pub(super) fn write(site: &Site) -> Result<(), Error> {
    files::each(site.press.images(), |image| {
        let size = site.portraits.0.get(&image.published);
        // Its published path is a hash of the original.
        site.press.file_from(&image.published, recipes::start().add(size), || {
            let bytes = site.press.image(image)?;
            // What can't be decoded here is published as it is, since a browser may still show it.
            let smaller = size.and_then(|_| Portrait::open(&bytes).and_then(Portrait::fit).ok()?);
            Ok(smaller.unwrap_or(bytes))
        })
    })
}

struct Portrait<'a> {
    decoder: Box<dyn ImageDecoder + 'a>,
    format: ImageFormat,
    orientation: Orientation,
}

impl<'a> Portrait<'a> {
    fn open(bytes: &'a [u8]) -> ImageResult<Self> {
        let format = image::guess_format(bytes)?;
        let mut limits = Limits::default();
        limits.max_alloc = Some(DECODED_BYTES);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.limits(limits.clone());
        let mut decoder = Box::new(reader.into_decoder()?);
        limits.reserve(decoder.total_bytes())?;
        Ok(Self { orientation: decoder.orientation()?, decoder, format })
    }

    fn scaled_size(&self) -> Size {
        let (width, height) = self.decoder.dimensions();
        let scale = (f64::from(LONGEST_SIDE) / f64::from(width.max(height))).min(1.0);
        [width, height].map(|side| (f64::from(side) * scale).round().max(1.0) as u32).into()
    }

    fn published_size(&self) -> Size {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let (width, height) = self.scaled_size();
        match self.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (height, width),
            _ => (width, height),
        }
    }

    /// Its new bytes, if it has to shrink or turn.
    fn fit(self) -> ImageResult<Option<Vec<u8>>> {
        let (width, height) = self.scaled_size();
        if (width, height) == self.decoder.dimensions()
            && self.orientation == Orientation::NoTransforms
        {
            return Ok(None);
        }
        let mut portrait = DynamicImage::from_decoder(self.decoder)?.thumbnail_exact(width, height);
        portrait.apply_orientation(self.orientation);
        encode(&portrait, self.format).map(Some)
    }
}

fn encode(portrait: &DynamicImage, format: ImageFormat) -> ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    portrait.write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}

#[cfg(test)]
mod tests {
    use image::ImageEncoder;

    use super::*;

    fn blank(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
        encode(&DynamicImage::new_rgb8(width, height), format).unwrap()
    }

    /// The size that pages give it, and the size that it has once it is fitted.
    fn sizes(bytes: &[u8]) -> (Size, Option<Size>) {
        let portrait = Portrait::open(bytes).unwrap();
        let (format, size) = (portrait.format, portrait.published_size());
        let fitted = portrait.fit().unwrap();
        let fitted =
            fitted.map(|bytes| image::load_from_memory_with_format(&bytes, format).unwrap());
        (size, fitted.map(|image| (image.width(), image.height())))
    }

    #[test]
    fn a_large_portrait_shrinks_and_keeps_its_format_and_shape() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
            assert_eq!(sizes(&blank(1920, 20, format)), ((960, 10), Some((960, 10))));
        }
    }

    #[test]
    fn a_photograph_taken_sideways_is_set_upright() {
        // A TIFF header and one tag: orientation 6, a quarter turn.
        let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
        let mut jpeg = Vec::new();
        let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
        encoder.set_exif_metadata(exif.into()).unwrap();
        DynamicImage::new_rgb8(1920, 20).write_with_encoder(encoder).unwrap();
        assert_eq!(sizes(&jpeg), ((10, 960), Some((10, 960))));
    }

    #[test]
    fn a_small_portrait_is_left_alone() {
        assert_eq!(sizes(&blank(960, 4, ImageFormat::Png)), ((960, 4), None));
    }

    #[test]
    fn a_small_file_that_claims_a_huge_size_is_not_decoded() {
        let mut gif = blank(1, 1, ImageFormat::Gif);
        gif[6..10].fill(0xff);
        assert!(matches!(Portrait::open(&gif), Err(image::ImageError::Limits(_))));
    }
}
