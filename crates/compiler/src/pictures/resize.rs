//! This module scales pictures down.

use bestiary_core::image::Size;
use fast_image_resize::images::TypedImage;
use fast_image_resize::pixels::{U8, U8x2, U8x3, U8x4};
use fast_image_resize::{FilterType, MulDiv, PixelTrait, ResizeAlg, ResizeOptions, Resizer};
use image::{DynamicImage, ImageBuffer, Pixel};

const FITS: &str = "each buffer is as long as its size says";
const HAS_ALPHA: &str = "these pixels have an alpha channel";

pub(super) fn resize(pixels: DynamicImage, size: Size) -> DynamicImage {
    if (pixels.width(), pixels.height()) == (size.width, size.height) {
        return pixels;
    }
    match pixels {
        DynamicImage::ImageLuma8(pixels) => resize_as::<U8, _>(pixels, size).into(),
        DynamicImage::ImageLumaA8(pixels) => resize_as::<U8x2, _>(pixels, size).into(),
        DynamicImage::ImageRgb8(pixels) => resize_as::<U8x3, _>(pixels, size).into(),
        pixels => resize_as::<U8x4, _>(pixels.into_rgba8(), size).into(),
    }
}

/// `Layout` is the resizer's name for the pixel type `P`.
fn resize_as<Layout: PixelTrait, P: Pixel<Subpixel = u8>>(
    mut large: ImageBuffer<P, Vec<u8>>,
    Size { width, height }: Size,
) -> ImageBuffer<P, Vec<u8>> {
    let mut small = ImageBuffer::new(width, height);
    let mut from =
        TypedImage::<Layout>::from_buffer(large.width(), large.height(), &mut large).expect(FITS);
    let mut to = TypedImage::<Layout>::from_buffer(width, height, &mut small).expect(FITS);
    // Colors are weighted by their opacity, or the black of unseen pixels would darken a cut-out's
    // edge. The resizer could do that too, but on a copy of the whole picture.
    if P::HAS_ALPHA {
        MulDiv::new().multiply_alpha_inplace_typed(&mut from).expect(HAS_ALPHA);
    }
    // This filter is sharp, and leaves no halo along an edge.
    let filter = ResizeAlg::Convolution(FilterType::Hamming);
    let options = ResizeOptions::new().resize_alg(filter).use_alpha(false);
    Resizer::new().resize_typed(&from, &mut to, &options).expect("nothing is cropped");
    if P::HAS_ALPHA {
        MulDiv::new().divide_alpha_inplace_typed(&mut to).expect(HAS_ALPHA);
    }
    small
}
