//! Labels in `foreignObject`, laid out as far as diagram tools use HTML: one box of styled lines.

mod line;
mod style;

use std::fmt::Write;

use inkgate_color::Color;
use inkgate_render::escape_xml;
use kurbo::Rect;
use resvg::usvg::roxmltree::{Node, NodeId};
use rustc_hash::FxHashMap;

use self::line::Line;
use self::style::{Style, pixels, property};
use super::parse::MAX_DEPTH;
use crate::sketch::Sketch;

/// Labels were fitted to their shapes in a face such as Helvetica, which takes the room of ours at
/// the first of these sizes. The others are for a label that then overflows its box.
const SCALES: [f64; 4] = [0.94, 0.9, 0.85, 0.8];
/// Lines may run this much longer than their box, so that they break where they did.
const SLACK: f64 = 1.03;

/// The styles that labels inherit from the SVG elements around them, each worked out once.
#[derive(Default)]
pub(super) struct Labels(FxHashMap<NodeId, Style>);

impl Labels {
    /// SVG elements that look as the label does.
    pub(super) fn rewrite(&mut self, label: Node<'_, '_>, sketch: &mut Sketch<'_>) -> String {
        let around: Vec<_> = label.ancestors().take(MAX_DEPTH as usize).collect();
        let style = around.into_iter().rev().fold(Style::default(), |outer, element| {
            self.0.entry(element.id()).or_insert_with(|| outer.inside_svg(element)).clone()
        });
        to_svg(label, &style, sketch)
    }
}

fn to_svg(label: Node<'_, '_>, style: &Style, sketch: &mut Sketch<'_>) -> String {
    let mut paragraphs = vec![Line::default()];
    collect(label, style, 0, &mut paragraphs, sketch);
    if paragraphs.last().is_some_and(|last| last.text.is_empty()) {
        paragraphs.pop();
    }
    let (frame, across, down) = frame(label);
    let room = frame.width() * if across.is_some() { SLACK } else { 1.0 };
    let wrapped =
        |scale| Vec::from_iter(paragraphs.iter().flat_map(|it| it.wrap(room, scale, sketch)));
    let fits = |lines: &Vec<Line>| {
        lines.iter().map(Line::height).sum::<f64>() <= frame.height() + 2.0
            && lines.iter().all(|line| line.width(sketch) <= SLACK * frame.width() + 1.0)
    };
    // The frame of a flex box is only a place to stand at.
    let fitting = across.is_none().then(|| SCALES.into_iter().map(wrapped).find(fits)).flatten();
    let lines = fitting.unwrap_or_else(|| wrapped(SCALES[0]));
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
        return (own, None, if is_centred_cell(label) { 0.5 } else { 0.0 });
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

/// Whether the label is a table of the frame's height, with its text in the middle.
fn is_centred_cell(label: Node<'_, '_>) -> bool {
    let table = label.first_element_child().filter(|&it| property(it, "display") == Some("table"));
    let cell = table.and_then(|table| table.first_element_child());
    cell.is_some_and(|cell| property(cell, "vertical-align") == Some("middle"))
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
            _ if property(node, "display") == Some("none") => {}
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
