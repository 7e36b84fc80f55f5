//! The pictures that a scene carries as `data:` URLs.

use inkgate_document::{Asset, AssetId, Image};
use inkgate_render::decode_image;
use kurbo::Size;
use rustc_hash::FxHashMap;

use super::Reader;
use super::file::Element;
use crate::picture::{encode, read_data_url};

/// The pixels of all the pictures that are cropped or mirrored, each of which is made anew.
const MAX_REMADE_PIXELS: u64 = 200_000_000;
const TOO_MANY: &str = "Cropped and mirrored pictures past 200 megapixels in all were left out";
const UNREADABLE: &str = "Pictures that are missing or could not be read were left out";

/// A scene's pictures, by their ids. Each is read once, however many elements show it.
#[derive(Default)]
pub(super) struct Pictures<'a> {
    /// The largest that each is shown, which is the size to paint an SVG at.
    sizes: FxHashMap<&'a str, Size>,
    read: FxHashMap<&'a str, Option<Asset>>,
    /// Those that are in the sketch as they are.
    added: FxHashMap<&'a str, AssetId>,
    remade_pixels: u64,
}

impl<'a> Pictures<'a> {
    pub(super) fn of(elements: &[&'a Element]) -> Self {
        let mut sizes = FxHashMap::<_, Size>::default();
        for (id, element) in elements.iter().filter_map(|it| Some((it.file_id.as_deref()?, it))) {
            let size = sizes.entry(id).or_default();
            *size = size.max(element.frame().size());
        }
        Self { sizes, ..Self::default() }
    }
}

impl<'a> Reader<'a, '_> {
    /// The error is the note for a picture that is left out.
    pub(super) fn image(&mut self, element: &'a Element) -> Result<Image, &'static str> {
        let Self { sketch, files, pictures, .. } = self;
        let id = element.file_id.as_deref().ok_or(UNREADABLE)?;
        let read =
            || read_data_url(&files.as_ref()?.get(id)?.data_url, *pictures.sizes.get(id)?, sketch);
        let whole = pictures.read.entry(id).or_insert_with(read).as_ref().ok_or(UNREADABLE)?;
        let [across, down] = element.scale.unwrap_or([1.0; 2]).map(|scale| scale < 0.0);
        let asset = if element.crop.is_some() || across || down {
            pictures.remade_pixels += u64::from(whole.width) * u64::from(whole.height);
            if pictures.remade_pixels > MAX_REMADE_PIXELS {
                return Err(TOO_MANY);
            }
            sketch.add_asset(as_shown(whole, element, [across, down]).ok_or(UNREADABLE)?)
        } else {
            pictures.added.entry(id).or_insert_with(|| sketch.add_asset(whole.clone())).clone()
        };
        let frame = element.frame();
        Ok(Image { x: frame.x0, y: frame.y0, width: frame.width(), height: frame.height(), asset })
    }
}

/// The picture cropped as the element has it, and mirrored across or down.
fn as_shown(asset: &Asset, element: &Element, [across, down]: [bool; 2]) -> Option<Asset> {
    let mut image = decode_image(&asset.data).ok()?.0;
    if let Some(crop) = &element.crop {
        let [x, y, width, height] = [crop.x, crop.y, crop.width, crop.height]
            .map(|length| (length * f64::from(asset.width) / crop.natural_width).round() as u32);
        image = image.crop_imm(x, y, width, height);
    }
    if across {
        image = image.fliph();
    }
    if down {
        image = image.flipv();
    }
    encode(&image, asset.format).ok()
}
