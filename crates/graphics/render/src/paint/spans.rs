//! The look of a text with spans.

use inkgate_color::Color;
use inkgate_document::{Align, Caption, LINE_HEIGHT, Object};
use kurbo::{Affine, Point, Rect};

use super::Painter;
use crate::mark::fade;
use crate::text::Spanned;
use crate::{Figure, Lettering, Mark};

/// From a baseline up to the top and to the bottom of the line that strikes through, in font sizes.
const STRIKE: [f64; 2] = [0.33, 0.26];

impl Painter<'_, '_> {
    /// Paints each run of each line. `ink` is for those with no colour of their own.
    pub(super) fn spanned(
        &mut self,
        transform: Affine,
        object: &Object,
        (caption, text): (&Caption<'_>, &Spanned<'_>),
        ink: &Color,
    ) {
        let (fonts, em, mut y) = (self.fonts, caption.block.size, caption.anchor.y);
        let shown = transform.inverse().transform_rect_bbox(self.view.clip).inflate(0.0, 2.0 * em);
        text.lines(fonts, |line| {
            let mut x = caption.anchor.x - caption.align.fraction() * text.width(line, fonts) * em;
            for run in text.runs(line).filter(|_| (shown.y0..shown.y1).contains(&y)) {
                let own = run.span.and_then(|span| span.color.as_ref());
                let color = fade(own.unwrap_or(ink).rgba(), object.opacity);
                let lettering = Lettering {
                    text: run.text,
                    face: run.face,
                    italic: caption.block.italic || run.span.is_some_and(|span| span.italic),
                    size: run.scale * em,
                    anchor: Point::new(x, y),
                    align: Align::Left,
                    color,
                };
                self.surface.draw(transform, &Mark::Text(lettering));
                let end = x + run.width(fonts) * em;
                if run.span.is_some_and(|span| span.struck) {
                    let [y0, y1] = STRIKE.map(|rise| y - rise * em);
                    let figure = Figure::Rect(Rect::new(x, y0, end, y1), 0.0);
                    let strike = Mark::Shape { figure, fill: Some(color), stroke: None };
                    self.surface.draw(transform, &strike);
                }
                x = end;
            }
            y += LINE_HEIGHT * em;
        });
    }
}
