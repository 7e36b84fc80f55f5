//! Text as pixels. Each glyph is drawn once per size and then stamped.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};
use tiny_skia::{FillRule, Mask, Path, Transform};

use super::pixels::{Ink, rows};
use super::{Pictures, Raster, paint, to_transform};
use crate::cache::Cache;
use crate::mark::magnification;
use crate::text::SLANT;
use crate::{Face, Lettering, Rgba, Snippet, Sprite};

/// Larger glyphs are few, and are filled as paths.
const MAX_STAMP_SIZE: f64 = 96.0;
/// Larger text from the fallback is drawn at this size and enlarged.
const MAX_SPRITE_SIZE: f64 = 512.0;
/// The longest sprite, in pixels.
const MAX_SPRITE_WIDTH: f64 = 4096.0;
/// Glyphs are placed to this fraction of a pixel.
const PHASES: f64 = 4.0;
/// Sizes are rounded to this fraction of a pixel, so that near ones share stamps.
const SIZE_STEPS: f64 = 8.0;

/// What has been drawn of the fonts and pictures, for the next surface to use again.
pub(crate) struct Stamps {
    outlines: Cache<(Face, u32), Option<Rc<Path>>>,
    masks: Cache<StampKey, Option<Rc<Stamp>>>,
    sprites: Cache<(Snippet, u32, Rgba), Option<Rc<Sprite>>>,
    pub(super) pictures: Pictures,
}

