//! The surface of pixels that previews and PNG exports are drawn on.

mod codec;
mod distance;
mod pixels;
mod text;

use std::rc::Rc;
use std::sync::{Arc, Weak};

use inkgate_document::Asset;
use kurbo::{Affine, BezPath, PathEl, Rect};
use rustc_hash::FxHashMap;
use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, PathBuilder, Pattern, Pixmap, SpreadMode,
    StrokeDash, Transform,
};

pub use codec::{ImageError, decode_image, encode_png};
pub(crate) use text::Stamps;

use crate::cache::Cache;
use crate::mark::magnification;
use crate::{Figure, Fonts, Mark, Rgba, Stroke, Surface};

/// Each size of a picture means decoding its file. After this many, one size has to do for all.
const MAX_SIZES: usize = 8;
/// That size. A larger one may not stay in the cache, and so counts each time that it is drawn.
const COMMON_SIDE: u32 = 1024;

/// Decoded pictures, by the address of the file and the size. The weak pointer keeps that address
/// from being used again.
pub(crate) type Pictures = Cache<(usize, [u32; 2]), (Weak<[u8]>, Option<Rc<Pixmap>>)>;

/// The sizes that each picture has had on one surface, by the address of its file.
pub(crate) type Sizes = FxHashMap<usize, Vec<[u32; 2]>>;

pub(crate) struct Raster<'a> {
    pub(crate) pixmap: Pixmap,
    pub(crate) fonts: &'a Fonts,
    pub(crate) sizes: Sizes,
}

impl<'a> Raster<'a> {
    pub(crate) fn new(pixmap: Pixmap, fonts: &'a Fonts) -> Self {
        Self { pixmap, fonts, sizes: FxHashMap::default() }
    }

    fn shape(
        &mut self,
        transform: Affine,
        figure: Figure<'_>,
        fill: Option<Rgba>,
        stroke: Option<Stroke>,
    ) {
        let scale = magnification(transform);
        // Transformed here, in 64 bits: the library's 32 would wobble far from the origin.
        let Some(path) = to_skia(&(transform * figure.to_path(0.05 / scale))) else { return };
        let bounds = path.bounds();
        if let Some(fill) = fill.filter(|_| bounds.width() > 0.0 && bounds.height() > 0.0) {
            let rule = match figure {
                Figure::Path { even_odd: true, .. } => FillRule::EvenOdd,
                _ => FillRule::Winding,
            };
            self.pixmap.fill_path(&path, &paint(fill), rule, Transform::identity(), None);
        }
        if let Some(Stroke { color, width, dash }) = stroke {
            let pixels = |length: f64| (length * scale) as f32;
            let stroke = tiny_skia::Stroke {
                width: pixels(width),
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                dash: dash.and_then(|dash| StrokeDash::new(dash.map(pixels).into(), 0.0)),
                ..Default::default()
            };
            self.pixmap.stroke_path(&path, &paint(color), &stroke, Transform::identity(), None);
        }
    }

    fn image(&mut self, transform: Affine, asset: &Asset, frame: Rect, opacity: f64) {
        // Sampling skips pixels unless the picture is first averaged down to near its shown size.
        let shown = frame.size() * magnification(transform);
        let size = [shown.width, shown.height]
            .map(|side| (side.ceil().min(f64::from(1 << 14)) as u32).next_power_of_two());
        let file = asset.data.as_ptr().addr();
        let size = self.rationed(file, size);
        let (_, image) = self.fonts.stamps.pictures.get_or_make(&(file, size), || {
            let image = codec::decode_to_fit(&asset.data, size).map(Rc::new);
            let bytes = image.as_ref().map_or(0, |image| image.data().len());
            ((Arc::downgrade(&asset.data), image), bytes + asset.data.len())
        });
        if let Some(image) = image {
            let stretch = Affine::scale_non_uniform(
                frame.width() / f64::from(image.width()),
                frame.height() / f64::from(image.height()),
            );
            self.pattern(
                transform * stretch.then_translate(frame.origin().to_vec2()),
                &image,
                opacity,
            );
        }
    }

    fn rationed(&mut self, file: usize, size: [u32; 2]) -> [u32; 2] {
        let sizes = self.sizes.entry(file).or_default();
        if size.iter().any(|side| *side > COMMON_SIDE) || !sizes.contains(&size) {
            if sizes.len() == MAX_SIZES {
                return [COMMON_SIDE; 2];
            }
            sizes.push(size);
        }
        size
    }

    /// Draws `image`, smoothly. `transform` takes its pixels to the surface's.
    fn pattern(&mut self, transform: Affine, image: &Pixmap, opacity: f64) {
        let frame = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let Some(path) = to_skia(&(transform * Figure::Rect(frame, 0.0).to_path(1.0))) else {
            return;
        };
        let (quality, placement) = (FilterQuality::Bilinear, to_transform(transform));
        let shader =
            Pattern::new(image.as_ref(), SpreadMode::Pad, quality, opacity as f32, placement);
        let paint = Paint { shader, ..Paint::default() };
        self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
    }
}

impl Surface for Raster<'_> {
    fn draw(&mut self, transform: Affine, mark: &Mark<'_>) {
        match *mark {
            Mark::Shape { figure, fill, stroke } => {
                if !distance::try_draw(&mut self.pixmap, transform, figure, fill, stroke) {
                    self.shape(transform, figure, fill, stroke);
                }
            }
            Mark::Block(rect, color) => pixels::fill_rect(&mut self.pixmap, rect, color),
            Mark::Text(line) => self.text(transform, &line),
            Mark::Image { asset, frame, opacity } => self.image(transform, asset, frame, opacity),
        }
    }
}

pub(crate) fn paint([red, green, blue, alpha]: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn to_transform(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|coefficient| coefficient as f32);
    Transform::from_row(a, b, c, d, e, f)
}

fn to_skia(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(by, to) => {
                builder.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32);
            }
            PathEl::CurveTo(first, second, to) => {
                let [x1, y1, x2, y2, x, y] =
                    [first.x, first.y, second.x, second.y, to.x, to.y].map(|value| value as f32);
                builder.cubic_to(x1, y1, x2, y2, x, y);
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
