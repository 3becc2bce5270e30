//! This module reads a picture's pixels, with eight bits to a channel. Any damage is an error.

use std::io::Cursor;

use bestiary_core::image::{Size, Stripped};
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;
use image::error::DecodingError;
use image::{
    AnimationDecoder, DynamicImage, ImageBuffer, ImageDecoder, ImageError, ImageFormat,
    ImageReader, ImageResult, Limits,
};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// This is enough for the largest picture that core allows. A frame can claim more than its picture.
const DECODED_BYTES: u64 = 1 << 30;

/// This is a still picture, or an animation's first frame, before it is turned upright.
pub(super) struct Decoded {
    /// The pixels are gray or RGB, and have an alpha channel only if some are not opaque.
    pub pixels: DynamicImage,
    /// If the file was CMYK, the pixels have been converted to sRGB, and its profile no longer
    /// describes them.
    pub was_cmyk: bool,
}

pub(super) fn decode(picture: &Stripped) -> ImageResult<Decoded> {
    if picture.format == ImageFormat::Jpeg {
        let decoded = decode_jpeg(&picture.bytes, picture.size.turned(picture.orientation));
        let damaged = || DecodingError::from_format_hint(ImageFormat::Jpeg.into());
        return decoded.ok_or_else(|| ImageError::Decoding(damaged()));
    }
    let mut reader = ImageReader::with_format(Cursor::new(&picture.bytes), picture.format);
    reader.limits(limits());
    Ok(Decoded { pixels: with_fewest_channels(reader.decode()?), was_cmyk: false })
}

pub(super) fn decode_every_frame(animation: &Stripped) -> ImageResult<()> {
    let bytes = Cursor::new(&animation.bytes);
    let mut frames = match animation.format {
        ImageFormat::Png => PngDecoder::with_limits(bytes, limits())?.apng()?.into_frames(),
        ImageFormat::WebP => WebPDecoder::new(bytes)?.into_frames(),
        _ => {
            let mut decoder = GifDecoder::new(bytes)?;
            decoder.set_limits(limits())?;
            decoder.into_frames()
        }
    };
    match frames.try_for_each(|frame| frame.map(drop)) {
        // The library can read only the first frame of a 16-bit animation.
        Err(ImageError::Unsupported(_)) => decode(animation).map(drop),
        outcome => outcome,
    }
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(DECODED_BYTES);
    limits
}

fn with_fewest_channels(pixels: DynamicImage) -> DynamicImage {
    let is_opaque = |samples: &[u8], channels| {
        samples.chunks_exact(channels).all(|pixel| pixel[channels - 1] == u8::MAX)
    };
    match (pixels.color().has_color(), pixels.has_alpha()) {
        (true, false) => pixels.into_rgb8().into(),
        (false, false) => pixels.into_luma8().into(),
        (true, true) => {
            let pixels = DynamicImage::from(pixels.into_rgba8());
            if is_opaque(pixels.as_bytes(), 4) { pixels.into_rgb8().into() } else { pixels }
        }
        (false, true) => {
            let pixels = DynamicImage::from(pixels.into_luma_alpha8());
            if is_opaque(pixels.as_bytes(), 2) { pixels.into_luma8().into() } else { pixels }
        }
    }
}

/// The `image` crate would fill in missing data with gray, and ignore the profile of a CMYK file.
fn decode_jpeg(bytes: &[u8], Size { width, height }: Size) -> Option<Decoded> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(width as usize)
        .set_max_height(height as usize);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().ok()?;
    let stored = decoder.input_colorspace()?;
    let was_cmyk = matches!(stored, ColorSpace::CMYK | ColorSpace::YCCK);
    let inks = decoder.icc_profile().filter(|_| was_cmyk);
    let inks = inks.and_then(|profile| ColorProfile::new_from_slice(&profile).ok());
    let mut samples = |space| {
        decoder.set_options(options.jpeg_set_out_colorspace(space));
        decoder.decode().ok()
    };
    let pixels = match inks.filter(|profile| profile.color_space == DataColorSpace::Cmyk) {
        Some(inks) => {
            let rgb = cmyk_to_srgb(samples(ColorSpace::CMYK)?, &inks)?;
            DynamicImage::ImageRgb8(ImageBuffer::from_raw(width, height, rgb)?)
        }
        None if stored == ColorSpace::Luma => {
            DynamicImage::ImageLuma8(ImageBuffer::from_raw(width, height, samples(stored)?)?)
        }
        None => {
            let rgb = samples(ColorSpace::RGB)?;
            DynamicImage::ImageRgb8(ImageBuffer::from_raw(width, height, rgb)?)
        }
    };
    Some(Decoded { pixels, was_cmyk })
}

fn cmyk_to_srgb(mut cmyk: Vec<u8>, inks: &ColorProfile) -> Option<Vec<u8>> {
    // A JPEG stores full ink as 0.
    cmyk.iter_mut().for_each(|ink| *ink = u8::MAX - *ink);
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    // `Rgba` stands for any four channels.
    let conversion = inks.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgb, options).ok()?;
    let mut rgb = vec![0; cmyk.len() / 4 * 3];
    conversion.transform(&cmyk, &mut rgb).ok()?;
    Some(rgb)
}
