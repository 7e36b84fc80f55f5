//! Free text, and the labels of shapes and arrows.

use inkgate_document::{
    ASCENT, Align, FontFamily, Geometry, Groups, LINE_HEIGHT, Object, Paint, Text, VerticalAlign,
};
use inkgate_render::Face;
use kurbo::Point;

use super::file::Element;
use super::{Reader, ink};
use crate::sketch::SHRINKS;

/// The numbers of Cascadia and Comic Shanns.
const MONO_FAMILIES: [f64; 2] = [3.0, 8.0];

impl<'a> Reader<'a, '_> {
    pub(super) fn text(&mut self, element: &'a Element, groups: Option<Groups>) {
        let groups = groups.unwrap_or_else(|| self.own_group(element));
        let (given_size, align) = (size(element), align(element).unwrap_or_default());
        let face = Face::new(family(element) == FontFamily::Mono, false);
        let lines: Vec<_> = element.text.lines().collect();
        let width =
            lines.iter().map(|line| self.sketch.fonts.width(line, face)).fold(0.0, f64::max)
                * given_size;
        let fits = |shrink: &f64| width * shrink <= 1.02 * element.width;
        let size = given_size
            * SHRINKS.into_iter().find(fits).unwrap_or(if element.width > 0.0 { 0.8 } else { 1.0 });

        // Our lines are always the same distance apart, so lines that are not go one to an object.
        let pitch = element.line_height.unwrap_or(1.25) * given_size;
        let is_tight = (pitch / given_size - LINE_HEIGHT).abs() < 0.25;
        let blocks =
            lines.chunks(if is_tight || element.angle != 0.0 { lines.len().max(1) } else { 1 });
        for (index, block) in
            blocks.enumerate().filter(|(_, block)| !block.concat().trim().is_empty())
        {
            let count = block.len() as f64;
            let top = element.y + index as f64 * pitch + count * (pitch - LINE_HEIGHT * size) / 2.0;
            let anchor =
                Point::new(element.x + align.fraction() * element.width, top + ASCENT * size);
            let text = Text { align, ..at(&block.join("\n"), anchor, size) };
            let mut object = self.object(element, Geometry::Text(text));
            (object.style.fill, object.style.stroke) = (Paint(ink(element)), Paint::NONE);
            object.style.font = family(element);
            object.groups.clone_from(&groups);
            self.sketch.add(object);
        }
    }

    /// Adds a shape or an arrow with its label: as its own text if that looks the same, and
    /// otherwise as a text in one group with it.
    pub(super) fn add_labelled(
        &mut self,
        mut object: Object,
        element: &'a Element,
        label: &'a Element,
    ) {
        let fonts = self.sketch.fonts;
        let lines = label.text.lines().count() as f64;
        let wordings = [label.original_text.as_deref().unwrap_or(&label.text), &label.text];
        let candidates =
            SHRINKS.into_iter().flat_map(|shrink| wordings.map(|words| (words, shrink)));
        let mut candidates =
            candidates.map(|(words, shrink)| with_words(object.clone(), label, words, shrink));
        let fitting = match &object.geometry {
            Geometry::Connector(connector) => {
                let mut arrow = with_words(object.clone(), label, &label.text, 1.0);
                // Excalidraw puts the words on an arrow's middle point, if it has one.
                if let Geometry::Connector(labelled) = &mut arrow.geometry
                    && let Some(&middle) = connector
                        .via
                        .get(connector.via.len() / 2)
                        .filter(|_| connector.via.len() % 2 == 1)
                {
                    labelled.text_at = Some(connector.course.fraction_at(middle.into()));
                }
                Some(arrow)
            }
            shape if shape.as_shape().is_some() => candidates.find(|candidate| {
                let mut grown = candidate.clone();
                grown.fit_text(fonts);
                let keeps_lines = candidate.caption(fonts).is_none_or(|caption| {
                    (caption.frame.height() / (LINE_HEIGHT * caption.block.size)).round() == lines
                });
                grown == *candidate && keeps_lines
            }),
            _ => None,
        };
        if let Some(labelled) = fitting {
            return self.sketch.add(labelled);
        }
        let groups = self.own_group(element);
        object.groups.clone_from(&groups);
        self.sketch.add(object);
        self.text(label, Some(groups));
    }
}

/// A shape or an arrow with `words` as its text, in the label's style.
pub(super) fn with_words(mut object: Object, label: &Element, words: &str, shrink: f64) -> Object {
    let font_size = Some(size(label) * shrink);
    match &mut object.geometry {
        Geometry::Connector(connector) => {
            (connector.text, connector.font_size) = (words.to_owned(), font_size);
        }
        geometry => {
            if let Some(shape) = geometry.as_shape_mut() {
                (shape.text, shape.font_size) = (words.to_owned(), font_size);
                shape.align = align(label).filter(|align| *align != Align::Center);
                shape.vertical_align = match label.vertical_align.as_deref() {
                    Some("top") => VerticalAlign::Top,
                    Some("bottom") => VerticalAlign::Bottom,
                    _ => VerticalAlign::Middle,
                };
            }
        }
    }
    object.style.font = family(label);
    object.style.text_color =
        ink(label).filter(|ink| label.stroke_color.is_some() && *ink != object.text_color());
    object
}

pub(super) fn at(text: &str, anchor: Point, font_size: f64) -> Text {
    Text::new(anchor, text, font_size)
}

fn size(element: &Element) -> f64 {
    element.font_size.unwrap_or(20.0)
}

fn family(element: &Element) -> FontFamily {
    let is_mono = element.font_family.is_some_and(|family| MONO_FAMILIES.contains(&family));
    if is_mono { FontFamily::Mono } else { FontFamily::Sans }
}

fn align(element: &Element) -> Option<Align> {
    element.text_align.as_deref().map(|align| match align {
        "center" => Align::Center,
        "right" => Align::Right,
        _ => Align::Left,
    })
}
