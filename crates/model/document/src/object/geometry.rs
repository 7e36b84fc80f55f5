//! The types of object, and the form of each.

use kurbo::{Point, Rect};
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};

use super::{
    Align, Commands, Connector, Form, Highlight, Marker, Rows, Span, VerticalAlign, is_default,
};
use crate::AssetId;

/// An object's type and form, in pixels, with y pointing down.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", content = "geometry", rename_all = "camelCase")]
#[schemars(transform = let_quotes_give_geometry)]
pub enum Geometry {
    /// Lines and curves.
    Path(Path),
    /// A rectangle.
    Rect(Shape),
    /// An ellipse that fills its box.
    Ellipse(Shape),
    /// A rhombus whose corners touch its box.
    Diamond(Shape),
    /// Lines of text.
    Text(Text),
    /// A line or arrow whose ends can follow other objects.
    Connector(Box<Connector>),
    /// A picture.
    Image(Image),
    /// A band over words of a web page.
    Highlight(Highlight),
    /// The person's numbered note. Clients read it among the markers, and never edit it.
    Marker(Marker),
}

/// These types need no `geometry` if their anchor has a quote.
fn let_quotes_give_geometry(schema: &mut Schema) {
    let variants = schema.get_mut("oneOf").and_then(|variants| variants.as_array_mut());
    for variant in variants.into_iter().flatten() {
        let kind = variant["properties"]["type"]["const"].as_str();
        if matches!(kind, Some("highlight" | "rect" | "ellipse")) {
            variant["required"] = ["type"].into();
        }
    }
}

impl Geometry {
    /// The box of a rectangle, an ellipse or a diamond.
    pub fn as_shape(&self) -> Option<&Shape> {
        match self {
            Self::Rect(shape) | Self::Ellipse(shape) | Self::Diamond(shape) => Some(shape),
            _ => None,
        }
    }

    /// The box of a rectangle, an ellipse or a diamond.
    pub fn as_shape_mut(&mut self) -> Option<&mut Shape> {
        match self {
            Self::Rect(shape) | Self::Ellipse(shape) | Self::Diamond(shape) => Some(shape),
            _ => None,
        }
    }

    /// The connector, if this is one.
    pub fn as_connector(&self) -> Option<&Connector> {
        match self {
            Self::Connector(connector) => Some(connector),
            _ => None,
        }
    }

    /// The picture that this shows, if it is an image.
    pub fn asset(&self) -> Option<&AssetId> {
        match self {
            Self::Image(image) => Some(&image.asset),
            _ => None,
        }
    }

    /// The marker, if this is one.
    pub fn as_marker(&self) -> Option<&Marker> {
        match self {
            Self::Marker(marker) => Some(marker),
            _ => None,
        }
    }

    /// The marker, if this is one.
    pub fn as_marker_mut(&mut self) -> Option<&mut Marker> {
        match self {
            Self::Marker(marker) => Some(marker),
            _ => None,
        }
    }

    /// The picture that a project must hold for this: an image's, or that of a marker's element.
    pub fn stored_asset(&self) -> Option<&AssetId> {
        self.asset().or_else(|| self.as_marker()?.picture())
    }

    /// Whether a connector's end can be bound to this.
    pub fn is_bindable(&self) -> bool {
        !matches!(self, Self::Connector(_) | Self::Marker(_))
    }
}

/// Lines and curves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Path {
    /// The path.
    pub commands: Commands,
    /// For a pen stroke: the pressure at each command's end, from 0 to 1. 0.5 is the stroke width.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pressure: Vec<f32>,
    /// Fill by the even-odd rule, and not the non-zero one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub even_odd: bool,
}

/// The box of a rectangle, an ellipse or a diamond, and the text in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Shape {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// At least 0.
    pub width: f64,
    /// At least 0. It grows to fit the text.
    pub height: f64,
    /// The radius of a rectangle's corners.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: f64,
    /// Wraps inside the shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// The text's size. 16 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub font_size: Option<f64>,
    /// The text's alignment. Centred if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub align: Option<Align>,
    /// Where the text stands between the top and the bottom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vertical_align: VerticalAlign,
    /// A flowchart's symbol, which takes the place of a rectangle's outline.
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<Form>,
    /// Under the text, which is then a header. Only for a rectangle with no `form`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rows: Rows,
    /// Whether it carries what lies in it when it is moved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: bool,
}

impl Shape {
    /// A shape that fills `frame`, with no text.
    pub fn new(frame: Rect) -> Self {
        let frame = frame.abs();
        let (x, y, width, height) = (frame.x0, frame.y0, frame.width(), frame.height());
        Self {
            x,
            y,
            width,
            height,
            radius: 0.0,
            text: String::new(),
            font_size: None,
            align: None,
            vertical_align: VerticalAlign::default(),
            form: None,
            rows: Rows::default(),
            zone: false,
        }
    }

    /// Its box.
    pub fn frame(&self) -> Rect {
        Rect::from_origin_size((self.x, self.y), (self.width, self.height))
    }
}

/// Lines of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Text {
    /// Where each line starts, is centred or ends, as `align` says.
    pub x: f64,
    /// The alphabetic baseline of the first line. Each next line is 1.2 × `fontSize` lower.
    pub y: f64,
    /// The words. A newline starts a line.
    pub text: String,
    /// In pixels.
    #[serde(default = "Text::default_size")]
    pub font_size: f64,
    /// How lines stand to `x`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub align: Align,
    /// Longer lines wrap.
    #[serde(skip_serializing_if = "is_default")]
    pub max_width: Option<f64>,
    /// The parts that look different, in order. They follow their words when only `text` changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spans: Vec<Span>,
}

impl Text {
    /// Lines in one look that start at `anchor`, and do not wrap.
    pub fn new(Point { x, y }: Point, text: impl Into<String>, font_size: f64) -> Self {
        let (text, align) = (text.into(), Align::Left);
        Self { x, y, text, font_size, align, max_width: None, spans: Vec::new() }
    }

    /// The size of text that names none.
    pub const fn default_size() -> f64 {
        16.0
    }
}

/// A picture, stretched to its box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Image {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// At least 0.
    pub width: f64,
    /// At least 0.
    pub height: f64,
    /// One of the project's pictures.
    pub asset: AssetId,
}

impl Image {
    /// Its box.
    pub fn frame(&self) -> Rect {
        Rect::from_origin_size((self.x, self.y), (self.width, self.height))
    }
}
