//! Labels in `foreignObject`, laid out as far as diagram tools use HTML: one box of styled lines.

use std::fmt::Write;
use std::ops::Range;

use inkgate_color::Color;
use inkgate_document::{Align, FontFamily, TextBlock};
use inkgate_render::{Face, escape_xml};
use kurbo::Rect;
use resvg::usvg::roxmltree::Node;

use super::parse::{MAX_DEPTH, is_mono};
use crate::sketch::Sketch;

/// Labels were fitted to their shapes in Helvetica, which takes the room of our face at this size.
const NARROWER: f64 = 0.94;
/// Lines may run this much longer than their box, so that they break where they did.
const SLACK: f64 = 1.03;

#[derive(Clone, PartialEq)]
struct Style {
    size: f64,
    /// In font sizes.
    line_height: f64,
    color: Color,
    background: Option<Color>,
    mono: bool,
    bold: bool,
    italic: bool,
    underline: bool,
    align: Align,
    wraps: bool,
}

/// Text with no line break, and the style of each stretch of it.
#[derive(Default)]
struct Line {
    text: String,
    runs: Vec<(Range<usize>, Style)>,
}

/// SVG elements that look as the label does.
pub(super) fn to_svg(label: Node<'_, '_>, sketch: &mut Sketch<'_>) -> String {
    let mut paragraphs = vec![Line::default()];
    collect(label, &Style::default(), 0, &mut paragraphs, sketch);
    if paragraphs.last().is_some_and(|last| last.text.is_empty()) {
        paragraphs.pop();
    }
    let (frame, across, down) = frame(label);
    let lines: Vec<Line> =
        paragraphs.iter().flat_map(|it| it.wrap(frame.width(), sketch)).collect();
    let widths: Vec<f64> = lines.iter().map(|line| line.width(sketch)).collect();
    // A flex box shrinks around its text; any other is as wide as its frame.
    let width = across.map_or(frame.width(), |_| widths.iter().copied().fold(0.0, f64::max));
    let left = frame.x0 + across.unwrap_or(0.0) * (frame.width() - width);
    let mut top = frame.y0 + down * (frame.height() - lines.iter().map(Line::height).sum::<f64>());

    let (mut backgrounds, mut words) = (String::new(), String::new());
    for (line, own_width) in lines.iter().zip(widths) {
        let (Some((_, style)), height) = (line.runs.first(), line.height()) else { continue };
        let x = left + style.align.fraction() * width;
        if let Some(color) = &style.background {
            let (x, fill) =
                (x - style.align.fraction() * own_width, Color::from_rgba(color.rgba()));
            let _ = write!(
                backgrounds,
                r#"<rect x="{x}" y="{top}" width="{own_width}" height="{height}" style="fill:{fill};stroke:none;opacity:1"/>"#
            );
        }
        words += &line.to_svg(x, top + height / 2.0 + 0.35 * line.size(), style.align);
        top += height;
    }
    let transform = escape_xml(label.attribute("transform").unwrap_or_default());
    format!(r#"<g transform="{transform}">{backgrounds}{words}</g>"#)
}

/// The label's box, how far across it a flex box puts the text, and how far down.
fn frame(label: Node<'_, '_>) -> (Rect, Option<f64>, f64) {
    let [x, y, width, height] =
        ["x", "y", "width", "height"].map(|name| label.attribute(name).and_then(pixels));
    let own = Rect::from_origin_size(
        (x.unwrap_or(0.0), y.unwrap_or(0.0)),
        (width.unwrap_or(0.0), height.unwrap_or(0.0)),
    );
    let Some(flex) =
        label.first_element_child().filter(|&it| property(it, "display") == Some("flex"))
    else {
        return (own, None, 0.0);
    };
    let length = |name, otherwise| property(flex, name).and_then(pixels).unwrap_or(otherwise);
    let share = |name| match property(flex, name).unwrap_or_default() {
        value if value.ends_with("center") => 0.5,
        value if value.ends_with("end") => 1.0,
        _ => 0.0,
    };
    let corner = (own.x0 + length("margin-left", 0.0), own.y0 + length("padding-top", 0.0));
    let size = (length("width", own.width()), length("height", own.height()));
    (Rect::from_origin_size(corner, size), Some(share("justify-content")), share("align-items"))
}

fn collect(
    parent: Node<'_, '_>,
    style: &Style,
    depth: u32,
    lines: &mut Vec<Line>,
    sketch: &mut Sketch<'_>,
) {
    let end_line = |lines: &mut Vec<Line>| {
        if lines.last().is_some_and(|last| !last.text.is_empty()) {
            lines.push(Line::default());
        }
    };
    for node in parent.children() {
        match (node.tag_name().name(), lines.last_mut()) {
            (_, Some(line)) if node.is_text() => line.push(node.text().unwrap_or_default(), style),
            ("br", Some(line)) => {
                line.runs.push((line.text.len()..line.text.len(), style.clone()));
                lines.push(Line::default());
            }
            ("style" | "script", _) => {}
            (name, _)
                if depth > MAX_DEPTH
                    || matches!(name, "img" | "svg" | "canvas" | "video" | "hr") =>
            {
                sketch.note("Pictures and rules inside HTML labels were left out");
            }
            (name, _) => {
                let is_block =
                    matches!(name, "div" | "p" | "li" | "tr" | "pre" | "h1" | "h2" | "h3" | "h4");
                if is_block {
                    end_line(lines);
                }
                collect(node, &style.inside(node), depth + 1, lines, sketch);
                if is_block {
                    end_line(lines);
                } else if let ("td" | "th", Some(line)) = (name, lines.last_mut()) {
                    line.push(" ", style);
                }
            }
        }
    }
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
    fn inside(&self, element: Node<'_, '_>) -> Self {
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

    fn face(&self) -> Face {
        Face::new(self.mono, self.bold)
    }
}

impl Line {
    /// Appends text, with its white space collapsed as HTML does.
    fn push(&mut self, text: &str, style: &Style) {
        let start = self.text.len();
        for character in text.chars() {
            if !character.is_ascii_whitespace() {
                self.text.extend((!character.is_control()).then_some(character));
            } else if !self.text.is_empty() && !self.text.ends_with(' ') {
                self.text.push(' ');
            }
        }
        if self.text.len() > start {
            self.runs.push((start..self.text.len(), style.clone()));
        }
    }

    fn wrap(&self, width: f64, sketch: &Sketch<'_>) -> Vec<Self> {
        let Some((_, style)) = self.runs.first() else { return Vec::new() };
        let Style { size, bold, italic, .. } = *style;
        let family = if style.mono { FontFamily::Mono } else { FontFamily::Sans };
        // A browser lets a long word stick out, and never breaks it.
        let words = self.text.split(' ').filter(|word| word.is_ascii());
        let longest =
            words.map(|word| sketch.fonts.width(word, style.face()) * size).fold(0.0, f64::max);
        let max_width = (style.wraps && width > 1.0).then_some((width * SLACK).max(longest));
        let block = TextBlock { text: self.text.trim_end(), size, family, bold, italic, max_width };
        let (mut lines, mut done) = (Vec::new(), 0);
        sketch.fonts.lines(&block, |text| {
            if let Some(offset) = self.text[done..].find(text) {
                lines.push(self.slice(done + offset..done + offset + text.len()));
                done += offset + text.len();
            }
        });
        lines
    }

    fn slice(&self, range: Range<usize>) -> Self {
        let inside = |at: usize| at.clamp(range.start, range.end) - range.start;
        let runs = self
            .runs
            .iter()
            .map(|(run, style)| (inside(run.start)..inside(run.end), style.clone()));
        let runs = runs.filter(|(run, _)| !run.is_empty() || range.is_empty()).collect();
        Self { text: self.text[range].to_owned(), runs }
    }

    fn size(&self) -> f64 {
        self.runs.iter().map(|(_, style)| style.size).fold(0.0, f64::max)
    }

    fn height(&self) -> f64 {
        self.runs.iter().map(|(_, style)| style.size * style.line_height).fold(0.0, f64::max)
    }

    fn width(&self, sketch: &Sketch<'_>) -> f64 {
        let width = |(run, style): &(Range<usize>, Style)| {
            sketch.fonts.width(&self.text[run.clone()], style.face()) * style.size
        };
        self.runs.iter().map(width).sum()
    }

    fn to_svg(&self, x: f64, baseline: f64, align: Align) -> String {
        let spans = self.runs.iter().map(|(run, style)| {
            let (fill, size) = (Color::from_rgba(style.color.rgba()), style.size);
            let family = if style.mono { "monospace" } else { "sans-serif" };
            let weight = if style.bold { "bold" } else { "normal" };
            let slant = if style.italic { "italic" } else { "normal" };
            let line = if style.underline { "underline" } else { "none" };
            let text = escape_xml(&self.text[run.clone()]);
            format!(
                "<tspan style=\"fill:{fill};stroke:none;font-size:{size}px;font-family:{family};\
                 font-weight:{weight};font-style:{slant};text-decoration:{line}\">{text}</tspan>"
            )
        });
        let (spans, anchor): (String, _) =
            (spans.collect(), ["start", "middle", "end"][align as usize]);
        format!(r#"<text x="{x}" y="{baseline}" style="text-anchor:{anchor}">{spans}</text>"#)
    }
}

fn declarations<'a>(element: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let declarations = element.attribute("style").unwrap_or_default().split(';');
    declarations
        .filter_map(|it| it.split_once(':'))
        .map(|(name, value)| (name.trim(), value.trim()))
}

fn property<'a>(element: Node<'a, '_>, wanted: &str) -> Option<&'a str> {
    declarations(element).filter(|(name, _)| *name == wanted).last().map(|(_, value)| value)
}

fn pixels(length: &str) -> Option<f64> {
    match length.strip_suffix("pt") {
        Some(points) => points.parse().ok().map(|points: f64| points * 4.0 / 3.0),
        None => length.trim_end_matches("px").parse().ok(),
    }
}
