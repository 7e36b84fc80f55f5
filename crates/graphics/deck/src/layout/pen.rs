//! Making the single objects of a slide. They have no ids yet.

use inkgate_color::Color;
use inkgate_document::{
    ASCENT, Align, Commands, Geometry, Measure, Object, Paint, Path, Shape, Span, Style, Text,
};
use kurbo::{BezPath, Point, Rect};

use super::palette::{self, Palette};
use crate::words::{Emphasis, Role, Words};

/// What all of a slide is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub(super) fonts: &'a dyn Measure,
    pub(super) palette: &'a Palette,
}

/// How a text looks where it has no emphasis.
#[derive(Clone, Copy)]
pub(super) struct Lettering<'a> {
    pub(super) size: f64,
    pub(super) color: &'a Color,
    pub(super) bold: bool,
    pub(super) align: Align,
}

impl<'a> Lettering<'a> {
    pub(super) fn new(size: f64, color: &'a Color) -> Self {
        Self { size: (size * 2.0).floor().max(2.0) / 2.0, color, bold: false, align: Align::Left }
    }

    pub(super) fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

impl Pen<'_> {
    /// Words that wrap within `width`, from a top left corner.
    pub(super) fn text(self, words: &Words, look: Lettering<'_>, at: Point, width: f64) -> Object {
        let Lettering { size, color, bold, align } = look;
        let anchor = Point::new(at.x + align.fraction() * width, at.y + ASCENT * size);
        let (max_width, spans) = (Some(width.max(1.0)), self.spans(words, look));
        let text = Text { align, max_width, spans, ..Text::new(anchor, words.text(), size) };
        let style = Style { stroke: Paint(Some(color.clone())), bold, ..Style::default() };
        Object { style, ..Object::new("", Geometry::Text(text)) }
    }

    pub(super) fn bottom(self, object: &Object) -> f64 {
        object.bounds(self.fonts).y1
    }

    fn spans(self, words: &Words, look: Lettering<'_>) -> Vec<Span> {
        let (mut spans, mut end) = (Vec::new(), 0);
        for (text, Emphasis { bold, italic, struck, role }) in words.pieces() {
            let start = end;
            end += text.chars().count();
            let color = match role {
                Role::Prose => None,
                Role::Aside => Some(self.palette.aside.clone()),
                Role::Link => Some(self.palette.accent.clone()),
                Role::Code => Some(self.palette.code.clone()),
                Role::Token(kind) => Some(palette::token(kind)),
            };
            let (bold, mono) = (bold && !look.bold, role == Role::Code);
            let color = color.filter(|color| color != look.color);
            let span = Span { start, end, bold, italic, mono, struck, color };
            spans.extend((span != Span { start, end, ..Span::default() }).then_some(span));
        }
        spans
    }
}

/// A rectangle with no outline.
pub(super) fn panel(frame: Rect, radius: f64, fill: Color) -> Object {
    filled(Geometry::Rect(Shape { radius, ..Shape::new(frame) }), fill)
}

pub(super) fn filled(geometry: Geometry, fill: Color) -> Object {
    let style = Style { fill: Paint(Some(fill)), stroke: Paint::NONE, ..Style::default() };
    Object { style, ..Object::new("", geometry) }
}

pub(super) fn outlined(geometry: Geometry, color: Color, stroke_width: f64) -> Object {
    let style = Style { stroke: Paint(Some(color)), stroke_width, ..Style::default() };
    Object { style, ..Object::new("", geometry) }
}

/// Straight lines through `points`.
pub(super) fn line(points: &[Point], color: Color, width: f64) -> Object {
    let mut path = BezPath::new();
    points.iter().take(1).for_each(|first| path.move_to(*first));
    points.iter().skip(1).for_each(|next| path.line_to(*next));
    outlined(Geometry::Path(Path { commands: Commands(path), ..Path::default() }), color, width)
}

pub(super) fn named(label: &str, object: Object) -> Object {
    Object { label: label.to_owned(), ..object }
}
