//! This module decides whether a picture can be published as it is, and what to make of it otherwise.

use bestiary_core::image::{ImageFault, Size, Stripped};
use image::metadata::Orientation;
use image::{DynamicImage, ImageError, ImageFormat, ImageResult};

use super::decode::{Decoded, decode, decode_every_frame};
use super::encode::{Encoding, encode};
use super::memory;
use super::resize::resize;

/// A picture is compressed at the first of these. The others serve only to keep it from growing.
const QUALITIES: [u8; 4] = [85, 75, 60, 45];
/// A lossless picture counts as a photograph if a JPEG of it is this many times smaller.
const PHOTOGRAPH_SAVING: usize = 3;
/// typst holds each picture decoded, so it gets none with more than this many times the pixels needed.
const PRINT_EXCESS: u64 = 4;

/// A medium is where a picture is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// The picture keeps its type of file, and an animation keeps its frames.
    Screen,
    /// A PDF holds a JPEG as it is, and any other picture pixel by pixel.
    Print,
}

/// This is a picture that is ready to publish.
#[derive(Clone)]
pub(super) struct Fitted {
    pub bytes: Vec<u8>,
    /// This is the size that was asked for, or else the original's.
    pub size: Size,
}

pub(super) fn fit(original: Stripped, size: Size, medium: Medium) -> Result<Fitted, ImageFault> {
    let _reserved = memory::reserve(original.size.pixels());
    match remake(&original, size, medium) {
        Ok(Some(bytes)) => Ok(Fitted { bytes, size }),
        Ok(None) => Ok(Fitted { bytes: original.bytes, size: original.size }),
        Err(ImageError::Limits(_)) => Err(ImageFault::TooManyPixels),
        Err(_) => Err(ImageFault::Damaged),
    }
}

/// Encodes the picture anew, or returns `None` if the original serves best. It is decoded even
/// then, since only that shows that it is undamaged.
fn remake(original: &Stripped, size: Size, medium: Medium) -> ImageResult<Option<Vec<u8>>> {
    if original.is_animated && medium == Medium::Screen {
        decode_every_frame(original)?;
        return Ok(None);
    }
    let Decoded { pixels, was_cmyk } = decode(original)?;
    let suits_medium = medium == Medium::Screen
        || (original.format == ImageFormat::Jpeg
            && original.size.pixels() <= size.pixels() * PRINT_EXCESS);
    // Programs disagree on the colors of a CMYK file.
    let is_usable = suits_medium && !was_cmyk && original.orientation == Orientation::NoTransforms;
    if is_usable && size == original.size {
        return Ok(None);
    }

    let mut pixels = resize(pixels, size.turned(original.orientation));
    pixels.apply_orientation(original.orientation);
    let colors_from = (!was_cmyk).then_some(original.bytes.as_slice());
    let encoding = match medium {
        Medium::Screen => Encoding::of(original),
        Medium::Print => {
            whiten_transparent_pixels(&mut pixels);
            encoding_for_print(&pixels, original, size)?
        }
    };
    let mut bytes = Vec::new();
    for quality in QUALITIES {
        bytes = encode(&pixels, encoding, quality, colors_from)?;
        if bytes.len() <= original.bytes.len() {
            break;
        }
        if is_usable {
            return Ok(None);
        }
        if !encoding.is_lossy() || medium == Medium::Print {
            break;
        }
    }
    Ok(Some(bytes))
}

fn encoding_for_print(
    pixels: &DynamicImage,
    original: &Stripped,
    size: Size,
) -> ImageResult<Encoding> {
    if pixels.has_alpha() {
        return Ok(Encoding::Png);
    }
    if Encoding::of(original).is_lossy() {
        return Ok(Encoding::Jpeg);
    }
    if size == original.size {
        return Ok(Encoding::Png);
    }
    let length = |encoding| encode(pixels, encoding, QUALITIES[0], None).map(|bytes| bytes.len());
    let is_photograph = length(Encoding::Jpeg)? * PHOTOGRAPH_SAVING < length(Encoding::Png)?;
    Ok(if is_photograph { Encoding::Jpeg } else { Encoding::Png })
}

/// A PDF viewer smooths color and opacity apart, so the color of unseen pixels shows at a cut-out's edge.
fn whiten_transparent_pixels(pixels: &mut DynamicImage) {
    let (samples, channels): (&mut [u8], _) = match pixels {
        DynamicImage::ImageRgba8(pixels) => (pixels, 4),
        DynamicImage::ImageLumaA8(pixels) => (pixels, 2),
        _ => return,
    };
    for pixel in samples.chunks_exact_mut(channels) {
        if let [color @ .., 0] = pixel {
            color.fill(u8::MAX);
        }
    }
}
