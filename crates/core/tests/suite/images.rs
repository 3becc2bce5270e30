//! An image that is cut short or too large is found by the check, without being decoded.

use std::io::Cursor;

use bestiary_core::image::{ImageFault, Stripped};
use image::{ImageFormat, RgbImage};

use crate::sample::{Sample, base};

fn blank(format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(3, 2).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn every_type() -> [Vec<u8>; 4] {
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP].map(blank)
}

/// A GIF that claims a size, in which each frame changes one pixel.
fn gif(width: u16, height: u16, frames: usize) -> Vec<u8> {
    let palette = b"\x80\0\0\0\0\0\xff\xff\xff";
    let frames = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0".repeat(frames);
    [&b"GIF89a"[..], &width.to_le_bytes(), &height.to_le_bytes(), palette, &frames, b";"].concat()
}

#[test]
fn an_image_that_is_cut_short_anywhere_is_refused() {
    for file in every_type() {
        assert!(Stripped::new(&file).is_ok());
        assert!((0..file.len()).all(|length| Stripped::new(&file[..length]).is_err()));
    }
}

#[test]
fn no_wrong_byte_makes_an_image_say_more_than_it_did() {
    for file in every_type() {
        for (place, wrong) in (0..file.len()).flat_map(|place| [0, 1, 0xff].map(|it| (place, it))) {
            let mut damaged = file.clone();
            damaged[place] = wrong;
            let kept = Stripped::new(&damaged).map_or(0, |stripped| stripped.bytes.len());
            assert!(kept <= file.len());
        }
    }
}

#[test]
fn the_check_reports_it_at_its_key() {
    let jpeg = blank(ImageFormat::Jpeg);
    let sample = Sample::of(base("page") + "image = \"cut.png\"").with("cut.png", &jpeg[..300]);
    let found = sample.check(None).outcome.diagnostics;
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].message, "the image `cut.png` is damaged or cut short");
}

#[test]
fn an_image_holds_100_million_pixels_and_an_animation_ten_times_that() {
    let fault = |width, height, frames| Stripped::new(&gif(width, height, frames)).err();
    assert_eq!(fault(10_000, 10_000, 10), None);
    assert_eq!(fault(10_000, 10_001, 1), Some(ImageFault::TooManyPixels));
    assert_eq!(fault(10_000, 10_000, 11), Some(ImageFault::TooManyFrames));
}
