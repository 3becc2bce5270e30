//! What becomes of a picture on its way to the formats that a screen shows.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use bestiary_compiler::{Chunks, Fingerprint, Format, Pictures, Sink, Theme, compile};
use bestiary_core::{Audience, ProjectPath};
use image::codecs::gif::{GifDecoder, GifEncoder, Repeat};
use image::{
    AnimationDecoder, DynamicImage, Frame, GenericImageView, ImageFormat, Luma, Rgba, RgbaImage,
};
use img_parts::{DynImage, ImageICC};
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d,
    ProfileClass,
};

use crate::picture_files::{FORMATS, SECRET, encoded, holds, photograph, with_exif, with_metadata};
use crate::project::{Output, Project};

const PORTRAIT: &str = "image = 'art'";
const IN_PROSE: &str = "description = '![A map](art)'";

fn project(key: &str, picture: &[u8]) -> Project {
    let mut project = Project::new().entry("lore", &format!("name = 'Lore'\nkind = 'page'\n{key}"));
    project.0.insert("content/art".into(), picture.into());
    project
}

/// The path and the bytes of the one picture in `output`.
fn picture_in(output: Output) -> (String, Vec<u8>) {
    let mut pictures = output.0.into_iter().filter(|(path, _)| path.starts_with("images/"));
    let picture = pictures.next().unwrap();
    assert!(pictures.next().is_none());
    picture
}

fn published(key: &str, picture: &[u8]) -> Vec<u8> {
    picture_in(project(key, picture).build(Format::Json)).1
}

fn pixels(file: &[u8]) -> DynamicImage {
    image::load_from_memory(file).unwrap()
}

/// Scaling would blur its lines into shades, which take more bytes.
fn line_art() -> Vec<u8> {
    let lines = |x: u32, _| Luma([if x.is_multiple_of(3) { 0_u8 } else { 255 }]);
    let mut file = Vec::new();
    let encoder = image::codecs::png::PngEncoder::new_with_quality(
        &mut file,
        image::codecs::png::CompressionType::Best,
        image::codecs::png::FilterType::NoFilter,
    );
    image::GrayImage::from_fn(1001, 8, lines).write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn a_small_picture_loses_its_metadata_and_nothing_else() {
    for file_type in FORMATS {
        let plain = encoded(photograph(8, 6), file_type);
        let marked = with_metadata(plain.clone());
        for format in Format::WITHOUT_TYPST {
            let (_, file) = picture_in(project(PORTRAIT, &marked).build(format));
            assert!(!holds(&file, b"hush"), "{file_type:?} in {format:?}");
            assert!(pixels(&file) == pixels(&plain), "{file_type:?} in {format:?}");
        }
        assert!(published(IN_PROSE, &plain) == plain, "{file_type:?}");
    }
}

#[test]
fn a_name_says_nothing_of_the_metadata() {
    let name = |file: &[u8]| picture_in(project(PORTRAIT, file).build(Format::Json)).0;
    for file_type in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif] {
        let plain = encoded(photograph(8, 6), file_type);
        assert_eq!(name(&with_metadata(plain.clone())), name(&plain));
    }
}

#[test]
fn a_large_portrait_shrinks_in_its_own_type_of_file() {
    for file_type in FORMATS {
        let original = with_metadata(encoded(photograph(1920, 20), file_type));
        let file = published(PORTRAIT, &original);
        assert_eq!(image::guess_format(&file).unwrap(), file_type);
        assert_eq!(pixels(&file).dimensions(), (960, 10), "{file_type:?}");
        assert!(file.len() < original.len() && !holds(&file, SECRET), "{file_type:?}");
    }
}

