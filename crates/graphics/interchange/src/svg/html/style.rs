//! The part of CSS that labels use.

use inkgate_color::Color;
use inkgate_document::{Align, LINE_HEIGHT};
use inkgate_render::Face;
use resvg::usvg::roxmltree::Node;

use crate::svg::css;
use crate::svg::parse::is_mono;

/// The properties that a label inherits from SVG elements, where they can be attributes too.
const INHERITED: [&str; 7] =
    ["color", "font-family", "font-size", "font-style", "font-weight", "line-height", "text-align"];
/// Those of `<font size="1">` and up.
const FONT_SIZES: [f64; 7] = [10.0, 13.0, 16.0, 18.0, 24.0, 32.0, 48.0];

#[derive(Clone, PartialEq)]
pub(super) struct Style {
    pub(super) size: f64,
    /// In font sizes.
    pub(super) line_height: f64,
    pub(super) color: Color,
    pub(super) background: Option<Color>,
    pub(super) mono: bool,
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) underline: bool,
    pub(super) align: Align,
    pub(super) wraps: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            size: 16.0,
            line_height: LINE_HEIGHT,
            color: Color::from_rgb(0x000000),
            background: None,
            mono: false,
            bold: false,
            italic: false,
            underline: false,
            align: Align::Left,
            wraps: true,
        }
    }
}

impl Style {
    /// The style of the labels inside an SVG element.
    pub(super) fn inside_svg(&self, element: Node<'_, '_>) -> Self {
        let attributes = element.attributes().map(|it| (it.name(), it.value()));
        let inherited =
            attributes.chain(declarations(element)).filter(|(name, _)| INHERITED.contains(name));
        self.clone().with(inherited, self)
    }

    /// The style of the text inside an HTML element.
    pub(super) fn inside(&self, element: Node<'_, '_>) -> Self {
        let mut style = self.clone();
        let name = element.tag_name().name();
        match name {
            "b" | "strong" | "th" | "h1" | "h2" | "h3" | "h4" => style.bold = true,
            "i" | "em" => style.italic = true,
            "u" => style.underline = true,
            "code" | "pre" | "tt" => style.mono = true,
            "center" => style.align = Align::Center,
            _ => {}
        }
        let step =
            element.attribute("size").and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
        style.size = match name {
            "h1" => 2.0 * self.size,
            "h2" => 1.5 * self.size,
            "h3" => 1.17 * self.size,
            "small" | "sub" | "sup" => self.size / 1.2,
            _ => step.and_then(|step| FONT_SIZES.get(step).copied()).unwrap_or(self.size),
        };
        let attributes = [("color", "color"), ("face", "font-family"), ("align", "text-align")];
        let attributes =
            attributes.into_iter().filter_map(|(name, css)| Some((css, element.attribute(name)?)));
        style.with(attributes.chain(declarations(element)), self)
    }

    fn with<'a>(
        mut self,
        declared: impl Iterator<Item = (&'a str, &'a str)>,
        outer: &Self,
    ) -> Self {
        let mut line_height = None;
        for (name, value) in declared.filter(|(_, value)| *value != "inherit") {
            match name {
                "font-size" => {
                    self.size =
                        length(value, outer.size).filter(|it| *it > 0.0).unwrap_or(self.size);
                }
                "line-height" => line_height = Some(value),
                "color" => self.color = value.parse().unwrap_or(self.color),
                "background" | "background-color" => {
                    let color = value.parse().ok().filter(|it: &Color| it.rgba()[3] > 0);
                    self.background = color.or(outer.background.clone());
                }
                "font-family" => self.mono = is_mono(value),
                "font-weight" => {
                    self.bold =
                        value.starts_with("bold") || value.parse().is_ok_and(|it: u16| it >= 600);
                }
                "font-style" => self.italic = value != "normal",
                "text-decoration" => self.underline = value.contains("underline"),
                "white-space" => self.wraps = !matches!(value, "nowrap" | "pre"),
                "text-align" if value.ends_with("center") => self.align = Align::Center,
                "text-align" if matches!(value, "right" | "end") => self.align = Align::Right,
                "text-align" => self.align = Align::Left,
                _ => {}
            }
        }
        if let Some(value) = line_height {
            let given = value.parse().ok().or_else(|| Some(length(value, self.size)? / self.size));
            self.line_height = given.unwrap_or(Self::default().line_height);
        }
        self
    }

    pub(super) fn face(&self) -> Face {
        Face::new(self.mono, self.bold)
    }
}

fn declarations<'a>(element: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    css::declarations(element.attribute("style").unwrap_or_default()).map(|it| (it.name, it.value))
}

pub(super) fn property<'a>(element: Node<'a, '_>, wanted: &str) -> Option<&'a str> {
    declarations(element).filter(|(name, _)| *name == wanted).last().map(|(_, value)| value)
}

pub(super) fn pixels(length: &str) -> Option<f64> {
    match length.strip_suffix("pt") {
        Some(points) => points.parse().ok().map(|points: f64| points * 4.0 / 3.0),
        None => length.trim_end_matches("px").parse().ok(),
    }
}

/// In pixels, where the font's size is `em`.
fn length(value: &str, em: f64) -> Option<f64> {
    let units = [("rem", Style::default().size), ("em", em), ("%", em / 100.0)];
    match units.into_iter().find_map(|(unit, size)| Some((value.strip_suffix(unit)?, size))) {
        Some((number, size)) => number.parse().ok().map(|number: f64| number * size),
        None => pixels(value),
    }
}