impl Stamps {
    pub(crate) fn new() -> Self {
        Self {
            outlines: Cache::new(1 << 20),
            masks: Cache::new(1 << 20),
            sprites: Cache::new(8 << 20),
            pictures: Cache::new(32 << 20),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct StampKey {
    face: Face,
    glyph: u32,
    italic: bool,
    size: u32,
    phase: [u8; 2],
}

/// How much of each pixel a glyph covers.
struct Stamp {
    mask: Mask,
    /// Where the mask lies, from the pixel that holds the glyph's origin.
    area: Rect,
}

impl Raster<'_> {
    pub(super) fn text(&mut self, transform: Affine, lettering: &Lettering<'_>) {
        let Lettering { text, face, italic, size, anchor, align, color } = *lettering;
        let line = self.fonts.line(text, face);
        let left = anchor.x - align.fraction() * f64::from(line.width) * size;
        let from_ems = transform * Affine::scale(size).then_translate((left, anchor.y).into());
        let size = magnification(from_ems);
        let [a, b, ..] = transform.as_coeffs();
        let is_stamped = a > 0.0 && b == 0.0 && size <= MAX_STAMP_SIZE;
        let surface = Rect::new(0.0, 0.0, self.pixmap.width().into(), self.pixmap.height().into());
        let shown = from_ems.inverse().transform_rect_bbox(surface).inflate(2.0, 0.0);

        for glyph in
            line.glyphs.iter().filter(|glyph| (shown.x0..shown.x1).contains(&glyph.x.into()))
        {
            let origin = Point::new(glyph.x.into(), glyph.y.into());
            if is_stamped {
                let size = (size * SIZE_STEPS).round() as u32;
                let key = StampKey { face, glyph: glyph.id, italic, size, phase: [0; 2] };
                self.stamp(key, from_ems * origin, Ink::new(color));
            } else if let Some(outline) = self.outline(face, glyph.id) {
                let placement =
                    to_transform(from_ems.pre_translate(origin.to_vec2()) * lean(italic));
                self.pixmap.fill_path(&outline, &paint(color), FillRule::Winding, placement, None);
            }
        }
        for (x, snippet) in &line.snippets {
            let (x, advance) = (f64::from(*x), self.fonts.advance(snippet));
            if x < shown.x1 && x + f64::from(advance) > shown.x0 {
                let from_ems = from_ems.pre_translate((x, 0.0).into()) * lean(italic);
                self.snippet(snippet, advance, from_ems, color);
            }
        }
    }

    fn outline(&self, face: Face, glyph: u32) -> Option<Rc<Path>> {
        self.fonts.stamps.outlines.get_or_make(&(face, glyph), || {
            let outline = self.fonts.face(face).outline(glyph);
            let bytes = outline.as_ref().map_or(0, |outline| size_of_val(outline.points()));
            (outline.map(Rc::new), bytes)
        })
    }

    fn stamp(&mut self, mut key: StampKey, origin: Point, ink: Ink) {
        let origin = (origin.to_vec2() * PHASES).round() / PHASES;
        let (pixel, fraction) = (origin.floor(), origin - origin.floor());
        key.phase = [fraction.x, fraction.y].map(|fraction| (fraction * PHASES) as u8);
        let stamp = self.fonts.stamps.masks.get_or_make(&key, || {
            let scale = Affine::scale(f64::from(key.size) / SIZE_STEPS) * lean(key.italic);
            let outline = self.outline(key.face, key.glyph);
            let stamp =
                outline.and_then(|outline| Stamp::new(&outline, scale.then_translate(fraction)));
            let bytes = stamp.as_ref().map_or(0, |stamp| stamp.mask.data().len());
            (stamp.map(Rc::new), bytes)
        });
        let Some(stamp) = stamp else { return };
        let area = stamp.area + pixel;
        for (x, y, row) in rows(&mut self.pixmap, area) {
            let shares = stamp.mask.data().iter().skip(index_in(area, x, y));
            for (pixel, &share) in row.iter_mut().zip(shares) {
                ink.scaled(u32::from(share) + u32::from(share >> 7)).blend(pixel);
            }
        }
    }

    fn snippet(&mut self, snippet: &Snippet, advance: f32, from_ems: Affine, color: Rgba) {
        let shown = magnification(from_ems);
        let size = shown.min(MAX_SPRITE_SIZE).min(MAX_SPRITE_WIDTH / f64::from(advance + 1.0));
        let steps = (size * SIZE_STEPS).round().max(1.0);
        let sprite =
            self.fonts.stamps.sprites.get_or_make(&(snippet.clone(), steps as u32, color), || {
                let size = (steps / SIZE_STEPS) as f32;
                let Some(mut sprite) = Sprite::blank(advance, size) else { return (None, 0) };
                self.fonts.fallback.draw(snippet, size, color, &mut sprite);
                let bytes = sprite.pixmap.data().len();
                (Some(Rc::new(sprite)), bytes)
            });
        let Some(sprite) = sprite else { return };
        let corner = (-f64::from(sprite.origin.0), -f64::from(sprite.origin.1)).into();
        let [a, b, c, ..] = from_ems.as_coeffs();
        if size < shown || a < 0.0 || b != 0.0 || c != 0.0 {
            let placement = from_ems.pre_scale(SIZE_STEPS / steps).pre_translate(corner);
            return self.pattern(placement, &sprite.pixmap, 1.0);
        }
        let size = (f64::from(sprite.pixmap.width()), f64::from(sprite.pixmap.height()));
        let area =
            Rect::from_origin_size((from_ems.translation().round() + corner).to_point(), size);
        for (x, y, row) in rows(&mut self.pixmap, area) {
            let source = sprite.pixmap.data().as_chunks().0.iter().skip(index_in(area, x, y));
            for (pixel, &source) in row.iter_mut().zip(source) {
                Ink::premultiplied(source).blend(pixel);
            }
        }
    }
}

impl Stamp {
    fn new(outline: &Path, transform: Affine) -> Option<Self> {
        let outline = outline.clone().transform(to_transform(transform))?;
        let bounds = outline.bounds().round_out()?;
        let (left, top) = (bounds.x() as f32, bounds.y() as f32);
        let mut mask = Mask::new(bounds.width(), bounds.height())?;
        mask.fill_path(&outline, FillRule::Winding, true, Transform::from_translate(-left, -top));
        let size = (f64::from(bounds.width()), f64::from(bounds.height()));
        Some(Self { mask, area: Rect::from_origin_size((left, top), size) })
    }
}

/// The place of a pixel of the surface in a picture that lies on `area`.
fn index_in(area: Rect, x: usize, y: usize) -> usize {
    ((y as f64 - area.y0) * area.width() + (x as f64 - area.x0)) as usize
}

fn lean(italic: bool) -> Affine {
    if italic { Affine::skew(-SLANT, 0.0) } else { Affine::IDENTITY }
}
