//! The choices in the style panel: reading them from objects, and setting them.

use std::mem::discriminant;

use inkgate_document::{
    Align, Arrowheads, Dash, FontFamily, Geometry, Head, Measure, Object, Paint, Route, Text,
};
use kurbo::PathEl;

const CORNER_RADIUS: f64 = 12.0;

/// One choice about how an object looks.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// The colour of its line and its letters.
    Stroke(Paint),
    /// The colour inside it.
    Fill(Paint),
    /// In pixels.
    StrokeWidth(f64),
    /// Its line's pattern.
    Dash(Dash),
    /// Whether a rectangle's corners are round.
    Rounded(bool),
    /// A connector's kind of line.
    Route(Route),
    /// A connector's heads.
    Arrowheads(Arrowheads),
    /// The head at a connector's start.
    StartHead(Option<Head>),
    /// The head at a connector's end.
    EndHead(Option<Head>),
    /// In pixels.
    FontSize(f64),
    /// Its typeface.
    Font(FontFamily),
    /// Whether its text is bold.
    Bold(bool),
    /// Whether its text is italic.
    Italic(bool),
    /// How its lines of text stand.
    Align(Align),
    /// In percent.
    Opacity(u8),
}

impl Property {
    /// Sets it on `object`, if that kind of object has it.
    pub(crate) fn apply(&self, object: &mut Object, fonts: &dyn Measure) {
        if let Self::Align(align) = *self {
            return realign(object, align, fonts);
        }
        let (has_text, is_fillable) = (object.text().is_some(), is_fillable(object));
        let style = &mut object.style;
        match (self, &mut object.geometry) {
            (Self::Opacity(percent), _) => object.opacity = f64::from(*percent) / 100.0,
            (_, Geometry::Image(_)) => {}
            (Self::Stroke(Paint(None)), _) if !is_fillable => {}
            (Self::Stroke(paint), geometry) => {
                (style.stroke, style.text_color) = (paint.clone(), None);
                if matches!(
                    geometry,
                    Geometry::Text(_) | Geometry::Highlight(_) | Geometry::Marker(_)
                ) {
                    style.fill = Paint::NONE;
                }
            }
            (_, Geometry::Highlight(_) | Geometry::Marker(_)) => {}
            (Self::FontSize(size), Geometry::Text(text)) => text.font_size = *size,
            (Self::FontSize(size), Geometry::Connector(line)) => line.font_size = Some(*size),
            (Self::FontSize(size), geometry) => {
                if let Some(shape) = geometry.as_shape_mut() {
                    shape.font_size = Some(*size);
                }
            }
            (Self::Font(font), _) if has_text => style.font = *font,
            (Self::Bold(bold), _) if has_text => style.bold = *bold,
            (Self::Italic(italic), _) if has_text => style.italic = *italic,
            (_, Geometry::Text(_)) => {}
            (Self::Fill(paint), _) if is_fillable => style.fill = paint.clone(),
            (Self::StrokeWidth(width), _) => style.stroke_width = *width,
            (Self::Dash(dash), _) => style.dash = *dash,
            (Self::Rounded(rounded), Geometry::Rect(shape)) if *rounded != (shape.radius > 0.0) => {
                shape.radius = if *rounded { CORNER_RADIUS } else { 0.0 };
            }
            (Self::Route(route), Geometry::Connector(line)) => line.route = *route,
            (Self::Arrowheads(heads), Geometry::Connector(line)) => {
                let (had, has) = (line.heads(), heads.ends());
                let usual = had[0].or(had[1]).unwrap_or(line.head);
                line.set_heads([0, 1].map(|end| has[end].then(|| had[end].unwrap_or(usual))));
            }
            (Self::StartHead(head), Geometry::Connector(line)) => {
                line.set_heads([*head, line.heads()[1]]);
            }
            (Self::EndHead(head), Geometry::Connector(line)) => {
                line.set_heads([line.heads()[0], *head]);
            }
            _ => {}
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }
}

/// The properties of some objects. A kind that they differ in has several values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(crate) Vec<Property>);

impl Properties {
    /// Each value that some object has.
    pub fn values(&self) -> &[Property] {
        &self.0
    }

    /// Whether any of the objects has this kind of property.
    pub fn has(&self, kind: &Property) -> bool {
        self.0.iter().any(|value| value.is_like(kind))
    }

