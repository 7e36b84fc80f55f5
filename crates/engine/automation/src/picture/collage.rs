//! How captures of the window become one picture, and which of its pixels are painted over.

use inkgate_document::Area;
use serde::Deserialize;

use super::Pixels;

/// Where things lie while the window is captured, in the window's CSS pixels.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PictureLayout {
    /// The window itself.
    pub(super) window: Area,
    /// What is being pictured.
    pub(super) part: Area,
    /// As much of that as shows.
    pub(super) shown: Area,
    /// The part's top left corner in the document, as the person had scrolled it.
    pub(super) origin: (f64, f64),
    pub(super) masks: Vec<PictureMask>,
    /// Four squares, black and white in turn, that show once the board is out of the picture.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub(super) beacon: Option<Area>,
}

impl PictureLayout {
    /// The middle of each of the beacon's squares, as a share of the window's width.
    pub fn beacon_points(&self) -> Option<[(f64, f64); 4]> {
        let (Area { x, y, width, height }, window) = (self.beacon?, self.window.width);
        Some(
            [1.0, 3.0, 5.0, 7.0]
                .map(|at| ((x + at * width / 8.0) / window, (y + height / 2.0) / window)),
        )
    }
}

/// Something to paint over.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct PictureMask {
    area: Area,
    /// Where something that may be seen lies in front of it.
    except: Vec<Area>,
}

impl PictureMask {
    /// A pixel that is in doubt is painted over.
    fn pixels(&self, scale: f64, within: Pixels) -> Vec<Pixels> {
        let whole = Some(Pixels::around(self.area, scale).within(within));
        let whole = whole.into_iter().filter(|it| !it.is_empty()).collect();
        self.except.iter().fold(whole, |left: Vec<Pixels>, hole| {
            left.into_iter().flat_map(|it| it.without(Pixels::inside(*hole, scale))).collect()
        })
    }
}

/// Strips of captures, one under the other. The masks are painted before it is scaled, so that no
/// pixel under them has a share in the result.
#[derive(Clone, Debug, Default)]
pub struct Collage {
    /// From the top.
    pub strips: Vec<Strip>,
    /// What to paint over.
    pub masks: Vec<Pixels>,
    /// Its width and height.
    pub size: (u32, u32),
    /// The width and height to scale it to.
    pub scaled: (u32, u32),
}

/// A part of one capture.
#[derive(Clone, Debug)]
pub struct Strip {
    /// The capture.
    pub png: Vec<u8>,
    /// The part.
    pub from: Pixels,
    /// Where it starts in the collage.
    pub top: u32,
}

impl Collage {
    /// What `layout` shows of one capture. `None` if that is not of the window that was measured.
    pub fn of_one(png: Vec<u8>, layout: &PictureLayout, longest: u32) -> Option<Self> {
        let mut collage = Self::default();
        collage.add(png, layout, layout.shown)?;
        collage.fit(longest);
        Some(collage)
    }

    /// Adds the `area` of a capture. `None` if the capture is not of the window that was measured.
    pub(super) fn add(&mut self, png: Vec<u8>, layout: &PictureLayout, area: Area) -> Option<()> {
        let side = |at: usize| Some(i32::from_be_bytes(png.get(at..at + 4)?.try_into().ok()?));
        let capture = Pixels { left: 0, top: 0, right: side(16)?, bottom: side(20)? };
        let scale = f64::from(capture.right) / layout.window.width;
        // The window's size is known only in whole CSS pixels.
        let misfit = (layout.window.height * scale - f64::from(capture.bottom)).abs();
        let from = Pixels::nearest(area, scale).within(capture);
        if from.is_empty() || (misfit > 3.0 * scale.max(1.0) && !layout.masks.is_empty()) {
            return None;
        }
        let (width, top) = self.size;
        let masks = layout.masks.iter().flat_map(|mask| mask.pixels(scale, from));
        self.masks.extend(masks.map(|it| it.moved(-from.left, top.cast_signed() - from.top)));
        self.size = (width.max(from.width().unsigned_abs()), top + from.height().unsigned_abs());
        self.strips.push(Strip { png, from, top });
        Some(())
    }

    /// It is never enlarged.
    pub(super) fn fit(&mut self, longest: u32) {
        let (width, height) = self.size;
        let scale = (f64::from(longest) / f64::from(width.max(height))).min(1.0);
        let scaled = |side| ((f64::from(side) * scale).round() as u32).max(1);
        self.scaled = (scaled(width), scaled(height));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn area() -> impl Strategy<Value = Area> {
        (-5.0..20.0, -5.0..20.0, 0.0..20.0, 0.0..20.0).prop_map(|(x, y, width, height)| Area {
            x,
            y,
            width,
            height,
        })
    }

    proptest! {
        #[test]
        fn a_mask_has_each_pixel_that_it_touches_unless_an_exception_fills_it(
            area in area(),
            except in proptest::collection::vec(area(), 0..4),
            scale in prop_oneof![Just(1.0), Just(1.25), Just(2.0)],
        ) {
            let all = Pixels { left: 0, top: 0, right: 30, bottom: 30 };
            let mask = PictureMask { area, except };
            let painted = mask.pixels(scale, all);
            for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (x, y))) {
                let pixel = Pixels { left: x, top: y, right: x + 1, bottom: y + 1 };
                let (x, y, side) = (f64::from(x) / scale, f64::from(y) / scale, 1.0 / scale);
                let own = Area { x, y, width: side, height: side }.rect();
                let is_filled = mask.except.iter().any(|it| it.rect().contains_rect(own));
                let is_wanted = area.rect().intersect(own).area() > 0.0 && !is_filled;
                prop_assert_eq!(painted.iter().any(|it| !it.within(pixel).is_empty()), is_wanted);
            }
        }
    }
}
