//! Words, as text objects in the nearest bundled face.

use inkgate_document::{Align, FontFamily, Geometry, LINE_HEIGHT, Object, Paint, Style, Text};
use inkgate_render::{Face, magnification};
use kurbo::{Point, Vec2};
use resvg::usvg::{
    self, AlignmentBaseline, BaselineShift, DominantBaseline, FontStyle, TextAnchor, TextChunk,
    TextFlow, TextSpan, WritingMode,
};

use super::parse::nearest_face;
use super::{Inherited, Reader, flat_color, tidy};

const SET_STRAIGHT: &str = "Vertical text, curved text and turned letters were set straight";

/// Neighbouring characters that look alike and follow each other on one baseline.
struct Piece {
    text: String,
    style: Style,
    size: f64,
    /// Moves the pen before this piece, and so all that follows.
    jump: Vec2,
    /// Lowers just this piece.
    offset: f64,
}

impl Reader<'_, '_> {
    pub(super) fn text(&mut self, text: &usvg::Text, place: Inherited) {
        if text.writing_mode() != WritingMode::LeftToRight
            || text.rotate().iter().any(|turn| *turn != 0.0)
        {
            self.sketch.note(SET_STRAIGHT);
        }
        let jump = |index: usize| {
            let at = |list: &[f32]| list.get(index).copied().map_or(0.0, f64::from);
            Vec2::new(at(text.dx()), at(text.dy()))
        };
        let (mut pen, mut characters) = (Point::ZERO, 0);
        for chunk in text.chunks() {
            pen =
                Point::new(chunk.x().map_or(pen.x, f64::from), chunk.y().map_or(pen.y, f64::from));
            if let TextFlow::Path(path) = chunk.text_flow() {
                self.sketch.note(SET_STRAIGHT);
                pen = path
                    .path()
                    .points()
                    .first()
                    .map_or(pen, |start| Point::new(start.x.into(), start.y.into()));
            }
            let pieces = self.pieces(chunk, |index| jump(characters + index));
            characters += chunk.text().chars().count();
            pen = self.chunk(pieces, chunk.anchor(), pen, place);
        }
    }

    fn pieces(&mut self, chunk: &TextChunk, jump: impl Fn(usize) -> Vec2) -> Vec<Piece> {
        let (mut pieces, mut index) = (Vec::<Piece>::new(), 0);
        for span in chunk.spans() {
            if span.decoration().underline().or(span.decoration().line_through()).is_some() {
                self.sketch.note("Lines under and through words were dropped");
            }
            let (style, size, offset) =
                (style(span), f64::from(span.font_size().get()), baseline_offset(span));
            for character in chunk.text().get(span.start()..span.end()).unwrap_or_default().chars()
            {
                let jump = jump(index);
                index += 1;
                // A small step sideways is kerning, which does not break a word in two.
                let follows = jump.y == 0.0 && jump.x.abs() < size / 4.0;
                match pieces.last_mut() {
                    Some(last)
                        if follows
                            && (last.size, last.offset) == (size, offset)
                            && last.style == style =>
                    {
                        last.text.push(character);
                    }
                    _ => pieces.push(Piece {
                        text: character.into(),
                        style: style.clone(),
                        size,
                        jump,
                        offset,
                    }),
                }
            }
        }
        pieces
    }

    /// Adds pieces that are aligned as one, and returns where the pen ends.
    fn chunk(
        &mut self,
        pieces: Vec<Piece>,
        anchor: TextAnchor,
        mut pen: Point,
        place: Inherited,
    ) -> Point {
        let align = match anchor {
            TextAnchor::Start => Align::Left,
            TextAnchor::Middle => Align::Center,
            TextAnchor::End => Align::Right,
        };
        let fonts = self.sketch.fonts;
        let width = |piece: &Piece| {
            let face = Face::new(piece.style.font == FontFamily::Mono, piece.style.bold);
            fonts.width(&piece.text, face) * piece.size
        };
        pen.x -= align.fraction() * pieces.iter().map(width).sum::<f64>();
        for piece in pieces {
            let width = width(&piece);
            pen += piece.jump;
            self.add_piece(piece, pen + (align.fraction() * width, 0.0), align, place);
            pen.x += width;
        }
        pen
    }