    /// The value of this kind that the objects share, if they do.
    pub fn shared(&self, kind: &Property) -> Option<&Property> {
        let mut values = self.0.iter().filter(|value| value.is_like(kind));
        values.next().filter(|_| values.next().is_none())
    }

    /// Takes in an object's properties. Those of its text count if it has some, or `is_typed_in`.
    pub(crate) fn add(&mut self, object: &Object, is_typed_in: bool) {
        let has_text = is_typed_in || object.texts().next().is_some();
        for value in line_of(object).chain(text_of(object).filter(|_| has_text)) {
            // Two values already say that the objects differ.
            let known = self.0.iter().filter(|other| other.is_like(&value)).count();
            if known < 2 && !self.0.contains(&value) {
                self.0.push(value);
            }
        }
    }

    pub(crate) fn set(&mut self, property: Property) {
        self.forget(&property);
        self.0.push(property);
    }

    pub(crate) fn forget(&mut self, kind: &Property) {
        self.0.retain(|value| !value.is_like(kind));
    }

    pub(crate) fn apply(&self, object: &mut Object, fonts: &dyn Measure) {
        self.0.iter().for_each(|property| property.apply(object, fonts));
    }
}

fn line_of(object: &Object) -> impl Iterator<Item = Property> {
    let (style, geometry) = (&object.style, &object.geometry);
    let stroke = match geometry {
        Geometry::Image(_) => None,
        Geometry::Text(_) => Some(Paint(Some(object.text_color()))),
        Geometry::Highlight(_) if style.fill != Paint::NONE => Some(style.fill.clone()),
        _ => Some(style.stroke.clone()),
    };
    let is_line = !matches!(
        geometry,
        Geometry::Image(_) | Geometry::Text(_) | Geometry::Highlight(_) | Geometry::Marker(_)
    );
    let rect = geometry.as_shape().filter(|_| matches!(geometry, Geometry::Rect(_)));
    let heads = geometry.as_connector().map(|connector| connector.heads());
    let values = [
        stroke.map(Property::Stroke),
        is_fillable(object).then(|| Property::Fill(style.fill.clone())),
        is_line.then_some(Property::StrokeWidth(style.stroke_width)),
        is_line.then_some(Property::Dash(style.dash)),
        rect.map(|shape| Property::Rounded(shape.radius > 0.0)),
        geometry.as_connector().map(|connector| Property::Route(connector.route)),
        heads.map(|heads| Property::Arrowheads(Arrowheads::at(heads.map(|it| it.is_some())))),
        heads.map(|[start, _]| Property::StartHead(start)),
        heads.map(|[_, end]| Property::EndHead(end)),
        Some(Property::Opacity((object.opacity * 100.0).round() as u8)),
    ];
    values.into_iter().flatten()
}

fn text_of(object: &Object) -> impl Iterator<Item = Property> {
    let align = match &object.geometry {
        Geometry::Text(text) => Some(text.align),
        other => other.as_shape().map(|shape| shape.align.unwrap_or(Align::Center)),
    };
    let style = &object.style;
    let face =
        [Property::Font(style.font), Property::Bold(style.bold), Property::Italic(style.italic)];
    let sized = font_size(object).map(|size| face.into_iter().chain([Property::FontSize(size)]));
    sized.into_iter().flatten().chain(align.map(Property::Align))
}

/// The size of the object's text, if the person can choose it.
pub(crate) fn font_size(object: &Object) -> Option<f64> {
    let chosen = match &object.geometry {
        Geometry::Text(text) => Some(text.font_size),
        Geometry::Connector(connector) => connector.font_size,
        other => other.as_shape()?.font_size,
    };
    Some(chosen.unwrap_or(Text::default_size()))
}

fn is_fillable(object: &Object) -> bool {
    match &object.geometry {
        Geometry::Path(path) => {
            object.style.fill != Paint::NONE
                || path.commands.0.elements().last() == Some(&PathEl::ClosePath)
        }
        other => other.as_shape().is_some(),
    }
}

/// Changes how the lines stand to each other, and leaves the block where it is.
fn realign(object: &mut Object, align: Align, fonts: &dyn Measure) {
    let width = object.frame(fonts).width();
    match &mut object.geometry {
        Geometry::Text(text) => {
            text.x += (align.fraction() - text.align.fraction()) * width;
            text.align = align;
        }
        other => {
            if let Some(shape) = other.as_shape_mut() {
                shape.align = Some(align);
            }
        }
    }
}
