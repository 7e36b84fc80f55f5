//! The look of a rectangle's header and rows.

use inkgate_document::{Caption, Object, Table};
use kurbo::{Affine, BezPath, Rect};

use super::Painter;
use crate::mark::fade;
use crate::{Figure, Mark, Stroke};

/// How much of the outline's colour lies over the fill in the header.
const HEADER_TINT: f64 = 0.12;
/// The width of a divider, as a share of the outline's.
const DIVIDER_WIDTH: f64 = 0.67;
/// From a baseline down to the top and to the bottom of its underline, in font sizes.
const UNDERLINE: [f64; 2] = [0.12, 0.19];

impl Painter<'_, '_> {
    /// Paints what a rectangle with rows has inside its outline, but for the header's text.
    pub(super) fn table(&mut self, transform: Affine, object: &Object, radius: f64) {
        let Some(Table { header, cells, dividers, .. }) = object.table(self.fonts) else { return };
        let ink = object.text_color();
        let tint = object.style.stroke.0.as_ref().unwrap_or(&ink).rgba();
        let band = header.to_rounded_rect((radius, radius, 0.0, 0.0));
        let band = kurbo::Shape::to_path(&band, 0.05);
        let fill = Some(fade(tint, HEADER_TINT * object.opacity));
        self.surface
            .draw(transform, &Mark::Shape { figure: Figure::path(&band), fill, stroke: None });
        let mut lines = BezPath::new();
        for y in dividers {
            lines.move_to((header.x0, y));
            lines.line_to((header.x1, y));
        }
        let figure = Figure::path(&lines);
        if let Some(outline) = self.stroke(transform, object, figure) {
            let stroke = Some(Stroke { width: DIVIDER_WIDTH * outline.width, ..outline });
            self.surface.draw(transform, &Mark::Shape { figure, fill: None, stroke });
        }
        for (cell, is_underlined) in cells {
            self.caption(transform, object, &cell, &ink);
            if is_underlined {
                let Caption { frame, anchor, block, .. } = cell;
                let [y0, y1] = UNDERLINE.map(|drop| anchor.y + drop * block.size);
                let figure = Figure::Rect(Rect { y0, y1, ..frame }, 0.0);
                let fill = Some(fade(ink.rgba(), object.opacity));
                self.surface.draw(transform, &Mark::Shape { figure, fill, stroke: None });
            }
        }
    }
}
