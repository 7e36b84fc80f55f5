//! The look of each type of object.

use inkgate_color::Color;
use inkgate_document::{
    Caption, Dash, Geometry, Head, Highlight, LINE_HEIGHT, Object, Path, TextPart,
};
use kurbo::{Affine, Rect, Shape as _};

use super::marker::ink_frame;
use super::ribbon::ribbon;
use super::{LEGIBLE_SIZE, Painter};
use crate::mark::{fade, magnification};
use crate::text::Spanned;
use crate::{Face, Figure, Fonts, Lettering, Mark, Stroke, Usage};

/// An object under this many pixels across is painted as a speck of its colour.
const SPECK_SIZE: f64 = 3.5;
/// Past this many dashes on one outline it is drawn unbroken, which bounds the work.
const MAX_DASHES: f64 = 5_000.0;

/// The box on the page outside which painting `object` changes nothing.
pub fn ink_bounds(object: &Object, fonts: &Fonts) -> Rect {
    let extras = object.extras().map(|extra| own_ink_bounds(&extra, fonts));
    extras.fold(own_ink_bounds(object, fonts), |all, extra| all.union(extra))
}

fn own_ink_bounds(object: &Object, fonts: &Fonts) -> Rect {
    let width = object.style.stroke.0.as_ref().map_or(0.0, |_| object.style.stroke_width);
    let reach = match &object.geometry {
        Geometry::Text(_) | Geometry::Image(_) | Geometry::Highlight(_) => 0.0,
        Geometry::Marker(marker) => {
            return object.placement(fonts).transform_rect_bbox(ink_frame(object, marker, fonts));
        }
        Geometry::Connector(_) => width / 2.0 + 0.75 * Head::length(width),
        Geometry::Path(path) if !path.pressure.is_empty() => width,
        _ => width / 2.0,
    } * object.transform.scale;
    let body = object.bounds(fonts).inflate(reach, reach);
    // Rows lie inside their shape.
    let captions = object.captions(fonts).filter(|(part, _)| *part != TextPart::Rows);
    captions.fold(body, |all, (_, Caption { frame, block, .. })| {
        // Italics, accents and emoji reach past the box of their line.
        let overhang = block.size / 4.0;
        all.union(object.placement(fonts).transform_rect_bbox(frame.inflate(overhang, overhang)))
    })
}

impl Painter<'_, '_> {
    /// Paints an object, unless it is hidden. `bounds` is its [`ink_bounds`].
    pub fn object(&mut self, object: &Object, bounds: Rect) {
        let to_surface = self.view.page_to_surface();
        let extent = to_surface.transform_rect_bbox(bounds);
        if !object.visible || !extent.inflate(1.0, 1.0).overlaps(self.view.clip) {
            return;
        }
        self.surface.fills = match object.geometry {
            Geometry::Connector(_) | Geometry::Highlight(_) => Usage::Line,
            Geometry::Path(_) if object.style.fill.0.is_none() => Usage::Line,
            _ => Usage::Fill,
        };
        if self.is_under(extent.size().max_side(), SPECK_SIZE) {
            return self.speck(object, extent);
        }
        object.extras().for_each(|extra| self.object(&extra, bounds));
        let transform = to_surface * object.placement(self.fonts);
        match &object.geometry {
            Geometry::Rect(shape) if shape.form.is_none() => {
                let radius = shape.radius.min(shape.frame().size().min_side() / 2.0);
                self.shape(transform, object, Figure::Rect(shape.frame(), radius));
                self.table(transform, object, radius);
            }
            Geometry::Ellipse(shape) => {
                self.shape(transform, object, Figure::Ellipse(shape.frame()));
            }
            Geometry::Rect(_) | Geometry::Diamond(_) => {
                self.shape(transform, object, Figure::path(&object.outline(self.fonts)));
            }
            Geometry::Path(path) => self.path(transform, object, path),
            Geometry::Connector(connector) => self.connector(transform, object, connector),
            Geometry::Image(image) => self.image(transform, image, object.opacity),
            Geometry::Highlight(highlight) => self.highlight(transform, object, highlight),
            Geometry::Marker(marker) => return self.marker(transform, object, marker),
            Geometry::Text(_) => {}
        }
        for (_, caption) in object.captions(self.fonts).filter(|it| it.0 != TextPart::Rows) {
            self.caption(transform, object, &caption, &object.text_color());
        }
    }

    fn speck(&mut self, object: &Object, extent: Rect) {
        let (color, density) = match (&object.geometry, &object.style.fill.0) {
            (Geometry::Text(_), _) => (object.text_color(), 0.25),
            (Geometry::Connector(_), _) | (_, None) => match &object.style.stroke.0 {
                Some(stroke) => (stroke.clone(), 0.2),
                None => (Color::INK, 0.1),
            },
            (_, Some(fill)) => (fill.clone(), 0.9),
        };
        self.block(at_least_a_pixel(extent), fade(color.rgba(), density * object.opacity));
    }

