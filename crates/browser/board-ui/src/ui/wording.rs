//! What objects are called.

use inkgate_board::Board;
use inkgate_document::{Geometry, Object};

use crate::widgets::icons;

/// A name made from an object's text is cut to so many characters.
const EXCERPT: usize = 60;

/// The object's kind, and an icon for it.
pub(super) fn kind(object: &Object) -> (&'static str, &'static str) {
    match &object.geometry {
        Geometry::Path(_) if object.is_highlighter_stroke() => ("Highlight", icons::HIGHLIGHTER),
        Geometry::Highlight(_) => ("Highlight", icons::HIGHLIGHTER),
        Geometry::Path(_) => ("Drawing", icons::PATH),
        _ if object.is_zone() => ("Zone", icons::ZONE),
        Geometry::Rect(_) => ("Rectangle", icons::RECTANGLE),
        Geometry::Ellipse(_) => ("Ellipse", icons::ELLIPSE),
        Geometry::Diamond(_) => ("Diamond", icons::DIAMOND),
        Geometry::Text(_) => ("Text", icons::TEXT),
        Geometry::Connector(line) if line.heads() == [None; 2] => ("Line", icons::LINE),
        Geometry::Connector(_) => ("Arrow", icons::ARROW),
        Geometry::Image(_) => ("Image", icons::IMAGE),
        Geometry::Marker(_) => ("Marker", icons::MARKER),
    }
}

/// What the object is called. A connector with no name of its own goes by what it joins.
pub(super) fn name(board: &Board, object: &Object) -> String {
    let ends: Vec<_> = object.bindings().filter_map(|id| board.project().get(id)).collect();
    match ends[..] {
        [from, to] if object.label.is_empty() && object.text() == Some("") => {
            format!("{} to {}", own_name(&from.object), own_name(&to.object))
        }
        _ => own_name(object),
    }
}

/// Its label, or else the start of its text, or else its kind.
fn own_name(object: &Object) -> String {
    let line = object.text().and_then(|text| text.lines().map(str::trim).find(|it| !it.is_empty()));
    let excerpt: String = line.unwrap_or_default().chars().take(EXCERPT).collect();
    match &object.geometry {
        _ if !object.label.is_empty() => object.label.clone(),
        Geometry::Marker(marker) if excerpt.is_empty() => format!("Marker {}", marker.number),
        Geometry::Marker(marker) => format!("{}. {excerpt}", marker.number),
        _ if excerpt.is_empty() => kind(object).0.to_owned(),
        _ => excerpt,
    }
}

/// What a screen reader says when the selection changes.
pub(super) fn selection(board: &Board) -> String {
    let selected = board.focus().objects();
    match selected.first().and_then(|id| board.project().get(id)) {
        None => String::new(),
        Some(placed) if selected.len() == 1 => format!("Selected: {}", name(board, &placed.object)),
        Some(_) => format!("Selected: {} objects", selected.len()),
    }
}
