//! Making an object larger or smaller as a picture of it would be.

use kurbo::{Affine, TranslateScale};

use super::{Geometry, Measure, Object, Text};
use crate::limits;

impl Object {
    /// Scales and moves it with its lines and its text, which breaks as before. Markers and
    /// highlights only move.
    pub fn zoom(&mut self, by: TranslateScale, fonts: &dyn Measure) {
        let (centre, scale) = (by * self.bounds(fonts).center(), by.scale);
        let font_size = |size: f64| (size * scale).clamp(1.0, limits::PEN_SIZE);
        match &mut self.geometry {
            Geometry::Connector(connector) => {
                connector.apply(Affine::from(by));
                let size = connector.font_size.unwrap_or(Text::default_size());
                connector.font_size = Some(font_size(size));
                self.style.stroke_width *= scale;
                return;
            }
            Geometry::Text(text) => {
                text.font_size = font_size(text.font_size);
                text.max_width = text.max_width.map(|width| (width * scale).max(1.0));
            }
            Geometry::Image(image) => {
                (image.width, image.height) = (image.width * scale, image.height * scale);
            }
            Geometry::Path(path) => {
                path.commands.0.apply_affine(Affine::scale(scale));
                self.style.stroke_width *= scale;
            }
            // The room around a shape's text has a fixed size, which only the transform scales.
            Geometry::Rect(_) | Geometry::Ellipse(_) | Geometry::Diamond(_) => {
                self.transform.scale = (self.transform.scale * scale).max(1.0 / limits::SCALE);
            }
            Geometry::Highlight(_) | Geometry::Marker(_) => {}
        }
        self.translate(centre - self.bounds(fonts).center());
    }
}