    fn add_piece(&mut self, piece: Piece, anchor: Point, align: Align, place: Inherited) {
        let Piece { text, style, size, offset, .. } = piece;
        if text.trim().is_empty() || style.fill == Paint::NONE {
            return;
        }
        let anchor = place.transform * (anchor + (0.0, offset));
        let font_size = tidy(size * magnification(place.transform));
        let text =
            Text { align, ..Text::new((tidy(anchor.x), tidy(anchor.y)).into(), text, font_size) };
        let mut object =
            Object { style, opacity: place.opacity, ..self.sketch.object(Geometry::Text(text)) };
        let [a, b, ..] = place.transform.as_coeffs();
        object.transform.rotation = tidy(b.atan2(a).to_degrees());
        // An object turns about its centre, and SVG text about its anchor.
        object.translate(anchor - object.placement(self.sketch.fonts) * anchor);
        if !self.sketch.objects.last_mut().is_some_and(|last| continue_with(last, &object)) {
            self.sketch.add(object);
        }
    }
}

/// Makes `next` the last line of `object`, if that is where it already stands.
fn continue_with(object: &mut Object, next: &Object) -> bool {
    /// Longer texts are left in parts, so that counting their lines stays quick.
    const MAX_BYTES: usize = 4096;
    let looks_alike = (&object.style, object.opacity) == (&next.style, next.opacity);
    let is_upright = object.transform.rotation == 0.0 && next.transform.rotation == 0.0;
    let (Geometry::Text(text), Geometry::Text(line)) = (&mut object.geometry, &next.geometry)
    else {
        return false;
    };
    let baseline = text.y + text.text.lines().count() as f64 * LINE_HEIGHT * text.font_size;
    let is_next = (text.font_size, text.align) == (line.font_size, line.align)
        && Point::new(text.x, baseline).distance(Point::new(line.x, line.y))
            < 0.06 * text.font_size;
    let continues =
        looks_alike && is_upright && is_next && text.text.len() + line.text.len() < MAX_BYTES;
    if continues {
        text.text.extend(["\n", &line.text]);
    }
    continues
}

fn style(span: &TextSpan) -> Style {
    let face = nearest_face(span.font());
    let fill = span.fill().map(|fill| flat_color(fill.paint(), fill.opacity()));
    let stroke = span.stroke().map(|stroke| flat_color(stroke.paint(), stroke.opacity()));
    Style {
        fill: Paint(fill.or(stroke).filter(|_| span.is_visible())),
        stroke: Paint::NONE,
        font: if face.is_mono() { FontFamily::Mono } else { FontFamily::Sans },
        bold: face.is_bold(),
        italic: span.font().style() != FontStyle::Normal,
        ..Style::default()
    }
}

/// How far below the pen the span's alphabetic baseline lies.
fn baseline_offset(span: &TextSpan) -> f64 {
    use {AlignmentBaseline as Own, DominantBaseline as Inherited};
    let size = f64::from(span.font_size().get());
    let ems = match (span.alignment_baseline(), span.dominant_baseline()) {
        (Own::Middle, _) | (_, Inherited::Middle) => 0.27,
        (Own::Central | Own::Mathematical, _)
        | (_, Inherited::Central | Inherited::Mathematical) => 0.35,
        (Own::Hanging, _) | (_, Inherited::Hanging) => 0.73,
        (Own::BeforeEdge | Own::TextBeforeEdge, _) | (_, Inherited::TextBeforeEdge) => 0.91,
        (Own::AfterEdge | Own::TextAfterEdge | Own::Ideographic, _)
        | (_, Inherited::TextAfterEdge | Inherited::Ideographic) => -0.21,
        _ => 0.0,
    };
    let shifts = span.baseline_shift().iter().map(|shift| match shift {
        BaselineShift::Baseline => 0.0,
        BaselineShift::Subscript => 0.2 * size,
        BaselineShift::Superscript => -0.4 * size,
        BaselineShift::Number(rise) => -f64::from(*rise),
    });
    ems * size + shifts.sum::<f64>()
}