#[test]
fn a_portrait_that_is_also_in_prose_keeps_its_detail() {
    let original = encoded(photograph(1920, 20), ImageFormat::Png);
    let site = project(&format!("{PORTRAIT}\n{IN_PROSE}"), &original).build(Format::Html);
    assert!(site.text("entries/lore.html").contains(r#"width="1920" height="20""#));
    assert!(picture_in(site).1 == original);
}

#[test]
fn scaling_never_adds_bytes() {
    let lossy = webp::Encoder::from_rgb(&photograph(1920, 64), 1920, 64).encode(80.0).to_vec();
    let file = published(PORTRAIT, &lossy);
    assert!(file.len() < lossy.len());
    assert_eq!(pixels(&file).dimensions(), (960, 32));

    let site = project(PORTRAIT, &line_art()).build(Format::Html);
    assert!(site.text("entries/lore.html").contains(r#"width="1001" height="8""#));
    assert!(picture_in(site).1 == line_art());
}

#[test]
fn a_photograph_taken_sideways_is_set_upright() {
    for file_type in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        for (length, (width, height)) in [(40, (20, 40)), (1920, (10, 960))] {
            let sideways = with_exif(encoded(photograph(length, 20), file_type), 6);
            let site = project(PORTRAIT, &sideways).build(Format::Html);
            let attributes = format!(r#"width="{width}" height="{height}""#);
            assert!(site.text("entries/lore.html").contains(&attributes), "{file_type:?}");
            let upright = pixels(&picture_in(site).1);
            assert_eq!(upright.dimensions(), (width, height));
            // A turn to the right brings the red side to the top.
            assert!(upright.get_pixel(5, 2)[0] > 150 && upright.get_pixel(5, height - 2)[2] > 150);
        }
    }
}

#[test]
fn a_color_profile_stays() {
    let profile = ColorProfile::new_display_p3().encode().unwrap();
    let parsed = |file: Vec<u8>| DynImage::from_bytes(file.into()).unwrap().unwrap();
    for file_type in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        for width in [8, 1920] {
            let mut original = parsed(encoded(photograph(width, 20), file_type));
            original.set_icc_profile(Some(profile.clone().into()));
            let file = published(PORTRAIT, &original.encoder().bytes());
            assert_eq!(pixels(&file).width(), width.min(960));
            assert!(parsed(file).icc_profile().unwrap() == profile, "{file_type:?} {width}");
        }
    }
}

/// The profile of a press whose cyan ink prints black, and whose other inks don't show.
fn odd_press() -> Vec<u8> {
    // These are Lab colors: a lightness, and two axes whose middle is gray.
    let (white, black) = ([0xff00, 0x8000, 0x8000], [0, 0x8000, 0x8000]);
    let unchanged = |channels| LutStore::Store16([0, u16::MAX].repeat(channels));
    let mut profile = ColorProfile::default();
    profile.profile_class = ProfileClass::OutputDevice;
    (profile.color_space, profile.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: unchanged(4),
        clut_table: LutStore::Store16([white.repeat(8), black.repeat(8)].concat()),
        output_table: unchanged(3),
        lut_type: LutType::Lut16,
    }));
    profile.encode().unwrap()
}

#[test]
fn cmyk_becomes_the_color_that_its_profile_gives_it() {
    use jpeg_encoder::{ColorType, Encoder};
    for stored_as in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        for (profile, expected) in [(None, [0, 255, 255]), (Some(odd_press()), [0, 0, 0])] {
            let mut cyan = Vec::new();
            let mut encoder = Encoder::new(&mut cyan, 100);
            profile.inspect(|profile| encoder.add_icc_profile(profile).unwrap());
            encoder.encode(&[255, 0, 0, 0].repeat(64), 8, 8, stored_as).unwrap();
            let file = published(PORTRAIT, &cyan);
            let color = pixels(&file).get_pixel(4, 4).0;
            assert!(color.iter().zip(expected).all(|(is, due)| is.abs_diff(due) < 12), "{color:?}");
            assert!(!holds(&file, b"ICC_PROFILE") && !holds(&file, b"Adobe"));
        }
    }
}

#[test]
fn sixteen_bit_gray_keeps_its_shade() {
    let shade = |x: u32, y: u32| Luma([0x8000 + (x * x + y) as u16 % 251]);
    let original = encoded(image::ImageBuffer::from_fn(1920, 20, shade), ImageFormat::Png);
    let scaled = pixels(&published(PORTRAIT, &original)).into_luma8();
    assert_eq!(scaled.width(), 960);
    assert!(scaled.pixels().all(|pixel| pixel[0].abs_diff(128) <= 1));
}

#[test]
fn a_cut_out_gets_no_dark_edge() {
    let stripes = |x: u32, _| Rgba(if x % 7 < 3 { [255_u8; 4] } else { [0; 4] });
    let original = encoded(RgbaImage::from_fn(1920, 20, stripes), ImageFormat::Png);
    let scaled = pixels(&published(PORTRAIT, &original)).into_rgba8();
    let edge: Vec<_> = scaled.pixels().filter(|pixel| (1..255).contains(&pixel[3])).collect();
    assert!(!edge.is_empty() && edge.iter().all(|pixel| pixel.0[..3] == [255; 3]));
}

