//! A cell's style: `name;key=value;…`, over draw.io's defaults.

use inkgate_color::Color;
use inkgate_document::{Dash, Paint, limits};
use kurbo::{Affine, Rect, Size};
use rustc_hash::FxHashMap;

use super::cell::Kind;

pub(super) const BLACK: u32 = 0x000000;
pub(super) const WHITE: u32 = 0xffffff;

pub(super) struct Style<'a>(FxHashMap<&'a str, &'a str>);

/// What draw.io's stylesheet gives a name.
fn named(name: &str) -> &'static str {
    match name.trim_start_matches("plain-") {
        "text" => "fillColor=none;strokeColor=none;align=left;verticalAlign=top",
        "edgeLabel" => {
            "fillColor=none;strokeColor=none;align=left;verticalAlign=top;fontSize=11;labelBackgroundColor=default"
        }
        "group" => "fillColor=none;strokeColor=none;verticalAlign=top",
        "label" => "fontStyle=1;align=left;spacingLeft=52;imageWidth=42;imageHeight=42;rounded=1",
        "icon" => {
            "imageAlign=center;imageWidth=48;imageHeight=48;rounded=1;verticalLabelPosition=bottom;verticalAlign=top"
        }
        "swimlane" => "shape=swimlane;fontStyle=1;startSize=23",
        "ellipse" => "shape=ellipse",
        "rhombus" => "shape=rhombus",
        "triangle" => "shape=triangle",
        "arrow" => "shape=arrow;edgeStyle=none",
        "line" => "shape=line;strokeWidth=4;verticalAlign=top;spacingTop=8",
        "image" | "roundImage" | "rhombusImage" => {
            "shape=image;verticalAlign=top;verticalLabelPosition=bottom"
        }
        "gray" => "fillColor=#f5f5f5;strokeColor=#666666",
        "blue" => "fillColor=#dae8fc;strokeColor=#6c8ebf",
        "green" => "fillColor=#d5e8d4;strokeColor=#82b366",
        "turquoise" => "fillColor=#d5e8d4;strokeColor=#6a9153",
        "yellow" => "fillColor=#fff2cc;strokeColor=#d6b656",
        "orange" => "fillColor=#ffcd28;strokeColor=#d79b00",
        "red" => "fillColor=#f8cecc;strokeColor=#b85450",
        "pink" => "fillColor=#e6d0de;strokeColor=#996185",
        "purple" => "fillColor=#e1d5e7;strokeColor=#9673a6",
        _ => "",
    }
}

impl<'a> Style<'a> {
    pub(super) fn new(text: &'a str, kind: Kind, parent: Option<&Self>) -> Self {
        let mut style = Self(FxHashMap::default());
        if kind == Kind::Edge {
            style.apply("endArrow=classic;fontSize=11;labelBackgroundColor=default");
        }
        style.apply(text);
        for (key, value) in
            style.0.iter_mut().filter(|(_, it)| matches!(**it, "inherit" | "swimlane"))
        {
            if *key != "shape" {
                *value = parent.and_then(|parent| parent.get(key)).unwrap_or("default");
            }
        }
        style
    }

    fn apply(&mut self, text: &'a str) {
        for part in text.split(';').map(str::trim).filter(|part| !part.is_empty()) {
            match part.split_once('=') {
                Some((key, value)) => _ = self.0.insert(key, value),
                None => {
                    self.0.entry(part).or_default();
                    self.apply(named(part));
                }
            }
        }
    }

