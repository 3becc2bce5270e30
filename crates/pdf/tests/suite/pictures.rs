//! What becomes of a picture on its way into a book or onto a card.

use bestiary_core::Audience;
use bestiary_pdf::{Pdf, book, cards};
use image::{ImageFormat, Rgba, RgbaImage};
use pdf_extract::Stream;

use crate::picture_files::{FORMATS, SECRET, encoded, holds, photograph, with_exif, with_metadata};
use crate::printed::{BOTH, document, set, set_with, with_page};
use crate::project::Project;

fn with_map(picture: &[u8]) -> Project {
    let mut project = with_page("![A map](map)");
    project.0.insert("content/map".into(), picture.into());
    project
}

/// Its pictures, and the masks of those that are cut-outs.
pub fn images(pdf: &Pdf) -> Vec<Stream> {
    let is_image = |stream: &&Stream| {
        stream.dict.get(b"Subtype").and_then(|it| it.as_name()).is_ok_and(|name| name == b"Image")
    };
    let document = document(pdf);
    let streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    streams.filter(is_image).cloned().collect()
}

fn sizes(pdf: &Pdf) -> Vec<[i64; 2]> {
    let side =
        |image: &Stream, key: &str| image.dict.get(key.as_bytes()).unwrap().as_i64().unwrap();
    images(pdf).iter().map(|image| [side(image, "Width"), side(image, "Height")]).collect()
}

#[test]
fn no_metadata_is_printed() {
    for file_type in FORMATS {
        let project = with_map(&with_metadata(encoded(photograph(8, 6), file_type)));
        for pdf in BOTH.map(|setter| set(&project, setter)) {
            assert!(!holds(&pdf.bytes, SECRET), "{file_type:?} in {}", pdf.name);
            assert_eq!(sizes(&pdf), [[8, 6]]);
        }
    }
}

#[test]
fn a_small_jpeg_is_not_compressed_again() {
    let plain = encoded(photograph(8, 6), ImageFormat::Jpeg);
    assert!(images(&set(&with_map(&with_metadata(plain.clone())), cards))[0].content == plain);
}

#[test]
fn a_picture_has_300_dots_to_each_inch_that_it_is_shown_at() {
    // A card's text is 3.5 inches less two edges of 4.5 mm wide, which is 3.146 inches.
    let wide = encoded(photograph(2400, 24), ImageFormat::Jpeg);
    assert_eq!(sizes(&set(&with_map(&wide), cards)), [[944, 9]]);
    // A picture on a card is at most 3 inches high.
    assert_eq!(sizes(&set(&with_map(&with_exif(wide, 6)), cards)), [[9, 900]]);
}

#[test]
fn a_themes_picture_is_treated_alike() {
    let art = with_metadata(encoded(photograph(2400, 24), ImageFormat::Jpeg));
    let themed = |art: &[u8]| {
        let template =
            br#"#image("art.jpg", width: 1in) #scale(200%, image("art.jpg", width: 1in))"#;
        let theme = [("pdf/book.typ", &template[..]), ("pdf/art.jpg", art)];
        set_with(&with_page("Old."), book, Audience::Public, &theme)
    };
    let pdf = themed(&art).unwrap();
    assert!(!holds(&pdf.bytes, SECRET));
    assert_eq!(sizes(&pdf), [[600, 6]]);
    let error = themed(&art[..art.len() / 2]).unwrap_err().to_string();
    assert!(error.contains("theme/pdf/art.jpg: this picture is damaged"), "{error}");
}

#[test]
fn a_cut_out_has_nothing_dark_beside_its_edge() {
    let halves = |x: u32, _| Rgba(if x < 4 { [255_u8, 200, 200, 255] } else { [0; 4] });
    let pdf = set(&with_map(&encoded(RgbaImage::from_fn(8, 1, halves), ImageFormat::Png)), cards);
    let colors = images(&pdf).into_iter().find(|image| image.dict.has(b"SMask")).unwrap();
    let expected = [[255, 200, 200].repeat(4), [255; 3].repeat(4)].concat();
    assert_eq!(colors.decompressed_content().unwrap(), expected);
}

#[test]
fn a_picture_with_a_hole_in_it_is_named() {
    let whole = encoded(photograph(64, 64), ImageFormat::Jpeg);
    let holed = [&whole[..whole.len() - 500], &whole[whole.len() - 2..]].concat();
    let error = set_with(&with_map(&holed), cards, Audience::Public, &[]).unwrap_err().to_string();
    assert!(error.starts_with("content/map is damaged"), "{error}");
}