#[test]
fn an_animation_keeps_its_frames() {
    let frame = |shade| Frame::new(RgbaImage::from_pixel(1000, 2, Rgba([shade, 0, 0, 255])));
    let mut plain = Vec::new();
    let mut encoder = GifEncoder::new(&mut plain);
    encoder.set_repeat(Repeat::Infinite).unwrap();
    encoder.encode_frames([0, 100, 200].map(frame)).unwrap();
    drop(encoder);
    let file = published(PORTRAIT, &with_metadata(plain.clone()));
    assert!(file == plain);
    assert_eq!(GifDecoder::new(Cursor::new(file)).unwrap().into_frames().count(), 3);
}

#[test]
fn a_frame_of_a_webp_animation_loses_its_metadata() {
    let chunk = |id: &[u8], data: &[u8]| {
        [id, &(data.len() as u32).to_le_bytes(), data, &vec![0; data.len() % 2]].concat()
    };
    let animation = |note: &[u8]| {
        // A still file of one pixel has its chunk of pixels after a header of 12 bytes.
        let frame = [&[0; 16], &encoded(photograph(1, 1), ImageFormat::WebP)[12..], note].concat();
        let header = chunk(b"VP8X", &[0b10, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        let chunks = [header, chunk(b"ANIM", &[0; 6]), chunk(b"ANMF", &frame).repeat(2)].concat();
        chunk(b"RIFF", &[b"WEBP", chunks.as_slice()].concat())
    };
    assert!(published(PORTRAIT, &animation(&chunk(b"NOTE", SECRET))) == animation(b""));
}

#[test]
fn a_picture_with_a_hole_in_it_is_an_error() {
    let whole = encoded(photograph(64, 64), ImageFormat::Jpeg);
    let holed = [&whole[..whole.len() - 500], &whole[whole.len() - 2..]].concat();
    for format in Format::WITHOUT_TYPST {
        let built =
            project(IN_PROSE, &holed).build_with(&Theme::default(), format, Audience::Public);
        assert!(built.unwrap_err().to_string().starts_with("content/art is damaged"), "{format:?}");
    }
}

#[test]
fn a_themes_pictures_are_treated_alike() {
    let build = |file: &[u8]| {
        let path = ProjectPath::new("html/static/logo.png").unwrap();
        let theme = Theme::new(vec![(path, file.into())]).unwrap();
        project("", b"").build_with(&theme, Format::Html, Audience::Public)
    };
    let plain = encoded(photograph(1920, 2), ImageFormat::Png);
    assert!(build(&with_metadata(plain.clone())).unwrap().0["logo.png"] == plain);
    let error = build(&plain[..100]).unwrap_err().to_string();
    assert_eq!(error, "theme/html/static/logo.png: this picture is damaged or cut short");
}

/// It keeps what it was given, as an output folder does between builds.
#[derive(Default)]
struct Folder(Mutex<BTreeMap<String, File>>);

type File = (Option<Fingerprint>, Vec<u8>);

impl Sink for Folder {
    fn take(
        &self,
        path: &ProjectPath,
        fingerprint: Option<&Fingerprint>,
        chunks: &mut Chunks,
    ) -> io::Result<()> {
        self.0
            .lock()
            .unwrap()
            .insert(path.to_string(), (fingerprint.cloned(), chunks.flatten().collect()));
        Ok(())
    }

    fn keeps(&self, path: &ProjectPath, fingerprint: &Fingerprint) -> bool {
        self.0
            .lock()
            .unwrap()
            .get(path.as_str())
            .is_some_and(|(kept, _)| kept.as_ref() == Some(fingerprint))
    }
}

#[test]
fn a_picture_is_read_once_for_all_formats_and_not_at_all_by_a_rebuild() {
    for original in [encoded(photograph(1920, 20), ImageFormat::Png), line_art()] {
        let project = project(PORTRAIT, &original);
        let (compendium, theme) = (project.compendium(Audience::Public), Theme::default());
        let folders = Format::WITHOUT_TYPST.map(|format| (format, Folder::default()));
        let count_reads_of_a_build = || {
            let reads = AtomicUsize::new(0);
            let read = |path: &ProjectPath, most| {
                reads.fetch_add(1, Ordering::Relaxed);
                project.read(path, most)
            };
            let pictures = Pictures::new(&read);
            for (format, folder) in &folders {
                compile(&compendium, &theme, *format, &pictures, folder).unwrap();
            }
            reads.load(Ordering::Relaxed)
        };
        let site = || folders[0].1.0.lock().unwrap().clone();
        assert_eq!(count_reads_of_a_build(), 1);
        let first = site();
        assert_eq!(count_reads_of_a_build(), 0);
        assert!(site() == first);
    }
}
