//! The values that the library leaves out of a pie: a repeated label's, and those under 1%.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::ops::Range;

use roxmltree::{Document, Node};
use serde_json::Value;

use crate::retouch::{Change, of_class, offset};

/// The library's radius, and the least share for which it draws a slice.
const RADIUS: f64 = 185.0;
const LEAST_PERCENT: f64 = 1.0;

/// Gives a label the sum of its values. The library reads only the first.
pub(crate) fn with_sums(mermaid: &str) -> String {
    let mut sums: HashMap<&str, Vec<f64>> = HashMap::new();
    for (label, value, _) in mermaid.lines().filter_map(entry) {
        sums.entry(label).or_default().push(value);
    }
    let lines = mermaid.lines().map(|line| match entry(line) {
        Some((label, _, bytes)) if sums[label].len() > 1 => {
            // Rounded, or `showData` would print 0.30000000000000004.
            let sum = format!("{:.9}", sums[label].iter().sum::<f64>());
            let sum = sum.trim_end_matches('0').trim_end_matches('.');
            format!("{} {sum} {}\n", &line[..bytes.start], &line[bytes.end..])
        }
        _ => format!("{line}\n"),
    });
    lines.collect()
}

/// A line's label and value, and where the value is.
fn entry(line: &str) -> Option<(&str, f64, Range<usize>)> {
    let quoted = line.trim_start().trim_start_matches("pie").trim_start();
    let quoted = quoted.trim_start_matches("showData").trim_start();
    let quote = quoted.chars().next().filter(|it| ['"', '\''].contains(it))?;
    let (end, _) =
        quoted.match_indices(quote).skip(1).find(|(at, _)| !quoted[..*at].ends_with('\\'))?;
    let rest = quoted[end + 1..].trim_start().strip_prefix(':')?;
    let (start, number) = (line.len() - rest.len(), rest.split("%%").next()?);
    let is_plain = number.trim().chars().all(|it| it.is_ascii_digit() || it == '.');
    let value = number.trim().parse().ok().filter(|_| is_plain)?;
    Some((&quoted[1..end], value, start..start + number.len()))
}

/// Adds the thin slices, and takes back the room that the others were given in their place.
pub(crate) fn every_slice(svg: &Document<'_>, model: &Value) -> Vec<Change> {
    let sections = model["sections"].as_array().into_iter().flatten();
    let values = Vec::from_iter(sections.map(|it| it["value"].as_f64().unwrap_or_default()));
    let total: f64 = values.iter().sum();
    let is_thin = |value: f64| value / total * 100.0 < LEAST_PERCENT;
    let Some(rim) = of_class(svg.root(), "pieOuterCircle").next() else { return Vec::new() };
    if !values.iter().any(|value| *value > 0.0 && is_thin(*value)) {
        return Vec::new();
    }
    let hole = of_class(svg.root(), "pieCircle").next().and_then(hole).unwrap_or_default();
    let mut drawn = of_class(svg.root(), "pieCircle").zip(of_class(svg.root(), "slice"));
    let (mut changes, mut thin, mut end) = (Vec::new(), String::new(), 0.0);
    for (value, legend) in values.into_iter().zip(of_class(svg.root(), "legend")) {
        let start = end;
        end += value / total * TAU;
        let outline = wedge(start, end, hole);
        if !is_thin(value) {
            let Some((slice, label)) = drawn.next() else { break };
            changes.extend(slice.attribute_node("d").map(|it| (it.range_value(), outline)));
            changes.extend(turned(label, start.midpoint(end)));
        } else if let Some(style) = swatch(legend).filter(|_| value > 0.0) {
            thin.extend([r#"<path d=""#, &outline, r#"" stroke-width="0" "#, style, "/>"]);
        }
    }
    // On top, where the white borders of their neighbours do not hide them.
    let last = of_class(svg.root(), "pieCircle").last().unwrap_or(rim).range().end;
    changes.push((last..last, thin));
    changes
}

/// The whole attribute that colours an item of the legend.
fn swatch<'input>(legend: Node<'_, 'input>) -> Option<&'input str> {
    let style = legend.first_element_child()?.attribute_node("style")?;
    legend.document().input_text().get(style.range())
}

/// The radius of a slice's inner arc, if it has one.
fn hole(slice: Node<'_, '_>) -> Option<f64> {
    let (_, last_arc) = slice.attribute("d")?.rsplit_once('A')?;
    last_arc.split(',').next()?.parse().ok().filter(|radius| *radius < RADIUS)
}

fn turned(label: Node<'_, '_>, angle: f64) -> Option<Change> {
    let ([x, y], transform) = (offset(label)?, label.attribute_node("transform")?);
    Some((transform.range_value(), format!("translate({})", point(x.hypot(y), angle))))
}

/// Each arc is in two halves, so that none is ambiguous.
fn wedge(start: f64, end: f64, hole: f64) -> String {
    let arc = |radius: f64, sweep: u8, to: f64| {
        let half = |angle| format!("A{radius},{radius},0,0,{sweep},{}", point(radius, angle));
        half(start.midpoint(end)) + &half(to)
    };
    let inner = if hole > 0.0 { arc(hole, 0, start) } else { String::new() };
    format!("M{}{}L{}{inner}Z", point(RADIUS, start), arc(RADIUS, 1, end), point(hole, end))
}

/// Angles run clockwise from the top.
fn point(radius: f64, angle: f64) -> String {
    format!("{:.3},{:.3}", radius * angle.sin(), -radius * angle.cos())
}