    fn shape(&mut self, transform: Affine, object: &Object, figure: Figure<'_>) {
        let fill = object.style.fill.0.as_ref().map(|fill| fade(fill.rgba(), object.opacity));
        let stroke = self.stroke(transform, object, figure);
        if fill.is_some() || stroke.is_some() {
            self.surface.draw(transform, &Mark::Shape { figure, fill, stroke });
        }
    }

    pub(super) fn stroke(
        &self,
        transform: Affine,
        object: &Object,
        figure: Figure<'_>,
    ) -> Option<Stroke> {
        let width = object.style.stroke_width;
        let color = object.style.stroke.0.as_ref().filter(|_| width > 0.0)?.rgba();
        let solid = Stroke { color: fade(color, object.opacity), width, dash: None };
        let dash = match object.style.dash {
            Dash::Solid => return Some(solid),
            Dash::Dashed => [3.0 * width + 2.0, 3.0 * width + 2.0],
            // A dash of no length is a round dot, but not every surface draws one.
            Dash::Dotted => [width / 100.0, 2.0 * width + 1.0],
        };
        let period = dash[0] + dash[1];
        let blurs = self.is_under(period * magnification(transform), 2.0);
        Some(if blurs || figure.to_path(1.0).perimeter(1.0) > MAX_DASHES * period {
            Stroke { color: fade(solid.color, 0.6), ..solid }
        } else {
            Stroke { dash: Some(dash), ..solid }
        })
    }

    fn path(&mut self, transform: Affine, object: &Object, path: &Path) {
        let figure = Figure::Path { path: &path.commands.0, even_odd: path.even_odd };
        let scale = magnification(transform);
        let is_dot = path.commands.0.elements().len() == 1;
        let varies = !path.pressure.is_empty() && object.style.dash == Dash::Solid;
        if !is_dot && (!varies || self.is_under(object.style.stroke_width * scale, 1.0)) {
            return self.shape(transform, object, figure);
        }
        if let Some(fill) = &object.style.fill.0 {
            let fill = Some(fade(fill.rgba(), object.opacity));
            self.surface.draw(transform, &Mark::Shape { figure, fill, stroke: None });
        }
        if let Some(Stroke { color, width, .. }) = self.stroke(transform, object, figure) {
            let outline = ribbon(path, width, scale);
            let mark =
                Mark::Shape { figure: Figure::path(&outline), fill: Some(color), stroke: None };
            self.surface.draw(transform, &mark);
        }
    }

    fn highlight(&mut self, transform: Affine, object: &Object, highlight: &Highlight) {
        let color = object.style.fill.0.as_ref().or(object.style.stroke.0.as_ref());
        let fill = color.map(|color| fade(color.rgba(), Highlight::TINT * object.opacity));
        let outline = highlight.outline();
        self.surface
            .draw(transform, &Mark::Shape { figure: Figure::path(&outline), fill, stroke: None });
    }

    pub(super) fn caption(
        &mut self,
        transform: Affine,
        object: &Object,
        caption: &Caption<'_>,
        color: &Color,
    ) {
        let Caption { block, align, mut anchor, .. } = *caption;
        let (face, size, italic) = (Face::of(&block), block.size, block.italic);
        let is_legible = !self.is_under(size * magnification(transform), LEGIBLE_SIZE);
        if is_legible && let Some(text) = Spanned::of(&block) {
            return self.spanned(transform, object, (caption, &text), color);
        }
        let color = fade(color.rgba(), object.opacity);
        let shown =
            transform.inverse().transform_rect_bbox(self.view.clip).inflate(0.0, 2.0 * size);
        let fonts = self.fonts;
        fonts.directed_lines(&block, |text| {
            if !text.is_empty() && (shown.y0..shown.y1).contains(&anchor.y) {
                if is_legible {
                    let line = Lettering { text, face, italic, size, anchor, align, color };
                    self.surface.draw(transform, &Mark::Text(line));
                } else {
                    let width = fonts.width(text, face) * size;
                    let left = anchor.x - align.fraction() * width;
                    let bar = Rect::new(left, anchor.y - 0.65 * size, left + width, anchor.y);
                    self.bar(transform, object, bar, fade(color, 0.4));
                }
            }
            anchor.y += LINE_HEIGHT * size;
        });
    }

    fn bar(&mut self, transform: Affine, object: &Object, bar: Rect, color: crate::Rgba) {
        if object.transform.rotation == 0.0 {
            return self.block(transform.transform_rect_bbox(bar), color);
        }
        let mark = Mark::Shape { figure: Figure::Rect(bar, 0.0), fill: Some(color), stroke: None };
        self.surface.draw(transform, &mark);
    }
}

/// However far out the view is, something that is there stays visible.
pub(super) fn at_least_a_pixel(rect: Rect) -> Rect {
    Rect::from_center_size(rect.center(), (rect.width().max(1.0), rect.height().max(1.0)))
}
