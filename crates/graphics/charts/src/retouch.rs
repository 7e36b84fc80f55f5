//! Changes to the library's SVG that no setting or style sheet can make.

use std::collections::HashMap;
use std::ops::Range;

use roxmltree::{Document, Node};
use serde_json::Value;

use crate::pie;

/// The height of a line of a service's name, and the room between the last and a line.
const LINE_HEIGHT: f64 = 17.6;
const BELOW_NAME: f64 = 10.0;
/// How far a block arrow's head reaches past its shaft, and how much further its tip goes.
const ARROW_HEAD: f64 = 10.0;
/// Icons are white on a strong blue, and become blue on a light one like any other box. A group's
/// icon and name move off its border.
const ARCHITECTURE: [(&str, &str); 5] = [
    (
        r#"style="fill:#087ebf;stroke-width:0px""#,
        r#"rx="10" style="fill:#dbeafe;stroke:#1e40af;stroke-width:1.5px""#,
    ),
    ("stroke:#fff;", "stroke:#1e40af;"),
    ("fill:#fff;", "fill:#1e40af;"),
    (r#"class="node-bkg"/><g>"#, r#"class="node-bkg"/><g transform="translate(8, 8)">"#),
    (r#"class="node-bkg""#, r#"class="node-bkg" rx="12""#),
];

/// The bytes to replace, and their replacement.
pub(crate) type Change = (Range<usize>, String);

pub(crate) fn retouched(header: &str, svg: String, model: &Value) -> String {
    match header {
        "architecture-beta" => {
            let svg = changed(&svg, lines_below_names);
            ARCHITECTURE.iter().fold(svg, |svg, (old, new)| svg.replace(old, new))
        }
        "block" | "block-beta" => {
            let svg = changed(&changed(&svg, paper_behind_labels), pointed_arrows);
            svg.replace(r#"rx="0" ry="0""#, r#"rx="4""#)
        }
        "gantt" if model["tickInterval"].is_string() => changed(&svg, names_beside_bars),
        "gantt" => changed(&changed(&svg, names_beside_bars), each_date_once),
        "pie" => changed(&svg, |svg| pie::every_slice(svg, model)),
        _ => svg,
    }
}

fn changed(svg: &str, changes: impl Fn(&Document<'_>) -> Vec<Change>) -> String {
    let mut changes = Document::parse(svg).map(|it| changes(&it)).unwrap_or_default();
    changes.sort_by_key(|(bytes, _)| bytes.start);
    let mut svg = svg.to_owned();
    changes.into_iter().rev().for_each(|(bytes, new)| svg.replace_range(bytes, &new));
    svg
}

/// A line at the bottom of a service would run through its name, and starts under that instead.
fn lines_below_names(svg: &Document<'_>) -> Vec<Change> {
    let name = |service: Node<'_, '_>| {
        let ([x, y], [across, down]) = (offset(service)?, offset(service.first_element_child()?)?);
        let rows = of_class(service, "row").count() as f64;
        Some(([x + across, y + down], rows * LINE_HEIGHT + BELOW_NAME))
    };
    let names = Vec::from_iter(of_class(svg.root(), "architecture-service").filter_map(name));
    let name_at = |[x, y]: [f64; 2], slack: f64| {
        let is_there = |top: [f64; 2]| (top[0] - x).abs() < slack && (top[1] - y).abs() < slack;
        names.iter().find(|(top, _)| is_there(*top)).map_or(0.0, |(_, height)| *height)
    };
    let line = |line: Node<'_, '_>| {
        let path = line.attribute_node("d")?;
        let [x0, y0, x1, y1, x2, y2] = numbers(path.value())?;
        let [first, last] = [[x0, y0], [x2, y2]].map(|end| name_at(end, 1.0));
        // The middle of a straight line has its label, and that of any other is its corner.
        let middle = if (x0 - x2).abs() < 1.0 { first.midpoint(last) } else { 0.0 };
        let course = format!("M {x0},{} L {x1},{} L {x2},{}", y0 + first, y1 + middle, y2 + last);
        let label =
            line.parent()?.descendants().find(|it| it.has_tag_name("g") && offset(*it).is_some());
        Some([Some((path.range_value(), course)), label.and_then(|label| lowered(label, middle))])
    };
    let lines = of_class(svg.root(), "edge").filter_map(line).flatten().flatten();
    // A head's offset is the corner of its box, a few pixels from its tip.
    let heads = of_class(svg.root(), "arrow");
    lines.chain(heads.filter_map(|head| lowered(head, name_at(offset(head)?, 12.0)))).collect()
}

fn lowered(element: Node<'_, '_>, by: f64) -> Option<Change> {
    let transform = element.attribute_node("transform")?;
    Some((transform.range_value(), format!("translate(0, {by}) {}", transform.value())))
}

/// A block diagram's lines would strike their labels out.
fn paper_behind_labels(svg: &Document<'_>) -> Vec<Change> {
    let paper = |label: Node<'_, '_>| {
        // The words are moved by half of their size.
        let words = label.first_element_child()?;
        let ([x, y], start) = (offset(words).filter(|[x, _]| *x < 0.0)?, words.range().start);
        let (x, width, height) = (x - 4.0, 8.0 - 2.0 * x, -2.0 * y);
        let paper = format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="4"/>"#);
        Some((start..start, paper))
    };
    of_class(svg.root(), "edgeLabel").filter_map(paper).collect()
}

/// The head of a block arrow that points up or down is 4 px deep, however wide it is.
fn pointed_arrows(svg: &Document<'_>) -> Vec<Change> {
    let pointed = |shape: Node<'_, '_>| {
        let points = shape.attribute_node("points")?;
        let numbers = Vec::from_iter(each_number(points.value()));
        let (corners, _) = numbers.as_chunks::<2>();
        let mut columns = Vec::from_iter(corners.iter().map(|[x, _]| *x));
        columns.sort_by(f64::total_cmp);
        columns.dedup();
        // With one head or two. Its bottom is at 0.
        let ([_, left, tip, right, _], 7 | 10) = (&columns[..], corners.len()) else { return None };
        let moved = corners.iter().map(|&[x, y]| {
            let further = if (x - tip).abs() < 0.01 { ARROW_HEAD.copysign(y + 1.0) } else { 0.0 };
            format!("{},{} ", x.max(left - ARROW_HEAD).min(right + ARROW_HEAD), y + further)
        });
        Some((points.range_value(), moved.collect()))
    };
    of_class(svg.root(), "label-container").filter_map(pointed).collect()
}

/// Where days are excluded, a name that is placed beside its bar may be aligned as if inside it.
fn names_beside_bars(svg: &Document<'_>) -> Vec<Change> {
    let number = |element: Node<'_, '_>, name: &str| element.attribute(name)?.parse::<f64>().ok();
    let bars = of_class(svg.root(), "task").filter_map(|bar| Some((bar.attribute("id")?, bar)));
    let bars: HashMap<_, _> = bars.collect();
    let aligned = |name: Node<'_, '_>| {
        let id = name.attribute_node("id").filter(|_| !name.has_attribute("style"))?;
        let bar = *bars.get(id.value().strip_suffix("-text")?)?;
        let anchor = match number(name, "x")? - number(bar, "x")? {
            ..0.0 => "end",
            along if along > number(bar, "width")? => "start",
            _ => "middle",
        };
        Some((id.range().end..id.range().end, format!(r#" style="text-anchor:{anchor}""#)))
    };
    svg.descendants().filter_map(aligned).collect()
}

/// The library's own ticks may be closer than their format can tell apart, as in a week's chart.
fn each_date_once(svg: &Document<'_>) -> Vec<Change> {
    let mut changes = Vec::new();
    for axis in of_class(svg.root(), "grid") {
        let mut last = None;
        for tick in of_class(axis, "tick") {
            let Some(date) = tick.descendants().find(Node::is_text) else { continue };
            if last.replace(date.text()) == Some(date.text()) {
                changes.extend(date.parent().map(|label| (label.range(), String::new())));
            }
        }
    }
    changes
}

pub(crate) fn of_class<'a, 'input>(
    around: Node<'a, 'input>,
    class: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    let has_class = move |names: &str| names.split(' ').any(|name| name == class);
    around.descendants().filter(move |it| it.attribute("class").is_some_and(has_class))
}

/// How far an element's transform moves it, if that is the first thing that it does.
pub(crate) fn offset(element: Node<'_, '_>) -> Option<[f64; 2]> {
    numbers(element.attribute("transform")?.strip_prefix("translate(")?.split(')').next()?)
}

fn numbers<const COUNT: usize>(list: &str) -> Option<[f64; COUNT]> {
    Vec::from_iter(each_number(list)).try_into().ok()
}

fn each_number(list: &str) -> impl Iterator<Item = f64> {
    list.split([' ', ',', 'M', 'L']).filter_map(|number| number.parse().ok())
}