    /// A name that the style lists has the empty value.
    pub(super) fn get(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).copied()
    }

    pub(super) fn number(&self, key: &str) -> Option<f64> {
        self.get(key).and_then(number)
    }

    pub(super) fn is_on(&self, key: &str) -> bool {
        matches!(self.get(key), Some("1" | "true"))
    }

    pub(super) fn is_off(&self, key: &str) -> bool {
        matches!(self.get(key), Some("0" | "false"))
    }

    pub(super) fn shape(&self) -> &'a str {
        self.get("shape").unwrap_or_default()
    }

    /// `default` stands for a colour that is not given, or not understood.
    pub(super) fn color(&self, key: &str, default: u32) -> Option<Color> {
        let value = self.get(key).unwrap_or_default();
        let value =
            if value.ends_with("Color") { self.get(value).unwrap_or_default() } else { value };
        (value != "none").then(|| color(value).unwrap_or(Color::from_rgb(default)))
    }

    /// The same, for a part that has no colour unless it is given one.
    pub(super) fn given_color(&self, key: &str) -> Option<Color> {
        self.get(key).and_then(|_| self.color(key, WHITE))
    }

    /// A percentage that is 100 by default, from 0 to 1.
    pub(super) fn opacity(&self, key: &str) -> f64 {
        (self.number(key).unwrap_or(100.0) / 100.0).clamp(0.0, 1.0)
    }

    /// `color` with the opacity that `key` gives.
    pub(super) fn faded(&self, color: Option<Color>, key: &str) -> Paint {
        Paint(color.map(|color| {
            let [red, green, blue, alpha] = color.rgba();
            Color::from_rgba([red, green, blue, (f64::from(alpha) * self.opacity(key)) as u8])
        }))
    }

    /// From the lowest: bold, italic, underlined and struck through.
    pub(super) fn font_bits(&self) -> u8 {
        self.number("fontStyle").unwrap_or(0.0) as u8
    }

    /// The outline and the fill. A gradient gives the colour in its middle.
    pub(super) fn paint(&self) -> inkgate_document::Style {
        let fill = self.color("fillColor", WHITE).map(|fill| {
            self.given_color("gradientColor").map_or(fill.clone(), |other| other.over(&fill, 0.5))
        });
        let first_dash = self.get("dashPattern").and_then(|it| number(it.split(' ').next()?));
        inkgate_document::Style {
            stroke: self.faded(self.color("strokeColor", BLACK), "strokeOpacity"),
            fill: self.faded(fill, "fillOpacity"),
            stroke_width: self.number("strokeWidth").unwrap_or(1.0).clamp(0.0, limits::PEN_SIZE),
            dash: match first_dash {
                _ if !self.is_on("dashed") => Dash::Solid,
                Some(..=1.0) => Dash::Dotted,
                _ => Dash::Dashed,
            },
            ..Default::default()
        }
    }

    /// In degrees, clockwise.
    pub(super) fn rotation(&self) -> f64 {
        self.number("rotation").unwrap_or(0.0)
    }

    /// The box at the origin that a shape is drawn in as it faces east, and the way from there to
    /// `frame`, with its direction and flips but not its rotation.
    pub(super) fn orient(&self, frame: Rect) -> (Size, Affine) {
        let (cos, sin) = match self.get("direction") {
            Some("south") => (0.0, 1.0),
            Some("west") => (-1.0, 0.0),
            Some("north") => (0.0, -1.0),
            _ => (1.0, 0.0),
        };
        let size = if sin == 0.0 { frame.size() } else { Size::new(frame.height(), frame.width()) };
        let [across, down] = ["flipH", "flipV"].map(|key| if self.is_on(key) { -1.0 } else { 1.0 });
        let placement = Affine::translate(frame.center().to_vec2())
            * Affine::scale_non_uniform(across, down)
            * Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
            * Affine::translate(-size.to_vec2() / 2.0);
        (size, placement)
    }
}

/// A number that sums and products of a few others leave finite.
pub(super) fn number(text: &str) -> Option<f64> {
    let most = 2.0 * limits::COORDINATE;
    text.trim().parse().ok().filter(|it: &f64| it.is_finite()).map(|it| it.clamp(-most, most))
}

/// A CSS colour. Of `light-dark(…)` it is the light one.
pub(super) fn color(css: &str) -> Option<Color> {
    let css = css.trim();
    let light = css.strip_prefix("light-dark(").and_then(|pair| {
        let function = pair.find(')').filter(|_| pair.starts_with("rgb"));
        function.map(|end| end + 1).or(pair.find(',')).map(|end| &pair[..end])
    });
    let color: Color = light.unwrap_or(css).parse().or_else(|_| format!("#{css}").parse()).ok()?;
    Some(Color::from_rgba(color.rgba()))
}
