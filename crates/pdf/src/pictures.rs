//! The compendium's images, decoded ahead of typst so that a damaged one is named by its file.

use std::collections::BTreeMap;

use bestiary_compiler::Manuscript;
use bestiary_core::{Image, Text};
use rayon::prelude::*;
use typst::foundations::Bytes;
use typst::visualize::{ExchangeFormat, RasterImage};

use crate::Error;

/// By published path.
#[derive(Default)]
pub(crate) struct Pictures(BTreeMap<Text, RasterImage>);

impl Pictures {
    pub fn new(manuscript: &Manuscript) -> Result<Self, Error> {
        let load = |image: &Image| {
            let decoded = decode(manuscript.image(image)?);
            let decoded =
                decoded.map_err(|message| Error::Picture { file: image.file.clone(), message })?;
            Ok((image.published.clone(), decoded))
        };
        // Collected in order first, so that the same error is reported whatever the timing.
        let loaded: Vec<Result<_, Error>> = manuscript.images().into_par_iter().map(load).collect();
        loaded.into_iter().collect::<Result<_, _>>().map(Self)
    }

    pub fn get(&self, path: &str) -> Option<&RasterImage> {
        self.0.get(path)
    }
}

/// typst remembers the result, and doesn't decode the same bytes again.
fn decode(bytes: Vec<u8>) -> Result<RasterImage, String> {
    let format = ExchangeFormat::detect(&bytes).ok_or("it is not an image")?;
    let image = RasterImage::plain(Bytes::new(bytes), format)?;
    if image.width() == 0 || image.height() == 0 {
        Err("it has no pixels".into())
    } else {
        Ok(image)
    }
}
