//! Shapes that a style spells out: `stencil(…)`, with compressed XML of paths inside.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::DeflateEncoder;
use kurbo::{Affine, BezPath, Ellipse, PathEl, Point, Rect, Shape as _, Size};
use resvg::usvg::roxmltree::{Document, Node};

use super::file::decode;
use super::style::number;
use crate::ImportError;
use crate::inflate::Inflater;

/// Each command's element, its letter in SVG, and its attributes in SVG's order.
const COMMANDS: [(&str, char, &[&str]); 6] = [
    ("move", 'M', &["x", "y"]),
    ("line", 'L', &["x", "y"]),
    ("quad", 'Q', &["x1", "y1", "x2", "y2"]),
    ("curve", 'C', &["x1", "y1", "x2", "y2", "x3", "y3"]),
    ("arc", 'A', &["rx", "ry", "x-axis-rotation", "large-arc-flag", "sweep-flag", "x", "y"]),
    ("close", 'Z', &[]),
];

/// The outline of `shape` in a box of `size`, if it is a stencil of one colour that can be read.
pub(super) fn read(
    shape: &str,
    size: Size,
    inflater: &mut Inflater,
) -> Result<Option<BezPath>, ImportError> {
    let Some(data) = shape.strip_prefix("stencil(").and_then(|it| it.strip_suffix(')')) else {
        return Ok(None);
    };
    match decode(data, inflater) {
        Ok(xml) => Ok(Document::parse(&xml).ok().and_then(|it| outline(it.root_element(), size))),
        Err(ImportError::Drawio(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn outline(stencil: Node<'_, '_>, size: Size) -> Option<BezPath> {
    let value = |node: Node<'_, '_>, name| node.attribute(name).and_then(number);
    let mut svg = String::new();
    for node in stencil.descendants() {
        let [x, y, width, height] =
            ["x", "y", "w", "h"].map(|name| value(node, name).unwrap_or(0.0));
        let frame = Rect::from_origin_size((x, y), (width, height));
        match node.tag_name().name() {
            "rect" | "roundrect" => svg += &frame.to_path(1.0).to_svg(),
            "ellipse" => svg += &(Ellipse::from_rect(frame).to_path(0.1).to_svg() + "Z"),
            "fillcolor" | "image" | "include-shape" | "text" => return None,
            name => {
                let Some((_, letter, names)) = COMMANDS.iter().find(|it| it.0 == name) else {
                    continue;
                };
                svg.push(*letter);
                for name in *names {
                    let _ = write!(svg, "{} ", value(node, name).unwrap_or(0.0));
                }
            }
        }
    }
    let [width, height] =
        ["w", "h"].map(|name| value(stencil, name).filter(|it| *it >= 0.001).unwrap_or(100.0));
    let path = BezPath::from_svg(&svg).ok().filter(|_| svg.starts_with('M'))?;
    Some(Affine::scale_non_uniform(size.width / width, size.height / height) * path)
}

/// The shape that draws `path` when it is given the box `frame`.
pub(super) fn write(path: &BezPath, frame: Rect) -> String {
    let Size { width, height } = frame.size();
    let mut xml = format!(
        r#"<shape w="{width}" h="{height}" strokewidth="inherit"><foreground><linecap cap="round"/><linejoin join="round"/><path>"#
    );
    for element in path.elements() {
        let (command, points): (_, &[Point]) = match *element {
            PathEl::MoveTo(to) => (0, &[to]),
            PathEl::LineTo(to) => (1, &[to]),
            PathEl::QuadTo(by, to) => (2, &[by, to]),
            PathEl::CurveTo(one, two, to) => (3, &[one, two, to]),
            PathEl::ClosePath => (5, &[]),
        };
        let (name, _, attributes) = COMMANDS[command];
        let values = points.iter().flat_map(|point| [point.x - frame.x0, point.y - frame.y0]);
        let _ = write!(xml, "<{name}");
        for (attribute, value) in attributes.iter().zip(values) {
            let _ = write!(xml, r#" {attribute}="{value:.2}""#);
        }
        xml += "/>";
    }
    xml += "</path><fillstroke/></foreground></shape>";
    let mut deflated = Vec::new();
    // Nothing can fail between two places in memory.
    let _ = std::io::copy(
        &mut DeflateEncoder::new(xml.as_bytes(), Compression::default()),
        &mut deflated,
    );
    format!("stencil({})", BASE64_STANDARD.encode(deflated))
}
