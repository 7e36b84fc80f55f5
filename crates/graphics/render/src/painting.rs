//! A PNG that is painted in turns, so that a heavy one never holds its thread for long.

use std::collections::{BTreeMap, VecDeque};

use inkgate_document::{Asset, AssetId, Geometry, Object, stamp_as_capture};
use kurbo::Rect;
use tiny_skia::Pixmap;

use crate::raster::{Raster, Sizes};
use crate::{Fonts, ImageError, Painter, Picture, View, encode_png};

/// The work of one turn, as a number of pixels to blend. It takes some tens of milliseconds.
const TURN: f64 = 5e7;
/// What an object costs however small it is, in the same measure.
const OBJECT: f64 = 2_000.0;
/// What a command of a path, or a byte of text, adds.
const DETAIL: f64 = 300.0;

/// A picture that has had its first turn. It owns all that it has yet to show.
pub struct Painting {
    pub(crate) pixmap: Pixmap,
    pub(crate) sizes: Sizes,
    pub(crate) view: View,
    /// From the back to the front, each with its bounds.
    pub(crate) waiting: VecDeque<(Object, Rect)>,
    pub(crate) assets: BTreeMap<AssetId, Asset>,
    pub(crate) shows_a_web_page: bool,
}

impl Painting {
    /// Whether [`Painting::finish`] has only the file left to write.
    pub fn is_complete(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The painting after one more turn.
    #[must_use]
    pub fn carry_on(mut self, fonts: &Fonts) -> Self {
        let count = turn(self.waiting.iter().map(|(object, bounds)| (object, *bounds)), self.view);
        let mut raster = Raster { pixmap: self.pixmap, fonts, sizes: self.sizes };
        let assets = |id: &AssetId| self.assets.get(id);
        let mut painter = Painter::new(&mut raster, fonts, &assets, self.view);
        self.waiting.drain(..count).for_each(|(object, bounds)| painter.object(&object, bounds));
        Self { pixmap: raster.pixmap, sizes: raster.sizes, ..self }
    }

    /// Paints what is left, and writes the file.
    pub fn finish(mut self, fonts: &Fonts) -> Result<Picture, ImageError> {
        while !self.is_complete() {
            self = self.carry_on(fonts);
        }
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        let mut png = encode_png(self.pixmap)?;
        if self.shows_a_web_page {
            stamp_as_capture(&mut png);
        }
        Ok(Picture { png, width, height })
    }
}

/// How many of these objects make up a turn. The first always does.
pub(crate) fn turn<'a>(objects: impl Iterator<Item = (&'a Object, Rect)>, view: View) -> usize {
    let (to_surface, mut spent) = (view.page_to_surface(), 0.0);
    let fits = |(object, bounds): &(&Object, Rect)| {
        let details = match &object.geometry {
            Geometry::Path(path) => path.commands.0.elements().len(),
            _ => object.texts().map(str::len).sum(),
        };
        let pixels = to_surface.transform_rect_bbox(*bounds).intersect(view.clip).area();
        let had_room = spent < TURN;
        spent += OBJECT + DETAIL * details as f64 + pixels;
        had_room
    };
    objects.take_while(fits).count()
}
