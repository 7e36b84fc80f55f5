//! Objects from JSON, and pictures to look at.

use image::RgbaImage;
use inkgate_document::{AssetId, Object};
use inkgate_render::{Face, Fonts, Frame, PictureOptions, Placeholders, Scene};
use kurbo::Rect;
use resvg::usvg::{self, FontData, FontKey};
use serde_json::{Value, json};

pub(crate) fn fonts() -> Fonts {
    Fonts::bundled(Placeholders).unwrap()
}

/// An object as a draft would leave it. `fields` are set beside its type and geometry.
pub(crate) fn object(kind: &str, geometry: &Value, fields: &Value) -> Object {
    let mut json = json!({ "id": "it", "type": kind, "geometry": geometry });
    json.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let mut object: Object = serde_json::from_str(&json.to_string()).unwrap();
    object.fit_text(&fonts());
    object.route(&fonts(), |_| None);
    object
}

pub(crate) fn scene<'a>(fonts: &'a Fonts, objects: &'a [Object]) -> Scene<'a> {
    Scene::new(fonts, &|_: &AssetId| None, objects)
}

/// The scene's PNG, at `scale` pixels to one.
pub(crate) fn pixels(scene: &Scene<'_>, frame: impl Into<Frame>, scale: f64) -> RgbaImage {
    let options = PictureOptions { max_scale: scale, ..PictureOptions::within(4096) };
    image::load_from_memory(&scene.png(frame.into(), options).unwrap().png).unwrap().into_rgba8()
}

/// The scene's SVG, as an independent renderer draws it.
pub(crate) fn svg_pixels(scene: &Scene<'_>, frame: Frame) -> RgbaImage {
    let fonts =
        SvgFonts(Face::ALL.map(|face| FontData { data: fonts().file(face).clone(), index: 0 }));
    let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    let tree =
        usvg::Tree::from_str(&scene.svg(frame, false), &Default::default(), &resolvers).unwrap();
    let (width, height) = tree.size().to_int_size().dimensions();
    let mut pixmap = resvg::tiny_skia::Pixmap::new(width, height).unwrap();
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take()).unwrap()
}

struct SvgFonts([FontData; 4]);

impl usvg::FontResolver for SvgFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let mono = font.families().contains(&usvg::FontFamily::Monospace);
        Some(FontKey(Face::new(mono, font.weight() > 400) as u64))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(self.0[key.0 as usize].clone())
    }
}

/// The box around the pixels that have a channel at least `depth` under white.
pub(crate) fn inked(image: &RgbaImage, depth: u8) -> Option<Rect> {
    let dark =
        image.enumerate_pixels().filter(|(.., pixel)| pixel.0.iter().any(|it| 255 - it >= depth));
    let boxes =
        dark.map(|(x, y, _)| Rect::from_origin_size((f64::from(x), f64::from(y)), (1.0, 1.0)));
    boxes.reduce(|all, next| all.union(next))
}

/// How many pixels differ by more than two ways of smoothing an edge can.
pub(crate) fn differences(one: &RgbaImage, other: &RgbaImage) -> usize {
    assert_eq!(one.dimensions(), other.dimensions());
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 110)
    };
    one.pixels().zip(other.pixels()).filter(differs).count()
}
