//! This module writes pixels as a file, whose only metadata is what their colors mean.

use bestiary_core::image::{PNG_COLOR_CHUNKS, Stripped};
use image::codecs::gif::GifEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::error::EncodingError;
use image::{DynamicImage, ExtendedColorType, ImageError, ImageFormat, ImageResult};
use img_parts::webp::{CHUNK_VP8, WebP};
use img_parts::{Bytes, DynImage, ImageICC};

/// This sets how quickly a GIF's palette is chosen, from 1 to 30. The library recommends this one.
const PALETTE_SPEED: i32 = 10;

/// An encoding is a type of file, and how it is compressed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Png,
    Jpeg,
    Gif,
    LossyWebP,
    LosslessWebP,
}

impl Encoding {
    pub fn of(picture: &Stripped) -> Self {
        let has_lossy_chunk = || {
            let file = WebP::from_bytes(Bytes::copy_from_slice(&picture.bytes));
            file.is_ok_and(|file| file.has_chunk(CHUNK_VP8))
        };
        match picture.format {
            ImageFormat::Jpeg => Self::Jpeg,
            ImageFormat::Gif => Self::Gif,
            ImageFormat::WebP if has_lossy_chunk() => Self::LossyWebP,
            ImageFormat::WebP => Self::LosslessWebP,
            _ => Self::Png,
        }
    }

    pub fn is_lossy(self) -> bool {
        matches!(self, Self::Jpeg | Self::LossyWebP)
    }
}

/// `colors_from` is the file whose color profile describes `pixels`.
pub(super) fn encode(
    pixels: &DynamicImage,
    encoding: Encoding,
    quality: u8,
    colors_from: Option<&[u8]>,
) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    match encoding {
        Encoding::Png => pixels.write_with_encoder(PngEncoder::new_with_quality(
            &mut bytes,
            CompressionType::Default,
            FilterType::Adaptive,
        ))?,
        Encoding::Jpeg => {
            pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))?
        }
        Encoding::Gif => bytes = gif(pixels)?,
        Encoding::LossyWebP | Encoding::LosslessWebP => bytes = webp(pixels, encoding, quality)?,
    }
    Ok(colors_from.and_then(|original| with_colors_of(original, &bytes)).unwrap_or(bytes))
}

fn gif(pixels: &DynamicImage) -> ImageResult<Vec<u8>> {
    let (mut pixels, mut bytes) = (pixels.to_rgba8(), Vec::new());
    // A GIF's pixel is seen or unseen, and the encoder would show even the faintest in full.
    for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] < 128) {
        pixel.0 = [0; 4];
    }
    let (width, height) = pixels.dimensions();
    GifEncoder::new_with_speed(&mut bytes, PALETTE_SPEED).encode(
        &pixels,
        width,
        height,
        ExtendedColorType::Rgba8,
    )?;
    Ok(bytes)
}

/// The `image` crate writes only lossless WebP, which makes a photograph ten times as large.
fn webp(pixels: &DynamicImage, encoding: Encoding, quality: u8) -> ImageResult<Vec<u8>> {
    let pixels = pixels.to_rgba8();
    let encoder = webp::Encoder::from_rgba(&pixels, pixels.width(), pixels.height());
    match encoder.encode_simple(!encoding.is_lossy(), quality.into()) {
        Ok(bytes) => Ok(bytes.to_vec()),
        Err(_) => {
            Err(ImageError::Encoding(EncodingError::from_format_hint(ImageFormat::WebP.into())))
        }
    }
}

/// Copies the color profile of `original` into `file`. Returns `None` for a GIF, which has no profile.
fn with_colors_of(original: &[u8], file: &[u8]) -> Option<Vec<u8>> {
    let parse = |bytes| DynImage::from_bytes(Bytes::copy_from_slice(bytes)).ok()?;
    let (original, mut file) = (parse(original)?, parse(file)?);
    if let (DynImage::Png(original), DynImage::Png(file)) = (&original, &mut file) {
        let chunks = original.chunks().iter();
        let colors = chunks.filter(|chunk| PNG_COLOR_CHUNKS.contains(&&chunk.kind()));
        // The color chunks go right after the header.
        file.chunks_mut().splice(1..1, colors.cloned());
    }
    if let Some(profile) = original.icc_profile() {
        file.set_icc_profile(Some(profile));
    }
    Some(file.encoder().bytes().into())
}
