//! The part of CSS that labels use.

use inkgate_color::Color;
use inkgate_document::Align;
use inkgate_render::Face;
use resvg::usvg::roxmltree::Node;

use crate::svg::parse::is_mono;

/// Labels were fitted to their shapes in Helvetica, which takes the room of our face at this size.
const NARROWER: f64 = 0.94;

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
            size: 16.0 * NARROWER,
            line_height: 1.2,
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
    pub(super) fn inside(&self, element: Node<'_, '_>) -> Self {
        let mut style = self.clone();
        match element.tag_name().name() {
            "b" | "strong" | "th" | "h1" | "h2" | "h3" | "h4" => style.bold = true,
            "i" | "em" => style.italic = true,
            "u" => style.underline = true,
            "code" | "pre" | "tt" => style.mono = true,
            _ => {}
        }
        let attributes = [("color", "color"), ("face", "font-family"), ("align", "text-align")];
        let attributes =
            attributes.into_iter().filter_map(|(name, css)| Some((css, element.attribute(name)?)));
        for (name, value) in
            attributes.chain(declarations(element)).filter(|(_, value)| *value != "inherit")
        {
            match name {
                "font-size" => {
                    style.size = pixels(value)
                        .filter(|size| *size > 0.0)
                        .map_or(style.size, |size| size * NARROWER);
                }
                "line-height" => style.line_height = value.parse().unwrap_or(style.line_height),
                "color" => style.color = value.parse().unwrap_or(style.color),
                "background-color" => style.background = value.parse().ok().or(style.background),
                "font-family" => style.mono = is_mono(value),
                "font-weight" => {
                    style.bold =
                        value.starts_with("bold") || value.parse().is_ok_and(|it: u16| it >= 600);
                }
                "font-style" => style.italic = value != "normal",
                "text-decoration" => style.underline = value.contains("underline"),
                "white-space" => style.wraps = !matches!(value, "nowrap" | "pre"),
                "text-align" if value.ends_with("center") => style.align = Align::Center,
                "text-align" if matches!(value, "right" | "end") => style.align = Align::Right,
                "text-align" => style.align = Align::Left,
                _ => {}
            }
        }
        style
    }

    pub(super) fn face(&self) -> Face {
        Face::new(self.mono, self.bold)
    }
}

fn declarations<'a>(element: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let declarations = element.attribute("style").unwrap_or_default().split(';');
    declarations
        .filter_map(|it| it.split_once(':'))
        .map(|(name, value)| (name.trim(), value.trim()))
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
