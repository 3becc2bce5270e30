//! Picture files for tests, with and without metadata. The tests of `bestiary-pdf` use them too.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use img_parts::jpeg::{Jpeg, JpegSegment, markers};
use img_parts::png::{Png, PngChunk};
use img_parts::riff::{RiffChunk, RiffContent};
use img_parts::webp::WebP;
use img_parts::{Bytes, DynImage, ImageEXIF};

pub const FORMATS: [ImageFormat; 4] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP];
/// Every piece of metadata holds this.
pub const SECRET: &[u8] = b"hush: the baker is a vampire";

pub fn encoded(pixels: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Red on the left and blue on the right, with a grain that keeps it from compressing well.
pub fn photograph(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let grain = ((x + y * width).wrapping_mul(2_654_435_761) >> 13) as u8 % 41;
        if x < width / 2 {
            Rgb([200 + grain, grain, grain])
        } else {
            Rgb([grain, grain, 200 + grain])
        }
    })
}

pub fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// `file` with EXIF whose one tag is `orientation`. 1 is upright, and 6 needs a turn to the right.
pub fn with_exif(file: Vec<u8>, orientation: u8) -> Vec<u8> {
    let tag = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0";
    let exif = [tag, &[orientation, 0, 0, 0, 0, 0, 0, 0][..], SECRET].concat();
    let mut file = DynImage::from_bytes(file.into()).unwrap().unwrap();
    file.set_exif(Some(exif.into()));
    file.encoder().bytes().into()
}

/// `file` with [`SECRET`] in each place that its type has for metadata, and after its end.
pub fn with_metadata(file: Vec<u8>) -> Vec<u8> {
    let secret = || Bytes::from_static(SECRET);
    let marked = match image::guess_format(&file).unwrap() {
        ImageFormat::Png => {
            let mut png = Png::from_bytes(with_exif(file, 1).into()).unwrap();
            let kinds = [b"tEXt", b"zTXt", b"iTXt", b"tIME", b"prVt"];
            png.chunks_mut().splice(1..1, kinds.map(|kind| PngChunk::new(*kind, secret())));
            png.encoder().bytes().into()
        }
        ImageFormat::Jpeg => {
            let mut jpeg = Jpeg::from_bytes(with_exif(file, 1).into()).unwrap();
            let kinds = (markers::APP0..=markers::APP15).chain([markers::COM]);
            let segments = kinds.map(|kind| JpegSegment::new_with_contents(kind, secret()));
            jpeg.segments_mut().splice(1..1, segments);
            let comment = JpegSegment::new_with_contents(markers::COM, secret()).encoder().bytes();
            // One more comment goes between the scan and the marker of the end.
            let file = jpeg.encoder().bytes();
            let (scanned, end) = file.split_at(file.len() - 2);
            [scanned, &comment, end].concat()
        }
        ImageFormat::WebP => {
            let mut webp = WebP::from_bytes(with_exif(file, 1).into()).unwrap();
            let chunk = |id: &[u8; 4]| RiffChunk::new(*id, RiffContent::Data(secret()));
            webp.chunks_mut().extend([b"XMP ", b"NOTE"].map(chunk));
            webp.encoder().bytes().into()
        }
        _ => {
            let text = [&[SECRET.len() as u8], SECRET, &[0]].concat();
            let frames = &file[..file.len() - 1];
            [frames, b"!\xfe", &text, b"!\xff\x0bXMP DataXMP", &text, b";"].concat()
        }
    };
    [marked.as_slice(), SECRET].concat()
}
