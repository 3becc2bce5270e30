//! The site's images. A large portrait is scaled down; an image in prose may be a map, and is left whole.

use std::io::Cursor;

use bestiary_core::{About, Text};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, Limits};
use minijinja::{Value, context};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Press};

/// Twice the width at which a portrait is shown, for dense screens.
const LONGEST_SIDE: u32 = 960;
/// Enough for a 60-megapixel photograph. A small file can claim any size.
const DECODED_BYTES: u64 = 192 << 20;

type Size = (u32, u32);
/// The size at which a portrait is published, and its new bytes if it had to shrink.
pub(super) type Fitted = (Size, Option<Vec<u8>>);

/// Each portrait's size in pixels, by its published path.
pub(super) struct Sizes(FxHashMap<Text, Size>);

impl Sizes {
    pub fn of(&self, about: &About) -> Option<Value> {
        let &(width, height) = self.0.get(&about.image.as_ref()?.path)?;
        Some(context! { width, height })
    }
}

pub(super) fn write(
    press: &Press,
    fit: impl Fn(&Text, &[u8]) -> Option<Fitted> + Sync,
) -> Result<Sizes, Error> {
    let compendium = press.compendium;
    let abouts = compendium
        .entries
        .iter()
        .map(|entry| &entry.about)
        .chain(compendium.rulesets.iter().map(|ruleset| &ruleset.about));
    let portraits: FxHashSet<_> =
        abouts.filter_map(|about| Some(&about.image.as_ref()?.path)).collect();
    let publish = |image: &bestiary_core::Image| {
        let bytes = press.image(image)?;
        // What can't be decoded here is published as it is, since a browser may still show it.
        let fitted =
            portraits.contains(&image.published).then(|| fit(&image.published, &bytes)).flatten();
        let (size, smaller) = fitted.unzip();
        press.file(&image.published, smaller.flatten().unwrap_or(bytes))?;
        Ok(size.map(|size| (image.published.clone(), size)))
    };
    let published: Vec<Result<_, Error>> = press.images().into_par_iter().map(publish).collect();
    published.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>().map(Sizes)
}

pub(super) fn fit(bytes: &[u8]) -> ImageResult<Fitted> {
    let format = image::guess_format(bytes)?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(DECODED_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let orientation = decoder.orientation()?;
    if width.max(height) <= LONGEST_SIDE
        && orientation == image::metadata::Orientation::NoTransforms
    {
        return Ok(((width, height), None));
    }
    limits.reserve(decoder.total_bytes())?;
    let side = LONGEST_SIDE.min(width.max(height));
    let mut portrait = DynamicImage::from_decoder(decoder)?.thumbnail(side, side);
    portrait.apply_orientation(orientation);
    Ok(((portrait.width(), portrait.height()), Some(encode(&portrait, format)?)))
}

fn encode(portrait: &DynamicImage, format: ImageFormat) -> ImageResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    portrait.write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blank(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
        encode(&DynamicImage::new_rgb8(width, height), format).unwrap()
    }

    #[test]
    fn a_large_portrait_shrinks_and_keeps_its_format_and_shape() {
        for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
            let (size, bytes) = fit(&blank(1920, 20, format)).unwrap();
            let published = image::load_from_memory_with_format(&bytes.unwrap(), format).unwrap();
            assert_eq!([size, (published.width(), published.height())], [(960, 10); 2]);
        }
    }

    #[test]
    fn a_small_portrait_is_left_alone() {
        assert_eq!(fit(&blank(960, 4, ImageFormat::Png)).unwrap(), ((960, 4), None));
    }

    #[test]
    fn a_small_file_that_claims_a_huge_size_is_not_decoded() {
        let mut gif = blank(1, 1, ImageFormat::Gif);
        gif[6..10].fill(0xff);
        assert!(matches!(fit(&gif), Err(image::ImageError::Limits(_))));
    }
}
