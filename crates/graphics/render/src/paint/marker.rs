//! The look of a marker: its disc, and the card with its note and the latest reply.

use std::f64::consts::TAU;

use inkgate_color::Color;
use inkgate_document::{Align, Card, Marker, Object};
use kurbo::{Affine, Arc, BezPath, PathEl, Point, Rect, Vec2};

use super::Painter;
use crate::mark::fade;
use crate::{Face, Figure, Fonts, Lettering, Mark, Stroke};

/// The radius of a resolved marker.
const TICK_RADIUS: f64 = 8.0;
/// The colour of that, and of a client's name.
const GREEN: u32 = 0x0a7350;
/// The colour of the person's name.
const GRAY: u32 = 0x596073;

/// The box that painting a marker can change, before its transform.
pub(super) fn ink_frame(object: &Object, marker: &Marker, fonts: &Fonts) -> Rect {
    let disc = object.frame(fonts).union_pt(marker.tip());
    object.card(fonts).map_or(disc, |card| disc.union(card.frame)).inset(1.0)
}

impl Painter<'_, '_> {
    pub(super) fn marker(&mut self, transform: Affine, object: &Object, marker: &Marker) {
        if marker.resolved {
            return self.tick(transform, Point::new(marker.x, marker.y), object.opacity);
        }
        let (centre, card) = (Point::new(marker.x, marker.y), object.card(self.fonts));
        if let Some(end) = card.as_ref().and_then(|card| card.leader_from(marker)) {
            let color = fade(color_of(object).rgba(), object.opacity);
            let stroke = Stroke { color, ..paper_line(object.opacity) };
            self.line(transform, &segment(centre, end), stroke);
        }
        self.disc(transform, object, marker);
        if let Some(card) = card {
            self.card(transform, object, &card);
        }
    }

    fn disc(&mut self, transform: Affine, object: &Object, marker: &Marker) {
        let color = color_of(object);
        let pointed = marker.side.map(|_| teardrop(marker));
        let figure =
            pointed.as_ref().map_or(Figure::Ellipse(object.frame(self.fonts)), Figure::path);
        self.rimmed(transform, figure, &color, object.opacity);
        let text = &marker.number.to_string();
        let size = (1.5 * Marker::RADIUS / self.fonts.width(text, Face::SansBold)).min(14.0);
        let number = Lettering {
            text,
            face: Face::SansBold,
            italic: false,
            size,
            anchor: Point::new(marker.x, marker.y + 0.36 * size),
            align: Align::Center,
            color: fade(Color::PAPER.legible_on(&color).rgba(), object.opacity),
        };
        self.surface.draw(transform, &Mark::Text(number));
    }

    fn tick(&mut self, transform: Affine, centre: Point, opacity: f64) {
        let disc = Rect::from_center_size(centre, (2.0 * TICK_RADIUS, 2.0 * TICK_RADIUS));
        self.rimmed(transform, Figure::Ellipse(disc), &Color::from_rgb(GREEN), opacity);
        let mut tick = BezPath::new();
        tick.move_to(centre + (-3.5, 0.2));
        tick.line_to(centre + (-1.0, 2.7));
        tick.line_to(centre + (3.5, -2.5));
        self.line(transform, &tick, Stroke { width: 1.8, ..paper_line(opacity) });
    }

    /// Anything may lie under a marker, so its words have a backing.
    fn card(&mut self, transform: Affine, object: &Object, card: &Card<'_>) {
        let edge = Stroke {
            color: fade(Color::INK.rgba(), 0.25 * object.opacity),
            width: 1.0,
            dash: None,
        };
        let figure = Figure::Rect(card.frame, Card::PADDING);
        let fill = Some(fade(Color::PAPER.rgba(), object.opacity));
        self.surface.draw(transform, &Mark::Shape { figure, fill, stroke: Some(edge) });
        self.caption(transform, object, &card.note, &Color::INK);
        let Some((reply, [name, text])) = card.reply.as_ref().zip(card.reply_captions()) else {
            return;
        };
        if !card.note.block.text.is_empty() {
            let y = card.note.frame.y1.midpoint(name.frame.y0);
            let rule = segment((card.frame.x0, y).into(), (card.frame.x1, y).into());
            self.line(transform, &rule, Stroke { color: fade(edge.color, 0.6), ..edge });
        }
        let color = Color::from_rgb(if reply.is_from_client { GREEN } else { GRAY });
        self.caption(transform, object, &name, &color);
        self.caption(transform, object, &text, &Color::INK);
    }

    fn rimmed(&mut self, transform: Affine, figure: Figure<'_>, color: &Color, opacity: f64) {
        let (fill, stroke) = (Some(fade(color.rgba(), opacity)), Some(paper_line(opacity)));
        self.surface.draw(transform, &Mark::Shape { figure, fill, stroke });
    }

    fn line(&mut self, transform: Affine, path: &BezPath, stroke: Stroke) {
        let mark = Mark::Shape { figure: Figure::path(path), fill: None, stroke: Some(stroke) };
        self.surface.draw(transform, &mark);
    }
}

fn color_of(Object { style, .. }: &Object) -> Color {
    style.fill.0.clone().or_else(|| style.stroke.0.clone()).unwrap_or(Color::INK)
}

fn segment(from: Point, to: Point) -> BezPath {
    BezPath::from_vec(vec![PathEl::MoveTo(from), PathEl::LineTo(to)])
}

fn paper_line(opacity: f64) -> Stroke {
    Stroke { color: fade(Color::PAPER.rgba(), opacity), width: 1.5, dash: None }
}

/// The disc, with its two tangents to the tip.
fn teardrop(marker: &Marker) -> BezPath {
    let (centre, tip) = (Point::new(marker.x, marker.y), marker.tip());
    let spread = (Marker::RADIUS / centre.distance(tip)).acos();
    let start = (tip - centre).atan2() + spread;
    let arc = Arc::new(centre, Vec2::splat(Marker::RADIUS), start, TAU - 2.0 * spread, 0.0);
    let mut outline = BezPath::new();
    outline.move_to(tip);
    outline.line_to(centre + Vec2::from_angle(start) * Marker::RADIUS);
    outline.extend(arc.append_iter(0.05));
    outline.close_path();
    outline
}
